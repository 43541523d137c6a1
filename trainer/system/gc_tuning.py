"""When Python looks for garbage. Nearly all that is made at the start lives to the end, so searching it wastes time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    gc.set_threshold(250_000)


def settle_in(as_host: bool = False) -> None:
    """For a long-running process: skip what is loaded so far, and collect new garbage at the usual pace."""
    gc.freeze()
    # A search of the oldest objects goes through every child of a school, and holds them all up meanwhile.
    gc.set_threshold(1_000, 3, 2_000 if as_host else 3)


@contextmanager
def not_collecting() -> Iterator[None]:
    """For work that makes many rows and no cycles. Each search would go through all that it has made so far."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
