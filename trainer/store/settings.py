"""The values that grown-ups have chosen, for a child or for a class."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from content.settings import SettingValue
from trainer.store.database import Database
from trainer.store.names import name_key
from trainer.store.stamps import stamp


class SettingRow(NamedTuple):
    """A choice as a backup holds it."""

    scope: str
    owner: str
    key: str
    value: str | None  # JSON; None once it was taken back
    changed: int


class Owner(NamedTuple):
    scope: Literal["learner", "class"]
    key: str

    @classmethod
    def learner(cls, learner_id: str) -> "Owner":
        return cls("learner", learner_id)

    @classmethod
    def of_class(cls, class_name: str) -> "Owner":
        return cls("class", name_key(class_name))


class ChosenSettings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, owner: Owner) -> dict[str, SettingValue]:
        chosen = "SELECT key, value FROM settings WHERE scope = ? AND owner = ? AND value IS NOT NULL"
        return {key: json.loads(value) for key, value in self._database.rows(chosen, *owner)}

    def choose(self, owner: Owner, values: Mapping[str, SettingValue], now: datetime) -> None:
        with self._database.writing():
            for key, value in values.items():
                self._write(owner, key, json.dumps(value), now)

    def clear(self, owner: Owner, key: str, now: datetime) -> None:
        with self._database.writing():
            self._write(owner, key, None, now)

    def row(self, scope: str, owner: str, key: str) -> SettingRow | None:
        select = "SELECT value, changed FROM settings WHERE scope = ? AND owner = ? AND key = ?"
        found = self._database.row(select, scope, owner, key)
        return SettingRow(scope, owner, key, *found) if found else None

    def put(self, row: SettingRow) -> None:
        self._database.run(
            "INSERT INTO settings VALUES (?, ?, ?, ?, ?) ON CONFLICT (scope, owner, key)"
            " DO UPDATE SET value = excluded.value, changed = excluded.changed",
            *row,
        )

    def _write(self, owner: Owner, key: str, value: str | None, now: datetime) -> None:
        last = self.row(*owner, key)
        self.put(SettingRow(*owner, key, value, stamp(now, last.changed if last else None, choice=True)))
