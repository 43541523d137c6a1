"""Stores and files of formats 1 and 2 say nothing of owners. Here a school and a family start from the same one."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import ExitStack, closing
from random import Random

import pytest

from tests.support.doors import check_pin, classes_by_code
from tests.support.formats import BACKUPS, STORES
from tests.support.players import OPENERS, answer, answer_ids, contents
from trainer.backups.homework import make_homework
from trainer.backups.restoring import restore
from trainer.practice.assignments import Task, give, open_assignments, withdraw
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Services
from trainer.store import STORE_FILE, Store, mirror_of
from trainer.store.departures import merge_learners
from trainer.store.events import EarlierRules
from trainer.store.ownership import Trust
from trainer.store.pin import _digest
from trainer.store.sqlite import PAGE

LATER = 1_789_500_000_000_000  # a day and a half after the kept files' stamps


@pytest.fixture(params=[0, 1], ids=["format 1", "format 2"])
def old(request):
    return request.param


@pytest.fixture
def upgraded(old, tmp_path, clock):
    """Opens a copy of the kept store, after some SQL in its own format."""
    clock.advance(days=3)

    def open_one(name, sql=""):
        (tmp_path / name).mkdir()
        with closing(sqlite3.connect(shutil.copyfile(STORES[old], tmp_path / name / STORE_FILE))) as before:
            before.executescript(sql)
        return Services(opened.enter_context(Store(tmp_path / name)), clock, Random(1))

    with ExitStack() as opened:
        yield open_one


@pytest.fixture
def changed_file(old, tmp_path):
    """The kept backup, as if Mia had since been renamed and given another level where it was made."""
    with zipfile.ZipFile(BACKUPS[old]) as kept, zipfile.ZipFile(tmp_path / "changed", "w") as changed:
        for name in kept.namelist():
            data = kept.read(name)
            if name in ("learners.jsonl", "settings.jsonl"):
                rows = json.loads(data)
                for row in rows:
                    if row[1] == "Mia":
                        row[1:3] = "Mia K", LATER
                    elif row[2] == "level":
                        row[3:] = '"brick"', LATER
                data = json.dumps(rows)
            changed.writestr(name, data)
    return tmp_path / "changed"


def mia_in(services):
    child = next(each for each in services.store.learners.all() if each.name.startswith("Mi"))
    return child, in_force(services.store, child).settings


def test_an_older_file_changes_no_decision_until_it_is_said_to_be_the_schools(upgraded, changed_file, tenpigs):
    here = upgraded("here")
    before = contents(here.store)
    told = tenpigs("--home", here.store.home, "restore", changed_file)
    assert ("stay as they are here for: Mia (1B)" in told.out, "--from-school" in told.err) == (True, True)
    assert contents(here.store) == before

    tenpigs("--home", here.store.home, "restore", changed_file, "--from-school")
    assert (mia_in(here)[0].name, mia_in(here)[1].level) == ("Mia K", "brick")


def test_a_family_that_has_said_so_once_takes_the_schools_later_files(family, old, changed_file):
    restore(family.store, BACKUPS[old], trust=Trust.SCHOOL)
    assert restore(family.store, changed_file).changes == ["Mia (1B) is now called Mia K.", "Mia K (1B): level=brick"]


def test_an_upgraded_familys_file_brings_only_work_to_an_upgraded_school(upgraded, carry, clock):
    school, family = upgraded("school"), upgraded("family")
    mia, settings = mia_in(school)
    tasks = open_assignments(school.store, mia.id)
    family.store.learners.rename(mia, "Mimi", clock())
    change(family.store, mia, {"minutes": "5"}, clock())
    withdraw(family.store, [mia], clock())
    answer(OPENERS["memory"](family, mia.id), 1)
    carry(family, school)
    assert (mia_in(school), open_assignments(school.store, mia.id)) == ((mia, settings), tasks)
    assert answer_ids(school.store, mia) == answer_ids(family.store, mia)


def test_the_first_homework_after_the_upgrade_settles_the_owner(upgraded, carry, clock, tmp_path):
    bedtime = f"INSERT INTO settings SELECT 'learner', id, 'minutes', '5', {LATER} FROM learners WHERE name = 'Mia'"
    school, family = upgraded("school"), upgraded("family", bedtime)
    mia, _settings = mia_in(school)
    change(school.store, mia, {"level": "brick", "minutes": "default"}, clock())
    change(school.store, "1B", {"length": "full"}, clock())
    make_homework(school.store, tmp_path / "out", [mia], "", clock())

    restore(family.store, tmp_path.glob("out/*.tenpigs"), now=clock())
    assert (mia_in(family)[1].level, mia_in(family)[1].minutes) == ("brick", 5)

    give(school.store, [mia], Task(check="b"), clock())
    school.store.classes.rename("1B", "2B", clock())
    carry(school, family, [mia])
    assert (mia_in(family)[0].class_name, open_assignments(family.store, mia.id)[-1].check) == ("2B", "b")


def test_a_class_that_had_two_ids_in_two_stores_becomes_one(upgraded, old, carry, clock):
    school, family = upgraded("school"), upgraded("family")
    family.store.classes.change_id(family.store.classes.find("1B").id, "made-at-home")
    change(family.store, "1B", {"expert": "on"}, clock())
    mia, _settings = mia_in(school)
    carry(school, family, [mia], trust=Trust.SCHOOL)
    school.store.classes.rename("1B", "2B", clock())
    carry(school, family, [mia])
    assert (family.store.learners.classes(), mia_in(family)[1].expert) == (["2B"], True)


def test_a_stray_from_an_older_file_brings_no_limit_when_merged_into_a_pupil(school, old, clock):
    pupil = school.store.learners.add("Mia Novak", clock(), class_name="3C")
    restore(school.store, BACKUPS[old])
    merge_learners(school.store, school.store.learners.find("Mia"), pupil, clock())
    assert in_force(school.store, pupil).settings.level == "auto"


def test_a_store_and_its_backup_mark_the_earlier_rules_alike(upgraded, old):
    here = upgraded("here")
    mia, _settings = mia_in(here)
    assert restore(here.store, BACKUPS[old]).added.events == 0
    assert [each.day for each in here.store.events.of(mia.id, EarlierRules)] == ["2026-09-14"]


ACCESS = {"pin:1b": f"sha256:2:00:{_digest('1111', 'sha256:2:00')}", "class-codes": '{"1b": "123456", "": "654321"}'}


def test_pins_codes_and_an_emptied_classs_settings_come_through_the_migration(upgraded, clock):
    house = "".join(f"INSERT INTO house VALUES ('{key}', '{value}');" for key, value in ACCESS.items())
    store = upgraded("here", house + "INSERT INTO settings VALUES ('class', '9z', 'minutes', '7', 1)").store
    store.classes.rename("1B", "2B", clock())
    assert (check_pin(store, "1111", clock()), classes_by_code(store)) == ("2B", {"123456": "2B", "654321": ""})
    assert in_force(store, store.learners.add("Bo", clock(), class_name="9z")).settings.minutes == 7


@pytest.mark.parametrize("old", range(len(STORES)))
def test_a_store_that_was_damaged_before_the_upgrade_is_recovered_whole(upgraded, old, home, tenpigs, clock):
    sound = upgraded("sound").store
    (home / "tenpigs-copies").mkdir(parents=True)
    (home / STORE_FILE).write_bytes(bytes(PAGE) + STORES[old].read_bytes()[PAGE:])
    mirror_of(home / STORE_FILE).write_text(json.dumps(ACCESS))
    assert tenpigs("recover").code == 0
    with Store(home) as store:
        assert (contents(store), store.classes.rows()) == (contents(sound), sound.classes.rows())
        assert check_pin(store, "1111", clock()) == "1B"
