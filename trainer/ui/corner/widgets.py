"""The corner's few widgets. None of them reads its words as markup, so any name is safe in them."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.content import Content
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from content.errors import printable

T = TypeVar("T")

Job = Callable[[], Awaitable[object]]


class Words(Static):
    """Takes no room while it is empty."""

    def __init__(self, text: str = "", classes: str = "") -> None:
        super().__init__(markup=False, classes=classes)
        self.say(text)

    def say(self, text: str) -> None:
        self.update(printable(text))
        self.display = bool(text)


class _FirstClicks:
    """Keeps the second half of a double click from the screen that the first half opened."""

    _clicked = False

    def on_click(self, event: events.Click) -> None:
        self._clicked = self._clicked or event.chain == 1
        if not self._clicked:
            event.prevent_default()


class Action(_FirstClicks, Button):
    """A button whose job is run by the screen that it is on."""

    def __init__(self, label: str | Content, job: Job, classes: str = "") -> None:
        super().__init__(Content(label) if isinstance(label, str) else label, classes=classes)
        self.job = job
        self.active_effect_duration = 0  # or a quick second click is lost


class Row(NamedTuple, Generic[T]):
    value: T
    label: str | Content


class Rows(_FirstClicks, OptionList, Generic[T]):
    """A list of values. One click or Enter picks one."""

    def __init__(self, rows: Iterable[Row[T]] = (), start_at: T | None = None, ruled: bool = False) -> None:
        super().__init__(markup=False)
        self._ruled = ruled
        self.values: list[T] = []
        self.fill(rows, start_at)

    def fill(self, rows: Iterable[Row[T]], start_at: T | None = None) -> None:
        """The highlight goes to `start_at`, or else stays where it was."""
        rows, place = list(rows), self.highlighted or 0
        self.values = [row.value for row in rows]
        self.clear_options()
        # None draws a line under the option before it.
        self.add_options(each for row in rows for each in [Option(row.label), *[None] * self._ruled])
        self.highlighted = self.values.index(start_at) if start_at in self.values else place

    def on_show(self) -> None:
        self.scroll_to_highlight()


def columns(*cells: tuple[str, int]) -> str:
    """Each text in its width, cut short if need be."""
    return " ".join(
        set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
        for text, width in cells
    )


def titled(title: str, text: str) -> Content:
    return Content.assemble((title, "bold"), "\n", text)
