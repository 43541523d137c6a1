"""What the card game and the dice game share as sittings: seats, rivals, and going on with an unfinished game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol, Self, TypeVar

from content.errors import Refusal
from content.i18n import _
from content.rivals import Character, rival_in_turn, rivals
from lessons.answers import Activity
from trainer.games.ten_pigs.rivals import RIVALS
from trainer.practice.settings import Source
from trainer.practice.sitting import Request, Services, Sitting, SittingState
from trainer.store import Store


class Seating(NamedTuple):
    children: dict[int, str]  # the learner's id by seat; rivals take the seats after them
    players: int
    first: int


def seat_players(store: Store, game: Activity, learner_ids: Sequence[str], rivals: int | None, most: int) -> Seating:
    """A child starts against rivals, and children who play together take turns to start."""
    players = count_players(len(learner_ids), rivals, most)
    if len(learner_ids) == 1:
        return Seating({0: learner_ids[0]}, players, 0)
    earlier = [
        saved.seats
        for saved in store.sittings.of(learner_ids[0])
        if saved.activity == game and set(saved.seats.values()) == set(learner_ids)
    ]
    order = earlier[-1].values() if earlier else learner_ids
    return Seating(dict(enumerate(order)), players, len(earlier) % len(learner_ids))


def count_players(children: int, rivals: int | None, most: int) -> int:
    """Unless told otherwise, one child gets one rival and several children get none."""
    players = children + (int(children == 1) if rivals is None else rivals)
    if not 2 <= players <= most:
        message = _("This game has 2 to {most} seats, but children and rivals come to {players}.")
        raise Refusal(message.format(most=most, players=players))
    return players


class Seated(Protocol):
    @property
    def players(self) -> int: ...

    @property
    def seat(self) -> int:
        """Whose turn it is."""


class GameState(SittingState):
    rival: str  # its strength at the start of the game
    character: str = ""  # empty in games saved when each strength had its own


CHARACTER_OF_STRENGTH = {"easy": "lamb", "medium": "fox", "hard": "wolf"}

State = TypeVar("State", bound=GameState)


class GameSitting(Sitting[State]):
    most_players: ClassVar[int]
    game: Seated

    @classmethod
    def under_way(
        cls, services: Services, learner_ids: Sequence[str], rivals: int | None, topic: str = ""
    ) -> Self | None:
        """These children's unfinished game. Asking for another number of rivals finds none."""
        return cls.resumed(services, learner_ids, topic, fits=lambda sitting: rivals in (None, sitting.rivals))

    @classmethod
    def _started(cls, services: Services, state: State, seats: Mapping[int, str], topic: str = "") -> Self:
        state.character = rival_in_turn(services.store.sittings.count(seats[min(seats)], cls.activity))
        return super()._started(services, state, seats, topic)

    @property
    def character(self) -> Character:
        return rivals()[self.state.character or CHARACTER_OF_STRENGTH[self.state.rival]]

    @property
    def childs_turn(self) -> bool:
        return self.game.seat in self.learners

    @property
    def rivals(self) -> int:
        return self.game.players - len(self.learners)

    @property
    def rival(self) -> str:
        """How well the rivals play. A grown-up's choice applies at once, and `auto`'s from the next game."""
        settings, sources = self.host.in_force()
        return self.state.rival if sources["rivals"] is Source.AUTO else settings.rivals

    def request(self, learner_id: str) -> Request:
        return super().request(learner_id)._replace(rivals=self.rivals)

    def _state_is_sound(self) -> bool:
        """Loading has replayed the record by the rules."""
        is_known = self.state.rival in RIVALS and self.state.character in ("", *rivals())
        return max(self.learners) < self.game.players and is_known
