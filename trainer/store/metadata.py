"""Values that belong to this store and to no child, such as the PIN's hash. Backups leave them out."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from trainer.store.database import Database
from trainer.system.atomic import replacing

PIN, GUESSES, CODE = "pin", "pin-guesses", "class-code"
OF_A_CLASS = (PIN, GUESSES, CODE)
# Formats 1 and 2 had all codes in one JSON object, and each class's PIN under `pin:` and the class's name.
OLD_CODES, _OLD_PIN = "class-codes", f"{PIN}:"


def of_class(kind: str, class_id: str | None) -> str:
    """The key under which a class has its own PIN, code or count of guesses. With None, the whole store's."""
    return kind if class_id is None else f"{kind}/{class_id}"


class Metadata:
    """`mirror` is a small file that always has the latest values, so that a recovery revives no old PIN or code."""

    def __init__(self, database: Database, mirror: Path | None = None) -> None:
        self._database, self._mirror = database, mirror

    def get(self, key: str) -> str | None:
        value = self._database.value("SELECT value FROM house WHERE key = ?", key)
        return None if value is None else str(value)

    def all(self) -> dict[str, str]:
        """Leaves out the counts of wrong guesses, which matter only for minutes."""
        rows = self._database.rows("SELECT key, value FROM house")
        return {key: value for key, value in rows if not key.startswith(GUESSES)}

    def put(self, key: str, value: str) -> None:
        with self._database.writing():
            upsert = "INSERT INTO house VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
            self._database.run(upsert, key, value)
            self.update_mirror()

    def drop(self, key: str) -> None:
        with self._database.writing():
            self._database.run("DELETE FROM house WHERE key = ?", key)
            self.update_mirror()

    def replace_all(self, values: Mapping[str, str]) -> None:
        with self._database.writing():
            self._database.run("DELETE FROM house")
            self._database.run_many("INSERT INTO house VALUES (?, ?)", values.items())
            self.update_mirror()

    def key_by_class_id(self) -> None:
        """Converts the PINs and codes of formats 1 and 2. Not in a migration: an old mirror can bring them back."""
        if not any(key.startswith((OLD_CODES, _OLD_PIN)) for key in self.all()):
            return
        with self._database.writing():
            values, ids = self.all(), {"": ""} | dict(self._database.rows("SELECT class_key, id FROM classes"))
            old = [(PIN, key.removeprefix(_OLD_PIN), values.pop(key)) for key in [*values] if key.startswith(_OLD_PIN)]
            with suppress(ValueError, AttributeError):  # read off a damaged page
                old += [(CODE, key, str(code)) for key, code in json.loads(values.pop(OLD_CODES, "{}")).items()]
            self.replace_all(values | {of_class(kind, ids[key]): value for kind, key, value in old if key in ids})

    def update_mirror(self) -> None:
        if self._mirror is None or read_mirror(self._mirror) == self.all():
            return
        with self._database.writing():
            try:
                with replacing(self._mirror) as file:
                    file.write(json.dumps(self.all()).encode())
            except OSError:
                with suppress(OSError):
                    self._mirror.unlink()  # a stale mirror would bring back an old PIN in a recovery


def read_mirror(path: Path) -> dict[str, str] | None:
    with suppress(OSError, ValueError, AttributeError):
        return {key: str(value) for key, value in json.loads(path.read_bytes()).items()}
    return None
