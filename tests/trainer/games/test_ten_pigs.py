import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.errors import Refusal
from content.tables import Table, tables
from tests.support.simulated import share_won
from trainer.games import replays
from trainer.games.records import IllegalMove
from trainer.games.replays import parse_record
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.record import HouseRules, Record, replay
from trainer.games.ten_pigs.rivals import RIVALS, careless, easy, hard, medium
from trainer.games.ten_pigs.rules import FROG, MERMAID, Move, Rules, Stack, Way

TEN = Rules.of("ten")


def stack_of(*cards):
    return Stack(cards, sum(cards))


def table(hand, stack, players=3, rules=TEN):
    return Game((hand, *[(1, 1, 1)] * (players - 1)), (2, 3), (0,) * players, 0, rules, stack)


def played_out(seed, players, length="full", mermaid_to_zero=False, table_id="ten"):
    """A record, and the game after each of its moves."""
    random = Random(seed)
    deck = tables()[table_id].deck(length)
    cards = tuple(random.sample(deck, len(deck)))
    games = [Game.dealt(Rules.of(table_id, mermaid_to_zero), cards, players, seed % players)]
    while not games[-1].finished:
        games.append(games[-1].after(careless(games[-1].view(), random)))
    moves = tuple(turn.move for turn in games[-1].turns)
    rules = HouseRules(mermaid_to_zero=mermaid_to_zero)
    return Record(
        table=table_id, players=players, first=seed % players, length=length, house_rules=rules, deck=cards, moves=moves
    ), games


def test_mermaid_cannot_take_five_from_three():
    assert TEN.ways(MERMAID, stack_of(2, 1)) == [Way.ADD]


def test_mermaid_on_a_mermaid_can_have_three_ways():
    assert TEN.ways(MERMAID, stack_of(2, 5)) == [Way.ADD, Way.SUBTRACT, Way.MATCH]


def test_mermaid_takes_five_from_five_only_by_house_rule():
    assert Way.SUBTRACT not in TEN.ways(MERMAID, stack_of(2, 3))
    assert Way.SUBTRACT in Rules.of("ten", mermaid_to_zero=True).ways(MERMAID, stack_of(2, 3))


def test_frog_has_one_way_even_on_a_frog():
    assert TEN.ways(FROG, stack_of(FROG)) == [Way.ZERO]


@pytest.mark.parametrize(("card", "matches"), [(4, True), (7, True), (3, False)])
def test_a_match_is_with_the_top_card_or_the_value(card, matches):
    assert (Way.MATCH in TEN.ways(card, stack_of(3, 4))) == matches


def test_exactly_ten_wins_the_stack():
    game = table((3,), stack_of(3, 4)).after(Move(3, Way.ADD))
    assert (game.scores, game.stack) == ((3, 0, 0), TEN.empty)


def test_over_ten_gives_the_stack_to_the_seat_before():
    assert table((9,), stack_of(3, 4)).after(Move(9, Way.ADD)).scores == (0, 0, 3)


def test_frog_keeps_the_stacks_cards():
    assert table((FROG,), stack_of(3, 4)).after(Move(FROG, Way.ZERO)).stack == Stack((3, 4, FROG), 0)


def test_a_card_not_held_is_refused():
    with pytest.raises(IllegalMove, match="does not hold a 8"):
        table((3,), TEN.empty).after(Move(8, Way.ADD))


def test_equal_players_share_the_win():
    assert Game(((), (), ()), (), (30, 15, 30), 0, TEN, TEN.empty).winners == [0, 2]


@pytest.mark.parametrize("table_id", tables())
@given(st.integers(0, 10**6), st.integers(2, 8), st.sampled_from(["full", "short"]), st.booleans())
def test_every_game_ends_loses_no_card_and_replays(table_id, seed, players, length, mermaid_to_zero):
    record, games = played_out(seed, players, length, mermaid_to_zero, table_id)
    at = tables()[table_id]
    for game in games:
        won = [card for turn in game.turns if turn.taker is not None for card in turn.after.cards]
        assert Counter([*sum(game.hands, ()), *game.draw_pile, *game.stack.cards, *won]) == Counter(at.deck(length))
        assert sum(game.scores) == len(won)
        assert 0 <= game.stack.value <= at.largest
        assert game.stack.value != at.goal
        assert bool(game.winning_move) == any(game.after(move).turns[-1].won for move in game.moves)
    for turn in games[-1].turns:
        past = not 0 <= turn.after.value <= at.largest
        wins = turn.after.value == at.goal or (at.full_tens and turn.after.value % 10 == 0 and turn.move.card != FROG)
        assert turn.taker == ((turn.seat - 1) % players if past else turn.seat if wins else None)
    for turn, next_turn in pairwise(games[-1].turns):
        starts_again = turn.after.value == at.goal or not 0 <= turn.after.value <= at.largest
        assert next_turn.before.value == (at.start if starts_again else turn.after.value)
    assert len(record.moves) == len(at.deck(length))
    assert replay(Record.model_validate_json(record.model_dump_json())) == games[-1]


