from random import Random

import pytest

from content.words import set_language
from tests.driver import running
from tests.monkey import monkey_with
from trainer.practice.settings import change
from trainer.ui.home.menu import start
from trainer.ui.things import Thing


@pytest.mark.parametrize("thing", Thing, ids=lambda thing: thing.name)
async def test_no_key_click_or_size_breaks_a_childs_screen(room, thing):
    random = Random(thing.name)
    set_language(random.choice(["en", "ru"]))
    child = room.store.learners.add("李明 [/] with a very long name indeed", room.now())
    room.store.learners.add("Zoë", room.now())
    change(room.store, child, {"reward": "always"}, room.now())
    async with running(room, (child, lambda visit: start(visit, child, thing))) as app:
        await monkey_with(app, random)
        assert app.app.failure is None
