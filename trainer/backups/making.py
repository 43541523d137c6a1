"""Making a backup, of some children or of the whole store."""

import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _, ngettext
from trainer.backups.archive import Archive, NewerBackup, write_archive
from trainer.backups.reading import BackupRows
from trainer.backups.summary import listed
from trainer.practice.activities import without_others
from trainer.store import Store
from trainer.store.extract import Extract
from trainer.store.learners import Learner, removed_ids
from trainer.store.ownership import Origin, Purpose, store_ids
from trainer.system.atomic import is_guarded

SUFFIX = ".tenpigs"


class WouldLoseBackup(Refusal):
    """The file that is to be replaced holds children whom the new one would not."""


class Contents(NamedTuple):
    children: int
    answers: int

    def __str__(self) -> str:
        children = ngettext("{count} child", "{count} children", self.children).format(count=self.children)
        answers = ngettext("{count} answer", "{count} answers", self.answers).format(count=self.answers)
        return f"{children}, {answers}"


def back_up(
    store: Store,
    path: Path,
    now: datetime,
    children: Iterable[Learner] | None = None,
    replace: bool = False,
    purpose: Purpose = Purpose.CHILDREN,
) -> Contents:
    """These children, or the whole store, as they stand at one moment while others go on playing.

    Without `replace`, it raises `WouldLoseBackup` rather than write over a backup that holds more.
    """
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise Refusal(_("{path} is not a file. Give a file's name for the backup.").format(path=path))
    with store.reading():
        extract = Extract(store, None if children is None else {child.id for child in children})
        if not replace and (lost := _lost_by_replacing(store, path, extract.ids)):
            message = _("{path} is a backup of children whom the new one would not hold: {names}.")
            raise WouldLoseBackup(message.format(path=path, names=listed(lost)))
        tables: dict[str, Iterable[Sequence[object]]] = {
            "learners": extract.learners,
            "classes": extract.classes(),
            "departed": extract.departed(),
            "settings": extract.settings(),
            "sittings": without_others(extract.sittings(), extract.ids),
            "answers": extract.answers(),
            "events": extract.events(),
        }
        origin = Origin(store_ids(store.metadata), Purpose.STORE if children is None else purpose)
        counts = write_archive(path, tables, origin, now)
    return Contents(counts["learners"], counts["answers"])


def back_up_each(
    store: Store, folder: Path, now: datetime, children: Sequence[Learner], purpose: Purpose = Purpose.CHILDREN
) -> list[Path]:
    """A file for each child to take home, in a folder that is made if need be. Returns them in the same order."""
    if not children:
        raise Refusal(_("There are no children yet."))
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Refusal(_("Cannot use the folder {path}: {cause}.").format(path=folder, cause=error.strerror)) from error
    # A checksum of the id keeps namesakes' files apart, and gives a child the same file name every time.
    names = (f"{child.name[:50]} {zlib.crc32(child.id.encode()):08x}" for child in children)
    paths = [folder / (file_stem(name) + SUFFIX) for name in names]
    for child, path in zip(children, paths, strict=True):
        back_up(store, path, now, [child], purpose=purpose)
    return paths


def file_stem(words: str) -> str:
    return re.sub(r'[<>:"/\\|?*.\s]+', " ", words).strip()


def _lost_by_replacing(store: Store, path: Path, saved: set[str]) -> list[str]:
    """The names of the children whom the backup at `path` holds, and a new one of the `saved` would lose.

    Those are children unknown here, as under a mistyped `--home`, and any child of a whole store's backup.
    """
    # Opening and closing a database file would drop this process's locks on it. `atomic_write` refuses it anyway.
    if not path.is_file() or is_guarded(path):
        return []
    try:
        with closing(Archive(path)) as archive:
            rows, was_whole = BackupRows(archive).learners, archive.origin.purpose is Purpose.STORE
    except NewerBackup:
        raise
    except Refusal:
        return []
    removed = removed_ids(store.database)
    found = ((row, store.learners.get(row.id)) for row in rows if row.id not in saved and row.id not in removed)
    return [row.name for row, here in found if here is None or (was_whole and here.id not in saved)]
