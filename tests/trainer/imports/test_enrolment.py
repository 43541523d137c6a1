import pytest

from trainer.imports.class_list import read_class_list
from trainer.imports.enrolment import enrol, plan_enrolment
from trainer.imports.table import Source
from trainer.store.departures import merge_learners, remove_learners


@pytest.fixture
def load(store, clock):
    return lambda text, class_name=None: enrol(store, read_class_list(Source.pasted(text), class_name), clock())


def everyone(store):
    return sorted((child.name, child.class_name or "") for child in store.learners.all())


def test_a_preview_changes_nothing_and_tells_what_will_happen(either_store, clock):
    either_store.learners.add("Mia", clock())
    class_list = read_class_list(Source.pasted("id,name,class,role\nu1,MIA,1B,\nu2,Tom,1B,pupil\nu3,Jo,1B,teacher"))
    plan = plan_enrolment(either_store, class_list)
    assert everyone(either_store) == [("Mia", "")]
    assert plan.lines() == [
        ("Tom", "1B", "new"),
        ("Mia", "1B", "already here, moves to this class"),
        ("Jo", "", "skipped: not a pupil"),
    ]
    assert plan.summary() == "New: 1. Already here: 1. Changing class: 1. Skipped: 1 (not a pupil: 1)."
    assert enrol(either_store, class_list, clock()) == plan
    assert [child[1:4] for child in either_store.learners.all()] == [("Mia", "1B", "u1"), ("Tom", "1B", "u2")]


def test_namesakes_stay_two_however_often_they_are_imported(store, load):
    assert [len(load("Anna Lee\nAnna Lee").new) for _ in range(2)] == [2, 0]
    assert len({child.pig for child in store.learners.all()}) == 2
    assert len(load("Anna Lee\nAnna Lee\nAnna Lee").new) == 1


def test_a_name_in_another_class_is_another_child(store, load):
    load("Mia", "1A"), load("Mia", "1B"), load("mia", "1b"), load("Mia")
    assert everyone(store) == [("Mia", "1A"), ("Mia", "1B")]


def test_the_schools_id_follows_a_child_into_next_year(store, load):
    load("id,name,class\nu1,Mia Novak,1B")
    load("id,name,class\nu1,Mia Kral,2B\nu2,Mia Novak,2B")
    assert [child[1:4] for child in store.learners.all()] in (
        [("Mia Novak", "2B", "u1"), ("Mia Novak", "2B", "u2")],
        [("Mia Novak", "2B", "u2"), ("Mia Novak", "2B", "u1")],
    )


def test_other_ids_are_other_children_and_so_is_a_stranger_with_the_same_id(load):
    load("id,name\nu1,Anna Lee")
    assert len(load("id,name\nu2,Anna Lee\nu1,Tom Okafor").new) == 2


def test_another_way_to_write_the_name_adds_nobody(load):
    load("Mia Novak\nСоколова Алёна Ильинична", "1B")
    assert load("Novak Mia\nАлена Соколова", "1B").new == []


def test_an_old_export_follows_merges_and_brings_nobody_back(store, clock, load):
    mia, twin, tom = (store.learners.add(name, clock()) for name in ("Mia", "Mia N", "Tom"))
    merge_learners(store, twin, mia, clock())
    remove_learners(store, [tom])
    plan = load(f"id,name\n{twin.id},Mia N\n{tom.id},Tom")
    assert plan.summary() == "New: 0. Already here: 1. Skipped: 1 (removed earlier: 1)."
    assert store.learners.all() == [mia]
