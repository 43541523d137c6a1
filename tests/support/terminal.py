"""Runs a program in a real pseudo-terminal and reads its screen. POSIX only."""

import os
import re
import signal
import sys
import time

import pexpect
import pyte

from tests.support.driver import open_question

TENPIGS = [sys.executable, "-m", "trainer"]
# Requests about the keyboard and window modes, which pyte does not know and would print.
MODES = re.compile(rb"\x1b\[[<>=?][\d;]*(?:u|\$p)")


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        settings = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "TEXTUAL_ANIMATIONS": "none"}
        self.process = pexpect.spawn(
            command[0], list(map(str, command[1:])), dimensions=size[::-1], env=os.environ | settings | environment
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()

    def kill(self):
        """As `kill -9` does."""
        self.process.kill(signal.SIGKILL)
        self.process.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def receive(self, timeout):
        try:
            return self.process.read_nonblocking(1 << 20, timeout)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return b""

    def show(self, chunk):
        self.output += chunk
        self._stream.feed(MODES.sub(b"", chunk))

    def read(self, timeout):
        """Take in what is written within `timeout`; False if nothing was."""
        self.show(chunk := self.receive(timeout))
        return bool(chunk)

    def settle(self, quiet=0.04):
        while self.read(quiet):
            pass

    def wait_for(self, holds, timeout=30):
        deadline = time.monotonic() + timeout
        while not holds(self.text):
            alive = self.read(0.05) or self.process.isalive()
            assert alive or holds(self.text), f"The program ended at:\n{self.text}"
            assert time.monotonic() < deadline, f"Nothing more happened after:\n{self.text}"

    def press(self, keys):
        """Send keys, and wait until the screen has changed and come to rest."""
        before = self.text
        self.process.send(keys.encode())
        self.wait_for(lambda text: text != before)
        self.settle()

    def started(self):
        self.wait_for(lambda text: "Esc" in text)
        self.settle(0.2)
        return self

    def play_until(self, done):
        """Enter and right answers, until `done(text)` holds."""
        while not done(self.text):
            if question := open_question(self.text):
                self.press(str(question[1]))
            self.press("\r")
