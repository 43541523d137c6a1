"""The practice deal at the tables where full tens win."""

from statistics import mean

import pytest

from content.stations import stations
from lessons.day import MOST_SUMS
from lessons.skills import station_of
from tests.support.simulated import STRONG, Child, scratch_store


@pytest.mark.slow
@pytest.mark.parametrize("name", ["up-past-a-ten", "down-past-a-ten"])
@pytest.mark.parametrize("sums_today", [14, 21], ids=["after-the-longest-warm-up", "after-a-lesson-too"])
def test_a_short_game_at_a_station_past_a_ten_asks_ten_of_its_sums(name, sums_today):
    station, asked = stations()[name], []
    for seed in range(4):
        with scratch_store() as store:
            child = Child(store, seed, STRONG).arrive_at(station, sums_today)
            sums = child.play_game(table=station.tables[0], short=True).sums
        assert sums_today + len(sums) <= MOST_SUMS
        asked.append(sum(station_of(each) is station for each in sums))
    # A single game may fall short: after misses the deal gives easier sums first.
    assert mean(asked) >= 10, asked
    assert min(asked) >= 8, asked
