"""Lists without a header: a name on each line, perhaps with a number before it and a class after it."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from content.headings import any_word
from content.i18n import _
from trainer.imports import rosters, values
from trainer.imports.people import MOST_CHILDREN
from trainer.imports.sheets import Sheet, SheetRow, quoted
from trainer.imports.table import HEADER_WITHIN, HeadedSheet
from trainer.imports.texts import ALIGNED

MOST_WORDS = 8

_TITLE = re.compile(rf".*\b{any_word('list_title')}\b.*|.*:|# .*", re.IGNORECASE)
# These are surnames too, so a line with one of them is a title only if it is not shaped like a name.
_TITLE_OR_SURNAME = re.compile(r"\b(list|register|year|grade)\b", re.IGNORECASE)
_NO_FIRST_NAME = re.compile(
    r"(list|register|year|grade|names?|first|second|third|reception|attendance|maths?|reading|my|our|the|new|this|next"
    r"|mrs?|ms|miss|\w+['’]s)\b",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[0-9]{1,5}(?:[.)] ?| )(?=[^\W\d])")
_KINDS = {
    "number": re.compile(r"[0-9]+[.)]?|[-*•]"),
    "private": re.compile(r"\S+@\S+|[0-9+(][0-9 ()./:-]{7,}"),
    "class": re.compile(
        rf"(?i)(({any_word('class')}|year|grade) )?"
        r"((\w|c[em])?[0-9]{1,2}[º°]?[ «“/-]{0,2}[^\W\d]{0,8}\W?|cp( ?\w)?)"
    ),
}


def bare_table(ways: Sequence[Sheet], headed: bool = False) -> HeadedSheet | None:
    """The list under a blank header, with no `columns` if they are unclear. None for an empty sheet."""
    sheet, rows = _best_split(ways)
    if not rows:
        return None
    if headed:
        return HeadedSheet(sheet, max(rows[:HEADER_WITHIN], key=lambda row: len(row.cells) - row.cells.count("")), {})
    sections = [row for row in rows if rosters.section_name(row.cells)]
    rows = [row for row in rows if not rosters.section_name(row.cells)]
    titles = _titles(rows)
    if not (rows := _one_child_a_row(rows[len(titles) :], sheet.separator)):
        return None
    names = [row for row in rows if not rosters.is_summary(next(filter(None, row.cells)), row.cells)]
    width = max(len(row.cells) for row in rows)
    columns = _columns(names, width) if width <= 50 else {}
    for row in names if columns else ():
        if len((name := "".join(row.cells[columns["name"] :][:1])).split()) > MOST_WORDS:
            raise sheet.refusal(row.line, _("“{text}” is not a name.").format(text=quoted(name)))
    kept = sorted(titles + rows + sections, key=lambda row: row.line)
    header = SheetRow(titles[-1].line if titles else 0, [""] * width)
    return HeadedSheet(sheet._replace(rows=lambda: iter(kept)), header, columns, frozenset(columns))


def _best_split(ways: Sequence[Sheet]) -> tuple[Sheet, list[SheetRow]]:
    """The first separator that splits at least half of the lines. Runs of spaces are taken for typing slips."""
    read = [(sheet, list(islice(sheet.rows(), 2 * MOST_CHILDREN))) for sheet in ways if sheet.separator != ALIGNED]
    return next((way for way in read if 2 * sum(len(row.cells) > 1 for row in way[1]) >= len(way[1])), read[0])


def _titles(rows: list[SheetRow]) -> list[SheetRow]:
    texts = {row.line: " ".join(filter(None, row.cells)) for row in rows}
    numbered = sum(bool(_NUMBERED.match(text)) for text in texts.values())
    with_digits = sum(bool(re.search("[0-9]", text)) for text in texts.values())

    def is_title(row: SheetRow) -> bool:
        text = texts[row.line]
        if 2 * numbered >= len(rows) and numbered > 1:
            return not _NUMBERED.match(text)
        alone = len(row.cells) - row.cells.count("") == 1
        dated = 2 * with_digits < len(rows) and re.search("[0-9]{4}", text)
        return bool((alone and (_reads_as_title(text) or dated)) or row.cells[0].endswith(":"))

    return list(takewhile(is_title, rows))


def _reads_as_title(text: str) -> bool:
    like_a_name = values.are_full_names([text]) and text.istitle() and not _NO_FIRST_NAME.match(text)
    return bool(_TITLE.fullmatch(text) or (_TITLE_OR_SURNAME.search(text) and not like_a_name))


def _one_child_a_row(rows: list[SheetRow], separator: str) -> list[SheetRow]:
    """Undo a split at commas that do not separate columns: `Mia, Tom, Anna` on one line, or `Novak, Mia` on each."""
    filled = [[cell for cell in row.cells if cell] for row in rows]
    if all(len(cells) == 1 for cells in filled):
        return [SheetRow(row.line, [_unnumbered(cells[0])]) for row, cells in zip(rows, filled, strict=True)]
    if separator not in (",", ";") or any(_kind(cell) != "name" for cells in filled for cell in cells):
        return rows
    if values.are_roles([cells[-1] for cells in filled]):
        return rows
    if len(rows) == 1 and len(filled[0]) > 2:
        return [SheetRow(rows[0].line, [cell]) for cell in filled[0]]
    one_word_surnames = sum(" " not in _unnumbered(cells[0]) for cells in filled)
    varied = len({cells[-1] for cells in filled})
    if separator == "," and max(map(len, filled)) == 2 and 2 * min(one_word_surnames, varied) > len(rows):
        return [SheetRow(row.line, [_unnumbered(", ".join(cells))]) for row, cells in zip(rows, filled, strict=True)]
    return rows


def _unnumbered(text: str) -> str:
    return text[found.end() :] if (found := _NUMBERED.match(text)) else text


def _kind(cell: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if len(cell) < 80 and pattern.fullmatch(cell)), "name")


def _holds_roles_or_ids(cells: list[str]) -> bool:
    """Roles and ids are left to `columns.with_roles`, which tells them by their values."""
    return (values.are_roles(cells) and not re.search("[0-9]", "".join(cells))) or values.are_ids(cells)


def _columns(rows: list[SheetRow], width: int) -> dict[str, int]:
    """Empty unless exactly one column holds names, and at most one could hold classes."""
    if width == 1:
        return {"name": 0}
    cells = [[row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]] for at in range(width)]
    kinds = [set(map(_kind, column)) for column in cells]
    without_later = [set() if _holds_roles_or_ids(column) else kind for column, kind in zip(cells, kinds, strict=True)]
    # A school may give its children codes in place of names.
    kinds = without_later if {"name"} in without_later else kinds
    names = [at for at, kind in enumerate(kinds) if "name" in kind]
    if len(names) != 1 or kinds[names[0]] != {"name"}:
        return {}
    # A number before the name counts the rows. After it, one that all share is the class.
    classes = [
        at
        for at, kind in enumerate(kinds)
        if "class" in kind or (kind == {"number"} and at > names[0] and len(set(cells[at])) == 1)
    ]
    return {} if len(classes) > 1 else dict(zip(("name", "class"), names + classes, strict=False))
