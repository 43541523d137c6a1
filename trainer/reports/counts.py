"""One child's answers, sorted out: a whole period as counts, and its last weeks answer by answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from content.limits import LARGEST_FACT
from content.ranges import ARITHMETIC, Range
from content.stations import COUNTING, Station, stations
from content.stories import StoryType
from lessons.curriculum import Standing, Why
from lessons.habits import guesses_in
from lessons.questions import Story, Sum, read_logged
from lessons.skills import station_of
from trainer.reports.findings import Tally, pace, total
from trainer.store import Store
from trainer.store.results import IndexedTry

_OF_SUMS = frozenset(ARITHMETIC)


class Week(NamedTuple):
    monday: date
    sums: Tally
    pace: float | None  # the median seconds for an answer that was right without help


class Counts:
    """Only what has answers is listed."""

    def __init__(self, store: Store, learner_id: str, since: str, until: str) -> None:
        asked: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0, 0])
        mistakes = Counter[str]()
        for question, in_range, mistake, answers, helped in store.results.by_question(learner_id, since, until):
            counts = asked[question, in_range]
            counts[0] += answers
            if mistake:
                counts[1] += answers
                mistakes[mistake] += answers
            else:
                counts[2] += helped
        self.mistakes = dict(sorted(mistakes.items(), key=lambda each: (-each[1], each[0])))

        ranges: dict[str, list[list[int]]] = defaultdict(list)
        facts: dict[Sum, list[list[int]]] = defaultdict(list)
        at_stations: dict[str, list[list[int]]] = defaultdict(list)
        stories: dict[StoryType, list[list[int]]] = defaultdict(list)
        for (question, in_range), counts in sorted(asked.items()):
            fact, station, story = _filed_under(question, in_range)
            ranges[in_range].append(counts)
            if fact:
                facts[fact].append(counts)
            if station:
                at_stations[station].append(counts)
            if story:
                stories[story].append(counts)
        self.ranges = {each: _added(ranges[each]) for each in Range if each in ranges}
        self.facts = {fact: _added(counts) for fact, counts in facts.items()}
        self.stations = {name: _added(counts) for name, counts in at_stations.items()}
        self.stories = {each: _added(stories[each]) for each in StoryType if each in stories}

        # Real sums alone, but every day with an answer of any kind.
        self.days = {
            date.fromisoformat(day): Tally(*sums) for day, *sums in store.results.by_day(learner_id, since, until)
        }
        seconds: dict[date, list[float]] = defaultdict(list)
        for day, timed in groupby(store.results.seconds_alone(learner_id, since, until), itemgetter(0)):
            seconds[_monday_of(date.fromisoformat(day))] += map(itemgetter(1), timed)
        weeks = ((monday, total(map(self.days.__getitem__, days))) for monday, days in groupby(self.days, _monday_of))
        self.weeks = [Week(monday, sums, pace(seconds[monday])) for monday, sums in weeks if sums.answers]
        self.pace = pace(list(chain.from_iterable(seconds.values())))


class UsableTries:
    """Of the latest weeks, the tries that can show trouble: no guess, and no sum that had not been taught.

    They are sorted by range, by fact, by station and by type of story, each oldest first.
    """

    def __init__(self, tries: Sequence[IndexedTry], standing: Standing) -> None:
        by_range: dict[str, list[IndexedTry]] = defaultdict(list)
        self.by_fact: dict[Sum, list[IndexedTry]] = defaultdict(list)
        self.by_station: dict[str, list[IndexedTry]] = defaultdict(list)
        self.by_story: dict[StoryType, list[IndexedTry]] = defaultdict(list)
        self.sums: list[IndexedTry] = []
        self.within_20: list[IndexedTry] = []
        taught = {name for name, station in stations().items() if _counts_as_taught(station, standing)}
        for answer, guessed in zip(tries, guesses_in(tries), strict=True):
            fact, station, story = _filed_under(answer.question, answer.number_range)
            if guessed or (station not in taught if station else fact and not standing.is_taught(fact)):
                continue
            by_range[answer.number_range].append(answer)
            if answer.number_range in _OF_SUMS:
                self.sums.append(answer)
            if fact:
                self.by_fact[fact].append(answer)
                if fact.largest <= LARGEST_FACT:
                    self.within_20.append(answer)
            if station:
                self.by_station[station].append(answer)
            if story:
                self.by_story[story].append(answer)
        self.by_range = {each: by_range[each] for each in Range if each in by_range}


def _counts_as_taught(station: Station, standing: Standing) -> bool:
    """Not one that the child met only through a wrong placement, since undone."""
    note = standing.notes.get(station.id)
    met_by_mistake = note is not None and note.why is Why.BROUGHT_BACK and not standing.reached(station)
    return standing.was_taught(station) and not met_by_mistake


def tallies_in(tries: Sequence[IndexedTry]) -> tuple[dict[Range, Tally], dict[str, Tally]]:
    """By range and by station."""
    ranges: dict[str, list[IndexedTry]] = defaultdict(list)
    at_stations: dict[str | None, list[IndexedTry]] = defaultdict(list)
    for answer in tries:
        ranges[answer.number_range].append(answer)
        at_stations[_filed_under(answer.question, answer.number_range)[1]].append(answer)
    by_range = {each: Tally.of(ranges[each]) for each in Range if each in ranges}
    return by_range, {name: Tally.of(own) for name, own in at_stations.items() if name}


@lru_cache(maxsize=2**15)
def _filed_under(question: str, in_range: str) -> tuple[Sum | None, str | None, StoryType | None]:
    """Its fact, its station and its type of story."""
    if in_range not in _OF_SUMS or (asked := read_logged(question, 0)) is None:
        return None, COUNTING if in_range == Range.COUNTING else None, None
    station, story = station_of(asked), asked.type if isinstance(asked, Story) else None
    return asked.fact if isinstance(asked, Sum) else None, station.id if station else None, story


def _added(counts: Sequence[Sequence[int]]) -> Tally:
    return Tally(*map(sum, zip(*counts, strict=True)))


def _monday_of(day: date) -> date:
    return day - timedelta(day.weekday())
