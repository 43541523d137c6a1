"""A question on the stage: the ladder of help, and keys and taps that were not meant."""

import asyncio
import json
import time
from dataclasses import replace

import pytest
from textual import events

from content.sprites import sprite
from lessons.course import Puzzle
from lessons.help import Asking, Help
from lessons.questions import read_sum
from lessons.skills import all_facts
from lessons.strategies import explain
from tests.support.driver import open_question, running
from trainer.practice.round import Round
from trainer.store.events import KeyStepTried
from trainer.ui import colours
from trainer.ui.cards import card_face
from trainer.ui.lessons import puzzles
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.stage.canvas import Box
from trainer.ui.stage.context import Platform
from trainer.ui.stage.figures import MovingFigure, figure_picture
from trainer.ui.stage.pictures import numerals
from trainer.ui.stage.question import Ask, answer, reveal
from trainer.ui.stage.scene import BOARD, Scene
from trainer.ui.stage.steps import Beat
from trainer.ui.stage.voice import Voice
from trainer.ui.terminal.grid import Grid


def cards(canvas):
    canvas.sprite(Box(0, 2, 18, 10), card_face(7, pips=False))


SCENE = Scene(cards, "How many?")


class Audience(Platform, Voice):
    def __init__(self):
        super().__init__(self)
        self.heard, self.captions = [], []

    def say(self, words):
        self.heard += filter(None, [words])

    def caption(self, sentence):
        self.captions.append(sentence)


def asking(services, child, written, strategy=None, **context):
    """The app at this question, and after it at its praise."""

    def script(context):
        sitting = Round.open(services, child.id)
        with sitting.step():
            sitting.state.asking = Asking(read_sum(written), strategy=strategy)
        yield from reveal(SCENE, (yield from answer(context, sitting, SCENE)))

    return running(services, (child, script), **context)


def given(services, child):
    return [each.given for each in services.store.answers.of(child.id)]


def drawn(step):
    canvas = Grid(80, 24)
    step.draw(canvas)
    return canvas.lines()


def colours_in(lines):
    return {colour for line in lines for colour in (*line.upper, *line.lower)}


async def test_the_steps_wait_for_a_key_and_the_child_gives_the_last_number(services, mia):
    async with asking(services, mia, "8 − 5") as app:
        await app.answer(13)
        assert "Not yet. This is minus" in app.text
        await app.answer(4)
        for step in explain(read_sum("8 − 5"), "count").steps[:-1]:
            assert step.words in app.text
            await app.press("enter")
        assert "1, 2… What comes next?" in app.text
        assert app.question == ("8 − 5 = ?", 3)
        await app.answer(3)
        assert "You worked it out!" in app.text
    assert given(services, mia) == [13]


async def test_the_steps_stop_for_their_key_number_which_is_no_try_at_the_fact(services, mia):
    async with asking(services, mia, "8 + 5", strategy="up-to-ten") as app:
        await app.press("?", "?", "enter")
        assert "How many will fill the ten?" in app.text
        await app.press("enter")
        assert "Your turn!" in app.text
        await app.answer(3)
        assert "Not 3. Slide 2 over" in app.text
        await app.press("enter", "enter", "?", "enter")
        await app.answer(2)
        assert "Yes! Slide 2 over" in app.text
        await app.press("enter", "enter", "?", "enter")
        await app.answer(13)
    assert given(services, mia) == [13]
    assert [each.details for each in services.store.events.of(mia.id, KeyStepTried)] == [
        KeyStepTried(step="to-ten", question="8 + 5", expected=2, given=3)
    ]


async def test_with_animations_the_steps_pass_by_themselves(services, mia, monkeypatch):
    monkeypatch.setattr("trainer.ui.stage.question.STEP_SECONDS", 0.05)
    async with asking(services, mia, "8 − 5") as app:
        await app.press("?")
        app.app.screen.player._still = False
        await asyncio.sleep(0.05)
        await app.press("?")
        async with asyncio.timeout(20):
            while "What comes next?" not in app.text:
                await app.pilot.pause(0.05)


async def test_a_copied_answer_is_not_praised(services, mia):
    async with asking(services, mia, "8 − 7") as app:
        for _miss in range(3):
            assert "Type 1" not in app.text
            await app.answer(5)
        assert "Type 1." in app.text
        await app.answer(1)
        assert "We will try it again soon." in app.text
        assert "worked it out" not in app.text


@pytest.mark.parametrize("keys", [["5", "enter"], ["?"], ["enter"]])
async def test_every_further_try_is_seen_and_heard(services, mia, keys):
    audience = Audience()
    async with asking(services, mia, "8 − 7", platform=audience) as app:
        for _turn in range(7):
            before, heard = app.app.screen.picture.canvas.lines(), len(audience.heard)
            await app.press(*keys)
            assert app.app.screen.picture.canvas.lines() != before
            assert len(audience.heard) > heard


@pytest.mark.parametrize("keys", ["1o", "lO", "1о", "IО", "1０"])
async def test_letters_that_look_like_digits_count_as_them(services, mia, keys):
    async with asking(services, mia, "6 + 4") as app:
        await app.press(*keys, "enter")
    assert given(services, mia) == [10]


@pytest.mark.parametrize("keys", ["1p", "p0", "1щ"])
async def test_a_dropped_key_makes_no_mistake(services, mia, keys):
    async with asking(services, mia, "6 + 4") as app:
        await app.press(*keys, "enter")
        assert "One key did not count" in app.text
        assert given(services, mia) == []
        await app.answer(9)
    assert given(services, mia) == [9]


