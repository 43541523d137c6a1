"""Pixel art. A picture is rows of palette letters in `art/<sheet>.toml`; a dot is see-through."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import Annotated

from pydantic import AfterValidator

from content.files import read_toml
from content.i18n import _

Colour = str  # "#rrggbb"


@dataclass(frozen=True, eq=False)
class Sprite:
    """Square pixels: a terminal cell is one wide and two high."""

    rows: tuple[tuple[Colour | None, ...], ...]

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour | None = None) -> "Sprite":
        return cls(((colour,) * width,) * height)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def paste(self, other: "Sprite", x: int, y: int) -> "Sprite":
        """A copy with `other` laid over it; what sticks out is cut off."""
        rows = [list(row) for row in self.rows]
        for down, row in enumerate(other.rows, y):
            for across, colour in enumerate(row, x):
                if colour and 0 <= down < self.height and 0 <= across < self.width:
                    rows[down][across] = colour
        return Sprite(tuple(map(tuple, rows)))

    def recoloured(self, colours: Mapping[Colour, Colour]) -> "Sprite":
        return Sprite(tuple(tuple(colour and colours.get(colour, colour) for colour in row) for row in self.rows))

    def outlines(self) -> dict[Colour, str]:
        """An SVG path for each colour."""
        paths: dict[Colour, str] = {}
        for y, row in enumerate(self.rows):
            x = 0
            for colour, run in groupby(row):
                width = len(list(run))
                if colour:
                    paths[colour] = paths.get(colour, "") + f"M{x} {y}h{width}v1h-{width}z"
                x += width
        return paths

    def mirrored(self) -> "Sprite":
        return Sprite(tuple(row[::-1] for row in self.rows))


@cache
def palette() -> dict[str, Colour]:
    return read_toml("art/palette")


@lru_cache(maxsize=1024)
def sheet(name: str) -> dict[str, str]:
    return read_toml(f"art/{name}")


@lru_cache(maxsize=1024)
def sprite(name: str) -> Sprite:
    """The picture `sheet/key`, such as `cards/7`."""
    sheet_name, key = name.rsplit("/", 1)
    colours = {**palette(), ".": None}
    return Sprite(tuple(tuple(colours[letter] for letter in row) for row in sheet(sheet_name)[key].split()))


def _existing(name: str) -> str:
    sheet_name, _slash, key = name.rpartition("/")
    with suppress(OSError):
        if key in sheet(sheet_name):
            return name
    raise ValueError(_("there is no picture “{name}” in content/art").format(name=name))


# Checked as its file is read, so that a misspelt name cannot stop a child's lesson halfway.
PictureName = Annotated[str, AfterValidator(_existing)]
