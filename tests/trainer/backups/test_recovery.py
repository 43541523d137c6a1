import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.errors import Refusal
from tests.support.doors import check_pin, classes_by_code
from tests.support.formats import START, fill
from tests.support.players import answer, answer_ids, contents, finish
from trainer.backups.making import back_up
from trainer.backups.recovery import Recovery
from trainer.backups.restoring import restore
from trainer.practice.cards.sitting import CardGame
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.store import STORE_FILE, Store, mirror_of, pin
from trainer.store.codes import change_code, class_codes
from trainer.store.sqlite import PAGE

RUINS = {
    "emptied": lambda data: b"",
    "one byte": lambda data: data[:1],
    "cut in half": lambda data: data[: len(data) // 2 // PAGE * PAGE],
    "cut by a little": lambda data: data[:-100],
    "unreadable schema": lambda data: data.replace(b"CREATE TABLE seats", b"CREATE \x83ABLE seats"),
    "zeroed": lambda data: bytes(len(data)),
    "noise": lambda data: Random(1).randbytes(len(data)),
    "noise after the header": lambda data: data[:100] + Random(1).randbytes(len(data) - 100),
}


@pytest.fixture
def file(home, clock):
    """Mia had 2 answers in Monday's copy and 5 in Tuesday's, and has 6 now."""
    with Store(home) as store:
        store.metadata.put("pin", "hash")
        sitting = Round.open(Services(store, clock, Random(1)), store.learners.add("Mia", clock()).id)
        for questions, day in ((2, 14), (3, 15)):
            answer(sitting, questions)
            store.copies.make_daily(store.database, date(2026, 9, day))
        answer(sitting, 1)
    return home / STORE_FILE


def answers_in(home):
    with Store(home) as store:
        return len(answer_ids(store, store.learners.find("Mia")))


def set_aside(home):
    return [path.read_bytes() for path in sorted(home.glob(f"*-damaged-*/{STORE_FILE}"))]


def spoil_first_page_of(name, file):
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    data = file.read_bytes()
    file.write_bytes(data[: (page - 1) * PAGE] + b"\xff" * PAGE + data[page * PAGE :])


@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_store_is_never_written_to_and_the_newest_copy_is_offered(tenpigs, home, file, ruin):
    file.write_bytes(ruined := RUINS[ruin](file.read_bytes()))

    refused = tenpigs("learners", "add", "Leo")
    assert (refused.code, refused.err.count("\n"), file.read_bytes()) == (1, 1, ruined)
    assert "is damaged. The newest good copy is from 2026-09-15 (1 child, 5 answers)" in refused.err

    assert "set aside" in tenpigs("recover").out
    assert set_aside(home) == [ruined]
    assert answers_in(home) >= 5
    with Store(home) as store:
        assert store.metadata.get("pin") == "hash"


def test_a_damaged_copy_is_passed_over_and_an_earlier_ruin_is_kept(tenpigs, home, file):
    for ruin in (b"first", b"second"):
        spoil_first_page_of("answers", max(home.glob("*-copies/*-09-15.sqlite3")))
        file.write_bytes(ruin)
        assert "2026-09-14" in tenpigs("recover").out
    assert (set_aside(home), answers_in(home)) == ([b"first", b"second"], 2)


def test_damage_that_play_has_not_met_is_found_by_the_daily_copy_and_later_work_is_rescued(tenpigs, home, file):
    spoil_first_page_of("digests", file)
    assert tenpigs("learners", "list").code == 0
    assert "2026-09-15" in tenpigs("learners", "list").err
    assert "rescued from the damaged store: 1" in tenpigs("recover").out
    assert answers_in(home) == 6


def test_damage_met_in_mid_command_brings_the_offer_too(tenpigs, file):
    spoil_first_page_of("answers", file)
    assert "tenpigs recover" in tenpigs("answers", "export").err


def test_a_missing_store_is_not_taken_for_a_first_start(tenpigs, home, file):
    file.unlink()
    assert "is missing. The newest good copy" in tenpigs("learners", "list").err
    tenpigs("recover")
    assert answers_in(home) == 5


def test_without_a_copy_a_new_store_is_started_and_takes_a_backup(tenpigs, home, file, tmp_path):
    tenpigs("backup", tmp_path / "stick")
    for copy in home.glob("*-copies/*"):
        copy.unlink()
    file.write_bytes(b"")
    assert "no good automatic copy" in tenpigs("restore", tmp_path / "stick").err
    tenpigs("recover")
    tenpigs("restore", tmp_path / "stick")
    assert answers_in(home) == 6


def test_a_sound_store_is_left_alone(tenpigs, home, file):
    assert tenpigs("recover").out == "The store is sound.\n"
    assert (set_aside(home), answers_in(home)) == ([], 6)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")
def test_a_window_left_open_saves_into_the_recovered_store(tenpigs, home, file, clock):
    spoil_first_page_of("snapshots", file)
    with Store(home) as store:
        sitting = Round.open(Services(store, clock, Random(1)), store.learners.find("Mia").id)
        assert "set aside" in tenpigs("recover").out
        answer(sitting, 1)
    assert answers_in(home) == 7


@pytest.fixture
def grown(home, grown_once):
    shutil.copytree(grown_once[0], home, copy_function=shutil.copyfile)  # Wine lacks what `copy2` calls
    return grown_once[1]


@pytest.fixture(scope="module")
def grown_once(tmp_path_factory):
    """Since the only copy, a child, a class, settings, games and 400 answers have come."""
    home, clock = tmp_path_factory.mktemp("grown"), lambda: START
    with Store(home) as store:
        services, mia = Services(store, clock, Random(1)), store.learners.add("Mia", clock())
        answer(Round.open(services, mia.id), 1)
        store.copies.make_daily(store.database, date(2026, 9, 14))
        with store.writing():
            leo = store.learners.add("Leo", clock(), class_name="1B")
            change(store, "1B", {"minutes": "600"}, clock())
            finish(CardGame.open(services, [mia.id, leo.id]))
            while len(answer_ids(store, leo)) < 400:
                finish(Round.open(services, leo.id))
        return home, contents(store)


def held(home):
    with Store(home) as store:
        return contents(store)


def spoil(file, page, filling=bytes(PAGE)):
    data = file.read_bytes()
    file.write_bytes(data[: (page - 1) * PAGE] + filling + data[page * PAGE :])


@pytest.mark.parametrize("table", ["answers", "events", "seats", "sittings", "digests", "house", "classes", "formats"])
def test_a_lost_root_page_costs_none_of_the_rows_on_other_pages_or_in_indexes(tenpigs, home, grown, table):
    spoil_first_page_of(table, home / STORE_FILE)
    assert "set aside" in tenpigs("recover").out
    assert held(home) == grown


@pytest.mark.parametrize("table", ["settings", "learners"])
def test_a_lost_table_costs_no_other(tenpigs, home, grown, table):
    spoil_first_page_of(table, home / STORE_FILE)
    assert ("Check them: Leo (1B)" in tenpigs("recover").out) == (table == "learners")
    assert {**held(home), table: None} == {**grown, table: None}


def test_the_rows_outlive_the_files_header_and_schema(tenpigs, home, grown):
    spoil(home / STORE_FILE, 1)
    tenpigs("recover")
    assert held(home) == grown


@pytest.mark.parametrize("lost", [PAGE, 100, 5 * PAGE + 7])
def test_a_cut_off_file_gives_every_answer_that_is_still_in_it(tenpigs, home, grown, lost):
    left = (home / STORE_FILE).read_bytes()[:-lost]
    (home / STORE_FILE).write_bytes(left)
    tenpigs("recover")
    readable = {row for row in grown["answers"] if (row[0] + row[1]).encode() in left[: len(left) // PAGE * PAGE]}
    assert len(readable) > 300
    assert readable <= set(held(home)["answers"]) <= set(grown["answers"])


def test_a_spoilt_answer_costs_only_itself(tenpigs, home, grown):
    file, victim = home / STORE_FILE, grown["answers"][-1]
    data = file.read_bytes()
    at = data.index(victim[5].encode(), data.index((victim[0] + victim[1]).encode()))
    file.write_bytes(data[:at] + b"2026-13" + data[at + 7 :])
    tenpigs("recover")
    assert set(grown["answers"]) - set(held(home)["answers"]) == {victim}


def test_work_that_is_only_in_the_log_is_rescued(tenpigs, home, file, clock, tmp_path):
    with Store(home) as store:
        answer(Round.open(Services(store, clock, Random(1)), store.learners.find("Mia").id), 2)
        log = Path(f"{file}-wal").read_bytes()
    file.write_bytes(b"")
    Path(f"{file}-wal").write_bytes(log)
    tenpigs("recover")
    assert answers_in(home) == 8


@pytest.mark.slow
@given(st.lists(st.tuples(st.integers(0, 2**32), st.sampled_from([1, 30, PAGE, 3 * PAGE])), min_size=1, max_size=3))
def test_whatever_the_damage_recovery_leaves_a_sound_store_with_every_untouched_answer(every_activity, blows):
    whole, answers = every_activity
    data, spared = bytearray(whole), set(range(len(whole) // PAGE))
    for seed, size in blows:
        at = seed % (len(whole) - size)
        data[at : at + size] = Random(seed).randbytes(size) if seed % 3 else bytes(size)
        spared -= set(range(at // PAGE, (at + size) // PAGE + 1))
    untouched = {row for row in answers if whole.index((row[0] + row[1]).encode()) // PAGE in spared}
    with TemporaryDirectory() as folder:
        Path(folder, STORE_FILE).write_bytes(data)
        Path(folder, "tenpigs-copies").mkdir()
        if recovery := Recovery.needed(Path(folder), None):
            recovery.carry_out(START)
            assert Recovery.needed(Path(folder), None) is None
            with Store(Path(folder)) as store:
                assert untouched <= set(contents(store)["answers"])
                back_up(store, Path(folder, "backup"), START)
                assert restore(store, Path(folder, "backup"), now=START).added.answers == 0


@pytest.fixture(scope="module")
def every_activity(tmp_path_factory):
    with Store(home := tmp_path_factory.mktemp("whole")) as store:
        fill(store)
        answers = contents(store)["answers"]
    return (home / STORE_FILE).read_bytes(), answers


def test_every_activity_and_every_class_comes_through_a_recovery(tenpigs, home, every_activity):
    home.mkdir()
    (home / STORE_FILE).write_bytes(every_activity[0])
    with Store(home) as store:
        before = contents(store), store.classes.rows()
    spoil(home / STORE_FILE, 1)
    tenpigs("recover")
    with Store(home) as store:
        assert (contents(store), store.classes.rows()) == before


@pytest.fixture
def doors(home, clock, monkeypatch):
    """After the copy, the PINs were set and the class's code was changed. Returns the old code and the new."""
    monkeypatch.setattr(pin, "COST", 2**4)
    with Store(home) as store:
        store.learners.add("Mia", clock(), class_name="1B")
        old = class_codes(store)["1B"]
        store.copies.make_daily(store.database, date(2026, 9, 14))
        pin.set_pin(store, "2468", "2468")
        pin.set_pin(store, "1111", "1111", "1B")
        return old, change_code(store, "1B")


@pytest.mark.parametrize("lost", ["the store", "the mirror"])
def test_the_latest_pins_and_codes_are_kept(tenpigs, home, doors, clock, lost):
    if lost == "the store":
        (home / STORE_FILE).write_bytes(b"")
    else:
        spoil_first_page_of("answers", home / STORE_FILE)
        mirror_of(home / STORE_FILE).unlink()
    assert "corner is shut" not in tenpigs("recover").out
    with Store(home) as store:
        assert [check_pin(store, typed, clock()) for typed in ("2468", "1111")] == [None, "1B"]
        assert classes_by_code(store) == {doors[1]: "1B"}


def test_a_pin_that_a_dry_run_changed_does_not_come_back(tenpigs, home, doors, clock):
    with Store(home) as store, store.writing(dry_run=True):
        pin.set_pin(store, "9753", "9753")
    (home / STORE_FILE).write_bytes(b"")
    tenpigs("recover")
    with Store(home) as store:
        assert check_pin(store, "2468", clock()) is None


def test_when_they_cannot_be_known_the_door_is_shut_and_that_is_said(tenpigs, home, doors, clock):
    (home / STORE_FILE).write_bytes(b"")
    mirror_of(home / STORE_FILE).unlink()
    assert "corner is shut" in tenpigs("recover").out
    with Store(home) as store:
        assert (pin.has_pin(store), classes_by_code(store)) == (True, {})
        with pytest.raises(Refusal, match="not the PIN"):
            check_pin(store, "2468", clock())
    assert tenpigs("pin", "reset").err == "The PIN is removed.\n"


def test_a_store_that_another_window_holds_is_left_in_place_with_a_plain_message(tenpigs, home, file, monkeypatch):
    spoil_first_page_of("digests", file)
    replace = Path.replace

    def as_on_windows(path, target):
        if path == file:
            raise PermissionError(13, "The process cannot access the file because it is being used by another process")
        return replace(path, target)

    with Store(home) as window, monkeypatch.context() as patched:
        if sys.platform != "win32":
            patched.setattr(Path, "replace", as_on_windows)
        before = sorted(home.iterdir())
        refused = tenpigs("recover")
        assert (refused.code, "Close every other 10 Pigs window" in refused.err) == (1, True)
        assert (sorted(home.iterdir()), len(window.learners.all())) == (before, 1)
    assert "rescued from the damaged store: 1" in tenpigs("recover").out


def test_a_child_who_was_brought_back_since_the_copy_stays(tenpigs, home, file, tmp_path):
    tenpigs("learners", "add", "Leo")
    tenpigs("backup", tmp_path / "stick")
    tenpigs("learners", "remove", "Mia", "--yes")
    tenpigs("restore", tmp_path / "stick", "--bring-back", "Mia")
    spoil(file, 1)
    tenpigs("recover")
    assert answers_in(home) == 6
