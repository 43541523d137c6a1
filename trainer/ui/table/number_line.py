"""At a table to 100 the stack is a place on a number line, so that a child who cannot read sees the next ten."""

from functools import lru_cache

from content.sprites import Sprite, sprite
from lessons.questions import TEN
from trainer.games.ten_pigs.rules import Rules
from trainer.ui import colours
from trainer.ui.stage.pictures import numerals

WIDTH, HEIGHT = 31, 15
LEFT, PITCH, LEVEL = 4, 2, 9  # of the line's marks, in pixels


@lru_cache(maxsize=256)
def number_line(rules: Rules, value: int) -> Sprite:
    """Ten steps that end at the next number to win, with the steps that are still to go in gold."""
    target = rules.target(value)
    low = target if rules.down else target - TEN * rules.unit
    here, there = ((each - low) // rules.unit for each in (value, target))
    picture = Sprite.blank(WIDTH, HEIGHT)
    for mark in range(TEN + 1):
        to_go = min(here, there) <= mark <= max(here, there)
        height = 2 if mark % 5 else 3
        colour = colours.GOLD if to_go else colours.BUTTON
        picture = _at_mark(picture, Sprite.blank(1, height, colour), mark, LEVEL - height)
    picture = picture.paste(Sprite.blank(TEN * PITCH + 1, 1, colours.MUTED), LEFT, LEVEL - 1)
    picture = _at_mark(picture, sprite("tables/here"), here, LEVEL - 3)
    for mark in (0, TEN):
        colour = colours.GOLD if mark == there else colours.MUTED
        picture = _at_mark(picture, numerals(low + mark * rules.unit, colour, small=True), mark, LEVEL + 1)
    return _at_mark(picture, numerals(value, colours.FIRST, small=True), here, 0)


def _at_mark(picture: Sprite, piece: Sprite, mark: int, y: int) -> Sprite:
    return picture.paste(piece, LEFT + mark * PITCH - piece.width // 2, y)
