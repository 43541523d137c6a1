"""The strategies to 100 that are shown with bundles of ten."""

from content.i18n import _, ngettext
from lessons.key_steps import StepKind
from lessons.questions import MINUS, PLUS, TEN, Blank, Dot, Sum
from lessons.strategies.counters import and_more, here_are, think_of_adding
from lessons.strategies.diagrams import Bundles
from lessons.strategies.explanation import Counting, Explanation, Strategy, WorkedStep, counting, said


def _tens(count: int) -> str:
    return ngettext("{count} ten", "{count} tens", count).format(count=count)


def in_tens_and_ones(tens: int, ones: int) -> str:
    loose = ngettext("{count} one", "{count} ones", ones).format(count=ones)
    return _("{tens} and {ones}").format(tens=_tens(tens), ones=loose) if ones else _tens(tens)


def _row(first: int, then: Dot = Dot.FIRST, more: int = 0) -> tuple[Dot, ...]:
    """So many in the first number's colour, and `more` that look like `then`."""
    return (Dot.FIRST,) * first + (then,) * more


def _taken_apart(number: int) -> tuple[WorkedStep, ...]:
    """The child counts its bundles."""
    told = _laid_out(number)
    asking = _("How many tens are in {number}?").format(number=number)
    return (
        here_are(number, told.figure),
        WorkedStep(asking, told.figure, Counting((number // TEN,)), StepKind.TENS),
        told,
    )


def _laid_out(number: int) -> WorkedStep:
    tens, ones = divmod(number, TEN)
    words = _("{number} is {parts}.").format(number=number, parts=in_tens_and_ones(tens, ones))
    return WorkedStep(words, Bundles(_row(tens), _row(ones)))


class WholeTens(Strategy):
    """Tens are counted as ones are: what holds for 3 + 4 holds for 30 + 40."""

    def add(self, large: int, small: int) -> Explanation:
        in_tens = Sum(large // TEN, PLUS, small // TEN)
        words = _("{first} and {second} make how many tens?")
        return self._in_tens(large, in_tens, words, _row(in_tens.left, Dot.SECOND, in_tens.right))

    def take(self, whole: int, taken: int) -> Explanation:
        in_tens = Sum(whole // TEN, MINUS, taken // TEN)
        words = _("{first} take away {second} leaves how many tens?")
        return self._in_tens(whole, in_tens, words, _row(in_tens.result, Dot.TAKEN, in_tens.right))

    def complete(self, known: int, whole: int) -> Explanation:
        in_tens = Sum(known // TEN, PLUS, (whole - known) // TEN, Blank.RIGHT)
        words = _("{first} and how many more make {second}?")
        return self._in_tens(known, in_tens, words, _row(in_tens.left, Dot.WANTED, in_tens.right))

    def _in_tens(self, start: int, in_tens: Sum, words: str, row: tuple[Dot, ...]) -> Explanation:
        figure, (first, second) = Bundles(row), map(_tens, in_tens.shown)
        asking, found = words.format(first=first, second=second), in_tens.expected
        last = said(f"{_tens(found)}.", _("What number is that?"))
        steps = (
            _laid_out(start),
            WorkedStep(asking, figure, in_tens, StepKind.TENS),
            WorkedStep(last, figure, counting(TEN, found * TEN, TEN) if found > 1 else None),
        )
        # The tip ends on what the box is waiting for: 70, and not 7.
        return Explanation(said(_("Each bundle is a ten."), asking, _("What number is that?")), figure, steps)


class TensAndOnes(Strategy):
    """A number's two digits tell its bundles and its loose ones."""

    def add(self, large: int, small: int) -> Explanation:
        both = Bundles(_row(large // TEN), _row(0, Dot.SECOND, small))
        words = said(f"{in_tens_and_ones(large // TEN, small)}.", _("What number is that?"))
        return Explanation(words, both, (*_taken_apart(large), WorkedStep(words, both)))

    def take(self, whole: int, taken: int) -> Explanation:
        words = _("Take away the loose ones.") if taken < TEN else _("Take away all the bundles.")
        return self._marking(whole, taken, Dot.TAKEN, said(words, _("How many are left?")))

    def complete(self, known: int, whole: int) -> Explanation:
        words = _("The bundles are missing.") if known < TEN else _("The loose ones are missing.")
        return self._marking(whole, whole - known, Dot.WANTED, said(words, _("What number is that?")))

    def _marking(self, whole: int, part: int, mark: Dot, words: str) -> Explanation:
        tens, ones = divmod(whole, TEN)
        figure = Bundles(_row(tens), (mark,) * ones) if part < TEN else Bundles((mark,) * tens, _row(ones))
        return Explanation(words, figure, (*_taken_apart(whole), WorkedStep(words, figure)))


class LastFrame(Strategy):
    """No ten is passed, so the full tens sleep, and the sum is one within ten."""

    def add(self, large: int, small: int) -> Explanation:
        ones = large % TEN
        within = Sum(ones, PLUS, small)
        told = _("{ones} and {small} make {total}.").format(ones=ones, small=small, total=within.result)
        return self._within(large - ones, within, _row(ones, Dot.SECOND, small), and_more(ones, small), told)

    def take(self, whole: int, taken: int) -> Explanation:
        ones = whole % TEN or TEN
        within = Sum(ones, MINUS, taken)
        asking = _("{number} take away {taken} leaves how many?").format(number=ones, taken=taken)
        told = _("{ones} take away {taken} leaves {rest}.").format(ones=ones, taken=taken, rest=within.result)
        return self._within(whole - ones, within, _row(within.result, Dot.TAKEN, taken), asking, told)

    def complete(self, known: int, whole: int) -> Explanation | None:
        ones, missing = known % TEN, whole - known
        if known < TEN:
            return None
        figure = Bundles(_row(known // TEN), _row(ones, Dot.WANTED, missing), asleep=True)
        think = think_of_adding(ones, ones + missing)
        last = WorkedStep(think, figure, Sum(ones, PLUS, missing, Blank.RIGHT))
        return Explanation(said(_("The full tens sleep."), think), figure, (self._apart(known - ones, ones), last))

    def _apart(self, tens: int, ones: int) -> WorkedStep:
        words = _("{number} is {tens} and {ones} more.").format(number=tens + ones, tens=tens, ones=ones)
        figure = Bundles(_row(tens // TEN), _row(ones), asleep=True)
        return WorkedStep(said(words, _("The full tens sleep.")), figure, Sum(tens, PLUS, ones))

    def _within(self, tens: int, within: Sum, row: tuple[Dot, ...], asking: str, told: str) -> Explanation:
        figure, awake = (Bundles(_row(tens // TEN), row, asleep) for asleep in (True, False))
        steps = (
            self._apart(tens, within.left),
            WorkedStep(asking, figure, within, StepKind.ONES),
            WorkedStep(told, figure, within),
            WorkedStep(said(_("Wake the tens!"), and_more(tens, within.result)), awake, Sum(tens, PLUS, within.result)),
        )
        return Explanation(said(_("The full tens sleep."), asking, _("Then wake the tens.")), figure, steps)
