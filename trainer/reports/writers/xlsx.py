"""A workbook: the report's pages to read or print, then plain sheets to sort and filter."""

import io
import re
from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import Any

import xlsxwriter

from content.i18n import _
from trainer.reports.build import Report
from trainer.reports.document import (
    COLOURS,
    FILLS,
    INKS,
    Block,
    Cell,
    Chart,
    Figures,
    Legend,
    Notes,
    Page,
    ReportTable,
    Tone,
)
from trainer.reports.pages import overview
from trainer.reports.sheets import PlainSheet, Share, SheetValue, all_sheets
from trainer.reports.wording import tone_of

# A page is one wide column and many narrow ones, which tables of any shape can share out.
FIRST_WIDTH, NARROW_WIDTH, NARROW_COLUMNS = 34, 3.2, 24
REST_WIDTH = NARROW_COLUMNS * (NARROW_WIDTH + 0.7)
LINE_HEIGHT = 13.5
STARTS_A_PRINTED_PAGE = ("heat", "chart")
A4 = 9  # Excel's number for that paper
LONGEST_TITLE, LONGEST_TEXT, TALLEST_ROW = 31, 32_767, 409  # Excel's limits

HEADING = {
    "bold": True,
    "font_color": COLOURS["accent"],
    "font_size": 13,
    "bottom": 1,
    "border_color": COLOURS["accent"],
}
HEAD = {"bold": True, "bg_color": COLOURS["blush"], "text_wrap": True, "valign": "vcenter"}
FONT = {"font_name": "Arial", "font_size": 10}
FAINT = {"font_color": COLOURS["faint"]}
RULED = {"bottom": 1, "border_color": COLOURS["rule"]}


def write(report: Report) -> bytes:
    file = io.BytesIO()
    with _Workbook(file) as book:
        sheets = [sheet for sheet in all_sheets(report) if sheet.rows]
        # Excel keeps the name History for itself.
        taken = {"history", *(sheet.title.casefold() for sheet in sheets)}
        for page in overview(report):
            _PageSheet(book, _free_title(page.title, taken)).lay_out(page)
        for sheet in sheets:
            _add_plain_sheet(book, sheet)
    return file.getvalue()


class _Workbook(xlsxwriter.Workbook):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, {"in_memory": True, "default_format_properties": FONT})
        self._looks: dict[str, Any] = {}

    def look(self, **properties: object) -> Any:
        key = repr(properties)
        if key not in self._looks:
            self._looks[key] = self.add_format({"font_color": COLOURS["ink"], **properties})
        return self._looks[key]


def _free_title(wanted: str, taken: set[str]) -> str:
    """A sheet's name is short, unique and without some characters. Excel counts an emoji as two."""
    stem = re.sub(r"[\[\]:*?/\\'\U00010000-\U0010ffff]", " ", wanted)[: LONGEST_TITLE - 6].strip() or _("Report")
    title, copies = stem, 1
    while title.casefold() in taken:
        copies += 1
        title = f"{stem} {copies}"
    taken.add(title.casefold())
    return title


def _in_lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _toned(tone: Tone) -> dict[str, object]:
    return {} if tone is Tone.PLAIN else {"bg_color": FILLS[tone], "font_color": INKS[tone], "bold": tone is Tone.POOR}


