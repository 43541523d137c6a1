"""The corner's words on a family's tablet. What it does there is tested on the site itself."""

import re

import pytest

from tests.support.corner import in_corner
from trainer.store.pin import set_pin
from trainer.ui.corner.menu import PAGES
from trainer.ui.stage.context import Platform
from trainer.web.site.alone import ThisDevice

NOT_THERE = "[Cc]omputer|tenpigs |Class list|Classes|Share with"


@pytest.fixture
def platform(services):
    return Platform(device=ThisDevice(services), touch=True)


@pytest.mark.parametrize("names", [[], ["Mia"]])
async def test_no_page_speaks_of_a_computer_or_of_a_page_that_is_not_offered(services, platform, names):
    for name in names:
        services.store.learners.add(name, services.now())
    async with in_corner(services, platform=platform) as parent:
        menu, seen = parent.app.screen, parent.words
        for page in (page for page in PAGES if page.on_device):
            await parent.tap(page.summary)
            seen += parent.words
            while parent.app.screen is not menu:
                await parent.press("escape")
    assert ("There are no children yet." if not names else "Language As on this device") in seen
    assert re.findall(NOT_THERE, seen) == []


@pytest.mark.parametrize("taps", [("This device", "for all children"), ("Keep children out", "Remove the PIN")])
async def test_no_dialog_speaks_of_a_computer(services, platform, taps):
    set_pin(services.store, "2468", "2468")
    async with in_corner(services, "2468", platform=platform) as parent:
        await parent.tap(*taps)
        assert "Cancel" in parent.words
        assert re.findall(NOT_THERE, parent.words) == []
