"""The Textual app around the stage."""

from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from content.i18n import _
from trainer.ui import colours
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.steps import Script
from trainer.ui.terminal.screen import Stage

RESIZE_SECONDS = 0.25

THEME = Theme(
    "tenpigs",
    primary=colours.GOLD,
    secondary=colours.BUTTON,
    accent=colours.GOLD,
    success=colours.RIGHT,
    warning=colours.SECOND,
    foreground=colours.CREAM,
    background=colours.FELT,
    surface=colours.BAR,
    panel=colours.BUTTON,
)


class TenPigsApp(App[None], inherit_bindings=False):
    # The palette can write files.
    ENABLE_COMMAND_PALETTE = False
    # Quicker than this, two taps are a double tap. Any slower, and the child means them both.
    CLICK_CHAIN_TIME_THRESHOLD = 0.3
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, context: AppContext, script: Script[None]) -> None:
        super().__init__()
        self.context, self._script = context, script
        self.failure: Exception | None = None
        self.title = _("10 Pigs")
        self.register_theme(THEME)
        self.theme = THEME.name

    def get_default_screen(self) -> Stage:
        return Stage(self.context, self._script, still=self.animation_level == "none")

    def on_resize(self) -> None:
        # On a busy computer Textual can lose a new size, and the screen would stay at the old one.
        self.set_timer(RESIZE_SECONDS, self._fill_window)

    def _fill_window(self) -> None:
        if self.screen_stack and self.screen.outer_size != self.size:
            self.screen.post_message(events.Resize(self.size, self.size))

    def on_unmount(self) -> None:
        self.context.platform.close()

    def _fatal_error(self) -> None:
        # Textual would print every local variable, children's names among them.
        self.failure = self._exception
        self._close_messages_no_wait()
