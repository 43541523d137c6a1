import pytest

from lessons.families import Family, family_of, sums_in
from lessons.mistakes import Mistake, mistake_in
from lessons.questions import MINUS, PLUS, Blank, Sum, read_sum

TO_100 = [
    each
    for whole in range(101)
    for part in range(whole + 1)
    for each in (Sum(whole - part, PLUS, part), Sum(whole, MINUS, part))
]
EXAMPLES = {
    "whole-tens": ["30 + 40", "100 − 70"],
    "tens-and-ones": ["40 + 7", "7 + 40", "47 − 7", "47 − 40"],
    "ten-more": ["47 + 10", "47 − 30", "40 + 13"],
    "next-ten": ["43 + 4", "46 + 4", "50 − 3"],
    "up-past-a-ten": ["47 + 6", "6 + 47", "19 + 2", "47 + ? = 53"],
    "down-past-a-ten": ["52 − 7"],
    "two-jumps": ["34 + 25", "57 − 23", "57 − 17", "57 − 53"],
    "big-plus": ["38 + 25", "46 + 24"],
    "big-minus": ["52 − 27", "50 − 23", "52 − 47"],
    None: ["10 + 10", "47 + 0", "47 − 0", "47 − 47", "99 + 2"],
}


@pytest.mark.parametrize(("family", "written"), EXAMPLES.items())
def test_a_sum_belongs_to_the_first_family_that_fits(family, written):
    assert {family_of(read_sum(each)) for each in written} == {family}


def test_every_sum_to_100_has_the_family_that_counting_its_way_shows():
    members = {family: set(sums_in(family)) for family in Family}
    for each in TO_100:
        if each.largest <= 20 or 0 in each.parts:
            assert family_of(each) is None
            continue
        start, moved = each.fact.left, each.fact.right
        on_the_way = range(min(start, each.result) + 1, max(start, each.result))
        family = family_of(each)
        assert each.fact in members[family]
        assert family_of(Sum(each.left, each.sign, each.right, Blank.LEFT)) is family
        past_a_ten = moved < 10 and any(number % 10 == 0 for number in on_the_way)
        assert past_a_ten == (family in (Family.UP_PAST_A_TEN, Family.DOWN_PAST_A_TEN))
        tens_by_digits = start // 10 + (moved // 10 if each.sign == PLUS else -(moved // 10))
        carries = moved > 10 and each.result // 10 != tens_by_digits
        assert carries == (family in (Family.BIG_PLUS, Family.BIG_MINUS))


@pytest.mark.parametrize(
    ("written", "given", "kind"),
    [
        ("71 − 38", 47, "smaller-from-larger"),
        ("72 − 38", 46, "smaller-from-larger"),
        ("52 − 7", 55, "smaller-from-larger"),
        ("50 − 23", 33, "smaller-from-larger"),
        ("43 − 16", 37, "kept-the-ten"),
        ("47 − 16", 41, "other"),
        ("52 − 5", 57, "wrong-operation"),
        ("38 + 26", 54, "dropped-ten"),
        ("47 + 25", 612, "joined-digits"),
        ("40 + 7", 407, "joined-digits"),
        ("43 + 4", 407, "joined-digits"),
        ("34 + 5", 84, "wrong-place"),
        ("5 + 34", 84, "wrong-place"),
        ("34 + 20", 36, "wrong-place"),
        ("57 − 20", 55, "wrong-place"),
        ("47 + 6", 50, "stopped-at-ten"),
        ("52 − 7", 50, "stopped-at-ten"),
        ("47 + 6", 10, "other"),
        ("47 + 6", 35, "reversed-digits"),
    ],
)
def test_the_mistakes_of_two_digit_sums(written, given, kind):
    assert mistake_in(read_sum(written), given) == kind


def test_each_mistake_beyond_twenty_gets_words_of_its_own():
    for question in TO_100[::7]:
        kinds = {mistake_in(question, given) for _kind, given in question.telling_answers()} - {None, Mistake.OTHER}
        assert len({question.remark(kind) for kind in kinds} - {""}) == len(kinds), question
