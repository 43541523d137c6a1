"""The strategies that are shown with counters within ten, and the mirror."""

from dataclasses import replace

from content.i18n import _
from content.limits import LARGEST_FACT
from lessons.key_steps import StepKind
from lessons.questions import MINUS, PLUS, TEN, Blank, Sum
from lessons.strategies.explanation import (
    Counters,
    Counting,
    Dot,
    Explanation,
    Figure,
    Ground,
    Strategy,
    WorkedStep,
    all_but_last,
    counting,
    run,
    said,
)


def frames_for(whole: int, exact: bool = False) -> Counters:
    """Empty frames with room for `whole`. `exact` leaves out the spare cells, which would be counted with rings."""
    ground, cells = (Ground.FRAMES, LARGEST_FACT) if whole > TEN else (Ground.FRAME, TEN if whole > 5 else 5)
    return Counters(ground, (), whole if exact and whole else cells)


def here_are(number: int, figure: Figure) -> WorkedStep:
    return WorkedStep(_("We start with {number}.").format(number=number), figure)


def count_aloud(lead: str, figure: Counters, places: range, numbers: Counting) -> WorkedStep:
    """A last step: all of `places` but the last are counted."""
    if len(numbers.numbers) < 2:
        return WorkedStep(said(lead, _("How many is that?")), figure)
    words = _("{numbers}… What comes next?").format(numbers=all_but_last(numbers))
    return WorkedStep(f"{lead} {words}", figure.counting(places[:-1]), numbers)


def count_rings(figure: Counters) -> WorkedStep:
    rings = [each.place for each in figure.counters if each.dot is Dot.WANTED]
    return count_aloud(_("Count the rings."), figure, range(rings[0], rings[-1] + 1), counting(1, len(rings)))


class CountAll(Strategy):
    """Lay the numbers out in frames, and count. It suits every sum within twenty."""

    def how_many(self, number: int) -> Explanation:
        tip, figure = _("Point at each one as you count."), frames_for(number).holding(*run(Dot.FIRST, number))
        last = count_aloud(_("Count with me."), figure, range(number), counting(1, number))
        return Explanation(tip, figure, (WorkedStep(tip, figure), last))

    def add(self, large: int, small: int) -> Explanation:
        whole = large + small
        first = frames_for(whole).holding(*run(Dot.FIRST, large))
        if not small:
            return _plain_to_see(_("Zero adds nothing. How many are there?"), large, first, first)
        both = first.holding(*first.counters, *run(Dot.SECOND, small, large))
        steps = (
            here_are(large, first),
            WorkedStep(_("Add {number} more.").format(number=small), both),
            count_aloud(_("Count them all."), both, range(whole), counting(1, whole)),
        )
        return Explanation(_("Count them all together."), both, steps)

    def take(self, whole: int, taken: int) -> Explanation:
        left, before = whole - taken, frames_for(whole).holding(*run(Dot.FIRST, whole))
        after = before.holding(*run(Dot.FIRST, left), *run(Dot.TAKEN, taken, left))
        if not taken:
            return _plain_to_see(_("Nothing goes away. How many are still here?"), whole, before, after)
        if not left:
            return _plain_to_see(_("Everything goes away. How many are left?"), whole, before, after)
        steps = (
            here_are(whole, before),
            WorkedStep(_("Take {number} away.").format(number=taken), after),
            count_aloud(_("Count what is left."), after, range(left), counting(1, left)),
        )
        return Explanation(_("Take {number} away, and count what is left.").format(number=taken), after, steps)

    def complete(self, known: int, whole: int) -> Explanation:
        first = frames_for(whole, exact=True).holding(*run(Dot.FIRST, known))
        if known == whole:
            words = _("We have {number} already. How many more do we need?").format(number=whole)
            return _plain_to_see(words, known, first, first)
        rings = first.holding(*first.counters, *run(Dot.WANTED, whole - known, known))
        wanted = _("The rings show what is missing to make {whole}.").format(whole=whole)
        steps = (here_are(known, first), WorkedStep(wanted, rings), count_rings(rings))
        return Explanation(said(wanted, _("Count the rings.")), rings, steps)


