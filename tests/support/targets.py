"""What the course must show for each kind of simulated child. The benchmark prints it, and the tests try a few."""

from collections.abc import Callable
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from content.stations import PAIRS_OF_TEN, stations
from content.tables import tables
from content.tales import tales
from lessons.habits import COUNTS_THE_START, guessing_in, habits_in
from lessons.mistakes import Mistake
from lessons.model import Mastery
from lessons.placement import size_at
from lessons.questions import TEN, Balance, Story, Triple, Turned
from lessons.skills import all_facts, traits_of
from tests.support.children import can_show_miscount, is_hard, smaller_from_larger, steps_to_count
from tests.support.course import Follower
from tests.support.simulated import scratch_store

NEVER = 999


class Figure(NamedTuple):
    name: str
    value: float
    least: float
    most: float
    of_children: float = 1  # the share of them who must meet it

    @property
    def is_met(self):
        return self.least <= self.value <= self.most


class Watched(Follower):
    """Keeps what the trainer made of the child at the end of each day."""

    def __init__(self, store, kind, seed):
        super().__init__(store, kind, seed)
        self.store, self.evenings, self.opened_early = store, [], 0

    def play_a_day(self, number=1):
        before = self.standing.behind
        day = super().play_a_day(number)
        standing, model = self.standing, self.state.model
        tries = self.store.results.latest_tries(self.child.id, 600)
        flags = {"counts on": model.pace.counts_on, "leans on help": model.leaning.leans_on_help}
        flags["guesses"] = guessing_in(tries)
        habits = [each.kind for each in habits_in(tries, standing.is_taught)]
        self.evenings.append({*habits, *(name for name, found in flags.items() if found)})
        self.opened_early += (
            not {stations()[each] for each in stations()[day.station].needs} <= before | standing.behind
        )
        return day

    @property
    def standing(self):
        return self.state.standing(self.time)

    def first_day_named(self, finding):
        return next(
            (day.number for day, found in zip(self.days, self.evenings, strict=True) if finding in found), NEVER
        )

    def play_until_passed(self, wanted, days):
        for number in range(1, days + 1):
            if all(map(self.play_for(number).standing.passed, wanted)):
                return number
        return NEVER

    def mastery(self, facts):
        model = self.state.model
        return [model.mastery(fact, self.time.timestamp(), self.state.settings().fluent_seconds) for fact in facts]


def percent(truths):
    return 100 * mean(truths)


def percent_right(days):
    return percent(each.right for day in days for each in day.asked)


def _first_day(child, fits):
    return next((day.number for day in child.days if any(map(fits, day.sums))), NEVER)


def all_who_try(child):
    days = child.days
    sums = [question.sum for day in days for question in day.sums]
    yield Figure("fewest sums in a day", min(len(day.asked) for day in days), 20, 45)
    yield Figure("most sums in a day", max(len(day.asked) for day in days), 20, 45)
    yield Figure("day of the first tale", next((d.number for d in days if {*d.lessons} & {*tales()}), NEVER), 1, 3)
    yield Figure("% of sums with a zero", percent(0 in (each.left, each.right) for each in sums), 0, 12)
    yield Figure("days at a station before those that it needs", child.opened_early, 0, 0)


def errors_at_random(child, days):
    child.play_for(days)
    yield Figure("habits and flags at the end", len(child.evenings[-1]), 0, 0, 0.95)


def _habits_after(child, count, can_show):
    """As soon as so many sums that can show a habit were asked, or else by now."""
    tries = child.store.results.latest_tries(child.child.id, 10_000)
    places = [place for place, each in enumerate(tries) if each.number_range not in ("counting", "no-sum")]
    asked = [each for day in child.days for each in day.asked]
    telling = [place for place, each in zip(places, asked, strict=True) if can_show(each)]
    return [each.kind for each in habits_in(tries[: telling[:count][-1] + 1], child.standing.is_taught)]


def miscounter(child, days):
    named = _habits_after(child.play_for(days), 50, lambda it: can_show_miscount(it.question, it.pictured))
    yield Figure("named, with that one habit, by 50 sums that can show it", named == [COUNTS_THE_START], 1, 1, 0.9)
    taught = any(day.plan.habit == COUNTS_THE_START and day.plan.lesson in day.lessons for day in child.days)
    yield Figure("had a lesson on it", taught, 1, 1, 0.9)


def forgetter(child, days):
    hard = child.play_for(days).mastery(filter(is_hard, all_facts()))
    yield Figure("% of the hard facts known", percent(each in (Mastery.KNOWN, Mastery.FLUENT) for each in hard), 0, 20)


def _percent_by_heart(child):
    return percent(
        each is Mastery.FLUENT for each in child.mastery(it for it in all_facts() if steps_to_count(it) >= 3)
    )


def counter(child, days):
    child.play_for(days)
    yield Figure("flagged as counting", "counts on" in child.evenings[-1], 1, 1)
    yield Figure("% by heart, of facts of three or more steps", _percent_by_heart(child), 0, 10)
    yield Figure("days with work towards recall", sum(day.plan.opening == "recall" for day in child.days), 1, days)


def slow_fingers(child, days):
    child.play_for(days)
    yield Figure("days flagged as counting", sum("counts on" in each for each in child.evenings), 0, 0)
    yield Figure("% by heart, of facts of three or more steps", _percent_by_heart(child), 70, 100)


