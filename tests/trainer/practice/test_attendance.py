import pytest

from content.ranges import Range
from lessons.answers import Activity
from trainer.practice.assignments import Task, give
from trainer.practice.attendance import Presence, Visit, attendance
from trainer.practice.cards.sitting import CardGame
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.practice.sitting import Reply, Services
from trainer.store.events import DayFinished, DayPlanned


@pytest.fixture
def services(either_store, clock):
    return Services(either_store, clock)


class Tablet:
    def __init__(self, services, name="Mia", child=None, tablet=""):
        self.services, self.child = services, child or services.store.learners.add(name, services.now())
        self.visit = Visit(services, self.child.id, tablet)

    def play(self, times=0, off_by=0, topic=None):
        self.round = Round.open(self.services, self.child.id, topic)
        self.visit.move(self.round.saved.id)
        self.answer(times, off_by)
        return self

    def answer(self, times=1, off_by=0):
        for _ in range(times):
            self.round.answer(Reply(self.round.asking.question.expected + off_by))

    @property
    def seen(self):
        return attendance(self.services.store, [self.child], self.services.now())[0]


def test_those_who_need_the_teacher_come_first(services):
    absent = services.store.learners.add("Absent", services.now())
    working, finished, stuck = Tablet(services).play(2), Tablet(services).play(10), Tablet(services).play(2, off_by=1)
    listed = attendance(services.store, [absent, working.child, finished.child, stuck.child], services.now())
    assert [(each.child, each.status, each.right, each.answers) for each in listed] == [
        (stuck.child, Presence.STUCK, 0, 1),
        (finished.child, Presence.FINISHED, 10, 10),
        (working.child, Presence.WORKING, 2, 2),
        (absent, Presence.ABSENT, 0, 0),
    ]
    assert (listed[0].activity, listed[0].asking) == (Activity.ROUND, stuck.round.asking)


def test_one_miss_is_not_stuck_but_a_run_of_them_is(services):
    mia, seen = Tablet(services).play(), []
    for _ in range(3):
        mia.answer(off_by=1)
        seen.append(mia.seen.status)
        mia.answer()
    assert seen == [Presence.WORKING, Presence.WORKING, Presence.STUCK]


def test_silence_is_first_stuck_then_away_and_tomorrow_starts_afresh(services, clock):
    playing, in_the_menu, seen = Tablet(services).play(), Tablet(services), []
    for minutes in (1, 1, 13, 24 * 60):
        clock.advance(minutes=minutes, seconds=1)
        seen.append((playing.seen.status.name, in_the_menu.seen.status.name))
    assert seen == [("WORKING", "CHOOSING"), ("STUCK", "IDLE"), ("AWAY", "AWAY"), ("ABSENT", "ABSENT")]


def test_a_child_frozen_at_yesterdays_question_is_stuck_at_it(services, clock):
    child = Tablet(services).play(3).child
    clock.advance(days=1)
    mia = Tablet(services, child=child).play()
    clock.advance(minutes=3)
    assert mia.seen[1:] == (Presence.STUCK, Activity.ROUND, mia.round.asking, 3, 0, 0)


def test_a_child_who_has_left_or_whose_time_is_up_is_not_stuck(services, clock):
    leaving, sleepy = Tablet(services).play(2, off_by=1), Tablet(services).play()
    leaving.visit.move(None, gone=True)
    change(services.store, sleepy.child, {"minutes": "1"}, clock())
    for _ in range(3):
        clock.advance(seconds=30)
        sleepy.answer(off_by=1)
    assert (leaving.seen.status, leaving.seen.asking, sleepy.seen.status) == (Presence.LEFT, None, Presence.TIME_UP)


def test_the_old_window_closing_after_a_reload_is_not_leaving(services, clock):
    old = Tablet(services, tablet="same").play(1)
    clock.advance(seconds=1)
    new = Tablet(services, child=old.child, tablet="same").play()
    old.visit.move(None, gone=True)
    assert new.seen.status is Presence.WORKING


@pytest.mark.parametrize("goes_into_her_round", [False, True])
def test_a_second_tablet_that_signs_in_by_mistake_changes_nothing(services, clock, goes_into_her_round):
    ruby = Tablet(services).play(1)
    clock.advance(seconds=5)
    wrong = Tablet(services, child=ruby.child)
    if goes_into_her_round:
        wrong.play()
    assert ruby.seen.status is Presence.WORKING
    wrong.visit.move(None, gone=True)
    assert ruby.seen.status is Presence.WORKING
    ruby.visit.move(None, gone=True)
    clock.advance(minutes=3)
    assert ruby.seen.status is Presence.LEFT


def test_a_tablet_whose_host_was_switched_off_is_not_there_twice(services, clock):
    before = Tablet(services, tablet="same").play(1)
    clock.advance(minutes=1)
    after = Tablet(services, child=before.child, tablet="same").play(1)
    after.visit.move(None, gone=True)
    clock.advance(minutes=3)
    assert after.seen.status is Presence.LEFT


def test_a_child_in_a_new_game_is_working_and_so_is_a_friend_at_the_same_tablet(services):
    mia, leo = Tablet(services).play(10), services.store.learners.add("Leo", services.now())
    mia.visit.move(CardGame.open(services, [mia.child.id, leo.id]).saved.id)
    assert [each.status for each in attendance(services.store, [mia.child, leo], services.now())] == [
        Presence.WORKING
    ] * 2
    mia.visit.move(None)
    assert attendance(services.store, [leo], services.now())[0].status is Presence.LEFT


def test_with_a_task_only_that_task_is_finishing(services):
    mia = Tablet(services)
    give(services.store, [mia.child], Task(range=Range.MAKE_10), services.now())
    assert mia.play(10).seen.status is Presence.CHOOSING
    assert mia.play(10, topic="make-10").seen.status is Presence.FINISHED


def test_a_day_that_is_begun_is_finished_only_at_its_end(services):
    mia = Tablet(services)
    services.store.events.add(mia.child.id, DayPlanned(station="counting"), services.now())
    assert mia.play(10).seen.status is Presence.CHOOSING
    services.store.events.add(mia.child.id, DayFinished(), services.now())
    assert mia.seen.status is Presence.FINISHED
    give(services.store, [mia.child], Task(check="a"), services.now())
    assert mia.seen.status is Presence.CHOOSING


def test_a_round_played_in_2099_spoils_nothing(services, clock):
    today, clock.time = clock.time, clock.time.replace(year=2099)
    child = Tablet(services).play(10).child
    clock.time = today
    Tablet(services, child=child).play(10)
    clock.advance(days=1)
    mia = Tablet(services, child=child)
    assert (mia.seen.status, mia.seen.answers) == (Presence.CHOOSING, 0)
    mia.play(2)
    clock.advance(minutes=3, seconds=1)
    assert (mia.seen.status, mia.seen.quiet_minutes, mia.seen.answers) == (Presence.STUCK, 3, 2)
