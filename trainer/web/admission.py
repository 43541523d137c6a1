"""The classes' codes, and slowing down whoever guesses at them without locking a class out for one child's slips.

A whole school may come from one address, so each browser has a small allowance and each address a large one.
"""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

from content.errors import Refusal
from content.settings import AUTO
from trainer.practice.settings import in_force_for_class
from trainer.store import Store
from trainer.store.codes import class_ids_by_code
from trainer.web.workers import Workers

# How many different wrong codes are allowed, and within how many seconds.
FOR_A_BROWSER, BROWSER_SECONDS = 6, 120
FOR_AN_ADDRESS, FOR_EVERYONE, SECONDS = 100, 300, 600
MOST_REMEMBERED = 10_000


class Guess(NamedTuple):
    address: str
    browser: str  # from a cookie, which a guesser can throw away
    code: str


class Guesses:
    """Times are seconds on a monotonic clock."""

    def __init__(self) -> None:
        self._misses: deque[tuple[float, Guess]] = deque()
        self._admitted: deque[tuple[str, str]] = deque(maxlen=MOST_REMEMBERED)

    def must_wait(self, guess: Guess, now: float) -> bool:
        """Call it before checking the code, or a guesser who must wait could still tell which guess was right."""
        if (guess.browser, guess.code) in self._admitted:
            return False
        while self._misses and self._misses[0][0] <= now - SECONDS:
            self._misses.popleft()
        neighbours = [(when, miss) for when, miss in self._misses if miss.address == guess.address]
        own = [when for when, miss in neighbours if miss.browser == guess.browser and when > now - BROWSER_SECONDS]
        return len(own) >= FOR_A_BROWSER or len(neighbours) >= FOR_AN_ADDRESS or len(self._misses) >= FOR_EVERYONE

    def missed(self, guess: Guess, now: float) -> None:
        # Thirty tablets with last term's bookmark are one guess.
        if not any((miss.address, miss.code) == (guess.address, guess.code) for _when, miss in self._misses):
            self._misses.append((now, guess))

    def admitted(self, guess: Guess) -> None:
        if (known := (guess.browser, guess.code)) not in self._admitted:
            self._admitted.append(known)


class Codes:
    """While the store is away, the codes last seen still hold."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self._store, self._workers = store, workers
        self._class_ids: dict[str, str] = {}

    async def read(self) -> dict[str, str]:
        """The id of the class that each code opens."""
        with suppress(Refusal):
            self._class_ids = await self._workers.run(lambda: class_ids_by_code(self._store))
        return self._class_ids

    async def language_and_speech(self, class_id: str) -> tuple[str, bool]:
        with suppress(Refusal):
            return await self._workers.run(lambda: self._language_and_speech(class_id))
        return AUTO, True

    def _language_and_speech(self, class_id: str) -> tuple[str, bool]:
        settings = in_force_for_class(self._store, class_id and self._store.classes.name_of(class_id)).settings
        return settings.language, settings.speech
