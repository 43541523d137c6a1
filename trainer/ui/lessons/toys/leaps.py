"""The toy in which the first number stays whole, and the child chooses the leaps on an empty number line."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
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
LITTLE_LEAP = 16  # pixels for a leap of ones that stands beside a leap of tens
ARC_HEIGHT = 5


class _Line:
    """Puts numbers, leaps and the story's hero on the line."""

    def __init__(self, layout: Layout, legs: list[Leg]) -> None:
        self.legs, self._hero = legs, layout.token("stations/folk/frog")
        self.way = 1 if legs[0].end > legs[0].start else -1
        stops = (legs[0].start, *(leg.end for leg in legs))
        self._along = dict(zip(stops, accumulate(_widths(legs), initial=FIRST_STOP), strict=True))
        ground = Sprite.blank(WIDTH, 8, colours.BADGE).paste(Sprite.blank(WIDTH, 1, colours.CREAM), 0, 0)
        layout.put("line", ground, (0, LINE_Y))

    def x(self, number: int) -> int:
        """A number between two stops lies halfway between them."""
        behind = [along for stop, along in self._along.items() if (number - stop) * self.way >= 0]
        ahead = [along for stop, along in self._along.items() if (number - stop) * self.way <= 0]
        along = (behind[-1] + ahead[0]) // 2 if ahead else behind[-1] + TOO_FAR
        return along if self.way > 0 else WIDTH - 1 - along

    def write(self, layout: Layout, number: int, colour: str = colours.CREAM, hidden: bool = False) -> None:
        picture = plaque(9, 5, colours.CREAM) if hidden else numerals(number, colour, small=True)
        layout.put(("stop", number), picture, (self.x(number) - picture.width // 2, LINE_Y + 2))

    def stand(self, layout: Layout, number: int) -> None:
        layout.put("hero", self._hero, (self.x(number) - self._hero.width // 2, LINE_Y + 1 - self._hero.height))

    def leap(self, layout: Layout, leg: Leg, length: int) -> None:
        """A wrong length is written higher up, where it covers neither the hero nor the flag."""
        landed = leg.start + self.way * length
        left, right = sorted((self.x(leg.start), self.x(landed)))
        layout.put(("arc", leg), _arc(right - left), (left, LINE_Y - ARC_HEIGHT))
        layout.label(length, ((left + right) // 2, LINE_Y - (3 if landed == leg.end else 11)), key=("length", leg))
        if flag := layout.pieces.get("flag"):
            layout.put("flag", flag.picture, flag.at)  # in front of the arc
        self.stand(layout, landed)


def _widths(legs: list[Leg]) -> list[int]:
    room, little = LAST_STOP - FIRST_STOP, sum(leg.length < TEN for leg in legs)
    if little == len(legs):
        return [room // little] * little
    big = (room - little * LITTLE_LEAP) // (len(legs) - little)
    return [LITTLE_LEAP if leg.length < TEN else big for leg in legs]


@lru_cache(maxsize=32)
def _arc(width: int) -> Sprite:
    """Light over dark, so that it shows on sand and clouds as well as by night."""
    arc, dot = Sprite.blank(width, ARC_HEIGHT), Sprite(((colours.SECOND,), (colours.BADGE,)))
    for x in range(width):
        arc = arc.paste(dot, x, round((ARC_HEIGHT - 1) * (1 - sin(pi * x / width))))
    return Sprite(arc.rows)


def leaps(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    line = _Line(layout, legs := legs_of(question))
    start, goal = legs[0].start, legs[-1].end
    line.write(layout, start, colours.FIRST if start == question.left else colours.SECOND)
    line.stand(layout, start)

    def write_goal(solved: bool) -> None:
        """Counting up ends on the sum's first number. Other leaps end on its answer."""
        if counts_up(question):
            line.write(layout, goal, colours.FIRST)
        else:
            line.write(layout, goal, hidden=not solved)

    layout.tip = _("Start at the last number, and make the last leap.")
    if counts_up(question):
        layout.tip = _("Add up the leaps.")
        write_goal(solved=False)
    yield layout.moment()
    for leg in legs:
        if leg.key is StepKind.TO_TEN:
            layout.put("flag", sprite("hundred/props/ten-flag"), (line.x(leg.end), LINE_Y - 6))
            if leg.end != goal:
                line.write(layout, leg.end)
        turn = leg.key and _turn(layout, line, leg, question)
        if leg.end == goal:
            write_goal(solved=False)
        if turn:
            yield turn
        else:
            line.leap(layout, leg, leg.length)
            words = _("And {length} more.") if line.way > 0 else _("And {length} more back.")
            yield layout.moment(said(layout.sound, words.format(length=leg.length)))
    write_goal(solved=True)


def _turn(layout: Layout, line: _Line, leg: Leg, question: Sum) -> KeyMove:
    sign, length = PLUS if line.way > 0 else MINUS, sum(each.length for each in line.legs)
    # The last leap is asked as what is left of `part` after the leap before it, which was `done`.
    done = next((each.length for each in line.legs if each.end == leg.start), 0)
    part = done + leg.length

    def move(trial: Layout, given: int) -> str:
        leap = Sum(leg.start, sign, abs(given - leg.start) if leg.key is StepKind.LEAP else given)
        line.leap(trial, leg, leap.right)
        # A leap of ones, right or wrong, may land on the sum's answer.
        if leg.key in (StepKind.LEAP, StepKind.TENS):
            line.write(trial, leap.result)
        words = two_parts(done, given, part) if leg.key is StepKind.REST else _verdict(leg, leap, length)
        return said(trial.sound, words) if leap.result == leg.end else words

    written: Sum
    match leg.key:
        case StepKind.LEAP:
            forward = _("A leap of ten from {start}. Where does it land?")
            words = forward if sign == PLUS else _("A leap of ten back from {start}. Where does it land?")
            hint, written = _("Only the tens change. The ones stay."), Sum(leg.start, sign, TEN)
        case StepKind.TENS:
            words = _("All the tens of {length} in one leap. How long is that leap?")
            hint, written = _("The first digit of {length} counts its tens. How much are they worth?"), question
        case StepKind.TO_TEN:
            words = _("How far is it from {start} to {end}?")
            hint = _("Count the hops from {start} to the flag on {end}.")
            written = Sum(leg.start, sign, leg.length, Blank.RIGHT)
        case _:
            words = _("We have leapt {done} of the {part}. How much is left?")
            if part != length:
                parts = _("{number} is {tens} and {ones} more.").format(number=length, tens=length - part, ones=part)
                words = said(parts, words)
            hint, written = _("{done} and how many more make {part}?"), Sum(done, PLUS, leg.length, Blank.RIGHT)
    numbers = {"start": leg.start, "end": leg.end, "length": length, "part": part, "done": done}
    return layout.turn(words.format(**numbers), hint.format(**numbers), move, written)


def _verdict(leg: Leg, leap: Sum, length: int) -> str:
    if leap.result == leg.end:
        return said(_("Yes!"), f"{leap.solved}.")
    if leg.key is StepKind.LEAP:
        words = _("From {start} to {landed} is a leap of {given}, not of ten.")
    elif leg.key is StepKind.TENS:
        words = _("A leap of {given} lands on {landed}. But those are not the tens of {length}.")
    elif leap.right < leg.length:
        words = _("A leap of {given} falls short of the flag.")
    else:
        words = _("A leap of {given} goes past the flag.")
    return words.format(start=leg.start, landed=leap.result, given=leap.right, length=length)
