"""The practice deal: which unseen card comes next, and which of its good moves a rival makes.

Each choice looks three moves ahead and scores the sums that would be asked, plus a pull towards a small lead for
the child. It changes no rule and no card that has been dealt. The rival names its moves from its own hand alone.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from lessons.questions import MINUS, PLUS, Sum
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.rules import Card, Move, Outcome, Rules, Stack
from trainer.practice.cards.questions import question_for

CHILD = 0  # the seat of a child who plays alone
MOVES_AHEAD = 3
# Later moves are less certain.
LATER = 0.9
# Every question costs a little, so that a game does not fill up with sums that nobody needs.
ASKING = 0.15
# A card that is only held counts for this much, since it may be asked about.
WHAT_IF = 0.3
# Shares of the deck: the lead to aim for, and how far from it one card won counts as much as one needed sum.
SMALL_LEAD, FAR_OFF = 0.035, 0.33
STRONGEST_PULL = 0.6
# Having to go past the goal is no fun, and it gets worse each time.
FORCED, FORCED_AGAIN = 0.1, 0.1
# Cards of which many are left are drawn a little sooner, so that the end of the game has some of each.
PLENTY = 0.02
# Of a deck with many different cards, only this many are weighed, or a turn would take too long.
MOST_CANDIDATES = 12
# Where full tens win, a card's sums depend on little but the stack's ones. So it can be judged long before it is
# played, on a few typical stacks, and the cards that give needed sums are kept for the child.
TYPICAL_STACKS, KEEPING = (41, 53, 45, 57, 48), 2.5

Hand = tuple[Card, ...]


class Option(NamedTuple):
    """A move, with all that looking ahead needs to know about it."""

    move: Move
    value: int  # of the stack that the next player finds
    outcome: Outcome
    sum: Sum | None
    kept: Hand


class Extras(NamedTuple):
    """Which questions beyond the child's own turns may be asked."""

    rivals_sums: bool
    what_if: bool  # about a card that was held and not played


NO_EXTRAS = Extras(rivals_sums=False, what_if=False)


def childs_lead(game: Game) -> float:
    """Over the best rival, as a share of the deck."""
    deck_size = len(game.turns) + sum(map(len, game.hands)) + len(game.draw_pile)
    return (game.scores[CHILD] - max(game.scores[CHILD + 1 :])) / deck_size


class Steering:
    """For one moment of a game between one child and rivals. `worth` says how much the child needs a sum."""

    def __init__(self, game: Game, worth: Callable[[Sum], float], largest: int, extras: Extras) -> None:
        """A sum with a number above `largest` would not be asked."""
        self._game, self._extras = game, extras
        self._worth = cache(lambda each: worth(each) - ASKING if each and each.largest <= largest else 0)
        self._pull = min(max((SMALL_LEAD - childs_lead(game)) / FAR_OFF, -STRONGEST_PULL), STRONGEST_PULL)
        forced = sum(turn.seat == CHILD and turn.taker not in (None, CHILD) for turn in game.turns)
        self._forced = FORCED + FORCED_AGAIN * forced

    def pick(self, moves: Sequence[Move]) -> Move:
        """Among the moves that the rival whose turn it is finds equally good."""
        game = self._game
        scores = self._scores(moves, game.seat, game.hands, game.stack)
        return moves[scores.index(max(scores))]

    def draw(self, move: Move, replies: Sequence[Move] | None) -> Card:
        """The card to be drawn after `move`. `replies` are the next seat's choices, if it is a rival.

        Ties go to the card that lies higher in the shuffled pile.
        """
        game, left = self._game, Counter(self._game.draw_pile)
        after = game.after(move)
        kept = _without(game.hand, move.card)

        def promise(card: Card) -> float:
            hands = _with_hand(game.hands, game.seat, (*kept, card))
            if game.players > MOVES_AHEAD:
                # The drawer's next turn is too far off to foresee, so take it that the stack comes round unchanged.
                return self._outlook(game.seat, hands, after.stack, MOVES_AHEAD)
            if replies:
                return max(self._scores(replies, after.seat, hands, after.stack))
            return self._outlook(after.seat, hands, after.stack, MOVES_AHEAD)

        keeping = KEEPING if game.seat == CHILD else -KEEPING
        return max(
            list(left)[:MOST_CANDIDATES],
            key=lambda card: promise(card) + PLENTY * left[card] + keeping * self._usual_worth(card),
        )

    def _usual_worth(self, card: Card) -> float:
        rules = self._game.rules
        if not (rules.full_tens and card):
            return 0
        return fmean(self._worth(Sum(value, MINUS if rules.down else PLUS, card)) for value in TYPICAL_STACKS)

    def _scores(self, moves: Sequence[Move], seat: int, hands: tuple[Hand, ...], stack: Stack) -> list[float]:
        options = {option.move: option for option in self._options(hands[seat], stack)}
        return [self._score(options[move], seat, hands, stack, MOVES_AHEAD) for move in moves]

    def _outlook(self, seat: int, hands: tuple[Hand, ...], stack: Stack, moves: int) -> float:
        """What the next few moves should bring, if all play sensibly."""
        if not moves or not hands[seat]:
            return 0
        options = self._options(hands[seat], stack)
        scores = [self._score(option, seat, hands, stack, moves) for option in _sensible(options)]
        if seat != CHILD:
            return max(scores)
        aside = max(self._worth(option.sum) for option in options) if self._extras.what_if else 0
        return sum(scores) / len(scores) + aside * WHAT_IF

    def _score(self, option: Option, seat: int, hands: tuple[Hand, ...], stack: Stack, moves: int) -> float:
        score = self._worth(option.sum) if seat == CHILD or self._extras.rivals_sums else 0
        cards = (*stack.cards, option.move.card)
        if option.outcome is not Outcome.STAYS:
            taker = seat if option.outcome is Outcome.WON else (seat - 1) % len(hands)
            score += self._pull * (len(cards) if taker == CHILD else -len(cards))
            score -= self._forced * (seat == CHILD and option.outcome is Outcome.PAST)
        if moves == 1:
            return score
        stack = Stack(cards if option.outcome is Outcome.STAYS else (), option.value)
        hands = _with_hand(hands, seat, option.kept)
        return score + LATER * self._outlook((seat + 1) % len(hands), hands, stack, moves - 1)

    def _options(self, hand: Hand, stack: Stack) -> tuple[Option, ...]:
        return _options(tuple(sorted(hand)), stack.value, stack.top, self._game.rules)


@lru_cache(maxsize=8192)
def _options(hand: Hand, value: int, top: Card | None, rules: Rules) -> tuple[Option, ...]:
    stack = Stack(() if top is None else (top,), value)

    def option(move: Move) -> Option:
        asked, after = question_for(move, stack, rules), rules.left_after(stack, move).value
        return Option(move, after, rules.outcome(stack, move), asked.sum if asked else None, _without(hand, move.card))

    return tuple(map(option, rules.moves(hand, stack)))


def _sensible(options: Sequence[Option]) -> Sequence[Option]:
    wins = [each for each in options if each.outcome is Outcome.WON]
    return wins or [each for each in options if each.outcome is Outcome.STAYS] or options


def _without(hand: Hand, card: Card) -> Hand:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


def _with_hand(hands: tuple[Hand, ...], seat: int, hand: Hand) -> tuple[Hand, ...]:
    return (*hands[:seat], hand, *hands[seat + 1 :])
