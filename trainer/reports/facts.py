"""Where a child stands with each fact, and so with the usual first-year goals."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from content.i18n import N_
from content.ranges import Range
from content.stations import Station
from lessons.model import LearnerModel, Mastery
from lessons.questions import MINUS, PLUS, TEN, Sum
from lessons.skills import all_facts, station_of
from trainer.reports.findings import Tally
from trainer.store.results import Try

ENOUGH_FOR_A_FACT = 3
LATEST_FOR_A_FACT = 5
MISSES = 3

MET = 0.9  # of a goal's facts
JUDGED = 0.5  # of a goal's facts must have had enough answers


class State(StrEnum):
    """The second and third divide the model's "known", and the last three its "learning"."""

    FLUENT = "fluent"
    KNOWN = "known"
    INFERRED = "inferred"  # from other cases of its rule
    LEARNING = "learning"
    OFTEN_MISSED = "often-missed"
    NOT_ENOUGH = "not-enough"


class Fact(NamedTuple):
    state: State
    tally: Tally


def fact_results(
    tallies: Mapping[Sum, Tally], lately: Mapping[Sum, Sequence[Try]], model: LearnerModel, now: float, seconds: int
) -> dict[Sum, Fact]:
    """Those asked in the period, and those of the course that were met before it."""
    facts = {}
    for fact, tally in (dict.fromkeys(all_facts(), Tally()) | dict(tallies)).items():
        mastery = model.mastery(fact, now, seconds)
        if tally.answers or mastery is not Mastery.NEW:
            inferred = mastery is Mastery.KNOWN and model.is_inferred(fact, now)
            facts[fact] = Fact(State.INFERRED if inferred else _state(mastery, tally, lately.get(fact, ())), tally)
    return facts


def often_missed(facts: Mapping[Sum, Fact]) -> list[Sum]:
    """Worst first. One right answer is thrown in, so that 6 wrong of 8 comes before 2 of 2."""
    missed = [fact for fact, result in facts.items() if result.state is State.OFTEN_MISSED]
    return sorted(missed, key=lambda fact: -facts[fact].tally.wrong / (facts[fact].tally.answers + 1))


def _state(mastery: Mastery, tally: Tally, lately: Sequence[Try]) -> State:
    if mastery in (Mastery.FLUENT, Mastery.KNOWN):
        return State(mastery.value)
    if Tally.of(lately[-LATEST_FOR_A_FACT:]).wrong >= MISSES:
        return State.OFTEN_MISSED
    return State.LEARNING if mastery is Mastery.LEARNING and tally.answers >= ENOUGH_FOR_A_FACT else State.NOT_ENOUGH


@dataclass(frozen=True)
class Goal:
    id: str
    title: str
    sources: str
    sign: str
    wholes: range
    needs_fluency: bool
    after: tuple[str, ...] = ()  # the goals that must be reached first

    @cached_property
    def facts(self) -> list[Sum]:
        # Sums with 0 follow a rule, and the trainer hardly asks them: its 0 is the frog, which is never added.
        facts = (fact for fact in all_facts() if fact.right and fact.result)
        return [fact for fact in facts if fact.sign == self.sign and fact.largest in self.wholes]

    @cached_property
    def topics(self) -> set[Range | Station | None]:
        """The ranges and the stations that its facts are in."""
        return {topic for fact in self.facts for topic in (fact.range, station_of(fact))}


_TO_5, _ONLY_10, _TO_10, _OVER_10 = range(6), range(TEN, TEN + 1), range(TEN + 1), range(TEN + 1, 2 * TEN + 1)
GOALS = (
    Goal("within-5", N_("Adds fluently within 5"), "K.OA.5", PLUS, _TO_5, True),
    Goal("take-away-5", N_("Takes away fluently within 5"), "K.OA.5", MINUS, _TO_5, True),
    Goal("make-10", N_("Knows the pairs that make 10"), "K.OA.4", PLUS, _ONLY_10, False),
    Goal("within-10", N_("Adds fluently within 10"), "1.OA.6", PLUS, _TO_10, True, ("within-5", "make-10")),
    Goal("take-away", N_("Takes away fluently within 10"), "1.OA.6", MINUS, _TO_10, True, ("take-away-5",)),
    Goal("within-20", N_("Adds within 20"), "1.OA.6", PLUS, _OVER_10, False, ("within-10",)),
    Goal("take-away-20", N_("Takes away within 20"), "1.OA.6", MINUS, _OVER_10, False, ("take-away",)),
)


class Status(StrEnum):
    MET = "met"
    ON_THE_WAY = "on-the-way"
    NOT_ENOUGH = "not-enough"


class GoalResult(NamedTuple):
    status: Status
    reached: int
    facts: int


def goal_results(facts: Mapping[Sum, Fact], troubles: Collection[Range | Station]) -> dict[Goal, GoalResult]:
    """None is reached while one of its ranges or stations is among the `troubles`."""
    results: dict[Goal, GoalResult] = {}
    for goal in GOALS:
        states = [facts[fact].state if fact in facts else State.NOT_ENOUGH for fact in goal.facts]
        reached = states.count(State.FLUENT) + (
            0 if goal.needs_fluency else states.count(State.KNOWN) + states.count(State.INFERRED)
        )
        parts_met = all(result.status is Status.MET for part, result in results.items() if part.id in goal.after)
        if len(states) - states.count(State.NOT_ENOUGH) < JUDGED * len(states):
            status = Status.NOT_ENOUGH
        else:
            is_sound = parts_met and goal.topics.isdisjoint(troubles)
            status = Status.MET if is_sound and reached >= MET * len(states) else Status.ON_THE_WAY
        results[goal] = GoalResult(status, reached, len(states))
    return results
