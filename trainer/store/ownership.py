"""Which store may change what.

Any store may add a child's work. The name, class, settings and tasks come only from the store that enrolled the child.
"""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from trainer.store.database import Database
from trainer.store.metadata import Metadata
from trainer.store.stamps import new_id, stamp

# A child's or a class's `enrolled_by` is another store's id, or one of these.
HERE = "here"  # in a backup, the store that made it
UNKNOWN = ""  # formats 1 and 2 recorded no owner; treated as HERE until a school's homework arrives
ELSEWHERE = "elsewhere"  # a school whose files are of format 1 or 2
OURS = (HERE, UNKNOWN)

STORE_IDS = "store-ids"  # in `Metadata`


class Purpose(StrEnum):
    STORE = "store"  # everything that the store held
    CHILDREN = "children"
    HOMEWORK = "homework"


class Origin(NamedTuple):
    """Who made a backup, and what for. It is empty for formats 1 and 2."""

    stores: tuple[str, ...] = ()  # the maker's `store_ids`
    purpose: Purpose | None = None


class Trust(StrEnum):
    """How far a restore is told to trust a file."""

    AS_IT_SAYS = "as-it-says"  # go by its `Origin`
    SCHOOL = "school"  # its children were enrolled where it was made
    MOVED = "moved"  # this store takes the place of the one that made it
    RESCUE = "rescue"  # it is this store's damaged file, and newer than all that is here


def store_ids(metadata: Metadata) -> tuple[str, ...]:
    """This store's own id, and then those of the stores that were moved into it."""
    return tuple((metadata.get(STORE_IDS) or "").split())


def ensure_store_id(database: Database, metadata: Metadata) -> None:
    if not store_ids(metadata):
        with database.writing():
            metadata.put(STORE_IDS, " ".join(store_ids(metadata)) or new_id(16))


def stamp_of_change(enrolled_by: str, last: int, now: datetime) -> int:
    """For a new name or class. A change at home keeps the old stamp, so the school's next change replaces it."""
    return stamp(now, last, choice=True) if enrolled_by in OURS else last


def set_owner(database: Database, scope: str, subject_id: str, owner: str) -> None:
    """`scope` is `learner` or `class`. When this store becomes the owner, settings from the earlier one are dropped."""
    table = "learners" if scope == "learner" else "classes"
    database.run(f"UPDATE {table} SET enrolled_by = ? WHERE id = ?", owner, subject_id)
    if owner == HERE:
        database.run("DELETE FROM settings WHERE scope = ? AND owner = ? AND received = 1", scope, subject_id)


class Authority:
    """What one file may change in this store. Make it inside `writing()`, before anything of the file is merged.

    In its methods, `theirs` is a child's or a class's `enrolled_by` in the file, and `ours` is that in this store.
    """

    def __init__(self, database: Database, metadata: Metadata, origin: Origin, trust: Trust) -> None:
        self._database, self._metadata = database, metadata
        self.origin, self.trust = origin, trust
        self._ids = store_ids(metadata)
        is_empty = not database.row("SELECT 1 FROM learners LIMIT 1")
        may_be_whole = origin.purpose in (Purpose.STORE, None)
        self.is_move = trust is Trust.MOVED or (trust is Trust.AS_IT_SAYS and is_empty and may_be_whole)
        self.was_made_here = trust is Trust.RESCUE or (bool(origin.stores) and origin.stores[0] == self._ids[0])
        # Made by this store, or by one whose place it has taken.
        self.is_own = self.is_move or self.was_made_here or any(maker in self._ids for maker in origin.stores[:1])

    def take_over(self) -> None:
        """For a move: what the file's store owned is owned here from now on."""
        self._ids = tuple(dict.fromkeys(self._ids + self.origin.stores))
        self._metadata.put(STORE_IDS, " ".join(self._ids))
        for store in self.origin.stores:
            for scope, table in (("learner", "learners"), ("class", "classes")):
                for (subject,) in self._database.rows(f"SELECT id FROM {table} WHERE enrolled_by = ?", store):
                    self._database.run(
                        "INSERT INTO settings SELECT scope, owner, key, value, changed, 0, 1 FROM settings AS sent"
                        " WHERE scope = ? AND owner = ? AND received = 1 ON CONFLICT DO NOTHING",
                        *(scope, subject),
                    )
                    set_owner(self._database, scope, subject, HERE)

    def claims(self, theirs: str) -> bool:
        """Whether the file's store regards itself as the owner."""
        return theirs in OURS

    def has_say(self, theirs: str, ours: str, in_no_class: bool = False, is_merged_into_pupil: bool = False) -> bool:
        """Whether the file may change the name, class, settings and tasks of a child or a class that is here already.

        A school may adopt a family's child who is `in_no_class` here: by sending homework for the child, or by
        sending a file in which the child `is_merged_into_pupil`.
        """
        if self.trust is Trust.RESCUE:
            return True
        if self.is_own:
            return self.claims(theirs) or ours not in OURS
        if not self.claims(theirs):
            return False
        if self.trust is Trust.SCHOOL or ours == ELSEWHERE or ours in self.origin.stores:
            return True
        if self.origin.purpose is Purpose.HOMEWORK:
            return ours != HERE or in_no_class
        return in_no_class and is_merged_into_pupil and bool(self.origin.stores)

    def owner_of_new(self, theirs: str) -> str:
        """The `enrolled_by` to store for a child or a class that is new here."""
        if theirs in self._ids:
            return HERE
        if self.is_own or not self.claims(theirs):
            return theirs
        return next(iter(self.origin.stores), ELSEWHERE if self.trust is Trust.SCHOOL else UNKNOWN)

    def owner_after(self, theirs: str, ours: str, has_say: bool) -> str:
        """The `enrolled_by` to store for a child or a class that is here already."""
        if self.trust is Trust.RESCUE:
            return theirs or ours
        if self.trust is Trust.MOVED and self.claims(theirs):
            return HERE
        if self.is_own or not has_say:
            return HERE if ours == UNKNOWN and theirs in self._ids else ours
        is_as_before = ours in self.origin.stores or (ours not in OURS and not self.origin.stores)
        return ours if is_as_before else self.owner_of_new(theirs)
