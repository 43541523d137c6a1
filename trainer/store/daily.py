"""Makes the day's copy out of everyone's way."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from content.errors import Refusal
from trainer.store import Store
from trainer.store.stamps import local_now

FIRST_WAIT = 5.0
LATER_WAITS = 600.0


@contextmanager
def copied_daily(store: Store) -> Iterator[Store]:
    """A short command copies when it has done its work; the app and the server, in the background once they are up."""
    done = threading.Event()
    copier = threading.Thread(target=_keep_copying, args=(store.home, store.url, done), daemon=True)
    copier.start()
    try:
        yield store
    finally:
        done.set()
        copier.join()
    # Whatever stops a copy also stops play, where it is explained. Damage leaves a mark for the next start.
    with suppress(Refusal, OSError):
        store.copies.make_daily(store.database, local_now().date())


def _keep_copying(home: Path, url: str | None, done: threading.Event) -> None:
    wait = FIRST_WAIT
    while not done.wait(wait):
        wait = LATER_WAITS
        with suppress(Refusal, OSError), Store(home, url) as store:
            store.copies.make_daily(store.database, local_now().date())
