"""The backup file: a zip with a manifest and a member for each table, whose every line is a JSON list of rows."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Annotated, cast

from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from content.errors import Refusal
from content.i18n import _
from trainer.backups.older import FIRST_WITH_OWNERS
from trainer.store.errors import cut_off_or_damaged, not_a_backup
from trainer.store.ownership import Origin, Purpose
from trainer.system.atomic import atomic_write

FORMAT = 3
MANIFEST = "tenpigs-backup.json"
ROWS_IN_A_LINE = 250
LONGEST_LINE = 16 * 2**20
# A file is refused as a zip bomb only if it unpacks to more than both limits. Real rows, with their random ids,
# shrink far less than a hundredfold, so a real backup of any size is accepted.
ALWAYS_ALLOWED, BEST_PACKING = 4 * 2**30, 100

StoreId = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]

# All that `zipfile` raises for a file that is not what it claims to be.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError, OSError)


class NewerBackup(Refusal):
    """From a later release."""


def write_archive(
    path: Path, tables: Mapping[str, Iterable[Sequence[object]]], origin: Origin, now: datetime
) -> dict[str, int]:
    """Returns how many rows each table had."""
    counts = dict.fromkeys(tables, 0)
    with (
        atomic_write(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
    ):
        for table, rows in tables.items():
            with zipped.open(f"{table}.jsonl", "w", force_zip64=True) as member:
                left = iter(rows)
                while batch := list(islice(left, ROWS_IN_A_LINE)):
                    member.writelines(_lines(batch))
                    counts[table] += len(batch)
        manifest = {"format": FORMAT, "made": now.isoformat(timespec="seconds"), **origin._asdict()}
        zipped.writestr(MANIFEST, json.dumps(manifest))
    return counts


def _lines(rows: Sequence[Sequence[object]]) -> list[bytes]:
    line, half = to_json(rows) + b"\n", len(rows) // 2
    return [line] if len(line) <= LONGEST_LINE or not half else _lines(rows[:half]) + _lines(rows[half:])


class Archive:
    """Opening one is quick, and refuses a file that is foreign, cut off, too new or packed like no real backup."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise Refusal(_("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)) from error
        try:
            self._zipped = self._opened()
            self.format, self.origin = self._read_manifest()
        except BaseException:
            self.close()
            raise

    def lines(self, name: str) -> Iterator[bytes]:
        try:
            # Other methods unpack in one piece, whatever size the member claims to have.
            if self._zipped.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self.damaged(name)
            with io.BufferedReader(cast(io.RawIOBase, self._zipped.open(name)), 2**16) as member:
                while line := member.readline(LONGEST_LINE):
                    yield line
        except _UNREADABLE as error:
            raise self.damaged(name) from error

    def damaged(self, place: str) -> Refusal:
        message = _("The backup {path} is damaged ({place}). Nothing was restored.")
        return Refusal(message.format(path=self.path, place=place))

    def close(self) -> None:
        self._file.close()

    def _opened(self) -> zipfile.ZipFile:
        start = self._file.read(64)
        try:
            return zipfile.ZipFile(self._file)
        except _UNREADABLE as error:
            if start.startswith(b"PK") and b".jsonl" in start:
                raise cut_off_or_damaged(self.path) from error
            raise not_a_backup(self.path) from error

    def _read_manifest(self) -> tuple[int, Origin]:
        if MANIFEST not in self._zipped.namelist():
            raise not_a_backup(self.path)
        unpacked = sum(member.file_size for member in self._zipped.infolist())
        if unpacked > max(ALWAYS_ALLOWED, BEST_PACKING * os.fstat(self._file.fileno()).st_size):
            message = _("The backup {path} would unpack to far more than a real backup of its size.")
            raise Refusal(message.format(path=self.path))
        try:
            manifest = json.loads(next(self.lines(MANIFEST), b""))
            if type(found := manifest["format"]) is not int or found < 1:
                raise ValueError
            if found > FORMAT:
                message = _("The backup {path} has format {found}, from a newer 10 Pigs. Please update.")
                raise NewerBackup(message.format(path=self.path, found=found))
            if found < FIRST_WITH_OWNERS:
                return found, Origin()
            stores = TypeAdapter[tuple[str, ...]](Annotated[tuple[StoreId, ...], Field(min_length=1, max_length=1000)])
            return found, Origin(stores.validate_python(manifest["stores"]), Purpose(manifest["purpose"]))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise self.damaged(MANIFEST) from error
