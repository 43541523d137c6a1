"""Work from a home whose clock is wrong is counted, and changes nothing in the weeks before it."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from lessons.skills import all_facts
from tests.support.results import Diary
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.imports.answer_import import import_log
from trainer.imports.answer_log import read_log
from trainer.imports.table import TableFile
from trainer.reports.formats import render
from trainer.store import Store
from trainer.store.events import CheckFinished

TERM = datetime(2026, 9, 7, 9, tzinfo=UTC)
LAST_DAY = date(2026, 11, 5)
WRONG = {"1970": -20_700, "2020": -2400, "a year ahead": 425, "2099": 26_400}
wrong_clocks = pytest.mark.parametrize("wrong", [TERM + timedelta(days) for days in WRONG.values()], ids=WRONG)


def nine_weeks(store):
    """Each week, eight more facts are missed on Monday and right on the next three days."""
    diary = Diary(store, time=TERM)
    for week in range(9):
        facts = [fact for fact in all_facts() if fact.right > 1 and fact.result][week * 8 :][:8]
        diary.learn(facts, times=1, given=None)
        for _day in range(3):
            diary.wait(1).learn(facts, times=1)
        diary.wait(4)
    return diary.wait(-3)


def figures(diary, **period):
    return json.loads(render(diary.report(**period), "json"))["learners"][0]


def history(diary):
    now, past = figures(diary), figures(diary, until=date(2026, 10, 15))
    del past["next_lesson"], past["next_steps"]  # these are always today's
    return (
        past,
        now["learnt"],
        now["growth"][:-1],
        now["known"]["then"],
        now["last_day"],
        now["idle"],
        now["days"],
        now["weeks"][:-1],
    )


def restored(mia, wrong, tmp_path, knows_school_work=True):
    with Store(tmp_path / "family") as family:
        if knows_school_work:
            back_up(mia.store, tmp_path / "stick", mia.time)
            restore(family, tmp_path / "stick", now=mia.time)
        else:
            family.learners.add("Mia", mia.time, learner_id=mia.learner.id)
        for answer in at_home(mia, wrong, tmp_path):
            family.answers.append(answer)
        family.events.add(mia.learner.id, CheckFinished(form="a", marks="+" * 30), wrong)
        back_up(family, tmp_path / "stick", wrong)
    restore(mia.store, tmp_path / "stick", now=mia.time)


def at_home(mia, wrong, tmp_path):
    with Store(tmp_path / "scratch") as scratch:
        diary = Diary(scratch, time=wrong).answer("1 + 1", times=10)
        return [each._replace(learner_id=mia.learner.id) for each in scratch.answers.of(diary.learner.id)]


def restored_alone(mia, wrong, tmp_path):
    restored(mia, wrong, tmp_path, knows_school_work=False)


def imported(mia, wrong, tmp_path):
    rows = "".join(f"Mia,{(wrong + timedelta(seconds=n)).isoformat()},1 + 1,2\n" for n in range(10))
    (tmp_path / "log.csv").write_text(f"learner,time,question,answer\n{rows}")
    import_log(mia.store, read_log(TableFile.file(tmp_path / "log.csv"), None), mia.time)


@wrong_clocks
@pytest.mark.parametrize("arrive", [restored, restored_alone, imported])
def test_ten_answers_from_home_rewrite_no_history_and_neither_make_nor_hide_idleness(store, tmp_path, arrive, wrong):
    mia = nine_weeks(store)
    before, sums = history(mia), mia.child().sums.answers
    arrive(mia, wrong, tmp_path)

    assert history(mia) == before
    child = mia.child()
    assert (child.sums.answers, child.misdated, child.idle, child.last_day) == (sums + 10, 10, False, LAST_DAY)
    assert {each.day for each in child.checks} <= {LAST_DAY}
    assert mia.wait(10).child().idle


@wrong_clocks
def test_they_stay_in_their_place_as_the_child_goes_on_and_the_years_pass(store, tmp_path, wrong):
    mia = nine_weeks(store)
    imported(mia, wrong, tmp_path)
    mia.wait(1).answer("2 + 1").wait(3).answer("2 + 1").wait(400)
    assert (mia.child().last_day, mia.child(since=LAST_DAY + timedelta(1)).sums.answers) == (date(2026, 11, 10), 2)


def test_a_clock_that_fell_back_by_some_weeks_for_a_day_adds_nothing_to_that_week(store, tmp_path):
    mia = nine_weeks(store)
    before = history(mia)
    for answer in at_home(mia, TERM + timedelta(14), tmp_path):
        store.answers.append(answer)
    assert history(mia) == before


@wrong_clocks
def test_a_child_with_only_wrong_dates_keeps_the_days_apart_and_ends_at_enrolment(store, wrong):
    mia = Diary(store, time=TERM)
    Diary(store, mia.learner, time=wrong).answer("1 + 1").wait(2).answer("1 + 1")
    assert (mia.child().days, mia.child().last_day, mia.child().idle) == (2, TERM.date(), False)


def test_an_old_log_a_summers_pause_and_a_flight_to_the_west_are_believed(store, tmp_path):
    mia = Diary(store, time=TERM)
    imported(mia, datetime(2020, 3, 2, tzinfo=UTC), tmp_path)
    assert (mia.child().last_day, mia.child().misdated) == (date(2020, 3, 2), 0)
    ben = Diary(store, "Ben", time=TERM).answer("1 + 1").wait(100).answer("1 + 1")
    for answer in at_home(ben, ben.time - timedelta(1), tmp_path):
        store.answers.append(answer)
    assert (ben.child().days, ben.child().misdated) == (3, 0)
