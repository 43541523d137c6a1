from datetime import date, datetime, timedelta

import pytest

from content.errors import Refusal
from content.ranges import Range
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
    catch_up,
    give,
    tasks_ruled_out,
    withdraw,
)
from trainer.practice.check import Check, enter_paper
from trainer.practice.lesson import Lesson
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.practice.today import DayPart, open_today
from trainer.store import Store
from trainer.store.events import Assigned, LessonFinished, RoundFinished, TaskGiven

MAKE_10, SNOW_WHITE = Task(range=Range.MAKE_10), Task(lesson="snow-white")
CROSS_10 = Task(range=Range.CROSS_10)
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
    for task in (SNOW_WHITE, Task(station="teens"), Task(check="b", due=due), Task(lesson="pairs-of-ten")):
        give(services.store, [mia], task, clock())
    assert [each.overdue(due + timedelta(1)) for each in assignments_of(services.store, mia.id)] == [0, 0, 1, 0]
    topics = [do_next_task(services, mia).topic for _ in range(4)]
    assert topics == ["b", "snow-white", "station:teens", "pairs-of-ten"]
    assert done(services.store, mia) == [1, 1, 1, 1]
    assert plan.assigned(services.learner(mia.id)) is None


def test_a_lesson_that_was_not_passed_is_not_done_and_comes_again_tomorrow(services, mia, clock):
    def task_is_next():
        return any(each.part is DayPart.TASK and not each.done for each in open_today(learner, clock()).errands)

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
    assert given == ([ann], {"“Crossing 10” needs numbers over 10, and “Largest sum” is set to 10.": [ben]}, [])
    assert (done(either_store, ann), done(either_store, ben)) == ([0], [])


def test_the_list_stays_short_and_holds_no_task_twice(store, mia):
    for rounds in (1, *range(1, MOST_OPEN + 1)):
        assert give(store, [mia], MAKE_10._replace(rounds=rounds), MONDAY).to == [mia]
    assert "full" in str(give(store, [mia], SNOW_WHITE, MONDAY).skipped)
    assert len(done(store, mia)) == MOST_OPEN


@pytest.mark.parametrize("task", [Task(lesson="x"), Task(station="x"), Task(check="x"), Task(station="counting")])
def test_what_does_not_exist_is_refused(store, mia, task):
    with pytest.raises(Refusal, match="There"):
        give(store, [mia], task, MONDAY)


@pytest.mark.parametrize("largest", ["5", "10"])
def test_a_task_that_a_lowered_max_rules_out_waits_and_is_never_counted_as_done(services, largest):
    store, waited = services.store, []
    tasks = [Task(range=each) for each in (Range.MAKE_10, Range.TEENS, Range.TAKE_AWAY)]
    tasks += [Task(lesson=name) for name in ("snow-white", "one-more", "up-through-ten")]
    for task in [*tasks, Task(station="big-doubles"), Task(check="a")]:
        child = store.learners.add("Mia", MONDAY)
        give(store, [child], task, MONDAY)
        change(store, child, {"max": largest}, MONDAY)
        if plan.assigned(services.learner(child.id)) is None:
            waited.append(task)
            finish(Round.open(services, child.id))
            assert f"not done yet: “Largest sum” is set to {largest}" in newest_task(store, child.id).progress
            change(store, child, {"max": "20"}, MONDAY)
            assert newest_task(store, child.id).progress == "not done yet"
        assert do_next_task(services, child).topic == task.opens[1]
        assert done(store, child) == [1], task
    assert Task(range=Range.TEENS) in waited
    assert SNOW_WHITE not in waited


def test_a_round_that_went_on_with_smaller_sums_does_not_count_and_the_next_task_is_offered(services, mia):
    for task in (CROSS_10, SNOW_WHITE):
        give(services.store, [mia], task, MONDAY)
    begun = Round.open(services, mia.id, "cross-10")
    change(services.store, mia, {"max": "10"}, MONDAY)
    finish(begun)
    assert do_next_task(services, mia).topic == "snow-white"
    assert done(services.store, mia) == [0, 1]


