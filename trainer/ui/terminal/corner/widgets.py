"""A widget for each kind of part. None of them reads its words as markup, so any name is safe in them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, DataTable, Input, Static, TextArea

from content.errors import printable
from content.i18n import _
from content.pigs import pig
from trainer.ui import colours
from trainer.ui.corner.parts import (
    Emphasis,
    Field,
    Job,
    Link,
    MenuTiles,
    PigChoice,
    Pigs,
    ReportView,
    Row,
    Rows,
    Typing,
    Words,
)
from trainer.ui.terminal.direction import as_drawn

STYLES = {
    Emphasis.PLAIN: "",
    Emphasis.STRONG: "bold",
    Emphasis.QUIET: "dim",
    Emphasis.GOOD: colours.RIGHT,
    Emphasis.WARNING: colours.SECOND,
    Emphasis.ALARM: f"bold {colours.SECOND}",
}
# The white margin that a camera needs. The standard's four would not fit in 24 rows.
QUIET_ZONE = 2
MOST_WRAPPED = 14  # in a longer list, every row keeps to one line
WIDEST_GAP = 6
TILE_LABEL = 30  # columns


class Chosen(Message):
    """A button or a row was pressed."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job = job


class Paragraph(Static):
    """Takes no room while it is empty."""

    def __init__(self, text: str = "", classes: str = "") -> None:
        super().__init__(markup=False, classes=classes)
        self.text = ""
        self.display = False
        self.say(text)

    def say(self, text: str) -> None:
        if text != self.text:
            self.update(as_drawn(printable(text)))
            self.text, self.display = text, bool(text)

    def paint(self, words: Words) -> None:
        self.say(words.text)
        self.set_classes(words.tone)


class _FirstClicks:
    """Keeps the second half of a double click from the screen that the first half opened."""

    _clicked = False

    def on_click(self, event: events.Click) -> None:
        self._clicked = self._clicked or event.chain == 1
        if not self._clicked:
            event.prevent_default()


class JobButton(_FirstClicks, Button):
    def __init__(self, label: str | Content, job: Job, can_focus: bool = True) -> None:
        super().__init__(Content(as_drawn(label)) if isinstance(label, str) else label)
        self.job, self.can_focus = job, can_focus
        self.active_effect_duration = 0  # or a quick second click is lost

    def on_button_pressed(self) -> None:
        self.post_message(Chosen(self.job))


class TileGrid(Vertical):
    """Main tiles are blocks, two abreast. The others take a line each, so that a school's menu fits one screen."""

    def __init__(self, part: MenuTiles) -> None:
        self.buttons, self.columns = [JobButton("", tile.job) for tile in part.tiles], 2 if part.main else 1
        super().__init__(Paragraph(part.heading, "group"), Grid(*self.buttons), classes="large" * part.main)

    def paint(self, part: MenuTiles) -> None:
        for button, tile in zip(self.buttons, part.tiles, strict=True):
            gap = "\n" if part.main else " " * max(1, TILE_LABEL - cell_len(tile.label))
            button.label, button.job = Content.assemble((tile.label, "bold"), gap, as_drawn(tile.detail)), tile.job


class RowTable(_FirstClicks, DataTable[Text]):
    """One click or Enter picks a row."""

    BINDINGS: ClassVar[list[BindingType]] = [("home", "scroll_top"), ("end", "scroll_bottom")]

    def __init__(self, room: int) -> None:
        """`room` is the width to reckon with until it has one."""
        super().__init__(cursor_type="row")
        self.part, self.listed, self._room = Rows[Any]([]), list[Row[Any]](), room
        self._widths: list[int] = []

    @property
    def marked(self) -> Row[Any] | None:
        return self.listed[self.cursor_row] if self.listed else None

    def paint(self, part: Rows[Any], rows: Sequence[Row[Any]] | None = None) -> None:
        """The cursor stays with its row, and the table where it was scrolled, unless `start_at` is a new one."""
        start_at = part.start_at if part.start_at != self.part.start_at else None
        self.part, self.show_header, self.display = part, bool(part.headings), bool(part.rows)
        self.cursor_type = "row" if part.pick else "none"  # gold would hide the colour of a row that is only read
        self._fill(list(part.rows if rows is None else rows), start_at)

    def on_resize(self) -> None:
        self._room = self.size.width or self._room
        self._fill(self.listed, None)

    def _fill(self, rows: list[Row[Any]], start_at: object) -> None:
        lines = [self._cells(row) for row in rows]
        widths = _fitted([self.part.headings, *lines] if self.part.headings else lines, self._room)
        if (rows, widths, start_at) == (self.listed, self._widths, None):
            return
        marked, place, scrolled = self.marked, self.cursor_row, self.scroll_y
        wanted = marked.value if start_at is None and marked else start_at
        self.clear(columns=True)
        self.listed, self._widths, wraps = rows, widths, len(rows) <= MOST_WRAPPED
        for column, width in enumerate(widths):
            self.add_column(Text(self.part.headings[column] if self.part.headings else ""), width=width)
        for row, cells in zip(rows, lines, strict=True):
            texts = [Text(cell, STYLES[row.tone], overflow="ellipsis", no_wrap=not wraps) for cell in cells]
            heights = (len(text.wrap(self.app.console, width)) for text, width in zip(texts, widths, strict=False))
            # Rows that are written on two lines have a gap between them.
            self.add_row(*texts, height=max(*heights, 3 if "\n" in cells[0] else 1) if wraps else 1)
        self.styles.max_height = sum(row.height for row in self.rows.values()) + bool(self.part.headings)
        values = [row.value for row in rows]
        self.move_cursor(row=values.index(wanted) if wanted in values else place)
        if start_at is None:
            self.call_after_refresh(self.scroll_to, y=scrolled, animate=False)

    def _cells(self, row: Row[Any]) -> list[str]:
        first, *others = (as_drawn(printable(cell)) for cell in row.cells)
        if row.chosen is not None:
            mark = (("○ ", "● "), ("[ ] ", "[✓] "))[self.part.ticks][row.chosen]
            first = mark + first.replace("\n", "\n" + " " * len(mark))
        return [first, *others]

    def on_show(self) -> None:
        self.move_cursor(row=self.cursor_row)  # into view, now that the table has a size

    def on_click(self, event: events.Click) -> None:
        # DataTable picks only the cell that its cursor is already on.
        if event.style.meta.get("row", -1) >= 0:
            self.move_cursor(row=event.style.meta["row"], column=event.style.meta["column"])

    def on_data_table_row_selected(self) -> None:
        if (pick := self.part.pick) and (row := self.marked):
            self.post_message(Chosen(lambda: pick(row.value)))


