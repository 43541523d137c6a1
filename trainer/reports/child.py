"""All that a report knows of one child."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from content.limits import LARGEST_FACT
from content.ranges import ARITHMETIC, Range
from content.stations import Station, stations
from content.stories import StoryType
from content.tales import Tale, tales
from lessons.curriculum import Placement
from lessons.families import Family
from lessons.habits import Guessing, Habit, guessing_in, habits_in
from lessons.manner import CountsOn, LeansOnHelp
from lessons.mistakes import Mistake
from lessons.placement import main_way, size_at
from lessons.questions import Sum
from lessons.skills import all_facts, families_of
from trainer.practice import plan
from trainer.practice.assignments import Assignment, assignments_of, open_assignments
from trainer.practice.cards.questions import Spotting, spotting
from trainer.practice.check_results import CheckResult, checks_of
from trainer.practice.learner import LearnerState
from trainer.practice.settings import Source
from trainer.practice.standing import standing_on
from trainer.reports import findings
from trainer.reports.counts import Counts, UsableTries, Week, tallies_in
from trainer.reports.facts import Fact, FactState, fact_results, family_state
from trainer.reports.findings import LATELY_DAYS, Gap, Helped, Need, Slow, Stall, Tally, latest_of, total
from trainer.reports.goals import Goal, GoalResult, goal_results
from trainer.reports.growth import Growth, Past, growth_in
from trainer.reports.period import Period
from trainer.reports.topics import StationResult, StoryResult, station_results, story_results
from trainer.store import Store
from trainer.store.dating import rightly_dated
from trainer.store.events import TimeSpent
from trainer.store.learners import Learner
from trainer.store.results import IndexedTry

IDLE_DAYS = 7
# Most facts are known only on their second day, so the count of known ones means little until about the third.
NEW_FOR_SUMS = 100
# First sights without help, from which to tell the station of a child who was never placed.
ENOUGH_TO_LOCATE = 30


@dataclass(frozen=True)
class ChildReport:
    """Only first tries count. Weeks, pace and guessing go by real sums alone, without counting and game rules."""

    learner: Learner
    station: Station
    placement: Placement | None
    is_placed: bool  # otherwise the station is only what the answers point to
    is_located: bool  # the child was placed, or has given enough answers alone for the station to be named
    is_through: bool  # every station on the way that the settings allow is behind the child
    is_new: bool
    stations: dict[str, StationResult]
    stories: dict[StoryType, StoryResult]
    families: dict[str, FactState]
    stuck: dict[str, date]  # by station, since when
    growth: Growth
    checks: list[CheckResult]  # up to the end of the period, earlier ones too
    ranges: dict[Range, Tally]  # those with answers
    lately: dict[Range, Tally]  # in the period's last LATELY_DAYS days
    latest: dict[Range, Tally]  # the part of those that the findings go by
    mistakes: dict[str, int]
    facts: dict[Sum, Fact]
    weeks: list[Week]  # those with sums
    pace: float | None
    needs: list[Need]
    gaps: list[Gap]
    weak_check: CheckResult | None
    habits: list[Habit]
    guessing: Guessing | None
    counts_on: CountsOn | None
    leans_on_help: LeansOnHelp | None
    with_pictures: Helped | None  # if most of the latest sums had help that the child did not lean on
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
    set_aside: list[date]
    misdated: int  # answers that a wrong clock dated

    @property
    def sums(self) -> Tally:
        return total(tally for each, tally in self.ranges.items() if each in ARITHMETIC)

    @property
    def learnt(self) -> dict[Sum, str]:
        return self.growth.learnt

    @property
    def checked(self) -> int:
        return sum(result.checked for result in self.stations.values())

    @property
    def inferred(self) -> int:
        return sum(result.inferred for result in self.stations.values())

    @property
    def has_unchecked(self) -> bool:
        """Some facts have been neither asked nor inferred."""
        return any(fact not in self.facts for fact in all_facts())

    @property
    def is_mostly_unchecked(self) -> bool:
        """The child was placed beyond many facts that were never asked, so the number known would mislead."""
        behind = [result for result in self.stations.values() if result.passed or result.placed_beyond]
        known, facts = sum(result.known for result in behind), sum(result.facts for result in behind)
        return 2 * known < facts and 2 * self.checked < len(all_facts())

    @property
    def is_held_back(self) -> bool:
        return self.is_through and self.station is not main_way()[-1]

    @property
    def is_past_twenty(self) -> bool:
        return self.is_located and size_at(self.station) > LARGEST_FACT

    @property
    def known_to_100(self) -> int:
        """Among the families of sums beyond twenty."""
        return sum(self.families[each] is FactState.KNOWN for each in Family)

    @property
    def hardest_story(self) -> StoryType | None:
        latest = {each: result.latest for each, result in self.stories.items() if result.latest.troubled}
        return max(latest, key=lambda each: latest[each].wrong / latest[each].answers, default=None)

    @cached_property
    def goals(self) -> dict[Goal, GoalResult]:
        troubles: list[Range | Station] = [*(need.range for need in self.needs), *(gap.station for gap in self.gaps)]
        return goal_results(self.facts, self.families, troubles)

    @property
    def has_results(self) -> bool:
        """Only such a child has a page in a class's report."""
        return bool(self.ranges or self.checks)

    @property
    def needs_help(self) -> bool:
        return bool(self.needs or self.gaps or self.weak_check)


