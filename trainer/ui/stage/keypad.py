"""The keys under a question, laid out like a ten-frame."""

from content.i18n import _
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
    def key(name: str, box: Box, picture: Sprite, called: str, paper: str = colours.BUTTON) -> None:
        canvas.plate(Plate(box, picture, key_name(name), name == highlighted and canvas.shows_highlight, paper))
        canvas.button(box, name, called)

    for place, digit in enumerate("1234567890"):
        key(digit, Box(1 + place % 5 * 8, KEY_ROWS[place // 5], 7, KEY_HEIGHT), numerals(digit, small=True), digit)
    key("backspace", ERASE, icon("erase"), _("Rub out"))
    key("ok", OK, sprite("help/onward") if going_on else icon("ok"), _("Go on") if going_on else _("OK"), colours.GOLD)
    if with_help:
        key("help", HELP, icon("help"), key_name("help"))
    key("dont-know", DONT_KNOW, icon("shrug"), key_name("dont-know"))


def key_name(highlighted: str) -> str:
    return {"help": _("Help me"), "dont-know": _("I don't know")}.get(highlighted, "")
