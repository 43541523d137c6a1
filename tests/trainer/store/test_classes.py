import io
import json
from datetime import date

import pytest

from content.errors import Refusal
from tests.support.doors import check_pin, classes_by_code
from tests.support.players import answer, answer_ids, newest_task
from trainer.practice.round import Round
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Services
from trainer.store import pin
from trainer.store.classes import ClassExists
from trainer.store.codes import class_codes
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.pin import has_pin, set_pin


@pytest.fixture
def school(either_store, clock, monkeypatch):
    """Mia and Leo are in Otters, with 5 minutes and a PIN; Ada is in 2B, with 9."""
    monkeypatch.setattr(pin, "COST", 2**4)
    monkeypatch.setenv("TENPIGS_DATABASE", either_store.url or "")
    for name, class_name in (("Mia", "Otters"), ("Leo", "otters"), ("Ada", "2B")):
        either_store.learners.add(name, clock(), class_name=class_name)
    change(either_store, "Otters", {"minutes": "5"}, clock())
    change(either_store, "2B", {"minutes": "9"}, clock())
    set_pin(either_store, "1111", "1111", "Otters")
    return either_store


def listed(store):
    return [each[:3] for each in store.classes.all()]


def minutes(store, name):
    return in_force(store, store.learners.find(name)).settings.minutes


def test_moving_up_takes_settings_code_pin_and_tasks_along_and_leaves_nothing_for_next_year(school, clock, tenpigs):
    code = class_codes(school)["Otters"]
    assert tenpigs("assign", "--class", "Otters", "--lesson", "snow-white").code == 0
    assert tenpigs("classes", "rename", "otters", "Owls").err == "The class Otters is now called Owls.\n"
    school.learners.add("Newt", clock(), class_name="OTTERS")

    assert listed(school) == [("2B", 1, False), ("OTTERS", 1, False), ("Owls", 2, False)]
    assert (minutes(school, "Mia"), minutes(school, "Newt")) == (5, None)
    assert classes_by_code(school)[code] == "Owls"
    assert class_codes(school)["OTTERS"] != code
    assert (check_pin(school, "1111", clock()), has_pin(school, "OTTERS")) == ("Owls", False)
    assert newest_task(school, school.learners.find("Leo").id).lesson == "snow-white"


def test_a_name_keeps_its_letter_case_and_can_be_respelt(school, clock):
    assert school.learners.find("Leo").class_name == "Otters"
    school.classes.rename("Otters", "OTTERS", clock())
    assert (school.learners.find("Leo").class_name, minutes(school, "Leo")) == ("OTTERS", 5)
    code = class_codes(school)["2B"]
    school.learners.move(school.learners.find("Ada"), None, clock())
    assert school.learners.add("Bo", clock(), class_name=classes_by_code(school)[code]).class_name == "2B"


