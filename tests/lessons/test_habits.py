from random import Random

import pytest

from lessons.habits import COUNTS_THE_START, guessing_in, habits_in
from lessons.mistakes import mistake_in
from lessons.questions import Rule, RuleTurn, read_sum
from lessons.skills import all_facts
from tests.support.children import KINDS
from tests.support.simulated import answer_to

PLAIN = [fact for fact in all_facts() if fact.right]


def tried(question, given, seconds=4.0):
    return answer_to(question, given=given, mistake=mistake_in(question, given), seconds=seconds)


def log_of(kind, seed, count):
    mind = KINDS[kind](seed)
    return [
        tried(each, mind.first_try(each, False), mind.seconds(each)) for each in Random(seed).choices(PLAIN, k=count)
    ]


def kinds_in(tries, **options):
    return [habit.kind for habit in habits_in(tries, **options)]


@pytest.mark.parametrize("kind", ["errors at random", "weak", "strong"])
def test_errors_at_random_are_seldom_a_habit_or_guessing(kind):
    logs = [log_of(kind, seed, 300) for seed in range(60)]
    assert sum(bool(habits_in(log) or guessing_in(log)) for log in logs) <= 3


@pytest.mark.parametrize("off_by", [(-1, 1), (-2, -1, -1, 1, 1, 2), (-3, -2, 2, 3)])
def test_slips_of_any_size_that_go_both_ways_are_no_habit(off_by):
    def log(luck):
        slips = (luck.choice(off_by) * (luck.random() < 0.3) for _ in PLAIN)
        return [tried(each, abs(each.expected + slip)) for each, slip in zip(PLAIN, slips, strict=True)]

    assert sum(bool(habits_in(log(Random(seed)))) for seed in range(60)) <= 3


def test_numbers_typed_at_leisure_from_anywhere_are_no_habit():
    def log(luck):
        return [tried(each, each.expected if luck.random() < 0.7 else luck.randint(0, 20)) for each in PLAIN]

    assert sum(bool(habits_in(log(Random(seed)))) for seed in range(60)) <= 3


def test_counting_the_start_is_one_habit_and_is_found_within_fifty_sums():
    found = [kinds_in(log_of("miscounter", seed, 50)) for seed in range(100)]
    assert found.count([COUNTS_THE_START]) >= 90
    assert all(len(each) <= 1 for each in found)


def test_one_too_few_whatever_the_sign_is_not_counting_the_start():
    facts = [fact for fact in PLAIN if fact.result > 1][::5]
    assert kinds_in([tried(fact, fact.result - 1) for fact in facts]) == ["one-less"]


def test_a_mistake_that_chance_seldom_makes_is_a_habit_after_three_times():
    slips = [tried(each, each.result - 10) for each in map(read_sum, ("7 + 6", "8 + 7", "9 + 6"))]
    assert (kinds_in(slips[:2]), kinds_in(slips)) == ([], ["dropped-ten"])
    assert kinds_in(slips, is_taught=lambda question: question.largest <= 10) == []


def test_turns_without_a_sum_make_no_habit():
    assert kinds_in([tried(RuleTurn(Rule.FROG, 0, value), value) for value in range(1, 10)]) == []


def test_a_guesser_is_named_within_a_day_and_given_no_habit():
    logs = [log_of("guesser", seed, 30) for seed in range(40)]
    assert all(map(guessing_in, logs))
    assert not any(map(habits_in, logs))


def test_a_quick_child_who_always_counts_the_start_has_a_habit_and_is_not_guessing():
    log = [tried(each, each.expected + (-1 if each.sign == "+" else 1), seconds=2.0) for each in PLAIN]
    assert (kinds_in(log), guessing_in(log)) == ([COUNTS_THE_START], None)


def test_a_quick_child_who_is_right_or_says_so_is_not_guessing():
    assert not guessing_in(log_of("ace", 1, 100))
    assert not guessing_in([tried(fact, None, seconds=1) for fact in PLAIN])
