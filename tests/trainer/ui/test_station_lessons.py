import re
from itertools import pairwise
from random import Random

import pytest

from content.errors import Refusal
from content.i18n import in_language, languages
from content.sprites import sprite
from content.stations import stations
from content.tales import tales
from lessons.course import Fit, Listen, Phase, Place, Topic
from lessons.families import Family, family_of, sums_in
from lessons.key_steps import MOST_LEAPS, acted_as, counts_up, key_steps, legs_of
from lessons.questions import Sum
from lessons.skills import all_facts, sums_of
from lessons.station_course import StationCourse, question_of
from tests.support.driver import running
from tests.support.lessons import drawn, tapped_through
from trainer.store.events import KeyStepTried, LessonFinished
from trainer.ui import colours
from trainer.ui.lessons import toys
from trainer.ui.lessons.map import visit_map
from trainer.ui.lessons.scenes import cards_for
from trainer.ui.lessons.toys.layout import BAND
from trainer.ui.stage.context import AppContext

STORIED = {name: station for name, station in stations().items() if name != "pairs-of-ten"}
OWN_STATION = """
order = 125
title = "Threes"
strategy = "hops"
tables = ["twenty"]
sums = ["12 + 3", "13 + 3", "15 - 3", "16 - 3"]

[lesson]
kind = "hop"
"""


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", STORIED)
def test_taps_alone_get_through_and_no_word_is_cut(services, mia, name, language):
    with in_language(language):
        screens = list(tapped_through(services, mia, name, misses=language != "en", slips=2 * (language != "en")))
    assert [text for step, text in screens if text.count("…") > step.speech.count("…")] == []
    assert len({event.details.question for event in services.store.events.of(mia.id, KeyStepTried)}) == (
        1 if name == "counting" else 3
    )
    assert [event.details.tale for event in services.store.events.of(mia.id, LessonFinished)] == [name]


def test_a_lesson_again_walks_through_its_sums_and_asks_their_key_numbers(services, mia):
    def words(again):
        screens = tapped_through(services, mia, "up-through-ten", slips=1, again=again, look=False)
        return [step.speech for step, _text in screens]

    assert "How many will fill the ten?" not in words(again=False)
    walked = words(again=True)
    assert re.fullmatch(r"Not \d+\. Slide \d over.*", walked[walked.index("How many will fill the ten?") + 1])


def test_each_station_has_its_own_story_and_scenery():
    stories = [station.lesson for station in STORIED.values() if station.lesson.pages]
    pictures = [page.picture() for story in stories for page in (*story.pages, story.ending)]
    assert {(picture.width, picture.height) for picture in pictures} == {(80, 32)}
    assert len({picture.rows for picture in pictures}) == len(pictures) >= 4 * len(stories)
    assert len(stories) >= 11
    for feature in ("emblem", "hero"):
        assert len({getattr(story, feature) for story in stories}) == len(stories)
    assert len({(story.things, story.token) for story in stories}) == len(stories)
    assert len({story.stage.backdrop for story in stories}) == len(stories)


def in_sight(moment, pictures):
    return sum(
        piece.picture.rows in pictures and BAND.start <= piece.at[1] <= BAND.stop - 6 and piece.at[0] <= 74
        for piece in moment.pieces.values()
    )


@pytest.mark.parametrize(
    "station",
    [each for each in STORIED.values() if each.lesson.kind != "hop" and not each.families],
    ids=lambda it: it.id,
)
def test_the_moved_picture_holds_the_answer_for_any_sum(station):
    story = station.lesson
    things = [sprite(name) for name in story.things]
    pictures = {rows for thing in things for rows in (thing.rows, thing.mirrored().rows, thing.rows[::-1])}
    for question in (*all_facts(), *sums_of(station), *(question_of(station, each) for each in story.plays)):
        solved = toys.play_of(story, question).solved
        # The wolf's buns lie beside what is left, and a shut chest holds ten.
        beside = question.right if acted_as(story.kind, question)[0] == "hide" else 0
        assert in_sight(solved, pictures) - beside + 10 * ("chest" in solved.pieces) == question.expected, question


@pytest.mark.parametrize("name", ["tens-and-ones", "whole-tens", "next-ten"])
def test_the_bundles_and_the_loose_ones_come_to_the_answer(name):
    story = stations()[name].lesson
    first, second = ({sprite(thing).rows} for thing in story.things)
    for question in sums_of(stations()[name]):
        solved = toys.play_of(story, question).solved
        worth = 10 * in_sight(solved, first) + (10 if name == "whole-tens" else 1) * in_sight(solved, second)
        assert worth == question.expected, question


@pytest.mark.parametrize("family", [each for each in Family if stations()[each].lesson.kind == "leaps"])
def test_the_leaps_of_every_sum_join_up_and_lead_to_its_answer(family):
    for question in sums_in(family):
        legs = legs_of(question)
        assert 0 < len(legs) <= MOST_LEAPS, question
        assert all(one.end == other.start for one, other in pairwise(legs)), question
        assert (sum(leg.length for leg in legs) if counts_up(question) else legs[-1].end) == question.expected
        steps = key_steps("leaps", question)
        assert steps, question
        assert all(step.expected in step.options and len(step.options) > 1 for step in steps), question


