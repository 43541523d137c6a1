"""The screen that follows a script: it draws the current step, gives it keys, and keeps its time."""

import time
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from content.words import _
from trainer.store.errors import Overtaken, StoreUnavailable
from trainer.ui.stage.canvas import HEIGHT, SCREEN, WIDTH, Canvas
from trainer.ui.stage.display import Display
from trainer.ui.stage.footer import Stars, draw_footer, stars_of
from trainer.ui.stage.keys import Guard, key_of
from trainer.ui.stage.steps import Beat, Elsewhere, Escaped, Motion, Script, Step, Wait
from trainer.ui.stage.visit import Visit

# Seconds from one frame to the next. One computer draws for a whole class, so a browser gets fewer.
FRAME, SERVED_FRAME = 1 / 30, 1 / 15
# How often a still picture checks whether its time, and its speech, are over.
GLANCE = 0.1
# How long a beat may be held for its speech to end.
LONGEST_SPEECH = 8.0


class Stage(Screen[None], inherit_bindings=False):
    step: Step[Any]

    def __init__(self, visit: Visit, script: Script[None], still: bool) -> None:
        super().__init__()
        self.visit, self._script, self._still = visit, script, still
        self.picture = Display()
        self._guard = Guard(still)
        self._timer: Timer | None = None
        self._shown_at = 0.0
        self._stars: Stars | None = None
        self._ended = False

    def compose(self) -> ComposeResult:
        yield self.picture

    def on_mount(self) -> None:
        self._go_on(None)

    def on_resize(self) -> None:
        self._draw()

    def on_key(self, event: events.Key) -> None:
        event.stop()  # or a key that opens another screen would act there too
        key = key_of(event, self.step.takes_text)
        # Skipping a beat or moving the highlight commits the child to nothing.
        harmless = key in ("left", "right", "up", "down", "escape") and not isinstance(self.step, Beat)
        if self._guard.allows_key(event.time) or harmless or (self.step.takes_text and len(key) == 1):
            self._press(key)

    def on_paste(self, event: events.Paste) -> None:
        if self.step.takes_text:
            for letter in filter(str.isprintable, event.text[:200]):
                self.step.press(letter)
            self._draw()

    def on_click(self, event: events.Click) -> None:
        key = self.picture.canvas.key_at(event.screen_x, event.screen_y)
        if self._guard.allows_click(event.time, repeated=event.chain > 1) and key:
            self._press(key)

    @property
    def _fits(self) -> bool:
        return self.app.size.width >= WIDTH and self.app.size.height >= HEIGHT

    def _press(self, key: str) -> None:
        if self._ended or not self._fits or isinstance(self.step, Elsewhere):
            return
        step, highlight = self.step, self.step.highlight_speech()
        if key == "space" and not isinstance(step, Beat):
            self._say(step.speech, highlight)
        elif done := step.press(key):
            self._go_on(done.result)
        elif key == "escape":
            self._go_on(None, Escaped())
        else:
            self._draw()
            if step.highlight_speech() != highlight:
                self._say(step.highlight_speech())

    def _go_on(self, result: object, error: Exception | None = None) -> None:
        if self._timer:
            self._timer.stop()
        # A child's settings are asked for many times on the way to one picture, and a school's store is far away.
        with self.visit.room.store.one_moment():
            try:
                step = self._script.throw(error) if error else self._script.send(result)
                while self._still and isinstance(step, Beat) and not (step.matters or isinstance(step, Wait)):
                    step = next(self._script)
            except StopIteration:
                self._ended = True
                self.app.exit()
            else:
                self._begin(step)

    def _begin(self, step: Step[Any]) -> None:
        self.step = step
        with suppress(StoreUnavailable, Overtaken):
            self._stars = stars_of(self.visit.pupil)
        if isinstance(step, Elsewhere):
            self.app.push_screen(step.screen, self._go_on)
        elif isinstance(step, Beat) and self._waits_for_key:
            step.progress = 1
        elif isinstance(step, Beat):
            frame = SERVED_FRAME if self.visit.served else FRAME
            self._timer = self.set_interval(frame if isinstance(step, Motion) else GLANCE, lambda: self._tick(step))
        self._draw()
        # Once the picture is out, so that starting the voice does not hold it up.
        self.visit.voice.hush()
        self.call_after_refresh(self._introduce, step)
        self._shown_at = time.monotonic()
        self._guard.step_shown(events.Event().time)

    def _introduce(self, step: Step[Any]) -> None:
        if step is self.step:
            self._say(step.speech, step.highlight_speech())

    @property
    def _waits_for_key(self) -> bool:
        return self._still and isinstance(self.step, Beat) and not isinstance(self.step, Wait)

    def _tick(self, beat: Beat) -> None:
        if beat is not self.step or not self._fits:
            return
        elapsed = time.monotonic() - self._shown_at
        if elapsed >= beat.seconds and not (self.visit.voice.speaking and elapsed < LONGEST_SPEECH):
            self._go_on(None)
        elif isinstance(beat, Motion) and beat.progress < 1:
            beat.progress = min(1, elapsed / beat.seconds)
            self._draw()

    def _say(self, *sentences: str) -> None:
        if self.visit.speech:
            self.visit.voice.say(" ".join(dict.fromkeys(filter(None, sentences))))

    def _draw(self) -> None:
        if self._ended:
            return
        canvas = Canvas(*self.app.size)
        if self._fits:
            self.step.draw(canvas)
            draw_footer(canvas, self._stars, offer_enter=self._waits_for_key, offer_speech=self.visit.speech)
        else:
            canvas.text(SCREEN, _("The pigs need more room! Please make this window bigger."), bold=True)
        self.picture.show(canvas)
