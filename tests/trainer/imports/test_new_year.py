"""Next year's list: every child, link, PIN and setting ends up where it belongs."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.errors import Refusal
from tests.conftest import Clock
from trainer.imports.class_list import read_class_list
from trainer.imports.enrolment import Decisions, enrol, plan_enrolment
from trainer.imports.table import TableFile
from trainer.practice.settings import change, in_force_for_class
from trainer.store import Store
from trainer.store.codes import class_codes
from trainer.store.pin import has_pin, set_pin, unlock

YES = Decisions(move=True, archive=True)


def listed(classes, ids=None):
    rows = [f"{ids[name, place] if ids else ''},{name},{place}" for place in classes for name in classes[place]]
    return read_class_list(TableFile.pasted("\n".join(["id,name,class", *rows])))


def spelt_out(text):
    """From `1A: Ann Ben; 2A: Cem`."""
    return {place.strip(): names.split() for place, _colon, names in (each.partition(":") for each in text.split(";"))}


def school(store, archived=False):
    classes = (each.name for each in store.classes.all() if each.archived == archived)
    return "; ".join(f"{name}: {' '.join(child.name for child in store.learners.in_class(name))}" for name in classes)


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_school_of_three_years_goes_through_two_new_lists(either_store, clock, with_ids):
    store, years = either_store, (2024, 2025, 2026, 2027, 2028)
    # Every intake has an Emma Lee in class A, so each is a namesake of one who moves up and of one who leaves.
    intake = {
        (year, letter): [f"{first} {letter}{chr(year - 1927)}son" for first in ("Ann", "Ben", "Cem")]
        + ["Emma Lee"] * (letter == "A")
        for year, letter in product(years, "AB")
    }

    def load(year, decisions=YES):
        present = {f"{year - came + 1}{letter}": (came, letter) for came, letter in intake if 0 <= year - came < 3}
        ids = {(name, place): f"P{key[0]}{name[0]}{key[1]}" for place, key in present.items() for name in intake[key]}
        classes = listed({place: intake[key] for place, key in present.items()}, ids if with_ids else None)
        preview = enrol(store, classes, clock(), decisions, dry_run=True)
        assert enrol(store, classes, clock(), decisions) == preview
        assert enrol(store, classes, clock()).summary() == f"New: 0. Already here: {len(classes.children)}."
        return preview

    def facts(name):
        children = {child.id for child in store.learners.in_class(name)}
        return children, class_codes(store).get(name), in_force_for_class(store, name).settings.minutes

    load(2026)
    for number, name in enumerate(store.learners.classes()):
        change(store, name, {"minutes": str(10 + number)}, clock())
    set_pin(store, "9753", "9753")
    set_pin(store, "2468", "2468", "1A")
    first_a = store.classes.find("1A").id
    for year in (2027, 2028):
        clock.advance(days=365)
        before, everyone = {name: facts(name) for name in store.learners.classes()}, store.learners.all(archived=True)
        intake[year - 1, "B"].pop()  # Cem has gone to another school
        with pytest.raises(Refusal, match="Nothing was changed"):
            load(year, Decisions(move=True))
        assert "settings: 1A → 2A, 1B → 2B, 2A → 3A, 2B → 3B." in load(year).summary()

        assert store.learners.classes() == ["1A", "1B", "2A", "2B", "3A", "3B"]
        [cem] = store.learners.in_class(f"1B ({year})")
        before["1B"][0].remove(cem.id)
        assert [facts(name) for name in ("2A", "2B", "3A", "3B")] == [before[name] for name in ("1A", "1B", "2A", "2B")]
        for letter in "AB":
            assert facts(f"3{letter} ({year})")[0] == before[f"3{letter}"][0]
            children, code, minutes = facts(f"1{letter}")
            assert children.isdisjoint(child.id for child in everyone)
            assert code not in [old_code for _children, old_code, _minutes in before.values()]
            assert (minutes, has_pin(store, f"1{letter}")) == (facts("no class")[2], False)
    assert store.classes.with_id(unlock(store, "2468", clock(), first_a).class_id).name == "3A"
    assert len(store.learners.all(archived=True)) == 5 * 7


CASES = {
    "one class, whose name is free": ("1A: Ann Ben Cem", "2A: Ann Ben", "2A: Ann Ben", "1A (2026): Cem", {"1A": "2A"}),
    "a child repeats the year": (
        "1A: Ann Ben Cem; 2A: Dan Eva",
        "1A: Cem Fay; 2A: Ann Ben Eva",
        "1A: Cem Fay; 2A: Ann Ben Eva",
        "2A (2026): Dan",
        {"1A": "2A"},
    ),
    "two classes are mixed anew": (
        "1A: Ann Ben Cem; 1B: Dan Eva Fay",
        "2A: Ann Dan Eva; 2B: Ben Cem Fay",
        "2A: Ann Dan Eva; 2B: Ben Cem Fay",
        "",
        {"1A": "2B", "1B": "2A"},
    ),
    "two classes become one": (
        "1A: Ann Ben; 1B: Cem",
        "1B: Dan; 2A: Ann Ben Cem",
        "1B: Dan; 2A: Ann Ben Cem",
        "1B (2026): ",
        {"1A": "2A"},
    ),
    "a top class whose name nobody takes": (
        "1A: Ann Ben Cem; 2A: Dan; 2B: Eva; Club: Fay",
        "1A: Gus; 2A: Ann Ben Cem",
        "1A: Gus; 2A: Ann Ben Cem; Club: Fay",
        "2A (2026): Dan; 2B (2026): Eva",
        {"1A": "2A"},
    ),
    "names without numbers, and a leaver's namesake": (
        "Owls: Ann Ben; Foxes: Cem Dan",
        "Owls: Cem Eva; Foxes: Ann Ben",
        "Foxes: Ann Ben; Owls: Cem Eva",
        "Foxes (2026): Cem Dan",
        {"Owls": "Foxes"},
    ),
    "French years": ("CE2: Ann Ben; CM1: Cem", "CM1: Ann Ben", "CM1: Ann Ben", "CM1 (2026): Cem", {"CE2": "CM1"}),
    "a class joins one that stays": ("1A: Ann; 2A: Ben Cem", "2A: Ann Ben Cem", "2A: Ann Ben Cem", "1A (2026): ", {}),
    "a class splits during the year": ("1A: Ann Ben Cem", "1C: Ann Ben", "1A: Cem; 1C: Ann Ben", "", {}),
    "late pupils": ("1A: Ann Ben Cem", "1A: Ann Dan", "1A: Ann Ben Cem Dan", "", {}),
    "a class's name is put right": ("2A: Ann Ben", "1A: Ann Ben", "1A: Ann Ben", "", {"2A": "1A"}),
}


@pytest.mark.parametrize("case", CASES)
def test_what_becomes_of_the_classes(store, clock, case):
    before, new_list, after, archived, renamed = CASES[case]
    enrol(store, listed(spelt_out(before)), clock())
    ids = {each.name: each.id for each in store.classes.all()}
    assert enrol(store, listed(spelt_out(new_list)), clock(), YES).promotion.renamed == renamed
    assert (school(store), school(store, archived=True)) == (after, archived)
    assert {old: store.classes.with_id(ids[old]).name for old in renamed} == renamed


def test_a_match_that_does_not_go_with_its_class_is_asked_about_first(store, clock):
    enrol(store, listed(spelt_out("1A: Ann Ben Cem")), clock())
    plan = plan_enrolment(store, listed(spelt_out("2A: Ann Ben; 1A: Cem")), clock())
    assert "already here: Cem (1A) → 1A, Ann (1A) → 2A" in plan.questions()[0].facts
    assert [line.name for line in plan.lines() if line.needs_a_look] == ["Cem"]


def test_classes_can_be_imported_one_by_one_from_the_youngest(store, clock):
    enrol(store, listed(spelt_out("1A: Ann Ben Cem; 2A: Dan Eva")), clock())
    second = store.classes.find("2A").id
    for text in ("2A: Ann Ben", "3A: Dan Eva"):
        enrol(store, listed(spelt_out(text)), clock(), Decisions(move=True, archive=False))
    assert (school(store), store.classes.find("3A").id) == ("2A: Ann Ben Cem; 3A: Dan Eva", second)


def test_an_archived_class_gives_up_its_name_and_its_children_are_nobodys_namesakes(store, clock):
    enrol(store, listed(spelt_out("1A: Ann Ben; 2A: Cem Dan")), clock())
    store.classes.archive("2A", clock())
    enrol(store, listed(spelt_out("1A: Dan; 2A: Ann Ben Cem")), clock(), Decisions(move=True))
    assert (school(store), school(store, archived=True)) == ("1A: Dan; 2A: Ann Ben Cem", "2A (2026): Cem Dan")


@pytest.mark.parametrize("only_class", [None, "1A"])
def test_a_namesake_among_new_first_graders_is_asked_about_even_before_the_old_ones_move(store, clock, only_class):
    enrol(store, listed(spelt_out("1A: Ann Ben Cem")), clock())
    with pytest.raises(Refusal, match=r"already here: Ann \(1A\)"):
        enrol(store, listed(spelt_out("1A: Ann Dan Eva Fay")), clock(), only_class=only_class)


classes = st.dictionaries(
    st.sampled_from(["1A", "1B", "2A", "2B", "3A", "Owls"]),
    st.lists(st.sampled_from(["Ann", "Ben", "Cem", "Dan", "Eva", "Fay"]), min_size=1, max_size=4),
    min_size=1,
)


@pytest.mark.slow
@given(st.lists(st.tuples(classes, st.builds(Decisions, st.booleans(), st.booleans())), min_size=2, max_size=3))
def test_any_list_ends_as_its_preview_says_and_loses_nobody(tmp_path_factory, lists):
    with Store(tmp_path_factory.mktemp("school")) as store:
        for each, decisions in lists:
            before = store.learners.all(archived=True)
            preview = enrol(store, listed(each), Clock()(), decisions, dry_run=True)
            assert store.learners.all(archived=True) == before
            assert enrol(store, listed(each), Clock()(), decisions) == preview
            assert len(store.learners.all(archived=True)) == len(before) + len(preview.new)
            now = {child.id: child.class_name for child in store.learners.all()}
            assert [now[match.child.id] for match in preview.here] == [
                match.listed.class_name for match in preview.here
            ]
            for child in preview.promotion.leavers:
                assert (child.id in now) != decisions.archive
                assert store.learners.get(child.id).class_name == preview.promotion.class_of(child)
