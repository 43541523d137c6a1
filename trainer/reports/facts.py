"""Where a child stands with each fact: the learner model's word, with the trouble spots picked out."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from lessons.model import LearnerModel, Mastery
from lessons.questions import MINUS, PLUS, TEN, Sum
from trainer.reports.signs import latest_honest
from trainer.reports.tally import Tally
from trainer.store.results import Try

ENOUGH_FOR_A_FACT = 3
LATEST_FOR_A_FACT = 5
MISSES = 2

ADDITIONS = [Sum(larger, PLUS, smaller) for larger in range(TEN + 1) for smaller in range(larger + 1)]
SUBTRACTIONS = [Sum(whole, MINUS, part) for whole in range(TEN + 1) for part in range(whole + 1)]


class State(StrEnum):
    """The last three divide the model's "learning"."""

    FLUENT = "fluent"
    KNOWN = "known"
    LEARNING = "learning"
    OFTEN_MISSED = "often-missed"
    NOT_ENOUGH = "not-enough"


class Fact(NamedTuple):
    state: State
    tally: Tally


def facts_of(
    by_fact: Mapping[Sum, Sequence[Try]], model: LearnerModel, now: float, fluent_seconds: int
) -> dict[Sum, Fact]:
    """Those asked in the period, and those up to ten that were met before it."""
    facts = {}
    for fact in dict.fromkeys([*ADDITIONS, *SUBTRACTIONS, *by_fact]):
        tries, mastery = by_fact.get(fact, ()), model.mastery(fact, now, fluent_seconds)
        if tries or mastery is not Mastery.NEW:
            facts[fact] = Fact(_state(mastery, tries), Tally.of(tries))
    return facts


def often_missed(facts: Mapping[Sum, Fact]) -> list[Sum]:
    """Worst first. One right answer is thrown in, so that 6 wrong of 8 comes before 2 of 2."""
    missed = [fact for fact, result in facts.items() if result.state is State.OFTEN_MISSED]
    return sorted(missed, key=lambda fact: -facts[fact].tally.wrong / (facts[fact].tally.answers + 1))


def _state(mastery: Mastery, tries: Sequence[Try]) -> State:
    if mastery in (Mastery.FLUENT, Mastery.KNOWN):
        return State(mastery.value)
    latest = Tally.of(latest_honest(tries, LATEST_FOR_A_FACT))
    if latest.wrong >= MISSES:
        return State.OFTEN_MISSED
    return State.LEARNING if latest.answers >= ENOUGH_FOR_A_FACT else State.NOT_ENOUGH
