import json
import re
from datetime import timedelta

import pytest

from content.ranges import Range
from content.stations import stations
from lessons.mistakes import Mistake
from lessons.skills import facts_of
from tests.support.results import MONDAY, Diary, everyone
from trainer.practice.assignments import Task, give
from trainer.reports.advice import groups_in
from trainer.reports.build import build_report
from trainer.reports.flags import GUESSING
from trainer.reports.formats import render
from trainer.reports.goals import GOALS
from trainer.reports.period import Period
from trainer.store.departures import remove_learners
from trainer.store.events import RoundFinished, StationNoted


def names(children):
    return [child.learner.name for child in children]


@pytest.fixture
def report(either_store):
    def child(name, time=MONDAY):
        return Diary(either_store, name, "1B", time)

    ann, ben = child("Ann").struggle(), child("Ben").struggle().answer("9 + 7", 15, times=5)
    cem = child("Cem").answer("8 + 5", times=20)
    child("Dot").answer("2 + 3", times=10).answer("2 + 3", 99, times=10, mashed=True)
    child("Eve", MONDAY - timedelta(days=6)).answer("2 + 3")
    child("Fay")
    give(either_store, [ann.learner, ben.learner, cem.learner], Task(range=Range.CROSS_10, rounds=2), MONDAY)
    for diary in (ann, ann, ben):
        diary.note(RoundFinished(range="cross-10"))
    return everyone(either_store)


def test_a_class_finds_who_needs_what(report):
    (group,) = report.classes
    assert (names(group.needing_help), names(GUESSING.among(group.children))) == (["Ben", "Ann"], ["Dot"])
    assert names(group.idle) == ["Eve", "Fay"]
    shared = {finding: names(children) for finding, children in group.groups.items()}
    assert shared == {Range.CROSS_10: ["Ann", "Ben"], Mistake.ONE_LESS: ["Ann", "Ben"]}
    missed = [(str(each.fact), each.missed_by, each.asked_of) for each in group.missed_facts]
    assert missed == [("8 + 6", 2, 2), ("8 + 5", 2, 3), ("9 + 7", 1, 1)]


def test_the_page_leads_with_who_needs_help_and_shows_who_has_done_the_assignment(report):
    text = render(report, "text").decode()
    in_order = [
        "Who needs help",
        "Ben — “Up through ten”: 17 of the last 25 wrong",
        "Dot: 10 of the last 20 answers look like guesses.",
        "Not in this period: Fay",
        "Not for 7 days or more: Eve (9 Sep 2025)",
        "Done by 1 of 3: Ann",
        "Not yet: Ben (1 of 2), Cem",
        "Mistakes by number range",
    ]
    assert sorted(in_order, key=text.index) == in_order


def test_everyone_is_reported_class_by_class(store):
    for name, class_name in (("Ann", None), ("Ben", "2A"), ("Cem", "1b"), ("Dot", "1B")):
        Diary(store, name, class_name)
    report = everyone(store)
    assert [(group.name, names(group.children)) for group in report.classes] == [
        ("1b", ["Cem", "Dot"]),
        ("2A", ["Ben"]),
        (None, ["Ann"]),
    ]
    assert "Nobody has many mistakes" not in render(report, "text").decode()


def test_classes_are_in_a_dictionarys_order(store):
    in_order = ["2 B", "10A", "Écureuils", "Foxes", "Еноты", "Ёрши", "Жуки", "Ирисы", "Йоги"]
    for name in sorted(in_order):
        Diary(store, "Ann", name)
    assert [group.name for group in everyone(store).classes] == [each.name for each in store.classes.all()] == in_order


