"""Whole-screen choices and notes, each with a picture."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from content.i18n import _
from content.sprites import Sprite
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import draw_title, icon, narrate, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Picture, spread

T = TypeVar("T")

BODY = Box(1, 2, WIDTH - 2, 21)
LOWER_HALF = Box(1, 13, WIDTH - 2, 10)
GO_ON = Box(27, 17.5, 26, 5)
TILE_WIDTH, TILE_HEIGHT = 18, 9
MOST_TILES = 8


class Item(NamedTuple, Generic[T]):
    value: T
    picture: Sprite
    label: str
    speech: str = ""  # the label, unless given
    digit: int | None = None  # the item's place from 1, unless given


def tiles(items: Sequence[Item[T]], area: Box = BODY) -> list[Choice[T]]:
    """Up to four picture buttons in a row, or ten in two."""
    per_row = len(items) if len(items) <= 4 else -(-len(items) // 2)
    boxes = spread(len(items), area, min(TILE_WIDTH + 4 * (per_row <= 3), WIDTH // per_row - 1), TILE_HEIGHT, per_row)
    return [
        Choice(item.value, box, item.picture, item.label, item.speech, number if item.digit is None else item.digit)
        for number, (item, box) in enumerate(zip(items, boxes, strict=True), 1)
    ]


def menu(
    title: str, sentence: str, items: Sequence[Item[T]], highlighted: int = 0, on_escape: Done[T] | None = None
) -> Choose[T]:
    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, title)
        narrate(canvas, sentence)

    return Choose(backdrop, tiles(items), sentence, highlighted, on_escape)


def in_a_row(*parts: Sprite) -> Sprite:
    """The picture of a rule, to be read from left to right."""
    return side_by_side(*parts, gap=3)


def note_picture(title: str, picture: Sprite, words: str) -> Picture:
    """A picture with a sentence or two under it, leaving the last five rows free."""

    def draw(canvas: Canvas) -> None:
        draw_title(canvas, title)
        fits_twice = picture.width <= 38 and picture.height <= 10
        canvas.sprite(Box(0, 2, WIDTH, 11), picture, 2 if fits_twice else 1)
        canvas.spot(Box(0, 2, WIDTH, 11), "say-again")
        canvas.sentence(Box(10, 13, WIDTH - 20, 4), words)

    return draw


def go_on_button(box: Box = GO_ON) -> Choice[None]:
    return Choice(None, box, icon("next-small"), _("Go on"), speech=" ")


def note(title: str, picture: Sprite, words: str, on_escape: Done[None] | None = None) -> Choose[None]:
    return Choose(note_picture(title, picture, words), [go_on_button()], words, on_escape=on_escape)
