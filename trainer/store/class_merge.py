"""The classes of a backup, merged into this store's. A class is known by its id, whatever it is called."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from content.i18n import _
from trainer.store import Store
from trainer.store.classes import ClassRow
from trainer.store.ownership import HERE, OURS, UNKNOWN, Authority, Trust, set_owner
from trainer.store.settings_merge import Subject
from trainer.store.stamps import is_later


class ClassMerge:
    """Use it inside `writing()`: `match`, then `class_for` each child who is placed, then `finish`."""

    def __init__(self, store: Store, rows: Sequence[ClassRow], authority: Authority, now: datetime) -> None:
        self._store, self._classes, self._authority, self._now = store, store.classes, authority, now
        self._rows = {row.id: row for row in rows}
        self._is_rescue = authority.trust is Trust.RESCUE
        self._naming: dict[str, tuple[str | None, ClassRow]] = {}  # for `finish`, by id: the old name and the new row
        self.subjects: dict[str, Subject] = {}  # by the id in the file
        self.changes: list[str] = []
        self.withheld: set[str] = set()

    def match(self, members: Mapping[str, set[str]]) -> None:
        """Finds the file's classes in this store. `members` has each one's children, by their ids here."""
        authority = self._authority
        for row in self._rows.values():
            if ours := self._classes.row(row.id) or self._same_under_another_id(row, members.get(row.id, set())):
                self._update(row, ours)
            elif authority.is_move or self._is_rescue:  # even a class without children comes along
                self._insert(row)

    def class_for(self, class_id: str | None, childs_owner: str) -> str | None:
        """The id here of a class in the file, made if it is new. A family cannot add a child to the school's class."""
        if class_id is None:
            return None
        subject = self.subjects.get(class_id) or self._insert(self._rows[class_id])
        is_barred = subject.enrolled_by == HERE and childs_owner not in OURS and not self._authority.is_own
        return None if is_barred else subject.id

    def finish(self) -> None:
        """Names come last and all at once, since 1A can become 2A only after 2A has become 3A."""
        if self._is_rescue and self._rows:
            kept = {subject.id for subject in self.subjects.values()}
            for each in self._classes.all():
                if not each.children and each.id not in kept:
                    self._classes.drop(each.id)
        for class_id in self._naming:
            self._classes.free_its_name(class_id)
        for class_id, (old, row) in self._naming.items():
            self._drop_if_superseded(row.name)
            name = self._classes.free_name(row.name)
            # A stand-in name gets an earlier stamp, so that the next restore tries the real name again.
            self._classes.set_name(class_id, name, row.name_changed - (name != row.name))
            if old is None and name != row.name:
                message = _("There is another class {name} here, so this one is called {new}.")
                self.changes.append(message.format(name=row.name, new=name))
            elif old not in (None, name):
                self.changes.append(_("The class {old} is now called {new}.").format(old=old, new=name))

    def _same_under_another_id(self, row: ClassRow, members: set[str]) -> ClassRow | None:
        """Before format 3, a restore went by a class's name, so two stores may have two ids for one class."""
        if not (found := self._classes.get(row.name)) or found.id in self._rows:
            return None
        ours = self._classes.row(found.id)
        if self._authority.origin.purpose is None:
            return ours
        has_one_of_them = any(child.id in members for child in self._store.learners.of_class(found.id))
        return ours if ours and ours.enrolled_by == UNKNOWN and has_one_of_them else None

    def _insert(self, row: ClassRow) -> Subject:
        owner = self._authority.owner_of_new(row.enrolled_by)
        self._classes.insert_unnamed(row._replace(enrolled_by=owner))
        self._naming[row.id] = None, row
        self.subjects[row.id] = Subject(row.id, owner, row.enrolled_by, has_say=True, was_enrolled_by=None)
        return self.subjects[row.id]

    def _update(self, row: ClassRow, ours: ClassRow) -> None:
        authority = self._authority
        has_say = authority.has_say(row.enrolled_by, ours.enrolled_by)
        owner = authority.owner_after(row.enrolled_by, ours.enrolled_by, has_say)
        if has_say and ours.id != row.id and authority.origin.stores:
            self._classes.change_id(ours.id, row.id)
            ours = ours._replace(id=row.id)
        if owner != ours.enrolled_by:
            set_owner(self._store.database, "class", ours.id, owner)
        self.subjects[row.id] = Subject(ours.id, owner, row.enrolled_by, has_say, ours.enrolled_by)
        if self._is_rescue or is_later(row.name_changed, ours.name_changed, self._now):
            if has_say:
                self._naming[ours.id] = ours.name, row
            elif authority.claims(row.enrolled_by) and row.name != ours.name:
                self.withheld.add(_("Class {name}").format(name=ours.name))
        # A child whose class the school has archived must not vanish at home.
        if has_say and authority.is_own and is_later(row.archived_changed, ours.archived_changed, self._now):
            self._classes.set_archived(ours.id, bool(row.archived), row.archived_changed)
            if row.archived != ours.archived:
                message = _("The class {name} is archived.") if row.archived else _("The class {name} is back.")
                self.changes.append(message.format(name=ours.name))

    def _drop_if_superseded(self, name: str) -> None:
        """Drops the same school's earlier class of this name, if no child here is still in it."""
        if (other := self._classes.get(name)) and not other.children:
            row = self._classes.row(other.id)
            if row and row.enrolled_by in self._authority.origin.stores and row.id not in self._rows:
                self._classes.drop(other.id)
