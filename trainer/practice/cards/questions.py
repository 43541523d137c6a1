"""The questions that a turn of 10 Pigs can raise, and how often a child spots the card that wins the stack."""

from typing import NamedTuple

from lessons.questions import MINUS, PLUS, Question, Rule, RuleTurn, Sum
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.rules import Move, Rules, Stack, Way
from trainer.store import Store
from trainer.store.events import WinningCardHeld

RULE_OF_WAY = {
    Way.ADD: Rule.FIRST_CARD,
    Way.ZERO: Rule.FROG,
    Way.MATCH: Rule.MATCH,
    Way.RESET: Rule.RESET,
    Way.HOP: Rule.HOP,
}


def question_for(move: Move, stack: Stack, rules: Rules) -> Question | None:
    """None for a card that is more than there is to take away: a child never meets a negative number."""
    if move.way is Way.SUBTRACT:
        return Sum(stack.value, MINUS, move.card) if move.card <= stack.value else None
    if move.way is Way.ADD and (stack.cards or stack.value):
        return Sum(stack.value, PLUS, move.card)
    return RuleTurn(RULE_OF_WAY[move.way], rules.value_after(stack.value, move), stack.value)


def sums_not_played(game: Game, move: Move) -> list[Sum]:
    """What the hand's other cards would have asked, had one of them been played in place of `move`."""
    questions = (question_for(other, game.stack, game.rules) for other in game.moves if other.card != move.card)
    return [question.sum for question in questions if question and question.sum]


class Spotting(NamedTuple):
    chances: int  # turns on which the child held the card that would win the stack
    alone: int  # and played it
    helped: int  # and played it after "Help me"


def spotting(store: Store, learner_id: str, since: str = "0", until: str = "9") -> Spotting:
    """`since` and `until` are local days, both included."""
    tally = store.events.tally(learner_id, WinningCardHeld, since, until)
    return Spotting(
        sum(times for _held, times in tally),
        sum(times for held, times in tally if held.played and not held.helped),
        sum(times for held, times in tally if held.played and held.helped),
    )
