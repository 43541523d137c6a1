"""A host keeps serving everyone else, whatever one visit or browser does. All are real sockets on loopback."""

import asyncio
import base64
import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, asynccontextmanager
from urllib.parse import urlsplit

import pytest

from tests.support.tablet import PATIENCE, hosted, serve_command, tablet, until
from trainer.practice.round import Round
from trainer.store import pin
from trainer.system.crash import LOG_FILE
from trainer.ui.browser.tab import Tab
from trainer.web import connection, hosting
from trainer.web.connection import Closing
from trainer.web.listener import MOST_WAITING


async def takes_a_seat(link):
    async with asyncio.timeout(PATIENCE):
        while True:
            async with tablet(link) as newcomer:
                await until(lambda: "Mia" in newcomer.text or newcomer.socket.closed)
                if not newcomer.socket.closed:
                    return
            await asyncio.sleep(0.2)


@pytest.fixture
def at_a_question(services, children):
    @asynccontextmanager
    async def opened(link, name):
        sitting = Round.open(services, children[name].id)
        async with tablet(link, child=children[name].id, sitting=sitting.saved.id) as one:
            await until(lambda: one.question, lambda: one.text)
            yield one

    return opened


def on_help(monkeypatch, misbehave):
    """Every tab does this when it is asked for help."""
    receive = Tab.receive
    monkeypatch.setattr(Tab, "receive", lambda tab, got: misbehave() if got.get("key") == "help" else receive(tab, got))


def crash():
    raise KeyError("Mia")


def never_end():
    while True:
        pass


@pytest.mark.parametrize(("misbehave", "logged"), [(crash, "KeyError"), (never_end, "Stuck")])
async def test_a_visit_that_goes_wrong_ends_alone(store, link, at_a_question, monkeypatch, misbehave, logged):
    on_help(monkeypatch, misbehave)
    async with at_a_question(link, "Mia") as mia, at_a_question(link, "Zoë") as zoe:
        with monkeypatch.context() as impatient:
            if misbehave is never_end:
                impatient.setattr(connection, "SECONDS_FOR_A_STEP", 1)
            await mia.send("tap", key="help")
            assert await mia.closing() == Closing.FAILED
        await zoe.answer()
        await zoe.see("✓")
    log = (store.home / LOG_FILE).read_text()
    assert (logged in log, "Mia" in log) == (True, False)
    async with tablet(link, **{key: mia.last("place")[key] for key in ("child", "sitting")}) as again:
        await until(lambda: again.question == mia.question)


async def test_a_frozen_visit_does_not_hold_up_the_end_of_sharing(store, codes, at_a_question, monkeypatch):
    frozen = threading.Event()
    on_help(monkeypatch, lambda: frozen.set() or never_end())
    monkeypatch.setattr(connection, "SECONDS_FOR_A_STEP", 10 * PATIENCE)
    monkeypatch.setattr(hosting, "SECONDS_TO_STOP", 0.2)
    with hosted(store) as host:
        async with at_a_question(f"{host.urls()[0]}/{codes['1B']}", "Mia") as mia:
            await mia.send("tap", key="help")
            await until(frozen.is_set)
            await asyncio.wait_for(asyncio.to_thread(host.stop), PATIENCE)
            assert await mia.closing() == Closing.RESTARTING


async def test_a_child_who_waits_for_the_store_holds_up_nobody(store, codes, children, at_a_question, monkeypatch):
    monkeypatch.setattr(hosting, "SCREENS_TIMEOUT", PATIENCE)
    with hosted(store) as host:
        link = f"{host.urls()[0]}/{codes['1B']}"
        async with at_a_question(link, "Mia") as mia, at_a_question(link, "Zoë") as zoe:
            await mia.press(*str(mia.question[1]))
            with store.writing():
                await mia.send("tap", key="ok")
                await zoe.press("7", "backspace", "8")
                await takes_a_seat(link)
                assert "✓" not in mia.text
            await mia.see("✓")
    assert len(list(store.answers.of(children["Mia"].id))) == 1


async def test_a_pin_that_is_being_hashed_holds_up_nobody(store, link, at_a_question, monkeypatch):
    pin.set_pin(store, "2580", "2580")
    digest, hashing, may_end = pin._digest, threading.Event(), threading.Event()
    monkeypatch.setattr(pin, "_digest", lambda *given: (hashing.set(), may_end.wait(PATIENCE), digest(*given))[-1])
    async with tablet(link) as teacher, at_a_question(link, "Zoë") as zoe:
        opening = asyncio.create_task(teacher.open_the_corner("2580"))
        await until(hashing.is_set)
        await zoe.answer()
        assert ("✓" in zoe.text, opening.done()) == (True, False)
        may_end.set()
        await opening
        await teacher.choose("Who is here")


async def test_a_flood_of_messages_waits_and_a_classmate_does_not(link, at_a_question):
    async with at_a_question(link, "Mia") as mia, at_a_question(link, "Zoë") as zoe:
        began = time.monotonic()
        for _ in range(10_000):
            await mia.send("tap", key="say-again")
        await zoe.answer()
        assert "✓" in zoe.text
        await asyncio.sleep(2)
        allowed = (connection.BURST + connection.SHARE * (time.monotonic() - began)) / connection.COST_OF_A_MESSAGE
        assert sum(message["type"] == "caption" for message in mia.messages) < allowed + 10


