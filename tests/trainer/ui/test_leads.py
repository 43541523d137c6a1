"""The screens before a question, for a child who guesses and for one who counts."""

from lessons.answers import Activity
from lessons.questions import PLUS
from lessons.recall import AT_A_TIME, helper_of
from lessons.skills import all_facts
from tests.support.driver import open_question, opening_at, running
from tests.support.page import Page
from tests.support.results import Diary
from trainer.practice.round import RECALL
from trainer.ui.stage.leads import LOOK_SECONDS

LOOK_FIRST = "Look first. There is no hurry."


def guess_wildly(services):
    diary = Diary(services.store, time=services.now()).wait(-0.01)
    for text in ("2 + 1", "1 + 1", "3 + 1", "2 + 2") * 2:
        diary.answer(text, given=9, seconds=1)


def test_a_guesser_sees_the_picture_before_the_keypad_and_no_tap_hurries_it(services):
    guess_wildly(services)
    page = Page(services, still=False)
    page.tap("Mia", "Ten sums")
    picture, looking = page.view["marks"], page.step
    assert (page.text, page.until, page.said[-1]) == (LOOK_FIRST, LOOK_SECONDS, LOOK_FIRST)
    assert "7" not in page.names
    page.send("tap", key="enter")
    page.send("key", key="letter", letter="7")
    assert page.step == looking
    page.wait()
    assert "?" in open_question(page.text)[0]
    board = next(mark for mark in picture if mark[0] == "panel")
    assert board in page.view["marks"]


async def test_with_animations_off_the_picture_waits_for_enter(services):
    guess_wildly(services)
    async with running(services) as app:
        await app.click("Mia")
        await app.click("Ten sums")
        assert LOOK_FIRST in app.text
        assert app.question is None
        await app.press("enter")
        assert app.question


async def test_a_counter_has_each_fact_alone_then_with_its_helper_then_at_a_glance(services, monkeypatch):
    monkeypatch.setattr("trainer.ui.stage.leads.GLANCE_SECONDS", 600)
    diary = Diary(services.store, time=services.now()).wait(-3)
    for _day in range(3):
        for fact in (each for each in all_facts() if each.sign == PLUS and each.largest <= 10):
            diary.answer(fact, seconds=2 + 0.9 * fact.right)
        diary.wait(1)
    async with running(services, opening_at(Activity.ROUND, [diary.learner], RECALL)) as app:

        async def answer():
            await app.answer(app.question[1])
            await app.press("enter")

        for _fact in range(AT_A_TIME):
            await answer()
        facts = [each.sum for each in services.store.answers.of(diary.learner.id)][-AT_A_TIME:]
        for fact, finds_it in zip(facts, (True, False, True), strict=True):
            helper = helper_of(fact.fact).solved
            assert f"Which sum that you know helps with {fact}?" in app.text
            offered = [choice.label for choice in app.app.screen.player.step.choices]
            await app.click(helper if finds_it else next(each for each in offered if each != helper))
            assert (f"Yes! {helper} is only a step" if finds_it else f"{helper} is nearer to {fact}.") in app.text
            await app.press("enter")
            await answer()
        assert "See them all at once!" in app.text
        await app.press("enter")
        assert "All at once!" in app.text
        assert app.question is None
        await app.press("enter")
        await answer()
    helped = [each.helped for each in services.store.answers.of(diary.learner.id)]
    assert helped[-7:] == [False] * 3 + [True] * 4
