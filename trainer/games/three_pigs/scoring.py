"""Points and winners, as if the game ended now."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from content.dice import Material, box
from trainer.games.three_pigs.game import Game
from trainer.games.three_pigs.houses import House


class Contest(StrEnum):
    """The awards that are decided at the end."""

    TALLEST_HOUSE = "tallest_house"
    MOST_HOUSES = "most_houses"
    MOST_FLOWER_POTS = "most_flower_pots"


class Award(NamedTuple):
    won_for: Material | Contest
    points: int


_MEASURES: dict[Contest, Callable[[list[House]], int]] = {
    Contest.TALLEST_HOUSE: lambda houses: max((len(house.tiles) for house in houses), default=0),
    Contest.MOST_HOUSES: len,
    Contest.MOST_FLOWER_POTS: lambda houses: sum(house.flower_pots for house in houses),
}


def finished_houses(game: Game, seat: int) -> list[House]:
    return [house for house in game.yards[seat] if house.finished]


def extra_points(house: House, expert: bool) -> int:
    """What a finished house brings beyond its pigs."""
    return 0 if expert else box().points.house + box().points.flower_pot * house.flower_pots


def awards(game: Game, seat: int) -> list[Award]:
    if not game.expert:
        return []
    won = [Award(each, worth.award) for each, worth in box().materials.items() if game.first_built.get(each) == seat]
    for contest, measure in _MEASURES.items():
        results = [measure(finished_houses(game, each)) for each in range(game.players)]
        if results[seat] == max(results) > 0:
            won.append(Award(contest, getattr(box().points, contest)))
    return won


def scores(game: Game) -> list[int]:
    return [
        sum(house.pigs + extra_points(house, game.expert) for house in finished_houses(game, seat))
        + sum(award.points for award in awards(game, seat))
        for seat in range(game.players)
    ]


def winners(game: Game) -> list[int]:
    """Nobody until the game is over. A tie goes to more finished houses, and is otherwise shared."""
    ranks = [(score, len(finished_houses(game, seat))) for seat, score in enumerate(scores(game))]
    return [seat for seat, rank in enumerate(ranks) if game.finished and rank == max(ranks)]
