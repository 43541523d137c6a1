"""What the pictures of the lessons to 100 hold, and what they keep back."""

from itertools import pairwise

import pytest

from content.limits import LARGEST_SUM
from content.stations import stations
from lessons.course import Puzzle
from lessons.key_steps import StepKind, counts_up
from lessons.questions import read_sum
from lessons.skills import sums_of
from lessons.station_course import question_of
from tests.support.lessons import drawn
from trainer.ui.lessons.puzzles import stack_won
from trainer.ui.lessons.toys import play_of
from trainer.ui.lessons.toys.layout import BAND

LEAPING = [each for each in stations().values() if each.lesson.kind == "leaps"]


def stops(moment):
    """From left to right, each with its piece."""
    found = [(key[1], piece) for key, piece in moment.pieces.items() if key[0] == "stop"]
    return sorted(found, key=lambda each: each[1].at)


def outcomes(station, *keys):
    for question in (*(question_of(station, each) for each in station.lesson.plays), *sums_of(station)[::7]):
        for turn in play_of(station.lesson, question).turns:
            if not keys or turn.step.key in keys:
                yield from ((question, turn.outcome(given)) for given in turn.step.options)


@pytest.mark.parametrize("station", LEAPING, ids=lambda it: it.id)
def test_after_any_leap_the_numbers_on_the_line_are_in_order_and_apart(station):
    for question, moment in outcomes(station):
        for (low, left), (high, right) in pairwise(stops(moment)):
            assert low < high, question
            assert left.at[0] + left.picture.width <= right.at[0], question


@pytest.mark.parametrize("station", LEAPING, ids=lambda it: it.id)
def test_no_leap_of_ones_tells_the_answer_and_no_leap_of_tens_passes_100(station):
    for question, moment in outcomes(station, StepKind.TO_TEN, StepKind.REST):
        if not counts_up(question) and question.result % 10 and question.result not in question.shown:
            assert question.result not in dict(stops(moment)), question
    for question, moment in outcomes(station, StepKind.TENS):
        assert max(dict(stops(moment))) <= LARGEST_SUM, question


@pytest.mark.parametrize("station", LEAPING, ids=lambda it: it.id)
def test_under_the_question_the_hero_is_whole_and_the_answer_is_an_empty_box(station):
    for question in (question_of(station, each) for each in station.lesson.plays):
        play = play_of(station.lesson, question)
        assert play.asking.pieces["hero"].at[1] >= BAND.start
        if not counts_up(question):
            box, answer = (dict(stops(each))[question.result].picture for each in (play.asking, play.solved))
            assert not hasattr(box, "pieces")
            assert "".join(glyph.letter for glyph, _x, _y in answer.pieces) == str(question.result)


def test_the_big_jump_is_drawn_longer_than_the_little_one():
    solved = play_of(stations()["two-jumps"].lesson, read_sum("34 + 23")).solved
    start, middle, end = (piece.at[0] for _number, piece in stops(solved))
    assert middle - start > 2 * (end - middle)


def test_tying_the_bundles_does_not_say_what_they_are_worth():
    (turn,) = play_of(stations()["tens-and-ones"].lesson, read_sum("47 − 7")).turns
    assert turn.outcome(4).words == "Yes! 4 tens and 7 ones: that is 47."


def test_the_sleeping_bundles_lie_under_a_blanket_until_the_child_says_how_many():
    tens, _ones = play_of(stations()["next-ten"].lesson, read_sum("43 + 4")).turns
    assert "blanket" in tens.before.pieces
    assert not any("blanket" in tens.outcome(given).pieces for given in tens.step.options)


@pytest.mark.parametrize(
    ("table", "stack", "goal", "call"),
    [
        ("hundred", 85, 90, "A full ten!"),
        ("hundred", 95, 100, "100 Pigs!"),
        ("down-hundred", 18, 10, "A full ten!"),
        ("down-big-hundred", 35, 10, "A full ten!"),
    ],
)
def test_a_puzzle_is_won_with_the_call_of_its_table(table, stack, goal, call):
    step = stack_won(lambda _canvas: None, Puzzle(stack, (abs(goal - stack),), goal=goal, table_id=table))
    assert step.speech == call
    assert call in drawn(step)[1]
