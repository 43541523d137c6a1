"""The strategies in which a frog hops along the numbers."""

from dataclasses import replace

from content.i18n import _
from lessons.key_steps import Key
from lessons.questions import MINUS, PLUS, TEN, Sum
from lessons.strategies.explanation import Explanation, Strategy, Track, WorkedStep, counting, said

PADS = 4


def _sits(track: Track) -> WorkedStep:
    return WorkedStep(_("The frog sits on {number}.").format(number=track.start), track)


class Hops(Strategy):
    """Counting on and counting back, for a few hops."""

    def add(self, large: int, small: int) -> Explanation | None:
        return self._hop(large, small)

    def take(self, whole: int, taken: int) -> Explanation | None:
        return self._hop(whole, -taken)

    def complete(self, known: int, whole: int) -> Explanation | None:
        hops = whole - known
        if hops >= PADS:
            return self._hop(whole, -known)
        track = Track(tuple(range(known, whole + 1)), known, whole, known)
        if not hops:
            tip = _("The frog is on {number} already. How many hops does it need?").format(number=whole)
            return Explanation(tip, track, (_sits(track), WorkedStep(tip, track)))
        tip = _("How many hops take the frog from {known} to {whole}?").format(known=known, whole=whole)
        there = WorkedStep(
            _("It has come to {number}. Count its hops.").format(number=whole),
            replace(track, frog=whole),
            counting(1, hops) if hops > 1 else None,
        )
        return Explanation(tip, track, (_sits(track), there))

    def _hop(self, start: int, hops: int) -> Explanation | None:
        if abs(hops) >= PADS:
            return None
        goal, way = start + hops, -1 if hops < 0 else 1
        if not hops:
            track, tip = Track((start,), start, start, start), _("Zero means no hops. Where is the frog now?")
            return Explanation(tip, track, (_sits(track), WorkedStep(tip, track)))
        # The count is said from the sum's own number, and its hops from the next.
        numbers, ahead = counting(start, goal, way), range(start + way, goal + way, way)
        track = Track(tuple(sorted(numbers.numbers)), start, goal, start, frozenset(ahead))
        steps = [WorkedStep(said(_sits(track).words, _("That is no hop yet.")), track)]
        if len(ahead) > 1:
            asking = _("Where does the first hop land?")
            steps.append(WorkedStep(asking, track, counting(start, ahead[0], way), Key.FIRST_HOP))
        for index, pad in enumerate(ahead[:-1], 1):
            landed = replace(track, frog=pad, unnamed=frozenset(ahead[index:]))
            words = _("Hop {count}: from {before} to {number}.").format(count=index, before=pad - way, number=pad)
            steps.append(WorkedStep(words, landed, counting(start, pad, way)))
        words = _("Hop {count}: from {before} to where?").format(count=len(ahead), before=goal - way)
        steps.append(WorkedStep(words, replace(track, frog=goal, unnamed=frozenset({goal})), numbers))
        tip = (
            _("Start at {start}, and hop forward {hops}.") if hops > 0 else _("Start at {start}, and hop back {hops}.")
        )
        return Explanation(
            said(tip.format(start=start, hops=abs(hops)), _("The start is no hop.")), track, tuple(steps)
        )


class Leaps(Strategy):
    """For sums beyond twenty, which no frames hold: leap to an easy number, and then the rest of the way."""

    def add(self, large: int, small: int) -> Explanation:
        return self._leap(large, PLUS, small)

    def take(self, whole: int, taken: int) -> Explanation:
        return self._leap(whole, MINUS, taken)

    def complete(self, known: int, whole: int) -> Explanation:
        first = _first_leap(known, PLUS, whole - known)
        stop, rest = known + first, whole - known - first
        track = Track(tuple(sorted({known, stop, whole})), known, whole, known)
        there = replace(track, frog=whole)
        tip = _("How far must the frog leap from {known} to {whole}?").format(known=known, whole=whole)
        if not first:
            return Explanation(tip, track, (_sits(track), WorkedStep(tip, there)))
        added = _("We added {gap}, and then {ones}. How many is that?").format(gap=first, ones=rest)
        steps = (
            _sits(track),
            _landed(Sum(known, PLUS, first), track),
            _landed(Sum(stop, PLUS, rest), track),
            WorkedStep(added, there, Sum(first, PLUS, rest)),
        )
        return Explanation(tip, track, steps)

    def _leap(self, start: int, sign: str, length: int) -> Explanation:
        first = _first_leap(start, sign, length)
        rest = length - first
        stop, goal = Sum(start, sign, first).result, Sum(start, sign, length).result
        track = Track(tuple(sorted({start, stop, goal})), start, goal, start, frozenset({stop, goal} - {start}))
        there = replace(track, frog=goal, unnamed=track.unnamed & {goal})
        second = Sum(stop, sign, rest)
        last = WorkedStep(said(_leap_in_words(second), _("Where does it land?")), there, second)
        if not first:
            return Explanation(said(_sits(track).words, last.words), track, (_sits(track), last))
        tip = _("Split {length} into two leaps: {first}, and then {rest}.")
        leap = Sum(start, sign, first)
        asking = WorkedStep(said(_leap_in_words(leap), _("Where does it land?")), track, leap, Key.LEAP)
        steps = (_sits(track), asking, _landed(leap, there), last)
        return Explanation(tip.format(length=length, first=first, rest=rest), track, steps)


def _first_leap(start: int, sign: str, length: int) -> int:
    """The tens of a long way; else as far as the next ten; else all but the last hop. Zero if one leap does it."""
    to_a_ten = -start % TEN if sign == PLUS else start % TEN
    firsts = (length // TEN * TEN, to_a_ten, length - 1) if length % TEN else (length - TEN,)
    return next((each for each in firsts if 0 < each < length), 0)


def _leap_in_words(leap: Sum) -> str:
    return (_("Leap forward {length}.") if leap.sign == PLUS else _("Leap back {length}.")).format(length=leap.right)


def _landed(leap: Sum, track: Track) -> WorkedStep:
    words = said(_leap_in_words(leap), _("Now it is on {number}.").format(number=leap.result))
    return WorkedStep(words, replace(track, frog=leap.result), leap)
