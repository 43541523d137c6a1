"""Exact odds of the dice: what is the best that can be expected from the rolls that are left?"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import combinations

from content.dice import Face, box
from trainer.games.three_pigs.game import Dice

IN_THE_CUP = ""
# Each die as its sort and the face that it shows. Sorted, so that dice of one sort can stand in for each other.
Hand = tuple[tuple[int, str], ...]


class Odds:
    def __init__(self, worth: Callable[[Dice], float]) -> None:
        """`worth` says how good it is to end the rolling with those faces, given in any order."""
        self._worth = cache(worth)
        self._expected = cache(self._work_out)

    def of_keeping(self, dice: Dice, keep: Collection[int], rolls_left: int) -> float:
        """The worth to expect from rolling the other dice now, and choosing best from then on."""
        faces = (face if die in keep or face is Face.WOLF else IN_THE_CUP for die, face in enumerate(dice))
        return self._expected(_hand(zip(map(box().dice.index, box().dice), faces, strict=True)), rolls_left - 1)

    def _work_out(self, hand: Hand, rolls_left: int) -> float:
        if throws := _throws(hand):
            return sum(chance * self._expected(thrown, rolls_left) for thrown, chance in throws)
        best = self._worth(_faces(hand))
        if rolls_left:
            best = max([best, *(self._expected(kept, rolls_left - 1) for kept in _keeps(hand))])
        return best


def _hand(dice: Iterable[tuple[int, str]]) -> Hand:
    return tuple(sorted(dice))


@cache
def _faces(hand: Hand) -> Dice:
    return tuple(sorted(Face(face) for _sort, face in hand))


@cache
def _throws(hand: Hand) -> list[tuple[Hand, float]]:
    """What may come of throwing one die out of the cup; nothing if the cup is empty."""
    for place, (sort, shown) in enumerate(hand):
        if shown == IN_THE_CUP:
            others, sides = hand[:place] + hand[place + 1 :], box().dice[sort]
            return [(_hand([*others, (sort, face)]), count / len(sides)) for face, count in Counter(sides).items()]
    return []


@cache
def _keeps(hand: Hand) -> set[Hand]:
    """Each way to put some dice back in the cup."""
    free = [place for place, (_sort, face) in enumerate(hand) if face != Face.WOLF]
    if len(hand) - len(free) >= box().wolves_to_blow:
        return set()
    return {
        _hand((sort, IN_THE_CUP if place in taken else face) for place, (sort, face) in enumerate(hand))
        for count in range(1, len(free) + 1)
        for taken in combinations(free, count)
    }
