"""The only place with SQL."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from content.errors import Refusal
from content.words import _
from trainer.store.answers import Answers
from trainer.store.database import Database
from trainer.store.events import Events
from trainer.store.house import House
from trainer.store.learners import Learners
from trainer.store.migrate import migrate
from trainer.store.settings import ChosenSettings
from trainer.store.sittings import Sittings
from trainer.store.sqlite import Sqlite

STORE_FILE = "tenpigs.sqlite3"


class Store:
    """One connection, for one thread."""

    def __init__(self, home: Path, url: str | None = None, patience: float = 30.0) -> None:
        """`patience` is how many seconds to wait for another writer."""
        self.home, self.url = home, url
        self.database = _connect(home, url, patience)
        try:
            migrate(self.database)
        except BaseException:
            self.database.close()
            raise
        self.learners = Learners(self.database)
        self.settings = ChosenSettings(self.database)
        self.sittings = Sittings(self.database)
        self.answers = Answers(self.database)
        self.events = Events(self.database)
        self.house = House(self.database)

    def writing(self) -> AbstractContextManager[None]:
        return self.database.writing()

    def reading(self) -> AbstractContextManager[None]:
        return self.database.reading()

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def _connect(home: Path, url: str | None, patience: float) -> Database:
    if not url:
        return _open_file(home / STORE_FILE, patience)
    if url.startswith("sqlite:///"):
        return _open_file(Path(url.removeprefix("sqlite:///")), patience)
    if not url.startswith(("postgresql://", "postgres://")):
        raise Refusal(_("A database address starts with postgresql:// or sqlite:///."))
    try:
        from trainer.store.postgres import Postgres
    except ImportError:
        raise Refusal(
            _('PostgreSQL needs an extra. In the project\'s folder, run: pip install ".[postgres]"')
        ) from None
    return Postgres(url, patience)


def _open_file(path: Path, patience: float) -> Sqlite:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("Cannot use the folder {path}: {cause}.")
        raise Refusal(message.format(path=path.parent, cause=error.strerror)) from error
    return Sqlite(path, patience)
