"""The characters that the computer plays as. They come in turn, and any of them can play at any strength."""

from collections.abc import Sequence
from functools import cache

from content.files import Schema, read_toml
from content.i18n import _


class Character(Schema):
    id: str
    title: str
    names_text: str
    hello_text: tuple[str, ...]
    glad_text: tuple[str, ...]  # on winning a stack
    sorry_text: tuple[str, ...]  # on going too far, or being caught at a slip
    won_text: str  # after a game
    lost_text: str


@cache
def rivals() -> dict[str, Character]:
    return {name: Character(id=name, **fields) for name, fields in read_toml("rivals").items()}


def rival_in_turn(games_before: int) -> str:
    return list(rivals())[games_before % len(rivals())]


def line_of(lines: Sequence[str], occasion: int) -> str:
    """The same occasion always gets the same line, so a screen that is drawn again says what it said."""
    return _(lines[occasion % len(lines)])
