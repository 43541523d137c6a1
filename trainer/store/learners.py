"""The children. A name is only a label: namesakes are two children."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from content.pigs import HATS, PIGS
from trainer.store.classes import Classes
from trainer.store.database import Database, marks
from trainer.store.names import class_likeness, clean_name, name_key, sort_key
from trainer.store.ownership import HERE, OURS, UNKNOWN, set_owner, stamp_of_change
from trainer.store.stamps import SECOND, drop_caches, new_id, stamp

_NOT_ARCHIVED = "COALESCE(archived, 0) = 0"
_NUMBER = """(
    SELECT CASE WHEN COUNT(*) > 1
        THEN SUM(CASE WHEN (twin.created, twin.id) <= (learners.created, learners.id) THEN 1 ELSE 0 END) ELSE 0 END
    FROM learners AS twin
    WHERE twin.name_key = learners.name_key AND COALESCE(twin.class_id, '') = COALESCE(learners.class_id, '')
)"""


class Learner(NamedTuple):
    id: str
    name: str
    class_name: str | None
    school_id: str | None
    pig: int
    class_id: str | None = None
    number: int = 0  # among those of one name in one class, in the order of their coming; 0 for the only one

    @property
    def label(self) -> str:
        """A namesake has the same number for the grown-ups as on the children's screens."""
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def described(self) -> str:
        return f"{self.label} ({self.class_name})" if self.class_name else self.label


class LearnerRow(NamedTuple):
    """A child as a backup holds them."""

    id: str
    name: str
    name_changed: int
    class_id: str | None
    class_changed: int
    school_id: str | None
    pig: int
    created: int
    enrolled_by: str = HERE


def classes_of(children: Iterable[Learner]) -> list[str]:
    """By name. An empty name comes last, for the children in no class."""
    return sorted({child.class_name or "" for child in children}, key=lambda name: (not name, sort_key(name)))


def only_one(namesakes: Sequence[Learner], name: str) -> Learner | None:
    if len(namesakes) > 1:
        ids = ", ".join(f"{each.id} ({each.class_name})" if each.class_name else each.id for each in namesakes)
        raise Refusal(_("More than one child is called {name}. Use an id: {ids}.").format(name=name, ids=ids))
    return next(iter(namesakes), None)


def is_present(database: Database, learner_id: str) -> bool:
    """Check it before writing work: another window may have removed or merged the child."""
    return bool(database.row("SELECT 1 FROM learners WHERE id = ?", learner_id))


