import pytest

from content.errors import Refusal
from trainer.imports.class_list import read_class_list
from trainer.imports.enrolment import Decisions, enrol, plan_enrolment
from trainer.imports.table import TableFile
from trainer.store.departures import merge_learners, remove_learners


@pytest.fixture
def load(store, clock):
    def enrolled(text, class_name=None, only_class=None, **decisions):
        listed = read_class_list(TableFile.pasted(text), class_name)
        return enrol(store, listed, clock(), Decisions(**decisions), only_class)

    return enrolled


def everyone(store):
    return sorted((child.name, child.class_name or "") for child in store.learners.all())


def test_a_preview_changes_nothing_and_tells_what_will_happen(either_store, clock):
    either_store.learners.add("Mia", clock())
    class_list = read_class_list(TableFile.pasted("id,name,class,role\nu1,MIA,1B,\nu2,Tom,1B,pupil\nu3,Jo,1B,teacher"))
    plan = plan_enrolment(either_store, class_list, clock())
    assert everyone(either_store) == [("Mia", "")]
    assert [line[:3] for line in plan.lines()] == [
        ("Tom", "1B", "new"),
        ("Mia", "1B", "already here, moves to this class"),
        ("Jo", "", "skipped: not a pupil (line 4)"),
    ]
    assert plan.summary() == "New: 1. Already here: 1. Changing class: 1. Skipped: 1 (not a pupil: 1)."
    assert enrol(either_store, class_list, clock()) == plan
    assert [child[1:4] for child in either_store.learners.all()] == [("Mia", "1B", "u1"), ("Tom", "1B", "u2")]


def test_namesakes_stay_two_however_often_they_are_imported(store, load):
    assert [len(load("Anna Lee\nAnna Lee").new) for _ in range(2)] == [2, 0]
    assert len({child.pig for child in store.learners.all()}) == 2
    assert len(load("Anna Lee\nAnna Lee\nAnna Lee").new) == 1


def test_a_name_in_another_class_may_be_another_child(store, load):
    load("Mia", "1A"), load("Mia", "1B", move=False), load("mia", "1b"), load("Mia")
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


@pytest.mark.parametrize(
    ("stored", "listed"), [("501", "501.0"), ("501.0", "501"), ("00501", "501"), ("p-1", "P-1"), ("52011", "52 011")]
)
def test_an_id_is_the_same_after_a_spreadsheet(store, clock, load, stored, listed):
    store.learners.add("Mia", clock(), class_name="1B", school_id=stored)
    load(f"id,name,class\n{listed},Mia,2B")
    assert everyone(store) == [("Mia", "2B")]


def test_next_years_list_says_whom_it_would_double_and_can_move_them(store, clock, load):
    load("Mia Novak\nTom Okafor\nAnna Lee", "1A"), load("Anna Lee\nGus Old", "1B", move=False)
    before = store.learners.in_class("1A")
    next_year = "Novak, Mia\nOkafor, Tom\nLee, Anna\nNew, Nina"
    plan = plan_enrolment(store, read_class_list(TableFile.pasted(next_year), "2A"), clock())
    assert [line.outcome for line in plan.lines()] == ["new", *["the same child as in 1A?"] * 3]
    with pytest.raises(Refusal, match=r"Mia Novak \(1A\) → 2A"):
        load(next_year, "2A")
    load(next_year, "2A", move=True)
    assert {child.id for child in before} < {child.id for child in store.learners.in_class("2A")}
    assert len(store.learners.all()) == 6


def test_nobody_is_moved_on_a_guess_or_against_their_id(store, load):
    load("Anna Lee", "1A"), load("Anna Lee", "1B", move=False), load("id,name\nu1,Mia Novak", "1A")
    with pytest.raises(Refusal, match="already here: Anna Lee"):
        load("Anna Lee", "2A")
    plan = load("id,name\n,Anna Lee\nu2,Mia Novak", "2A", move=True)
    assert [line.outcome[:-1] for line in plan.lines()] == ["new; a namesake is in 1"] * 2
    assert len(store.learners.in_class("1A")) == 2


def test_look_alike_classes_are_one_in_new_input(store, clock, load):
    load("name;class\nAnn;1А\nBen;1a\nCem;1 «А»\nDan;1-A\nEva;1Б\nFay;1-1\nGus;11")
    store.learners.add("Hal", clock(), class_name="1 A")
    assert [each[:2] for each in store.classes.all()] == [("1-1", 1), ("1А", 5), ("1Б", 1), ("11", 1)]
    assert store.learners.find_class("1.a") == "1А"
    assert load("Ann", "1 a").summary() == "New: 0. Already here: 1."


def test_look_alikes_that_are_stored_apart_stay_apart_until_they_are_joined(store, clock, load):
    for name, class_name in (("Ann", "1A"), ("Ben", "1A"), ("Cem", "1 А")):
        store.learners.add(name, clock(), class_name=store.classes.to_join(class_name, as_spelt=True))
    load("name;class\nCem;1A\nDan;1 а\nEva;1-A")
    assert everyone(store) == [("Ann", "1A"), ("Ben", "1A"), ("Cem", "1 А"), ("Dan", "1 А"), ("Eva", "1A")]
    store.classes.rename("1 А", "1A", clock(), pour=True)
    assert store.learners.classes() == ["1A"]


def test_children_are_listed_in_a_dictionarys_order(store, load):
    names = ["abel", "Émile", "Łucja", "Øyvind", "Pia", "Zelda", "Аист", "Ёлкина", "Жукова"]
    load("\n".join(reversed(names)))
    assert [child.name for child in store.learners.all()] == names


def test_a_plan_for_one_class_offers_no_child_of_another(store, load):
    load("Mia Novak", "1A")
    plan = load("Mia Novak", "2A", only_class="2a", move=True)
    assert plan.lines() == [("Mia Novak", "2A", "new", False)]
    assert everyone(store) == [("Mia Novak", "1A"), ("Mia Novak", "2A")]