def child_report(store: Store, learner: Learner, period: Period, now: datetime) -> ChildReport:
    with rightly_dated(store, learner.id, now) as (believed, misdated):
        return _from_work(believed, learner, period, now, misdated)


def _from_work(store: Store, learner: Learner, period: Period, now: datetime, misdated: list[str]) -> ChildReport:
    (since, until), end, state = period.days, period.end(now), LearnerState(store, learner.id)
    past, (settings, sources) = Past(state), state.in_force()
    model = past.model_on(period.until or date.max)
    standing = standing_on(store, learner.id, model, end, until, state.in_force())
    checks = checks_of(store, learner.id, period.until or date.max)

    # The last weeks run one day past the end, which may already have begun in the child's time zone.
    first, last = _shifted(end.date(), 1 - LATELY_DAYS), _shifted(end.date(), 1)
    whole = Counts(store, learner.id, since, until)
    tries = store.results.tries(learner.id, max(since, first.isoformat()), min(until, last.isoformat()))
    sums = [each for each in tries if each.number_range in ARITHMETIC]
    guessing, (lately, lately_at_stations) = guessing_in(sums), tallies_in(tries)
    # What is left of a steady guesser's answers is only the guesses that were not caught.
    usable = UsableTries([] if guessing and 2 * guessing.guesses > guessing.among else tries, standing)
    facts = fact_results(whole.facts, usable.by_fact, model, end.timestamp(), settings.fluent_seconds)
    latest = {each: latest_of(own) for each, own in usable.by_range.items()}
    needs = findings.needs_in(latest)

    ends, days = past.month_ends(end), [day.isoformat() for day, sums in whole.days.items() if sums.answers]
    growth = growth_in(past, model, ends, period.since or date.min, days, end)
    last_day = date.fromisoformat(written) if (written := store.results.last_day(learner.id, until)) else None
    idle = not whole.days or last_day is None or (end.date() - last_day).days >= IDLE_DAYS
    always_dots = settings.dots == "always" and sources["dots"] is not Source.AUTO
    stuck = {station.id: standing.notes[station.id].day for station in standing.stuck_at}
    way = [each for each in standing.way if not each.beside]
    is_through, is_new = standing.behind.issuperset(way), model.turns < NEW_FOR_SUMS
    has_shown_enough = not is_new and sum(map(len, model.records.values())) >= ENOUGH_TO_LOCATE
    could_grow = bool(standing.station.facts) and not (idle or always_dots or is_through or stuck)
    counts_on = model.pace.counts_on if sums else None
    leans = model.leaning.leans_on_help if sums and not always_dots else None
    slow = findings.slowness_in(usable.within_20, settings.fluent_seconds, always_dots)
    passed = {each.lesson for each in standing.lessons if each.passed and each.day.isoformat() >= since}
    return ChildReport(
        learner=learner,
        station=standing.station,
        placement=standing.placement,
        is_placed=standing.is_placed,
        is_located=standing.is_placed or has_shown_enough,
        is_through=is_through and standing.station is way[-1],
        is_new=is_new,
        stations=station_results(
            standing, growth, facts, whole.stations, lately_at_stations, usable, period.since or date.min
        ),
        stories=story_results(standing, whole.stories, usable),
        families={name: family_state(model, name) for each in stations().values() for name in families_of(each)},
        stuck=stuck,
        growth=growth,
        checks=checks,
        ranges=whole.ranges,
        lately=lately,
        latest=latest,
        mistakes=whole.mistakes,
        facts=facts,
        weeks=whole.weeks,
        pace=whole.pace,
        needs=needs,
        gaps=findings.gaps_in(usable.by_station, stuck if sums else ()),
        weak_check=findings.weak_check_in(checks, first, last_day),
        habits=habits_in(_without_passes(sums, checks), standing.is_taught),
        guessing=guessing,
        counts_on=counts_on,
        leans_on_help=leans,
        with_pictures=None if leans else findings.mostly_helped_in(usable.sums),
        slow=None if counts_on or leans else slow,  # those two already say why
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
        set_aside=sorted(
            date.fromisoformat(day) for day in store.answers.set_aside(learner.id) if since <= day <= until
        ),
        misdated=sum(since <= day <= until for day in misdated),
    )


def _shifted(day: date, days: int) -> date:
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


def _without_passes(tries: Sequence[IndexedTry], checks: Sequence[CheckResult]) -> list[IndexedTry]:
    """A check-up asks what was never taught, and "I don't know" is then no habit."""
    days = {each.day.isoformat() for each in checks if not each.on_paper}
    return [each for each in tries if not (each.mistake == Mistake.NO_ANSWER and each.day in days)]


def _minutes(store: Store, learner: Learner, period: Period) -> int:
    """At least one, if any time was spent."""
    pieces = store.events.tally(learner.id, TimeSpent, *period.days)
    seconds = sum(details.seconds * times for details, times in pieces)
    return max(1, round(seconds / 60)) if seconds else 0
