"""The stage in Chromium, with a tab behind it."""

import pytest

from tests.support.bare_page import open_bare_page
from tests.support.browser import browser  # noqa: F401
from tests.support.child import UPRIGHT_PHONE, touch_screen
from trainer.ui.browser.tab import Tab


@pytest.fixture
def open_page(browser, services):  # noqa: F811
    async def opened(size=UPRIGHT_PHONE, **options):
        child = await touch_screen(browser.new_context, size, **options)
        await open_bare_page(child.page, Tab(services).receive)
        await child.see("Who is playing?")
        return child

    return opened


async def test_a_day_is_played_upright_on_a_phone_by_the_buttons_names(open_page, store, mia):
    child = await open_page()
    await child.tap("Mia", "Today")
    await child.play_until(lambda text: "All done for today" in text)
    answers = list(store.answers.of(mia.id))
    assert len(answers) >= 10
    assert all(each.right for each in answers)
    assert child.errors == []
