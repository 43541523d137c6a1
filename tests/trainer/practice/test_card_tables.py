import json
from itertools import pairwise

import pytest

from content.errors import Refusal
from content.stations import stations
from content.tables import tables
from lessons.answers import Activity
from lessons.needs import AT_A_TIME
from lessons.questions import MINUS, Rule, RuleTurn, Sum
from lessons.skills import sums_of
from tests.support.cards import dealt
from tests.support.players import finish, take_step
from tests.support.simulated import MIDDLING, Child, Played, answer_to, scratch_store
from trainer.games import replays
from trainer.games.ten_pigs.rivals import careless
from trainer.games.ten_pigs.rules import FROG, Move, Outcome, Way
from trainer.practice.activities import is_playable
from trainer.practice.cards.questions import Spotting, spotting
from trainer.practice.cards.sitting import LAPS_BETWEEN_WINS_SHOWN, MOST_WINS_SHOWN, CardGame
from trainer.practice.settings import change
from trainer.practice.sitting import Request


@pytest.fixture
def store():
    with scratch_store() as opened:
        yield opened


def lay(sitting, *cards):
    """Each the usual way, and rightly announced."""
    for card in cards:
        sitting.play(Move(card, sitting.game.rules.forward))
        while sitting.asking:
            take_step(sitting)


def latest_answer(services, child):
    return list(services.store.answers.of(child.id))[-1]


@pytest.mark.parametrize("table", tables())
@pytest.mark.parametrize(("rival", "rivals"), [("easy", 7), ("medium", 2), ("hard", 1)])
def test_every_step_at_every_table_can_be_saved_and_asks_nothing_negative(store, table, rival, rivals):
    child = Child(store, rivals, MIDDLING, careless, rivals=rival, ask="all", length="short")
    played = Played(CardGame.open(child.services, [child.learner.id], rivals, table))
    while not played.sitting.finished:
        child.step(played)
        assert is_playable(child.services, played.sitting.saved)
    assert played.sums
    assert all(
        question.can_be_asked and question.largest <= max(20, tables()[table].largest) for question in played.questions
    )
    told = replays.tell(json.loads(played.sitting.saved.state)["record"])
    assert told.result["scores"] == list(played.sitting.game.scores)


def test_each_table_and_the_days_short_game_are_resumed_apart(services, mia):
    kinds = [("ten", False), ("ten", True), ("five", False), ("five", True)]
    games = [CardGame.open(services, [mia.id], table=table, short=short) for table, short in kinds]
    assert [game.saved.topic for game in games] == ["", "ten:short", "five", "five:short"]
    assert [len(game.state.record.deck) for game in games] == [80, 40, 30, 30]
    assert [CardGame.open(services, [mia.id], None, *kind).saved.id for kind in kinds] == [g.saved.id for g in games]
    assert games[1].request(mia.id) == Request(Activity.TEN_PIGS, (mia.id,), "ten:short", 1)


def test_an_unknown_table_is_refused_and_a_game_at_the_wrong_one_is_not_restored(services, mia):
    with pytest.raises(Refusal, match="The tables are: five, ten, twenty, down-ten, down-twenty"):
        CardGame.open(services, [mia.id], table="nine")
    assert not is_playable(services, CardGame.open(services, [mia.id]).saved._replace(topic="five"))


def test_going_down_the_first_card_is_a_sum_and_too_many_asks_nothing(services, mia):
    sitting = dealt(services, [mia], "down-ten", 4, 9, FROG, 3, 3, 3)
    sitting.play(Move(4, Way.SUBTRACT))
    assert sitting.asking.question == Sum(10, MINUS, 4)
    take_step(sitting)
    lay(sitting, 3)
    sitting.play(Move(9, Way.SUBTRACT))
    assert (sitting.asking, sitting.game.scores) == (None, (0, 3))


def test_going_down_the_frog_is_announced_but_is_no_sum(services, mia):
    sitting = dealt(services, [mia], "down-twenty", 4, 9, FROG, 3, 3, 3)
    lay(sitting, 4, 3)
    sitting.play(Move(FROG, Way.RESET))
    assert sitting.asking.question == RuleTurn(Rule.RESET, 20, value_before=13)
    take_step(sitting)
    assert (latest_answer(services, mia).expected, latest_answer(services, mia).sum) == (20, None)


def test_after_a_full_ten_the_next_card_is_a_sum_and_the_hop_is_told(services, mia):
    sitting = dealt(services, [mia], "big-hundred", 34, 7, FROG, 6, 1, 2, ask="own")
    lay(sitting, 34, 6)
    sitting.play(Move(7, Way.ADD))
    assert (sitting.game.scores, str(sitting.asking.question)) == ((0, 2), "40 + 7")
    take_step(sitting)
    lay(sitting, 1)
    sitting.play(Move(FROG, Way.HOP))
    assert (sitting.asking, sitting.game.stack.value) == (None, 40)


