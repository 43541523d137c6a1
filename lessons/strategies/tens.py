"""The strategies that lean on a full ten, shown in two frames."""

from content.i18n import _
from content.limits import LARGEST_FACT
from lessons.key_steps import StepKind
from lessons.questions import MINUS, PLUS, TEN, Blank, Sum
from lessons.strategies.counters import and_more, count_aloud, count_rings, frames_for, here_are, think_of_adding
from lessons.strategies.explanation import (
    Counters,
    Counting,
    Dot,
    Explanation,
    Strategy,
    WorkedStep,
    counting,
    run,
    said,
)

FRAMES = frames_for(LARGEST_FACT)
FULL_TEN = run(Dot.FIRST, TEN)


def _after_taking(whole: int, taken: int) -> Counters:
    """The last ones go."""
    return FRAMES.holding(*run(Dot.FIRST, whole - taken), *run(Dot.TAKEN, taken, whole - taken))


def _without_the_ten(ones: int) -> Counters:
    return FRAMES.holding(*run(Dot.TAKEN, TEN), *run(Dot.FIRST, ones, TEN))


def _ten_and_ones(number: int, figure: Counters) -> WorkedStep:
    words = _("{number} is a full ten and {ones} more.").format(number=number, ones=number - TEN)
    return WorkedStep(words, figure, Sum(TEN, PLUS, number - TEN))


def _less(number: int, taken: int) -> str:
    return _("{number} take away {taken} leaves how many?").format(number=number, taken=taken)


class TenAndMore(Strategy):
    """A teen is a full ten and some more."""

    def add(self, large: int, small: int) -> Explanation | None:
        if large != TEN or not small:
            return None
        both = FRAMES.holding(*FULL_TEN, *run(Dot.SECOND, small, TEN))
        tip = _("A full ten, and {number} more.").format(number=small)
        steps = (
            WorkedStep(_("One frame is full."), both),
            WorkedStep(
                _("How many does a full frame hold?"), both.counting(range(TEN)), Counting((TEN,)), StepKind.BUNDLE
            ),
            WorkedStep(said(here_are(TEN, both).words, tip), both),
            count_aloud(_("Go on from ten."), both, range(TEN, TEN + small), counting(TEN, TEN + small)),
        )
        return Explanation(tip, both, steps)

    def take(self, whole: int, taken: int) -> Explanation | None:
        ones = whole - TEN
        if not 0 < ones <= TEN or taken not in (ones, TEN):
            return None
        if taken == ones:
            words, after = _("Take away all that is in the second frame."), _after_taking(whole, taken)
        else:
            words, after = _("Take away the full ten."), _without_the_ten(ones)
        words = said(words, _("How many are left?"))
        first = WorkedStep(
            _("{whole} fills one frame, and goes on into the next.").format(whole=whole), _after_taking(whole, 0)
        )
        return Explanation(words, after, (first, WorkedStep(words, after)))

    def complete(self, known: int, whole: int) -> Explanation | None:
        ones = whole - TEN
        if not 0 < ones <= TEN or known not in (ones, TEN):
            return None
        have, wanted = (0, TEN) if known == TEN else (TEN, 0)
        first = frames_for(whole, exact=True).holding(*run(Dot.FIRST, known, have))
        rings = first.holding(*first.counters, *run(Dot.WANTED, whole - known, wanted))
        words = _("{whole} fills one frame, and goes on into the next.").format(whole=whole)
        last = (
            count_rings(rings)
            if known == TEN
            else WorkedStep(_("The rings fill a whole frame. How many is that?"), rings)
        )
        steps = (here_are(known, first), WorkedStep(words, rings), last)
        return Explanation(said(words, _("How many rings are there?")), rings, steps)


