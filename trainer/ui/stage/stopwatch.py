"""How long a child thought about a question."""

import time

from trainer.ui.stage.voice import Voice

# When the two clocks part by more than this, the computer slept or its time was set.
DRIFT = 2.0


class Stopwatch:
    def __init__(self, voice: Voice, interrupted: bool) -> None:
        self._voice, self._interrupted = voice, interrupted
        self.started, self._started_on_wall = time.monotonic(), time.time()

    def seconds(self) -> float | None:
        """From when the question had been shown and spoken; None when that cannot be trusted."""
        now = time.monotonic()
        if self._interrupted or abs(time.time() - self._started_on_wall - (now - self.started)) > DRIFT:
            return None
        return now - max(self.started, self._voice.quiet_since)
