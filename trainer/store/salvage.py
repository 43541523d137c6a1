"""Store files other than the one in use: an automatic copy, another computer's, or a damaged one."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from trainer.store import STORE_FILE, Store
from trainer.store.copies import PATIENCE, Copies
from trainer.store.errors import StoreDamaged, not_a_backup
from trainer.store.migrate import format_of, known_format, migrate
from trainer.store.sqlite import Sqlite, damaged, is_cut_off


def is_database_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False


@contextmanager
def opened_apart(path: Path, scratch: Path) -> Iterator[Store]:
    """Works on a duplicate in `scratch`, so the file itself is never touched."""
    duplicate = scratch / STORE_FILE
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{ending}", f"{duplicate}{ending}")
    try:
        with closing(Sqlite(duplicate, PATIENCE)) as database:
            # We make neither views nor triggers, and a stranger's could run for ever.
            foreign = database.row("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')")
            ours = not foreign and database.has_table("seats") and format_of(database)
        if not ours:
            raise not_a_backup(path)
        with Store(scratch) as store:
            yield store
    except (StoreDamaged, Sqlite.driver_error, TypeError, ValueError, LookupError) as error:
        raise damaged(path) from error


def count_if_sound(path: Path) -> tuple[int, int] | None:
    """How many children and answers the file holds, if every page of it can be read."""
    if not path.exists() or is_cut_off(path):
        return None
    with suppress(StoreDamaged, Sqlite.driver_error), closing(Sqlite(path, PATIENCE)) as database:
        database.check()
        if known_format(database):
            return database.value("SELECT COUNT(*) FROM learners"), database.value("SELECT COUNT(*) FROM answers")
    return None


def replace_store(path: Path, copy: Path | None, now: datetime) -> Path | None:
    """Put `copy`, or nothing, in the damaged file's place. Returns where that file went, if there was one."""
    fresh, aside = path.with_name(f"{path.name}.part"), None
    if copy:
        shutil.copyfile(copy, fresh)  # first, so that a full disk leaves everything as it was
    if files := [file for ending in ("-shm", "-wal", "") if (file := Path(f"{path}{ending}")).exists()]:
        folders = (path.with_name(f"{path.stem}-damaged-{now.date()}-{number}") for number in count(1))
        folder = next(folder for folder in folders if not folder.exists())
        folder.mkdir()
        for file in files:
            file.rename(folder / file.name)
        aside = folder / path.name
    if copy:
        fresh.replace(path)
    else:
        with closing(Sqlite(path, PATIENCE)) as database:
            migrate(database)
    Copies.beside(path).damage_mark.unlink(missing_ok=True)
    return aside
