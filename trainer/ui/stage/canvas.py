"""What a step draws on: a screen of 80×24 cells, which a terminal and a web page each fit to their own window."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from content.sprites import Collage, Colour, Sprite
from trainer.ui import colours

WIDTH, HEIGHT = 80, 24

Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    """In cells of the 80×24 screen. Half a row is one pixel."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def moved(self, across: float = 0, down: float = 0) -> "Box":
        return self._replace(x=self.x + across, y=self.y + down)

    def grown(self, pixels: float) -> "Box":
        return Box(self.x - pixels, self.y - pixels / 2, self.width + 2 * pixels, self.height + pixels)

    def rows(self, start: float, height: float = 1) -> "Box":
        """A band of this box, `start` rows from its top."""
        return Box(self.x, self.y + start, self.width, height)

    def towards(self, goal: "Box", progress: float) -> "Box":
        """On the way to `goal`, slowing down as it arrives."""
        eased = 1 - (1 - progress) ** 2
        return Box(*(here + (there - here) * eased for here, there in zip(self, goal, strict=True)))


SCREEN = Box(0, 0, WIDTH, HEIGHT)
TOP_BAR = Box(0, 0, WIDTH, 1)
NARRATION = Box(1, 1, WIDTH - 2, 1)


class LoosePieces(Collage):
    """Each piece is zoomed by itself: zooming the whole by a half would make equal counters unequal."""


class Seat(NamedTuple):
    name: str
    score: int
    has_turn: bool


def seat_width(seats: int) -> int:
    """In the top bar, with the score."""
    return min(22, WIDTH // seats)


class Plate(NamedTuple):
    """The usual look of a button: a picture, a label or both."""

    box: Box
    picture: Sprite | None = None
    label: str = ""
    highlighted: bool = False
    paper: Colour = colours.BUTTON


class Canvas(ABC):
    """Later drawing covers earlier drawing. Text is never read as markup."""

    is_page = False  # with text fields of its own, and room for as many plates as are wanted
    shows_highlight = True  # a finger needs none, and would take it for advice

    @abstractmethod
    def fill(self, box: Box, colour: Colour) -> None:
        """A box that touches the edge of the screen also fills the margin beyond it."""

    @abstractmethod
    def panel(self, box: Box, colour: Colour) -> None:
        """A box with rounded corners."""

    @abstractmethod
    def frame(self, box: Box, colour: Colour) -> None:
        """A rounded line along the inside of a box."""

    @abstractmethod
    def sprite(self, box: Box, sprite: Sprite, scale: float = 1) -> None:
        """In the middle of the box. Pictures that must touch are joined into one sprite first."""

    @abstractmethod
    def text(
        self, box: Box, text: str, colour: Colour = colours.CREAM, align: Align = "centre", bold: bool = False
    ) -> None:
        """A short label that belongs to its place in the picture."""

    @abstractmethod
    def sentence(
        self, box: Box, words: str, colour: Colour = colours.CREAM, paper: Colour | None = None, align: Align = "centre"
    ) -> None:
        """Words to read, on a panel of `paper` if given. An upright phone sets them under the picture."""

    @abstractmethod
    def describe(self, words: str) -> None:
        """For a screen reader alone: what the picture shows, where the question cannot be answered without it."""

    @abstractmethod
    def title(self, title: str, done: int = 0, total: int = 0) -> None:
        """The top bar, with a mark for each step of the way if there is a `total`."""

    @abstractmethod
    def seats(self, seats: Sequence[Seat]) -> None:
        """The top bar of a game."""

    @abstractmethod
    def field(self, box: Box, text: str, name: str) -> None:
        """What has been typed so far."""

    @abstractmethod
    def button(self, box: Box, key: str, name: str = "") -> None:
        """A click or a tap in this box counts as that key. `name` is what a screen reader calls it."""

    @abstractmethod
    def spot(self, box: Box, key: str) -> None:
        """A place in the picture that takes taps too, for something that a button also does."""

    @abstractmethod
    def keys(self) -> list[str]:
        """Those of the buttons so far."""

    @abstractmethod
    def point_at(self, key: str, pointer: Sprite) -> None:
        """With the pointer's top left corner in the middle of that key's button."""

    @abstractmethod
    def upright(self, *parts: Box, across: int = 1) -> None:
        """The parts of the picture that an upright phone stacks, each as large as it can be, unless it is empty.

        With none, the picture stays whole. Calls add up, but a part replaces an earlier one in the same place.
        A part in the lower half of the screen goes under the sentence, unless several stand `across` in each row.
        Parts of one backdrop that has the screen's whole width are set without gaps.
        """

    def flying(self, box: Box, sprite: Sprite) -> None:
        """A sprite on its way across the picture. An upright phone does not cut it at the edges of the parts."""
        self.sprite(box, sprite)

    def plate(self, plate: Plate) -> None:
        """With a button in the same box, an upright phone takes it out of the picture and makes it larger."""
        box, picture, label, highlighted, paper = plate
        if highlighted:
            self.panel(box.grown(1), colours.CREAM if paper == colours.GOLD else colours.GOLD)
        self.panel(box, paper)
        colour = colours.GOLD if highlighted else colours.CREAM
        if not picture:
            self.text(box, label, colour, bold=highlighted)
        elif not label:
            self.sprite(box, picture)
        elif box.height * 2 >= picture.height + 2:
            self.sprite(box.rows(0, box.bottom // 1 - box.y - 1), picture)
            self.text(Box(box.x + 1, box.bottom // 1 - 1, box.width - 2, 1), label, colour, bold=highlighted)
        else:
            taken = picture.width + 2
            self.sprite(box._replace(width=taken), picture)
            self.text(Box(box.x + taken, box.y, box.width - taken - 1, box.height), label, colour, bold=highlighted)
