"""Each picture goes to a page once, and is known by a number after that."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from content.sprites import Collage, Glyph, PixelRows, Plaque, Sprite

# Moving pictures make new collages all the time, so past this many both sides start afresh.
MOST_KNOWN = 400


class SentSprites:
    def __init__(self) -> None:
        self._by_content: dict[Hashable, int] = {}
        self._by_object: WeakKeyDictionary[Sprite, int] = WeakKeyDictionary()
        self._unsent: dict[int, dict[str, Any]] = {}

    def number(self, sprite: Sprite) -> int:
        if (number := self._by_object.get(sprite)) is None:
            number = self._by_object[sprite] = self._number_of_content(sprite)
        return number

    def take_unsent(self) -> dict[int, dict[str, Any]]:
        unsent, self._unsent = self._unsent, {}
        return unsent

    @property
    def is_full(self) -> bool:
        return len(self._by_content) > MOST_KNOWN

    def _number_of_content(self, sprite: Sprite) -> int:
        look: dict[str, Any]
        content: Hashable
        if isinstance(sprite, Collage):
            pieces = [(self.number(piece), round(x, 1), round(y, 1)) for piece, x, y in sprite.pieces]
            content = tuple(chain.from_iterable(pieces))
            look = {"pieces": content}
        elif isinstance(sprite, Glyph):
            content, look = (sprite.letter, sprite.colour), {"letter": sprite.letter, "colour": sprite.colour}
        elif isinstance(sprite, Plaque):
            content, look = sprite.colour, {"colour": sprite.colour}
        else:
            content, look = sprite.rows, _pixels(sprite.rows)
        if (key := (sprite.width, sprite.height, content)) not in self._by_content:
            number = self._by_content[key] = len(self._by_content)
            self._unsent[number] = {"width": sprite.width, "height": sprite.height, **look}
        return self._by_content[key]


@lru_cache(maxsize=512)
def _pixels(rows: PixelRows) -> dict[str, Any]:
    """Row after row, with a letter for each pixel: `A` is the first of the colours, and a dot is see-through."""
    colours = list(dict.fromkeys(colour for row in rows for colour in row if colour))
    letters = {colour: chr(ord("A") + place) for place, colour in enumerate(colours)}
    return {"colours": colours, "pixels": "".join(letters[colour] if colour else "." for row in rows for colour in row)}
