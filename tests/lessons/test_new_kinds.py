"""Three numbers, the two forms with the equals sign, and stories."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random
from textwrap import wrap

import pytest
from pydantic import TypeAdapter

from content.i18n import in_language, languages
from content.stories import StoryType, casts, templates_of
from lessons.families import Family
from lessons.mistakes import mistake_in
from lessons.questions import BLANK, Dot, SavedQuestion, Story, cases_of, read_logged, read_sum
from trainer.ui.stage.speech import speakable
from trainer.ui.stories import UNDER_THE_BOX

FAMILIES = ["three-cards", "sum-on-the-right", "sums-on-both-sides", *StoryType]


def holds(line):
    """By Python's own arithmetic."""
    return eval(line.replace("−", "-").replace("=", "=="))


@pytest.mark.parametrize("family", FAMILIES)
def test_every_case_is_true_and_comes_back_from_the_log_and_a_saved_sitting(family):
    cases, saved = cases_of(family), TypeAdapter(SavedQuestion)
    sizes = [each.largest for each in cases]
    assert sizes == sorted(sizes)
    assert min(sum(low < size <= high for size in sizes) for low, high in pairwise((0, 10, 20, 100))) >= 20
    for question in cases:
        assert (question.family, question.can_be_asked) == (family, True)
        assert holds(question.sum.solved if isinstance(question, Story) else question.solved)
        assert read_logged(str(question), question.expected) == question
        assert saved.validate_json(saved.dump_json(question)) == question


@pytest.mark.parametrize(
    ("written", "number_range"),
    [("7 + 5 + 3", "cross-10"), ("10 + 2 + 2", "teens"), ("9 + 3 = ? + 2", "cross-10"), ("4 = 9 − ?", "take-away")],
)
def test_their_ranges(written, number_range):
    assert read_logged(written, 0).range == number_range


def test_the_families_of_plain_sums_have_cases_too():
    for family in Family:
        assert {each.family for each in cases_of(family)} == {family}
    assert (cases_of("riddles"), read_sum("7 + 3").family) == ((), None)


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("family", FAMILIES)
def test_the_worked_steps_lead_to_the_answer_and_fit_their_line(family, code):
    with in_language(code):
        for question in cases_of(family):
            explanation = question.explanation()
            assert len(explanation.tip) <= 170, explanation.tip
            assert [step.words for step in explanation.steps if len(step.words) > 78] == []
            last = explanation.steps[-1]
            assert last.line is None or last.line.expected == question.expected, question
            for step, told in pairwise(explanation.steps):
                assert not step.key or re.search(rf"\b{step.line.expected}\b", told.words), question


@pytest.mark.parametrize(
    ("written", "given", "kind"),
    [
        ("8 + 4 = ? + 5", 7, None),
        ("8 + 4 = ? + 5", 12, "stopped-at-equals"),
        ("8 + 4 = ? + 5", 17, "added-all"),
        ("? + 5 = 8 + 4", 8, "one-more"),
        ("10 = 7 + ?", 17, "added-all"),
        ("4 = 9 − ?", 5, None),
        ("7 + 5 + 3", 10, "stopped-at-ten"),
        ("? + 3 = 8 (join-start)", 11, "wrong-operation"),
    ],
)
def test_their_mistakes(written, given, kind):
    question = read_logged(written, 0)
    assert mistake_in(question, given) == kind
    assert bool(question.remark(kind)) == bool(kind)


@pytest.mark.parametrize("text", ["8 + 4 = ? + 15", "8 + 4 = 7 + 5", "3 = 7 + ?", "7 + 3 (riddle)", "1 + 2 + 3 + 4"])
def test_other_text_is_no_question(text):
    assert read_logged(text, 0) is None


def solved_from_its_words(story):
    """What a reader of the English words works out, who has not seen the equation."""
    first, second = map(int, re.findall(r"\d+", story.setting))
    words, action = story.setting, story.type.action
    if action == "join":
        return first + second if "some" not in words else second - first
    if action == "separate":
        return first + second if re.match(r"[^.]* some", words) else first - second
    if action == "parts":
        return first - second if re.search("together\\.|share", words) else first + second
    if "That is" in words:
        return first - second if "more" in words else first + second
    if "more than" in words or "fewer than" in words:
        return first + second if "more" in words else first - second
    return first - second if "more" in story.prompt else second - first


