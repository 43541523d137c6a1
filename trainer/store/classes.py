"""The classes. Children, settings, the code and the PIN belong to a class's id, so a new name changes nothing else."""

from collections.abc import Iterable
from datetime import datetime
from itertools import chain, count
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.store.database import Database
from trainer.store.metadata import CODE, OF_A_CLASS, PIN, Metadata, of_class
from trainer.store.names import LONGEST_NAME, class_likeness, clean_name, name_key, sort_key
from trainer.store.ownership import HERE, stamp_of_change
from trainer.store.stamps import new_id, stamp


class SchoolClass(NamedTuple):
    name: str
    children: int
    archived: bool
    id: str


class ClassRow(NamedTuple):
    """A class as a backup holds it."""

    id: str
    name: str
    name_changed: int = 0
    archived: int = 0
    archived_changed: int = 0
    enrolled_by: str = HERE


class ClassExists(Refusal):
    """The new name is another class's. A grown-up must agree before that class is joined or replaced."""


class Spellings:
    """Maps a typed name such as `1-b` to the stored `1B`. A name that is stored exactly always means that class."""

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

    def with_id(self, class_id: str) -> SchoolClass | None:
        return next(iter(self._where("id = ?", class_id)), None)

    def name_of(self, class_id: str) -> str:
        """Its present name. A dialog should hold a class's id, since the class may be renamed while it is open."""
        if row := self.row(class_id):
            return row.name
        raise Refusal(_("This class has been removed."))

    def row(self, class_id: str) -> ClassRow | None:
        return next(iter(self._rows("id = ?", class_id)), None)

    def rows(self) -> list[ClassRow]:
        return self._rows("1 = 1")

    def spellings(self) -> Spellings:
        """If `1B` and `1-B` both exist, a typed `1 b` means the one with more children."""
        return Spellings(each.name for each in sorted(self.all(), key=lambda each: (each.archived, -each.children)))

    def meant(self, typed: str) -> str:
        """`1 b` means the class that is spelt `1B`, if there is one."""
        name = clean_name(typed)
        return row.name if (row := self._named(name)) else self.spellings().of(name)

    def free_name(self, name: str) -> str:
        """`1B`, or `1B (2)` if there is a 1B."""
        numbered = (f"{name[: LONGEST_NAME - 10].strip()} ({number})" for number in count(2))
        return next(each for each in chain([name], numbered) if not self._named(each))

    def to_join(self, typed: str | None, as_spelt: bool = False) -> str | None:
        """The name of the class that a child is about to join, made if it is new."""
        row = self.row_to_join(typed, as_spelt)
        return row.name if row else None

    def row_to_join(self, typed: str | None, as_spelt: bool = False) -> ClassRow | None:
        if not name_key(typed or ""):
            return None
        name = clean_name(typed or "") if as_spelt else self.meant(typed or "")
        row = self._named(name) or self._insert(name_key(name), ClassRow(new_id(12), name))
        if row.archived:
            raise _archived(row.name)
        return row

    def insert_unnamed(self, row: ClassRow) -> None:
        """Under a placeholder key, so that no name can clash. `set_name` must follow in the same transaction."""
        self._insert(_unnamed(row.id), row)

    def free_its_name(self, class_id: str) -> None:
        """Lets another class take this one's name. `set_name` must follow in the same transaction."""
        self._database.run("UPDATE classes SET class_key = ? WHERE id = ?", _unnamed(class_id), class_id)

    def set_name(self, class_id: str, name: str, when: int) -> None:
        change = "UPDATE classes SET class_key = ?, name = ?, name_changed = ? WHERE id = ?"
        self._database.run(change, name_key(name), name, when, class_id)

    def rename(self, old: str, new: str, now: datetime, pour: bool = False) -> None:
        """Without `pour`, a name that is taken raises `ClassExists`.

        With it, the children join the other class and take its settings, code and PIN. If the other class has no
        children, it is dropped instead, with its settings, code and PIN.
        """
        new = clean_name(new)
        with self._database.writing():
            this, other = self.find(old), self.get(self.meant(new))
            if other and other.id != this.id:
                self._check_may_take_name(this, other, pour)
                if other.children:
                    self._pour(this.id, other.id, now)
                    return
                self.drop(other.id)  # even if it is only spelt alike, or new children would be put into it
            last, owner = self._database.rows("SELECT name_changed, enrolled_by FROM classes WHERE id = ?", this.id)[0]
            self.set_name(this.id, new, stamp_of_change(owner, last, now))

    def archive(self, name: str, now: datetime) -> None:
        """Its children leave the pickers and lists, and its code opens nothing. All their work stays."""
        self._archive(name, True, now)

    def unarchive(self, name: str, now: datetime) -> None:
        self._archive(name, False, now)

    def set_archived(self, class_id: str, archived: bool, when: int) -> None:
        change = "UPDATE classes SET archived = ?, archived_changed = ? WHERE id = ?"
        self._database.run(change, archived, when, class_id)

    def drop(self, class_id: str) -> None:
        """Deletes an empty class, with its settings, code and PIN."""
        self._database.run("DELETE FROM classes WHERE id = ?", class_id)
        self._database.run("DELETE FROM settings WHERE scope = 'class' AND owner = ?", class_id)
        for kind in OF_A_CLASS:
            self._metadata.drop(of_class(kind, class_id))

    def change_id(self, old: str, new: str) -> None:
        self._database.run("UPDATE classes SET id = ? WHERE id = ?", new, old)
        self._database.run("UPDATE learners SET class_id = ? WHERE class_id = ?", new, old)
        self._database.run("UPDATE settings SET owner = ? WHERE scope = 'class' AND owner = ?", new, old)
        for kind in OF_A_CLASS:
            if value := self._metadata.get(of_class(kind, old)):
                self._metadata.put(of_class(kind, new), value)
                self._metadata.drop(of_class(kind, old))

    def _check_may_take_name(self, this: SchoolClass, other: SchoolClass, pour: bool) -> None:
        if other.children and other.archived:
            raise _archived(other.name)
        if other.children:
            message = _(
                "There is already a class {new}. The children of {old} would join it and take its settings, code"
                " and PIN."
            )
        else:
            message = _("There is already a class {new}, with no children. Its settings, code and PIN would be lost.")
        if not pour and (other.children or self._has_anything(other.id)):
            raise ClassExists(message.format(old=this.name, new=other.name))

    def _has_anything(self, class_id: str) -> bool:
        chosen = "SELECT 1 FROM settings WHERE scope = 'class' AND owner = ? AND value IS NOT NULL"
        has_access = any(self._metadata.get(of_class(kind, class_id)) for kind in (PIN, CODE))
        return has_access or bool(self._database.row(chosen, class_id))

    def _pour(self, source: str, target: str, now: datetime) -> None:
        members = self._database.rows("SELECT id, enrolled_by, class_changed FROM learners WHERE class_id = ?", source)
        moves = [(target, stamp_of_change(owner, last, now), child) for child, owner, last in members]
        self._database.run_many("UPDATE learners SET class_id = ?, class_changed = ? WHERE id = ?", moves)
        self.drop(source)

    def _archive(self, name: str, archived: bool, now: datetime) -> None:
        with self._database.writing():
            class_id = self.find(name).id
            last = self._database.value("SELECT archived_changed FROM classes WHERE id = ?", class_id)
            self.set_archived(class_id, archived, stamp(now, last, choice=True))

    def _insert(self, key: str, row: ClassRow) -> ClassRow:
        self._database.run("INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?, ?)", key, *row)
        return row

    def _named(self, name: str) -> ClassRow | None:
        return next(iter(self._rows("class_key = ?", name_key(name))), None)

    def _rows(self, condition: str, *parameters: object) -> list[ClassRow]:
        select = f"SELECT {', '.join(ClassRow._fields)} FROM classes WHERE {condition}"
        return sorted(map(ClassRow._make, self._database.rows(select, *parameters)))

    def _where(self, condition: str, *parameters: object) -> list[SchoolClass]:
        size = "SELECT COUNT(*) FROM learners WHERE class_id = classes.id"
        rows = self._database.rows(f"SELECT name, ({size}), archived, id FROM classes WHERE {condition}", *parameters)
        found = (SchoolClass(name, children, bool(archived), class_id) for name, children, archived, class_id in rows)
        return sorted(found, key=lambda each: sort_key(each.name))


def _unnamed(class_id: str) -> str:
    """A placeholder key that cannot clash, since no name's key starts with a space."""
    return f" {class_id}"


def _archived(name: str) -> Refusal:
    return Refusal(_("The class {name} is archived. Bring it back or rename it first.").format(name=name))
