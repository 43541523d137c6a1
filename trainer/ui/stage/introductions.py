"""What a new child is shown once: how to answer, how to get help, and what `+`, `−` and `=` mean."""

from functools import partial
from typing import Any, NamedTuple

from content.i18n import N_, _
from content.sprites import Sprite, sprite
from lessons.curriculum import Standing
from lessons.questions import MINUS, PLUS, TEN
from trainer.practice.sitting import Sitting
from trainer.ui import colours
from trainer.ui.stage.canvas import Canvas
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


class Pointer(NamedTuple):
    """Words that follow a question, while a pig points at one key after another."""

    rule: str
    words: str
    keys: tuple[str, ...]

    def draw(self, canvas: Canvas, progress: float) -> None:
        canvas.point_at(self.keys[min(int(progress * len(self.keys)), len(self.keys) - 1)], sprite("help/pointing-pig"))


POINTING_SECONDS = 5.0
# The pig passes over every digit, since to stay at one would be advice.
HOW_TO_ANSWER = Pointer("answering", N_("Find your number on the keys, and then press ✓."), (*"1234567890", "ok", "ok"))
HOW_TO_GET_HELP = Pointer(
    "help",
    N_("If you are stuck, the lamp means “Help me”. The little pig in blue means “I don't know”."),
    ("help", "dont-know"),
)


def is_new(sitting: Sitting[Any], rule: str) -> Script[bool]:
    """A child whom the course has led beyond ten knows all of this, with or without having been shown it."""

    def look() -> bool:
        children = [sitting.learners[seat] for seat in sitting.new_to(rule)]
        if children and all(_is_beyond_ten(each.standing(sitting.services.now())) for each in children):
            sitting.rule_shown(rule)
            return False
        return bool(children)

    return (yield from retrying(look))


def _is_beyond_ten(standing: Standing) -> bool:
    # The limit needs every station's file, which a new child's first screen should not wait for.
    return bool(standing.is_placed or standing.model.turns) and standing.limit > TEN


def next_pointer(sitting: Sitting[Any], offers_help: bool) -> Script[Pointer | None]:
    """One for each question, so that the first is not drowned in words."""
    for pointer in (HOW_TO_ANSWER, HOW_TO_GET_HELP)[: 1 + offers_help]:
        if (yield from is_new(sitting, pointer.rule)):
            return pointer
    return None


def meet_signs(sitting: Sitting[Any], line: str) -> Script[None]:
    """Those of this line that are new to a child at the table."""
    for sign, (rule, _title, _words) in SIGNS.items():
        if sign in line and (yield from is_new(sitting, rule)):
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
