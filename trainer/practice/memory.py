"""The memory game as a sitting. Before looking for a pair's second card, the child says which card that is."""

from typing import Self

from content.tales import tale_of
from lessons.answers import Activity
from lessons.help import Asking
from lessons.memory import Spread
from lessons.questions import PLUS, TEN, Blank, Sum
from trainer.practice.sitting import Room, Sitting, SittingState


class MemoryState(SittingState):
    spread: Spread
    reviewed: tuple[str, ...] = ()  # tales whose pair has been asked about


class Memory(Sitting[MemoryState]):
    activity = Activity.MEMORY
    state_type = MemoryState

    @classmethod
    def open(cls, room: Room, learner_id: str) -> Self:
        """The child's unfinished game, or a new one."""
        with room.store.writing():
            if under_way := cls.resumed(room, [learner_id]):
                return under_way
            return cls._started(
                room, MemoryState(seed=room.new_seed(), spread=Spread.shuffled(room.random)), {0: learner_id}
            )

    @property
    def spread(self) -> Spread:
        return self.state.spread

    @property
    def finished(self) -> bool:
        return self.spread.cleared

    def turn(self, place: int) -> None:
        with self.step():
            self.state.spread = self.spread.after_turning(place)
            card = self.spread.cards[place]
            if self.spread.turned is not None and tale_of(card).id not in self.state.reviewed:
                self.ask(Sum(card, PLUS, TEN - card, Blank.RIGHT))

    def _question_closed(self, asked: Asking) -> None:
        self.state.reviewed += (tale_of(asked.question.expected).id,)
