"""The eleven cards as pictures."""

from functools import cache, lru_cache

from content.i18n import _
from content.sprites import Sprite, sprite
from content.tables import characters
from trainer.ui import colours
from trainer.ui.stage.pictures import numerals, plaque

CARD_WIDTH, CARD_ROWS = 18, 10


@lru_cache
def card_face(card: int, pips: bool = True) -> Sprite:
    """Without `pips` while a question is open, so that only its own picture can be counted."""
    face = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM).paste(sprite(f"cards/{card}"), 1, 6)
    face = face.paste(numerals(card, colours.INK, small=True), 1 if card == 10 else 2, 1)
    for pip in range(card if pips else 0):
        # Rows of five, as in a ten-frame.
        face = face.paste(Sprite.blank(1, 1, colours.PIP), 8 + pip % 5 * 2, 2 + pip // 5 * 2)
    return face


@cache
def card_back() -> Sprite:
    return plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM, sprite("cards/back"))


def card_name(card: int) -> str:
    return f"{card}. {_(characters()[card].title)}."
