"""CSV that is safe to open in a spreadsheet, and the way back from it."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

CellValue = str | int | float | None

BYTE_ORDER_MARK = "\ufeff"
# Apostrophes count too, so that a name that really starts with `'=` comes back as it was.
_FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def guarded(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    """The inverse of `guarded`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_csv(file: TextIO, rows: Iterable[Iterable[CellValue]], *, for_excel: bool, semicolons: bool = False) -> None:
    """Text is guarded, numbers are not, and None is an empty cell.

    `for_excel` adds the mark without which Excel misreads UTF-8, and Windows line ends: open `file` with `newline=""`.
    `semicolons` is for countries whose Excel has decimal commas.
    """
    if for_excel:
        file.write(BYTE_ORDER_MARK)
    writer = csv.writer(file, delimiter=";" if semicolons else ",", lineterminator="\r\n" if for_excel else "\n")
    writer.writerows([_written(cell, semicolons) for cell in row] for row in rows)


def _written(cell: CellValue, decimal_comma: bool) -> CellValue:
    if isinstance(cell, str):
        return guarded(cell)
    return str(cell).replace(".", ",") if decimal_comma and isinstance(cell, float) else cell
