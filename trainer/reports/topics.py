"""How a child stands at each station, and with each type of story."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from content.stations import Station, stations
from content.stories import StoryType
from lessons.curriculum import Standing
from lessons.questions import Sum
from lessons.skills import facts_of, families_of
from trainer.reports.counts import UsableTries
from trainer.reports.facts import Fact, FactState, family_state
from trainer.reports.findings import Tally, latest_of
from trainer.reports.growth import Growth, Knowledge, names_of


class StationResult(NamedTuple):
    facts: int
    checked: int  # those that were asked
    known: int
    inferred: int  # among the known, as are the next two
    fluent: int
    learnt: int
    known_then: int | None
    families: int  # of sums, or types of story
    families_known: int
    families_learnt: int  # among the known
    tally: Tally
    lately: Tally
    latest: Tally  # what the findings go by
    passed: bool
    placed_beyond: bool


class StoryResult(NamedTuple):
    state: FactState
    tally: Tally
    latest: Tally


def station_results(
    standing: Standing,
    growth: Growth,
    facts: Mapping[Sum, Fact],
    whole: Mapping[str, Tally],
    lately: Mapping[str, Tally],
    usable: UsableTries,
    since: date,
) -> dict[str, StationResult]:
    def among(knowledge: Knowledge, station: Station) -> list[bool]:
        return [knowledge.facts[name] for name in names_of(station) if name in knowledge.facts]

    def result(station: Station) -> StationResult:
        model, known = standing.model, among(growth.now, station)
        states = {fact: facts[fact].state for fact in facts_of(station) if fact in facts}
        families = [model.families[name] for name in families_of(station) if model.knows_family(name)]
        return StationResult(
            facts=len(station.facts),
            checked=sum(bool(model.history(fact)) for fact in states),
            known=len(known),
            inferred=list(states.values()).count(FactState.INFERRED),
            fluent=sum(known),
            learnt=len(growth.learnt.keys() & states),
            known_then=len(among(growth.then, station)) if growth.then else None,
            families=len(families_of(station)),
            families_known=len(families),
            families_learnt=sum(each.was_unknown and each.first_known >= since.isoformat() for each in families),
            tally=whole.get(station.id, Tally()),
            lately=lately.get(station.id, Tally()),
            latest=latest_of(usable.by_station.get(station.id, ())),
            passed=standing.passed(station),
            placed_beyond=station in standing.placed_beyond,
        )

    return {name: result(station) for name, station in stations().items()}


def story_results(
    standing: Standing, whole: Mapping[StoryType, Tally], usable: UsableTries
) -> dict[StoryType, StoryResult]:
    """Of the types that were asked."""
    return {
        each: StoryResult(family_state(standing.model, each), tally, latest_of(usable.by_story.get(each, ())))
        for each, tally in whole.items()
    }
