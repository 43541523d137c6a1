"""What the tablets on one host have in common. A restart may lose it, since the games are in the store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from threading import Lock
from typing import Generic, TypeVar

from lessons.answers import Activity
from trainer.store import Store
from trainer.store.sittings import SavedSitting

T = TypeVar("T")
Ring = Callable[[], None]


class Register(Generic[T]):
    """Values that are listed under a key for as long as a `with` block lasts. Any thread may use it."""

    def __init__(self) -> None:
        self._lock, self._lists = Lock(), dict[str, list[T]]()

    @contextmanager
    def listing(self, key: str, value: T) -> Iterator[None]:
        with self._lock:
            self._lists[key] = [*self._lists.get(key, ()), value]
        try:
            yield
        finally:
            with self._lock:
                (rest := list(self._lists.pop(key))).remove(value)
                self._lists |= {key: rest} if rest else {}

    def __getitem__(self, key: str) -> list[T]:
        """In the order of their coming."""
        with self._lock:
            return self._lists.get(key, [])

    def __bool__(self) -> bool:
        return bool(self._lists)


class Room:
    def __init__(self) -> None:
        self.waiting = Register[str]()  # by class: the ids of the children who want to play with friends
        self.classes = Register[Ring]()  # by class: each tablet with a child at it
        self.tablets = Register[Ring]()  # by game: rung when it moves on
        self.screens = Register[Ring]()  # by game: rung at every answer too
        self.has_board = False  # as last seen in the store
        self._lock, self._seen = Lock(), dict[str, int]()

    def ring_class(self, class_id: str) -> None:
        """A game has begun, or the waiting children have changed."""
        for ring in self.classes[class_id]:
            ring()

    def saved_step(self, before: SavedSitting, after: SavedSitting, moves_on: bool) -> None:
        with self._lock:
            # If it is not the step last seen, another process has made one, which `look` has yet to announce.
            if self._seen.get(after.id) == before.changed:
                self._seen[after.id] = after.changed
        self._ring_game(after.id, moves_on)

    def look(self, store: Store, now: datetime) -> None:
        """Announces the steps that other processes have saved, such as `tenpigs board` or a second host."""
        games = store.sittings.shared_lately(now)
        with self._lock:
            changed = [each for each in games if self._seen.get(each.id) != each.changed]
            self._seen = {each.id: each.changed for each in games}
        self.has_board = any(each.activity == Activity.BOARD and not each.finished for each in games)
        for game in changed:
            self._ring_game(game.id, moves_on=True)
        for class_id in {each.class_id for each in changed}:
            self.ring_class(class_id)

    def _ring_game(self, game_id: str, moves_on: bool) -> None:
        for ring in [*(self.tablets[game_id] if moves_on else ()), *self.screens[game_id]]:
            ring()
