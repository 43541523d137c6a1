"""A round of ten questions with the cards."""

from functools import partial

from content.pigs import pig
from content.ranges import Range
from content.sprites import Sprite
from content.words import _
from lessons.questions import Sum
from trainer.practice.round import QUESTIONS, Round
from trainer.ui.closing import PICTURE, closing, sums_praise
from trainer.ui.lessons.pictures import draw_progress
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.pictures import icon, side_by_side
from trainer.ui.stage.question import answer, reveal
from trainer.ui.stage.sittings import saving, sit
from trainer.ui.stage.steps import Script
from trainer.ui.stage.visit import Visit
from trainer.ui.things import Thing


def play_round(visit: Visit, learner_id: str, number_range: Range | None = None) -> Script[Thing]:
    """Returns what the child wants next."""
    sitting = yield from saving(partial(Round.open, visit.room, learner_id, number_range))
    if not (yield from sit(visit, sitting, partial(_play, visit, sitting))):
        return Thing.HOME
    right = sum(sitting.results)
    prize = side_by_side(_ten_pigs(), icon("trophy"), gap=4)

    def picture(canvas: Canvas) -> None:
        canvas.sprite(PICTURE, prize)

    went_well = sums_praise(right, QUESTIONS - right)
    return (yield from closing(visit, picture, _("Ten sums, ten happy pigs!"), went_well, again=Thing.ROUND))


def _play(visit: Visit, sitting: Round) -> Script[None]:
    visit.turn_to(sitting.host)
    while sitting.asking and isinstance(question := sitting.asking.question, Sum):
        done = len(sitting.results)
        asked = yield from answer(visit, sitting, card_scene(partial(_draw_top_bar, done=done), question))
        yield from reveal(card_scene(partial(_draw_top_bar, done=done + 1), question), asked)


def _draw_top_bar(canvas: Canvas, done: int) -> None:
    draw_progress(canvas, _("Ten sums"), done, QUESTIONS)


def _ten_pigs() -> Sprite:
    """One for each sum, however many tries it took, standing as in a ten-frame."""
    frame = Sprite.blank(54, 17)
    for number in range(QUESTIONS):
        frame = frame.paste(pig(number, small=True), number % 5 * 11, number // 5 * 9)
    return frame
