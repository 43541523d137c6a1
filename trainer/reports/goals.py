"""The usual goals of the first two school years, and how far a child is with each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from content.i18n import N_
from content.ranges import Range
from content.stations import Station, stations
from lessons.questions import MINUS, PLUS, TEN, Sum
from lessons.skills import all_facts, families_of, station_of
from trainer.reports.facts import Fact, FactState

_KNOWN = (FactState.FLUENT, FactState.KNOWN, FactState.INFERRED)
MET = 0.9  # of a goal's skills
JUDGED = 0.5  # of a goal's skills must have had enough answers


@dataclass(frozen=True)
class Goal:
    """Its skills are the facts with that sign and those wholes, or else the families of the stations `at`."""

    id: str
    title: str
    sources: str
    sign: str = ""
    wholes: range = range(0)
    needs_fluency: bool = False
    after: tuple[str, ...] = ()  # the goals that must be reached first
    at: tuple[str, ...] = ()
    ranges: tuple[Range, ...] = ()  # beside those of its facts

    @cached_property
    def facts(self) -> list[Sum]:
        # Sums with 0 follow a rule, and the trainer hardly asks them: its 0 is the frog, which is never added.
        facts = (fact for fact in all_facts() if fact.right and fact.result)
        return [fact for fact in facts if fact.sign == self.sign and fact.largest in self.wholes]

    @cached_property
    def families(self) -> list[str]:
        return [family for name in self.at for family in families_of(stations()[name])]

    @cached_property
    def topics(self) -> set[Range | Station | None]:
        """The ranges and the stations that its skills are in."""
        of_facts = (topic for fact in self.facts for topic in (fact.range, station_of(fact)))
        return {*of_facts, *self.ranges, *(stations()[name] for name in self.at)}


_TO_5, _ONLY_10, _TO_10, _OVER_10 = range(6), range(TEN, TEN + 1), range(TEN + 1), range(TEN + 1, 2 * TEN + 1)
TO_TEN = (
    Goal("within-5", N_("Adds fluently within 5"), "K.OA.5", PLUS, _TO_5, True),
    Goal("take-away-5", N_("Takes away fluently within 5"), "K.OA.5", MINUS, _TO_5, True),
    Goal("make-10", N_("Knows the pairs that make 10"), "K.OA.4", PLUS, _ONLY_10),
    Goal("within-10", N_("Adds fluently within 10"), "1.OA.6", PLUS, _TO_10, True, ("within-5", "make-10")),
    Goal("take-away", N_("Takes away fluently within 10"), "1.OA.6", MINUS, _TO_10, True, ("take-away-5",)),
)
TO_TWENTY = (
    Goal("within-20", N_("Adds within 20"), "1.OA.6", PLUS, _OVER_10, after=("within-10",)),
    Goal("take-away-20", N_("Takes away within 20"), "1.OA.6", MINUS, _OVER_10, after=("take-away",)),
)
UNDERSTANDING = (
    Goal("stories", N_("Solves stories of every type"), "1.OA.1", at=("what-happened", "more-and-fewer")),
    Goal("equals", N_("Understands the = sign"), "1.OA.7, 1.OA.8", at=("same-as",)),
    Goal("three-numbers", N_("Adds three numbers"), "1.OA.2", at=("three-cards",)),
)
TO_HUNDRED = (
    Goal(
        "tens",
        N_("Works with tens and ones"),
        "1.NBT.2, 1.NBT.5, 1.NBT.6",
        at=("tens-and-ones", "whole-tens", "ten-more"),
    ),
    Goal(
        "within-100",
        N_("Adds within 100"),
        "2.NBT.5",
        at=("next-ten", "up-past-a-ten", "two-jumps", "big-plus"),
        ranges=(Range.OVER_20,),
    ),
    Goal(
        "take-away-100",
        N_("Takes away within 100"),
        "2.NBT.5",
        at=("next-ten", "down-past-a-ten", "two-jumps", "big-minus"),
        ranges=(Range.TAKE_FROM_100,),
    ),
)
GOALS = (*TO_TEN, *TO_TWENTY, *UNDERSTANDING, *TO_HUNDRED)


class GoalStatus(StrEnum):
    MET = "met"
    ON_THE_WAY = "on-the-way"
    NOT_ENOUGH = "not-enough"


class GoalResult(NamedTuple):
    status: GoalStatus
    reached: int
    facts: int  # or families


def goal_results(
    facts: Mapping[Sum, Fact], families: Mapping[str, FactState], troubles: Collection[Range | Station]
) -> dict[Goal, GoalResult]:
    """None is reached while one of its ranges or stations is among the `troubles`."""
    results: dict[Goal, GoalResult] = {}
    for goal in GOALS:
        states = [facts[fact].state if fact in facts else FactState.NOT_ENOUGH for fact in goal.facts]
        states += (families[name] for name in goal.families)
        reached = _by_heart(states) if goal.needs_fluency else sum(map(states.count, _KNOWN))
        parts_met = all(result.status is GoalStatus.MET for part, result in results.items() if part.id in goal.after)
        if len(states) - states.count(FactState.NOT_ENOUGH) < JUDGED * len(states):
            status = GoalStatus.NOT_ENOUGH
        else:
            is_sound = parts_met and goal.topics.isdisjoint(troubles)
            status = GoalStatus.MET if is_sound and reached >= MET * len(states) else GoalStatus.ON_THE_WAY
        results[goal] = GoalResult(status, reached, len(states))
    return results


def _by_heart(states: list[FactState]) -> int:
    """A fact that follows a known rule may never be asked, so it counts once nearly all the others are by heart."""
    fluent, inferred = states.count(FactState.FLUENT), states.count(FactState.INFERRED)
    return fluent + inferred if fluent >= max(MET * (len(states) - inferred), 1) else fluent
