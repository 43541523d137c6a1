"""The one way to write a file: whole or not at all, and never over the children's work."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import escape
from pathlib import Path
from typing import IO

from content.errors import Refusal
from content.i18n import _

FOR_ANYONE = 0o666  # as the user's umask allows: reports are made to be shared
_DATABASE = re.compile(r".*\.sqlite3(-wal|-shm|-journal)?", re.IGNORECASE | re.DOTALL)
_protected: set[Path] = set()


def protect(*paths: Path) -> None:
    """From now on this process refuses to write these files, or into these folders."""
    _protected.update(Path(os.path.realpath(path)) for path in paths)


def is_guarded(path: Path) -> bool:
    """Whether `atomic_write` takes an existing file for a store's, and refuses it."""
    target = Path(os.path.realpath(path))
    return _is_protected(target) or bool(_DATABASE.fullmatch(target.name))


def user_path(typed: str) -> Path:
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise Refusal(_("Cannot find the home folder that {path} starts with.").format(path=typed)) from None


@contextmanager
def atomic_write(path: Path, mode: int = 0o600, make_folder: bool = False) -> Iterator[IO[bytes]]:
    """By default only the owner can read it. Any older file stays until the new one is on the disk.

    A link is followed, and a pipe or a device is written into: neither is replaced.
    """
    try:
        if path.is_dir():
            raise Refusal(_("{path} is a folder, not a file. Give a file's name.").format(path=path))
        if path.exists() and not path.is_file():
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        if _is_protected(target):
            raise Refusal(_("{path} is part of the store itself. Choose another place.").format(path=path))
        # Go by the name: opening and closing a database to check would drop this process's locks on it.
        if _DATABASE.fullmatch(target.name) and target.exists():
            raise Refusal(_("{path} is a database. Choose another name for the file.").format(path=path))
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target, mode) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(_("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)) from error


@contextmanager
def replacing(path: Path, mode: int = 0o600) -> Iterator[IO[bytes]]:
    """Like `atomic_write`, but it may write the store's own files."""
    part = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        for left_by_a_crash in path.parent.glob(f".{escape(path.name)}.*.part"):
            left_by_a_crash.unlink()
        part.touch(mode)
        with part.open("wb") as file:
            yield file
            file.flush()
            _sync(file.fileno())
        part.replace(path)
    finally:
        with suppress(OSError):
            part.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where `fsync` leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _is_protected(target: Path) -> bool:
    return any(_is_same(place, each) for place in (target, target.parent) for each in tuple(_protected))


def _is_same(one: Path, other: Path) -> bool:
    """A disk may ignore letter case."""
    with suppress(OSError):
        return one.samefile(other)
    return one == other
