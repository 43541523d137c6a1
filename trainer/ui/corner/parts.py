"""What a page or a dialog is made of. Every word in a part is plain text, never markup."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from trainer.reports.document import Page

T = TypeVar("T")

# What a press does. One that opens dialogs is an `async def`, and awaits them.
Job = Callable[[], Awaitable[object] | None]


class Emphasis(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"
    GOOD = "good"
    WARNING = "warning"
    ALARM = "alarm"


@dataclass(frozen=True)
class Words:
    """A paragraph. An empty one is left out."""

    text: str
    tone: Emphasis = Emphasis.PLAIN


@dataclass(frozen=True)
class Action:
    """A button. Buttons stand together under the other parts, in their order."""

    label: str
    job: Job
    main: bool = False  # stands out, and is what Enter in a field presses
    erases: bool = False  # a browser paints it red


class MenuTile(NamedTuple):
    label: str
    detail: str
    job: Job


@dataclass(frozen=True)
class MenuTiles:
    """Large buttons that lead to other pages."""

    tiles: Sequence[MenuTile]
    heading: str = ""
    main: bool = False  # they stand out


class Row(NamedTuple, Generic[T]):
    value: T
    label: str | tuple[str, ...]  # one text for each column
    tone: Emphasis = Emphasis.PLAIN
    chosen: bool | None = None  # True or False gives it a radio button's dot, or a tick box
    note: str = ""  # a browser shows it under the row; a terminal, under the list while the row is marked
    pig: int | None = None  # a browser shows it beside a child's name

    @property
    def cells(self) -> tuple[str, ...]:
        return (self.label,) if isinstance(self.label, str) else self.label


@dataclass(frozen=True)
class Rows(Generic[T]):
    """A list or, with headings, a table. Without `pick` it is only read."""

    rows: Sequence[Row[T]]
    pick: Callable[[T], Awaitable[object] | None] | None = None
    headings: Sequence[str] = ()
    start_at: T | None = None  # the row that is marked at first, and again whenever this changes
    ticks: bool = False  # several rows can be chosen
    searchable: bool = False


class Typing(StrEnum):
    LINE = "line"
    LINES = "lines"
    DAY = "day"
    NUMBER = "number"
    PIN = "pin"


@dataclass(eq=False)
class Field:
    """Keep it on the dialog: `text` is what has been typed, by the time that a job runs."""

    label: str
    text: str = ""
    kind: Typing = Typing.LINE
    hint: str = ""


@dataclass(frozen=True)
class Pigs:
    """Children, each as the number of their pig and a few lines."""

    cards: Sequence[tuple[int, str]]


@dataclass(frozen=True)
class PigChoice:
    """A button for each of these pigs."""

    pigs: Sequence[int]
    pick: Callable[[int], None]


@dataclass(frozen=True)
class Link:
    """A class's address for tablets, with its QR code."""

    code: str
    site: str = ""  # left empty, it is the one that this browser has opened


@dataclass(frozen=True, eq=False)
class ReportView:
    """A page of a report. Keep it on the page, since it is laid out again only when it is a new one."""

    page: "Page"
    follow: Callable[[str], Awaitable[object] | None] | None = None  # is given the anchor that a link leads to


PagePart = Words | Action | MenuTiles | Rows[Any] | Field | Pigs | PigChoice | Link | ReportView
