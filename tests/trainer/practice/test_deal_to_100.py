"""The practice deal at the tables where full tens win."""

import json

import pytest

from content.stations import stations
from content.tables import tables
from lessons.day import MOST_SUMS
from lessons.skills import station_of
from tests.support.simulated import STRONG, Child, Played, scratch_store
from trainer.games.ten_pigs.rivals import RIVALS
from trainer.practice.activities import is_playable
from trainer.practice.cards.sitting import CardGame

UP = "up-past-a-ten"


@pytest.fixture
def store():
    with scratch_store() as opened:
        yield opened


@pytest.mark.slow
@pytest.mark.parametrize("name", [UP, "down-past-a-ten"])
@pytest.mark.parametrize("sums_today", [14, 21], ids=["after-the-longest-warm-up", "after-a-lesson-too"])
@pytest.mark.parametrize("seed", range(6))
def test_a_short_game_at_a_station_past_a_ten_asks_ten_of_its_sums(store, name, sums_today, seed):
    station = stations()[name]
    sums = Child(store, seed, STRONG).arrive_at(station, sums_today).play_game(table=station.tables[0], short=True).sums
    assert sums_today + len(sums) <= MOST_SUMS
    assert sum(station_of(each) is station for each in sums) >= 10


def test_a_table_sets_out_to_ask_only_for_a_station_that_is_played_there():
    named = {table.id: table.days_game.station for table in tables().values() if table.days_game.station}
    assert named == {"hundred": UP, "down-hundred": "down-past-a-ten"}
    assert all(table in stations()[station].tables for table, station in named.items())


def test_the_deal_never_makes_a_rival_take_a_stack_that_it_would_have_overlooked(store):
    played = Child(store, 1, rivals="easy").arrive_at(stations()[UP]).play_game(table="hundred", short=True)
    sitting, record = played.sitting, played.sitting.state.record
    game, other_cards = sitting.game.dealt(sitting.game.rules, record.deck, record.players), 0
    for number, move in enumerate(record.moves):
        if game.seat:
            luck = sitting.chance("rival", number)
            luck.random()  # whether it slips
            own = RIVALS["easy"](game.view(), luck)
            assert game.rules.outcome(game.stack, move) is game.rules.outcome(game.stack, own)
            other_cards += move != own
        game = game.after(move)
    assert other_cards


def test_a_game_that_was_saved_with_no_count_of_its_stations_sums_goes_on(store):
    child = Child(store, 1).arrive_at(stations()[UP])
    played = Played(CardGame.open(child.services, [child.learner.id], table="hundred", short=True))
    while not played.sitting.state.station_sums:
        child.step(played)
    state = json.loads(played.sitting.saved.state)
    del state["station_sums"]
    store.sittings.advance(played.sitting.saved, json.dumps(state), False, child.time)
    again = Played(CardGame.open(child.services, [child.learner.id], table="hundred", short=True))
    assert is_playable(child.services, again.sitting.saved)
    assert again.sitting.game == played.sitting.game
    while not again.sitting.finished:
        child.step(again)
    assert len(again.sitting.game.turns) == len(tables()["hundred"].deck("short"))
