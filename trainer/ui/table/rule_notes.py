"""The rules of a card table in pictures. Each is shown once, when it first matters."""

from collections.abc import Callable
from functools import partial

from content.i18n import _
from content.sprites import Sprite, sprite
from content.tables import PRINTED, Table
from trainer.games.ten_pigs.game import Turn
from trainer.games.ten_pigs.rules import FROG, MERMAID, Card, Rules, Way
from trainer.ui import colours
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.menus import go_on_button, in_a_row, note_picture
from trainer.ui.stage.pictures import numerals
from trainer.ui.stage.steps import Choose, Step
from trainer.ui.table.faces import face
from trainer.ui.table.number_line import number_line
from trainer.ui.table.view import TableView, badge, draw_felt, sign

# The name under which a rule is remembered as shown, and its picture.
RuleNote = tuple[str, Callable[[], Step[None]]]


def goal_rule(table: Table) -> RuleNote:
    return "goal" if table.id == PRINTED else f"goal-{table.id}", partial(_goal, table)


def way_rule(view: TableView, card: Card, way: Way) -> RuleNote | None:
    """None for the usual way. An example never uses the numbers of the question that follows."""
    table, value = view.table, view.game.stack.value
    if way is view.game.rules.forward:
        return None
    if way is Way.MATCH:
        return "match", partial(_match, table, card)
    if way is Way.HOP:
        return "hop-down" if table.down else "hop", partial(_hop, table, value)
    if card == FROG:
        return f"frog-{table.id}" if table.down else "frog", partial(_frog, table)
    name = "mermaid-down" if table.down else "mermaid"
    name += "-full-tens" if table.full_tens else "-tens" if table.unit > 1 else ""
    return name, partial(_mermaid, table, value)


def full_ten_rule(table: Table, turn: Turn) -> RuleNote:
    return "full-ten", partial(_value_stays, table, turn.after.value)


def past_rule(table: Table, turn: Turn, taker_face: Sprite) -> RuleNote:
    return f"over-{table.id}", partial(_past, table, turn, taker_face)


def _note(table: Table, title: str, picture: Sprite, words: str) -> Step[None]:
    def backdrop(canvas: Canvas) -> None:
        draw_felt(canvas, table)
        note_picture(title, picture, words)(canvas)

    return Choose(backdrop, [go_on_button()], words)


def _goal(table: Table) -> Step[None]:
    if table.full_tens:
        value = 46 if table.down else 34
        card = 26 if table.every_card_to else 6
        ten = numerals(value - card if table.down else value + card, colours.GOLD)
        picture = in_a_row(badge(value), numerals("−" if table.down else "+"), face(card), numerals("→"), ten)
        words = (
            _("Take cards away from {start}. Land on any whole ten, and the stack is yours!")
            if table.down
            else _("The stack grows all the way to {goal}. Land on any whole ten, and the stack is yours!")
        )
    elif table.down:
        picture = in_a_row(badge(3), numerals("−"), face(3), numerals("→"), sign(table))
        words = _("The stack starts at {start}, and each card is taken away. Reach exactly 0, and the stack is yours!")
    else:
        card = 3 * table.unit
        picture = in_a_row(badge(table.goal - card), numerals("+"), face(card, table.unit), numerals("→"), sign(table))
        words = _("Take turns to put cards on the stack. Make exactly {goal}, and the stack is yours!")
    return _note(table, _("How to play"), picture, words.format(start=table.start, goal=table.goal))


def _frog(table: Table) -> Step[None]:
    picture = in_a_row(badge(min(7, table.largest - 2) * table.unit), face(FROG), numerals("→"), badge(table.start))
    down = _("Hop! The frog jumps back up, and the stack is {start} again.").format(start=table.start)
    return _note(table, _("The frog"), picture, down if table.down else _("Splash! The frog turns any stack to zero."))


def _hop(table: Table, stack_value: int) -> Step[None]:
    value = 73 if 40 <= stack_value <= 50 else 47
    ten = Rules.of(table.id).last_ten(value)
    words = _("Hop! The frog goes back to the last whole ten: from {value} to {ten}. He never wins the stack.")
    picture = in_a_row(badge(value), face(FROG), numerals("→"), badge(ten))
    return _note(table, _("The frog"), picture, words.format(value=value, ten=ten))


def _value_stays(table: Table, value: int) -> Step[None]:
    picture = in_a_row(badge(value), numerals("→"), number_line(Rules.of(table.id), value))
    words = _("The cards are won, but the number stays. The next card starts from {value}.").format(value=value)
    return _note(table, _("A full ten!"), picture, words)


def _mermaid(table: Table, stack_value: int) -> Step[None]:
    """The example is her unusual way, against the table's direction."""
    mermaid = MERMAID * table.unit
    if table.full_tens:
        value = 75 if stack_value == 45 else 45
        words = _("The mermaid can add 5 or take 5 away. She can win a whole ten by going back, too.")
    elif table.down:
        value = 3 if stack_value == 2 else 2
        words = _("The mermaid can take 5 away. To a small stack, she can also add 5.")
    else:
        value = (9 if stack_value == 8 * table.unit else 8) * table.unit
        words = _("The mermaid can add {card}. From a big stack, she can also take {card} away.").format(card=mermaid)
    operation, result = ("+", value + mermaid) if table.down else ("−", value - mermaid)
    picture = in_a_row(badge(value), numerals(operation), face(mermaid, table.unit), numerals("="), badge(result))
    return _note(table, _("The mermaid"), picture, words)


def _match(table: Table, card: Card) -> Step[None]:
    twin = (3 if card == 4 * table.unit else 4) * table.unit
    picture = in_a_row(face(twin, table.unit), face(twin, table.unit), numerals("→"), badge(twin))
    words = _("Same number as the top card or the stack? That's a match! The stack can become just that number.")
    return _note(table, _("A match"), picture, words)


def _past(table: Table, turn: Turn, taker_face: Sprite) -> Step[None]:
    if table.down:
        too_much = badge(turn.before.value), face(turn.move.card)
        words = _("The card takes more than the stack has! The stack goes to the player before.")
    else:
        too_much = badge(turn.after.value), sprite("cards/draw-pile")
        words = _("More than {goal} is too much! The stack goes to the player before.").format(goal=table.goal)
    return _note(table, _(table.past_text), in_a_row(*too_much, numerals("→"), taker_face), words)
