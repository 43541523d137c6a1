"""All that a report knows of one child."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from content.ranges import ARITHMETIC, Range
from content.stations import Station, stations
from content.tales import Tale, tales
from lessons.curriculum import Standing, least_max
from lessons.mistakes import Mistake
from lessons.questions import Sum
from trainer.practice import plan
from trainer.practice.assignments import Assignment, assignments_of, open_assignments
from trainer.practice.cards.questions import Spotting, spotting
from trainer.practice.check import CheckResult, checks_of
from trainer.practice.learner import LearnerState, standing_on
from trainer.practice.settings import Source
from trainer.reports import findings
from trainer.reports.counts import Counts, Piles, Week
from trainer.reports.facts import Fact, Goal, GoalResult, fact_results, goal_results
from trainer.reports.findings import LATELY_DAYS, Gap, Guessing, Habit, Need, Slow, Stall, Tally, total
from trainer.reports.growth import Growth, Knowledge, Past, growth_in, names_of
from trainer.reports.period import Period
from trainer.store import Store
from trainer.store.dating import rightly_dated
from trainer.store.events import TimeSpent
from trainer.store.learners import Learner
from trainer.store.results import Try

IDLE_DAYS = 7


class StationResult(NamedTuple):
    facts: int
    known: int
    fluent: int
    known_then: int | None
    tally: Tally
    lately: Tally
    passed: bool


@dataclass(frozen=True)
class ChildReport:
    """Only first tries count. Weeks, pace and guessing go by real sums alone, without counting and game rules."""

    learner: Learner
    station: Station
    stations: dict[str, StationResult]
    stuck: dict[str, date]  # the stations that the child went on from unpassed, and when
    growth: Growth
    checks: list[CheckResult]  # up to the end of the period, earlier ones too
    ranges: dict[Range, Tally]  # those with answers
    lately: dict[Range, Tally]  # in the period's last LATELY_DAYS days, which all findings go by
    mistakes: dict[str, int]
    facts: dict[Sum, Fact]
    weeks: list[Week]  # those with sums
    pace: float | None
    needs: list[Need]
    gaps: list[Gap]
    habits: list[Habit]
    guessing: Guessing | None
    slow: Slow | None
    stalled: Stall | None
    spotting: Spotting
    days: int  # on which there were answers
    last_day: date | None  # with an answer, even before the period
    idle: bool  # no answer in the last IDLE_DAYS days of the period
    minutes: int | None  # None when there are answers but no time was measured, as in an imported log
    lessons: list[Tale]  # finished in the period
    taught: set[str]  # the lessons that were done to their end by the end of the period
    next_lesson: str  # as things stand today, whatever the period
    open_tasks: list[Assignment]  # likewise, in the order in which they will come
    assignments: list[Assignment]  # oldest first
    fluent_seconds: int
    always_dots: bool
    misdated: int  # answers that a wrong clock dated

    @property
    def sums(self) -> Tally:
        return total(tally for each, tally in self.ranges.items() if each in ARITHMETIC)

    @cached_property
    def goals(self) -> dict[Goal, GoalResult]:
        return goal_results(self.facts)

    @property
    def has_results(self) -> bool:
        """Only such a child has a page in a class's report."""
        return bool(self.ranges or self.checks)

    @property
    def needs_help(self) -> bool:
        return bool(self.needs or self.gaps)

    @property
    def passed_all(self) -> bool:
        return all(result.passed for result in self.stations.values() if result.facts) and (
            self.stations[self.station.id].passed
        )


def child_report(store: Store, learner: Learner, period: Period, now: datetime) -> ChildReport:
    with rightly_dated(store, learner.id, now) as (believed, misdated):
        return _from_work(believed, learner, period, now, misdated)


