"""Plays the real app through Textual's pilot, by what is on the screen."""

import re
from contextlib import asynccontextmanager

from lessons.answers import Activity
from lessons.questions import read_logged
from trainer.practice.sitting import Request
from trainer.ui.activities import start
from trainer.ui.app import TenPigsApp
from trainer.ui.home.script import home
from trainer.ui.stage.context import AppContext, Platform
from trainer.ui.stage.question import Ask

SIDE = r"(?:\d+|\?)(?: [+−] (?:\d+|\?))*"
SUM = re.compile(f"{SIDE} = {SIDE}")
NO_SUM = re.compile(r"(\d+) → \?")


def open_question(text):
    """The plain question line on a screen and its right answer, or None."""
    for line in SUM.findall(text):
        if "?" in line and (question := read_logged(line.removesuffix(" = ?"), 0)):
            return line, question.expected
    card = NO_SUM.search(text)
    return card and (card[0], int(card[1]))


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        if self.app.failure:
            raise self.app.failure
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def question(self):
        return open_question(self.text)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def click_at(self, x, y, times=1):
        await self.pilot.click(offset=(x, y), times=times)

    async def click(self, words):
        """Click where these words stand."""
        places = [(line.index(words), y) for y, line in enumerate(self.text.split("\n")) if words in line]
        assert places, f"{words!r} is not on the screen:\n{self.text}"
        await self.click_at(*places[-1])

    async def click_button(self, key, times=1):
        """Click a button that has a picture and no words, such as a digit, `ok` or `choice-0`."""
        columns, rows = next(button[:2] for button in self.app.screen.picture.canvas.buttons if button[2] == key)
        await self.click_at(columns[len(columns) // 2], rows[len(rows) // 2], times)

    async def answer(self, number):
        await self.press(*str(number), "enter")

    async def play_until(self, done, limit=1500):
        """Enter and right answers, until `done(text)` holds."""
        for _ in range(limit):
            if done(text := self.text):
                return
            step = getattr(getattr(self.app.screen, "player", None), "step", None)
            if question := open_question(text):
                await self.answer(question[1])
            elif isinstance(step, Ask):  # a story or things to count, whose line does not tell the answer
                await self.answer(step._asked.question.expected)
            else:
                await self.press("enter")
        raise AssertionError(f"Play did not get past:\n{self.text}")

    async def reach(self, words):
        await self.play_until(lambda text: words in text)

    async def reach_sum(self):
        await self.play_until(lambda text: (question := open_question(text)) and "→" not in question[0])
        return self.question


def share_on_loopback(context):
    from trainer.web import addresses, hosting

    return hosting.share(context, addresses.Address(port=0))


@asynccontextmanager
async def running(services, opening=None, size=(80, 24), served_class=None, **context_fields):
    """The app at its home screen, or at `opening`: a child and a function from the visit to a script."""
    context_fields["served_class_id"] = served_class and services.store.classes.find(served_class).id
    context = AppContext(services, **{"platform": Platform(share=share_on_loopback), **context_fields})
    async with TenPigsApp(context, home(context, opening)).run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(pilot)


def opening_at(activity, children, topic="", rivals=None):
    request = Request(Activity(activity), tuple(child.id for child in children), topic, rivals, free=True)
    return children[0], lambda context: start(context, request)
