"""Coming back after a reload."""

import pytest

from content.ranges import Range
from tests.support.players import finish, until_asked
from tests.support.tablet import tablet, until
from trainer.practice.cards.sitting import CardGame
from trainer.practice.check import Check
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.lesson import Lesson
from trainer.practice.memory import Memory
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.store.events import Joined

OPENINGS = {
    "cards": lambda services, mia, zoe: CardGame.open(services, [mia], 2),
    "cards for two": lambda services, mia, zoe: CardGame.open(services, [zoe, mia], 0),
    "dice": lambda services, mia, zoe: DiceGame.open(services, [mia]),
    "lesson": lambda services, mia, zoe: Lesson.open(services, mia, "snow-white"),
    "round": lambda services, mia, zoe: Round.open(services, mia, Range.MAKE_10),
    "memory": lambda services, mia, zoe: Memory.open(services, mia),
}


def place_of(page):
    return {key: page.last("place")[key] for key in ("child", "sitting")}


async def go_on_until(page, holds):
    await until(lambda: page.buttons)
    for _ in range(12):
        if holds():
            return
        await page.press(next(key for key in page.buttons.values() if key not in ("escape", "say-again")))
    raise AssertionError(page.text)


@pytest.mark.parametrize("opening", OPENINGS)
async def test_a_reload_comes_back_to_the_same_question(services, children, link, opening):
    mia, zoe = children["Mia"].id, children["Zoë"].id
    sitting = until_asked(OPENINGS[opening](services, mia, zoe))
    CardGame.open(services, [mia], 1)  # a newer game, which is not the one to come back to
    place, seen = {"child": mia, "sitting": sitting.saved.id}, []
    for _reload in range(2):
        async with tablet(link, **place) as page:
            await go_on_until(page, lambda page=page: "I don't know" in page.buttons)
            assert place_of(page) == place
            seen.append(page.text)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("opening", [*OPENINGS, "check"])
async def test_a_reload_during_the_last_praise_still_gets_the_ending(services, children, link, opening):
    mia, zoe = children["Mia"].id, children["Zoë"].id
    sitting = finish(Check.open(services, mia) if opening == "check" else OPENINGS[opening](services, mia, zoe))
    saved = services.store.sittings.of(mia)
    async with tablet(link, child=mia, sitting=sitting.saved.id) as page:
        await go_on_until(page, lambda: "The End" in page.text)
        assert place_of(page) == {"child": mia, "sitting": None}
        assert services.store.sittings.of(mia) == saved


async def test_another_child_takes_over_the_tablet(services, children, link):
    mia, zoe = children["Mia"].id, children["Zoë"].id
    async with tablet(link, child=mia, sitting=Round.open(services, mia).saved.id) as page:
        await page.tap("Go back", "Home")
        assert place_of(page) == {"child": mia, "sitting": None}
        await page.tap("Go back")
        assert place_of(page) == {"child": None, "sitting": None}
        await page.tap("Zoë")
        assert not services.store.events.of(zoe, Joined)
        await page.tap("Yes, it's me")
        assert place_of(page) == {"child": zoe, "sitting": None}
    assert len(services.store.events.of(zoe, Joined)) == 1


async def test_another_childs_sitting_is_not_opened(services, children, link):
    async with tablet(
        link, child=children["Mia"].id, sitting=Round.open(services, children["Otto"].id).saved.id
    ) as page:
        await page.see("What shall we do?")


async def test_a_round_that_max_has_since_ruled_out_leads_home(services, children, link):
    sitting = Round.open(services, children["Mia"].id, Range.CROSS_10)
    change(services.store, children["Mia"], {"max": "10"}, services.now())
    async with tablet(link, child=children["Mia"].id, sitting=sitting.saved.id) as page:
        await page.see("What shall we do?")


async def test_an_answer_is_timed_by_the_page_from_the_end_of_its_speech(services, link, children):
    mia = children["Mia"].id
    async with tablet(link, child=mia, sitting=Round.open(services, mia).saved.id) as one:
        await one.answer()  # it was open before the reload, so it is not timed
        one.has_voice = True
        await go_on_until(one, lambda: one.question)
        await one.send("spoken", number=one.last("say")["number"] - 1, after=0.1)  # of an older sentence
        await one.send("spoken", number=one.last("say")["number"], after=0.3)
        for key in (*str(one.question[1]), "ok"):
            await one.ask("tap", key=key, after=0.8)
    assert [each.seconds for each in services.store.answers.of(mia)] == [None, pytest.approx(0.5, abs=0.01)]
