"""Every format that was ever released still opens whole. The files are never made again: a new format adds its own."""

import hashlib
import json
import shutil
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from lessons.help import Help
from lessons.mistakes import Mistake
from lessons.model import Mastery
from tests.support import formats
from tests.support.doors import classes_by_code
from tests.support.formats import BACKUPS, STORES
from tests.support.players import OPENERS, finish, newest_task
from trainer.backups.archive import FORMAT
from trainer.backups.restoring import restore
from trainer.practice import rewards, shop
from trainer.practice.cards.sitting import CardGame
from trainer.practice.dice import village
from trainer.practice.learner import LearnerState
from trainer.practice.pieces import pieces_of
from trainer.practice.sitting import Services
from trainer.store import STORE_FILE, Store, _connect
from trainer.store.departures import remove_learners
from trainer.store.migrate import MIGRATIONS, migrate

# What Mia left halfway in format 1, as the release that wrote it resumes it: the sitting, its question, and dots.
LEFT_HALFWAY = {
    "ten-pigs": ("22ef9972836c08672bc096da", "1 + 6", False),
    "three-pigs": ("9c2962b36707f81c837cc7f7", "2 + ? = 4", False),
    "lesson": ("f8aa3659b50ee67307f0f3e6", "9 + 1", True),
    "memory": ("a7bf13788709b56fb15502d5", "2 + ? = 10", False),
    "round": ("200a7a94752b369f54c79b50", "5 + ? = 10", False),
}

# Mia's stars, things and pieces of brick in each released format, as the last release counts them.
EARNED = {"001": (19, [], 48), "002": (9, ["tulips", "bow-tie"], 37)}


def assert_whole(store, clock, answers):
    services = Services(store, clock, Random(1))
    mia, alyona = store.learners.all()
    assert [(child.name, child.class_name) for child in (mia, alyona)] == [("Mia", "1B"), ("Алёна", "1B")]
    assert store.database.value("SELECT COUNT(*) FROM answers") == answers
    assert {row[0] for row in store.database.rows("SELECT merged_into FROM departed")} == {alyona.id, None}
    settings = services.learner(mia.id).settings()
    assert (settings.level, settings.speech, settings.minutes) == ("wood", False, 600)
    assert (newest_task(store, mia.id).wanted, newest_task(store, alyona.id).lesson) == (2, "snow-white")
    assert village.houses_of(store, mia.id)

    assert [saved.activity for saved in store.sittings.of(mia.id) if saved.finished] == list(OPENERS)
    for opener in OPENERS.values():
        resumed = opener(services, mia.id)
        assert resumed.asking.tries == 1
        finish(resumed)
    assert not finish(CardGame.open(services, [alyona.id])).is_new


def test_the_current_formats_are_among_those_kept():
    assert (len(STORES), len(BACKUPS)) == (len(MIGRATIONS), FORMAT)


@pytest.mark.slow
@pytest.mark.parametrize("kept", STORES, ids=lambda path: path.name)
def test_a_kept_store_opens_whole(kept, tmp_path, clock):
    with closing(sqlite3.connect(shutil.copyfile(kept, tmp_path / STORE_FILE))) as untouched:
        (answers,) = untouched.execute("SELECT COUNT(*) FROM answers").fetchone()
    with Store(tmp_path) as store:
        assert_whole(store, clock, answers)


@pytest.mark.slow
@pytest.mark.parametrize("kept", BACKUPS, ids=lambda path: path.name)
def test_a_kept_backup_opens_whole(kept, either_store, clock):
    restore(either_store, kept)
    with zipfile.ZipFile(kept) as zipped:
        answers = sum(len(json.loads(line)) for line in zipped.read("answers.jsonl").splitlines())
    assert_whole(either_store, clock, answers)


@pytest.mark.parametrize("name", ["store-{}.sqlite3", "backup-{}.tenpigs"])
@pytest.mark.parametrize("number", EARNED)
def test_a_child_keeps_every_star_thing_and_piece(store, name, number):
    restore(store, formats.FOLDER / name.format(number))
    mia = LearnerState(store, store.learners.find("Mia").id)
    stars, things, bricks = EARNED[number]
    assert (rewards.stars(mia), [thing.id for thing in shop.owned(mia)]) == (stars, things)
    assert Counter(pieces_of(mia).values())[Mastery.FLUENT] >= bricks


@pytest.mark.parametrize("kind", LEFT_HALFWAY)
def test_what_was_left_halfway_in_the_first_release_goes_on_at_the_same_question(kind, tmp_path, clock):
    shutil.copyfile(STORES[0], tmp_path / STORE_FILE)
    with Store(tmp_path) as store:
        resumed = OPENERS[kind](Services(store, clock, Random(1)), store.learners.find("Mia").id)
        asked = resumed.asking
        assert (resumed.saved.id, str(asked.question), asked.dots) == LEFT_HALFWAY[kind]
        assert (asked.tries, asked.help, asked.mistake) == (1, Help.TIP, Mistake.ONE_MORE)
        assert finish(resumed).saved.id == LEFT_HALFWAY[kind][0]


def test_the_released_files_are_as_they_were_and_cannot_be_made_again(tmp_path, monkeypatch):
    for name, start in formats.RELEASED_FILES.items():
        assert hashlib.sha256((formats.FOLDER / name).read_bytes()).hexdigest().startswith(start)
    monkeypatch.setattr(formats, "RELEASED", FORMAT)
    with pytest.raises(SystemExit, match="never made again"):
        formats.keep_current_formats(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_store_of_the_first_release_is_migrated_on_either_database(home, database_url, clock, tmp_path):
    home.mkdir()
    with (
        closing(_connect(home, database_url, 5)[0]) as old,
        closing(sqlite3.connect(shutil.copyfile(STORES[0], tmp_path / "kept"))) as kept,
    ):
        migrate(old, MIGRATIONS[:1])
        with old.writing():
            for (table,) in kept.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'formats'"):
                old.fill(table, kept.execute(f"SELECT * FROM {table}").fetchall())
            old.run("""INSERT INTO house VALUES ('class-codes', '{"1b": "123456"}')""")
            old.run("UPDATE answers SET utc_offset = -1440 WHERE question = '1 + 6'")
        answers = old.value("SELECT COUNT(*) FROM answers")
    with Store(home, database_url) as store:
        assert (store.classes.all(), classes_by_code(store)) == ([("1B", 2, False, "1b")], {"123456": "1B"})
        assert store.database.value("SELECT MIN(utc_offset) FROM answers") == -1439
        assert [copy.before_upgrade for copy in store.copies.all()] == [True]
        assert_whole(store, clock, answers)
        remove_learners(store, [], ["1B"])
        (copy,) = store.copies.all()
        assert not [trace for trace in (b"Mia", b"123456", b'"short"') if trace in copy.path.read_bytes()]
