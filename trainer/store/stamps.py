"""Ids, and the stamps that order changes: microseconds since 1970, raised where needed to keep that order."""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from trainer.store.database import Database

SECOND = 1_000_000
DAY = 86_400 * SECOND
YEAR = 366 * DAY
NEVER = 2**62
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# A clock that shows a time before the first release has been reset, and says nothing about other stamps.
EARLIEST_TRUE_TIME = datetime(2026, 1, 1, tzinfo=UTC)


def new_id(length: int = 24) -> str:
    """Random, never seeded: two stores started with one `--seed` must still merge without clashes."""
    return os.urandom(length // 2).hex()


def stamp(now: datetime, after: int | None = None, choice: bool = False) -> int:
    """Always later than `after`, even when the clock has gone back.

    For a grown-up's `choice`, such as a name or a setting, an `after` that lies years ahead is ignored.
    """
    if choice:
        after = believed(after or 0, now)
    return max(round(now.timestamp() * SECOND), (after or 0) + 1)


def horizon(now: datetime, margin: int) -> int:
    """A later stamp than this came from a clock that was ahead."""
    return stamp(now) + margin if now >= EARLIEST_TRUE_TIME else NEVER


def believed(when: int, now: datetime) -> int:
    """A choice that is dated years ahead counts as an old one, or no other could ever replace it."""
    return 1 if when > horizon(now, YEAR) else when


def is_later(theirs: int, ours: int, now: datetime) -> bool:
    return (believed(theirs, now), theirs) > (believed(ours, now), ours)


def next_position(database: Database, table: str, learner_id: str, when: int) -> int:
    """For a child's newest answer or event, inside `writing()`."""
    now, newest = time_of(when / SECOND), f"SELECT MAX(position) FROM {table} WHERE learner_id = ?"
    if (last := database.value(newest, learner_id) or 0) > horizon(now, DAY):
        pull_back(database, learner_id, now)
        last = database.value(newest, learner_id)
    return max(when, last + 1)


def pulled_back(previous: int, own_time: float, now: datetime) -> int:
    """The position for a row that lies ahead: at its own time if that can be true, or else just after `previous`."""
    return max(previous + 1, round(own_time * SECOND) if own_time <= now.timestamp() else 0)


def start_of(day: str) -> float:
    """In seconds since 1970, and in the zone where that day starts first."""
    return datetime.fromisoformat(f"{day}T00:00+14:00").timestamp()


def pull_back(database: Database, learner_id: str, now: datetime) -> None:
    """Moves positions from a clock that was ahead back before the present, in the same order.

    Positions only grow, so one round played in "2099" would otherwise put all later work in 2099 too.
    """
    limit, settled = horizon(now, DAY), 0
    for table, own_time in (("answers", "at"), ("events", "day")):
        theirs = f"FROM {table} WHERE learner_id = ? AND position"
        position, moved = database.value(f"SELECT MAX(position) {theirs} <= ?", learner_id, limit) or 0, []
        for row_id, time in database.rows(
            f"SELECT id, {own_time} {theirs} > ? ORDER BY position, id", learner_id, limit
        ):
            position = pulled_back(position, start_of(time) if table == "events" else time, now)
            moved.append((position, row_id))
        database.run_many(f"UPDATE {table} SET position = ? WHERE id = ?", moved)
        settled = max(settled, position)
    seated = "id IN (SELECT sitting_id FROM seats WHERE learner_id = ?)"
    database.run(f"UPDATE sittings SET changed = ? WHERE {seated} AND changed > ?", settled, learner_id, limit)
    drop_caches(database, learner_id)


def drop_caches(database: Database, learner_id: str) -> None:
    """Deletes the child's digest and snapshots, which are wrong once earlier answers are added or moved."""
    for table in ("digests", "snapshots"):
        if database.has_table(table):  # an automatic copy may be of an earlier format
            database.run(f"DELETE FROM {table} WHERE learner_id = ?", learner_id)


def time_of(seconds: float) -> datetime:
    """In UTC. `datetime.fromtimestamp` fails on Windows for the years that a wrong clock can show."""
    return EPOCH + timedelta(seconds=seconds)


def in_local_zone(time: datetime) -> datetime:
    """A time from a year for which Windows knows no zones is left as it is."""
    with suppress(OSError, OverflowError):
        return time.astimezone()
    return time


def local_now() -> datetime:
    return datetime.now().astimezone()
