"""The classes. Each has children, settings, a code and perhaps a PIN, and a new name takes them all along."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.store.database import Database
from trainer.store.metadata import CODES, GUESSES, PIN, Metadata, of_class
from trainer.store.names import class_likeness, clean_name, name_key, sort_key
from trainer.store.stamps import new_id, stamp


class SchoolClass(NamedTuple):
    name: str
    children: int
    archived: bool


class ClassRow(NamedTuple):
    """A class as a backup holds it."""

    id: str
    name: str
    name_changed: int = 0
    archived: int = 0
    archived_changed: int = 0


class ClassExists(Refusal):
    """The new name is another class's. Only a grown-up can say that the two are to be one."""


class Spellings:
    """Gives each class one name. Look-alikes that are already stored apart keep their own."""

    def __init__(self, stored: Iterable[str]) -> None:
        self._exact = {name_key(name): name for name in stored}
        self._alike = {class_likeness(name): name for name in reversed(self._exact.values())}

    def of(self, typed: str) -> str:
        """The class that is meant. A new one keeps the spelling in which it first comes."""
        return self._exact.get(name_key(typed)) or self._alike.setdefault(class_likeness(typed), typed)


class Classes:
    def __init__(self, database: Database, metadata: Metadata) -> None:
        self._database, self._metadata = database, metadata

    def all(self) -> list[SchoolClass]:
        """By name. A class that its last child has left stays until it is removed."""
        return self._where("1 = 1")

    def get(self, name: str) -> SchoolClass | None:
        return next(iter(self._where("class_key = ?", name_key(name))), None)

    def find(self, name: str) -> SchoolClass:
        if found := self.get(clean_name(name)):
            return found
        raise Refusal(_("There is no class called {name}.").format(name=clean_name(name)))

    def row(self, name: str) -> ClassRow | None:
        return next(iter(self._rows("class_key = ?", name_key(name))), None)

    def with_id(self, class_id: str) -> ClassRow | None:
        return next(iter(self._rows("id = ?", class_id)), None)

    def rows(self) -> list[ClassRow]:
        return self._rows("1 = 1")

    def spellings(self) -> Spellings:
        """Among look-alikes, a new spelling means the one with the most children."""
        return Spellings(each.name for each in sorted(self.all(), key=lambda each: (each.archived, -each.children)))

    def meant(self, typed: str) -> str:
        """`1 b` means the class that is spelt `1B`, if there is one."""
        name = clean_name(typed)
        return row.name if (row := self.row(name)) else self.spellings().of(name)

    def to_join(self, typed: str | None, as_spelt: bool = False) -> str | None:
        """The class that a child is about to join, made if it is new."""
        if not name_key(typed or ""):
            return None
        name = clean_name(typed or "") if as_spelt else self.meant(typed or "")
        row = self.row(name) or self.insert(ClassRow(new_id(12), name))
        if row.archived:
            raise _archived(row.name)
        return row.name

    def insert(self, row: ClassRow) -> ClassRow:
        self._database.run("INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?)", name_key(row.name), *row)
        return row

    def rename(self, old: str, new: str, now: datetime, pour: bool = False) -> None:
        """With `pour`, the children may join a class that exists. Its settings, code and PIN then hold for all."""
        new = clean_name(new)
        with self._database.writing():
            old, there = self.find(old).name, self.get(self.meant(new))
            moving = "SELECT MAX(class_changed) FROM learners WHERE class_key = ?"
            last = self._database.value("SELECT name_changed FROM classes WHERE class_key = ?", name_key(old))
            when = stamp(now, max(last, self._database.value(moving, name_key(old)) or 0), choice=True)
            other = there if there and there.name != old else None
            if other and other.children and other.archived:
                raise _archived(other.name)
            if other and other.children and not pour:
                message = _(
                    "There is already a class {new}. The children of {old} would join it and take its settings, code"
                    " and PIN."
                )
                raise ClassExists(message.format(old=old, new=other.name))
            self._database.run("UPDATE learners SET class_changed = ? WHERE class_key = ?", when, name_key(old))
            if other and other.children:
                self._move_children(old, other.name)
                self.drop(old)
                return
            if other:  # emptied, and perhaps a look-alike, which would draw new children away from this one
                self.drop(other.name)
            self.relabel(old, new, when)

    def relabel(self, old: str, new: str, when: int) -> None:
        """Whatever an earlier class left under the new name makes way."""
        old_key, new_key = name_key(old), name_key(new)
        if old_key != new_key:
            self.drop(new)
            self._database.run("UPDATE settings SET owner = ? WHERE scope = 'class' AND owner = ?", new_key, old_key)
            self._hand_over_access(old_key, new_key)
        change = "UPDATE classes SET class_key = ?, name = ?, name_changed = ? WHERE class_key = ?"
        self._database.run(change, new_key, new, when, old_key)
        self._move_children(old, new)

    def archive(self, name: str, now: datetime) -> None:
        """Its children leave the pickers and lists, and its code opens nothing. All their work stays."""
        self._archive(name, True, now)

    def unarchive(self, name: str, now: datetime) -> None:
        self._archive(name, False, now)

    def set_archived(self, name: str, archived: bool, when: int) -> None:
        change = "UPDATE classes SET archived = ?, archived_changed = ? WHERE class_key = ?"
        self._database.run(change, archived, when, name_key(name))

    def drop(self, name: str) -> None:
        """Everything of a class whose children have gone. It works on a copy of format 1 too."""
        key = name_key(name)
        if self._database.has_table("classes"):
            self._database.run("DELETE FROM classes WHERE class_key = ?", key)
        self._database.run("DELETE FROM settings WHERE scope = 'class' AND owner = ?", key)
        self._hand_over_access(key, None)

    def codes(self) -> dict[str, str]:
        """By each class's key."""
        return dict(json.loads(self._metadata.get(CODES) or "{}"))

    def keep_codes(self, codes: dict[str, str]) -> None:
        self._metadata.put(CODES, json.dumps(codes))

    def _archive(self, name: str, archived: bool, now: datetime) -> None:
        with self._database.writing():
            name = self.find(name).name
            last = self._database.value("SELECT archived_changed FROM classes WHERE class_key = ?", name_key(name))
            self.set_archived(name, archived, stamp(now, last, choice=True))

    def _move_children(self, old: str, new: str) -> None:
        move = "UPDATE learners SET class_name = ?, class_key = ? WHERE class_key = ?"
        self._database.run(move, new, name_key(new), name_key(old))

    def _hand_over_access(self, old_key: str, new_key: str | None) -> None:
        codes = self.codes()
        if code := codes.pop(old_key, None):
            self.keep_codes({**codes, new_key: code} if new_key else codes)
        for kind in (PIN, GUESSES):
            if (value := self._metadata.get(of_class(kind, old_key))) is not None:
                self._metadata.drop(of_class(kind, old_key))
                if new_key:
                    self._metadata.put(of_class(kind, new_key), value)

    def _rows(self, condition: str, *parameters: object) -> list[ClassRow]:
        select = f"SELECT {', '.join(ClassRow._fields)} FROM classes WHERE {condition}"
        return sorted(map(ClassRow._make, self._database.rows(select, *parameters)))

    def _where(self, condition: str, *parameters: object) -> list[SchoolClass]:
        size = "SELECT COUNT(*) FROM learners WHERE learners.class_key = classes.class_key"
        select = f"SELECT class_key, name, ({size}), archived FROM classes WHERE {condition}"
        rows = sorted(self._database.rows(select, *parameters), key=lambda row: sort_key(row[1]))
        return [SchoolClass(row[1], row[2], bool(row[3])) for row in rows]


def _archived(name: str) -> Refusal:
    return Refusal(_("The class {name} is archived. Bring it back or rename it first.").format(name=name))
