"""A game in play, and the part of it that one seat can see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from content.i18n import _
from trainer.games.records import IllegalMove
from trainer.games.ten_pigs.rules import HAND_SIZE, Card, Move, Outcome, Rules, Stack


class Turn(NamedTuple):
    """A move and what came of it."""

    seat: int
    move: Move
    before: Stack
    after: Stack  # with the card on it, before anyone takes it
    taker: int | None

    @property
    def won(self) -> bool:
        return self.taker == self.seat


@dataclass(frozen=True)
class View:
    """All that a player at a real table would know."""

    hand: tuple[Card, ...]
    stack: Stack
    unseen: Counter[Card]  # in other hands or the draw pile; which is where stays hidden
    players: int
    rules: Rules

    @property
    def moves(self) -> list[Move]:
        return self.rules.moves(self.hand, self.stack)


@dataclass(frozen=True)
class Game:
    hands: tuple[tuple[Card, ...], ...]
    draw_pile: tuple[Card, ...]
    scores: tuple[int, ...]
    seat: int  # whose turn it is
    rules: Rules
    stack: Stack
    turns: tuple[Turn, ...] = ()

    @classmethod
    def dealt(cls, rules: Rules, deck: Sequence[Card], players: int, first: int = 0) -> Self:
        hands = tuple(tuple(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE]) for seat in range(players))
        return cls(hands, tuple(deck[players * HAND_SIZE :]), (0,) * players, first, rules, rules.empty)

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def hand(self) -> tuple[Card, ...]:
        return self.hands[self.seat]

    @property
    def moves(self) -> list[Move]:
        return self.rules.moves(self.hand, self.stack)

    def wins(self, move: Move) -> bool:
        return self.rules.outcome(self.stack, move) is Outcome.WON

    @property
    def winning_move(self) -> Move | None:
        """One that would win the stack now, with the smallest card that can."""
        return min(filter(self.wins, self.moves), key=lambda move: move.card, default=None)

    @property
    def finished(self) -> bool:
        return not any(self.hands)

    @property
    def winners(self) -> list[int]:
        return [seat for seat, score in enumerate(self.scores) if self.finished and score == max(self.scores)]

    def view(self) -> View:
        """For the seat whose turn it is."""
        others = (card for seat, hand in enumerate(self.hands) if seat != self.seat for card in hand)
        unseen = Counter(sorted((*others, *self.draw_pile)))
        return View(self.hand, self.stack, unseen, self.players, self.rules)

    def check(self, move: Move) -> None:
        if self.finished:
            raise IllegalMove(_("the game is already over"))
        if move.card not in self.hand:
            raise IllegalMove(_("seat {seat} does not hold a {card}").format(seat=self.seat, card=move.card))
        if move.way not in self.rules.ways(move.card, self.stack):
            message = _("a {card} cannot be played as “{way}” on a stack worth {value}")
            raise IllegalMove(message.format(card=move.card, way=move.way, value=self.stack.value))

    def after(self, move: Move) -> "Game":
        self.check(move)
        stack = self.rules.after(self.stack, move)
        takers = {Outcome.WON: self.seat, Outcome.PAST: (self.seat - 1) % self.players}
        taker = takers.get(self.rules.outcome(self.stack, move))
        # The drawn card takes the played one's place, so that the others stay where the child left them.
        place = self.hand.index(move.card)
        hand = self.hand[:place] + self.draw_pile[:1] + self.hand[place + 1 :]
        return replace(
            self,
            hands=tuple(hand if seat == self.seat else held for seat, held in enumerate(self.hands)),
            draw_pile=self.draw_pile[1:],
            scores=tuple(score + len(stack.cards) * (seat == taker) for seat, score in enumerate(self.scores)),
            seat=(self.seat + 1) % self.players,
            stack=self.rules.left_after(self.stack, move),
            turns=(*self.turns, Turn(self.seat, move, self.stack, stack, taker)),
        )
