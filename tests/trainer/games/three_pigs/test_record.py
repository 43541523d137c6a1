import json

import pytest

DOORS, ROOFS = "door door door door roof", "roof roof window window window"
WOLVES = "door door wolf wolf roof"


def turn(*rolls, build=(), **more):
    """`build` lists tiles such as `straw door 0`, or `straw door 0 *` with a flower pot."""
    tiles = [
        {"material": material, "part": part, "house": int(house), "flower": bool(flower)}
        for material, part, house, *flower in map(str.split, build)
    ]
    return {"rolls": [roll.split() for roll in rolls], "build": tiles, **more}


def wolf(player=0, house=0, spinner="straw"):
    return {"player": player, "house": house, "spinner": spinner}


IDLE, A_DOOR = turn(DOORS), turn(DOORS, build=["straw door 0"])
WHOLE_GAME = [
    turn(DOORS, build=["straw door 0 *", "straw door 1"]),
    turn(DOORS, build=["straw door 0", "straw door 1"]),
    turn("door roof wolf window door", WOLVES, wolf=wolf(1, 0)),
    turn(ROOFS, build=["straw window 0 *", "straw roof 0"]),
    turn("window window window window roof", build=["straw window 0 *", "straw window 0"]),
    IDLE,
    turn(ROOFS, build=["straw window 0", "straw roof 0"]),
]


@pytest.fixture
def replay(tenpigs, tmp_path):
    def command(turns, *options, **keys):
        path = tmp_path / "record.json"
        path.write_text(json.dumps({"game": "three-pigs", "players": 2, "first": 0, "turns": turns, **keys}))
        return tenpigs("replay", path, *options)

    return command


def test_a_whole_game_gives_its_result(replay):
    assert json.loads(replay(WHOLE_GAME, "--json").out) == {"finished": True, "scores": [13, 8], "winners": [0]}
    assert json.loads(replay(WHOLE_GAME, "--json", expert=True).out)["scores"] == [10 + 9, 6 + 2 + 3]


def test_an_unfinished_game_is_scored_as_if_it_ended_now(replay):
    assert json.loads(replay(WHOLE_GAME[:4], "--json").out) == {"finished": False, "scores": [0, 8], "winners": []}


def test_a_game_is_told_turn_by_turn(replay):
    lines = replay(WHOLE_GAME).out.splitlines()
    assert lines[2].endswith("The wolf blows at house 0 of seat 1, and the spinner shows straw.")
    assert lines[3] == (
        "4. Seat 1 rolls: roof roof window window window. "
        "House 0 gets a straw window with a flower pot. House 0 gets a straw roof."
    )


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        ([turn()], "starts with a roll"),
        ([turn(build=["straw door 0"])], "starts with a roll"),
        ([turn(*[DOORS] * 5)], "at most 4"),
        ([turn("door door door door")], "all 5 dice"),
        ([turn(f"{DOORS} door")], "all 5 dice"),
        ([turn("door wolf door door door")], "die 2 has no face “wolf”"),
        ([turn("door door door wolf door", DOORS)], "die 4 shows a wolf"),
        ([turn(WOLVES, WOLVES)], "nothing is rolled"),
        ([turn(WOLVES, build=["straw door 0"])], "nothing is built"),
        ([turn(ROOFS, build=["brick window 0"])], "too few dice"),
        ([turn(DOORS, build=["wood door 0", "straw door 1"])], "too few dice"),
        ([turn(ROOFS, build=["straw roof 0"])], "cannot start with a roof"),
        ([turn(DOORS, build=["straw door 0", "straw door 0"])], "has a door already"),
        ([turn(DOORS, build=["straw door 1"])], "no house 1"),
        ([turn(DOORS, build=["straw door -1"])], "no house -1"),
        ([A_DOOR, IDLE, turn(ROOFS, build=["straw roof 0", "wood window 0"])], "has its roof"),
        ([A_DOOR, IDLE, turn(ROOFS, build=["straw roof 0 *"])], "no tile with a flower pot"),
        ([turn(DOORS, build=["straw door 0 *", "straw door 1 *"])], "no tile with a flower pot"),
        ([A_DOOR, A_DOOR, turn(DOORS, build=["straw door 1", "straw door 2"])], "no tile without a flower pot"),
        ([*WHOLE_GAME[:2], turn(DOORS, build=["straw door 2"])], "is empty"),
        ([A_DOOR, turn(WOLVES)], "must blow"),
        ([A_DOOR, turn("door door wolf door door", wolf=wolf())], "too few wolves"),
        ([A_DOOR, A_DOOR, turn(WOLVES, wolf=wolf(0))], "own house"),
        ([A_DOOR, turn(WOLVES, wolf=wolf(0, 1))], "seat 0 has no house 1"),
        ([A_DOOR, turn(WOLVES, wolf=wolf(0, -1))], "seat 0 has no house -1"),
        ([A_DOOR, turn(WOLVES, wolf=wolf(-2))], "seat -2 has no house"),
        ([turn(WOLVES, wolf=wolf(1))], "seat 1 has no house 0"),
        ([*WHOLE_GAME, IDLE], "already over"),
        ([IDLE, {"build": []}], "“rolls” is missing"),
        ([IDLE, turn("door door door door pig")], '“rolls” cannot be "pig"'),
        ([IDLE, {"rolls": DOORS.split()}], '“rolls” cannot be "door"'),
        ([IDLE, turn(DOORS, build=["gold door 0"])], '“material” cannot be "gold"'),
        ([IDLE, turn(DOORS, build=["straw wolf 0"])], '“part” cannot be "wolf"'),
        ([IDLE, {**IDLE, "build": [{"part": "door", "material": "wood", "house": True}]}], "“house” cannot be true"),
        ([A_DOOR, turn(WOLVES, wolf={"player": 0, "house": 0})], "“spinner” is missing"),
        ([IDLE, None], "cannot be null"),
    ],
)
def test_a_bad_turn_is_refused_with_its_number(replay, turns, cause):
    code, out, err = replay(turns)
    assert (code, out) == (1, "")
    assert err.startswith(f"Turn {len(turns)}: ")
    assert cause in err


def test_the_house_rule_allows_three_rolls_only(replay):
    assert replay([turn(*[DOORS] * 3)], house_rules={"rolls": 3}).code == 0
    assert "Turn 1: no roll is left" in replay([turn(*[DOORS] * 4)], house_rules={"rolls": 3}).err


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"players": 1}, "players"),
        ({"players": 6}, "players"),
        ({"first": 2}, "first"),
        ({"expert": "yes"}, "expert"),
        ({"house_rules": {"rolls": 5}}, "rolls"),
    ],
)
def test_a_bad_table_is_refused_by_its_key(replay, keys, named):
    code, _out, err = replay([], **keys)
    assert code == 1
    assert f"“{named}”" in err
