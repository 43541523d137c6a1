"""A round of sums with the cards."""

from functools import partial

from content.errors import Refusal
from content.i18n import N_, _
from content.pigs import pig
from content.sprites import Sprite, sprite
from lessons.questions import TEN
from trainer.practice.round import PLACEMENT, QUESTIONS, RECALL, WARM_UP, Round
from trainer.practice.sitting import Request
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing, sums_praise
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, sit
from trainer.ui.stage.pictures import draw_progress, icon, side_by_side
from trainer.ui.stage.question import answer, reveal
from trainer.ui.stage.steps import Script

# The rounds of today's plan, which do not come again.
TITLES = {PLACEMENT: N_("First sums"), WARM_UP: N_("Warm-up"), RECALL: N_("Without counting")}


def play_round(context: AppContext, request: Request) -> Script[MenuEntry]:
    opening = partial(Round.open, context.services, request.children[0], request.topic, request.sums)
    while True:
        try:
            sitting = yield from retrying(opening)
        except Refusal:
            return MenuEntry.HOME  # a grown-up has lowered `max` since the round began
        if not (yield from sit(context, sitting, partial(_play, context, sitting))):
            return MenuEntry.HOME
        if (chosen := (yield from _close(sitting))) is not MenuEntry.ROUND:
            return chosen


def _close(sitting: Round) -> Script[MenuEntry]:
    count = len(sitting.results)
    prize = side_by_side(_pigs(count), icon("trophy"), gap=2)
    headline = _("Ten sums, ten happy pigs!") if count == QUESTIONS else _("A happy pig for every sum!")
    went_well = sums_praise(sum(sitting.results), sitting.state.worked_out)
    again = None if sitting.saved.topic in TITLES else MenuEntry.ROUND
    return (yield from closing(prize, headline, went_well, again))


def _play(context: AppContext, sitting: Round) -> Script[None]:
    title = _(TITLES.get(sitting.saved.topic, N_("Ten sums") if sitting.state.length == QUESTIONS else N_("Sums")))
    while sitting.asking:
        question = sitting.asking.question
        done, total = len(sitting.results), sitting.likely_length
        before, after = (partial(draw_progress, title=title, done=each, total=total) for each in (done, done + 1))
        asked = yield from answer(context, sitting, card_scene(before, question))
        yield from reveal(card_scene(after, question), asked)


def _pigs(count: int) -> Sprite:
    """One for each sum, however many tries it took: in fives as in a ten-frame, and smaller when there are many."""
    pigs = [pig(number, small=True) for number in range(count)] if count <= TEN else [sprite("dice/pig")] * count
    in_a_row, across, down = 5 if count <= 15 else TEN, pigs[0].width + 1, pigs[0].height + 1
    frame = Sprite.blank(min(in_a_row, count) * across - 1, -(-count // in_a_row) * down - 1)
    for number, each in enumerate(pigs):
        frame = frame.paste(each, number % in_a_row * across, number // in_a_row * down)
    return frame
