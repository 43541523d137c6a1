import os
import shutil
import sys
import time
import wave

import pytest

from content.i18n import in_language
from tests.support.driver import running
from trainer.practice.settings import change
from trainer.ui.stage.context import Platform
from trainer.ui.stage.voice import SystemVoice, Voice


class Listener(Voice):
    def __init__(self):
        self.heard = []

    def say(self, words):
        if words:
            self.heard.append(words)


def wait_until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def espeak_with(tmp_path, monkeypatch):
    """Puts the real espeak-ng on the path with its sound sent elsewhere, since a test machine has no speaker."""
    real = shutil.which("espeak-ng")
    if not real or sys.platform != "linux":
        pytest.skip("speech: espeak-ng is not installed")

    def install(sound_file):
        wrapper = tmp_path / "espeak-ng"
        wrapper.write_text(f'#!/bin/sh\necho $$ > "{tmp_path}/pid"\nexec "{real}" -w "{sound_file}" "$@"\n')
        wrapper.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)

    return install


@pytest.mark.parametrize(
    ("code", "words"), [("en", "--version $(7 plus 4) makes how many?"), ("ru", "Сколько в стопке?")]
)
def test_words_reach_a_real_voice_as_words(espeak_with, tmp_path, code, words):
    espeak_with(tmp_path / "said.wav")
    voice = SystemVoice()
    with in_language(code):
        voice.say(words)
    wait_until(lambda: not voice.speaking)
    with wave.open(str(tmp_path / "said.wav")) as sound:
        assert 0.7 < sound.getnframes() / sound.getframerate() < 8


def test_speech_does_not_hold_up_the_caller_and_stops_when_hushed(espeak_with, tmp_path):
    # Nobody reads this pipe, so the voice would go on for ever.
    os.mkfifo(tmp_path / "speaker")
    espeak_with(tmp_path / "speaker")
    voice, pid_file = SystemVoice(), tmp_path / "pid"
    voice.say("Once upon a time")
    wait_until(lambda: pid_file.exists() and pid_file.read_text().strip())
    assert voice.speaking
    voice.hush()
    wait_until(lambda: not os.path.exists(f"/proc/{pid_file.read_text().strip()}"))  # noqa: PTH110


async def test_questions_and_tips_are_spoken_and_a_choice_only_when_moved_to(services, mia):
    voice = Listener()
    async with running(services, platform=Platform(voice)) as app:
        await app.pilot.wait_for_scheduled_animations()  # words wait for the first picture
        assert voice.heard == ["Who is playing?"]
        await app.press("right")
        assert voice.heard[-1] == "I'm new"
        await app.press("left")
        line, right = await app.reach_sum()
        left, _sign, card = line.split()[:3]
        assert voice.heard[-1].endswith(f"{left} plus {card} makes how many?")
        await app.press("space")
        assert voice.heard[-1] == voice.heard[-2]
        await app.answer(right + 1)
        assert voice.heard[-1].startswith("Not yet.")
        await app.answer(right + 1)
        await app.answer(right + 1)
        assert voice.heard[-1].endswith(f"It is {right}. Type {right}.")


async def test_speech_can_be_switched_off(services, mia):
    change(services.store, mia, {"speech": "off"}, services.now())
    voice = Listener()
    async with running(services, platform=Platform(voice)) as app:
        await app.reach_sum()
    assert voice.heard == ["Who is playing?"]
