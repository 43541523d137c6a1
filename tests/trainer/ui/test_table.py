import asyncio
import json
import re
from collections import Counter

import pytest

from content.rivals import rivals
from tests.support.driver import open_question, opening_at, running
from tests.support.tablet import until
from trainer.games.ten_pigs.rules import Rules
from trainer.practice.cards.sitting import CardGame
from trainer.practice.settings import change
from trainer.ui.stage.player import ScriptPlayer
from trainer.ui.stage.steps import Beat, Motion
from trainer.ui.terminal.grid import Grid

RULES = {"goal": "How to play", "zero": "The frog", "subtract": "The mermaid", "match": "A match", "over": "Over ten!"}


def at_table(services, *children, rivals=None, size=(80, 24), **settings):
    for child in children:
        change(services.store, child, {"deal": "fair", **settings}, services.now())
    return running(services, opening_at("ten-pigs", children, rivals=rivals), size)


def answers(services, child):
    return list(services.store.answers.of(child.id))


def rules_met(services):
    """The deal follows the child's pace too, so which rules come up differs from run to run."""
    [saved] = services.store.sittings.of(services.store.learners.find("Mia").id)
    met = {"goal"}
    for turn in CardGame(services, saved).game.turns:
        met |= {turn.move.way} if turn.seat else set(Rules.of("ten").ways(turn.move.card, turn.before))
        met |= {"over"} if turn.after.value > 10 else set()
    return [title for rule, title in RULES.items() if rule in met]


@pytest.mark.slow
async def test_a_whole_game_by_keys_alone_is_reported_as_it_was_typed(services, tenpigs):
    async with running(services) as app:
        await app.press("enter", *"Mia", "enter", "enter", "escape", "right", "enter")
        sums, titles = 0, Counter()
        while "The End" not in (text := app.text):
            titles[text.split("\n")[0].strip()] += 1
            if not (question := open_question(text)):
                await app.press("enter")
                continue
            sums += "→" not in question[0]
            if "→" not in question[0] and sums % 5 == 0:
                await app.answer(question[1] + 1)
            await app.answer(question[1])
        assert "sums right at once" in app.text
    assert {title: titles[title] for title in RULES.values() if titles[title]} == dict.fromkeys(rules_met(services), 1)
    ranges = json.loads(tenpigs("report", "--format", "json").out)["learners"][0]["ranges"]
    assert sum(row["answers"] for name, row in ranges.items() if name != "no-sum") == sums
    assert sum(row["wrong"] for row in ranges.values()) == sums // 5
    (record,) = json.loads(tenpigs("games", "--learner", "mia", "--json").out)
    assert len(record["moves"]) == 80


@pytest.mark.slow
async def test_a_whole_game_by_clicks_alone(services):
    async with running(services) as app:
        await app.click("I'm new")
        for letter in (1, 14, 1):
            await app.click_button(f"key-{letter}")
        await app.click_button("key-28")
        await app.click_button("choice-2")
        await app.click_button("escape")
        await app.click("10 Pigs")
        while "The End" not in app.text:
            if question := app.question:
                for key in (*str(question[1]), "ok"):
                    await app.click_button(key)
            else:
                await app.click_button("enter" if "Enter go on" in app.text else "choice-0")
    (bob,) = services.store.learners.all()
    assert (bob.name, bob.pig) == ("Bob", 2)
    assert len(answers(services, bob)) >= 40
    assert all(answer.right for answer in answers(services, bob))


async def test_help_climbs_from_a_tip_to_the_worked_steps_and_only_the_first_try_counts(services, mia):
    async with at_table(services, mia, level="wood") as app:
        line, right = await app.reach_sum()
        before = len(answers(services, mia))
        await app.answer(right + 1)
        assert "Not yet." in app.text
        assert f"= {right}" not in app.text
        await app.click("I don't know")
        assert f"Type {right}." not in app.text
        assert line in app.text
        await app.answer(right)
        assert "You worked it out!" in app.text
    assert [(each.given, each.helped) for each in answers(services, mia)[before:]] == [(right + 1, False)]


async def test_asking_for_help_marks_the_answer_as_helped(services, mia):
    async with at_table(services, mia, level="wood") as app:
        _line, right = await app.reach_sum()
        await app.press("right", "enter")
        await app.answer(right)
    assert (answers(services, mia)[-1].right, answers(services, mia)[-1].helped) == (True, True)


async def test_nothing_gives_the_value_away(services, mia):
    async with at_table(services, mia, level="wood") as app:
        for _ in range(8):
            _line, right = await app.reach_sum()
            game = CardGame.open(services, [mia.id]).game
            assert re.findall(r"\d+", app.text.split("\n")[0]) == [str(score) for score in game.scores]
            assert not re.search(r"= \d|10 Pigs|Over ten", app.text)
            await app.answer(right)


async def test_a_miss_survives_a_restart(services, mia):
    async with at_table(services, mia) as app:
        line, right = await app.reach_sum()
        await app.answer(right + 1)
    logged = answers(services, mia)
    async with at_table(services, mia) as app:
        assert line in app.text
        assert "Not yet." in app.text
        await app.answer(right)
    assert answers(services, mia) == logged


async def test_a_pause_returns_to_the_question_and_keeps_it_out_of_speed_figures(services, mia):
    async with at_table(services, mia) as app:
        question = await app.reach_sum()
        await app.press("escape")
        assert app.question is None
        await app.press("enter")
        assert app.question == question
        await app.answer(question[1])
    assert answers(services, mia)[0].seconds is not None
    assert answers(services, mia)[-1].seconds is None


