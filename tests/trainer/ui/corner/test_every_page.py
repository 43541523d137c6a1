"""Every window of the corner, painted in Chromium."""

import json

import pytest

from content.i18n import in_language
from tests.support.axe import serious_faults  # noqa: F401
from tests.support.bare_page import CORNER, open_bare_page
from tests.support.browser import browser  # noqa: F401
from tests.support.child import TABLET, UPRIGHT_PHONE
from tests.support.corner_tour import MISFITS, at_home, at_school
from tests.support.corner_views import Visitor
from trainer.ui.corner.menu import PAGES


@pytest.mark.slow
@pytest.mark.parametrize(("tour", "code", "axed"), [(at_school, "en", TABLET), (at_home, "ru", UPRIGHT_PHONE)])
async def test_every_window_suits_a_finger_and_passes_axe(browser, serious_faults, services, tour, code, axed):  # noqa: F811
    with in_language(code):
        views = tour(services)
    offered = [page for page in PAGES if (page.on_device if tour is at_home else not page.local_only)]
    assert {"PickPig", *(page.__name__ for page in offered)} <= {place[0] for place in views}
    assert len(views) > 40
    page, faults = await browser.new_page(reduced_motion="reduce"), {}
    page.on("pageerror", lambda error: faults.update(error=error))
    await open_bare_page(page, lambda _message: [], CORNER)
    for size in (UPRIGHT_PHONE, TABLET):
        await page.set_viewport_size(size)
        for place, view in views.items():
            await page.evaluate("(view) => corner.receive(JSON.parse(view))", json.dumps(view))
            found = await page.evaluate(MISFITS) + (await serious_faults(page) if size == axed else [])
            faults |= {(size["width"], place): found} if found else {}
    assert faults == {}


async def test_a_tile_that_is_scrolled_to_is_not_under_the_header(browser, services, mia):  # noqa: F811
    page = await browser.new_page(viewport=UPRIGHT_PHONE)
    await open_bare_page(page, lambda _message: [], CORNER)
    view = json.dumps(Visitor(services).come_in().whole_view)
    await page.evaluate("(view) => corner.receive(JSON.parse(view))", view)
    tile = page.locator(".tiles button").first
    await page.evaluate("() => scrollTo(0, document.body.scrollHeight)")
    assert (await tile.bounding_box())["y"] < 0
    await tile.evaluate("(tile) => tile.scrollIntoView({ block: 'nearest' })")
    assert (await tile.bounding_box())["y"] >= (await page.locator("header").bounding_box())["height"]
