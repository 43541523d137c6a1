"""The wolf's spinner, with a sector for each chance of a material."""

from functools import cache, lru_cache
from math import atan2, cos, hypot, sin, tau

from content.dice import Material, box
from content.sprites import Colour, Sprite, palette, sprite
from trainer.ui import colours

RADIUS = 10
# The needle is drawn in this many positions, and goes round this many times before it stops.
POSITIONS, LAPS = 24, 3


def spinner_picture(result: Material | None = None, progress: float = 0) -> Sprite:
    """On its way to `result`, slowing down."""
    sectors = box().spinner
    goal = 0 if result is None else (sectors.index(result) + sectors.count(result) / 2) / len(sectors)
    return _with_needle(round((LAPS + goal) * (1 - (1 - progress) ** 2) * POSITIONS) % POSITIONS)


@lru_cache(maxsize=POSITIONS)
def _with_needle(position: int) -> Sprite:
    across, down = sin(tau * position / POSITIONS), -cos(tau * position / POSITIONS)

    def pixel(x: int, y: int) -> Colour | None:
        along, aside = x * across + y * down, abs(x * down - y * across)
        if -2 <= along <= RADIUS - 1.5 and aside <= 1.9 - along / 6:
            return palette()["w"] if x == y == 0 else palette()["B"]
        return _disc(x, y)

    span = range(-RADIUS, RADIUS + 1)
    return Sprite(tuple(tuple(pixel(x, y) for x in span) for y in span))


@cache
def _disc(x: int, y: int) -> Colour | None:
    if (distance := hypot(x, y)) > RADIUS - 0.6:
        return colours.INK if distance <= RADIUS + 0.4 else None
    sectors = box().spinner
    wall = sprite(f"tiles/medium-{sectors[int(atan2(x, -y) / tau % 1 * len(sectors))]}")
    return wall.rows[y % wall.height][x % wall.width]
