import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from lessons.mistakes import Mistake, mistake_in
from lessons.questions import (
    KINDS,
    MINUS,
    PLUS,
    Blank,
    Count,
    Rule,
    RuleTurn,
    SavedQuestion,
    Sum,
    read_logged,
    read_sum,
)
from lessons.strategies.explanation import Dot

numbers = st.integers(0, 10)
blanks = st.sampled_from(Blank)
sums = st.builds(Sum, numbers, st.just(PLUS), numbers, blanks) | st.builds(
    lambda rest, taken, blank: Sum(rest + taken, MINUS, taken, blank), numbers, numbers, blanks
)


@pytest.mark.parametrize(
    ("written", "number_range"),
    [
        ("0 + 4", "to-5"),
        ("2 + 3", "to-5"),
        ("3 + 3", "to-9"),
        ("8 + 1", "to-9"),
        ("0 + 10", "make-10"),
        ("7 + ? = 10", "make-10"),
        ("9 + 2", "cross-10"),
        ("? + 5 = 13", "cross-10"),
        ("1 + 10", "teens"),
        ("10 + 10", "teens"),
        ("19 + 2", "over-20"),
        ("20 − 5", "take-away"),
        ("21 − ? = 5", "take-from-100"),
    ],
)
def test_each_sum_has_one_range(written, number_range):
    assert read_sum(written).range == number_range


@given(sums)
def test_a_written_sum_reads_back(question):
    assert read_sum(str(question)) == question


@pytest.mark.parametrize("text", ["4 → ?", "doors = ?", "3 − 5", "7 + ? = 3", "? + ? = 4", "1 + 1 = 2", "7 + ?"])
def test_other_text_is_no_sum(text):
    assert read_sum(text) is None


@pytest.mark.parametrize(
    ("written", "given_answer", "kind"),
    [
        ("8 + 6", 14, None),
        ("8 + 6", None, "no-answer"),
        ("8 + 6", 41, "reversed-digits"),
        ("7 + 3", 1, "other"),
        ("7 + 4", 74, "joined-digits"),
        ("8 + 5", 103, "joined-digits"),
        ("9 + 4", 3, "dropped-ten"),
        ("8 + 5", 3, "wrong-operation"),
        ("8 + 6", 10, "stopped-at-ten"),
        ("9 + 2", 10, "stopped-at-ten"),
        ("8 − 5", 13, "wrong-operation"),
        ("7 + ? = 10", 17, "wrong-operation"),
        ("7 + 7", 13, "one-less"),
        ("3 + 4", 8, "one-more"),
        ("3 + 4", 4, "repeated-number"),
        ("3 + 4", 5, "next-number"),
        ("3 + 4", 12, "other"),
    ],
)
def test_a_wrong_answer_gets_the_first_kind_that_fits(written, given_answer, kind):
    assert mistake_in(read_sum(written), given_answer) == kind


def test_adding_on_a_frog_or_a_match_is_a_forgotten_rule():
    assert mistake_in(RuleTurn(Rule.FROG, 0, value_before=7), 7) is Mistake.FORGOT_RULE
    assert mistake_in(RuleTurn(Rule.MATCH, 4, value_before=7), 11) is Mistake.FORGOT_RULE
    assert mistake_in(Count("doors", 3), 2) is Mistake.ONE_LESS


def test_ten_frames_take_the_larger_number_first():
    assert read_sum("2 + 9").dots == [Dot.SECOND] * 9 + [Dot.FIRST] * 2
    assert read_sum("8 − 5").dots == [Dot.FIRST] * 3 + [Dot.TAKEN] * 5


ONE_OF_EACH = [Sum(9, MINUS, 4, Blank.RIGHT), RuleTurn(Rule.FIRST_CARD, 4), Count("doors", 3)]
ONE_OF_EACH += [read_logged(text, 0) for text in ("7 + 5 + 3", "10 = 7 + ?", "8 + 4 = ? + 5", "8 + 3 (join-result)")]


def test_every_kind_comes_back_from_the_log_and_from_a_saved_sitting():
    assert [each.kind for each in ONE_OF_EACH] == list(KINDS)
    saved = TypeAdapter(SavedQuestion)
    for question in ONE_OF_EACH:
        assert question.can_be_asked
        assert read_logged(str(question), question.expected) == question
        assert saved.validate_json(saved.dump_json(question)) == question


@pytest.mark.parametrize("text", ["7", '{"kind": "riddle"}', '{"kind": []}', '{"kind": "sum", "left": "x"}'])
def test_a_damaged_saved_question_is_refused(text):
    with pytest.raises(ValidationError):
        TypeAdapter(SavedQuestion).validate_json(text)
