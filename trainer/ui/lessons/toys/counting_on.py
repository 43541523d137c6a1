"""Toys in which someone counts on or back from the sum's first number. The start is no hop."""

from collections.abc import Callable, Iterator

from content.i18n import _
from content.sprites import palette, sprite
from lessons.key_steps import pads_for
from lessons.questions import PLUS, TEN, Sum
from lessons.strategies.explanation import said
from trainer.ui import colours
from trainer.ui.lessons.toys.layout import KeyMove, Layout, Prop, Snapshot, in_line
from trainer.ui.lessons.toys.parts import how_many_move
from trainer.ui.stage.pictures import numerals

PAD_PITCH = 8
GoTo = Callable[[Layout, int], None]


def _start(layout: Layout, question: Sum, go_to: GoTo) -> KeyMove:
    def move(trial: Layout, given: int) -> str:
        go_to(trial, given)
        if given == question.left:
            return _("Yes! We start at {start}, and do not count it as a hop.").format(start=given)
        return _("That is {given}. But {sum} starts at its first number.").format(given=given, sum=question)

    words = _("{sum}. Where do we start?").format(sum=question)
    return layout.turn(words, _("Look at the first number of the sum, and pick it."), move)


def _first_hop(layout: Layout, question: Sum, go_to: GoTo) -> KeyMove:
    start, onward = question.left, question.sign == PLUS

    def move(trial: Layout, given: int) -> str:
        go_to(trial, given)
        hops = (given - start) * (1 if onward else -1)
        if not hops:
            return said(_("Up and down, and still on {start}!").format(start=start), _("The start is no hop."))
        if hops < 0:
            return _("That is the way back. Plus goes on!") if onward else _("That is the way on. Minus goes back!")
        if hops > 1:
            return _("What a leap! One hop goes only to the very next number.")
        return said(trial.sound, _("From {start} to {next}: that is one hop.").format(start=start, next=given))

    hint = _("Which number comes just after {start}?") if onward else _("Which number comes just before {start}?")
    return layout.turn(_("{sum}. Where does the first hop land?").format(sum=question), hint.format(start=start), move)


def _the_other_hops(layout: Layout, question: Sum) -> Snapshot:
    words = _("And on we go, until there are {hops} hops in all.").format(hops=question.right)
    return layout.moment(said(layout.sound, words))


def hop(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """Along numbered lily pads, each of which can be tapped."""
    hopper, pads, green = layout.token("stations/folk/frog"), pads_for(question), palette()["g"]
    layout.tip = _("Look at the number where the hops ended.")

    def paint(trial: Layout, number: int, colour: str) -> None:
        digits = numerals(number, colours.INK, small=True)
        pad = sprite("stations/props/pad").recoloured({green: colour})
        picture = pad.paste(digits, (PAD_PITCH - digits.width) // 2, 1)
        trial.pieces[number] = Prop(picture, ((number - pads.start) * PAD_PITCH, 24), number=number)

    def go_to(trial: Layout, number: int) -> None:
        x = (number - pads.start) * PAD_PITCH
        trial.put("hopper", hopper, (x, 17), by_way_of=(x, 6) if trial.pieces["hopper"].at == (x, 17) else None)

    for number in pads:
        paint(layout, number, green)
    layout.put("hopper", hopper, (62, 11))
    yield layout.moment()
    yield _start(layout, question, go_to)
    paint(layout, question.left, colours.FIRST)
    if not question.right:
        way = 1 if question.sign == PLUS else -1
        yield how_many_move(layout, question, lambda trial, before: go_to(trial, question.left + way * (before + 1)))
        return
    yield _first_hop(layout, question, go_to)
    if question.right > 1:
        go_to(layout, question.result)
        yield _the_other_hops(layout, question)


def trail(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """Along things on a path, which have no numbers: the child has to say them."""
    walker, places, start = layout.token("tales/folk/hansel"), in_line(TEN, 25), question.left
    layout.tip = _("Go on from the last number, one hop at a time.")

    def stand_at(trial: Layout, number: int) -> None:
        x = places[number - 1][0]
        trial.put("walker", walker, (x - 2, 0), by_way_of=(x - 2, -4))
        trial.label(number, (x + 3, 21))

    def walk_to(trial: Layout, number: int) -> None:
        for index in range(start, number):
            trial.put(index, trial.second, places[index], comes_from=(places[index][0] - 3, 11))
        for index in range(number, start):
            if ("gone", index) not in trial.pieces:
                trial.take(index, (places[index][0] + 12, 10))
        stand_at(trial, number)

    layout.lay(places[:start])
    layout.put("walker", walker, (12, 0))
    yield layout.moment()
    yield _start(layout, question, stand_at)
    yield _first_hop(layout, question, walk_to)
    if question.right > 1:
        last_said = layout.pieces["label"]
        walk_to(layout, question.result)
        reached, layout.pieces["label"] = layout.pieces["label"], last_said
        yield _the_other_hops(layout, question)
        layout.pieces["label"] = reached
