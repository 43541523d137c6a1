"""Follows a script: gives the current step its keys, keeps its time and says its words. It knows no toolkit."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from content.sprites import sprite
from trainer.practice import rewards
from trainer.practice.learner import LearnerState
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.keys import Guard
from trainer.ui.stage.pauses import CALENDAR_SECONDS, Absence, Silence
from trainer.ui.stage.speech import speakable
from trainer.ui.stage.steps import (
    DIRECTIONS,
    Beat,
    Disconnected,
    Done,
    Escaped,
    GrownUps,
    LeftAlone,
    Overtaken,
    Script,
    Step,
    Wait,
)

# How long a beat may be held for its speech to end.
LONGEST_SPEECH = 8.0


class Stars(NamedTuple):
    held: int
    sums_towards_next: int


def stars_of(learner: LearnerState | None) -> Stars | None:
    if learner is None or learner.settings().reward == "off":
        return None
    return Stars(rewards.stars(learner), rewards.sums_towards_next_star(learner))


class ScriptPlayer:
    """A painter passes on what the child does, and calls `tick` when `next_tick` says, or more often while `moving`.

    All times are by the platform's clock.
    """

    step: Step[Any]

    def __init__(
        self,
        context: AppContext,
        script: Script[None],
        still: bool,
        paint: Callable[[], None],
        once_painted: Callable[[Callable[[], None]], object] = lambda action: action(),
    ) -> None:
        """`still` is for animations off. `paint` is called whenever the step looks different."""
        self._context, self._script, self._still = context, script, still
        self._paint, self._once_painted = paint, once_painted
        self._now, self._guard = context.platform.now, Guard(still)
        self._silence, self._absence = Silence(), Absence(context)
        self._presented_at = self._looked_at = 0.0
        self.steps = 0  # how many have begun
        self.stars: Stars | None = None
        self.ended = False

    @property
    def moving(self) -> bool:
        return self.step.progress < 1

    @property
    def waits_for_key(self) -> bool:
        """With animations off, a beat does not pass by itself."""
        return isinstance(self.step, Beat) and not self._is_timed

    @property
    def next_tick(self) -> float | None:
        """In seconds from now."""
        due = min(self._time_up_at, self._look_at, self._prod_at)
        return None if self.ended or due == inf else max(0, due - self._now())

    def draw(self, canvas: Canvas) -> None:
        self.step.draw(canvas)
        if self._silence.hop is not None and (keys := self.step.what_to_do()[1] or canvas.keys()):
            canvas.point_at(keys[self._silence.hop % len(keys)], sprite("help/pointing-pig"))

    def go_on(self, result: object = None, error: Exception | None = None) -> None:
        """To the script's next step. This also starts it, and takes it up again after the corner."""
        # A child's settings are asked for many times on the way to one picture, and a school's store is far away.
        with self._context.services.store.cached_reads():
            try:
                step = self._script.throw(error) if error else self._script.send(result)
                while self._still and isinstance(step, Beat) and not (step.matters or isinstance(step, Wait)):
                    step = next(self._script)
            except StopIteration:
                self.ended = True
            else:
                self._begin(step)

    def key(self, key: str, time: float) -> None:
        # Moving the highlight or going back commits the child to nothing.
        harmless = (key in DIRECTIONS or key == "escape") and not isinstance(self.step, Beat)
        if self._guard.allows_key(time) or harmless or (self.step.takes_text and len(key) == 1):
            self._press(key)
        elif key.isdigit():
            self.step.key_dropped()

    def tap(self, key: str, time: float, repeated: bool) -> None:
        """`repeated` is for one that came soon after another in the same place."""
        if self._guard.allows_tap(time, repeated):
            self._press(key)

    def point_at(self, key: str) -> None:
        self._act(lambda: self.step.point_at(key))

    def fill_in(self, text: str) -> None:
        self._act(lambda: self.step.fill_in(text))

    def tick(self) -> None:
        step, now = self.step, self._now()
        if self._has_gone():
            return
        if now >= self._time_up_at:
            self._follow(step.time_is_up())
        elif now >= self._prod_at:
            self._prod()
        elif now >= self._look_at:
            self.look_again()
        elif self.moving:
            self._move()
            self._paint()

    def look_again(self) -> None:
        """Lets the step see what has changed outside."""
        self._looked_at, renewals, repaints = self._now(), self.step.renewals, self.step.repaints
        if news := self._news():
            self.go_on(error=news)
        elif (done := self.step.look_again()) or self.step.renewals != renewals:
            self._follow(done)
        elif self.step.repaints != repaints:
            self._paint()

    def disconnect(self) -> None:
        with suppress(Disconnected):
            self._script.throw(Disconnected())

    def _news(self) -> Exception | None:
        try:
            return next((Overtaken(each) for each in self._context.lookouts if each()), None)
        except StoreUnavailable:
            return None  # it is tried again at the next look
        except WriteConflict as conflict:
            return conflict

    @property
    def _is_timed(self) -> bool:
        return isinstance(self.step, Wait) or not self._still

    @property
    def _time_up_at(self) -> float:
        speech = LONGEST_SPEECH if self._context.platform.voice.speaking else 0
        return self._presented_at + max(self.step.seconds, speech) if self._is_timed else inf

    @property
    def _look_at(self) -> float:
        return self._looked_at + min(self.step.look_every, CALENDAR_SECONDS if self._context.learner else inf)

    @property
    def _prod_at(self) -> float:
        """Never at the first screen, where a whole room of idle tablets would speak up."""
        is_waited_for = self._context.learner and self.step.seconds == inf
        return self._silence.due if is_waited_for and not self._still else inf

    def _prod(self) -> None:
        if self._context.platform.voice.speaking and self._silence.hop is None:
            self._silence.begins(self._now())
            return
        self._silence.goes_on(self._now())
        self._move()
        self._paint()
        if self._silence.hop == 0:
            self._say(self.step.what_to_do()[0])

    def _has_gone(self) -> bool:
        if gone := self._absence.puts_child_in_doubt():
            self._absence.ends()
            self.go_on(error=LeftAlone())
        return gone

    def _move(self) -> None:
        if self.moving:
            self.step.progress = min(1, (self._now() - self._presented_at) / self.step.motion)

    def _press(self, key: str) -> None:
        step = self.step
        if key == "say-again" or (key == "space" and not isinstance(step, Beat)):
            self._act(self._introduce)
        else:
            self._act(lambda: step.press(key), escaping=key == "escape")

    def _act(self, action: Callable[[], Done[Any] | None], escaping: bool = False) -> None:
        if self.ended or isinstance(self.step, GrownUps) or self._has_gone():
            return
        self._absence.ends()
        self._silence.begins(self._now())
        step, highlight, renewals = self.step, self.step.highlight_speech(), self.step.renewals
        if (done := action()) or step.renewals != renewals:
            self._follow(done)
        elif escaping:
            self.go_on(error=Escaped())
        else:
            self._move()
            self._paint()
            if (now := step.highlight_speech()) != highlight:
                self._say(now, caption=now or step.speech)

    def _follow(self, done: Done[Any] | None) -> None:
        if done:
            self.go_on(done.result)
        else:
            self._present()

    def _begin(self, step: Step[Any]) -> None:
        self.step, self.steps = step, self.steps + 1
        with suppress(StoreUnavailable, WriteConflict):
            self.stars = stars_of(self._context.learner)
        self._present()
        self._guard.step_shown(self._now())

    def _present(self) -> None:
        """Start the step's clock, show it and say it."""
        step, renewals = self.step, self.step.renewals
        step.progress = 0 if self._is_timed and step.motion else 1
        self._silence.begins(self._now())
        self._paint()
        self._presented_at = self._looked_at = self._now()
        self._context.platform.voice.hush()

        def introduce() -> None:
            if step is self.step and renewals == step.renewals:
                self._introduce()

        # Once the picture is out, so that starting the voice does not hold it up.
        self._once_painted(introduce)

    def _introduce(self) -> None:
        """No choice is named after a question, since it would sound like the answer."""
        self._say(self.step.speech.strip() or self.step.highlight_speech())

    def _say(self, words: str, caption: str | None = None) -> None:
        """All speech passes through here."""
        self._context.platform.caption(words.strip() if caption is None else caption)
        if self._context.speech:
            self._context.platform.voice.say(speakable(words))
