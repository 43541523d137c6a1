"""Who has joined from a browser today, who has finished and who is stuck.

Each tablet notes where its child goes, and the list is read from the store, so it covers every server that shares one.
Times come from the notes and the answers themselves: a `position` is only an order, which a wrong clock pushes ahead.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from lessons.answers import Activity
from lessons.help import Asking
from trainer.practice.assignments import assignments_of, still_open
from trainer.practice.learner import LearnerState
from trainer.practice.round import PLACEMENT
from trainer.practice.sitting import Services, SittingState, out_of_time
from trainer.practice.together.shared import SharedState
from trainer.store import Store
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.store.events import DayFinished, DayPlanned, Joined, Moved
from trainer.store.learners import Learner
from trainer.store.sittings import SavedSitting
from trainer.store.stamps import SECOND, new_id, stamp

# A child is stuck after two misses at one question, after this long in one place, or with most of the last few wrong.
STUCK_TRIES, STUCK_MINUTES = 2, 2
LAST_FEW, MOST_OF_THEM = 5, 3
AWAY_MINUTES = 15
# In any other sitting, all its children are at one tablet.
OWN_TABLETS = (Activity.FRIENDS, Activity.BOARD)


class Presence(IntEnum):
    """In the order in which a teacher wants to hear of them."""

    STUCK = 0
    IDLE = 1  # long in the menu
    FINISHED = 2
    WORKING = 3
    CHOOSING = 4
    TIME_UP = 5
    AWAY = 6
    LEFT = 7
    ABSENT = 8


class Attendance(NamedTuple):
    child: Learner
    status: Presence
    activity: Activity | None = None  # what is on the child's screen
    asking: Asking | None = None  # the question that is open for this child
    quiet_minutes: int = 0
    answers: int = 0  # first tries since joining
    right: int = 0


class Visit:
    """One child's stay at one tablet. Play never waits for its notes."""

    def __init__(self, services: Services, learner_id: str, tablet: str = "") -> None:
        self._services, self._id = services, learner_id
        self._joined = Joined(at=services.now().timestamp(), tablet=tablet or new_id(8))
        self._day, self._guests = services.now().date().isoformat(), set[str]()
        with suppress(StoreUnavailable, WriteConflict):
            services.store.events.add(learner_id, self._joined, services.now())

    def move(self, sitting_id: str | None, gone: bool = False) -> None:
        store, now = self._services.store, self._services.now()
        with suppress(StoreUnavailable, WriteConflict), store.writing():
            if gone and self._was_reloaded():
                return
            moved = partial(Moved, at=now.timestamp(), tablet=self._joined.tablet)
            saved = store.sittings.get(sitting_id) if sitting_id else None
            guests = set(saved.seats.values()) - {self._id} if saved and saved.activity not in OWN_TABLETS else set()
            for child in self._guests - guests:
                store.events.add(child, moved(gone=True), now)
            for child in (self._id, *guests):
                store.events.add(child, moved(sitting=sitting_id, gone=gone), now)
            self._guests = guests

    def _was_reloaded(self) -> bool:
        """The old window may close only when the new one has opened."""
        joins = self._services.store.events.of(self._id, Joined, self._day)
        own = [each.details for each in joins if each.details.tablet == self._joined.tablet]
        return bool(own) and own[-1] != self._joined


def attendance(store: Store, children: Iterable[Learner], now: datetime) -> list[Attendance]:
    with store.reading():
        return sorted((_of(store, child, now) for child in children), key=lambda each: each.status)


def _of(store: Store, child: Learner, now: datetime) -> Attendance:
    today, clock = now.date().isoformat(), now.timestamp()
    if not (moves := _moves(store, child.id, today)):
        return Attendance(child, Presence.ABSENT)
    here = _whereabouts(moves)
    sittings = {each: store.sittings.get(each) for each in {move.sitting for move in moves} if each}
    saved = sittings.get(here.sitting or "")
    since_midnight = store.answers.of(child.id, after=stamp(now.replace(hour=0, minute=0, second=0)) - SECOND)
    answers = [each for each in since_midnight if each.day == today and each.at > moves[0].at - 1]
    signs = [here.at, *(each.at for each in answers[-1:]), *([saved.changed / SECOND] if saved else [])]
    quiet = int(max(0, clock - max((each for each in signs if each < clock + 60), default=clock)) // 60)
    counts = len(answers), sum(answer.right for answer in answers)
    asking = _open_question(saved, child) if saved else None
    if saved and not saved.finished:
        misses = sum(not each.right for each in answers[-LAST_FEW:] if each.at > here.at - 1)
        stuck = quiet >= STUCK_MINUTES or misses >= MOST_OF_THEM or (asking and asking.tries >= STUCK_TRIES)
        status = Presence.STUCK if stuck else Presence.WORKING
    elif any(map(_is_work_done, sittings.values())) and _has_nothing_left(store, child.id, now.date()):
        return Attendance(child, Presence.FINISHED, None, None, 0, *counts)
    else:
        status = Presence.IDLE if quiet >= STUCK_MINUTES else Presence.CHOOSING
    if out_of_time(LearnerState(store, child.id), now):
        return Attendance(child, Presence.TIME_UP, None, None, 0, *counts)
    if here.gone:
        return Attendance(child, Presence.LEFT, None, None, 0, *counts)
    status = Presence.AWAY if quiet >= AWAY_MINUTES else status
    return Attendance(child, status, saved and Activity(saved.activity), asking, quiet, *counts)


def _is_work_done(saved: SavedSitting | None) -> bool:
    return saved is not None and saved.finished and saved.topic != PLACEMENT


def _has_nothing_left(store: Store, learner_id: str, today: date) -> bool:
    """Once today's plan is done, a task can wait only if it is neither due nor new."""
    tasks, day = still_open(assignments_of(store, learner_id)), today.isoformat()
    if store.events.days(learner_id, DayFinished, day, day):
        return not any(each.given == today or (each.due or date.max) <= today for each in tasks)
    return not (tasks or store.events.days(learner_id, DayPlanned, day, day))


def _moves(store: Store, learner_id: str, today: str) -> list[Moved]:
    """In order. Joining is a move to the menu."""
    joins = store.events.of(learner_id, Joined, today, today)
    moves = [
        (position, Moved(at=joined.at or position / SECOND, tablet=joined.tablet)) for position, _day, joined in joins
    ]
    moves += [(each.position, each.details) for each in store.events.of(learner_id, Moved, today, today)]
    return [move for _position, move in sorted(moves, key=lambda each: each[0])]


def _whereabouts(moves: list[Moved]) -> Moved:
    """A child has left only when every tablet that signed in as them has. One at work counts before one in the menu."""
    last = {move.tablet: (place, move) for place, move in enumerate(moves)}
    return max(last.values(), key=lambda each: (not each[1].gone, bool(each[1].sitting), each[0]))[1]


def _open_question(saved: SavedSitting, child: Learner) -> Asking | None:
    if saved.activity in OWN_TABLETS:
        asked = [side.asking for side in SharedState.model_validate_json(saved.state).sides.values()]
    else:
        asked = [SittingState.model_validate_json(saved.state).asking]
    return next((each for each in asked if each and saved.seats.get(each.seat) == child.id), None)
