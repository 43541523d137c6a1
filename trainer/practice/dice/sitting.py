"""The Three Little Pigs as a sitting: every roll is saved as it falls, and the children count as they play."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from lessons.answers import Activity
from lessons.day import MOST_SUMS
from lessons.help import Asking
from lessons.questions import Question
from trainer.games.three_pigs.game import MOST_PLAYERS, Game
from trainer.games.three_pigs.moves import Move, Pass, play
from trainer.games.three_pigs.record import HouseRules, Record, TurnRecord, replay
from trainer.games.three_pigs.rivals import RIVALS, sensible_move
from trainer.games.three_pigs.scoring import finished_houses
from trainer.practice import rewards
from trainer.practice.dice import village
from trainer.practice.dice.questions import Reckoning, Subject, counting_up, occasion_in
from trainer.practice.game_sitting import GameSitting, GameState, seat_players
from trainer.practice.sitting import Services
from trainer.store.errors import WriteConflict
from trainer.store.events import DiceFinished


class DiceGameState(GameState):
    record: Record
    # The turn under way, which joins the record when it ends.
    turn: TurnRecord | None = None
    stopped: bool = False
    asked_this_turn: int = 0
    topic: Subject | None = None  # of the open question, until the game is over
    reckoned: dict[int, int] = Field(default_factory=dict)  # steps of the counting up, by seat


class DiceGame(GameSitting[DiceGameState]):
    activity = Activity.THREE_PIGS
    state_type = DiceGameState
    most_players = MOST_PLAYERS
    game: Game

    @classmethod
    def open(
        cls, services: Services, learner_ids: Sequence[str], rivals: int | None = None, for_stars: bool = False
    ) -> Self:
        """These children's unfinished game, or a new one. `for_stars` makes the first child pay for a new one."""
        with services.store.writing():
            if under_way := cls.under_way(services, learner_ids, rivals):
                return under_way
            if for_stars:
                rewards.spend_stars(services.learner(learner_ids[0]), services.now())
            return cls._new(services, learner_ids, rivals)

    @classmethod
    def _new(cls, services: Services, learner_ids: Sequence[str], rivals: int | None) -> Self:
        seating = seat_players(services.store, cls.activity, learner_ids, rivals, MOST_PLAYERS)
        settings = services.learner(learner_ids[0]).settings()
        rules = HouseRules(rolls=settings.rolls)
        record = Record(players=seating.players, first=seating.first, expert=settings.expert, house_rules=rules)
        state = DiceGameState(seed=services.new_seed(), record=record, rival=settings.rivals)
        return cls._started(services, state, seating.children)

    @property
    def finished(self) -> bool:
        return self.game.finished and self.reckoning is None

    @property
    def reckoning(self) -> Reckoning | None:
        """Once the game is over, the step that the counting up has come to."""
        seats = self.learners if self.game.finished else {}
        ahead = (step for seat in seats for step in counting_up(self.game, seat)[self.state.reckoned.get(seat, 0) :])
        return next(ahead, None)

    def suggestion(self) -> Move:
        """A rival's move, or the one that a child gets with Enter alone."""
        if self.childs_turn:
            return sensible_move(self.game)
        return RIVALS[self.rival](self.game, self.chance("rival", *self._moment))

    def play(self, move: Move) -> None:
        """The move of the seat whose turn it is. It may open a question."""
        if self.asking:
            raise WriteConflict
        with self.step():
            self.game = play(self.game, move, self.chance("luck", *self._moment))
            if isinstance(move, Pass):
                self._turn_ended()
            else:
                self.state.turn, self.state.stopped = TurnRecord.of(self.game.turn), self.game.turn.stopped
                self._ask_if_called_for()

    def reckon(self) -> None:
        """Ask the next step of the counting up. One that goes beyond the child's `max` is passed, to be told."""
        if (reckoning := self.reckoning) is None or self.asking:
            raise WriteConflict
        with self.step():
            if self._suits(reckoning.question, reckoning.seat):
                self.ask(reckoning.question, reckoning.seat)
            else:
                self._reckoned(reckoning.seat)

    @property
    def _moment(self) -> tuple[int, int, int]:
        return len(self.game.past), len(self.game.turn.rolls), len(self.game.turn.placed)

    def _suits(self, question: Question, seat: int) -> bool:
        learner = self.learners[seat]
        # The game is a reward, so after a full day's sums it only tells them.
        enough = learner.sums_today(self.services.now()) >= MOST_SUMS
        too_often = question.is_arithmetic and (enough or learner.would_be_third(question))
        standing, largest = learner.standing(self.services.now()), learner.settings().max
        return question.largest <= min(largest, standing.limit if standing.is_placed else largest) and not too_often

    def _reckoned(self, seat: int) -> None:
        self.state.reckoned[seat] = self.state.reckoned.get(seat, 0) + 1

    def _ask_if_called_for(self) -> None:
        occasion = occasion_in(self.game, self.state.asked_this_turn) if self.childs_turn else None
        if occasion and self._suits(occasion.question, self.game.seat):
            self.state.topic = occasion.topic
            self.state.asked_this_turn += 1
            self.ask(occasion.question, self.game.seat)

    def _turn_ended(self) -> None:
        state = self.state
        turns = (*state.record.turns, TurnRecord.of(self.game.past[-1]))
        state.record = state.record.model_copy(update={"turns": turns})
        state.turn, state.stopped, state.asked_this_turn = None, False, 0
        if self.game.finished:
            for seat, learner in self.learners.items():
                self.note(seat, DiceFinished())
                village.move_in(self.services.store, learner.id, finished_houses(self.game, seat), self.services.now())

    def _question_closed(self, asked: Asking) -> None:
        self.state.topic = None
        if self.game.finished:
            self._reckoned(asked.seat)

    def _state_loaded(self) -> None:
        self.game = replay(self.state.record)
        if self.state.turn:
            self.game = self.state.turn.played_in(self.game)
        if self.state.stopped:
            self.game = self.game.stopped()
        asked, due = self.asking, self.reckoning
        if self.game.finished and asked and not (due and asked.question == due.question):
            self.state.asking = None  # it was about the houses of a child who has gone

    def _state_is_sound(self) -> bool:
        return super()._state_is_sound() and all(steps >= 0 for steps in self.state.reckoned.values())