async def test_nor_does_a_digit_that_came_before_the_question(services, mia):
    early = events.Key("1", "1")
    async with asking(services, mia, "6 + 4") as app:
        app.app.post_message(early)
        await app.pilot.pause(0.05)
        await app.press("0", "enter")
        assert "One key did not count" in app.text
    assert given(services, mia) == []


@pytest.mark.parametrize(("gap", "counted"), [(0.35, 6), (0.15, 3)])
async def test_only_the_second_half_of_a_double_tap_is_dropped(services, mia, gap, counted):
    turned = []

    def pages(_context):
        while True:
            yield from Beat(cards, 1, matters=True)
            turned.append(True)

    async with running(services, (mia, pages)) as app:
        start = time.monotonic()
        for tap in range(6):
            for kind in (events.MouseDown, events.MouseUp):
                event = kind(None, 40, 10, 0, 0, 1, False, False, False)
                event.time = start + tap * gap
                app.app.post_message(event)
            await app.pilot.pause(0.02)
    assert len(turned) == counted


async def test_the_sentence_goes_to_the_page_with_its_signs_and_to_the_voice_in_words(services, mia):
    audience = Audience()
    async with asking(services, mia, "6 + 4", platform=audience) as app:
        await app.press("enter")
        assert "Type a number, then the tick." in audience.heard[-1]
        app.app.context.speech = False
        heard = len(audience.heard)
        await app.press("enter")
        assert (len(audience.heard), "then ✓." in audience.captions[-1]) == (heard, True)


def test_a_question_saved_before_there_were_strategies_goes_on(services, mia):
    sitting = Round.open(services, mia.id)
    state = json.loads(sitting.saved.state)
    question = {"left": 13, "sign": "−", "right": 5, "blank": "result", "kind": "sum"}
    state["asking"] = {"question": question, "seat": 0, "help": 2, "dots": False, "tries": 2, "mistake": "other"}
    asked = Round(services, sitting.saved._replace(state=json.dumps(state))).asking
    assert Ask(SCENE, asked, None).speech == "We start with 13."


def test_no_fact_has_pips_to_count_and_its_plain_line_is_the_only_one():
    puzzle = Puzzle(7, (3, 4, 5), tried=(3,))
    assert colours.PIP in colours_in(drawn(puzzles.pick_card(cards, replace(puzzle, tried=()))))
    assert colours.PIP not in colours_in(
        drawn(Ask(puzzles.announcing_scene(cards, puzzle), Asking(puzzle.question), None))
    )
    for fact in all_facts():
        assert colours.PIP not in colours_in(drawn(Ask(card_scene(cards, fact), Asking(fact), None)))
        for level in (Help.TIP, Help.SHOWN):
            lines = drawn(Ask(SCENE, Asking(fact, help=level), None))
            text = "\n".join("".join(letter.text for _column, letter in line.letters) for line in lines)
            assert open_question(text)[0] == fact.line()


def test_a_scenes_own_picture_gives_way_when_the_words_are_the_strategys():
    def board(scene, level):
        lines = drawn(Ask(scene, Asking(read_sum("3 + ? = 5"), help=level, dots=True), None))
        return [line.upper[: int(BOARD.width)] for line in lines[2:13]]

    own, strategys = replace(SCENE, own_dots=True), board(SCENE, Help.TIP)
    assert board(own, Help.TIP) == strategys != board(own, Help.NONE)
    assert board(replace(own, tip="Count the guests."), Help.TIP) == board(own, Help.NONE)


def test_a_tales_things_take_the_place_of_the_counters():
    dwarf, plate = (sprite(f"tales/things/{name}") for name in ("dwarf", "plate"))

    def copies(thing, picture):
        def is_at(x, y):
            pixels = (
                (across, down, colour) for down, row in enumerate(thing.rows) for across, colour in enumerate(row)
            )
            return all(picture.rows[y + down][x + across] == colour for across, down, colour in pixels if colour)

        return sum(is_at(x, y) for x in range(picture.width - 5) for y in range(picture.height - 5))

    for written, things in (("7 + 3", (dwarf, plate)), ("3 + 7", (plate, dwarf))):
        picture = figure_picture(MovingFigure(explain(read_sum(written)), things=things))
        assert (copies(dwarf, picture), copies(plate, picture)) == (7, 3)


def test_every_facts_picture_moves():
    for fact in all_facts():
        explanation, moves = explain(fact), False
        for step in range(1, len(explanation.steps)):
            moves |= (
                len({figure_picture(MovingFigure(explanation, step, progress)).rows for progress in (0, 0.3, 1)}) > 1
            )
        # With a zero, that nothing moves is the point.
        assert moves or not fact.right, fact


@pytest.mark.parametrize(
    ("written", "at_first", "at_last"),
    [("38 + 25", [20], [20, 2, 3]), ("23 − 5", [], [3, 2]), ("19 + ? = 23", [], [1, 3])],
)
def test_a_leap_shows_its_length_only_once_that_has_been_told(written, at_first, at_last):
    def orange(picture):
        return sum(row.count(colours.SECOND) for row in picture.rows)

    for step, lengths in ((None, at_first), (-1, at_last)):
        shown = figure_picture(MovingFigure(explain(read_sum(written)), step))
        assert orange(shown) == sum(orange(numerals(length, colours.SECOND, small=True)) for length in lengths)
