"""Children who come only as another program's log: sums at random, with no lessons and no placement."""

from random import Random

import pytest

from lessons.skills import all_facts
from tests.support.children import KINDS
from tests.support.results import Diary
from trainer.reports.flags import FLAGS
from trainer.reports.formats import render
from trainer.reports.opening import opening

FACTS = [fact for fact in all_facts() if fact.right and fact.result]


def logged(store, kind, days, seed=1):
    diary, mind, random = Diary(store, f"Child{seed}"), KINDS[kind](seed), Random(seed)
    with store.writing():
        for _day in range(days):
            diary.wait(1)
            mind.new_day(1)
            for fact in random.choices(FACTS, k=30):
                helped = mind.asks_for_help
                diary.answer(fact, mind.first_try(fact, helped), helped=helped, seconds=mind.seconds(fact))
    return diary


def test_errors_at_random_are_seldom_given_a_habit_or_a_flag(store):
    children = [logged(store, "errors at random", 5, seed).child() for seed in range(20)]
    assert sum(bool(child.habits or any(flag.words(child) for flag in FLAGS)) for child in children) <= 1


@pytest.mark.parametrize(("kind", "days"), [("leaner", 5), ("guesser", 5), ("ace", 1)])
def test_no_station_is_named_until_enough_sums_were_tried_alone(store, kind, days):
    diary = logged(store, kind, days)
    assert opening(diary.child())[0].startswith("Child1 has not been placed yet; ")
    assert "working here" not in render(diary.report(), "text").decode()


def test_a_child_who_knows_the_facts_is_ready_for_more_and_has_learnt_none(store):
    where, hard, _at_home = opening(logged(store, "ace", 10).child())
    assert where.startswith("Child1 seems ready for “Up to twenty”, and knows at least ")
    assert ("learnt" in where, hard) == (False, "Nothing stands out as hard in what has been taught.")


def test_counting_on_is_neither_by_heart_nor_fluent(store):
    child = logged(store, "counter", 10).child()
    long_counts = [result.state for fact, result in child.facts.items() if min(fact.parts) >= 3]
    assert long_counts.count("fluent") <= len(long_counts) / 10
    assert [goal.id for goal, result in child.goals.items() if result.status == "met" and goal.sign == "−"] == []
    assert [flag.key for flag in FLAGS if flag.words(child)] == ["counting_on"]
