"""The widget that shows a canvas, sending the terminal only what changed."""

from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from content.sprites import Colour
from trainer.ui.stage.canvas import Canvas, Line


class Display(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)
        self._strips: dict[int, Strip] = {}

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if (before.columns, before.rows) != (canvas.columns, canvas.rows):
            self._strips.clear()
            self.refresh()
            return
        changed = []
        for row in range(canvas.rows):
            if (old := before.line(row)) != (new := canvas.line(row)):
                self._strips.pop(row, None)
                changed.append(_changed_part(old, new, row))
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.rows:
            return Strip.blank(self.size.width, self.rich_style)
        if y not in self._strips:
            self._strips[y] = _strip(self.canvas.line(y))
        return self._strips[y]


def _changed_part(old: Line, new: Line, row: int) -> Region:
    width = len(new.upper)
    if old.letters != new.letters:
        # Wide letters make it unsafe to cut a row of text.
        return Region(0, row, width, 1)
    columns = [x for x in range(width) if old.upper[x] != new.upper[x] or old.lower[x] != new.lower[x]]
    return Region(columns[0], row, columns[-1] - columns[0] + 1, 1)


def _strip(line: Line) -> Strip:
    cells = [
        (" ", None, upper, False) if upper == lower else ("▀", upper, lower, False)
        for upper, lower in zip(line.upper, line.lower, strict=True)
    ]
    for column, letter in line.letters.items():
        cells[column] = (_whole_letter(line, column), letter.colour, line.upper[column], letter.bold)
    runs = groupby(cells, key=lambda cell: cell[1:])
    return Strip([Segment("".join(cell[0] for cell in run), _style(*look)) for look, run in runs], len(cells))


def _whole_letter(line: Line, column: int) -> str:
    """A wide letter that has lost a half to something drawn over it becomes a space."""
    text, before, after = line.letters[column].text, line.letters.get(column - 1), line.letters.get(column + 1)
    if not text:
        return "" if before and cell_len(before.text) == 2 else " "
    return " " if cell_len(text) == 2 and (after is None or after.text) else text


@lru_cache(maxsize=2048)
def _style(ink: Colour | None, paper: Colour, bold: bool) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold or None)
