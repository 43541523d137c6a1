import re
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.dice import Face, Material, Part
from content.i18n import set_language
from content.rivals import rivals
from lessons.answers import Activity
from tests.support.dice import earn_stars, house, play_until
from tests.support.driver import opening_at, running
from trainer.games.three_pigs.game import Game, Target
from trainer.games.three_pigs.houses import House, Tile, all_tiles
from trainer.games.three_pigs.moves import play
from trainer.games.three_pigs.rivals import careless, worth_keeping
from trainer.practice import rewards
from trainer.practice.dice import village
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.settings import change
from trainer.store.events import LessonFinished, StarsSpent, TimeSpent
from trainer.ui.dice.green import visit_village
from trainer.ui.dice.houses import Size, tile_picture
from trainer.ui.dice.view import YARDS, DiceView
from trainer.ui.players import Player
from trainer.ui.terminal.grid import Grid

QUESTION = re.compile(r"\w+ = \?|\+ \? =")


def at_table(services, *children, rivals=None):
    return running(services, opening_at("three-pigs", children, rivals=rivals))


def saved_game(services, child):
    """As another window would find it."""
    return DiceGame(
        services, [each for each in services.store.sittings.of(child.id) if each.activity == DiceGame.activity][-1]
    )


async def play_until_shown(app, services, child, words, by_clicks=False):
    """With right answers and the highlighted choices. Returns every screen on the way."""
    screens = []
    while words not in (text := app.text):
        screens.append(text)
        assert len(screens) < 1000, text
        assert app.app.screen.step.speech.strip(), text
        keys = [*str(saved_game(services, child).asking.question.expected), "ok"] if QUESTION.search(text) else []
        if by_clicks:
            buttons, step = app.app.screen.picture.canvas.keys(), app.app.screen.step
            for key in keys or [
                "enter" if "enter" in buttons else f"choice-{getattr(step, '_choose', step).highlighted}"
            ]:
                await app.click_button(key)
        else:
            await app.press(*keys[:-1], "enter")
    return screens


@pytest.mark.slow
async def test_a_new_child_goes_through_a_lesson_to_the_earned_game_and_the_village(services):
    async with running(services) as app:
        await app.press("enter", *"Mia", "enter", "enter", "escape")
        (mia,) = services.store.learners.all()
        await app.click("Dice game")
        assert "5 more stars" in app.text
        await app.press("enter")
        while not rewards.can_play_dice(services.learner(mia.id)):
            await app.click("Stories")
            await app.click("◇")
            await app.reach("The End")
            await app.press("escape")
        assert services.store.events.of(mia.id, LessonFinished)
        stars = rewards.stars(services.learner(mia.id))
        await app.click("Dice game")
        assert "The Three Little Pigs" in app.text
        assert rewards.stars(services.learner(mia.id)) == stars - 5
        await play_until_shown(app, services, mia, "The End")
        await app.click("Home")
        await app.click("My village")
        houses = [each for each in saved_game(services, mia).game.yards[0] if each.finished]
        assert f"and {sum(each.pigs for each in houses)} pigs" in app.text
    assert houses
    assert village.houses_of(services.store, mia.id) == houses


async def test_five_seats_by_keys_alone_with_each_rule_shown_once_and_nothing_cut_short(services, clock):
    child = services.store.learners.add("Alexandra [/] Novak", clock())
    change(services.store, child, {"language": "ru", "expert": "on"}, clock())
    async with at_table(services, child, rivals=4) as app:
        screens = await play_until_shown(app, services, child, "Конец")
    set_language("en")
    titles = Counter(text.split("\n")[0].strip() for text in screens)
    assert [titles[rule] for rule in ("Три поросёнка", "Призы", "Крыша", "Один волк")] == [1] * 4
    cut = [line for text in screens for line in text.split("\n")[1:] if re.search("…$|…[ ▀]*▀", line)]
    assert cut == []
    assert saved_game(services, child).finished


