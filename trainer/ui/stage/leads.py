"""What comes before a question for a child who guesses, or who counts."""

from functools import partial

from content.i18n import _
from content.sprites import Colour
from lessons.help import Asking, Lead
from lessons.questions import TEN, Question, Sum
from lessons.recall import helper_of, no_help_for
from trainer.ui import colours
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.figures import MovingFigure
from trainer.ui.stage.menus import LOWER_HALF, Item, go_on_button, note, tiles
from trainer.ui.stage.pictures import icon, narrate, numerals, ten_frames
from trainer.ui.stage.scene import Scene, answer_box, draw_board
from trainer.ui.stage.steps import Beat, Choose, Done, Script, Wait

IN_PLACE_OF_KEYS = Box(20, 13, 40, 10)
HELPER = Box(10, 13, 60, 4)
# A look is long enough to take the picture in, and a glance too short to count it.
LOOK_SECONDS, GLANCE_SECONDS = 3.0, 1.5


class Look(Beat):
    """No key cuts it short. With animations off nothing is timed, so it waits for one."""

    motion = LOOK_SECONDS

    def press(self, key: str) -> Done[None] | None:
        return super().press(key) if self.progress == 1 else None

    def time_is_up(self) -> Done[None]:
        return Done(None)


def lead_in(scene: Scene, asked: Asking) -> Script[None]:
    if asked.tries or asked.help:
        return
    if asked.lead is Lead.LOOK:
        yield from _look_first(scene, asked)
    elif asked.lead is Lead.GLANCE:
        yield from note(_("A quick look"), icon("look"), _("The dots will show for a moment. See them all at once!"))
        yield from Wait(partial(_draw_dots, asked.question), GLANCE_SECONDS)
    elif asked.lead is Lead.HELPER and isinstance(asked.question, Sum):
        yield from _find_the_helper(scene, asked, asked.question)


def _draw_question(scene: Scene, asked: Asking, words: str, colour: Colour, canvas: Canvas) -> None:
    """As it will be asked, but with a dim box and no plain line, since no answer is taken yet."""
    scene.draw(canvas, asked, answer_box("", colours.BUTTON), "", hide=scene.hidden is not None)
    if scene.has_board(asked) and (explanation := asked.question.explanation(asked.strategy)):
        draw_board(canvas, MovingFigure(explanation, things=scene.things))
    scene.narrate(canvas, asked, words, colour)


def _look_first(scene: Scene, asked: Asking) -> Look:
    words = _("Look first. There is no hurry.")

    def draw(canvas: Canvas) -> None:
        _draw_question(scene, asked, words, colours.GOLD, canvas)
        canvas.upright(IN_PLACE_OF_KEYS)
        canvas.sprite(IN_PLACE_OF_KEYS, icon("look"), scale=2)

    return Look(draw, LOOK_SECONDS, words, matters=True)


def _draw_dots(question: Question, canvas: Canvas) -> None:
    canvas.title(_("A quick look"))
    narrate(canvas, _("All at once!"), colours.GOLD)
    frames = [question.dots[start : start + TEN] for start in range(0, len(question.dots), TEN)]
    top = 2 if len(frames) > 1 else 6
    canvas.sprite(Box(0, top, WIDTH, 3), numerals(question, small=True))
    for number, dots in enumerate(frames):
        canvas.sprite(Box(0, top + 3 + 9 * number, WIDTH, 9), ten_frames(dots), scale=2)


def _find_the_helper(scene: Scene, asked: Asking, question: Sum) -> Script[None]:
    helper, offered = helper_of(question.fact), no_help_for(question.fact)
    offered.insert(question.expected % (len(offered) + 1), helper)
    items = [Item(each, numerals(str(each).replace(" ", ""), colours.GOLD, True), each.solved) for each in offered]
    words = _("Which sum that you know helps with {sum}?").format(sum=question)
    backdrop = partial(_draw_question, scene, asked, words, colours.CREAM)
    found = (yield from Choose(backdrop, tiles(items, LOWER_HALF.moved(down=0.5)), words)) == helper
    verdict = _("Yes! {helper} is only a step from {sum}.") if found else _("{helper} is nearer to {sum}.")
    verdict = verdict.format(helper=helper.solved, sum=question)

    def draw(canvas: Canvas) -> None:
        _draw_question(scene, asked, verdict, colours.RIGHT if found else colours.GOLD, canvas)
        canvas.upright(HELPER)
        canvas.sprite(HELPER, numerals(helper.solved, colours.RIGHT))

    yield from Choose(draw, [go_on_button()], verdict)
