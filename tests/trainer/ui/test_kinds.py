"""Every kind of question on the real stage, from its first showing up the ladder of help."""

import pytest

from lessons.questions import KINDS, Dot, read_logged
from lessons.strategies.diagrams import Bundles
from tests.support.driver import running
from tests.support.new_kind import Double
from trainer.practice.activities import is_playable
from trainer.practice.round import Round
from trainer.ui.activities import MenuEntry
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.stage.context import Platform
from trainer.ui.stage.question import answer_and_reveal
from trainer.ui.stage.scene import Scene, answer_box, equation
from trainer.ui.stage.voice import Voice


class Listener(Voice):
    def __init__(self):
        self.heard = []

    def say(self, words):
        self.heard.append(words)


def asking(services, child, question, **context):
    def script(context):
        Round.open(services, child.id).ask(question, dots=False)
        sitting = Round.open(services, child.id)  # as after a restart
        assert is_playable(services, sitting.saved)
        yield from answer_and_reveal(context, sitting, card_scene(lambda _canvas: None, sitting.asking.question))
        return MenuEntry.HOME

    return running(services, (child, script), **context)


@pytest.mark.parametrize(
    ("logged", "line", "wrong", "remark"),
    [
        ("7 + 5 + 3", "7 + 5 + 3 = ?", 10, "The ten is full"),
        ("10 = 7 + ?", "10 = 7 + ?", 17, "means “the same as”"),
        ("8 + 4 = ? + 5", "8 + 4 = ? + 5", 12, "Both sides must be the same"),
        ("? − 3 = 5 (separate-start)", None, 2, "the largest number in the story"),
        ("43 − 16", "43 − 16 = ?", 37, "one ten fewer"),
        ("30 + 40", "30 + 40 = ?", 71, "too many"),
    ],
)
async def test_a_miss_gets_its_words_and_the_ladder_ends_at_the_answer(services, mia, logged, line, wrong, remark):
    question = read_logged(logged, 0)
    async with asking(services, mia, question) as app:
        assert (line or f"{question.cast.things} = ?") in app.text
        await app.answer(wrong)
        assert remark in app.text
        await app.answer(wrong)
        for _step in range(2 * len(question.explanation().steps)):
            await app.press("enter")
        await app.answer(wrong)
        assert f"Type {question.expected}" in app.text
        await app.answer(question.expected)
        assert f"✓ {question.solved}" in app.text
    (answer,) = services.store.answers.of(mia.id)
    assert (answer.asked, answer.given) == (question, wrong)


async def test_a_story_is_shown_and_told_before_its_question_and_never_as_an_equation(services, mia):
    story, voice = read_logged("5 + ? = 8 (join-change)", 0), Listener()
    async with asking(services, mia, story, platform=Platform(voice)) as app:
        assert story.setting in " ".join(app.text.replace("▀", " ").replace("▄", " ").split())
        assert "+" not in app.text
        assert f"{story.setting} {story.prompt}" in voice.heard
        await app.press("?")
        assert story.setting in voice.heard[-1]


async def test_a_new_kind_is_one_module_and_one_row(services, mia, tenpigs, monkeypatch):
    monkeypatch.setitem(KINDS, "double", Double)
    async with asking(services, mia, Double(4)) as app:
        assert "4 ! = ?" in app.text
        await app.answer(7)
        assert "too few" in app.text
        assert "mirror" in app.text
        await app.answer(8)
    (answer,) = services.store.answers.of(mia.id)
    assert (answer.asked, answer.mistake) == (Double(4), "one-less")
    assert "double 4" in tenpigs("answers", "export").out
    assert tenpigs("report", "--learner", "Mia").code == 0


@pytest.mark.parametrize("logged", ["20 + 4 = ? + 16", "34 + 25 = ? + 52", "10 + 20 + 20", "100 = 95 + ?", "100 − 27"])
def test_the_longest_questions_fit_beside_their_picture(logged):
    assert equation(read_logged(logged, 0), answer_box("88"), Scene.area.width).width <= Scene.area.width


@pytest.mark.parametrize("logged", ["40 + 30", "30 + 40", "6 + 47", "40 + 13", "13 + 40", "7 + 40"])
def test_a_number_has_one_colour_in_the_question_and_in_its_picture(logged):
    question = read_logged(logged, 0)
    explanation = question.explanation()
    figure = explanation.figure
    if isinstance(figure, Bundles):
        start = 10 * figure.tens.count(Dot.FIRST) + figure.ones.count(Dot.FIRST)
    else:
        start = figure.stops[0]
    assert start == (question.right if explanation.swapped else question.left)
