import pytest

from content.ranges import Range
from tests.support.corner import in_corner
from tests.support.corner_views import Visitor
from tests.support.driver import running
from tests.support.players import finish
from tests.support.tablet import hosted, tablet, until
from trainer.practice.activities import SITTINGS
from trainer.practice.assignments import Task, assignments_of, give
from trainer.practice.attendance import Presence, Visit, attendance
from trainer.practice.check import Check
from trainer.practice.round import Round
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Reply, Services
from trainer.store.codes import class_codes
from trainer.store.stamps import local_now
from trainer.ui.corner.attendance import PLAYING


def titles(services, child):
    return [each.title for each in assignments_of(services.store, child.id)]


async def test_a_class_gets_two_tasks_and_one_is_taken_back_from_those_who_have_not_done_it(services, school, clock):
    async with in_corner(services) as teacher:
        await teacher.tap("Assignments", "Class 1A", "Give a task", "Rounds of", "Making 10", "1 round", "Tomorrow")
        finish(Round.open(services, school["Ben"].id, "make-10"))
        clock.advance(days=2)
        await teacher.tap("Give a task", "A check-up", "Check-up B", "Another day")
        await teacher.fill_in("2026-09-01")
        assert "has already passed" in teacher.words
        await teacher.press("backspace", "backspace", "3", "0", "enter")
        assert "1 round of “Making 10” 15 Sep · late 1 of 3 Check-up B 30 Sep 0 of 3" in teacher.words
        await teacher.tap("Making 10", "Take back")
        assert "leaves the list of: Ann[/], Cem." in teacher.words
        await teacher.press("enter")
        assert len(titles(services, school["Cem"])) == 2
        await teacher.tap("Making 10", "Take back", "Take back")
        assert "✓ 1 round of “Making 10” 15 Sep 1 of 1" in teacher.words
    assert titles(services, school["Cem"]) == ["Check-up B"]


async def test_again_after_an_assigned_round_counts(services, mia):
    finish(Round.open(services, mia.id, "placement"))
    give(services.store, [mia], Task(range=Range.MAKE_10, rounds=2), services.now())
    async with running(services) as child:
        await child.play_until(lambda text: "The End" in text and assignments_of(services.store, mia.id)[0].done)
        await child.click("Again")
        await child.answer(child.question[1])
        await child.reach("The End")
    assert assignments_of(services.store, mia.id)[0].finished


async def test_ticked_children_get_a_task_or_a_setting_by_mouse_and_one_is_skipped(services, school):
    ben, cem, zoe = school["Ben"], school["Cem"], school["Zoe"]
    change(services.store, ben, {"max": "10"}, services.now())
    async with in_corner(services) as teacher:
        await teacher.tap("Assignments", "Several children", "OK")
        assert "Nobody is ticked." in teacher.text
        await teacher.tap("Class 1A", "Ann[/]", "Zoe", "OK", "Give a task", "Rounds of", "Crossing 10", "2 rounds")
        await teacher.tap("No due date")
        assert "Assigned to 2 children. Skipped: Ben. “Crossing 10” needs numbers over 10" in teacher.words
        await teacher.tap("OK", "◀", "All settings", "Several children", "Ben", "Zoe", "OK")
        assert "Largest sum differs" in teacher.words
        await teacher.tap("What to practise", "Crossing 10")
        assert "Saved for the others For Ben," in teacher.words
    assert [name for name, child in school.items() if titles(services, child)] == ["Cem", "Zoe"]
    assert [in_force(services.store, each).settings.focus for each in (ben, cem, zoe)] == ["auto", "auto", "cross-10"]


async def test_a_long_notice_is_read_to_its_end_by_keys(services, mia):
    for number in range(10, 40):
        child = services.store.learners.add(f"Maximiliana Wolfeschlegelstein {number}", services.now())
        change(services.store, child, {"max": "10"}, services.now())
    async with in_corner(services) as teacher:
        await teacher.tap("Assignments", "Everyone", "Give a task", "Rounds of", "Crossing 10", "2 rounds", "No due")
        assert "needs numbers over 10" not in teacher.words
        await teacher.press("down")
        assert "needs numbers over 10" in teacher.words


