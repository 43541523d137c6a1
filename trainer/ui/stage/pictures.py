"""Small pictures that many screens share."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from content.sprites import Colour, Glyph, Plaque, Sprite, palette, sprite
from lessons.questions import TEN, Dot
from trainer.ui import colours
from trainer.ui.stage.canvas import HEIGHT, NARRATION, WIDTH, Box, Canvas

PLACE = 4  # pixels from one place of a ten-frame to the next


def icon(name: str) -> Sprite:
    return sprite(f"icons/{name}")


@lru_cache(maxsize=256)
def side_by_side(*parts: Sprite, gap: int = 1) -> Sprite:
    height = max(part.height for part in parts)
    row, x = Sprite.blank(sum(part.width + gap for part in parts) - gap, height), 0
    for part in parts:
        row = row.paste(part, x, (height - part.height) // 2)
        x += part.width + gap
    return row


@lru_cache(maxsize=256)
def numerals(text: object, colour: Colour = colours.CREAM, small: bool = False) -> Sprite:
    """Digits and the signs `+ − = → !` as a picture 7 pixels high, or 5 when small."""
    return side_by_side(*(_glyph(letter, colour, small) for letter in str(text)))


@lru_cache(maxsize=256)
def _glyph(letter: str, colour: Colour, small: bool) -> Glyph:
    drawn = sprite(f"numerals/{'small' if small else 'large'}-{letter}")
    return Glyph(drawn.recoloured({palette()["k"]: colour}).rows, letter, colour)


@lru_cache(maxsize=256)
def plaque(width: int, height: int, colour: Colour, picture: Sprite | None = None) -> Sprite:
    """A rounded plate with a picture in its middle."""
    if picture:
        return plaque(width, height, colour).paste(
            picture, (width - picture.width) // 2, (height - picture.height) // 2
        )
    return Plaque(width, height, colour)


def silhouette(picture: Sprite, colour: Colour) -> Sprite:
    return Sprite(tuple(tuple(pixel and colour for pixel in row) for row in picture.rows))


def ten_frames(dots: Sequence[Dot]) -> Sprite:
    """One frame of two rows of five, and a second when the dots need it."""
    return side_by_side(*(_ten_frame(tuple(dots[start : start + TEN])) for start in (0, TEN)[: 1 + (len(dots) > TEN)]))


@lru_cache(maxsize=128)
def _ten_frame(dots: tuple[Dot, ...]) -> Sprite:
    frame = Sprite.blank(5 * PLACE - 1, 2 * PLACE - 1)
    for place in range(TEN):
        tile = Sprite.blank(PLACE - 1, PLACE - 1, colours.BAR)
        if place < len(dots):
            tile = tile.paste(sprite(f"numerals/dot-{dots[place].name.lower()}"), 0, 0)
        frame = frame.paste(tile, place % 5 * PLACE, place // 5 * PLACE)
    return plaque(frame.width + 2, frame.height + 2, colours.BUTTON, frame)


def draw_title(canvas: Canvas, title: str) -> None:
    canvas.title(title)


def progress_marks(done: int, total: int) -> str:
    return " ".join(("●" * done).ljust(total, "○"))


def draw_progress(canvas: Canvas, title: str, done: int, total: int) -> None:
    """The top bar, with a mark for each step of the way."""
    canvas.title(title, done, total)


def narrate(canvas: Canvas, sentence: str, colour: Colour = colours.CREAM) -> None:
    """The one line, under the top bar, that says what is going on."""
    canvas.sentence(NARRATION, sentence, colour)


def draw_confetti(canvas: Canvas, progress: float) -> None:
    """Falls through the screen as `progress` goes from 0 to 1."""
    for speck, x, start, speed in _confetti():
        canvas.flying(Box(x, start + progress * speed * HEIGHT, 1, 0.5), speck)


@cache
def _confetti() -> list[tuple[Sprite, int, float, float]]:
    scatter, specks = Random(10), [Sprite.blank(1, 1, colour) for colour in colours.CONFETTI]
    return [
        (speck, scatter.randrange(WIDTH), scatter.uniform(-HEIGHT, 0), scatter.uniform(2, 2.6)) for speck in specks * 8
    ]
