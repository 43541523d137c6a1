"""The computer's players. Each gets a `View`, so none can look at a hidden card."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from random import Random

from trainer.games.ten_pigs.game import View
from trainer.games.ten_pigs.rules import FROG, HAND_SIZE, Card, Move, Outcome, Stack

# How often the beginner stops to think.
BEGINNERS_CARE = 0.08
# What it is worth to have a card left in hand, in cards won: small ones and the frog get out of trouble.
WORTH_KEEPING = {FROG: 0.9, 1: 0.5, 2: 0.3, 5: 0.4, 3: 0.1, 10: 0.4}
# For each card of the stack.
GAIN = {Outcome.WON: 1, Outcome.STAYS: 0, Outcome.PAST: -1}


@dataclass(frozen=True)
class Rival:
    likes: Callable[[View, Random], list[Move]]

    def choices(self, view: View, random: Random) -> list[Move]:
        """The moves that it likes equally, in random order. The practice deal may pick any of them."""
        moves = self.likes(view, random)
        return random.sample(moves, len(moves))

    def __call__(self, view: View, random: Random) -> Move:
        return self.choices(view, random)[0]


def careless(view: View, random: Random) -> Move:
    """Any card, any way."""
    card = random.choice(view.hand)
    return random.choice([move for move in view.moves if move.card == card])


def slip(view: View, random: Random) -> Move:
    """Any move but one that wins the stack."""
    harmless = [move for move in view.moves if view.rules.outcome(view.stack, move) is not Outcome.WON]
    return random.choice(harmless or view.moves)


def sensible_moves(view: View) -> list[Move]:
    """Those that win the stack; failing that, those that stay short of the goal; failing that, any."""
    outcomes = {move: view.rules.outcome(view.stack, move) for move in view.moves}
    best = max(outcomes.values(), key=GAIN.__getitem__)
    return [move for move, outcome in outcomes.items() if outcome is best]


def moves_like(move: Move, view: View) -> list[Move]:
    """`move`, and then the others that do the same with the stack's cards."""
    outcome = view.rules.outcome(view.stack, move)
    return [move, *(each for each in view.moves if each != move and view.rules.outcome(view.stack, each) is outcome)]


def best_moves(view: View) -> list[Move]:
    """Those that promise the biggest lead, given which cards have not been seen yet."""
    promise = {move: _promise(view, move) for move in view.moves}
    return [move for move, lead in promise.items() if lead == max(promise.values())]


def _beginners_moves(view: View, random: Random) -> list[Move]:
    return [random.choice(sensible_moves(view)) if random.random() < BEGINNERS_CARE else careless(view, random)]


easy = Rival(_beginners_moves)
medium = Rival(lambda view, _random: sensible_moves(view))
hard = Rival(lambda view, _random: best_moves(view))
RIVALS = {"easy": easy, "medium": medium, "hard": hard}


def _promise(view: View, move: Move) -> float:
    kept = list(view.hand)
    kept.remove(move.card)
    rules = view.rules
    lead = sum(WORTH_KEEPING.get(card // rules.unit, 0) for card in kept) if view.unseen.total() > HAND_SIZE else 0
    lead += GAIN[rules.outcome(view.stack, move)] * (len(view.stack.cards) + 1)
    return lead + _after_the_reply(view, rules.left_after(view.stack, move), tuple(kept))


def _after_the_reply(view: View, stack: Stack, kept: tuple[Card, ...]) -> float:
    """The lead to expect from the next player's turn on `stack` and, with two players, from our own after it."""
    rules = view.rules
    replies = {reply: rules.outcome(stack, reply) for reply in rules.moves(tuple(view.unseen), stack)}
    winners = {reply.card for reply, outcome in replies.items() if outcome is Outcome.WON}
    safe = [reply for reply, outcome in replies.items() if outcome is Outcome.STAYS and reply.card not in winners]
    no_win = _chance_of_none(winners, view.unseen)
    stuck = _chance_of_none(winners | {reply.card for reply in safe}, view.unseen)
    lead = (stuck - (1 - no_win)) * (len(stack.cards) + 1)
    if safe and kept and view.players == 2:
        weights = [view.unseen[reply.card] for reply in safe]
        leads = [_our_turn(view, rules.after(stack, reply), kept) for reply in safe]
        lead += (no_win - stuck) * sum(map(float.__mul__, leads, weights)) / sum(weights)
    return lead


def _our_turn(view: View, stack: Stack, kept: tuple[Card, ...]) -> float:
    outcomes = {view.rules.outcome(stack, move) for move in view.rules.moves(kept, stack)}
    stake, needed = len(stack.cards) + 1.0, view.rules.distance(stack.value)
    if Outcome.WON in outcomes:
        return stake
    draws_winner = sum(view.unseen[card] for card in view.rules.winning_cards(stack.value)) / view.unseen.total()
    draws_too_big = sum(count for card, count in view.unseen.items() if card > needed) / view.unseen.total()
    return stake * (draws_winner - (draws_too_big if outcomes == {Outcome.PAST} else 0))


def _chance_of_none(cards: set[Card], unseen: Counter[Card]) -> float:
    """That a hand drawn from the unseen cards holds none of `cards`."""
    size = min(HAND_SIZE, unseen.total())
    return comb(unseen.total() - sum(unseen[card] for card in cards), size) / comb(unseen.total(), size)
