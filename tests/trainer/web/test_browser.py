"""Real Chromium, with a tablet's size and touch."""

import json
from itertools import product

import pytest

from tests.support.axe import serious_faults  # noqa: F401
from tests.support.browser import browser  # noqa: F401
from tests.support.child import UPRIGHT_PHONE, UPRIGHT_TABLET, touch_screen
from tests.support.driver import open_question
from tests.support.tablet import hosted, tablet
from trainer.practice.settings import change
from trainer.store.codes import change_code
from trainer.store.pin import set_pin
from trainer.store.stamps import local_now
from trainer.web import pages


@pytest.fixture
async def child(browser):  # noqa: F811
    child = await touch_screen(browser.new_context)
    yield child
    assert not child.errors


async def test_a_child_signs_in_plays_reloads_and_is_in_the_report(child, site, codes, tenpigs):
    await child.page.goto(f"{site}/?ping={site}/pinged")
    await child.type_code("000000")
    await child.page.get_by_text("That is not the code.").wait_for()
    await child.page.wait_for_url(f"{site}/")
    await child.type_code(codes["1B"])
    await child.tap("Zoë", "Yes, it's me", "Ten sums")
    await child.play_until(open_question)
    await child.answer((await child.wait_for(open_question))[1])
    await child.see("✓")
    await child.play_until(open_question)
    line, right = await child.wait_for(open_question)
    said = await child.page.evaluate("said")
    assert {voice for voice, _words in said} == {"device"}
    assert any("Is this you, Zoë?" in words for _voice, words in said)

    await child.page.set_viewport_size(UPRIGHT_TABLET)
    await child.page.reload()
    assert await child.wait_for(open_question) == (line, right)
    await child.answer(right + 1)
    await child.see("Not yet")

    (zoe,) = json.loads(tenpigs("report", "--learner", "Zoë", "--format", "json").out)["learners"]
    assert [sum(counts[key] for counts in zoe["ranges"].values()) for key in ("answers", "wrong")] == [2, 1]
    assert child.page.url == f"{site}/{codes['1B']}"
    assert all(url.startswith(site) and not url.startswith(f"{site}/pinged") for url in child.requests)


async def test_the_page_waits_for_a_seat_and_rides_out_a_restart(child, store, codes):
    with hosted(store, connections=1) as hosting:
        link = f"{hosting.address.urls()[0]}/{codes['1B']}"
        async with tablet(link):
            await child.page.goto(link)
            await child.page.get_by_text("Every seat is taken.").wait_for()
        await child.tap("Mia", "Yes, it's me", "Ten sums")
        await child.play_until(open_question)
        question = await child.wait_for(open_question)
    await child.page.get_by_text("Looking for the pigs…").wait_for()
    with hosted(store, port=hosting.address.port):
        assert await child.wait_for(open_question) == question
        change_code(store, "1B")
        await child.page.get_by_text("Type your class's code.").wait_for()


async def test_a_page_that_outlives_an_update_of_the_host_loads_itself_afresh(child, store, codes, monkeypatch):
    with hosted(store) as hosting:
        await child.page.goto(f"{hosting.urls()[0]}/{codes['1B']}")
        await child.tap("Mia", "Yes, it's me")
        old = await child.page.get_attribute("body", "data-static")
    newer = pages.static_files() | {"more.js": b"//"}
    monkeypatch.setattr(pages, "static_files", lambda: newer)
    with hosted(store, port=hosting.address.port):
        await child.page.wait_for_selector(f"body:not([data-static='{old}'])", state="attached")
        await child.see("What shall we do?")


async def test_a_page_that_has_dozed_off_is_woken_by_a_tap_and_asks_who_is_playing(child, store, codes, serious_faults):  # noqa: F811
    with hosted(store) as hosting:
        await child.page.goto(link := f"{hosting.urls()[0]}/{codes['1B']}")
        await child.tap("Mia", "Yes, it's me")
        tab = await child.page.evaluate("JSON.parse(sessionStorage[location.pathname]).tab")
        async with tablet(link, tab=tab):  # which puts the page to sleep at once, as the idle limit would
            await child.see("having a nap")
        assert await child.names() == ["Wake them up"]
        assert await serious_faults(child.page) == []
        await child.tap("Wake them up")
        await child.see("Who is playing?")


