from contextlib import asynccontextmanager

import pytest

from content.i18n import _, in_language, languages
from content.ranges import Range
from content.tales import tales
from lessons.course import Topic
from tests.support.driver import opening_at, running
from tests.support.players import led_over_ten, newest_task
from trainer.practice.assignments import Task, give
from trainer.practice.settings import change
from trainer.store.events import LessonFinished
from trainer.ui.lessons.map import visit_map
from trainer.ui.lessons.telling import explanation, story_page
from trainer.ui.stage.context import Platform
from trainer.ui.stage.voice import Voice
from trainer.ui.terminal.grid import Grid


class Listener(Voice):
    def __init__(self):
        self.heard = []

    def say(self, words):
        self.heard.append(words)


def at_lesson(services, child, tale, **context_fields):
    return running(services, opening_at("lesson", [child], tale), **context_fields)


def at_map(services, child):
    return running(services, (child, lambda context: visit_map(context, services.learner(child.id))))


@asynccontextmanager
async def among_tales(services, child):
    async with at_map(services, child) as app:
        await app.click("◇◇")
        yield app


def finished(services, child, tale):
    services.store.events.add(child.id, LessonFinished(tale=tale), services.now())


@pytest.mark.slow
async def test_a_lesson_is_spoken_from_its_first_page_to_the_album(services, mia):
    voice = Listener()
    led_over_ten(services, mia)
    async with at_lesson(services, mia, "snow-white", platform=Platform(voice)) as app:
        await app.reach("Lay a plate")
        await app.reach("3 + ? = 5")
        await app.reach("7 + 5 is 7 + 3 + 2")
        await app.reach("The stack is 7. Which card makes ten?")
        await app.press("3", "enter")
        await app.reach("Snow White meets the seven dwarfs!")
        await app.reach("with no hints")
        await app.press("enter", "question_mark")
        assert app.question
        assert "Help me" not in app.text
        await app.answer(app.question[1] + 1)
        assert "Help me" in app.text
        await app.reach("The End")
        assert "You have 1 pair in your album!" in app.text
    assert {*(page.text for page in tales()["snow-white"].pages)} <= set(voice.heard)
    assert not any(answer.helped for answer in list(services.store.answers.of(mia.id))[-4:])


async def test_a_lesson_reopens_at_the_page_where_it_was_left(services, mia):
    async with at_lesson(services, mia, "frog-king") as app:
        await app.reach("Knock, knock!")
    async with running(services, opening_at("lesson", [mia])) as app:
        assert "Knock, knock!" in app.text


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("tale", tales().values(), ids=tales())
def test_no_words_are_cut_from_a_page(tale, language):
    with in_language(language):
        pages = [(page.picture(), _(page.text)) for page in tale.pages]
        for picture, words in [*pages, *(explanation(tale, topic) for topic in Topic)]:
            canvas = Grid(80, 24)
            story_page(lambda _canvas: None, picture, words).draw(canvas)
            lines = ("".join(letter.text for _column, letter in line.letters) for line in canvas.lines())
            assert " ".join(filter(None, lines)) == words


async def test_the_map_points_at_the_next_tale_and_locks_none(services, mia):
    finished(services, mia, "red-riding-hood")
    async with among_tales(services, mia) as app:
        assert "9 + 1 ★" in app.text
        assert "▶ 8 + 2" in app.text
        await app.click("10 + 0")
        assert "A princess was playing" in app.text


async def test_a_due_review_is_what_the_map_offers(services, mia, clock):
    finished(services, mia, "snow-white")
    clock.advance(days=3)
    async with among_tales(services, mia) as app:
        assert "Snow White. Time to visit it again!" in app.text
        await app.press("enter")
        assert "Do you remember this tale?" in app.text


async def test_the_album_holds_only_finished_tales(services, mia):
    finished(services, mia, "snow-white")
    async with among_tales(services, mia) as app:
        await app.click("Album")
        assert "Snow White. 7 and 3 make ten!" in app.text
        await app.press("right")
        assert "Rumpelstiltskin. These cards are waiting for you." in app.text
        await app.press("escape")
        assert "Fairy tales" in app.text


@pytest.mark.slow
async def test_enter_alone_turns_the_memory_game_to_its_end(services, mia):
    async with among_tales(services, mia) as app:
        await app.click("Memory")
        await app.reach("The End")
    assert [answer.activity for answer in services.store.answers.of(mia.id)] == ["memory"] * 6


async def test_an_assigned_round_ends_with_what_went_well(services, mia):
    give(services.store, [mia], Task(range=Range.MAKE_10, rounds=1), services.now())
    async with running(services) as app:
        await app.press("enter", "enter", "enter")
        await app.answer(app.question[1] + 1)
        await app.reach("The End")
        assert "9 sums right at once! You worked out 1 tricky one." in app.text
    assert newest_task(services.store, mia.id).finished


async def test_an_assigned_lesson_opens_from_home(services, mia):
    give(services.store, [mia], Task(lesson="little-mermaid"), services.now())
    async with running(services) as app:
        await app.press("enter", "enter", "enter")
        assert "Deep in the sea" in app.text


async def test_an_assigned_range_that_max_now_rules_out_gives_a_mixed_round(services, mia):
    give(services.store, [mia], Task(range=Range.CROSS_10, rounds=1), services.now())
    change(services.store, mia, {"max": "10"}, services.now())
    async with running(services) as app:
        await app.press("enter", "enter", "enter")
        assert app.question[1] <= 10


@pytest.mark.slow
async def test_a_seventh_tale_is_one_more_file(services, mia, own_content):
    words = (own_content / "tales/snow-white.toml").read_text(encoding="utf-8")
    words = words.replace("order = 3", "order = 7").replace('"Snow White"', '"Rose Red"')
    (own_content / "tales/rose-red.toml").write_text(words, encoding="utf-8")
    async with among_tales(services, mia) as app:
        await app.press("left", "enter")
        await app.click("7 + 3")
        assert "Rose Red" in app.text
        await app.reach("The End")
    assert [event.details.tale for event in services.store.events.of(mia.id, LessonFinished)] == ["rose-red"]
    async with among_tales(services, mia) as app:
        await app.press("left", "enter")
        await app.click("Album")
        await app.click_button("choice-5")
        assert "Rose Red. 7 and 3 make ten!" in app.text
        await app.press("escape")
        await app.click("Memory")
        await app.reach("The End")


async def test_a_tap_on_a_bookmark_turns_the_page_and_the_book_opens_the_tale(services, mia):
    finished(services, mia, "snow-white")
    async with among_tales(services, mia) as app:
        await app.click("Album")
        await app.click_button("choice-5")
        assert "The Frog King. These cards are waiting for you." in app.text
        assert not services.store.sittings.unfinished(mia.id)
        await app.click_button("enter")
        assert "A princess was playing" in app.text


async def test_a_miss_in_the_check_brings_the_tales_own_things(services, mia):
    async with at_lesson(services, mia, "snow-white") as app:
        await app.reach("with no hints")
        await app.press("enter")
        await app.answer(app.question[1] + 1)
        assert "Think of the dwarfs and the plates!" in app.text
