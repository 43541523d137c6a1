from datetime import timedelta
from random import Random

import pytest

from content.errors import Refusal
from content.pigs import HATS, pig
from content.shop import SPOTS, things
from content.stations import stations
from lessons.curriculum import Why
from lessons.skills import least_max
from tests.support.dice import give_stars, play_until
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice import rewards, shop
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.errors import WriteConflict
from trainer.store.events import PigDressed, StationNoted, ThingBought, ThingPlaced


def buy(services, child, *names):
    for name in names:
        shop.buy(services.learner(child.id), things()[name], services.now())


def locked(services, child):
    return {
        offer.waits_for.id for offer in shop.stock(services.learner(child.id), services.now()).offers if offer.waits_for
    }


def test_the_things_last_two_school_years_and_every_station_opens_one():
    spare_a_day = 10 - 5
    assert len(things()) >= 30
    assert sum(thing.price for thing in things().values()) == 2 * 180 * spare_a_day
    assert min(thing.price for thing in things().values() if not thing.station) <= 7 - 5
    assert {thing.station for thing in things().values()} == {None, *stations()}


def test_every_thing_for_the_village_has_a_spot_that_it_fits():
    standing = [thing.picture for thing in things().values() if not thing.worn_on]
    assert len(standing) < SPOTS
    assert all(picture.width <= 11 and picture.height <= 12 for picture in standing)


@pytest.mark.parametrize("hat", range(HATS))
def test_everything_worn_shows_with_every_hat_and_leaves_the_eyes_free(hat):
    dressed = [pig(hat, outfit=(thing.id,)) for thing in things().values() if thing.worn_on]
    assert len({each.rows for each in (pig(hat), *dressed)}) == len(dressed) + 1
    assert all(each.width <= 18 and each.height <= 15 for each in dressed)
    assert {each.rows[7][3:13] for each in dressed} == {pig(hat).rows[7][3:13]}


def test_two_windows_cannot_spend_the_same_stars(either_store, home, database_url, clock):
    here = Services(either_store, clock, Random(1))
    mia = either_store.learners.add("Mia", clock())
    give_stars(here, mia, 8)
    with Store(home, database_url) as other:
        there = Services(other, clock, Random(1)).learner(mia.id)
        assert shop.stock(there, clock()).spare == 3
        buy(here, mia, "snail")
        shop.buy(there, things()["snail"], clock())
        with pytest.raises(Refusal, match="Not enough"):
            shop.buy(there, things()["tulips"], clock())
        assert (shop.spots(there), rewards.stars(there)) == ({"snail": 0}, 5)


def test_a_purchase_that_breaks_off_costs_nothing(services, mia, monkeypatch):
    def fail(*_arguments):
        raise WriteConflict

    give_stars(services, mia, 8)
    monkeypatch.setattr(shop, "place", fail)
    with pytest.raises(WriteConflict):
        buy(services, mia, "snail")
    assert (shop.owned(services.learner(mia.id)), rewards.stars(services.learner(mia.id))) == ([], 8)


def test_the_days_dice_game_is_put_by_until_it_is_paid_for(services, mia, clock):
    give_stars(services, mia, 9)
    with pytest.raises(Refusal, match="Not enough"):
        buy(services, mia, "bench")
    game = DiceGame.open(services, [mia.id], for_stars=True)
    buy(services, mia, "lollipop")
    assert rewards.stars(services.learner(mia.id)) == 0
    play_until(game)
    give_stars(services, mia, 6)
    assert shop.stock(services.learner(mia.id), clock()).put_by == 0
    clock.time += timedelta(days=1)
    assert shop.stock(services.learner(mia.id), clock()).put_by == 5


def test_free_dice_leave_every_star_for_the_shop_and_no_reward_shuts_it(services, mia):
    give_stars(services, mia, 7)
    change(services.store, mia, {"reward": "always"}, services.now())
    buy(services, mia, "bench")
    change(services.store, mia, {"reward": "off"}, services.now())
    with pytest.raises(Refusal, match="switched off"):
        buy(services, mia, "tulips")


