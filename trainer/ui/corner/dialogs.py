"""Small windows that ask one thing. Escape, or Cancel, closes each with None."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Button, Input

from content.errors import Refusal
from content.i18n import _
from trainer.reports.period import read_day
from trainer.store.names import name_key
from trainer.store.pin import LONGEST
from trainer.ui.corner.widgets import Action, Row, Rows, Words
from trainer.ui.stage.screen import key_of

if TYPE_CHECKING:
    from trainer.ui.app import TenPigsApp

T = TypeVar("T")

SHORT_LIST, LONG_LIST = 6, 14


class CornerScreen(Screen[T | None]):
    """What pages and dialogs share: the styles, the arrows and Escape."""

    CSS_PATH = Path(__file__).with_name("corner.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "leave"),
        ("right,down", "app.focus_next"),
        ("left,up", "app.focus_previous"),
    ]

    def close(self, result: T | None = None) -> None:
        # A doubled key or click comes when the screen has already gone.
        if self.is_active:
            self.dismiss(result)

    async def action_leave(self) -> None:
        self.close()


class Dialog(CornerScreen[T], ModalScreen[T | None]):
    def __init__(self, heading: str, text: str = "") -> None:
        super().__init__()
        self.heading, self.text, self.trouble = heading, text, Words(classes="trouble")

    def compose(self) -> ComposeResult:
        with Vertical(classes="window"):
            yield Words(self.heading, "heading")
            with VerticalScroll(classes="text", can_focus=False):
                yield Words(self.text)
            yield from self.body()
            with Vertical(classes="foot"):
                yield self.trouble
                yield Horizontal(*self.actions(), classes="actions")

    def body(self) -> ComposeResult:
        yield from ()

    def actions(self) -> list[Action]:
        return [Action(_("Cancel"), self.action_leave)]

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        if isinstance(event.button, Action):
            await event.button.job()

    def offer(self, answer: Callable[[], T]) -> None:
        """Close with the answer or, if it is refused, stay open and say why."""
        try:
            if self.is_active:
                self.close(answer())
        except Refusal as refusal:
            self.trouble.say(str(refusal))


class Message(Dialog[T]):
    """Text over a row of buttons. Up and down scroll a text that is longer than the window."""

    BINDINGS: ClassVar[list[BindingType]] = [("down,pagedown", "turn(1)"), ("up,pageup", "turn(-1)")]

    def action_turn(self, way: int) -> None:
        if (text := self.query_one(".text")).max_scroll_y:
            text.scroll_relative(y=way * (text.size.height - 1), animate=False)
        elif way > 0:
            self.focus_next()
        else:
            self.focus_previous()


class Notice(Message[None]):
    def actions(self) -> list[Action]:
        return [Action(_("OK"), self.action_leave)]


class Confirm(Message[bool]):
    """The highlight starts on the way out, so a stray Enter agrees to nothing."""

    def __init__(self, heading: str, text: str, agree: str, decline: str = "") -> None:
        super().__init__(heading, text)
        self._labels = decline or _("Cancel"), agree

    def actions(self) -> list[Action]:
        return [Action(self._labels[0], self.action_leave), Action(self._labels[1], self._agree)]

    async def _agree(self) -> None:
        self.close(True)


class Pick(Dialog[T]):
    """Typing narrows a long list."""

    AUTO_FOCUS = "Rows"  # not the field, which would raise a tablet's keyboard

    def __init__(self, heading: str, rows: Sequence[Row[T]], text: str = "", start_at: T | None = None) -> None:
        super().__init__(heading, text)
        self._all, self._start_at = rows, start_at
        self._search = Input(placeholder=_("Type to search."), select_on_focus=False, compact=True, classes="search")
        self._search.display = len(rows) > LONG_LIST

    def body(self) -> ComposeResult:
        roomy = cast("TenPigsApp", self.app).context.platform.touch and len(self._all) <= SHORT_LIST
        self._rows = Rows[T](62, lines=2 if roomy else 1)
        self._rows.fill(self._all, self._start_at)
        yield from (self._search, self._rows)

    def on_data_table_row_selected(self) -> None:
        if self._rows.values:
            self.close(self._rows.marked)

    def on_key(self, event: events.Key) -> None:
        if self._search.display and not self._search.has_focus and (event.is_printable or event.key == "backspace"):
            typed = self._search.value
            self._search.value = typed + (event.character or "") if event.is_printable else typed[:-1]

    def on_input_changed(self, event: Input.Changed) -> None:
        found = [row for row in self._all if name_key(event.value) in name_key(str(row.label))]
        self._rows.fill(found, found[0].value if found else None)
        self.trouble.say("" if found else _("Nothing is found."))

    def on_input_submitted(self) -> None:
        self._rows.focus()


class Ask(Dialog[T]):
    """A line of text, which `accept` turns into the answer or refuses."""

    def __init__(self, heading: str, accept: Callable[[str], T], value: str = "", text: str = "") -> None:
        super().__init__(heading, text)
        self._accept, self.line = accept, Input(value)

    def body(self) -> ComposeResult:
        yield self.line

    def actions(self) -> list[Action]:
        return [Action(_("OK"), self.on_input_submitted), *super().actions()]

    async def on_input_submitted(self) -> None:
        self.line.focus()  # to mend it, should it be refused
        self.offer(lambda: self._accept(self.line.value))


class AskDay(Ask[T]):
    def __init__(self, heading: str, accept: Callable[[date], T], offered: date) -> None:
        text = _("Year-month-day, such as 2026-09-14.")
        super().__init__(heading, lambda typed: accept(read_day(typed)), offered.isoformat(), text)


class Keypad(Dialog[T]):
    """Digits, from any keyboard layout or a finger, which `accept` turns into the answer or refuses."""

    AUTO_FOCUS = ""

    def __init__(self, heading: str, accept: Callable[[str], T], text: str = "", secret: bool = False) -> None:
        super().__init__(heading, text)
        self._accept, self._secret, self._typed = accept, secret, ""
        self._shown = Words("_", "digits")

    def body(self) -> ComposeResult:
        yield self._shown
        yield Grid(*(Action(digit, partial(self._press, digit)) for digit in "1234567890"))

    def actions(self) -> list[Action]:
        keys = (("←", "backspace"), (_("OK"), "enter"))
        return [*(Action(label, partial(self._press, key)) for label, key in keys), *super().actions()]

    def on_mount(self) -> None:
        # Enter must always mean OK, even after a digit was clicked.
        for button in self.query(Action):
            button.can_focus = False

    async def on_key(self, event: events.Key) -> None:
        if (key := key_of(event, takes_text=False)) == "enter":
            event.stop()  # or it would go on to press whatever the next screen highlights
        await self._press(key)

    async def _press(self, key: str) -> None:
        if key == "enter" and self._typed:
            typed, self._typed = self._typed, ""
            self.offer(lambda: self._accept(typed))
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key.isdigit():
            self._typed = (self._typed + key)[:LONGEST]
        self._shown.say(" ".join("●" * len(self._typed) if self._secret else self._typed) or "_")
