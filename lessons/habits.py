"""Ways of going wrong that chance does not explain. The plan and the reports both ask here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple, Protocol

from lessons.manner import NEAR, Guesswork
from lessons.mistakes import Mistake, mistake_in
from lessons.questions import PLUS, Blank, Question, Sum, read_logged

# One too few in additions and one too many in subtractions: 7 + 2 is counted "7, 8", and 7 − 2 "7, 6".
COUNTS_THE_START = "counts-the-start"

LATEST_FOR_HABITS, EXAMPLES = 300, 3
LEAST_TIMES = 3
LEAST_RATE = 0.02  # of the answers, so that a strong child's rare slips are no habit
# The most that chance may explain: for the sign test of counting the start, and for each of the other kinds.
BY_CHANCE, BY_CHANCE_EACH = 0.01, 0.002
# How often a miss that is not near lands on any one number, and how often a miss is "I don't know" anyway.
ANY_FAR_NUMBER, ANY_BLANK = 0.1, 0.15

LATEST_FOR_GUESSING, LEAST_GUESSES, GUESS_SHARE = 100, 5, 0.1


class Try(Protocol):
    """As much of a first try as is needed here."""

    @property
    def question(self) -> str: ...
    @property
    def given(self) -> int | None: ...
    @property
    def mistake(self) -> str | None: ...
    @property
    def mashed(self) -> bool: ...
    @property
    def seconds(self) -> float | None: ...


class Example(NamedTuple):
    question: str
    given: int | None


class Habit(NamedTuple):
    kind: str  # a `Mistake`, or COUNTS_THE_START
    times: int
    among: int  # mistakes of every kind
    examples: list[Example]  # the latest first


class Guessing(NamedTuple):
    guesses: int
    among: int  # answers


class Miss(NamedTuple):
    question: Question
    given: int | None
    kind: Mistake

    @property
    def off_by(self) -> int | None:
        return None if self.given is None else self.given - self.question.expected


def guesses_in(tries: Iterable[Try]) -> Iterator[bool]:
    """For each try, oldest first, whether it was a guess. An imported log does not say so itself."""
    guesswork = Guesswork()
    for each in tries:
        question = read_logged(each.question, 0)
        if question and question.is_arithmetic:
            yield guesswork.add(question.expected, each.given, each.mistake, each.seconds, each.mashed)
        else:
            yield bool(each.mashed)


def guessing_in(sums: Sequence[Try]) -> Guessing | None:
    latest = sums[-LATEST_FOR_GUESSING:]
    guesses = sum(guesses_in(latest))
    return Guessing(guesses, len(latest)) if guesses >= max(LEAST_GUESSES, GUESS_SHARE * len(latest)) else None


def habits_in(tries: Sequence[Try], is_taught: Callable[[Question], bool] = bool) -> list[Habit]:
    """Commonest first. Guesses, turns without a sum and sums that were not taught yet make no habit."""
    latest = tries[-LATEST_FOR_HABITS:]
    sums = [
        (question, each)
        for each, guessed in zip(latest, guesses_in(latest), strict=True)
        if not guessed and (question := read_logged(each.question, 0))
        if question.is_arithmetic and is_taught(question)
    ]
    if guessing_in(latest) and 2 * len(sums) < len(latest):
        return []  # what is left of a guesser's answers is the guesses that were not caught
    misses = [Miss(question, each.given, Mistake(each.mistake)) for question, each in reversed(sums) if each.mistake]
    found = _found_in(misses)
    habits = [_habit(kind, cases, len(misses)) for kind, cases in found.items()]
    least = max(LEAST_TIMES, LEAST_RATE * len(sums))
    # On one question alone, it is only a weak fact.
    return sorted((each for each in habits if each.times >= least and each.examples[1:]), key=lambda it: -it.times)


def _found_in(misses: list[Miss]) -> dict[str, list[Miss]]:
    found: dict[str, list[Miss]] = {}
    if counted := _counted_the_start(misses):
        found[COUNTS_THE_START] = counted
        misses = [each for each in misses if each not in counted]
    by_kind = defaultdict(list)
    for miss in misses:
        by_kind[miss.kind].append(miss)
    for kind, cases in by_kind.items():
        if kind is not Mistake.OTHER and _is_no_chance(len(cases), [_chance_of(kind, each) for each in misses]):
            found[kind] = cases
    return found


def _counted_the_start(misses: list[Miss]) -> list[Miss]:
    """A one-sided sign test of one short of the answer against one beyond it."""
    one_off = [
        (each, asked.sign, (each.off_by == -1) == (asked.sign == PLUS))
        for each in misses
        if isinstance(asked := each.question, Sum) and asked.blank is Blank.RESULT and each.off_by in (-1, 1)
    ]
    short, count = [each for each, _sign, is_short in one_off if is_short], len(one_off)
    by_chance = sum(comb(count, times) for times in range(len(short), count + 1)) / 2**count
    # A child who is one too few whatever the sign is short in additions, and beyond in subtractions.
    leads = (
        sum(1 if is_short else -1 for _each, its_sign, is_short in one_off if (its_sign == PLUS) == adding)
        for adding in (True, False)
    )
    return short if by_chance <= BY_CHANCE and all(lead > 0 for lead in leads) else []


def _chance_of(kind: Mistake, miss: Miss) -> float:
    """That a miss as near or as far as this one would be of that kind, by chance alone."""
    if kind is Mistake.NO_ANSWER:
        return ANY_BLANK
    if miss.off_by is None:
        return 0
    if abs(miss.off_by) > NEAR:
        return ANY_FAR_NUMBER * _far_kinds(miss.question).count(kind)
    # Some children slip mostly by one and others by more, but chance slips as often up as down.
    either_way = _near_kinds(miss.question, abs(miss.off_by))
    return either_way.count(kind) / len(either_way)


@lru_cache(maxsize=4096)
def _near_kinds(question: Question, off_by: int) -> list[Mistake | None]:
    """The kinds of the answers that are so far below the right one, and above it."""
    answers = question.expected - off_by, question.expected + off_by
    return [mistake_in(question, given) for given in answers if given >= 0]


@lru_cache(maxsize=4096)
def _far_kinds(question: Question) -> list[Mistake | None]:
    """The kind of each far answer that has one."""
    telling = {given for _kind, given in question.telling_answers() if given >= 0}
    return [mistake_in(question, given) for given in telling if abs(given - question.expected) > NEAR]


def _is_no_chance(times: int, chances: list[float]) -> bool:
    """Whether so many hits, each miss having its own chance of being one, are more than chance explains."""
    if times < LEAST_TIMES or times <= sum(chances):
        return False
    fewer = [1.0] + [0.0] * (times - 1)  # the chance of no hit so far, of one, and so on
    for chance in filter(None, chances):
        fewer = [now * (1 - chance) + before * chance for now, before in zip(fewer, [0.0, *fewer], strict=False)]
    return 1 - sum(fewer) <= BY_CHANCE_EACH


def _habit(kind: str, cases: list[Miss], among: int) -> Habit:
    examples = {str(each.question): Example(str(each.question), each.given) for each in cases}
    return Habit(kind, len(cases), among, list(examples.values())[:EXAMPLES])
