import json

import pytest


@pytest.fixture(autouse=True)
def school(store, clock):
    for name, class_name in (("Ann", "1A"), ("Ben", "1B"), ("Cem", "1B"), ("Dee", "2A")):
        store.learners.add(name, clock(), class_name=class_name)


def listed(tenpigs, *keys):
    return [tuple(each[key] for key in keys) for each in json.loads(tenpigs("assign", "--list", "--json").out)]


def test_tasks_add_up_for_several_children_and_classes(tenpigs, store):
    assert tenpigs("assign", "--class", "1A", "--class", "1B", "--check", "A").err == "Assigned to 3 children.\n"
    tenpigs("assign", "--learner", "Ann", "--learner", "Dee", "--station", "doubles", "--due", "2999-01-31")
    tenpigs("assign", "--learner", "Dee", "--station", "doubles", "--rounds", 2)
    assert listed(tenpigs, "learner", "title", "due") == [
        ("Ann", "Check-up A", None),
        ("Ann", "The lesson “Doubles”", "2999-01-31"),
        ("Ben", "Check-up A", None),
        ("Cem", "Check-up A", None),
        ("Dee", "The lesson “Doubles”", "2999-01-31"),
        ("Dee", "2 rounds of “Doubles”", None),
    ]
    assert listed(tenpigs, "learner_id", "done")[0] == (store.learners.find("Ann").id, False)
    assert "Ann (1A): The lesson “Doubles”: not done yet, due 2999-01-31" in tenpigs("assign", "--list").out


def test_withdrawing_takes_back_the_named_task_or_every_open_one(tenpigs):
    for task in (["--lesson", "snow-white"], ["--range", "to-5"], ["--check", "b"]):
        tenpigs("assign", "--class", "1B", *task)
    assert tenpigs("assign", "--class", "1B", "--withdraw", "--range", "to-5").err == "Withdrawn for 2 children.\n"
    tenpigs("assign", "--learner", "Cem", "--withdraw")
    assert listed(tenpigs, "learner", "tale", "check") == [("Ben", "snow-white", None), ("Ben", None, "b")]


def test_every_way_into_a_class_brings_its_open_tasks(tenpigs, tmp_path):
    tenpigs("assign", "--class", "1B", "--check", "a")
    tenpigs("assign", "--learner", "Ben", "--check", "b")
    (tmp_path / "list.csv").write_text("name,class\nFay,1B")
    (tmp_path / "log.csv").write_text("learner,class,question,answer\nGus,1B,1+1,2")
    tenpigs("learners", "add", "Eva", "--class", "1B")
    tenpigs("learners", "import", tmp_path / "list.csv")
    tenpigs("answers", "import", tmp_path / "log.csv")
    tenpigs("learners", "move", "Ann", "1B")
    tenpigs("classes", "rename", "2A", "1B", "--yes")
    everyone = [(name, "a") for name in ("Ann", "Ben", "Cem", "Dee", "Eva", "Fay", "Gus")]
    assert listed(tenpigs, "learner", "check") == sorted([*everyone, ("Ben", "b")])


def test_a_setting_that_rules_a_task_out_says_so(tenpigs):
    tenpigs("assign", "--class", "1B", "--range", "cross-10")
    assert (
        "cannot be done with these settings, and stays open for: Ben, Cem"
        in tenpigs("settings", "--class", "1B", "max=10").err
    )
    assert "not done yet: “Largest sum” is set to 10" in tenpigs("assign", "--list").out


@pytest.mark.parametrize(
    ("own", "for_the_class", "named"),
    [
        ("minutes=5", "minutes=20", True),
        ("level=straw", "max=20", True),
        ("max=10", "level=brick", True),
        ("max=10", "minutes=20", False),
    ],
)
def test_a_classs_setting_names_the_children_whose_own_value_wins(tenpigs, own, for_the_class, named):
    tenpigs("settings", "--learner", "Ben", own)
    told = tenpigs("settings", "--class", "1B", for_the_class).err
    assert (f"own values win: Ben ({own.partition('=')[0]})." in told, "Ben" in told) == (named, named)


def test_a_child_whom_it_does_not_suit_is_skipped_and_named(tenpigs):
    tenpigs("settings", "--learner", "Ben", "max=5")
    result = tenpigs("assign", "--class", "1B", "--range", "make-10")
    assert (result.code, listed(tenpigs, "learner")) == (0, [("Cem",)])
    assert "Skipped: Ben (1B). “Making 10” needs numbers over 5" in result.err
    assert tenpigs("assign", "--learner", "Ben", "--range", "make-10").code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give one of"),
        (["--check", "a", "--range", "to-5"], "Give one of"),
        (["--check", "z"], "no"),
        (["--check", ""], "no"),
        (["--lesson", ""], "no lesson"),
        (["--station", "snow-white"], "no station"),
        (["--lesson", "snow-white", "--rounds", "2"], "--rounds goes with"),
        (["--check", "a", "--due", "soon"], "not a day"),
        (["--check", "a", "--json"], "--json goes with"),
        (["--withdraw", "--lesson", "snow-whit"], "no lesson"),
        (["--check", "a", "--learner", "Nobody"], "no child"),
    ],
)
def test_bad_input_names_its_cause_and_gives_nothing(tenpigs, arguments, cause):
    result = tenpigs("assign", "--learner", "Ann", *arguments)
    assert (result.code, cause in result.err, listed(tenpigs)) == (1, True, [])


def test_a_setting_reaches_every_child_named_but_one_whom_it_does_not_suit(tenpigs):
    tenpigs("settings", "--learner", "Ben", "max=10")
    result = tenpigs("settings", "--learner", "Ann", "--learner", "Ben", "--learner", "Dee", "focus=teens", "--json")
    assert [each["settings"]["focus"] for each in json.loads(result.out)] == ["teens", "auto", "teens"]
    assert "Skipped: Ben." in result.err
    assert tenpigs("settings", "--class", "1A", "--class", "2A", "minutes=15").out.count("minutes=15") == 2


def test_the_computer_has_two_settings_of_its_own(tenpigs):
    assert tenpigs("settings", "--computer", "minutes=30", "newcomers=off").out == "minutes=30\nnewcomers=off\n"
    assert tenpigs("settings", "--computer", "minutes=5", "max=5").code == 1
    assert json.loads(tenpigs("settings", "--computer", "--json").out) == {"minutes": 30, "newcomers": False}
    assert tenpigs("settings", "--computer", "minutes=none", "newcomers=default").out == "minutes=none\nnewcomers=on\n"
