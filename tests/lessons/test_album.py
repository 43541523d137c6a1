from datetime import date, timedelta

import pytest

from content.tales import tales
from lessons.album import Album
from lessons.curriculum import Attempt

RED, HANSEL, SNOW, *_ = tales().values()


def album(*finishes):
    """Each finish is a tale and how many days ago."""
    today = date(2026, 9, 14)
    return Album([Attempt(tale.id, today - timedelta(days)) for tale, days in finishes], today)


def test_a_new_child_starts_with_nine_and_one():
    assert album().next == RED


@pytest.mark.parametrize(
    ("days_ago", "due"),
    [([2], False), ([3], True), ([3, 3], True), ([9, 6], False), ([10, 7], True), ([99, 98, 97, 96, 59], False)],
)
def test_each_day_of_practice_earns_a_longer_rest(days_ago, due):
    assert album(*((RED, days) for days in days_ago)).due == [RED] * due


def test_reviews_and_new_tales_take_turns():
    assert album((RED, 20), (HANSEL, 10)).next == RED
    assert album((RED, 20), (HANSEL, 10), (RED, 0)).next == SNOW


def test_a_full_album_offers_the_tale_that_is_due_soonest():
    assert album(*((tale, 2 if tale == SNOW else 0) for tale in tales().values())).next == SNOW


def test_earlier_tales_are_those_the_child_has_met():
    assert album((SNOW, 0), (RED, 0)).earlier_than(RED) == [SNOW]
    assert album().earlier_than(SNOW) == [RED, HANSEL]
