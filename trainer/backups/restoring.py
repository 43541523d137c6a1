"""Merging backups into the store, and telling what that changes."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from content.errors import Refusal
from content.i18n import _
from trainer.backups.archive import Archive
from trainer.backups.making import back_up
from trainer.backups.reading import BackupRows
from trainer.backups.summary import MOST_NAMES, Restored
from trainer.practice.activities import is_playable, is_readable, may_be_opened
from trainer.practice.learner import save_digests
from trainer.practice.settings import written
from trainer.practice.sitting import Services
from trainer.store import Store, store_file
from trainer.store.errors import RepeatedId, not_a_backup
from trainer.store.learners import Learner, is_present, only_one
from trainer.store.lookalikes import Pair, as_learner, lookalikes
from trainer.store.names import name_key
from trainer.store.ownership import HERE, UNKNOWN, Authority, Origin, Purpose, Trust
from trainer.store.roster_merge import RosterMerge
from trainer.store.salvage import is_database_file, opened_apart
from trainer.store.settings_merge import SettingWords
from trainer.store.stamps import local_now
from trainer.store.work_merge import WorkMerge


def _as_typed(key: str, value: str | None) -> str:
    """As `tenpigs settings` takes it."""
    return f"{key}={'default' if value is None else written(json.loads(value))}"


def merge_question(pair: Pair) -> str:
    message = _(
        "In the backup, {gone} was merged into {kept}. Merge them here too?"
        " Only {kept} would stay, with the work of both."
    )
    return message.format(gone=pair.gone.described, kept=pair.kept.described)


@contextmanager
def opened_backups(paths: Iterable[Path], own: Path | None) -> Iterator[list[BackupRows]]:
    """Opens backups, or SQLite stores such as the automatic copies. `own`, the store in use, is refused."""
    with ExitStack() as opened:
        yield [opened.enter_context(_opened(path, own)) for path in paths]


@contextmanager
def _opened(path: Path, own: Path | None) -> Iterator[BackupRows]:
    # A device or a pipe may never end. And closing a file that SQLite has open would drop this process's locks on it.
    if path.exists() and (not path.is_file() or (own and own.exists() and path.samefile(own))):
        raise not_a_backup(path)
    if not is_database_file(path):
        with closing(Archive(path)) as archive:
            yield BackupRows(archive)
        return
    with TemporaryDirectory() as folder:
        with opened_apart(path, Path(folder)) as (other, had_id):
            back_up(other, Path(folder, "backup"), local_now())
        with closing(Archive(Path(folder, "backup"))) as archive:
            archive.path, archive.origin = path, archive.origin if had_id else Origin()
            yield BackupRows(archive)


def restore(
    store: Store,
    paths: Path | Iterable[Path],
    bring_back: Collection[str] = (),
    merges: Collection[Pair] = (),
    dry_run: bool = False,
    now: datetime | None = None,
    words: SettingWords = _as_typed,
    trust: Trust = Trust.AS_IT_SAYS,
) -> Restored:
    """One file or several, all or nothing.

    A child who was removed here stays out, unless `bring_back` has their name or id. Two children here
    stay two, unless they are among `merges`, which come from a dry run's `unmerged`.
    """
    with opened_backups([paths] if isinstance(paths, Path) else paths, store_file(store.home, store.url)) as files:
        allowed = {pair.gone.id for pair in merges}
        return merge_files(
            store, files, now or local_now(), bring_back, lambda pair: pair.gone.id in allowed, dry_run, words, trust
        )


def merge_files(
    store: Store,
    files: Sequence[BackupRows],
    now: datetime,
    bring_back: Collection[str],
    may_merge: Callable[[Pair], bool],
    dry_run: bool = False,
    words: SettingWords = _as_typed,
    trust: Trust = Trust.AS_IT_SAYS,
) -> Restored:
    run = _Restore(store, now, {_find(files, name_or_id) for name_or_id in bring_back}, may_merge, words, trust)
    with store.writing(dry_run):
        for backup in files:
            run.merge(backup)
        run.conclude()
    if not dry_run:
        # A new child's is made when they first play, or moving a whole school would take many times as long.
        save_digests(store, (child.id for child in run.restored.worked))
    return run.restored


class _Restore:
    """One restore, inside its transaction."""

    def __init__(
        self,
        store: Store,
        now: datetime,
        bring_back: Collection[str],
        may_merge: Callable[[Pair], bool],
        words: SettingWords,
        trust: Trust,
    ) -> None:
        self._store, self._now, self._bring_back, self._may_merge = store, now, bring_back, may_merge
        self._words, self._trust = words, trust
        self._new, self._worked, self._pupils, self._first_homework = set[str](), set[str](), set[str](), set[str]()
        self._pairs: list[Pair] = []
        self.restored = Restored()

    def merge(self, backup: BackupRows) -> None:
        arrived = self._merge(backup)  # a call of its own, so that its memory is free before the search
        self._pairs += lookalikes(self._store, arrived, self._new)

    def _merge(self, backup: BackupRows) -> set[str]:
        """Returns the ids that the file's children have in this store."""
        store, restored, purpose = self._store, self.restored, backup.origin.purpose
        authority = Authority(store.database, store.metadata, backup.origin, self._trust)
        if authority.is_move:
            authority.take_over()
        roster = RosterMerge(store, authority, self._now)
        roster.children(backup.learners, backup.departed(), self._bring_back, self._may_merge)
        roster.classes(backup.classes)
        roster.settings(backup.settings, self._words)
        self._merge_work(backup, roster)
        self._new |= roster.new
        if len(roster.ids) <= MOST_NAMES and not (authority.is_own and purpose is Purpose.STORE):
            self._pupils.update(roster.ids.values())
        if purpose is Purpose.HOMEWORK or self._trust is Trust.SCHOOL:
            self._first_homework |= roster.new
        restored.moved |= authority.is_move
        # A family may be setting up a new tablet from one pupil's file. Only a move would bring its own limits along.
        strangers = roster.new if purpose is Purpose.STORE else roster.new - roster.claimed
        restored.may_be_a_move |= bool(strangers) and not authority.is_own
        restored.changes += roster.changes
        restored.withheld |= roster.withheld
        restored.left_out += roster.left_out
        restored.unmerged += roster.unmerged
        return set(roster.ids.values())

    def conclude(self) -> None:
        store, restored = self._store, self.restored
        class_names = {row.id: row.name for row in store.classes.rows()}
        for child in (as_learner(row, class_names) for row in store.learners.rows()):
            if child.id in self._new or child.id in self._worked:
                (restored.new if child.id in self._new else restored.worked).append(child)
            if child.id in self._pupils:
                restored.pupils.append(child)
        restored.archived = {each.name for each in store.classes.all() if each.archived}
        restored.archived &= {child.class_name for child in restored.new}
        if self._first_homework and (players := _players(store, self._new)):
            restored.whose = {child: players for child in restored.new if child.id in self._first_homework}
        # A later file may have merged a pair.
        pairs = (pair for pair in dict.fromkeys(self._pairs) if all(is_present(store.database, one.id) for one in pair))
        restored.lookalikes = [pair for pair in pairs if restored.whose.keys().isdisjoint(pair)]
        restored.added.children, restored.added.changes = len(restored.new), len(restored.changes)

    def _merge_work(self, backup: BackupRows, roster: RosterMerge) -> None:
        merge, services = WorkMerge(self._store, roster.ids, self._now, self.restored.added), Services(self._store)
        for file_id, saved, was_continued in chain.from_iterable(map(merge.sittings, backup.sittings())):
            # A window here may still have a continued sitting open, and would load its ending.
            is_in_play = was_continued or may_be_opened(saved)
            if not (is_playable(services, saved) if is_in_play else is_readable(saved)):
                raise backup.damaged(_("game or lesson {id}").format(id=file_id))
        try:
            merge.answers(backup.answers)
            without_tasks = merge.events(backup.events, roster.may_change) & roster.claimed & roster.ids.keys()
        except RepeatedId as error:
            raise backup.damaged(_("an id occurs twice")) from error
        self.restored.withheld.update(self._store.learners.find(roster.ids[each]).described for each in without_tasks)
        self._worked |= merge.worked


def _players(store: Store, new: Collection[str]) -> list[Learner]:
    """The children who were entered here, not sent by a school. New homework may be for one of them."""
    rows = [row for row in store.learners.rows() if row.id not in new]
    ids = {row.id for row in rows if row.enrolled_by == HERE or (row.enrolled_by == UNKNOWN and not row.class_id)}
    return [child for child in store.learners.all() if child.id in ids]


def _find(files: Sequence[BackupRows], name_or_id: str) -> str:
    found, key = {}, name_key(name_or_id)
    for backup in files:
        names = {row.id: row.name for row in backup.classes}
        for row in backup.learners:
            if row.id == name_or_id or name_key(row.name) == key:
                found[row.id] = as_learner(row, names)
    if child := only_one(list(found.values()), name_or_id):
        return child.id
    raise Refusal(_("The backup has no child called {name}.").format(name=name_or_id))