def test_the_school_hears_why_homework_was_not_done_and_when_it_can_be_again(services, mia, tmp_path):
    def carry(source, target):
        back_up(source, tmp_path / "file.tenpigs", MONDAY, [mia], replace=True)
        restore(target, tmp_path / "file.tenpigs")
        return newest_task(target, mia.id)

    school = services.store
    give(school, [mia], CROSS_10, MONDAY)
    with Store(tmp_path / "family") as home:
        carry(school, home)
        change(home, mia, {"max": "10"}, MONDAY)
        finish(Round.open(Services(home, services.now), mia.id))
        assert "set to 10 on the child's other device" in carry(home, school).progress
        finish(Round.open(services, mia.id))
        assert "other device" in newest_task(school, mia.id).as_json()["why_not"]
        assert plan.assigned(services.learner(mia.id)).topic == "cross-10"
        change(home, mia, {"max": "default"}, MONDAY)
        assert tasks_ruled_out(home, [mia], MONDAY) == []
        assert carry(home, school).progress == "not done yet"


def test_a_task_whose_lesson_is_missing_says_so(services, mia):
    services.store.events.add(mia.id, TaskGiven(id="x", tale="teachers-own"), MONDAY)
    finish(Round.open(services, mia.id))
    assert newest_task(services.store, mia.id).progress == "not done yet: it is missing here"


def test_giving_a_task_again_changes_its_date_and_doubles_nothing(services):
    store, friday = services.store, MONDAY.date() + timedelta(4)
    ann, ben, cem, dee = children = [store.learners.add(name, MONDAY) for name in ("Ann", "Ben", "Cem", "Dee")]
    twice = MAKE_10._replace(rounds=2)
    give(store, [ann, ben, cem], twice, MONDAY)
    for child in (ann, ann, ben):
        do_next_task(services, child)
    withdraw(store, [cem], MONDAY)
    given = give(store, children, twice._replace(due=friday), MONDAY + timedelta(1))
    assert (given.to, given.had_it, list(given.skipped.values())) == ([ben, cem, dee], [ben], [[ann]])
    lists = [assignments_of(store, child.id) for child in children]
    assert [[(each.done, each.due) for each in tasks] for tasks in lists] == [[(n, friday)] for n in (2, 1, 0, 0)]
    assert len({tasks[0].id for tasks in lists}) == 1
    give(store, [ann], twice, MONDAY + timedelta(2))
    assert done(store, ann) == [2, 0]


def test_a_late_pupil_gets_only_the_classs_open_tasks(either_store, clock):
    store, today = either_store, clock().date()
    ann = store.learners.add("Ann", clock(), class_name="1A")
    give(store, [ann], Task(range=Range.TO_5), clock(), whole_classes=True)
    do_next_task(Services(store, clock), ann)
    for task in (MAKE_10._replace(due=today), Task(check="a", due=today - timedelta(1)), Task(check="b"), CROSS_10):
        give(store, [ann], task, clock(), whole_classes=True)
    withdraw(store, [ann], clock(), lambda each: each.check == "b")
    give(store, [ann], SNOW_WHITE, clock())
    ben, cem = (store.learners.add(name, clock(), class_name=place) for name, place in (("Ben", "1A"), ("Cem", "1B")))
    for _again in range(2):
        catch_up(store, [ben, cem], clock())
    assert sorted(each.title for each in assignments_of(store, ben.id)) == [CROSS_10.title, MAKE_10.title]
    assert {each[:7] for each in assignments_of(store, ben.id)} < {each[:7] for each in assignments_of(store, ann.id)}
    assert done(store, cem) == []


def test_a_late_pupil_gets_one_days_tasks_in_the_order_of_the_class(store, clock):
    ann, ben = (store.learners.add(name, clock(), class_name="1A") for name in ("Ann", "Ben"))
    tasks = [SNOW_WHITE, CROSS_10, Task(check="a"), MAKE_10, Task(range=Range.TO_5)]
    for task in tasks:
        give(store, [ann], task, clock(), whole_classes=True)
    catch_up(store, [ben], clock())
    assert [each.task for each in assignments_of(store, ben.id)] == tasks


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
def test_after_a_round_in_2099_earlier_rounds_do_not_count_for_a_task_from_school(services, tmp_path, format_1):
    today = services.now()

    def send_home():
        back_up(school, tmp_path / "mia.tenpigs", today, [mia], replace=True)
        restore(services.store, tmp_path / "mia.tenpigs")

    with Store(tmp_path / "school") as school:
        mia = school.learners.add("Mia", today)
        send_home()
        for now in (datetime(2099, 1, 1, tzinfo=today.tzinfo), today - timedelta(days=1)):
            finish(Round.open(Services(services.store, lambda now=now: now), mia.id, "make-10"))
        if format_1:
            school.events.add(mia.id, Assigned(range="make-10", rounds=1), today)
        else:
            give(school, [mia], MAKE_10, today)
        send_home()
    assert done(services.store, mia) == [0]
    do_next_task(services, mia)
    assert done(services.store, mia) == [1]
