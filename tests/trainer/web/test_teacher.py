"""A teacher at a real host, in Chromium."""

import json
import re
from datetime import timedelta

import pytest
from playwright.async_api import expect

from content.stations import stations
from lessons.skills import facts_of
from tests.support.axe import serious_faults  # noqa: F401
from tests.support.browser import browser  # noqa: F401
from tests.support.child import PATIENCE, UPRIGHT_PHONE
from tests.support.corner_tour import MISFITS
from tests.support.results import Diary
from tests.support.tablet import tablet
from trainer.practice.assignments import assignments_of
from trainer.practice.round import Round
from trainer.practice.settings import in_force
from trainer.practice.sitting import Services
from trainer.store.pin import set_pin
from trainer.store.stamps import local_now

pytestmark = pytest.mark.slow

MAIN, OWN = "2580", "1357"
DESKTOP = {"width": 1280, "height": 800}
# When a dialog closes, the page steps back in the history by itself. No hand is quick enough to press Back before that.
NOTE_STEPS = """
    const go = history.go.bind(history);
    history.go = (steps) => { window.stepping = true; go(steps); };
    addEventListener("popstate", () => { window.stepping = false; });
"""


class Teacher:
    """Goes by roles and names. With `faults`, every window that is met is checked once."""

    def __init__(self, page, faults=None):
        self.page, self.corner, self._faults = page, page.locator("#corner"), faults
        self.checked = set()

    async def come_in(self, link, pin):
        await self.page.goto(link)
        await self.page.get_by_role("button", name="Grown-ups").click()
        await self.see("Type the PIN.")
        await self.fill_in(pin)

    async def at(self, title):
        await expect(self.corner.locator("main > h1")).to_have_text(title, timeout=PATIENCE * 1000)
        await self._check()

    async def see(self, words):
        await self.corner.get_by_text(words).first.wait_for()
        await self._check()

    async def tap(self, *names):
        for name in names:
            button = self.corner.locator("form").get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first
            await button.wait_for()
            await self._check()
            await button.click()

    async def fill_in(self, text):
        await self.corner.get_by_role("textbox").fill(text)
        await self._check()
        await self.page.keyboard.press("Enter")

    async def back_to(self, title):
        await self.page.wait_for_function("() => !window.stepping")
        await self.page.go_back()
        await self.at(title)

    async def download(self):
        await self.at("Your file is ready")
        async with self.page.expect_download() as started:
            await self.corner.get_by_role("link", name="Download").click()
        return (await (await started.value).path()).read_bytes()

    async def _check(self):
        if self._faults and (title := await self.page.title()) not in self.checked:
            self.checked.add(title)
            assert await self._faults(self.page) == []
            assert await self.page.evaluate(MISFITS) == [], title


@pytest.fixture
async def page(browser, store):  # noqa: F811
    set_pin(store, MAIN, MAIN)
    page, errors = await browser.new_page(viewport=UPRIGHT_PHONE, reduced_motion="reduce"), []
    page.set_default_timeout(PATIENCE * 1000)
    await page.add_init_script(NOTE_STEPS)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    yield page
    assert not errors


