"""Makes every picture in docs/pictures from the real product, with simulated children: `python -m docs.pictures`.

Needs the `dev` extra, Chromium and the DejaVu Sans Mono font.
"""

import asyncio
import io
import json
from datetime import timedelta
from functools import cache
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import async_playwright
from rich.cells import cell_len

# First of the project's imports, because it turns Textual's animations off.
from tests.conftest import Clock

# isort: split
from content.pigs import PIGS
from tests.support.bare_page import CORNER, open_bare_page
from tests.support.browser import find_chromium
from tests.support.child import TABLET, touch_screen
from tests.support.corner import in_corner
from tests.support.corner_views import Visitor
from tests.support.course import MONDAY, Follower
from tests.support.driver import open_question, opening_at, running
from tests.support.players import take_step, until_asked
from tests.support.simulated import scratch_store
from trainer.practice.attendance import Visit
from trainer.practice.round import Round
from trainer.practice.sitting import Services
from trainer.reports.formats import render_pages
from trainer.reports.worksheet import Order, worksheets
from trainer.store.pin import set_pin
from trainer.ui.activities import MenuEntry
from trainer.ui.browser.tab import Tab
from trainer.ui.home.menu import open_entry
from trainer.ui.stage.context import Platform
from trainer.web.site.alone import ThisDevice

FOLDER = Path(__file__).with_suffix("")
WIDTH, HEIGHT = 10, 20  # of one cell
# Drawn as shapes, since a font's blocks leave seams: left, top, right and bottom in eighths of a cell.
BLOCKS = {"▀": (0, 0, 8, 4)} | {block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}
PHONE, GAP = {"width": 375, "height": 700}, 24
CLASS = {"Mia": "miscounter", "Leo": "strong", "Ava": "learning", "Omar": "counter", "Zoë": "weak", "Ida": None}
DAYS, DAYS_APART = 10, 4
PIN = "2468"


@cache
def font(bold):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 16)


def photograph(driver):
    strips = driver.app.screen._compositor.render_strips()
    image = Image.new("RGB", (strips[0].cell_length * WIDTH, len(strips) * HEIGHT))
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        column = 0
        for text, style, _control in strip:
            for letter in text:
                draw_cell(pen, column * WIDTH, row * HEIGHT, letter, style)
                column += cell_len(letter)
    return image


def draw_cell(pen, x, y, letter, style):
    ink, paper = (colour.get_truecolor() if colour else "black" for colour in (style.color, style.bgcolor))
    if style.reverse:
        ink, paper = paper, ink
    pen.rectangle((x, y, x + WIDTH * cell_len(letter), y + HEIGHT), paper)
    if letter in BLOCKS:
        left, top, right, bottom = (eighths / 8 for eighths in BLOCKS[letter])
        pen.rectangle((x + left * WIDTH, y + top * HEIGHT, x + right * WIDTH - 1, y + bottom * HEIGHT - 1), ink)
    else:
        pen.text((x, y), letter, ink, font(bool(style.bold)))


def save(image, name):
    image.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        FOLDER / f"{name}.png", optimize=True
    )


def side_by_side(images):
    width, height = images[0].size
    joined = Image.new("RGB", (len(images) * (width + GAP) - GAP, height), "white")
    for place, image in enumerate(images):
        joined.paste(image, (place * (width + GAP), 0))
    return joined


def after_some_weeks(store, kinds, class_name=None):
    """Children who have followed the plan, and services whose clock stands at their next day of play."""
    for seed, (name, kind) in enumerate(kinds.items()):
        child = store.learners.add(name, MONDAY, class_name=class_name, pig=seed * 11 % PIGS)
        follower = Follower(store, kind or "strong", seed, child)
        for day in range(DAYS if kind else 0):
            follower.time = MONDAY + timedelta(day * DAYS_APART)
            follower.days.append(follower.play_a_day(1 + day * DAYS_APART))
    clock = Clock()
    clock.advance(days=(DAYS - 1) * DAYS_APART + 1)
    return Services(store, clock, Random(1))


def at(services, child, entry):
    return running(services, (child, lambda context: open_entry(context, services.learner(child.id), entry)))


