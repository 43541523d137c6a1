"""With friends, through the tabs' messages."""

import json
from dataclasses import replace

import pytest

from content.stations import stations
from tests.support.classroom import NAMES, Classroom, Desk, play_on
from trainer.games.ten_pigs.record import Record, replay
from trainer.practice.attendance import Presence, attendance
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.practice.today import DayPart, open_today
from trainer.practice.together.friends import FAIR_MOMENT, UNTIL_ASLEEP, UNTIL_LOST, FriendsGame
from trainer.store import Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.events import CardsFinished, PlacedByGrownUp, TimeSpent


def game_at(classroom, desk):
    return FriendsGame(classroom.services, classroom.store.sittings.get(desk.place["sitting"]))


def place_at(classroom, **station_of):
    for name, station in station_of.items():
        classroom.store.events.add(
            classroom.children[name].id, PlacedByGrownUp(station=station), classroom.services.now()
        )


def player_first(desks):
    return sorted(desks, key=lambda desk: not desk.is_picking)


def name_at(classroom, desk):
    return classroom.store.learners.get(desk.place["child"]).name


def has_ended(*desks):
    return lambda: all(desk.has_ended for desk in desks)


def test_a_whole_game_is_one_record_and_everyone_works_out_every_move(either_store, clock, tenpigs, database_url):
    classroom = Classroom(Services(either_store, clock))
    place_at(classroom, Ann="doubles", Ben="doubles", Cleo="doubles")
    desks = classroom.table_of("Ann", "Ben", "Cleo")
    play_on(desks, has_ended(*desks))

    database = ["--database", database_url] if database_url else []
    [record] = json.loads(tenpigs(*database, "games", "--learner", "Ben", "--json").out)
    game = replay(Record.model_validate_json(json.dumps(record)))
    assert (game.finished, record["table"]) == (True, "ten")
    asked = [[(each.question, each.activity, each.right) for each in classroom.answers(name)] for name in NAMES[:3]]
    assert asked[0] == asked[1] == asked[2]
    assert {each[1:] for each in asked[0]} == {("ten-pigs", True)}
    # A total over ten is told to children who have not come so far.
    within_ten = [turn for turn in game.turns if turn.after.value <= 10]
    assert len(within_ten) - 3 <= len(asked[0]) <= len(within_ten)
    today = open_today(classroom.services.learner(classroom.children["Cleo"].id), clock())
    assert [each.done for each in today.errands if each.part is DayPart.GAME] == [True]


def test_friends_are_picked_by_their_pigs_and_the_others_go_on_waiting(classroom):
    ann, ben, cleo = (classroom.desk(name) for name in NAMES[:3])
    ann.tap("With friends")
    assert "Start" not in ann.names
    ben.tap("With friends")
    cleo.tap("With friends")
    assert ann.names == ["Ben", "Cleo", "Start"]
    ann.tap("Cleo", "Start")
    assert ann.place["sitting"] == cleo.place["sitting"] is not None
    assert "Wait for a friend" in ben.text


def test_no_more_than_eight_sit_down(classroom):
    desks = classroom.table_of(*NAMES)
    assert game_at(classroom, desks[0]).game.players == 8
    assert "Wait for a friend" in desks[-1].text


def test_the_table_is_one_that_everybody_has_reached(classroom):
    place_at(classroom, Ann="up-through-ten", Ben="doubles", Cleo="teens", Dan="big-plus")
    assert game_at(classroom, classroom.table_of("Ann", "Ben")[0]).table.id == "ten"
    assert game_at(classroom, classroom.table_of("Cleo", "Dan")[0]).table.id == "twenty"


