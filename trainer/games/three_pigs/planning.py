"""How good a position is, and the best way to spend the dice in it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from content.dice import Material, Part, box
from trainer.games.three_pigs.game import Game, Purchase, Target
from trainer.games.three_pigs.houses import PLOT, House, Tile, Yard, house_at, with_house
from trainer.games.three_pigs.scoring import extra_points, scores

# The chance that a player's best unfinished house gets its roof in time; for each further one it shrinks by as much.
HOPE = 0.62
# In points: what a roof to come will add, and what it is worth to end the game in the lead.
ROOF_TO_COME, VICTORY = 2.5, 20.0

Stock = Counter[tuple[Part, Material]]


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
    roofs = sum(tile.part is Part.ROOF for tile in game.supply)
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
    yard, spinner = game.yards[target.seat], box().spinner
    roofs = sum(tile.part is Part.ROOF for tile in game.supply)
    left = (with_house(yard, target.house, yard[target.house].without(material)) for material in spinner)
    return _promise(game, yard, roofs) - sum(_promise(game, each, roofs) for each in left) / len(spinner)


def _spendings(yard: Yard, stock: Stock, dice: int) -> Iterator[tuple[tuple[Purchase, ...], Yard, Stock]]:
    for part, material in stock:
        tile = Tile(part, material)
        if tile.price > dice:
            continue
        left = stock - Counter([(part, material)])
        for number in _likely_plots(yard, part):
            purchase, built = (
                Purchase(part, material, number),
                with_house(yard, number, house_at(yard, number).plus(tile)),
            )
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
    hopes = sorted((_as_finished(game, house) + ROOF_TO_COME for house in yard if not house.finished), reverse=True)
    # Without a roof to be had, a house is still worth starting: it brings the end of the game nearer.
    hope = HOPE if roofs else HOPE / 10
    return _points(game, yard) + sum(points * hope**place for place, points in enumerate(hopes, 1))


def _as_finished(game: Game, house: House) -> int:
    points = house.pigs + extra_points(house, game.expert)
    if game.expert and len(house.materials) == 1 and (material := house.tiles[0].material) not in game.first_built:
        points += box().materials[material].award
    return points
