"""A script is a generator of steps: `card = yield from Choose(...)` shows a step and waits for its result."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Generic, TypeVar

from content.i18n import _
from content.sprites import Sprite
from trainer.ui.stage.canvas import SCREEN, Box, Canvas, Plate

T = TypeVar("T")
Result = TypeVar("Result", covariant=True)
Script = Generator["Step[Any]", Any, T]
# Drawing is repeated on every key and resize, so it works from values in hand and never reads the store.
Picture = Callable[[Canvas], None]

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Escaped(Exception):
    """Raised inside the script when the child presses Escape on a step that has no use for it."""


class LeftAlone(Exception):
    """Raised inside the script after so long a pause that it may be another day, or another child."""


class Overtaken(Exception):
    """Raised inside the script when what one of the context's `lookouts` watches for has happened. It holds which."""


class Disconnected(Exception):
    """Raised inside the script when its browser has gone."""


@dataclass(frozen=True)
class Done(Generic[Result]):
    result: Result


SMOOTH = 8.0


class Step(Generic[T]):
    """Keys arrive as "0" to "9", "enter", "backspace", "escape", "help", a direction, or a button's own key."""

    speech = ""
    takes_text = False  # letters arrive too, as themselves
    previews = False  # the highlight says what is being shown, such as a page, so even a finger sees it
    motion = 0.0  # seconds in which `progress` goes from 0 to 1; with animations off it is always 1
    progress = 1.0
    keyframes = SMOOTH  # a page is sent so many pictures for each second of a motion, and fills in those between
    seconds = inf  # after which, and after its speech, `time_is_up`; never with animations off
    look_every = inf  # seconds between calls of `look_again`, with animations off too
    renewals = repaints = 0

    def __iter__(self) -> Script[T]:
        result: T = yield self
        return result

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, key: str) -> Done[T] | None:
        return None

    def highlight_speech(self) -> str:
        return ""

    def what_to_do(self) -> tuple[str, Sequence[str]]:
        """For a child who has long done nothing: what to say, and the keys to point at, if not all of them."""
        return self.speech, ()

    def renew(self, speech: str, motion: float = 0, seconds: float = inf) -> None:
        """There is something new to see and hear, though the step goes on."""
        self.speech, self.motion, self.seconds, self.renewals = speech, motion, seconds, self.renewals + 1
        self.keyframes = SMOOTH

    def repaint(self) -> None:
        """For `look_again`: there is something new to see, and whatever is being said goes on."""
        self.repaints += 1

    def time_is_up(self) -> Done[T] | None:
        return self.press("enter")

    def key_dropped(self) -> None:
        """A digit came too soon to count."""

    def point_at(self, key: str) -> None:
        """A browser's focus has come to the button with this key."""

    def fill_in(self, text: str) -> None:
        """All that a browser's text field now holds."""

    def look_again(self) -> Done[T] | None:
        """Something may have changed outside, such as the class's list. A step that goes on may `renew` itself."""
        return None


class Beat(Step[None]):
    """A moment that passes by itself, and that any key skips.

    With animations off, a beat that `matters` waits for a key in its last frame and any other is left out.
    """

    def __init__(self, picture: Picture, seconds: float, speech: str = "", matters: bool = False) -> None:
        self.picture, self.seconds, self.speech, self.matters = picture, seconds, speech, matters

    def draw(self, canvas: Canvas) -> None:
        self.picture(canvas)
        canvas.button(SCREEN, "enter")

    def press(self, key: str) -> Done[None] | None:
        return None if key == "escape" else Done(None)


class Motion(Beat):
    """A beat whose picture is given how far along it is, from 0 to 1."""

    def __init__(
        self, frame: Callable[[Canvas, float], None], seconds: float, speech: str = "", matters: bool = False
    ) -> None:
        super().__init__(lambda canvas: frame(canvas, self.progress), seconds, speech, matters)
        self.motion, self.progress = seconds, 0.0


