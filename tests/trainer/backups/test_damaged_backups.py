"""Whatever the file, a restore either refuses it and changes nothing, or leaves a store in which all still works."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.errors import Refusal
from content.tales import tales
from tests.support.formats import BACKUPS, STORES
from tests.support.players import contents, finish
from trainer.backups.archive import ALWAYS_ALLOWED, MANIFEST
from trainer.backups.restoring import restore
from trainer.cli.root import run
from trainer.practice.activities import load
from trainer.practice.dice import village
from trainer.practice.sitting import Services
from trainer.store import Store

GOOD, COPY = BACKUPS[-1].read_bytes(), STORES[-1].read_bytes()
with zipfile.ZipFile(io.BytesIO(GOOD)) as good:
    MEMBERS = {name: good.read(name) for name in good.namelist()}
AN_ANSWER = "".join(json.loads(MEMBERS["answers.jsonl"].splitlines()[0])[0][:2]).encode()  # its id, and its child's

ODD_NUMBERS = [None, True, -1, 0, 1, 2, 7, 11, 99, 2**31, 2**63, 1.5, 1e300, float("nan")]
ODD_TEXTS = ["", "x", "\0", "\x1b[2J", "\ud800", "[/]", "2026-02-30", "9999-12-31", "0001-01-01", "ten-pigs", "round"]
ODD_VALUES = st.sampled_from([*ODD_NUMBERS, *ODD_TEXTS, [], {}, [0], {"9": 9}])


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as made:
        for name, data in members.items():
            made.writestr(name, data)
    return file.getvalue()


def with_one_value_changed(value, random, new):
    """Goes down into lists, objects, and the JSON that some cells hold as text."""
    if isinstance(value, str) and value.startswith('{"') and random.random() < 0.95:
        return json.dumps(with_one_value_changed(json.loads(value), random, new))
    if not (value and isinstance(value, list | dict)) or random.random() < 0.02:
        return new
    keys = list(value) if isinstance(value, dict) else range(len(value))
    nested = [key for key in keys if str(value[key]).startswith(("{", "["))]
    key = random.choice(nested if nested and random.random() < 0.6 else keys)
    value[key] = with_one_value_changed(value[key], random, new)
    return value


@contextmanager
def restored(data):
    """The store, or None after a refusal, which must name the file."""
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        Path(folder, "backup").write_bytes(data)
        empty = contents(store)
        try:
            restore(store, Path(folder, "backup"))
        except Refusal as refusal:
            told = str(refusal)
        else:
            yield store
            return
        assert (str(Path(folder, "backup")) in told, contents(store)) == (True, empty), told
        yield None


def use_everything(store):
    def succeeds(*arguments):
        return run(["--home", str(store.home), *arguments]) == 0

    assert succeeds("report", "--format", "html")
    assert succeeds("answers", "export")
    assert succeeds("backup", "--each", str(store.home / "each"))
    for child in store.learners.all():
        assert all(succeeds(command, f"--learner={child.id}") for command in ("report", "games", "settings"))
        village.houses_of(store, child.id)
        for saved in store.sittings.unfinished(child.id):
            if saved.activity != "lesson" or saved.topic in tales():
                with store.writing():
                    finish(load(Services(store, random=Random(1)), saved))


@pytest.fixture(scope="module")
def whole():
    with restored(GOOD) as store:
        return contents(store)


@given(st.integers(0, len(GOOD) - 1), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes_are_refused_or_do_not_matter(whole, place, lost, put):
    with restored(GOOD[:place] + put + GOOD[place + (lost or len(put)) :]) as store:
        assert store is None or contents(store) == whole


@given(st.integers(0, 2**32), st.sampled_from([1, 4, 100]))
def test_a_damaged_copy_of_a_store_is_refused_or_loses_no_work(whole, seed, size):
    at = Random(seed).choice([place for place in range(0, len(COPY) - size, 7) if COPY[place]])
    with restored(COPY[:at] + Random(seed).randbytes(size) + COPY[at + size :]) as store:
        held = contents(store) if store else whole
        assert all(len(held[table]) == len(whole[table]) for table in ("answers", "events", "sittings"))


@pytest.mark.slow
@given(st.sampled_from([*MEMBERS, "sittings.jsonl", "sittings.jsonl"]), st.integers(0, 2**32), ODD_VALUES)
def test_an_edited_value_is_refused_or_breaks_nothing(name, seed, new):
    first, *rest = MEMBERS[name].splitlines()
    edited = json.dumps(with_one_value_changed(json.loads(first), Random(seed), new)).encode()
    with restored(zipped({**MEMBERS, name: b"\n".join([edited, *rest])})) as store:
        if store:
            use_everything(store)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a 10 Pigs backup"),
        (b"learner,question,answer\nMia,1 + 1,2\n", "not a 10 Pigs backup"),
        (zipped({"word/document.xml": "<p/>"}), "not a 10 Pigs backup"),
        (GOOD[: len(GOOD) // 2], "cut off"),
        (GOOD[:-1], "cut off"),
        (zipped({**MEMBERS, MANIFEST: '{"format": 99}'}), "format 99, from a newer"),
        (zipped({MANIFEST: MEMBERS[MANIFEST]}), r"damaged \(learners.jsonl\)"),
        (zipped({**MEMBERS, "events.jsonl": MEMBERS["events.jsonl"] + b"[" * 10**5}), r"events.jsonl, line \d"),
        (zipped({**MEMBERS, "answers.jsonl": MEMBERS["answers.jsonl"] * 2}), "an id occurs twice"),
        (zipped(MEMBERS, zipfile.ZIP_BZIP2), "damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause_and_changes_nothing(either_store, tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        restore(either_store, tmp_path / "file")
    assert not any(contents(either_store).values())


@pytest.mark.parametrize(
    ("data", "statement", "cause"),
    [
        (b"milk, eggs", "", "not a 10 Pigs backup"),
        (GOOD[:-1], "", "cut off"),
        (zipped({**MEMBERS, MANIFEST: '{"format": 99}'}), "", "format 99, from a newer"),
        (zipped({**MEMBERS, "answers.jsonl": "[1]"}), "", "answers.jsonl, line 1"),
        (COPY[:-1], "", "cut off"),
        (COPY[: len(COPY) // 2], "", "cut off"),
        (COPY.replace(AN_ANSWER, AN_ANSWER[:-1] + b"?"), "", "damaged"),
        (COPY, "INSERT INTO formats VALUES (99)", "format 99, from a newer"),
        (COPY, "DELETE FROM formats WHERE version > 1", "cannot be brought to format 2"),
        (COPY, "DROP TABLE events", "damaged"),
        (COPY, "UPDATE answers SET day = 'never'", "answers.jsonl, line 1"),
        (COPY, "UPDATE answers SET day = x'ff'", "damaged"),
        (COPY, "CREATE VIEW odd AS SELECT 1", "not a 10 Pigs backup"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_among_many_files_the_bad_one_is_named(tenpigs, store, tmp_path, data, statement, cause):
    (bad := tmp_path / "from Leo").write_bytes(data)
    if statement:
        with closing(sqlite3.connect(bad)) as copy:
            copy.executescript(statement)
    refused = tenpigs("restore", BACKUPS[0], bad, BACKUPS[-1])
    message = refused.err.splitlines()[-1]
    assert (refused.code, str(bad) in message, cause in message) == (1, True, True), message
    assert not any(contents(store).values())


def test_a_backup_that_unpacks_past_the_limit_is_refused_unread(store, tmp_path):
    with zipfile.ZipFile(tmp_path / "file", "w") as made:
        for name, data in MEMBERS.items():
            made.writestr(name, data)
        made.getinfo("answers.jsonl").file_size = ALWAYS_ALLOWED
    with pytest.raises(Refusal, match="far more than a real backup"):
        restore(store, tmp_path / "file")


def test_another_programs_sqlite_file_is_refused(store, tmp_path):
    with closing(sqlite3.connect(tmp_path / "file")) as other:
        other.execute("CREATE TABLE bookmarks (address TEXT)")
    with pytest.raises(Refusal, match="not a 10 Pigs backup"):
        restore(store, tmp_path / "file")
