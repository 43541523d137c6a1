"""One game of 10 Pigs that many screens play at once. Each screen has an object of its own, and they meet in the store.

A move is first put down, which opens its question on every tablet, and made when its stack is revealed.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field

from content.tables import Table, find_table
from lessons.help import Asking
from lessons.questions import TEN, Question
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.record import Record, replay, shuffled
from trainer.games.ten_pigs.rivals import RIVALS
from trainer.games.ten_pigs.rules import Move
from trainer.practice import auto
from trainer.practice.cards.questions import question_for
from trainer.practice.sitting import Request, Services, Sitting, SittingState
from trainer.store.errors import LearnerGone, WriteConflict
from trainer.store.events import Amount
from trainer.store.sittings import SavedSitting
from trainer.store.stamps import new_id


class Presence(StrEnum):
    HERE = "here"
    EXPECTED = "expected"  # has yet to come, or has lost the connection
    ASLEEP = "asleep"  # was waited for in vain
    LEFT = "left"  # on purpose, so the game does not call them back


class Participant(BaseModel):
    """One child's part in the game."""

    model_config = ConfigDict(defer_build=True)

    presence: Presence = Presence.EXPECTED
    visit: str = ""  # names the screen that came last, since after a reload the old one may close later
    steps: Amount = 0  # saved from this child's tablet, which shows that they are awake
    # About the latest move that was put down:
    asking: Asking | None = None  # saved only once the child has tried or asked for help
    done: bool = False
    answered: bool = False  # False for one who is done because the sum is beyond their limits
    given: int | None = None
    # Over the whole game:
    moves: Amount = 0  # that were made while the child was here
    right: Amount = 0
    mended: Amount = 0
    unlogged_seconds: float = Field(0, ge=0, lt=3600)

    @property
    def is_away(self) -> bool:
        return self.presence in (Presence.ASLEEP, Presence.LEFT)


class SharedState(SittingState):
    """In memory, `asking` and `unlogged_seconds` are those of this screen's child. They are saved in `sides`."""

    record: Record
    move: Move | None = None  # the one that is put down
    sides: dict[int, Participant] = Field(default_factory=dict)
    paused: bool = False


State = TypeVar("State", bound=SharedState)

# Every tablet at a table loads the same record after each move.
_replayed = lru_cache(maxsize=64)(replay)


def fair_deal(services: Services, table: Table, players: int, first: int, mermaid_to_zero: bool) -> Record:
    """A short game, since every child works out every move."""
    return shuffled(table, "short", players, first, mermaid_to_zero, services.random)


