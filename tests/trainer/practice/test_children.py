"""One simulated child of each kind, for fewer days than `tests.benchmarks.course` plays them."""

import pytest

from content.stations import stations
from lessons.skills import all_facts
from tests.support.course import Follower
from tests.support.simulated import scratch_store
from tests.support.targets import figures_of
from trainer.practice.rewards import stars


@pytest.mark.parametrize(
    ("kind", "days"),
    [
        ("errors at random", 3),
        ("miscounter", 5),
        ("forgetter", 9),
        ("counter", 5),
        ("leaner", 4),
        ("guesser", 5),
        ("ace", 3),
        ("beginner", 12),
        ("weak", 12),
        ("stand-in", 3),
    ],
)
def test_the_course_meets_its_targets(kind, days):
    assert [figure for figure in figures_of(kind, 1, days) if not figure.is_met] == []


def test_a_child_who_is_stuck_stays_has_the_lesson_again_and_meets_other_open_stations():
    with scratch_store() as store:
        child = Follower(store, "forgetter", 1, reward="off").play_for(26)
        standing = child.state.standing(child.time)
    assert standing.station.id == "pairs-of-ten"
    assert standing.station in standing.stuck_at
    assert any(day.plan.again for day in child.days)
    assert {day.station for day in child.days[-4:]} == {"pairs-of-ten", "two-more"}


def test_a_child_who_knew_it_all_is_never_sent_back_to_the_smallest_sums():
    with scratch_store() as store:
        child = Follower(store, "ace", 1, reward="off").play_for(10)
        rounds = [each.sum for each in store.answers.of(child.child.id) if each.activity == "round"]
    assert not [each for each in rounds[3:] if each and each.largest <= 5 and each.fact.right <= 1]


def test_a_guesser_earns_hardly_a_star_and_knows_nothing():
    with scratch_store() as store:
        child = Follower(store, "guesser", 2).play_for(3)
        assert stars(child.state) < 4
        assert not any(child.state.model.knows(fact, child.time.timestamp()) for fact in all_facts())


def test_the_plan_goes_no_further_than_up_to():
    with scratch_store() as store:
        days = Follower(store, "ace", 1, up_to="doubles", reward="off").play_for(4).days
    assert max(stations()[day.station].order for day in days) == stations()["doubles"].order
    assert max(each.largest for day in days for each in day.sums) == 10
