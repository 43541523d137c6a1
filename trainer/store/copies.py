"""The automatic copies: whole SQLite stores in a folder called `copies`."""

from contextlib import closing
from pathlib import Path

from trainer.store.database import Database
from trainer.store.erasing import erase, removed_ids
from trainer.store.errors import StoreDamaged
from trainer.store.sqlite import Sqlite

PATIENCE = 30.0


class Copies:
    def __init__(self, database: Database, home: Path) -> None:
        self._database = database
        self._folder = home / "copies"

    def clear_removed(self) -> None:
        removed = removed_ids(self._database)
        for path in self._folder.glob("*.sqlite3"):
            try:
                _clear(path, removed)
            except StoreDamaged:
                path.unlink()  # it can be neither cleared nor used


def _clear(path: Path, removed: set[str]) -> None:
    with closing(Sqlite(path, PATIENCE)) as copy:
        if found := removed.intersection(learner_id for (learner_id,) in copy.rows("SELECT id FROM learners")):
            with copy.writing():
                for learner_id in found:
                    erase(copy, learner_id)
            copy.scrub()
