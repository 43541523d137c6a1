import json
import os
import time

import pytest

from tests.support.results import Diary
from trainer.cli import context
from trainer.store import STORE_FILE


@pytest.fixture(autouse=True)
def children(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Diary(store, "Mia", "1B").struggle().wait(1).answer("2 + 3")
    Diary(store, "Ben", "1B")
    Diary(store, "Cem")


def reported(tenpigs, *arguments):
    return {
        child["name"]: child for child in json.loads(tenpigs("report", "--format", "json", *arguments).out)["learners"]
    }


def test_a_child_a_class_or_everyone(tenpigs):
    assert list(reported(tenpigs, "--learner", "mia")) == ["Mia"]
    assert list(reported(tenpigs, "--class", "1b")) == ["Ben", "Mia"]
    assert list(reported(tenpigs)) == ["Ben", "Cem", "Mia"]
    assert "Кому нужна помощь" in tenpigs("--lang", "ru", "report", "--class", "1B").out


def test_days_can_be_written_either_way(tenpigs):
    assert list(reported(tenpigs, "--since", "2025-09-16", "--until", "16.9.2025")["Mia"]["ranges"]) == ["to-5"]
    assert reported(tenpigs, "--since", "9999-12-31")["Mia"]["ranges"] == {}


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.txt", b"Everyone"), ("a.json", b"{"), ("a.CSV", b"\xef\xbb\xbf"), ("a.xlsx", b"PK"), ("a.htm", b"<!doctype")],
)
def test_the_files_ending_chooses_the_format(tenpigs, tmp_path, name, start):
    assert tenpigs("report", "-o", name)[:2] == (0, "")
    assert (tmp_path / name).read_bytes().lstrip().startswith(start)


def test_a_worksheet_for_a_class(tenpigs, tmp_path):
    assert tenpigs("worksheet", "--class", "1B", "-o", "sheets.html").code == 0
    assert (tmp_path / "sheets.html").read_text(encoding="utf-8").count('class="exercises') == 2


def test_several_children_and_classes_can_be_named(tenpigs, store, tmp_path):
    assert list(reported(tenpigs, "--learner", "Cem", "--learner", "Mia")) == ["Cem", "Mia"]
    Diary(store, "Dot", "2A")
    assert list(reported(tenpigs, "--class", "1B", "--class", "2A", "--class", "1b")) == ["Ben", "Mia", "Dot"]
    options = ("--station", "teens", "--questions", 31, "--dots", "off", "--variant", 2)
    assert tenpigs("worksheet", "--learner", "Mia", "--learner", "Cem", *options, "-o", "a.html").code == 0
    sheets = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert (sheets.count("___"), sheets.count("<circle"), "Variant 2" in sheets, "Ben" in sheets) == (
        62,
        0,
        True,
        False,
    )


def test_a_check_up_prints_without_a_name_too(tenpigs, tmp_path):
    assert tenpigs("worksheet", "--check", "B", "--large", "-o", "a.html").code == 0
    assert "Check-up B" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "period", ["--until 1000-01-01", "--since 9999-12-31", "--since 1000-01-01 --until 9999-12-31"]
)
def test_any_period_gives_a_report(tenpigs, period):
    assert tenpigs("report", *period.split(), "-o", "a.html").code == 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("report --since 03/04/2026", "03/04/2026"),
        ("report --until 2026-02-30", "2026-02-30"),
        ("report --until 14.09.26", "14.09.26"),
        ("report --since 2026-02-02 --until 2026-02-01", "after its end"),
        ("report -o report.docx", ".xlsx"),
        ("report -o nowhere/report.html", "Cannot write"),
        ("report --format csv -o home", "home"),
        (f"report --format csv -o home/{STORE_FILE}", "part of the store"),
        ("report --class 9Z -o a.html", "9Z"),
        ("worksheet -o a.html", "--learner or --class"),
        ("worksheet --learner Mia -o a.csv", ".html, .pdf"),
        ("worksheet --learner Mia --station moon -o a.html", "whats-left"),
        ("worksheet --learner Mia --questions 0 -o a.html", "from 1 to 120"),
        ("worksheet --learner Mia --check z -o a.html", "a, b, c"),
        ("worksheet --learner Mia --check a --questions 10 -o a.html", "same for everyone"),
        ("assign --learner Mia", "one of"),
        ("assign --learner Mia --lesson cinderella", "snow-white"),
        ("assign --learner Mia --lesson snow-white --rounds 2", "goes with --range"),
        ("assign --learner Mia --range to-5 --rounds 0", "from 1 to 20"),
    ],
)
def test_bad_input_gets_one_plain_message_and_no_file(tenpigs, tmp_path, command, cause):
    code, out, err = tenpigs(*command.split())
    assert (bool(code), out, err.count("\n")) == (True, "", 1)
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_a_full_disk_leaves_the_older_report(tenpigs, tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.html").write_bytes(b"older")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in tenpigs("report", "-o", "a.html").err
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == {"a.html": b"older"}


def test_an_assignment_shows_in_the_report_until_it_is_withdrawn(tenpigs):
    assert tenpigs("assign", "--class", "1B", "--range", "make-10", "--rounds", 3).err == "Assigned to 2 children.\n"
    tenpigs("assign", "--learner", "Ben", "--withdraw")
    ben, cem, mia = (next(reversed(child["assignments"]), None) for child in reported(tenpigs).values())
    assert (ben, cem, mia["range"], mia["wanted"], mia["finished"]) == (None, None, "make-10", 3, False)


def test_only_long_work_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(context, "PATIENCE", 3600)
    with context.WaitingNote() as quick:
        quick.message = "quick"
    monkeypatch.setattr(context, "PATIENCE", 0.01)
    told, deadline = "", time.monotonic() + 10
    with context.WaitingNote() as slow:
        slow.message = "slow"
        while not told and time.monotonic() < deadline:
            time.sleep(0.05)
            told = capsys.readouterr().err
    assert told == "slow\n"
