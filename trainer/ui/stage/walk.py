"""A worked step in numerals."""

from content.sprites import Sprite
from lessons.questions import Blank, Sum
from lessons.strategies.explanation import Counting
from trainer.ui import colours
from trainer.ui.stage.pictures import numerals, plaque, side_by_side

# Seconds for a step's picture to move.
MOTION = 1.2
EMPTY_BOX = plaque(9, 7, colours.CREAM)


def chalked(line: Sum | Counting, width: float, is_open: bool, typed: str = "") -> Sprite:
    """A worked step in numerals, at most `width` wide. An open one has a box, with what has been `typed`."""
    if isinstance(line, Counting):
        ways = [[str(number) for number in line.numbers[-most:]] for most in (5, 4, 3, 2)]
        blank, gap = -1, 5  # any closer, and 1 2 reads as 12
    else:
        ways = [line.solved.split()]
        blank, gap = {Blank.LEFT: 0, Blank.RIGHT: 2, Blank.RESULT: 4}[line.blank], 2
    for words in ways:
        parts = [numerals(word, small=True) for word in words]
        if is_open:
            parts[blank] = (
                plaque(max(9, 4 * len(typed) + 1), 7, colours.CREAM, numerals(typed, colours.INK, True))
                if typed
                else EMPTY_BOX
            )
        if (row := side_by_side(*parts, gap=gap)).width <= width:
            return row
    return side_by_side(*parts)
