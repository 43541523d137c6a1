"""Starting and stopping a host, which runs every child in this process."""

import asyncio
import importlib
import sys
import threading
from dataclasses import replace
from typing import Any, Self
from urllib.parse import urlsplit

from aiohttp import web

from content.i18n import gettext_in, language, languages
from trainer.store import Store
from trainer.ui.activities import SCRIPTS
from trainer.ui.stage.context import SCREENS_TIMEOUT, AppContext
from trainer.web.addresses import EVERY_NETWORK, Address, own_addresses
from trainer.web.listener import Listener
from trainer.web.options import HostOptions
from trainer.web.server import Server

SECONDS_TO_STOP = 8.0  # for a request that is under way
# A thread must win Python's lock back after each query. At the usual 5 ms, a busy thread would add a quarter of a
# second to another child's answer.
SWITCH_SECONDS = 0.0002
# A terminal loads these when they are first needed. On a host, a whole class would wait for that.
LOADED_LATE = (
    *(script.partition(":")[0] for script in SCRIPTS.values()),
    "trainer.practice.attendance",
    "trainer.reports.writers.html",
    "trainer.ui.browser.corner",
    "trainer.ui.corner.menu",
    "trainer.ui.together.board",
    "trainer.ui.together.calls",
)


class Hosting:
    """Serves on a thread of its own until `stop`. Port 0 takes any free one, which `address` then tells."""

    def __init__(self, store: Store, address: Address, options: HostOptions) -> None:
        # Opened again for the screens' short timeout. Each worker makes its own connection, so this one can go.
        with Store(store.home, store.url, SCREENS_TIMEOUT) as shared:
            listener = Listener(address, options.connections)
        _get_ready()
        self.address = replace(address, port=listener.port)
        self._loop, self._stopped = asyncio.new_event_loop(), asyncio.Event()
        serving = self._serve(Server(shared, self.address, options, listener), listener)
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=(serving,), daemon=True)
        self._thread.start()

    def urls(self) -> list[str]:
        return self.address.urls()

    def adapter_of(self, url: str) -> str:
        return own_addresses().get(urlsplit(url).hostname or "", "")

    def is_stranded(self) -> bool:
        return self.address.is_stranded

    def stop(self) -> None:
        """Returns once every page has been told, and every step that was under way is saved."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._stopped.set)
            self._thread.join()
            self._loop.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    async def _serve(self, server: Server, listener: Listener) -> None:
        runner = web.AppRunner(server.application(), access_log=None, shutdown_timeout=SECONDS_TO_STOP)
        await runner.setup()
        assert runner.server
        self._loop.set_exception_handler(_unless_the_network)
        accepting = asyncio.create_task(listener.accept(runner.server))
        await self._stopped.wait()
        accepting.cancel()
        await runner.cleanup()


def _get_ready() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    for module in LOADED_LATE:
        importlib.import_module(module)
    for code in languages():
        gettext_in(code)


def _unless_the_network(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows reports a traceback for each browser that goes without a goodbye."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


def share(context: AppContext, address: Address | None = None) -> Hosting:
    options = HostOptions(language(), context.language_given)
    return Hosting(context.services.store, address or Address(EVERY_NETWORK), options)
