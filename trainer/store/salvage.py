"""Store files other than the one in use: an automatic copy, another computer's, or a damaged one."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from content.errors import Refusal
from content.i18n import _
from trainer.store import STORE_FILE, Store, files_of, recovery_folder_of
from trainer.store.copies import Copies
from trainer.store.database import TIMEOUT
from trainer.store.errors import StoreDamaged, cut_off_or_damaged, not_a_backup
from trainer.store.metadata import Metadata
from trainer.store.migrate import format_of, known_format, migrate
from trainer.store.ownership import store_ids
from trainer.store.sqlite import Sqlite, damaged, is_cut_off, log_of
from trainer.system.atomic import replacing


def is_database_file(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False


@contextmanager
def opened_apart(path: Path, scratch: Path) -> Iterator[tuple[Store, bool]]:
    """Works on a duplicate in `scratch`, so the file itself is never touched. Every refusal names `path`.

    Yields the store, and whether it had an id already. One of format 1 or 2 only gets its id by this opening.
    """
    duplicate = scratch / STORE_FILE
    try:
        shutil.copyfile(path, duplicate)
        with suppress(FileNotFoundError):
            shutil.copyfile(log_of(path), log_of(duplicate))
        if _is_a_store(duplicate):
            with closing(Sqlite(duplicate)) as database:
                had_id = bool(store_ids(Metadata(database)))
            with Store(scratch) as store:
                yield store, had_id
            return
    except (StoreDamaged, Sqlite.driver_error, TypeError, ValueError, LookupError) as error:
        raise cut_off_or_damaged(path) from error  # `StoreDamaged` would bring an offer to recover the store in use
    except (Refusal, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error).removesuffix(".")
        raise Refusal(_("Cannot read {path}: {cause}.").format(path=path, cause=cause)) from error
    raise not_a_backup(path)


def _is_a_store(path: Path) -> bool:
    if is_cut_off(path):
        raise damaged(path)
    with closing(Sqlite(path)) as database:
        # Our stores have no views or triggers, and a foreign file's could run for ever.
        foreign = database.row("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')")
        if foreign or not (database.has_table("seats") and format_of(database)):
            return False
        database.check()  # a backup skips rows of unknown children, so a damaged id would lose one unnoticed
    return True


def count_if_sound(path: Path) -> tuple[int, int] | None:
    """How many children and answers the file holds, if every page of it can be read."""
    if not path.exists() or is_cut_off(path):
        return None
    with suppress(StoreDamaged, Sqlite.driver_error), closing(Sqlite(path)) as database:
        database.check()
        if known_format(database):
            return database.value("SELECT COUNT(*) FROM learners"), database.value("SELECT COUNT(*) FROM answers")
    return None


@contextmanager
def recovering_alone(path: Path) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(Copies.beside(path).lock("recovery", TIMEOUT))
        except OSError as error:
            message = _("Cannot start the recovery of {path}; another may be under way ({cause}).")
            raise Refusal(message.format(path=path, cause=error.strerror or error)) from error
        yield


class RecoveryFolder:
    """The folder in which a store is recovered. The store refuses to open for as long as it exists."""

    def __init__(self, path: Path) -> None:
        self._path, self._folder = path, recovery_folder_of(path)
        self.damaged, self._building = self._folder / path.name, self._folder / "building"

    @property
    def is_done(self) -> bool:
        return self.damaged.exists() and self._path.exists()

    def take_in(self) -> None:
        """The damaged files move first, so that no open window saves into them once they have been read."""
        is_new, moved = not self._folder.exists(), []
        self._folder.mkdir(exist_ok=True)
        try:
            for file in filter(Path.exists, files_of(self._path)):
                file.replace(self._folder / file.name)
                moved.append(file)
        except PermissionError as error:  # on Windows, a file that is open anywhere cannot be moved
            for file in moved:
                (self._folder / file.name).replace(file)
            if is_new:
                self._folder.rmdir()
            message = _("The store {path} is in use. Close every other 10 Pigs window and server, and recover again.")
            raise Refusal(message.format(path=self._path)) from error

    @contextmanager
    def new_store(self, copy: Path | None) -> Iterator[Store]:
        """It starts as `copy`, or empty, and takes the store's place only once it is whole."""
        shutil.rmtree(self._building, ignore_errors=True)
        try:
            self._building.mkdir()
            fresh = self._building / STORE_FILE
            if copy:
                with copy.open("rb") as source, replacing(fresh) as target:
                    shutil.copyfileobj(source, target)
            with closing(Sqlite(fresh)) as database:
                migrate(database)  # `Store` would make a needless copy before migrating
            with Store(self._building) as store:
                yield store
                store.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # raises on a full disk, as closing does not
            fresh.replace(self._path)
        finally:
            shutil.rmtree(self._building, ignore_errors=True)

    def close(self, now: datetime) -> Path | None:
        """Returns where the damaged file now is, if there was one."""
        shutil.rmtree(self._building, ignore_errors=True)
        Copies.beside(self._path).damage_mark.unlink(missing_ok=True)
        if not any(self._folder.iterdir()):
            self._folder.rmdir()
            return None
        names = (self._path.with_name(f"{self._path.stem}-damaged-{now.date()}-{number}") for number in count(1))
        return self._folder.rename(next(name for name in names if not name.exists())) / self._path.name
