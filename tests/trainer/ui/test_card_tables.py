import json
import re
from collections import Counter

import pytest

from content.sprites import sprite
from content.tables import tables
from tests.support.cards import dealt
from tests.support.driver import open_question, opening_at, running
from tests.support.terminal import TENPIGS, Terminal
from trainer.practice.cards.sitting import CardGame
from trainer.practice.settings import change
from trainer.ui import colours
from trainer.ui.home.together import play_at_a_table
from trainer.ui.stage.context import Platform
from trainer.ui.table.view import badge


def at(services, child, topic, **context):
    return running(services, opening_at("ten-pigs", [child], topic), **context)


def pixels(app):
    lines = app.app.screen.picture.canvas.lines()
    return Counter(colour for line in lines for colour in (*line.upper, *line.lower))


def answers(services, child):
    return list(services.store.answers.of(child.id))


@pytest.mark.parametrize("table", ["five", "twenty", "down-ten", "down-twenty", "tens", "down-big-hundred"])
@pytest.mark.slow
async def test_a_short_game_by_enter_and_digits_shows_each_rule_once_and_nothing_negative(services, mia, table):
    change(services.store, mia, {"level": "wood", "max": "100", "ask": "own", "deal": "fair"}, services.now())
    titles, typed = Counter(), []
    async with at(services, mia, f"{table}:short") as app:
        while "The End" not in (text := app.text):
            titles[text.split("\n")[0].strip()] += 1
            assert pixels(app)[tables()[table].felt]
            assert not re.search(r"[-−]\d", text)
            if question := open_question(text):
                typed.append(question[1])
                assert not pixels(app)[colours.PIP]
            await (app.answer(question[1]) if question else app.press("enter"))
        assert "Again" not in app.text
    assert [titles[rule] for rule in ("How to play", "The frog", tables()[table].past_text)] == [1, 1, 1]
    assert [(each.given, each.right) for each in answers(services, mia)] == [(each, True) for each in typed]
    assert len(typed) >= 10


async def test_a_rule_that_differs_is_shown_again_at_the_other_table(services, mia):
    for table, words in (("ten", "turns any stack to zero"), ("down-ten", "the stack is 10 again")):
        dealt(services, [mia], table, 0, 1, 2)
        async with at(services, mia, table) as app:
            assert "How to play" in app.text
            await app.press("enter", "enter")
            assert words in app.text
            await app.press("enter")


async def test_help_me_shows_the_way_to_the_goal_by_taps_and_the_sum_counts_as_helped(services, mia):
    dealt(services, [mia], "ten", 1, 2, 6, 3, 3, 3, level="wood", ask="own")
    async with at(services, mia, "", platform=Platform(touch=True)) as app:
        await app.reach("Lamb: 1 + 3 = 4")
        assert "Tap a card" in app.text
        assert "Enter" not in app.text.split("\n")[1]
        await app.click("Help")
        assert "How many more make 10?" in app.text
        assert app.question is None
        await app.click("Help")
        assert "6 more will make 10. You have that card!" in app.text
        await app.click_button("choice-2")
        assert app.question == ("4 + 6 = ?", 10)
        await app.answer(10)
    assert (answers(services, mia)[-1].right, answers(services, mia)[-1].helped) == (True, True)


async def test_after_help_by_keys_enter_plays_on_and_a_third_help_points_at_the_card(services, mia):
    dealt(services, [mia], "down-ten", 1, 2, 10, level="wood")
    async with at(services, mia, "down-ten") as app:
        await app.press("enter", "left", "enter")
        assert "How many must go to reach 0?" in app.text
        assert app.app.screen.step.highlighted == 0
        await app.press("?", "f1", "enter")
        assert app.question == ("10 − 10 = ?", 0)


async def test_the_card_that_would_have_won_is_shown_after_the_turn(services, mia):
    dealt(services, [mia], "down-ten", 1, 2, 10, level="wood")
    async with at(services, mia, "down-ten") as app:
        assert await app.reach_sum() == ("10 − 1 = ?", 9)
        assert "winning card" not in app.text
        await app.answer(9)
        await app.press("enter")
        assert "the 10 was a winning card" in app.text
        assert app.question is None


async def test_a_hidden_stack_still_shows_what_an_empty_one_is_worth(services, mia):
    dealt(services, [mia], "down-twenty", 1, 2, 3, level="brick")
    async with at(services, mia, "down-twenty") as app:
        assert await app.reach_sum() == ("20 − 1 = ?", 19)


def test_the_hidden_stacks_sign_is_a_solid_picture_in_no_numerals_colour():
    sack = sprite("tables/hidden")
    assert all(None not in row[1:-1] for row in sack.rows[3:])
    assert colours.FIRST not in {colour for row in badge(None).rows for colour in row}


async def test_a_child_picks_a_table_alone_and_again_stays_at_it(services, mia):
    async with running(services, (mia, lambda context: play_at_a_table(context, mia))) as app:
        first_page, colours_of_first = app.text, pixels(app)
        await app.click("Up to 100")
        for table in tables().values():
            text, painted = (app.text, pixels(app)) if table.largest == 100 else (first_page, colours_of_first)
            assert table.title in text
            assert painted[table.felt]
        await app.press("escape")
        await app.click("5 Pigs")
        await app.reach("The End")
        await app.click("Again")
    assert [each.topic for each in services.store.sittings.of(mia.id)] == ["five", "five"]


async def test_friends_pick_a_table_too(services, mia):
    tom = services.store.learners.add("Tom", services.now())
    async with running(services) as app:
        for words in ("Mia", "More tables", "Big table", "Tom", "Go on"):
            await app.click(words)
        await app.press("enter")
        await app.click("Down from 20")
        await app.reach("look away")
    assert not CardGame.open(services, [mia.id, tom.id], table="down-twenty").is_new


def test_play_goes_to_the_table_that_is_named(tenpigs, home):
    with Terminal([*TENPIGS, "--home", home, "play", "--learner", "Mia", "--table", "down-ten"]) as terminal:
        terminal.started().play_until(lambda text: "The stack starts at 10" in text)
    assert [game["table"] for game in json.loads(tenpigs("games", "--learner", "Mia", "--json").out)] == ["down-ten"]


@pytest.mark.parametrize(
    ("more", "message"), [(["nine"], "There is no table “nine”"), (["five", "--game", "three-pigs"], "Only 10 Pigs")]
)
def test_play_refuses_a_table_that_it_cannot_lay_before_adding_the_child(tenpigs, store, more, message):
    code, _out, err = tenpigs("play", "--learner", "Mia", "--table", *more)
    assert (code, store.learners.all()) == (1, [])
    assert message in err
