"""What `+`, `−` and `=` mean. A child is shown each once, before the first line that has it."""

from functools import partial
from typing import Any

from content.i18n import N_, _
from content.sprites import Sprite, sprite
from lessons.questions import MINUS, PLUS, TEN
from trainer.practice.sitting import Sitting
from trainer.ui import colours
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import note
from trainer.ui.stage.pictures import numerals, side_by_side
from trainer.ui.stage.steps import Script, Step

# In the order in which they are met: each sign's rule, title and words.
SIGNS = {
    PLUS: ("plus", N_("Plus"), N_("This sign is plus. It puts things together: two apples, and one more.")),
    MINUS: ("minus", N_("Minus"), N_("This sign is minus. It takes things away: three apples, and one is eaten.")),
    "=": ("equals", N_("Equals"), N_("This sign is equals. There are just as many on one side as on the other.")),
}


def meet_signs(sitting: Sitting[Any], line: str) -> Script[None]:
    for sign, (rule, _title, _words) in SIGNS.items():
        if sign in line and (seats := sitting.new_to(rule)):
            # A child whom the course has led beyond ten knows them all, with or without having been shown.
            if not all(sitting.learners[seat].standing(sitting.services.now()).limit > TEN for seat in seats):
                yield from _explanation(sign)
            yield from retrying(partial(sitting.rule_shown, rule))


def _explanation(sign: str) -> Step[None]:
    _rule, title, words = SIGNS[sign]
    red, yellow, core = (sprite(f"stations/things/{name}") for name in ("red-apple", "yellow-apple", "core"))
    left, right = {
        PLUS: (_counted(2, red, red), _counted(1, yellow)),
        MINUS: (_counted(3, red, red, core), _counted(1)),  # what goes is one of the three, and no second pile
        "=": (_counted(3, red, red, yellow), _counted(3, yellow, red, red)),
    }[sign]
    return note(_(title), side_by_side(left, numerals(sign, colours.GOLD), right, gap=4), _(words))


def _counted(number: int, *things: Sprite) -> Sprite:
    """The number, level with the sign, and its things under it."""
    digit, width = numerals(number), max(7 * len(things) - 1, 7)
    whole = Sprite.blank(width, 21).paste(digit, (width - digit.width) // 2, 7)
    for place, thing in enumerate(things):
        whole = whole.paste(thing, 7 * place, 15)
    return whole
