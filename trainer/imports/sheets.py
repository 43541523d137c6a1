"""Numbered rows of text, into which every kind of file is read."""

import io
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, NamedTuple

from content.errors import Refusal, printable
from content.i18n import _
from trainer.store.staging import no_room_to_work
from trainer.system.spreadsheet import unguarded

MEGABYTES = 50
LARGEST_FILE = MEGABYTES * 1024 * 1024
CHUNK = 64 * 1024
MOST_SHOWN = 6


class FileBytes:
    """A file's bytes, to be read often and a piece at a time. They are copied, since a pipe can be read only once."""

    def __init__(self, file: IO[bytes] | bytes) -> None:
        self._copy = tempfile.SpooledTemporaryFile(16 * CHUNK)  # noqa: SIM115
        weakref.finalize(self, self._copy.close)
        file = io.BytesIO(file) if isinstance(file, bytes) else file
        while chunk := file.read(CHUNK):
            try:
                self._copy.write(chunk)
                self._copy.flush()
            except OSError:
                raise no_room_to_work() from None
            check_size(self._copy.tell())

    def __iter__(self) -> Iterator[bytes]:
        place = 0
        while chunk := self.start(CHUNK, place):
            place += len(chunk)
            yield chunk

    def start(self, size: int, place: int = 0) -> bytes:
        self._copy.seek(place)
        return self._copy.read(size)


class SheetRow(NamedTuple):
    line: int  # as an editor or a spreadsheet counts, from 1
    cells: list[str]


class Sheet(NamedTuple):
    rows: Callable[[], Iterator[SheetRow]]  # afresh on each call, and without the blank ones
    title: str = ""  # in a workbook
    separator: str = ""  # in text

    def refusal(self, line: int, cause: object) -> Refusal:
        message = _("Sheet “{sheet}”, line {line}: {cause}") if self.title else _("Line {line}: {cause}")
        return Refusal(message.format(sheet=self.title, line=line, cause=cause))


def tidied(cells: Iterable[str]) -> list[str]:
    return [unguarded(text) if (text := cell.strip())[:1] == "'" else text for cell in cells]


def quoted(cell: str) -> str:
    """Short enough for a message, and without control codes."""
    return printable(" ".join(cell[:40].split())) + "…" * (len(cell) > 40)


def first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_SHOWN]) + f" (+{len(names) - MOST_SHOWN})" * (len(names) > MOST_SHOWN)


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        message = _("The file holds more than {limit} MB. Split it into smaller ones.")
        raise Refusal(message.format(limit=MEGABYTES))


def not_a_table() -> Refusal:
    return Refusal(_("The file is damaged, or is not a table. Save it as CSV or xlsx."))
