import json

import pytest

from tests.support.results import Diary
from trainer.practice.learner import LearnerState
from trainer.practice.today import DayPart, open_today
from trainer.store.stamps import local_now


@pytest.fixture
def children(store):
    return [
        Diary(store, name, class_name).learner for name, class_name in (("Ann", "1B"), ("Ben", "1B"), ("Cem", "2A"))
    ]


def placed(tenpigs):
    return [
        (each["placed"] or {}).get("station")
        for each in json.loads(tenpigs("report", "--format", "json").out)["learners"]
    ]


def test_a_class_starts_at_a_station_and_one_child_is_placed_again(store, children, tenpigs):
    assert tenpigs("place", "--class", "1b", "--station", "Doubles") == (0, "", "Now at “Doubles”: Ann, Ben.\n")
    assert placed(tenpigs) == ["doubles", "doubles", None]
    assert tenpigs("place", "--learner", "Ben").err == "To be placed again on the next day of play: Ben.\n"
    ann, ben = (open_today(LearnerState(store, child.id), local_now()) for child in children[:2])
    assert (ann.station.id, ben.errands[0].part) == ("doubles", DayPart.PLACEMENT)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--station", "doubles"), "Give --learner or --class"),
        (("--class", "1B", "--station", "triples"), "There is no station “triples”"),
        (("--class", "1B", "--station", ""), "There is no station “”"),
        (("--learner", "Ann", "--learner", "Zed", "--station", "doubles"), "Zed"),
        (("--class", "1B", "--station", "teens"), "For Ben, up_to=doubles rules out"),
    ],
)
def test_a_refusal_names_its_cause_and_places_nobody(children, tenpigs, arguments, cause):
    assert tenpigs("settings", "--learner", "Ben", "up_to=doubles").code == 0
    code, _out, err = tenpigs("place", *arguments)
    assert (code != 0, cause in err, placed(tenpigs)) == (True, True, [None] * 3)
