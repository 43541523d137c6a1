"""A day that a sibling played counts for nothing, and the child loses nothing by it."""

import json
import re
from datetime import timedelta

import pytest

from content.errors import Refusal
from content.stations import stations
from lessons.skills import all_facts, facts_of
from tests.support.results import MONDAY, Diary
from trainer.practice import rewards
from trainer.practice.check_results import checks_of
from trainer.practice.learner import LearnerState
from trainer.practice.lesson import album_of
from trainer.practice.pieces import pieces_of
from trainer.practice.set_aside import count_again, set_aside
from trainer.practice.today import DayPart, open_today
from trainer.reports.formats import render
from trainer.store.events import CheckFinished, DayPlanned, LessonFinished, StationNoted, TimeSpent

DAY = MONDAY.date()


def siblings_day(diary):
    diary.learn(all_facts()[:80]).note(StationNoted(station="one-more", why="passed")).note(TimeSpent(seconds=600))
    diary.note(LessonFinished(tale="snow-white")).note(CheckFinished(form="a", marks="+" * 30))
    return diary.note(DayPlanned(station="doubles"))


def own_days(diary):
    for _day in range(3):
        diary.wait(1).learn(facts_of(stations()["one-more"])[:4]).answer("3 + 2", 4, times=4)
    return diary


def figures(diary):
    [child] = json.loads(re.sub(rb"Mia \d", b"Mia", render(diary.report(), "json")))["learners"]  # a namesake's number
    return {key: value for key, value in child.items() if key not in ("id", "set_aside")}


def test_the_report_is_that_of_a_child_who_never_had_the_day_and_undoing_brings_it_back(either_store):
    mia, alone = own_days(siblings_day(Diary(either_store))), own_days(Diary(either_store))
    alone.time, with_it = mia.time, figures(mia)

    assert set_aside(either_store, mia.learner, DAY, mia.time) == 240
    assert figures(mia) == figures(alone) != with_it
    assert "Set aside, and not counted: 15 Sep." in " ".join(render(mia.report(), "text").decode().split())

    count_again(either_store, mia.learner, DAY, mia.time)
    assert figures(mia) == with_it


def test_an_open_window_forgets_the_day_and_keeps_its_stars_pieces_and_cards(store):
    mia = siblings_day(Diary(store)).wait(1).learn(all_facts()[:80]).wait(1)
    window = LearnerState(store, mia.learner.id)

    def earned():
        pieces = pieces_of(window)
        return rewards.stars(window), pieces, album_of(window, mia.time).finished

    before = earned()
    for day in (DAY, DAY + timedelta(1)):
        set_aside(store, mia.learner, day, mia.time)
    assert earned() == before
    assert not any(window.model.knows(fact, mia.time.timestamp()) for fact in all_facts())
    assert open_today(window, mia.time).errands[0].part is DayPart.PLACEMENT


def test_the_real_child_may_play_later_on_the_same_day(store):
    mia = siblings_day(Diary(store))
    set_aside(store, mia.learner, DAY, mia.time)
    assert open_today(LearnerState(store, mia.learner.id), mia.time).errands[0].part is DayPart.PLACEMENT
    assert mia.answer("1 + 1", times=2).note(TimeSpent(seconds=120)).child().sums.answers == 2
    assert (mia.child().minutes, LearnerState(store, mia.learner.id).sums_today(mia.time)) == (2, 2)


def test_marks_from_paper_that_were_entered_on_that_day_stay(store):
    mia = siblings_day(Diary(store)).check("b", "4").wait(1)
    set_aside(store, mia.learner, DAY, mia.time)
    assert [each.form for each in checks_of(store, mia.learner.id)] == ["b"]


def test_a_day_without_answers_and_one_that_counts_already_are_refused(store):
    mia = Diary(store).answer("1 + 1")
    with pytest.raises(Refusal, match="Mia gave no answers on 2025-09-16"):
        set_aside(store, mia.learner, DAY + timedelta(1), mia.time)
    with pytest.raises(Refusal, match="2025-09-15 is not set aside"):
        count_again(store, mia.learner, DAY, mia.time)


def test_the_command_keeps_the_log_and_its_choice_travels_in_a_backup(store, tenpigs, tmp_path):
    own_days(siblings_day(Diary(store)))
    log, elsewhere = tenpigs("answers", "export").out, ("--home", tmp_path / "new")

    def sums(*home):
        return json.loads(tenpigs(*home, "report", "--format", "json").out)["learners"][0]["sums"]["answers"]

    def carry():
        tenpigs("backup", tmp_path / "stick")
        assert tenpigs(*elsewhere, "restore", tmp_path / "stick").code == 0

    carry()
    assert "no longer count: 240" in tenpigs("answers", "set-aside", "--learner", "Mia", "--day", "15.09.2025").err
    carry()
    assert (sums(), sums(*elsewhere), tenpigs("answers", "export").out) == (48, 48, log)
    assert tenpigs("answers", "set-aside", "--learner", "Mia", "--day", DAY, "--undo").code == 0
    carry()
    assert (sums(), sums(*elsewhere)) == (288, 288)
