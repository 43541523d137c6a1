"""One strategy at a time: which one a question gets, and its explanation in that strategy."""

from collections.abc import Callable
from dataclasses import replace

from content.i18n import _
from content.limits import LARGEST_FACT
from content.stations import Station, StrategyName, stations
from lessons.families import Family, family_of
from lessons.questions import MINUS, PLUS, Blank, Sum
from lessons.skills import station_of
from lessons.strategies.bundles import LastFrame, TensAndOnes, WholeTens
from lessons.strategies.counters import CountAll, FillTheFrame, Mirror, Parts
from lessons.strategies.explanation import Counters, Dot, Explanation, Strategy, WorkedStep
from lessons.strategies.leaps import Leaps, LeapsOfTen
from lessons.strategies.tens import OnesFirst, TenAndMore, ThroughTen
from lessons.strategies.tracks import Hops

STRATEGIES: dict[StrategyName, Strategy] = {
    "count": CountAll(),
    "hops": Hops(),
    "parts": Parts(),
    "fill-the-frame": FillTheFrame(),
    "mirror": Mirror(),
    "ten-and-more": TenAndMore(),
    "up-to-ten": ThroughTen(),
    "bridge": ThroughTen(in_order=True),
    "down-to-ten": ThroughTen(),
    "ones-first": OnesFirst(),
}
# Beyond twenty a sum's family decides. The other families, and whatever these do not suit, get `Leaps`.
OF_FAMILIES: dict[Family | None, Strategy] = {
    Family.WHOLE_TENS: WholeTens(),
    Family.TENS_AND_ONES: TensAndOnes(),
    Family.TEN_MORE: LeapsOfTen(),
    Family.NEXT_TEN: LastFrame(),
}


def strategy_for(question: Sum, reached: Callable[[Station], bool]) -> StrategyName:
    """Its station's. A child who has not got there hops, if they have met the frog and it is not far, or counts."""
    station = station_of(question)
    if station and reached(station):
        return station.strategy
    met_hops = any(each.strategy == "hops" and reached(each) for each in stations().values())
    return "hops" if met_hops and _in(STRATEGIES["hops"], question) else "count"


def explain(question: Sum, strategy: StrategyName | None = None) -> Explanation:
    """By default in its station's strategy. What a strategy does not suit, such as 7 − 7, is counted."""
    station = station_of(question)
    if station and question.largest <= LARGEST_FACT:
        candidates = STRATEGIES[strategy or station.strategy], STRATEGIES["count"]
    else:
        candidates = OF_FAMILIES.get(family_of(question), Leaps()), Leaps()
    return next(found for each in candidates if (found := _in(each, question)))


def _in(strategy: Strategy, question: Sum) -> Explanation | None:
    left, right, result = question.left, question.right, question.result
    if question.sign == MINUS and question.blank is Blank.RESULT:
        return strategy.take(left, right)
    if question.sign == MINUS:
        return _undone(strategy, question)
    if question.blank is Blank.RESULT:
        swapped = left < right and not strategy.in_order
        found = strategy.add(right, left) if swapped else strategy.add(left, right)
    else:
        found, swapped = strategy.complete(question.shown[0], result), question.blank is Blank.LEFT
    return found and replace(found, swapped=swapped != found.swapped)


def _undone(strategy: Strategy, question: Sum) -> Explanation | None:
    """A subtraction with a missing number is the addition that puts back what went."""
    if question.blank is Blank.LEFT:
        blank, words = Blank.RESULT, _("Put back the {taken} that went.").format(taken=question.right)
    else:
        blank, words = Blank.RIGHT, _("Put back what went, to make {whole} again.").format(whole=question.left)
    found = _in(strategy, Sum(question.result, PLUS, question.right, blank))
    if found is None:
        return None
    figure, went = found.figure, Dot.FIRST if found.swapped else Dot.SECOND
    if isinstance(figure, Counters):
        figure = figure.holding(
            *(each._replace(dot=Dot.TAKEN) if each.dot is went else each for each in figure.counters)
        )
    first = WorkedStep(words, figure)
    return replace(found, tip=f"{words} {found.tip}", steps=(first, *found.steps))