async def test_a_teachers_week_on_a_phone(page, serious_faults, store, link):  # noqa: F811
    teacher = Teacher(page, serious_faults)

    # Monday: a class of her own, its children, its PIN, a limit and a task.
    await teacher.come_in(link, MAIN)
    await teacher.tap("Classes", "New class")
    await teacher.fill_in("1C")
    await teacher.see("The class 1C is made.")
    own_link = await teacher.corner.get_by_role("link").get_attribute("href")
    await teacher.come_in(own_link, MAIN)
    await teacher.tap("Class list", "Open a file")
    names = "Name\nRuby\nMia\nMia\n<b>Leo</b>\nАлёна"
    await teacher.at("Open a file")
    await page.get_by_label("Choose the file").set_input_files(
        {"name": "1C.csv", "mimeType": "", "buffer": names.encode()}
    )
    await teacher.see("<b>Leo</b>")
    await teacher.tap("Add them")
    await teacher.see("Saved.")
    await teacher.back_to("Grown-ups' corner")
    await teacher.tap("PIN", "Set a new PIN")
    for title in ("New PIN", "The same PIN again"):
        await teacher.at(title)
        await teacher.tap(*OWN, "OK")
    await teacher.see("Class 1C has a PIN of its own.")
    await teacher.come_in(own_link, OWN)
    await teacher.tap("Difficulty", "Class 1C", "Time a day", "10 minutes")
    await teacher.see("Time a day: 10 minutes")
    await teacher.back_to("Grown-ups' corner")
    await teacher.tap("Assignments", "Several children")
    await teacher.corner.get_by_role("checkbox", name="Class 1C").check()
    await expect(teacher.corner.get_by_role("checkbox", name="Mia 2")).to_be_checked()
    await teacher.tap("OK", "Give a task", "Rounds of", "Making 10", "1 round", "In a week")
    await teacher.see("Assigned to 5 children.")
    await teacher.back_to("Grown-ups' corner")
    children = store.learners.in_class("1C")
    (ruby,) = store.learners.named("Ruby")
    assert [(in_force(store, each).settings.minutes, len(assignments_of(store, each.id))) for each in children] == [
        (10, 1)
    ] * 5

    # Tuesday: the lesson, in which a second tablet signs in as Ruby by mistake.
    await teacher.tap("Who is here")
    await teacher.see("Joined today: 0 of 5")
    row, sitting = teacher.corner.get_by_role("row", name="Ruby"), Round.open(Services(store), ruby.id, "make-10")
    async with tablet(own_link, child=ruby.id, sitting=sitting.saved.id) as hers:
        await row.get_by_text("Working").wait_for()
        async with tablet(own_link) as wrong:
            assert {"Mia 1", "Mia 2"} <= set(await _names_on(wrong))
            await wrong.tap("Ruby", "Yes")
        await hers.answer()
        await row.get_by_text("1/1").wait_for()
        assert "Working" in await row.inner_text()
    await row.get_by_text("Has left").wait_for()
    await teacher.back_to("Grown-ups' corner")

    # Thursday: the report, with a child's own page, and what she does about it.
    for days_ago, station in ((70, "parts-of-five"), (35, "pairs-of-ten")):
        Diary(store, ruby, time=local_now() - timedelta(days_ago)).learn(facts_of(stations()[station]))
    Diary(store, children[0], time=local_now() - timedelta(1)).struggle()
    await teacher.tap("Report", "Class 1C")
    await teacher.see("Who needs help")
    await teacher.corner.get_by_role("link", name="Ruby").first.click()
    await teacher.at("Report · Ruby (1C)")
    await expect(teacher.corner.locator("figure svg").first).to_be_visible()
    await teacher.back_to("Report · Class 1C")
    await teacher.tap("Groups", "Need help", "Make worksheets", "Dots", "Make them as HTML")
    assert "&lt;b&gt;Leo" in (await teacher.download()).decode()
    await teacher.tap("Check-ups", "Enter marks", "Check-up A", "Ruby")
    await teacher.fill_in("12-14")
    await teacher.tap("Save")
    await teacher.at("Алёна")
    await teacher.back_to("Marks from paper")
    await teacher.back_to("Report · Class 1C")
    await teacher.tap("Download", "Data for programs")
    (hers,) = (each for each in json.loads(await teacher.download())["learners"] if each["name"] == "Ruby")
    assert [each["form"] for each in hers["checks"]] == ["a"]

    # Friday, at her desk: the class moves up, and she stays where she is.
    await teacher.see("Your browser has the file")
    await page.set_viewport_size(DESKTOP)
    teacher.checked.clear()
    await teacher.at("Report · Class 1C")
    await teacher.back_to("Grown-ups' corner")
    await teacher.tap("Classes", "1C", "Move up to 2C")
    await teacher.at("Move 1C up to 2C?")
    await teacher.tap("Move up")
    await teacher.see("1C is now 2C")
    await teacher.back_to("Grown-ups' corner")
    await teacher.tap("All settings", "Class 2C")
    await teacher.see("10 minutes")
    await teacher.back_to("Grown-ups' corner")
    await teacher.tap("Children", "Mia 2", "Remove")
    await teacher.see("This entry stays.")
    await teacher.back_to("Children")
    await teacher.back_to("Grown-ups' corner")
    await page.go_back()
    await page.get_by_role("button", name="Ruby").wait_for()


async def _names_on(opened):
    await opened.see("Ruby")
    return opened.buttons


async def test_fifty_downloads_running_are_whole(page, store, children, link):
    diary, teacher, counts = Diary(store, children["Mia"], time=local_now() - timedelta(1)), Teacher(page), []
    await teacher.come_in(link, MAIN)
    await teacher.tap("Report", "Mia")
    for _download in range(50):
        diary.answer("3 + 4")
        await teacher.tap("Download", "Data for programs")
        (mia,) = json.loads(await teacher.download())["learners"]
        counts.append(sum(each["answers"] for each in mia["ranges"].values()))
    assert counts == list(range(1, 51))


async def test_a_file_that_is_cut_off_on_its_way_is_not_offered(page, link):
    def relay(browser_end):
        host_end = browser_end.connect_to_server()
        host_end.on_message(lambda text: browser_end.send(re.sub(r'("content": ?")[^"]{8}', r"\1", text)))

    await page.route_web_socket(re.compile("/ws"), relay)
    await (teacher := Teacher(page)).come_in(link, MAIN)
    await teacher.tap("Report", "Mia", "Download", "A table")
    await expect(teacher.corner.get_by_role("alert")).to_contain_text("did not arrive whole", timeout=PATIENCE * 1000)
    assert not await teacher.corner.get_by_role("link").count()


async def test_the_second_half_of_a_double_click_presses_nothing_on_the_next_page(page, store, children, link):
    await (teacher := Teacher(page)).come_in(link, MAIN)
    await teacher.tap("Children", "Mia", "Remove")
    erase = teacher.corner.get_by_role("button", name="Erase for ever")
    await erase.dispatch_event("click", {"detail": 2})
    await page.keyboard.press("Escape")
    await teacher.at("Children")
    assert store.learners.get(children["Mia"].id)
