"""WebKit and Firefox, from Debian's packages, each behind the few calls that `Child` makes of a Playwright page."""

import itertools
import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiohttp
import psutil
import pytest

from tests.support.tablet import PATIENCE, until

# `.ci/run` names the engines that it has installed. One that is named must work; the others are skipped.
WANTED = os.environ.get("TENPIGS_TEST_ENGINES", "").split(",")
QUIET_FIREFOX = {"network.dns.disabled": True, "network.proxy.type": 0, "network.captive-portal-service.enabled": False}
# With motion, screens pass by themselves, and a tap that a busy machine delays would land on the next one.
STILL_FIREFOX, STILL_GTK = {"ui.prefersReducedMotion": 1}, "[Settings]\ngtk-enable-animations=false\n"


class Window:
    """Neither engine has a touch screen here, so a tap is a click."""

    touchscreen = keyboard = property(lambda self: self)

    async def tap(self, x, y):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._act([{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": moves}])

    async def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self._act([{"type": "key", "id": "keyboard", "actions": keys}])

    async def evaluate(self, function, argument=None):
        call = f"Promise.resolve().then(() => ({function})({json.dumps(argument)}))"
        value, error = json.loads(
            await self._run(f"{call}.then((v) => [v], (e) => [0, `${{e}}`]).then(([v, e]) => JSON.stringify([v, e]))")
        )
        if error:
            raise RuntimeError(error)
        return value


class WebKit(Window):
    """WebDriver over HTTP."""

    def __init__(self, http, url):
        self._http, self._url = http, url

    async def start(self):
        session = await self._ask("/session", capabilities={})
        self._url += f"/session/{session['sessionId']}"

    async def goto(self, url):
        await self._ask("/url", url=url)

    async def _run(self, promise):
        return await self._ask("/execute/async", script=f"{promise}.then(arguments[0])", args=[])

    async def _act(self, actions):
        await self._ask("/actions", actions=actions)

    async def _ask(self, path, **body):
        async with self._http.post(self._url + path, json=body) as response:
            value = (await response.json())["value"]
        if not response.ok:
            raise RuntimeError(value)
        return value


class Firefox(Window):
    """WebDriver BiDi, which Firefox speaks with no driver."""

    def __init__(self, websocket):
        self._websocket, self._numbers = websocket, itertools.count()

    async def start(self):
        await self._ask("session.new", capabilities={})
        self._tab = {"context": (await self._ask("browsingContext.create", type="tab"))["context"]}

    async def goto(self, url):
        await self._ask("browsingContext.navigate", **self._tab, url=url, wait="interactive")

    async def _run(self, promise):
        return (await self._ask("script.evaluate", expression=promise, target=self._tab, awaitPromise=True))["result"][
            "value"
        ]

    async def _act(self, actions):
        await self._ask("input.performActions", **self._tab, actions=actions)

    async def _ask(self, method, **params):
        await self._websocket.send_json({"id": (number := next(self._numbers)), "method": method, "params": params})
        while (reply := await self._websocket.receive_json(timeout=PATIENCE)).get("id") != number:
            pass
        if reply["type"] != "success" or reply["result"].get("type") == "exception":
            raise RuntimeError(reply)
        return reply["result"]


@contextmanager
def _running(command, folder, **variables):
    """With its files in `folder`, and ended with all that it started. Gives a way to read what it printed."""
    own = {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    log = folder / f"{Path(command[0]).name}.log"
    with log.open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, env=os.environ | own | variables)
    try:
        yield log.read_text
    finally:
        for each in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.terminate()
        process.wait()


@asynccontextmanager
async def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    for version in ("gtk-3.0", "gtk-4.0"):
        (folder / version).mkdir()
        (folder / version / "settings.ini").write_text(STILL_GTK)
    with _running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24"], folder) as printed:
        await until(lambda: re.search(r"^\d+\n", printed(), re.M), printed)
        display = ":" + re.search(r"^\d+$", printed(), re.M)[0]
        with _running(["WebKitWebDriver", f"--port={port}"], folder, DISPLAY=display, NO_AT_BRIDGE="1") as printed:
            await until(lambda: _is_open(port), printed)
            async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as http:
                await (window := WebKit(http, f"http://127.0.0.1:{port}")).start()
                yield window


@asynccontextmanager
async def firefox(folder):
    chosen = QUIET_FIREFOX | STILL_FIREFOX
    preferences = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in chosen.items())
    (folder / "user.js").write_text("".join(preferences))
    program = shutil.which("firefox-esr") or "firefox"
    with _running([program, "--headless", "--profile", folder, "--remote-debugging-port", "0"], folder) as printed:
        await until(lambda: re.search(r"ws://\S+\n", printed()), printed)
        url = re.search(r"ws://\S+", printed())[0]
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{url}/session", max_msg_size=0) as websocket:
            await (window := Firefox(websocket)).start()
            yield window


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(params=[webkit, firefox], ids=["webkit", "firefox"])
async def other_engine(request, tmp_path_factory):
    name = request.param.__name__
    if name not in WANTED:
        pytest.skip(f"{name}: install it as .ci/run does, and name it in TENPIGS_TEST_ENGINES")
    async with request.param(tmp_path_factory.mktemp(name)) as window:
        assert await window.evaluate("() => matchMedia('(prefers-reduced-motion: reduce)').matches")
        yield window
