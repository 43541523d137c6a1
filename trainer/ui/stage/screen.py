"""The screen that follows a script: it draws the current step, gives it keys, and keeps its time."""

import time
import unicodedata
from contextlib import suppress
from math import inf
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from content.i18n import _
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.ui.stage.canvas import HEIGHT, SCREEN, WIDTH
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.display import Display
from trainer.ui.stage.footer import Stars, canvas_for, draw_footer, stars_of
from trainer.ui.stage.speech import speakable
from trainer.ui.stage.steps import Beat, Done, Escaped, GrownUps, Script, Step, Wait

NAMED = {"tab": "right", "shift+tab": "left", "delete": "backspace", "f1": "help", "space": "space"}
PLAIN = ("enter", "backspace", "escape", "left", "right", "up", "down")
# What the number row sends without Shift on French keyboards, and on Belgian ones where they differ.
AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
# A child who is learning both takes these Latin and Cyrillic letters for digits.
LOOKALIKES = {
    letter: digit
    for digit, letters in {
        "0": "oOоО",
        "1": "lI|iіІ",
        "2": "zZ",
        "3": "зЗ",
        "4": "чЧ",
        "5": "sS",
        "6": "bб",
        "8": "BВ",
    }.items()
    for letter in letters
}

# After a step appears, keys count again once there has been this much quiet. With animations off, a program may
# be typing, so only a burst is dropped.
QUIET, QUIET_WHEN_STILL = 0.2, 0.006


def key_of(event: events.Key, takes_text: bool) -> str:
    letter = event.character if event.is_printable else None
    if event.key in PLAIN:
        return event.key
    if letter and takes_text:
        return letter
    if letter and letter.isdecimal():
        return str(unicodedata.decimal(letter))
    if letter == "?":
        return "help"
    return NAMED.get(event.key) or (AZERTY.get(letter) or LOOKALIKES.get(letter, "letter") if letter else "other")


class Guard:
    """Keeps mashed keys, a held Enter and the second half of a double click away from the next step."""

    def __init__(self, still: bool) -> None:
        self._quiet = QUIET_WHEN_STILL if still else QUIET
        self._shown_at = self._last_key_at = 0.0
        self._armed = self._clicked_here = False

    def step_shown(self, time: float) -> None:
        self._shown_at, self._armed, self._clicked_here = time, False, False

    def allows_key(self, time: float) -> bool:
        quiet, self._last_key_at = time - self._last_key_at, time
        self._armed = self._armed or (time >= self._shown_at and quiet >= self._quiet)
        return self._armed

    def allows_click(self, time: float, repeated: bool) -> bool:
        """The second half of a double click counts only on the step that got the first, as in typing 11."""
        self._clicked_here = self._clicked_here or (time >= self._shown_at and not repeated)
        return self._clicked_here


# Seconds from one frame to the next. One computer draws for a whole class, so a browser gets fewer.
FRAME, SERVED_FRAME = 1 / 30, 1 / 15
# How often a still picture checks whether its time, and its speech, are over.
GLANCE = 0.1
# How long a beat may be held for its speech to end.
LONGEST_SPEECH = 8.0


class Stage(Screen[None], inherit_bindings=False):
    step: Step[Any]

    def __init__(self, context: AppContext, script: Script[None], still: bool) -> None:
        super().__init__()
        self.context, self._script, self._still = context, script, still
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
        elif key.isdigit():
            self.step.key_dropped()

    def on_paste(self, event: events.Paste) -> None:
        if self.step.takes_text:
            for letter in filter(str.isprintable, event.text[:200]):
                self.step.press(letter)
            self._draw()

    def on_click(self, event: events.Click) -> None:
        key = self.picture.canvas.key_at(event.screen_x, event.screen_y)
        if self._guard.allows_click(event.time, repeated=event.chain % 2 == 0) and key:
            self._press(key)

    @property
    def _fits(self) -> bool:
        return self.app.size.width >= WIDTH and self.app.size.height >= HEIGHT

    def _press(self, key: str) -> None:
        if self._ended or not self._fits or isinstance(self.step, GrownUps):
            return
        step, highlight, renewals = self.step, self.step.highlight_speech(), self.step.renewals
        if key == "say-again" or (key == "space" and not isinstance(step, Beat)):
            self._say(step.speech, highlight)
        elif (done := step.press(key)) or step.renewals != renewals:
            self._follow(done)
        elif key == "escape":
            self._go_on(None, Escaped())
        else:
            self._draw()
            if (now := step.highlight_speech()) != highlight:
                self._say(now, caption=now or step.speech)

    def _follow(self, done: Done[Any] | None) -> None:
        if done:
            self._go_on(done.result)
        else:
            self._present()

    def _go_on(self, result: object, error: Exception | None = None) -> None:
        if self._timer:
            self._timer.stop()
        # A child's settings are asked for many times on the way to one picture, and a school's store is far away.
        with self.context.services.store.cached_reads():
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
        with suppress(StoreUnavailable, WriteConflict):
            self._stars = stars_of(self.context.learner)
        if isinstance(step, GrownUps):
            from trainer.ui.corner.terminal import open_corner

            open_corner(self.app, self.context, lambda: self._go_on(None))
        self._present()
        self._guard.step_shown(events.Event().time)

    def _present(self) -> None:
        """Start the step's clock, show it and say it."""
        step = self.step
        if self._timer:
            self._timer.stop()
        timed = isinstance(step, Wait) or not self._still
        step.progress = 0 if timed and step.motion else 1
        if timed and (step.motion or step.seconds < inf):
            frame = SERVED_FRAME if self.context.served else FRAME
            self._timer = self.set_interval(frame if step.motion else GLANCE, lambda: self._tick(step))
        self._draw()
        # Once the picture is out, so that starting the voice does not hold it up.
        self.context.platform.voice.hush()
        self.call_after_refresh(self._introduce, step, step.renewals)
        self._shown_at = time.monotonic()

    def _introduce(self, step: Step[Any], renewals: int) -> None:
        if step is self.step and renewals == step.renewals:
            self._say(step.speech, step.highlight_speech())

    @property
    def _waits_for_key(self) -> bool:
        return self._still and isinstance(self.step, Beat) and not isinstance(self.step, Wait)

    def _tick(self, step: Step[Any]) -> None:
        if step is not self.step or not self._fits:
            return
        elapsed = time.monotonic() - self._shown_at
        if elapsed >= step.seconds and not (self.context.platform.voice.speaking and elapsed < LONGEST_SPEECH):
            self._follow(step.time_is_up())
        elif step.progress < 1:
            step.progress = min(1, elapsed / step.motion)
            self._draw()
        elif self._timer and step.seconds == inf:
            self._timer.stop()

    def _say(self, *sentences: str, caption: str | None = None) -> None:
        """All speech passes through here."""
        words = " ".join(dict.fromkeys(filter(None, sentences))).strip()
        self.context.platform.caption(words if caption is None else caption)
        if self.context.speech:
            self.context.platform.voice.say(speakable(words))

    def _draw(self) -> None:
        if self._ended:
            return
        touch = self.context.platform.touch
        canvas = canvas_for(*self.app.size, touch)
        if self._fits:
            self.step.draw(canvas)
            draw_footer(canvas, self._stars, self._waits_for_key, self.context.speech, touch)
        else:
            canvas.text(SCREEN, _("The pigs need more room! Please make this window bigger."), bold=True)
        self.picture.show(canvas)
