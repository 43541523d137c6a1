import io
import re

import pytest

from content.i18n import _
from tests.support.corner import at_home, in_corner
from tests.support.corner_views import Visitor
from tests.support.doors import check_pin
from tests.support.players import OPENERS, answer
from trainer.practice.assignments import Task, assignments_of, give
from trainer.practice.computer import change_computer
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import out_of_time
from trainer.store.codes import class_codes
from trainer.store.pin import FREE_GUESSES, set_pin
from trainer.ui.corner.classes import next_year
from trainer.ui.corner.menu import PAGES
from trainer.ui.corner.setting_words import title_of

MAIN, OWN = "2468", "1357"
OTHERS = "Zoe|7Q"


@pytest.fixture
def pins(store, school):
    set_pin(store, MAIN, MAIN)
    set_pin(store, OWN, OWN, "1A")


@pytest.mark.parametrize(("name", "following"), [("1A", "2A"), ("9 «Б»", "10 «Б»"), ("Room 101", None), ("Owls", None)])
def test_next_years_name(name, following):
    assert next_year(name) == following


async def test_a_class_moves_up_with_all_it_has_and_is_archived_and_brought_back(services, school):
    store, ben = services.store, school["Ben"]
    change(store, "1A", {"minutes": "20"}, services.now())
    give(store, [ben], Task(check="a"), services.now())
    code = class_codes(store)["1A"]
    async with in_corner(services) as teacher:
        await teacher.tap("Move up, archive", "1A", "Move up to 2A", "Move up")
        ben = store.learners.get(ben.id)
        assert (ben.class_name, in_force(store, ben).settings.minutes, class_codes(store)["2A"]) == ("2A", 20, code)
        assert len(assignments_of(store, ben.id)) == 1
        await teacher.tap("7Q", "Archive, and", "Archive")
        assert "7Q 1 archived" in teacher.words
        assert "Zoe" not in [child.name for child in store.learners.all()]
        await teacher.press("end", "enter")
        await teacher.tap("Bring back")
    assert "Zoe" in [child.name for child in store.learners.all()]


async def test_pouring_one_class_into_another_asks_first(services, school):
    async with in_corner(services) as teacher:
        await teacher.tap("Move up, archive")
        for agrees in (False, True):
            await teacher.tap("7Q", "Rename")
            await teacher.fill_in("1a")
            assert "There is already a class 1A." in teacher.words
            await (teacher.tap("Join them") if agrees else teacher.press("enter"))
            assert len(services.store.learners.in_class("1A")) == 3 + agrees


async def test_a_class_gets_its_own_pin_which_at_the_host_opens_only_that_class(services, school):
    set_pin(services.store, MAIN, MAIN)
    async with in_corner(services, MAIN) as teacher:
        await teacher.tap("Move up, archive", "1A", "Set the class's PIN")
        await teacher.answer(OWN)
        await teacher.answer(OWN)
        await teacher.tap("Esc", "Esc")
        await teacher.come_in(OWN)
        assert not re.search("Backup|Share|This device", teacher.text)
        await teacher.tap("Move up, archive", "1A", "Rename")
        await teacher.fill_in("7q")
        assert "That name is taken." in teacher.words
        await teacher.tap("OK", "1A", "Move up to", "Move up", "Esc", "Add, rename")
        assert "Ben (2A)" in teacher.text
        assert not re.search(OTHERS, teacher.text)
        await teacher.tap("Esc", "Esc")
        assert "Zoe" in teacher.text


@pytest.mark.usefixtures("pins")
async def test_a_new_pin_at_a_classs_link_is_that_classs_alone(services, clock):
    async with in_corner(services, MAIN, served_class="7Q") as teacher:
        await teacher.tap("Keep children out", "Set a new PIN")
        await teacher.answer(9999)
        await teacher.answer(9999)
    assert [check_pin(services.store, pin, clock()) for pin in (MAIN, OWN, "9999")] == [None, "1A", "7Q"]


