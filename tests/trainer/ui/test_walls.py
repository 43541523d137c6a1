from lessons.questions import read_sum
from tests.support.driver import running
from tests.support.results import Diary


async def test_a_piece_goes_from_straw_to_brick_never_crumbles_and_can_be_practised(services, clock):
    diary = Diary(services.store, time=clock())
    for text in ("2 + 1", "9 + 8", "3 + 1", "8 + 7", "4 + 1", "9 + 7") * 2:  # a child who does not count
        diary.answer(text, seconds=2)

    async def look_at_the_piece(app):
        for words in ("Mia", "What I know", "18 − 9", "13−5"):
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
