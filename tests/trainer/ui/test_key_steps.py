"""The child decides each key step of a lesson, and a wrong move plays out."""

import json
import re
from itertools import islice, product
from pathlib import Path

import pytest

from content.i18n import in_language, languages
from content.stations import all_lessons, stations
from lessons.key_steps import KINDS, StepKind, key_steps
from lessons.questions import Count, Dot
from lessons.skills import all_facts, sums_of
from lessons.station_course import question_of
from lessons.strategies import explain
from lessons.strategies.explanation import Counters
from tests.support.driver import opening_at, running
from tests.support.lessons import drawn, tapped_through
from trainer.practice.lesson import Lesson
from trainer.store.events import KeyStepTried, LessonFinished
from trainer.ui.lessons.deciding import Deciding
from trainer.ui.lessons.toys import TOYS, play_of
from trainer.ui.stage.question import Ask

LESSONS = [name for name in all_lessons() if name != "pairs-of-ten"]
STORIED = [stations()[name] for name in LESSONS if name in stations()]
# Saved by the release of format 2, halfway through each of its lessons.
HALFWAY = (Path(__file__).parents[2] / "kept-formats/lessons-002.jsonl").read_text(encoding="utf-8").splitlines()


def tried(services, child):
    return [event.details for event in services.store.events.of(child.id, KeyStepTried)]


def picture_of(step):
    return [(line.upper, line.lower) for line in drawn(step)[0].lines()[1:17]]


def lying(moment):
    return {key: (piece.at, piece.picture.rows) for key, piece in moment.pieces.items()}


def empty_cells(pieces):
    """In the trays that no cloth covers."""
    taken, covered = {piece.at for piece in pieces.values()}, "cloth" in pieces and pieces["cloth"].at
    trays = [piece for key, piece in pieces.items() if str(key).startswith("('tray'") and piece.at != covered]
    return sum(
        (x + left + 1, y + top + 1) not in taken for tray, (x, y), *_ in trays for _cell, left, top in tray.pieces
    )


def own_questions(station):
    return [*(question_of(station, each) for each in station.lesson.plays), *sums_of(station)]


@pytest.mark.parametrize("name", LESSONS)
def test_a_wrong_move_plays_out_and_the_child_puts_it_right(services, mia, name):
    steps = (step for step, _text in tapped_through(services, mia, name, slips=1))
    asking = next(step for step in steps if isinstance(step, Deciding))
    wrong, again, right = islice(steps, 3)
    assert isinstance(again, Deciding)
    assert (again.key_step, picture_of(again)) == (asking.key_step, picture_of(asking))
    assert len({asking.speech, wrong.speech, again.speech, right.speech}) == 4
    assert picture_of(wrong) != picture_of(right)
    assert isinstance(next(step for step in steps if isinstance(step, Ask)), Ask)
    assert {(each.lesson, each.given == each.expected) for each in tried(services, mia)} == {(name, False)}
    assert list(services.store.answers.of(mia.id)) == []


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("station", STORIED, ids=lambda it: it.id)
def test_every_choice_at_every_sum_has_its_own_picture_and_words_that_fit(station, language):
    with in_language(language):
        for question in own_questions(station):
            play = play_of(station.lesson, question)
            assert [turn.step for turn in play.turns] == key_steps(station.lesson.kind, question)
            assert len(play.tip) <= 78 - len("Пока нет. "), play.tip
            for turn in play.turns:
                assert max(len(turn.before.words), len(turn.hint)) <= 78, turn
                right, outcomes = turn.outcome(turn.step.expected), [*map(turn.outcome, turn.step.options)]
                assert [each.words == right.words for each in outcomes].count(True) == 1, question
                assert [lying(each) == lying(right) for each in outcomes].count(True) == 1, question


def test_a_key_step_offers_the_right_number_among_others_and_not_always_in_one_place():
    assert TOYS.keys() == KINDS.keys()
    for station in STORIED:
        steps = [
            step for each in own_questions(station) if each.expected for step in key_steps(station.lesson.kind, each)
        ]
        assert all(step.expected in step.options and len(step.options) > 1 for step in steps), station.id
        assert len({step.options.index(step.expected) for step in steps}) > 1, station.id


def test_any_kind_acts_out_any_sum_that_a_teacher_gives_it():
    for station in STORIED:
        for question in (*all_facts()[::3], *(Count("things", number) for number in range(11))):
            for turn in play_of(station.lesson, question).turns:
                assert all(turn.outcome(option).words for option in turn.step.options)


