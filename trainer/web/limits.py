"""How much a server takes on."""

from typing import NamedTuple


class Limits(NamedTuple):
    connections: int = 60
    idle_minutes: float = 15
