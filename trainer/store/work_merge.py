"""Merges the work from another store into this one. Nothing is lost, and twice is the same as once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from trainer.store import Store
from trainer.store.database import SqlRow, marks
from trainer.store.dating import mend_order
from trainer.store.events import is_decision
from trainer.store.sittings import SavedSitting
from trainer.store.stamps import YEAR, horizon, new_id, pulled_back, start_of

# Reads a log from its start. Answers and events both begin with their own id, the child's, a position and a time.
RowSource = Callable[[], Iterable[Sequence[SqlRow]]]
_position = itemgetter(2)


@dataclass
class Added:
    children: int = 0
    answers: int = 0
    events: int = 0
    sittings: int = 0  # new, or taken further
    forks: int = 0  # sittings that went on in both stores, and are kept twice
    changes: int = 0  # names, classes, settings and merged children


class MergedSitting(NamedTuple):
    id_in_file: str
    saved: SavedSitting  # as it now stands here
    was_continued: bool  # an earlier step of it was here


class WorkMerge:
    """Use it inside `writing()`. `ids` has each arriving child's id in this store, and `added` is counted up."""

    def __init__(self, store: Store, ids: Mapping[str, str], now: datetime, added: Added) -> None:
        self._store, self._database, self._ids, self._now = store, store.database, ids, now
        self._arrived, self._horizon = set(ids.values()), horizon(now, YEAR)
        self.added = added
        self.worked: set[str] = set()  # the children for whom something was added

    def answers(self, log: RowSource) -> None:
        self.added.answers += self._log("answers", log)
        for learner_id in self.worked:
            mend_order(self._database, learner_id, self._now)

    def events(self, log: RowSource, may_change: Collection[str]) -> set[str]:
        """Tasks and placements are taken only for the children in `may_change`.

        Returns the children for whom a new one was left out. Both sets hold the file's ids.
        """
        refused: dict[str, SqlRow] = {}

        def allowed() -> Iterator[list[SqlRow]]:
            for rows in log():
                refused.update({row[0]: row for row in rows if row[1] not in may_change and is_decision(row[4])})
                yield [row for row in rows if row[0] not in refused]

        self.added.events += self._log("events", allowed)
        return {row[1] for row in self._not_here("events", list(refused.values()))}

    def sittings(self, batch: Sequence[SavedSitting]) -> list[MergedSitting]:
        """Returns those that changed the store."""
        versions: dict[tuple[int, str], dict[str, SavedSitting]] = defaultdict(dict)
        for ours in self._store.sittings.started_at({each.started for each in batch}):
            versions[ours.first_step][ours.id] = ours
        taken = {row[0] for row in self._database.rows_by_id("SELECT id FROM sittings", [each.id for each in batch])}
        merged = []
        for arriving in batch:
            here = versions[arriving.first_step]
            if saved := self._sitting(arriving, here.values(), arriving.id in taken):
                was_continued = saved.id in here and here[saved.id].trail != saved.trail
                merged.append(MergedSitting(arriving.id, saved, was_continued))
                here[saved.id] = saved
                taken.add(saved.id)
        self._store.sittings.put(*(each.saved for each in merged))
        self.added.sittings += len(merged)
        return merged

    def _sitting(
        self, arriving: SavedSitting, here: Collection[SavedSitting], id_is_taken: bool
    ) -> SavedSitting | None:
        """What to save, if anything. `here` are this store's versions of the same sitting."""
        seats = {seat: self._ids[child] for seat, child in arriving.seats.items() if child in self._ids}
        if not seats:
            return None
        if arriving.changed > self._horizon:
            arriving = arriving._replace(changed=1)
        if any(len(each.trail) > len(arriving.trail) and each.trail.startswith(arriving.trail) for each in here):
            return None
        # A file must not advance a game shared with a child whom it does not hold. Both versions are then kept.
        behind = (each for each in here if self._arrived.issuperset(each.seats.values()))
        same = (each for each in here if each.trail == arriving.trail)
        ours = next((each for each in chain(same, behind) if arriving.trail.startswith(each.trail)), None)
        if ours is None:
            merged = arriving._replace(id=new_id() if id_is_taken else arriving.id, seats=_seated({}, seats))
            self.added.forks += bool(here)
        else:
            further = ours if ours.trail == arriving.trail else arriving
            # A later step cannot change what kind of sitting it is.
            merged = further._replace(
                id=ours.id, activity=ours.activity, topic=ours.topic, seats=_seated(ours.seats, seats)
            )
        if merged == ours:
            return None
        self.worked.update(seats.values())
        return merged

    def _log(self, table: str, log: RowSource) -> int:
        added, outdated = 0, set[str]()
        batches = filter(None, map(self._with_our_ids, self._none_ahead(table, log)))
        if self._database.row(f"SELECT 1 FROM {table} LIMIT 1"):
            for rows in batches:
                if new := self._not_here(table, rows):
                    insert = f"INSERT INTO {table} VALUES ({marks(len(new[0]))}) ON CONFLICT (id) DO NOTHING"
                    added += self._database.run_many(insert, new)
                    outdated.update(row[1] for row in new)
        else:
            added = self._database.fill(table, chain.from_iterable(batches))
            outdated = {child for (child,) in self._database.rows(f"SELECT DISTINCT learner_id FROM {table}")}
        for learner_id in outdated:
            self._store.answers.drop_caches(learner_id)
        self.worked |= outdated
        return added

    def _not_here(self, table: str, rows: Sequence[SqlRow]) -> list[SqlRow]:
        here = set(self._database.rows_by_id(f"SELECT id FROM {table}", [row[0] for row in rows]))
        return [row for row in rows if row[:1] not in here]

    def _none_ahead(self, table: str, log: RowSource) -> Iterator[Sequence[SqlRow]]:
        """The log, with positions that a wrong clock put years ahead moved to just after the child's other rows."""
        ahead: list[SqlRow] = []
        for rows in log():
            if max(map(_position, rows), default=0) > self._horizon:
                ahead += (row for row in rows if _position(row) > self._horizon)
                rows = [row for row in rows if _position(row) <= self._horizon]
            yield rows
        last = {row[1]: 0 for row in ahead}
        for row in chain.from_iterable(log()) if ahead else ():
            if row[1] in last and last[row[1]] < _position(row) <= self._horizon:
                last[row[1]] = _position(row)
        ahead.sort(key=_position)
        for at, row in enumerate(ahead):
            if table == "answers" and not last[row[1]]:
                continue  # all the child's answers in the file are ahead; `mend_order` moves them later
            last[row[1]] = pulled_back(last[row[1]], start_of(row[3]) if table == "events" else row[3], self._now)
            ahead[at] = (*row[:2], last[row[1]], *row[3:])
        yield ahead

    def _with_our_ids(self, rows: Sequence[SqlRow]) -> list[SqlRow]:
        ids = self._ids
        return [row if ids[row[1]] == row[1] else (row[0], ids[row[1]], *row[2:]) for row in rows if row[1] in ids]


def _seated(seats: dict[int, str], arriving: dict[int, str]) -> dict[int, str]:
    """`seats`, with its empty ones filled from `arriving`. No child gets two."""
    seats = dict(seats)
    for seat, child in sorted(arriving.items()):
        if child not in seats.values():
            seats.setdefault(seat, child)
    return dict(sorted(seats.items()))
