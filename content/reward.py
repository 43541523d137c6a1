"""What practice earns: stars, and for them a game of dice."""

from functools import cache

from pydantic import PositiveInt

from content.files import Schema, read_toml


class Reward(Schema):
    sums_per_star: PositiveInt
    stars_per_game: PositiveInt


@cache
def reward() -> Reward:
    return Reward(**read_toml("reward"))
