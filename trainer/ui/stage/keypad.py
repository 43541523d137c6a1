"""The keys under a question, laid out like a ten-frame."""

from functools import lru_cache

from content.i18n import _, language
from content.sprites import Sprite, sprite
from trainer.ui import colours
from trainer.ui.stage.canvas import Box, Canvas, Plate
from trainer.ui.stage.pictures import icon, numerals

KEY_ROWS = (13.5, 18.5)
KEY_HEIGHT = 4
ERASE = Box(42, KEY_ROWS[0], 12, KEY_HEIGHT)
OK = Box(42, KEY_ROWS[1], 12, KEY_HEIGHT)
HELP = Box(56, KEY_ROWS[0], 23, KEY_HEIGHT)
DONT_KNOW = Box(56, KEY_ROWS[1], 23, KEY_HEIGHT)
# What the arrows go through. Digits have keys of their own.
HIGHLIGHTS = ("ok", "help", "dont-know")


def draw_keypad(canvas: Canvas, highlighted: str, with_help: bool, going_on: bool = False) -> None:
    for plate, key, called in _keys(highlighted if canvas.shows_highlight else "", with_help, going_on, language()):
        canvas.plate(plate)
        canvas.button(plate.box, key, called)


@lru_cache
def _keys(highlighted: str, with_help: bool, going_on: bool, _language: str) -> list[tuple[Plate, str, str]]:
    def key(name: str, box: Box, picture: Sprite, called: str, paper: str = colours.BUTTON) -> tuple[Plate, str, str]:
        return Plate(box, picture, key_name(name), name == highlighted, paper), name, called

    ok_picture, ok = (sprite("help/onward"), _("Go on")) if going_on else (icon("ok"), _("OK"))
    return [
        *(
            key(digit, Box(1 + at % 5 * 8, KEY_ROWS[at // 5], 7, KEY_HEIGHT), numerals(digit, small=True), digit)
            for at, digit in enumerate("1234567890")
        ),
        key("backspace", ERASE, icon("erase"), _("Rub out")),
        key("ok", OK, ok_picture, ok, colours.GOLD),
        *([key("help", HELP, icon("help"), key_name("help"))] if with_help else []),
        key("dont-know", DONT_KNOW, icon("shrug"), key_name("dont-know")),
    ]


def key_name(highlighted: str) -> str:
    return {"help": _("Help me"), "dont-know": _("I don't know")}.get(highlighted, "")
