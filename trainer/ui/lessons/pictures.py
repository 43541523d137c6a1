"""Pictures that the lessons, the memory game and the round share."""

from collections.abc import Sequence
from functools import cache

from content.sprites import Sprite, sprite
from content.tales import Tale
from lessons.questions import MINUS, TEN, Blank, RuleTurn, Sum
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, card_back, card_face
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import TOP_BAR, numerals, plaque, side_by_side

# Beside a question.
LEFT = Box(0, 2, 38, 11)
PLACE = 7  # pixels from one thing to the next


def draw_progress(canvas: Canvas, title: str, done: int, total: int) -> None:
    """The top bar, with a mark for each step of the way."""
    canvas.fill(TOP_BAR, colours.BAR)
    line = Box(1, 0, WIDTH - 2, 1)
    canvas.text(line, title, colours.GOLD, "left", bold=True)
    canvas.text(line, " ".join(("●" * done).ljust(total, "○")), colours.GOLD, "right")


def thing_for(tale: Tale, number: int, second: bool) -> Sprite:
    """Seven are always dwarfs and three always plates. Twins go by which comes `second`."""
    large, small = tale.cards
    return sprite(tale.things[second if large == small else number == small])


def frame_of(things: Sequence[Sprite]) -> Sprite:
    frame = plaque(5 * PLACE + 1, 2 * PLACE + 1, colours.EDGE)
    for place in range(TEN):
        tile = Sprite.blank(PLACE - 1, PLACE - 1, colours.CREAM)
        tile = tile.paste(things[place], 0, 0) if place < len(things) else tile
        frame = frame.paste(tile, 1 + place % 5 * PLACE, 1 + place // 5 * PLACE)
    return frame


def things_for(tale: Tale, question: Sum) -> list[Sprite]:
    """A sum in the tale's own things: those taken away are crossed out, and those still wanted are rings."""
    second = thing_for(tale, question.right, second=True)
    if question.sign == MINUS:
        taken = second.paste(sprite("tales/marks/taken"), 0, 0)
        return [thing_for(tale, question.result, second=False)] * question.result + [taken] * question.right
    first, wanted = thing_for(tale, question.left, second=False), sprite("tales/marks/wanted")
    return [wanted if question.blank is Blank.LEFT else first] * question.left + [
        wanted if question.blank is Blank.RIGHT else second
    ] * question.right


@cache
def cards_for(question: Sum | RuleTurn) -> Sprite:
    """A question as two cards. One that is asked for lies face down."""
    if isinstance(question, RuleTurn):
        return side_by_side(card_face(question.value_before), card_face(question.card), gap=0)
    # A zero that is added is not the frog, who would wipe the stack.
    zero = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM, numerals(0, colours.INK))
    left = card_back() if question.blank is Blank.LEFT else card_face(question.left)
    right = card_back() if question.blank is Blank.RIGHT else card_face(question.right) if question.right else zero
    return side_by_side(left, right)


@cache
def pair_making_ten(first: int) -> Sprite:
    plus, ten = numerals("+"), side_by_side(numerals("="), numerals(TEN, colours.GOLD), gap=3)
    return side_by_side(card_face(first), plus, card_face(TEN - first), ten, gap=3)


def portraits(tale: Tale) -> tuple[Sprite, Sprite]:
    """Twins face each other."""
    first, second = (sprite(f"cards/{card}") for card in tale.cards)
    return first, second.mirrored() if second is first else second


def pair_of_portraits(tale: Tale) -> Sprite:
    first, second = portraits(tale)
    return side_by_side(first, numerals("{}+{}=10".format(*tale.cards), colours.GOLD), second, gap=3)
