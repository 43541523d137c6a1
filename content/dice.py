"""The dice, tiles, spinner and awards of The Three Little Pigs."""

from enum import StrEnum
from functools import cache

from content.files import Schema, read_toml


class Face(StrEnum):
    DOOR = "door"
    WINDOW = "window"
    ROOF = "roof"
    WOLF = "wolf"


class Part(StrEnum):
    DOOR = "door"
    WINDOW = "window"
    ROOF = "roof"

    @property
    def face(self) -> Face:
        """The face of the dice that pay for it."""
        return _FACES[self]


_FACES = {part: Face(part.value) for part in Part}


class Material(StrEnum):
    STRAW = "straw"
    WOOD = "wood"
    BRICK = "brick"


class Worth(Schema):
    price: int
    pigs: int
    sectors: int
    award: int


class Points(Schema):
    flower_pot: int
    house: int
    tallest_house: int
    most_houses: int
    most_flower_pots: int


class GameBox(Schema):
    dice: tuple[tuple[Face, ...], ...]
    wolves_to_blow: int
    tiles_in_a_stack: int
    flower_pots: dict[Part, int]
    materials: dict[Material, Worth]
    points: Points

    @property
    def spinner(self) -> list[Material]:
        return [material for material, worth in self.materials.items() for _sector in range(worth.sectors)]


@cache
def box() -> GameBox:
    return GameBox(**read_toml("dice"))
