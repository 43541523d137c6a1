from itertools import islice

from content.stations import stations
from lessons.questions import read_sum
from lessons.skills import has_skills, questions_of, station_of, sums_of
from tests.support.driver import open_question, running
from tests.support.page import Page
from tests.support.results import Diary
from trainer.ui.home.pieces import houses_for


async def test_a_piece_goes_from_straw_to_brick_never_crumbles_and_can_be_practised(services, clock):
    diary = Diary(services.store, time=clock())
    for text in ("2 + 1", "9 + 8", "3 + 1", "8 + 7", "4 + 1", "9 + 7") * 2:  # a child who does not count
        diary.answer(text, seconds=2)

    async def look_at_the_piece(app):
        for words in ("Mia", "What I know", "11 − 2", "13−5"):
            await app.click(words)
        return app.text

    for answers, words in (
        ({"times": 0}, "still to come"),
        ({"seconds": 20}, "Straw"),
        ({"seconds": 20}, "Wood"),
        ({"seconds": 2}, "Wood"),
        ({"seconds": 2}, "Brick"),
        ({"times": 3, "given": 1}, "would like a visit"),
    ):
        clock.advance(days=1)
        diary.wait(1).answer("7 + 1", seconds=2).answer("13 − 5", **answers)
        async with running(services) as app:
            assert words in await look_at_the_piece(app)

    async with running(services) as app:
        await look_at_the_piece(app)
        await app.click("Practise")
        assert app.question == ("13 − 5 = ?", 8)
        await app.reach("The End")
    practised = [each.sum.fact for each in services.store.answers.of(diary.learner.id)][-4:]
    assert practised[0] == practised[-1] == read_sum("13 − 5") != practised[1]


def test_a_beginner_has_one_street_with_no_sum_beyond_twenty(services, mia):
    page = Page(services)
    page.tap("Mia", "What I know")
    assert "Doubles" in page.names
    assert "Next street" not in page.names


def test_every_station_with_skills_has_a_house_once_the_child_has_come_to_it(services, clock):
    diary = Diary(services.store, time=clock()).place("big-minus")
    for station in (each for each in stations().values() if each.beside):
        diary.learn(questions_of(station)[:1], times=1)
    houses = houses_for(services.learner(diary.learner.id), clock())
    assert [house.station for house in houses] == list(filter(has_skills, stations().values()))
    assert all(station_of(piece.question) is house.station for house in houses for piece in house.pieces)


def test_a_second_year_house_goes_from_straw_to_wood_never_crumbles_and_can_be_practised(services, clock):
    station, diary = stations()["up-past-a-ten"], Diary(services.store, time=clock()).place("up-past-a-ten")
    sums = iter(sums_of(station))

    def look_at_the_house():
        page = Page(services)
        page.tap("Mia", "What I know")
        page.tap(next(name for name in page.names if name.startswith(station.title)))
        return page

    for count, given, words in (
        (0, {}, "still to come"),
        (5, {}, "Straw"),
        (5, {}, "Wood"),
        (6, {"given": None}, "would like a visit"),
    ):
        clock.advance(days=1)
        diary.wait(1).learn(islice(sums, count), times=1, **given)
        assert words in look_at_the_house().text
    page = look_at_the_house()
    page.tap("Practise")
    assert station_of(read_sum(open_question(page.text)[0].removesuffix(" = ?"))) is station
