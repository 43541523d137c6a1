"""The strategies in which a frog hops along the numbers."""

from dataclasses import replace

from content.i18n import _
from lessons.key_steps import StepKind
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
            if not (back := self._hop(whole, -known)):
                return None
            why = _("To find the other part, hop back {known} from {whole}.").format(known=known, whole=whole)
            return replace(back, steps=(WorkedStep(why, back.figure), *back.steps)) if known else back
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
            steps.append(WorkedStep(asking, track, counting(start, ahead[0], way), StepKind.FIRST_HOP))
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