async def test_only_a_page_that_has_given_a_pin_may_send_a_long_message(store, link):
    async with tablet(link) as one:
        await one.see("Zoë")
        await one.send("tap", key=one.buttons["Zoë"], padding="x" * connection.LONGEST_WITHOUT_PIN)
        await one.tap("Mia")
        await one.see("Is this you, Mia?")


async def test_a_tab_is_woken_from_any_thread(store, link, clock, monkeypatch):
    tabs, receive = [], Tab.receive
    monkeypatch.setattr(Tab, "receive", lambda tab, got: tabs.append(tab) or receive(tab, got))
    monkeypatch.setattr(Tab, "wake", lambda _tab: [{"type": "woken"}])
    async with tablet(link) as one:
        await one.see("Zoë")
        tabs[0].context.platform.ring()
        await until(lambda: one.last("woken"))


async def test_a_closed_tab_gives_up_its_seat(store, codes):
    with hosted(store, connections=1) as host:
        for _reload in range(2):
            await takes_a_seat(f"{host.urls()[0]}/{codes['1B']}")


class StuckBrowser(socket.socket):
    """Goes on sending, so that no heartbeat is missed, and reads nothing."""

    def __init__(self, link):
        super().__init__()
        url, key = urlsplit(link), base64.b64encode(os.urandom(16)).decode()
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self.connect((url.hostname, url.port))
        headers = f"Host: {url.netloc}\r\nOrigin: http://{url.netloc}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        headers += f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n"
        self.sendall(f"GET {url.path}/ws HTTP/1.1\r\n{headers}\r\n".encode())
        assert b" 101 " in self.recv(20)

    def tell(self, **details):
        message = json.dumps(details).encode()
        self.sendall(bytes([0x81, 0x80 + len(message), 0, 0, 0, 0]) + message)

    async def ask_for_pictures(self):
        self.tell(type="hello")
        while True:
            self.tell(type="tap", key="help")
            await asyncio.sleep(0.05)


@pytest.fixture
def little_room_to_send(monkeypatch):
    """Or the system would first take megabytes. Gives an event for the first reply that does not fit."""
    asked = threading.Event()
    on_help(monkeypatch, lambda: asked.set() or [{"type": "large", "words": "x" * 1_000_000}])
    create = socket.create_server

    def create_server(*arguments, **options):
        (made := create(*arguments, **options)).setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        return made

    monkeypatch.setattr(socket, "create_server", create_server)
    return asked


async def test_a_browser_that_stops_reading_loses_its_seat(store, codes, little_room_to_send, monkeypatch):
    with hosted(store, connections=1) as host, StuckBrowser(link := f"{host.urls()[0]}/{codes['1B']}") as stuck:
        with monkeypatch.context() as impatient:
            impatient.setattr(connection, "SECONDS_TO_SEND", 1)
            with pytest.raises(ConnectionError):
                await asyncio.wait_for(stuck.ask_for_pictures(), PATIENCE)
        await takes_a_seat(link)


async def test_a_browser_that_stops_reading_holds_up_no_classmate_and_no_stop(store, codes, little_room_to_send):
    with hosted(store) as host, StuckBrowser(link := f"{host.urls()[0]}/{codes['1B']}") as stuck:
        stuck.tell(type="tap", key="help")
        await until(little_room_to_send.is_set)
        await takes_a_seat(link)
        await asyncio.wait_for(asyncio.to_thread(host.stop), connection.SECONDS_TO_SEND - 5)


@pytest.mark.parametrize("most_files", [None] if sys.platform == "win32" else [256, 1024])
async def test_more_idle_sockets_than_there_is_room_for_keep_nobody_out_and_print_nothing(mia, most_files):
    options = {}
    if most_files:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
        options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with serve_command(os.environ, "--connections", "30", **options) as (server, link), ExitStack() as idle:
        async with tablet(link) as playing:
            await playing.see("Mia")
            for number in range((most_files or MOST_WAITING) + 80):
                opened = idle.enter_context(socket.create_connection(("127.0.0.1", urlsplit(link).port)))
                opened.sendall(b"GET / HT" * (number % 2))
            await takes_a_seat(link)
            await playing.tap("Mia")
            await playing.see("Is this you, Mia?")
        server.terminate()
        assert "Traceback" not in server.communicate(timeout=25)[1]


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows has consoles to share")
def test_speech_keeps_out_of_the_games_console(tmp_path):
    """PowerShell sets its console's code page, as this stand-in does."""
    speaker = f"import ctypes; ctypes.windll.kernel32.SetConsoleCP(65001); open(r'{tmp_path}/spoke', 'w')"
    game = f"""if True:
        import ctypes, sys, time
        from trainer.ui.stage import voice
        assert ctypes.windll.kernel32.SetConsoleCP(437)
        voice.speech_command = lambda _code: [sys.executable, "-c", {speaker!r}]
        (speech := voice.SystemVoice()).say("Hello")
        while speech.speaking:
            time.sleep(0.05)
        print(ctypes.windll.kernel32.GetConsoleCP())
    """
    ran = subprocess.run([sys.executable, "-c", game], capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
    assert (ran.stdout.strip(), ran.stderr, (tmp_path / "spoke").exists()) == (b"437", b"", True)