class ThroughTen(Strategy):
    """Stop at ten on the way, going up or going down."""

    def add(self, large: int, small: int) -> Explanation | None:
        gap, rest = TEN - large, large + small - TEN
        if gap <= 0 or rest <= 0:
            return None
        first, stay = run(Dot.FIRST, large), run(Dot.SECOND, rest, TEN)
        apart = FRAMES.holding(*first, *run(Dot.SECOND, small, TEN))
        slid = FRAMES.holding(*first, *stay, *run(Dot.SECOND, gap, large))
        numbers = {"large": large, "small": small, "gap": gap, "rest": rest}
        steps = (
            WorkedStep(_("{large} in one frame, and {small} in the other.").format(**numbers), apart),
            WorkedStep(_("How many will fill the ten?"), apart, Sum(large, PLUS, gap, Blank.RIGHT), StepKind.TO_TEN),
            WorkedStep(_("Slide {gap} over to fill the ten.").format(**numbers), slid, Sum(large, PLUS, gap)),
            WorkedStep(
                _("That leaves {rest} of the {small}.").format(**numbers),
                slid.counting(range(TEN, TEN + rest)),
                Sum(small, MINUS, gap),
            ),
            WorkedStep(and_more(TEN, rest), slid, Sum(TEN, PLUS, rest)),
        )
        return Explanation(
            _("Fill the ten first! Slide some over to the {large}, then add the rest.").format(**numbers), apart, steps
        )

    def take(self, whole: int, taken: int) -> Explanation | None:
        ones = whole - TEN
        if not 0 < ones < taken < TEN:
            return None
        rest, at_ten, after = taken - ones, _after_taking(whole, ones), _after_taking(whole, taken)
        numbers = {"taken": taken, "ones": ones, "rest": rest}
        steps = (
            here_are(whole, _after_taking(whole, 0)),
            WorkedStep(
                _("How many must go to get down to ten?"),
                _after_taking(whole, 0),
                Sum(whole, MINUS, ones, Blank.RIGHT),
                StepKind.TO_TEN,
            ),
            WorkedStep(_("Take {ones} away to get down to ten.").format(**numbers), at_ten, Sum(whole, MINUS, ones)),
            WorkedStep(
                _("We must take {taken} in all, so take {rest} more.").format(**numbers),
                at_ten.counting(range(TEN - rest, TEN)),
                Sum(ones, PLUS, rest),
            ),
            WorkedStep(_less(TEN, rest), after, Sum(TEN, MINUS, rest)),
        )
        return Explanation(
            _("Go down to ten first: take {ones} away, and then the rest.").format(**numbers), after, steps
        )

    def complete(self, known: int, whole: int) -> Explanation | None:
        gap, ones = TEN - known, whole - TEN
        if gap <= 0 or ones <= 0 or gap + ones >= TEN:
            return None

        def filled(count: int) -> Counters:
            rings = run(Dot.WANTED, gap + ones - count, known + count)
            return frames_for(whole, exact=True).holding(*run(Dot.FIRST, known), *run(Dot.SECOND, count, known), *rings)

        numbers = {"gap": gap, "ones": ones, "whole": whole}
        steps = (
            here_are(known, filled(0)),
            WorkedStep(
                _("How many will fill the ten?"), filled(0), Sum(known, PLUS, gap, Blank.RIGHT), StepKind.TO_TEN
            ),
            WorkedStep(_("Add {gap} to fill the ten.").format(**numbers), filled(gap), Sum(known, PLUS, gap)),
            WorkedStep(
                _("Add {ones} more to make {whole}.").format(**numbers), filled(gap + ones), Sum(TEN, PLUS, ones)
            ),
            WorkedStep(
                _("We added {gap}, and then {ones}. How many is that?").format(**numbers),
                filled(gap + ones).counting(range(known, whole)),
                Sum(gap, PLUS, ones),
            ),
        )
        tip = _("Fill the ten first, then go on to {whole}. How many rings is that?").format(**numbers)
        return Explanation(tip, filled(0), steps)