class Learners:
    def __init__(self, database: Database, classes: Classes) -> None:
        self._database, self._classes = database, classes

    def all(self, archived: bool = False) -> list[Learner]:
        """The children of archived classes come only if they are asked for."""
        return self._where("1 = 1" if archived else _NOT_ARCHIVED)

    def in_class(self, class_name: str) -> list[Learner]:
        """With an empty name, the children in no class."""
        return self._where("class_key = ?", key) if (key := name_key(class_name)) else self.of_class("")

    def of_class(self, class_id: str) -> list[Learner]:
        """With an empty id, the children in no class."""
        return self._where("class_id = ?", class_id) if class_id else self._where("class_id IS NULL")

    def named(self, name: str, archived: bool = False) -> list[Learner]:
        return self._where("name_key = ?" if archived else f"name_key = ? AND {_NOT_ARCHIVED}", name_key(name))

    def namesakes(self, name: str, class_name: str | None, renamed: Learner | None = None) -> list[Learner]:
        """The children whom a new or renamed child may duplicate, so that a grown-up can be asked first."""
        if renamed and name_key(renamed.name) == name_key(name):
            return []
        like = class_likeness(class_name or "")
        return [each for each in self.named(name) if not like or class_likeness(each.class_name or "") in (like, "")]

    def get(self, learner_id: str) -> Learner | None:
        """The id of a child who was merged into another gives that other child."""
        condition = "learners.id = COALESCE((SELECT merged_into FROM departed WHERE id = ?), ?)"
        return next(iter(self._where(condition, learner_id, learner_id)), None)

    def lookup(self, name_or_id: str) -> Learner | None:
        name = clean_name(name_or_id)
        if learner := self.get(name):
            return learner
        return only_one(self.named(name) or self.named(name, archived=True), name)

    def find(self, name_or_id: str) -> Learner:
        if learner := self.lookup(name_or_id):
            return learner
        raise Refusal(_("There is no child called {name}.").format(name=clean_name(name_or_id)))

    def classes(self) -> list[str]:
        """Those that children can be picked from."""
        return [each.name for each in self._classes.all() if each.children and not each.archived]

    def find_class(self, class_name: str) -> str:
        """The stored name for one that was typed, perhaps as a look-alike."""
        return self._classes.find(self._classes.meant(class_name)).name

    def add(
        self,
        name: str,
        now: datetime,
        *,
        class_name: str | None = None,
        school_id: str | None = None,
        pig: int | None = None,
        learner_id: str | None = None,
    ) -> Learner:
        """Always a new child, even beside a namesake."""
        name, when = clean_name(name), stamp(now)
        with self._database.writing():
            joined = self._classes.row_to_join(class_name)
            class_id, class_name = (joined.id, joined.name) if joined else (None, None)
            pig = self.free_pigs(name, class_name)[0] if pig is None else pig
            # A class list is added at one moment, and its namesakes must be numbered in its order.
            latest = "SELECT MAX(created) FROM learners WHERE name_key = ? AND created < ?"
            created = stamp(now, after=self._database.value(latest, name_key(name), when + SECOND))
            row = LearnerRow(learner_id or new_id(12), name, when, class_id, when, school_id, pig, created)
            self.insert(row)
            return self._where("learners.id = ?", row.id)[0]

    def insert(self, row: LearnerRow) -> None:
        """The child's class must be here."""
        insert = f"INSERT INTO learners (name_key, {', '.join(row._fields)}) VALUES (?, {marks(len(row))})"
        self._database.run(insert, name_key(row.name), *row)

    def rows(self) -> Iterator[LearnerRow]:
        """Everyone, oldest first, without holding them all in memory."""
        select = f"SELECT {', '.join(LearnerRow._fields)} FROM learners ORDER BY created, id"
        return map(LearnerRow._make, self._database.stream(select))

    def row(self, learner_id: str) -> LearnerRow | None:
        found = self._database.row(f"SELECT {', '.join(LearnerRow._fields)} FROM learners WHERE id = ?", learner_id)
        return LearnerRow._make(found) if found else None

    def free_pigs(self, name: str, class_name: str | None = None) -> list[int]:
        """Every pig, the best choice first: a hat that no namesake wears, then a pig that few others have."""
        namesakes = {learner.pig % HATS for learner in self.named(name)}
        classmates = "class_id = (SELECT id FROM classes WHERE class_key = ?)" if class_name else "class_id IS NULL"
        select = f"SELECT pig, name_key FROM learners WHERE {classmates} LIMIT 200"
        neighbours = self._database.rows(select, *([name_key(class_name)] if class_name else []))
        taken, anywhere, words = Counter(pig for pig, _key in neighbours), self._pigs(), set(name_key(name).split())
        # The picker shows only first names, so classmates who share one should wear different hats.
        alike = {pig % HATS for pig, key in neighbours if not words.isdisjoint(key.split())}
        return sorted(
            range(PIGS), key=lambda pig: (pig % HATS in namesakes, taken[pig], pig % HATS in alike, pig in anywhere)
        )

    def unless_taken(self, pig: int) -> int:
        """For a child from another store, who must not be mistaken for a brother or sister."""
        taken = self._pigs()
        hats = {each % HATS for each in taken}
        return min(range(PIGS), key=lambda each: (each in taken, each != pig, each % HATS in hats))

    def set_pig(self, learner: Learner, pig: int) -> None:
        with self._database.writing():
            self._database.run("UPDATE learners SET pig = ? WHERE id = ?", pig, learner.id)

    def rename(self, learner: Learner, name: str, now: datetime) -> None:
        name = clean_name(name)
        with self._database.writing():
            if row := self.row(learner.id):
                self.set_name(row.id, name, stamp_of_change(row.enrolled_by, row.name_changed, now))

    def move(self, learner: Learner, class_name: str | None, now: datetime) -> None:
        """A child from a store without classes, such as a family's, is enrolled here by joining a class."""
        with self._database.writing():
            if row := self.row(learner.id):
                joined, owner = self._classes.row_to_join(class_name), row.enrolled_by
                has_classes = self._database.row("SELECT 1 FROM classes WHERE enrolled_by = ?", owner)
                if joined and joined.enrolled_by in OURS and owner not in OURS and not has_classes:
                    set_owner(self._database, "learner", row.id, owner := HERE)
                self.set_class(row.id, joined.id if joined else None, stamp_of_change(owner, row.class_changed, now))

    def enrol(self, learner: Learner) -> None:
        """Makes this store the owner of a child who is in a class of its own, or has no known owner."""
        with self._database.writing():
            row, in_class = self.row(learner.id), self._classes.row(learner.class_id or "")
            if row and (row.enrolled_by in OURS or (in_class and in_class.enrolled_by in OURS)):
                set_owner(self._database, "learner", row.id, HERE)
            if in_class and in_class.enrolled_by == UNKNOWN:
                set_owner(self._database, "class", in_class.id, HERE)

    def set_name(self, learner_id: str, name: str, when: int) -> None:
        change = "UPDATE learners SET name = ?, name_key = ?, name_changed = ? WHERE id = ?"
        self._database.run(change, name, name_key(name), when, learner_id)

    def set_class(self, learner_id: str, class_id: str | None, when: int) -> None:
        change = "UPDATE learners SET class_id = ?, class_changed = ? WHERE id = ?"
        self._database.run(change, class_id, when, learner_id)

    def note_school_id(self, learner: Learner, school_id: str) -> None:
        """For a child who has none yet."""
        with self._database.writing():
            change = "UPDATE learners SET school_id = ? WHERE id = ? AND school_id IS NULL"
            self._database.run(change, school_id, learner.id)

    def _pigs(self) -> set[int]:
        """Of the first few dozen children only. In a school every pig is taken anyway."""
        return {pig for (pig,) in self._database.rows(f"SELECT pig FROM learners LIMIT {2 * PIGS}")}

    def _where(self, condition: str, *parameters: object) -> list[Learner]:
        columns = f"name_key, created, learners.id, learners.name, classes.name, school_id, pig, class_id, {_NUMBER}"
        select = f"SELECT {columns} FROM learners LEFT JOIN classes ON classes.id = class_id WHERE {condition}"
        # Sorted here, because the two databases order letters differently.
        rows = sorted(self._database.rows(select, *parameters), key=lambda row: (sort_key(row[0]), row[:3]))
        return [Learner(*row[2:]) for row in rows]


def erase(database: Database, learner_id: str) -> None:
    """Deletes all but the id. The other child keeps a shared game, and a computer rival takes the empty seat."""
    database.run(
        "DELETE FROM sittings WHERE id IN (SELECT sitting_id FROM seats WHERE learner_id = ?)"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE sitting_id = sittings.id AND learner_id <> ?)",
        *(learner_id, learner_id),
    )
    for table in ("seats", "answers", "events"):
        database.run(f"DELETE FROM {table} WHERE learner_id = ?", learner_id)
    drop_caches(database, learner_id)
    database.run("DELETE FROM settings WHERE scope = 'learner' AND owner = ?", learner_id)
    database.run("DELETE FROM learners WHERE id = ?", learner_id)
    database.run("UPDATE departed SET merged_into = NULL WHERE merged_into = ?", learner_id)
    database.run("INSERT INTO departed VALUES (?, NULL) ON CONFLICT (id) DO NOTHING", learner_id)


def removed_ids(database: Database) -> set[str]:
    return {learner_id for (learner_id,) in database.rows("SELECT id FROM departed WHERE merged_into IS NULL")}
