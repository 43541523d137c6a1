"""The practice deal at the tables where full tens win."""

from datetime import timedelta
from statistics import mean

import pytest

from content.stations import stations
from lessons.curriculum import Why
from lessons.day import MOST_SUMS
from lessons.skills import facts_of, station_of, sums_of
from tests.support.simulated import STRONG, Child, answer_to, scratch_store
from trainer.store.events import DayPlanned, LessonFinished, StationNoted

DAY = timedelta(days=1)


def arrive_at(child, station, sums_today):
    """With every earlier station known, and so many sums done today before the game."""
    store, learner_id, now = child.services.store, child.learner.id, child.time
    earlier = [each for each in stations().values() if each.order < station.order]
    known = [question for each in earlier for question in facts_of(each) or sums_of(each)[:10]]
    days = {now - 2 * DAY: known, now - DAY: known, now - timedelta(minutes=5): sums_of(station)[:sums_today]}
    for day, questions in days.items():
        rows = [answer_to(each, at=day.timestamp() + n, learner_id=learner_id) for n, each in enumerate(questions)]
        store.answers.merge(learner_id, rows)
    passed = [StationNoted(station=each.id, why=Why.PASSED) for each in earlier]
    for event in (*passed, DayPlanned(station=station.id), LessonFinished(tale=station.id)):
        store.events.add(learner_id, event, now)
    child.time -= DAY  # each game starts a day later


@pytest.mark.slow
@pytest.mark.parametrize("name", ["up-past-a-ten", "down-past-a-ten"])
@pytest.mark.parametrize("sums_today", [14, 21], ids=["after-the-longest-warm-up", "after-a-lesson-too"])
def test_a_short_game_at_a_station_past_a_ten_asks_ten_of_its_sums(name, sums_today):
    station, asked = stations()[name], []
    for seed in range(4):
        with scratch_store() as store:
            arrive_at(child := Child(store, seed, STRONG), station, sums_today)
            sums = child.play_game(table=station.tables[0], short=True).sums
        assert sums_today + len(sums) <= MOST_SUMS
        asked.append(sum(station_of(each) is station for each in sums))
    # A single game may fall short: after misses the deal gives easier sums first.
    assert mean(asked) >= 10, asked
    assert min(asked) >= 8, asked
