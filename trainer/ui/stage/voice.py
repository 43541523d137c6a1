"""Reading aloud. The words go to the system's own voice as data, never as part of a command."""

import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress

from content.i18n import _, language

POWERSHELL = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech;"
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
    "$own = $voice.GetInstalledVoices() | Where-Object {{ $_.VoiceInfo.Culture.Name -like '{language}*' }};"
    "if ($own) {{ $voice.SelectVoice(@($own)[0].VoiceInfo.Name) }}; $voice.Speak([Console]::In.ReadToEnd())"
)
# On Windows. In the game's console, PowerShell would change its code page and modes, and take its keys.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
MAC_VOICES = {"ru": "Milena"}


class Voice:
    """Says nothing; the base of those that do."""

    speaking = False
    quiet_since = 0.0  # by the platform's clock

    def say(self, words: str) -> None:
        """Cuts short whatever is being said, and returns at once."""

    def hush(self) -> None:
        self.say("")


class SystemVoice(Voice):
    def __init__(self) -> None:
        self._change = threading.Condition()
        self._next: tuple[list[str], str] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        # Starting a program takes milliseconds, which the child's next key must not wait for.
        threading.Thread(target=self._keep_speaking, daemon=True).start()

    def say(self, words: str) -> None:
        with self._change:
            self._next = (speech_command(language()), words) if words else None
            self.speaking = bool(words)
            if self._process:
                self._process.kill()
            self._change.notify()

    def _keep_speaking(self) -> None:
        while True:
            with self._change:
                while not self._next:
                    self._change.wait()
                wanted = self._next
            with suppress(OSError):
                self._speak(wanted)
            with self._change:
                if self._next is wanted:
                    self._next, self.speaking, self.quiet_since = None, False, time.monotonic()

    def _speak(self, wanted: tuple[list[str], str]) -> None:
        command, words = wanted
        silence = subprocess.DEVNULL
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=silence, stderr=silence, creationflags=OWN_CONSOLE
        )
        with self._change:
            self._process = process
            if self._next is not wanted:
                process.kill()
        process.communicate(words.encode())


def speech_command(code: str) -> list[str]:
    """A program that reads its standard input aloud."""
    if sys.platform == "win32":
        return ["powershell", "-NoProfile", "-NonInteractive", "-Command", POWERSHELL.format(language=code)]
    if sys.platform == "darwin":
        return ["say", *(["-v", MAC_VOICES[code]] if code in MAC_VOICES else []), "-f", "-"]
    return ["espeak-ng", "-v", code, "-s", "150", "-b", "1", "--stdin"]


def has_system_voice() -> bool:
    return shutil.which(speech_command(language())[0]) is not None


def how_to_get_a_voice() -> str:
    return _("10 Pigs can read everything aloud. To give it a voice, install espeak-ng: sudo apt install espeak-ng")