def _plain_to_see(words: str, start: int, before: Counters, after: Counters) -> Explanation:
    """A sum with a zero in it, where there is nothing to work out."""
    return Explanation(words, after, (here_are(start, before), WorkedStep(words, after)))


class Parts(Strategy):
    """Two parts make a whole. To find a part, think of the addition."""

    def add(self, large: int, small: int) -> Explanation | None:
        whole = large + small
        if whole >= TEN or not small:
            return None
        apart = frames_for(TEN).holding(*run(Dot.FIRST, large), *run(Dot.SECOND, small, TEN))
        apart = replace(apart, cells=whole)
        together = apart.holding(*run(Dot.FIRST, large), *run(Dot.SECOND, small, large))
        parts = _("One part is {large}, and the other is {small}.").format(large=large, small=small)
        start = Counting((large,))
        steps: tuple[WorkedStep, ...] = (
            WorkedStep(parts, apart),
            WorkedStep(_("We count on from the larger part. Which number is that?"), apart, start, StepKind.START),
            WorkedStep(said(here_are(large, apart).words, _("The two parts make the whole.")), together),
            count_aloud(_("Count on."), together, range(large, whole), counting(large, whole)),
        )
        steps = tuple(step for step in steps if not (step.key and large == small))
        return Explanation(said(parts, _("Put them together.")), apart, steps)

    def take(self, whole: int, taken: int) -> Explanation | None:
        if whole > TEN or not 0 < taken < whole:
            return None
        before = _whole(whole)
        # The last ones go, as in every other picture of taking away.
        after = before.holding(*run(Dot.FIRST, whole - taken), *run(Dot.TAKEN, taken, whole - taken))
        hiding = after.holding(*(each._replace(hidden=each.dot is Dot.FIRST) for each in after.counters))
        think = think_of_adding(taken, whole)
        steps = (
            here_are(whole, before),
            WorkedStep(_("Take {number} away. The other part hides.").format(number=taken), hiding),
            WorkedStep(think, after, Sum(taken, PLUS, whole - taken, Blank.RIGHT)),
        )
        return Explanation(said(_("Take {number} away.").format(number=taken), think), after, steps)

    def complete(self, known: int, whole: int) -> Explanation | None:
        if whole > TEN or not 0 < known < whole:
            return None
        before = _whole(whole)
        hiding = _hiding(before, known)
        rings = before.holding(*run(Dot.FIRST, known), *run(Dot.WANTED, whole - known, known))
        words = _("There are {whole} in all, and you can see {known}.").format(whole=whole, known=known)
        steps = (
            here_are(whole, before),
            WorkedStep(said(words, _("The other part hides.")), hiding),
            count_rings(rings),
        )
        return Explanation(said(words, _("How many are hiding?")), hiding, steps)


def think_of_adding(known: int, whole: int) -> str:
    return _("Think: {known} and how many more make {whole}?").format(known=known, whole=whole)


def _whole(whole: int) -> Counters:
    return Counters(Ground.FRAME, run(Dot.FIRST, whole), whole, whole)


def _hiding(figure: Counters, seen: int) -> Counters:
    return figure.holding(*(each._replace(hidden=each.place >= seen) for each in figure.counters))


