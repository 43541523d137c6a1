"""What the card game and the dice game share as sittings: seats, rivals, and going on with an unfinished game."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar

from trainer.practice.settings import Source
from trainer.practice.sitting import Room, Sitting, SittingState


class Seated(Protocol):
    @property
    def players(self) -> int: ...

    @property
    def seat(self) -> int:
        """Whose turn it is."""


class GameState(SittingState):
    rival: str  # at the start of the game


State = TypeVar("State", bound=GameState)


class GameSitting(Sitting[State]):
    game: Seated

    @classmethod
    def under_way(cls, room: Room, learner_ids: Sequence[str], rivals: int | None) -> Self | None:
        """These children's unfinished game. Asking for another number of rivals finds none."""
        return cls.resumed(room, learner_ids, fits=lambda sitting: rivals in (None, sitting.rivals))

    @property
    def childs_turn(self) -> bool:
        return self.game.seat in self.pupils

    @property
    def rivals(self) -> int:
        return self.game.players - len(self.pupils)

    @property
    def rival(self) -> str:
        """A grown-up's choice applies at once, but `auto` does not swap the face across the table mid-game."""
        settings, sources = self.host.in_force()
        return self.state.rival if sources["rivals"] is Source.AUTO else settings.rivals
