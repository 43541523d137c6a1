"""Merging backups into the store, and telling what that changes."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from content.errors import Refusal
from content.i18n import _, ngettext
from trainer.backups.making import back_up
from trainer.backups.reading import Archive, Tables
from trainer.practice.activities import is_playable
from trainer.practice.settings import written
from trainer.practice.sitting import Services
from trainer.store import Store, store_file
from trainer.store.arrivals import Arrivals, Pair, SettingWords, lookalikes
from trainer.store.errors import RepeatedId, not_a_backup
from trainer.store.learners import Learner, LearnerRow, is_present, only_one
from trainer.store.merging import Added, Merge
from trainer.store.names import name_key
from trainer.store.salvage import is_database_file, opened_apart
from trainer.store.stamps import local_now

MOST_NAMES = 40


@dataclass
class Restored:
    added: Added = field(default_factory=Added)
    new: list[Learner] = field(default_factory=list)
    worked: list[Learner] = field(default_factory=list)  # were here already, and have got more work
    changes: list[str] = field(default_factory=list)  # a line for each name, class, setting and merge
    withheld: set[str] = field(default_factory=set)  # classes that keep their settings
    archived: set[str] = field(default_factory=set)  # archived classes that have got new children
    left_out: list[LearnerRow] = field(default_factory=list)  # removed here earlier; `bring_back` takes their ids
    unmerged: list[Pair] = field(default_factory=list)  # one child in the file, but two names here
    lookalikes: list[Pair] = field(default_factory=list)  # one from the file, and one here who may be the same

    def summary(self) -> list[str]:
        added = self.added
        counts = [
            (added.children, _("New children: {count}")),
            (added.answers, _("New answers: {count}")),
            (added.sittings, _("Games and lessons, new or taken further: {count}")),
            (added.events, _("Other records, such as finished tales and time played: {count}")),
        ]
        lines = [line.format(count=count) for count, line in counts if count]
        if added.forks:
            two_ways = ngettext(
                "{count} game or lesson went on in both places, and is kept both ways.",
                "{count} games or lessons went on in both places, and are kept both ways.",
                added.forks,
            )
            lines.append(two_ways.format(count=added.forks))
        named = [(self.new, _("New here: {names}")), (self.worked, _("New work of: {names}"))]
        lines += [line.format(names=_names(children)) for children, line in named if children]
        lines += self.changes
        if not lines:
            held_back = self.left_out or self.unmerged or self.withheld
            lines = [_("Nothing added.") if held_back else _("Nothing new: this store already has all of it.")]
        withheld = _("The class {name} keeps its settings, because the backup does not hold all its children.")
        archived = _("The class {name} is archived, so its new children are in no list until it is brought back.")
        notes = [(self.withheld, withheld), (self.archived, archived)]
        return lines + [note.format(name=name) for names, note in notes for name in sorted(names)]


def _names(children: Sequence[Learner]) -> str:
    names = ", ".join(sorted((child.described for child in children), key=name_key)[:MOST_NAMES])
    more = len(children) - MOST_NAMES
    return _("{names} and {count} more").format(names=names, count=more) if more > 0 else names


def _as_typed(key: str, value: str | None) -> str:
    """As `tenpigs settings` takes it."""
    return f"{key}={'default' if value is None else written(json.loads(value))}"


def merge_question(pair: Pair) -> str:
    message = _(
        "In the backup, {gone} was merged into {kept}. Merge them here too?"
        " Only {kept} would stay, with the work of both."
    )
    return message.format(gone=pair.gone.described, kept=pair.kept.described)


class _DryRun(Exception):
    """Ends the transaction with nothing saved."""


@contextmanager
def opened_backups(paths: Iterable[Path], own: Path | None) -> Iterator[list[Tables]]:
    """Backups, or stores' files such as automatic copies, but never the `own` one. Most bad ones are refused here."""
    with ExitStack() as opened:
        yield [opened.enter_context(_opened(path, own)) for path in paths]


