"""Arabic and Hebrew for a grid of cells, which is filled from left to right and joins no letters."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import pairwise

from rich.cells import split_graphemes

_LETTERS = "\u0591-\u05f4\u0610-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# From the first such letter to the last, and the full stop of an initial or the ellipsis of a cut.
_RUN = re.compile(rf"[{_LETTERS}](?:[{_LETTERS}\u200c\u200d '’…-]*[{_LETTERS}])?(?:…|(?<= [{_LETTERS}])\.)?")
_FORMS = ("<isolated>", "<final>", "<initial>", "<medial>")
_ZERO_WIDTH_NON_JOINER = "\u200c"
# ECMA-48's bidirectional support mode. GNOME's terminals would otherwise turn the letters back again.
LEAVE_THE_ORDER, ORDER_AS_USUAL = "\x1b[8l", "\x1b[8h"

_left_to_terminal = False


def as_drawn(text: str) -> str:
    """In the order of the cells. Each text is turned by itself, so two names side by side never change places."""
    return text if text.isascii() or _left_to_terminal else _RUN.sub(lambda run: _turned(run[0]), text)


@contextmanager
def ordering_agreed() -> Iterator[None]:
    """With this process's own terminal. A few turn such text round whatever they are told, and are left to it."""
    global _left_to_terminal
    _left_to_terminal = (
        os.environ.get("TERM_PROGRAM") == "Apple_Terminal"
        or os.environ.get("TERM") == "xterm-kitty"
        or not {"KONSOLE_VERSION", "MLTERM"}.isdisjoint(os.environ)
    )
    _send(LEAVE_THE_ORDER)
    try:
        yield
    finally:
        _send(ORDER_AS_USUAL)
        _left_to_terminal = False


def _send(code: str) -> None:
    # Windows' console orders nothing, and may print the code.
    if sys.platform != "win32" and not _left_to_terminal:
        with suppress(OSError):
            print(code, end="", flush=True)


@cache
def _shapes() -> dict[str, dict[str, str]]:
    """Each Arabic letter's forms, and those of lam with alef, from Unicode's own table."""
    shapes: dict[str, dict[str, str]] = {}
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)):
        form, *letters = unicodedata.decomposition(chr(code)).split() or [""]
        if form in _FORMS:
            shapes.setdefault("".join(chr(int(each, 16)) for each in letters), {})[form] = chr(code)
    return shapes


def _turned(run: str) -> str:
    shapes, cells = _shapes(), list[tuple[str, str]]()  # a letter, and the marks on it
    for start, end, _width in split_graphemes(run)[0]:
        letter, marks = run[start], run[start + 1 : end]
        if cells and cells[-1][0] == "ل" and "ل" + letter in shapes:
            letter, marks = "ل" + letter, cells.pop()[1] + marks
        cells.append((letter, marks))
    joined = [
        "<initial>" in shapes.get(letter, ())
        and "<final>" in shapes.get(after, ())
        and _ZERO_WIDTH_NON_JOINER not in marks
        for (letter, marks), (after, _marks) in pairwise(cells)
    ]
    drawn = [
        shapes.get(letter, {}).get(_FORMS[before + 2 * after], letter) + marks
        for (letter, marks), before, after in zip(cells, [False, *joined], [*joined, False], strict=True)
    ]
    return "".join(reversed(drawn))