def asks_a_sum(text):
    return (question := open_question(text)) and "+" in question[0] and question[1] > 5


async def in_a_terminal(services):
    child = services.store.learners.find("Ava")
    async with in_corner(services) as grown_up:
        save(photograph(grown_up), "corner")
    async with at(services, child, MenuEntry.TODAY) as driver:
        save(photograph(driver), "today")
    async with at(services, child, MenuEntry.WALLS) as driver:
        save(photograph(driver), "wall")
    async with running(services, opening_at("lesson", [child], "snow-white")) as driver:
        save(photograph(driver), "lesson")
    async with at(services, child, MenuEntry.CARDS) as driver:
        for _ in range(3):
            await driver.reach_sum()
            await driver.answer(driver.question[1])
        await driver.reach("Pick a card")
        save(photograph(driver), "hand")


async def screenshot(page):
    return Image.open(io.BytesIO(await page.screenshot()))


async def child_at_a_page(browser, services, size):
    child = await touch_screen(browser.new_context, size)
    await open_bare_page(child.page, Tab(services).receive)
    await child.see("Who is playing?")
    return child


async def on_a_tablet(browser, services):
    child = await child_at_a_page(browser, services, TABLET)
    await child.tap("Leo", "10 Pigs")
    await child.play_until(asks_a_sum)
    save(await screenshot(child.page), "tablet")


async def on_a_phone(browser, services):
    child = await child_at_a_page(browser, services, PHONE)
    await child.tap("Mia", "Today")
    screens = [await screenshot(child.page)]
    await child.play_until(asks_a_sum)
    screens.append(await screenshot(child.page))
    save(side_by_side(screens), "phone")


async def corner_page(browser, visitor, size):
    page = await browser.new_page(viewport=size)
    await open_bare_page(page, lambda _message: [], CORNER)
    await page.add_style_tag(content=".corner { font-family: Arial !important; }")  # the same on any system
    await page.evaluate("(view) => corner.receive(JSON.parse(view))", json.dumps(visitor.whole_view))
    picture = await screenshot(page)
    await page.close()
    return picture


async def a_parents_pages(browser, services):
    parent = Visitor(services, platform=Platform(device=ThisDevice(services))).come_in()
    pages = [await corner_page(browser, parent, PHONE)]
    for label in ("Difficulty", "How it is going"):
        pages.append(await corner_page(browser, parent.tap(label), PHONE))
        parent.send("back")
    save(side_by_side(pages), "parents")


def in_a_lesson(services, child, right, wrong):
    sitting = Round.open(services, child.id)
    Visit(services, child.id).move(sitting.saved.id)
    for slip in [False] * right + [True] * wrong:
        services.now.advance(seconds=4)
        take_step(until_asked(sitting), slip)


async def a_teachers_pages(browser, services):
    store, size = services.store, {"width": 900, "height": 900}
    sheets = render_pages(worksheets(store, [store.learners.find("Mia")], services.now(), Order()).pages, "html")
    page = await browser.new_page(viewport=size)
    await page.set_content(sheets.decode())
    save(await screenshot(page), "worksheet")
    set_pin(store, PIN, PIN)
    teacher = Visitor(services, served_class_id=store.classes.find("1B").id).come_in(PIN)
    save(await corner_page(browser, teacher.tap("Report", "Class 1B"), size), "report-class")
    for name, right, wrong in (("Zoë", 2, 2), ("Omar", 4, 0), ("Leo", 8, 0), ("Mia", 3, 1)):
        in_a_lesson(services, store.learners.find(name), right, wrong)
    teacher.send("back").tap("Who is here")
    save(await corner_page(browser, teacher, size | {"height": 510}), "who-is-here")


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        with scratch_store() as store:
            family = after_some_weeks(store, {"Mia": "learning"})
            await a_parents_pages(browser, family)
            await on_a_phone(browser, family)
        with scratch_store() as store:
            school = after_some_weeks(store, CLASS, "1B")
            await in_a_terminal(school)
            await on_a_tablet(browser, school)
            await a_teachers_pages(browser, school)


if __name__ == "__main__":
    asyncio.run(main())
