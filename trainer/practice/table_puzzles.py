"""A few short puzzles at a card table, as a sitting."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from content.rivals import Character, rival_in_turn, rivals
from content.stations import stations
from content.tables import Table, tables
from lessons.answers import Activity
from lessons.curriculum import Standing
from lessons.help import Asking
from lessons.questions import Sum
from lessons.table_puzzles import PuzzleKind, TablePuzzle, dealt
from trainer.practice.sitting import Services, Sitting, SittingState
from trainer.store.errors import WriteConflict
from trainer.store.events import PuzzlesFinished

PUZZLES = 8
# Taken off a fact's worth each time it has come up, so that one fact does not fill the sitting.
REPEAT = 2.1


class PuzzlesState(SittingState):
    length: Annotated[int, Field(ge=1, le=45)] = PUZZLES
    character: str
    puzzle: TablePuzzle | None = None  # None once all are done
    moves: list[Sum] = Field(default_factory=list)  # of the puzzles that are done
    right: int = 0  # at the first try
    worked_out: int = 0


class TablePuzzles(Sitting[PuzzlesState]):
    """The topic is one `PuzzleKind`, or empty for all four in turn.

    Only a number that the child types is logged. A choice among two or three can be guessed.
    """

    activity = Activity.PUZZLES
    state_type = PuzzlesState

    @classmethod
    def open(cls, services: Services, learner_id: str, topic: str = "", length: int | None = None) -> Self:
        """The child's unfinished puzzles of this kind, or new ones."""
        with services.store.writing():
            if under_way := cls.resumed(services, [learner_id], topic):
                return under_way
            character = rival_in_turn(services.store.sittings.count(learner_id, cls.activity) + 1)
            state = PuzzlesState(seed=services.new_seed(), length=length or PUZZLES, character=character)
            started = cls._started(services, state, {0: learner_id}, topic)
            with started.step():
                started._deal()
            return started

    @property
    def character(self) -> Character:
        return rivals()[self.state.character]

    @property
    def done(self) -> int:
        return len(self.state.moves)

    @property
    def finished(self) -> bool:
        return self.done >= self.state.length

    @property
    def puzzle(self) -> TablePuzzle:
        if self.state.puzzle is None:
            raise WriteConflict  # another window has finished them
        return self.state.puzzle

    def go_on(self) -> None:
        """The child has seen the frame or the face-down card. At a choice, they take the one that is offered first."""
        match self.puzzle.kind:
            case PuzzleKind.CATCH:
                self.judge(None)
            case PuzzleKind.TWO_CARDS:
                self.play_two(*self.puzzle.untried)
            case _:
                self.ask(self.puzzle.question)

    def judge(self, agrees: bool | None) -> None:
        """The child agrees with the rival's announcement, objects, or does not know."""
        move = self.puzzle.move
        is_true = self.puzzle.announced == move.result
        with self.step():
            if agrees != is_true:
                self.ask(move, dots=True)
            elif is_true:
                self.state.right += 1
                self._next()
            else:
                self.ask(move)

    def play_two(self, first: int, second: int) -> None:
        """Places in the hand. If their cards win, the child announces the stack after the first."""
        puzzle = self.puzzle
        with self.step():
            if puzzle.wins_with(first, second):
                self.state.puzzle = replace(puzzle, move=replace(puzzle.move, right=puzzle.hand[first]))
                self.ask(self.puzzle.question)
            else:
                self.state.puzzle = replace(puzzle, missed=tuple({*puzzle.missed, (first, second)}))

    def _question_closed(self, asked: Asking) -> None:
        self.state.right += not asked.tries
        self.state.worked_out += asked.worked_out
        self._next()

    def _next(self) -> None:
        self.state.moves.append(self.puzzle.move)
        if self.finished:
            self.state.puzzle = None
            self.note(0, PuzzlesFinished(topic=self.saved.topic))
        else:
            self._deal()

    def _deal(self) -> None:
        now, kinds = self.services.now(), list(PuzzleKind)
        standing, needs = self.host.standing(now), self.host.needs(now)
        # In a mix, each kind comes twice running, so that a child gets to use what they have just understood.
        kind = PuzzleKind(self.saved.topic) if self.saved.topic else kinds[self.done // 2 % len(kinds)]
        table = self.chance("table").choice(_tables_for(standing))

        def worth(move: Sum) -> float:
            return needs.worth(move) - REPEAT * sum(each.fact == move.fact for each in self.state.moves)

        self.state.puzzle = dealt(kind, table, standing.limit, worth, self.chance("puzzle", self.done))

    def _state_is_sound(self) -> bool:
        puzzle, is_topic = self.state.puzzle, self.saved.topic in ("", *PuzzleKind)
        playable = puzzle.is_sound and not self.finished if puzzle else self.finished and not self.asking
        return self._is_sound_alone and is_topic and playable and self.state.character in rivals()


def _tables_for(standing: Standing) -> list[Table]:
    """The two that the course has come to last, within the child's limit."""
    met = [tables()[name] for each in stations().values() if standing.reached(each) for name in each.tables]
    within = [table for table in dict.fromkeys(reversed(met)) if table.largest <= standing.limit]
    return within[:2] or [min(tables().values(), key=lambda table: table.largest)]
