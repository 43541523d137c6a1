import subprocess
import sys
import time
from datetime import date, timedelta

import pytest

from tests.support.players import answer, contents
from trainer.cli import context
from trainer.practice.round import Round
from trainer.store import Store
from trainer.store.copies import DAILY_COPIES, KEEPER_AWAY

MONDAY = date(2026, 9, 14)


@pytest.fixture
def used(services):
    answer(Round.open(services, services.store.learners.add("Mia", services.now()).id), 2)
    return services.store


def copy_on(store, *days):
    for day in days:
        store.copies.make_daily(store.database, MONDAY + timedelta(day))
    return [(date.fromisoformat(copy.day) - MONDAY).days for copy in store.copies.all()]


def test_a_copy_holds_the_whole_store(used, tmp_path):
    used.metadata.put("pin", "hash")
    copy_on(used, 0)
    with Store(tmp_path, f"sqlite:///{used.copies.all()[0].path}") as copy:
        assert (contents(copy), copy.metadata.get("pin")) == (contents(used), "hash")


def test_there_is_one_copy_a_day_and_the_oldest_go(used):
    assert copy_on(used, 0, 0, 1, 1) == [1, 0]
    assert copy_on(used, 2, 3, 4, 5, 6) == [6, 5, 4, 3, 2][:DAILY_COPIES]


def test_a_wrong_clock_does_not_make_a_copy_the_newest_for_ever(used):
    assert copy_on(used, 9000, 0, 1) == [1, 0, 9000]


def test_a_store_without_children_is_not_copied(either_store):
    assert copy_on(either_store, 0) == []


def test_a_copy_under_way_is_left_to_its_process_unless_that_died(used):
    holding = "import sys, filelock; held = filelock.FileLock(sys.argv[1]); held.acquire(); print(flush=True); input()"
    command = [sys.executable, "-c", holding, used.copies.folder / "copying.lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        assert copy_on(used, 0) == []
        other.kill()
    assert copy_on(used, 0) == [0]


def test_one_computer_keeps_the_copies_of_a_shared_database(postgres_url, tmp_path, clock):
    with Store(tmp_path / "office", postgres_url) as office, Store(tmp_path / "laptop", postgres_url) as laptop:
        office.learners.add("Mia", clock())
        assert (copy_on(office, 0), copy_on(laptop, 1), copy_on(office, 1)) == ([0], [], [1, 0])
        assert copy_on(laptop, 2 + KEEPER_AWAY) == [2 + KEEPER_AWAY]


def test_a_command_leaves_the_days_copy(tenpigs, store):
    tenpigs("learners", "add", "Mia")
    tenpigs("learners", "add", "Leo")
    assert len(store.copies.all()) == 1


def test_a_long_run_copies_in_the_background(used, monkeypatch):
    monkeypatch.setattr(context, "FIRST_COPY", 0.2)
    with context.copied_daily(used):
        assert used.copies.all() == []
        deadline = time.monotonic() + 20
        while not used.copies.all() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert len(used.copies.all()) == 1