class FillTheFrame(Strategy):
    """A full frame is ten."""

    def add(self, large: int, small: int) -> Explanation | None:
        if large + small != TEN or not small:
            return None
        waiting = frames_for(TEN).holding(*run(Dot.FIRST, large), *run(Dot.SECOND, small, TEN))
        full = waiting.holding(*run(Dot.FIRST, large), *run(Dot.SECOND, small, large))
        words = _("{large} in the frame, and {small} more to come.").format(large=large, small=small)
        steps = (
            WorkedStep(words, waiting),
            WorkedStep(_("They fill every empty place!"), full),
            WorkedStep(_("A full frame is two rows of five. How many is that?"), full.counting(range(5))),
        )
        return Explanation(said(words, _("Will the frame be full?")), waiting, steps)

    def take(self, whole: int, taken: int) -> Explanation | None:
        if whole != TEN or not 0 < taken < TEN:
            return None
        full = frames_for(TEN).holding(*run(Dot.FIRST, TEN))
        after = full.holding(*run(Dot.FIRST, TEN - taken), *run(Dot.TAKEN, taken, TEN - taken))
        away, think = _("Take {number} away.").format(number=taken), think_of_adding(taken, TEN)
        steps = (
            WorkedStep(_("A full frame is ten."), full),
            WorkedStep(away, after),
            WorkedStep(think, after.counting(range(TEN - taken)), Sum(taken, PLUS, TEN - taken, Blank.RIGHT)),
        )
        return Explanation(said(steps[0].words, away, _("How many are left?")), after, steps)

    def complete(self, known: int, whole: int) -> Explanation | None:
        if whole != TEN or known == TEN:
            return None
        first = frames_for(TEN).holding(*run(Dot.FIRST, known))
        rings = first.holding(*first.counters, *run(Dot.WANTED, TEN - known, known))
        words = said(_("A full frame is ten."), _("How many more will fill it?"))
        steps = (here_are(known, first), WorkedStep(words, rings), count_rings(rings))
        return Explanation(said(words, _("Count the rings.")), rings, steps)


class Mirror(Strategy):
    """A double, or a double and a bit."""

    MOST_EXTRA = 3

    def add(self, large: int, small: int) -> Explanation | None:
        extra = large - small
        if not small or large >= TEN or extra > self.MOST_EXTRA:
            return None
        first, *doubled = _doubling(small)
        double = _with_reflection(small, Dot.SECOND, small)
        if not extra:
            tip = _("A double: {number}, and {number} again in the mirror.").format(number=small)
            last = count_aloud(_("Count in twos."), double, range(small), counting(2, 2 * small, 2))
            pairs = double.counting(place + side for place in range(small - 1) for side in (0, TEN))
            return Explanation(tip, double, (first, WorkedStep(tip, double), last._replace(figure=pairs)))
        every = double.holding(*double.counters, *run(Dot.FIRST, extra, small))
        last = WorkedStep(and_more(2 * small, extra), every.counting(range(small, large)), Sum(2 * small, PLUS, extra))
        if 2 * small == large:
            # That step would be the question over again.
            last = count_aloud(_("Count on."), every, range(small, large), counting(large, large + small))
        tip = _("Double {number} in the mirror, then add {extra} more.").format(number=small, extra=extra)
        return Explanation(tip, every, (first, *doubled, last))

    def complete(self, known: int, whole: int) -> Explanation | None:
        missing = whole - known
        if not 0 < min(known, missing) <= max(known, missing) < TEN or abs(known - missing) > self.MOST_EXTRA:
            return None
        (first, *doubled), rings = _doubling(known), _with_reflection(known, Dot.WANTED, missing)
        kind = _("{whole} is a double.") if known == missing else _("{whole} is close to a double.")
        tip = said(kind.format(whole=whole), _("How many rings are in the mirror?"))
        if abs(known - missing) != 1:
            return Explanation(tip, rings, (first, count_rings(rings)))
        if missing > known:
            words, line = _("{whole} is one more. What is one more than {known}?"), Sum(known, PLUS, 1)
        else:
            words, line = _("{whole} is one less. What is one less than {known}?"), Sum(known, MINUS, 1)
        return Explanation(
            tip, rings, (first, *doubled, WorkedStep(words.format(whole=whole, known=known), rings, line))
        )


def _with_reflection(number: int, dot: Dot, reflected: int) -> Counters:
    return Counters(Ground.MIRROR, (*run(Dot.FIRST, number), *run(dot, reflected, TEN)))


def _doubling(number: int) -> tuple[WorkedStep, WorkedStep, WorkedStep]:
    words = _("The mirror doubles it: {number} and {number} make {double}.").format(number=number, double=2 * number)
    doubled = WorkedStep(words, _with_reflection(number, Dot.SECOND, number), Sum(number, PLUS, number))
    asking = doubled._replace(words=_("What is double {number}?").format(number=number), key=StepKind.DOUBLE)
    return here_are(number, _with_reflection(number, Dot.SECOND, 0)), asking, doubled


def and_more(number: int, more: int) -> str:
    return _("{number} and {more} more make how many?").format(number=number, more=more)