class SharedGame(Sitting[State]):
    """Its topic is its class's id. A step raises `WriteConflict` if the game has moved on since this screen looked."""

    game: Game

    def __init__(self, services: Services, saved: SavedSitting, learner_id: str | None = None) -> None:
        """With no child, it is the teacher's screen."""
        own = {seat: child for seat, child in saved.seats.items() if child == learner_id}
        if learner_id and not own:
            raise LearnerGone
        self.seat, self._visit = min(own, default=-1), new_id(8)
        self._unsaved: tuple[int, Asking] | None = None  # the question as it was opened here, with its stage
        super().__init__(services, saved._replace(seats=own))
        self.saved = saved

    @property
    def table(self) -> Table:
        return find_table(self.state.record.table)

    @property
    def finished(self) -> bool:
        return self.game.finished

    @property
    def stage(self) -> int:
        """Counts up through the game: odd while a move is put down, and even while one is being chosen."""
        return 2 * len(self.game.turns) + bool(self.state.move)

    @property
    def question(self) -> Question | None:
        """About the move that is put down."""
        return question_for(self.state.move, self.game.stack, self.game.rules) if self.state.move else None

    @property
    def side(self) -> Participant:
        return self.state.sides.setdefault(self.seat, Participant()) if self.learners else Participant()

    @property
    def sides(self) -> Mapping[int, Participant]:
        """Without those of children who were removed or merged away."""
        return {seat: self.state.sides.setdefault(seat, Participant()) for seat in self.saved.seats}

    def request(self, learner_id: str) -> Request:
        return Request(self.activity, (learner_id,), self.saved.id)

    def reload(self) -> None:
        """Raises `LearnerGone` if the game is gone, or this screen's child is no longer in it."""
        saved = self.services.store.sittings.get(self.saved.id)
        if saved is None or any(saved.seats.get(seat) != each.id for seat, each in self.learners.items()):
            raise LearnerGone
        if saved != self.saved:
            self._load(saved)

    @contextmanager
    def step(self, at_any_stage: bool = False) -> Iterator[None]:
        """Other children's steps are no conflict, as long as this screen still shows the same question."""
        if self._in_step:
            yield
            return
        shown = self.stage, self.asking, self.side.done
        with super().step():
            self.reload()
            if not at_any_stage and shown != (self.stage, self.asking, self.side.done):
                raise WriteConflict
            before, news = self.saved, self._news
            self.side.steps += 1
            if self.side.presence is not Presence.LEFT and not at_any_stage:
                self.side.presence = Presence.HERE  # such as a child who seemed asleep, and was only slow
            yield
        self.services.room.saved_step(before, self.saved, moves_on=news != self._news)

    def arrive(self) -> None:
        with self.step(at_any_stage=True):
            self.side.presence, self.side.visit = Presence.HERE, self._visit

    def leave(self) -> None:
        with self.step(at_any_stage=True):
            self.side.presence = Presence.LEFT
            self._side_changed()

    def lose_connection(self) -> None:
        with self.step(at_any_stage=True):
            if (self.side.presence, self.side.visit) == (Presence.HERE, self._visit):
                self.side.presence = Presence.EXPECTED

    def open_question(self) -> Asking | None:
        """None unless this child is to work out the move that is put down. It writes nothing, to be quick."""
        if self.asking is None and not self.side.done and (question := self.question) and self.is_for(question):
            dots, lead = auto.way_to_ask(self.host, question, self.services.now())
            self._put(Asking(question, self.seat, dots=dots or self._was_hinted, lead=lead))
            self._unsaved = self.asking and (self.stage, self.asking)
        return self.asking

    def is_for(self, question: Question) -> bool:
        """A grown-up's `max` holds. Within it, the table's numbers are asked, and more of a child who is further."""
        if not question.can_be_asked or question.largest > self.host.chosen_max:
            return False
        largest = question.largest
        return largest <= max(self.table.largest, TEN) or largest <= self.host.standing(self.services.now()).limit

    def sit_out(self) -> None:
        """Nobody is to wait for this child, who was not asked."""
        with self.step():
            self.side.done = True
            self._side_changed()

    def rivals_move(self, strength: str) -> Move:
        return RIVALS[strength](self.game.view(), self.chance("rival", len(self.game.turns)))

    @property
    def _was_hinted(self) -> bool:
        return False

    def _side_changed(self) -> None:
        """A child is done with the question, or has gone. Runs inside that step."""

    def _put_down(self, move: Move) -> None:
        if self.state.move or self.finished:
            raise WriteConflict
        self.game.check(move)
        self.state.move = move
        for side in self.state.sides.values():
            side.done, side.answered, side.given = False, False, None

    def _make(self, move: Move) -> None:
        self.game = self.game.after(move)
        record = self.state.record
        self.state.record = record.model_copy(update={"moves": (*record.moves, move)})
        self.state.move = self.state.asking = None
        for side in self.state.sides.values():
            side.asking = None
            side.moves += side.presence is Presence.HERE

    def _question_closed(self, asked: Asking) -> None:
        side = self.side
        side.done = side.answered = True
        if asked.question.is_arithmetic and not asked.copied:
            side.right, side.mended = side.right + (not asked.tries), side.mended + bool(asked.tries)
        self._side_changed()

    @property
    def _news(self) -> object:
        """What every tablet must hear of at once."""
        asleep = [seat for seat, side in self.state.sides.items() if side.presence is Presence.ASLEEP]
        return self.stage, self.state.paused, asleep

    def _state_loaded(self) -> None:
        self.game, side = _replayed(self.state.record), self.side
        unsaved = self._unsaved[1] if self._unsaved and self._unsaved[0] == self.stage and not side.done else None
        self.state.asking, self.state.unlogged_seconds = side.asking or unsaved, side.unlogged_seconds

    def _state_to_save(self) -> str:
        self.side.asking, self.side.unlogged_seconds = self.state.asking, self.state.unlogged_seconds
        return self.state.model_dump_json(exclude={"asking", "unlogged_seconds"})

    def _count_time(self, now: datetime) -> None:
        if self.learners:
            super()._count_time(now)

    def _state_is_sound(self) -> bool:
        if self.state.move:
            self.game.check(self.state.move)
        asked = [(seat, side.asking) for seat, side in self.state.sides.items() if side.asking]
        return all((each.seat, each.question) == (seat, self.question) for seat, each in asked)
