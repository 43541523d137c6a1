"""The strategies to 100 in which the first number is kept whole, and a frog leaps on from it along a number line."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from content.i18n import _
from lessons.key_steps import MOST_LEAPS, StepKind, counts_up
from lessons.questions import MINUS, PLUS, TEN, Blank, Sum
from lessons.strategies.diagrams import NumberLine
from lessons.strategies.explanation import Explanation, Strategy, WorkedStep, all_but_last, counting, said


def _leap(start: int, end: int, blank: Blank = Blank.RESULT) -> Sum:
    return Sum(start, PLUS if end >= start else MINUS, abs(end - start), blank)


def _in_words(leap: Sum) -> str:
    return (_("Leap forward {length}.") if leap.sign == PLUS else _("Leap back {length}.")).format(length=leap.right)


def _standing(stops: tuple[int, ...], frog: int, *named: int) -> NumberLine:
    """What lies ahead of the frog is still to be found, but for the stops in `named`."""
    ahead = frozenset(stops[stops.index(frog) + 1 :])
    return NumberLine(stops, frog, ahead.difference(named), ahead)


def _sits(line: NumberLine) -> WorkedStep:
    return WorkedStep(_("The frog sits on {number}.").format(number=line.frog), line)


def _landed(leap: Sum, line: NumberLine) -> WorkedStep:
    return WorkedStep(said(_in_words(leap), _("Now it is on {number}.").format(number=leap.result)), line, leap)


def _how_far(stops: tuple[int, ...], start: int, ten: int, *named: int) -> WorkedStep:
    """Asks for the length of the leap to a whole ten."""
    line = replace(_standing(stops, start, ten, *named), asked_leap=ten)
    words = _("How far is it from {start} to {end}?").format(start=start, end=ten)
    return WorkedStep(words, line, _leap(start, ten, Blank.RIGHT), StepKind.TO_TEN)


def _where(stops: tuple[int, ...], start: int, end: int) -> WorkedStep:
    """Asks where a leap lands."""
    line, leap = _standing(stops, start), _leap(start, end)
    line = replace(line, unmeasured=line.unmeasured - {end}, asked_stop=end)
    # A single leap's line would only repeat the question.
    return WorkedStep(said(_in_words(leap), _("Where does it land?")), line, leap if len(stops) > 2 else None)


class Leaps(Strategy):
    """All the tens in one leap, and then the ones, with a stop at any ten on the way. It suits every sum."""

    def add(self, large: int, small: int) -> Explanation:
        return self._by(large, small, 1)

    def take(self, whole: int, taken: int) -> Explanation:
        if not counts_up(Sum(whole, MINUS, taken)):
            return self._by(whole, taken, -1)
        close, up = _("The two numbers are close, so count up."), self.complete(taken, whole)
        first, *others = up.steps
        steps = first._replace(words=said(close, first.words)), *others
        return Explanation(said(close, up.tip), up.figure, steps, swapped=True)

    def complete(self, known: int, whole: int) -> Explanation:
        tens = (each for each in (known + -known % TEN, whole - whole % TEN) if known < each < whole)
        stops = tuple(dict.fromkeys((known, *tens, whole)))
        figure = _standing(stops, known, *stops)
        tip = _("How far must the frog leap from {known} to {whole}?").format(known=known, whole=whole)
        if len(stops) <= 2:
            figure = replace(figure, asked_leap=whole)
            return Explanation(tip, figure, (_sits(figure), WorkedStep(tip, figure)))
        leaps = [_leap(*each) for each in pairwise(stops)]
        *firsts, last = (each.right for each in leaps)
        in_all = _("The leaps were {firsts} and {last}. How far is that in all?")
        steps = (
            _sits(figure),
            _how_far(stops, known, stops[1], *stops),
            *(_landed(each, _standing(stops, each.result, *stops)) for each in leaps),
            WorkedStep(
                in_all.format(firsts=", ".join(map(str, firsts)), last=last),
                _standing(stops, whole),
                Sum(sum(firsts), PLUS, last),
            ),
        )
        return Explanation(said(tip, _("Stop at the whole tens, and add up the leaps.")), figure, steps)

    def _by(self, start: int, length: int, way: int) -> Explanation:
        """`way` is 1 forward and -1 back. The stops that a sum does not need coincide with their neighbours."""
        ones, goal = length % TEN, start + way * length
        after_tens = goal - way * ones
        to_ten = -way * after_tens % TEN
        ten = after_tens + way * to_ten if 0 < to_ten < ones else goal
        stops = tuple(dict.fromkeys((start, after_tens, ten, goal)))

        def steps() -> Iterator[WorkedStep]:
            yield _sits(_standing(stops, start))
            if start != after_tens != goal:
                asking = _where(stops, start, after_tens)
                yield asking._replace(words=said(_("The tens first."), asking.words), key=StepKind.LEAP)
                yield _landed(_leap(start, after_tens), _standing(stops, after_tens))
            if ten != goal:
                yield _how_far(stops, after_tens, ten)
                yield _landed(_leap(after_tens, ten), _standing(stops, ten))
                words = _("That leaves {rest} of the {small}.").format(rest=ones - to_ten, small=ones)
                yield WorkedStep(words, _standing(stops, ten), Sum(ones, MINUS, to_ten))
            yield _where(stops, stops[-2] if length else start, goal)

        if len(stops) <= 2:
            sits, last = steps()
            return Explanation(said(sits.words, last.words), last.figure, (sits, last))
        if start == after_tens:
            tip = _("Leap to the whole ten first, and then the rest of the {ones}.").format(ones=ones)
            figure = _standing(stops, start, ten)
        else:
            tip = _("Leap the tens first: {tens}. Then the ones: {ones}.").format(tens=length - ones, ones=ones)
            tip = tip if ten == goal else said(tip, _("Stop at the whole ten on the way."))
            figure = replace(_standing(stops, start), unmeasured=frozenset(() if ten == goal else (ten, goal)))
        return Explanation(tip, replace(figure, asked_stop=goal), tuple(steps()))


class LeapsOfTen(Strategy):
    """Counting in tens from any number, which leaves its ones as they are."""

    def add(self, large: int, small: int) -> Explanation | None:
        if found := self._by(large, small, TEN):
            return found
        found = self._by(small, large, TEN)
        return found and replace(found, swapped=True)

    def take(self, whole: int, taken: int) -> Explanation | None:
        return self._by(whole, taken, -TEN)

    def complete(self, known: int, whole: int) -> Explanation | None:
        if (whole - known) % TEN:
            return None
        stops = counting(known, whole, TEN).numbers
        before = _standing(stops, known, *stops)
        words = _("Leap in tens from {known} to {whole}. How far is that?").format(known=known, whole=whole)
        if len(stops) <= 2:
            last = WorkedStep(words, replace(before, asked_leap=whole))
        else:
            last = WorkedStep(words, _standing(stops, whole), counting(TEN, whole - known, TEN))
        return Explanation(words, before, (_sits(before), last))

    def _by(self, start: int, length: int, leap: int) -> Explanation | None:
        if length % TEN:
            return None
        numbers = counting(start, start + length // TEN * leap, leap)
        stops, stay = numbers.numbers, _("The ones stay the same.")
        figure = NumberLine(stops, start, frozenset(stops[1:]), asked_stop=stops[-1])
        first, first_leap = _where(stops, start, stops[1]), _leap(start, stops[1])
        if len(stops) <= 2:
            only = first._replace(words=said(stay, first.words))
            return Explanation(said(_in_words(first_leap), stay), figure, (_sits(figure), only))
        # A line of many leaps has room only for the numbers at its ends, so its first leap is shown by itself.
        near = stops if len(stops) - 1 <= MOST_LEAPS else stops[:2]
        last = _("{numbers}… What comes next?").format(numbers=all_but_last(numbers))
        steps = (
            _sits(figure),
            WorkedStep(first.words, _where(near, start, stops[1]).figure, first_leap, StepKind.LEAP),
            _landed(first_leap, _standing(near, stops[1])),
            WorkedStep(last, replace(figure, frog=stops[-1], unnamed=frozenset(stops[-1:])), numbers),
        )
        tip = _("Leap forward {length}, a ten at a time.") if leap > 0 else _("Leap back {length}, a ten at a time.")
        return Explanation(said(tip.format(length=length), stay), figure, steps)
