"""How one child has fared with one fact, or with one family of sums.

Only the first sight of a sum each day shows what has stuck. A repeat on the same day is practice.
"""

from dataclasses import dataclass, field

from lessons.answers import Answer

DAY = 86_400
# Days until a fact is due again: after a miss, and after each review passed since.
# A little short of whole days, so that the next day's lesson counts though it starts earlier.
RESTS = (0.6, 2.6, 6.6, 13.6, 29.6, 59.6)
ALONE, HELPED, WRONG = "+", "h", "-"
# Where the model gives this chance, one right answer is proof.
EXPECTED_RIGHT = 0.88
# Where it gives this chance, one miss is only a slip.
LIKELY_RIGHT = 0.75
# Under this chance, one miss shows that a fact was not known. Above it that takes two, or "I don't know".
DOUBTFUL = 0.62
# A family is known on 8 of its last 10 different sums. A rule such as "one more" has few cases, and needs 4 of 5.
IN_A_FAMILY, IN_A_RULE, FAMILY_SHARE = 10, 5, 0.8
FAMILY_LOST = 0.6  # under this share it is known no more


def mark_of(answer: Answer) -> str:
    return WRONG if answer.mistake else HELPED if answer.helped else ALONE


@dataclass(slots=True)
class History:
    """One child's tries at one case."""

    latest: str = ""  # the last four, oldest first
    sights: str = ""  # the last three first sights, without those that were right with help
    day: str = ""  # of the latest try
    tries_that_day: int = 0
    known: bool = False
    was_unknown: bool = False  # missed before it was ever known, and not by a slip
    seconds: list[float] = field(default_factory=list)  # of the last three timed first sights that were right alone
    recalled_in: float | None = None  # the middle of those, unless the child seemed to count
    last_seconds: float | None = None  # of the latest try that was right alone
    last_at: float = 0
    last_turn: int = 0  # the number of that answer among all the child's sums
    reviews: int = 1  # an index into RESTS
    due_at: float = 0
    # What the child has reached, which no later miss takes away.
    first_known: str = ""  # the day
    best_seconds: float | None = None  # the least that `recalled_in` has been while it was known

    @property
    def missed(self) -> bool:
        return self.latest.endswith(WRONG)

    @property
    def missed_twice(self) -> bool:
        return self.latest.endswith(WRONG * 2)

    @property
    def right_running(self) -> int:
        """With help or without."""
        return len(self.latest.rpartition(WRONG)[2])

    @property
    def rest(self) -> float:
        """How many seconds it keeps without practice."""
        return RESTS[self.reviews] * DAY

    @property
    def usual_seconds(self) -> float | None:
        return sorted(self.seconds)[len(self.seconds) // 2] if self.seconds else None

    def is_due(self, now: float) -> bool:
        """A try that lies in the future was dated by a wrong clock, and must not put the review off for ever."""
        return now >= self.due_at or now < self.last_at - DAY

    def add(self, answer: Answer, turn: int, chance: float) -> None:
        """`chance` is what the model gave this answer beforehand."""
        mark, first_sight = mark_of(answer), answer.day != self.day
        self._schedule(mark, answer.at)
        self.latest, self.last_at, self.last_turn = self.latest[-3:] + mark, answer.at, turn
        self.day, self.tries_that_day = answer.day, 1 if first_sight else self.tries_that_day + 1
        if mark == ALONE and answer.seconds is not None:
            self.last_seconds = answer.seconds
        if first_sight and mark == ALONE:
            expected = chance >= EXPECTED_RIGHT and not self.sights.endswith(WRONG)
            self.known = self.known or expected or self.sights.endswith(ALONE)
            if answer.seconds is not None:
                self.seconds = [*self.seconds[-2:], answer.seconds]
            if self.known:
                self.first_known = self.first_known or answer.day
        elif mark == WRONG and (first_sight or self.missed_twice):
            self.known &= chance >= LIKELY_RIGHT and WRONG not in self.sights[-2:] and not self.missed_twice
            is_no_slip = chance < DOUBTFUL or answer.given is None or self.missed_twice or WRONG in self.sights
            self.was_unknown |= is_no_slip and not self.first_known
        if first_sight and mark != HELPED:
            self.sights = self.sights[-2:] + mark

    def recall(self, seconds: float | None) -> None:
        self.recalled_in = seconds
        if self.known and seconds is not None:
            self.best_seconds = seconds if self.best_seconds is None else min(self.best_seconds, seconds)

    def _schedule(self, mark: str, now: float) -> None:
        if mark == WRONG:
            self.reviews = 0
        elif self.last_at <= now < self.due_at:
            return  # more of the same on one day does not show that it has stuck
        elif mark == ALONE and self.latest:
            self.reviews = min(self.reviews + 1, len(RESTS) - 1)
        self.due_at = now + self.rest


@dataclass(slots=True)
class FamilyHistory:
    """One child's first sights of the different sums in one family."""

    sights: dict[str, tuple[bool, str]] = field(default_factory=dict)  # by case, oldest first: right, and the day
    known: bool = False
    was_unknown: bool = False
    first_known: str = ""
    last_at: float = 0

    def add(self, case: str, answer: Answer, kept: int) -> None:
        """For a first sight that was right alone, or wrong. The latest `kept` cases decide."""
        self.sights.pop(case, None)
        self.sights[case], self.last_at = (answer.right, answer.day), answer.at
        if len(self.sights) > kept:
            del self.sights[next(iter(self.sights))]
        days = [day for right, day in self.sights.values() if right]
        misses = len(self.sights) - len(days)
        if len(days) >= FAMILY_SHARE * kept and len(set(days)) > 1:
            self.known, self.first_known = True, self.first_known or answer.day
        elif misses > (1 - FAMILY_LOST) * kept:
            self.known = False
        self.was_unknown |= not self.first_known and misses > kept - FAMILY_SHARE * kept
