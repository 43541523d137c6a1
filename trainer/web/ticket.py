"""A server's limits, and what it tells an app process."""

import json
import os
from typing import NamedTuple

VARIABLE = "TENPIGS_TICKET"


class Limits(NamedTuple):
    connections: int = 60
    idle_minutes: float = 15


class Ticket(NamedTuple):
    """It goes in the environment, since any user can read a command line."""

    home: str
    database: str | None
    language: str
    language_given: bool = False
    seed: int | None = None
    class_key: str = ""
    # Where the browser says that it was before a reload. The app process checks both.
    child_id: str = ""
    sitting_id: str = ""
    touch: bool = False

    def as_environment(self) -> dict[str, str]:
        return {VARIABLE: json.dumps(self)}


def take_ticket() -> Ticket:
    return Ticket(*json.loads(os.environ.pop(VARIABLE)))
