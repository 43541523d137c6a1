from random import Random

import platformdirs
import pytest

from content.i18n import _, set_language
from tests.support.corner import in_corner
from tests.support.monkey import DEEDS, monkey_with
from tests.support.players import OPENERS, answer
from trainer.store.pin import remove_pin
from trainer.ui.corner.files import FileDialog
from trainer.ui.corner.menu import PAGES

DEEDS_A_VISIT = 20


@pytest.fixture(autouse=True)
def fenced_in(monkeypatch, papers):
    """The monkey may save files, make shortcuts and share, but only in the test's folder and on loopback."""
    for place in ("user_desktop_path", "user_data_path"):
        monkeypatch.setattr(platformdirs, place, lambda: papers)
    monkeypatch.setattr(FileDialog, "_go_up", lambda _dialog: None)
    monkeypatch.setattr("webbrowser.open", lambda _url: None)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.__name__)
async def test_no_key_click_or_size_breaks_a_page_of_the_corner(services, page):
    random = Random(page.__name__)
    # Escape soon leads out of the page, so a long run comes back to it often.
    for _context in range(max(1, DEEDS // DEEDS_A_VISIT // 4)):
        set_language(random.choice(["en", "ru"]))
        remove_pin(services.store)
        child = services.store.learners.add("李明 [/] <b> with a very long name", services.now(), class_name="1[/]")
        answer(OPENERS["round"](services, child.id), 2)
        async with in_corner(services) as grown_up:
            await grown_up.tap(_(page.summary))
            await monkey_with(grown_up, random, DEEDS_A_VISIT)
            assert grown_up.app.failure is None
