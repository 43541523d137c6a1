"""A damaged store, read as if it were a backup. A row that fails a backup's checks is left out, and costs no other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from pydantic_core import to_json

from content.errors import Refusal
from content.i18n import _
from trainer.backups.making import ROWS_IN_A_LINE
from trainer.backups.reading import FAULTS, Tables
from trainer.practice.activities import is_playable
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.carving import Carving
from trainer.store.database import Row
from trainer.store.events import EVENT_COLUMNS
from trainer.store.extract import Extract
from trainer.store.learners import LearnerRow
from trainer.store.metadata import CODES, PIN
from trainer.store.names import clean_name
from trainer.store.sittings import SavedSitting


class Rescued(Tables):
    """`store` holds the newest good copy, which fills in the children and seats that can no longer be read."""

    is_rescue = True

    def __init__(self, carving: Carving, store: Store) -> None:
        self._carving, self._store = carving, store
        self._pairs = list(carving.rows("departed or house"))
        self._read_learners()
        copied = Extract(store, None)
        with_work = {row[1] for table in ("answers", "events") for row in carving.rows(table)}
        self._anyone = self._ids | copied.ids | with_work
        departed = {row.id for row in (*self.departed(), *copied.departed())}
        self.learners += [row for row in copied.learners if row.id not in self._ids and row.id not in departed]
        self.guessed = self._guess_children(with_work - self._ids - copied.ids - departed)
        self.learners += self.guessed
        self._ids = {row.id for row in self.learners}

    def access(self) -> dict[str, str]:
        """The PINs and class codes."""
        return {key: value for key, value in self._pairs if key.startswith((PIN, CODES)) and value}

    def damaged(self, place: str) -> Refusal:
        return Refusal(place)

    def sittings(self) -> Iterator[SavedSitting]:
        services = Services(self._store)
        return (saved for saved in super().sittings() if is_playable(services, saved))

    def _guess_children(self, ids: set[str]) -> list[LearnerRow]:
        """An index has a name and a class only in small letters."""
        indexed, guessed = {row.get("id"): row for row in self._carving.indexed("learners")} if ids else {}, []
        for number, child in enumerate(sorted(filter(str.isprintable, ids)), 1):
            name, class_name = _("Rescued child {number}").format(number=number), None
            with suppress(Refusal, LookupError, TypeError):
                name = clean_name(indexed[child]["name_key"]).title()
                class_name = clean_name(indexed[child]["class_key"]).upper()
            guessed.append(LearnerRow(child, name, 0, class_name, 0, None, 0, 0))
        return guessed

    def _batches(self, table: str, checked: Callable[[bytes], list[Row]]) -> Iterator[list[Row]]:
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

    def _rows(self, table: str) -> Iterable[Row]:
        """With a backup's columns."""
        carving = self._carving
        match table:
            case "learners":
                return _once((*row[:2], *row[3:5], *row[6:]) for row in carving.rows(table))
            case "classes":
                return (row[1:] for row in carving.rows(table))
            case "departed":
                return (row for row in self._pairs if row[1] is None or row[1] in self._anyone)
            case "sittings":
                return self._seated()
            case "answers":
                return _once(carving.rows(table))
            case "events":
                return _once(chain(carving.rows(table), self._indexed(table, *EVENT_COLUMNS)))
        return carving.rows(table)

    def _seated(self) -> Iterator[Row]:
        seats: dict[str, dict[int, str]] = defaultdict(dict)
        indexed = self._indexed("seats", "sitting_id", "seat", "learner_id")
        for sitting, seat, child in chain(indexed, self._carving.rows("seats")):
            if child in self._ids:
                seats[sitting][seat] = child
        for row in self._carving.rows("sittings"):
            copied = self._store.sittings.get(row[0])
            if seated := (copied.seats if copied else {}) | seats[row[0]]:
                yield (*row, seated)

    def _indexed(self, table: str, *columns: str) -> Iterator[Row]:
        return (tuple(map(row.get, columns)) for row in self._carving.indexed(table))


def _once(rows: Iterable[Row]) -> Iterator[Row]:
    seen = set()
    for row in rows:
        if row[0] not in seen:
            seen.add(row[0])
            yield row
