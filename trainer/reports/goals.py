"""The usual first-year goals, as far as answers to single sums can show them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from content.ranges import Range
from content.words import N_
from lessons.questions import Sum
from trainer.reports.facts import ADDITIONS, Fact, State

MET = 0.9  # of a goal's facts
JUDGED = 0.5  # of a goal's facts must have had enough answers


class Goal(NamedTuple):
    id: str
    title: str
    sources: str
    ranges: tuple[Range, ...]
    needs_fluency: bool

    @property
    def facts(self) -> list[Sum]:
        # Adding nothing is one rule, not ten facts, and the game's 0 is the frog, which is never added.
        return [fact for fact in ADDITIONS if fact.right and fact.range in self.ranges]


GOALS = (
    Goal("within-5", N_("Adds within 5 by heart"), N_("K.OA.5"), (Range.TO_5,), True),
    Goal("make-10", N_("Knows the pairs that make 10"), N_("K.OA.4, Year 1 number bonds"), (Range.MAKE_10,), False),
    Goal(
        "within-10",
        N_("Adds within 10 by heart"),
        N_("1.OA.6, “sostav chisla”"),
        (Range.TO_5, Range.TO_9, Range.MAKE_10),
        True,
    ),
    Goal(
        "within-20",
        N_("Adds across ten, up to 20"),
        N_("1.OA.6, Year 1 number bonds, “perekhod cherez desyatok”"),
        (Range.CROSS_10, Range.TEENS),
        False,
    ),
)


class Status(StrEnum):
    MET = "met"
    ON_THE_WAY = "on-the-way"
    NOT_ENOUGH = "not-enough"


class Standing(NamedTuple):
    status: Status
    reached: int
    facts: int


def standing(goal: Goal, facts: Mapping[Sum, Fact]) -> Standing:
    states = [facts[fact].state if fact in facts else State.NOT_ENOUGH for fact in goal.facts]
    reached = states.count(State.FLUENT) + (0 if goal.needs_fluency else states.count(State.KNOWN))
    if len(states) - states.count(State.NOT_ENOUGH) < JUDGED * len(states):
        status = Status.NOT_ENOUGH
    else:
        status = Status.MET if reached >= MET * len(states) else Status.ON_THE_WAY
    return Standing(status, reached, len(states))
