"""Terminals with 16 and 256 colours."""

import re
from itertools import combinations

import pytest

from content.pigs import SKINS
from content.sprites import palette
from content.tables import tables
from trainer.ui.colours import (
    BADGE,
    BAR,
    BUTTON,
    CREAM,
    FELT,
    FIRST,
    GOLD,
    INK,
    MUTED,
    PALE,
    PIP,
    RIGHT,
    SECOND,
)
from trainer.ui.terminal.colours import numbered

INKS = (CREAM, GOLD, FIRST, SECOND, RIGHT)


@pytest.mark.parametrize("depth", [16, 256])
@pytest.mark.parametrize(
    "together",
    [
        *((table.felt, BAR, BUTTON, BADGE, *INKS) for table in tables().values()),
        (FELT, BAR, BUTTON, MUTED),
        (BAR, BUTTON, FIRST, palette()["E"], palette()["w"], palette()["r"]),  # in a strategy's frames
        (CREAM, INK, PALE, PIP, GOLD, FIRST),  # on a card, and in the answer's box
        (CREAM, BUTTON, FELT, *(skin for skin, _snout in SKINS)),
        tuple(palette()[material] for material in "hmu"),
    ],
)
def test_what_stands_together_is_told_apart(together, depth):
    assert [pair for pair in combinations(together, 2) if len({numbered(each, depth) for each in pair}) == 1] == []


@pytest.mark.parametrize(("term", "bar"), [("xterm", rb"[\[;]44m"), ("xterm-256color", rb"48;5;234m")])
def test_a_real_terminal_gets_those_colours(mia, term, bar):
    pytest.importorskip("pexpect.pty_spawn")
    from tests.support.terminal import TENPIGS, Terminal

    with Terminal(TENPIGS, TERM=term, COLORTERM="") as terminal:
        terminal.wait_for(lambda text: "Who is playing?" in text)
    assert re.search(bar, terminal.output)
