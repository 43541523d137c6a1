"""The HTML in real Chromium."""

import re

import pytest

from content.i18n import in_language
from tests.support.browser import browser  # noqa: F401
from tests.support.child import UPRIGHT_PHONE, UPRIGHT_TABLET
from tests.support.results import MONDAY, ODD_NAMES, Diary, everyone, fullest_page
from trainer.reports.formats import render, render_pages
from trainer.reports.worksheet import LAYOUTS, STORY_LAYOUTS, Order, worksheets

pytestmark = pytest.mark.slow

SCRIPTED_NAME = "<img src=x onerror=alert(1)>"


async def printed_sheets(page, content):
    await page.set_content(content.decode())
    return len(re.findall(rb"/Type\s*/Page\b", await page.pdf(format="Letter")))


async def test_the_report_loads_nothing_and_shows_names_as_text(browser, store, tmp_path):  # noqa: F811
    names = [*ODD_NAMES, SCRIPTED_NAME]
    for name in names:
        Diary(store, name, "</title><i>").struggle()
    file = tmp_path / "report.html"
    file.write_bytes(render(everyone(store), "html"))
    # Without the page's own policy, which would hide an attempt to load something.
    page = await browser.new_page(bypass_csp=True, viewport={"width": 390, "height": 800})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(file.as_uri())

    assert requests == [file.as_uri()]
    assert await page.locator("script, img, i").count() == 0
    assert sorted(await page.locator("h1").all_text_contents()) == sorted([*names, "Class </title><i>"])
    assert await page.evaluate("document.documentElement.scrollWidth") == 390

    await page.get_by_role("link", name="<b>Mia").first.click()
    assert await page.locator(":target h1").text_content() == "<b>Mia"
    assert (await page.locator(":target figure svg").first.bounding_box())["height"] > 100


async def test_a_childs_report_and_a_worksheet_each_print_on_one_sheet(browser, store):  # noqa: F811
    page = await browser.new_page()
    for name, language, station in (
        ("Щ" * 200, "ru", "to-twenty"),
        ("Щ" * 40, "ru", "big-minus"),
        ("Mia", "en", "to-twenty"),
    ):
        diary = fullest_page(store, name, station)
        with in_language(language):
            report = render(diary.report(), "html")
        assert await printed_sheets(page, report) == 1
    orders = [Order("teens", layout.on_a_sheet, dots, large) for (dots, large), layout in LAYOUTS.items()]
    orders += [Order("what-happened", layout.on_a_sheet, large=large) for large, layout in STORY_LAYOUTS.items()]
    for order in orders:
        with in_language("ru"):
            worksheet = render_pages(worksheets(store, [diary.learner], MONDAY, order).pages, "html")
        assert await printed_sheets(page, worksheet) == 2, order  # with the answer key
    assert await printed_sheets(page, render_pages(worksheets(store, [], MONDAY, Order(check="a")).pages, "html")) == 2


@pytest.mark.parametrize("size", [UPRIGHT_PHONE, UPRIGHT_TABLET], ids=["phone", "tablet"])
async def test_nothing_is_cut_off_on_an_upright_screen(browser, store, size):  # noqa: F811
    diary = fullest_page(store, "Wolfeschlegelsteinhausenbergerdorff")
    for name, class_name in (("Ann", "1B"), ("Ben", "2A")):
        Diary(store, name, class_name, diary.time).struggle()
    page = await browser.new_page(viewport=size)
    spilling = """[...document.querySelectorAll("article *:not(svg *, .for-screen-readers, .for-screen-readers *)")]
        .filter(each => each.getBoundingClientRect().right > innerWidth || each.clientWidth
            && each.scrollWidth > each.clientWidth + 1)
        .map(each => each.outerHTML.slice(0, 120))"""
    for language in ("en", "ru"):
        with in_language(language):
            await page.set_content(render(everyone(store, diary.time), "html").decode())
        assert await page.evaluate(spilling) == []