class Wait(Beat):
    """A beat that takes its time even with animations off, because it is waiting for something."""


class GrownUps(Step[None]):
    """Hands over to the grown-ups' corner until they leave it."""

    def draw(self, canvas: Canvas) -> None:
        pass


@dataclass(frozen=True)
class Choice(Generic[T]):
    """A button with a picture and a label. Subclass it for another look."""

    value: T
    box: Box
    picture: Sprite | None = None
    label: str = ""
    speech: str = ""  # the label, unless given; a space says nothing
    digit: int | None = None  # the key that moves the highlight here

    @property
    def name(self) -> str:
        """For a screen reader."""
        return self.speech.strip() or self.label

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        canvas.plate(Plate(self.box, self.picture, self.label, highlighted))


class Choose(Step[T]):
    """Arrows move the highlight and Enter takes it; a click takes a choice at once."""

    def __init__(
        self,
        backdrop: Picture,
        choices: Sequence[Choice[T]],
        speech: str = "",
        highlighted: int = 0,
        on_escape: Done[T] | None = None,
    ) -> None:
        self.backdrop, self.choices, self.speech = backdrop, choices, speech
        self.highlighted, self.on_escape = highlighted, on_escape

    def draw(self, canvas: Canvas) -> None:
        self.backdrop(canvas)
        shown = self.highlighted if canvas.shows_highlight or self.previews or len(self.choices) == 1 else None
        # The highlighted choice goes last, so that no neighbour covers its frame.
        for index, choice in sorted(enumerate(self.choices), key=lambda each: each[0] == shown):
            choice.draw(canvas, index == shown)
        for index, choice in enumerate(self.choices):
            nameless = _("Choice {number}").format(number=index + 1) if len(self.choices) > 1 else ""
            canvas.button(choice.box, f"choice-{index}", choice.name or nameless)

    def point_at(self, key: str) -> None:
        if key.startswith("choice-"):
            self.highlighted = int(key.removeprefix("choice-"))

    def press(self, key: str) -> Done[T] | None:
        if key == "escape":
            return self.on_escape
        if key in DIRECTIONS:
            self.highlighted = neighbour([choice.box for choice in self.choices], self.highlighted, key)
        elif key.isdigit():
            matching = (index for index, choice in enumerate(self.choices) if choice.digit == int(key))
            self.highlighted = next(matching, self.highlighted)
        elif key == "enter" or key.startswith("choice-"):
            self.highlighted = self.highlighted if key == "enter" else int(key.removeprefix("choice-"))
            return Done(self.choices[self.highlighted].value)
        return None

    def highlight_speech(self) -> str:
        choice = self.choices[self.highlighted]
        return choice.speech or choice.label


def neighbour(boxes: Sequence[Box], index: int, direction: str) -> int:
    """Left and right go through the list and round; up and down go to the nearest box that way."""
    across, down = DIRECTIONS[direction]
    x, y = boxes[index].centre
    ahead = [other for other, box in enumerate(boxes) if (box.centre[1] - y) * down > 1]
    if not ahead:
        return (index + across + down) % len(boxes)
    return min(ahead, key=lambda other: abs(boxes[other].centre[0] - x) + 8 * abs(boxes[other].centre[1] - y))


def spread(count: int, area: Box, width: float, height: float, per_row: int | None = None) -> list[Box]:
    """Boxes of one size in centred rows."""
    per_row = per_row or max(1, count)
    rows = -(-count // per_row)
    across = min(width + 4, (area.width + 2) // per_row)
    down = min(height + 1, (area.height + 1) // max(1, rows))
    top = area.y + (area.height - down * (rows - 1) - height) // 2
    boxes = []
    for index in range(count):
        row, column = divmod(index, per_row)
        left = area.x + (area.width - across * (min(per_row, count - row * per_row) - 1) - width) // 2
        boxes.append(Box(left + column * across, top + row * down, width, height))
    return boxes