def leaner(child, days):
    child.play_for(days)
    yield Figure("day named as leaning on help", child.first_day_named("leans on help"), 1, 3)
    yield Figure(
        "% answered alone, from day 3", percent(not it.helped for d in child.days[2:] for it in d.asked), 10, 100
    )


def guesser(child, days):
    standing = child.play_for(days).standing
    yield Figure("day named as guessing", child.first_day_named("guesses"), 1, 3)
    passed = sum(map(standing.passed, stations().values())) + sum(each.passed for each in standing.lessons)
    yield Figure("stations and lessons passed", passed, 0, 0)
    yield Figure("dice games", sum(day.dice for day in child.days), 0, 0)


def ace(child, days):
    behind = child.play_for(1).standing.behind
    yield Figure("facts not placed past on day 1", sum(len(it.facts) for it in {*stations().values()} - behind), 0, 0)
    early = [question for day in child.play_for(min(days, 8)).days for question in day.sums]
    yield Figure("first day with sums beyond 20", _first_day(child, lambda it: it.largest > 2 * TEN), 1, 2)
    if days >= 8:
        yield Figure("types of story in eight days", len({it.family for it in early if isinstance(it, Story)}), 2, 11)
        forms = any(isinstance(it, Triple) for it in early) + any(isinstance(it, Turned | Balance) for it in early)
        yield Figure("new forms of sum in eight days", forms, 2, 2)
    model, now = child.play_for(days).state.model, child.time.timestamp()
    yield Figure("facts learnt", sum(bool(model.learnt_on(fact, now)) for fact in all_facts()), 0, 5)


def weak(child, days):
    child.play_for(days)
    yield Figure("% right from day 2", percent_right(child.days[1:]), 70, 100)
    yield Figure("sums over ten", sum(each.largest > TEN for day in child.days for each in day.sums), 0, 0)
    if days > 20:
        yield Figure("first day with a story", _first_day(child, lambda it: isinstance(it, Story)), 1, days)


def middling(child, days):
    yield Figure("% right from day 3", percent_right(child.play_for(days).days[2:]), 75, 90)


def stand_in(child, days):
    """The weak child gets 85% right up to five, and 60% from there to ten."""
    station = stations()[child.play_for(days).days[2].station]
    yield Figure("stations beyond the pairs of ten on day 3", station.order > stations()[PAIRS_OF_TEN].order, 0, 0)


def learning(child, days):
    first_year = [each for each in stations().values() if size_at(each) <= 2 * TEN]
    yield Figure("day of passing the first year's stations", child.play_until_passed(first_year, days), 1, 120)
    yield Figure("% right", percent_right(child.days), 75, 90)
    first = child.play_for(82).days[:60]
    same = sum(one.shape == other.shape for one, other in pairwise(first))
    yield Figure("days of the first 60 with the shape of the day before", same, 0, 0)
    kinds = [{each for day in first[start : start + 5] for each in day.shape} for start in range(0, len(first), 5)]
    yield Figure("fewest kinds of activity in one of those weeks", min(map(len, kinds)), 4, 7)


def second_year(child, days):
    yield Figure("day of passing every station", child.play_until_passed(stations().values(), days), 1, 120)
    sums = [question for day in child.days for question in day.sums]
    yield Figure("% right", percent_right(child.days), 75, 90)
    played = {day.table for day in child.days if day.table and tables()[day.table].largest > 2 * TEN}
    yield Figure("tables to 100", len(played), 5, 5)
    yield Figure("types of story", len({each.family for each in sums if isinstance(each, Story)}), 11, 11)
    yield Figure("% of sums that are first-year facts", percent(traits_of(each).is_fact for each in sums), 10, 100)


def smaller_digit(child, days):
    habit = Mistake.SMALLER_FROM_LARGER
    for number in range(1, days + 1):
        if any(day.plan.habit == habit for day in child.play_for(number).days):
            break
    named = _habits_after(child, 20, lambda it: smaller_from_larger(it.question))
    yield Figure("named by 20 sums that can show it", habit in named, 1, 1)
    yield Figure("had a lesson on it", child.days[-1].plan.habit == habit and bool(child.days[-1].lessons), 1, 1)


class Trial(NamedTuple):
    figures: Callable
    days: int
    children: int


TRIALS = {
    "learning": Trial(learning, 120, 3),
    "second year": Trial(second_year, 120, 3),
    "smaller from larger": Trial(smaller_digit, 60, 3),
    "middling": Trial(middling, 40, 2),
    "weak": Trial(weak, 40, 4),
    "beginner": Trial(weak, 26, 4),
    "errors at random": Trial(errors_at_random, 5, 20),
    "miscounter": Trial(miscounter, 5, 20),
    "forgetter": Trial(forgetter, 26, 3),
    "counter": Trial(counter, 47, 2),
    "slow fingers": Trial(slow_fingers, 47, 2),
    "leaner": Trial(leaner, 5, 5),
    "guesser": Trial(guesser, 19, 5),
    "ace": Trial(ace, 12, 3),
    "stand-in": Trial(stand_in, 3, 10),
}


def figures_of(kind, seed, days=None):
    trial = TRIALS[kind]
    with scratch_store() as store:
        child = Watched(store, kind, seed)
        found = list(trial.figures(child, days or trial.days))
        return found if kind == "guesser" else [*found, *all_who_try(child)]
