"""A check-up: plain sums one after another. Nothing shows whether an answer was right, or why it ended."""

from functools import partial

from content.i18n import _
from content.sprites import Sprite, sprite
from trainer.practice.check import Check
from trainer.practice.check_results import questions_of
from trainer.practice.sitting import Request
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing
from trainer.ui.players import own_pig
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, sit
from trainer.ui.stage.menus import in_a_row, note
from trainer.ui.stage.pictures import draw_progress, icon, narrate, side_by_side
from trainer.ui.stage.question import answer
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Beat, Script

BESIDE = Box(0, 2, 28, 11)
SUM = Box(28, 4, 52, 9)


def play_check(context: AppContext, request: Request) -> Script[MenuEntry]:
    sitting = yield from retrying(partial(Check.open, context.services, request.children[0], request.topic))
    if not (yield from sit(context, sitting, partial(_play, context, sitting))):
        return MenuEntry.HOME
    prize = side_by_side(_writing_pig(sitting), sprite("check/slate"), icon("trophy"), gap=5)
    thanks = _("Now we know what to practise next.")
    return (yield from closing(prize, _("That's all the sums. Thank you!"), thanks, again=None))


def _play(context: AppContext, sitting: Check) -> Script[None]:
    if not sitting.answered:
        words = _("Show what you can do by yourself! If a sum is too hard, that's fine: pick the little pig in blue.")
        yield from note(_("Check-up"), in_a_row(sprite("check/slate"), icon("shrug")), words)
    pig = _writing_pig(sitting)
    while sitting.asking:
        backdrop = partial(_draw_desk, sitting=sitting, pig=pig, done=sitting.answered)
        yield from answer(
            context, sitting, Scene(backdrop, _("Which number is missing?"), SUM, hints=False, marks=False)
        )
        yield from Beat(partial(_draw_turning, sitting=sitting, pig=pig, done=sitting.answered), 0.5)


def _writing_pig(sitting: Check) -> Sprite:
    return side_by_side(own_pig(sitting.host), sprite("check/pencil"))


def _draw_desk(canvas: Canvas, sitting: Check, pig: Sprite, done: int) -> None:
    draw_progress(canvas, _("Check-up"), done, len(questions_of(sitting.form)))
    canvas.sprite(BESIDE, pig)


def _draw_turning(canvas: Canvas, sitting: Check, pig: Sprite, done: int) -> None:
    """The same after every answer, so that the child sees that it was taken."""
    _draw_desk(canvas, sitting, pig, done)
    narrate(canvas, _("Thank you!"))
    canvas.upright(BESIDE, SUM.rows(0, 6))
    canvas.sprite(SUM.rows(0, 7), sprite("check/pencil"))