@pytest.mark.usefixtures("pins")
@pytest.mark.parametrize("link", [None, "1A"])
async def test_an_open_corner_stays_with_its_class_and_closes_when_its_pin_changes(services, clock, link):
    store = services.store
    async with in_corner(services, OWN, served_class=link) as teacher:
        store.classes.rename("1A", "2A", clock())
        store.classes.rename("7Q", "1A", clock())
        await teacher.tap("Add, rename")
        assert ("Ben (2A)" in teacher.text, "Zoe" in teacher.text) == (True, False)
        await teacher.tap("Ben (2A)", "Remove, and")
        set_pin(store, "9999", "9999", "2A")
        await teacher.tap("Erase for ever")
        assert "no longer holds" in teacher.words
        await teacher.tap("OK")
        assert "All settings" not in teacher.text
    assert store.learners.named("Ben")


def test_a_page_about_a_class_does_not_follow_its_name_to_other_children(services, school, clock):
    store = services.store
    teacher = Visitor(services).come_in().tap("All settings", "Class 1A", title_of("minutes"))
    store.classes.rename("1A", "2A", clock())
    store.classes.rename("7Q", "1A", clock())
    assert "was renamed" in teacher.tap("10 minutes").words
    assert store.settings.rows() == []


async def test_a_corner_that_opened_without_a_pin_closes_when_one_is_set_elsewhere(services, mia):
    async with in_corner(services) as parent:
        set_pin(services.store, MAIN, MAIN)
        await parent.tap("Backup")
        assert "no longer holds" in parent.words


@pytest.mark.usefixtures("pins")
async def test_only_the_main_pin_may_put_a_class_in_the_place_of_an_emptied_one(services, school, clock):
    store = services.store
    set_pin(store, "9999", "9999", "7Q")
    store.learners.move(school["Zoe"], None, clock())
    for pin, told in ((OWN, "That name is taken."), (MAIN, "PIN would be lost")):
        async with in_corner(services, pin) as teacher:
            await teacher.tap("Move up, archive", "1A", "Rename")
            await teacher.fill_in("7Q")
            assert (told in teacher.words, check_pin(store, "9999", clock())) == (True, "7Q")
            await teacher.press("right", "enter")
    assert check_pin(store, OWN, clock()) == "7Q"


@pytest.mark.usefixtures("pins")
async def test_wrong_guesses_at_one_link_lock_no_other_class(services):
    async with at_home(services, served_class="7Q") as child:
        await child.knock()
        for _guess in range(FREE_GUESSES + 1):
            await child.answer(OWN)
        assert "Too many wrong PINs" in child.words
    async with in_corner(services, OWN, served_class="1A") as teacher:
        assert "All settings" in teacher.text


@pytest.mark.usefixtures("pins")
@pytest.mark.parametrize(("link", "pin"), [("1A", MAIN), ("", MAIN), (None, OWN)])
@pytest.mark.slow
async def test_no_page_shows_anything_of_another_class(services, link, pin):
    services.store.learners.add("Ben" if link != "" else "Otto", services.now(), class_name="7Q")
    async with in_corner(services, pin, served_class=link) as teacher:
        menu, seen = teacher.app.screen, ""
        for summary in [_(page.summary) for page in PAGES if _(page.summary) in teacher.text]:
            await teacher.tap(summary)
            seen += teacher.text
            while teacher.app.screen is not menu:
                await teacher.press("escape")
        for deed in ("Move to another", "Remove, and"):
            await teacher.tap("Add, rename", "Ben" if link != "" else "Otto", deed)
            seen += teacher.text
            await teacher.press("escape")
            await teacher.press("escape")
    assert "Which class?" in seen
    assert not re.search(OTHERS, seen)


@pytest.mark.usefixtures("pins")
async def test_an_emptied_classs_link_does_not_list_the_children_in_no_class(services, school):
    services.store.learners.move(school["Zoe"], "1A", services.now())
    async with in_corner(services, MAIN, served_class="7Q") as teacher:
        await teacher.tap("Who is here")
        assert "Joined today: 0 of 0" in teacher.words
        assert "Otto" not in teacher.words


