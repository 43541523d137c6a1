"""The settings of a backup, merged into this store's. No file from another store replaces what was chosen here."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from content.i18n import _
from trainer.store import Store
from trainer.store.ownership import OURS, UNKNOWN, Authority, Trust
from trainer.store.settings import Holder, SettingRow
from trainer.store.stamps import is_later

# Puts a setting into words, from its key and its value as JSON. None is a choice that was taken back.
SettingWords = Callable[[str, str | None], str]


class Subject(NamedTuple):
    """A child or a class of the file, as it now stands here."""

    id: str
    enrolled_by: str
    enrolled_in_file: str
    has_say: bool  # the file may change it
    was_enrolled_by: str | None  # None if it is new here


class SettingsMerge:
    """Use it inside `writing()`."""

    def __init__(self, store: Store, authority: Authority, now: datetime, words: SettingWords) -> None:
        self._store, self._authority, self._now, self._words = store, authority, now, words
        self.changes: list[str] = []
        self.withheld: set[str] = set()

    def take(self, rows: Iterable[SettingRow], subjects: Mapping[str, Mapping[str, Subject]]) -> None:
        """`subjects` is by scope, and then by the id in the file."""
        for row in rows:
            if (subject := subjects[row.scope].get(row.owner)) and (arriving := self._as_kept_here(row, subject)):
                self._take(arriving, subject)

    def _as_kept_here(self, row: SettingRow, subject: Subject) -> SettingRow | None:
        authority, is_ours = self._authority, subject.enrolled_by in OURS
        if authority.is_own:
            inherited = row.inherited if authority.was_made_here else not row.received
            return None if row.received and is_ours else row._replace(owner=subject.id, inherited=int(inherited))
        # Take only the owner's values: a file from the owner has them as its own, and any other file as received.
        if bool(row.received) == authority.claims(subject.enrolled_in_file):
            return None
        return row._replace(owner=subject.id, received=int(not is_ours), inherited=int(is_ours))

    def _take(self, row: SettingRow, subject: Subject) -> None:
        settings, authority = self._store.settings, self._authority
        before = settings.value(row)
        if row.received and subject.has_say and subject.was_enrolled_by == UNKNOWN:
            self._drop_old_copy(row)
        ours = settings.row(row)
        if ours and not is_later(row.changed, ours.changed, self._now):
            return
        differs = row.value != (ours.value if ours else None)
        may_replace_choice = authority.was_made_here or authority.trust is Trust.MOVED
        if not subject.has_say or (ours and not (ours.received or ours.inherited or may_replace_choice)):
            if differs and authority.claims(subject.enrolled_in_file):
                self.withheld.add(self._name(row))
            return
        settings.put(row)
        if differs and row.value != before and subject.was_enrolled_by is not None:
            told = f"{self._name(row)}: {self._words(row.key, row.value)}"
            if not (row.received and self._is_overruled(row)):
                self.changes.append(told)
            elif row.value is not None:
                self.changes.append(_("{setting} (but what you chose here stays)").format(setting=told))

    def _drop_old_copy(self, sent: SettingRow) -> None:
        """Formats 1 and 2 stored a school's value as if the family had chosen it, so it would now outrank the school.

        It is dropped, unless it could be a limit that a parent set.
        """
        old = self._store.settings.row(sent._replace(received=0))
        if old and old.inherited:
            may_be_a_limit = sent.key == "minutes" or (sent.scope == "learner" and sent.key != "level")
            is_the_same = (old.value, old.changed) == (sent.value, sent.changed)
            if is_the_same or (not may_be_a_limit and is_later(sent.changed, old.changed, self._now)):
                self._store.settings.put(old._replace(value=None))

    def _is_overruled(self, row: SettingRow) -> bool:
        """Whether a choice made here wins over this received value."""
        if row.scope == "class":
            holders = [Holder.of_class(row.owner)]
            holders += (Holder.learner(child.id) for child in self._store.learners.of_class(row.owner))
        else:
            child = self._store.learners.find(row.owner)
            holders = [Holder.learner(child.id), Holder.of_class(child.class_id or "")]
        return any(row.key in self._store.settings.of(holder).own for holder in holders)

    def _name(self, row: SettingRow) -> str:
        if row.scope == "learner":
            return self._store.learners.find(row.owner).described
        return _("Class {name}").format(name=self._store.classes.name_of(row.owner))
