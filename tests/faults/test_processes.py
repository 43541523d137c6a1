"""Many processes on one store, and commands on a disk that will not take a write."""

import multiprocessing
import os
import resource
import subprocess

import pytest

from tests.faults import crowd
from tests.faults.seat import complaints
from tests.support.formats import BACKUPS
from tests.support.players import answer_ids, contents
from tests.support.terminal import TENPIGS
from trainer.backups.restoring import restore
from trainer.practice.settings import change
from trainer.store import Store

processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([crowd.__name__])

# Root may write anywhere, unless it gives up that power.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.getuid() == 0 else []


def run_together(work, home, url, each_ones_arguments):
    ready = processes.Barrier(len(each_ones_arguments))
    started = [processes.Process(target=work, args=(home, url, ready, *own)) for own in each_ones_arguments]
    for process in started:
        process.start()
    for process in started:
        process.join(120)
    assert {process.exitcode for process in started} == {0}


def test_thirty_processes_start_a_new_store_and_write_at_once(home, database_url):
    run_together(crowd.start_and_play, home, database_url, [(number,) for number in range(30)])
    with Store(home, database_url) as store:
        assert [len(answer_ids(store, child)) for child in store.learners.all()] == [crowd.QUESTIONS] * 30
        assert len(store.copies.all()) == 1


def test_windows_that_race_through_one_game_lose_and_double_nothing(either_store, clock):
    mia, first_tries = either_store.learners.add("Mia", clock()), processes.Value("i")
    change(either_store, mia, {"length": "short"}, clock())
    run_together(crowd.race_through_a_game, either_store.home, either_store.url, [(mia.id, first_tries)] * 3)
    (game,) = either_store.sittings.of(mia.id)
    assert game.finished
    assert len(answer_ids(either_store, mia)) == first_tries.value > 10


@pytest.mark.parametrize("used", [False, True])
def test_a_read_only_folder_gets_one_plain_line(home, used):
    home.mkdir()
    if used:
        Store(home).close()
    home.chmod(0o555)
    command = [*AS_A_USER, *TENPIGS, "learners", "add", "Mia"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, len(complaints(result))) == (1, 1)
    assert "read-only" in result.stderr


def with_room_for(size, *arguments):
    return subprocess.run(
        [*TENPIGS, *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_backup_that_does_not_fit_leaves_the_one_before_it(store, tmp_path):
    restore(store, BACKUPS[-1])
    (tmp_path / "stick").write_text("last week's")
    result = with_room_for(2000, "backup", tmp_path / "stick")
    assert (result.returncode, len(complaints(result)), "Cannot write" in result.stderr) == (1, 1, True)
    assert [(path.name, path.read_text()) for path in tmp_path.glob("*stick*")] == [("stick", "last week's")]


def test_a_restore_that_does_not_fit_changes_nothing(home):
    Store(home).close()
    result = with_room_for(40_000, "restore", BACKUPS[-1])
    assert (result.returncode, len(complaints(result)), "is full" in result.stderr) == (1, 1, True)
    with Store(home) as store:
        assert not any(contents(store).values())
