"""A child's whole day in Chromium, upright on a phone, by the buttons' names alone."""

from tests.support.browser import browser  # noqa: F401
from tests.support.child import UPRIGHT_PHONE, touch_screen
from tests.support.tablet import hosted
from trainer.store.events import DayFinished


async def test_a_day_is_played_from_the_code_to_the_goodbye(browser, store, children, codes):  # noqa: F811
    child = await touch_screen(browser.new_context, UPRIGHT_PHONE)
    with hosted(store, seed=1) as hosting:
        await child.page.goto(hosting.urls()[0])
        await child.tap(*codes["1B"], "Mia", "Yes, it's me", "Today")
        await child.play_until(lambda text: "All done for today" in text)
    assert not child.errors
    assert len(store.events.of(children["Mia"].id, DayFinished)) == 1
    assert len(list(store.answers.of(children["Mia"].id))) >= 10
