"""Long work in a process of its own."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from content.errors import Refusal
from content.i18n import in_language
from tests.support.tablet import PATIENCE
from trainer.system.crash import LOG_FILE
from trainer.web.apart import NICENESS, Apart

WORK = """
import os, time
from content.errors import Refusal
from content.i18n import _
def look(store, more): return os.getpid(), getattr(os, "nice", int)(0), [each.name for each in store.learners.all()] + more
def refuse(store): raise Refusal(_("The End"))
def crash(store): raise KeyError("Mia")
def dawdle(store): (store.home / "begun").touch(), time.sleep(600)
"""  # noqa: E501


@pytest.fixture
def work(tmp_path, monkeypatch):
    """A module that both processes can import."""
    (tmp_path / "long_work.py").write_text(WORK)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    yield __import__("long_work")
    del sys.modules["long_work"]


def test_it_reads_the_same_store_at_a_low_priority(either_store, clock, work):
    either_store.learners.add("Алёна", clock())
    process, niceness, names = Apart().run(either_store, work.look, ["Mia"])
    assert (process == os.getpid(), names) == (False, ["Алёна", "Mia"])
    assert niceness >= NICENESS or sys.platform == "win32"


def test_a_refusal_comes_back_in_the_askers_language(store, work):
    with in_language("ru"), pytest.raises(Refusal, match="Конец"):
        Apart().run(store, work.refuse)


def test_a_crash_is_logged_and_told(store, work):
    with pytest.raises(Refusal, match="hit an error"):
        Apart().run(store, work.crash)
    assert "KeyError" in (store.home / LOG_FILE).read_text()


def test_it_ends_with_the_host(store, work):
    apart, deadline = Apart(), time.monotonic() + PATIENCE
    with ThreadPoolExecutor() as threads:
        running = threads.submit(apart.run, store, work.dawdle)
        while not (store.home / "begun").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        apart.stop()
        with pytest.raises(Refusal, match="stopped before it was ready"):
            running.result(PATIENCE)