def test_what_a_tablet_is_sent_does_not_depend_on_the_others_cards(tmp_path, services):
    """Two games differ only in the hands that have not been played from. Every frame of the third child is the same."""

    def frames(swap):
        with Store(tmp_path / str(swap)) as store:
            classroom = Classroom(replace(services, store=store, random=type(services.random)(1)))
            ann, *_others = classroom.table_of("Ann", "Ben", "Cleo")
            saved = store.sittings.get(ann.place["sitting"])
            state, deck = json.loads(saved.state), [1] * 9 + [2] * 8 + [3] * 6 + [4] * 4 + [0, 0, 5]
            for place in (3, 4, 5, 7, 8) if swap else ():
                deck[place], deck[-place] = deck[-place], deck[place]
            state["record"] |= {"deck": deck, "first": 2}
            store.sittings.put(saved._replace(state=json.dumps(state)))
            classroom.kill_host()
            desks = [classroom.desk(name, still=False) for name in NAMES[:3]]
            for desk in desks:
                desk.rest(3)
            desks[2].pick_card()
            play_on(desks, lambda: desks[0].is_picking)
            return desks[0].frames, desks[1].frames

    (anns, bens), (anns_again, bens_again) = frames(False), frames(True)
    assert anns == anns_again
    assert bens != bens_again


def test_a_miss_is_private_and_an_answer_that_was_cut_short_is_not_logged(classroom):
    player, slow, wrong = player_first(classroom.table_of("Ann", "Ben", "Cleo"))
    player.pick_card()
    slow.pass_notes(), wrong.pass_notes()
    seen = len(player.frames), len(slow.frames)
    wrong.say(off_by=1)
    assert "Not yet" in wrong.text
    assert (len(player.frames), len(slow.frames)) == seen

    slow.tap("9")
    wrong.rest(FAIR_MOMENT * 2)
    assert slow.is_asked, "nothing is revealed before the player has it"
    player.say()
    player.pass_notes()
    player.rest(FAIR_MOMENT - 2)
    assert slow.is_asked
    player.rest(3)
    assert not slow.is_asked
    assert len(game_at(classroom, player).game.turns) == 1
    logged = [[each.right for each in classroom.answers(name_at(classroom, desk))] for desk in (player, slow, wrong)]
    assert logged == [[True], [], [False]]


def test_each_child_has_their_own_limits_and_help(classroom):
    place_at(classroom, Ann="doubles", Ben="doubles")
    desks = classroom.table_of("Ann", "Ben")
    change(classroom.store, classroom.children["Ann"], {"max": "5", "dots": "always"}, classroom.services.now())
    change(classroom.store, classroom.children["Ben"], {"dots": "on-request"}, classroom.services.now())
    play_on(desks, has_ended(*desks))
    anns, bens = ([each for each in classroom.answers(name) if each.is_sum] for name in ("Ann", "Ben"))
    assert max(each.expected for each in anns) <= 5 < max(each.expected for each in bens)
    assert all(each.helped for each in anns)
    assert not any(each.helped for each in bens)


def test_a_rival_plays_for_a_child_who_leaves_until_they_are_back(classroom):
    ann, ben = classroom.table_of("Ann", "Ben")
    ben.press("escape")
    ben.tap("Home")
    play_on([ann], lambda: len(game_at(classroom, ann).game.turns) >= 4)
    assert classroom.answers("Ben") == []
    ben.tap("With friends")
    play_on([ann, ben], has_ended(ann, ben))
    assert len(classroom.answers("Ben")) > 5


def test_a_child_who_left_early_still_has_the_days_game_to_play(classroom):
    ann, ben = classroom.table_of("Ann", "Ben")
    ben.press("escape")
    ben.tap("Home")
    play_on([ann], has_ended(ann))
    finished = [len(classroom.store.events.of(classroom.children[name].id, CardsFinished)) for name in ("Ann", "Ben")]
    assert finished == [1, 0]


def test_a_child_who_sleeps_is_played_for_and_comes_back_by_one_tap(classroom):
    sleeper, other = player_first(classroom.table_of("Ann", "Ben"))
    other.rest(UNTIL_ASLEEP - 2)
    assert sleeper.is_picking
    other.rest(5)
    assert "A rival is playing for you" in sleeper.text
    other.pass_notes()
    assert other.is_asked
    sleeper.tap("Go on")
    sleeper.pass_notes()
    assert sleeper.is_asked


