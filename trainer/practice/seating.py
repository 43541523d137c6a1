"""Who sits where at a new game, and who starts."""

from collections.abc import Sequence
from typing import NamedTuple

from content.errors import Refusal
from content.words import _
from lessons.answers import Activity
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
