"""How the rivals fare at dice, and how long they think: `python -m tests.benchmarks.dice_rivals [GAMES]`."""

import sys
import time
from collections import defaultdict
from random import Random

from trainer.games.three_pigs.game import Game
from trainer.games.three_pigs.moves import play
from trainer.games.three_pigs.rivals import careless, easy, hard, medium
from trainer.games.three_pigs.scoring import winners

# A reply within a tenth of a second feels immediate.
UNNOTICED_MS = 100


def match(player, opponent, games, thinking):
    """The shares that each wins outright; the two take turns to start."""
    random, outcomes = Random(1), []
    for number in range(games):
        game = Game.new(players=2, first=number % 2)
        while not game.finished:
            rival, started = (player, opponent)[game.seat], time.process_time()
            move = rival(game, random)
            thinking[rival].append(1000 * (time.process_time() - started))
            game = play(game, move, random)
        outcomes.append(winners(game))
    return outcomes.count([0]) / games, outcomes.count([1]) / games


def main(games=1000):
    thinking = defaultdict(list)
    for player, opponent in ((hard, careless), (easy, careless), (medium, easy), (hard, medium)):
        won, lost = match(player, opponent, games, thinking)
        target = "at least 85%" if (player, opponent) == (hard, careless) else "more won than lost"
        print(f"{player.__name__:<6} against {opponent.__name__:<8}  won {won:.1%}, lost {lost:.1%}  ({target})")
    for rival in (easy, medium, hard):
        times = sorted(thinking[rival])
        figures = f"95th percentile {times[len(times) * 95 // 100]:.1f} ms, longest {times[-1]:.1f} ms"
        print(f"{rival.__name__:<6} moves in processor time: {figures}  (under {UNNOTICED_MS} ms)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
