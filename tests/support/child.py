"""A child at a browser's page, with eyes and one finger. The page is Playwright's, or one from `engines`."""

import asyncio
import re
import time

from tests.support.driver import open_question
from tests.support.tablet import PATIENCE
from trainer.ui import colours
from trainer.ui.stage.canvas import Box
from trainer.ui.stage.keypad import draw_keypad
from trainer.ui.terminal.footer import canvas_for

TABLET, UPRIGHT_TABLET = {"width": 1024, "height": 768}, {"width": 768, "height": 1024}
PHONE, UPRIGHT_PHONE = {"width": 844, "height": 390}, {"width": 390, "height": 844}
SHOWN_ANSWER = re.compile(r"(?:It is|Copy the pale number:) (\d+)\.")
SHINING = [int(colour[1:], 16) for colour in (colours.GOLD, colours.SECOND)]
# Longer than a double tap takes.
BETWEEN_TAPS = 0.4
SLOWEST_REPLY = 10
# The app's letters, where its gold pixels are, and the size of the glass.
LOOK = """async (golds) => {
    const glass = document.querySelector("#glass"), sheet = document.querySelector(".sheet:not([hidden])");
    if (!glass || sheet) throw new Error(`The page says: ${sheet?.textContent}`);
    const load = (name) => import(new URL(name, document.querySelector("script[src$='/xterm.js']").src));
    const { terminal } = await load("screen.js");
    const lines = Array.from({ length: terminal.rows }, (_, row) => terminal.buffer.active.getLine(row));
    const golden = lines.flatMap((line, row) => Array.from({ length: terminal.cols }, (_, x) => {
        const cell = line.getCell(x);
        const [ink, paper] = [cell.getFgColor(), cell.getBgColor()].map((each) => golds.includes(each));
        const halves = { "▀": [ink, paper], "▄": [paper, ink], "█": [ink, ink] }[cell.getChars()] ?? [paper, paper];
        return halves.flatMap((is, half) => (is ? [[x, 2 * row + half]] : []));
    }).flat());
    const rows = lines.map((line) => line.translateToString(false, 0, terminal.cols));
    const touch = (await load("page.js")).touch;
    return { rows, golden, touch, columns: terminal.cols, width: glass.clientWidth, height: glass.clientHeight };
}"""
# One voice on the device, and a better one that would send the words to its maker.
VOICES = """
    window.said = [];
    window.voices = [
        { name: "cloud", lang: "en-US", localService: false, default: true },
        { name: "device", lang: "en-GB", localService: true },
        { name: "Milena", lang: "ru-RU", localService: true },
    ];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = (utterance) => {
        if (utterance.text) said.push([utterance.voice.name, utterance.text]);
        utterance.onend?.();
    };
"""


async def touch_screen(context_maker, size=TABLET, **options):
    """A child at a new Chromium page. `context_maker` is `browser.new_context`, or one that keeps a profile."""
    context = await context_maker(viewport=size, has_touch=True, is_mobile=True, **options)
    await context.add_init_script(VOICES)
    context.set_default_timeout(PATIENCE * 1000)
    child = Child(page := await context.new_page())
    page.on("request", lambda request: child.requests.append(request.url))
    page.on("pageerror", lambda error: child.errors.append(error))
    page.on("console", lambda line: "Content Security Policy" in line.text and child.errors.append(line.text))
    return child


