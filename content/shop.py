"""The things that stars buy for a child's village and pig."""

from functools import cache
from typing import Literal

from pydantic import PositiveInt

from content.files import Schema, read_toml
from content.sprites import Sprite, sprite

# The village green has a spot for every thing that can stand on it.
LAWNS, SPOTS_ON_A_LAWN = 4, 10
SPOTS = LAWNS * SPOTS_ON_A_LAWN


class Thing(Schema):
    id: str
    title: str
    price: PositiveInt
    station: str | None = None  # which opens it
    worn_on: Literal["face", "neck", "hand"] | None = None  # one thing on each; None stands in the village
    at: tuple[int, int] = (0, 0)

    @property
    def picture(self) -> Sprite:
        return sprite(f"shop/{self.id}")


@cache
def things() -> dict[str, Thing]:
    """Cheapest first."""
    found = (Thing(id=name, **fields) for name, fields in read_toml("shop").items())
    return {thing.id: thing for thing in sorted(found, key=lambda thing: thing.price)}
