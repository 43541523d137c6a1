from datetime import date, datetime, timedelta

import pytest

from content.errors import Refusal
from content.ranges import Range
from content.stations import all_lessons, stations
from lessons.answers import Activity
from tests.support.players import finish, newest_task
from tests.support.results import MONDAY, Diary
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice import plan
from trainer.practice.assignments import (
    MOST_OPEN,
    Task,
    assignments_of,
    give,
    withdraw,
)
from trainer.practice.check import Check, enter_paper
from trainer.practice.lesson import Lesson
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.practice.today import Part, open_today
from trainer.store import Store
from trainer.store.events import Assigned, LessonFinished, RoundFinished

MAKE_10, SNOW_WHITE = Task(range=Range.MAKE_10), Task(tale="snow-white")
OPEN = {Activity.ROUND: Round.open, Activity.LESSON: Lesson.open, Activity.CHECK: Check.open}


def done(store, child, until=date.max):
    return [each.done for each in assignments_of(store, child.id, until)]


def do_next_task(services, child):
    request = plan.assigned(services.learner(child.id))
    finish(OPEN[request.activity](services, child.id, request.topic))
    return request


def test_only_later_rounds_in_the_range_count_and_each_counts_once(either_store, clock):
    services, mia, seen = Services(either_store, clock), either_store.learners.add("Mia", clock()), []
    finish(Round.open(services, mia.id, "make-10"))
    for task in (MAKE_10._replace(rounds=2), MAKE_10):
        give(either_store, [mia], task, clock())
    for played in ("to-5", None, "make-10", "make-10", "make-10", "make-10"):
        clock.advance(days=1)
        finish(Round.open(services, mia.id, played))
        seen.append(done(either_store, mia))
    assert seen == [[0, 0], [0, 0], [1, 0], [2, 0], [2, 1], [2, 1]]
    assert done(either_store, mia, until=date(2026, 9, 17)) == [1, 0]


def test_tasks_of_every_kind_are_done_soonest_due_first_and_then_in_order(services, mia, clock):
    due = clock().date()
    for task in (SNOW_WHITE, Task(station="teens"), Task(check="b", due=due), Task(tale="pairs-of-ten")):
        give(services.store, [mia], task, clock())
    assert [each.overdue(due + timedelta(1)) for each in assignments_of(services.store, mia.id)] == [0, 0, 1, 0]
    topics = [do_next_task(services, mia).topic for _ in range(4)]
    assert topics == ["b", "snow-white", "station:teens", "pairs-of-ten"]
    assert done(services.store, mia) == [1, 1, 1, 1]
    assert plan.assigned(services.learner(mia.id)) is None


def test_a_lesson_that_was_not_passed_is_not_done_and_comes_again_tomorrow(services, mia, clock):
    def task_is_next():
        return any(each.part is Part.TASK and not each.done for each in open_today(learner, clock()).errands)

    learner = services.learner(mia.id)
    finish(Round.open(services, mia.id, "placement"))
    give(services.store, [mia], SNOW_WHITE, clock())
    assert task_is_next()
    Lesson.open(services, mia.id, "snow-white").note(0, LessonFinished(tale="snow-white", passed=False))
    assert (done(services.store, mia), task_is_next()) == ([0], False)
    clock.advance(days=1)
    assert task_is_next()


def test_paper_marks_count_unless_they_are_older_than_the_task_or_taken_back(store, mia):
    give(store, [mia], Task(check="a"), MONDAY)
    today, seen = MONDAY.date(), []
    for marks, day in (("+-", today - timedelta(90)), ("++", today), ("", today), ("+", today)):
        enter_paper(store, mia.id, "a", marks, day, MONDAY)
        seen += done(store, mia)
    assert seen == [0, 1, 0, 1]


def test_taking_back_keeps_who_has_done_it_and_the_other_tasks(services, mia):
    store, leo = services.store, services.store.learners.add("Leo", MONDAY)
    for task in (MAKE_10, SNOW_WHITE):
        give(store, [mia, leo], task, MONDAY)
    do_next_task(services, mia)
    assert withdraw(store, [mia, leo], MONDAY, lambda each: each.task == MAKE_10) == [leo]
    assert (done(store, mia), done(store, leo)) == ([1, 0], [0])
    withdraw(store, [mia, leo], MONDAY)
    assert newest_task(store, mia.id).finished
    assert newest_task(store, leo.id) is None


