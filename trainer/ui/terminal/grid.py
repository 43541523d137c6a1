"""The canvas of a terminal: pixels and letters, with the 80×24 screen fitted to the window."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes

from content.sprites import Collage, Colour, Sprite
from trainer.ui import colours
from trainer.ui.names import fit
from trainer.ui.stage.canvas import HEIGHT, TOP_BAR, WIDTH, Align, Box, Canvas, LoosePieces, Seat, seat_width
from trainer.ui.stage.pictures import progress_marks
from trainer.ui.terminal.direction import as_drawn

# How far the picture may be stretched one way more than the other before margins take the rest.
MOST_STRETCH = 1.3


class Letter(NamedTuple):
    text: str  # empty in the second cell of a wide letter
    colour: Colour
    bold: bool


class CellRow(NamedTuple):
    """One row of cells."""

    upper: tuple[Colour, ...]
    lower: tuple[Colour, ...]
    letters: tuple[tuple[int, Letter], ...]  # each with its column


class Grid(Canvas):
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        across, down = columns / WIDTH, rows / HEIGHT
        self._across, self._down = min(across, down * MOST_STRETCH), min(down, across * MOST_STRETCH)
        self._left = (columns - WIDTH * self._across) // 2
        self._top = (rows - HEIGHT * self._down) // 2 * 2
        # Pixel art grows in halves; finer steps would blur its shapes.
        self._zoom = max(1, floor(min(across, down) * 2) / 2)
        self._pixels = [[colours.FELT] * columns for _ in range(rows * 2)]
        self._letters: list[dict[int, Letter]] = [{} for _ in range(rows)]
        self.buttons: list[tuple[range, range, str]] = []
        self._keys: dict[str, None] = {}

    def lines(self) -> list[CellRow]:
        rows = zip(self._pixels[::2], self._pixels[1::2], self._letters, strict=True)
        return [CellRow(tuple(upper), tuple(lower), tuple(letters.items())) for upper, lower, letters in rows]

    def fill(self, box: Box, colour: Colour) -> None:
        left, top, right, bottom = self._in_pixels(box)
        left, right = (0 if box.x <= 0 else left), (self.columns if box.right >= WIDTH else right)
        top, bottom = (0 if box.y <= 0 else top), (self.rows * 2 if box.bottom >= HEIGHT else bottom)
        for y in range(top, bottom):
            self._paint(left, y, (colour,) * (right - left))

    def panel(self, box: Box, colour: Colour) -> None:
        left, top, right, bottom = self._in_pixels(box)
        for y in range(top, bottom):
            corner = int(y in (top, bottom - 1) and bottom - top > 3)
            self._paint(left + corner, y, (colour,) * (right - left - 2 * corner))

    def frame(self, box: Box, colour: Colour) -> None:
        left, top, right, bottom = self._in_pixels(box)
        for y in (top, bottom - 1):
            self._paint(left + 1, y, (colour,) * (right - left - 2))
        for y in range(top + 1, bottom - 1):
            self._paint(left, y, (colour,))
            self._paint(right - 1, y, (colour,))

    def sprite(self, box: Box, sprite: Sprite, scale: float = 1) -> None:
        left, top, right, bottom = self._in_pixels(box)
        width, height, runs = _runs(sprite, self._zoom * scale)
        x, y = (left + right - width) // 2, (top + bottom - height) // 2
        for across, down, run in runs:
            self._paint(x + across, y + down, run)

    def text(
        self, box: Box, text: str, colour: Colour = colours.CREAM, align: Align = "centre", bold: bool = False
    ) -> None:
        """Wrapped to the box and centred in its height; what does not fit ends in an ellipsis."""
        left, top, right, bottom = self._in_pixels(box)
        lines = _wrapped(text, max(1, right - left), max(1, (bottom - top) // 2))
        for row, line in enumerate(map(as_drawn, lines), (top + bottom - 2 * len(lines) + 1) // 4):
            spare = right - left - cell_len(line)
            self._write(left + {"left": 0, "centre": spare // 2, "right": spare}[align], row, line, colour, bold)

    def sentence(
        self, box: Box, words: str, colour: Colour = colours.CREAM, paper: Colour | None = None, align: Align = "centre"
    ) -> None:
        if paper:
            self.panel(box, paper)
            top, margin = ceil(box.y), 2 if align == "left" else 1
            box = Box(box.x + margin, top, box.width - 2 * margin, floor(box.bottom) - top)
        self.text(box, words, colour, align, bold=True)

    def title(self, title: str, done: int = 0, total: int = 0) -> None:
        self.fill(TOP_BAR, colours.BAR)
        line = Box(1, 0, WIDTH - 2, 1)
        self.text(line, title, colours.GOLD, "left" if total else "centre", bold=True)
        self.text(line, progress_marks(done, total), colours.GOLD, "right")

    def seats(self, seats: Sequence[Seat]) -> None:
        self.fill(TOP_BAR, colours.BAR)
        width = seat_width(len(seats))
        for place, (name, score, has_turn) in enumerate(seats):
            left = (WIDTH - width * len(seats)) // 2 + place * width
            label, colour = (
                f"{'▶' if has_turn else ' '}{fit(name, width - 4)}",
                colours.GOLD if has_turn else colours.CREAM,
            )
            self.text(Box(left, 0, width - 3, 1), label, colour, "right", bold=has_turn)
            self.text(Box(left + width - 3, 0, 3, 1), f" {score}", colours.FIRST, "left", bold=True)

    def field(self, box: Box, text: str, name: str) -> None:
        self.panel(box, colours.CREAM)
        self.text(box, text + "▏", colours.INK, bold=True)

    def describe(self, words: str) -> None:
        """A terminal has no words but those that it shows."""

    def upright(self, *parts: Box, across: int = 1) -> None:
        """A terminal is never narrower than the screen."""

    def button(self, box: Box, key: str, name: str = "") -> None:
        self._keys[key] = None
        self.spot(box, key)

    def spot(self, box: Box, key: str) -> None:
        left, top, right, bottom = self._in_pixels(box)
        self.buttons.append((range(left, right), range(top // 2, (bottom + 1) // 2), key))

    def keys(self) -> list[str]:
        return list(self._keys)

    def point_at(self, key: str, pointer: Sprite) -> None:
        columns, rows = next(button[:2] for button in reversed(self.buttons) if button[2] == key)
        width, _height, runs = _runs(pointer, self._zoom)
        x, y = min((columns.start + columns.stop) // 2, self.columns - width), rows.start + rows.stop
        for across, down, run in runs:
            self._paint(x + across, y + down, run)

    def key_at(self, column: int, row: int) -> str | None:
        across = [(rows, key) for columns, rows, key in reversed(self.buttons) if column in columns]
        hit = (key for rows, key in across if row in rows)
        # A button of one row is thinner than a finger, so the free rows beside it count too.
        beside = (key for rows, key in across if len(rows) == 1 and abs(row - rows[0]) == 1)
        return next(hit, None) or next(beside, None)

    def _in_pixels(self, box: Box) -> tuple[int, int, int, int]:
        def down(y: float) -> int:
            if y % 1 == 0.5:  # never on a row's edge, or a frame of one pixel would vanish
                return (down(y - 0.5) + down(y + 0.5)) // 2
            # Whole rows stay whole, so that a line of text never straddles the edge of its background.
            return int(self._top) + (2 * floor(y * self._down + 0.5) if y % 1 == 0 else floor(y * self._down * 2 + 0.5))

        left, right = (floor(self._left + x * self._across + 0.5) for x in (box.x, box.right))
        return left, down(box.y), right, down(box.bottom)

    def _paint(self, x: int, y: int, run: tuple[Colour, ...]) -> None:
        if x < 0 or x + len(run) > self.columns:
            run, x = run[max(0, -x) : max(0, self.columns - x)], max(0, x)
        if run and 0 <= y < self.rows * 2:
            self._pixels[y][x : x + len(run)] = run
            if letters := self._letters[y // 2]:
                for column in [column for column in letters if x <= column < x + len(run)]:
                    del letters[column]

    def _write(self, column: int, row: int, line: str, colour: Colour, bold: bool) -> None:
        for text, width in _letters_of(line):
            if 0 <= row < self.rows and 0 <= column <= self.columns - width:
                self._letters[row][column] = Letter(text, colour, bold)
                if width == 2:
                    self._letters[row][column + 1] = Letter("", colour, bold)
            column += width


@lru_cache(maxsize=512)
def _letters_of(line: str) -> list[tuple[str, int]]:
    return [(line[start:end], width) for start, end, width in split_graphemes(line)[0] if width]


@lru_cache(maxsize=512)
def _wrapped(text: str, width: int, most_lines: int) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for index, word in enumerate(paragraph.split(" ")):
            joined = f"{lines[-1]} {word}" if index else word
            if cell_len(joined) <= width or len(lines) >= most_lines:
                lines[-1] = joined
            else:
                lines[-1:] = [*filter(None, lines[-1:]), *chop_cells(word, width)] or [""]
    if len(lines) > most_lines or cell_len(lines[-1]) > width:
        lines[most_lines - 1 :] = [set_cell_size(lines[most_lines - 1], width - 1).rstrip() + "…"]
    return lines


@lru_cache(maxsize=512)
def _runs(sprite: Sprite, zoom: float) -> tuple[int, int, list[tuple[int, int, tuple[Colour, ...]]]]:
    """A sprite's size at this zoom, and its unbroken stretches of colour, which are quick to copy."""
    large, runs = zoomed(sprite, zoom), []
    for down, row in enumerate(large.rows):
        run: list[Colour] = []
        for across, colour in enumerate([*row, None]):
            if colour:
                run.append(colour)
            elif run:
                runs.append((across - len(run), down, tuple(run)))
                run = []
    return large.width, large.height, runs


