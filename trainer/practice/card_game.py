"""10 Pigs in learning mode: each move waits until a child has announced the stack's value."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from content.deck import deck
from lessons.answers import Activity
from lessons.help import Asking
from lessons.questions import MINUS, PLUS, Question, Rule, RuleTurn, Sum
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.record import HouseRules, Record, replay
from trainer.games.ten_pigs.rivals import RIVALS
from trainer.games.ten_pigs.rules import MOST_PLAYERS, Move, Stack, Way
from trainer.practice.seating import seat_players
from trainer.practice.settings import Source
from trainer.practice.sitting import Room, Sitting, SittingState


class CardGameState(SittingState):
    record: Record
    rival: str  # at the start of the game
    steered: bool  # the practice deal is on
    # The move that the open question is about. With none, that question is about a card that was not played.
    move: Move | None = None
    # For the closing screen, by seat: real sums right at the first try, and put right after a miss.
    right: dict[int, int] = Field(default_factory=dict)
    mended: dict[int, int] = Field(default_factory=dict)


def question_for(move: Move, stack: Stack) -> Question:
    if move.way is Way.SUBTRACT:
        return Sum(stack.value, MINUS, move.card)
    if move.way is Way.ADD and stack.cards:
        return Sum(stack.value, PLUS, move.card)
    rule = {Way.ADD: Rule.FIRST_CARD, Way.ZERO: Rule.FROG, Way.MATCH: Rule.MATCH}[move.way]
    return RuleTurn(rule, move.card, stack.value)


class CardGame(Sitting[CardGameState]):
    activity = Activity.TEN_PIGS
    state_type = CardGameState
    game: Game

    @classmethod
    def open(cls, room: Room, learner_ids: Sequence[str], rivals: int | None = None) -> Self:
        """These children's unfinished game, or a new one. Asking for another number of rivals starts a new one."""
        with room.store.writing():
            players = None if rivals is None else len(learner_ids) + rivals
            under_way = cls.resumed(room, learner_ids, fits=lambda state: players in (None, state.record.players))
            return under_way or cls._new(room, learner_ids, rivals)

    @classmethod
    def _new(cls, room: Room, learner_ids: Sequence[str], rivals: int | None) -> Self:
        seating = seat_players(room.store, cls.activity, learner_ids, rivals, MOST_PLAYERS)
        settings = room.pupil(learner_ids[0]).settings()
        cards = deck(settings.length)
        record = Record(
            players=seating.players,
            first=seating.first,
            length=settings.length,
            house_rules=HouseRules(mermaid_to_zero=settings.mermaid_to_zero),
            deck=tuple(room.random.sample(cards, len(cards))),
        )
        steered = settings.deal == "practice" and len(learner_ids) == 1
        state = CardGameState(seed=room.new_seed(), record=record, rival=settings.rivals, steered=steered)
        return cls._started(room, state, seating.children)

    @property
    def finished(self) -> bool:
        return self.game.finished and self.asking is None

    @property
    def childs_turn(self) -> bool:
        return self.game.seat in self.pupils

    @property
    def rival(self) -> str:
        """A grown-up's choice applies at once, but `auto` does not swap the face across the table mid-game."""
        settings, sources = self.host.in_force()
        return self.state.rival if sources["rivals"] is Source.AUTO else settings.rivals

    def play(self, move: Move) -> None:
        """The move of the seat whose turn it is. It opens a question, or is made at once if nobody is to be asked."""
        self.game.check(move)
        question = question_for(move, self.game.stack)
        with self.step():
            if (seat := self._announcer(question)) is None:
                self._make(move)
            else:
                self.state.move = move
                self.ask(question, seat)

    def rivals_move(self) -> Move:
        return RIVALS[self.rival](self.game.view(), self.chance("rival", len(self.game.turns)))

    def _announcer(self, question: Question) -> int | None:
        def is_asked(seat: int) -> bool:
            settings = self.pupils[seat].settings()
            if not isinstance(question, Sum):
                return self.childs_turn
            return question.result <= settings.max and (self.childs_turn or settings.ask == "all")

        seats = [seat for seat in ([self.game.seat] if self.childs_turn else self.pupils) if is_asked(seat)]
        # Children share the rivals' sums, a lap of the table each.
        return seats[len(self.game.turns) // self.game.players % len(seats)] if seats else None

    def _question_closed(self, asked: Asking) -> None:
        if isinstance(asked.question, Sum):
            tally = self.state.mended if asked.tries else self.state.right
            tally[asked.seat] = tally.get(asked.seat, 0) + 1
        if move := self.state.move:
            self.state.move = None
            self._make(move)

    def _make(self, move: Move) -> None:
        self.game = self.game.after(move)
        record = self.state.record
        self.state.record = record.model_copy(update={"moves": (*record.moves, move)})

    def _state_loaded(self) -> None:
        self.game = replay(self.state.record)
