"""A page as words and tones, before it has a format. The writers know these few blocks and nothing of arithmetic."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Svg = str
# A line must not break inside a sum.
WRITTEN_SUM = r"\d+(?: [+−=→] [\d?]+)+"
LONGEST_FIGURE = 12
# Unicode's isolates would do as well, but Excel and many terminals draw those as boxes.
LEFT_TO_RIGHT, RIGHT_TO_LEFT = "\u200e", "\u200f"


def unbroken(text: str) -> str:
    return re.sub(WRITTEN_SUM, lambda found: found[0].replace(" ", "\u00a0"), text)


def in_line(name: str) -> str:
    """Arabic or Hebrew names side by side would read as one phrase, and swap places with each other and any number."""
    directions = [each for each in map(unicodedata.bidirectional, name) if each in ("L", "R", "AL")]
    if set(directions) <= {"L"}:
        return name
    return f"{LEFT_TO_RIGHT}{name}{RIGHT_TO_LEFT * (directions[-1] != 'L')}{LEFT_TO_RIGHT}"


class Tone(StrEnum):
    PLAIN = "plain"
    UNSURE = "unsure"
    POOR = "poor"
    FAIR = "fair"
    GOOD = "good"
    BEST = "best"


# Blue against amber and rust suits every common colour blindness, and trouble is darkest in black and white too.
COLOURS = {
    "ink": "#2b2230",
    "faint": "#6a6470",
    "rule": "#dcd7de",
    "accent": "#9c3f5f",
    "blush": "#fdf1f4",
    "blue": "#5b9bd9",
    "deep": "#2b4fa8",
}
FILLS = {
    Tone.UNSURE: "#f4f3f5",
    Tone.POOR: "#a63a16",
    Tone.FAIR: "#fbd27c",
    Tone.GOOD: "#e1eefa",
    Tone.BEST: "#b5d5f4",
}
INKS = {**dict.fromkeys(FILLS, COLOURS["ink"]), Tone.UNSURE: COLOURS["faint"], Tone.POOR: "#ffffff"}


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    tone: Tone = Tone.PLAIN
    detail: str = ""  # in small print
    picture: Svg = ""  # repeats what the row says, so a format may leave it out
    link: str = ""  # a page's `anchor`

    @property
    def wraps(self) -> bool:
        """Words may go on to a second line; a figure may not."""
        return len(self.text) > LONGEST_FIGURE


@dataclass(frozen=True)
class ReportTable:
    """The first cell of a row names it. `heat` is a map of wide tiles, `grid` one of small squares."""

    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    kind: Literal["table", "heat", "grid"] = "table"


@dataclass(frozen=True)
class Legend:
    """Each cell's detail explains its text and tone."""

    cells: Sequence[Cell]
    kind: Literal["legend"] = "legend"


@dataclass(frozen=True)
class Figures:
    """Large numbers, each with its name as the detail."""

    cells: Sequence[Cell]
    kind: Literal["figures"] = "figures"


@dataclass(frozen=True)
class Note:
    lead: str = ""
    text: str = ""
    aside: str = ""  # on a line of its own


@dataclass(frozen=True)
class Notes:
    """`roll` sets the leads in a column of their own, for a list of names. `opening` is in large print."""

    notes: Sequence[Note]
    kind: Literal["notes", "roll", "opening"] = "notes"


def notes_or(otherwise: str, notes: Sequence[Note] = ()) -> Notes:
    return Notes(notes or [Note(text=otherwise)])


@dataclass(frozen=True)
class Chart:
    """A format without pictures shows the table."""

    picture: Svg
    table: ReportTable
    kind: Literal["chart"] = "chart"


@dataclass(frozen=True)
class Exercise:
    number: int
    line: str  # with a gap for the answer
    story: str = ""
    picture: Svg = ""


@dataclass(frozen=True)
class Exercises:
    cells: Sequence[Exercise]
    columns: int  # the fewer, the larger the print
    kind: Literal["exercises"] = "exercises"


Block = ReportTable | Legend | Figures | Notes | Chart | Exercises


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    hint: str = ""
    boxed: bool = False
    share: int = 1  # of its row's width


@dataclass(frozen=True)
class Page:
    title: str
    subtitle: str
    rows: Sequence[Sequence[Section]]  # the sections of a row stand side by side where there is room
    footer: str = ""
    picture: Svg = ""
    anchor: str = ""
    one_sheet: bool = False  # must fit on one sheet of paper
    more: Sequence[Section] = ()  # for a screen, where there is room; left out on paper

    @property
    def sections(self) -> list[Section]:
        return [*(section for row in self.rows for section in row), *self.more]
