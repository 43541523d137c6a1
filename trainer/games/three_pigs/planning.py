"""What the strongest rival works out: how good a position is, how to spend the dice, and the odds of the rolls left."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from content.dice import Face, Material, Part, box
from trainer.games.three_pigs.game import Dice, Game, Purchase, Target
from trainer.games.three_pigs.houses import PLOT, House, Tile, Yard, house_at, with_house
from trainer.games.three_pigs.scoring import extra_points, scores

# The chance that a player's best unfinished house gets its roof in time; for each further one it shrinks by as much.
HOPE = 0.62
# In points: what a roof to come will add, and what it is worth to end the game in the lead.
ROOF_TO_COME, VICTORY = 2.5, 20.0

TilesLeft = Counter[tuple[Part, Material]]
IN_THE_CUP = ""
# Each die as its sort and the face that it shows. Sorted, so that dice of one sort can stand in for each other.
SortedDice = tuple[tuple[int, str], ...]


class Plan(NamedTuple):
    purchases: tuple[Purchase, ...]
    gain: float

    @property
    def cost(self) -> Counter[Part]:
        cost = Counter[Part]()
        for part, material, _house in self.purchases:
            cost[part] += box().materials[material].price
        return cost


def plans(game: Game, dice: int) -> list[Plan]:
    """The ways to spend up to so many dice, whatever they show, best first."""
    stock = Counter((tile.part, tile.material) for tile in game.supply)
    roofs = _roofs_left(game)
    now, standings = _promise(game, game.yard, roofs), scores(game)
    to_beat = max(score for seat, score in enumerate(standings) if seat != game.seat)
    found = []
    for purchases, yard, left in _spendings(game.yard, stock, dice):
        gain = _promise(game, yard, roofs) - now
        if len(Part) * len(Material) - len(left) >= game.players:
            score = standings[game.seat] + _points(game, yard) - _points(game, game.yard)
            gain += VICTORY if score > to_beat else -VICTORY
        found.append(Plan(purchases, gain))
    return sorted(found, key=lambda plan: -plan.gain)


def harm(game: Game, target: Target) -> float:
    """What its owner can expect to lose if the wolf blows at this house."""
    yard, spinner, roofs = game.yards[target.seat], box().spinner, _roofs_left(game)
    left = (with_house(yard, target.house, yard[target.house].without(material)) for material in spinner)
    return _promise(game, yard, roofs) - sum(_promise(game, each, roofs) for each in left) / len(spinner)


def _roofs_left(game: Game) -> int:
    return sum(tile.part is Part.ROOF for tile in game.supply)


def _spendings(yard: Yard, stock: TilesLeft, dice: int) -> Iterator[tuple[tuple[Purchase, ...], Yard, TilesLeft]]:
    for part, material in stock:
        tile = Tile(part, material)
        if tile.price > dice:
            continue
        left = stock - Counter([(part, material)])
        for number in _likely_plots(yard, part):
            purchase = Purchase(part, material, number)
            built = with_house(yard, number, house_at(yard, number).plus(tile))
            yield (purchase,), built, left
            for more, after, rest in _spendings(built, left, dice - tile.price):
                yield (purchase, *more), after, rest


def _likely_plots(yard: Yard, part: Part) -> list[int]:
    """The biggest house that takes the part, and a new one. No other is ever much better."""
    fitting = [number for number, house in enumerate(yard) if house.takes(part)]
    return sorted(fitting, key=lambda number: -yard[number].pigs)[:1] + [len(yard)] * PLOT.takes(part)


def _points(game: Game, yard: Yard) -> int:
    return sum(_as_finished(game, house) for house in yard if house.finished)


def _promise(game: Game, yard: Yard, roofs: int) -> float:
    """The points of the finished houses, and what the others can be expected to bring."""
    hopes = sorted((_as_finished(game, house) + ROOF_TO_COME for house in yard if not house.finished), reverse=True)
    # Without a roof to be had, a house is still worth starting: it brings the end of the game nearer.
    hope = HOPE if roofs else HOPE / 10
    return _points(game, yard) + sum(points * hope**place for place, points in enumerate(hopes, 1))


def _as_finished(game: Game, house: House) -> int:
    points = house.pigs + extra_points(house, game.expert)
    if game.expert and len(house.materials) == 1 and (material := house.tiles[0].material) not in game.first_built:
        points += box().materials[material].award
    return points


class Odds:
    def __init__(self, worth: Callable[[Dice], float]) -> None:
        """`worth` says how good it is to end the rolling with those faces, given in any order."""
        self._worth = cache(worth)
        self._expected = cache(self._work_out)

    def of_keeping(self, dice: Dice, keep: Collection[int], rolls_left: int) -> float:
        """The worth to expect from rolling the other dice now, and choosing best from then on."""
        faces = (face if die in keep or face is Face.WOLF else IN_THE_CUP for die, face in enumerate(dice))
        return self._expected(_hand(zip(map(box().dice.index, box().dice), faces, strict=True)), rolls_left - 1)

    def _work_out(self, hand: SortedDice, rolls_left: int) -> float:
        if throws := _throws(hand):
            return sum(chance * self._expected(thrown, rolls_left) for thrown, chance in throws)
        best = self._worth(_faces(hand))
        if rolls_left:
            best = max([best, *(self._expected(kept, rolls_left - 1) for kept in _keeps(hand))])
        return best


def _hand(dice: Iterable[tuple[int, str]]) -> SortedDice:
    return tuple(sorted(dice))


@lru_cache(maxsize=1024)
def _faces(hand: SortedDice) -> Dice:
    return tuple(sorted(Face(face) for _sort, face in hand))


@lru_cache(maxsize=1024)
def _throws(hand: SortedDice) -> list[tuple[SortedDice, float]]:
    """What may come of throwing one die out of the cup; nothing if the cup is empty."""
    for place, (sort, shown) in enumerate(hand):
        if shown == IN_THE_CUP:
            others, sides = hand[:place] + hand[place + 1 :], box().dice[sort]
            return [(_hand([*others, (sort, face)]), count / len(sides)) for face, count in Counter(sides).items()]
    return []


@lru_cache(maxsize=1024)
def _keeps(hand: SortedDice) -> set[SortedDice]:
    """Each way to put some dice back in the cup."""
    free = [place for place, (_sort, face) in enumerate(hand) if face != Face.WOLF]
    if len(hand) - len(free) >= box().wolves_to_blow:
        return set()
    return {
        _hand((sort, IN_THE_CUP if place in taken else face) for place, (sort, face) in enumerate(hand))
        for count in range(1, len(free) + 1)
        for taken in combinations(free, count)
    }
