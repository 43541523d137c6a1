"""What one card does to the stack, at any table."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from content.tables import find_table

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
    RESET = "reset"
    HOP = "hop"


class Outcome(Enum):
    """What a move does with the stack's cards."""

    STAYS = auto()
    WON = auto()
    PAST = auto()  # past the goal: they go to the previous seat


@dataclass(frozen=True, slots=True)
class Move:
    card: Card
    way: Way


class Stack(NamedTuple):
    """A stack worth 0 may still have cards, and one without cards may keep the full ten that won them."""

    cards: tuple[Card, ...]
    value: int

    @property
    def top(self) -> Card | None:
        return self.cards[-1] if self.cards else None


class Rules(NamedTuple):
    """One table's. Going up, cards are added from 0 to the goal; going down, they are taken away from `start` to 0."""

    start: int
    goal: int
    matches: bool
    mermaid_to_zero: bool = False
    unit: int = 1
    full_tens: bool = False

    @classmethod
    def of(cls, table_id: str, mermaid_to_zero: bool = False) -> Self:
        table = find_table(table_id)
        return cls(table.start, table.goal, table.matches, mermaid_to_zero, table.unit, table.full_tens)

    @property
    def down(self) -> bool:
        return self.goal < self.start

    @property
    def forward(self) -> Way:
        """The way towards the goal, which every card but the frog has."""
        return Way.SUBTRACT if self.down else Way.ADD

    @property
    def mermaid(self) -> Card:
        return MERMAID * self.unit

    @property
    def empty(self) -> Stack:
        return Stack((), self.start)

    def distance(self, value: int) -> int:
        """How far a stack has to go: 0 at the goal, and less past it."""
        return value - self.goal if self.down else self.goal - value

    def last_ten(self, value: int) -> int:
        """The whole ten that the stack is on, or else the one that it passed last."""
        return value + -value % TEN if self.down else value - value % TEN

    def target(self, value: int) -> int:
        """The nearest value ahead that wins."""
        return self.last_ten(value) + (-TEN if self.down else TEN) if self.full_tens else self.goal

    def winning_cards(self, value: int) -> range:
        """Those that win when played forward, whether or not the deck has them."""
        return range(abs(self.target(value) - value), self.distance(value) + 1, TEN)

    def value_after(self, value: int, move: Move) -> int:
        match move.way:
            case Way.ADD:
                return value + move.card
            case Way.SUBTRACT:
                return value - move.card
            case Way.MATCH:
                return move.card
            case Way.ZERO | Way.RESET:
                return self.start
            case Way.HOP:
                return self.last_ten(value)

    def outcome(self, stack: Stack, move: Move) -> Outcome:
        value = self.value_after(stack.value, move)
        if (distance := self.distance(value)) < 0:
            return Outcome.PAST
        full_ten = self.full_tens and move.card != FROG and not value % TEN
        return Outcome.WON if full_ten or not distance else Outcome.STAYS

    def after(self, stack: Stack, move: Move) -> Stack:
        """The stack with this card on it, before anyone takes it."""
        return Stack((*stack.cards, move.card), self.value_after(stack.value, move))

    def left_after(self, stack: Stack, move: Move) -> Stack:
        """The stack that the next player finds."""
        after = self.after(stack, move)
        if self.outcome(stack, move) is Outcome.STAYS:
            return after
        return Stack((), after.value) if self.distance(after.value) > 0 else self.empty

    def ways(self, card: Card, stack: Stack) -> list[Way]:
        """The ways `card` may be played; the player chooses when there are several."""
        if card == FROG:
            return [Way.HOP if self.full_tens else Way.RESET if self.down else Way.ZERO]
        ways = [self.forward]
        if card == self.mermaid and self._mermaid_may_turn(stack.value):
            ways.append(Way.ADD if self.down else Way.SUBTRACT)
        if self.matches and stack.cards and card in (stack.top, stack.value):
            ways.append(Way.MATCH)
        return ways

    def moves(self, hand: tuple[Card, ...], stack: Stack) -> list[Move]:
        """Each different move that a hand allows."""
        return [Move(card, way) for card in dict.fromkeys(hand) for way in self.ways(card, stack)]

    def _mermaid_may_turn(self, value: int) -> bool:
        if self.down:
            return value + self.mermaid < self.start
        return value > self.mermaid or (value == self.mermaid and self.mermaid_to_zero and not self.full_tens)
