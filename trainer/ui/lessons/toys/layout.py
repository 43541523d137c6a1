"""What toys are made of: pieces on a picture of 80×32 pixels, moments, and the child's turns."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from functools import lru_cache
from math import pi, sin
from typing import NamedTuple

from content.i18n import _
from content.sprites import Sprite, palette, sprite
from content.stations import LessonStory
from lessons.key_steps import KeyStep
from lessons.questions import TEN
from trainer.ui import colours
from trainer.ui.stage.canvas import WIDTH
from trainer.ui.stage.figures import Point
from trainer.ui.stage.pictures import numerals, plaque, silhouette

# All that a question is about lies in these rows of the picture, which stay in sight while it is asked.
BAND = range(18, 31)
TRAY_TOP, LEFT_TRAY, ONLY_TRAY, RIGHT_TRAY = 17, 3, 22, 41
PITCH = 7  # pixels from one thing to the next
ARC = 5  # pixels that a travelling piece rises


class Prop(NamedTuple):
    picture: Sprite
    at: Point
    comes_from: Point | None = None  # for one that was not there a move ago
    by_way_of: Point | None = None  # for one that goes somewhere and comes back
    number: int | None = None  # a tap on it gives this number


class Snapshot(NamedTuple):
    pieces: dict[Hashable, Prop]  # from the back to the front; a piece keeps its key as it moves
    words: str = ""

    def laid_over(self, ground: Sprite, before: "Snapshot | None" = None, progress: float = 1) -> Sprite:
        """The pieces on their way from `before`. They set off one after another, so that they can be counted."""
        earlier = before.pieces if before else self.pieces
        moving = [key for key, piece in self.pieces.items() if piece != earlier.get(key)]
        for key, piece in self.pieces.items():
            delay = moving.index(key) / len(moving) / 2 if key in moving else 0
            share = min(1, max(0, progress - delay) * 2)
            was = earlier.get(key)
            if was or share:
                picture = was.picture if was and share < 0.5 else piece.picture
                ground = ground.paste(picture, *_on_its_way(piece, was, share))
        return ground


def _on_its_way(piece: Prop, was: Prop | None, share: float) -> tuple[float, float]:
    start, lift = was.at if was else piece.comes_from or piece.at, sin(pi * share)
    x, y = (here + (there - here) * share for here, there in zip(start, piece.at, strict=True))
    if piece.by_way_of:
        x, y = x + (piece.by_way_of[0] - x) * lift, y + (piece.by_way_of[1] - y) * lift
    elif start[0] != piece.at[0]:
        y -= ARC * lift
    return x, y


# Lays out what a chosen number leads to, and returns the words for it.
ToyMove = Callable[["Layout", int], str]


class KeyMove(NamedTuple):
    """A key step, as the child meets it."""

    step: KeyStep
    before: Snapshot  # its words are the question
    hint: str  # after a miss
    written: str  # the step in numerals, with `?` for the number to choose
    outcome: Callable[[int], Snapshot]
    label: str = "{}"  # how an option is written


class Layout:
    """The pieces as they lie now."""

    def __init__(self, story: LessonStory, steps: Iterable[KeyStep], written: str, tip: str) -> None:
        self.story, self.tip, self.pieces = story, tip, dict[Hashable, Prop]()
        self.first, self.second = map(sprite, story.things)
        self._steps, self._written = iter(steps), written
        self._tray_corner = (0, 0)  # the top right of the latest tray

    def moment(self, words: str = "") -> Snapshot:
        now = Snapshot(self.pieces, words)
        self.pieces = {key: piece._replace(comes_from=None, by_way_of=None) for key, piece in self.pieces.items()}
        return now

    def turn(self, words: str, hint: str, move: ToyMove, written: object = "", label: str = "{}") -> KeyMove:
        """The next key step. The layout goes on from the right choice."""
        step, before = next(self._steps), self.moment(words)
        as_it_was = copy(self)  # a wrong choice is laid out only when it is made, after the later moves

        def outcome(given: int) -> Snapshot:
            trial = copy(as_it_was)
            trial.pieces = dict(before.pieces)
            return trial.moment(move(trial, given))

        self.pieces = dict(outcome(step.expected).pieces)
        return KeyMove(step, before, hint, str(written) or self._written, outcome, label)

    def put(
        self, key: Hashable, picture: Sprite, at: Point, comes_from: Point | None = None, by_way_of: Point | None = None
    ) -> None:
        self.pieces.pop(key, None)
        self.pieces[key] = Prop(picture, at, comes_from, by_way_of)

    def lay(self, places: Iterable[Point], start: int = 0) -> None:
        for index, place in enumerate(places, start):
            self.put(index, self.first, place)

    def tray(self, left: int, cells: int = TEN, top: int = TRAY_TOP) -> list[Point]:
        """Returns its places. With fewer than ten cells, only those are drawn."""
        whole, cut = sprite(self.story.tray), Sprite.blank(5 * PITCH + 1, 2 * PITCH + 1)
        corners = [in_rows((0, 0), index) for index in range(cells)]
        for x, y in corners:
            cut = cut.paste(whole.cropped(x, y, PITCH + 1, PITCH + 1), x, y)
        self.put(("tray", left), cut, (left, top))
        self._tray_corner = (left + min(5, cells) * PITCH, top)
        return [(left + 1 + x, top + 1 + y) for x, y in corners]

    def fill(self, keys: Sequence[Hashable], picture: Sprite, places: Sequence[Point], source: Point) -> str:
        """Sends these pieces to the empty places. Those too many spill over, and a place left empty gets a ring."""
        spilt = [self._spilt(extra) for extra in range(len(keys) - len(places))]
        for key, place in zip(keys, (*places, *spilt), strict=False):
            self.put(key, picture, place, source)
        self.ring(places[len(keys) :])
        if len(keys) > len(places):
            return _("{given} is too many. There is no room for them all!").format(given=len(keys))
        if len(keys) < len(places):
            return _("{given} is too few. There is still room!").format(given=len(keys))
        return _("{given} is just right! Every place is filled.").format(given=len(keys))

    def _spilt(self, index: int) -> Point:
        """To the right of the tray that was laid last, or on top of it where that is the picture's edge."""
        right, top = self._tray_corner
        if right + 2 * PITCH > WIDTH:
            return right - PITCH * (index % 3 + 1), top - 6 + index % 2 - index // 3 * PITCH
        return right + 2 + index % 3 * PITCH, top + 2 + index % 2 * 2 - index // 3 * 6

    def ring(self, places: Iterable[Point]) -> None:
        for place in places:
            self.put(("ring", place), sprite("tales/marks/wanted"), place)

    def take(self, index: Hashable, to: Point) -> None:
        """It leaves its crossed-out shadow behind."""
        picture, at, *_rest = self.pieces[index]
        self.put(("gone", index), _gone(picture), at)
        self.put(index, picture, to)

    def label(self, number: int, middle: Point, key: Hashable = "label") -> None:
        digits = numerals(number, colours.GOLD, small=True)
        label = plaque(digits.width + 4, 7, colours.BADGE, digits)
        self.put(key, label, (middle[0] - label.width // 2, middle[1] - 3))

    def aside(self, index: int) -> Point:
        """In at most two rows, of which the second goes above the first where there is no room below."""
        x, y = self.story.aside
        down = PITCH if y + 2 * PITCH <= BAND.start else -PITCH
        return x + index % 5 * PITCH, y + index // 5 % 2 * down

    def token(self, otherwise: str) -> Sprite:
        return sprite(self.story.token or otherwise)

    @property
    def sound(self) -> str:
        """The story's word for a move, such as "Hop!"."""
        return self.story.move_text and _(self.story.move_text)


@lru_cache
def _gone(thing: Sprite) -> Sprite:
    return silhouette(thing, palette()["E"]).paste(sprite("tales/marks/taken"), 0, 0)


def in_rows(corner: Point, index: int) -> Point:
    return corner[0] + index % 5 * PITCH, corner[1] + index // 5 * PITCH


def in_line(count: int, y: int) -> list[Point]:
    """With a gap after five, so that the eye need not count."""
    return [(3 + index * PITCH + 3 * (index >= 5), y) for index in range(count)]
