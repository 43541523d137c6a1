import pytest

from content.stations import stations
from lessons.curriculum import Why
from lessons.day import Opening
from lessons.skills import facts_of
from tests.support.driver import running
from tests.support.page import Page
from tests.support.results import Diary
from trainer.practice.settings import change
from trainer.store.events import CardsFinished, DayPlanned, DiceFinished, LessonFinished, StationNoted
from trainer.ui.closing import closing
from trainer.ui.home.script import home
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.steps import Escaped, Motion

DONE = "All done for today"


def sums_on(services, child, day):
    return [each for each in services.store.answers.of(child.id) if each.sum and each.day == day.date().isoformat()]


@pytest.mark.slow
async def test_three_days_by_enter_and_digits_with_a_restart_in_the_second(services, mia, clock):
    change(services.store, mia, {"reward": "off"}, clock())
    for day in range(3):
        if day == 1:
            async with running(services) as app:
                await app.play_until(lambda _text: len(sums_on(services, mia, clock())) >= 5)
                left_at = await app.reach_sum()
            async with running(services) as app:
                assert await app.reach_sum() == left_at
                assert len(sums_on(services, mia, clock())) == 5
        async with running(services) as app:
            await app.reach(DONE)
            assert "The End" not in app.text
            await app.press("enter")
            assert "Who is playing?" in app.text
        assert 20 <= len(sums_on(services, mia, clock())) <= 45
        clock.advance(days=1)
    counts = [len(services.store.events.of(mia.id, kind)) for kind in (DayPlanned, CardsFinished, LessonFinished)]
    assert counts == [3, 3, 2]


async def test_a_new_child_goes_straight_to_the_first_sums(services):
    async with running(services) as app:
        await app.click("I'm new")
        await app.press(*"Mia", "enter", "enter")
        assert "First sums" in app.text


async def test_the_day_ends_with_what_is_new_and_a_passed_station_is_cheered_once(services, clock):
    diary = Diary(services.store, time=clock()).wait(-2)
    diary.learn(facts_of(stations()["doubles"]), times=1, given=0).wait(1)
    diary.learn(facts_of(stations()["doubles"]), times=1).wait(1)
    diary.note(DayPlanned(station="doubles")).note(StationNoted(station="doubles", why=Why.PASSED))
    for fact in facts_of(stations()["doubles"]):
        diary.answer(fact, times=7)
    async with running(services) as app:
        await app.press("enter", "enter")
        assert "You have passed “Doubles”!" in app.text
        await app.press("enter")
        assert DONE in app.text
        assert "Now you know 5 + 4, 6 + 3, 4 + 4, and 3 more!" in app.text
        assert "Dice game" in app.text
        diary.note(DiceFinished())
        await app.press("escape", "enter")
        assert DONE in app.text
        assert "Dice game" not in app.text


@pytest.mark.parametrize("opening", Opening)
def test_each_opening_of_a_day_has_a_tile_of_its_own(services, clock, opening):
    diary = Diary(services.store, time=clock()).place("doubles")
    diary.note(DayPlanned(station="doubles", warm_up=6, opening=opening, lesson="doubles", table="ten"))
    page = Page(services)
    page.tap("Mia", "Today")
    first = {"warm-up": "Warm-up", "puzzles": "Puzzles", "memory": "Memory", "recall": "Without counting"}[opening]
    assert page.names == [first, "A story", "Card game", "A few more"]
    assert len({each["picture"] for each in page.view["buttons"] if "picture" in each}) == 4


def test_back_during_a_closing_screens_confetti_leads_to_the_childs_menu(services, mia):
    context = AppContext(services)
    script = home(context, (mia, lambda _context: closing(lambda _canvas: None, "", "", None)))
    assert isinstance(next(script), Motion)
    assert script.throw(Escaped()).speech == "What shall we do?"
