"""A child's choices at the card table, help with them, and the rules that they need, in pictures."""

from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from functools import partial

from content.i18n import _
from content.sprites import Sprite, sprite
from content.tables import PRINTED, Table
from lessons.strategies.explanation import Dot
from trainer.games.ten_pigs.game import Turn
from trainer.games.ten_pigs.rules import FROG, MERMAID, Card, Way
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, CardChoice, card_face, card_name
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.menus import LOWER_HALF, Item, go_on_button, in_a_row, note_picture, tiles
from trainer.ui.stage.pictures import icon, narrate, numerals, plaque, side_by_side, ten_frames
from trainer.ui.stage.steps import Choice, Choose, Done, Step
from trainer.ui.table.view import HAND, TableView, badge, draw_felt, sign

RECAP = Box(37, 10, 24, 2)
HELP = Box(62, 9.5, 17, 4)
HINT = Box(37, 2, 43, 7)
HELP_ME = -1  # picked in place of a card
CHOSEN_CARD = Box(56, 2, CARD_WIDTH, CARD_ROWS)

# The name under which a rule is remembered as shown, and its picture.
RuleNote = tuple[str, Callable[[], Step[None]]]


class Hint(IntEnum):
    NONE = 0
    PICTURE = 1  # the way to the goal, to be counted
    NUMBER = 2


def ready(view: TableView) -> Choose[None]:
    """The hand stays face down until its owner is at the screen."""
    sentence = _("{name}, it's your turn. Everyone else, look away!").format(name=view.players[view.child].name)

    def backdrop(canvas: Canvas) -> None:
        replace(view, covered=True).draw(canvas)
        narrate(canvas, sentence)

    return Choose(
        backdrop, [Choice(None, HAND[1].moved(down=0.5)._replace(height=9), icon("eye"), _("I'm ready"))], sentence
    )


class PickCard(Choose[Card]):
    def press(self, key: str) -> Done[Card] | None:
        return Done(HELP_ME) if key == "help" else super().press(key)


def pick_card(view: TableView, recap: str, prompt: str, guided: bool, hint: Hint, highlighted: int) -> PickCard:
    stack = view.game.stack
    sentence = _hint_in_words(view, hint) if hint else prompt
    known = view.table.down if not stack.cards else bool(hint) or not view.hidden
    value = _("The stack is {value}.").format(value=stack.value) if known else ""

    def backdrop(canvas: Canvas) -> None:
        view.draw_top(canvas)
        view.draw_child(canvas)
        narrate(canvas, sentence, colours.GOLD if guided or hint else colours.CREAM)
        if hint:
            _draw_hint(canvas, view, hint)
            return
        view.draw_value(canvas)
        view.draw_goal(canvas)
        canvas.text(RECAP, recap, colours.MUTED)
        if guided and not stack.cards and not recap:
            canvas.sprite(Box(42, 8.5, 8, 4), icon("hand"))

    cards = [
        CardChoice(card, box, speech=card_name(card), digit=card)
        for card, box in zip(view.game.hand, HAND, strict=False)
    ]
    help_me = Choice(HELP_ME, HELP, icon("help"), _("Help me"))
    return PickCard(backdrop, [*cards, help_me], f"{value} {sentence}", highlighted)


def _hint_in_words(view: TableView, hint: Hint) -> str:
    game, goal = view.game, view.table.goal
    if hint is Hint.PICTURE:
        up, down = _("How many more make {goal}? Count the rings."), _("How many must go to reach 0? Count the dots.")
        return (down if view.table.down else up).format(goal=goal)
    needed = _("Take {number} away to reach 0.") if view.table.down else _("{number} more will make {goal}.")
    advice = _("You have that card!") if game.winning_move else _("None of your cards can do that yet.")
    return f"{needed.format(number=game.rules.distance(game.stack.value), goal=goal)} {advice}"


def _draw_hint(canvas: Canvas, view: TableView, hint: Hint) -> None:
    """As a picture only: the plain line of a sum would mean that an answer is awaited."""
    table, value = view.table, view.game.stack.value
    distance = view.game.rules.distance(value)
    canvas.sprite(HINT.rows(0, 4.5), ten_frames([Dot.FIRST] * value + [Dot.WANTED] * (0 if table.down else distance)))
    missing = numerals(distance, colours.SECOND, True) if hint is Hint.NUMBER else plaque(7, 5, colours.CREAM)
    first, goal = numerals(value, colours.FIRST, True), numerals(table.goal, colours.GOLD, True)
    parts = first, numerals("−" if table.down else "+", small=True), missing, numerals("=", small=True), goal
    canvas.sprite(HINT.rows(4.5, 2.5), side_by_side(*parts, gap=2))


