"""Which sums a child needs next. The practice deal and the round both choose by this."""

from math import sqrt

from content.settings import AUTO
from lessons.facts import History
from lessons.model import LearnerModel
from lessons.questions import Sum

AIM = 0.84  # the share of right answers
STRUGGLING = 0.75
# A fact rests for this many other sums, so that its answer is recalled rather than echoed.
PAUSE = 2
# For this many sums after a miss, nothing matters more than giving that fact a second chance.
FRESH = 12
JUST_ASKED, FRESH_MISS, OLD_MISS, DUE = -1.0, 4.0, 1.5, 0.6
# Within a chosen range every sum counts, and the child's history only tips the balance.
WITHIN_FOCUS = 0.1


class Needs:
    """One child's needs at one moment. `focus` is a range, or `auto`."""

    def __init__(self, model: LearnerModel, now: float, focus: str = AUTO) -> None:
        self._model, self._now, self._focus = model, now, focus
        # After misses come easier sums, and after a good run harder ones.
        self._struggling = model.recent_success < STRUGGLING
        self._wanted_chance = min(max(AIM + 3 * (AIM - model.recent_success), 0.5), 0.97)

    def worth(self, question: Sum) -> float:
        """Near 1 for a sum that suits the child, more for one that must come back, and at most 0 if unwanted."""
        if self._focus != AUTO and question.range != self._focus:
            return 0
        history = self._model.history(question)
        urgency = self._urgency(history) if history else 0
        if self._focus != AUTO:
            return 1 + WITHIN_FOCUS * urgency
        if urgency < 0:
            return urgency
        suits = max(0.2, 1 - 1.5 * abs(self._model.chance(question, self._now) - self._wanted_chance))
        if not urgency:
            return suits / 2 if history and history.known else suits
        if self._struggling and urgency < FRESH_MISS:
            # One miss after another discourages, so older troubles wait until a few sums have gone well.
            return suits * sqrt(urgency)
        return urgency

    def _urgency(self, history: History) -> float:
        since = self._model.turns - history.last_turn
        due = self._now >= history.due_at
        if since < PAUSE and not due:
            return JUST_ASKED
        if history.missed:
            return FRESH_MISS if since <= FRESH and not history.missed_twice else OLD_MISS
        if due:
            return OLD_MISS if history.reviews == 0 else 1 + DUE / (1 + history.reviews)
        return 0
