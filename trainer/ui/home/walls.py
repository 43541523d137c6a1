"""A child's own picture of their facts: a house for each station, whose pieces go from straw to wood to brick."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

from content.i18n import N_, _
from content.sprites import Sprite, palette
from content.stations import Station, stations
from lessons.answers import Activity
from lessons.curriculum import facts_of
from lessons.model import Mastery
from lessons.questions import PLUS, Sum
from trainer.practice.learner import LearnerState
from trainer.practice.pieces import pieces_of
from trainer.practice.sitting import Request
from trainer.ui import colours
from trainer.ui.activities import MenuEntry, start
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import LOWER_HALF, Item, tiles
from trainer.ui.stage.pictures import draw_title, icon, narrate, numerals, plaque, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Script, spread

LAND, ROOF, WALL = Box(0, 2, WIDTH, 21), Box(0, 2, WIDTH, 4.5), Box(4, 7, 72, 15)
# The palette's letters for a piece and its grain, and what is said of it.
LOOKS = {
    Mastery.NEW: ("a", "a", N_("This one is still to come.")),
    Mastery.LEARNING: ("h", "Y", N_("Straw: you are learning it.")),
    Mastery.KNOWN: ("m", "M", N_("Wood: you know it.")),
    Mastery.FLUENT: ("u", "R", N_("Brick: you know it by heart!")),
}


class Piece(NamedTuple):
    fact: Sum
    mastery: Mastery  # the most that it has ever been, so that nothing crumbles
    fading: bool

    @property
    def words(self) -> str:
        return _("It would like a visit!") if self.fading else _(LOOKS[self.mastery][2])

    @property
    def spoken(self) -> str:
        """Without its result, which the child is about to be asked."""
        words = _("{left} plus {right}.") if self.fact.sign == PLUS else _("{left} minus {right}.")
        return f"{words.format(left=self.fact.left, right=self.fact.right)} {self.words}"


def visit_walls(context: AppContext, learner: LearnerState) -> Script[MenuEntry]:
    houses, here = yield from retrying(lambda: _houses(context, learner))
    street = _street(houses, here)
    while station := (yield from street):
        wall = _wall(station, houses[station])
        while piece := (yield from wall):
            if (yield from _close_up(piece)):
                return (yield from start(context, Request(Activity.ROUND, (learner.id,), str(piece.fact))))
    return MenuEntry.HOME


def _houses(context: AppContext, learner: LearnerState) -> tuple[dict[Station, list[Piece]], Station]:
    """Of the facts that the child may be asked, with the station that the child is at."""
    now, model, largest = context.services.now(), learner.model, learner.chosen_max
    earned = pieces_of(learner)
    houses = {
        station: [
            Piece(fact, earned[fact], model.is_fading(fact, now.timestamp()))
            for fact in facts_of(station)
            if fact.largest <= largest
        ]
        for station in stations().values()
    }
    return {station: pieces for station, pieces in houses.items() if pieces}, learner.standing(now).station


@lru_cache(maxsize=256)
def _block(mastery: Mastery, width: int, height: int) -> Sprite:
    """Each material has a grain of its own, so that it is not told by colour alone."""
    plain, grain = (palette()[letter] for letter in LOOKS[mastery][:2])

    def is_grain(x: int, y: int) -> bool:
        if mastery is Mastery.FLUENT:
            return y == height - 1 or x == width - 1
        return (x + 2 * y) % 4 == 0 if mastery is Mastery.LEARNING else y % 2 == 1 and (x + 2 * y) % 7 > 0

    rough = min(width, height) > 1
    return Sprite(
        tuple(tuple(grain if rough and is_grain(x, y) else plain for x in range(width)) for y in range(height))
    )


@lru_cache(maxsize=256)
def _roof(width: int, height: int, colour: str) -> Sprite:
    insets = (round((height - 1 - y) * width / (3 * height)) for y in range(height))
    return Sprite(tuple((*[None] * inset, *[colour] * (width - 2 * inset), *[None] * inset) for inset in insets))


def _places(count: int, most_across: int, wideness: float) -> tuple[int, int]:
    """How many pieces across and up."""
    up = ceil(count / min(most_across, ceil(sqrt(count * wideness))))
    return ceil(count / up), up


def _small_house(pieces: list[Piece], is_here: bool) -> Sprite:
    across, up = _places(len(pieces), 12, 1)
    width, height = 12 // across, max(1, 10 // up)
    house = Sprite.blank(14, 15).paste(_roof(14, 4, palette()["r" if is_here else "V"]), 0, 10 - height * up)
    left = 7 - across * width // 2
    house = house.paste(Sprite.blank(across * width + 2, up * height + 1, colours.INK), left - 1, 14 - height * up)
    for number, piece in enumerate(pieces):
        row, column = divmod(number, across)
        span = width * (across - column if piece is pieces[-1] else 1)
        house = house.paste(_block(piece.mastery, span, height), left + column * width, 14 - (row + 1) * height)
    return house


@dataclass(frozen=True)
class _House(Choice[Station | None]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted:
            canvas.panel(self.box, colours.GOLD)
            narrate(canvas, self.speech)
        if self.picture:
            canvas.sprite(self.box.rows(0.5, 7.5), self.picture)
        canvas.text(self.box.rows(8), self.label, colours.INK, bold=True)


def _street(houses: dict[Station, list[Piece]], here: Station) -> Choose[Station | None]:
    per_row = max(5, ceil(len(houses) / 2))
    choices = []
    boxes = spread(len(houses), LAND, WIDTH // per_row - 1, 9, min(per_row, len(houses)))
    for (station, pieces), box in zip(houses.items(), boxes, strict=True):
        visit = any(piece.fading for piece in pieces)
        words = _(station.title) + ("" if not visit else ": " + _("a sum here would like a visit!"))
        label = f"{pieces[-1].fact}{' ↻' * visit}"
        choices.append(_House(station, box, _small_house(pieces, station is here), label, words))

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("What I know"))
        canvas.fill(LAND, palette()["s"])
        canvas.upright(*(box.grown(1) for box in boxes), across=3 if len(boxes) <= 12 else 4)
        for top in {box.y for box in boxes}:
            canvas.fill(Box(0, top + 7, WIDTH, min(4, LAND.bottom - top - 7)), palette()["g"])

    ahead = (number for number, station in enumerate(houses) if station.order >= here.order)
    sentence = _("These houses are built of your sums. Pick one!")
    return Choose(backdrop, choices, sentence, next(ahead, len(houses) - 1), Done(None))


@dataclass(frozen=True)
class _Brick(Choice[Piece | None]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if (piece := self.value) is None:
            return
        box = self.box
        if highlighted:
            canvas.fill(box.grown(1), colours.BADGE)
            canvas.sprite(ROOF.rows(0.5, 4), numerals(piece.fact, colours.CREAM))
            narrate(canvas, piece.words)
        plain, grain = (palette()[letter] for letter in LOOKS[piece.mastery][:2])
        canvas.fill(box, plain)
        # A band of grain along the foot, under the writing.
        canvas.sprite(
            box.rows(box.height - 1),
            _block(piece.mastery, int(box.width), 2) if plain != grain else plaque(2, 2, plain),
        )
        ink = colours.CREAM if piece.mastery is Mastery.FLUENT else colours.INK
        label = str(piece.fact).replace(" ", "" if box.width < 10 else " ") + " ↻" * piece.fading
        canvas.text(Box(box.x, box.y // 1 + (box.height - 1) // 2, box.width, 1), label, ink, bold=True)


def _wall(station: Station, pieces: list[Piece]) -> Choose[Piece | None]:
    """Built from the ground up, the easiest facts first."""
    across, up = _places(len(pieces), 9, 1.6)
    width, height = min(16, int(WALL.width) // across), min(5, int(WALL.height) // up)
    left, top = (WIDTH - across * width) // 2, WALL.y
    choices = []
    for row in range(up):
        course = pieces[row * across : (row + 1) * across]
        # A short top row has wider pieces, so that a finished house has no hole.
        edges = [left + number * across * width // len(course) for number in range(len(course) + 1)]
        for piece, (x, right) in zip(course, pairwise(edges), strict=True):
            box = Box(x, top + (up - 1 - row) * height, right - x - 1, height - 0.5)
            choices.append(_Brick(piece, box, speech=piece.spoken))

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _(station.title))
        canvas.fill(LAND, palette()["s"])
        canvas.fill(Box(0, top + up * height - 1, WIDTH, LAND.bottom - top - up * height + 1), palette()["g"])
        canvas.fill(Box(left - 1, top - 0.5, across * width + 1, up * height + 0.5), colours.INK)
        for step in range(9):
            inset = (8 - step) * across * width // 36
            canvas.fill(Box(left - 3 + inset, ROOF.y + step / 2, across * width + 5 - 2 * inset, 0.5), palette()["V"])

    wanted = (number for number, piece in enumerate(pieces) if piece.fading or piece.mastery is Mastery.LEARNING)
    return Choose(backdrop, choices, _("Pick a sum!"), next(wanted, 0), Done(None))


def _close_up(piece: Piece) -> Choose[bool]:
    """True to practise it."""
    written = numerals(piece.fact, colours.INK)
    picture = _block(piece.mastery, written.width + 16, 19).paste(
        plaque(written.width + 4, 11, colours.CREAM, written), 6, 4
    )
    picture = side_by_side(picture, icon("again"), gap=4) if piece.fading else picture

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("What I know"))
        narrate(canvas, piece.words)
        canvas.sprite(Box(0, 2, WIDTH, 11), picture)

    items = [Item(True, icon("go"), _("Practise")), Item(False, icon("walls"), _("Back to the house"))]
    return Choose(backdrop, tiles(items, LOWER_HALF.moved(down=0.5)), piece.spoken, on_escape=Done(False))
