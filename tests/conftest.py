import os
import shutil
import sys
import time
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

# Textual reads this when it is imported.
os.environ["TEXTUAL_ANIMATIONS"] = "none"
os.environ["COLORTERM"] = "truecolor"  # whatever terminal the tests are run from
# Real processes and browsers go by the real clock, so they are given a zone in which midnight is hours away.
if hasattr(time, "tzset"):
    os.environ["TZ"] = f"Etc/GMT{(time.gmtime().tm_hour + 2) % 24 - 12:+}"
    time.tzset()

from content import files
from content.i18n import set_language
from content.stations import stations
from content.tales import tales
from trainer.cli.root import run
from trainer.practice.sitting import Services
from trainer.store import Store

_common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, **_common)
settings.register_profile("long", max_examples=2000, **_common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

POSTGRES = os.environ.get("TENPIGS_TEST_POSTGRES")
# The fixtures and helpers that start a browser, a server or the whole app in a process of its own.
SLOW = {"browser", "built", "other_engine", "profile", "serve_command", "Terminal"}


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "faults" or SLOW & {*item.fixturenames, *item.function.__code__.co_names}:
            item.add_marker(pytest.mark.slow)


class Clock:
    """Stands still until a test moves it."""

    def __init__(self):
        self.time = datetime(2026, 9, 14, 10, 0, tzinfo=UTC)

    def __call__(self):
        return self.time

    def advance(self, **amount):
        self.time += timedelta(**amount)


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def plain_english_surroundings(monkeypatch, tmp_path):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "TENPIGS_DATABASE", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TENPIGS_HOME", str(tmp_path / "home"))
    set_language("en")


@pytest.fixture(autouse=True)
def past_the_introductions(request, monkeypatch):
    """The screens that a child sees only once would shift every other test's keys. `beginner` brings them back."""

    def is_new(_sitting, _rule):
        yield from ()
        return False

    if "beginner" not in request.fixturenames:
        monkeypatch.setattr("trainer.ui.stage.introductions.is_new", is_new)


@pytest.fixture
def beginner(mia):
    return mia


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def store(home):
    with Store(home) as opened:
        yield opened


@contextmanager
def scratch_schema():
    """The address of an empty schema of its own on the test server."""
    import psycopg

    schema = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
    try:
        yield f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}options=-csearch_path%3D{schema}"
    finally:
        with psycopg.connect(POSTGRES, autocommit=True) as connection:
            connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def postgres_url():
    if not POSTGRES:
        pytest.skip("PostgreSQL: set TENPIGS_TEST_POSTGRES to a server's address")
    with scratch_schema() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
def either_store(home, database_url):
    with Store(home, database_url) as opened:
        yield opened


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def services(store, clock):
    return Services(store, clock, Random(1))


@pytest.fixture
def mia(store, clock):
    return store.learners.add("Mia", clock())


@pytest.fixture
def tenpigs(capsys, monkeypatch):
    """Runs a command on the test's own home. It prints no progress, however slow the machine is."""
    monkeypatch.setattr("trainer.cli.context.PATIENCE", 3600)

    def command(*arguments):
        code = run([str(argument) for argument in arguments])
        set_language("en")
        return Result(code, *capsys.readouterr())

    return command


@pytest.fixture
def own_content(monkeypatch, tmp_path):
    """A copy of the data files, to add to."""

    def forget():
        for name, module in list(sys.modules.items()):
            if name.startswith(("content.tales", "content.stations", "lessons.")):
                for each in vars(module).values():
                    getattr(each, "cache_clear", bool)()

    folder = shutil.copytree(files.FOLDER, tmp_path / "content", ignore=shutil.ignore_patterns("locales", "*.py*"))
    shipped = {read: read() for read in (stations, tales)}
    monkeypatch.setattr(files, "FOLDER", folder)
    forget()
    yield folder
    forget()
    # The very same objects must come back, since later tests were given them when they were collected.
    for read, items in shipped.items():
        with patch(f"{read.__module__}.read_folder", return_value=items):
            read()
