"""What I know: a house for each station, with a piece for each skill that goes from straw to wood to brick."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, sqrt

from content.i18n import _
from content.limits import LARGEST_FACT
from content.sprites import Sprite, palette, sprite
from lessons.answers import Activity
from lessons.model import Mastery
from lessons.skills import least_max
from trainer.practice.learner import LearnerState
from trainer.practice.sitting import Request
from trainer.ui import colours
from trainer.ui.activities import MenuEntry, start
from trainer.ui.home.pieces import MATERIALS, SkillHouse, SkillPiece, block, houses_for
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import LOWER_HALF, Item, tiles
from trainer.ui.stage.pictures import draw_title, icon, narrate, plaque, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Script

LAND, ROOF, WALL = Box(0, 2, WIDTH, 21), Box(0, 2.5, WIDTH, 4), Box(4, 7, 72, 15)
EARLIER, LATER = Box(22, 20, 16, 3), Box(42, 20, 16, 3)
IN_A_ROW, PLOT_ROWS = 5, 9  # houses, in each of a street's two rows


def visit_walls(context: AppContext, learner: LearnerState) -> Script[MenuEntry]:
    streets = _streets((yield from retrying(lambda: houses_for(learner, context.services.now()))))
    to_100 = (at for at, houses in enumerate(streets) for each in houses if each.is_here and _is_to_100(each))
    street = _street(streets, next(to_100, 0))
    while (picked := (yield from street)) is not None:
        if isinstance(picked, int):
            street = _street(streets, picked)
        elif piece := (yield from _piece_to_practise(picked)):
            return (yield from start(context, Request(Activity.ROUND, (learner.id,), piece.topic)))
    return MenuEntry.HOME


def _piece_to_practise(house: SkillHouse) -> Script[SkillPiece | None]:
    if len(house.pieces) == 1:
        return house.pieces[0] if (yield from _close_up(house, house.pieces[0])) else None
    wall = _wall(house)
    while piece := (yield from wall):
        if (yield from _close_up(house, piece)):
            return piece
    return None


def _streets(houses: list[SkillHouse]) -> list[list[SkillHouse]]:
    """The facts, the other sums within twenty, and those to 100."""
    kinds: list[list[SkillHouse]] = [[], [], []]
    for house in houses:
        kinds[0 if house.station.facts else 2 if _is_to_100(house) else 1].append(house)
    return [kind[first : first + 2 * IN_A_ROW] for kind in kinds for first in range(0, len(kind), 2 * IN_A_ROW)]


def _is_to_100(house: SkillHouse) -> bool:
    return least_max(house.station) > LARGEST_FACT


@lru_cache(maxsize=256)
def _roof(width: int, height: int, colour: str) -> Sprite:
    insets = (round((height - 1 - y) * width / (3 * height)) for y in range(height))
    return Sprite(tuple((*[None] * inset, *[colour] * (width - 2 * inset), *[None] * inset) for inset in insets))


def _places(count: int, most_across: int, wideness: float) -> tuple[int, int]:
    """How many pieces across and up."""
    up = ceil(count / min(most_across, ceil(sqrt(count * wideness))))
    return ceil(count / up), up


def _small_house(house: SkillHouse) -> Sprite:
    pieces = house.pieces
    across, up = _places(len(pieces), 12, 1)
    width, height = 12 // across, max(1, 10 // up)
    left, eaves = 7 - across * width // 2, 14 - height * up
    picture = Sprite.blank(14, 15).paste(_roof(14, 4, palette()["r" if house.is_here else "V"]), 0, eaves - 4)
    picture = picture.paste(Sprite.blank(across * width + 2, up * height + 1, colours.INK), left - 1, eaves)
    for number, piece in enumerate(pieces):
        row, column = divmod(number, across)
        span = width * (across - column if piece is pieces[-1] else 1)
        picture = picture.paste(block(piece.mastery, span, height), left + column * width, 14 - (row + 1) * height)
    if len(pieces) == 1:
        picture = picture.paste(sprite("today/house-front"), left, eaves)
    return picture.paste(sprite("today/house-flag"), 10, max(0, eaves - 5)) if house.is_passed else picture


@dataclass(frozen=True)
class _HouseChoice(Choice[SkillHouse | int | None]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted:
            canvas.panel(self.box, colours.GOLD)
            narrate(canvas, self.speech)
        if self.picture:
            canvas.sprite(self.box.rows(0.5, 7.5), self.picture)
        canvas.text(self.box.rows(8), self.label, colours.INK, bold=True)


def _street(streets: list[list[SkillHouse]], number: int) -> Choose[SkillHouse | int | None]:
    """Gives a house, or another street's number."""
    houses, width = streets[number], WIDTH // IN_A_ROW
    rows = [houses[first : first + IN_A_ROW] for first in range(0, len(houses), IN_A_ROW)]
    top = LAND.y + (len(streets) == 1) + 6 * (len(rows) == 1)
    choices: list[Choice[SkillHouse | int | None]] = []
    for row, neighbours in enumerate(rows):
        for place, house in enumerate(neighbours):
            box = Box((WIDTH - width * len(neighbours)) // 2 + width * place, top + row * PLOT_ROWS, width, PLOT_ROWS)
            visit = any(piece.fading for piece in house.pieces)
            words = _(house.station.title) + (": " + _("a sum here would like a visit!")) * visit
            # A sum with a zero would not tell what the house is about.
            label = min((piece.label for piece in house.pieces), key=lambda it: "0" in it.split()) + " ↻" * visit
            choices.append(_HouseChoice(house, box, _small_house(house), label, words))
    plots = [choice.box for choice in choices]
    if number:
        choices.append(Choice(number - 1, EARLIER, icon("more-small").mirrored(), speech=_("Previous street")))
    if number + 1 < len(streets):
        choices.append(Choice(number + 1, LATER, icon("more-small"), speech=_("Next street")))

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("What I know"))
        canvas.fill(LAND, palette()["s"])
        canvas.upright(*plots, across=3 if len(plots) > 4 else 2)
        for row in range(len(rows)):
            ground = top + row * PLOT_ROWS + 7
            canvas.fill(Box(0, ground, WIDTH, 2 if row + 1 < len(rows) else LAND.bottom - ground), palette()["g"])

    here = next((place for place, house in enumerate(houses) if house.is_here), 0)
    return Choose(backdrop, choices, _("These houses are built of your sums. Pick one!"), here, Done(None))


