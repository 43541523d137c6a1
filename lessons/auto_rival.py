"""Under `level=auto` the rival is matched to the child's play, which has little to do with the child's sums."""

from typing import Literal, NamedTuple


class Match(NamedTuple):
    name: Literal["easy", "medium", "hard"]
    slips: float  # the share of careless moves


MATCHES = (
    Match("easy", 0.6),
    Match("easy", 0.3),
    Match("easy", 0.0),
    Match("medium", 0.6),
    Match("medium", 0.4),
    Match("medium", 0.25),
    Match("medium", 0.12),
    Match("medium", 0.0),
    Match("hard", 0.05),
    Match("hard", 0.0),
)
FIRST_STRENGTH = 2.0
# The steps balance out when the child wins about three games in five.
AFTER_A_WIN, AFTER_A_LOSS = 0.55, -0.9
# A rout says more than a close game: winning by a third of the deck adds a step.
FOR_THE_LEAD = 3
LARGEST_STEP = 2.5


def rival_at(strength: float) -> Match:
    return MATCHES[min(max(round(strength), 0), len(MATCHES) - 1)]


def strength_after(strength: float, lead: float) -> float:
    """`lead` is the child's at the end of a game, as a share of the deck."""
    step = (AFTER_A_WIN if lead >= 0 else AFTER_A_LOSS) + FOR_THE_LEAD * lead
    step = min(max(step, -LARGEST_STEP), LARGEST_STEP)
    return round(min(max(strength + step, 0), len(MATCHES) - 1), 2)
