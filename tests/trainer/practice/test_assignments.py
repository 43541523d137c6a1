from datetime import date

import pytest

from content.errors import Refusal
from content.ranges import Range
from content.tales import tales
from tests.players import finish
from tests.results import MONDAY, Diary
from trainer.practice.assignments import assign_lesson, assign_rounds, current_assignment, withdraw
from trainer.practice.lesson import Lesson
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.store.events import Happened


def test_only_later_rounds_in_the_range_count(either_store):
    diary = Diary(either_store).note(Happened.ROUND_FINISHED, range="make-10")
    assign_rounds(either_store, [diary.learner], Range.MAKE_10, 2, MONDAY)
    done = []
    for played in ("to-5", None, "make-10", "make-10", "make-10"):
        diary.wait(1).note(Happened.ROUND_FINISHED, range=played)
        done.append(current_assignment(either_store, diary.learner.id).done)
    assert done == [0, 0, 1, 2, 2]
    assert not current_assignment(either_store, diary.learner.id, until=date(2025, 9, 18)).finished


def test_playing_the_round_or_the_lesson_finishes_it(room, mia):
    assign_rounds(room.store, [mia], Range.CROSS_10, 1, room.now())
    finish(Round.open(room, mia.id, Range.CROSS_10))
    assert current_assignment(room.store, mia.id).finished
    assign_lesson(room.store, [mia], "snow-white", room.now())
    assert not current_assignment(room.store, mia.id).finished
    finish(Lesson.open(room, mia.id, tales()["snow-white"]))
    assert current_assignment(room.store, mia.id).finished


def test_an_assignment_can_be_withdrawn(store, mia):
    assign_lesson(store, [mia], "snow-white", MONDAY)
    withdraw(store, [mia], MONDAY)
    assert current_assignment(store, mia.id) is None


def test_a_range_that_one_childs_max_rules_out_is_given_to_nobody(either_store):
    ann, ben = (Diary(either_store, name).learner for name in ("Ann", "Ben"))
    change(either_store, ben, {"level": "straw"}, MONDAY)
    with pytest.raises(Refusal, match=r"Ben.*max=10"):
        assign_rounds(either_store, [ann, ben], Range.CROSS_10, 1, MONDAY)
    assert current_assignment(either_store, ann.id) is None
