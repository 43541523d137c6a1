import json
from collections import Counter
from datetime import timedelta
from itertools import pairwise

import pytest

from content.stations import stations
from content.tables import tables
from lessons.questions import Balance, Story, Triple, Turned
from lessons.skills import station_of
from tests.support.simulated import MIDDLING, Child, Played, scratch_store
from trainer.games import replays
from trainer.practice.activities import is_playable
from trainer.practice.cards.asides import TURNS_BETWEEN, Aside
from trainer.practice.cards.sitting import CardGame
from trainer.store.events import LessonFinished

NEW_KINDS = Triple | Turned | Balance | Story


@pytest.fixture
def store():
    with scratch_store() as opened:
        yield opened


@pytest.fixture
def taught(monkeypatch):
    monkeypatch.setattr(CardGame, "_has_been_taught", lambda _game, _question: True)


def asides_in(child, table, short=True):
    """Each with the game as it stood. The game is opened afresh for every step, as after a restart."""
    found = {}
    while True:
        sitting = CardGame.open(child.services, [child.learner.id], 1, table, short)
        if sitting.asking and isinstance(sitting.asking.question, NEW_KINDS):
            found[sitting.asking.question] = sitting.game, sitting.state.move
        child.step(Played(sitting))
        assert is_playable(child.services, sitting.saved)
        if sitting.finished:
            return sitting, found


@pytest.mark.parametrize("table", ["twenty", "down-twenty", "tens", "hundred"])
def test_every_aside_is_true_of_the_table_and_the_record_still_replays(store, taught, table):
    kinds = Counter()
    for seed in range(4):
        sitting, found = asides_in(Child(store, seed, MIDDLING, level="wood", max="100", ask="own"), table)
        for question, (game, move) in found.items():
            assert question.can_be_asked
            if isinstance(question, Triple):
                assert question.expected == game.after(move).stack.value
            elif isinstance(question, Story) and move:
                assert question.expected == move.card
                assert question.equation.shown == (game.stack.value, game.after(move).stack.value)
            elif isinstance(question, Story):
                assert question.expected == abs(game.scores[0] - game.scores[1])
            else:
                assert question.sum.result == game.stack.value
                assert question.expected in tables()[table].deck("short")
        assert len(found) == len(sitting.state.asides)
        assert all(b - a >= TURNS_BETWEEN for a, b in pairwise([0, *sorted(sitting.state.asides.values())]))
        assert replays.tell(json.loads(sitting.saved.state)["record"]).result["scores"] == list(sitting.game.scores)
        kinds.update(sitting.state.asides.keys())
    assert len(kinds) >= (len(Aside) if table == "hundred" else 2)


def test_the_printed_game_stays_as_printed(store, taught):
    assert asides_in(Child(store, 1, level="wood", length="short"), "ten", short=False)[1] == {}


def test_a_child_who_has_not_been_taught_them_gets_none(store):
    assert asides_in(Child(store, 1, MIDDLING, level="wood"), "five")[1] == {}


def test_no_aside_goes_over_a_grown_ups_max(store, taught):
    found = asides_in(Child(store, 2, level="wood", max="10"), "twenty")[1]
    assert found
    assert max(question.largest for question in found) <= 10


def test_no_aside_holds_a_sum_that_the_child_has_still_to_learn(store):
    here, asked = stations()["next-ten"], []
    for seed in range(4):
        child = Child(store, seed).arrive_at(here)
        for station in (each for each in stations().values() if each.beside):
            store.events.add(child.learner.id, LessonFinished(tale=station.id), child.time)
        child.time += timedelta(days=1)
        asked += asides_in(child, "hundred")[1]
    assert asked
    assert [str(each) for each in asked if station_of(each.sum).order >= here.order] == []
