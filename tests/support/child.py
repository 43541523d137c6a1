"""A child at a browser's page, who goes by the words on it and by its buttons' names alone.

The page is Playwright's, or one from `engines`.
"""

import asyncio
import re
import time
from collections import Counter
from math import dist

from tests.support.driver import open_question

PATIENCE = 60
TABLET, UPRIGHT_TABLET = {"width": 1024, "height": 768}, {"width": 768, "height": 1024}
PHONE, UPRIGHT_PHONE = {"width": 844, "height": 390}, {"width": 360, "height": 640}
SHOWN_ANSWER = re.compile(r"Type (\d+)\.")
# Longer than a double tap takes, and than a new screen ignores taps.
BETWEEN_TAPS = 0.45
SLOWEST_REPLY = 5
ASIDE = ("Go back", "Say it again", "Grown-ups", "Help me")
LOOK = """() => {
    const spoken = document.querySelector(".spoken")?.textContent ?? "", all = document.body.innerText;
    const at = spoken ? all.lastIndexOf(spoken) : -1;
    const shown = [...document.querySelectorAll("button, a[href]")].filter((each) => each.getClientRects().length);
    return {
        text: at < 0 ? all : all.slice(0, at) + all.slice(at + spoken.length),
        names: shown.map((each) => each.getAttribute("aria-label") ?? each.innerText.trim()),
        spoken,
        typed: [...document.querySelectorAll("input")].map((each) => each.value),
        step: document.querySelector("[data-step]")?.dataset.step ?? null,
    };
}"""
# By name, since other buttons may have come or gone since the child looked.
AIM = """([name, namesakesBefore]) => {
    const shown = [...document.querySelectorAll("button, a[href]")].filter((each) => each.getClientRects().length);
    const button = shown.filter((each) => (each.getAttribute("aria-label") ?? each.innerText.trim()) === name)[namesakesBefore];
    button?.scrollIntoView({ block: "nearest" });
    const box = button?.getBoundingClientRect();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}"""  # noqa: E501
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
    """A child at a new Chromium page, with animations off unless `reduced_motion` says otherwise.

    `context_maker` is `browser.new_context`, or one that keeps a profile.
    """
    options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce", **options}
    context = await context_maker(viewport=size, **options)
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
        self._last_tap, self._tried = ((0, 0), 0), Counter()
        self._has_motion = None

    async def look(self):
        try:
            return await self.page.evaluate(LOOK)
        except Exception as trouble:  # the page is between two addresses
            return {"text": "", "names": [], "spoken": str(trouble), "step": None}

    async def text(self):
        return (await self.look())["text"]

    async def names(self):
        return (await self.look())["names"]

    async def _until(self, holds, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not holds(sight := await self.look()) and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        return sight

    async def wait_for(self, holds):
        sight = await self._until(lambda sight: holds(sight["text"]))
        found = holds(sight["text"])
        assert found, f"Nothing more happened after:\n{sight}"
        return found

    async def see(self, words):
        await self.wait_for(lambda text: words in text)

    async def tap(self, *names):
        """Each button in turn, once it is there. Its name may go on after these words."""
        for name in names:
            sight = await self._until(lambda sight, name=name: _find(name, sight["names"]) is not None)
            index = _find(name, sight["names"])
            assert index is not None, f"No button is called {name!r}:\n{sight}"
            await self._tap_button(index, sight)

    async def _tap_button(self, index, sight):
        if self._has_motion is None:
            self._has_motion = await self.page.evaluate("() => !matchMedia('(prefers-reduced-motion: reduce)').matches")
        if self._has_motion:
            await asyncio.sleep(BETWEEN_TAPS)
        name = sight["names"][index]
        if not (point := await self.page.evaluate(AIM, [name, sight["names"][:index].count(name)])):
            return
        last_point, last_time = self._last_tap
        if dist(point, last_point) < 60:
            await asyncio.sleep(last_time + BETWEEN_TAPS - time.monotonic())
        await self.page.touchscreen.tap(*point)
        self._last_tap = point, time.monotonic()
        # Or the next tap would be aimed at a screen that is about to go. Not every tap gets a reply.
        await self._until(lambda now: now != sight, SLOWEST_REPLY)

    async def join(self, name):
        await self.tap("I'm new")
        await self.see("What is your name?")
        await self.page.keyboard.type(name)
        await self.tap("Go on")

    async def answer(self, number):
        await self.tap(*str(number), "OK")

    async def play_until(self, done, most_taps=600):
        """Right answers, and otherwise the first button that has not been tried there, until `done(text)` holds."""
        for _ in range(most_taps):
            sight = await self._until(lambda sight: sight["step"] and sight["names"])
            if done(text := sight["text"]):
                return
            if "I don't know" not in (names := sight["names"]):
                choices = [index for index, name in enumerate(names) if name not in ASIDE]
                assert choices, f"There is nothing to tap:\n{sight}"
                index = min(choices, key=lambda index: self._tried[text, names[index], index])
                self._tried[text, names[index], index] += 1
                await self._tap_button(index, sight)
            elif shown := SHOWN_ANSWER.search(text):
                await self.answer(shown[1])
            elif question := open_question(text):
                await self.answer(question[1])
            else:  # things to count, or a hidden stack
                await self.tap("I don't know")
        raise AssertionError(f"Play did not get past:\n{text}")

    async def type_code(self, code):
        middle = "(key) => { const box = document.querySelector(key).getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]; }"  # noqa: E501
        for digit in code:
            await self.page.touchscreen.tap(*await self.page.evaluate(middle, f'button[value="{digit}"]'))


def _find(name, names):
    starting = (index for index, each in enumerate(names) if each.startswith(name) and not name.isdigit())
    return names.index(name) if name in names else next(starting, None)
