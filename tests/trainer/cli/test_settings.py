import json

import pytest


@pytest.fixture(autouse=True)
def class_of_one(store, clock):
    store.learners.add("Mia", clock(), class_name="1B")


def test_json_holds_the_values_in_force(tenpigs):
    tenpigs("settings", "--class", "1b", "level=straw", "minutes=15")
    values = json.loads(tenpigs("settings", "--learner", "mia", "Speech=off", "--json").out)
    assert [values[key] for key in ("level", "max", "minutes", "speech")] == ["straw", 10, 15, False]


def test_each_line_says_where_its_value_comes_from_and_can_be_typed_back(tenpigs):
    tenpigs("settings", "--class", "1B", "minutes=15")
    sources = dict(line.split(maxsplit=1) for line in tenpigs("settings", "--learner", "Mia").out.splitlines())
    assert (sources["minutes=15"], sources["max=20"]) == ("set for the class", "chosen by auto")
    assert tenpigs("settings", "--learner", "Mia", *sources).out.count("set for this child") == len(sources)


def test_a_change_that_waits_says_so(tenpigs):
    assert "From the next game on: length." in tenpigs("settings", "--learner", "Mia", "length=short", "max=10").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give --learner or --class."),
        (["--learner", "Mia", "--class", "1B"], "not both"),
        (["--learner", "Maya"], "no child called Maya"),
        (["--class", "9Z"], "no class called 9Z"),
        (["--learner", "Mia", "max"], "KEY=VALUE"),
        (["--learner", "Mia", "max="], "max cannot be"),
    ],
)
def test_bad_input_gets_one_plain_line(tenpigs, arguments, cause):
    result = tenpigs("settings", *arguments)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err
