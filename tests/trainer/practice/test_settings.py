import pytest

from content.errors import Refusal
from content.settings import Settings
from trainer.practice.computer import change_computer, computer_settings
from trainer.practice.settings import NUMBERS, Source, change, choices_for, in_force, written


@pytest.fixture
def child(either_store, clock):
    return either_store.learners.add("Mia", clock(), class_name="1B")


@pytest.fixture
def choose(either_store, child, clock):
    def change_and_read(who, **typed):
        change(either_store, who, typed, clock())
        return in_force(either_store, child)

    return change_and_read


def test_auto_starts_as_wood_with_own_turns_and_the_easy_rival(choose, child):
    settings, sources = choose(child)
    assert (settings.level, settings.max, settings.ask, settings.rivals) == ("auto", 20, "own", "easy")
    assert (sources["max"], sources["deal"]) == (Source.AUTO, Source.DEFAULT)


def test_a_childs_value_wins_over_the_class_and_the_class_over_its_level(choose, child):
    choose("1b", level="straw", dots="on-request", rivals="hard")
    settings, sources = choose(child, rivals="medium")
    assert (settings.max, settings.dots, settings.rivals) == (10, "on-request", "medium")
    assert [sources[key] for key in ("max", "dots", "rivals")] == [Source.LEVEL, Source.CLASS, Source.CHILD]
    assert choose(child, rivals="default").settings.rivals == "hard"


def test_a_childs_own_level_wins_over_the_single_values_of_the_class(choose, child):
    choose("1B", max="10", minutes="15")
    settings = choose(child, level="brick").settings
    assert (settings.max, settings.stack, settings.minutes) == (20, "hidden", 15)


def test_a_child_can_be_freed_from_the_time_limit_of_the_class(choose, child):
    choose("1B", minutes="15")
    assert choose(child, minutes="none").settings.minutes is None


def test_a_change_wins_even_after_the_clock_went_back(choose, child, clock):
    choose(child, minutes="15")
    clock.advance(days=-3)
    assert choose(child, minutes="20").settings.minutes == 20


def test_every_offered_value_can_be_typed(choose, child):
    for key in Settings.model_fields:
        for value in choices_for(key) or NUMBERS[key]:
            assert getattr(choose(child, **{key: f" {written(value).upper()} "}).settings, key) == value
        choose(child, **{key: "default"})


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"colour": "pink"}, "no setting “colour”"),
        ({"max": "15"}, "Choose from: 5, 10, 20"),
        ({"max": "on"}, "Choose from: 5, 10, 20"),
        ({"minutes": "-5"}, "from 1 to 1440"),
        ({"minutes": "2.5"}, "whole number"),
        ({"fluent_seconds": "0"}, "from 1 to 60"),
        ({"level": "straw", "focus": "cross-10"}, "For Mia, focus=cross-10 needs sums over 10"),
    ],
)
def test_one_bad_value_refuses_the_whole_change(store, mia, clock, typed, cause):
    with pytest.raises(Refusal, match=cause):
        change(store, mia, {"speech": "off", **typed}, clock())
    assert in_force(store, mia).settings.speech


def test_a_class_cannot_rule_out_one_childs_focus(choose, child):
    choose(child, focus="teens")
    with pytest.raises(Refusal, match="For Mia"):
        choose("1B", max="10")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"max": "5"}, "The settings are: minutes, newcomers"), ({"newcomers": "2"}, "Choose from: on, off")],
)
def test_one_bad_value_refuses_the_whole_change_for_the_computer_too(store, typed, cause):
    change_computer(store, {"newcomers": " No "})
    with pytest.raises(Refusal, match=cause):
        change_computer(store, {"minutes": "30", **typed})
    assert computer_settings(store) == (None, False)