@contextmanager
def _opened(path: Path, own: Path | None) -> Iterator[Tables]:
    # A device or a pipe may never end. And closing a file that SQLite has open would drop this process's locks on it.
    if path.exists() and (not path.is_file() or (own and own.exists() and path.samefile(own))):
        raise not_a_backup(path)
    if not is_database_file(path):
        with closing(Archive(path)) as archive:
            yield Tables(archive)
        return
    with TemporaryDirectory() as folder:
        with opened_apart(path, Path(folder)) as other:
            back_up(other, Path(folder, "backup"), local_now())
        with closing(Archive(Path(folder, "backup"))) as archive:
            archive.path = path
            yield Tables(archive)


def restore(
    store: Store,
    paths: Path | Iterable[Path],
    bring_back: Collection[str] = (),
    merges: Collection[Pair] = (),
    dry_run: bool = False,
    now: datetime | None = None,
    words: SettingWords = _as_typed,
) -> Restored:
    """One file or several, all or nothing.

    A child who was removed here stays out, unless `bring_back` has their name or id. Two children who have different
    names here stay two, unless they are among `merges`, which come from a dry run's `unmerged`.
    """
    with opened_backups([paths] if isinstance(paths, Path) else paths, store_file(store.home, store.url)) as files:
        allowed = {pair.gone.id for pair in merges}
        return merge_files(
            store, files, now or local_now(), bring_back, lambda pair: pair.gone.id in allowed, dry_run, words
        )


def merge_files(
    store: Store,
    files: Sequence[Tables],
    now: datetime,
    bring_back: Collection[str],
    may_merge: Callable[[Pair], bool],
    dry_run: bool = False,
    words: SettingWords = _as_typed,
) -> Restored:
    wanted = {_find(files, name_or_id) for name_or_id in bring_back}
    restored, new, worked, pairs = Restored(), set[str](), set[str](), list[Pair]()
    with suppress(_DryRun), store.writing():
        for tables in files:
            arrivals = Arrivals(store, now, tables.is_rescue, words)
            arrivals.children(tables.learners, tables.departed(), wanted, may_merge)
            arrivals.classes(tables.classes())
            arrivals.settings(tables.settings())
            worked |= _merge_work(store, tables, Merge(store, arrivals.ids, now, restored.added))
            new |= arrivals.new
            restored.changes += arrivals.changes
            restored.withheld |= arrivals.withheld
            restored.left_out += arrivals.left_out
            restored.unmerged += arrivals.unmerged
            pairs += lookalikes(store, set(arrivals.ids.values()))
        for child in (row.learner for row in store.learners.rows()):
            if child.id in new or child.id in worked:
                (restored.new if child.id in new else restored.worked).append(child)
        restored.archived = {each.name for each in store.classes.all() if each.archived}
        restored.archived &= {child.class_name for child in restored.new}
        # A later file may have merged a pair.
        still_two = (pair for pair in dict.fromkeys(pairs) if all(is_present(store.database, each.id) for each in pair))
        restored.lookalikes = list(still_two)
        restored.added.children, restored.added.changes = len(restored.new), len(restored.changes)
        if dry_run:
            raise _DryRun
    return restored


def _merge_work(store: Store, tables: Tables, merge: Merge) -> set[str]:
    services = Services(store)
    for saved in tables.sittings():
        if (merged := merge.sitting(saved)) and not is_playable(services, merged):
            raise tables.damaged(_("game or lesson {id}").format(id=saved.id))
    try:
        merge.answers(tables.answers)
        merge.events(tables.events)
    except RepeatedId as error:
        raise tables.damaged(_("an id occurs twice")) from error
    return merge.worked


def _find(files: Sequence[Tables], name_or_id: str) -> str:
    rows, key = (row for tables in files for row in tables.learners), name_key(name_or_id)
    found = {row.id: row.learner for row in rows if row.id == name_or_id or name_key(row.name) == key}
    if child := only_one(list(found.values()), name_or_id):
        return child.id
    raise Refusal(_("The backup has no child called {name}.").format(name=name_or_id))