def zoomed(sprite: Sprite, zoom: float) -> Sprite:
    if zoom == 1:
        return sprite
    if isinstance(sprite, LoosePieces):
        pieces = tuple((_zoomed_piece(piece, x, y, zoom), x * zoom, y * zoom) for piece, x, y in sprite.pieces)
        return Collage(int(sprite.width * zoom), int(sprite.height * zoom), pieces)
    columns = _samples(sprite.width, zoom)
    return Sprite(tuple(tuple(sprite.rows[row][column] for column in columns) for row in _samples(sprite.height, zoom)))


def _zoomed_piece(piece: Sprite, x: float, y: float, zoom: float) -> Sprite:
    """A plain block is measured from edge to edge, so that it still touches its neighbours."""
    if len({colour for row in piece.rows for colour in row}) > 1:
        return zoomed(piece, zoom)
    spans = ((x, piece.width), (y, piece.height))
    width, height = (floor((start + length) * zoom + 0.5) - floor(start * zoom + 0.5) for start, length in spans)
    return Sprite.blank(width, height, piece.rows[0][0])


def _samples(size: int, zoom: float) -> list[int]:
    """Which pixel each zoomed one copies. The two halves mirror each other, so a face keeps two equal eyes."""

    def copies(index: int) -> int:
        from_edge = min(index, size - 1 - index)
        return floor((from_edge + 1) * zoom) - floor(from_edge * zoom)

    return [index for index in range(size) for _ in range(copies(index))]
