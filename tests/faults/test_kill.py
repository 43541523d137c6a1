"""`kill -9` at seeded moments. `TENPIGS_KILLS=200 pytest tests/faults/test_kill.py` is the long run."""

import math
import os
import shutil
import signal
import subprocess
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from tests.faults.seat import LAUNCH, ROOT, Seat
from trainer.backups.restoring import restore
from trainer.cli.root import run
from trainer.store import STORE_FILE, Store, recovery_folder_of
from trainer.store.migrate import MIGRATIONS, format_of
from trainer.store.sqlite import PAGE, Sqlite

SITTINGS = {
    "cards": ["play"],
    "going down": ["play", "--table", "down-twenty"],
    "dice": ["play", "--game", "three-pigs"],
    "tale": ["lesson", "snow-white"],
    "station": ["lesson", "doubles"],
    "round": ["round"],
    "today": ["today"],
    "check-up": ["check"],
}
JOBS = ("import", "restore", "migration", "backup")
SEEDS = range(math.ceil(int(os.environ.get("TENPIGS_KILLS", "1")) / (len(SITTINGS) + len(JOBS) + 1)))
ANSWERS = 12_000


def look_into(home):
    """The store's format and how many answers it holds, once every page has been checked."""
    with closing(Sqlite(home / STORE_FILE, 5)) as database:
        database.check()
        return format_of(database), database.value("SELECT COUNT(*) FROM answers")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", SITTINGS)
def test_a_kill_at_the_commit_of_an_answer_keeps_all_of_the_step_or_none(home, kind, seed):
    earlier = Random(f"{kind} {seed}").randrange(3)
    moment = ("before", "after")[(list(SITTINGS).index(kind) + seed) % 2]
    with Seat(home, *SITTINGS[kind], seed=seed, DIE_AT_COMMIT=f"{moment} {earlier + 1}").started() as seat:
        answered = [seat.answer() for _ in range(earlier)]
        last, screen, steps = seat.type_answer(), seat.text, seat.steps()
        seat.process.send(b"\r")
        seat.wait_for(lambda _text: not seat.process.isalive())
        assert (seat.process.signalstatus, seat.text) == (signal.SIGKILL, screen)  # with no feedback yet
    look_into(home)
    saved = [*answered, last] if moment == "after" else answered
    assert (seat.tries(), seat.steps()) == (saved, steps + (moment == "after"))

    with Seat(home, *SITTINGS[kind]).started() as seat:
        following = seat.answer()
    assert seat.tries() == [*saved, following]
    assert following == last or moment == "after"


class Job(NamedTuple):
    start: Path  # the home to begin with
    arguments: list[object]
    environment: dict[str, str]

    def run(self, home, **environment):
        environment = os.environ | {"PYTHONPATH": ROOT} | self.environment | environment
        command = [*LAUNCH, "--home", home, *self.arguments]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=home)

    def finish(self, home):
        """Returns how many ticks of unfinished work it took."""
        done = self.run(home, DIE_AT_TICK="0")
        assert done.returncode == 0
        return int(done.stdout.split()[-1])

    def kill_in_mid_work(self, home, ticks, seed):
        killed = self.run(home, DIE_AT_TICK=str(Random(seed).randint(1, ticks * 4 // 5)))
        assert (killed.returncode, killed.stdout.split()[-2]) == (-signal.SIGKILL, "unfinished")


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    empty, full, log, backup, script = (folder / name for name in ("empty", "full", "log.csv", "backup", "later.sql"))
    rows = (f"Child {number % 5},{number % 9} + {number % 7},{number % 13}\n" for number in range(ANSWERS))
    log.write_text("learner,question,answer\n" + "".join(rows))
    script.write_text(
        "CREATE TABLE moved AS SELECT * FROM answers; DELETE FROM answers;"
        + "UPDATE moved SET position = position + 1;" * 20
        + "INSERT INTO answers SELECT * FROM moved; DROP TABLE moved"
    )
    Store(empty).close()
    assert run(["--home", str(full), "answers", "import", str(log)]) == 0
    assert run(["--home", str(full), "backup", str(backup)]) == 0
    found = {
        "import": Job(empty, ["answers", "import", log], {}),
        "restore": Job(empty, ["restore", backup], {}),
        "migration": Job(full, ["learners", "list"], {"LATER_MIGRATION": str(script)}),
        "backup": Job(full, ["backup", "stick"], {}),
    }
    return {
        name: (job, job.finish(shutil.copytree(job.start, folder / f"timed-{name}"))) for name, job in found.items()
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", JOBS)
def test_a_long_job_is_done_whole_or_not_at_all(jobs, home, tmp_path, name, seed):
    job, ticks = jobs[name]
    before = look_into(shutil.copytree(job.start, home))
    after = (len(MIGRATIONS) + (name == "migration"), ANSWERS)
    job.kill_in_mid_work(home, ticks, f"{name} {seed}")

    assert look_into(home) == before
    assert len(list(home.glob(".stick*"))) == (name == "backup")
    for file in [*home.glob("stick"), *home.glob("*-copies/*.sqlite3")]:
        with Store(tmp_path / f"from-{file.name}") as other:
            assert restore(other, file).added.answers == ANSWERS
    job.finish(home)
    assert look_into(home) == after
    assert list(home.glob(".stick*")) == []


@pytest.fixture(scope="module")
def damaged(jobs, tmp_path_factory):
    """A store whose only copy is from before all its answers, and whose first page is lost."""
    home = tmp_path_factory.mktemp("damaged") / "home"
    assert run(["--home", str(home), "learners", "add", "Mia"]) == 0
    assert run(["--home", str(home), *map(str, jobs["restore"][0].arguments)]) == 0
    (home / STORE_FILE).write_bytes(ruined := bytes(PAGE) + (home / STORE_FILE).read_bytes()[PAGE:])
    job = Job(home, ["recover"], {})
    return job, job.finish(shutil.copytree(home, home.with_name("timed"))), ruined


def assert_recovery_goes_on(job, home, ruined):
    if run(["--home", str(home), "learners", "list"]) == 0:  # it never opens with a part of the work
        assert look_into(home) == (len(MIGRATIONS), ANSWERS)
    assert run(["--home", str(home), *job.arguments]) == 0
    assert look_into(home) == (len(MIGRATIONS), ANSWERS)
    assert [path.read_bytes() for path in home.glob(f"*-damaged-*/{STORE_FILE}")] == [ruined]
    large = [path for path in home.rglob("*") if path.stat().st_size > len(ruined) / 4]
    assert sorted(path.name for path in large if "copies" not in path.parent.name) == [STORE_FILE] * 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_recovery_that_is_killed_goes_on(damaged, home, seed):
    job, ticks, ruined = damaged
    job.kill_in_mid_work(shutil.copytree(job.start, home), ticks, f"recovery {seed}")
    assert recovery_folder_of(home / STORE_FILE).exists()
    assert_recovery_goes_on(job, home, ruined)


def test_a_recovery_that_is_killed_after_any_of_its_moves_goes_on(damaged, tmp_path):
    job, _ticks, ruined = damaged
    for moves in count(1):
        home = shutil.copytree(job.start, tmp_path / str(moves))
        if (code := job.run(home, DIE_AFTER_MOVES=str(moves)).returncode) == 0:
            break
        assert code == -signal.SIGKILL
        assert_recovery_goes_on(job, home, ruined)
    assert moves > 4
