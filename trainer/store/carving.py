"""Reads rows straight off the pages of a damaged SQLite file, as https://sqlite.org/fileformat2.html lays them out.

SQLite finds a table's rows from its root page and gives up at the first fault. Here every page stands alone, and a row
is known by the kinds of its values, so that a fault costs only the rows that it touches.
"""

import re
import sqlite3
import struct
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from trainer.store.database import SqlRow
from trainer.store.migrate import MIGRATIONS, statements
from trainer.store.sqlite import PAGE, log_of

# A letter for each kind of value: text, integer, float or null. SQLite writes a whole float as an integer.
_KINDS = {"TEXT": "t", "INTEGER": "i", "BIGINT": "i", "DOUBLE PRECISION": "if"}
_LETTERS = {str: "t", int: "i", float: "f", type(None): "n"}
_TABLE_LEAF, _FILE_HEADER, _LOG_HEADER, _FRAME_HEADER = 0x0D, 100, 32, 24
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_UNREADABLE = (ValueError, LookupError, struct.error, OSError)


class TableLayout(NamedTuple):
    """A table's columns in some format, and a pattern for the kinds of their values."""

    table: str
    columns: tuple[str, ...]
    pattern: str


@cache
def layouts() -> tuple[TableLayout, ...]:
    """Those of every format, since a store may be damaged before its upgrade. They come from the migrations."""
    found = []
    with closing(sqlite3.connect(":memory:")) as database:
        for script in MIGRATIONS:
            for statement in statements(script):
                database.execute(statement)
            for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                select = 'SELECT name, type, "notnull" OR pk FROM pragma_table_info(?)'
                columns = database.execute(select, [table]).fetchall()
                pattern = "".join(f"[{_KINDS[kind]}{'' if needed else 'n'}]" for _name, kind, needed in columns)
                found.append(TableLayout(table, tuple(column[0] for column in columns), pattern))
    return tuple(dict.fromkeys(found))


class Carving:
    """Neither the file nor its log is changed, or copied."""

    def __init__(self, path: Path) -> None:
        self._path, self._files = path, ExitStack()
        self._places: dict[int, tuple[IO[bytes], int]] = {}  # for each page, the file and offset of its latest version
        self._has_log = False
        with suppress(FileNotFoundError):
            file = self._files.enter_context(path.open("rb"))
            self._places = {at // PAGE + 1: (file, at) for at in range(0, path.stat().st_size, PAGE)}
        with suppress(FileNotFoundError):
            self._lay_over(self._files.enter_context(log_of(path).open("rb")))
        self._pages: dict[str, list[int]] = defaultdict(list)
        for number in self._places:
            for layout in next(filter(None, map(_layouts_of, self._rows_on(number))), ()):
                self._pages[layout.table].append(number)

    def rows(self, table: str) -> Iterator[dict[str, Any]]:
        """Each row by column name, in no order. Any value may be wrong, or a row be another table's of that shape."""
        for number in self._pages[table]:
            for row in self._rows_on(number):
                for layout in _layouts_of(row):
                    if layout.table == table:
                        yield dict(zip(layout.columns, row, strict=True))

    def indexed(self, table: str) -> list[dict[str, Any]]:
        """What the table's indexes still say of each row, by column. It stands in for pages that are lost."""
        found: dict[int, dict[str, Any]] = defaultdict(dict)
        if self._has_log:
            return []  # the file alone may be halfway between two states
        address = f"{self._path.absolute().as_uri()}?immutable=1"
        with suppress(sqlite3.Error, ValueError), closing(sqlite3.connect(address, uri=True)) as database:
            for (index,) in database.execute("SELECT name FROM pragma_index_list(?)", [table]).fetchall():
                columns = [name for (name,) in database.execute("SELECT name FROM pragma_index_info(?)", [index])]
                select = f"SELECT rowid, {', '.join(columns)} FROM {table} INDEXED BY {index} ORDER BY {columns[0]}"
                with suppress(sqlite3.Error):
                    for number, *values in database.execute(select):
                        found[number].update(zip(columns, values, strict=True))
        return list(found.values())

    def close(self) -> None:
        self._files.close()

    def _lay_over(self, log: IO[bytes]) -> None:
        """The log's committed pages are newer than the file's."""
        salt, pending = log.read(_LOG_HEADER)[16:24], {}
        while len(frame := log.read(_FRAME_HEADER)) == _FRAME_HEADER and frame[8:16] == salt:
            number, pages_after_commit = struct.unpack_from(">II", frame)
            pending[number] = (log, log.tell())
            log.seek(PAGE, 1)
            if pages_after_commit:
                self._places.update(pending)
                self._has_log, pending, last = True, {}, pages_after_commit
        if self._has_log:
            self._places = {number: place for number, place in self._places.items() if number <= last}

    def _page(self, number: int) -> bytes:
        file, at = self._places[number]
        file.seek(at)
        return file.read(PAGE)

    def _rows_on(self, number: int) -> Iterator[SqlRow]:
        starts: tuple[int, ...] = ()
        with suppress(*_UNREADABLE):
            page, header = self._page(number), _FILE_HEADER if number == 1 else 0
            if page[header] == _TABLE_LEAF:
                starts = struct.unpack_from(f">{struct.unpack_from('>H', page, header + 3)[0]}H", page, header + 8)
        for start in starts:
            try:
                row = _values(self._payload(page, start))
            except _UNREADABLE:
                continue
            yield row

    def _payload(self, page: bytes, at: int) -> bytes:
        size, at = _varint(page, at)
        _row_number, at = _varint(page, at)
        most, least = PAGE - 35, (PAGE - 12) * 32 // 255 - 23
        local = size if size <= most else least + (size - least) % (PAGE - 4)
        local = local if local <= most else least
        payload, link, seen = page[at : at + local], page[at + local : at + local + 4], set()
        while len(payload) < size and link not in seen:
            seen.add(link)
            overflow = self._page(struct.unpack(">I", link)[0])
            payload, link = payload + overflow[4:], overflow[:4]
        if len(payload) < size:
            raise ValueError
        return payload[:size]


def _layouts_of(row: SqlRow) -> list[TableLayout]:
    return _fitting("".join(_LETTERS[type(value)] for value in row))


@lru_cache(maxsize=256)
def _fitting(letters: str) -> list[TableLayout]:
    return [layout for layout in layouts() if re.fullmatch(layout.pattern, letters)]


def _values(record: bytes) -> SqlRow:
    at, header_at = _varint(record, 0)
    header_end, values = at, list[object]()
    while header_at < header_end:
        kind, header_at = _varint(record, header_at)
        if kind >= 13 and kind % 2:
            size = (kind - 13) // 2
            values.append(record[at : at + size].decode())
        elif kind == 7:
            size = 8
            values.append(struct.unpack_from(">d", record, at)[0])
        elif size := _INTEGER_SIZES.get(kind, 0):
            values.append(int.from_bytes(record[at : at + size], signed=True))
        else:
            values.append(_CONSTANTS[kind])
        at += size
    if at != len(record):
        raise ValueError
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where the next thing starts."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    return number << 8 | data[at + 8], at + 9
