"""Which of a device's voices reads aloud. The voices are stand-ins, named as real systems name theirs."""

import json

import pytest

from tests.support.axe import serious_faults  # noqa: F401
from tests.support.browser import browser  # noqa: F401
from tests.support.child import touch_screen


def voice(name, tag, uri=None, local=True, default=False):
    return {"name": name, "voiceURI": uri or name, "lang": tag, "localService": local, "default": default}


SAFARI = [
    voice(*each, default=True)
    for each in [
        ("Albert", "en-US"),
        ("Bulles", "en-US", "com.apple.speech.synthesis.voice.Bubbles"),
        ("Grandma (English (UK))", "en-GB"),
        ("Karen", "en-AU"),
        ("Samantha", "en_US"),
        ("Daniel", "en-GB"),
        ("Milena", "ru-RU"),
        ("Milena (Enhanced)", "ru-RU"),
    ]
]
GOOGLES = "Android Speech Recognition and Synthesis from Google ru-ru-x-dfc-local"
CHROMEBOOK = [voice("eSpeak Russian", "ru", default=True), voice(GOOGLES, "ru-RU"), voice("eSpeak English", "en-GB")]
FIREFOX_ON_ANDROID = [
    voice("deu", "deu-DE-f000"),
    voice("gb", "eng-GBR"),
    voice("us", "eng-US-f000"),
    voice("ru", "rus-RU"),
]


async def device_with(browser, voices, url, locale="en-GB"):  # noqa: F811
    child = await touch_screen(browser.new_context, locale=locale)
    await child.page.add_init_script(f"voices = {json.dumps(voices)}")
    await child.page.goto(url)
    return child


@pytest.mark.parametrize(
    ("voices", "chosen"),
    [
        (SAFARI, {"en-GB": "Daniel", "en-US": "Samantha", "de-DE": "Karen", "ru-RU": "Milena (Enhanced)"}),
        (CHROMEBOOK, {"ru": GOOGLES, "en-GB": "eSpeak English"}),
        (FIREFOX_ON_ANDROID, {"en-US": "us", "en-GB": "gb", "ru-RU": "ru"}),
    ],
    ids=["Safari", "Chromebook", "Android"],
)
async def test_the_best_voice_has_the_devices_accent_and_is_no_joke(browser, site, voices, chosen):  # noqa: F811
    for locale, name in chosen.items():
        child = await device_with(browser, voices, site, locale)
        assert [each for each, _words in await child.page.evaluate("said")] == [name]


async def test_a_grown_up_hears_a_voice_and_the_device_keeps_it(browser, link, serious_faults):  # noqa: F811
    child = await device_with(browser, SAFARI, link)
    await child.tap("Grown-ups")
    await child.page.get_by_text("This device's voice").tap()
    choices = child.page.get_by_role("combobox", name="English")
    await choices.select_option(label="Karen")
    assert await choices.locator("option").all_inner_texts() == ["Daniel", "Karen", "Samantha"]
    await child.page.get_by_role("button", name="Hear it").last.tap()
    assert (await child.page.evaluate("said"))[-2:] == [
        ["Karen", "Hello! What is three plus four?"],
        ["Milena (Enhanced)", "Привет! Сколько будет три плюс четыре?"],
    ]
    assert await serious_faults(child.page) == []
    await child.page.reload()
    await child.see("Who is playing?")
    assert {each for each, _words in await child.page.evaluate("said")} == {"Karen"}


async def test_a_grown_up_is_told_why_there_is_no_voice(browser, link):  # noqa: F811
    child = await device_with(browser, [voice("Google UK English", "en-GB", local=False)], link)
    await child.tap("Grown-ups")
    await child.page.get_by_text("This device's voice").tap()
    await child.page.locator("[data-language=en]").get_by_text("send every word").wait_for()
    await child.page.locator("[data-language=ru]").get_by_text("has no voice for this language").wait_for()
    assert await child.page.evaluate("said") == []