def test_a_child_whose_time_is_up_says_good_night_and_the_game_goes_on(classroom):
    ann, ben = classroom.table_of("Ann", "Ben")
    change(classroom.store, classroom.children["Ben"], {"minutes": "1"}, classroom.services.now())
    classroom.store.events.add(classroom.children["Ben"].id, TimeSpent(seconds=60), classroom.services.now())
    play_on([ann, ben], lambda: "all for today" in str(ben.said))
    assert game_at(classroom, ann).played_by_rivals == [1]
    play_on([ann], has_ended(ann))


def test_a_reload_goes_on_at_the_same_question_and_a_closed_tablet_is_not_waited_for_long(classroom):
    player, other = player_first(classroom.table_of("Ann", "Ben"))
    player.pick_card()
    player.say(off_by=1)
    other.pass_notes()
    other.say()
    other.pass_notes()
    player = player.reloaded()
    assert "Not yet" in player.text
    other.rest(UNTIL_LOST + 2)
    assert player.is_asked
    player.close()
    other.rest(UNTIL_LOST + 3)
    assert len(game_at(classroom, other).game.turns) == 1


def test_after_a_killed_host_the_first_child_back_waits_for_the_others(classroom, clock):
    player, other = player_first(classroom.table_of("Ann", "Ben"))
    classroom.kill_host()
    clock.advance(minutes=5)
    other = Desk(classroom, other.place)
    other.rest(10)
    player = Desk(classroom, player.place)
    assert player.is_picking


@pytest.mark.parametrize("stage", [0, 1])
@pytest.mark.parametrize("kept", [None, "a friend at the table", "Dan"])
def test_a_child_who_is_removed_or_merged_breaks_nothing(classroom, kept, stage):
    gone, *others = player_first(classroom.table_of("Ann", "Ben", "Cleo"))
    if stage:
        gone.pick_card()
    child = classroom.children[name_at(classroom, gone)]
    if kept:
        into = classroom.children.get(kept) or classroom.children[name_at(classroom, others[0])]
        merge_learners(classroom.store, child, into, classroom.services.now())
    else:
        remove_learners(classroom.store, [child])
    play_on(others, has_ended(*others))
    assert "Who is playing?" in gone.text


def test_the_teacher_switches_it_off(classroom):
    ann, ben = classroom.table_of("Ann", "Ben")
    classroom.teacher().in_corner("With friends", "Switch off")
    assert "With friends" not in classroom.desk("Cleo").names
    play_on([ann, ben], lambda: any("Today" in desk.names for desk in (ann, ben)), most_steps=6)


def test_the_teacher_seats_those_at_a_tablet_with_others_at_nearby_stations(classroom):
    way = [name for name, station in stations().items() if not station.beside]
    place_at(classroom, Ann=way[0], Ben=way[9], Cleo=way[1], Dan=way[10], Eva=way[11])
    desks = {name: classroom.desk(name) for name in NAMES[:5]}
    desks["Ann"].tap("Ten sums")
    teacher = classroom.teacher()
    teacher.in_corner("With friends", "Seat the class in groups", "Seat them")
    rows = next(part["rows"] for part in teacher.corner["parts"] if part["is"] == "rows")
    assert [row["cells"][0] for row in rows] == ["Ann, Cleo", "Ben, Dan, Eva"]
    assert desks["Ann"].place["sitting"] == desks["Cleo"].place["sitting"] != desks["Ben"].place["sitting"]


def test_one_childs_leaving_is_not_anothers_in_the_teachers_list(classroom):
    ann, _ben = classroom.table_of("Ann", "Ben")
    ann.close()
    listed = attendance(
        classroom.store, [classroom.children["Ann"], classroom.children["Ben"]], classroom.services.now()
    )
    assert {each.child.name: each.status for each in listed} == {"Ann": Presence.LEFT, "Ben": Presence.WORKING}
