"""Which table suits several children, and which of them suit each other."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from content.stations import COUNTING, stations
from content.tables import Table, find_table
from lessons.curriculum import Standing

GROUP = 4  # children at most


def table_for(standings: Sequence[Standing], share: float = 1) -> Table:
    """That of the furthest station which this share of the children have reached."""
    enough = max(1, share * len(standings))
    way = [each for each in stations().values() if not each.beside]
    reached = [each for each in way if sum(standing.reached(each) for standing in standings) >= enough]
    return find_table((reached[-1] if reached else stations()[COUNTING]).tables[0])


def groups_of(standings: dict[str, Standing]) -> list[list[str]]:
    """The children's ids, with those at nearby stations together. Of two or more children, none is left alone."""
    in_order = sorted(standings, key=lambda child: standings[child].station.order)
    count = ceil(len(in_order) / GROUP)
    cuts = [len(in_order) * number // count for number in range(count + 1)]
    return [in_order[start:end] for start, end in pairwise(cuts)]
