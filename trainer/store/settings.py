"""The values that grown-ups have chosen, for a child or for a class."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from content.settings import SettingValue
from trainer.store.database import Database
from trainer.store.stamps import stamp


class SettingRow(NamedTuple):
    """A choice as a backup holds it."""

    scope: str
    owner: str  # the child's or the class's id
    key: str
    value: str | None  # JSON; None once it was taken back
    changed: int
    received: int = 0  # from the store that enrolled the child or class, not chosen here
    inherited: int = 0  # chosen before a move, or under an earlier format


class Holder(NamedTuple):
    """The child or the class that a setting is for."""

    scope: Literal["learner", "class"]
    key: str

    @classmethod
    def learner(cls, learner_id: str) -> "Holder":
        return cls("learner", learner_id)

    @classmethod
    def of_class(cls, class_id: str) -> "Holder":
        return cls("class", class_id)


class Values(NamedTuple):
    received: dict[str, SettingValue]  # from the store that enrolled the child or class
    own: dict[str, SettingValue]


class ChosenSettings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, holder: Holder) -> Values:
        select = "SELECT key, value, received FROM settings WHERE scope = ? AND owner = ? AND value IS NOT NULL"
        values = Values({}, {})
        for key, value, received in self._database.rows(select, *holder):
            (values.received if received else values.own)[key] = json.loads(value)
        return values

    def choose(self, holder: Holder, values: Mapping[str, SettingValue], now: datetime) -> None:
        with self._database.writing():
            for key, value in values.items():
                self._write(holder, key, json.dumps(value), now)

    def clear(self, holder: Holder, key: str, now: datetime) -> None:
        with self._database.writing():
            self._write(holder, key, None, now)

    def rows(self) -> list[SettingRow]:
        select = f"SELECT {', '.join(SettingRow._fields)} FROM settings ORDER BY changed"
        return list(map(SettingRow._make, self._database.rows(select)))

    def row(self, like: SettingRow) -> SettingRow | None:
        """The stored row that `put(like)` would replace."""
        same = "scope = ? AND owner = ? AND key = ? AND received = ?"
        select = f"SELECT {', '.join(SettingRow._fields)} FROM settings WHERE {same}"
        found = self._database.row(select, *like[:3], like.received)
        return SettingRow._make(found) if found else None

    def value(self, like: SettingRow) -> str | None:
        """The JSON value for `like`'s holder and key: the one chosen here, or else the one received."""
        same = "scope = ? AND owner = ? AND key = ? AND value IS NOT NULL"
        found: str | None = self._database.value(
            f"SELECT value FROM settings WHERE {same} ORDER BY received", *like[:3]
        )
        return found

    def put(self, row: SettingRow) -> None:
        self._database.run(
            "INSERT INTO settings VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (scope, owner, key, received)"
            " DO UPDATE SET value = excluded.value, changed = excluded.changed, inherited = excluded.inherited",
            *row,
        )

    def _write(self, holder: Holder, key: str, value: str | None, now: datetime) -> None:
        last = self.row(row := SettingRow(*holder, key, value, changed=0))
        self.put(row._replace(changed=stamp(now, last.changed if last else None, choice=True)))
