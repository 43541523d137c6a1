"""CSV with a row for each child, as the Excel of the report's language expects it."""

import io
from datetime import date

from trainer.reports import wording
from trainer.reports.build import Report
from trainer.reports.sheets import Share, SheetValue, children_sheet
from trainer.system.spreadsheet import CellValue, write_csv


def write(report: Report) -> bytes:
    sheet, file = children_sheet(report), io.StringIO(newline="")
    rows = [sheet.head, *(map(_plain, row) for row in sheet.rows)]
    write_csv(file, rows, for_excel=True, semicolons=wording.decimal_mark() == ",")
    return file.getvalue().encode()


def _plain(value: SheetValue) -> CellValue:
    if isinstance(value, Share):
        return wording.percent(value)
    return value.isoformat() if isinstance(value, date) else value