async def test_two_children_finish_by_clicks_alone_and_answer_their_own_questions(services, mia, clock):
    ben = services.store.learners.add("Ben", clock())
    play_until(DiceGame.open(services, [mia.id, ben.id]), lambda sitting: sitting.game.empty_stacks)
    earlier = {child: len(list(services.store.answers.of(child.id))) for child in (mia, ben)}
    async with at_table(services, mia, ben) as app:
        await play_until_shown(app, services, mia, "The End", by_clicks=True)
    for child in (mia, ben):
        assert {answer.activity for answer in list(services.store.answers.of(child.id))[earlier[child] :]} == {
            Activity.THREE_PIGS
        }


@pytest.mark.parametrize("how", ["digit", "click", "arrows"])
async def test_the_suggested_dice_can_be_changed(services, mia, how):
    async with at_table(services, mia) as app:
        await play_until_shown(app, services, mia, "rolls left")
        game = saved_game(services, mia).game
        suggested = worth_keeping(game)
        assert re.findall(r"(\d) ✓", app.text) == [str(die + 1) for die in sorted(suggested)]
        if how == "click":
            await app.click_button("choice-0")
        else:
            await app.press(*(["1"] if how == "digit" else ["1", "1", "right", "right", "enter"]))
        changed = suggested ^ {0}
        assert re.findall(r"(\d) ✓", app.text) == [str(die + 1) for die in sorted(changed)]
        await app.press("enter")
    rolled = saved_game(services, mia).game
    assert len(rolled.turn.rolls) == 2
    assert all(rolled.dice[die] is game.dice[die] for die in changed)


async def test_a_tile_goes_to_the_house_that_the_child_picks(services, mia):
    async with at_table(services, mia) as app:
        await play_until_shown(app, services, mia, "Where does it go?")
        await app.press("escape")
        assert "Build nothing" in app.text
        houses = len(saved_game(services, mia).game.yard)
        await app.press("enter", "1", "left", "enter")
    assert saved_game(services, mia).game.turn.placed[-1].house == houses


async def test_the_wolf_blows_only_when_the_child_has_huffed_and_puffed(services, mia):
    while not (sitting := DiceGame.open(services, [mia.id], rivals=2)).game.targets():
        play_until(sitting, lambda each: each.finished or (each.childs_turn and len(each.game.targets()) > 1))
    async with at_table(services, mia) as app:
        await play_until_shown(app, services, mia, "Which house")
        await app.press("1", "enter")
        for label in ("Huff!", "Puff!", "Blow!"):
            assert label in app.text
            assert saved_game(services, mia).game.turn.blow is None
            await app.press("enter")
        assert re.search("fl(y|ies)|It stands", app.text)
    assert saved_game(services, mia).game.turn.blow.target == sitting.game.targets()[0]


async def test_a_miss_brings_help_and_a_restart_comes_back_to_it(services, mia):
    async with at_table(services, mia) as app:
        await play_until_shown(app, services, mia, "did you roll?")
        await app.answer(9)
        helping = app.text
    assert "Point at each one" in helping
    async with at_table(services, mia) as app:
        assert app.text == helping


async def test_a_game_that_was_left_goes_on_without_more_stars(services, mia):
    earn_stars(services, mia, 5)
    async with running(services) as app:
        await app.press("enter")
        await app.click("Dice game")
        await play_until_shown(app, services, mia, "rolls left")
        left = app.text
        await app.press("escape", "right", "enter")
        await app.click("Dice game")
        assert app.text == left
    assert len(services.store.events.of(mia.id, StarsSpent)) == 1


async def test_no_star_is_spent_when_the_days_time_is_up(services, mia):
    earn_stars(services, mia, 5)
    change(services.store, mia, {"minutes": "1"}, services.now())
    async with running(services) as app:
        await app.press("enter")
        services.store.events.add(mia.id, TimeSpent(seconds=60), services.now())
        await app.click("Dice game")
        assert "See you tomorrow" in app.text
    assert rewards.stars(services.learner(mia.id)) == 5


