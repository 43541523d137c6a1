"""The children, classes and settings of another store, taken into this one.

A file has no power over a child whom it does not hold, and all that it changes is told by name.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.store import Store
from trainer.store.classes import ClassRow
from trainer.store.departures import hand_over
from trainer.store.extract import DepartedRow
from trainer.store.learners import Learner, LearnerRow, erase, is_present, removed_ids
from trainer.store.names import name_key
from trainer.store.settings import SettingRow
from trainer.store.stamps import is_later, new_id

MOST_LOOKALIKES = 3  # for one child
_UNPLACED = -1  # a new child's `class_changed`, until their class is here

# Puts a setting into words, from its key and its value as JSON. None is a choice that was taken back.
SettingWords = Callable[[str, str | None], str]


class Pair(NamedTuple):
    """Two entries that may be one child, in the order of `merge_learners`."""

    gone: Learner
    kept: Learner


class Arrivals:
    """Use it inside `writing()`: `children`, then `classes`, then `settings`.

    An `own` file is this store's damaged self, and has the last word on everything.
    """

    def __init__(self, store: Store, now: datetime, own: bool, words: SettingWords) -> None:
        self._store, self._database, self._now, self._own = store, store.database, now, own
        self._words = words
        self.ids: dict[str, str] = {}  # each arriving child's id in this store
        self.new: set[str] = set()
        self.left_out: list[LearnerRow] = []  # removed here
        self.unmerged: list[Pair] = []  # one child in the file, but two here
        self.changes: list[str] = []
        self.withheld: set[str] = set()  # the classes whose settings would have touched other children
        # Into an empty store, a file is a move, and even classes without children come along.
        self._takes_all = own or not self._database.row("SELECT 1 FROM learners LIMIT 1")
        self._rows: list[tuple[LearnerRow, Learner | None]] = []  # each with the child as they were here
        self._names: dict[str, str] = {}  # by the key of a class in the file, its name here
        self._governed: set[str] = set()  # the keys of the file's classes that it holds whole

    def children(
        self,
        rows: Sequence[LearnerRow],
        departed: Sequence[DepartedRow],
        bring_back: Collection[str],
        may_merge: Callable[[Pair], bool],
    ) -> None:
        aliases, removed = defaultdict(list), removed_ids(self._database)
        for row in departed:
            aliases[row.merged_into].append(row.id)
        for child in rows:
            earlier_ids = aliases.get(child.id, [])
            once_removed = removed.intersection([child.id, *earlier_ids])
            if child.id in bring_back:
                self._database.run_many("DELETE FROM departed WHERE id = ?", [(each,) for each in once_removed])
            elif once_removed and not self._store.learners.get(child.id):
                self.left_out.append(child)
                continue
            self._child(child, earlier_ids, may_merge)
        if departed:  # a later alias may have merged an earlier arrival away
            self.ids = {theirs: self._here(ours).id for theirs, ours in self.ids.items()}
        # A school cannot erase what a family keeps, nor the reverse; nor can a family bar a child yet to come.
        if self._own or len(set(self.ids.values())) == self._database.value("SELECT COUNT(*) FROM learners"):
            for gone in aliases[None]:
                if self._own:
                    erase(self._database, gone)
                self._note_departure(gone, None)

    def classes(self, rows: Sequence[ClassRow]) -> None:
        listed, theirs = {name_key(row.name): row for row in rows}, defaultdict(set)
        for child, _before in self._rows:
            if child.class_name:
                theirs[key := name_key(child.class_name)].add(self.ids[child.id])
                listed.setdefault(key, ClassRow(key, child.class_name))  # as the migration from format 1 does
        self._follow_renames(listed, theirs)
        for child, before in self._rows:
            self._place(child, before, listed)
        for key, row in listed.items():
            members = self._members(self._names[key])
            if self._takes_all or (members and members <= theirs[key]):
                self._governed.add(key)
                self._follow_archiving(row, self._class_here(row))
            elif not members & theirs[key]:
                del self._names[key]  # none of its children is in that class any more

    def settings(self, rows: Sequence[SettingRow]) -> None:
        for row in rows:
            if row.scope == "learner":
                if ours := self.ids.get(row.owner):
                    who = None if ours in self.new else self._here(ours).described
                    self._setting(row._replace(owner=ours), who)
            elif name := self._names.get(row.owner):
                who = _("Class {name}").format(name=name)
                if not self._setting(row._replace(owner=name_key(name)), who, row.owner in self._governed):
                    self.withheld.add(name)
            elif self._takes_all:
                self._setting(row, None)

    def _child(self, row: LearnerRow, aliases: Sequence[str], may_merge: Callable[[Pair], bool]) -> None:
        learners = self._store.learners
        here = list(dict.fromkeys(filter(None, map(learners.get, (row.id, *aliases)))))
        doubtful = [Pair(other, here[0]) for other in here[1:] if not _are_alike(other, here[0])]
        refused = [pair for pair in doubtful if not may_merge(pair)]
        self.unmerged += refused
        here = [child for child in here if child not in (pair.gone for pair in refused)]
        for other in here[1:]:
            message = _("All the work of {gone} now belongs to {kept}.")
            self.changes.append(message.format(gone=other.described, kept=here[0].described))
        ours = (learners.get(row.id) if here else None) or learners.insert(
            row._replace(class_name=None, class_changed=_UNPLACED)
        )
        for other in here:
            if other.id != ours.id:
                hand_over(self._database, other.id, ours.id)
        for alias in aliases:
            self._note_departure(alias, ours.id)
        if not here:
            self.new.add(ours.id)
        self.ids[row.id] = ours.id
        self._rows.append((row, next(iter(here), None)))

    def _follow_renames(self, listed: dict[str, ClassRow], theirs: dict[str, set[str]]) -> None:
        classes, arrived, waiting = self._store.classes, set(self.ids.values()), []
        for key, row in listed.items():
            self._names[key], here = row.name, classes.with_id(row.id)
            # Two schools give their 1A of format 1 the same id, so it takes a child in common too.
            if here and here.name != row.name and (members := self._members(here.name)) & theirs[key]:
                if not is_later(row.name_changed, here.name_changed, self._now):
                    self._names[key] = here.name
                elif members <= arrived:
                    waiting.append((here.name, row))
        # When a school moves up, 1A can become 2A only after 2A has become 3A.
        while free := next((each for each in waiting if self._is_free(each[1].name, each[0])), None):
            waiting.remove(free)
            old, row = free
            classes.relabel(old, row.name, row.name_changed)
            self.changes.append(_("The class {old} is now called {new}.").format(old=old, new=row.name))

    def _place(self, row: LearnerRow, before: Learner | None, listed: dict[str, ClassRow]) -> None:
        learners = self._store.learners
        if (ours := learners.row(row.id)) is None:
            return  # under an alias, the name and class are those that the merge chose to drop
        if is_later(row.name_changed, ours.name_changed, self._now):
            learners.set_name(row.id, row.name, row.name_changed)
        moved = False
        if ours.class_changed == _UNPLACED or is_later(row.class_changed, ours.class_changed, self._now):
            name = self._class_here(listed[name_key(row.class_name)]).name if row.class_name else None
            learners.set_class(row.id, name, row.class_changed)
            moved = before is not None and name != (ours if before.id == row.id else before).class_name
        if row.school_id and not ours.school_id:
            learners.note_school_id(ours.learner, row.school_id)
        if before and (after := self._here(row.id)):
            if after.name != before.name:
                self.changes.append(_("{old} is now called {new}.").format(old=before.described, new=after.name))
            if moved:
                told = (
                    _("{name} is now in class {class_name}.") if after.class_name else _("{name} is now in no class.")
                )
                self.changes.append(told.format(name=after.name, class_name=after.class_name))

    def _follow_archiving(self, row: ClassRow, here: ClassRow) -> None:
        if is_later(row.archived_changed, here.archived_changed, self._now):
            self._store.classes.set_archived(here.name, bool(row.archived), row.archived_changed)
            if row.archived != here.archived:
                message = _("The class {name} is archived.") if row.archived else _("The class {name} is back.")
                self.changes.append(message.format(name=here.name))

    def _setting(self, row: SettingRow, who: str | None, allowed: bool = True) -> bool:
        """False if it would have changed something, and was not allowed to."""
        ours = self._store.settings.row(*row[:3])
        if ours and not is_later(row.changed, ours.changed, self._now):
            return True
        differs = row.value != (ours.value if ours else None)
        if allowed:
            self._store.settings.put(row)
            if differs and who:
                self.changes.append(f"{who}: {self._words(row.key, row.value)}")
        return allowed or not differs

    def _class_here(self, row: ClassRow) -> ClassRow:
        classes, name = self._store.classes, self._names[name_key(row.name)]
        if here := classes.row(name):
            return here
        return classes.insert(ClassRow(new_id(12) if classes.with_id(row.id) else row.id, name, row.name_changed))

    def _here(self, learner_id: str) -> Learner:
        if child := self._store.learners.get(learner_id):
            return child
        raise Refusal(_("There is no child called {name}.").format(name=learner_id))

    def _members(self, class_name: str) -> set[str]:
        return {child.id for child in self._store.learners.in_class(class_name)}

    def _is_free(self, name: str, for_class: str) -> bool:
        return name_key(name) == name_key(for_class) or not self._members(name)

    def _note_departure(self, learner_id: str, merged_into: str | None) -> None:
        if not is_present(self._database, learner_id):
            self._database.run(
                "INSERT INTO departed VALUES (?, ?) ON CONFLICT (id) DO NOTHING", learner_id, merged_into
            )


def _are_alike(one: Learner, other: Learner) -> bool:
    two_ids = one.school_id and other.school_id and one.school_id != other.school_id
    return name_key(one.name) == name_key(other.name) and not two_ids


def lookalikes(store: Store, arrived: Collection[str]) -> Iterator[Pair]:
    """Each child who arrived, with those here who share a school id, or a name where one of them has no such id."""
    by_name, by_school_id = defaultdict(list), defaultdict(list)
    for row in store.learners.rows():
        if row.id not in arrived:
            by_name[name_key(row.name)].append(row)
            if row.school_id:
                by_school_id[row.school_id].append(row)
    for row in store.learners.rows() if by_name else ():
        if row.id in arrived:
            namesakes = (each for each in by_name.get(name_key(row.name), ()) if not (each.school_id and row.school_id))
            for other in islice(chain(by_school_id.get(row.school_id or "", ()), namesakes), MOST_LOOKALIKES):
                yield Pair(*(each.learner for each in sorted((row, other), key=_claim)))


def _claim(row: LearnerRow) -> tuple[bool, bool, int, str]:
    """Which entry stays: the school's, or else the older. Home and school must agree, or their merges would cross."""
    return bool(row.school_id), bool(row.class_name), -row.created, row.id
