"""What one card does to the stack."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

Card = int
FROG: Card = 0
MERMAID: Card = 5
TEN = 10
HAND_SIZE = 3
FEWEST_PLAYERS, MOST_PLAYERS = 2, 8


class Way(StrEnum):
    ADD = "add"
    SUBTRACT = "subtract"
    ZERO = "zero"
    MATCH = "match"


@dataclass(frozen=True, slots=True)
class Move:
    card: Card
    way: Way


class Stack(NamedTuple):
    """A stack worth 0 may still have cards."""

    cards: tuple[Card, ...] = ()
    value: int = 0

    @property
    def top(self) -> Card | None:
        return self.cards[-1] if self.cards else None

    def after(self, move: Move) -> "Stack":
        """The stack with this card on it, before anyone takes it."""
        return Stack((*self.cards, move.card), value_after(self.value, move))


def value_after(value: int, move: Move) -> int:
    match move.way:
        case Way.ADD:
            return value + move.card
        case Way.SUBTRACT:
            return value - move.card
        case Way.ZERO | Way.MATCH:
            return move.card


def ways_to_play(card: Card, stack: Stack, mermaid_to_zero: bool = False) -> list[Way]:
    """The ways `card` may be played; the player chooses when there are several."""
    if card == FROG:
        return [Way.ZERO]
    ways = [Way.ADD]
    if card == MERMAID and (stack.value > MERMAID or (mermaid_to_zero and stack.value == MERMAID)):
        ways.append(Way.SUBTRACT)
    if stack.cards and card in (stack.top, stack.value):
        ways.append(Way.MATCH)
    return ways


def moves_from(hand: tuple[Card, ...], stack: Stack, mermaid_to_zero: bool = False) -> list[Move]:
    """Each different move that a hand allows."""
    return [Move(card, way) for card in dict.fromkeys(hand) for way in ways_to_play(card, stack, mermaid_to_zero)]
