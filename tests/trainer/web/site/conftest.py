import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.browser import find_chromium
from tests.support.driver import open_question
from tests.support.site import Host, another_release, tablet_with
from trainer.cli.root import run
from trainer.practice.round import Round
from trainer.ui.stage.introductions import SIGNS
from trainer.web.site.alone import PLACE


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Made by the real command, once for all the workers of a run."""
    if not (shutil.which("npm") and shutil.which("node")):
        pytest.skip("npm: install Node.js")
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with closing(sqlite3.connect(shared / "site.lock", timeout=1800)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (shared / "site" / "index.html").exists():
            assert run(["--home", str(shared / "no-home"), "site", str(shared / "site")]) == 0
    return shared / "site"


@pytest.fixture
def host(built, tmp_path):
    with Host(shutil.copytree(built, tmp_path / "www")) as serving:
        yield serving
    shutil.rmtree(serving.folder)


@pytest.fixture
def profile(tmp_path):
    if not find_chromium():
        pytest.skip("Chromium: put `chromium` or `google-chrome` on PATH")
    yield tmp_path / "profile"
    shutil.rmtree(tmp_path / "profile", ignore_errors=True)


@pytest.fixture
async def family(profile, host):
    async with tablet_with(profile) as opened:
        yield opened


@pytest.fixture
def in_a_round(services, mia):
    """The folder of a store in which Mia was last at a question."""
    sitting = Round.open(services, mia.id)
    for rule, _title, _words in SIGNS.values():
        sitting.rule_shown(rule)
    services.store.metadata.put(PLACE, json.dumps({"child": mia.id, "sitting": sitting.saved.id}))
    return services.store.home


@pytest.fixture
async def at_a_question(family, host, in_a_round):
    """Gives the question's line and its answer."""
    await family.bring(host, in_a_round)
    await family.page.goto(host.url)
    return await family.wait_for(open_question)


@pytest.fixture
def seeded(built, host):
    """The same deals and sums in every run."""
    luck = b"from random import Random; Random.__init__.__defaults__ = (1,)"
    another_release(built, host.folder, {"trainer/__init__.py": luck})
