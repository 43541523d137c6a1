"""What every game, lesson and round shares: an open question, and one transaction for each step."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import inf
from random import Random
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from content.stations import Station
from lessons.answers import LONGEST_THOUGHT, Activity, Answer
from lessons.help import Asking, Lead
from lessons.mistakes import Mistake, mistake_in
from lessons.questions import Question
from lessons.strategies import strategy_for
from trainer.practice import auto
from trainer.practice.assignments import count_towards_task
from trainer.practice.computer import count_play, seconds_left_together
from trainer.practice.learner import LearnerState
from trainer.practice.together.room import Room
from trainer.store import Store
from trainer.store.errors import WriteConflict
from trainer.store.events import Details, Retry, RuleShown, TimeSpent, WorkedOut
from trainer.store.sittings import SavedSitting
from trainer.store.stamps import local_now, new_id, stamp

# Time is logged in pieces of about this many seconds, rather than with every step.
TIME_PIECE = 30
# Nobody reads a question and types an answer faster than this.
HASTY_SECONDS = 0.8


@dataclass(frozen=True)
class Services:
    """Where play happens: the store, the clock and the source of chance."""

    store: Store
    now: Callable[[], datetime] = local_now
    random: Random = field(default_factory=Random)
    # Sittings that were finished just before a reload. Each is resumed once more, for its ending.
    unseen_endings: list[SavedSitting] = field(default_factory=list)
    room: Room = field(default_factory=Room)  # a host gives all its tablets the same one

    def new_seed(self) -> int:
        return self.random.getrandbits(48)

    def learner(self, learner_id: str) -> LearnerState:
        return LearnerState(self.store, learner_id)


class Request(NamedTuple):
    """An activity to start, or to go on with."""

    activity: Activity
    children: tuple[str, ...]  # their ids; the first is the one who asks
    topic: str = ""  # which lesson, round or table; left empty, the activity chooses
    rivals: int | None = None
    free: bool = False  # a dice game that costs no stars
    again: bool = False  # a lesson with more pictures
    sums: int | None = None  # in a round


class Reply(NamedTuple):
    given: int | None  # None is "I don't know"
    seconds: float | None = None  # from the end of the question's speech
    on_screen: float = inf  # seconds from its appearing
    overflowed: bool = False  # more digits were typed than the box holds

    @property
    def hasty(self) -> bool:
        return self.overflowed or self.on_screen < HASTY_SECONDS


def out_of_time(learner: LearnerState, now: datetime) -> bool:
    return seconds_left(learner, now) <= 0


def seconds_left(learner: LearnerState, now: datetime) -> float:
    """Of today's `minutes`: the child's own, or those of everyone on the computer, whichever run out first."""
    limit = learner.settings().minutes
    together = seconds_left_together(learner.store, now.date())
    if limit is None:
        return together
    spent = sum(each.seconds for each in learner.events_today(TimeSpent, now))
    return min(limit * 60 - spent, together)


class SittingState(BaseModel):
    """All that is needed to go on after a restart. It names seats, never children."""

    model_config = ConfigDict(defer_build=True)

    seed: int
    asking: Asking | None = None
    unlogged_seconds: float = 0


State = TypeVar("State", bound=SittingState)


class Sitting(ABC, Generic[State]):
    """A subclass changes `state` inside `step()`, opens questions with `ask` and moves on in `_question_closed`."""

    activity: ClassVar[Activity]
    logged_as: ClassVar[Activity | None] = None  # where the answer log names another activity
    state_type: type[State]
    saved: SavedSitting
    state: State
    is_new = False  # begun just now, rather than resumed

    def __init__(self, services: Services, saved: SavedSitting) -> None:
        self.services = services
        self.learners = {seat: services.learner(learner_id) for seat, learner_id in saved.seats.items()}
        self._in_step = False
        self._rules_met: set[str] = set()  # by all its children; some are checked before every question
        self._last_step = services.now()
        self._load(saved)

    @classmethod
    def resumed(
        cls, services: Services, learner_ids: Sequence[str], topic: str = "", fits: Callable[[Self], bool] = bool
    ) -> Self | None:
        """The newest unfinished sitting of exactly these children that `fits`."""
        for saved in reversed([*services.store.sittings.unfinished(learner_ids[0]), *services.unseen_endings]):
            theirs = (saved.activity, saved.topic, set(saved.seats.values())) == (cls.activity, topic, set(learner_ids))
            if theirs and fits(sitting := cls(services, saved)):
                if saved.finished:
                    services.unseen_endings.remove(saved)
                if saved.finished or not sitting.finished:
                    return sitting
                with sitting.step():
                    pass  # all that was left was for a child who has gone, so it is saved as finished
        return None

    @classmethod
    def _started(cls, services: Services, state: State, seats: Mapping[int, str], topic: str = "") -> Self:
        saved = services.store.sittings.start(cls.activity.value, topic, state.model_dump_json(), seats, services.now())
        started = cls(services, saved)
        started.is_new = True
        return started

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def _question_closed(self, asked: Asking) -> None:
        """The right answer has been given, after `asked.tries` misses. Runs inside that answer's step."""

    def _state_loaded(self) -> None:
        """For a sitting that works things out from `state`."""

    def _state_to_save(self) -> str:
        return self.state.model_dump_json()

    @abstractmethod
    def _state_is_sound(self) -> bool:
        """Whether play can go on from `state`, which may have come in a backup. Its schema has been checked."""

    def is_sound(self) -> bool:
        return (
            0 <= self.state.unlogged_seconds < 3600
            and self._state_is_sound()
            and (self.asking is None or self.asking.question.can_be_asked)
        )

    @property
    def _is_sound_alone(self) -> bool:
        """For a sitting of one child."""
        return self.learners.keys() == {0} and self.finished == self.saved.finished

    def request(self, learner_id: str) -> Request:
        """What brings this child back to it."""
        seated = sorted(self.saved.seats.values(), key=lambda each: each != learner_id)
        return Request(self.activity, tuple(seated), self.saved.topic)

    @property
    def asking(self) -> Asking | None:
        return self.state.asking

    @property
    def host(self) -> LearnerState:
        """The first child at the table, whose settings decide what all must share."""
        return self.learners[min(self.learners)]

    @property
    def teaches(self) -> Station | None:
        """The station whose strategy is used here even by a child who has not reached it."""
        return None

    def chance(self, *occasion: object) -> Random:
        """The same occasion always gets the same luck, so a restart never gives a fresh draw."""
        return Random(repr((self.state.seed, *occasion)))

    @contextmanager
    def step(self) -> Iterator[None]:
        """Everything inside is saved together or not at all, in memory too. Nested steps join the outer one."""
        if self._in_step:
            yield
            return
        self._in_step = True
        store, now = self.services.store, self.services.now()
        try:
            with store.writing(), ExitStack() as held:
                for learner in self.learners.values():
                    held.enter_context(learner.in_step())
                yield
                self._count_time(now)
                saved = store.sittings.advance(self.saved, self._state_to_save(), self.finished, now)
            self.saved, self._last_step = saved, now
        except BaseException:
            for learner in self.learners.values():
                learner.invalidate()
            self._load(self.saved)
            raise
        finally:
            self._in_step = False

    def reload(self) -> None:
        """Catch up with another window. Raises `WriteConflict` if the sitting or one of its children is gone."""
        saved = self.services.store.sittings.get(self.saved.id)
        if saved is None or saved.seats != self.saved.seats:
            raise WriteConflict
        self._load(saved)

    def ask(self, question: Question, seat: int = 0, dots: bool | None = None, lead: Lead = Lead.NONE) -> None:
        """Open a question. Unless `dots` decides, the child's settings and ways say how it comes."""
        with self.step():
            if dots is None:
                dots, lead = auto.way_to_ask(self.learners[seat], question, self.services.now())
            self._put(Asking(question, seat, dots=dots, lead=lead))

    def give_help(self) -> None:
        if (asked := self.asking) and (helped := asked.after_asking_for_help()) != asked:
            with self.step():
                self._put(helped)

    def answer(self, reply: Reply) -> bool:
        """Judge and save one try. True when it was right, which closes the question."""
        asked = self.asking
        if asked is None:
            raise WriteConflict
        mistake = mistake_in(asked.question, reply.given)
        with self.step():
            if asked.tries:
                self.note(asked.seat, Retry(question=str(asked.question), given=reply.given))
            else:
                self.services.store.answers.append(self._logged(asked, reply, mistake))
            if mistake:
                self._put(asked.after_miss(mistake))
            else:
                if asked.did_not_know and asked.worked_out and asked.question.is_arithmetic:
                    self.note(asked.seat, WorkedOut())
                self.state.asking = None
                self._question_closed(asked)
        return mistake is None

    def note(self, seat: int, details: Details) -> None:
        store, learner, now = self.services.store, self.learners[seat], self.services.now()
        store.events.add(learner.id, details, now)
        count_towards_task(store, learner.profile, details, now)

    def new_to(self, rule: str) -> list[int]:
        """The seats of the children who have not been shown this rule."""
        if rule in self._rules_met:
            return []
        if not (seats := [seat for seat, learner in self.learners.items() if not learner.was_shown(rule)]):
            self._rules_met.add(rule)
        return seats

    def rule_shown(self, rule: str) -> None:
        with self.services.store.writing():
            for seat in self.new_to(rule):
                self.note(seat, RuleShown(rule=rule))

    def _put(self, asked: Asking) -> None:
        """The strategy is chosen once, so that it cannot change between the tip and the steps."""
        if asked.shows_dots and asked.strategy is None and (worked := asked.question.sum):
            standing = self.learners[asked.seat].standing(self.services.now())
            strategy = strategy_for(worked, lambda station: station == self.teaches or standing.reached(station))
            asked = replace(asked, strategy=strategy)
        self.state.asking = asked

    def _load(self, saved: SavedSitting) -> None:
        self.saved = saved
        self.state = self.state_type.model_validate_json(saved.state)
        if (asked := self.state.asking) and asked.seat not in self.learners:
            # Its child was removed or merged away, so it is put afresh to one who is still at the table.
            self.state.asking = Asking(asked.question, min(self.learners))
        self._state_loaded()

    def _logged(self, asked: Asking, reply: Reply, mistake: Mistake | None) -> Answer:
        now, question = self.services.now(), asked.question
        offset = now.utcoffset()
        timed = reply.seconds is not None and reply.seconds <= LONGEST_THOUGHT
        seconds = round(reply.seconds or 0, 2) if timed else None
        # A quick slip with a reason behind it is still a try; a quick answer from nowhere is not.
        mashed = reply.hasty and mistake is Mistake.OTHER
        if question.is_arithmetic:
            guesswork = replace(self.learners[asked.seat].model.guesswork)
            mashed = guesswork.add(question.expected, reply.given, mistake, seconds, mashed)
        return Answer(
            id=new_id(),
            learner_id=self.learners[asked.seat].id,
            position=stamp(now),
            at=round(now.timestamp(), 3),
            utc_offset=int(offset.total_seconds() // 60) if offset else 0,
            day=now.date().isoformat(),
            activity=(self.logged_as or self.activity).value,
            question=str(question),
            expected=question.expected,
            given=reply.given,
            number_range=question.range.value,
            mistake=mistake and mistake.value,
            helped=asked.helped,
            mashed=mashed,
            seconds=seconds,
        )

    def _count_time(self, now: datetime) -> None:
        # A longer gap is a break, a sleeping laptop or a clock that jumped.
        self.state.unlogged_seconds += min(max((now - self._last_step).total_seconds(), 0), LONGEST_THOUGHT)
        if self.state.unlogged_seconds >= (1 if self.finished else TIME_PIECE):
            for seat in self.learners:
                self.note(seat, TimeSpent(seconds=round(self.state.unlogged_seconds)))
            count_play(self.services.store, round(self.state.unlogged_seconds), now.date())
            self.state.unlogged_seconds = 0
