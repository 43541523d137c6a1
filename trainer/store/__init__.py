"""The only package with SQL. A damaged store is refused on opening, and never started afresh."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Self

from content.errors import Refusal
from content.i18n import _
from trainer.store.answers import Answers
from trainer.store.classes import Classes
from trainer.store.copies import Copies
from trainer.store.database import TIMEOUT, Database
from trainer.store.errors import NoRoom, StoreDamaged
from trainer.store.event_log import Events
from trainer.store.learners import Learners
from trainer.store.metadata import Metadata
from trainer.store.migrate import MIGRATIONS, known_format, migrate
from trainer.store.ownership import ensure_store_id
from trainer.store.results import Results
from trainer.store.settings import ChosenSettings
from trainer.store.sittings import Sittings
from trainer.store.sqlite import Sqlite, damaged, is_cut_off
from trainer.store.stamps import local_now
from trainer.system.atomic import protect
from trainer.system.extras import install_command

STORE_FILE = "tenpigs.sqlite3"


class Store:
    """The tables of one database. Each thread that uses it gets a connection of its own."""

    database: Database

    def __init__(self, home: Path, url: str | None = None, timeout: float = TIMEOUT, only_reads: bool = False) -> None:
        """`timeout` is how many seconds to wait for another writer. With `only_reads`, it opens on a full disk too."""
        self.home, self.url = home, url
        path = store_file(home, url)
        try:
            self._open(timeout)
        except NoRoom:
            if not (only_reads and path and path.exists()):
                raise
            self.database, self.copies = _open_on_full_disk(path, timeout), Copies.beside(path)
        protect(self.copies.folder, *([mirror_of(path), *files_of(path)] if path else []))
        self._use_tables(path and mirror_of(path))
        if path:
            with suppress(OSError):
                self.copies.folder.mkdir(exist_ok=True)  # marks the store as used; see `_was_used`
            with suppress(Refusal):
                self.metadata.update_mirror()

    def _open(self, timeout: float) -> None:
        self.database, self.copies = _connect(self.home, self.url, timeout)
        try:
            migrate(self.database, before_change=self._copy_before_upgrade)
            complete_metadata(self.database)
        except BaseException:
            self.database.close()
            raise

    def _use_tables(self, mirror: Path | None) -> None:
        self.metadata = Metadata(self.database, mirror)
        self.classes = Classes(self.database, self.metadata)
        self.learners = Learners(self.database, self.classes)
        self.settings = ChosenSettings(self.database)
        self.sittings = Sittings(self.database)
        self._use_work(self.database)

    def _use_work(self, database: Database) -> None:
        self.answers = Answers(database)
        self.events = Events(database)
        self.results = Results(database)

    def with_work_from(self, database: Database) -> Self:
        """The same children and settings, with the answers and events of another database."""
        view = copy(self)
        view._use_work(database)
        return view

    def _copy_before_upgrade(self) -> None:
        self.copies.make_before_upgrade(self.database, local_now().date())

    def writing(self, dry_run: bool = False) -> AbstractContextManager[None]:
        return self._dry_run() if dry_run else self.database.writing()

    @contextmanager
    def _dry_run(self) -> Iterator[None]:
        try:
            with self.database.rolled_back():
                yield
        finally:
            self.metadata.update_mirror()  # it is a file, so the rollback has not reached it

    def reading(self) -> AbstractContextManager[None]:
        return self.database.reading()

    def cached_reads(self) -> AbstractContextManager[None]:
        return self.database.cached_reads()

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def complete_metadata(database: Database) -> None:
    """The steps of an upgrade that SQL cannot express. A second call writes nothing."""
    metadata = Metadata(database)
    ensure_store_id(database, metadata)
    metadata.key_by_class_id()


def store_file(home: Path, url: str | None) -> Path | None:
    """None for a database on a server."""
    if not url:
        return home / STORE_FILE
    if url.startswith("sqlite:///") and (path := Path(url.removeprefix("sqlite:///"))).name:
        return path
    if url.startswith(("postgresql://", "postgres://")):
        return None
    raise Refusal(_("A database address starts with postgresql:// or sqlite:///."))


def files_of(path: Path) -> list[Path]:
    """SQLite's own files, the store itself last."""
    return [path.with_name(path.name + ending) for ending in ("-shm", "-journal", "-wal", "")]


def mirror_of(path: Path) -> Path:
    """The file in which `Metadata` keeps a second copy of the PINs and codes."""
    return path.with_name(f"{path.stem}-access.json")


def recovery_folder_of(path: Path) -> Path:
    """The folder of a recovery that is under way."""
    return path.with_name(f"{path.stem}-recovering")


def _connect(home: Path, url: str | None, timeout: float) -> tuple[Database, Copies]:
    if path := store_file(home, url):
        copies = Copies.beside(path)
        return _open_file(path, copies, timeout), copies
    try:
        from trainer.store.postgres import Postgres
    except ImportError:
        message = _("PostgreSQL needs an extra. In the project's folder, run: {command}")
        raise Refusal(message.format(command=install_command("postgres"))) from None
    database = Postgres(url or "", timeout)
    return database, Copies(home / f"postgresql-{database.label}-copies")


def _open_file(path: Path, copies: Copies, timeout: float) -> Sqlite:
    used_before = _was_used(path, copies)
    if used_before and (is_cut_off(path) or copies.damage_mark.exists()):
        raise damaged(path)
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(Sqlite(path, timeout)))
        if used_before and not database.has_table("formats"):
            raise damaged(path)
        on_failure.pop_all()
    return database


def _open_on_full_disk(path: Path, timeout: float) -> Sqlite:
    with ExitStack() as on_failure:
        database = on_failure.enter_context(closing(Sqlite(path, timeout, alone=True)))
        if known_format(database) < len(MIGRATIONS):
            database.move_into_memory()
            migrate(database)
            complete_metadata(database)
        on_failure.pop_all()
    return database


def _was_used(path: Path, copies: Copies) -> bool:
    """Whether a store was here before, as its folder of copies shows. SQLite would take an emptied file for new."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if recovery_folder_of(path).exists():
            raise StoreDamaged(_("The recovery of the store {path} is not finished.").format(path=path))
        if path.exists():
            return copies.folder.exists()
    except OSError as error:
        message = _("Cannot use the folder {path}: {cause}.")
        raise Refusal(message.format(path=path.parent, cause=error.strerror)) from error
    if copies.all():
        raise StoreDamaged(_("The store {path} is missing.").format(path=path))
    with suppress(OSError):
        copies.folder.rmdir()
    return False
