from itertools import groupby

import pytest

from trainer.ui import colours
from trainer.ui.stage.canvas import Box
from trainer.ui.terminal.grid import Grid


@pytest.mark.parametrize("rows", range(24, 40))
def test_a_highlight_shows_all_round_at_any_height(rows):
    for top in range(1, 15):
        canvas, box = Grid(80, rows), Box(10, top, 18, 8)
        canvas.panel(box.grown(1), colours.GOLD)
        canvas.panel(box, colours.BUTTON)
        middle = [half[20] for line in canvas.lines() for half in (line.upper, line.lower)]
        assert [colour for colour, _run in groupby(middle) if colour != colours.FELT] == [
            colours.GOLD,
            colours.BUTTON,
            colours.GOLD,
        ]
