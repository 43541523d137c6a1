"""The server. A class's code is the first part of every address that leads to children's data."""

import asyncio
import logging
import re
import secrets
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from random import Random

from aiohttp import web
from aiohttp.typedefs import Handler

from content.errors import Refusal
from content.i18n import N_, SOURCE_LANGUAGE, gettext_in, languages
from content.settings import AUTO
from trainer.practice.sitting import Services
from trainer.practice.together.room import Room
from trainer.store import Store
from trainer.store.codes import DIGITS
from trainer.store.stamps import local_now
from trainer.system.crash import report_crash
from trainer.ui.browser.tab import Tab
from trainer.web.addresses import Address
from trainer.web.admission import Codes, Guess, Guesses
from trainer.web.apart import Apart
from trainer.web.connection import BACKGROUND_PATIENCE, LONGEST_MESSAGE, SECONDS_FOR_A_STEP, Closing, Connection
from trainer.web.listener import Listener
from trainer.web.options import HostOptions
from trainer.web.pages import TYPES, Pages
from trainer.web.workers import Stuck, Workers

FOREIGN = N_("10 Pigs does not answer to this address. To allow it, start the server with --public-url.")
COOKIE = "tenpigs-browser"
BROWSER = web.RequestKey("browser", str)
HEARTBEAT_SECONDS, SWEEP_SECONDS = 20, 1.0
# Between looks for the steps of another process, which during a class's game may be the board itself.
LOOK_SECONDS, BOARD_LOOK_SECONDS = 0.5, 0.025
# The pages and the reports hold their own styles. Older Safari does not count a websocket as 'self'.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src 'self' data:;"
    " connect-src 'self' {websocket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