class Child:
    def __init__(self, page):
        self.page, self.requests, self.errors = page, [], []
        self._sight, self._trouble = None, ""

    async def rows(self):
        try:
            self._sight = await self.page.evaluate(LOOK, SHINING)
        except Exception as trouble:  # a sheet covers the app, or the page is between two addresses
            self._sight, self._trouble = None, trouble
        return self._sight["rows"] if self._sight else []

    async def text(self):
        return "\n".join(await self.rows())

    async def wait_for(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not (found := holds(text := await self.text())):
            assert time.monotonic() < deadline, f"Nothing more happened after:\n{text or self._trouble}"
            await asyncio.sleep(0.03)
        return found

    async def see(self, words):
        await self.wait_for(lambda text: words in text)

    async def settle(self, seconds=BETWEEN_TAPS):
        """The screen, once it has stood still for this long."""
        text, since = None, 0
        while not text or time.monotonic() - since < seconds:
            if (now := await self.wait_for(str)) != text:
                text, since = now, time.monotonic()
            await asyncio.sleep(0.03)
        return text

    async def tap_cell(self, column, row):
        await self.wait_for(bool)
        across, down = self._sight["width"] / self._sight["columns"], self._sight["height"] / len(self._sight["rows"])
        await self.page.touchscreen.tap((column + 0.5) * across, (row + 0.5) * down)

    async def tap(self, *labels):
        for label in labels:
            await self.see(label)
            await asyncio.sleep(BETWEEN_TAPS)
            text = await self.wait_for(lambda text, label=label: label in text and text)
            rows = text.split("\n")
            await self.tap_cell(*[(line.rindex(label), y) for y, line in enumerate(rows) if label in line][-1])
            await self._reply_to(text)

    async def tap_place(self, x, y):
        """A picture with no label, by its place on the 80×24 stage."""
        text = await self.settle()
        (canvas := self._canvas()).button(Box(x, y, 1, 1), "here")
        await self.tap_cell(canvas.buttons[0][0].start, canvas.buttons[0][1].start)
        await self._reply_to(text)

    def _canvas(self):
        return canvas_for(self._sight["columns"], len(self._sight["rows"]), self._sight["touch"])

    async def _reply_to(self, text):
        """Or the next tap would be aimed at a picture that is about to go. Not every tap gets one."""
        deadline = time.monotonic() + SLOWEST_REPLY
        while await self.text() == text and time.monotonic() < deadline:
            await asyncio.sleep(0.03)

    async def answer(self, number, settled=False):
        if not settled:
            await self.settle()
        canvas = self._canvas()
        draw_keypad(canvas, "ok", with_help=True)
        for key in [*str(number), "ok"]:
            columns, rows = next(button[:2] for button in canvas.buttons if button[2] == key)
            await self.tap_cell(columns[len(columns) // 2], rows[len(rows) // 2])

    async def tap_what_shines(self, tries=0):
        """“Go on”, or the largest gold frame. When that did nothing: the other frames, then here and there."""
        await self.wait_for(bool)
        columns, rows = self._sight["columns"], len(self._sight["rows"])
        frames = sorted(_frames({tuple(pixel) for pixel in self._sight["golden"]}), key=_area, reverse=True)
        places = [((left + right) // 2, (top + bottom) // 4) for left, top, right, bottom in frames]
        places[:0] = [(line.index("Go on"), y) for y, line in enumerate(self._sight["rows"]) if "Go on" in line][-1:]
        places += [(columns * x // 8, rows * y // 8) for y in (4, 5, 3) for x in (3, 1, 5)]
        await self.tap_cell(*places[tries % len(places)])

    async def play_until(self, done, most_taps=600):
        """Right answers, and otherwise whatever shines, until `done(text)` holds."""
        before, tries = None, 0
        for _ in range(most_taps):
            if done(text := await self.settle()):
                return
            before, tries = text, tries + 1 if text == before else 0
            assert tries < 15, f"No tap does anything on:\n{text}"
            if question := open_question(text):
                await self.answer(question[1], settled=True)
                await self.wait_for(lambda now, question=question: now and open_question(now) != question)
            elif shown := SHOWN_ANSWER.search(text):
                await self.answer(shown[1], settled=True)
                await self.wait_for(lambda now: now and not SHOWN_ANSWER.search(now))
            elif "I don't know" in text:  # things to count, or a hidden stack, which these eyes cannot make out
                await self.tap("I don't know")
            else:
                await self.tap_what_shines(tries)
                await self._reply_to(text)
        raise AssertionError(f"Play did not get past:\n{text}")

    async def type_code(self, code):
        middle = "(key) => { const box = document.querySelector(key).getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]; }"  # noqa: E501
        for digit in code:
            await self.page.touchscreen.tap(*await self.page.evaluate(middle, f'button[value="{digit}"]'))

    async def keyboard(self):
        return await self.page.evaluate("() => document.activeElement.inputMode")


def _area(box):
    return (box[2] - box[0]) * (box[3] - box[1])


def _frames(pixels):
    """The boxes of those patches that run along both of their sides and their top or bottom, as no numeral does."""
    while pixels:
        patch = [pixels.pop()]
        for x, y in patch:
            near = pixels & {(x + across, y + down) for across in (-1, 0, 1) for down in (-1, 0, 1)}
            pixels -= near
            patch += near
        (left, *_, right), (top, *_, bottom) = (sorted(axis * 2) for axis in zip(*patch, strict=True))
        edge = sum(x in (left, right) or y in (top, bottom) for x, y in patch)
        if right - left > 6 and bottom - top > 5 and edge > 1.4 * (right - left + bottom - top):
            yield left, top, right, bottom