@pytest.mark.parametrize("story_type", StoryType)
def test_every_storys_words_give_the_answer_of_its_equation(story_type):
    for story in cases_of(story_type):
        for cast in casts():
            assert solved_from_its_words(replace(story, cast_id=cast)) == story.expected, story.setting


@pytest.mark.parametrize("code", languages())
def test_every_story_is_whole_sentences_that_fit_the_screen(code):
    with in_language(code):
        for story_type in StoryType:
            cases = cases_of(story_type)
            assert len({each.cast.noun_forms for each in cases}) == len(casts())
            for story in (replace(each, cast_id=cast) for each in cases[-12:] for cast in casts()):
                assert re.fullmatch(r"([A-ZА-ЯЁ][^.{}]+\. ?)+", story.setting), story.setting
                assert max(len(story.setting) / 2, len(story.prompt)) <= 72, story.setting + story.prompt
                assert len(wrap(f"{story.setting} {story.prompt}", UNDER_THE_BOX.width)) <= UNDER_THE_BOX.height
                assert len(story.line("10")) <= 14, story.line()
                assert code == "en" or not re.search("[a-z]", story.setting + story.prompt + story.line())


@pytest.mark.parametrize(
    ("code", "written", "told"),
    [
        ("en", "1 + 2 (join-result)", "Snow White has 1 apple. She picks 2 more apples."),
        ("ru", "21 + 3 (join-result)", "У Белоснежки 20 одно яблоко. Она срывает ещё 3 яблока."),
        ("ru", "12 − ? = 1 (separate-change)", "У Белоснежки 12 яблок. Она кладёт в пирог несколько яблок. Теперь"),
        ("ru", "? + 2 = 94 (compare-referent)", "У Белоснежки 94 яблока. Это на 2 больше, чем у гнома."),
    ],
)
def test_nouns_and_names_agree_with_their_numbers_and_places(code, written, told):
    with in_language(code):
        story = read_logged(written, 0)
        numbers = (None if term == BLANK else int(term.text) for term in story.equation.terms[::2])
        assert speakable(casts()["apples"].tell(story._templates[0].text, *numbers)).startswith(told)


@pytest.mark.parametrize("family", StoryType)
def test_even_one_story_is_told_in_many_ways(family):
    story, random = cases_of(family)[0], Random(1)
    tellings = [story.retold(random) for _day in range(30)]
    assert len({each.setting for each in tellings}) >= 10
    assert {str(each) for each in tellings} == {str(story)}
    assert len(templates_of(family)) >= 2


def test_every_noun_takes_its_russian_form_for_every_number_and_is_spoken_so():
    """The three forms are told apart by the last digits, and only a neuter noun changes the numeral."""
    with in_language("ru"):
        for cast in casts().values():
            one, few, many = (cast.tell("{left}", number).split()[1] for number in (1, 2, 5))
            assert len({one, few, many}) == 3
            for number in range(1, 101):
                last = 0 if 11 <= number % 100 <= 14 else number % 10
                noun = one if last == 1 else few if last in (2, 3, 4) else many
                numeral = f"{number - 1 or ''} одно".strip() if last == 1 and one.endswith("о") else number
                assert speakable(cast.tell("{left}", number)).lower() == f"{numeral} {noun}"


@pytest.mark.parametrize("story_type", StoryType)
def test_a_storys_sum_is_written_out_in_its_worked_steps_and_never_with_its_answer(story_type):
    for story in cases_of(story_type):
        explanation = story.explanation()
        written = [at for at, step in enumerate(explanation.steps) if step.line == story.equation]
        assert written, story
        assert all(map(explanation.is_open, written)), story


@pytest.mark.parametrize(
    ("written", "tip", "pair"),
    [
        ("3 + 6 + 4", "whole ten", [6, 4]),
        ("43 + 5 + 7", "whole ten", [43, 7]),
        ("3 + 3 + 7", "whole ten", [3, 7]),
        ("30 + 20 + 20", "double", [20, 20]),
    ],
)
def test_the_two_that_are_added_first_keep_one_colour_from_the_tip_on(written, tip, pair):
    explanation = read_logged(written, 0).explanation()
    assert tip in explanation.tip
    for bars in (explanation.figure, explanation.steps[1].figure):
        assert [part for part, dot in zip(bars.parts, bars.dots, strict=True) if dot is Dot.FIRST] == pair
