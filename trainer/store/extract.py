"""Reads out everything about some children, or about all of them. Use it inside `reading()`."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from trainer.store import Store
from trainer.store.answers import COLUMNS
from trainer.store.classes import ClassRow
from trainer.store.database import SqlRow
from trainer.store.event_log import SELECT_EVENTS
from trainer.store.settings import SettingRow
from trainer.store.sittings import SavedSitting


class DepartedRow(NamedTuple):
    id: str
    merged_into: str | None


class Extract:
    def __init__(self, store: Store, learner_ids: Collection[str] | None) -> None:
        self._store, self._database, self._whole = store, store.database, learner_ids is None
        self.learners = [row for row in store.learners.rows() if learner_ids is None or row.id in learner_ids]
        self.ids = {learner.id for learner in self.learners}

    def departed(self) -> list[DepartedRow]:
        rows = map(DepartedRow._make, self._database.rows("SELECT id, merged_into FROM departed ORDER BY id"))
        return [row for row in rows if self._whole or row.merged_into in self.ids]

    def classes(self) -> list[ClassRow]:
        """A backup of some children marks no class as archived, or the family's device would hide the child."""
        if self._whole:
            return self._store.classes.rows()
        theirs = {learner.class_id for learner in self.learners}
        return [row._replace(archived=0, archived_changed=0) for row in self._store.classes.rows() if row.id in theirs]

    def settings(self) -> list[SettingRow]:
        """A child takes their class's settings along."""
        owners = {("learner", learner.id) for learner in self.learners} | {("class", row.id) for row in self.classes()}
        return [row for row in self._store.settings.rows() if row[:2] in owners]

    def sittings(self) -> Iterator[SavedSitting]:
        """A shared game comes once, with all its seats, including those of children who are not extracted."""
        for learner in self.learners:
            for saved in self._store.sittings.of(learner.id):
                if learner.id == min(self.ids.intersection(saved.seats.values())):
                    yield saved

    def answers(self) -> Iterator[SqlRow]:
        return self._log(f"SELECT {COLUMNS} FROM answers")

    def events(self) -> Iterator[SqlRow]:
        return self._log(SELECT_EVENTS)

    def _log(self, select: str) -> Iterator[SqlRow]:
        if self._whole:  # in the order of the disk, which is twice as fast as child by child
            return (row for row in self._database.stream(select) if row[1] in self.ids)
        own = f"{select} WHERE learner_id = ? ORDER BY position"
        return (row for learner in self.learners for row in self._database.stream(own, learner.id))
