from random import Random

import pytest

from content.i18n import set_language
from tests.support.driver import running
from tests.support.monkey import monkey_with
from trainer.practice.settings import change
from trainer.ui.activities import MenuEntry
from trainer.ui.home.menu import open_entry


@pytest.mark.parametrize("entry", MenuEntry, ids=lambda entry: entry.name)
@pytest.mark.slow
async def test_no_key_click_or_size_breaks_a_childs_screen(services, entry):
    random = Random(entry.name)
    set_language(random.choice(["en", "ru"]))
    child = services.store.learners.add("李明 [/] with a very long name indeed", services.now())
    services.store.learners.add("Zoë", services.now())
    change(services.store, child, {"reward": "always"}, services.now())
    async with running(
        services, (child, lambda context: open_entry(context, services.learner(child.id), entry))
    ) as app:
        await monkey_with(app, random)
        assert app.app.failure is None
