"""How the card game's rivals fare in fair two-seat games: `python -m tests.benchmarks.card_rivals`."""

from random import Random

from content.deck import deck
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.rivals import careless, easy, hard, medium


def share_won(player, opponent, games):
    """Outright wins; the two take turns to start."""
    random, won = Random(1), 0
    for number in range(games):
        game = Game.dealt(random.sample(deck("full"), 80), players=2, first=number % 2)
        while not game.finished:
            game = game.after((player, opponent)[game.seat](game.view(), random))
        won += game.winners == [0]
    return won / games


if __name__ == "__main__":
    print(f"random cards beat easy  {share_won(careless, easy, 2000):.1%}  (at least 35%)")
    print(f"medium beats easy       {share_won(medium, easy, 2000):.1%}")
    print(f"hard beats medium       {share_won(hard, medium, 2000):.1%}  (at least 70%)")