async def test_namesakes_are_told_apart_by_pig_and_work_before_a_merge_or_a_removal(
    services, mia, clock, tenpigs, monkeypatch
):
    services.store.learners.add("Mia", clock(), class_name="1A")
    answer(OPENERS["round"](services, mia.id), 3)
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n"))
    assert re.search(r"→ \w+  Mia: 3 answers", tenpigs("learners", "remove", mia.id).err)
    async with in_corner(services) as teacher:
        await teacher.tap("Add, rename", "Mia (1A)", "Remove, and")
        assert re.search(r"0 answers .*goes\..* 3 answers · the last on 14 Sep 2026 .*stays\.", teacher.words)
        assert len({str(each.content.spans) for each in teacher.app.screen.query(".pig")}) == 2
        await teacher.tap("Cancel", "Mia (1A)", "Merge with", "3 answers")
        assert re.search(r"0 answers .*goes\..* 3 answers .*stays\.", teacher.words)


async def test_a_name_in_use_is_asked_about_on_adding_and_on_renaming(services, school, tenpigs, monkeypatch):
    assert "--namesake" in tenpigs("learners", "add", "otto", "--class", "1A").err
    with monkeypatch.context() as at_a_terminal:
        at_a_terminal.setattr("sys.stdin.isatty", lambda: True)
        assert "--namesake" in tenpigs("learners", "rename", "Cem", "otto").err
    async with in_corner(services) as teacher:
        await teacher.tap("Add, rename", "Add a child")
        await teacher.fill_in("otto")
        await teacher.tap("1A")
        assert "otto is already here." in teacher.words
        await teacher.tap("Cancel", "Cem", "Rename")
        await teacher.fill_in("otto")
        assert "otto is already here." in teacher.words
        await teacher.tap("Cancel")
    assert len(services.store.learners.named("Otto")) == 1
    for arguments in (["Cem", "Otto", "--namesake"], ["Ben", "BEN"], ["Zoe", "Ben"]):
        assert tenpigs("learners", "rename", *arguments).code == 0


async def test_a_second_name_beats_neither_the_computers_minutes_nor_the_switch(services, mia, clock):
    async with in_corner(services) as parent:
        await parent.tap("This device", "for all children", "10 minutes", "on the first screen", "Off", "Esc", "Esc")
        assert "Mia" in parent.text
        assert "I'm new" not in parent.text
    second = services.learner(services.store.learners.add("Mia 2", clock()).id)
    seen = []
    for _round in range(2):
        sitting = OPENERS["round"](services, mia.id)
        while not sitting.finished:
            clock.advance(seconds=30)
            answer(sitting, 1)
        seen.append(out_of_time(second, clock()))
    clock.advance(days=1)
    assert [*seen, out_of_time(second, clock())] == [False, True, False]


@pytest.mark.usefixtures("pins")
async def test_a_list_confirms_and_moves_no_child_of_a_class_that_is_not_shown(services, school):
    async with in_corner(services, MAIN, served_class="") as teacher:
        await teacher.tap("Class list", "Paste a list")
        await teacher.paste("Name\tClass\nZoe\t7Q\nYan\t7Q")
        await teacher.tap("Preview")
        assert "New: 2. Already here: 0." in teacher.text
        await teacher.tap("Add them")
        assert "The children are in: 7Q. This link does not show" in teacher.words
    async with in_corner(services, OWN) as teacher:
        await teacher.tap("Class list", "Paste a list")
        await teacher.paste(f"id\tname\n{school['Zoe'].id}\tZoe")
        await teacher.tap("Preview")
        assert "Zoe 1A new" in teacher.words
        await teacher.tap("Add them")
    assert [child.name for child in services.store.learners.in_class("7Q")] == ["Yan", "Zoe"]
    assert "Zoe" in [child.name for child in services.store.learners.in_class("1A")]


async def test_with_no_children_and_no_newcomers_the_corner_still_opens(services):
    change_computer(services.store, {"newcomers": "off"})
    async with in_corner(services) as parent:
        assert "This device" in parent.text
