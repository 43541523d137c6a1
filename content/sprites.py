"""Pixel art. A picture is rows of palette letters in `art/<sheet>.toml`; a dot is see-through."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import groupby
from math import floor
from typing import Annotated

from pydantic import AfterValidator

from content.files import read_toml
from content.i18n import _

Colour = str  # "#rrggbb"
PixelRows = tuple[tuple[Colour | None, ...], ...]


class Sprite:
    """Square pixels: a terminal cell is one wide and two high. A sprite is never changed."""

    def __init__(self, rows: PixelRows) -> None:
        self.rows, self.width, self.height = rows, len(rows[0]), len(rows)

    @staticmethod
    def blank(width: int, height: int, colour: Colour | None = None) -> "Sprite":
        return Sprite(((colour,) * width,) * height) if colour else Collage(width, height)

    def paste(self, other: "Sprite", x: float, y: float) -> "Sprite":
        """A copy with `other` laid over it; what sticks out is cut off."""
        return Collage(self.width, self.height, ((self, 0, 0), (other, x, y)))

    def cropped(self, x: int, y: int, width: int, height: int) -> "Sprite":
        return Collage(width, height, ((self, -x, -y),))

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


class Collage(Sprite):
    """Sprites laid over each other. A browser is sent the pieces, so the pixels are worked out only when needed."""

    def __init__(self, width: int, height: int, pieces: tuple[tuple[Sprite, float, float], ...] = ()) -> None:
        self.width, self.height, self.pieces = width, height, pieces

    def paste(self, other: Sprite, x: float, y: float) -> Sprite:
        return type(self)(self.width, self.height, (*self.pieces, (other, x, y)))

    @cached_property
    def rows(self) -> PixelRows:  # type: ignore[override]
        rows: list[list[Colour | None]] = [[None] * self.width for _ in range(self.height)]
        for piece, x, y in self.pieces:
            for down, row in enumerate(piece.rows, floor(y + 0.5)):
                for across, colour in enumerate(row, floor(x + 0.5)):
                    if colour and 0 <= down < self.height and 0 <= across < self.width:
                        rows[down][across] = colour
        return tuple(map(tuple, rows))


class Glyph(Sprite):
    """A digit or a sign. A terminal shows its pixels, and a browser sets it in type."""

    def __init__(self, rows: PixelRows, letter: str, colour: Colour) -> None:
        super().__init__(rows)
        self.letter, self.colour = letter, colour


class Plaque(Sprite):
    """A plate of one colour. A terminal shows its corners cut off, and a browser rounds them."""

    def __init__(self, width: int, height: int, colour: Colour) -> None:
        edge = (None, *(colour,) * (width - 2), None)
        super().__init__((edge, *((colour,) * width,) * (height - 2), edge))
        self.colour = colour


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
