"""The cards of 10 Pigs."""

from functools import cache
from typing import Literal

from content.files import Schema, read_toml

Length = Literal["full", "short"]


class Character(Schema):
    title: str
    full: int
    short: int


@cache
def characters() -> tuple[Character, ...]:
    """By card number."""
    return tuple(Character(**card) for card in read_toml("deck")["cards"])


@cache
def deck(length: Length) -> tuple[int, ...]:
    """Every card of a game, unshuffled."""
    return tuple(card for card, character in enumerate(characters()) for _ in range(getattr(character, length)))