class _PageSheet:
    def __init__(self, book: _Workbook, title: str) -> None:
        self._book, self._sheet, self._row, self._lines = book, book.add_worksheet(title), 0, 1.0
        self._sheet.set_column(0, 0, FIRST_WIDTH)
        self._sheet.set_column(1, NARROW_COLUMNS, NARROW_WIDTH)
        self._sheet.hide_gridlines(2)
        self._sheet.set_paper(A4)

    def lay_out(self, page: Page) -> None:
        self._sheet.fit_to_pages(1, 0)
        self._line(page.title, bold=True, font_size=20)
        self._line(page.subtitle, **FAINT)
        breaks = []
        for section in page.sections:
            self._next_row()
            if any(block.kind in STARTS_A_PRINTED_PAGE for block in section.blocks):
                breaks.append(self._row)
            self._line(section.title, **HEADING)
            self._line(section.hint, **FAINT)
            for block in section.blocks:
                self._block(block)
        self._next_row()
        self._line(page.footer, **FAINT)
        self._sheet.set_h_pagebreaks(breaks)

    def _block(self, block: Block) -> None:
        match block:
            case Figures():
                for cell in block.cells:
                    self._put(0, 1, cell.detail)
                    self._put(1, NARROW_COLUMNS, cell.text, bold=True, align="left")
                    self._next_row()
            case Legend():
                self._line("    ".join(f"{cell.text} {cell.detail}" for cell in block.cells), **FAINT)
            case Notes():
                for note in block.notes:
                    if note.lead:
                        self._put(0, 1, note.lead, bold=True)
                        self._put(1, NARROW_COLUMNS, _in_lines(note.text, note.aside))
                        self._next_row()
                    else:
                        self._line(note.text)
            case Chart():
                self._table(block.table)
            case ReportTable():
                self._table(block)

    def _table(self, table: ReportTable) -> None:
        worded = [place for place in range(1, len(table.head)) if any(row[place].text for row in table.rows)]
        span = NARROW_COLUMNS // len(worded)
        # What does not divide evenly goes to the first column.
        first = 1 + NARROW_COLUMNS % len(worded)
        side = "right" if table.kind == "grid" else "left"

        def put_row(cells: Sequence[Cell], **look: object) -> None:
            self._put(0, first, _in_lines(cells[0].text, cells[0].detail), **look, align=side)
            for column, cell in enumerate(cells[place] for place in worded):
                text = _in_lines(cell.text, cell.detail)
                self._put(first + column * span, span, text, **{**look, **_toned(cell.tone)}, align="center")
            self._next_row()

        put_row([Cell(text) for text in table.head], **HEAD)
        for row in table.rows:
            put_row(row, **RULED, valign="vcenter")

    def _line(self, text: str, **look: Any) -> None:
        if text:
            self._put(0, 1 + NARROW_COLUMNS, text, **look)
            self._next_row()

    def _put(self, column: int, span: int, text: str, **look: Any) -> None:
        style = self._book.look(**{"text_wrap": True, "valign": "top", **look})
        if span > 1:
            self._sheet.merge_range(self._row, column, self._row, column + span - 1, "", style)
        if re.fullmatch("0|[1-9][0-9]{0,8}", text) and column:
            self._sheet.write_number(self._row, column, int(text), style)
        else:
            self._sheet.write_string(self._row, column, text[:LONGEST_TEXT], style)
        # Excel does not fit a row's height to merged cells.
        size = look.get("font_size", FONT["font_size"]) / FONT["font_size"]
        width = (span - (column == 0)) * REST_WIDTH / NARROW_COLUMNS + FIRST_WIDTH * (column == 0)
        self._lines = max(self._lines, size * sum(ceil(1.1 * size * len(line) / width) for line in text.split("\n")))

    def _next_row(self) -> None:
        self._sheet.set_row(self._row, min(LINE_HEIGHT * self._lines + 3, TALLEST_ROW))
        self._row, self._lines = self._row + 1, 1


def _add_plain_sheet(book: _Workbook, sheet: PlainSheet) -> None:
    added = book.add_worksheet(sheet.title)
    for column, heading in enumerate(sheet.head):
        values = [row[column] for row in sheet.rows]
        longest = max(len(value) if isinstance(value, str) else 10 for value in values)
        added.set_column(column, column, min(max(longest, *map(len, heading.split())) + 3, 45))
        side = "left" if all(isinstance(value, str | None) for value in values) else "center"
        added.write_string(0, column, heading, book.look(**HEAD, align=side))
        for row, value in enumerate(values, 1):
            _write_value(added, row, column, value, book.look(**RULED, **_look_of(value), align=side))
    added.set_row(0, 3 * LINE_HEIGHT + 3)
    added.freeze_panes(1, 1)
    added.autofilter(0, 0, len(sheet.rows), len(sheet.head) - 1)
    added.set_landscape()
    added.set_paper(A4)
    added.repeat_rows(0)
    added.repeat_columns(0)
    added.fit_to_pages(ceil(len(sheet.head) / 13), 0)


def _look_of(value: SheetValue) -> dict[str, object]:
    if isinstance(value, Share):
        return {"num_format": "0.0%", **_toned(tone_of(value))}
    return {"num_format": "yyyy-mm-dd"} if isinstance(value, date) else {}


def _write_value(sheet: Any, row: int, column: int, value: SheetValue, look: Any) -> None:
    if isinstance(value, str):
        # `write` would turn the name =1+1 into a formula.
        sheet.write_string(row, column, value, look)
    else:
        sheet.write(row, column, value, look)
