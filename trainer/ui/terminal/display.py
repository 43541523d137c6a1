"""The widget that shows a canvas, sending the terminal only the rows that changed."""

from functools import lru_cache
from itertools import groupby
from typing import Literal

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import BLACK
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from content.sprites import Colour
from trainer.ui.terminal.colours import numbered
from trainer.ui.terminal.grid import CellRow, Grid, Letter

Depth = Literal[16, 256] | None  # None is true colour
DEPTHS: dict[str | None, Depth] = {"standard": 16, "windows": 16, "256": 256}


class Display(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Grid(0, 0)
        self._lines: list[CellRow] = []
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Grid) -> None:
        before, self.canvas, self._lines = self._lines, canvas, canvas.lines()
        if changed := [row for row, line in enumerate(self._lines) if row >= len(before) or line != before[row]]:
            for row in changed:
                self._strips.pop(row, None)
            self.refresh(*(Region(0, row, canvas.columns, 1) for row in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # The canvas has no border or padding, so Textual's pass that adds them to every row is skipped.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= len(self._lines):
            return Strip.blank(self.size.width, self.rich_style)
        if y not in self._strips:
            self._strips[y] = _strip(
                self._lines[y], tuple(self.get_line_filters()), DEPTHS.get(self.app.console.color_system)
            )
        return self._strips[y]


# The keypad, the cards and the faces keep coming back, and a strip remembers its escape codes.
@lru_cache(maxsize=256)
def _strip(line: CellRow, filters: tuple[LineFilter, ...], depth: Depth) -> Strip:
    cells = [
        (" ", None, upper, False) if upper == lower else ("▀", upper, lower, False)
        for upper, lower in zip(line.upper, line.lower, strict=True)
    ]
    letters = dict(line.letters)
    for column, letter in line.letters:
        cells[column] = (_whole_letter(letters, column), letter.colour, line.upper[column], letter.bold)
    runs = groupby(cells, key=lambda cell: cell[1:])
    segments = [_segment("".join([cell[0] for cell in run]), *look, filters, depth) for look, run in runs]
    return Strip(segments, len(cells))


# A strip refers to itself, so only the garbage collector frees it. Shared segments leave that less to search.
@lru_cache(maxsize=2048)
def _segment(
    text: str, ink: Colour | None, paper: Colour, bold: bool, filters: tuple[LineFilter, ...], depth: Depth
) -> Segment:
    return Segment(text, _style(ink, paper, bold, filters, depth))


def _whole_letter(letters: dict[int, Letter], column: int) -> str:
    """A wide letter that has lost a half to something drawn over it becomes a space."""
    text, before, after = letters[column].text, letters.get(column - 1), letters.get(column + 1)
    if not text:
        return "" if before and cell_len(before.text) == 2 else " "
    return " " if cell_len(text) == 2 and (after is None or after.text) else text


@lru_cache(maxsize=2048)
def _style(
    ink: Colour | None, paper: Colour, bold: bool, filters: tuple[LineFilter, ...], depth: Depth
) -> Style | None:
    """`filters` are Textual's, such as the one that turns colours to greys under NO_COLOR."""
    style = Style(color=ink, bgcolor=paper, bold=bold or None)
    sample = [Segment(" ", style)]
    for each in filters:
        sample = each.apply(sample, BLACK)
    if depth is None or sample[0].style != style:
        return sample[0].style
    inks, papers = (colour and f"color({numbered(colour, depth)})" for colour in (ink, paper))
    return Style(color=inks, bgcolor=papers, bold=bold or None)
