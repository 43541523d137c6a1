"""Keys that were not meant. Each is given its own time, so that a busy machine cannot pull them apart."""

import pytest
from textual.events import Key

pytest.importorskip("pexpect.pty_spawn")

from tests.support.driver import open_question, opening_at, running
from tests.support.terminal import TENPIGS, Terminal
from tests.trainer.ui.test_tab import Page

PLAY = [*TENPIGS, "--seed", "1", "play", "--learner", "Mia"]


async def test_a_burst_of_keys_answers_one_question_only(services, mia):
    async with running(services, opening_at("round", [mia])) as app:
        _line, right = await app.reach_sum()
        burst = [Key("enter" if letter == "\r" else letter, letter) for letter in f"{right}\r" + "7\r" * 20]
        for key in burst:
            key.time = burst[0].time
            app.app.post_message(key)
        await app.pilot.pause()
        assert "✓" in app.text
    assert len(list(services.store.answers.of(mia.id))) == 1


def test_with_animations_mashing_answers_nothing(services, mia):
    page = Page(services, still=False, touch=False).reach_sum()
    for letter in page.answer:
        page.send("key", key="letter", letter=letter)
    page.send("key", key="enter")
    for _ in range(200):
        page.send("key", 0.02, key="letter", letter="7")
        page.send("key", 0.02, key="enter")
        if page.until and page.after > page.until:
            page.send("tick", 0)
    assert open_question(page.text)
    assert len(list(services.store.answers.of(mia.id))) == 1


def test_without_colour_the_highlight_still_shows(mia):
    with Terminal(PLAY, NO_COLOR="1") as terminal:
        terminal.started().play_until(lambda text: "Pick a card" in text)
        first_card_highlighted = terminal.text
        terminal.press("\x1b[C")
        assert terminal.text != first_card_highlighted
        terminal.play_until(open_question)
