"""The tray under the yards: the dice, and the supply of tiles."""

from collections.abc import Collection
from functools import lru_cache
from math import pi, sin

from content.dice import Face, Material, Part, box
from content.sprites import Sprite, palette, sprite
from trainer.games.three_pigs.game import Dice, Game
from trainer.games.three_pigs.houses import Tile
from trainer.ui import colours
from trainer.ui.dice.houses import Size, tile_picture
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.pictures import plaque

DIE = 9  # pixels
BUTTONS = (Box(52, 16.5, 13, 5.5), Box(66, 16.5, 13, 5.5))
BIG_BUTTON = Box(54, 17, 24, 5)
TUMBLES = 7


@lru_cache
def die_picture(face: Face | None, kept: bool = False, quarter_turns: int = 0) -> Sprite:
    """With no face, the place of a die that is still wanted."""
    if face is None:
        return plaque(DIE, DIE, colours.CREAM, plaque(DIE - 2, DIE - 2, colours.BUTTON))
    colour = colours.INK if face is Face.WOLF else colours.GOLD if kept else colours.CREAM
    picture = sprite(f"dice/{face}")
    for _turn in range(quarter_turns):
        picture = Sprite(tuple(zip(*picture.rows[::-1], strict=True)))
    return plaque(DIE, DIE, colour, picture)


def die_box(die: int, kept: bool = False) -> Box:
    """Kept dice are lifted out of the row."""
    return Box(1 + die * (DIE + 1), 16.5 if kept else 17.5, DIE, DIE / 2)


def draw_dice(canvas: Canvas, dice: Dice, kept: Collection[int] = ()) -> None:
    for die, face in enumerate(dice):
        canvas.sprite(die_box(die, die in kept), die_picture(face, die in kept))


def draw_tumbling(canvas: Canvas, before: Dice, after: Dice, kept: Collection[int], progress: float) -> None:
    """The dice that are rolled hop and flicker, and come to rest one after another."""
    for die, face in enumerate(after):
        own = min(1.0, progress * (1.6 - 0.15 * die))
        if die in kept or own == 1 or (before and before[die] is Face.WOLF):
            canvas.sprite(die_box(die, die in kept), die_picture(face, die in kept))
        else:
            sides, turn = box().dice[die], int(own * TUMBLES)
            hop = abs(sin(own * 3 * pi)) * (1 - own) * 3
            # Of every side but the wolf, so that nobody is frightened for nothing.
            shown = [side for side in dict.fromkeys(sides) if side is not Face.WOLF]
            picture = die_picture(shown[(turn + die) % len(shown)], quarter_turns=turn % 4)
            canvas.flying(die_box(die).moved(down=-hop), picture)


@lru_cache
def price_tag(part: Part, material: Material) -> Sprite:
    """A tile above as many little dice as it costs."""
    tile, price = tile_picture(Tile(part, material)), box().materials[material].price
    spot = palette()[{Part.DOOR: "G", Part.WINDOW: "b", Part.ROOF: "r"}[part]]
    die = Sprite.blank(3, 3, colours.CREAM).paste(Sprite.blank(1, 1, spot), 1, 1)
    tag = Sprite.blank(15, 9).paste(tile, (15 - tile.width) // 2, 0)
    for place in range(price):
        tag = tag.paste(die, (16 - 4 * price) // 2 + 4 * place, 6)
    return tag


def draw_supply(canvas: Canvas, game: Game) -> None:
    """The nine stacks, each with how many tiles it has left."""
    for column, part in enumerate(Part):
        for row, material in enumerate(Material):
            place = Box(2 + column * 17, 16.5 + 2 * row, 7, 2)
            left = len(game.stack(part, material))
            if left:
                canvas.sprite(place, tile_picture(Tile(part, material), Size.MEDIUM))
            pips = " ".join(("■" * left).ljust(box().tiles_in_a_stack, "·"))
            canvas.text(Box(place.right + 1, 17 + 2 * row, 7, 1), pips, colours.MUTED, "left")
