"""Going through an explanation's worked steps: beside a question, or on a screen where the child moves the picture."""

from content.i18n import _
from content.sprites import Sprite
from lessons.questions import Blank, Sum
from lessons.strategies.explanation import Counting, Explanation
from trainer.ui import colours
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.figures import Moment, Things
from trainer.ui.stage.pictures import icon, narrate, numerals, progress_marks, side_by_side
from trainer.ui.stage.steps import Choice, Done, Picture, Step

# Seconds for a step's picture to move.
MOTION = 1.2
EMPTY_BOX = Sprite.blank(9, 7, colours.CREAM)


def chalked(line: Sum | Counting, width: float, is_open: bool) -> Sprite:
    """A worked step in numerals, at most `width` wide. An open one has an empty box for what it comes to."""
    if isinstance(line, Counting):
        ways = [[str(number) for number in line.numbers[-most:]] for most in (5, 4, 3, 2)]
        blank, gap = -1, 3
    else:
        ways = [line.solved.split()]
        blank, gap = {Blank.LEFT: 0, Blank.RIGHT: 2, Blank.RESULT: 4}[line.blank], 2
    for words in ways:
        parts = [numerals(word, small=True) for word in words]
        if is_open:
            parts[blank] = EMPTY_BOX
        if (row := side_by_side(*parts, gap=gap)).width <= width:
            return row
    return side_by_side(*parts)


class Walk(Step[None]):
    """Each tap, Enter or right arrow moves the picture on by one step, and the left arrow moves it back.

    It ends one short, as the steps do: the question that follows asks for the last number.
    """

    def __init__(self, top_bar: Picture, explanation: Explanation, things: Things | None = None) -> None:
        self._top_bar, self._explanation, self._things = top_bar, explanation, things
        self._at = 0
        self.speech = explanation.steps[0].words

    def draw(self, canvas: Canvas) -> None:
        steps = self._explanation.steps
        self._top_bar(canvas)
        narrate(canvas, self.speech)
        figure = Box(1, 2.5, 57, 16.5)
        Moment(self._explanation, self._at, self.progress, self._things).draw(canvas, figure, scale=1.5)
        if line := steps[self._at].line:
            canvas.sprite(Box(1, 19, 57, 4), chalked(line, 57, is_open=self._at == len(steps) - 1))
        button = Box(WIDTH - 20, 6, 18, 9)
        Choice(None, button, icon("next"), _("Go on")).draw(canvas, highlighted=True)
        canvas.text(button.rows(10), progress_marks(self._at + 1, len(steps)), colours.GOLD)
        for box in (figure, button):
            canvas.button(box, "enter")

    def press(self, key: str) -> Done[None] | None:
        steps = self._explanation.steps
        if key in ("enter", "right", "down"):
            if self._at == len(steps) - 1:
                return Done(None) if key == "enter" else None
            self._at += 1
            self.renew(steps[self._at].words, MOTION)
        elif key in ("left", "up") and self._at:
            self._at -= 1
            self.renew(steps[self._at].words)
        return None
