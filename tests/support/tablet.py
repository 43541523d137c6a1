"""What the page does, without a browser: a real websocket to a real server, and just enough of a screen."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp
import psutil

from tests.support.driver import open_question
from trainer.web.addresses import Address
from trainer.web.server import Hosting
from trainer.web.ticket import Limits, Ticket

COLUMNS, ROWS = 80, 30  # a 4:3 tablet on its side
PATIENCE = 60
# Textual only ever moves the cursor, sets colours and writes. Unlike pyte, this leaves a benchmark the CPU.
MOVE, OTHER_CODE = re.compile(r"\x1b\[(\d+);(\d+)H"), re.compile(r"\x1b\[[\d;?$]*[a-zA-GI-Z]|\x1b\][^\x07]*\x07")
HALF_A_CODE = re.compile(r"\x1b(\[[\d;?$]*)?\Z")


def hosted(store, language="en", public_url=None, seed=None, **limits):
    """On loopback, at any free port."""
    ticket = Ticket(str(store.home), store.url, language, seed=seed)
    return Hosting(Address(port=0, public_url=public_url), ticket, Limits(**limits))


@contextmanager
def serve_command(environment, port=0, **options):
    """`tenpigs serve` as a process, and the links that it prints."""
    command = [sys.executable, "-m", "trainer", "serve", "--port", str(port)]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    ) as server:
        try:
            link = re.search(r"http\S+", server.stdout.readline())
            assert link, server.stderr.read()
            yield server, link[0]
        finally:
            server.send_signal(signal.SIGTERM)


def app_processes(parent=None):
    found = []
    for each in psutil.Process(parent).children():
        with suppress(psutil.Error, OSError):  # it is starting or ending just now
            if each.status() != "zombie" and "trainer.web.served" in each.cmdline():
                found.append(each)
    return found


async def until(holds, describe=str, seconds=PATIENCE):
    try:
        async with asyncio.timeout(seconds):
            while not holds():
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise AssertionError(f"It did not happen. {describe()}") from None


class Tablet:
    def __init__(self, socket):
        self.socket, self.rows = socket, [" " * COLUMNS] * ROWS
        self.notes = []  # what the app told the page
        self._last_move = ""
        self.drawn = asyncio.Event()
        self.has_voice = False  # with one, a test says when speech ends

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def question(self):
        return open_question(self.text)

    def last(self, kind):
        return next((note[1] for note in reversed(self.notes) if note[0] == kind), None)

    async def listen(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self._draw(message.data.decode())
            elif message.type is aiohttp.WSMsgType.TEXT:
                self.notes.append(note := json.loads(message.data))
                if note[0] == "say" and not self.has_voice:
                    await self.send("spoken", note[1]["number"])

    def _draw(self, output):
        # On Windows a picture comes in pieces, which may end anywhere. What follows the last move is drawn again.
        if not OTHER_CODE.sub("", output) and not HALF_A_CODE.search(self._last_move):
            return
        output = self._last_move + output
        self._last_move = output[max((move.start() for move in MOVE.finditer(output)), default=0) :]
        parts = MOVE.split(OTHER_CODE.sub("", HALF_A_CODE.sub("", output)))
        for row, column, words in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            for y, line in enumerate(words.replace("\r", "").split("\n"), int(row) - 1):
                x = int(column) - 1
                if line and y < ROWS:
                    self.rows[y] = self.rows[y][:x] + line + self.rows[y][x + len(line) :]
                    self.drawn.set()

    async def send(self, *message):
        await self.socket.send_json(message)

    async def press(self, keys):
        """Returns at the first change of the picture."""
        self.drawn.clear()
        await self.send("stdin", keys)
        await asyncio.wait_for(self.drawn.wait(), PATIENCE)

    async def enter(self, then_see):
        await asyncio.sleep(0.3)  # a key that comes with the picture is taken for mashing
        await self.send("stdin", "\r")
        await self.see(then_see)

    async def tap(self, column, row):
        await self.send("stdin", "".join(f"\x1b[<0;{column + 1};{row + 1}{ending}" for ending in "Mm"))

    async def see(self, words):
        await until(lambda: words in self.text, lambda: f"No {words!r} in:\n{self.text}")

    async def closing(self):
        await until(lambda: self.socket.closed and self.socket.close_code)
        return self.socket.close_code


@asynccontextmanager
async def tablet(link, headers=None, **place):
    origin = link.rpartition("/")[0]
    async with (
        aiohttp.ClientSession(headers={"Origin": origin, **(headers or {})}) as session,
        session.ws_connect(f"{link}/ws", params=place, compress=15) as socket,
    ):
        opened = Tablet(socket)
        listening = asyncio.create_task(opened.listen())
        await opened.send("resize", {"width": COLUMNS, "height": ROWS})
        try:
            yield opened
        finally:
            listening.cancel()