@pytest.mark.slow
async def test_enter_alone_gets_through_and_decides_nothing(services, mia):
    async with running(services, opening_at("lesson", [mia], "up-through-ten")) as app:
        await app.reach("How many of the 3 will fill the ten?")
        await app.press("enter")
        assert "Point at each empty place" in app.text
        await app.reach("The End")
    assert [each.given for each in tried(services, mia)] == [None] * 6


async def test_counting_the_start_is_shown_to_be_no_hop_and_is_recorded(services, mia):
    async with running(services, opening_at("lesson", [mia], "one-more")) as app:
        await app.reach("Where do we start?")
        await app.click_button("number-3")
        await app.press("enter", "3", "enter")
        assert "still on 3! The start is no hop." in app.text
        await app.press("enter", "4", "enter", "enter")
        assert app.question == ("3 + 1 = ?", 4)
        await app.click_button("number-4")
        assert "✓ 3 + 1 = 4" in app.text
    assert [(each.step, each.question, each.expected, each.given) for each in tried(services, mia)] == [
        (StepKind.START, "3 + 1", 3, 3),
        (StepKind.FIRST_HOP, "3 + 1", 4, 3),
    ]


async def test_two_digits_pick_a_number_and_one_that_is_not_offered_gets_a_reply(services, mia):
    async with running(services, opening_at("lesson", [mia], "teens")) as app:
        await app.reach("How many go into one bundle?")
        await app.press("3")
        assert "3 is not here" in app.text
        await app.answer(10)
        assert "A bundle of ten!" in app.text


@pytest.mark.parametrize("saved", HALFWAY, ids=lambda line: json.loads(line)["lesson"])
def test_a_lesson_left_halfway_in_the_last_release_goes_on(services, mia, saved):
    name, state = json.loads(saved).values()
    kept = services.store.sittings.start("lesson", name, json.dumps(state), {0: mia.id}, services.now())
    assert Lesson(services, kept).is_sound()
    for _screen in tapped_through(services, mia, name, look=False):
        pass
    assert services.store.sittings.get(kept.id).finished
    assert len(services.store.events.of(mia.id, LessonFinished)) == 1


@pytest.mark.parametrize("station", STORIED, ids=lambda it: it.id)
def test_no_tray_has_an_empty_cell_that_is_not_part_of_the_number_asked_for(station):
    for question in own_questions(station):
        for turn in play_of(station.lesson, question).turns:
            asks_for_a_part = turn.step.key in (StepKind.FILL, StepKind.BUNDLE) or re.search(r"\+ \?", turn.written)
            if asks_for_a_part and station.lesson.kind != "scoop":  # whose rings are what is counted
                assert empty_cells(turn.before.pieces) in (0, turn.step.expected), question


def test_help_takes_the_last_ones_away_as_the_lessons_do():
    for question in all_facts():
        figure = explain(question).steps[-1].figure
        if question.sign == "−" and isinstance(figure, Counters) and question.right != 10:
            taken = [each.place for each in figure.counters if each.dot is Dot.TAKEN]
            assert taken == list(range(question.result, question.left)), question


async def test_the_eaten_apples_stay_where_they_lay_when_help_opens(services, mia):
    async with running(services, opening_at("lesson", [mia], "parts-of-five")) as app:
        await app.reach("There were five, and he ate two.")
        before = app.app.screen.picture.canvas.lines()[7:13]
        await app.press("?")
        assert "Count what is left." in app.text
        assert app.app.screen.picture.canvas.lines()[7:13] == before


def test_the_counting_lesson_always_has_something_to_count(services, mia):
    asked = [step._asked for step, _text in tapped_through(services, mia, "counting") if isinstance(step, Ask)]
    assert {each.question.kind for each in asked} == {"count", "sum"}
    assert all(each.dots or each.question.has_own_picture for each in asked)


def cells_under(piece):
    x, y = piece.at
    return set(product(range(x, x + piece.picture.width), range(y, y + piece.picture.height)))


def test_buns_that_find_no_room_do_not_cover_the_number_of_the_whole():
    station = stations()["whats-left"]
    for question in own_questions(station):
        (turn,) = play_of(station.lesson, question).turns
        pieces = dict(turn.outcome(turn.step.options[-1]).pieces)
        label = cells_under(pieces.pop("label"))
        assert all(label.isdisjoint(cells_under(each)) for each in pieces.values()), question


def test_what_does_not_fit_lies_beside_its_own_tray_and_not_a_later_one():
    station = stations()["teens"]
    pieces = play_of(station.lesson, question_of(station, station.lesson.plays[0])).turns[0].outcome(12).pieces
    (last_x, last_y), spilt = pieces[9].at, [pieces[key].at for key in (10, 11)]
    assert all(0 < x - last_x < 20 and abs(y - last_y) < 10 for x, y in spilt)
