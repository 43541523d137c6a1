"""What the page does, without a browser: a real websocket to a real host, and the words and buttons that it gets."""

import asyncio
import re
import signal
import subprocess
import sys
import time
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp

from tests.support.driver import open_question
from trainer.web.addresses import Address
from trainer.web.hosting import Hosting
from trainer.web.options import HostOptions

PATIENCE = 60


def hosted(store, port=0, public_url=None, **options):
    """On loopback, by default at any free port."""
    return Hosting(store, Address(port=port, public_url=public_url), HostOptions(**options))


@contextmanager
def serve_command(environment, *arguments, **options):
    """`tenpigs serve` as a process, and the first link that it prints."""
    command = [sys.executable, "-m", "trainer", "serve", "--port", "0", *arguments]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    ) as server:
        try:
            link = re.search(r"http\S+", server.stdout.readline())
            assert link, server.stderr.read()
            yield server, link[0]
        finally:
            server.send_signal(signal.SIGTERM)


async def until(holds, describe=str, seconds=PATIENCE):
    try:
        async with asyncio.timeout(seconds):
            while not holds():
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise AssertionError(f"It did not happen. {describe()}") from None


class Tablet:
    def __init__(self, socket):
        self.socket, self.view, self.corner = socket, {}, {}
        self.messages = []  # all but the frames
        self.step, self.shown_at, self._timer = 0, 0.0, None
        self._changed, self._ending = asyncio.Event(), None
        self.on_frame = lambda: None
        self.has_voice = False  # with one, a test says when speech ends

    @property
    def buttons(self):
        """Each one's key, by its name."""
        listed = (*self.view.get("buttons", ()), *self.view.get("controls", ()))
        return {button["name"]: button["key"] for button in listed if "name" in button}

    @property
    def text(self):
        words = [self.view.get("bar", {}).get("title", ""), *(each["words"] for each in self.view.get("sentences", ()))]
        return "\n".join([*words, *(each["text"] for each in self.view.get("labels", ())), *self.buttons])

    @property
    def question(self):
        return "ok" in self.buttons.values() and open_question(self.text)

    def last(self, kind):
        return next((message for message in reversed(self.messages) if message["type"] == kind), None)

    async def listen(self):
        try:
            while (batch := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
                for message in batch.json():
                    await self._take(message)
            # Not the socket's `close_code`, which changes to 1006 if the host has gone before our goodbye reaches it.
            self._ending = batch.data if batch.type is aiohttp.WSMsgType.CLOSE else batch
        finally:
            self._changed.set()
            self._tick_at(None)

    async def _take(self, message):
        if message["type"] != "frame":
            self.messages.append(message)
        match message:
            case {"type": "frame", "views": views, "step": step}:
                for changes in views:
                    self.view |= changes
                if step != self.step:
                    self.step, self.shown_at = step, time.monotonic()
                self._changed.set()
                self.on_frame()
            case {"type": "wait", "until": seconds}:
                self._tick_at(seconds)
            case {"type": "say", "number": number, "words": words} if words and not self.has_voice:
                await self.send("spoken", number=number)
            case {"type": "corner", "kind": "busy", "view": view}:
                await self.send("corner", do="work", view=view)
            case {"type": "corner"} if not message.get("same"):
                self.corner = message
                self._changed.set()

    def _tick_at(self, seconds):
        async def tick():
            await asyncio.sleep(self.shown_at + seconds + 0.001 - time.monotonic())
            await asyncio.shield(self.send("tick"))

        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else asyncio.create_task(tick())

    async def send(self, kind, **details):
        with suppress(ConnectionError):  # the test then waits in vain, and says for what
            await self.socket.send_json(
                {"type": kind, "step": self.step, "after": time.monotonic() - self.shown_at, **details}
            )

    async def ask(self, kind, **details):
        """Returns at the first change of the picture."""
        self._changed.clear()
        await self.send(kind, **details)
        await asyncio.wait_for(self._changed.wait(), PATIENCE)
        assert not self.socket.closed

    async def press(self, *keys):
        for key in keys:
            await self.ask("tap", key=key, touch=True)

    async def tap(self, *names):
        """The first button whose name holds these words."""
        for words in names:
            await until(lambda words=words: any(words in name for name in self.buttons), lambda: self.text)
            await self.press(next(key for name, key in self.buttons.items() if words in name))

    async def answer(self):
        await until(lambda: self.question, lambda: self.text)
        await self.press(*str(self.question[1]), "ok")

    async def choose(self, *labels, typed=()):
        """In the corner: the first action, tile or row that holds these words."""
        for words in labels:
            jobs = [job for label, job in self._jobs() if words in label]
            assert jobs, f"No {words!r} in {self.corner}"
            await self.ask("corner", do="press", view=self.corner["view"], job=jobs[0], typed=list(typed))

    def _jobs(self):
        for part in self.corner["parts"]:
            for each in (part, *part.get("tiles", ()), *part.get("rows", ())):
                if each.get("job") is not None:
                    yield each.get("label") or str(each["cells"]), each["job"]

    async def open_the_corner(self, pin):
        await self.tap("Grown-ups")
        await until(lambda: "parts" in self.corner)
        await self.choose("OK", typed=[pin])

    async def see(self, words):
        await until(lambda: words in self.text, lambda: f"No {words!r} in:\n{self.text}")

    async def closing(self):
        await until(lambda: self._ending)
        return self._ending


@asynccontextmanager
async def tablet(link, headers=None, tab="", still=True, **place):
    origin = link.rpartition("/")[0]
    async with (
        aiohttp.ClientSession(headers={"Origin": origin, **(headers or {})}) as session,
        session.ws_connect(f"{link}/ws", params={"tab": tab}, compress=15, max_msg_size=0) as socket,
    ):
        opened = Tablet(socket)
        listening = asyncio.create_task(opened.listen())
        await opened.send("hello", touch=True, still=still, **place)
        try:
            yield opened
        finally:
            listening.cancel()
