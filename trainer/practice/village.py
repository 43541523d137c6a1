"""A child's own village: every house that had its roof when a game ended."""

from collections.abc import Iterable
from datetime import datetime

from content.dice import Material, Part
from trainer.games.three_pigs.houses import House, Tile
from trainer.store import Store
from trainer.store.events import Happened


def move_in(store: Store, learner_id: str, houses: Iterable[House], now: datetime) -> None:
    for house in houses:
        store.events.add(learner_id, Happened.HOUSE_BUILT, {"tiles": [tile._asdict() for tile in house.tiles]}, now)


def houses_of(store: Store, learner_id: str) -> list[House]:
    """Oldest first."""
    return [
        House(tuple(Tile(Part(tile["part"]), Material(tile["material"]), tile["flower"]) for tile in tiles))
        for tiles in (event.details["tiles"] for event in store.events.of(learner_id, Happened.HOUSE_BUILT))
    ]