def test_the_groups_to_act_on(store):
    for name in ("Ann", "Ben"):
        Diary(store, name, "1B").struggle()
    Diary(store, "Cem", "2A").struggle().answer("5 − 3", 7, times=10)
    Diary(store, "Dot", "2A").answer("4 + 3", times=30, seconds=19)
    Diary(store, "Eve", "2A").place("doubles").answer("2 + 3").note(StationNoted(station="doubles", why="stuck"))
    report = everyone(store)
    assert [(each.title, names(each.children), each.station) for each in groups_in(report)] == [
        ("Need help", ["Cem", "Ann", "Ben", "Eve"], None),
        ("Gap at “Parts of five”", ["Cem"], "parts-of-five"),
        ("Gap at “Doubles”", ["Eve"], "doubles"),
        ("Gap at “Up through ten”", ["Ann", "Ben"], "up-through-ten"),
        ("One too few", ["Ann", "Ben", "Cem"], None),
        ("Right, but slow", ["Dot"], None),
    ]
    assert "Eve — stuck at “Doubles” since 15 Sep" in render(report, "text").decode()
    in_spring = render(everyone(store, MONDAY + timedelta(days=200)), "text").decode()
    assert "Eve — " not in in_spring
    second = json.loads(render(report, "json"))["classes"][1]
    assert (second["slow"], second["stalled"]) == ([report.children[3].learner.id], [])


def test_the_class_and_the_school_show_growth_stations_and_goals_by_name(store):
    parts = facts_of(stations()["parts-of-five"])
    Diary(store, "Ann", "1B").place("doubles").come_to_know(parts[:2]).wait(28).come_to_know(GOALS[2].facts).wait(
        1
    ).learn(GOALS[2].facts, 4)
    Diary(store, "Ben", "1B").come_to_know(parts[:4])
    Diary(store, "Cem", "2A").wait(31).know(GOALS[2].facts)
    report = everyone(store, MONDAY + timedelta(days=36))
    assert [(month.month, month.learnt) for month in report.classes[0].months] == [("2025-09", 3), ("2025-10", 6)]
    school, first, _second = (" ".join(page.split()) for page in re.split("\nClass ", render(report, "text").decode()))
    assert "Knows the pairs that make 10 — 1B: Ann; 2A: Cem 2 of 3" in school
    assert "Knows the pairs that make 10 — Ann 1 of 2" in first
    assert re.search("Ann Doubles 7 7 . 7 – Ben – 4 4", first)
    assert "Doubles — 1B: Ann" in school
    assert "Sep 2025 3 Oct 2025 4" in school


def test_a_check_ups_score_stands_with_its_form_and_total_beside_its_task_too(store, tenpigs):
    ann, ben = Diary(store, "Ann", "1B"), Diary(store, "Ben", "1B")
    give(store, [ann.learner, ben.learner], Task(check="b"), MONDAY)
    ann.check("b", "4-")
    text = " ".join(render(everyone(store), "text").decode().split())
    assert "Who needs help ────────────── Ann — weak check-up (B: 3 of 30)" in text
    assert "Check-up B (given 15 Sep). Done by 1 of 2: Ann (3 of 30 right)" in text
    assert "Ann (1B): Check-up B: done, 3 of 30 right" in tenpigs("assign", "--list").out


def test_in_the_holidays_one_sentence_stands_for_every_name(store):
    for name in ("Ann", "Ben"):
        Diary(store, name).answer("2 + 3")
    text = render(everyone(store, MONDAY + timedelta(days=7)), "text").decode()
    assert "Not for 7 days or more: everyone. The last answer was on 15 Sep 2025" in text


def test_namesakes_can_be_told_apart(store):
    first = store.learners.add("Ben", MONDAY, class_name="1B", school_id="17")
    second, other = (store.learners.add("Ben", MONDAY + timedelta(1), class_name=name) for name in ("1B", "2A"))
    assert everyone(store).names == {first.id: "Ben 1", second.id: "Ben 2", other.id: "Ben"}


def test_progress_is_told_and_a_child_removed_meanwhile_is_left_out(store):
    ann, ben, cem = (Diary(store, name).learner for name in ("Ann", "Ben", "Cem"))
    told = []

    def progress(done, total):
        told.append((done, total))
        if done == 1:
            remove_learners(store, [ben])

    assert names(build_report(store, [ann, ben, cem], Period(), MONDAY, progress).children) == ["Ann", "Cem"]
    assert told == [(1, 3), (2, 3), (3, 3)]


@pytest.mark.parametrize("station", stations())
def test_the_task_suggested_for_any_gap_can_be_given(store, station):
    diary = Diary(store).place(station).answer("2 + 3").note(StationNoted(station=station, why="stuck"))
    (gap,) = (each for each in groups_in(everyone(store)) if each.station)
    assert give(store, [diary.learner], gap.task, MONDAY).to == [diary.learner]