class OnesFirst(Strategy):
    """What holds for 3 + 4 holds for 13 + 4: the full ten only looks on."""

    def add(self, large: int, small: int) -> Explanation | None:
        if large <= TEN or not small:
            return None
        ones, first = large - TEN, FRAMES.holding(*run(Dot.FIRST, large))
        both = first.holding(*first.counters, *run(Dot.SECOND, small, large))
        numbers = {"ones": ones, "small": small, "total": ones + small}
        steps = (
            _ten_and_ones(large, first),
            WorkedStep(and_more(ones, small), both, Sum(ones, PLUS, small), StepKind.ONES),
            WorkedStep(_("{ones} and {small} make {total}.").format(**numbers), both, Sum(ones, PLUS, small)),
            WorkedStep(and_more(TEN, ones + small), both.counting(range(TEN)), Sum(TEN, PLUS, ones + small)),
        )
        return Explanation(_("The full ten stays. First add {ones} and {small}.").format(**numbers), both, steps)

    def take(self, whole: int, taken: int) -> Explanation | None:
        ones, left = whole - TEN, whole - taken
        if not (taken and left and max(taken, left) > TEN):
            return None
        first = _ten_and_ones(whole, _after_taking(whole, 0))
        if taken > TEN:
            after = FRAMES.holding(*run(Dot.TAKEN, taken), *run(Dot.FIRST, left, taken))
            tip = _("Take away the full ten, and then {rest} more.").format(rest=taken - TEN)
            ten_goes = WorkedStep(_("Take away the full ten."), _without_the_ten(ones), Sum(whole, MINUS, TEN))
            last = WorkedStep(_less(ones, taken - TEN), after, Sum(ones, MINUS, taken - TEN))
            asking = ten_goes._replace(words=said(ten_goes.words, _("How many are left?")), key=StepKind.ONES)
            told = ten_goes._replace(
                words=_("{ones} take away {taken} leaves {rest}.").format(ones=whole, taken=TEN, rest=ones)
            )
            return Explanation(tip, after, (first, asking, told, last))
        after, numbers = _after_taking(whole, taken), {"ones": ones, "taken": taken, "rest": ones - taken}
        steps = (
            first,
            WorkedStep(_less(ones, taken), after, Sum(ones, MINUS, taken), StepKind.ONES),
            WorkedStep(_("{ones} take away {taken} leaves {rest}.").format(**numbers), after, Sum(ones, MINUS, taken)),
            WorkedStep(and_more(TEN, ones - taken), after.counting(range(TEN)), Sum(TEN, PLUS, ones - taken)),
        )
        return Explanation(_("The full ten stays. First take {taken} from {ones}.").format(**numbers), after, steps)

    def complete(self, known: int, whole: int) -> Explanation | None:
        missing, ones = whole - known, whole - TEN
        if not (known and missing and max(known, missing) > TEN):
            return None
        frames = frames_for(whole, exact=True)
        if known > TEN:
            first = frames.holding(*run(Dot.FIRST, known))
            rings = first.holding(*first.counters, *run(Dot.WANTED, missing, known))
            think = think_of_adding(known - TEN, ones)
            last = WorkedStep(think, rings, Sum(known - TEN, PLUS, missing, Blank.RIGHT))
            return Explanation(said(_("The full ten stays."), think), rings, (_ten_and_ones(known, first), last))
        first = frames.holding(*run(Dot.FIRST, known, TEN))
        some = first.holding(*first.counters, *run(Dot.WANTED, ones - known, TEN + known))
        rings = some.holding(*some.counters, *run(Dot.WANTED, TEN))
        numbers = {"ones": known, "small": ones - known, "total": ones}
        also = _("The full ten is missing too.")
        steps = (
            here_are(known, first),
            WorkedStep(_("{ones} and {small} make {total}.").format(**numbers), some, Sum(known, PLUS, ones - known)),
            WorkedStep(f"{also} {and_more(TEN, ones - known)}", rings, Sum(TEN, PLUS, ones - known)),
        )
        return Explanation(f"{think_of_adding(known, ones)} {also}", rings, steps)
