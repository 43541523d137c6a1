"""A card as it looks at its table. Beyond ten, a card shows bundles of ten beside a character."""

from dataclasses import dataclass
from functools import lru_cache

from content.sprites import Sprite, sprite
from lessons.questions import TEN
from trainer.games.ten_pigs.rules import Card
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, card_face, card_name
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.pictures import numerals, plaque, side_by_side
from trainer.ui.stage.steps import Choice


def character_of(card: Card, unit: int) -> Card | None:
    """The printed card whose pig it shows. 20 and 30 have none, as the frog would promise a hop."""
    return card // unit if card <= TEN * unit else card % TEN or None


@lru_cache(maxsize=256)
def face(card: Card, unit: int = 1, pips: bool = True) -> Sprite:
    character = character_of(card, unit)
    if character == card:
        return card_face(card, pips)
    paper = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM).paste(numerals(card, colours.INK, small=True), 1, 1)
    tens = range(card // TEN)
    if character is None:
        bundles = side_by_side(*(sprite("tables/bundle") for _ten in tens))
        return paper.paste(bundles, (CARD_WIDTH - bundles.width) // 2, 8)
    paper = paper.paste(sprite(f"cards/{character}"), 1, 6)
    if unit == 1:
        for ten in tens:
            paper = paper.paste(sprite("tables/bundle-small"), 15 - 3 * ten, 1)
    elif pips and character < TEN:
        # A stroke for each ten, in rows of five. A full row starts further left, to stay on the card.
        left = 8 if character >= 5 else 9
        for ten in tens:
            paper = paper.paste(Sprite.blank(1, 2, colours.PIP), left + ten % 5 * 2, 1 + ten // 5 * 3)
    return paper


@dataclass(frozen=True)
class HeldCard(Choice[Card]):
    """A card in the hand, as a choice. A card beyond ten is picked by the key of its first digit."""

    @classmethod
    def at(cls, box: Box, card: Card, unit: int) -> "HeldCard":
        is_printed = character_of(card, unit) == card
        name, digit = (card_name(card), card) if is_printed else (f"{card}.", card // TEN)
        return cls(card, box, face(card, unit), speech=name, digit=digit)

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if self.picture:
            framed = plaque(CARD_WIDTH + 4, CARD_ROWS * 2 + 2, colours.SECOND, self.picture)
            canvas.sprite(self.box, framed if highlighted else self.picture)