async def test_children_at_one_screen_keep_their_hands_and_their_answers_apart(services, mia):
    tom = services.store.learners.add("Tom", services.now())
    async with at_table(services, mia, tom) as app:
        for child in (mia, tom, mia, tom):
            await app.reach("look away")
            assert f"{child.name}, it's your turn" in app.text
            assert app.app.screen.step.choices[0].label == "I'm ready"
            before = len(answers(services, child))
            await app.play_until(open_question)
            await app.answer(app.question[1])
            assert len(answers(services, child)) == before + 1


async def test_eight_seats_fit(services, mia):
    async with at_table(services, mia, rivals=7, level="wood") as app:
        await app.reach("Pick a card")
        assert re.findall(r"(\w+) 0", app.text.split("\n")[0]) == ["Mia", *rivals()["lamb"].names_text.split()]


@pytest.mark.slow
async def test_the_closing_screen_of_a_big_table_leaves_no_child_out(services):
    children = [services.store.learners.add(f"Child{number}", services.now()) for number in range(8)]
    change(services.store, children[0], {"length": "short"}, services.now())
    async with running(services, opening_at("ten-pigs", children)) as app:
        await app.reach("The End")
        assert re.findall(r"Child\d", app.text.split("\n")[7]) == [each.name for each in children]


async def test_a_hidden_stack_is_not_in_the_question(services, mia):
    async with at_table(services, mia, level="brick") as app:
        await app.play_until(lambda text: re.search(r"stack [+−] \d+ = \?", text))
        question = CardGame.open(services, [mia.id]).asking.question
        await app.answer(question.expected)
        assert f"✓ {question.solved}" in app.text


async def test_straw_never_asks_past_ten_and_always_helps(services, mia):
    async with at_table(services, mia, level="straw") as app:
        await app.reach("The End")
    sums = [answer for answer in answers(services, mia) if answer.sum]
    assert sums
    assert all(answer.expected <= 10 and answer.helped for answer in sums)
    assert len(CardGame(services, services.store.sittings.of(mia.id)[0]).game.turns) == 40


async def test_a_small_window_gets_a_note_and_play_goes_on_when_it_grows(services, mia):
    async with at_table(services, mia) as app:
        question = await app.reach_sum()
        await app.pilot.resize_terminal(60, 20)
        await app.press("9", "enter")
        assert "more room" in app.text
        await app.pilot.resize_terminal(160, 48)
        assert app.question == question
        assert all(answer.right for answer in answers(services, mia))


async def test_a_screen_that_is_left_at_an_old_size_catches_up_with_the_window(services, mia, monkeypatch):
    async with at_table(services, mia) as app:
        screen = app.app.screen
        monkeypatch.setattr(app.app, "_check_resize", lambda: None)  # Textual loses the new size
        await app.pilot.resize_terminal(160, 48)
        await until(lambda: screen.outer_size == (160, 48))


async def test_the_azerty_number_row_types_digits(services, mia):
    async with at_table(services, mia) as app:
        line, _right = await app.reach_sum()
        await app.press("&", "é")
        assert line.replace("?", "12") in app.text


async def test_enter_on_an_empty_answer_does_nothing(services, mia):
    async with at_table(services, mia) as app:
        await app.press(*["enter"] * 12)
        assert app.question
    assert answers(services, mia) == []


async def test_a_double_click_types_eleven_but_never_reaches_the_next_step(services, mia):
    async with at_table(services, mia) as app:
        await app.reach("Pick a card")
        await app.click_at(11, 15, times=2)
        assert app.question
        line = app.question[0]
        await app.click_button("1", times=2)
        assert line.replace("?", "11") in app.text


@pytest.mark.parametrize("name", ["Ann[/]", "Zoë", "Алёна", "李明", "O'Neil", "=1+1", "{name}"])
@pytest.mark.slow
async def test_any_name_stays_text(services, name):
    child = services.store.learners.add(name, services.now())
    async with running(services) as app:
        assert name in app.text
        await app.press("enter", "enter")
        await app.reach("Pick a card")
        assert f"▶{child.name} 0" in app.text


async def test_a_whole_game_with_animations_on(services, mia, monkeypatch):
    """Every moment runs by itself to its end, only faster, and each is drawn at its start, halfway and end."""
    moments, begin = Counter(), ScriptPlayer._begin

    def hurried(stage, step):
        if isinstance(step, Beat):
            moments[type(step)] += 1
            for step.progress in (1, 0.5, 0):
                step.draw(Grid(80, 24))
            step.seconds /= 100
        begin(stage, step)

    monkeypatch.setattr("textual.constants.TEXTUAL_ANIMATIONS", "full")
    monkeypatch.setattr(ScriptPlayer, "_begin", hurried)
    for pause in ("stage.keys.QUIET", "terminal.screen.FRAME", "terminal.screen.GLANCE"):
        monkeypatch.setattr(f"trainer.ui.{pause}", 0.005)
    async with at_table(services, mia, length="short") as app, asyncio.timeout(120):
        while isinstance(app.app.screen.step, Beat) or "The End" not in app.text:
            if isinstance(app.app.screen.step, Beat):
                await app.pilot.pause(0.01)
            else:
                await (app.answer(app.question[1]) if app.question else app.press("enter"))
    assert services.store.sittings.of(mia.id)[0].finished
    assert moments[Motion] > 40, "every card flies"
    assert moments[Beat] >= 20, "every rival's move is announced"
    assert all(answer.right for answer in answers(services, mia))
