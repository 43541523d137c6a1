"""Now and then, the day's game turns what has just happened at the table into another kind of question."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from random import Random

from content.i18n import N_
from content.stories import StoryType
from lessons.questions import MINUS, PLUS, TEN, Balance, Blank, Question, Story, Sum, Triple, Turned
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.rules import Move, Outcome, Way
from trainer.practice.cards.deal import CHILD

RIVAL = CHILD + 1
# Each kind comes at most once in a game, and so many turns after its start or the last one.
TURNS_BETWEEN = 6


class Aside(StrEnum):
    TWO_CARDS = "two-cards"  # the child's card and the rival's fall before the stack is shown
    FACE_DOWN = "face-down"  # the rival's card is to be worked out from the stack
    SAME_STACKS = "same-stacks"
    WHO_HAS_MORE = "who-has-more"


def _is_plain(game: Game, move: Move) -> bool:
    """It only moves the stack on from some value: no rule and no taking is in play."""
    goes_on = game.rules.outcome(game.stack, move) is Outcome.STAYS
    return goes_on and move.way is game.rules.forward and game.stack.value > 0


def two_cards(game: Game, move: Move, replies: Sequence[Move]) -> tuple[Triple, Move] | None:
    """For the child's move, with one of the rival's replies that leaves a ten or a double to spot."""
    if game.rules.down or game.winning_move or not _is_plain(game, move):
        return None
    after = game.after(move)
    found = ((Triple((game.stack.value, move.card, each.card)), each) for each in replies if _is_plain(after, each))
    return next(((triple, reply) for triple, reply in found if triple.has_a_shortcut), None)


def face_down(game: Game, move: Move) -> Story | None:
    """For a rival's move."""
    if not _is_plain(game, move):
        return None
    story_type, sign = (StoryType.SEPARATE_CHANGE, MINUS) if game.rules.down else (StoryType.JOIN_CHANGE, PLUS)
    return Story(story_type, Sum(game.stack.value, sign, move.card, Blank.RIGHT), things=N_("card"))


def after_a_turn(game: Game, luck: Random) -> Iterator[tuple[Aside, Question]]:
    turn = game.turns[-1]
    fewer, more = sorted((game.scores[CHILD], game.scores[RIVAL]))
    if turn.taker in (CHILD, RIVAL) and 0 < fewer < more:
        yield Aside.WHO_HAS_MORE, Story(StoryType.COMPARE_DIFFERENCE, Sum(more, MINUS, fewer), things=N_("cards"))
    if turn.seat != CHILD or turn.taker is not None or turn.move.way not in (Way.ADD, Way.SUBTRACT):
        return
    # The other stack lacks one card, and is not just this one over again.
    value, before, card, unit = turn.after.value, turn.before.value, turn.move.card, game.rules.unit
    lacking = [each for each in range(unit, min(value, TEN * unit), unit) if each not in (before, card)]
    if lacking:
        missing = luck.choice(lacking)
        if turn.move.way is Way.ADD and before and luck.random() < 0.5:
            yield Aside.SAME_STACKS, Balance((before, card, missing, value - missing))
        else:
            yield Aside.SAME_STACKS, Turned(Sum(value - missing, PLUS, missing, Blank.RIGHT))
