"""A file has no power over a child whom it does not hold, and classes follow it only where that is so."""

import pytest

from tests.support.players import answer, answer_ids, contents
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice.cards.sitting import CardGame
from trainer.practice.round import Round
from trainer.practice.settings import change, in_force
from trainer.store.codes import class_codes
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.work_merge import Added


@pytest.fixture
def children(school, clock):
    found = [school.store.learners.add(name, clock(), class_name="1B") for name in ("Mia", "Leo", "Ada")]
    for child in found:
        answer(Round.open(school, child.id), 2)
    change(school.store, "1B", {"minutes": "20"}, clock())
    clock.advance(hours=1)
    return found


def minutes(services, name):
    return in_force(services.store, services.store.learners.find(name)).settings.minutes


def classes(services):
    return {each.name: each.children for each in services.store.classes.all()}


def test_siblings_merged_at_home_stay_two_at_school_unless_that_is_allowed(school, family, carry, children, clock):
    mia, leo, _ada = children
    carry(school, family, [mia, leo])
    merge_learners(family.store, leo, mia, clock())
    answer(Round.open(family, mia.id), 1)  # Leo's round, the later of the two
    leos = answer_ids(school.store, leo), school.store.sittings.of(leo.id)

    assert carry(family, school).unmerged == [(leo, mia)]
    assert (answer_ids(school.store, leo), school.store.sittings.of(leo.id)) == leos
    assert (len(answer_ids(school.store, mia)), carry(family, school).added) == (3, Added())

    merged = carry(family, school, merges=[carry(family, school).unmerged[0]])
    assert merged.changes == ["All the work of Leo (1B) now belongs to Mia (1B)."]
    assert (school.store.learners.get(leo.id), len(answer_ids(school.store, mia))) == (mia, 5)


def test_a_shared_game_is_not_played_on_under_a_child_who_is_not_in_the_file(school, family, carry, children):
    mia, leo, _ada = children
    shared = answer(CardGame.open(school, [mia.id, leo.id]), 2).saved
    carry(school, family, [mia, leo])
    remove_learners(family.store, [leo])
    answer(CardGame.open(family, [mia.id]), 2)
    assert carry(family, school).added.forks == 1
    assert (school.store.sittings.get(shared.id), carry(family, school).added) == (shared, Added())


def test_a_removal_at_home_does_not_bar_a_child_who_has_yet_to_come(school, family, carry, children, clock, tmp_path):
    bo = family.store.learners.add("Bo", clock())
    back_up(family.store, tmp_path / "bo", clock())
    remove_learners(family.store, [bo])
    carry(family, school)
    assert restore(school.store, tmp_path / "bo").new == [bo]


@pytest.mark.parametrize("class_name", [None, "1B"])
def test_both_sides_suggest_a_merge_in_the_same_direction(school, family, carry, clock, tmp_path, class_name):
    at_school = school.store.learners.add("Mia", clock(), class_name=class_name)
    family.store.learners.add("Mia", clock())
    back_up(school.store, tmp_path / "school", clock())
    (pair,) = carry(family, school).lookalikes
    (at_home,) = restore(family.store, tmp_path / "school").lookalikes
    assert [child.id for child in at_home] == [child.id for child in pair]
    assert pair.kept == at_school or not class_name


def test_a_whole_school_moves_up_through_a_backup_with_each_classs_settings_and_code(school, family, carry, clock):
    for name, class_name, limit in (("Mia", "1A", "5"), ("Leo", "2A", "9")):
        school.store.learners.add(name, clock(), class_name=class_name)
        change(school.store, class_name, {"minutes": limit}, clock())
        clock.advance(days=1)
    carry(school, family)
    codes = class_codes(family.store)
    school.store.classes.rename("2A", "3A", clock())
    school.store.classes.rename("1A", "2A", clock())
    school.store.learners.add("Bo", clock(), class_name="1A")

    assert sorted(carry(school, family).changes) == ["The class 1A is now called 2A.", "The class 2A is now called 3A."]
    assert [minutes(family, name) for name in ("Bo", "Mia", "Leo")] == [None, 5, 9]
    assert [class_codes(family.store)[name] for name in ("2A", "3A")] == [codes["1A"], codes["2A"]]
    assert contents(family.store) == contents(school.store)


def test_an_old_backup_does_not_revive_a_removed_class(school, children, clock, tmp_path):
    school.store.learners.add("Bo", clock())
    back_up(school.store, tmp_path / "old", clock())
    remove_learners(school.store, [], ["1B"])
    restore(school.store, tmp_path / "old")
    assert (classes(school), contents(school.store)["settings"]) == ({}, [])
