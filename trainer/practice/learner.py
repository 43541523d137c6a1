"""One child as the trainer knows them just now."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from content.settings import AUTO, Settings
from lessons.answers import Activity, Answer
from lessons.auto_level import FIRST_STRENGTH, AutoLevel, Rung, rival_at
from lessons.curriculum import Attempt, Leaving, Standing, is_over_ten
from lessons.model import LearnerModel, Mastery
from lessons.needs import Needs
from lessons.questions import TEN, Question, Sum
from trainer.practice.month_ends import known_at_end, packed, part_of_month
from trainer.practice.settings import InForce, Source, auto_start, in_force
from trainer.store import Store
from trainer.store.errors import LearnerGone
from trainer.store.events import CardsFinished, DayPlanned, Kind, LessonFinished, RuleShown, StationLeft
from trainer.store.learners import Learner
from trainer.store.results import Snapshot

# Raise this when the fold changes, so that older digests are thrown away.
VERSION = 8
# The stored digest is brought up to date when it is this many answers behind.
DIGEST_LAG = 100


class Digest(BaseModel):
    """All that is worked out from a child's answers. It is kept in the store, which saves reading them all again."""

    model_config = ConfigDict(defer_build=True, extra="forbid")

    version: int
    position: int | None = None  # of the latest answer taken in
    model: LearnerModel = Field(default_factory=LearnerModel)
    set_aside: dict[str, int] = Field(default_factory=dict)  # as in `Answers.set_aside`
    # Of every answer, once some are set aside: the pieces of the child's houses that they earned stay.
    whole_model: LearnerModel | None = None
    level: AutoLevel = Field(default_factory=AutoLevel)
    sums_tried: int = 0  # those that count towards stars
    last_asked: tuple[str, str] = ("", "")
    latest_day: tuple[str, int] = ("", 0)  # with its number of real sums

    @classmethod
    def kept(cls, store: Store, learner_id: str) -> Self:
        """As far as the digest goes; at the very start, if there is no sound digest."""
        set_aside = store.answers.set_aside(learner_id)
        if digest := store.answers.digest(learner_id):
            with suppress(ValidationError):
                kept = cls.model_validate_json(digest[1])
                if (kept.version, kept.position, kept.set_aside) == (VERSION, digest[0], set_aside):
                    return kept
        return cls(version=VERSION, set_aside=set_aside, whole_model=LearnerModel() if set_aside else None)

    def is_outdated(self, store: Store, learner_id: str) -> bool:
        """Answers dated by a clock that was ahead may since have been moved back, or a day set aside."""
        moved_back = (self.position or 0) > store.answers.last_position(learner_id)
        return moved_back or self.set_aside != store.answers.set_aside(learner_id)

    def catch_up(self, store: Store, learner_id: str) -> int:
        """Take in the answers after `position`. Returns how many there were."""
        return self.take_in(store.answers.of(learner_id, after=self.position))

    def take_in(self, answers: Iterable[Answer]) -> int:
        count, tried, asked, answer = 0, 0, self.last_asked, None
        for answer in answers:
            count, asked = count + 1, (asked[1], answer.question)
            if answer.sum is None:
                continue
            tried += earns_stars(answer)
            if self.whole_model:
                self.whole_model.learn(answer)
            if answer.day not in self.set_aside or answer.position > self.set_aside[answer.day]:
                self.model.learn(answer)
                self.level.learn(answer)
                self.latest_day = answer.day, 1 + (self.latest_day[1] if self.latest_day[0] == answer.day else 0)
        if answer:
            self.position, self.sums_tried, self.last_asked = answer.position, self.sums_tried + tried, asked
        return count

    def best_mastery(self, fact: Sum, fluent_seconds: float) -> Mastery:
        """The most that the child was ever shown to have reached."""
        reached = (model.best_mastery(fact, fluent_seconds) for model in (self.model, self.whole_model) if model)
        return max(reached, key=list(Mastery).index)

    @property
    def month(self) -> str:
        """Of the latest real sum, as YYYY-MM."""
        return self.latest_day[0][:7]

    def snapshot(self, month_is_over: bool) -> Snapshot:
        key = self.month if month_is_over else part_of_month(self.latest_day[0])
        known = json.dumps(known_at_end(self.model, self.month)) if month_is_over else ""
        return Snapshot(key, VERSION, self.position or 0, known, packed(self.model_dump_json()))

    def keep(self, store: Store, learner_id: str) -> None:
        if self.position is not None:
            store.answers.keep_digest(learner_id, self.position, self.model_dump_json())


def earns_stars(answer: Answer) -> bool:
    """Whether a real sum was honestly tried. A miss counts, so a child who struggles earns just as fast."""
    return answer.given is not None and not answer.mashed and answer.activity != Activity.IMPORT


def attempts_of(store: Store, learner_id: str, until: str = "9", set_aside_too: bool = False) -> list[Attempt]:
    finished = store.events.of(learner_id, LessonFinished, until=until, set_aside_too=set_aside_too)
    return [Attempt(each.details.tale, date.fromisoformat(each.day), each.details.passed) for each in finished]


