"""A Textual screen for each of the corner's open windows."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, TypeGuard

from rich.cells import cell_len
from textual import events
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Input, LoadingIndicator

from content.i18n import _
from trainer.store.names import name_key
from trainer.ui.corner import corner as stay
from trainer.ui.corner.page import Busy, CornerPage, Window
from trainer.ui.corner.parts import (
    Action,
    Field,
    Job,
    Link,
    MenuTiles,
    PagePart,
    PigChoice,
    Pigs,
    ReportView,
    Rows,
    Typing,
    Words,
)
from trainer.ui.stage.context import AppContext
from trainer.ui.terminal.corner.widgets import (
    Chosen,
    DigitsField,
    JobButton,
    LineField,
    LinesField,
    Paragraph,
    PigCards,
    PigGrid,
    QrCode,
    ReportSheet,
    RowTable,
    TileGrid,
)
from trainer.ui.terminal.keys import key_of

PAGE_ROOM, DIALOG_ROOM = 78, 72
AROUND_A_LABEL = 3  # a button's padding and margin
COUNT_SECONDS = 0.2


def open_corner(app: App[Any], context: AppContext, on_done: Callable[[], object]) -> None:
    Painter(app, stay.Corner(context), on_done).paint()


class Painter:
    """Keeps the app's screens in step with the corner's windows."""

    def __init__(self, app: App[Any], corner: stay.Corner, on_done: Callable[[], object]) -> None:
        self._app, self.corner, self._on_done = app, corner, on_done
        self._screens: list[WindowScreen] = []

    def do(self, window: Window[Any], job: Job) -> None:
        if window is self.corner.top:
            self.corner.do(window, job)
            self.paint()

    def paint(self) -> None:
        windows = self.corner.windows
        while self._screens and self._screens[-1].window not in windows:
            self._screens.pop()
            self._app.pop_screen()
        for screen in self._screens:
            screen.paint()
        for window in windows[len(self._screens) :]:
            kind = (
                PageScreen
                if isinstance(window, CornerPage)
                else BusyScreen
                if isinstance(window, Busy)
                else DialogScreen
            )
            self._screens.append(kind(self, window))
            self._app.push_screen(self._screens[-1])
        if not windows:
            self._on_done()


class WindowScreen(Screen[None]):
    """A part keeps its widget from one painting to the next, and with it the focus and the place in a list."""

    CSS_PATH = Path(__file__).with_name("corner.tcss")
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "leave"),
        ("right", "app.focus_next"),
        ("left", "app.focus_previous"),
        ("down,pagedown", "move(1)"),
        ("up,pageup", "move(-1)"),
    ]
    room: ClassVar[int]

    def __init__(self, painter: Painter, window: Window[Any]) -> None:
        super().__init__()
        self.painter, self.window = painter, window
        self.heading, self.body = Paragraph(classes="heading"), Vertical(classes="body")
        self.note, self.news, self.trouble = (Paragraph(classes=name) for name in ("note", "news", "trouble"))
        self.buttons = Horizontal(classes="actions")
        self._widgets: dict[Hashable, Widget] = {}
        self._main: Action | None = None
        self._ready = False

    def on_mount(self) -> None:
        self._ready = True
        self.paint()

    def holder_of(self, part: PagePart) -> Widget:
        return self.buttons if isinstance(part, Action) else self.body

    def paint(self) -> None:
        if not self._ready:
            return
        self.heading.say(self.window.title)
        self.news.say(self.window.news)
        self.trouble.say(self.window.trouble)
        before, self._widgets, counts = self._widgets, {}, Counter[type]()
        pressed = self.buttons.children.index(self.focused) if self.focused in self.buttons.children else None
        last: dict[Widget, Widget] = {}
        for part in self.window.shown:
            counts[type(part)] += 1
            key, holder = _key(part, counts[type(part)]), self.holder_of(part)
            widget = self._widgets[key] = before.pop(key) if key in before else self._widget_for(part)
            if widget.parent is None:
                holder.mount(widget, after=last.get(holder), before=None if holder in last else 0)
            last[holder] = widget
            self.paint_part(widget, part)
        lost_focus = not (self.focused and self.focused.display) or any(
            each in before.values() for each in self.focused.ancestors_with_self
        )
        if lost_focus:
            self.set_focus(None)
        for widget in before.values():
            widget.display = False
            widget.remove()
        self._focus(lost_focus, pressed)
        self.on_data_table_row_highlighted()

    def _widget_for(self, part: PagePart) -> Widget:
        match part:
            case Words():
                return Paragraph()
            case Action():
                return JobButton(part.label, part.job, can_focus=not self.widgets(DigitsField))
            case MenuTiles():
                return TileGrid(part)
            case Rows():
                return RowTable(self.room)
            case Field():
                return FIELDS.get(part.kind, LineField)(part)
            case Pigs():
                return PigCards(part)
            case PigChoice():
                return PigGrid(part)
            case Link():
                return QrCode(part)
            case ReportView():
                return ReportSheet(part)

    def paint_part(self, widget: Widget, part: Any) -> None:
        if isinstance(widget, JobButton):
            widget.job = part.job
        elif isinstance(widget, Paragraph | TileGrid | RowTable | LineField | LinesField | DigitsField):
            widget.paint(part)

    def widgets(self, kind: Any) -> list[Any]:
        return [each for each in self._widgets.values() if isinstance(each, kind) and each.display]

    def _focus(self, lost: bool, pressed: int | None) -> None:
        """A new report or main button takes it. If a button's label has changed, it stays in that button's place."""
        before, self._main = self._main, next((each for each in self.window.shown if _is_main(each)), None)
        buttons = [each for each in self.widgets(JobButton) if each.can_focus]
        main = [each for each in buttons if self._main and each.job is self._main.job]
        is_new = isinstance(self.window, CornerPage) and self._main and (not before or before.label != self._main.label)
        fields = self.widgets(LineField | LinesField)
        if wanted := (
            [each for each in self.widgets(ReportSheet) if not each.is_mounted]
            or (main if is_new else [])
            or (fields if self.window.trouble else [])
        ):
            self.set_focus(wanted[0], scroll_visible=False)
        elif lost:
            same = buttons[pressed : pressed + 1] if pressed is not None else []
            filled = [each for each in fields if each.field.text]
            tables = [each for each in self.widgets(RowTable) if each.part.pick or not buttons]
            tiles = [button for each in self.widgets(TileGrid | PigGrid) for button in each.buttons]
            self.set_focus(next(iter([*same, *filled, *tables, *fields, *tiles, *main, *buttons]), None), False)

    def do(self, job: Job) -> None:
        for field in self.widgets(LineField | LinesField):
            field.keep()
        self.painter.do(self.window, job)

    def press_main(self) -> None:
        if self._main:
            self.do(self._main.job)

    def on_chosen(self, chosen: Chosen) -> None:
        self.do(chosen.job)

    def on_data_table_row_highlighted(self) -> None:
        self.note.say(next((table.marked.note for table in self.widgets(RowTable) if table.marked), ""))

    def action_leave(self) -> None:
        self.do(self.window.close)

    def action_move(self, way: int) -> None:
        lines = [
            grid.buttons[at : at + grid.columns]
            for grid in self.widgets(TileGrid | PigGrid)
            for at in range(0, len(grid.buttons), grid.columns)
        ]
        for place, line in enumerate(lines):
            if self.focused in line and 0 <= place + way < len(lines):
                lines[place + way][: line.index(self.focused) + 1][-1].focus()
                return
        self.focus_next() if way > 0 else self.focus_previous()


FIELDS: dict[Typing, Callable[[Field], Widget]] = {
    Typing.LINES: LinesField,
    Typing.NUMBER: DigitsField,
    Typing.PIN: DigitsField,
}


def _key(part: PagePart, number: int) -> Hashable:
    """Parts with one key are shown by one widget."""
    if isinstance(part, Action):
        return part.label
    if isinstance(part, MenuTiles):
        return tuple(tile.label for tile in part.tiles)
    if isinstance(part, Pigs):
        return tuple(part.cards)
    return part if isinstance(part, Field | Link | ReportView) else f"{type(part).__name__} {number}"


def _is_main(part: PagePart) -> TypeGuard[Action]:
    return isinstance(part, Action) and part.main


class PageScreen(WindowScreen):
    room = PAGE_ROOM

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.body, self.note, self.news, self.buttons)
        back = Content.assemble(("◀ Esc ", "bold $primary"), _("back"))
        keys = Paragraph(_("Arrows or Tab: move   Enter: choose"))
        yield Horizontal(JobButton(back, self.window.close, can_focus=False), keys, classes="bottom")

    def on_mount(self) -> None:
        if self.window.live:
            self.set_timer(stay.REFRESH_SECONDS, self._keep_up)

    def paint(self) -> None:
        super().paint()
        self.set_class(bool(self.widgets(ReportSheet)), "with-sheet")
        # Buttons that do not fit side by side stand in a grid, one line high.
        widths = [cell_len(part.label) + AROUND_A_LABEL for part in self.window.shown if isinstance(part, Action)]
        self.buttons.set_class(sum(widths) > self.room, "crowded")
        self.buttons.styles.grid_size_columns = max(1, self.room // max(widths, default=1))

    def _keep_up(self) -> None:
        began = time.process_time()
        if self.window is self.painter.corner.top:
            self.painter.corner.look()
            self.painter.paint()
        # A whole school's page is read more seldom, so that it stays quick to the touch.
        self.set_timer(stay.REFRESH_SECONDS + 10 * (time.process_time() - began), self._keep_up)


class DialogScreen(WindowScreen, ModalScreen[None]):
    room = DIALOG_ROOM

    def __init__(self, painter: Painter, window: Window[Any]) -> None:
        super().__init__(painter, window)
        self._text = VerticalScroll(classes="text", can_focus=False)
        self._search = Input(placeholder=_("Type to search."), select_on_focus=False, compact=True, classes="search")
        self._search.display = any(isinstance(part, Rows) and part.searchable for part in window.shown)

    def compose(self) -> ComposeResult:
        with Vertical(classes="window"):
            yield from (self.heading, self._text, self._search, self.body)
            yield Vertical(self.note, self.trouble, self.buttons, classes="foot")

    def holder_of(self, part: PagePart) -> Widget:
        return self._text if isinstance(part, Words) else super().holder_of(part)

    def paint(self) -> None:
        super().paint()
        self.set_class(bool(self.widgets(DigitsField)), "with-digits")
        self.set_class(bool(self.widgets(RowTable | PigCards)), "with-list")
        self.set_class(bool(self.widgets(RowTable) and self.widgets(LineField)), "with-list-and-line")

    def paint_part(self, widget: Widget, part: Any) -> None:
        if isinstance(widget, RowTable) and (sought := name_key(self._search.value)):
            found = [row for row in part.rows if sought in name_key(" ".join(row.cells))]
            widget.paint(part, found)
            widget.move_cursor(row=0)
            self.trouble.say("" if found else _("Nothing is found."))
        else:
            super().paint_part(widget, part)

    def on_key(self, event: events.Key) -> None:
        if digits := self.widgets(DigitsField):
            key = key_of(event, takes_text=False)
            if key == "enter":
                event.stop()  # or it would go on to press whatever the next screen highlights
                if digits[0].field.text:
                    self.press_main()
            elif key.isdigit() or key == "backspace":
                self.do(partial(digits[0].type, key))
        elif self._search.display and not self._search.has_focus and (event.is_printable or event.key == "backspace"):
            typed = self._search.value
            self._search.value = typed + (event.character or "") if event.is_printable else typed[:-1]
        elif event.is_printable:
            for line in self.widgets(LineField):  # a path may be typed while the list of files has the focus
                line.select_on_focus = False
                line.insert_text_at_cursor(event.character or "")
                line.focus()

    def on_paste(self, event: events.Paste) -> None:
        """A terminal pastes the path of a file that is dropped on it."""
        for line in self.widgets(LineField):
            line.value = event.text.strip()
            line.focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._search:
            self.paint()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self._search:
            self.widgets(RowTable)[0].focus()
        else:
            self.press_main()

    def action_move(self, way: int) -> None:
        """Up and down scroll a text or a list that is too long for the window."""
        for long in (self._text, *self.widgets(PigCards | RowTable)):
            if long.max_scroll_y and not (isinstance(long, RowTable) and long.part.pick):
                long.scroll_relative(y=way * (long.size.height - 1), animate=False)
                return
        super().action_move(way)


class BusyScreen(WindowScreen, ModalScreen[None]):
    window: Busy[Any]

    def compose(self) -> ComposeResult:
        yield Vertical(self.heading, LoadingIndicator(), self.news, classes="window")

    def on_mount(self) -> None:
        self.set_interval(COUNT_SECONDS, self.paint)
        self.run_worker(self._work())

    async def _work(self) -> None:
        corner = self.painter.corner
        await corner.context.platform.run_in_thread(partial(self.window.run, corner.context.services.store))
        corner.finish_work(self.window)
        self.painter.paint()
