from itertools import count

import pytest

from content.checks import forms
from content.errors import Refusal
from content.ranges import PRACTISABLE
from content.stations import stations
from lessons.questions import MINUS, Count, Sum, read_sum
from lessons.skills import facts_of, station_of
from tests.support.results import MONDAY, Diary
from trainer.practice.settings import change
from trainer.reports.pictures import empty_line
from trainer.reports.worksheet import QUESTIONS, Order, questions_for, worksheets
from trainer.store.events import DayPlanned, StationNoted

VARIANTS = range(20)


@pytest.fixture(autouse=True)
def same_ids(monkeypatch):
    """The child's id seeds the sheet, so with random ids each run would test other sheets."""
    numbers = count()
    monkeypatch.setattr("trainer.store.learners.new_id", lambda length: f"{next(numbers):0{length}}")


def asked(diary, **order):
    return questions_for(diary.store, diary.learner, diary.time, Order(**order))


def cells_of(sheet):
    return sheet.rows[-1][0].blocks[0].cells


def at_station(store, name):
    diary = Diary(store)
    for station in list(stations().values())[: list(stations()).index(name)]:
        diary.learn(facts_of(station)).note(StationNoted(station=station.id, why="passed"))
    return diary.note(DayPlanned(station=name))


def test_a_sheet_is_mostly_the_childs_station_mixed_with_weak_facts_and_review(either_store):
    diary = at_station(either_store, "whats-left").answer("7 + 3", 9, times=2).answer("13 − 5", 9)
    places = set()
    for variant in VARIANTS:
        questions = asked(diary, variant=variant)
        assert len(set(questions)) == QUESTIONS
        assert [station_of(each).id for each in questions].count("whats-left") == 9
        assert max(each.largest for each in questions) == 10
        places.add(questions.index(read_sum("7 + 3")))
    assert len(places) > QUESTIONS // 2


def test_every_sheet_opens_with_a_fact_that_the_child_has_learnt(store):
    diary = at_station(store, "whats-left").answer("7 + 3", 9, times=2)
    first = {asked(diary, variant=variant)[0] for variant in VARIANTS}
    assert max(station_of(each).order for each in first) < stations()["whats-left"].order
    assert read_sum("7 + 3") not in first


@pytest.mark.parametrize("focus", PRACTISABLE)
def test_a_focus_decides_the_sums(store, focus):
    diary = Diary(store).struggle()
    change(store, diary.learner, {"focus": focus.value}, MONDAY)
    assert [each.range for each in asked(diary)] == [focus] * QUESTIONS


def test_a_subtraction_focus_keeps_to_what_the_child_has_come_to(store):
    diary = at_station(store, "two-more")
    change(store, diary.learner, {"focus": "take-away"}, MONDAY)
    assert all(each.sign == MINUS and station_of(each).order <= stations()["two-more"].order for each in asked(diary))


@pytest.mark.parametrize("name", stations())
@pytest.mark.parametrize("count", [1, 30])
def test_any_station_fills_a_sheet_of_any_length(store, name, count):
    questions = asked(Diary(store), station=name, questions=count)
    assert [station_of(each).id for each in questions] == [name] * count


def test_a_new_child_gets_the_first_sums_and_one_placed_at_counting_counts_too(store):
    assert [station_of(each).id for each in set(asked(Diary(store)))] == ["one-more"] * QUESTIONS
    questions = asked(at_station(store, "counting"))
    assert len(set(questions)) == QUESTIONS
    assert {type(each) for each in questions} == {Count, Sum}
    assert all(each.right for each in questions if isinstance(each, Sum))


def test_a_variant_is_the_same_sheet_on_any_day_and_another_is_not(store):
    diary = Diary(store)
    first, today = asked(diary, station="teens", variant=1), asked(diary, station="teens")
    assert set(first) != set(asked(diary, station="teens", variant=2))
    assert first == asked(diary.wait(1), station="teens", variant=1)
    assert today != asked(diary, station="teens")


def test_nothing_goes_beyond_the_childs_max(store):
    diary = Diary(store).struggle().answer("19 + 4", 22, times=5).answer("25 − 9", 15, times=5)
    for limit, least in ((20, 11), (10, 1), (5, 1)):
        change(store, diary.learner, {"max": str(limit)}, MONDAY)
        assert least <= max(each.largest for each in asked(diary)) <= limit


def test_a_child_whom_the_station_does_not_suit_is_skipped_and_named(store):
    ann, ben = (Diary(store, name).learner for name in ("Ann", "Ben"))
    change(store, ann, {"max": "10"}, MONDAY)
    pages, skipped = worksheets(store, [ann, ben], MONDAY, Order("teens"))
    assert ([page.title for page in pages], skipped.endswith(": Ann.")) == (["Ben", "Answer key"], True)
    with pytest.raises(Refusal, match="Ann"):
        worksheets(store, [ann], MONDAY, Order("teens"))


@pytest.mark.parametrize("station", ["up-through-ten", "down-through-ten", "pairs-of-ten"])
def test_each_question_has_its_own_dots_and_its_answer_in_the_key(store, station):
    sheet, key = worksheets(store, [Diary(store).learner], MONDAY, Order(station)).pages
    (note,) = key.rows[0][0].blocks[0].notes
    for cell in cells_of(sheet):
        question = read_sum(cell.line.removesuffix(" = ___").replace("___", "?"))
        assert cell.picture.count("<circle") + cell.picture.count('z"') == question.largest
        assert f"({cell.number})\u00a0{question.solved}" in note.text


def test_a_printed_check_up_is_the_screens_whatever_the_settings(store):
    diary = Diary(store)
    change(store, diary.learner, {"max": "5", "dots": "always"}, MONDAY)
    sheet, key = worksheets(store, [diary.learner], MONDAY, Order(check="c")).pages
    assert [cell.line.removesuffix(" = ___").replace("___", "?") for cell in cells_of(sheet)] == list(forms()["c"])
    assert not any(cell.picture for cell in cells_of(sheet))
    assert [cell.line for cell in cells_of(key)] == [read_sum(each).solved for each in forms()["c"]]


def test_a_second_year_sheet_has_the_stations_sums_with_a_line_to_jump_on_and_some_review(store):
    diary = Diary(store).place("down-past-a-ten")
    at = [station_of(each).id for each in asked(diary)]
    assert (at.count("down-past-a-ten"), len(at)) == (10, QUESTIONS)
    sheet, _key = worksheets(store, [diary.learner], MONDAY, Order("big-minus")).pages
    assert sheet.rows[0][0].title == "Write the missing numbers. Draw your jumps on the line."
    assert {cell.picture for cell in cells_of(sheet)} == {empty_line()}


def test_stories_are_told_in_full_with_numbers_that_suit_the_child_and_no_dots_that_give_them_away(store):
    diary, order = Diary(store), Order("what-happened")
    questions = questions_for(store, diary.learner, MONDAY, order)
    assert {each.family for each in questions} == set(stations()["what-happened"].families)
    assert max(each.largest for each in questions) <= 10
    *sheets, _key = worksheets(store, [diary.learner], MONDAY, order).pages
    cells = [cell for sheet in sheets for cell in cells_of(sheet)]
    assert [cell.story for cell in cells] == [f"{each.setting} {each.prompt}" for each in questions]
    assert not any("<circle" in cell.picture for cell in cells)