def standing_on(
    store: Store, learner_id: str, model: LearnerModel, now: datetime, until: str, largest: int
) -> Standing:
    """At the end of the day `until`, and `model` must be that day's. `largest` is a grown-up's `max`."""
    left: dict[str, Leaving] = {}
    for _position, day, details in store.events.of(learner_id, StationLeft, until=until):
        left.pop(details.station, None)
        left[details.station] = Leaving(details.why, date.fromisoformat(day))
    lessons, plan = attempts_of(store, learner_id, until), store.events.latest(learner_id, DayPlanned, until)
    return Standing(model, left, now.timestamp(), lessons, plan.station if plan else None, largest)


class LearnerState:
    """One child's digest and settings. Asking about them never writes to the store."""

    def __init__(self, store: Store, learner_id: str) -> None:
        self.store, self.id = store, learner_id
        self.profile = self._read_profile()
        self._digest: Digest | None = None
        self._undigested = 0
        self._held: dict[Rung, InForce] | None = None

    @property
    def digest(self) -> Digest:
        """Up to date with every stored answer, those from other windows too."""
        digest, self._digest = self._digest, None  # half a catch-up must not be kept
        if digest is None or digest.is_outdated(self.store, self.id):
            digest, self._undigested = Digest.kept(self.store, self.id), 0
        self._undigested += digest.catch_up(self.store, self.id)
        self._digest = digest
        return digest

    @property
    def model(self) -> LearnerModel:
        return self.digest.model

    def standing(self, now: datetime) -> Standing:
        return standing_on(self.store, self.id, self.model, now, date.max.isoformat(), self.chosen_max)

    def needs(self, now: datetime, focus: str = AUTO) -> Needs:
        """The course has a say from the child's first day's plan."""
        standing = self.standing(now)
        return Needs(self.model, now.timestamp(), focus, standing if standing.planned else None)

    def sums_today(self, now: datetime) -> int:
        day, sums = self.digest.latest_day
        return sums if day == now.date().isoformat() else 0

    def events_today(self, kind: type[Kind], now: datetime) -> list[Kind]:
        today = now.date().isoformat()
        return [event.details for event in self.store.events.of(self.id, kind, today, today)]

    def was_shown(self, rule: str) -> bool:
        return any(event.details.rule == rule for event in self.store.events.of(self.id, RuleShown))

    def save_digest(self) -> None:
        """So that the next start need not read every answer. Call it after an import or a restore."""
        # From the store, not from memory: older answers may have been merged in meanwhile.
        with self.store.writing():
            self.store.results.keep_snapshots(self.id, self.catch_up_by_month())
            self.digest.keep(self.store, self.id)
        self._undigested = 0

    def catch_up_by_month(self) -> list[Snapshot]:
        """Start again from the kept digest. Returns a snapshot of each month, or part of one, that ends on the way."""
        self.invalidate()
        digest, snapshots, count = Digest.kept(self.store, self.id), [], 0
        for day, answers in groupby(self.store.answers.of(self.id, digest.position), attrgetter("day")):
            if digest.month and part_of_month(digest.latest_day[0]) != part_of_month(day):
                snapshots.append(digest.snapshot(month_is_over=digest.month != day[:7]))
            count += digest.take_in(answers)
        self._digest, self._undigested = digest, count
        return snapshots

    def invalidate(self) -> None:
        """Drop whatever was learnt inside a step that was not saved."""
        self._digest = None

    @contextmanager
    def in_step(self) -> Iterator[None]:
        """No grown-up can write during a step, so the settings are read once, unless its answer moves the level."""
        self._held = {}
        try:
            yield
            if self._undigested >= DIGEST_LAG:
                self.save_digest()
        finally:
            self._held = None

    def in_force(self) -> InForce:
        """Read afresh for each step, so that a grown-up's change applies from the next question."""
        held, rung = {} if self._held is None else self._held, self.digest.level.rung
        if rung not in held:
            self.profile = self._read_profile()
            auto = {**rung._asdict(), "rivals": rival_at(self.rival_strength).name}
            if (plan := self.store.events.latest(self.id, DayPlanned)) and is_over_ten(plan.station):
                auto["max"] = 2 * TEN  # or a hard day would silence the station's own sums
            held[rung] = in_force(self.store, self.profile, auto_start().model_copy(update=auto))
        return held[rung]

    def settings(self) -> Settings:
        return self.in_force().settings

    @property
    def chosen_max(self) -> int:
        """Only a grown-up's limit: where `auto` stands today, it may not stand tomorrow."""
        settings, sources = self.in_force()
        return 2 * TEN if sources["max"] is Source.AUTO else settings.max

    @property
    def rival_strength(self) -> float:
        game = self.store.events.latest(self.id, CardsFinished)
        return game.strength if game else FIRST_STRENGTH

    def would_be_third(self, question: Question) -> bool:
        """No question comes three times running."""
        return self.digest.last_asked == (str(question),) * 2

    def _read_profile(self) -> Learner:
        profile = self.store.learners.get(self.id)
        if profile is None:
            raise LearnerGone
        return profile
