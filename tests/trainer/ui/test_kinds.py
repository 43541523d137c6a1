"""Every kind of question on the real stage, from its first showing up the ladder of help."""

from dataclasses import dataclass
from typing import Literal

import pytest

from content.ranges import Range
from lessons.mistakes import near_misses
from lessons.questions import BLANK, KINDS, Question, Term, read_logged
from tests.support.driver import running
from trainer.practice.activities import is_playable
from trainer.practice.round import Round
from trainer.ui.activities import MenuEntry
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.stage.context import Platform
from trainer.ui.stage.question import answer_and_reveal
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


@dataclass(frozen=True)
class Double(Question):
    """All that a new kind has to be."""

    number: int
    kind: Literal["double"] = "double"

    has_steps = False
    range, can_be_asked, prompt = Range.TO_9, True, "Double it!"
    expected = largest = property(lambda self: 2 * self.number)
    terms = property(lambda self: (Term(str(self.number)), Term("!"), Term("="), BLANK))

    def __str__(self):
        return f"double {self.number}"

    @classmethod
    def read(cls, text, expected):
        return cls(expected // 2) if text.startswith("double ") else None

    def telling_answers(self):
        return near_misses(self.expected, self.number)

    def explanation(self, strategy=None):
        return None

    def tip(self, strategy=None):
        return "Add it to itself."


async def test_a_new_kind_is_one_class_and_one_row(services, mia, tenpigs, monkeypatch):
    monkeypatch.setitem(KINDS, "double", Double)
    async with asking(services, mia, Double(4)) as app:
        assert "4 ! = ?" in app.text
        await app.answer(7)
        assert "too few" in app.text
        assert "Add it to itself." in app.text
        await app.answer(8)
    (answer,) = services.store.answers.of(mia.id)
    assert (answer.asked, answer.mistake) == (Double(4), "one-less")
    assert "double 4" in tenpigs("answers", "export").out
