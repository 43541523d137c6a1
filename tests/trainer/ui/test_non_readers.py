"""What a child who cannot read relies on."""

from itertools import islice
from random import Random

import pytest

from content.shop import SPOTS_ON_A_LAWN, things
from content.sprites import Collage, Glyph
from content.stations import all_lessons
from lessons.answers import Activity
from lessons.questions import TEN
from tests.support.driver import running
from tests.support.lessons import drawn, tapped_through
from tests.support.page import Page
from tests.support.players import finish, led_over_ten
from trainer.practice import shop
from trainer.practice.round import Round
from trainer.ui.activities import MenuEntry
from trainer.ui.browser.drawing import Drawing
from trainer.ui.home.menu import open_entry
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.introductions import SIGNS
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.question import Ask
from trainer.ui.stage.steps import Choose

GAMES = (Activity.TEN_PIGS, Activity.PUZZLES, Activity.MEMORY)


def letters_in(picture):
    """Its digits and signs."""
    if isinstance(picture, Collage):
        return [letter for piece, _x, _y in picture.pieces for letter in letters_in(piece)]
    return [picture.letter] if isinstance(picture, Glyph) else []


def with_stars(services, child):
    learner = services.learner(child.id)
    while not shop.can_afford_something(learner, services.now()):
        finish(Round.open(services, child.id))
        learner = services.learner(child.id)
    return learner


def at(services, child, entry):
    return running(services, (child, lambda context: open_entry(context, services.learner(child.id), entry)))


def test_no_two_menu_entries_share_a_picture():
    assert len({entry.item.picture.rows for entry in MenuEntry}) == len(MenuEntry)


def test_the_arrow_only_ever_means_go_on(services, mia):
    learner, random, names, steps = with_stars(services, mia), Random(1), set(), set()
    shop.buy(learner, things()["tulips"], services.now())
    arrows = {arrow.rows for name in ("next", "next-small") for arrow in (icon(name), icon(name).mirrored())}
    for entry in [MenuEntry.VILLAGE, MenuEntry.SHOP, MenuEntry.TALES, MenuEntry.CARDS] * 8:
        script = open_entry(AppContext(services), services.learner(mia.id), entry)
        step = next(script)
        for _tap in range(12):
            steps.add(type(step))
            keys = ["enter"]
            if isinstance(step, Choose):
                names |= {each.name for each in step.choices if each.picture and each.picture.rows in arrows}
                keys = [f"choice-{random.randrange(len(step.choices))}"]
            elif isinstance(step, Ask):
                keys = [*str(step._asked.question.expected), "ok"]
            if done := [step.press(key) for key in keys][-1]:
                try:
                    step = script.send(done.result)
                except StopIteration:
                    break
    assert len(steps) > 4
    assert names <= {"", "Go on"}
    assert icon("erase").rows not in arrows


async def test_a_child_signs_up_with_a_pig_alone(services):
    for _child in range(2):
        async with running(services) as app:
            await app.click("I'm new")
            await app.press("enter")
            assert "Pick your pig!" in app.text
            await app.press("enter")
    assert [child.name for child in services.store.learners.all()] in (["Cap", "Crown"], ["Crown", "Cap"])


async def test_a_waiting_tile_says_when_it_comes(services, mia):
    async with at(services, mia, MenuEntry.TODAY) as app:
        await app.click("Card game")
        assert "“Card game” comes after" in app.text
        await app.press("enter")
        assert "comes after" not in app.text


def test_a_tap_on_a_picture_says_its_words_again(services, beginner):
    page = Page(services)
    page.tap("Mia", "Today")
    for screen in ("Show the pigs", "This sign is plus", "This sign is equals", "How many altogether?"):
        words = page.said.pop()
        assert words.startswith(screen)
        assert "say-again" in [each["key"] for each in page.view["buttons"]]
        page.send("tap", key="say-again", touch=True)
        assert page.said[-1] == words
        page.tap(page.names[0])


def test_the_village_opens_where_the_things_are(services, mia):
    def village():
        step = next(open_entry(AppContext(services), services.learner(mia.id), MenuEntry.VILLAGE))
        return [choice.name for choice in step.choices], drawn(step)[0].lines()

    learner = with_stars(services, mia)
    shop.buy(learner, things()["tulips"], services.now())
    names, first_lawn = village()
    shop.place(learner, things()["tulips"], 2 * SPOTS_ON_A_LAWN, services.now())
    assert village()[0] == names
    assert village()[1] != first_lawn
    assert any("Pick it to move it" in name for name in names)


def first_screens(services, child, activity, topic, count):
    screens = tapped_through(services, child, topic, activity=activity, look=False)
    return [step for step, _text in islice(screens, count)]


@pytest.mark.parametrize(
    ("activity", "topic"),
    [
        *((Activity.LESSON, name) for name in all_lessons()),
        *((each, "") for each in (*GAMES, Activity.ROUND, Activity.CHECK)),
    ],
)
def test_each_sign_is_explained_once_before_any_screen_has_it(services, beginner, activity, topic):
    met = []
    for step in first_screens(services, beginner, activity, topic, 45):
        page = Drawing()
        step.draw(page)
        if explained := [sign for sign, (_rule, _title, words) in SIGNS.items() if step.speech == words]:
            met += explained
        elif services.learner(beginner.id).standing(services.now()).limit <= TEN:  # or the answers have shown it
            signs = {letter for mark in page.marks if mark.kind == "sprite" for letter in letters_in(mark.look)}
            assert signs & SIGNS.keys() <= set(met), step.speech
    assert "=" in met
    assert len(set(met)) == len(met)


def test_the_first_question_shows_how_to_answer_and_the_second_how_to_get_help(services, beginner):
    for _sitting in range(2):
        asking = [step for step in first_screens(services, beginner, Activity.ROUND, "", 12) if isinstance(step, Ask)]
        told = [("Find your number" in step.speech, "“Help me”" in step.speech) for step in asking]
        assert told[:3] == ([(True, False), (False, True)] if _sitting == 0 else [(False, False)] * 2) + [
            (False, False)
        ]


def test_a_child_beyond_ten_is_spared_the_introductions(services, beginner):
    led_over_ten(services, beginner)
    (step,) = first_screens(services, beginner, Activity.ROUND, "", 1)
    assert isinstance(step, Ask)
    assert "Find your number" not in step.speech
