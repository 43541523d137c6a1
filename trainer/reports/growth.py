"""The facts that a child knew on days gone by, from the snapshots kept beside the digest."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from content.stations import Station
from lessons.model import LearnerModel, Mastery
from lessons.questions import Sum
from lessons.skills import all_facts, facts_of, traits_of
from trainer.practice.learner import VERSION, Digest, LearnerState
from trainer.practice.month_ends import DAYS_IN_A_PART, last_day_of, unpacked

KNOWN = (Mastery.KNOWN, Mastery.FLUENT)


@lru_cache
def names_of(station: Station) -> list[str]:
    return [str(fact) for fact in facts_of(station)]


@cache
def _named() -> list[tuple[str, Sum]]:
    return [(str(fact), fact) for fact in all_facts()]


@cache
def _by_rule() -> set[str]:
    return {name for name, fact in _named() if traits_of(fact).family}


class Knowledge(NamedTuple):
    day: date
    facts: Mapping[str, bool]  # those of the course that are known, and whether by heart

    @property
    def known(self) -> int:
        return len(self.facts)

    @property
    def fluent(self) -> int:
        return sum(self.facts.values())

    @property
    def singly(self) -> int:
        """Those that follow no rule, and so are known one by one."""
        return len(self.facts.keys() - _by_rule())

    @property
    def month(self) -> str:
        return self.day.isoformat()[:7]


class Past:
    """One child's learner model on any day. It costs at most a week of answers."""

    def __init__(self, learner: LearnerState) -> None:
        self._learner, self._results = learner, learner.store.results
        unsaved = {each.month: each for each in learner.catch_up_by_month()}
        self._snapshots = {each.month: each for each in self._results.snapshots(learner.id, VERSION)} | unsaved
        self._latest, self._fluent_seconds = learner.digest, learner.settings().fluent_seconds

    def model_on(self, day: date) -> LearnerModel:
        """Once that day was over."""
        last = self._results.last_position(self._learner.id, day.isoformat())
        if last is None:
            return LearnerModel()
        if last == self._latest.position:
            return self._latest.model
        digest = self._digest_up_to(last)
        digest.take_in(self._results.between(self._learner.id, digest.position, last))
        return digest.model

    def knowledge(self, model: LearnerModel, now: datetime) -> Knowledge:
        at, seconds = now.timestamp(), self._fluent_seconds
        states = ((name, model.mastery(fact, at, seconds)) for name, fact in _named())
        return Knowledge(now.date(), {name: state is Mastery.FLUENT for name, state in states if state in KNOWN})

    def knowledge_on(self, day: date, end: datetime) -> Knowledge:
        return self.knowledge(self.model_on(day), datetime.combine(day, time.max, end.tzinfo))

    def knowledge_near(self, day: date, end: datetime) -> Knowledge:
        """Of that day or, where that saves reading answers again, of one in the week before."""
        last = self._results.last_position(self._learner.id, day.isoformat())
        if last is not None and last != self._latest.position and (kept := self._digest_up_to(last)).month:
            then = day if kept.position == last else date.fromisoformat(kept.latest_day[0])
            if timedelta() <= day - then <= timedelta(DAYS_IN_A_PART):
                return self.knowledge(kept.model, datetime.combine(then, time.max, end.tzinfo))
        return self.knowledge_on(day, end)

    def month_ends(self, end: datetime) -> list[Knowledge]:
        """Of each month with sums that was over before `end`, oldest first."""
        months = sorted({key[:7] for key in (*self._snapshots, self._latest.month)} - {""})
        return [self._month_end(month, end) for month in takewhile(lambda each: last_day_of(each) < end.date(), months)]

    def _month_end(self, month: str, end: datetime) -> Knowledge:
        day = last_day_of(month)
        if month in self._snapshots and month != self._latest.month:
            with suppress(ValueError):
                known = json.loads(self._snapshots[month].known)
                return Knowledge(day, {fact: least <= self._fluent_seconds for fact, least in known.items()})
        return self.knowledge_on(day, end)

    def _digest_up_to(self, position: int) -> Digest:
        earlier = [each for each in self._snapshots.values() if each.position <= position]
        if nearest := max(earlier, key=lambda each: each.position, default=None):
            with suppress(ValueError):
                packed = nearest.model or self._results.snapshot_model(self._learner.id, nearest.month)
                return Digest.model_validate_json(unpacked(packed))
        return Digest(version=VERSION)


class Month(NamedTuple):
    """As it ended."""

    month: str
    known: int
    fluent: int
    learnt: int  # since the period began


class Growth(NamedTuple):
    then: Knowledge | None  # as the period began, or else when the child's first month ended; None within that month
    now: Knowledge
    learnt: dict[Sum, str]  # in the period, each with its day
    months: list[Month]  # of the period, those with sums


def growth_in(
    past: Past, model: LearnerModel, ends: list[Knowledge], since: date, days: list[str], end: datetime
) -> Growth:
    """`model` is that of `end`, `ends` are the month ends before it, and `days` those of the period that have sums."""
    now, with_sums, first = past.knowledge(model, end), {day[:7] for day in days}, since.isoformat()
    learnt = {fact: day for fact in all_facts() if (day := model.learnt_on(fact, end.timestamp())) and day >= first}
    months = [
        Month(each.month, each.known, each.fluent, sum(day[:7] <= each.month for day in learnt.values()))
        for each in (*ends, now)
        if each.month in with_sums
    ]
    if ends and ends[0].day < since <= end.date():
        return Growth(past.knowledge_near(since - timedelta(days=1), end), now, learnt, months)
    return Growth(ends[0] if ends and since <= end.date() else None, now, learnt, months)
