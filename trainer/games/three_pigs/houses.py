"""Tiles, and the houses that are built of them."""

from dataclasses import dataclass
from typing import NamedTuple

from content.dice import Material, Part, box


class Tile(NamedTuple):
    part: Part
    material: Material
    flower: bool = False

    @property
    def price(self) -> int:
        return box().materials[self.material].price

    @property
    def pigs(self) -> int:
        return box().materials[self.material].pigs


@dataclass(frozen=True, slots=True)
class House:
    """Tiles from the ground up. With none, it is the empty plot where a house may be started."""

    tiles: tuple[Tile, ...] = ()

    @property
    def finished(self) -> bool:
        return bool(self.tiles) and self.tiles[-1].part is Part.ROOF

    @property
    def has_door(self) -> bool:
        return bool(self.tiles) and self.tiles[0].part is Part.DOOR

    @property
    def pigs(self) -> int:
        return sum(tile.pigs for tile in self.tiles)

    @property
    def flower_pots(self) -> int:
        return sum(tile.flower for tile in self.tiles)

    @property
    def materials(self) -> set[Material]:
        return {tile.material for tile in self.tiles}

    def takes(self, part: Part) -> bool:
        if self.finished:
            return False
        if part is Part.ROOF:
            return bool(self.tiles)
        return part is Part.WINDOW or not self.has_door

    def plus(self, tile: Tile) -> "House":
        """A door goes underneath, anything else on top."""
        return House((tile, *self.tiles) if tile.part is Part.DOOR else (*self.tiles, tile))

    def without(self, material: Material) -> "House":
        """What the wolf leaves standing. A roof cannot stand alone."""
        left = tuple(tile for tile in self.tiles if tile.material is not material)
        return House(left if any(tile.part is not Part.ROOF for tile in left) else ())


PLOT = House()
# One player's standing houses, oldest first.
Yard = tuple[House, ...]


def house_at(yard: Yard, number: int) -> House:
    """The next free number is the empty plot."""
    return (*yard, PLOT)[number]


def with_house(yard: Yard, number: int, house: House) -> Yard:
    """The numbers close up when nothing is left of a house."""
    return (*yard[:number], *([house] if house.tiles else []), *yard[number + 1 :])


def all_tiles() -> tuple[Tile, ...]:
    return tuple(
        Tile(part, material, flower=place < box().flower_pots[part])
        for part in Part
        for material in Material
        for place in range(box().tiles_in_a_stack)
    )