@pytest.mark.parametrize("table_id", tables())
@pytest.mark.parametrize("level", RIVALS)
def test_a_rival_plays_the_same_wherever_the_hidden_cards_lie(level, table_id):
    for game in played_out(3, 2, table_id=table_id)[1][:-10:6]:
        hands = tuple(hand if seat == game.seat else game.draw_pile[:3] for seat, hand in enumerate(game.hands))
        swapped = replace(game, hands=hands, draw_pile=(*game.draw_pile[3:], *game.hands[1 - game.seat]))
        assert RIVALS[level](game.view(), Random(1)) == RIVALS[level](swapped.view(), Random(1))


def test_medium_makes_ten_or_else_stays_under():
    for seed in range(10):
        assert medium(table((1, 3, 9), stack_of(2, 5)).view(), Random(seed)).card == 3
        assert medium(table((8, 1, 9), stack_of(3, 4)).view(), Random(seed)).card == 1


def test_the_rivals_are_in_order_of_strength():
    assert share_won(careless, easy, 100) >= 0.35
    assert share_won(medium, easy, 30) > 0.7
    assert share_won(hard, medium, 40) >= 0.7


@pytest.mark.parametrize("table_id", [each for each in tables() if each != "ten"])
def test_the_rivals_keep_their_order_at_the_other_tables(table_id):
    assert share_won(medium, easy, 20, table_id) > 0.7
    assert share_won(hard, medium, 40, table_id) > 0.55


def test_five_has_its_own_thirty_cards_and_no_match():
    for length in ("full", "short"):
        assert Counter(tables()["five"].deck(length)) == {0: 2, 1: 9, 2: 8, 3: 6, 4: 4, 5: 1}
    assert Rules.of("five").ways(2, stack_of(2)) == [Way.ADD]


@pytest.mark.parametrize(
    ("table_id", "card", "value", "ways"),
    [
        ("down-ten", 4, 4, [Way.SUBTRACT]),
        ("down-ten", 9, 4, [Way.SUBTRACT]),
        ("down-ten", FROG, 4, [Way.RESET]),
        ("down-ten", MERMAID, 4, [Way.SUBTRACT, Way.ADD]),
        ("down-ten", MERMAID, 5, [Way.SUBTRACT]),
        ("down-twenty", MERMAID, 14, [Way.SUBTRACT, Way.ADD]),
        ("down-twenty", MERMAID, 15, [Way.SUBTRACT]),
        ("tens", 50, 60, [Way.ADD, Way.SUBTRACT]),
        ("tens", 50, 40, [Way.ADD]),
        ("tens", FROG, 40, [Way.ZERO]),
        ("hundred", 4, 4, [Way.ADD]),
        ("hundred", FROG, 47, [Way.HOP]),
        ("big-hundred", 15, 45, [Way.ADD]),
        ("down-hundred", MERMAID, 94, [Way.SUBTRACT, Way.ADD]),
        ("down-hundred", MERMAID, 95, [Way.SUBTRACT]),
        ("twenty", 4, 12, [Way.ADD, Way.MATCH]),
        ("twenty", MERMAID, 12, [Way.ADD, Way.SUBTRACT]),
    ],
)
def test_the_ways_at_the_other_tables(table_id, card, value, ways):
    assert Rules.of(table_id).ways(card, Stack((4,), value)) == ways


def test_going_down_the_frog_fills_the_stack_and_too_many_go_to_the_seat_before():
    game = table((FROG, 7, 3), Stack((9, 8), 3), rules=Rules.of("down-twenty"))
    assert game.after(Move(FROG, Way.RESET)).stack == Stack((9, 8, FROG), 20)
    assert game.after(Move(3, Way.SUBTRACT)).scores == (3, 0, 0)
    after = game.after(Move(7, Way.SUBTRACT))
    assert (after.scores, after.stack, after.turns[-1].after.value) == ((0, 0, 3), Stack((), 20), -4)


