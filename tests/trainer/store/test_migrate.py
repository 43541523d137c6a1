import sqlite3
from contextlib import closing

import pytest

from content.errors import Refusal
from trainer.store import STORE_FILE, Store
from trainer.store.migrate import MIGRATIONS, format_of

CURRENT = len(MIGRATIONS)
NICKNAMES = "ALTER TABLE learners ADD COLUMN nickname TEXT;\nUPDATE learners SET nickname = name; -- as a start"


@pytest.fixture
def old_store(either_store, clock):
    either_store.learners.add("Mia", clock())
    return either_store


@pytest.fixture
def release(tmp_path):
    """Stands for installing a later version, with one more migration."""

    def add(sql):
        script = tmp_path / f"{len(MIGRATIONS) + 1:03}.sql"
        script.write_text(sql, encoding="utf-8")
        MIGRATIONS.append(script)

    yield add
    del MIGRATIONS[CURRENT:]


def test_a_later_format_keeps_the_data_and_a_copy_from_before(old_store, release):
    release(NICKNAMES)
    for _ in range(2):
        with Store(old_store.home, old_store.url) as store:
            assert (format_of(store.database), store.database.value("SELECT nickname FROM learners")) == (
                CURRENT + 1,
                "Mia",
            )

    (copy,) = old_store.copies.all()
    with closing(sqlite3.connect(copy.path)) as before:
        assert before.execute("SELECT name, (SELECT MAX(version) FROM formats) FROM learners").fetchall() == [
            ("Mia", CURRENT)
        ]


def test_a_migration_that_fails_half_way_changes_nothing(old_store, release):
    release(NICKNAMES)
    release("DELETE FROM learners; CREATE TABLE pets (name TEXT); INSERT INTO nowhere VALUES (1)")
    with pytest.raises(Refusal, match=f"format {CURRENT + 2}, and is left as it was"):
        Store(old_store.home, old_store.url)

    database = old_store.database
    assert (format_of(database), database.has_table("pets")) == (CURRENT, False)
    assert len(database.row("SELECT * FROM learners")) == 10


def test_there_is_no_migration_without_a_copy(old_store, release):
    old_store.home.mkdir(exist_ok=True)
    if old_store.copies.folder.exists():
        old_store.copies.folder.rmdir()
    old_store.copies.folder.write_text("a file in the folder's way")
    release(NICKNAMES)
    with pytest.raises(Refusal, match="Cannot keep a copy"):
        Store(old_store.home, old_store.url)
    assert format_of(old_store.database) == CURRENT


def test_a_newer_format_is_refused(old_store, tenpigs, monkeypatch):
    old_store.database.run("INSERT INTO formats VALUES (?)", CURRENT + 1)
    monkeypatch.setenv("TENPIGS_DATABASE", old_store.url or "")
    for command in (("learners", "add", "Leo"), ("backup", old_store.home / "stick")):
        result = tenpigs(*command)
        assert (result.code, "from a newer 10 Pigs" in result.err) == (1, True)
    assert [child.name for child in old_store.learners.all()] == ["Mia"]


def test_a_newer_store_is_left_as_it_is_to_the_byte(home, tenpigs):
    with Store(home) as store:
        store.database.run("INSERT INTO formats VALUES (?)", CURRENT + 1)
    before = (home / STORE_FILE).read_bytes()
    for command in (("learners", "add", "Leo"), ("recover",)):
        assert "newer" in tenpigs(*command).err
    assert (home / STORE_FILE).read_bytes() == before


def test_another_programs_database_is_refused(tmp_path, tenpigs):
    with closing(sqlite3.connect(tmp_path / "register.db")) as other:
        other.execute("CREATE TABLE learners (surname TEXT)")
    result = tenpigs("--database", f"sqlite:///{tmp_path / 'register.db'}", "learners", "list")
    assert (result.code, "left as it was" in result.err) == (1, True)