@pytest.mark.usefixtures("quick_refresh")
async def test_open_pages_keep_up_and_nothing_is_overwritten_unseen(services, school):
    store, now = services.store, services.now
    async with in_corner(services) as teacher:
        await teacher.tap("Difficulty", "Class 1A")
        change(store, "1A", {"level": "brick"}, now())
        await until(lambda: "Now: Brick" in teacher.text)
        await teacher.tap("Time a day")
        change(store, "1A", {"minutes": "45"}, now())
        await teacher.tap("10 minutes")
        assert "changed in another window, and is now: 45 minutes." in teacher.words
        await teacher.tap("Leave it")
        assert in_force(store, school["Ben"]).settings.minutes == 45
        await teacher.tap("Esc", "Assignments", "Class 1A")
        give(store, [school["Ben"]], Task(check="c"), now())
        await until(lambda: "Check-up C" in teacher.text)
        store.classes.rename("1A", "2A", now())
        await until(lambda: "was renamed" in teacher.words)
        await teacher.tap("OK", "Add, rename", "Ben", "Rename")
        store.learners.rename(school["Ben"], "Benno", now())
        await teacher.fill_in("Benjamin")
        assert "is now: Benno." in teacher.words
        await teacher.tap("Change it")
    assert store.learners.get(school["Ben"].id).name == "Benjamin"


@pytest.mark.usefixtures("quick_refresh")
async def test_who_is_here_keeps_up(services, school):
    async with in_corner(services) as teacher:
        await teacher.tap("Who is here", "1A")
        assert "Ann[/] Not joined" in teacher.words
        visit, sitting = Visit(services, school["Ann[/]"].id), Round.open(services, school["Ann[/]"].id)
        visit.move(sitting.saved.id)
        for _ in range(2):
            sitting.answer(Reply(99))
        await until(lambda: f"Ann[/] ! Stuck Ten sums 0/1 {sitting.asking.question} ✗✗" in teacher.words)
        assert "Joined today: 1 of 3" in teacher.words
        assert "Zoe" not in teacher.words
        visit.move(None, gone=True)
        await until(lambda: "Ann[/] · Has left" in teacher.words)


def test_only_who_is_here_keeps_a_browser_awake(services, school):
    teacher = Visitor(services).come_in()
    assert [teacher.view["awake"], teacher.tap("Who is here", "1A").view["awake"]] == [False, True]


async def test_who_is_here_can_name_every_activity(services, mia):
    assert PLAYING.keys() == SITTINGS.keys()
    Visit(services, mia.id).move(Check.open(services, mia.id).saved.id)
    async with in_corner(services) as teacher:
        await teacher.tap("Who is here")
        assert "Working Check-up" in teacher.words


async def test_a_long_list_is_searched_by_keys_or_in_its_field(services, clock):
    for name in [*(f"Child {number}" for number in range(30)), "Zoe", "Алёна"]:
        services.store.learners.add(name, clock())
    async with in_corner(services) as teacher:
        await teacher.tap("Difficulty")
        await teacher.press("z", "x", "enter")
        assert "Nothing is found." in teacher.text
        await teacher.press("backspace", "enter")
        assert "Difficulty · Zoe" in teacher.text
        await teacher.tap("Someone else", "Type to search")
        await teacher.paste("алё")
        await teacher.tap("Алёна")
        assert "Difficulty · Алёна" in teacher.text


@pytest.mark.slow
async def test_a_real_tablet_is_seen_to_work_to_reload_and_to_leave(store, school):
    ben = school["Ben"]
    sitting, hosting = Round.open(Services(store), ben.id), hosted(store)
    link = f"{hosting.urls()[0]}/{class_codes(store)['1A']}"
    try:
        for _visit in range(2):
            async with tablet(link, child=ben.id, sitting=sitting.saved.id):
                await until(lambda: attendance(store, [ben], local_now())[0].status is Presence.WORKING)
            await until(lambda: attendance(store, [ben], local_now())[0].status is Presence.LEFT)
    finally:
        hosting.stop()
