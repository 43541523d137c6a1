"""One browser's websocket, joined to a `Tab` of its own. Its messages are taken one at a time, and in order."""

import asyncio
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

from aiohttp import WSMsgType, web

from content.errors import Refusal
from trainer.system.crash import report_crash
from trainer.ui.browser.tab import BadMessage, Tab
from trainer.web.workers import Stuck, Workers

Messages = list[dict[str, Any]]

# A pasted class list may be long. Parsing it holds everyone up, so only a page that has given a PIN may send one.
LONGEST_MESSAGE, LONGEST_WITHOUT_PIN = 4 * 2**20, 2**14
SECONDS_TO_SEND = SECONDS_FOR_A_STEP = 30
SECONDS_TO_CLOSE = 2
PULSE_SECONDS = 4  # as in play.js
# The page sends these by itself, so they may wait behind other children's taps.
BACKGROUND, BACKGROUND_PATIENCE = ("tick", "spoken"), 0.3
# A page may use this share of the processor, and this many seconds of it in a burst. A child needs under a hundredth.
SHARE, BURST = 0.1, 2.0
# What the event loop itself spends, in seconds.
COST_OF_A_MESSAGE, COST_OF_A_LETTER = 0.001, 0.1 / LONGEST_MESSAGE


class Closing(IntEnum):
    """Why a websocket was closed. `play.js` shows a picture for each."""

    RESTARTING = 1012
    FULL = 4000
    ASLEEP = 4001
    CODE_CHANGED = 4002
    FAILED = 4003


class Allowance:
    """Slows a page that floods the host down to its share of the processor."""

    def __init__(self) -> None:
        self._paid_off_at = 0.0

    def spend(self, seconds: float) -> None:
        self._paid_off_at = max(self._paid_off_at, time.monotonic()) + seconds / SHARE

    async def wait(self) -> None:
        await asyncio.sleep(self._paid_off_at - time.monotonic() - BURST / SHARE)


class Connection:
    def __init__(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        workers: Workers,
        open_tab: Callable[[Callable[[], None]], Tab],
    ) -> None:
        """`open_tab` is given the function by which any thread can wake the tab."""
        self.code, self._transport = request.match_info["code"], request.transport
        self._socket, self._workers = socket, workers
        self.last_touched = time.monotonic()
        self._allowance, self._one_at_a_time, self._rung = Allowance(), asyncio.Lock(), asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self.tab = open_tab(self._ring)

    async def serve(self) -> None:
        """Until the browser has gone, or the socket has been closed here."""
        others = [asyncio.create_task(self._keep_pulse()), asyncio.create_task(self._answer_rings())]
        try:
            async for message in self._socket:
                if message.type is WSMsgType.TEXT:
                    await self._take(message.data)
                self._allowance.spend(COST_OF_A_MESSAGE)
                await self._allowance.wait()
        finally:
            async with self._one_at_a_time:
                for task in others:
                    task.cancel()
                await self._workers.run(lambda: self._guarded(self._close_tab), BACKGROUND_PATIENCE)

    async def close(self, why: Closing) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._socket.close(code=why, drain=False), SECONDS_TO_CLOSE)
        if self._transport and self._transport.get_write_buffer_size():
            self._transport.abort()  # or it would wait for ever for a browser that has stopped reading

    async def _take(self, text: str) -> None:
        self._allowance.spend(len(text) * COST_OF_A_LETTER)
        if len(text) > LONGEST_WITHOUT_PIN and not self.tab.context.key:
            return
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return
        match message:
            case {"type": "corner"}:
                await self._run(
                    lambda: self.tab.receive(message), touches=message.get("do") != "look", may_be_long=True
                )
            case {"type": kind} if kind in BACKGROUND:
                await self._run(lambda: self.tab.receive(message), touches=False, patience=BACKGROUND_PATIENCE)
            case dict():
                await self._run(lambda: self.tab.receive(message), touches=True)

    async def _run(
        self, step: Callable[[], Messages], touches: bool, patience: float = 0, may_be_long: bool = False
    ) -> None:
        longest = None if may_be_long else SECONDS_FOR_A_STEP
        async with self._one_at_a_time:
            replies = await self._workers.run(lambda: self._guarded(step), patience, longest)
            if replies is None:
                await self.close(Closing.FAILED)
                return
            if touches or any(reply.get("awake") for reply in replies):
                self.last_touched = time.monotonic()
            if replies:
                await self._send(replies)

    def _guarded(self, step: Callable[[], Messages]) -> Messages | None:
        """On a worker's thread. None if the tab has crashed, and its page must start afresh."""
        started = time.thread_time()
        try:
            return step()
        except BadMessage:
            return []
        except Refusal as refusal:
            print(refusal, file=sys.stderr)
        except (Exception, Stuck) as error:
            print(report_crash(error, self.tab.context.services.store.home), file=sys.stderr)
        finally:
            self._allowance.spend(time.thread_time() - started)
        return None

    async def _send(self, messages: Messages) -> None:
        try:
            async with asyncio.timeout(SECONDS_TO_SEND):
                await self._socket.send_str(json.dumps(messages, separators=(",", ":")))
        except (TimeoutError, ConnectionError):
            await self.close(Closing.FAILED)

    def _close_tab(self) -> Messages:
        self.tab.close()
        return []

    def _ring(self) -> None:
        self._loop.call_soon_threadsafe(self._rung.set)

    async def _answer_rings(self) -> None:
        while await self._rung.wait():
            self._rung.clear()
            await self._run(self.tab.wake, touches=False)

    async def _keep_pulse(self) -> None:
        """When the Wi-Fi drops, a browser may take minutes to notice. The page notices sooner that the pulse stops."""
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self._send([])
