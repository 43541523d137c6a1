"""The listening socket. The oldest connections that are not playing are dropped, so that they cannot fill it."""

import asyncio
import errno
import socket
import sys
from contextlib import suppress

from aiohttp import web

from content.errors import Refusal
from content.i18n import _
from trainer.web.addresses import Address

# Connections that are not playing. A browser opens up to six to load a page.
FEWEST_WAITING, MOST_WAITING = 16, 400
OTHER_FILES = 200  # each worker has the store open
BACKLOG = 2048


class Listener:
    def __init__(self, address: Address, seats: int) -> None:
        self._socket = _bind(address)
        self.port: int = self._socket.getsockname()[1]
        self.seated: set[object] = set()  # the handlers of those that are playing
        needed = seats + OTHER_FILES
        self._room = max(FEWEST_WAITING, _allow_open_files(needed + MOST_WAITING) - needed)

    async def accept(self, server: web.Server) -> None:
        """asyncio's own loop prints every failure, and on Windows stops listening for good after one."""
        loop = asyncio.get_running_loop()
        with self._socket:
            while True:
                try:
                    connection, _peer = await loop.sock_accept(self._socket)
                    await loop.connect_accepted_socket(server, connection)
                except OSError:
                    self._drop_oldest(server, keep=FEWEST_WAITING)  # it may be that no more files can be opened
                    await asyncio.sleep(0.05)
                else:
                    self._drop_oldest(server, keep=self._room)

    def _drop_oldest(self, server: web.Server, keep: int) -> None:
        waiting = [each.transport for each in server.connections if each.transport and each not in self.seated]
        for transport in waiting[:-keep]:
            transport.abort()


def _bind(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        bound = socket.create_server((address.host, address.port), family=family, backlog=BACKLOG)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = _("Port {port} is taken. Is 10 Pigs being shared from another window already?")
        elif number in (errno.EACCES, getattr(errno, "WSAEACCES", errno.EACCES)):
            message = _("This user may not open port {port}. Choose one above 1023.")
        else:
            message = _("“{host}” is not an address of this computer.")
        raise Refusal(message.format(host=address.host, port=address.port)) from None
    bound.setblocking(False)
    return bound


def _allow_open_files(wanted: int) -> int:
    """How many of them this process may now have. macOS starts with 256, too few for a school."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < wanted else wanted, hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return soft if 0 <= soft < wanted else wanted
