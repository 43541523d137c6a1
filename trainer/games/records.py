"""What the records of both games have in common."""

from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from content.errors import Refusal


class RecordPart(BaseModel):
    """Strict, so that `"7"` or `true` is no card. Unknown keys are allowed and ignored."""

    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)


class Telling(NamedTuple):
    """A replayed record: a line for each move, and the result as `replay --json` prints it."""

    lines: list[str]
    result: dict[str, Any]


class MalformedRecord(Refusal):
    """The file is not a game record."""


class IllegalMove(Refusal):
    """The move is well formed, but the rules forbid it."""
