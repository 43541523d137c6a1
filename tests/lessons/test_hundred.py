"""The strategy of every sum beyond twenty."""

import re
from itertools import pairwise

import pytest

from content.i18n import in_language, languages
from lessons.families import Family, family_of
from lessons.mistakes import Mistake
from lessons.questions import MINUS, PLUS, Blank, Dot, Sum, read_sum
from lessons.skills import station_of
from lessons.strategies import explain
from lessons.strategies.diagrams import Bundles, NumberLine

WITH_BUNDLES = (Family.WHOLE_TENS, Family.TENS_AND_ONES, Family.NEXT_TEN)


def sums(wholes, blanks=tuple(Blank)):
    return [
        Sum(*numbers, blank)
        for whole in wholes
        for part in range(whole + 1)
        for numbers in ((part, PLUS, whole - part), (whole, MINUS, part))
        for blank in blanks
    ]


def worth(figure, *dots):
    return sum(10 * (dot in dots) for dot in figure.tens) + sum(dot in dots for dot in figure.ones)


@pytest.mark.slow
def test_the_steps_of_every_sum_to_100_are_true_and_stop_one_short():
    for question in sums([*range(21, 101), 137]):
        explanation = explain(question)
        *told, last = explanation.steps
        assert told, question
        assert (told[0].key, last.key) == (None, None), question
        assert last.line is None or last.line.expected == question.expected, question
        for step, after in pairwise(explanation.steps):
            if step.key:
                assert step.words.endswith("?"), question
                assert re.search(rf"\b{step.line.expected}\b", after.words), question
            if isinstance(step.line, Sum):
                assert step.line.can_be_asked, question
        figure = explanation.figure
        assert {type(step.figure) for step in explanation.steps} == {type(figure)}, question
        if isinstance(figure, Bundles):
            assert worth(figure, *Dot) == question.largest, question
            assert max(len(figure.tens), len(figure.ones)) <= 10, question
            if marked := worth(figure, Dot.TAKEN, Dot.WANTED):
                assert marked == (question.right if question.blank is Blank.RESULT else question.expected), question
        else:
            start, end = figure.stops[0], figure.stops[-1]
            assert start in question.shown, question
            assert sorted(figure.stops) in (list(figure.stops), list(figure.stops[::-1])), question
            assert question.expected == (end if figure.asked_stop is not None else end - start), question


def test_every_sum_has_the_station_and_the_picture_of_its_family():
    for question in sums(range(21, 101), [Blank.RESULT]):
        station = station_of(question)
        assert (station and station.id) == family_of(question), question
        assert isinstance(explain(question).figure, Bundles if family_of(question) in WITH_BUNDLES else NumberLine)


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("43 + 4", ["40 + 3 = 43", "3 + 4 = 7", "40 + 7 = ?"]),
        ("50 − 3", ["40 + 10 = 50", "10 − 3 = 7", "40 + 7 = ?"]),
        ("6 + 47", ["47 + 3 = 50", "6 − 3 = 3", "50 + 3 = ?"]),
        ("52 − 7", ["52 − 2 = 50", "7 − 2 = 5", "50 − 5 = ?"]),
        ("34 + 25", ["34 + 20 = 54", "54 + 5 = ?"]),
        ("38 + 25", ["38 + 20 = 58", "58 + 2 = 60", "5 − 2 = 3", "60 + 3 = ?"]),
        ("50 − 23", ["50 − 20 = 30", "30 − 3 = ?"]),
        ("52 − 47", ["47 + 3 = 50", "50 + 2 = 52", "3 + 2 = ?"]),
        ("38 + ? = 63", ["38 + 2 = 40", "40 + 20 = 60", "60 + 3 = 63", "22 + 3 = ?"]),
    ],
)
def test_worked_steps(written, lines):
    *told, last = [step.line for step in explain(read_sum(written)).steps if step.line and not step.key]
    assert [*(line.solved for line in told), last.line()] == lines


@pytest.mark.parametrize("code", languages())
def test_every_sentence_fits_its_line(code):
    with in_language(code):
        for question in sums([21, 57, 99, 100]):
            explanation = explain(question)
            assert len(explanation.tip) <= 170, explanation.tip
            assert [step.words for step in explanation.steps if len(step.words) > 78] == []


@pytest.mark.parametrize(("code", "frame"), [("en", "frame"), ("ru", "рамк")])
def test_words_beside_a_number_line_point_at_no_frame(code, frame):
    with in_language(code):
        for explanation in map(explain, sums([21, 63])):
            if isinstance(explanation.figure, NumberLine):
                assert frame not in " ".join([explanation.tip, *(step.words for step in explanation.steps)])


@pytest.mark.parametrize(
    ("written", "ending"),
    [("30 + 40", "What number is that?"), ("? + 7 = 47", "What number is that?"), ("47 − 40", "How many are left?")],
)
def test_a_tip_about_bundles_ends_by_asking_for_the_answer_and_not_for_its_tens(written, ending):
    assert explain(read_sum(written)).tip.endswith(ending)


def test_the_first_of_many_leaps_has_a_line_to_itself():
    _sits, asks, lands, last = explain(read_sum("91 − 80")).steps
    assert asks.figure.stops == lands.figure.stops == (91, 81)
    assert last.figure.stops == tuple(range(91, 10, -10))


def test_counting_up_starts_in_the_colour_of_the_second_number():
    assert [explain(read_sum(each)).swapped for each in ("61 − 58", "61 − 38")] == [True, False]


def test_stopping_at_a_ten_beyond_twenty_is_not_said_to_be_at_ten():
    assert all("a whole ten" in read_sum(each).remark(Mistake.STOPPED_AT_TEN) for each in ("47 + 6", "52 − 7"))