@dataclass(frozen=True)
class _Brick(Choice[SkillPiece | None]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if (piece := self.value) is None:
            return
        box = self.box
        if highlighted:
            canvas.fill(box.grown(1), colours.BADGE)
            canvas.sprite(ROOF, piece.written(colours.CREAM, small="=" in piece.label))
            narrate(canvas, piece.words)
        canvas.fill(box, palette()[MATERIALS[piece.mastery][0]])
        # A band of grain along the foot, under the writing.
        canvas.sprite(box.rows(box.height - 1), block(piece.mastery, int(box.width), 2))
        ink = colours.CREAM if piece.mastery is Mastery.FLUENT else colours.INK
        label = piece.label.replace(" ", "" if box.width < 10 else " ") + " ↻" * piece.fading
        canvas.text(box.rows(0, box.height // 1), label, ink, bold=True)


def _wall(house: SkillHouse) -> Choose[SkillPiece | None]:
    """Built from the ground up, the easiest facts first. The places that are left over are windows."""
    pieces = house.pieces
    across, up = _places(len(pieces), 9, 2)
    width, height = min(16, int(WALL.width) // across), min(5, int(WALL.height) // up)
    left, foot = (WIDTH - across * width) // 2, WALL.y + up * height
    places = [
        Box(left + column * width, foot - (row + 1) * height, width - 1, height - 0.5)
        for row in range(up)
        for column in range(across)
    ]
    # An upright phone has the wall on its end, with as many columns as it has rows here.
    columns, mortared = up if up > 1 else across, [place.grown(0.5) for place in places]
    courses = [mortared[first : first + columns] for first in range(0, len(places), columns)]

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _(house.station.title))
        canvas.upright(Box(left - 3, LAND.y, across * width + 5, 4.75))
        canvas.upright(*(place for course in reversed(courses) for place in course), across=columns)
        canvas.fill(LAND, palette()["s"])
        canvas.fill(Box(0, foot, WIDTH, LAND.bottom - foot), palette()["g"])
        canvas.fill(Box(left - 1, WALL.y - 0.5, across * width + 1, up * height + 0.5), colours.INK)
        for step in range(8):
            inset = (7 - step) * across * width // 32
            canvas.fill(Box(left - 3 + inset, ROOF.y + step / 2, across * width + 5 - 2 * inset, 0.5), palette()["V"])
        for window in places[len(pieces) :]:
            canvas.fill(window, palette()["b"])
            canvas.fill(Box(window.x + window.width // 2, window.y, 1, window.height), colours.CREAM)
            canvas.fill(window.rows(window.height // 2, 0.5), colours.CREAM)

    choices = [_Brick(piece, box, speech=piece.spoken) for piece, box in zip(pieces, places, strict=False)]
    wanted = (number for number, piece in enumerate(pieces) if piece.fading or piece.mastery is Mastery.LEARNING)
    return Choose(backdrop, choices, _("Pick a sum!"), next(wanted, 0), Done(None))


def _close_up(house: SkillHouse, piece: SkillPiece) -> Choose[bool]:
    """True to practise it."""
    written = piece.written(colours.INK, small=len(piece.label) > 9)
    sign = plaque(written.width + 4, 11, colours.CREAM, written)
    picture = block(piece.mastery, sign.width + 8, 19).paste(sign, 4, 4)
    picture = side_by_side(picture, icon("again"), gap=4) if piece.fading else picture

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _(house.station.title))
        narrate(canvas, piece.words)
        canvas.sprite(Box(0, 2, WIDTH, 11), picture)

    items = [Item(True, icon("go"), _("Practise")), Item(False, icon("walls"), _("Back"))]
    return Choose(backdrop, tiles(items, LOWER_HALF.moved(down=0.5)), piece.spoken, on_escape=Done(False))
