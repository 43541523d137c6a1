"""Short puzzles at a card table, made from the sums that a child needs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice, permutations
from math import gcd
from random import Random

from content.i18n import N_
from content.limits import LARGEST_FACT
from content.tables import Table, tables
from lessons.questions import MINUS, PLUS, Blank, Count, Question, Sum

HAND = 3
# How often the rival announces the true value. A rival who always slipped would need no checking.
TRUTHFUL = 1 / 3
# Moves that are weighed for one puzzle. A table to 100 has thousands.
MOST_WEIGHED = 60
# Up to this much is added by chance to a move's worth, so that puzzles vary.
LUCK = 0.4


class PuzzleKind(StrEnum):
    GLANCE = "glance"  # a frame is seen for a moment
    FACE_DOWN = "face-down"  # the stack is seen before and after a hidden card
    CATCH = "catch"  # the rival announces a value, which may be wrong
    TWO_CARDS = "two-cards"  # two cards of the hand win the stack


@dataclass(frozen=True)
class TablePuzzle:
    kind: PuzzleKind
    table_id: str
    move: Sum  # the stack and a card; at a glance, the frame's two colours
    announced: int = 0  # by the rival
    hand: tuple[int, ...] = ()
    missed: tuple[tuple[int, int], ...] = ()  # places in the hand that were tried together

    @property
    def table(self) -> Table:
        return tables()[self.table_id]

    @property
    def distance(self) -> int:
        """From the stack to the table's goal."""
        return abs(self.table.goal - self.move.left)

    @property
    def question(self) -> Question:
        if self.kind is PuzzleKind.GLANCE:
            return Count(N_("dots"), self.move.result)
        blank = Blank.RIGHT if self.kind is PuzzleKind.FACE_DOWN else Blank.RESULT
        return Sum(self.move.left, self.move.sign, self.move.right, blank)

    def wins_with(self, first: int, second: int) -> bool:
        return self.hand[first] + self.hand[second] == self.distance

    @property
    def untried(self) -> tuple[int, int]:
        """Two places that give nothing away. Always taking them comes to the winning two in the end."""
        pairs = permutations(range(len(self.hand)), 2)
        return next((a, b) for a, b in pairs if (a, b) not in self.missed and (b, a) not in self.missed)

    @property
    def is_sound(self) -> bool:
        """One from a backup may hold anything."""
        if self.table_id not in tables() or not (self.move.can_be_asked and self.question.can_be_asked):
            return False
        deck, places = self.table.deck("full"), range(len(self.hand))
        if self.kind is PuzzleKind.GLANCE:
            return self.move.sign == PLUS and self.move.result <= LARGEST_FACT
        if self.kind is not PuzzleKind.TWO_CARDS:
            return self.move.right in deck and self.announced >= 0
        winning = [pair for pair in permutations(places, 2) if self.wins_with(*pair)]
        return (
            len(self.hand) == HAND and set(self.hand) <= set(deck) and bool(winning) and not {*winning} & {*self.missed}
        )


def dealt(kind: PuzzleKind, table: Table, largest: int, worth: Callable[[Sum], float], random: Random) -> TablePuzzle:
    """Around the move that is worth most to the child. No number in it is over `largest`, unless the table's are."""
    moves = list(_frames(min(largest, table.largest)) if kind is PuzzleKind.GLANCE else _moves(table))
    moves = random.sample(moves, len(moves))
    hands = ((move, _hand(move, table, random) if kind is PuzzleKind.TWO_CARDS else ()) for move in moves)
    possible = (each for each in hands if each[1] or kind is not PuzzleKind.TWO_CARDS)
    weighed = list(islice(possible, MOST_WEIGHED))
    if not weighed:  # a teacher's table may have too few cards for a hand
        return dealt(PuzzleKind.GLANCE, table, largest, worth, random)
    move, hand = max(weighed, key=lambda each: worth(each[0]) + random.uniform(0, LUCK))
    return TablePuzzle(kind, table.id, move, _announcement(move, table, random), hand)


def _frames(largest: int) -> Iterator[Sum]:
    wholes = range(2, min(max(largest, 2), LARGEST_FACT) + 1)
    return (Sum(whole - part, PLUS, part) for whole in wholes for part in range(1, whole // 2 + 1))


def _cards(table: Table) -> list[int]:
    """But for the frog, whose turn is no sum."""
    return sorted(set(table.deck("full")) - {0})


def _moves(table: Table) -> Iterator[Sum]:
    """Every card on every stack, as long as it does not go past the goal."""
    cards = _cards(table)
    step = gcd(*cards) or 1
    for stack in range(step, table.largest + 1, step):
        for card in cards:
            if card <= abs(table.goal - stack):
                yield Sum(stack, MINUS if table.down else PLUS, card)


def _hand(move: Sum, table: Table, random: Random) -> tuple[int, ...]:
    """The move's card, the one that then wins, and one that helps neither. Empty if the deck has no such cards."""
    cards, rest = _cards(table), abs(table.goal - move.result)
    others = [card for card in cards if card not in (move.right, rest, move.right + rest)]
    if rest not in cards or not others:
        return ()
    near = sorted(others, key=lambda card: abs(card - rest))[:3]
    return tuple(random.sample([move.right, rest, random.choice(near)], HAND))


def _announcement(move: Sum, table: Table, random: Random) -> int:
    """A wrong one is a slip that children make too."""
    if random.random() < TRUTHFUL:
        return move.result
    slips = {given for _mistake, given in move.telling_answers() if 0 <= given <= table.largest} - {move.result}
    return random.choice(sorted(slips, key=lambda given: (abs(given - move.result), given))[:3])
