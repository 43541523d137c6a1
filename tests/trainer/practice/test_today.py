from collections import Counter

import pytest

from content.ranges import Range
from content.stations import stations
from content.tales import tales
from lessons.skills import all_facts, facts_of
from tests.support.course import Follower
from tests.support.players import finish
from tests.support.results import Diary
from tests.support.simulated import scratch_store
from trainer.practice import rewards
from trainer.practice.assignments import Task, give
from trainer.practice.check import Check
from trainer.practice.round import PLACEMENT, Round
from trainer.practice.sitting import Reply
from trainer.practice.today import DayPart, open_today
from trainer.store.events import DayPlanned, LessonFinished


@pytest.fixture
def store():
    with scratch_store() as opened:
        yield opened


def today_of(services, child):
    return open_today(services.learner(child.id), services.now())


def parts(today):
    return [errand.part for errand in today.errands]


def placed(services, child, knows):
    sitting = Round.open(services, child.id, PLACEMENT)
    while asked := sitting.asking:
        assert asked.tries or asked.helped == (not any(sitting.results))
        sitting.answer(Reply(asked.question.expected + (not asked.tries and not knows(asked.question)), 4))
    return sitting.state.asked


def test_placement_climbs_from_a_pictured_sum_and_places_a_strong_child_past_the_facts(services, mia):
    assert today_of(services, mia).next.topic == PLACEMENT
    asked = placed(services, mia, lambda question: question.largest <= 20)
    assert asked[0].largest <= 5 < 10 < asked[-1].largest
    assert not today_of(services, mia).station.facts


def test_a_child_who_misses_the_first_two_sums_gets_small_ones_in_the_next_round(services, mia):
    placed(services, mia, lambda _question: False)
    sitting = Round.open(services, mia.id)
    finish(sitting)
    assert max(each.largest for each in sitting.state.asked) <= 10


def test_placement_stops_after_two_misses_running_and_starts_that_child_at_counting(services, mia):
    assert len(placed(services, mia, lambda _question: False)) == 2
    today = today_of(services, mia)
    assert (today.station.id, today.next.topic) == ("counting", "counting")


def test_a_child_who_has_played_before_is_placed_by_their_answers_and_keeps_their_stars(services, clock):
    diary = Diary(services.store, time=clock()).note(LessonFinished(tale="red-riding-hood"))
    for fact in all_facts():
        if fact.largest <= 10:
            diary.answer(fact, times=3)
        else:
            diary.answer(fact, fact.result + 1)
    clock.advance(days=1)
    stars = rewards.stars(services.learner(diary.learner.id))
    today = today_of(services, diary.learner)
    assert today.station.id == "teens"
    assert DayPart.LESSON in parts(today)
    assert rewards.stars(today.learner) == stars > 5


def test_a_task_takes_the_lessons_place_until_it_is_done(services, mia):
    placed(services, mia, lambda _question: False)
    assert DayPart.LESSON in parts(today_of(services, mia))
    give(services.store, [mia], Task(range=Range.TO_5, rounds=2), services.now())
    for _ in range(2):
        assert today_of(services, mia).next.topic == "to-5"
        finish(Round.open(services, mia.id, Range.TO_5))
    today = today_of(services, mia)
    assert parts(today) == [DayPart.PLACEMENT, DayPart.TASK, DayPart.GAME, DayPart.MORE]
    assert today.next.topic == "five:short"


@pytest.mark.parametrize(("failed", "put_off"), [("snow-white", True), ("doubles", False)])
def test_an_assigned_lesson_waits_for_tomorrow_only_if_it_is_the_one_that_went_badly(services, mia, failed, put_off):
    placed(services, mia, lambda _question: False)
    give(services.store, [mia], Task(lesson="snow-white"), services.now())
    services.store.events.add(mia.id, LessonFinished(tale=failed, passed=False), services.now())
    assert [errand.done for errand in today_of(services, mia).errands if errand.part is DayPart.TASK] == [put_off]


def test_an_assigned_check_up_comes_before_a_new_childs_first_sums_and_places_them(services, mia):
    give(services.store, [mia], Task(check="a"), services.now())
    assert today_of(services, mia).next.activity == "check"
    finish(Check.open(services, mia.id))
    assert DayPart.PLACEMENT not in parts(today_of(services, mia))


def test_a_day_planned_by_a_clock_in_2099_does_not_unsettle_the_next_ones(store):
    child = Follower(store, "middling", 1, reward="off").play_for(2)
    right_time, child.time = child.time, child.time.replace(year=2099)
    child.play_a_day()
    child.play_for(5)
    assert all(20 <= len(day.sums) <= 45 for day in child.days)
    model, later = child.state.model, right_time.timestamp() + 70 * 86_400
    assert all(history.is_due(later) for history in model.cases.values())


@pytest.mark.parametrize("largest", [5, 10])
def test_a_grown_ups_max_holds_through_the_whole_plan(store, largest):
    days = Follower(store, "strong", 2, max=str(largest)).play_for(9).days
    assert max(each.largest for day in days for each in day.sums) == largest
    assert all(len(day.sums) >= 20 for day in days)


def test_the_day_shrinks_to_fit_its_minutes(store):
    days = Follower(store, "middling", 3, minutes="7", reward="off").play_for(5).days
    assert max(len(day.sums) for day in days) <= 26
    assert Counter((bool(day.lessons), bool(day.table)) for day in days).keys() <= {(True, False), (False, True)}


def test_the_stations_hold_the_187_facts_once_each():
    counts = [len(facts_of(station)) for station in stations().values() if not station.families]
    assert counts == [0, 45, 8, 17, 8, 6, 18, 29, 8, 12, 36, 0]
    assert len(all_facts()) == 187


def test_a_tale_comes_back_for_review_and_spare_stars_do_not_push_it_aside(services, clock):
    diary = Diary(services.store, time=clock()).note(DayPlanned(station="pairs-of-ten"))
    for tale in tales():
        diary.note(LessonFinished(tale=tale))
    for fact in all_facts():
        diary.answer(fact, times=3)
    diary.note(LessonFinished(tale="counting"))
    for station in stations().values():
        diary.note(LessonFinished(tale=station.id))
    clock.advance(days=6)
    today = today_of(services, diary.learner)
    assert rewards.stars(today.learner) > 100
    assert [each.request.topic for each in today.errands if each.part is DayPart.LESSON] == ["red-riding-hood"]
