"""A finger's way through all of the children's screens. None is listed here: new ones are found."""

from types import SimpleNamespace
from unittest.mock import patch

from content.stations import PAIRS_OF_TEN, all_lessons
from lessons.answers import Activity
from lessons.help import Asking, Lead
from lessons.questions import read_sum
from tests.support.finger import Finger
from trainer.practice import shop
from trainer.practice.attendance import OWN_TABLETS
from trainer.practice.cards.topics import topic_of
from trainer.practice.settings import change
from trainer.practice.sitting import Request
from trainer.practice.standing import place
from trainer.ui.activities import SCRIPTS, MenuEntry, start
from trainer.ui.browser.frames import Frames
from trainer.ui.home.celebration import celebrate_first_year
from trainer.ui.home.menu import open_entry
from trainer.ui.home.script import home
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.players import own_pig
from trainer.ui.stage.context import AppContext, Platform
from trainer.ui.stage.leads import lead_in
from trainer.ui.stage.player import stars_of
from trainer.ui.stage.question import Ask
from trainer.ui.stage.steps import GrownUps
from trainer.ui.stage.stopwatch import Stopwatch

FEWEST_VISITS, MOST_VISITS = 80, 300


def at_the_menu(_context):
    return MenuEntry.HOME
    yield


# The deal follows the child's pace, and a test must not follow the computer's.
@patch.object(Stopwatch, "seconds", lambda _watch: 3.0)
def tour(finger, services, child, until=lambda: True):
    """Three days, every lesson, activity and lead, two tables to 100, and then the menus `until` that holds."""
    change(services.store, child, {"reward": "always"}, services.now())
    context = finger.context = AppContext(services, Platform(touch=True))
    learner = services.learner(child.id)
    context.turn_to(learner)
    for _day in range(3):
        services.now.advance(days=1)
        for _part_of_the_day in range(6):
            assert finger.play(open_entry(context, learner, MenuEntry.TODAY))
    requests = [Request(Activity.LESSON, (child.id,), each, again=bool(n % 2)) for n, each in enumerate(all_lessons())]
    for request in [
        *requests,
        *(Request(activity, (child.id,)) for activity in SCRIPTS if activity not in OWN_TABLETS),
    ]:
        assert finger.play(start(context, request)), f"Taps do not finish {request}"
    for lead in (Lead.LOOK, Lead.GLANCE, Lead.HELPER):
        for question in map(read_sum, ("4 + 3", "8 + 7")):
            scene = card_scene(lambda canvas: canvas.title("10"), question)
            assert finger.play(lead_in(scene, Asking(question, dots=lead is Lead.LOOK, lead=lead)))
    assert finger.play(celebrate_first_year(own_pig(learner), child.name))
    place(services.store, [child], "big-minus", services.now())
    for table in ("tens", "down-big-hundred"):
        finger.chapter = table
        assert finger.play(start(context, Request(Activity.TEN_PIGS, (child.id,), topic_of(table, short=True))))
    finger.chapter = ""
    # The finger takes the map's pages for one screen, and all things on offer for one, so it is helped to these.
    place(services.store, [child], PAIRS_OF_TEN, services.now())
    for is_worn in (False, True):
        offers = shop.stock(learner, services.now()).offers
        shop.buy(learner, next(it.thing for it in offers if bool(it.thing.worn_on) == is_worn), services.now())
    for visit in range(MOST_VISITS):
        finger.explore(home(context, (child, at_the_menu) if visit % 8 else None), 25)
        if visit > FEWEST_VISITS and until():
            break


class Photographer(Finger):
    """Keeps a page's frame of each screen that it comes to, by a name for that screen."""

    def __init__(self, random):
        super().__init__(random)
        self.frames = {}

    def _follow(self, script, taps, exploring):
        return self._tap_through(script, taps, exploring)  # without noting each call, which is slow

    def _inspect(self, step, place):
        pass

    def _arrive(self, step, screen, last):
        super()._arrive(step, screen, last)
        where = [f"{code.co_name}:{line}" for code, line in screen[1][:-1]]
        if isinstance(step, Ask):
            asked = step._asked
            where = [
                *([] if asked.help else where),
                type(asked.question).__name__,
                type(step._scene).__name__,
                getattr(step._scene.backdrop, "__qualname__", ""),
                asked.help.name,
            ]
        name = " ".join([self.chapter, type(step).__name__, *where, "+" * (len(getattr(step, "choices", ())) // 5)])
        if name not in self.frames and not isinstance(step, GrownUps):
            step.progress, stars = 1, stars_of(self.context.learner)
            player = SimpleNamespace(
                step=step, draw=step.draw, steps=len(self.frames) + 1, stars=stars, waits_for_key=False
            )
            self.frames[name] = Frames(self.context, player).next()
