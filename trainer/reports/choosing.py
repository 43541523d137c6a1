"""Which questions go on a child's worksheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import count, cycle, islice
from random import Random

from content.settings import AUTO
from content.stations import Station, stations
from lessons.evidence import LIKELY_RIGHT, WRONG
from lessons.questions import MINUS, PLUS, TEN, Blank, Count, Question, Sum
from lessons.skills import has_skills, least_max, questions_of, size_of, station_of, sums_of
from trainer.practice.learner import LearnerState

# At most one question in so many is a weak fact, or a likely success from an earlier station.
WEAK_EVERY, REVIEW_EVERY = 3, 6
# Chance may put a fact before one that is this much less likely to be right, so that variants differ.
LUCK = 0.3


@cache
def _course_sums() -> tuple[Sum, ...]:
    return tuple(dict.fromkeys(each for station in stations().values() for each in sums_of(station)))


class Chooser:
    def __init__(self, learner: LearnerState, now: datetime, random: Random) -> None:
        self._standing, self._random = learner.standing(now), random
        # `auto` lowers `max` because of the weak facts, so only a grown-up's limit keeps them off the sheet.
        sums = [each for each in _course_sums() if each.largest <= self._standing.largest]
        model, at = self._standing.model, now.timestamp()
        self._chances = {each: model.chance(each, at) for each in sums}
        self._known = {each for each in sums if model.knows(each, at)}
        with_luck = {each: chance + random.uniform(0, LUCK) for each, chance in self._chances.items()}
        self._by_need = sorted(sums, key=lambda each: (not each.right, each in self._known, with_luck[each]))

    def at(self, station: Station, wanted: int) -> list[Question]:
        if not has_skills(station):
            return self._counts(wanted)
        if sums := set(sums_of(station)):
            return _filled([each for each in self._by_need if each in sums], wanted)
        return self._of_each_family(station, wanted)

    def in_range(self, focus: str, wanted: int) -> list[Question]:
        """From the stations that the child has reached, and from the next ones only while those are too few."""
        sums = [each for each in self._by_need if focus != AUTO and each.range == focus and each.right]
        weak = [each for each in sums if self._is_weak(each)][: wanted // WEAK_EVERY]
        rest = sorted((each for each in sums if each not in weak), key=self._how_far_ahead)
        return _filled([*weak, *rest], wanted)

    def own(self, wanted: int, dots: bool) -> list[Question]:
        here = self._standing.station
        weak = sorted(filter(self._is_weak, self._by_need), key=self._how_far_ahead)
        weak = [each for each in weak if station_of(each) != here][: wanted // WEAK_EVERY]
        if not has_skills(here):
            # A child who is still counting starts on the first sums too. One who was never placed may be far beyond it.
            first = min(filter(sums_of, stations().values()), key=lambda each: (each.order < here.order, each.order))
            counts = self._counts(wanted // WEAK_EVERY) if dots and self._standing.planned else []
            return [*counts, *weak, *self.at(first, wanted - len(counts) - len(weak))]
        earlier = [each for each in self._by_need if self._is_review(each) and each.right and station_of(each) != here]
        # A child who has passed everything reviews it all.
        share = wanted - len(weak) if self._standing.passed(here) else wanted // REVIEW_EVERY
        review = self._random.sample(earlier, min(share, len(earlier), wanted * 2 // 3))
        return [*weak, *review, *self.at(here, wanted - len(weak) - len(review))]

    def mixed(self, questions: list[Question]) -> list[Question]:
        """A fact's second form does not follow its first while anything else is left."""
        self._random.shuffle(questions)
        mixed = sorted(questions, key=self._ease)[-1:]
        for each in mixed:
            questions.remove(each)
        while questions:
            other = next((each for each in questions if _fact_of(each) != _fact_of(mixed[-1])), questions[0])
            questions.remove(other)
            mixed.append(other)
        return mixed

    def _ease(self, question: Question) -> float:
        """Counting is easiest, then a known fact. A missing part is hardest."""
        if isinstance(question, Sum) and question.blank is Blank.RESULT:
            return (question.fact in self._known) + self._chances[question.fact]
        return 3 if question.has_own_picture else -question.extra_hardness

    def _of_each_family(self, station: Station, wanted: int) -> list[Question]:
        """Stories and the like, with numbers no larger than the course has led the child to."""
        largest = min(max(self._standing.limit, size_of(least_max(station))), self._standing.largest)
        allowed = [each for each in questions_of(station) if each.largest <= largest]
        self._random.shuffle(allowed)
        families = [cycle(own) for name in station.families if (own := [it for it in allowed if it.family == name])]
        return [next(family) for family in islice(cycle(families), wanted)]

    def _is_review(self, fact: Sum) -> bool:
        """Known, or likely to be right and at a station that the child was placed beyond."""
        station = station_of(fact)
        skipped = station in self._standing.placed_beyond and self._chances[fact] >= LIKELY_RIGHT
        return fact in self._known or skipped

    def _counts(self, wanted: int) -> list[Question]:
        most = min(self._standing.largest, TEN)
        numbers = self._random.sample(range(1, most + 1), most)
        return [Count("dots", numbers[place % most]) for place in range(wanted)]

    def _is_weak(self, fact: Sum) -> bool:
        """One miss is enough where the child has been taught. Beyond, it may only be a check-up's."""
        history = self._standing.model.history(fact)
        misses = history.latest.count(WRONG) if history and fact not in self._known else 0
        return misses > bool(self._how_far_ahead(fact))

    def _how_far_ahead(self, fact: Sum) -> int:
        station = station_of(fact)
        return 0 if station is None or self._standing.reached(station) else station.order


def _fact_of(question: Question) -> Question:
    return question.fact if isinstance(question, Sum) else question


def _filled(facts: Sequence[Sum], wanted: int) -> list[Question]:
    """Where the facts are too few, they come again in their other forms."""
    if not facts:
        return []
    forms = [_forms(fact) for fact in facts]
    rounds: Iterator[Question] = (own[lap % len(own)] for lap in count() for own in forms)
    return list(islice(rounds, wanted))


def _forms(fact: Sum) -> list[Sum]:
    missing = replace(fact, blank=Blank.RIGHT)
    if fact.sign == MINUS or fact.left == fact.right:
        return [fact, missing]
    turned = Sum(fact.right, PLUS, fact.left)
    # Where every answer would be the same, it is the missing part that is worth asking.
    return [missing, fact, replace(turned, blank=Blank.RIGHT)] if fact.result == TEN else [fact, turned, missing]
