from random import Random

import pytest

from content.checks import forms
from content.stations import stations
from lessons.placement import (
    MOST_SUMS,
    first_not_cleared,
    main_way,
    marks_by_station,
    next_to_ask,
    size_at,
    start_after,
)
from lessons.questions import read_sum
from lessons.skills import station_of
from tests.support.children import KINDS

WAY = main_way()


def placed(knows, seed=1):
    tried, luck = [], Random(seed)
    while question := next_to_ask(tried, WAY, luck):
        tried.append((question, knows(question)))
    return start_after(tried), [question for question, _right in tried]


def test_a_station_needs_only_stations_before_it():
    assert all(stations()[name].order < station.order for station in WAY for name in station.needs)
    assert all(station.needs for station in WAY[1:])


def test_a_child_who_knows_everything_reaches_the_last_station_in_one_round():
    station, asked = placed(lambda _question: True)
    assert station is WAY[-1]
    assert len(set(asked)) == len(asked) <= MOST_SUMS


def test_two_misses_at_the_pictured_sums_start_a_child_at_counting():
    station, asked = placed(lambda _question: False)
    assert (station.id, [each.largest for each in asked]) == ("counting", [3, 4])


@pytest.mark.parametrize("first_unknown", ["pairs-of-ten", "doubles", "whats-left", "teens", "down-through-ten"])
def test_a_child_starts_at_the_first_station_that_they_do_not_know(first_unknown):
    order = stations()[first_unknown].order
    assert {placed(lambda each: station_of(each).order < order, seed)[0].id for seed in range(5)} == {first_unknown}


def test_one_slip_does_not_hold_a_strong_child_back():
    results = iter([True] * 5 + [False])
    assert placed(lambda _question: next(results, True))[0] is WAY[-1]


def test_a_weak_child_is_hardly_ever_led_over_ten():
    def is_led_over(mind):
        station, asked = placed(lambda each: mind.first_try(each, False) == each.expected)
        return size_at(station) > 10 or max(each.largest for each in asked) > 10

    assert sum(is_led_over(KINDS["weak"](seed)) for seed in range(300)) <= 6


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ("+++-----", "parts-of-five"),
        ("-----", "counting"),
        ("---" + "+" * 27, "to-twenty"),
        ("+" * 27 + "---", "down-through-ten"),
    ],
)
def test_a_check_up_places_a_child(marks, expected):
    tried = zip(map(read_sum, forms()["a"]), (mark == "+" for mark in marks), strict=False)
    assert first_not_cleared(marks_by_station(tried)).id == expected
