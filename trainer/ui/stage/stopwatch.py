"""How long a child took over a question."""

import time

from trainer.ui.stage.context import Platform
from trainer.ui.stage.pauses import SILENCE

# When the two clocks part by more than this, the computer slept or its time was set.
DRIFT = 2.0


class Stopwatch:
    def __init__(self, platform: Platform, interrupted: bool) -> None:
        self._platform, self._interrupted = platform, interrupted
        self.started, self._started_on_wall = platform.now(), time.time()

    def on_screen(self) -> float:
        return self._platform.now() - self.started

    def seconds(self) -> float | None:
        """From when the question had been shown and spoken; None when that cannot be trusted."""
        now = self._platform.now()
        if self._interrupted or abs(time.time() - self._started_on_wall - (now - self.started)) > DRIFT:
            return None
        # Speech that a long silence brought on does not make the answer a quick one.
        spoken = self._platform.voice.quiet_since
        return now - (spoken if self.started < spoken < self.started + SILENCE else self.started)
