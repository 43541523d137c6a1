"""The mat on which a strategy's figure is laid out."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi, sin

from content.sprites import Colour, Sprite, sprite
from trainer.ui import colours
from trainer.ui.stage.canvas import LoosePieces
from trainer.ui.stage.pictures import plaque

WIDTH, HEIGHT = 37, 22


class Board:
    def __init__(self) -> None:
        self._pieces: list[tuple[Sprite, float, float]] = [(plaque(WIDTH, HEIGHT, colours.BAR), 0, 0)]

    def paste(self, picture: Sprite, x: float, y: float) -> None:
        self._pieces.append((picture, x, y))

    def fill(self, x: float, y: float, width: int, height: int, colour: Colour) -> None:
        self.paste(_block(width, height, colour), x, y)

    def frog(self, middles: Sequence[int], start: int, end: int, progress: float, y: int) -> None:
        """On its way from one of `middles` to another. It touches down on every one between the two."""
        along = start + (end - start) * progress
        here, part = int(along), along % 1
        x = middles[here] + (middles[here + 1] - middles[here]) * part if part else middles[here]
        self.paste(sprite("help/frog-hopping" if part else "help/frog"), x - 3, y - 6 * sin(pi * part))

    def picture(self) -> Sprite:
        return LoosePieces(WIDTH, HEIGHT, tuple(self._pieces))


_block = lru_cache(maxsize=64)(Sprite.blank)
