from datetime import timedelta

import pytest

from content.errors import Refusal
from lessons.curriculum import PlacedBy
from lessons.model import Mastery
from lessons.questions import read_sum
from tests.support.players import finish
from tests.support.results import Diary
from trainer.practice import rewards
from trainer.practice.check import enter_paper
from trainer.practice.pieces import pieces_of
from trainer.practice.round import PLACEMENT, Round
from trainer.practice.settings import change
from trainer.practice.sitting import Reply
from trainer.practice.standing import place
from trainer.practice.today import open_today
from trainer.store.events import EarlierRules, Placed


def today_of(services, child):
    return open_today(services.learner(child.id), services.now())


def standing_of(services, child):
    return services.learner(child.id).standing(services.now())


def test_a_grown_ups_placement_starts_the_child_there_at_once_with_its_lesson(services, mia):
    finish(Round.open(services, mia.id, PLACEMENT))
    assert not today_of(services, mia).station.facts
    place(services.store, [mia], "doubles", services.now())
    today = today_of(services, mia)
    assert today.station.id == standing_of(services, mia).station.id == "doubles"
    assert standing_of(services, mia).limit == 10


def test_a_grown_ups_placement_holds_whatever_the_answers(services, clock):
    diary = Diary(services.store, time=clock())
    place(services.store, [diary.learner], "up-through-ten", clock())
    for text in ("6 − 4", "7 − 3", "9 − 5", "8 − 6", "9 − 7") * 3:
        diary.answer(read_sum(text), 0)
    clock.advance(days=1)
    today = today_of(services, diary.learner)
    assert today.station.id == "up-through-ten"
    assert "up-through-ten" in [each.request.topic for each in today.errands if each.request]


def test_answers_bring_a_child_back_to_a_station_that_they_were_placed_beyond(services, clock):
    diary = Diary(services.store, time=clock()).note(Placed(station="teens", by=PlacedBy.FIRST_SUMS))
    for text in ("6 − 4", "7 − 3", "9 − 5", "8 − 6"):
        diary.answer(read_sum(text), 0)
    clock.advance(days=1)
    assert today_of(services, diary.learner).station.id == "whats-left"


def test_placing_again_waits_for_the_next_day(services, mia, clock):
    finish(Round.open(services, mia.id, PLACEMENT))
    today_of(services, mia)
    place(services.store, [mia], None, services.now())
    assert today_of(services, mia).next.topic != PLACEMENT
    clock.advance(days=1)
    assert today_of(services, mia).next.topic == PLACEMENT


@pytest.mark.parametrize("setting", [{"max": "10"}, {"up_to": "doubles"}])
def test_a_station_that_a_setting_rules_out_is_refused(services, mia, setting):
    change(services.store, mia, setting, services.now())
    with pytest.raises(Refusal, match=next(iter(setting))):
        place(services.store, [mia], "teens", services.now())


def test_a_check_up_on_paper_places_a_child_until_it_is_taken_back(services, mia):
    now = services.now()
    enter_paper(services.store, mia.id, "a", "+" * 27 + "---", now.date(), now)
    assert standing_of(services, mia).station.id == "down-through-ten"
    enter_paper(services.store, mia.id, "a", "", now.date(), now)
    assert standing_of(services, mia).station.id == "counting"


def test_an_old_paper_entered_late_does_not_undo_a_newer_placement(services, mia):
    now = services.now()
    place(services.store, [mia], "teens", now)
    enter_paper(services.store, mia.id, "a", "-----", now.date() - timedelta(30), now)
    assert standing_of(services, mia).station.id == "teens"


@pytest.mark.parametrize(("misses", "earned"), [(0, 1), (2, 0)])
def test_i_do_not_know_earns_as_a_miss_does_once_the_sum_is_worked_out(services, mia, misses, earned):
    sitting = Round.open(services, mia.id)
    expected = sitting.asking.question.expected
    for given in (None, *[expected + 1] * misses, expected):
        sitting.answer(Reply(given, 4))
    assert rewards.sums_towards_next_star(services.learner(mia.id)) == earned


def test_pieces_earned_by_the_rule_of_earlier_releases_stay(services, clock):
    diary, fact = Diary(services.store, time=clock()), read_sum("8 + 7")
    diary.answer(fact, times=3)
    learner = services.learner(diary.learner.id)
    assert pieces_of(learner)[fact] is Mastery.LEARNING
    diary.note(EarlierRules())
    assert pieces_of(learner)[fact] is Mastery.FLUENT
    assert not learner.model.knows(fact, clock().timestamp())
