"""What holds for everyone who plays on this computer, under whatever name. No backup carries it."""

from collections.abc import Mapping
from datetime import date
from math import inf
from typing import NamedTuple

from trainer.practice.settings import INHERIT, check_keys, read_choice, read_value
from trainer.store import Store

_MINUTES, _NO_NEWCOMERS, _PLAYED = "minutes-together", "no-newcomers", "played-together"


class Computer(NamedTuple):
    minutes: int | None  # a day, for all the children together
    newcomers: bool  # whether "I'm new" is offered


def computer_settings(store: Store) -> Computer:
    return Computer(_minutes(store), takes_newcomers(store))


def _minutes(store: Store) -> int | None:
    return int(written) if (written := store.metadata.get(_MINUTES)) else None


def takes_newcomers(store: Store) -> bool:
    return not store.metadata.get(_NO_NEWCOMERS)


def change_computer(store: Store, typed: Mapping[str, str]) -> None:
    """All or none, with values as for a child's settings."""
    check_keys(typed, Computer._fields)
    with store.writing():
        for key, value in typed.items():
            text = value.strip().lower()
            if key == "minutes":
                store.metadata.put(_MINUTES, "" if text == INHERIT else str(read_value(key, text) or ""))
            else:
                offered = text == INHERIT or read_choice(key, text, (True, False))
                store.metadata.put(_NO_NEWCOMERS, "" if offered else "yes")


def played_together(store: Store, today: date) -> int:
    """In seconds. It has a count of its own, so a shared game counts once, and play that is restored not at all."""
    day, _space, seconds = (store.metadata.get(_PLAYED) or "").partition(" ")
    return int(seconds) if day == today.isoformat() else 0


def count_play(store: Store, seconds: int, today: date) -> None:
    with store.writing():
        store.metadata.put(_PLAYED, f"{today.isoformat()} {played_together(store, today) + seconds}")


def seconds_left_together(store: Store, today: date) -> float:
    minutes = _minutes(store)
    return minutes * 60 - played_together(store, today) if minutes else inf
