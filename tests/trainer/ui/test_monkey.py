"""Random keys, clicks and window sizes on every screen. `HYPOTHESIS_PROFILE=long` runs it for long."""

from random import Random

import pytest
from hypothesis import settings

from content.words import set_language
from tests.driver import running
from trainer.practice.settings import change
from trainer.ui.home.menu import start
from trainer.ui.things import Thing

KEYS = [
    *["enter"] * 8,
    *"0123456789",
    *["left", "right", "up", "down"] * 2,
    "escape",
    "backspace",
    "tab",
    "space",
    *"?я[é",
]
SIZES = [(80, 24), (80, 24), (81, 25), (120, 30), (121, 37), (200, 50), (240, 24), (80, 60), (79, 24), (3, 2)]
DEEDS = settings.default.max_examples


async def monkey_with(app, random, deeds):
    for _ in range(deeds):
        if not app.app.is_running or app.app._exit:
            return
        luck = random.random()
        if luck < 0.08:
            await app.pilot.resize_terminal(*random.choice(SIZES))
        elif luck < 0.3:
            await app.click_at(random.randrange(app.app.size.width), random.randrange(app.app.size.height))
        elif luck < 0.6 and app.question:
            await app.answer(app.question[1])
        else:
            await app.press(random.choice(KEYS))
        assert app.text.strip() or app.app.size.height < 24


@pytest.mark.parametrize("thing", Thing, ids=lambda thing: thing.name)
async def test_no_key_click_or_size_breaks_a_childs_screen(room, thing):
    random = Random(thing.name)
    set_language(random.choice(["en", "ru"]))
    child = room.store.learners.add("李明 [/] with a very long name indeed", room.now())
    room.store.learners.add("Zoë", room.now())
    change(room.store, child, {"reward": "always"}, room.now())
    async with running(room, (child, lambda visit: start(visit, child, thing))) as app:
        await monkey_with(app, random, DEEDS)
        assert app.app.failure is None