# Left alone, every malformed request would print a traceback, with a class's code in it, over the teacher's screen.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class Server:
    def __init__(self, store: Store, address: Address, options: HostOptions, listener: Listener) -> None:
        self._store, self._address, self._options, self._listener = store, address, options, listener
        self._workers, self._apart = Workers(store), Apart()
        self._pages = Pages()
        self._codes = Codes(store, self._workers)
        self._guesses, self._room = Guesses(), Room()
        self._connections: dict[str, Connection] = {}  # by browser tab

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._log_crashes, self._refuse_strangers])
        code = f"/{{code:[0-9]{{{DIGITS}}}}}"
        application.router.add_get("/", self._keypad)
        application.router.add_get(self._pages.static + "/{name:.+}", self._asset)
        application.router.add_get(code, self._play)
        application.router.add_get(code + "/ws", self._websocket)
        application.router.add_get("/{mistyped}{slash:/?}", self._mistyped)
        application.on_response_prepare.append(self._add_headers)
        application.on_shutdown.append(self._close_all)
        application.cleanup_ctx.append(self._sweeping)
        return application

    @web.middleware
    async def _log_crashes(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except Exception as error:
            if not isinstance(error, web.HTTPException | ConnectionError):
                print(report_crash(error, self._store.home), file=sys.stderr)
            raise

    @web.middleware
    async def _refuse_strangers(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        # Any site may open a websocket to any other, but the browser always says which site asked.
        from_own_page = self._address.is_own_page(origin, host) if origin else "Upgrade" not in request.headers
        if not (self._address.answers_to(host) and from_own_page):
            raise web.HTTPForbidden(text=gettext_in(self._language(request))(FOREIGN))
        known = re.fullmatch("[0-9a-f]{32}", request.cookies.get(COOKIE, ""))
        request[BROWSER] = known[0] if known else secrets.token_hex(16)
        return await handler(request)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        own = self._address.public_url or ""
        if not own and re.fullmatch(r"[\w.:-]+", host := request.headers.get("Host", ""), re.ASCII):
            own = f"http://{host}"
        response.headers["Content-Security-Policy"] = POLICY.format(websocket=own.replace("http", "ws", 1))
        response.headers.update({"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"})
        response.headers.setdefault("Cache-Control", "no-store")
        if response.content_type == "text/html" and BROWSER in request:
            response.headers["Set-Cookie"] = f"{COOKIE}={request[BROWSER]}; Path=/; HttpOnly; SameSite=Lax"

    def _language(self, request: web.Request) -> str:
        """The first of the browser's that there is, unless --lang was given. Browsers list them in order."""
        asked = re.findall(r"(?:^|,) *([a-z]+)", request.headers.get("Accept-Language", "").lower())
        known = (code for code in asked if code in languages() and not self._options.language_given)
        return next(known, self._options.language)

    def _class_language(self, request: web.Request) -> str:
        """For a class that has not set one. English is often only what nobody changed, on a host or on a tablet."""
        return self._language(request) if self._options.language == SOURCE_LANGUAGE else self._options.language

    async def _admit(self, request: web.Request) -> str:
        """The id of the class whose code is in the address."""
        class_ids = await self._codes.read()
        guess, now = Guess(request.remote or "", request[BROWSER], request.match_info["code"]), time.monotonic()
        if self._guesses.must_wait(guess, now):
            page = self._pages.render("wait", self._language(request))
            raise web.HTTPTooManyRequests(text=page, content_type="text/html")
        if guess.code not in class_ids:
            self._guesses.missed(guess, now)
            page = self._pages.render("keypad", self._language(request), wrong=True)
            raise web.HTTPForbidden(text=page, content_type="text/html")
        self._guesses.admitted(guess)
        return class_ids[guess.code]

    async def _keypad(self, request: web.Request) -> web.Response:
        page = self._pages.render("keypad", self._language(request), wrong=False)
        return web.Response(text=page, content_type="text/html")

    async def _mistyped(self, request: web.Request) -> web.Response:
        """A code with a space or a slash is still that code; anything else leads to the keypad."""
        digits = re.sub("[^0-9]", "", request.match_info["mistyped"])
        raise web.HTTPFound(f"/{digits}" if len(digits) == DIGITS else "/")

    async def _asset(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._pages.gzipped:
            raise web.HTTPNotFound
        headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
        return web.Response(body=self._pages.gzipped[name], content_type=TYPES[Path(name).suffix], headers=headers)

    async def _play(self, request: web.Request) -> web.Response:
        chosen, speech = await self._codes.language_and_speech(await self._admit(request))
        spoken = self._class_language(request) if chosen == AUTO or self._options.language_given else chosen
        # By this header, a page that has been open since before an update learns to load itself afresh.
        page, headers = self._pages.render("play", spoken, speech=speech), {"Tenpigs-Static": self._pages.static}
        return web.Response(text=page, content_type="text/html", headers=headers)

    async def _websocket(self, request: web.Request) -> web.WebSocketResponse:
        class_id = await self._admit(request)
        websocket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE, timeout=2)
        await websocket.prepare(request)
        tab_id = request.query.get("tab") or secrets.token_hex()
        # After a lost connection, a tab takes back its own place, which the server may not yet know to be empty.
        earlier = self._connections.get(tab_id)
        if not earlier and len(self._connections) >= self._options.connections:
            await websocket.close(code=Closing.FULL)
            return websocket

        def open_tab(ring: Callable[[], None]) -> Tab:
            services, spoken = (
                Services(self._store, random=Random(self._options.seed), room=self._room),
                self._class_language(request),
            )
            tab = Tab(services, spoken, self._options.language_given, class_id, ring=ring)
            tab.context.platform.in_another_process = self._apart.run
            return tab

        connection = self._connections[tab_id] = Connection(request, websocket, self._workers, open_tab)
        self._listener.seated.add(request.protocol)
        try:
            if earlier:
                await earlier.close(Closing.ASLEEP)
            await connection.serve()
        finally:
            self._listener.seated.discard(request.protocol)
            if self._connections.get(tab_id) is connection:
                del self._connections[tab_id]
        return websocket

    async def _sweeping(self, _application: web.Application) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._keep_sweeping()), asyncio.create_task(self._follow_other_processes())]
        yield
        for task in tasks:
            task.cancel()
        await self._workers.close()

    async def _follow_other_processes(self) -> None:
        while True:
            await asyncio.sleep(BOARD_LOOK_SECONDS if self._room.has_board and self._room.classes else LOOK_SECONDS)
            if self._room.classes:
                await self._workers.run(self._look_at_the_store, BACKGROUND_PATIENCE, SECONDS_FOR_A_STEP)

    def _look_at_the_store(self) -> None:
        try:
            with suppress(Refusal):
                self._room.look(self._store, local_now())
        except (Exception, Stuck) as error:
            print(report_crash(error, self._store.home), file=sys.stderr)

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            # Listed first, so that nobody is held to codes that were read before they came.
            connections = list(self._connections.values())
            class_ids = await self._codes.read() if connections else {}
            idle_since = time.monotonic() - self._options.idle_minutes * 60
            closing = {each: Closing.ASLEEP for each in connections if each.last_touched < idle_since}
            for each in connections:
                if class_ids.get(each.code) != each.tab.context.served_class_id:
                    closing[each] = Closing.RESTARTING if each.code in class_ids else Closing.CODE_CHANGED
            await asyncio.gather(*(each.close(why) for each, why in closing.items()))

    async def _close_all(self, _application: web.Application) -> None:
        self._apart.stop()
        await asyncio.gather(*(each.close(Closing.RESTARTING) for each in self._connections.values()))
