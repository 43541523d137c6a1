"""The toy in which the first number stays whole, and the child chooses the leaps on an empty number line."""

from collections.abc import Iterator
from functools import lru_cache
from math import pi, sin

from content.i18n import _
from content.sprites import Sprite, sprite
from lessons.key_steps import Leg, StepKind, counts_up, legs_of
from lessons.questions import MINUS, PLUS, TEN, Blank, Sum
from lessons.strategies.explanation import said
from trainer.ui import colours
from trainer.ui.lessons.toys.layout import KeyMove, Layout, Snapshot
from trainer.ui.lessons.toys.parts import two_parts
from trainer.ui.stage.canvas import WIDTH
from trainer.ui.stage.pictures import numerals, plaque

LINE_Y = 24
# The line is not to scale. Its stops are spread between these, which leaves room beyond for a leap too long.
FIRST_STOP, LAST_STOP, TOO_FAR = 7, 61, 12
ARC_HEIGHT = 5


class _Line:
    def __init__(self, layout: Layout, legs: list[Leg]) -> None:
        self.legs, self._hopper = legs, layout.token("stations/folk/frog")
        self._pitch, self._rising = (LAST_STOP - FIRST_STOP) // len(legs), legs[0].end > legs[0].start
        ground = Sprite.blank(WIDTH, 8, colours.BADGE).paste(Sprite.blank(WIDTH, 1, colours.CREAM), 0, 0)
        layout.put("line", ground, (0, LINE_Y))
        self.stop(layout, self.x(0), legs[0].start, colours.FIRST)
        self.stand(layout, self.x(0))

    def x(self, stop: float) -> int:
        along = round(FIRST_STOP + stop * self._pitch)
        return along if self._rising else WIDTH - 1 - along

    def stop(self, layout: Layout, x: int, number: int | None, colour: str = colours.CREAM) -> None:
        """With an empty box where the number is still to be found."""
        picture = plaque(9, 5, colours.CREAM) if number is None else numerals(number, colour, small=True)
        layout.put(("stop", x), picture, (x - picture.width // 2, LINE_Y + 2))

    def stand(self, layout: Layout, x: int) -> None:
        layout.put("hopper", self._hopper, (x - self._hopper.width // 2, LINE_Y + 1 - self._hopper.height))

    def leap(self, layout: Layout, index: int, length: int, named: bool = True) -> None:
        """Along this leg. A wrong length falls short of its stop, or goes past it."""
        leg, start = self.legs[index], self.x(index)
        share = 1 if length == leg.length else 0.5 if length < leg.length else 1 + TOO_FAR / self._pitch
        end, number = self.x(index + share), leg.start + (length if self._rising else -length)
        layout.put(("arc", index), _arc(abs(end - start)), (min(start, end), LINE_Y - ARC_HEIGHT))
        layout.label(length, ((start + end) // 2, LINE_Y - 3 - 7 * (share < 1)), key=("length", index))
        self.stop(layout, end, number if named else None)
        self.stand(layout, end)


@lru_cache(maxsize=32)
def _arc(width: int) -> Sprite:
    arc, dot = Sprite.blank(width, ARC_HEIGHT), Sprite.blank(1, 1, colours.SECOND)
    for x in range(width):
        arc = arc.paste(dot, x, round((ARC_HEIGHT - 1) * (1 - sin(pi * x / width))))
    return Sprite(arc.rows)


def leaps(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    line = _Line(layout, legs := legs_of(question))
    is_gap, last = counts_up(question), len(legs) - 1
    layout.tip = _("Add up the leaps.") if is_gap else _("Start at the last number, and make the last leap.")
    if is_gap:
        line.stop(layout, line.x(len(legs)), question.left)
    yield layout.moment()
    for index, leg in enumerate(legs):
        # The number at the last stop is the sum's answer, and stays hidden unless the child has just picked it.
        named = is_gap or index < last or leg.key is StepKind.LEAP
        if leg.key is None:
            line.leap(layout, index, leg.length, named)
            yield layout.moment(said(layout.sound, _("And {length} more.").format(length=leg.length)).strip())
            continue
        if leg.key is StepKind.TO_TEN:
            layout.put("flag", sprite("hundred/props/ten-flag"), (line.x(index + 1), LINE_Y - 6))
            line.stop(layout, line.x(index + 1), leg.end)
        yield _turn(layout, line, index, named, question)
    line.stop(layout, line.x(len(legs)), legs[-1].end)


def _turn(layout: Layout, line: _Line, index: int, named: bool, question: Sum) -> KeyMove:
    leg, before = line.legs[index], line.legs[:index]
    sign, length = PLUS if leg.end > leg.start else MINUS, sum(each.length for each in line.legs)
    # The last leap is asked as what is left of `part` after the leap before it, which was `done`.
    part, done = (before[-1].length + leg.length, before[-1].length) if before else (length, 0)

    def move(trial: Layout, given: int) -> str:
        leapt = abs(given - leg.start) if leg.key is StepKind.LEAP else given
        line.leap(trial, index, leapt, named)
        if leg.key is StepKind.REST:
            return two_parts(done, given, part)
        return _verdict(leg, Sum(leg.start, sign, leapt), length)

    numbers = {"start": leg.start, "end": leg.end, "length": length, "part": part, "done": done}
    written: object = question
    match leg.key:
        case StepKind.LEAP:
            words, hint = (
                _("A leap of ten from {start}. Where does it land?"),
                _("Only the tens change. The ones stay."),
            )
            written = Sum(leg.start, sign, TEN)
        case StepKind.TENS:
            words = _("All the tens of {length} in one leap. How long is that leap?")
            hint = _("The first digit of {length} counts its tens. How much are they worth?")
        case StepKind.TO_TEN:
            words, hint = (
                _("How far is it from {start} to {end}?"),
                _("Count the hops from {start} to the flag on {end}."),
            )
            written = Sum(leg.start, sign, leg.length, Blank.RIGHT)
        case _:
            words, hint = (
                _("{done} of the {part} are behind us. How much is left?"),
                _("{done} and how many more make {part}?"),
            )
            written = Sum(done, PLUS, leg.length, Blank.RIGHT)
    return layout.turn(words.format(**numbers), hint.format(**numbers), move, written)


def _verdict(leg: Leg, leap: Sum, length: int) -> str:
    if leap.right == leg.length:
        return said(_("Yes!"), f"{leap.solved}.")
    if leg.key is StepKind.LEAP:
        words = _("From {start} to {landed} is a leap of {given}, not of ten.")
    elif leg.key is StepKind.TENS:
        words = _("A leap of {given} lands on {landed}. But those are not the tens of {length}.")
    elif leap.right < leg.length:
        words = _("A leap of {given} lands on {landed}, short of the flag.")
    else:
        words = _("A leap of {given} lands on {landed}, past the flag.")
    return words.format(start=leg.start, landed=leap.result, given=leap.right, length=length)
