"""A damaged store is set aside, and the newest good copy takes its place with all that can still be read merged in."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.backups.making import Contents
from trainer.backups.rescue import Rescued
from trainer.backups.restoring import merge_files
from trainer.store import Store, mirror_of, recovery_folder_of, store_file
from trainer.store.carving import Carving
from trainer.store.copies import Copies, Copy
from trainer.store.learners import removed_ids
from trainer.store.metadata import CODE, PIN, read_mirror
from trainer.store.ownership import STORE_IDS, Trust
from trainer.store.pin import LOST_PIN
from trainer.store.salvage import RecoveryFolder, count_if_sound, recovering_alone


class Recovery(NamedTuple):
    """What `carry_out` would do. Nothing changes until it is called."""

    path: Path
    copy: Copy | None
    contents: Contents

    @classmethod
    def needed(cls, home: Path, url: str | None) -> "Recovery | None":
        """None when the store is sound, is yet to be made, or is a server's to look after."""
        if (path := store_file(home, url)) is None or not _is_needed(path):
            return None
        for copy in Copies.beside(path).all():
            if counts := count_if_sound(copy.path):
                return cls(path, copy, Contents(*counts))
        return cls(path, None, Contents(0, 0))

    def offer(self) -> str:
        if self.copy is None:
            return _("There is no good automatic copy. A new store can be started, with all that can still be read.")
        message = _("The newest good copy is from {day} ({contents}). It can be put in the store's place.")
        return message.format(day=self.copy.day, contents=self.contents)

    def carry_out(self, now: datetime) -> list[str]:
        """Returns what to tell the grown-up. If it is stopped anywhere, the next run goes on from there."""
        folder, lines = RecoveryFolder(self.path), []
        with recovering_alone(self.path):
            if not _is_needed(self.path):  # another window has seen to it since the offer
                return [_("The store is sound.")]
            if not folder.is_done:
                folder.take_in()
                lines = self._rebuild(folder, now)
            if aside := folder.close(now):
                lines.insert(0, _("The damaged store is set aside as {path}.").format(path=aside))
        return [*lines, _("If you have a newer backup, restore it: nothing will be doubled.")]

    def _rebuild(self, folder: RecoveryFolder, now: datetime) -> list[str]:
        lines = [_("The copy from {day} is back in place.").format(day=self.copy.day)] if self.copy else []
        try:
            with (
                folder.new_store(self.copy.path if self.copy else None) as store,
                closing(Carving(folder.damaged)) as carving,
            ):
                rescued = Rescued(carving, store)
                brought_back = removed_ids(store.database).intersection(row.id for row in rescued.learners)
                added = merge_files(store, [rescued], now, brought_back, lambda _pair: True, trust=Trust.RESCUE).added
                lines.append(_("Later answers rescued from the damaged store: {count}").format(count=added.answers))
                if guessed := list(filter(None, map(store.learners.get, rescued.guessed))):
                    message = _("These children's names and classes could not be read for sure. Check them: {names}")
                    lines.append(message.format(names=", ".join(child.described for child in guessed)))
                lines += _keep_access(store, read_mirror(mirror_of(self.path)), rescued.access())
        except (Refusal, OSError) as error:
            message = _("The recovery is not finished. {cause} Nothing is lost: put that right, and recover again.")
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise Refusal(message.format(cause=cause)) from error
        return lines


def _is_needed(path: Path) -> bool:
    copies = Copies.beside(path)
    if recovery_folder_of(path).exists() or ((path.exists() or copies.all()) and count_if_sound(path) is None):
        return True
    copies.damage_mark.unlink(missing_ok=True)
    return False


def _keep_access(store: Store, mirrored: dict[str, str] | None, carved: dict[str, str]) -> list[str]:
    """The PINs and codes in the copy are never used: they may have been changed since because they had leaked."""
    if mirrored is not None:
        store.metadata.replace_all(mirrored)
        return []
    others = {key: value for key, value in store.metadata.all().items() if not key.startswith((PIN, CODE))}
    has_access = bool(carved.keys() - {STORE_IDS})
    store.metadata.replace_all(others | carved | ({} if has_access else {PIN: LOST_PIN}))
    shut = _(
        "The PINs and class codes could not be read, so the grown-ups' corner is shut and every class gets a new code."
        " To open the corner, run: tenpigs pin reset"
    )
    return [] if has_access else [shut]
