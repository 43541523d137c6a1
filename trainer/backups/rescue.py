"""A damaged store, read as if it were a backup. A row that fails a backup's checks is skipped, and the rest kept."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from pydantic_core import to_json

from content.errors import Refusal
from content.i18n import _
from trainer.backups.archive import FORMAT, ROWS_IN_A_LINE
from trainer.backups.older import FIRST_WITH_OWNERS
from trainer.backups.reading import FAULTS, BackupRows
from trainer.practice.activities import is_playable
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.carving import Carving
from trainer.store.classes import ClassRow
from trainer.store.database import SqlRow
from trainer.store.event_log import EVENT_COLUMNS
from trainer.store.extract import Extract
from trainer.store.learners import LearnerRow
from trainer.store.metadata import CODE, PIN
from trainer.store.names import clean_name, name_key
from trainer.store.ownership import STORE_IDS, UNKNOWN, Origin, Purpose
from trainer.store.sittings import SavedSitting


class Rescued(BackupRows):
    """`store` holds the newest good copy, which fills in the children and seats that can no longer be read."""

    def __init__(self, carving: Carving, store: Store) -> None:
        self._carving, self._store = carving, store
        roster = (row for table in ("learners", "classes", "settings") for row in carving.rows(table))
        is_current = [bool(row.keys() & {"enrolled_by", "received"}) for row in roster]
        is_old = sum(is_current) < len(is_current) / 2
        self.origin = Origin(purpose=None if is_old else Purpose.STORE)
        self._read_roster(FIRST_WITH_OWNERS - 1 if is_old else FORMAT)
        copied = Extract(store, None)
        with_work = {row["learner_id"] for table in ("answers", "events") for row in carving.rows(table)}
        self._anyone = self._ids | copied.ids | with_work
        departed = {row.id for row in (*self.departed(), *copied.departed())}
        self.learners += [row for row in copied.learners if row.id not in self._ids and row.id not in departed]
        self.guessed = sorted(filter(str.isprintable, with_work - self._ids - copied.ids - departed))
        self.learners += self._guess_children()
        self._ids = {row.id for row in self.learners}
        self._guess_classes()

    def access(self) -> dict[str, str]:
        """The PINs, the class codes and the store's id."""
        pairs = map(_values, self._carving.rows("house"))
        return {key: value for key, value in pairs if key.startswith((PIN, CODE, STORE_IDS)) and value}

    def damaged(self, place: str) -> Refusal:
        return Refusal(place)

    def sittings(self) -> Iterator[list[SavedSitting]]:
        """A damaged page has no checksum to show it, so even finished games are replayed."""
        services = Services(self._store)
        return ([saved for saved in batch if is_playable(services, saved)] for batch in super().sittings())

    def _guess_children(self) -> Iterator[LearnerRow]:
        """Children whose work survives but whose own row is lost. An index may still have the name, in lower case."""
        indexed = {row.get("id"): row for row in self._carving.indexed("learners")} if self.guessed else {}
        ids = {name_key(row.name): row.id for row in self.classes}
        for number, child in enumerate(self.guessed, 1):
            name, class_id = _("Rescued child {number}").format(number=number), None
            with suppress(Refusal, LookupError, TypeError):
                name = clean_name(indexed[child]["name_key"]).title()
                known = clean_name(indexed[child].get("class_id") or indexed[child]["class_key"])
                class_id = known if "class_id" in indexed[child] else ids.get(known, known)
            yield LearnerRow(child, name, 0, class_id, 0, None, 0, 0, UNKNOWN)

    def _guess_classes(self) -> None:
        """Classes that children are in, but whose own row is lost."""
        lost = {row.class_id for row in self.learners if row.class_id} - {row.id for row in self.classes}
        keys = {row.get("id"): row.get("class_key") for row in self._carving.indexed("classes")} if lost else {}
        for class_id in sorted(lost):
            name = class_id.upper()
            with suppress(Refusal, AttributeError):
                name = clean_name(keys.get(class_id) or "").upper()
            self.classes.append(self._store.classes.row(class_id) or ClassRow(class_id, name, enrolled_by=UNKNOWN))

    def _batches(self, table: str, checked: Callable[[bytes], list[SqlRow]]) -> Iterator[list[SqlRow]]:
        rows = iter(self._rows(table))
        while batch := list(islice(rows, ROWS_IN_A_LINE)):
            try:
                sound = checked(to_json(batch))
            except FAULTS:
                sound = []
                for row in batch:
                    with suppress(*FAULTS):
                        sound += checked(to_json([row]))
            yield sound

    def _rows(self, table: str) -> Iterable[SqlRow]:
        """A table's surviving rows, with the columns that a backup has."""
        rows = map(_values, self._carving.rows(table))
        match table:
            case "departed":  # the rows of `house` have the same shape
                return (row for row in rows if row[1] is None or row[1] in self._anyone)
            case "sittings":
                return self._seated()
            case "events":
                return _once(chain(rows, self._indexed(table, *EVENT_COLUMNS)))
            case "settings":
                return rows
        return _once(rows)

    def _seated(self) -> Iterator[SqlRow]:
        seats: dict[str, dict[int, str]] = defaultdict(dict)
        indexed = self._indexed("seats", "sitting_id", "seat", "learner_id")
        for sitting, seat, child in chain(indexed, map(_values, self._carving.rows("seats"))):
            if child in self._ids:
                seats[sitting][seat] = child
        for row in map(_values, self._carving.rows("sittings")):
            copied = self._store.sittings.get(row[0])
            if seated := (copied.seats if copied else {}) | seats[row[0]]:
                yield (*row, seated)

    def _indexed(self, table: str, *columns: str) -> Iterator[SqlRow]:
        return (tuple(map(row.get, columns)) for row in self._carving.indexed(table))


def _values(row: dict[str, Any]) -> SqlRow:
    """A backup leaves out the keys by which names are looked up."""
    return tuple(value for column, value in row.items() if not column.endswith("_key"))


def _once(rows: Iterable[SqlRow]) -> Iterator[SqlRow]:
    seen = set()
    for row in rows:
        if row[0] not in seen:
            seen.add(row[0])
            yield row
