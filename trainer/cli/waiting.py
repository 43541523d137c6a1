"""Showing that a long command is still at work."""

import sys
import threading
from typing import Self

import click

PATIENCE = 1.0
TICK = 0.2


class Waiting:
    """Silent for the first second. Then a terminal gets one changing line, and a log gets a line every second."""

    def __init__(self, message: str = "") -> None:
        self.message = message
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._show, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._over.set()
        self._thread.join()

    def _show(self) -> None:
        live, shown, pause = sys.stderr.isatty(), "", PATIENCE
        while not self._over.wait(pause):
            if (message := self.message) != shown:
                click.echo(f"\r{message:<{len(shown)}}" if live else message, err=True, nl=not live)
            shown, pause = message, TICK if live else PATIENCE
        if live and shown:
            click.echo(f"\r{' ' * len(shown)}\r", err=True, nl=False)
