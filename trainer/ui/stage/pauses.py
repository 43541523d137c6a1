"""A child who does nothing: after a silence a pig points at what to do, and after long they may have gone."""

from contextlib import suppress
from datetime import timedelta
from math import inf

from trainer.store.errors import StoreUnavailable
from trainer.ui.stage.context import AppContext

# Seconds. Long enough to count twenty things, or to hear a page read.
SILENCE = 25.0
# The pig goes from button to button, since to stay at one would be advice.
HOP_SECONDS, HOPS = 1.2, 10
LONG_PAUSE = timedelta(minutes=15)
# Seconds between looks at the calendar, which moves on while a sleeping device's timers stand still.
CALENDAR_SECONDS = 60.0


class Silence:
    """By the platform's clock."""

    def __init__(self) -> None:
        self.hop: int | None = None  # while the pig points
        self.due = inf

    def begins(self, now: float) -> None:
        self.hop, self.due = None, now + SILENCE

    def goes_on(self, now: float) -> None:
        hop = 0 if self.hop is None else self.hop + 1
        self.hop, self.due = (hop, now + HOP_SECONDS) if hop < HOPS else (None, inf)


class Absence:
    """By the calendar."""

    def __init__(self, context: AppContext) -> None:
        self._context = context
        self.ends()

    def ends(self) -> None:
        self._last_seen = self._context.services.now()

    def puts_child_in_doubt(self) -> bool:
        """On a new day there is a new plan, and where several play, another may have sat down."""
        now = self._context.services.now()
        if self._context.learner and now - self._last_seen >= LONG_PAUSE:
            with suppress(StoreUnavailable):
                return now.date() != self._last_seen.date() or len(self._context.children()) > 1
        return False
