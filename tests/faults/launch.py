"""The real program, with the surroundings that a test cannot otherwise give it: `python -m tests.faults.launch …`.

LATER_MIGRATION names a script to add, as a later release would. SIGUSR1 moves the wall clock by CLOCK_JUMP seconds
and takes it to the zone NEW_TZ. SIGUSR2 plants a bug.
DIE_AFTER_MOVES is how many files it may move or rename before it is killed. DIE_AT_TICK kills it at that tick of
unfinished work, and 0 only counts them. DIE_AT_COMMIT="before 2" or "after 2" kills it at the second answer's commit.
"""

import atexit
import os
import signal
import time
from datetime import datetime
from itertools import count
from pathlib import Path

from trainer.cli import main
from trainer.practice.learner import LearnerState
from trainer.store import stamps
from trainer.store.answers import INSERT
from trainer.store.migrate import MIGRATIONS
from trainer.store.sittings import Sittings
from trainer.store.sqlite import Sqlite


def jump_clock(*_signal):
    before = time.time
    time.time = lambda: before() + float(os.environ["CLOCK_JUMP"])
    os.environ["TZ"] = os.environ["NEW_TZ"]
    time.tzset()

    class Jumped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(time.time(), tz)

    stamps.datetime = Jumped


def plant_bug(*_signal):
    def advance(_sittings, saved, *_step):
        raise RuntimeError(f"a bug that quotes Wilhelmina and {saved}")

    Sittings.advance = advance


def die_after_moves(allowed):
    moves = count(1)

    def counted(move):
        def moved(*places):
            result = move(*places)
            if next(moves) == allowed:
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        return moved

    Path.replace, Path.rename = counted(Path.replace), counted(Path.rename)


def die_at_tick(fatal):
    """SQLite ticks as it works. A tick counts while rows are written but not committed, or a file is half written.

    None counts once digests are being made, since the job's own work is saved by then.
    """
    ticks, execute, save_digest = [0], Sqlite._execute, LearnerState.save_digest

    def unwatched(learner):
        Sqlite._execute = execute
        learner.store.database.connection.set_progress_handler(None, 0)
        save_digest(learner)

    def tick(connection, changes_at_begin):
        uncommitted = connection.total_changes - changes_at_begin if connection.in_transaction else 0
        if unfinished := uncommitted or len(list(Path().glob(".stick*.part"))):
            ticks[0] += 1
            if ticks[0] == fatal:
                print("unfinished", unfinished, flush=True)
                os.kill(os.getpid(), signal.SIGKILL)

    def watched(database, sql, parameters):
        if sql.startswith("BEGIN"):
            connection, changes = database.connection, database.connection.total_changes
            connection.set_progress_handler(lambda: tick(connection, changes), 2000)
        return execute(database, sql, parameters)

    Sqlite._execute, LearnerState.save_digest = watched, unwatched
    atexit.register(lambda: print("ticks", ticks[0]))


def die_at_commit(moment, fatal):
    execute, answers, answering = Sqlite._execute, count(1), set()

    def watched(database, sql, parameters):
        if sql == INSERT and next(answers) == int(fatal):
            answering.add(database)
        if sql == "COMMIT" and database in answering:
            if moment == "after":
                execute(database, sql, parameters)
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(database, sql, parameters)

    Sqlite._execute = watched


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, jump_clock)
    signal.signal(signal.SIGUSR2, plant_bug)
    if script := os.environ.get("LATER_MIGRATION"):
        MIGRATIONS.append(Path(script))
    if allowed := os.environ.get("DIE_AFTER_MOVES"):
        die_after_moves(int(allowed))
    if fatal := os.environ.get("DIE_AT_TICK"):
        die_at_tick(int(fatal))
    if moment := os.environ.get("DIE_AT_COMMIT"):
        die_at_commit(*moment.split())
    main()
