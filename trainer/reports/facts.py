"""Where a child stands with each fact, and with each family of questions."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from lessons.model import LearnerModel, Mastery
from lessons.questions import Sum
from lessons.skills import all_facts
from trainer.reports.findings import Tally
from trainer.store.results import IndexedTry

ENOUGH_FOR_A_FACT = 3
LATEST_FOR_A_FACT = 5
MISSES = 3
ENOUGH_FOR_A_FAMILY = 8  # different questions; with fewer it cannot be known yet


class FactState(StrEnum):
    """The model's `Mastery`, with INFERRED split off from KNOWN, and OFTEN_MISSED and NOT_ENOUGH from LEARNING."""

    FLUENT = "fluent"
    KNOWN = "known"
    INFERRED = "inferred"  # from other cases of its rule
    LEARNING = "learning"
    OFTEN_MISSED = "often-missed"
    NOT_ENOUGH = "not-enough"


class Fact(NamedTuple):
    state: FactState
    tally: Tally


def fact_results(
    tallies: Mapping[Sum, Tally],
    lately: Mapping[Sum, Sequence[IndexedTry]],
    model: LearnerModel,
    now: float,
    seconds: int,
) -> dict[Sum, Fact]:
    """Those asked in the period, and those of the course that were met before it."""
    facts = {}
    for fact, tally in (dict.fromkeys(all_facts(), Tally()) | dict(tallies)).items():
        mastery = model.mastery(fact, now, seconds)
        if tally.answers or mastery is not Mastery.NEW:
            inferred = mastery is Mastery.KNOWN and model.is_inferred(fact, now)
            facts[fact] = Fact(FactState.INFERRED if inferred else _state(mastery, tally, lately.get(fact, ())), tally)
    return facts


def family_state(model: LearnerModel, name: str) -> FactState:
    if model.knows_family(name):
        return FactState.KNOWN
    family = model.families.get(name)
    return FactState.LEARNING if family and len(family.sights) >= ENOUGH_FOR_A_FAMILY else FactState.NOT_ENOUGH


def often_missed(facts: Mapping[Sum, Fact]) -> list[Sum]:
    """Worst first. One right answer is thrown in, so that 6 wrong of 8 comes before 2 of 2."""
    missed = [fact for fact, result in facts.items() if result.state is FactState.OFTEN_MISSED]
    return sorted(missed, key=lambda fact: -facts[fact].tally.wrong / (facts[fact].tally.answers + 1))


def _state(mastery: Mastery, tally: Tally, lately: Sequence[IndexedTry]) -> FactState:
    if mastery in (Mastery.FLUENT, Mastery.KNOWN):
        return FactState(mastery.value)
    if Tally.of(lately[-LATEST_FOR_A_FACT:]).wrong >= MISSES:
        return FactState.OFTEN_MISSED
    return (
        FactState.LEARNING
        if mastery is Mastery.LEARNING and tally.answers >= ENOUGH_FOR_A_FACT
        else FactState.NOT_ENOUGH
    )
