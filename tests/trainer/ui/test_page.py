"""The stage in Chromium, with a tab behind it."""

import asyncio
import json
from random import Random
from types import SimpleNamespace

import pytest

from content.i18n import in_language
from content.sprites import Sprite
from tests.support.axe import serious_faults  # noqa: F401
from tests.support.bare_page import MISFITS, open_bare_page
from tests.support.browser import browser  # noqa: F401
from tests.support.child import PHONE, TABLET, UPRIGHT_PHONE, touch_screen
from tests.support.driver import open_question
from tests.support.tour import Photographer, tour
from trainer.ui import colours
from trainer.ui.browser.frames import Frames
from trainer.ui.browser.tab import Tab
from trainer.ui.home.script import home
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.steps import Motion
from trainer.ui.table.view import HAND, PARTS, STACK

# Screens with the same kinds of element in the same colours are the same to axe-core, which is slow.
LOOK = """() => [...new Set([...document.querySelectorAll(".stage, .stage *")].map((each) => {
    const { color, backgroundColor } = each.style, unnamed = each.ariaLabel === "";
    const isMisnamed = each.matches("button") && !each.ariaLabel.includes(each.innerText);
    return each.checkVisibility() && [each.tagName, each.className, color, backgroundColor, unnamed, isMisnamed].join();
}))].sort().join()"""
RED_PATCH = """() => {
    const canvas = document.querySelector(".picture"), columns = new Set(), rows = new Set();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let area = 0;
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
        if (data[4 * pixel] < 255) continue;
        columns.add(pixel % canvas.width);
        rows.add(Math.floor(pixel / canvas.width));
        area++;
    }
    return [columns.size, rows.size, area];
}"""
FOCUSED = "() => [document.activeElement.ariaLabel, getComputedStyle(document.activeElement).outlineStyle]"


@pytest.fixture
def open_page(browser, services):  # noqa: F811
    async def opened(size=UPRIGHT_PHONE, lag=0, **options):
        child, tab = await touch_screen(browser.new_context, size, **options), Tab(services)

        async def receive(message):
            await asyncio.sleep(lag)
            return tab.receive(message)

        await open_bare_page(child.page, receive)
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


@pytest.mark.parametrize(("code", "axed"), [("en", UPRIGHT_PHONE), ("ru", TABLET)])
async def test_every_screen_suits_a_finger_and_has_no_serious_fault(browser, serious_faults, services, mia, code, axed):  # noqa: F811
    photographer = Photographer(Random(1))
    with in_language(code):
        tour(photographer, services, mia)
        for number in range(35):
            services.store.learners.add(f"{('Александра', 'Christopher')[number % 2]} {number}", services.now())
        photographer.explore(home(photographer.context), 1)
    assert len(photographer.frames) > 80
    faults = {}
    for size in (UPRIGHT_PHONE, TABLET, PHONE):
        child = await touch_screen(browser.new_context, size)
        await open_bare_page(child.page, lambda _message: [])
        looks_axed = set()
        for name, frame in photographer.frames.items():
            await child.page.evaluate("(frame) => stage.receive(JSON.parse(frame))", json.dumps(frame))
            found = await child.page.evaluate(MISFITS)
            if size == axed and (look := await child.page.evaluate(LOOK)) not in looks_axed:
                looks_axed.add(look)
                found += await serious_faults(child.page)
            faults |= {(size["width"], name): found} if found else {}
        assert child.errors == []
    assert faults == {}


async def test_no_line_of_a_sentence_ends_inside_a_sum(open_page):
    child = await open_page()
    words = "Now you know " + ", ".join(["16 − 9", "10 + 10 = 20", "7 + ? = 10"] * 3)
    view = {"sentences": [{"words": words, "colour": "#fff", "align": "centre"}]}
    frame = {"type": "frame", "step": 1, "sprites": {}, "seconds": 0, "views": [view]}
    await child.page.evaluate("(frame) => stage.receive(frame)", frame)
    await child.see(words)
    lines = "(sums) => sums.map((each) => each.getClientRects().length)"
    assert await child.page.locator(".sentence .sum").evaluate_all(lines) == [1] * 9


async def test_a_card_stays_whole_as_it_flies_between_the_parts_of_an_upright_table(browser, services):  # noqa: F811
    child = await touch_screen(browser.new_context, UPRIGHT_PHONE)
    await open_bare_page(child.page, lambda _message: [])

    def draw(canvas, progress):
        canvas.upright(*PARTS)
        for part in PARTS:
            canvas.panel(part, colours.BAR)
        canvas.flying(HAND[2].towards(STACK, progress), Sprite.blank(18, 20, "#ff0000"))

    flight = Motion(draw, 1)
    player = SimpleNamespace(step=flight, draw=flight.draw, steps=1, stars=None, waits_for_key=False)
    frame = Frames(AppContext(services), player).next()
    assert len(frame["views"]) > 5
    for view in frame["views"]:
        await child.page.evaluate("(frame) => stage.receive(JSON.parse(frame))", json.dumps(frame | {"views": [view]}))
        width, height, area = await child.page.evaluate(RED_PATCH)
        assert area == width * height
        assert width / height == pytest.approx(18 / 20, abs=0.03)


