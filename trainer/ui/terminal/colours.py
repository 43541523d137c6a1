"""The screens' colours on a terminal that has only 256 or 16."""

from functools import lru_cache
from typing import Literal

from rich.color import Color

from trainer.ui.colours import BADGE, BAR, BUTTON, FELT

BLACK, RED, GREEN, BROWN, BLUE, PURPLE, TEAL, SILVER, GREY, SCARLET, LIME, YELLOW, AZURE, PINK, AQUA, WHITE = range(16)
# Rounding to the nearest of 256 or 16 colours would merge these with each other, so each has a number of its own.
GROUNDS = {FELT: (23, BLACK), BAR: (234, BLUE), BUTTON: (30, TEAL), BADGE: (25, PURPLE)}
# Of 16, a pale colour's nearest is white or grey, which says nothing. These keep their hue.
HUES = {
    RED: "#a5222c #9c3f5f #c2456b #c8553d #d9622b #84522e #8f5f45 #4f3222",
    GREEN: "#3c9435 #23643a",
    BROWN: "#d9a420 #c58a4e #d99a5b #b98a6a",
    BLUE: "#30407c",
    PURPLE: "#653d9e #9c86d6",
    TEAL: "#1f8f8c",
    SILVER: "#dfd0b0 #c3cad3 #f9aebc",
    GREY: "#8a93a1 #565d6b #b9a888",
    SCARLET: "#e23d3d #ff9a3c",
    LIME: "#74c648 #a6dc72 #9be26e",
    YELLOW: "#ffd447 #f3dc8e #ffc98f #f5cf9a",
    AZURE: "#4b8fe8 #cdbff2",
    PINK: "#e4789a #a878e0",
    AQUA: "#a8dcf5 #3cc8b8 #b7d8c9",
}


@lru_cache(maxsize=256)
def numbered(colour: str, depth: Literal[16, 256]) -> int:
    """The terminal's colour to use where there is no true colour."""
    if colour in GROUNDS:
        return GROUNDS[colour][depth == 16]
    if depth == 16 and (kept := [number for number, hues in HUES.items() if colour in hues]):
        return kept[0]
    taken = {numbers[depth == 16] for numbers in GROUNDS.values()}
    wanted = bytes.fromhex(colour[1:])
    if depth == 16 and max(wanted) < 128:
        return BLACK  # as for every table's felt: the other dark colours are too bright to read on

    def distance(number: int) -> float:
        # A wrong tint shows more than a wrong brightness, so dark colours do not all turn grey.
        gaps = [have - want for have, want in zip(Color.from_ansi(number).get_truecolor(), wanted, strict=True)]
        return sum(gap**2 for gap in gaps) - sum(gaps) ** 2 / 4

    return min(set(range(16) if depth == 16 else range(16, 256)) - taken, key=distance)
