"""What reports say of stories and of sums to 100."""

import json

from content.stations import stations
from lessons.questions import cases_of
from lessons.skills import sums_of
from tests.support.children import smaller_from_larger
from tests.support.results import Diary, everyone
from trainer.reports.child_page import child_page
from trainer.reports.formats import render
from trainer.reports.opening import opening
from trainer.store.events import LessonFinished


def at(station):
    return sums_of(stations()[station])


def titles_on_paper(diary):
    report = diary.report()
    return [section.title for row in child_page(report.children[0], report).rows for section in row]


def test_a_type_of_story_can_be_hard_at_a_station_that_is_not(store):
    diary = Diary(store).place("doubles").note(LessonFinished(tale="what-happened"))
    for story in cases_of("join-start")[:10]:
        diary.answer(story, story.expected + 4 + story.largest % 3)
    diary.know(cases_of("join-result")[:20])
    assert diary.child().gaps == []
    assert opening(diary.child())[1:] == [
        "Stories of the type “Some come: how many at first?” are hard: 10 of the last 10 answers were wrong.",
        "At home: hide what there was at first under a cup, act the story out, and then play it backwards.",
    ]
    (child,) = json.loads(render(diary.report(), "json"))["learners"]
    stories = {name: (each["answers"], each["wrong"]) for name, each in child["stories"].items()}
    assert stories == {"join-result": (40, 0), "join-start": (10, 10)}
    Diary(store, "Ben")
    assert "how many at first? 10 ! 100% Mia" in " ".join(render(everyone(store), "text").decode().split())


def test_a_page_past_twenty_is_about_sums_to_100_and_stories(store):
    diary = Diary(store).place("doubles").learn(cases_of("join-result")[:3], 1)
    assert "Each fact" in titles_on_paper(diary)
    diary.place("next-ten")
    for station in ("tens-and-ones", "whole-tens", "ten-more"):
        diary.learn(at(station)[:4], 1, given=None)
        diary.wait(1).learn(at(station)[4:14], 1).wait(1).learn(at(station)[14:19], 1)
    assert {"Stories, by type", "Each fact"} & set(titles_on_paper(diary)) == {"Stories, by type"}
    text = " ".join(render(diary.report(), "text").decode().split())
    assert "is working on “To the next ten”, and has been seen to know 3 of the 9 kinds of sum up to 100." in text
    assert "Hard at first, and known now: “Ten more, ten less”, “Whole tens”, “Tens and ones”" in text
    assert "Works with tens and ones ✓ reached" in text
    assert "within 5" not in text


def test_a_habit_past_twenty_has_advice_with_numbers_of_that_size_and_the_class_page_names_it(store):
    diary = Diary(store)
    for question in at("big-minus")[:6]:
        diary.answer(question, smaller_from_larger(question))
    assert "71 − 38 is 71, 41, 40, 33" in opening(diary.child())[2]
    Diary(store, "Ben")
    assert "Takes the smaller digit from the larger — Mia (" in " ".join(
        render(everyone(store), "text").decode().split()
    )


def test_check_ups_of_different_years_are_not_compared(store):
    Diary(store, "Ben")
    diary = Diary(store).check("a", "0").wait(1).check("d", "16-").wait(1).check("e", "22-")
    text = " ".join(render(everyone(store, diary.time), "text").decode().split())
    assert "D: 15 of 30 → E: 21 of 30" in text
    assert "A: 30 of 30" not in text
