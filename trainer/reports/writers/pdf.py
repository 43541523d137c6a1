"""PDF, typeset by Typst a few pages at a time. The pages go in as JSON, so no name can become markup."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, TypeVar

import pypdf
import typst

from content.i18n import language
from trainer.reports.build import Report
from trainer.reports.document import (
    COLOURS,
    FILLS,
    INKS,
    WRITTEN_SUM,
    Block,
    Exercises,
    Notes,
    Page,
    ReportTable,
    Section,
)
from trainer.reports.pages import all_pages
from trainer.reports.pictures import FONTS

LAYOUT = Path(__file__).with_name("pages.typ")
# Typst needs about 40 kB for each cell of a table, and keeps that memory until it has compiled ten other things.
CELLS_AT_ONCE, COMPILATIONS_KEPT = 1500, 10
CELLS_IN_AN_EXERCISE = 10
ROWS_AT_ONCE = 100

Item = TypeVar("Item")


def write(report: Report) -> bytes:
    return write_pages(all_pages(report))


def write_pages(pages: Sequence[Page]) -> bytes:
    parts = (part for page in pages for part in _parts_of(page))
    batches = list(_batches((part, sum(map(_cells_in, part.rows))) for part in parts))
    compiler = typst.Compiler()
    if len(batches) == 1:
        return _typeset(compiler, batches[0], tagged=True)
    whole, file = pypdf.PdfWriter(), io.BytesIO()
    for batch in batches:
        whole.append(io.BytesIO(_typeset(compiler, batch, tagged=False)))  # joining would drop the tags
    whole.add_metadata({"/Title": pages[0].title})
    whole.write(file)
    return file.getvalue()


def undrawable(names: Iterable[str]) -> list[str]:
    """Those with a letter that no font on this computer has. In a PDF it comes out as an empty box."""
    compiler, lacking = typst.Compiler(), []
    source = b"#text(font: json(bytes(sys.inputs.fonts)), sys.inputs.name)"
    for name in dict.fromkeys(name for name in names if not name.isascii()):
        try:
            # Unlike plain PDF, the format for archives forbids a missing letter.
            compiler.compile(source, sys_inputs={"name": name, "fonts": json.dumps(FONTS)}, pdf_standards="a-2b")
        except typst.TypstError:
            lacking.append(name)
    return lacking


def _typeset(compiler: typst.Compiler, pages: Sequence[Page], tagged: bool) -> bytes:
    data = {
        "pages": pages,
        "language": language(),
        "fonts": FONTS,
        "colours": COLOURS,
        "fills": FILLS,
        "inks": INKS,
        "sum": WRITTEN_SUM,
    }
    inputs = {"data": json.dumps(data, default=_fields_of)}
    content = compiler.compile(LAYOUT.read_bytes(), format="pdf", sys_inputs=inputs, pdf_tags=tagged)
    for _each in range(COMPILATIONS_KEPT + 1):
        compiler.compile(b"", sys_inputs=None)
    assert isinstance(content, bytes)
    return content


def _parts_of(page: Page) -> list[Page]:
    """A page on hundreds of children is cut up. Each part starts a new sheet, under the same heading."""
    if page.one_sheet:
        return [page]
    rows = [cut for row in page.rows for cut in ([[each] for each in _cut(row[0])] if len(row) == 1 else [row])]
    *first, last = list(_batches((row, _cells_in(row)) for row in rows)) or [[]]
    return [*(replace(page, rows=part, footer="") for part in first), replace(page, rows=last)]


def _cut(section: Section) -> list[Section]:
    """Only a section's last block can be a list of children."""
    *before, last = section.blocks
    pieces: list[Block] = []
    if isinstance(last, ReportTable):
        pieces += (replace(last, rows=rows) for rows in _slices(last.rows))
    elif isinstance(last, Notes):
        pieces += (replace(last, notes=notes) for notes in _slices(last.notes))
    return [replace(section, blocks=[*before, piece]) for piece in pieces] or [section]


def _slices(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + ROWS_AT_ONCE] for start in range(0, len(items), ROWS_AT_ONCE))


def _cells_in(row: Sequence[Section]) -> int:
    def cells(block: Block) -> int:
        match block:
            case ReportTable():
                return len(block.head) * len(block.rows)
            case Notes():
                return 2 * len(block.notes)
            case Exercises():
                return CELLS_IN_AN_EXERCISE * len(block.cells)
        return 1

    return sum(cells(block) for section in row for block in section.blocks)


def _batches(sized: Iterable[tuple[Item, int]]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    room = CELLS_AT_ONCE
    for item, size in sized:
        if batch and size > room:
            yield batch
            batch, room = [], CELLS_AT_ONCE
        batch.append(item)
        room -= size
    if batch:
        yield batch


def _fields_of(block: Any) -> dict[str, object]:
    return {field.name: getattr(block, field.name) for field in fields(block)}
