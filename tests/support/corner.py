"""Finds its way about the grown-ups' corner by what is on the screen."""

import re
import time
from contextlib import asynccontextmanager

from textual import events

from content.i18n import _
from tests.support.driver import Driver, running
from trainer.ui.home.children import GROWN_UPS
from trainer.ui.terminal.corner.screens import BusyScreen

PATIENCE = 30


class GrownUp(Driver):
    @property
    def words(self):
        """The screen's words in one line, so that it does not matter where a sentence wraps."""
        window = self.app.screen.query(".window")
        x, y, width, height = window.first().content_region if window else self.app.screen.region
        return " ".join(word for line in self.text.split("\n")[y : y + height] for word in line[x : x + width].split())

    async def rest(self):
        """Until slow work is done, and the screen has come to rest."""
        deadline, before = time.monotonic() + PATIENCE, None
        while isinstance(self.app.screen, BusyScreen) or self.text != before:
            assert time.monotonic() < deadline, f"Still at work:\n{self.text}"
            before = self.text
            await self.pilot.pause(0.01)

    async def press(self, *keys):
        await super().press(*keys)
        await self.rest()

    async def tap(self, *labels):
        """A school's page is reached through "For teachers", as long as there is no class."""
        for label in labels:
            if label not in self.text and _("For teachers") in self.text and not self.app.screen.query(".window"):
                await self.tap(_("For teachers"))
            await self.click(label)
            await self.rest()

    async def second_click(self, label):
        """The half of a double click that comes after the screen has changed."""
        button = next(each for each in self.app.screen.query("Button") if str(each.label) == label)
        button.post_message(events.Click(button, 1, 1, 0, 0, 1, False, False, False, chain=2))
        await self.rest()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.rest()

    async def fill_in(self, text):
        """Replaces what the line offers."""
        await self.paste(text)
        await self.press("enter")

    async def knock(self):
        await self.click_at(GROWN_UPS.x + 5, GROWN_UPS.y)
        await self.rest()

    async def come_in(self, pin=None):
        await self.knock()
        await self.answer(pin or self.product)

    @property
    def product(self):
        first, second = re.search(r"(\d) × (\d)", self.text).groups()
        return int(first) * int(second)


@asynccontextmanager
async def at_home(services, **context_fields):
    async with running(services, **context_fields) as driver:
        yield GrownUp(driver.pilot)


@asynccontextmanager
async def in_corner(services, pin=None, **context_fields):
    async with at_home(services, **context_fields) as grown_up:
        await grown_up.come_in(pin)
        yield grown_up
