"""Pictures of tiles and houses, in the largest size that there is room for."""

from collections.abc import Container
from enum import StrEnum
from functools import lru_cache

from content.dice import Material, Part
from content.sprites import Colour, Sprite, sprite
from trainer.games.three_pigs.houses import House, Tile
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.pictures import silhouette

PIGS_IN_A_ROW = 5


class Size(StrEnum):
    LARGE = "large"
    MEDIUM = "medium"
    SMALL = "small"

    @property
    def width(self) -> int:
        """That of a roof, which overhangs."""
        return tile_picture(Tile(Part.ROOF, Material.STRAW), self).width


@lru_cache(maxsize=128)
def tile_picture(tile: Tile, size: Size = Size.LARGE) -> Sprite:
    if tile.part is Part.ROOF:
        return sprite(f"tiles/{size}-{tile.material}-roof")
    wall = sprite(f"tiles/{size}-{tile.material}").paste(sprite(f"tiles/{size}-{tile.part}"), 0, 0)
    return wall.paste(sprite(f"tiles/{size}-flower"), 0, 0) if tile.flower else wall


def height_of(house: House, size: Size) -> int:
    return sum(tile_picture(tile, size).height for tile in house.tiles) or sprite("dice/plot").height


def size_for(house: House, height: float) -> Size:
    return next((size for size in Size if height_of(house, size) <= height), Size.SMALL)


@lru_cache(maxsize=512)
def house_picture(house: House, size: Size, only: Container[int] | None = None) -> Sprite:
    """`only` leaves gaps for all tiles but those on these floors, counted from the ground."""
    picture = Sprite.blank(size.width, y := height_of(house, size))
    if not house.tiles:
        return picture.paste(plot := sprite("dice/plot"), (size.width - plot.width) // 2, 0)
    for floor, tile in enumerate(house.tiles):
        piece = tile_picture(tile, size)
        y -= piece.height
        if only is None or floor in only:
            picture = picture.paste(piece, (size.width - piece.width) // 2, y)
    return picture


@lru_cache(maxsize=32)
def house_with_pigs(house: House, height: int) -> Sprite:
    """The pigs stand beside their own tiles or, when the house is too tall for that, in rows of five."""
    size, pig = size_for(house, height), sprite("dice/pig")
    if size is Size.LARGE:
        rows = [tile.pigs for tile in house.tiles]
    else:
        rows = [min(PIGS_IN_A_ROW, left) for left in range(house.pigs, 0, -PIGS_IN_A_ROW)][::-1]
    building, across, down = house_picture(house, size), pig.width + 1, pig.height + 1
    picture = Sprite.blank(size.width + max(rows) * across, min(height, max(building.height, len(rows) * down)))
    picture = picture.paste(building, 0, picture.height - building.height)
    for row, pigs in enumerate(rows, 1):
        for place in range(pigs):
            picture = picture.paste(pig, size.width + 1 + place * across, picture.height - row * down + 1)
    return picture


@lru_cache(maxsize=64)
def outlined(picture: Sprite, colour: Colour) -> Sprite:
    """With a line around it, except underneath."""
    shadow = silhouette(picture, colour)
    halo = Sprite.blank(picture.width + 2, picture.height + 1)
    return halo.paste(shadow, 0, 1).paste(shadow, 2, 1).paste(shadow, 1, 0).paste(picture, 1, 1)


def stand(canvas: Canvas, box: Box, picture: Sprite) -> None:
    """Draw a picture on the bottom edge of a box, whatever the window's shape."""
    if canvas.is_page:
        canvas.sprite(box.rows(box.height - picture.height / 2, picture.height / 2), picture)
    else:
        # A terminal zooms boxes and sprites by different amounts, so only a sprite's middle keeps its place.
        canvas.sprite(box.rows(box.height, 0), _on_stilts(picture))


@lru_cache(maxsize=512)
def _on_stilts(picture: Sprite) -> Sprite:
    return Sprite(picture.rows + Sprite.blank(picture.width, picture.height).rows)
