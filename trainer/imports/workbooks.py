"""xlsx, xls and ods, and zip files of CSV."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from content.errors import Refusal
from content.i18n import _
from trainer.imports.sheets import Sheet, SheetRow, check_size, not_a_table, tidied

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP_MARK, XLS_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Calamine sets memory aside for every cell up to the farthest filled one, however small the file.
MOST_CELLS = 5_000_000

_FILLED_XLSX_CELL = re.compile(rb"<(?:\w+:)?c\s[^<>]*?\br=[\"']([A-Z]{1,3})(\d{1,9})[\"'][^<>]*(?<!/)>")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*|/)?>")
_ODS_REPEATS = re.compile(rb"-repeated=[\"'](\d{1,12})")


def unpacked(data: bytes) -> dict[str, bytes]:
    """Every file in a zip. `zipfile` reads no more than the declared size, so a false one fails as damage."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            return {member.filename: _member(archive, member) for member in archive.infolist()}
    except Refusal:
        raise
    except Exception:  # Each way of packing fails with errors of its own.
        raise not_a_table() from None


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def visible_sheets(data: bytes, parts: dict[str, bytes]) -> list[Sheet]:
    """`parts` is the workbook unpacked, or nothing for xls."""
    # Not at the top, because the static site does not carry calamine.
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if (
        sum(_ods_extent(xml) if name == "content.xml" else _xlsx_extent(xml) for name, xml in parts.items())
        > MOST_CELLS
    ):
        message = _("The workbook spreads over more than {limit} cells. Copy the table alone into a new one.")
        raise Refusal(message.format(limit=MOST_CELLS))
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                Sheet(partial(_rows, book.get_sheet_by_name(sheet.name, load_merged_cells=False)), sheet.name)
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except PasswordError:
        raise Refusal(_("The workbook has a password. Save a copy without one.")) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in calamine is not an Exception.
        raise not_a_table() from None


def _rows(sheet: "CalamineSheet") -> Iterator[SheetRow]:
    for line, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values) and any(cells := tidied(map(_text, values))):
            yield SheetRow(line, cells)


def _text(value: object) -> str:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _xlsx_extent(xml: bytes) -> int:
    height, columns = 0, {b"A"}
    for found in _FILLED_XLSX_CELL.finditer(xml):
        height = max(height, int(found[2]))
        columns.add(found[1])
    return height * max(map(_column_number, columns))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_extent(xml: bytes) -> int:
    earlier_sheets = row = column = height = width = 0
    for found in _ODS_TAG.finditer(xml):
        tag, attributes = found[1], found[2] or b""
        times = int(repeats[1]) if (repeats := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table":
            earlier_sheets += height * width
            row = height = width = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                height, width = row, max(width, column)
    return earlier_sheets + height * width
