"""What a keyboard's keys mean on the stage, and which keys and taps were not meant."""

import unicodedata
from math import inf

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


def meaning(key: str, letter: str | None, takes_text: bool) -> str:
    """`key` is the key's name in lower case, and `letter` is what it prints, if anything."""
    if key in PLAIN:
        return key
    if letter and takes_text:
        return letter
    if letter and letter.isdecimal():
        return str(unicodedata.decimal(letter))
    if letter == "?":
        return "help"
    return NAMED.get(key) or (AZERTY.get(letter) or LOOKALIKES.get(letter, "letter") if letter else "other")


# After a step appears, keys count again once there has been this much quiet. With animations off, a program may
# be typing, so only a burst is dropped.
QUIET, QUIET_WHEN_STILL = 0.2, 0.006
# Seconds for which a new step ignores a finger that goes on tapping in one place.
DRUMMING = 1.0


class Guard:
    """Keeps mashed keys, a held Enter and the second half of a double tap away from the next step."""

    def __init__(self, still: bool) -> None:
        self._quiet = QUIET_WHEN_STILL if still else QUIET
        # Nobody can have aimed at a picture that has been there for less time than this.
        self._unseen = 0 if still else QUIET
        self._shown_at, self._last_key_at = 0.0, -inf
        self._armed = self._tapped_here = False

    def step_shown(self, time: float) -> None:
        self._shown_at, self._armed, self._tapped_here = time, False, False

    def allows_key(self, time: float) -> bool:
        quiet, self._last_key_at = time - self._last_key_at, time
        self._armed = self._armed or (time >= self._shown_at and quiet >= self._quiet)
        return self._armed

    def allows_tap(self, time: float, repeated: bool) -> bool:
        """The second half of a double tap counts only on the step that got the first, as in typing 11."""
        self._tapped_here = self._tapped_here or time - self._shown_at >= (DRUMMING if repeated else self._unseen)
        return self._tapped_here
