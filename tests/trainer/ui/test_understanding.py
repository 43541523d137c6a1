"""The lessons about the equals sign, three numbers and stories."""

import re
from dataclasses import replace

import pytest

from content.errors import Refusal
from content.i18n import in_language, languages
from content.sprites import sprite
from content.stations import Episode, stations
from lessons.questions import Story, cases_of
from lessons.skills import station_of
from lessons.station_course import question_of
from tests.support.driver import opening_at, running
from tests.support.lessons import tapped_through
from trainer.practice.settings import change
from trainer.ui.lessons.toys import play_of

BESIDE = [each for each in stations().values() if each.beside]
each_station = pytest.mark.parametrize("station", BESIDE, ids=lambda it: it.id)


def acted(station):
    """Every question of the station that fits in its toy."""
    cases = (each for family in station.families for each in cases_of(family) if each.key_steps())
    return [replace(each, cast_id=station.lesson.cast) if isinstance(each, Story) else each for each in cases]


def lying(moment):
    return {key: (piece.at, piece.picture.rows) for key, piece in moment.pieces.items()}


@each_station
@pytest.mark.parametrize(("largest", "again"), [(5, False), (20, True)])
def test_the_lesson_asks_questions_of_its_own_kind_within_the_childs_limit(services, mia, station, largest, again):
    change(services.store, mia, {"max": str(largest)}, services.now())
    for _screen in tapped_through(services, mia, station.id, again=again, look=False):
        pass
    asked = [each.asked for each in services.store.answers.of(mia.id)]
    assert all(each.is_arithmetic and each.largest <= largest for each in asked)
    own = [each for each in asked if station_of(each) is station]
    assert len(own) >= 4
    assert len({each.family for each in own}) >= min(2, len(station.families))


@each_station
@pytest.mark.parametrize("code", languages())
def test_each_wrong_choice_looks_and_sounds_unlike_the_right_one(station, code):
    questions = acted(station)
    assert {each.family for each in questions} == set(station.families)
    with in_language(code):
        for question in questions[:: 1 if code == "en" else 3]:
            for turn in play_of(station.lesson, question).turns:
                assert max(len(turn.before.words), len(turn.hint)) <= 78, turn
                right = turn.outcome(turn.step.expected)
                wrong = [turn.outcome(each) for each in turn.step.options if each != turn.step.expected]
                assert len(wrong) == len(turn.step.options) - 1 > 0, question
                assert all(each.words != right.words and lying(each) != lying(right) for each in wrong), question


def test_the_see_saw_is_level_only_with_the_right_number():
    station = stations()["same-as"]
    for question in acted(station):
        turn = play_of(station.lesson, question).turns[-1]
        level = [each for each in turn.step.options if "equals" in turn.outcome(each).pieces]
        assert level == [question.expected], question


def test_the_rows_of_a_comparison_are_as_long_as_its_words_say():
    station = stations()["more-and-fewer"]
    for story in acted(station):
        pictures = [each.picture for each in play_of(station.lesson, story).solved.pieces.values()]
        brunos, snowys = (pictures.count(sprite(name)) for name in station.lesson.things)
        assert re.match(rf"Bruno \w+ {brunos} pot", story.setting), story
        assert story.expected == (abs(brunos - snowys) if story.type.unknown == "difference" else snowys), story


async def test_a_story_is_acted_with_the_wrong_sign_and_then_the_right_one_by_keys(services, mia):
    async with running(services, opening_at("lesson", [mia], "what-happened")) as app:
        await app.reach("Shall we add, or take away?")
        await app.press("2", "enter")
        assert "We take 2 away. That is not what the story says." in app.text
        await app.press("enter", "2", "2", "enter")
        assert "We add 2. Just as the story says!" in app.text
        await app.press("enter")
        assert "mushrooms = ?" in app.text


@pytest.mark.parametrize("fields", [{"sum": "3 = 7 + ?"}, {"sum": "5 − 2", "story": "join-result"}])
def test_a_slip_in_a_teachers_equation_is_named(fields):
    with pytest.raises(Refusal, match="same-as"):
        question_of(stations()["same-as"], Episode(text="", **fields))


def test_the_detectives_cases_speak_of_no_place_that_his_picture_lacks():
    for story in acted(stations()["what-happened"]):
        assert not re.search("cart|market|fair", story.setting), story
