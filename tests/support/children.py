"""Simulated children who behave in the ways that real ones do.

They test the planner and the findings. They cannot show that anyone learns.
"""

from collections import Counter
from random import Random

from lessons.mistakes import Mistake
from lessons.questions import PLUS, TEN, Blank, Sum
from lessons.skills import station_of, traits_of
from tests.support.simulated import MIDDLING, STRONG, STRUGGLING

OFF_BY = (-2, -1, 1, 2, 3)


class Strong:
    shares = STRONG
    asks_for_help = False

    def __init__(self, seed):
        self.random, self.days = Random(f"{type(self).__name__} {seed}"), 0
        self.seen_today = set()

    def new_day(self, days_passed):
        self.days += 1
        self.seen_today = set()

    def chance(self, question, pictured):
        return self.shares[(question.largest > 5) + (question.largest > TEN)]

    def seconds(self, question):
        return 4 * self.random.lognormvariate(0, 0.3)

    def miss(self, question):
        return question.expected + self.random.choice([each for each in OFF_BY if question.expected + each >= 0])

    def first_try(self, question, pictured):
        right = self.random.random() < self.chance(question, pictured)
        self.seen_today.add(traits_of(question).case)
        return question.expected if right else self.miss(question)

    def other_try(self, question):
        """A second try, a count or a turn without a sum."""
        return question.expected


class Middling(Strong):
    shares = MIDDLING


class Weak(Strong):
    shares = STRUGGLING


class ErrorsAtRandom(Strong):
    shares = (0.8, 0.8, 0.8)


class Learning(Weak):
    """Each try of a fact closes a quarter of its gap to 98%, and each day takes 1% off the gain."""

    def __init__(self, seed):
        super().__init__(seed)
        self.gains = Counter()

    def new_day(self, days_passed):
        super().new_day(days_passed)
        self.gains = Counter({case: gain * 0.99**days_passed for case, gain in self.gains.items()})

    def chance(self, question, pictured):
        case = traits_of(question.sum).case
        chance = super().chance(question, pictured) + self.gains[case]
        self.gains[case] += (0.98 - chance) / 4
        return chance


class Beginner(Strong):
    shares = (0.40, 0.15, 0.05)

    def chance(self, question, pictured):
        return 0.85 if pictured else super().chance(question, pictured)

    def seconds(self, question):
        return 2 * super().seconds(question)


class Ace(Strong):
    shares = (1, 1, 1)

    def seconds(self, question):
        return 2


def steps_to_count(question):
    return min(question.sum.parts)


class Counting(Strong):
    shares = (0.96, 0.96, 0.96)

    def seconds(self, question):
        return (2 + 0.9 * min(steps_to_count(question), TEN)) * self.random.lognormvariate(0, 0.15)


class SlowFingers(Counting):
    def seconds(self, question):
        return 4.5 * self.random.lognormvariate(0, 0.15)


def is_hard(question):
    return min(question.sum.parts) >= 2 and question.largest > 5


class Forgetter(Strong):
    def chance(self, question, pictured):
        return 0.3 if is_hard(question) and traits_of(question).case not in self.seen_today else 0.95


def can_show_miscount(question, pictured):
    plain = question.sum
    return not pictured and plain == question and plain.blank is Blank.RESULT and plain.fact.right > 0


class Miscounter(Strong):
    def first_try(self, question, pictured):
        if can_show_miscount(question, pictured) and self.random.random() < 1 / 3:
            return question.expected + (-1 if question.sign == PLUS else 1)
        return super().first_try(question, pictured)


class Leaner(Strong):
    shares = (0.95, 0.9, 0.85)
    asks_for_help = True

    def seconds(self, question):
        return 2.5 * super().seconds(question)


class Guesser(Strong):
    def seconds(self, question):
        return 1.6

    def first_try(self, question, pictured):
        return self.random.randint(1, TEN)

    def other_try(self, question):
        return self.random.randint(1, TEN)


class StandIn(Weak):
    """The weak child, whose first day was played by an ace."""

    def chance(self, question, pictured):
        return 1 if self.days == 1 else super().chance(question, pictured)

    def seconds(self, question):
        return 2 if self.days == 1 else super().seconds(question)


class SecondYear(Strong):
    """Strong within 20. Beyond, each try at a station closes 5% of its gap to 95%."""

    def __init__(self, seed):
        super().__init__(seed)
        self.tries = Counter()

    def chance(self, question, pictured):
        if question.largest <= 2 * TEN:
            return super().chance(question, pictured)
        station, (first, second) = station_of(question), question.sum.parts
        self.tries[station] += 1
        return 0.95 - (0.95 - (0.35 if first % TEN + second % TEN > TEN else 0.7)) * 0.95 ** (self.tries[station] - 1)


class SmallerFromLarger(SecondYear):
    """Always takes the smaller digit from the larger."""

    def first_try(self, question, pictured):
        given = super().first_try(question, pictured)
        return smaller_from_larger(question) or given


def smaller_from_larger(question):
    """The answer that this mistake gives, if the question can show it."""
    if isinstance(question, Sum) and question.largest > 2 * TEN:
        return dict(question.telling_answers()).get(Mistake.SMALLER_FROM_LARGER)
    return None


KINDS = {
    "strong": Strong,
    "middling": Middling,
    "weak": Weak,
    "errors at random": ErrorsAtRandom,
    "learning": Learning,
    "beginner": Beginner,
    "ace": Ace,
    "counter": Counting,
    "slow fingers": SlowFingers,
    "forgetter": Forgetter,
    "miscounter": Miscounter,
    "leaner": Leaner,
    "guesser": Guesser,
    "stand-in": StandIn,
    "second year": SecondYear,
    "smaller from larger": SmallerFromLarger,
}
