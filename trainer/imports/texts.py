"""CSV with any usual separator, aligned columns, and the JSON that 10 Pigs itself prints."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from content.errors import Refusal
from content.i18n import _
from trainer.imports.sheets import Sheet, SheetRow, not_a_table, tidied

ALIGNED = "  "
SEPARATORS = ("\t", ";", ",", "|", ALIGNED)
MOST_LINES = 2_000_000
LONGEST_LINE = 100_000

_LINE = re.compile(r"[^\n]*\n")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# What comes along when a table is copied from a terminal or a chat.
_DECORATION = re.compile(r"\x1b\[[0-9;]{0,20}m|^```\w*(?=\r?$)", re.MULTILINE)
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*[\[\]{"]|\{\s*["}])')
_DOCUMENT = re.compile(r"\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table|head|meta))", re.IGNORECASE)
_END = "\ud800"  # no decoded text holds this

TextSource = Callable[[], Iterator[str]]  # in pieces, afresh on each call


def readings(text: TextSource) -> list[Sheet]:
    """The text as each separator would split it. Only the header can tell which is meant."""
    start = _DECORATION.sub("", next(text()))[:4096]
    if _DOCUMENT.match(start) or len(_CONTROL.findall(start)) > 1 + len(start) // 100:
        raise not_a_table()
    if _JSON.match(start):
        return [_from_json(_DECORATION.sub("", "".join(text())))]
    lines, used = 0, {"\t"}
    for piece in text():
        lines += piece.count("\n")
        used.update(each for each in SEPARATORS if each in piece)
    if lines >= MOST_LINES:
        raise Refusal(_("The file has more than {limit} lines.").format(limit=MOST_LINES))
    if declared := _DECLARED.match(start):
        return [Sheet(lambda: (row for row in _rows(text, declared[1]) if row.line > 1), separator=declared[1])]
    return [Sheet(partial(_rows, text, each), separator=each) for each in SEPARATORS if each in used]


def _rows(text: TextSource, separator: str) -> Iterator[SheetRow]:
    rows = _aligned(text) if separator == ALIGNED else _separated(text, separator)
    return (row for row in rows if any(row.cells))


def _aligned(text: TextSource) -> Iterator[SheetRow]:
    return (SheetRow(number, tidied(re.split(" {2,}", line.strip()))) for number, line in enumerate(_lines(text), 1))


def _separated(text: TextSource, separator: str) -> Iterator[SheetRow]:
    # csv's strict mode would also reject `"Bo" Smith`, so an unclosed quote is found another way: it swallows `_END`.
    reader = csv.reader(chain(_lines(text), [_END]), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield SheetRow(line, tidied(cells))
            line = reader.line_num + 1
    except csv.Error:
        pass  # The cell outgrew the reader's limit, which only an open quote lets it do.
    raise Refusal(_("Line {line}: a quotation mark is opened and never closed.").format(line=line))


def _lines(text: TextSource) -> Iterator[str]:
    number, begun = 1, ""
    for piece in chain(text(), ["\n"]):
        whole, end, begun = (begun + piece.replace("\x1a", "")).rpartition("\n")
        for line in _LINE.findall(_DECORATION.sub("", whole + end)):
            _check_line(number, line)
            number += 1
            yield line
        _check_line(number, begun)


def _check_line(number: int, line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise Refusal(_("Line {line} is too long for a row of a table.").format(line=number))


def _from_json(text: str) -> Sheet:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise not_a_table() from None
    records = data.get("learners") if isinstance(data, dict) else data
    if not isinstance(records, list):
        raise not_a_table()
    records = [record if isinstance(record, dict) else {"name": record} for record in records]
    keys = list(dict.fromkeys(key for record in records[:100] for key in record))[:100]

    def rows() -> Iterator[SheetRow]:
        yield SheetRow(0, keys)
        for number, record in enumerate(records, 1):
            yield SheetRow(
                number, [str(cell) if isinstance(cell := record.get(key), str | int | float) else "" for key in keys]
            )

    return Sheet(rows)
