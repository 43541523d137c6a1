"""One child as the trainer knows them just now."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from content.settings import AUTO, Settings
from content.stations import stations
from lessons.answers import Activity, Answer
from lessons.auto_level import FIRST_STRENGTH, AutoLevel, Rung, rival_at
from lessons.curriculum import Standing
from lessons.model import LearnerModel
from lessons.needs import Needs
from lessons.placement import size_at
from lessons.questions import Question
from trainer.practice.month_ends import known_at_end, packed, part_of_month
from trainer.practice.settings import InForce, auto_start, in_force
from trainer.practice.standing import standing_on
from trainer.store import Store
from trainer.store.errors import LearnerGone, StoreUnavailable
from trainer.store.events import CardsFinished, DayPlanned, Kind, RuleShown
from trainer.store.learners import Learner
from trainer.store.results import Snapshot
from trainer.store.set_aside import Spans, is_within

# Raise this when the fold changes, so that older digests are thrown away.
VERSION = 10
# The stored digest is brought up to date when it is this many answers behind.
DIGEST_LAG = 100


class Digest(BaseModel):
    """All that is worked out from a child's answers. It is kept in the store, which saves reading them all again."""

    model_config = ConfigDict(defer_build=True, extra="forbid")

    version: int
    position: int | None = None  # of the latest answer taken in
    model: LearnerModel = Field(default_factory=LearnerModel)
    set_aside: Spans = Field(default_factory=dict)
    level: AutoLevel = Field(default_factory=AutoLevel)
    sums_tried: int = 0  # those that count towards stars
    last_asked: tuple[str, str] = ("", "")
    latest_day: tuple[str, int] = ("", 0)  # with its number of real sums
    right_that_day: int = 0

    @classmethod
    def kept(cls, store: Store, learner_id: str) -> "Digest":
        """As far as the digest goes; at the very start, if there is no sound digest."""
        set_aside = store.answers.set_aside(learner_id)
        if digest := store.answers.digest(learner_id):
            with suppress(ValidationError):
                kept = cls.model_validate_json(digest[1])
                if (kept.version, kept.position, kept.set_aside) == (VERSION, digest[0], set_aside):
                    return kept
        return cls.model_construct(version=VERSION, set_aside=set_aside)  # building its validator slows the start

    def is_outdated(self, store: Store, learner_id: str) -> bool:
        """Answers dated by a clock that was ahead may since have been moved back, or a day set aside."""
        moved_back = (self.position or 0) > store.answers.last_position(learner_id)
        return moved_back or self.set_aside != store.answers.set_aside(learner_id)

    def catch_up(self, store: Store, learner_id: str) -> int:
        """Take in the answers after `position`. Returns how many there were."""
        if store.answers.last_position(learner_id) == (self.position or 0):
            return 0
        return self.take_in(store.answers.of(learner_id, after=self.position))

    def take_in(self, answers: Iterable[Answer]) -> int:
        count, tried, asked, answer = 0, 0, self.last_asked, None
        for answer in answers:
            count, asked = count + 1, (asked[1], answer.question)
            is_sum = answer.is_sum
            tried += is_sum and earns_stars(answer)
            if self.set_aside and is_within(self.set_aside, answer.day, answer.position):
                continue
            self.model.learn(answer)
            if is_sum:
                self.level.learn(answer)
                sums, right = (self.latest_day[1], self.right_that_day) if self.latest_day[0] == answer.day else (0, 0)
                self.latest_day, self.right_that_day = (answer.day, sums + 1), right + answer.right
        if answer:
            self.position, self.sums_tried, self.last_asked = answer.position, self.sums_tried + tried, asked
        return count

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
    """Whether a real sum was honestly tried. A miss counts, so a child who struggles earns just as fast.

    "I don't know" earns once the child has worked the sum out, which is an event of its own.
    """
    return answer.given is not None and not answer.mashed and answer.activity != Activity.IMPORT


class LearnerState:
    """One child's digest and settings. Asking about them never writes to the store."""

    def __init__(self, store: Store, learner_id: str) -> None:
        self.store, self.id = store, learner_id
        self.profile = self._read_profile()
        self._digest: Digest | None = None
        self._undigested = 0
        self._held: dict[Rung, InForce] | None = None
        self._last_in_force: tuple[object, InForce] | None = None  # one picture asks for it many times
        self._standing: tuple[int | None, Standing] | None = None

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
        """Within a step it is worked out once for each answer, since the deal asks again and again."""
        digest = self.digest
        if self._held is None or self._standing is None or self._standing[0] != digest.position:
            standing = standing_on(self.store, self.id, digest.model, now, "9", self.in_force())
            self._standing = digest.position, standing
        return self._standing[1]

    def needs(self, now: datetime, focus: str = AUTO) -> Needs:
        """The course has a say once the child is placed."""
        standing = self.standing(now)
        return Needs(self.model, now.timestamp(), focus, standing if standing.is_placed else None)

    def sums_today(self, now: datetime) -> int:
        day, sums = self.digest.latest_day
        return sums if day == now.date().isoformat() else 0

    def events_today(self, kind: type[Kind], now: datetime) -> list[Kind]:
        today = now.date().isoformat()
        return [event.details for event in self.store.events.of(self.id, kind, today, today)]

    def was_shown(self, rule: str) -> bool:
        return any(event.details.rule == rule for event in self.store.events.of(self.id, RuleShown))

    def save_digest(self) -> None:
        """So that the next start need not read every answer."""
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
        self._held, self._standing = {}, None
        try:
            yield
            if self._undigested >= DIGEST_LAG:
                self.save_digest()
        finally:
            self._held = None

    def in_force(self) -> InForce:
        """Read afresh for each step, so that a grown-up's change applies from the next question."""
        unchanged = self.store.database.unchanged
        if not (unchanged and self._last_in_force and self._last_in_force[0] is unchanged):
            self._last_in_force = unchanged, self._read_in_force()
        return self._last_in_force[1]

    def _read_in_force(self) -> InForce:
        held, rung = {} if self._held is None else self._held, self.digest.level.rung
        if rung not in held:
            self.profile = self._read_profile()
            auto = {**rung._asdict(), "rivals": rival_at(self.rival_strength).name}
            if (plan := self.store.events.latest(self.id, DayPlanned)) and plan.station in stations():
                # Or a hard day would silence the station's own sums.
                auto["max"] = max(rung.max, size_at(stations()[plan.station]))
            held[rung] = in_force(self.store, self.profile, auto_start().model_copy(update=auto))
        return held[rung]

    def settings(self) -> Settings:
        return self.in_force().settings

    @property
    def chosen_max(self) -> int:
        return self.in_force().largest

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


def save_digests(store: Store, learner_ids: Iterable[str]) -> None:
    """After answers from elsewhere. Each child gets a short transaction, so that a class at play need not wait."""
    with suppress(StoreUnavailable):  # the answers are saved, and a digest can always be made later
        for learner_id in learner_ids:
            with suppress(LearnerGone):
                LearnerState(store, learner_id).save_digest()
