"""Which lessons a child has finished, and when each comes back for review."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from content.tales import Tale, tales
from lessons.curriculum import Attempt

# Days of rest after the first day on which a lesson was finished, after the second, and so on.
RESTS = (3, 7, 21, 60)


@dataclass(frozen=True)
class Album:
    attempts: Sequence[Attempt]  # oldest first
    today: date

    @property
    def finished(self) -> list[Tale]:
        """In the order of the map. Their cards are the child's to keep."""
        return [tale for tale in tales().values() if self.has_finished(tale.id)]

    def has_finished(self, lesson_id: str) -> bool:
        return bool(self._days(lesson_id))

    def is_due(self, lesson_id: str) -> bool:
        return self.has_finished(lesson_id) and self._rest_left(lesson_id) <= 0

    def fell_short(self, lesson_id: str) -> bool:
        """Whether the latest try at it was not passed."""
        return [each.passed for each in self.attempts if each.lesson == lesson_id][-1:] == [False]

    @property
    def due(self) -> list[Tale]:
        """The longest overdue first."""
        return sorted((tale for tale in self.finished if self.is_due(tale.id)), key=lambda it: self._rest_left(it.id))

    @property
    def next(self) -> Tale:
        """Reviews and new tales take turns, so that a child who comes once a week still gets along the map."""
        new = [tale for tale in tales().values() if not self.has_finished(tale.id)]
        if new and (not self.due or self._last_was_a_review()):
            return new[0]
        return min(self.finished, key=lambda tale: self._rest_left(tale.id))

    def earlier_than(self, tale: Tale) -> list[Tale]:
        """The other tales that the child has met or, failing those, the ones before it on the map."""
        met = [each for each in self.finished if each.id != tale.id]
        return met or [each for each in tales().values() if each.order < tale.order]

    def _days(self, lesson_id: str) -> set[date]:
        return {each.day for each in self.attempts if each.lesson == lesson_id and each.passed}

    def _rest_left(self, lesson_id: str) -> int:
        days = self._days(lesson_id)
        return RESTS[min(len(days), len(RESTS)) - 1] - (self.today - max(days)).days

    def _last_was_a_review(self) -> bool:
        *before, last = [each for each in self.attempts if each.lesson in tales() and each.passed]
        return any(each.lesson == last.lesson for each in before)