def test_an_automatic_max_never_silences_a_table_but_a_grown_ups_does(services, mia):
    misses = [answer_to(Sum(15, MINUS, 7), False, at, learner_id=mia.id) for at in range(20)]
    services.store.answers.merge(mia.id, misses)
    assert services.learner(mia.id).settings().max <= 10
    sitting = dealt(services, [mia], "down-twenty", 4, 2, 1, 3, 3, 3)
    sitting.play(Move(4, Way.SUBTRACT))
    assert sitting.asking.question == Sum(20, MINUS, 4)
    take_step(sitting)
    lay(sitting, 3)
    change(services.store, mia, {"max": "10"}, services.now())
    sitting.play(Move(2, Way.SUBTRACT))
    assert (sitting.asking, sitting.game.stack.value) == (None, 11)


@pytest.mark.parametrize(
    ("station", "times"), [("parts-of-five", 1.2), ("whats-left", 2), ("up-through-ten", 4), ("down-through-ten", 3)]
)
def test_the_deal_brings_up_the_facts_being_learnt_at_their_table(station, times):
    station = stations()[station]

    def sums(deal):
        with scratch_store() as store:
            children = [Child(store, seed, level="wood", ask="own", deal=deal).arrive_at(station) for seed in range(8)]
            return [each for child in children for each in child.play_game(table=station.tables[0], short=True).sums]

    fair, steered, first = sums("fair"), sums("practice"), sums_of(station)[:AT_A_TIME]
    assert sum(each.fact in first for each in steered) > times * sum(each.fact in first for each in fair)
    assert sum(0 in each.shown for each in steered) <= 0.12 * len(steered)


def test_help_in_choosing_outlasts_a_restart_and_marks_only_that_turns_sum(services, mia):
    sitting = dealt(services, [mia], "down-twenty", 4, 2, 1, 3, 3, 3, level="wood", ask="own")
    sitting.help_to_choose()
    sitting = CardGame.open(services, [mia.id], table="down-twenty")
    lay(sitting, 4, 3)
    assert latest_answer(services, mia).helped
    lay(sitting, 2)
    assert not latest_answer(services, mia).helped


def test_spotting_counts_the_turns_with_a_winning_card_in_hand(services, mia, clock):
    sitting = dealt(services, [mia], "ten", 10, 1, 2, 9, 8, 7, 3, 4, 4, 4, 4, 4)
    lay(sitting, 10, 9, 1, 8)
    assert spotting(services.store, mia.id) == Spotting(chances=2, alone=2, helped=0)
    clock.advance(days=1)
    sitting.help_to_choose()
    lay(sitting, 2, 4, 3)  # on the 4, no 6 is in the hand
    assert spotting(services.store, mia.id) == Spotting(chances=3, alone=2, helped=1)
    assert spotting(services.store, mia.id, since=clock().date().isoformat()) == Spotting(1, 0, 1)


def test_an_overlooked_card_counts_as_a_chance_and_is_shown_unless_the_sum_was_missed(services, mia):
    for table, miss in (("down-ten", True), ("ten", False)):
        sitting = dealt(services, [mia], table, 10, 2, 1)
        sitting.play(Move(2, sitting.game.rules.forward))
        take_step(sitting, miss)
        if miss:
            take_step(sitting)
        assert sitting.shows_overlooked_card != miss
    assert spotting(services.store, mia.id) == Spotting(chances=2, alone=0, helped=0)


def test_an_overlooked_card_is_shown_only_now_and_then(store):
    def never_wins(view, _random):
        return max(view.moves, key=lambda move: view.rules.outcome(view.stack, move) is not Outcome.WON)

    child = Child(store, 1, plays=never_wins)
    shown = child.play_game().sitting.state.wins_shown
    assert len(shown) == MOST_WINS_SHOWN < spotting(store, child.learner.id).chances
    assert all(later - earlier >= 2 * LAPS_BETWEEN_WINS_SHOWN for earlier, later in pairwise(shown))


def test_a_childs_hand_is_never_shown_to_friends(services, mia):
    tom = services.store.learners.add("Tom", services.now())
    sitting = dealt(services, [mia, tom], "ten", 10, 2, 1, length="short")
    lay(sitting, 2)
    assert finish(sitting).state.wins_shown == ()
    assert spotting(services.store, mia.id).chances


@pytest.mark.parametrize(("misses", "right", "mended"), [(0, {0: 1}, {}), (1, {}, {0: 1}), (8, {}, {})])
def test_a_copied_answer_earns_no_praise_at_the_end(services, mia, misses, right, mended):
    sitting = dealt(services, [mia], "down-ten", 4, 2, 1)
    sitting.play(Move(4, Way.SUBTRACT))
    for _ in range(misses):
        take_step(sitting, miss=True)
    take_step(sitting)
    assert (sitting.state.right, sitting.state.mended) == (right, mended)
