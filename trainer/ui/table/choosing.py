"""A child's choices at the card table, and help with them."""

from dataclasses import replace
from enum import IntEnum

from content.i18n import _
from lessons.questions import TEN, Dot
from trainer.games.ten_pigs.rules import Card, Way
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.menus import LOWER_HALF, Item, tiles
from trainer.ui.stage.pictures import icon, narrate, numerals, plaque, side_by_side, ten_frames
from trainer.ui.stage.steps import Choice, Choose, Done
from trainer.ui.table.faces import HeldCard
from trainer.ui.table.view import BADGE, HAND, TableView, badge

RECAP = Box(37, 10, 24, 2)
HELP = Box(62, 9.5, 17, 4)
HINT = Box(37, 2, 43, 7)
HELP_ME = -1  # picked in place of a card
CHOSEN_CARD = Box(56, 2, CARD_WIDTH, CARD_ROWS)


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
    # An empty stack's value is never hidden, but 0 is not worth saying.
    is_told = (hint or not view.hidden) if stack.cards else stack.value
    value = _("The stack is {value}.").format(value=stack.value) if is_told else ""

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
        if guided and not (stack.cards or recap or view.has_number_line or view.table.down):
            canvas.sprite(Box(42, 8, 8, 4), icon("hand"))

    cards = [HeldCard.at(box, card, view.table.unit) for card, box in zip(view.game.hand, HAND, strict=False)]
    help_me = Choice(HELP_ME, HELP, icon("help"), _("Help me"))
    return PickCard(backdrop, [*cards, help_me], f"{value} {sentence}", highlighted)


def _hint_in_words(view: TableView, hint: Hint) -> str:
    game, table = view.game, view.table
    goal = game.rules.target(game.stack.value)
    if hint is Hint.PICTURE:
        if table.unit > 1:
            return _("How many more make {goal}? Each ring is a ten.").format(goal=goal)
        up = _("How many more make {goal}? Count the rings.")
        return (_("How many must go to reach {goal}? Count the dots.") if table.down else up).format(goal=goal)
    distance = abs(goal - game.stack.value)
    needed = _("Take {number} away to reach {goal}.") if table.down else _("{number} more will make {goal}.")
    if distance in game.hand:
        advice = _("You have that card!")
    else:
        advice = _("Another card of yours can win!") if game.winning_move else _("None of your cards can do that yet.")
    return f"{needed.format(number=distance, goal=goal)} {advice}"


def _draw_hint(canvas: Canvas, view: TableView, hint: Hint) -> None:
    """As a picture only: the plain line of a sum would mean that an answer is awaited."""
    table, value = view.table, view.game.stack.value
    target = view.game.rules.target(value)
    distance = abs(target - value)
    if table.down:
        held, wanted = distance, 0
    else:
        # Where full tens win, those that are full already are left out.
        held, wanted = (value % TEN if table.full_tens else value) // table.unit, distance // table.unit
    canvas.sprite(HINT.rows(0, 4.5), ten_frames([Dot.FIRST] * held + [Dot.WANTED] * wanted))
    missing = numerals(distance, colours.SECOND, True) if hint is Hint.NUMBER else plaque(7, 5, colours.CREAM)
    first, goal = numerals(value, colours.FIRST, True), numerals(target, colours.GOLD, True)
    parts = first, numerals("−" if table.down else "+", small=True), missing, numerals("=", small=True), goal
    canvas.sprite(HINT.rows(4.5, 2.5), side_by_side(*parts, gap=2))


def pick_way(view: TableView, card: Card, ways: list[Way]) -> Choose[Way | None]:
    """The labels name the way and never its result. None is back to the cards."""
    sentence = _("How will you play the {card}?").format(card=card)
    labels = {Way.ADD: _("Add {card}"), Way.SUBTRACT: _("Take {card} away"), Way.MATCH: _("Match it")}

    def backdrop(canvas: Canvas) -> None:
        view.draw_top(canvas)
        canvas.sprite(BADGE, badge(None if view.hidden and view.game.stack.cards else view.game.stack.value, True))
        canvas.sprite(CHOSEN_CARD, view.face(card))
        narrate(canvas, sentence)

    items = [Item[Way | None](way, icon(way.value), labels[way].format(card=card)) for way in ways]
    return Choose(backdrop, tiles(items, LOWER_HALF.moved(down=0.5)), sentence, on_escape=Done(None))
