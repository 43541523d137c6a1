"""The class against the wolf, through the tabs' messages and in a terminal."""

import json
from dataclasses import replace
from functools import partial

from tests.support.classroom import NAMES, PIN, Desk, big_screen, next_question
from tests.support.driver import Driver
from trainer.practice.assignments import assignments_of
from trainer.practice.settings import change
from trainer.practice.together.board import BoardGame
from trainer.practice.together.room import Room
from trainer.store.departures import remove_learners
from trainer.store.events import PlacedByGrownUp
from trainer.ui.app import TenPigsApp
from trainer.ui.stage.context import AppContext
from trainer.ui.together.board import run_board


def test_five_tablets_play_the_wolf_and_the_teacher_alone_sees_who_missed(classroom):
    desks = [classroom.desk(name) for name in NAMES[:5]]
    desks[0].tap("Ten sums")
    screen, questions = big_screen(classroom), 0
    screen.frames.clear()
    while next_question(screen):
        questions += 1
        expected = int(desks[0].answer)
        for count, desk in enumerate(desks):
            assert f"Answered: {count} of 5" in screen.text
            desk.say(off_by=int(count >= 3))
            assert "Your answer is in" in desk.text
        screen.tap("Reveal")
        assert screen.text.index("3 children") < screen.text.index("2 children")
        assert f"You had it right: {expected}" in desks[0].text
        assert f"It is {expected}." in desks[4].text

    assert questions == 15
    assert not any(name in json.dumps(screen.frames) for name in NAMES)
    assert all(desk.has_ended for desk in desks)
    for number, name in enumerate(NAMES[:5]):
        assert [(each.activity, each.right) for each in classroom.answers(name)] == [("board", number < 3)] * questions

    screen.tap("For the teacher")
    screen.in_corner("OK", typed=[PIN])
    assert "Dan" not in str(screen.corner)
    screen.in_corner("Who missed what", "Show the names")
    assert [name for name in NAMES if name in str(screen.corner["parts"])] == ["Dan", "Eva"]
    screen.in_corner("Give 2 children these tasks")
    assert [name for name, child in classroom.children.items() if assignments_of(classroom.store, child.id)] == [
        "Dan",
        "Eva",
    ]


def test_with_no_tablets_the_teacher_types_and_nothing_is_logged(classroom):
    screen = big_screen(classroom, "Another table", "Down from 10")
    assert next_question(screen)
    screen.say(off_by=1)
    assert "Not yet" in screen.text
    while next_question(screen):
        screen.say()
    assert BoardGame.latest(classroom.services, classroom.id).finished
    for table in ("answers", "events", "seats"):
        assert classroom.store.database.value(f"SELECT COUNT(*) FROM {table}") == 0


def test_the_strategys_picture_follows_the_numbers_and_waits_for_the_teacher(classroom):
    ann, screen = classroom.desk("Ann"), big_screen(classroom, "Another table", "Down from 20")
    next_question(screen)
    ann.say()
    screen.tap("Reveal", "Show how")
    shown = screen.step
    screen.rest(300)
    assert (screen.step, screen.view["bar"]["progress"]["done"]) == (shown, 1)
    screen.tap("Next step")
    assert screen.view["bar"]["progress"]["done"] == 2


def test_an_answer_after_the_reveal_or_beyond_a_childs_limit_is_not_logged(classroom):
    change(classroom.store, classroom.children["Ben"], {"max": "10"}, classroom.services.now())
    ann, ben = classroom.desk("Ann"), classroom.desk("Ben")
    screen = big_screen(classroom, "Another table", "Down from 20")
    next_question(screen)
    ben.rest(2)
    assert (ann.is_asked, ben.is_asked, "Answered: 0 of 1" in screen.text) == (True, False, True)
    ann.tap(*ann.answer)
    BoardGame.latest(
        replace(classroom.services, room=Room()), classroom.id
    ).reveal()  # of which no tablet has heard yet
    ann.tap("OK")
    assert "Look at the big screen" in ann.text
    assert classroom.answers("Ann") == classroom.answers("Ben") == []


def test_the_table_suits_most_of_the_class(classroom):
    for name in NAMES[1:]:
        classroom.store.events.add(
            classroom.children[name].id, PlacedByGrownUp(station="teens"), classroom.services.now()
        )
    big_screen(classroom)
    assert BoardGame.latest(classroom.services, classroom.id).table.id == "twenty"


def test_a_restarted_host_goes_on_at_the_same_question_and_only_for_the_teachers_browser(classroom):
    ann, ben, screen = classroom.desk("Ann"), classroom.desk("Ben"), big_screen(classroom)
    next_question(screen)
    ann.say()
    classroom.kill_host()
    assert "Who is playing?" in Desk(classroom, {**screen.place, "sitting": ann.place["sitting"]}).text
    screen, ann, ben = (Desk(classroom, each.place) for each in (screen, ann, ben))
    assert ("Answered: 1 of 2" in screen.text, ann.is_asked, ben.is_asked) == (True, False, True)


def test_stopping_lets_the_tablets_go_and_going_on_calls_them_back(classroom):
    ann, screen = classroom.desk("Ann"), big_screen(classroom)
    next_question(screen)
    screen.press("escape")
    screen.tap("Stop for now")
    assert "Today" in ann.names
    big_screen(classroom, "Go on with the game")
    assert ann.is_asked


def test_a_child_may_leave_and_come_back_and_a_new_game_takes_everyone_along(classroom):
    change(classroom.store, "1B", {"friends": "off"}, classroom.services.now())
    ann, ben, screen = classroom.desk("Ann"), classroom.desk("Ben"), big_screen(classroom)
    next_question(screen)
    ann.press("escape")
    ann.tap("Home")
    assert "Answered: 0 of 1" in screen.text
    ann.tap("With friends")
    assert ann.is_asked
    big_screen(classroom, "Start a new game")
    assert ann.place["sitting"] == ben.place["sitting"] == BoardGame.latest(classroom.services, classroom.id).saved.id


def test_the_game_outlives_the_removal_of_its_only_child_but_not_of_its_class(classroom):
    ann, screen = classroom.desk("Ann"), big_screen(classroom)
    next_question(screen)
    remove_learners(classroom.store, [classroom.children["Ann"]])
    screen.rest(6)
    assert screen.is_asked
    ann.rest(61)
    assert "Who is playing?" in ann.text
    remove_learners(classroom.store, [], ["1B"])
    assert classroom.store.database.value("SELECT COUNT(*) FROM sittings") == 0


async def test_a_terminal_in_another_process_is_the_big_screen(classroom):
    ann, context = classroom.desk("Ann"), AppContext(replace(classroom.services, room=Room()))

    def host_looks():
        classroom.services.room.look(classroom.store, classroom.services.now())
        classroom.settle()

    app = TenPigsApp(context, partial(run_board, context, classroom.id)())
    app.animation_level = "none"
    async with app.run_test(size=(80, 24)) as pilot:
        screen = Driver(pilot)
        host_looks()
        assert "Look at the big screen" in ann.text
        await screen.press("enter", "enter")  # past the rules, and the first card
        assert "Reveal" in screen.text
        host_looks()
        ann.say()
        app.screen.player.look_again()
        assert "Answered: 1 of 1" in screen.text
        await screen.press("enter")
        host_looks()
        assert "You had it right" in ann.text
        assert "1 child" in screen.text


def test_the_command_refuses_an_unknown_class_or_table(classroom, tenpigs):
    assert "9Z" in tenpigs("board", "--class", "9Z").err
    assert "There is no table “six”" in tenpigs("board", "--class", "1B", "--table", "six").err
