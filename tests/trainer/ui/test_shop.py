from content.pigs import pig
from content.shop import things
from tests.support.dice import give_stars
from tests.support.driver import opening_at, running
from trainer.practice import rewards, shop
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.store import Store


def shows(app, picture):
    rows = [row for line in app.app.screen.picture.canvas.lines() for row in (line.upper, line.lower)]
    pixels = [(x, y, colour) for y, row in enumerate(picture.rows) for x, colour in enumerate(row) if colour]
    return any(
        all(rows[top + y][left + x] == colour for x, y, colour in pixels)
        for top in range(len(rows) - picture.height + 1)
        for left in range(len(rows[0]) - picture.width + 1)
    )


async def enter_village(app):
    await app.click("Mia")
    await app.click("My village")


def owning(services, child, *names):
    give_stars(services, child, 5 + sum(things()[name].price for name in names))
    learner = services.learner(child.id)
    for name in names:
        shop.buy(learner, things()[name], services.now())
    return learner


async def test_by_taps_a_thing_is_bought_placed_found_after_a_restart_and_moved(services, mia, home):
    give_stars(services, mia, 8)
    tulips = things()["tulips"].picture
    async with running(services) as app:
        await enter_village(app)
        assert not shows(app, tulips)
        await app.click("Shop")
        assert "3 stars to spend" in app.text
        await app.click_button("choice-0")
        await app.click("Buy it")
        assert "Where shall it go?" in app.text
        await app.click_button("choice-7")
    with Store(home) as reopened:
        again = Services(reopened, services.now, services.random)
        learner = again.learner(mia.id)
        assert (shop.spots(learner), rewards.stars(learner)) == ({"tulips": 7}, 6)
        async with running(again) as app:
            await enter_village(app)
            assert shows(app, tulips)
            for button in (0, 10, 2):  # the tulips, the next lawn, a spot there
                await app.click_button(f"choice-{button}")
            assert shows(app, tulips)
        assert shop.spots(learner) == {"tulips": 12}


async def test_arrows_and_enter_buy_but_enter_and_digits_alone_never_do(services, mia):
    give_stars(services, mia, 8)
    learner = services.learner(mia.id)
    async with running(services) as app:
        await enter_village(app)
        await app.press("left", "left", "enter", "right", "enter")
        assert "Shall we buy it?" in app.text
        await app.press("1", "enter", "enter", "enter")
        assert "What shall we do?" in app.text
        assert rewards.stars(learner) == 8
        await app.click("My village")
        await app.press("left", "left", "enter", "right", "enter", "left", "enter", "right", "enter")
    assert (shop.spots(learner), rewards.stars(learner)) == ({"tulips": 1}, 6)


async def test_a_thing_says_how_many_stars_are_missing_or_which_station_opens_it(services, mia):
    async with running(services) as app:
        await enter_village(app)
        await app.click("Shop")
        await app.click_button("choice-0")
        assert "7 more stars" in app.text
        assert "saved for the dice game" in " ".join(app.text.split())  # since that is more than its price
        await app.press("enter", "left", *["enter"] * 8)
        await app.click_button("choice-0")
        assert "Parts of five" in " ".join(app.text.split())
        assert "Buy it" not in app.text


async def test_stars_spent_in_another_window_meanwhile_are_not_spent_again(services, mia):
    give_stars(services, mia, 7)
    learner = services.learner(mia.id)
    async with running(services) as app:
        await enter_village(app)
        await app.click("Shop")
        await app.click_button("choice-0")
        shop.buy(learner, things()["cheeks"], services.now())
        await app.click("Buy it")
        assert "Not enough stars" in app.text
    assert ([thing.id for thing in shop.owned(learner)], rewards.stars(learner)) == (["cheeks"], 5)


async def test_the_pig_wears_its_things_in_the_village_on_todays_way_and_at_the_end_of_a_game(services, mia):
    owning(services, mia, "bow-tie", "lollipop")
    dressed = pig(mia.pig, outfit=("bow-tie", "lollipop"))
    async with running(services) as app:
        await enter_village(app)
        assert shows(app, dressed)
        await app.click("Home")
        await app.click("Today")
        assert shows(app, dressed)
    change(services.store, mia, {"length": "short"}, services.now())
    async with running(services, opening_at("ten-pigs", [mia], "five:short")) as app:
        await app.reach("The End")
        assert shows(app, dressed)


async def test_a_tap_on_the_pig_opens_its_wardrobe(services, mia):
    learner = owning(services, mia, "bow-tie", "lollipop", "balloon")
    async with running(services) as app:
        await enter_village(app)
        await app.click_button("choice-0")
        assert shop.outfit(learner) == ("bow-tie", "balloon")
        await app.click_button("choice-1")
        await app.click_button("choice-0")
        await app.click("Village")
        assert shows(app, pig(mia.pig, outfit=("lollipop",)))
    assert shop.outfit(learner) == ("lollipop",)


async def test_with_the_reward_off_the_things_stay_and_the_shop_goes(services, mia):
    owning(services, mia, "snail")
    change(services.store, mia, {"reward": "off"}, services.now())
    async with running(services) as app:
        await enter_village(app)
        assert shows(app, things()["snail"].picture)
        assert "Shop" not in app.text


async def test_no_russian_words_are_cut_short(services, mia):
    give_stars(services, mia, 30)
    change(services.store, mia, {"language": "ru"}, services.now())
    async with running(services) as app:
        await app.click("Mia")
        for words in ("Моя деревня", "Лавка", None, "Купить"):
            await (app.click(words) if words else app.click_button("choice-0"))
            assert "…" not in app.text
