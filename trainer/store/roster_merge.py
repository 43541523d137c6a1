"""The children, classes and settings of a backup, merged into this store's, as far as `Authority` allows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from content.i18n import _
from trainer.store import Store
from trainer.store.class_merge import ClassMerge
from trainer.store.classes import ClassRow
from trainer.store.departures import hand_over
from trainer.store.extract import DepartedRow
from trainer.store.learners import Learner, LearnerRow, erase, is_present, removed_ids
from trainer.store.lookalikes import Pair
from trainer.store.ownership import OURS, Authority, Purpose, Trust, set_owner
from trainer.store.settings import SettingRow
from trainer.store.settings_merge import SettingsMerge, SettingWords, Subject
from trainer.store.stamps import is_later


class _Arrival(NamedTuple):
    row: LearnerRow
    before: Learner | None  # the child as they were here
    subject: Subject


class RosterMerge:
    """Use it inside `writing()`: `children`, then `classes`, then `settings`. `changes` gets a line for each change."""

    def __init__(self, store: Store, authority: Authority, now: datetime) -> None:
        self._store, self._database, self._authority, self._now = store, store.database, authority, now
        self._is_rescue = authority.trust is Trust.RESCUE
        self._arrivals: list[_Arrival] = []
        self._class_subjects: dict[str, Subject] = {}
        self.ids: dict[str, str] = {}  # each arriving child's id in this store
        self.new: set[str] = set()
        self.left_out: list[LearnerRow] = []  # removed here
        self.unmerged: list[Pair] = []  # one child in the file, but two here
        self.changes: list[str] = []
        # The names of children and classes that both stores claim, and whose changes were therefore not taken.
        self.withheld: set[str] = set()

    @property
    def may_change(self) -> set[str]:
        """The ids in the file of the children whose tasks it may change."""
        return {each.row.id for each in self._arrivals if each.subject.has_say}

    @property
    def claimed(self) -> set[str]:
        """The ids in the file of the children whom its store regards as its own."""
        return {each.row.id for each in self._arrivals if self._authority.claims(each.row.enrolled_by)}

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
        if departed:  # a child handled above may since have been merged into a later one
            self.ids = {theirs: self._store.learners.find(ours).id for theirs, ours in self.ids.items()}
        # Only this store's own removals are taken over. One made at home must not keep a pupil out of the school.
        for gone in aliases[None] if self._authority.is_own else ():
            if self._is_rescue:
                erase(self._database, gone)
            self._note_departure(gone, None)

    def classes(self, rows: Sequence[ClassRow]) -> None:
        """Also gives each child their name and class."""
        merge, members = ClassMerge(self._store, rows, self._authority, self._now), defaultdict(set)
        for row, _before, _subject in self._arrivals:
            members[row.class_id or ""].add(self.ids[row.id])
        merge.match(members)
        for arrival in self._arrivals:
            self._update(arrival, merge)
        merge.finish()
        self._class_subjects = merge.subjects
        self.changes += merge.changes
        self.withheld |= merge.withheld
        for row, before, _subject in self._arrivals:
            if before and self.ids[row.id] == row.id:
                self._tell_changes(before, self._store.learners.find(row.id))

    def settings(self, rows: Sequence[SettingRow], words: SettingWords) -> None:
        merge = SettingsMerge(self._store, self._authority, self._now, words)
        children = {row.id: subject for row, _before, subject in self._arrivals if self.ids[row.id] == row.id}
        merge.take(rows, {"learner": children, "class": self._class_subjects})
        self.changes += merge.changes
        self.withheld |= merge.withheld

    def _child(self, row: LearnerRow, aliases: Sequence[str], may_merge: Callable[[Pair], bool]) -> None:
        learners, authority = self._store.learners, self._authority
        here = list(dict.fromkeys(filter(None, map(learners.get, (row.id, *aliases)))))
        before = next(iter(here), None)
        if before and (ours := learners.row(before.id)):
            for other in here[1:]:
                self._merge_if_allowed(Pair(other, before), may_merge)
            is_merged_into_pupil = bool(row.class_id) and ours.id in aliases
            has_say = authority.has_say(row.enrolled_by, ours.enrolled_by, not ours.class_id, is_merged_into_pupil)
            owner = authority.owner_after(row.enrolled_by, ours.enrolled_by, has_say)
            subject = Subject(ours.id, owner, row.enrolled_by, has_say, ours.enrolled_by)
            # The owner has merged the child into another id, so this store changes to that id too.
            if has_say and ours.id != row.id and (owner != ours.enrolled_by or not learners.get(row.id)):
                self._database.run("DELETE FROM departed WHERE id = ?", row.id)
                learners.insert(row._replace(class_id=None, pig=ours.pig, enrolled_by=owner))
                hand_over(self._database, ours.id, row.id)
                subject = subject._replace(id=row.id)
            elif owner != ours.enrolled_by:
                set_owner(self._database, "learner", ours.id, owner)
        else:
            owner = authority.owner_of_new(row.enrolled_by)
            is_pupil = owner not in OURS and (row.class_id or authority.origin.purpose is Purpose.HOMEWORK)
            pig = learners.unless_taken(row.pig) if is_pupil and not authority.is_own else row.pig
            learners.insert(row._replace(class_id=None, pig=pig, enrolled_by=owner))
            subject = Subject(row.id, owner, row.enrolled_by, has_say=True, was_enrolled_by=None)
            self.new.add(row.id)
        # A merge made at home is not recorded: if the merged pupil arrived later, they would become the other child.
        follows_merges = authority.is_own or authority.claims(row.enrolled_by)
        for alias in (row.id, *aliases) if follows_merges else ():
            self._note_departure(alias, subject.id)
        self.ids[row.id] = subject.id
        self._arrivals.append(_Arrival(row, before, subject))

    def _merge_if_allowed(self, pair: Pair, may_merge: Callable[[Pair], bool]) -> None:
        if may_merge(pair):
            hand_over(self._database, pair.gone.id, pair.kept.id)
            message = _("All the work of {gone} now belongs to {kept}.")
            self.changes.append(message.format(gone=pair.gone.described, kept=pair.kept.described))
        else:
            self.unmerged.append(pair)

    def _update(self, arrival: _Arrival, classes: ClassMerge) -> None:
        (row, before, subject), learners = arrival, self._store.learners
        if (ours := learners.row(row.id)) is None:
            return  # merged into another child here, who keeps their own name and class
        takes_all = self._is_rescue or before is None or before.id != row.id
        renames = takes_all or is_later(row.name_changed, ours.name_changed, self._now)
        moves = takes_all or is_later(row.class_changed, ours.class_changed, self._now)
        if not subject.has_say:
            theirs = classes.subjects.get(row.class_id or "")
            class_id = theirs.id if theirs else row.class_id
            differs = (renames and row.name != ours.name) or (moves and class_id != ours.class_id)
            if differs and self._authority.claims(row.enrolled_by):
                self.withheld.add(learners.find(row.id).described)
            return
        if renames:
            learners.set_name(row.id, row.name, row.name_changed)
        if moves:
            learners.set_class(row.id, classes.class_for(row.class_id, subject.enrolled_by), row.class_changed)
        if row.school_id and not ours.school_id:
            learners.note_school_id(learners.find(row.id), row.school_id)
        if self._is_rescue:
            learners.set_pig(learners.find(row.id), row.pig)

    def _tell_changes(self, before: Learner, after: Learner) -> None:
        if after.name != before.name:
            self.changes.append(_("{old} is now called {new}.").format(old=before.described, new=after.name))
        if after.class_id != before.class_id and after.class_name != before.class_name:
            told = _("{name} is now in class {class_name}.") if after.class_name else _("{name} is now in no class.")
            self.changes.append(told.format(name=after.name, class_name=after.class_name))

    def _note_departure(self, learner_id: str, merged_into: str | None) -> None:
        if not is_present(self._database, learner_id):
            self._database.run(
                "INSERT INTO departed VALUES (?, ?) ON CONFLICT (id) DO NOTHING", learner_id, merged_into
            )