def _from_work(store: Store, learner: Learner, period: Period, now: datetime, misdated: list[str]) -> ChildReport:
    (since, until), end, state = period.days, period.end(now), LearnerState(store, learner.id)
    past, (settings, sources) = Past(state), state.in_force()
    model = past.model_on(period.until or date.max)
    standing = standing_on(store, learner.id, model, end, until, state.in_force())
    checks = checks_of(store, learner.id, period.until or date.max)

    # A day too many, for a child in a later time zone.
    first, last = _shifted(end.date(), 1 - LATELY_DAYS), _shifted(end.date(), 1)
    whole = Counts(store, learner.id, since, until)
    lately = Piles(store.results.tries(learner.id, max(since, first.isoformat()), min(until, last.isoformat())))
    facts = fact_results(whole.facts, lately.by_fact, model, end.timestamp(), settings.fluent_seconds)
    needs = findings.needs_in(lately.by_range)

    ends, days = past.month_ends(end), [day.isoformat() for day, sums in whole.days.items() if sums.answers]
    growth = growth_in(past, past.knowledge(model, end), ends, period.since or date.min, days, end)
    last_day = date.fromisoformat(written) if (written := store.results.last_day(learner.id, until)) else None
    idle = not whole.days or last_day is None or (end.date() - last_day).days >= IDLE_DAYS
    always_dots = settings.dots == "always" and sources["dots"] is not Source.AUTO
    stuck = {station.id: standing.notes[station.id].day for station in standing.stuck_at}
    could_grow = not (idle or always_dots) and _has_more_to_learn(standing)
    passed = {each.lesson for each in standing.lessons if each.passed and each.day.isoformat() >= since}
    return ChildReport(
        learner=learner,
        station=standing.station,
        stations=_station_results(standing, growth, whole, lately),
        stuck=stuck,
        growth=growth,
        checks=checks,
        ranges=whole.ranges,
        lately={each: Tally.of(tries) for each, tries in lately.by_range.items()},
        mistakes=whole.mistakes,
        facts=facts,
        weeks=whole.weeks,
        pace=whole.pace,
        needs=needs,
        gaps=findings.gaps_in(lately.by_station, needs, stuck, first),
        habits=findings.habits_in(_without_passes(lately.tries, checks)),
        guessing=findings.guessing_in(lately.sums),
        slow=findings.slowness_in(lately.sums, settings.fluent_seconds),
        stalled=findings.stall_in(whole.days, ends, growth.now) if could_grow else None,
        spotting=spotting(store, learner.id, since, until),
        days=len(whole.days),
        last_day=last_day,
        idle=idle,
        minutes=_minutes(store, learner, period) or (None if whole.days else 0),
        lessons=[tale for tale in tales().values() if tale.id in passed],
        taught={each.lesson for each in standing.lessons},
        next_lesson=plan.next_lesson(state, now),
        open_tasks=open_assignments(store, learner.id),
        assignments=assignments_of(store, learner.id, period.until or date.max),
        fluent_seconds=settings.fluent_seconds,
        always_dots=always_dots,
        misdated=sum(since <= day <= until for day in misdated),
    )


def _shifted(day: date, days: int) -> date:
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


def _has_more_to_learn(standing: Standing) -> bool:
    """Within what a grown-up allows."""
    allowed = (each for each in stations().values() if each.facts and least_max(each) <= standing.largest)
    return not all(map(standing.passed, allowed))


def _without_passes(tries: Sequence[Try], checks: Sequence[CheckResult]) -> list[Try]:
    """A check-up asks what was never taught, and "I don't know" is then no habit."""
    days = {each.day.isoformat() for each in checks if not each.on_paper}
    return [each for each in tries if not (each.mistake == Mistake.NO_ANSWER and each.day in days)]


def _station_results(standing: Standing, growth: Growth, whole: Counts, lately: Piles) -> dict[str, StationResult]:
    def among(knowledge: Knowledge, station: Station) -> list[bool]:
        return [knowledge.facts[name] for name in names_of(station) if name in knowledge.facts]

    return {
        name: StationResult(
            facts=len(station.facts),
            known=len(known := among(growth.now, station)),
            fluent=sum(known),
            known_then=len(among(growth.then, station)) if growth.then else None,
            tally=whole.stations.get(name, Tally()),
            lately=Tally.of(lately.by_station.get(name, ())),
            passed=standing.passed(station) or (not station.facts and station in standing.placed_beyond),
        )
        for name, station in stations().items()
    }


def _minutes(store: Store, learner: Learner, period: Period) -> int:
    """At least one, if any time was spent."""
    pieces = store.events.tally(learner.id, TimeSpent, *period.days)
    seconds = sum(details.seconds * times for details, times in pieces)
    return max(1, round(seconds / 60)) if seconds else 0
