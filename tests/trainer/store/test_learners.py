import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.errors import Refusal
from trainer.store.names import clean_name, name_key


@pytest.fixture
def learners(either_store):
    return either_store.learners


def test_a_name_is_kept_as_it_was_written(learners, clock):
    for name in ["Ann[/]", "Zoë", "Алёна", "李明", "O'Neil", "=1+1", "<b>Mia", "#Bob", "100% ?", "a\\b", "x'); --"]:
        child = learners.add(name, clock(), class_name=name)
        assert (child.name, learners.find(name), learners.in_class(name)) == (name, child, [child])


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Алёна", "АЛЁНА"), ("Zoë", "zoe\u0308"), ("O’Neil", "o'neil"), ("Mia K", " mia\u00a0 k\t"), ("Weiß", "WEISS")],
)
def test_a_name_is_found_however_it_is_typed(learners, clock, written, typed):
    child = learners.add(written, clock())
    assert learners.find(typed) == child


def test_control_characters_never_reach_the_store(learners, clock):
    assert learners.add("M\x00i\x1b\u202ea", clock()).name == "Mia"


@pytest.mark.parametrize("name", ["", " \t", "\u200b", "x" * 201, "Mi\udcffa"])
def test_what_cannot_be_a_name_is_refused(name):
    with pytest.raises(Refusal):
        clean_name(name)


@given(st.text())
def test_cleaning_a_name_twice_changes_nothing(typed):
    try:
        name = clean_name(typed)
    except Refusal:
        return
    assert clean_name(name) == name
    assert name_key(name) == name_key(typed)


def test_namesakes_who_are_added_at_one_moment_are_numbered_in_that_order(learners, clock):
    for learner_id in "cab":
        learners.add("Mia", clock(), learner_id=learner_id)
    assert [(each.id, each.label) for each in learners.all()] == [("c", "Mia 1"), ("a", "Mia 2"), ("b", "Mia 3")]


def test_namesakes_are_two_children_with_two_pigs(learners, clock):
    one, other = learners.add("Mia", clock(), class_name="1A"), learners.add("mia", clock(), class_name="1B")
    assert one.pig != other.pig
    with pytest.raises(Refusal) as refusal:
        learners.find("Mia")
    assert f"{one.id} (1A)" in str(refusal.value)
    assert f"{other.id} (1B)" in str(refusal.value)
    assert learners.find(other.id) == other


def test_a_class_has_one_spelling(learners, clock):
    learners.add("Mia", clock(), class_name="1Б")
    leo = learners.add("Leo", clock(), class_name="1б")
    assert (leo.class_name, learners.classes(), learners.find_class(" 1б")) == ("1Б", ["1Б"], "1Б")
    learners.move(leo, None, clock())
    assert [child.name for child in learners.in_class("1Б")] == ["Mia"]


def test_both_databases_list_children_in_one_order(learners, clock):
    for name in ["яна", "bob", "Алёна", "Ada", "Cy"]:
        learners.add(name, clock())
    assert [child.name for child in learners.all()] == ["Ada", "bob", "Cy", "Алёна", "яна"]


def test_an_error_takes_back_the_whole_transaction(either_store, learners, clock):
    def add_two():
        with either_store.writing():
            learners.add("Mia", clock())
            learners.add("", clock())

    with pytest.raises(Refusal):
        add_two()
    assert learners.all() == []