async def test_a_double_tap_on_a_card_types_nothing_on_the_keypad_under_it(open_page, mia):
    child = await open_page(TABLET)
    await child.tap("Mia", "10 Pigs")
    await child.play_until(lambda text: "a card" in text)
    card = await child.page.locator("main button").first.bounding_box()
    spot = card["x"] + card["width"] * 0.25, card["y"] + card["height"] * 0.3
    await asyncio.sleep(0.5)
    # By the page's own events, so that a busy machine cannot pull the two taps apart.
    key = await child.page.evaluate(
        """async ([clientX, clientY]) => {
            const step = () => document.querySelector("[data-step]").dataset.step, now = performance.now();
            performance.now = () => now;
            for (let before = step(), taps = 0; taps < 2; taps++) {
                while (taps && step() === before) await new Promise(requestAnimationFrame);
                var target = document.elementFromPoint(clientX, clientY).closest("[data-key]");
                const changedTouches = [new Touch({ identifier: taps, target, clientX, clientY })];
                for (const type of ["touchstart", "touchend"]) {
                    target.dispatchEvent(new TouchEvent(type, { changedTouches, bubbles: true }));
                }
            }
            delete performance.now;
            return target.dataset.key;
        }""",
        spot,
    )
    assert key.isdigit()
    await child.tap("9")
    assert (await child.page.locator(".labels").inner_text()).rstrip().endswith(" 9")


async def test_an_answer_is_timed_by_the_pages_clock_however_slow_the_network(open_page, store, mia, monkeypatch):
    monkeypatch.setattr("trainer.ui.stage.stopwatch.DRIFT", 600)
    child = await open_page(lag=0.1)
    await child.tap("Mia")
    await child.page.evaluate("() => { window.time = 300_000; performance.now = () => time; }")
    await child.tap("Ten sums")
    right = (await child.wait_for(open_question))[1]
    await child.page.evaluate("() => new Promise((spoken) => setTimeout(() => spoken((time += 1500))))")
    await child.answer(right)
    assert [each.seconds for each in store.answers.of(mia.id)] == [1.5]


async def test_keys_work_as_in_a_terminal_even_after_a_click(open_page, store, mia):
    child = await open_page(TABLET, has_touch=False, is_mobile=False)
    await child.page.get_by_role("button", name="Mia").click()
    await child.see("What shall we do?")
    for key in ("ArrowDown", "Enter"):
        await child.page.keyboard.press(key, delay=50)
    right = (await child.wait_for(open_question))[1]
    await child.page.get_by_role("button", name="9").click()
    for key in ("Backspace", *str(right), "Enter"):
        await child.page.keyboard.press(key, delay=50)
    await child.see("✓")
    assert [each.given for each in store.answers.of(mia.id)] == [right]
    await child.page.keyboard.press("Escape")
    await child.see("Everything is saved.")


async def test_a_switch_plays_by_moving_the_focus_and_pressing_and_a_screen_reader_is_told(open_page, store, mia):
    child = await open_page()

    async def choose(name):
        for _button in range(25):
            if (focused := await child.page.evaluate(FOCUSED))[0] == name:
                assert focused[1] == "solid"
                return await child.page.keyboard.press("Space")
            await child.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never comes to {name}")

    await choose("Mia")
    await child.page.locator("[aria-live=polite]").get_by_text("What shall we do?").wait_for(state="attached")
    await choose("Ten sums")
    right = (await child.wait_for(open_question))[1]
    for name in (*str(right), "OK"):
        await choose(name)
    await child.see("✓")
    assert [each.right for each in store.answers.of(mia.id)] == [True]


async def test_a_newcomer_types_their_name_in_a_real_field_and_it_stays_text(open_page, store):
    child = await open_page()
    await child.tap("I'm new")
    field = child.page.get_by_role("textbox", name="What is your name?")
    assert await field.evaluate("(field) => field === document.activeElement")
    await field.fill("Zoë<b>")
    await field.press("Enter", delay=50)
    await child.see("Pick your pig!")
    assert "Zoë<b>" in await child.text()
    await child.play_until(lambda text: "Pick your pig!" not in text)
    assert [each.name for each in store.learners.all()] == ["Zoë<b>"]


async def test_with_animations_cards_move_and_the_deal_passes_by_itself(open_page, mia):
    child = await open_page(reduced_motion="no-preference")
    await child.tap("Mia", "10 Pigs")
    await child.page.evaluate("""() => {
        const canvas = document.querySelector(".picture");
        window.pictures = new Set();
        (function look() { pictures.add(canvas.toDataURL()); requestAnimationFrame(look); })();
    }""")
    await child.tap("Go on")
    await child.see("a card")
    assert await child.page.evaluate("() => pictures.size") > 3
    assert child.errors == []
