"""From a keyboard's keys to the few that steps know, and a guard against those that were not meant."""

from textual import events

NAMED = {"tab": "right", "shift+tab": "left", "delete": "backspace", "f1": "help", "space": "space"}
PLAIN = ("enter", "backspace", "escape", "left", "right", "up", "down")
# What the number row sends without Shift on French keyboards, and on Belgian ones where they differ.
AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))

# After a step appears, keys count again once there has been this much quiet. With animations off, a program may
# be typing, so only a burst is dropped.
QUIET, QUIET_WHEN_STILL = 0.2, 0.006


def key_of(event: events.Key, takes_text: bool) -> str:
    letter = event.character if event.is_printable else None
    if event.key in PLAIN:
        return event.key
    if letter and (takes_text or letter in "0123456789"):
        return letter
    if letter == "?":
        return "help"
    return NAMED.get(event.key) or AZERTY.get(letter or "", "other")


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
        """A repeated click counts only on the step that got the first, as in typing 11."""
        self._clicked_here = self._clicked_here or (time >= self._shown_at and not repeated)
        return self._clicked_here
