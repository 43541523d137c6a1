"""A teacher's year, and what is done from the report's page."""

import json
import sys
from datetime import date

import pytest

from content.stations import stations
from lessons.questions import read_sum
from lessons.skills import facts_of, station_of
from tests.support.corner import at_home, in_corner
from tests.support.results import Diary
from trainer.practice.assignments import assignments_of
from trainer.practice.check_results import checks_of


async def take_task(services, name, knows_up_to="to-twenty"):
    """The child comes in and takes the highlighted choice until the task is done."""
    (child,) = services.store.learners.named(name)
    async with at_home(services) as screen:
        await screen.tap(name)
        for _ in range(100):
            if all(task.finished for task in assignments_of(services.store, child.id)):
                return
            if question := screen.question:
                line, right = question
                is_new = station_of(read_sum(line.removesuffix(" = ?"))).order > stations()[knows_up_to].order
                services.now.advance(seconds=5)
                await screen.pilot.press(*str(right + (is_new and "Check-up" in screen.text)), "enter")
            else:
                await screen.pilot.press("enter")
        raise AssertionError(f"The task was not finished:\n{screen.text}")


@pytest.mark.slow
async def test_a_year_from_the_class_list_to_moving_up(services, store, clock, papers, tenpigs):
    async with in_corner(services) as teacher:
        await teacher.tap("Class list", "Paste a list")
        await teacher.paste("Name\tClass\nAnn\t1A\nBen\t1A\nCem\t1A")
        await teacher.tap("Preview", "Add them", "Esc", "Report", "Class 1A")
        await teacher.tap("Check-ups", "on screen", "Check-up A", "Check-up A", "No due date")
        assert "Assigned to 3 children." in teacher.text
    await take_task(services, "Ann", "parts-of-five")
    ann, ben, cem = store.learners.in_class("1A")
    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Class 1A", "Check-ups", "Enter marks", "Check-up A", "Ben")
        await teacher.fill_in("2 8-")
        assert "6 of 30 right. Five misses running end a check-up" in teacher.words
        await teacher.press("enter")
        await teacher.fill_in("19")
        await teacher.tap("Correct the numbers")
        await teacher.press("end", "minus", "enter", "enter")
        assert "Ben 6 of 30 2 8-12 Cem 18 of 30 19-23" in teacher.words

    # An autumn of practice, in which Ann and Ben find the pairs of ten hard.
    clock.advance(days=10)
    pairs = facts_of(stations()["pairs-of-ten"])
    for child in (ann, ben, cem):
        diary = Diary(store, child, time=clock()).place("two-more").learn(facts_of(stations()["parts-of-five"]))
        diary.learn(pairs[1:6], given=9) if child != cem else diary.learn(pairs[1:6])
    clock.advance(hours=1)
    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Class 1A", "Groups", "Gap at “Pairs of ten”", "Give a task")
        await teacher.tap("2 rounds of “Pairs of ten”", "In a week")
        assert "Assigned to 2 children." in teacher.text
    await take_task(services, "Ann")
    done = [[task.finished for task in assignments_of(store, child.id)] for child in (ann, ben, cem)]
    assert done == [[True, True], [True, False], [True]]

    clock.advance(days=230)
    for child in (ann, ben, cem):
        Diary(store, child, time=clock()).learn(pairs, times=4).learn(facts_of(stations()["doubles"]))
    clock.advance(hours=1)
    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Ann (1A)", "Check-ups", "on screen", "Check-up B", "Check-up B", "No due date")
    await take_task(services, "Ann", "teens")

    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Ann (1A)")
        assert "of the 187 number facts" in teacher.words
        await teacher.tap("Someone else", "Class 1A", "Save or print", "JSON", "OK", "Close")
        assert "Nobody has many mistakes" in teacher.words
        await teacher.tap("Esc", "Classes", "1A", "Move up to 2A", "Move up", "Esc", "Report", "Class 2A")
        assert "children practised: 3 of 3" in teacher.words
    report = json.loads((papers / "Report Class 1A 2027-05-12.json").read_text(encoding="utf-8"))
    first = report["learners"][0]
    assert [(each["form"], each["asked"], each["right"]) for each in first["checks"]] == [("a", 11, 6), ("b", 26, 21)]
    autumn, spring = first["growth"]
    assert (autumn["month"], spring["month"]) == ("2026-09", "2027-05")
    assert spring["known"] >= autumn["known"] + 12
    assert store.learners.in_class("2A") == [child._replace(class_name="2A") for child in (ann, ben, cem)]
    assert [task.finished for task in assignments_of(store, ben.id)] == [True, False]


async def test_a_group_gets_a_level_and_worksheets(services, store, clock, papers):
    ann, ben = (Diary(store, name, "1B", clock()).struggle().learner for name in ("Ann", "Ben"))
    cem = Diary(store, "Cem", "1B", clock()).answer("8 + 5", times=20).learner
    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Class 1B", "Groups", "Need help", "Difficulty", "Wood", "Esc")
        await teacher.tap("Groups", "Gap at", "Make worksheets", "Dots", "Questions", "18", "HTML")
        await teacher.fill_in("sheets")
    assert [services.learner(child.id).settings().level for child in (ann, ben, cem)] == ["wood", "wood", "auto"]
    sheets = (papers / "sheets.html").read_text(encoding="utf-8")
    assert (sheets.count("___"), "<circle" in sheets, "Cem" in sheets) == (36, False, False)
    assert "Up through ten" in sheets


async def test_the_report_shows_and_saves_what_was_changed_from_its_page(services, store, clock, papers):
    Diary(store, "Ann", "1B", clock()).struggle().answer("9 + 4", helped=True)
    async with in_corner(services) as teacher:
        await teacher.pilot.resize_terminal(80, 120)
        await teacher.tap("Report", "Check-ups", "on screen", "Check-up B", "Check-up B", "No due date")
        assert "Finish the assignment. Check-up B." in teacher.words
        await teacher.tap("Groups", "Need help", "Give a task", "A check-up", "Check-up C", "No due date")
        assert "Finish the assignment. Check-up B; Check-up C." in teacher.words
        await teacher.tap("Groups", "Need help", "All settings", "Dots to count", "Always", "Esc")
        assert "The dots are always shown" in teacher.words
        await teacher.tap("Save or print", "JSON")
        await teacher.fill_in("report")
    (ann,) = json.loads((papers / "report.json").read_text(encoding="utf-8"))["learners"]
    assert (len(ann["assignments"]), ann["always_dots"]) == (2, True)


async def test_paper_marks_are_refused_put_right_and_taken_back(services, store, mia):
    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Check-ups", "Enter marks", "Check-up C", "Another day")
        await teacher.fill_in("2026-09-11")
        await teacher.tap("Enter marks")
        await teacher.fill_in("31")
        assert "“31” is not a question's number" in teacher.words
        await teacher.press("backspace", "enter")
        assert ("29 of 30 right." in teacher.words, checks_of(store, mia.id)) == (True, [])
        await teacher.press("enter")
        assert [(*each[:2], each.right) for each in checks_of(store, mia.id)] == [(date(2026, 9, 11), "c", 29)]
        await teacher.tap("Mia")
        await teacher.press("backspace", "enter")
    assert checks_of(store, mia.id) == []


async def test_without_pdf_the_browser_is_offered_in_its_place(services, mia, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    async with in_corner(services) as parent:
        for button in ("Save or print", "Worksheets"):
            await parent.tap(*["Report"] * (button != "Worksheets"), button)
            assert "Print from the browser" in parent.words
            assert "(PDF)" not in parent.words
            await parent.tap("Cancel")