async def test_the_keypad_fits_a_phone_and_a_screen_reader(child, site, serious_faults):  # noqa: F811
    await child.page.set_viewport_size(UPRIGHT_PHONE)
    await child.page.goto(site)
    assert await child.names() == [*"1234567890", "Rub out"]
    for button in await child.page.get_by_role("button").all():
        box = await button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["y"] + box["height"] <= UPRIGHT_PHONE["height"]
    assert await serious_faults(child.page) == []


async def open_the_corner(child, store, link):
    set_pin(store, "2580", "2580")
    await child.page.goto(link)
    await child.tap("Grown-ups")
    await child.see("Type the PIN.")
    await child.page.keyboard.type("2580\n")


async def test_the_corner_stays_shut_with_no_pin_and_leads_back_to_the_game(child, link):
    await child.page.goto(link)
    await child.tap("Grown-ups")
    await child.see("stays shut until it has a PIN")
    await child.tap("OK", "Mia")
    await child.see("Is this you, Mia?")


async def test_the_picture_is_still_there_when_the_tablet_has_been_turned(child, link):
    await child.page.goto(link)
    await child.see("Who is playing?")
    await child.page.set_viewport_size(UPRIGHT_TABLET)
    await child.page.wait_for_selector("#stage.upright")
    is_painted = "(c) => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    assert await child.page.locator("canvas.picture").evaluate(is_painted)


async def test_a_report_is_made_apart_and_downloaded(child, store, link):
    await open_the_corner(child, store, link)
    await child.see("Who is here")
    assert "Share with my class" not in await child.text()
    await child.tap("Report", "Class 1B", "Download")
    await child.page.get_by_role("button", name="JSON").tap()
    async with child.page.expect_download() as waiting:
        await child.page.get_by_role("link", name="Download").tap()
    download = await waiting.value
    assert download.suggested_filename == f"Report Class 1B {local_now():%Y-%m-%d}.json"
    report = json.loads((await download.path()).read_text(encoding="utf-8"))
    assert [each["name"] for each in report["learners"]] == ["Mia", "Zoë"]


async def test_a_long_list_reaches_the_host_whole(child, store, link):
    names = [f"Александра {''.join(letters).title()}ова" for letters in product("бвгдклмн", "аеиоу", repeat=2)]
    pasted = "Name\tNote\n" + "".join(f"{name}\t{'заметка ' * 30}\n" for name in names)
    assert len(pasted.encode()) > 750_000
    await open_the_corner(child, store, link)
    await child.tap("Class list", "Paste a list")
    await child.page.get_by_role("textbox").evaluate("(box, text) => (box.value = text)", pasted)
    await child.tap("Preview", "Add them")
    await child.see("Saved.")
    assert {each.name for each in store.learners.in_class("1B")} == {"Mia", "Zoë", *names}


async def test_the_keypad_speaks_as_the_browser_does_and_the_link_as_the_class_does(child, store, site, codes):
    change(store, "1B", {"language": "ru", "speech": "off"}, local_now())
    await child.page.goto(site)
    await child.page.get_by_text("Type your class's code.").wait_for()
    await child.type_code(codes["1B"])
    await child.see("Кто играет?")
    await child.tap("Zoë")
    await child.page.locator("[lang=ru]#stage").get_by_text("Это ты").first.wait_for()
    assert await child.page.evaluate("[document.documentElement.lang, said]") == ["ru", []]


@pytest.mark.parametrize("lack", ["modules", "syntax"])
async def test_a_browser_that_is_too_old_is_told_so(browser, link, lack):  # noqa: F811
    page = await browser.new_page()
    if lack == "syntax":
        await page.route("**/page.js", lambda route: route.fulfill(body="a ?!= b", content_type="text/javascript"))
    else:
        await page.add_init_script("delete HTMLScriptElement.prototype.noModule")
    await page.goto(link)
    await page.get_by_text("This browser is too old").click()  # which works only on what nothing covers


async def test_a_script_that_is_lost_on_the_way_is_fetched_again(child, link):
    await child.page.route("**/page.js", lambda route: route.abort(), times=1)
    await child.page.goto(link)
    await child.see("Who is playing?")