@pytest.mark.parametrize(("reward", "shown"), [("always", True), ("off", False)])
async def test_the_reward_setting_opens_or_hides_the_game(services, mia, reward, shown):
    change(services.store, mia, {"reward": reward}, services.now())
    async with running(services) as app:
        await app.press("enter")
        assert ("Dice game" in app.text, "My village" in app.text) == (shown, shown)


async def test_a_big_table_can_play_dice(services, mia):
    earn_stars(services, mia, 5)
    async with running(services) as app:
        await app.press("enter")
        await app.click("More tables")
        await app.click("Big table")
        await app.click("Dice game")
        await app.press("4", "enter")
    assert (saved_game(services, mia).game.players, rewards.stars(services.learner(mia.id))) == (5, 0)


async def test_the_village_grows_by_streets_and_a_house_shows_its_pigs(services, mia):
    houses = [house("brick door, wood window, straw roof"), *[house("straw door, straw roof")] * 12]
    village.move_in(services.store, mia.id, houses, services.now())
    async with running(services, (mia, lambda context: visit_village(context, services.learner(mia.id)))) as app:
        await app.click("Houses")
        assert "13 houses and 57 pigs" in app.text
        assert "3/3" in app.text
        await app.press("left", "enter", "left", "left", "enter")
        assert "1/3" in app.text
        await app.click_at(27, 10)
        assert "9 pigs live here" in app.text


def test_too_many_seats_are_refused_before_a_child_is_added(tenpigs):
    code, _out, err = tenpigs("play", "--game", "three-pigs", "--learner", "Mia", "--rivals", "5")
    assert (code, "2 to 5 seats" in err) == (1, True)
    assert tenpigs("learners", "list", "--json").out.strip() == "[]"


@pytest.mark.parametrize("size", Size)
@pytest.mark.parametrize("part", Part)
def test_materials_differ_in_pattern_and_not_only_in_colour(size, part):
    def pattern(material):
        pixels = [pixel for row in tile_picture(Tile(part, material), size).rows for pixel in row]
        return tuple(map(pixels.index, pixels))

    assert len(set(map(pattern, Material))) == 3


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 36), (160, 48)])
def test_a_dressed_pig_rubs_out_no_name(size):
    players = [Player("Mia", pig=0, outfit=("scarf", "balloon")), *[Player("Lamb", character=rivals()["lamb"])] * 2]
    view, canvas = DiceView(Game.new(3), players, 0), Grid(*size)
    view.draw(canvas, "")
    written = [line.letters for line in canvas.lines()]
    view.draw_face(canvas)
    assert [line.letters for line in canvas.lines()] == written


def assert_every_house_is_in_sight(game, nearest, apart):
    view = DiceView(game, [Player("Fox", character=rivals()["fox"])] * game.players, nearest)
    boxes = [view.site(Target(seat, n)).box for seat, yard in enumerate(game.yards) for n in range(len(yard))]
    assert all(YARDS.x <= box.x and box.right <= YARDS.right and box.bottom <= YARDS.bottom for box in boxes)
    for one, other in combinations(boxes, 2) if apart else ():
        assert min(one.right, other.right) <= max(one.x, other.x) or min(one.bottom, other.bottom) <= max(
            one.y, other.y
        )
    assert all(box.y >= YARDS.y for box in boxes if apart)


@given(st.integers(2, 5), st.integers())
def test_houses_never_overlap_or_leave_the_screen(players, seed):
    game, random = Game.new(players), Random(seed)
    while not game.finished:
        game = play(game, careless(game, random), random)
    for nearest in range(players):
        assert_every_house_is_in_sight(game, nearest, apart=True)


def test_even_a_yard_with_every_wall_as_a_house_of_its_own_fits():
    yard = tuple(House((tile,)) for tile in all_tiles() if tile.part.face is not Face.ROOF)
    game = replace(Game.new(5), yards=(yard, (), (), (), ()))
    assert_every_house_is_in_sight(game, nearest=0, apart=True)
    assert_every_house_is_in_sight(game, nearest=1, apart=False)
