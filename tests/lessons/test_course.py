from itertools import chain, groupby, repeat
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.tales import tales
from lessons.course import Aid, Bridge, Fill, Fit, Phase, Puzzle, Read, Solve
from lessons.questions import Rule, RuleTurn, Sum
from lessons.tale_course import TaleCourse

any_tale = st.sampled_from(list(tales()))


def walk(tale="snow-white", forms=(), check=(), largest=20, earlier=(), review=False, seed=1):
    """Every (part, task) of a lesson. `forms` and `check` say which answers there are unaided; all later ones are."""
    course = TaleCourse(tales()[tale], tuple(tales()[each] for each in earlier), Fit(review=review))
    results = {Phase.FORMS: chain(forms, repeat(True)), Phase.CHECK: chain(check, repeat(True))}
    progress, seen, random = course.start(largest, Random(seed)), [], Random(seed)
    while progress.tasks:
        seen.append((progress.part, task := progress.tasks[0]))
        unaided = next(results[progress.part]) if progress.part in results and isinstance(task, Solve) else True
        progress = course.after(progress, unaided, largest, random)
    return seen


def tasks_in(part, seen):
    return [task for each, task in seen if each is part]


def parts_of(seen):
    return list(dict.fromkeys(part for part, _task in seen))


def test_a_lesson_goes_from_the_tale_to_the_check():
    assert parts_of(walk()) == [Phase.STORY, Phase.ACTING, Phase.FORMS, Phase.BRIDGE, Phase.PUZZLES, Phase.CHECK]


def test_the_pair_comes_in_all_its_forms_while_the_pictures_fade():
    assert [(str(task.question), task.picture) for task in tasks_in(Phase.FORMS, walk())] == [
        ("7 + 3", Aid.THINGS),
        ("3 + 7", Aid.THINGS),
        ("10 − 7", Aid.DOTS),
        ("7 + ? = 10", Aid.NONE),
        ("10 − 3", Aid.NONE),
        ("3 + ? = 10", Aid.NONE),
    ]


def test_a_miss_brings_back_the_picture_and_later_the_question():
    forms = tasks_in(Phase.FORMS, walk(forms=[True, True, True, False]))
    assert forms[4].picture is Aid.DOTS
    assert forms[6].question == forms[3].question


def test_the_bridge_splits_five_before_it_crosses_ten():
    assert [str(task.question) for task in tasks_in(Phase.BRIDGE, walk())[1:3]] == ["3 + ? = 5", "7 + 5"]


def test_there_is_no_bridge_before_the_pair_is_known():
    assert Phase.BRIDGE not in parts_of(walk(forms=repeat(False)))


def test_lowering_max_to_ten_ends_a_bridge_under_way():
    course = TaleCourse(tales()["snow-white"])
    progress = course.start(20, Random(1))
    while progress.part is not Phase.BRIDGE:
        progress = course.after(progress, True, 20, Random(1))
    assert course.after(progress, True, 10, Random(1)).part is Phase.PUZZLES


def test_the_frog_sets_adding_zero_beside_its_rule():
    zero, frog = [task.question for task in tasks_in(Phase.CARD_RULE, walk("frog-king")) if isinstance(task, Solve)][:2]
    assert zero == Sum(zero.left, "+", 0)
    assert frog == RuleTurn(Rule.FROG, 0, zero.left)


def test_the_mermaid_takes_five_away():
    _rule, *asked = tasks_in(Phase.CARD_RULE, walk("little-mermaid"))
    assert [(task.question.sign, task.question.right) for task in asked] == [("−", 5)] * 3


def test_puzzles_mix_in_earlier_pairs():
    stacks = [puzzle.stack for puzzle in tasks_in(Phase.PUZZLES, walk(earlier=["red-riding-hood"]))]
    assert stacks in ([7, 9, 3], [7, 1, 3])


@pytest.mark.parametrize(("check", "helped"), [([False], False), ([False, True, False], True)])
def test_two_misses_in_the_check_bring_back_the_ten_frame(check, helped):
    assert (Fill(7) in tasks_in(Phase.ONCE_MORE, walk(check=check))) is helped


def test_a_review_leaves_out_the_story_and_keeps_the_key_step():
    seen = walk(review=True)
    assert [task for _part, task in seen if isinstance(task, Read | Fill)] == [Fill(7)]
    assert tasks_in(Phase.FORMS, seen)[0].picture is Aid.DOTS


@given(any_tale, st.lists(st.booleans()), st.lists(st.booleans()), st.sampled_from([10, 20]), st.integers())
def test_every_child_reaches_the_end_by_fair_questions(tale, forms, check, largest, seed):
    seen = walk(tale, forms, check, largest, set(tales()) - {tale}, seed=seed)
    questions = [task.question for _part, task in seen if isinstance(task, Solve | Bridge | Fill)]
    assert len(seen) <= 40
    assert all(0 <= question.expected <= largest for question in questions)
    assert max(len(list(run)) for _question, run in groupby(questions)) < 3
    assert {task.picture for task in tasks_in(Phase.CHECK, seen)[1:]} == {Aid.NONE}
    for _part, task in seen:
        if isinstance(task, Puzzle):
            assert sorted(task.stack + card == 10 for card in set(task.hand)) == [False, False, True]
        if isinstance(task, Bridge):
            assert min(task.to_ten, task.rest) > 0