def pick_way(view: TableView, card: Card, ways: list[Way]) -> Choose[Way | None]:
    """The labels name the way and never its result. None is back to the cards."""
    sentence = _("How will you play the {card}?").format(card=card)
    labels = {Way.ADD: _("Add {card}"), Way.SUBTRACT: _("Take {card} away"), Way.MATCH: _("Match it")}

    def backdrop(canvas: Canvas) -> None:
        view.draw_top(canvas)
        view.draw_value(canvas)
        canvas.sprite(CHOSEN_CARD, card_face(card))
        narrate(canvas, sentence)

    items = [Item[Way | None](way, icon(way.value), labels[way].format(card=card)) for way in ways]
    return Choose(backdrop, tiles(items, LOWER_HALF.moved(down=0.5)), sentence, on_escape=Done(None))


def goal_rule(table: Table) -> RuleNote:
    return "goal" if table.id == PRINTED else f"goal-{table.id}", partial(_goal, table)


def way_rule(view: TableView, card: Card, way: Way) -> RuleNote | None:
    """None for the usual way. An example never uses the numbers of the question that follows."""
    table, value = view.table, view.game.stack.value
    if way is view.game.rules.forward:
        return None
    if way is Way.MATCH:
        return "match", partial(_match, table, card)
    if card == FROG:
        return f"frog-{table.id}" if table.down else "frog", partial(_frog, table)
    return "mermaid-down" if table.down else "mermaid", partial(_mermaid, table, value)


def past_rule(table: Table, turn: Turn, taker_face: Sprite) -> RuleNote:
    return f"over-{table.id}", partial(_past, table, turn, taker_face)


def _note(table: Table, title: str, picture: Sprite, words: str) -> Step[None]:
    def backdrop(canvas: Canvas) -> None:
        draw_felt(canvas, table)
        note_picture(title, picture, words)(canvas)

    return Choose(backdrop, [go_on_button()], words)


def _goal(table: Table) -> Step[None]:
    if table.down:
        picture = in_a_row(badge(3), numerals("−"), card_face(3), numerals("→"), sign(table))
        words = _("The stack starts at {start}, and each card is taken away. Reach exactly 0, and the stack is yours!")
    else:
        picture = in_a_row(badge(table.goal - 3), numerals("+"), card_face(3), numerals("→"), sign(table))
        words = _("Take turns to put cards on the stack. Make exactly {goal}, and the stack is yours!")
    return _note(table, _("How to play"), picture, words.format(start=table.start, goal=table.goal))


def _frog(table: Table) -> Step[None]:
    picture = in_a_row(badge(min(7, table.largest - 2)), card_face(FROG), numerals("→"), badge(table.start))
    down = _("Hop! The frog jumps back up, and the stack is {start} again.").format(start=table.start)
    return _note(table, _("The frog"), picture, down if table.down else _("Splash! The frog turns any stack to zero."))


def _mermaid(table: Table, stack_value: int) -> Step[None]:
    if table.down:
        value, operation, change = 3 if stack_value == 2 else 2, "+", MERMAID
        words = _("The mermaid can take 5 away. To a small stack, she can also add 5.")
    else:
        value, operation, change = 9 if stack_value == 8 else 8, "−", -MERMAID
        words = _("The mermaid can add 5. From a big stack, she can also take 5 away.")
    picture = in_a_row(badge(value), numerals(operation), card_face(MERMAID), numerals("="), badge(value + change))
    return _note(table, _("The mermaid"), picture, words)


def _match(table: Table, card: Card) -> Step[None]:
    twin = 3 if card == 4 else 4
    picture = in_a_row(card_face(twin), card_face(twin), numerals("→"), badge(twin))
    words = _("Same number as the top card or the stack? That's a match! The stack can become just that number.")
    return _note(table, _("A match"), picture, words)


def _past(table: Table, turn: Turn, taker_face: Sprite) -> Step[None]:
    if table.down:
        too_much = badge(turn.before.value), card_face(turn.move.card)
        words = _("The card takes more than the stack has! The stack goes to the player before.")
    else:
        too_much = badge(turn.after.value), sprite("cards/draw-pile")
        words = _("More than {goal} is too much! The stack goes to the player before.").format(goal=table.goal)
    return _note(table, _(table.past_text), in_a_row(*too_much, numerals("→"), taker_face), words)
