"""Text for a terminal. `on_screen` gives the same page to the app, which shows its colours too."""

import io
import re
from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from trainer.reports.build import Report
from trainer.reports.document import (
    FILLS,
    INKS,
    WRITTEN_SUM,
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

WIDTH, WORDS_WIDTH = 80, 20
BLANK = "\N{BRAILLE PATTERN BLANK}"
GAP = (0, 3)


def write(report: Report) -> bytes:
    console = Console(file=io.StringIO(), width=WIDTH, record=True, emoji=False, legacy_windows=False)
    for page in overview(report):
        console.print(on_screen(page), "")
    return ("\n".join(line.rstrip() for line in console.export_text().splitlines()).rstrip() + "\n").encode()


def on_screen(page: Page) -> RenderableType:
    """Fits any width from about 70 columns. Every word is a `Text`, so no name is read as markup."""
    parts: list[RenderableType] = [Text(page.title, "bold"), Text(page.subtitle)]
    for section in page.sections:
        parts.append(Text())
        if section.title:
            title = Text(section.title, "bold")
            parts += [title, Text("─" * title.cell_len, "dim")]
        if section.hint:
            parts.append(Text(section.hint, "dim"))
        for place, block in enumerate(section.blocks):
            parts += [Text()] * (place > 0 and isinstance(block, ReportTable)) + list(_block(block))
    return Group(*parts, Text(), Text(page.footer, "dim"))


class _Prose:
    """Text that never breaks inside a sum. Rich breaks even at a no-break space, so a blank stands in meanwhile."""

    def __init__(self, text: Text) -> None:
        text.plain = re.sub(WRITTEN_SUM, lambda found: found[0].replace(" ", BLANK), text.plain)
        self._text = text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self._text, options):
            yield segment._replace(text=segment.text.replace(BLANK, " "))


def _block(block: Block) -> Iterator[RenderableType]:
    match block:
        case Figures():
            yield Columns([Text.assemble(f"{cell.detail}: ", (cell.text, "bold")) for cell in block.cells], GAP)
        case Legend():
            yield Columns([Text.assemble(_toned(cell), f" {cell.detail}") for cell in block.cells], GAP)
        case Notes():
            for note in block.notes:
                yield _Prose(Text.assemble((note.lead, "bold"), _joint(block, note.lead), note.text))
                if note.aside:
                    yield Padding(_Prose(Text(note.aside)), (0, 0, 0, 4))
        case Chart():
            yield _table(block.table)
        case ReportTable():
            yield _table(block)


def _table(table: ReportTable) -> Table:
    worded = [place for place in range(len(table.head)) if any(row[place].text for row in table.rows)]
    grid = table.kind == "grid"
    # A tile's detail is shown where it is a second share, which stands in brackets.
    both = table.kind == "heat" and any(cell.detail.startswith("(") for row in table.rows for cell in row[1:])
    drawn = Table(box=None if grid else box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    drawn.add_column(Text(table.head[0]), overflow="fold")
    for place in worded[1:]:
        # A heading gives way before a name does, but no word or number is cut.
        column = [row[place] for row in table.rows]
        words = [*table.head[place].split(" "), *(cell.text for cell in column if not cell.wraps)]
        words += [cell.text[:WORDS_WIDTH] for cell in column if cell.wraps] + [cell.detail for cell in column if both]
        drawn.add_column(Text(table.head[place]), justify="right", width=max(2, *map(cell_len, words)))
    for row in table.rows:
        cells = [_toned(row[place]) for place in worded]
        if row[0].detail:
            cells[0].append(f" ({row[0].detail})", "dim")
        for text, place in zip(cells[1:], worded[1:], strict=True):
            text.append(f"\n{row[place].detail}" if both else "", "dim")
        drawn.add_row(*cells)
    return drawn


def _toned(cell: Cell) -> Text:
    style = "" if cell.tone in (Tone.PLAIN, Tone.UNSURE) else f"{INKS[cell.tone]} on {FILLS[cell.tone]}"
    return Text.assemble((cell.text, style))


def _joint(notes: Notes, lead: str) -> str:
    return "" if not lead else " — " if notes.kind == "roll" else " "