def _fitted(lines: Sequence[Sequence[str]], room: int) -> list[int]:
    """Each column's width. The widest give way, and what is left over spreads the columns a little."""
    widths = [
        max(1, *(cell_len(line) for cell in column for line in cell.split("\n"))) for column in zip(*lines, strict=True)
    ]
    room = max(room - 2 * len(widths) - 2, len(widths))  # less the cells' padding and a scrollbar
    widths = [min(width, room) for width in widths]
    while sum(widths) > room:
        widths[widths.index(max(widths))] -= 1
    gap = min(WIDEST_GAP, (room - sum(widths)) // max(1, len(widths)))
    widths = [width + gap for width in widths]
    return [*widths[:-1], room - sum(widths[:-1])] if widths else []


class LineField(Input):
    def __init__(self, field: Field) -> None:
        super().__init__(field.text)
        self.field, self.border_subtitle = field, Content(field.hint)

    def paint(self, field: Field) -> None:
        self.value = field.text

    def keep(self) -> None:
        self.field.text = self.value


class LinesField(TextArea):
    def __init__(self, field: Field) -> None:
        super().__init__(field.text, soft_wrap=False, highlight_cursor_line=False)
        self.border_subtitle = _("Tab goes to the buttons")
        self.field = field

    def paint(self, field: Field) -> None:
        if field.text != self.text:
            self.load_text(field.text)

    def keep(self) -> None:
        self.field.text = self.text


class DigitsField(Vertical):
    """With keys for a mouse. None of them takes the focus, since Enter must always mean OK."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field, self._shown = field, Paragraph(classes="digits")

    def compose(self) -> ComposeResult:
        yield self._shown
        keys = [*"1234567890", "←"]
        yield Grid(*(JobButton(key, lambda key=key: self.type(key), can_focus=False) for key in keys))  # type: ignore[misc]

    def type(self, key: str) -> None:
        self.field.text = self.field.text + key if key.isdigit() else self.field.text[:-1]

    def paint(self, field: Field) -> None:
        self._shown.say(" ".join("●" * len(field.text) if field.kind is Typing.PIN else field.text) or "_")


def _pig_picture(number: int) -> Content:
    """Two pixels to a letter."""
    sprite, paper = pig(number, small=True), colours.BAR
    rows = [*sprite.rows, *[(None,) * sprite.width] * (sprite.height % 2)]
    pairs = (zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True))
    lines = (Content.assemble(*(("▀", f"{top or paper} on {low or paper}") for top, low in pair)) for pair in pairs)
    return Content("\n").join(lines)


class PigCards(VerticalScroll, can_focus=False):
    def __init__(self, part: Pigs) -> None:
        cards = (Horizontal(Static(_pig_picture(pig), classes="pig"), Paragraph(words)) for pig, words in part.cards)
        super().__init__(*cards)


class PigGrid(VerticalScroll, can_focus=False, inherit_bindings=False):
    columns = 5  # as in corner.tcss

    def __init__(self, part: PigChoice) -> None:
        self.buttons = [JobButton(_pig_picture(pig), partial(part.pick, pig)) for pig in part.pigs]
        super().__init__(Grid(*self.buttons))


class QrCode(Static):
    def __init__(self, link: Link) -> None:
        super().__init__(qr_code(f"{link.site}/{link.code}"), markup=False)


def qr_code(link: str) -> str:
    """Two rows of modules to a line of half blocks, to be shown dark on light."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=QUIET_ZONE)]
    rows.append([0] * len(rows))  # there is always an odd number of them
    pairs = (zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True))
    return "\n".join("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in pair) for pair in pairs)


class ReportSheet(VerticalScroll):
    def __init__(self, sheet: ReportView) -> None:
        from trainer.reports.writers.text import on_screen  # only now, so that the gate comes quickly

        super().__init__(Static(on_screen(sheet.page)))
