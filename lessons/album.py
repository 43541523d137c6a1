"""Which tales a child has finished, and when each comes back for review."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from content.tales import Tale, tales

# Days of rest after the first day on which a tale was finished, after the second, and so on.
RESTS = (3, 7, 21, 60)


class Finish(NamedTuple):
    tale: str
    day: date


@dataclass(frozen=True)
class Album:
    finishes: Sequence[Finish]  # oldest first
    today: date

    @property
    def finished(self) -> list[Tale]:
        """In the order of the map. Their cards are the child's to keep."""
        return [tale for tale in tales().values() if self._days(tale)]

    @property
    def due(self) -> list[Tale]:
        """The longest overdue first."""
        return sorted((tale for tale in self.finished if self._rest_left(tale) <= 0), key=self._rest_left)

    @property
    def next(self) -> Tale:
        """Reviews and new tales take turns, so that a child who comes once a week still gets along the map."""
        new = [tale for tale in tales().values() if not self._days(tale)]
        if new and (not self.due or self._last_was_a_review()):
            return new[0]
        return min(self.finished, key=self._rest_left)

    def earlier_than(self, tale: Tale) -> list[Tale]:
        """The other tales that the child has met or, failing those, the ones before it on the map."""
        met = [each for each in self.finished if each.id != tale.id]
        return met or [each for each in tales().values() if each.order < tale.order]

    def _days(self, tale: Tale) -> set[date]:
        return {finish.day for finish in self.finishes if finish.tale == tale.id}

    def _rest_left(self, tale: Tale) -> int:
        days = self._days(tale)
        return RESTS[min(len(days), len(RESTS)) - 1] - (self.today - max(days)).days

    def _last_was_a_review(self) -> bool:
        *before, last = self.finishes
        return any(finish.tale == last.tale for finish in before)
