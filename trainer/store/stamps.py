"""Ids, and the stamps that order changes."""

import os
from datetime import datetime


def new_id(length: int = 24) -> str:
    """Random, never seeded: two stores started with one `--seed` must still merge without clashes."""
    return os.urandom(length // 2).hex()


def stamp(now: datetime, after: int | None = None) -> int:
    """Microseconds since 1970, but always later than `after`, even when the clock has gone back."""
    return max(round(now.timestamp() * 1_000_000), (after or 0) + 1)


def local_now() -> datetime:
    return datetime.now().astimezone()
