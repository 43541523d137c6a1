"""The ways a store can fail, whichever database is behind it."""

from pathlib import Path

from content.errors import Refusal
from content.i18n import _


class StoreUnavailable(Refusal):
    """Locked, full, read-only or out of reach. Nothing was written, and trying again may work."""


class NoRoom(StoreUnavailable):
    """The disk is full or read-only. Reading may still work."""


class StoreDamaged(Refusal):
    """The file is not a sound database."""


class RepeatedId(Exception):
    """Two of the rows that were to fill a table have one id."""


class WriteConflict(Exception):
    """Another window moved this sitting on first."""


class LearnerGone(WriteConflict):
    """Another window removed this child, or merged them into another."""


def not_a_backup(path: Path) -> Refusal:
    return Refusal(_("{path} is not a 10 Pigs backup.").format(path=path))


def cut_off_or_damaged(path: Path) -> Refusal:
    message = _("The backup {path} is cut off or damaged. Copy it again from where it was made.")
    return Refusal(message.format(path=path))
