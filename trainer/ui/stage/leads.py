"""What comes before a question for a child who guesses, or who counts."""

from functools import partial

from content.i18n import _
from content.sprites import Sprite
from lessons.help import Asking, Lead
from lessons.questions import Question, Sum
from lessons.recall import helper_of, no_help_for
from trainer.ui import colours
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.figures import Moment, figure_picture
from trainer.ui.stage.menus import LOWER_HALF, Item, note, tiles
from trainer.ui.stage.pictures import draw_title, icon, narrate, numerals, ten_frames
from trainer.ui.stage.steps import Choose, Done, Script, Wait

UPPER_HALF = Box(0, 2, WIDTH, 11)
# Long enough to look at the picture, and too short to count it.
LOOK_SECONDS, GLANCE_SECONDS = 3.0, 1.5


class _Look(Wait):
    """No key cuts it short."""

    def press(self, key: str) -> None:
        return None

    def time_is_up(self) -> Done[None]:
        return Done(None)


def lead_in(asked: Asking) -> Script[None]:
    question = asked.question
    if asked.tries or asked.help:
        return
    if asked.lead is Lead.LOOK and (explanation := question.explanation(asked.strategy)):
        words = _("Look first. There is no hurry.")
        yield from _Look(partial(_draw, question, figure_picture(Moment(explanation)), words), LOOK_SECONDS, words)
    elif asked.lead is Lead.GLANCE:
        yield from note(_("A quick look"), icon("guide"), _("The dots will show for a moment. See them all at once!"))
        yield from Wait(partial(_draw, question, ten_frames(question.dots), _("All at once!")), GLANCE_SECONDS)
    elif asked.lead is Lead.HELPER and isinstance(question, Sum):
        yield from _find_the_helper(question)


def _draw(question: Question, picture: Sprite, words: str, canvas: Canvas) -> None:
    draw_title(canvas, str(question.sum or ""))
    canvas.sprite(UPPER_HALF, picture)
    narrate(canvas, words, colours.GOLD)
    canvas.upright(Box(20, 2, 40, 11))


def _find_the_helper(question: Sum) -> Script[None]:
    helper, others = helper_of(question.fact), no_help_for(question.fact)
    others.insert(question.expected % (len(others) + 1), helper)
    items = [Item(each, _written(each), each.solved, each.spoken(solved=True)) for each in others]
    words = _("Which sum that you know helps with {sum}?").format(sum=question)
    backdrop = partial(_draw, question, numerals(question), words)
    picked = yield from Choose(backdrop, tiles(items, LOWER_HALF.moved(down=0.5)), words)
    verdict = _("Yes! {helper} is only a step from {sum}.") if picked == helper else _("{helper} is nearer to {sum}.")
    yield from note(str(question), numerals(helper.solved), verdict.format(helper=helper.solved, sum=question))


def _written(question: Sum) -> Sprite:
    return numerals(str(question).replace(" ", ""), colours.GOLD, small=True)
