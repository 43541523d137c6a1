from tests.driver import running
from trainer.practice.card_game import CardGame
from trainer.practice.settings import change


async def test_thirty_children_fit_and_namesakes_look_different(room):
    names = [f"Child {number:02}" for number in range(28)]
    children = [room.store.learners.add(name, room.now()) for name in [*names, "Anna", "Anna"]]
    async with running(room) as app:
        assert all(name in app.text for name in [*names, "I'm new"])
    assert len({child.pig for child in children}) == 30


async def test_more_children_go_on_further_pages(room):
    for number in range(40):
        room.store.learners.add(f"Child {number:02}", room.now())
    async with running(room) as app:
        assert "Child 39" not in app.text
        await app.click("More")
        await app.click("Child 39")
        assert "What shall we do?" in app.text


async def test_in_a_whole_school_a_child_picks_their_class_first(room, mia):
    for number in range(60):
        room.store.learners.add(f"Child {number:02}", room.now(), class_name=f"1{'AB'[number % 2]}")
    async with running(room) as app:
        await app.click("Others")
        assert "Mia" in app.text
        await app.press("escape")
        await app.click("1B")
        assert "Child 58" not in app.text
        await app.click("Child 59")
        assert "What shall we do?" in app.text


async def test_a_known_name_typed_again_makes_no_second_child(room, mia):
    async with running(room) as app:
        await app.click("I'm new")
        await app.press(*" MIA ", "enter")
        assert "Is this you, Mia?" in app.text
        await app.press("enter")
    assert room.store.learners.all() == [mia]


async def test_a_namesake_gets_another_pig(room, mia):
    async with running(room) as app:
        await app.click("I'm new")
        await app.press(*"Mia", "enter", "right", "enter", "enter")
    assert len({child.pig for child in room.store.learners.named("Mia")}) == 2


async def test_friends_and_rivals_share_a_big_table(room, mia):
    tom = room.store.learners.add("Tom", room.now())
    async with running(room) as app:
        for words in ("Mia", "Big table", "Tom", "Go on"):
            await app.click(words)
        await app.press("2", "enter")
        await app.reach("look away")
    assert CardGame.open(room, [mia.id, tom.id]).game.players == 4


async def test_a_childs_own_language_lasts_for_their_stay(room, mia):
    change(room.store, mia, {"language": "ru"}, room.now())
    async with running(room) as app:
        await app.press("enter")
        assert "Чем займёмся?" in app.text
        await app.press("escape")
        assert "Who is playing?" in app.text
