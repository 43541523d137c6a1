"""Going through a sum's worked steps one screen at a time, before it is asked."""

from collections.abc import Callable
from functools import partial

from lessons.key_steps import KeyStep
from lessons.questions import Sum
from lessons.strategies.explanation import Explanation, said, verdict_on
from trainer.ui.lessons.deciding import Deciding
from trainer.ui.lessons.telling import StoryPage
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.figures import MovingFigure, Things
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Picture, Script
from trainer.ui.stage.walk import MOTION, chalked

FIGURE, LINE = Box(1, 1, 37, 16), Box(39, 1, WIDTH - 40, 16)


def walk(
    top_bar: Picture, explanation: Explanation, things: Things | None, record: Callable[[KeyStep, int | None], None]
) -> Script[None]:
    """The child picks each key number. The last step is left open: the question that follows asks for it."""
    steps, verdict = explanation.steps, ""

    def draw(at: int, canvas: Canvas, progress: float) -> None:
        top_bar(canvas)
        canvas.upright(FIGURE.rows(2.5, 11), LINE.rows(5.5, 5))
        MovingFigure(explanation, at, progress, things).draw(canvas, FIGURE)
        if line := steps[at].line:
            canvas.sprite(LINE, chalked(line, LINE.width, explanation.is_open(at)))

    for at, step in enumerate(steps):
        if step.key and step.line:
            expected, around = step.line.expected, step.line.shown if isinstance(step.line, Sum) else step.line.numbers
            key_step = KeyStep.among(step.key, expected, range(expected + 5), *around)
            given = yield from Deciding(partial(draw, at), key_step, step.words, "")
            yield from retrying(partial(record, key_step, given))
            verdict = verdict_on(given, expected)
        else:
            yield from StoryPage(partial(draw, at), said(verdict, step.words), icon("next-small"), MOTION)
            verdict = ""
