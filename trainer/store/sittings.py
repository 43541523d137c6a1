"""Games, lessons and rounds, under way or finished."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from trainer.store.database import Database, in_batches, marks
from trainer.store.errors import LearnerGone, WriteConflict
from trainer.store.learners import is_present
from trainer.store.stamps import DAY, horizon, new_id, stamp

MARK_LENGTH = 6
# A game of many tablets in which nothing has happened for this long has been abandoned.
LATELY = timedelta(minutes=15)
# Word for word as in the index `sittings_shared`, or SQLite would not use that.
_SHARED = "activity IN ('friends', 'board')"


class SavedSitting(NamedTuple):
    id: str
    activity: str
    topic: str  # which lesson, round, table or check-up; it may be empty
    state: str  # JSON
    trail: str
    finished: bool
    started: int
    changed: int
    seats: dict[int, str]  # the learner's id for each child's seat

    @property
    def first_step(self) -> tuple[int, str]:
        """The same in all versions of a sitting that went on in several stores, though their ids may differ."""
        return self.started, self.trail[:MARK_LENGTH]


class SharedSitting(NamedTuple):
    """A game of many tablets, without its state."""

    id: str
    activity: str
    class_id: str
    finished: bool
    changed: int


class Sittings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, activity: str, topic: str, state: str, seats: Mapping[int, str], now: datetime) -> SavedSitting:
        with self._database.writing():
            if not all(is_present(self._database, child) for child in seats.values()):
                raise LearnerGone
            latest = (
                "SELECT MAX(started) FROM sittings JOIN seats ON sitting_id = id WHERE learner_id = ? AND started <= ?"
            )
            limit = horizon(now, DAY)
            when = stamp(
                now, max((self._database.value(latest, child, limit) or 0 for child in seats.values()), default=0)
            )
            saved = SavedSitting(new_id(), activity, topic, state, new_id(MARK_LENGTH), False, when, when, dict(seats))
            self.put(saved)
        return saved

    def put(self, *sittings: SavedSitting) -> None:
        """Write each as it is, over any earlier step of it."""
        with self._database.writing():
            self._database.run_many(
                "INSERT INTO sittings VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " state = excluded.state, trail = excluded.trail, finished = excluded.finished,"
                " changed = excluded.changed",
                [saved[:-1] for saved in sittings],
            )
            self._database.run_many(
                "INSERT INTO seats VALUES (?, ?, ?) ON CONFLICT (sitting_id, seat) DO NOTHING",
                [(saved.id, *seat) for saved in sittings for seat in saved.seats.items()],
            )

    def advance(self, saved: SavedSitting, state: str, finished: bool, now: datetime) -> SavedSitting:
        """Save the step that follows `saved`, unless another step already has, or a child was removed or merged."""
        trail = saved.trail + new_id(MARK_LENGTH)
        when = stamp(now, saved.changed if saved.changed <= horizon(now, DAY) else None)
        step = "UPDATE sittings SET state = ?, trail = ?, finished = ?, changed = ? WHERE id = ? AND trail = ?"
        with self._database.writing():
            stepped = self._database.run(step, state, trail, finished, when, saved.id, saved.trail)
            if not stepped or self._seats(saved.id) != saved.seats:
                raise WriteConflict
        return saved._replace(state=state, trail=trail, finished=finished, changed=when)

    def get(self, sitting_id: str) -> SavedSitting | None:
        return next(iter(self._where("id = ?", sitting_id)), None)

    def of(self, learner_id: str) -> list[SavedSitting]:
        """Oldest first."""
        return self._where(_SEATED, learner_id)

    def unfinished(self, learner_id: str) -> list[SavedSitting]:
        """Oldest first."""
        return self._where(f"{_SEATED} AND finished = 0", learner_id)

    def shared_lately(self, now: datetime, learner_id: str | None = None) -> list[SharedSitting]:
        """Oldest first. With no child, everyone's."""
        select = f"SELECT id, activity, topic, finished, changed, started FROM sittings WHERE {_SHARED} AND changed > ?"
        if learner_id:
            select += " AND EXISTS (SELECT 1 FROM seats WHERE sitting_id = id AND learner_id = ?)"
        rows = self._database.rows(select, stamp(now - LATELY), *[learner_id] * bool(learner_id))
        # Sorted here, since an ORDER BY would lead SQLite to another index.
        return [SharedSitting(*row[:-1]) for row in sorted(rows, key=lambda row: row[-1])]

    def boards_of(self, class_id: str) -> list[SavedSitting]:
        """Oldest first."""
        return self._where(_BOARDS, class_id)

    def drop_boards(self, class_id: str) -> None:
        with self._database.writing():
            self._database.run(
                f"DELETE FROM seats WHERE sitting_id IN (SELECT id FROM sittings WHERE {_BOARDS})", class_id
            )
            self._database.run(f"DELETE FROM sittings WHERE {_BOARDS}", class_id)

    def started_at(self, stamps: Collection[int]) -> list[SavedSitting]:
        batches = in_batches(sorted(stamps))
        return [saved for batch in batches for saved in self._where(f"started IN ({marks(len(batch))})", *batch)]

    def count(self, learner_id: str, activity: str) -> int:
        counted = f"SELECT COUNT(*) FROM sittings WHERE {_SEATED} AND activity = ?"
        return int(self._database.value(counted, learner_id, activity))

    def _where(self, condition: str, *parameters: object) -> list[SavedSitting]:
        columns = ", ".join(SavedSitting._fields[:-1])
        rows = self._database.rows(
            f"SELECT {columns} FROM sittings WHERE {condition} ORDER BY started, changed", *parameters
        )
        return [SavedSitting._make((*row, self._seats(row[0]))) for row in rows]

    def _seats(self, sitting_id: str) -> dict[int, str]:
        rows = self._database.rows("SELECT seat, learner_id FROM seats WHERE sitting_id = ? ORDER BY seat", sitting_id)
        return {row[0]: row[1] for row in rows}


_BOARDS = f"id IN (SELECT id FROM sittings WHERE {_SHARED} AND changed > 0 AND activity = 'board' AND topic = ?)"
_SEATED = "id IN (SELECT sitting_id FROM seats WHERE learner_id = ?)"
