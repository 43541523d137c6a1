"""The parts of a turn that are the same alone, with friends and at the board: choosing, asking, and the outcome."""

from collections.abc import Callable
from typing import Any

from content.i18n import _
from lessons.questions import MINUS, PLUS, Question
from trainer.games.ten_pigs.game import Turn
from trainer.games.ten_pigs.rules import Card, Move, Way
from trainer.practice.cards.questions import question_for
from trainer.practice.sitting import Sitting
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, show_once
from trainer.ui.stage.introductions import meet_signs
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Script
from trainer.ui.table import choosing, moments, rule_notes
from trainer.ui.table.choosing import Hint
from trainer.ui.table.view import TableView, badge


def choose_move(
    context: AppContext,
    view: TableView,
    introduce: Callable[[Card, list[Way]], Script[None]],
    note_help: Callable[[], None],
    hinted: bool,
    guided: bool = False,
) -> Script[tuple[Move, int]]:
    """With the card's place in the hand. `hinted` is for a turn that has had help, `guided` for the first turns."""
    game, prompt = view.game, _("Pick a card.")
    if guided:
        touch = context.platform.touch
        prompt = _("Tap a card to play it.") if touch else _("Pick a card: click it, or use the arrows and Enter.")
    hint, place = Hint.PICTURE if hinted else Hint.NONE, 0
    while True:
        picking = choosing.pick_card(view, recap(view), prompt, guided, hint, place)
        if (yield from picking) == choosing.HELP_ME:
            yield from retrying(note_help)
            # The highlight goes back to a card, so that Enter plays on.
            place = picking.highlighted if picking.highlighted < len(game.hand) else place
            if hint is Hint.NUMBER and (winning := game.winning_move):
                place = game.hand.index(winning.card)
            hint = Hint.NUMBER if hint else Hint.PICTURE
            continue
        card = game.hand[place := picking.highlighted]
        ways = game.rules.ways(card, game.stack)
        yield from introduce(card, ways)
        if way := ways[0] if len(ways) == 1 else (yield from choosing.pick_way(view, card, ways)):
            return Move(card, way), place


def introduce(sitting: Sitting[Any], view: TableView, card: Card, ways: list[Way]) -> Script[None]:
    """The signs and rules of these ways that are new to a child."""
    for way in ways:
        yield from meet_signs(sitting, {Way.ADD: PLUS, Way.SUBTRACT: MINUS}.get(way, ""))
        if rule := rule_notes.way_rule(view, card, way):
            yield from show_once(sitting, *rule)


def recap(view: TableView) -> str:
    """The turn before this one, for a child who looked away."""
    if not view.game.turns or view.hidden:
        return ""
    turn = view.game.turns[-1]
    question, player = question_for(turn.move, turn.before, view.game.rules), view.players[turn.seat]
    return (
        f"{player.name}: {question.solved}"
        if question and question.is_arithmetic
        else moments.what_was_played(view, turn.seat, turn.move, too_many=question is None)
    )


def move_scene(view: TableView, move: Move, question: Question, prompt: str, hidden: bool) -> Scene:
    """With the card on the stack. `hidden` is for a child who is to remember what the stack was worth."""

    def backdrop(canvas: Canvas) -> None:
        view.draw_top(canvas, (*view.game.stack.cards, move.card), pips=False)

    first = badge(question.sum.left) if question.sum else None
    return Scene(
        backdrop, prompt, first=first, hidden=badge(None) if hidden and first and view.game.stack.cards else None
    )


def outcome(sitting: Sitting[Any], view: TableView, turn: Turn, is_told: bool) -> Script[None]:
    """`view` is from before the turn. With `is_told` the new value is announced, since nobody was asked for it."""
    if is_told:
        yield from moments.announced(view, turn)
    if turn.taker is None:
        return
    if not turn.won:
        face = view.players[turn.taker].face("-happy")
        yield from show_once(sitting, *rule_notes.past_rule(view.table, turn, face))
    elif turn.seat == view.child:
        yield from moments.call_out(view, turn)
    yield from moments.stack_taken(view, turn, turn.taker)
    if view.game.rules.left_after(turn.before, turn.move) != view.game.rules.empty:
        yield from show_once(sitting, *rule_notes.full_ten_rule(view.table, turn))