def test_a_child_whom_a_task_does_not_suit_is_skipped(either_store):
    ann, ben = (Diary(either_store, name).learner for name in ("Ann", "Ben"))
    change(either_store, ben, {"level": "straw"}, MONDAY)
    given = give(either_store, [ann, ben], Task(range=Range.CROSS_10), MONDAY)
    assert given == ([ann], {"“Crossing 10” needs numbers over 10, and “Largest sum” is set to 10.": [ben]})
    assert (done(either_store, ann), done(either_store, ben)) == ([0], [])


def test_the_list_stays_short_and_holds_no_task_twice(store, mia):
    for rounds in (1, *range(1, MOST_OPEN + 1)):
        assert give(store, [mia], MAKE_10._replace(rounds=rounds), MONDAY).to == [mia]
    assert "full" in str(give(store, [mia], SNOW_WHITE, MONDAY).skipped)
    assert len(done(store, mia)) == MOST_OPEN


@pytest.mark.parametrize("task", [Task(tale="x"), Task(station="x"), Task(check="x"), Task(station="counting")])
def test_what_does_not_exist_is_refused(store, mia, task):
    with pytest.raises(Refusal, match="There"):
        give(store, [mia], task, MONDAY)


@pytest.mark.parametrize("largest", ["5", "10"])
def test_no_task_becomes_impossible_when_max_is_lowered(services, largest):
    tasks = [Task(range=each) for each in (Range.MAKE_10, Range.TEENS, Range.TAKE_AWAY)]
    tasks += [Task(tale=name) for name in all_lessons() if name in (*stations(), "snow-white")]
    for task in [*tasks, Task(station="big-doubles"), Task(check="a")]:
        child = services.store.learners.add("Mia", MONDAY)
        give(services.store, [child], task, MONDAY)
        change(services.store, child, {"max": largest}, MONDAY)
        do_next_task(services, child)
        change(services.store, child, {"max": "20"}, MONDAY)
        assert done(services.store, child) == [1], task


def test_each_task_of_format_1_replaced_the_one_before(store):
    diary = Diary(store).note(RoundFinished(range="make-10")).note(Assigned(tale="snow-white"))
    diary.note(Assigned(range="make-10", rounds=2)).wait(1).note(RoundFinished(range="make-10"))
    give(store, [diary.learner], SNOW_WHITE, diary.time)
    assert [(each.range, each.done) for each in assignments_of(store, diary.learner.id)] == [("make-10", 1), (None, 0)]
    finish(Round.open(Services(store, lambda: diary.time), diary.learner.id, "make-10"))
    assert done(store, diary.learner) == [2, 0]
    diary.note(Assigned())
    assert done(store, diary.learner) == [0]
    withdraw(store, [diary.note(Assigned(range="to-5", rounds=1)).learner], diary.time)
    assert done(store, diary.note(RoundFinished(range="to-5")).learner) == []


@pytest.mark.parametrize("format_1", [False, True])
def test_after_a_round_in_2099_earlier_rounds_do_not_count_for_a_task_from_school(services, mia, tmp_path, format_1):
    today = services.now()
    for now in (datetime(2099, 1, 1, tzinfo=today.tzinfo), today - timedelta(days=1)):
        finish(Round.open(Services(services.store, lambda now=now: now), mia.id, "make-10"))
    with Store(tmp_path / "school") as school:
        school.learners.add("Mia", today, learner_id=mia.id)
        if format_1:
            school.events.add(mia.id, Assigned(range="make-10", rounds=1), today)
        else:
            give(school, [mia], MAKE_10, today)
        back_up(school, tmp_path / "mia.tenpigs", today)
    restore(services.store, tmp_path / "mia.tenpigs")
    assert done(services.store, mia) == [0]
    do_next_task(services, mia)
    assert done(services.store, mia) == [1]