def test_pouring_into_another_class_is_asked_first(school, clock, tenpigs, monkeypatch):
    codes, before = class_codes(school), school.classes.all()
    with pytest.raises(ClassExists):
        school.classes.rename("Otters", "2b", clock())
    for reply in ("", "no\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(reply))
        refused = tenpigs("classes", "rename", "Otters", "2b")
        assert (refused.code, "already a class 2B" in refused.err, school.classes.all()) == (1, True, before)

    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    assert "The children of Otters are now in 2B." in tenpigs("classes", "rename", "Otters", "2b").err
    assert (listed(school), minutes(school, "Mia")) == ([("2B", 3, False)], 9)
    assert (classes_by_code(school), has_pin(school, "2B")) == ({codes["2B"]: "2B"}, False)


def test_every_command_takes_a_look_alike_for_the_class(school, tenpigs, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("2222\n"))
    assert (tenpigs("pin", "set", "--class", "2 b").code, has_pin(school, "2B")) == (0, True)
    assert (tenpigs("pin", "reset", "--class", "2-B").code, has_pin(school, "2B")) == (0, False)
    for command, told in (
        (("archive", "2 b"), "The class 2B is archived."),
        (("unarchive", "2 «В»"), "The class 2B is back."),
        (("rename", "otters.", "2 b", "--yes"), "The children of Otters are now in 2B."),
        (("remove", "2-b", "--yes"), "Removed: Class 2B, Ada (2B), Leo (2B), Mia (2B)."),
    ):
        assert tenpigs("classes", *command) == (0, "", f"{told}\n")


@pytest.mark.parametrize("new", ["2B", "2-B"])
def test_an_emptied_class_makes_way_only_if_it_has_nothing_to_lose_or_that_is_agreed(school, clock, tenpigs, new):
    school.learners.move(school.learners.find("Ada"), "3C", clock())
    school.learners.move(school.learners.find("Ada"), None, clock())
    school.classes.rename("Otters", "3C", clock())
    set_pin(school, "2222", "2222", "2B")
    change(school, "2B", {"speech": "off"}, clock())
    with pytest.raises(ClassExists, match="PIN would be lost"):
        school.classes.rename("3C", new, clock())
    assert check_pin(school, "2222", clock()) == "2B"

    school.classes.rename("3C", new, clock(), pour=True)
    assert check_pin(school, "1111", clock()) == new
    settings = in_force(school, school.learners.find("Mia")).settings
    assert (settings.minutes, settings.speech, listed(school)) == (5, True, [(new, 2, False)])


def test_an_archived_class_leaves_the_lists_and_comes_back_whole(school, clock, tenpigs):
    mia, codes = school.learners.find("Mia"), class_codes(school)
    answer(Round.open(Services(school, clock), mia.id), 2)
    assert tenpigs("classes", "archive", "otters").code == 0

    assert json.loads(tenpigs("classes", "list", "--json").out) == [
        {"name": "2B", "children": 1, "archived": False},
        {"name": "Otters", "children": 2, "archived": True},
    ]
    assert "Otters  2         archived" in tenpigs("classes", "list").out
    assert "Mia" not in tenpigs("learners", "list").out + tenpigs("report").out
    assert "Mia" in tenpigs("learners", "list", "--archived").out
    assert "Mia" in tenpigs("report", "--class", "Otters").out
    assert (school.learners.classes(), list(classes_by_code(school).values())) == (["2B"], ["2B"])
    with pytest.raises(Refusal, match="not the PIN"):
        check_pin(school, "1111", clock())
    for command in (("learners", "add", "Bo", "--class", "Otters"), ("classes", "rename", "2B", "Otters", "--yes")):
        assert "is archived" in tenpigs(*command).err
    namesake = school.learners.add("Mia", clock())
    assert school.learners.find("Mia") == namesake

    assert tenpigs("classes", "unarchive", "Otters").code == 0
    assert (mia in school.learners.all(), len(answer_ids(school, mia))) == (True, 2)
    assert class_codes(school)["Otters"] == codes["Otters"]


def test_a_removed_class_leaves_nothing_behind(school, clock, home):
    code = class_codes(school)["Otters"]
    with pytest.raises(Refusal):
        check_pin(school, "0000", clock(), "Otters")
    school.copies.make_daily(school.database, date(2026, 9, 14))

    remove_learners(school, [], ["Otters"])

    files = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()
    assert b"ada" in files
    assert [trace for trace in ("otters", code) if trace.encode() in files] == []
    assert "otters" not in repr([school.database.rows(f"SELECT * FROM {each}") for each in ("house", "settings")])
    assert ([child.name for child in school.learners.all(archived=True)], minutes(school, "Ada")) == (["Ada"], 9)
    assert listed(school) == [("2B", 1, False)]


def test_removing_a_class_names_its_children_and_asks(school, tenpigs, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    refused = tenpigs("classes", "remove", "Otters")
    assert (refused.code, "Leo (Otters), Mia (Otters)?" in refused.err, len(school.classes.all())) == (1, True, 2)
    assert tenpigs("classes", "remove", "Otters", "--yes").code == 0
    assert "no class called Otters" in tenpigs("classes", "archive", "Otters").err


def test_children_and_classes_are_repeated_where_several_make_sense(school, tenpigs, tmp_path):
    assert "2 children" in tenpigs("backup", tmp_path / "b", *("--learner", "Mia") * 2, "--learner", "Ada").out
    assert len(json.loads(tenpigs("learners", "list", "--class", "2B", "--class", "Otters", "--json").out)) == 3
    for command in (("games", "--learner"), ("round", "--learner"), ("learners", "add", "Bo", "--class")):
        refused = tenpigs(*command, "Mia", command[-1], "Leo")
        assert (refused.code, refused.err) == (2, f"This command takes {command[-1]} only once.\n")


def test_a_child_who_takes_over_an_archived_entry_stays_in_the_lists(school, clock):
    gone, kept = school.learners.find("Mia"), school.learners.add("Mimi", clock())
    school.classes.archive("Otters", clock())
    merge_learners(school, gone, kept, clock())
    assert kept in school.learners.all()