@pytest.mark.parametrize("why", Why)
def test_a_station_opens_its_thing_however_the_child_left_it(services, mia, why):
    change(services.store, mia, {"reward": "always"}, services.now())
    assert locked(services, mia) == set(stations())
    with pytest.raises(Refusal, match="not open"):
        buy(services, mia, "kennel")
    services.store.events.add(mia.id, StationNoted(station="counting", why=why), services.now())
    assert locked(services, mia) == set(stations()) - {"counting"}


def test_a_grown_ups_limit_shuts_no_child_out(services, mia):
    change(services.store, mia, {"max": "10"}, services.now())
    for station in (each for each in stations().values() if least_max(each) <= 10):
        assert "to-twenty" in locked(services, mia)
        services.store.events.add(mia.id, StationNoted(station=station.id, why=Why.PASSED), services.now())
    assert locked(services, mia) == set()


def test_a_thing_put_on_anothers_spot_changes_places_with_it(services, mia):
    give_stars(services, mia, 10)
    buy(services, mia, "tulips", "snail")
    shop.place(learner := services.learner(mia.id), things()["snail"], 0, services.now())
    assert shop.spots(learner) == {"snail": 0, "tulips": 1}


def test_things_and_spots_that_this_version_does_not_know_harm_nothing(services, mia):
    for details in (
        *(ThingBought(thing=name, stars=0) for name in ("zebra", "snail")),
        *(ThingPlaced(thing=name, spot=spot) for name, spot in (("zebra", 0), ("snail", 999), ("hen", 0))),
        PigDressed(things=("zebra", "snail")),
    ):
        services.store.events.add(mia.id, details, services.now())
    assert (shop.spots(services.learner(mia.id)), shop.outfit(services.learner(mia.id))) == ({"snail": 0}, ())


@pytest.fixture
def school(services, tmp_path):
    with Store(tmp_path / "school") as store:
        yield Services(store, services.now, Random(2))


def carry(source, target, file):
    back_up(source.store, file, source.now())
    restore(target.store, file, now=source.now())


def test_a_thing_bought_at_home_and_at_school_is_owned_and_paid_for_once(services, school, mia, tmp_path):
    give_stars(services, mia, 30)
    carry(services, school, tmp_path / "first.tenpigs")
    buy(services, mia, "tulips", "hen", "bow-tie")
    buy(school, mia, "snail", "hen")
    carry(services, school, tmp_path / "there.tenpigs")
    carry(school, services, tmp_path / "back.tenpigs")
    at_home, at_school = services.learner(mia.id), school.learner(mia.id)
    assert rewards.stars(at_home) == rewards.stars(at_school) == 30 - 2 - 6 - 3 - 3
    assert shop.spots(at_home) == shop.spots(at_school)
    assert (set(shop.spots(at_home)), len(set(shop.spots(at_home).values()))) == ({"tulips", "hen", "snail"}, 3)
    assert shop.outfit(at_school) == ("bow-tie",)


def test_stars_spent_twice_before_a_merge_do_not_cost_the_days_dice_game(services, school, mia, tmp_path, clock):
    give_stars(services, mia, 60)
    carry(services, school, tmp_path / "first.tenpigs")
    buy(services, mia, "rocket")
    buy(school, mia, "air-balloon")
    carry(school, services, tmp_path / "back.tenpigs")
    clock.time += timedelta(days=1)
    learner = services.learner(mia.id)
    give_stars(services, mia, 4)
    assert not rewards.can_play_dice(learner)
    give_stars(services, mia, 1)
    rewards.spend_stars(learner, clock())
    assert (rewards.can_play_dice(learner), rewards.balance(learner), len(shop.owned(learner))) == (False, -40, 2)
