from content.pigs import HATS, PIGS
from tests.support.corner import in_corner
from tests.support.corner_views import Visitor
from trainer.practice.assignments import Task, assignments_of, give
from trainer.practice.settings import change
from trainer.ui.terminal.corner.widgets import PigGrid


def test_siblings_in_different_classes_get_different_pigs(store, clock):
    siblings = [store.learners.add(name, clock(), class_name=name) for name in ("Ann", "Ben", "Cem")]
    assert len({child.pig for child in (*siblings, store.learners.add("Dee", clock()))}) == 4


async def test_a_pig_can_be_changed_to_one_that_nobody_has(services, store, clock, mia):
    leo = store.learners.add("Leo", clock())
    free = [pig for pig in store.learners.free_pigs("Mia") if pig not in (mia.pig, leo.pig)]
    async with in_corner(services) as parent:
        await parent.tap("Children", "Mia", "Change the pig")
        await parent.press("down", "right", "enter")
        assert "Mia has a new pig." in parent.words
    assert store.learners.get(mia.id).pig == free[PigGrid.columns + 1]


def test_a_browser_offers_every_pig_that_nobody_has(services, store, clock, mia):
    store.learners.add("Leo", clock(), pig=1)
    parent = Visitor(services).come_in().tap("Children", "Mia", "Change the pig")
    assert (len(parent.buttons), "Cap 1" in parent.words) == (PIGS - 2 + 1, False)
    parent.tap("Cap 2")
    assert store.learners.get(mia.id).pig == HATS + 1


async def test_a_child_who_is_added_gets_the_task_that_the_class_was_given(services, store, school):
    async with in_corner(services) as teacher:
        await teacher.tap("Assignments", "Class 7Q")
        await teacher.tap("Give a task", "A check-up", "Check-up B", "No due date", "Esc", "Children", "Add a child")
        await teacher.fill_in("Nia")
        await teacher.tap("7Q")
    assert [each.check for each in assignments_of(store, store.learners.find("Nia").id)] == ["b"]


async def test_a_classs_setting_says_whom_it_misses_and_which_task_it_rules_out(services, store, school, clock):
    change(store, school["Ben"], {"max": "20"}, clock())
    give(store, store.learners.in_class("1A"), Task(station="teens"), clock())
    async with in_corner(services) as teacher:
        await teacher.tap("Difficulty", "Class 1A", "Straw")
        assert "cannot be done with these settings, and stays open for: Ann[/], Cem." in teacher.words
        await teacher.tap("OK")
        assert "Saved, but these children's own values win: Ben." in teacher.words
