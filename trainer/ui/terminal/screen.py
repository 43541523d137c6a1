"""The Textual screen that paints a script, and gives its player the keys, the clicks and the time."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from content.i18n import _
from trainer.ui.stage.canvas import HEIGHT, SCREEN, WIDTH
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.player import ScriptPlayer
from trainer.ui.stage.steps import GrownUps, Script, Step
from trainer.ui.terminal.display import Display
from trainer.ui.terminal.footer import draw_footer
from trainer.ui.terminal.grid import Grid
from trainer.ui.terminal.keys import key_of

FRAME = 1 / 30  # seconds
# Seconds between ticks while something is being said, since a voice does not tell when it has finished.
GLANCE = 0.1


class Stage(Screen[None], inherit_bindings=False):
    def __init__(self, context: AppContext, script: Script[None], still: bool) -> None:
        super().__init__()
        self.context, self.picture = context, Display()
        self.player = ScriptPlayer(context, script, still, self._draw, self.call_after_refresh)
        self._timer: Timer | None = None
        self._in_corner = False

    @property
    def step(self) -> Step[Any]:
        return self.player.step

    def compose(self) -> ComposeResult:
        yield self.picture

    def on_mount(self) -> None:
        self.player.go_on()
        self._carry_on()

    def on_resize(self) -> None:
        self._draw()

    def on_key(self, event: events.Key) -> None:
        event.stop()  # or a key that opens another screen would act there too
        if self._fits:
            self.player.key(key_of(event, self.step.takes_text), self._time_of(event))
            self._carry_on()

    def on_paste(self, event: events.Paste) -> None:
        if self.step.takes_text:
            for letter in filter(str.isprintable, event.text[:200]):
                self.step.press(letter)
            self._draw()

    def on_click(self, event: events.Click) -> None:
        if key := self.picture.canvas.key_at(event.screen_x, event.screen_y):
            self.player.tap(key, self._time_of(event), repeated=event.chain % 2 == 0)
            self._carry_on()

    def _time_of(self, event: events.Event) -> float:
        """On Windows, Textual stamps its events by another clock than the platform's."""
        return self.context.platform.now() - (events.Event().time - event.time)

    @property
    def _fits(self) -> bool:
        return self.app.size.width >= WIDTH and self.app.size.height >= HEIGHT

    def _tick(self) -> None:
        if self._fits:
            self.player.tick()
        self._carry_on()

    def _carry_on(self) -> None:
        """Does what the player now needs: an end, the corner, or a tick."""
        if self._timer:
            self._timer.stop()
        if self.player.ended:
            self.app.exit()
        elif isinstance(self.step, GrownUps):
            self._open_corner()
        elif self.player.moving:
            self._timer = self.set_timer(FRAME, self._tick)
        elif (seconds := self.player.next_tick) is not None:
            speaking = self.context.platform.voice.speaking
            self._timer = self.set_timer(GLANCE if speaking or not self._fits else max(FRAME, seconds), self._tick)

    def _open_corner(self) -> None:
        from trainer.ui.terminal.corner import open_corner  # only now, so that the first screen comes quickly

        def closed() -> None:
            self._in_corner = False
            self.player.go_on()
            self._carry_on()

        if not self._in_corner:
            self._in_corner = True
            open_corner(self.app, self.context, closed)

    def _draw(self) -> None:
        if self.player.ended:
            return
        canvas = Grid(*self.app.size)
        if self._fits:
            self.player.draw(canvas)
            draw_footer(canvas, self.player.stars, self.player.waits_for_key, self.context.speech)
        else:
            canvas.text(SCREEN, _("The pigs need more room! Please make this window bigger."), bold=True)
        self.picture.show(canvas)
