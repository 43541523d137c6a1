import pytest

from content.ranges import Range
from lessons.answers import Activity
from trainer.practice.assignments import assign_rounds
from trainer.practice.attendance import Status, attendance
from trainer.practice.round import Round
from trainer.practice.sitting import Reply, Room
from trainer.store.events import Happened


@pytest.fixture
def room(either_store, clock):
    return Room(either_store, clock)


def joined(room, name="Mia"):
    child = room.store.learners.add(name, room.now())
    room.store.events.add(child.id, Happened.JOINED, {}, room.now())
    return child


def status(room, child):
    return attendance(room.store, [child], room.now())[0].status


def answer(sitting, times=1, off_by=0):
    for _ in range(times):
        sitting.answer(Reply(sitting.asking.question.expected + off_by))


def test_those_who_need_the_teacher_come_first(room):
    absent = room.store.learners.add("Absent", room.now())
    working, finished, stuck = (joined(room, name) for name in ("Working", "Finished", "Stuck"))
    answer(Round.open(room, working.id), 2)
    answer(Round.open(room, finished.id), 10)
    answer(hard := Round.open(room, stuck.id), 2, off_by=1)
    listed = attendance(room.store, [absent, working, finished, stuck], room.now())
    assert [(each.child, each.status, each.right, each.answers) for each in listed] == [
        (stuck, Status.STUCK, 0, 1),
        (finished, Status.FINISHED, 10, 10),
        (working, Status.WORKING, 2, 2),
        (absent, Status.ABSENT, 0, 0),
    ]
    assert (listed[0].activity, listed[0].asking) == (Activity.ROUND, hard.asking)


def test_one_miss_is_not_stuck_but_a_run_of_them_is(room):
    mia = joined(room)
    sitting, seen = Round.open(room, mia.id), []
    for _ in range(3):
        answer(sitting, off_by=1)
        seen.append(status(room, mia))
        answer(sitting)
    assert seen == [Status.WORKING, Status.WORKING, Status.STUCK]


def test_silence_is_first_stuck_then_away_and_tomorrow_starts_afresh(room, clock):
    mia, seen = joined(room), []
    Round.open(room, mia.id)
    for minutes in (1, 1, 13, 24 * 60):
        clock.advance(minutes=minutes, seconds=1)
        seen.append(status(room, mia))
    assert seen == [Status.WORKING, Status.STUCK, Status.AWAY, Status.ABSENT]


def test_with_a_task_only_that_task_is_finishing(room):
    mia = joined(room)
    assign_rounds(room.store, [mia], Range.MAKE_10, 1, room.now())
    answer(Round.open(room, mia.id), 10)
    assert status(room, mia) is Status.WORKING
    answer(Round.open(room, mia.id, Range.MAKE_10), 10)
    assert status(room, mia) is Status.FINISHED
