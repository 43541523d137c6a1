"""A grown-up overrules the trainer."""

import pytest

from tests.support.corner_views import Visitor
from tests.support.results import Diary
from trainer.practice.settings import in_force


@pytest.fixture
def diaries(store, clock):
    return [Diary(store, name, "1B", clock()) for name in ("Ann", "Ben")]


@pytest.fixture
def teacher(services, diaries):
    visitor = Visitor(services).come_in().tap("Place in the course")
    return visitor.tap("Class 1B") if "For whom" in visitor.words else visitor


def stations_of(diaries):
    return [child.station.id if (child := diary.child()).is_placed else None for diary in diaries]


def test_a_class_is_placed_then_one_child_elsewhere_and_then_afresh(teacher, diaries):
    assert "Now at “Doubles”: Ann, Ben." in teacher.tap("Start at…", "Doubles").words
    assert "Ann Doubles by a grown-up, 14 Sep" in teacher.words
    teacher.tap("Ben", "Start at…", "Parts of five")
    assert stations_of(diaries) == ["doubles", "parts-of-five"]
    teacher.tap("Ann", "Place again", "Cancel")
    assert stations_of(diaries) == ["doubles", "parts-of-five"]
    assert "Ann – on the next day of play" in teacher.tap("Ann", "Place again", "Yes, place again").words
    assert stations_of(diaries) == [None, "parts-of-five"]


def test_the_plan_is_kept_from_running_ahead_of_the_class(teacher, store, diaries):
    (limit,) = (label for label, _job in teacher.buttons if ": " in label and "Ann" not in label)
    teacher.tap(limit, "Doubles")
    assert [in_force(store, diary.learner).settings.up_to for diary in diaries] == ["doubles"] * 2
    assert "rules out the station “Big doubles”" in teacher.tap("Start at…", "Big doubles").words
    assert stations_of(diaries) == [None, None]


def test_every_station_is_listed_with_what_it_asks(teacher):
    (listed,) = teacher.tap("Start at…").parts("rows")
    samples = dict(row["cells"] for row in listed["rows"])
    assert all(samples.values())
    assert (samples["Doubles"], samples["What happened?"]) == ("3 + 3", "word problems")


def test_a_day_is_set_aside_and_counted_again(teacher, diaries):
    assert "Ben has not practised here yet" in teacher.tap("Ben", "Set a day aside").words
    teacher.tap("OK")
    ann = diaries[0].wait(-2).answer("1 + 1", times=3).wait(1).answer("2 + 1", times=2).wait(1)
    assert "Ann: 12 Sep 2026 is set aside." in teacher.tap("Ann", "Set a day aside", "12 Sep 2026 3 answers").words
    assert ann.child().sums.answers == 2
    teacher.tap("Ann", "Set a day aside", "3 answers set aside")
    assert ann.child().sums.answers == 5
