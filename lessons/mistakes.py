"""What a wrong answer suggests about how the child got it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING

from content.i18n import N_

if TYPE_CHECKING:
    from lessons.questions import Question


class Mistake(StrEnum):
    NO_ANSWER = "no-answer"
    FORGOT_RULE = "forgot-rule"
    REVERSED_DIGITS = "reversed-digits"
    JOINED_DIGITS = "joined-digits"
    DROPPED_TEN = "dropped-ten"
    STOPPED_AT_TEN = "stopped-at-ten"
    SMALLER_FROM_LARGER = "smaller-from-larger"
    KEPT_THE_TEN = "kept-the-ten"
    WRONG_PLACE = "wrong-place"
    STOPPED_AT_EQUALS = "stopped-at-equals"
    ADDED_ALL = "added-all"
    WRONG_OPERATION = "wrong-operation"
    ONE_LESS = "one-less"
    ONE_MORE = "one-more"
    REPEATED_NUMBER = "repeated-number"
    NEXT_NUMBER = "next-number"
    OTHER = "other"


# For the child. A kind of question may have words of its own.
REMARKS = {
    Mistake.ONE_LESS: N_("Close, but that is too few."),
    Mistake.ONE_MORE: N_("Close, but that is too many."),
    Mistake.REVERSED_DIGITS: N_("The digits are the wrong way round."),
    Mistake.JOINED_DIGITS: N_("That is the two numbers side by side."),
    Mistake.DROPPED_TEN: N_("Don't forget the full ten!"),
    Mistake.STOPPED_AT_TEN: N_("The ten is full, and there are more."),
    Mistake.KEPT_THE_TEN: N_("The ones go down past a ten, so there is one ten fewer."),
    Mistake.WRONG_PLACE: N_("Tens go with tens, and ones go with ones."),
    Mistake.STOPPED_AT_EQUALS: N_("That is one whole side. Both sides must be the same."),
    Mistake.ADDED_ALL: N_("That is all the numbers added. The sign = means “the same as”."),
    Mistake.REPEATED_NUMBER: N_("That is one of the numbers that you were given."),
    Mistake.NEXT_NUMBER: N_("That is only the next number."),
}


def mistake_in(question: "Question", given: int | None) -> Mistake | None:
    """The first kind that fits, or None for a right answer. `given` is None for "I don't know"."""
    if given is None:
        return Mistake.NO_ANSWER
    if given == question.expected:
        return None
    return next((kind for kind, answer in question.telling_answers() if answer == given), Mistake.OTHER)


def reversed_digits(expected: int) -> Iterator[tuple[Mistake, int]]:
    if len(digits := str(expected)) == 2 and not digits.endswith("0"):
        yield Mistake.REVERSED_DIGITS, int(digits[::-1])


def near_misses(expected: int, *shown: int) -> Iterator[tuple[Mistake, int]]:
    """What any question can bring. These tell least, so a kind of question lists them last."""
    yield Mistake.ONE_LESS, expected - 1
    yield Mistake.ONE_MORE, expected + 1
    yield from ((Mistake.REPEATED_NUMBER, number) for number in shown)
    yield from ((Mistake.NEXT_NUMBER, number + 1) for number in shown)