@pytest.mark.parametrize("family", Family)
def test_a_lesson_to_100_is_played_at_its_own_table_with_cards_of_its_deck(family):
    station = stations()[family]
    course = StationCourse(station, Fit())
    for seed in range(20):
        place = course.after(Place(Phase.FORMS, (Listen(Topic.IDEA),)), True, 100, Random(seed))
        assert place.part is Phase.PUZZLES
        assert family_of(place.tasks[0].question) is family
        for puzzle in place.tasks:
            assert puzzle.table_id in station.tables
            assert len(puzzle.hand) > 1
            assert set(puzzle.hand) <= set(puzzle.table.deck("full"))
            assert all(0 <= puzzle.sum_with(card).result <= 100 for card in puzzle.hand)


def test_the_frog_lands_on_the_answer():
    station = stations()["one-more"]
    for question in (each for each in sums_of(station) if each.right <= 3):
        pieces = toys.play_of(station.lesson, question).asking.pieces
        assert pieces["hopper"].at[0] == pieces[question.result].at[0]


def test_a_sum_as_cards_has_no_pips_and_a_subtraction_is_one_stack():
    for question in (*all_facts(), *sums_of(stations()["to-twenty"]), Sum(4, "+", 13)):
        picture = cards_for(question)
        assert picture.width <= 36
        assert not any(colours.PIP in row for row in picture.rows)
        assert (question.sign == "−") == (not any(picture.rows[-3][20:]))


def at_map(services, child):
    return running(services, (child, lambda context: visit_map(context, services.learner(child.id))))


async def test_the_map_shows_where_the_child_is_and_every_station_opens_at_a_tap(services, mia):
    async with at_map(services, mia) as app:
        assert "How many? You are here!" in app.text
        await app.click("More")
        await app.click("13 − 5")
        assert "kept her pearls" in app.text


def after_taps(services, child, keys):
    """The step that these buttons lead to from the map."""
    script = visit_map(AppContext(services), services.learner(child.id))
    step = next(script)
    for key in keys:
        assert key in drawn(step)[0].keys()  # noqa: SIM118
        step = script.send(done.result) if (done := step.press(key)) else step
    return step


def screens_of(services, child, keys=()):
    """Those that "More" leads through: the way to each, and its buttons with what they stand for."""
    seen = []
    while True:
        choices = after_taps(services, child, keys).choices
        buttons = {f"choice-{place}": each for place, each in enumerate(choices)}
        if choices[0].value in seen:
            return
        seen.append(choices[0].value)
        yield keys, {key: each.value for key, each in buttons.items() if each.name != "More"}
        keys = (*keys, next(key for key, each in buttons.items() if each.name == "More"))


def opened(services, child):
    return {saved.topic for saved in services.store.sittings.unfinished(child.id)}


def test_every_lesson_is_on_the_map(services, mia):
    for keys, buttons in screens_of(services, mia):
        for key, value in buttons.items():
            inner = range(len(tales())) if value == stations()["pairs-of-ten"] else ()
            for way in [(key, f"choice-{place}") for place in inner] or [(key,)]:
                after_taps(services, mia, (*keys, *way))
    assert opened(services, mia) == {*STORIED, *tales()}


@pytest.mark.parametrize("language", languages())
def test_every_lesson_has_a_page_in_the_album_whose_words_fit(services, mia, language):
    for name in (*STORIED, *tales()):
        services.store.events.add(mia.id, LessonFinished(tale=name), services.now())
    book = f"choice-{len(after_taps(services, mia, ()).choices) - 1}"
    screens, pages = list(screens_of(services, mia, (book,))), set()
    with in_language(language):
        for keys, buttons in screens:
            step = after_taps(services, mia, keys)
            for key in buttons:
                step.press(key)
                canvas, text = drawn(step)
                assert step.highlight_speech() in text
                pages.add(tuple(canvas.lines()[3:17]))
    assert len(pages) == len(STORIED) + len(tales())
    assert not opened(services, mia)
    keys, buttons = screens[-2]
    after_taps(services, mia, (*keys, "choice-1", "enter"))
    assert opened(services, mia) == {buttons["choice-1"].id}


@pytest.mark.slow
async def test_a_teacher_adds_a_station_as_one_file(services, mia, own_content):
    (own_content / "stations/threes.toml").write_text(OWN_STATION, encoding="utf-8")
    async with at_map(services, mia) as app:
        await app.click("More")
        await app.click("12 + 3")
        assert "act it out" in app.text
        await app.reach("The End")
    assert [event.details for event in services.store.events.of(mia.id, LessonFinished)] == [
        LessonFinished(tale="threes")
    ]
    assert {"12 + 3", "16 − 3"} <= {answer.question for answer in services.store.answers.of(mia.id)}


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        (OWN_STATION.replace('"hop"', '"juggle"'), "lesson.kind"),
        (OWN_STATION + '[[lesson.plays]]\nsum = "3 - 5"\ntext = ""\nask_text = ""', "between 0 and 100"),
        (OWN_STATION + "title = Threes", "line 10"),
    ],
)
def test_a_slip_in_a_teachers_file_is_named(own_content, slip, named):
    (own_content / "stations/threes.toml").write_text(slip + "\n", encoding="utf-8")
    with pytest.raises(Refusal, match=rf"threes\.toml.*{named}"):
        stations()