@pytest.mark.parametrize(
    ("table_id", "value", "move", "scores", "left"),
    [
        ("hundred", 34, Move(6, Way.ADD), (2, 0, 0), Stack((), 40)),
        ("hundred", 45, Move(5, Way.SUBTRACT), (2, 0, 0), Stack((), 40)),
        ("hundred", 94, Move(6, Way.ADD), (2, 0, 0), Stack((), 0)),
        ("big-hundred", 94, Move(16, Way.ADD), (0, 0, 2), Stack((), 0)),
        ("hundred", 47, Move(FROG, Way.HOP), (0, 0, 0), Stack((1, FROG), 40)),
        ("hundred", 40, Move(FROG, Way.HOP), (0, 0, 0), Stack((1, FROG), 40)),
        ("down-hundred", 47, Move(FROG, Way.HOP), (0, 0, 0), Stack((1, FROG), 50)),
        ("down-big-hundred", 4, Move(14, Way.SUBTRACT), (0, 0, 2), Stack((), 100)),
    ],
)
def test_where_full_tens_win(table_id, value, move, scores, left):
    game = table((move.card,), Stack((1,), value), rules=Rules.of(table_id)).after(move)
    assert (game.scores, game.stack) == (scores, left)


def test_the_decks_to_100():
    assert tables()["tens"].deck("short") == tuple(10 * card for card in tables()["ten"].deck("short"))
    assert Counter(tables()["big-hundred"].deck("full")) == dict.fromkeys(range(40), 2)
    assert tables()["down-big-hundred"].deck("short") == tuple(range(40))


def test_a_table_that_neither_starts_nor_ends_at_zero_is_refused():
    with pytest.raises(ValueError, match="up from 0, or down to 0"):
        Table(**tables()["ten"].model_dump() | {"start": 3})


@pytest.mark.parametrize("table_id", tables())
def test_replay_tells_every_table(tenpigs, tmp_path, table_id):
    record, games = played_out(1, 2, "short", table_id=table_id)
    (file := tmp_path / "game.json").write_text(record.model_dump_json())
    assert json.loads(tenpigs("replay", file, "--json").out)["values"] == [turn.after.value for turn in games[-1].turns]
    told = tenpigs("replay", file).out
    assert tables()[table_id].past_text in told
    assert "-" not in told


def test_a_record_without_a_table_is_the_printed_game(written):
    assert replays.tell(written) == replays.tell({key: written[key] for key in written.keys() - {"table"}})


@pytest.fixture
def written():
    return json.loads(played_out(5, 3)[0].model_dump_json())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay_tells_a_record_however_it_was_saved(tenpigs, tmp_path, written, encoding):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(written | {"note": "Алёна"}, ensure_ascii=False, indent=1), encoding, newline="\r\n")
    game = played_out(5, 3)[1][-1]
    result = json.loads(tenpigs("replay", file, "--json").out)
    assert (result["finished"], result["scores"], result["winners"]) == (True, list(game.scores), game.winners)
    assert len(result["values"]) == len(tenpigs("replay", file).out.splitlines()) - 1 == 80


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record["moves"][6].update(card=11), "Move 7: seat 2 does not hold a 11."),
        (lambda record: record["moves"][1].update(way="jump"), 'Move 2: “way” cannot be "jump".'),
        (lambda record: record["moves"][2].update(card=True), "Move 3: “card” cannot be true."),
        (lambda record: record["moves"].append(record["moves"][0]), "Move 81: the game is already over."),
        (lambda record: record["deck"].pop(), "is 79; it must be 80."),
        (lambda record: record.update(deck=[7] * 80), "too many of the card 7"),
        (lambda record: record.update(players=9), "“players” cannot be 9"),
        (lambda record: record.update(first=3), "from 0 to 2"),
        (lambda record: record.update(table="nine"), '“table” cannot be "nine"'),
        (lambda record: record.update(table="five"), "is 80; it must be 30."),
        (lambda record: record.pop("deck"), "“deck” is missing"),
        (lambda record: record.update(game="chess"), "“game” must be one of"),
    ],
)
def test_a_bad_record_gets_one_message_with_the_place(tenpigs, tmp_path, written, change, message):
    change(written)
    (tmp_path / "game.json").write_text(json.dumps(written))
    code, out, err = tenpigs("replay", tmp_path / "game.json")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["card", "way", "x"]), inner),
)


@given(st.sampled_from([*Record.model_fields]), any_json, st.integers(0, 2500), st.binary(max_size=3))
def test_a_damaged_record_gives_a_result_or_a_plain_refusal(key, value, place, noise):
    whole = played_out(5, 3)[0].model_dump_json().encode()
    for content in (json.dumps(json.loads(whole) | {key: value}).encode(), whole[:place] + noise + whole[place + 1 :]):
        with suppress(Refusal):
            assert sum(replays.tell(parse_record(content)).result["scores"]) <= 80
