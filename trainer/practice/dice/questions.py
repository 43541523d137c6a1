"""Where the dice game calls for a count: during a turn, and when the houses are counted up."""

from dataclasses import dataclass
from typing import NamedTuple

from content.dice import Material, Part, box
from content.i18n import N_
from lessons.questions import PLUS, Blank, Count, Sum
from trainer.games.three_pigs.game import Game
from trainer.games.three_pigs.houses import House
from trainer.games.three_pigs.rivals import worth_keeping
from trainer.games.three_pigs.scoring import Award, awards, extra_points, finished_houses

MOST_IN_A_TURN = 2
DICE = {Part.DOOR: N_("doors"), Part.WINDOW: N_("windows"), Part.ROOF: N_("roofs")}
PIGS, HOUSES = N_("pigs"), N_("houses")


@dataclass(frozen=True)
class Subject:
    """What a question is about: the dice of a part, perhaps saved up for a material, or else the house just roofed."""

    part: Part | None = None
    material: Material | None = None


class Occasion(NamedTuple):
    question: Count | Sum
    topic: Subject


class Reckoning(NamedTuple):
    """One step in counting up a player's points. With neither house nor award, the houses themselves are counted."""

    seat: int
    question: Count | Sum
    house: House | None = None
    award: Award | None = None
    adds_up: bool = False  # the points of this house or award join the total


def occasion_in(game: Game, asked_already: int) -> Occasion | None:
    """What the move just made calls for: one question about the dice in a turn, and one about a finished house."""
    if game.wolf_came or not game.dice or asked_already >= MOST_IN_A_TURN:
        return None
    if game.turn.placed:
        return _pigs_in(game, game.turn.placed[-1].house)
    if asked_already:
        return None
    if not game.rolls_left:
        return _dice_to_spend(game)
    # On every other lap of the table, so that the two questions about dice take turns.
    return _dice_wanted(game) if len(game.past) // game.players % 2 else None


def counting_up(game: Game, seat: int) -> list[Reckoning]:
    """How many houses, what each is worth, and a running total."""
    houses = finished_houses(game, seat)
    steps = [Reckoning(seat, Count(HOUSES, len(houses)))] if houses else []
    total = 0
    for house in houses:
        extra = extra_points(house, game.expert)
        steps.append(Reckoning(seat, Sum(house.pigs, PLUS, extra) if extra else Count(PIGS, house.pigs), house))
        if total:
            steps.append(Reckoning(seat, Sum(total, PLUS, house.pigs + extra), house, adds_up=True))
        total += house.pigs + extra
    for award in awards(game, seat):
        steps.append(Reckoning(seat, Sum(total, PLUS, award.points), award=award, adds_up=True))
        total += award.points
    return steps


def _pigs_in(game: Game, number: int) -> Occasion | None:
    house = game.yard[number]
    return Occasion(Count(PIGS, house.pigs), Subject()) if house.finished else None


def _dice_to_spend(game: Game) -> Occasion | None:
    part = max((purchase.part for purchase in game.purchases()), key=game.unspent, default=None)
    return None if part is None else Occasion(Count(DICE[part], game.unspent(part)), Subject(part))


def _dice_wanted(game: Game) -> Occasion | None:
    """How many more for the dearest tile that the dice worth keeping could still come to."""
    parts = [Part(game.dice[die]) for die in sorted(worth_keeping(game))]
    if not parts:
        return None
    part = max(parts, key=game.unspent)
    prices = {material: worth.price for material, worth in box().materials.items() if game.stack(part, material)}
    material, have = max(prices, key=prices.__getitem__), game.unspent(part)
    if have >= prices[material]:
        return None
    return Occasion(Sum(have, PLUS, prices[material] - have, Blank.RIGHT), Subject(part, material))
