"""The pictures that a child moves in a station's lesson: what lies where after each move, for each kind."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from content.i18n import _
from content.sprites import Sprite, palette, sprite
from content.stations import Kind, Story
from lessons.questions import MINUS, PLUS, TEN, Count, Sum
from trainer.ui import colours
from trainer.ui.stage.pictures import numerals, plaque, silhouette

Point = tuple[int, int]
# All that a question is about lies in these rows of the picture, which stay in sight while it is asked.
BAND = slice(18, 31)
TRAY_TOP, LEFT_TRAY, ONLY_TRAY, RIGHT_TRAY = 17, 3, 22, 41
PITCH = 7


class Piece(NamedTuple):
    picture: Sprite
    at: Point
    comes_from: Point | None = None  # for one that was not there a move ago
    by_way_of: Point | None = None  # for one that goes somewhere and comes back


class Moment(NamedTuple):
    pieces: dict[Hashable, Piece]  # from the back to the front; a piece keeps its key as it moves
    words: str = ""


class Layout:
    """The pieces as they lie now. A kind changes them, and yields a `moment` for each move."""

    def __init__(self, story: Story) -> None:
        self.story, self.pieces = story, dict[Hashable, Piece]()
        self.first, self.second = map(sprite, story.things)

    def put(
        self, key: Hashable, picture: Sprite, at: Point, comes_from: Point | None = None, by_way_of: Point | None = None
    ) -> None:
        self.pieces.pop(key, None)
        self.pieces[key] = Piece(picture, at, comes_from, by_way_of)

    def lay(self, places: list[Point], tray_lefts: tuple[int, ...] = ()) -> None:
        for left in tray_lefts:
            self.put(("tray", left), sprite(self.story.tray), (left, TRAY_TOP))
        for index, place in enumerate(places):
            self.put(index, self.first, place)

    def take(self, index: int, to: Point) -> None:
        """It leaves its crossed-out shadow behind."""
        self.put(("gone", index), _gone(self.first), self.pieces[index].at)
        self.put(index, self.first, to)

    def label(self, number: int, middle: Point) -> None:
        digits = numerals(number, colours.GOLD, small=True)
        label = plaque(digits.width + 4, 7, colours.BADGE, digits)
        self.put("label", label, (middle[0] - label.width // 2, middle[1] - 3))

    def aside(self, index: int) -> Point:
        """In at most two rows, of which the second goes above the first where there is no room below."""
        x, y = self.story.aside
        down = PITCH if y + 2 * PITCH <= BAND.start else -PITCH
        return x + index % 5 * PITCH, y + index // 5 % 2 * down

    def token(self, otherwise: str) -> Sprite:
        return sprite(self.story.token or otherwise)

    def moment(self, words: str = "") -> Moment:
        now = Moment(self.pieces, words or (self.story.move_text and _(self.story.move_text)))
        self.pieces = {key: Piece(piece.picture, piece.at) for key, piece in self.pieces.items()}
        return now


@lru_cache
def _gone(thing: Sprite) -> Sprite:
    return silhouette(thing, palette()["E"]).paste(sprite("tales/marks/taken"), 0, 0)


def _in_rows(corner: Point, index: int) -> Point:
    return corner[0] + index % 5 * PITCH, corner[1] + index // 5 * PITCH


def _places(*tray_lefts: int) -> list[Point]:
    return [_in_rows((left + 1, TRAY_TOP + 1), index) for left in tray_lefts for index in range(TEN)]


def _one_by_one(layout: Layout, question: Sum, places: list[Point], aloud: bool = False) -> Iterator[Moment]:
    there = question.left
    layout.lay(places[:there])
    adding = question.sign == PLUS
    for move in range(question.right if adding else 0):
        layout.put(there + move, layout.second, layout.aside(question.right - 1 - move))
    yield layout.moment()
    for move in range(question.right):
        if adding:
            layout.put(there + move, layout.second, places[there + move])
        else:
            layout.take(there - 1 - move, layout.aside(move))
        fills = adding and there + move + 1 == TEN < len(places)
        yield layout.moment(str(there + move + 1) if aloud else _("Ten! It's full.") if fills else "")
    yield layout.moment()


def _trays(layout: Layout, question: Sum, aloud: bool = False) -> Iterator[Moment]:
    lefts = (LEFT_TRAY, RIGHT_TRAY) if question.largest > TEN else (ONLY_TRAY,)
    layout.lay([], lefts)
    return _one_by_one(layout, question, _places(*lefts), aloud)


def _chest(layout: Layout, question: Sum) -> Iterator[Moment]:
    layout.put("chest", layout.token("stations/props/shut-chest"), (LEFT_TRAY, TRAY_TOP))
    layout.label(TEN, (LEFT_TRAY + 18, 24))
    layout.lay([], (RIGHT_TRAY,))
    return _one_by_one(layout, replace(question, left=question.left - TEN), _places(RIGHT_TRAY))


def _scoop(layout: Layout, question: Sum) -> Iterator[Moment]:
    """One dive down to ten, and one for the rest."""
    diver, home = layout.token("tales/folk/mermaid"), (1, -1)
    layout.put("diver", diver, home)
    layout.lay(_places(LEFT_TRAY, RIGHT_TRAY)[: question.left], (LEFT_TRAY, RIGHT_TRAY))
    yield layout.moment()
    for tray, scooped in ((RIGHT_TRAY, range(TEN, question.left)), (LEFT_TRAY + 12, range(question.result, TEN))):
        for index in scooped:
            layout.take(index, layout.aside(question.left - 1 - index))
        layout.put("diver", diver, home, by_way_of=(tray, 12))
        yield layout.moment(_("Down to ten!") if tray == RIGHT_TRAY else "")
    yield layout.moment()


def _bundle(layout: Layout, question: Sum) -> Iterator[Moment]:
    places, ribbon = _places(LEFT_TRAY, RIGHT_TRAY), layout.token("stations/props/ribbon")
    layout.lay(places[: question.left], (LEFT_TRAY, RIGHT_TRAY))
    if question.sign == PLUS:
        yield layout.moment()
    layout.put("ribbon", ribbon, (LEFT_TRAY, TRAY_TOP), comes_from=(LEFT_TRAY, -15))
    layout.label(TEN, (LEFT_TRAY + 18, 24))
    yield layout.moment(_("A bundle of ten!"))
    if question.sign == MINUS and question.right == TEN:
        for key in (*range(TEN), "ribbon", "label"):
            picture, (x, y), *_rest = layout.pieces[key]
            layout.put(key, picture, (x, y - 36))
        yield layout.moment()
    else:
        for move in range(question.right):
            if question.sign == PLUS:
                layout.put(TEN + move, layout.second, places[TEN + move], comes_from=layout.story.aside)
            else:
                layout.take(question.left - 1 - move, (90, 4))
                layout.pieces.pop("label", None)  # or it would tell what is left
            yield layout.moment()
    yield layout.moment()


def _hop(layout: Layout, question: Sum) -> Iterator[Moment]:
    hopper, pad, lowest = layout.token("stations/folk/frog"), sprite("stations/props/pad"), max(0, question.largest - 9)

    def number(on: int, shown: bool = True) -> None:
        picture = pad.recoloured({palette()["g"]: colours.FIRST if on == question.left else palette()["g"]})
        if on == question.result != question.left:
            picture = pad.recoloured({palette()["g"]: colours.CREAM})
        digits = numerals(on, colours.INK, small=True)
        layout.put(on, picture.paste(digits, (8 - digits.width) // 2, 1) if shown else picture, ((on - lowest) * 8, 24))

    for on in range(lowest, lowest + TEN):
        number(on, shown=on == question.left or on != question.result)
    x = (question.left - lowest) * 8
    layout.put("hopper", hopper, (x, 17))
    yield layout.moment()
    for _hop in range(max(1, question.right)):
        x += 8 * (question.right > 0) * (1 if question.sign == PLUS else -1)
        layout.put("hopper", hopper, (x, 17), by_way_of=None if question.right else (x, 6))
        yield layout.moment()
    number(question.result)
    layout.put("hopper", hopper, (x, 17))
    yield layout.moment()


def _in_line(count: int, y: int) -> list[Point]:
    """With a gap after five, so that the eye need not count."""
    return [(3 + index * PITCH + 3 * (index >= 5), y) for index in range(count)]


def _trail(layout: Layout, question: Sum) -> Iterator[Moment]:
    walker, places = layout.token("tales/folk/hansel"), _in_line(TEN, 25)
    layout.lay(places[: question.left])
    x = places[question.left - 1][0]
    layout.label(question.left, (x + 3, 21))
    layout.put("walker", walker, (x - 2, 2))
    yield layout.moment()
    for move in range(question.right):
        if question.sign == PLUS:
            x = places[index := question.left + move][0]
            layout.put(index, layout.second, places[index], comes_from=(x - 3, 11))
        else:
            x = places[index := question.left - 1 - move][0] - PITCH
            layout.take(index, (x + 10 + move * 6, 9))
        layout.put("walker", walker, (x - 2, 2))
        yield layout.moment()
    yield layout.moment()


def _share(layout: Layout, question: Sum) -> Iterator[Moment]:
    """One part falls from the tree, or is eaten."""
    tray, places = sprite(layout.story.tray), [_in_rows((ONLY_TRAY + 1, 23), index) for index in range(5)]
    layout.put("tray", Sprite((*tray.rows[:7], tray.rows[-1])), (ONLY_TRAY, 22))
    if question.sign == PLUS:
        yield from _one_by_one(layout, question, places)
        return
    layout.lay(places[: question.left])
    yield layout.moment()
    eaten = layout.token("tales/marks/taken").recoloured({palette()["w"]: palette()["h"]})
    for index in range(question.left - 1, question.result - 1, -1):
        layout.put(index, eaten, places[index], by_way_of=(67, 18))
        yield layout.moment()
    yield layout.moment()


def _hide(layout: Layout, question: Sum) -> Iterator[Moment]:
    """The whole is seen, and then only the part that comes out."""
    cloth = layout.token("stations/props/cloth")
    layout.lay(_places(LEFT_TRAY)[: question.left], (LEFT_TRAY, RIGHT_TRAY))
    layout.label(question.left, (30, 12))
    yield layout.moment()
    layout.put("cloth", cloth, (LEFT_TRAY, TRAY_TOP), comes_from=(LEFT_TRAY, -15))
    del layout.pieces["label"]
    yield layout.moment(_("Now they are hidden."))
    for move, place in enumerate(_places(RIGHT_TRAY)[: question.right]):
        layout.put(question.left - 1 - move, layout.first, place)
        layout.put("cloth", cloth, (LEFT_TRAY, TRAY_TOP))
        yield layout.moment()
    del layout.pieces["cloth"]
    yield layout.moment()


def _mirror(layout: Layout, question: Sum) -> Iterator[Moment]:
    small, large = sorted(question.shown)
    layout.put("mirror", layout.token("stations/props/mirror-edge"), (37, 1))
    yield layout.moment()
    x, y = layout.story.aside
    for index in range(small):
        layout.put(index, layout.first, (30 - index * PITCH, 18), comes_from=(x, y))
        layout.put(("twin", index), layout.first.mirrored(), (44 + index * PITCH, 18), comes_from=(74 - x, y))
        yield layout.moment()
    for index in range(large - small):
        layout.put(("more", index), layout.second, (2 + index * PITCH, 25), comes_from=(x, y))
        yield layout.moment()
    yield layout.moment()


def _reflect(layout: Layout, question: Sum) -> Iterator[Moment]:
    small, large = sorted(question.shown)
    places = _in_line(large, 18)
    for index, place in enumerate(places):
        layout.put(index, silhouette(layout.first, palette()["x"]), place)
    yield layout.moment()
    for index, (x, y) in enumerate(places):
        layout.put(index, layout.first if index < small else layout.second, (x, y), by_way_of=(x, y - 3))
        if index < small:
            layout.put(("twin", index), Sprite(layout.first.rows[::-1]), (x, 25), comes_from=(x, y))
        yield layout.moment()
    yield layout.moment()


# Each kind, with the sums that it can show. Any other sum up to twenty is laid out in trays.
KINDS: dict[Kind, tuple[Callable[[Layout, Sum], Iterator[Moment]], Callable[[Sum], bool]]] = {
    "hop": (_hop, lambda it: it.right < TEN),
    "share": (_share, lambda it: it.largest <= 5),
    "trail": (_trail, lambda it: it.largest <= TEN and it.left > 0),
    "mirror": (_mirror, lambda it: it.sign == PLUS and max(it.shown) <= 5 + min(it.shown) <= TEN),
    "hide": (_hide, lambda it: it.sign == MINUS and it.left <= TEN),
    "bundle": (_bundle, lambda it: it.left == TEN if it.sign == PLUS else max(it.right, it.result) == TEN < it.left),
    "reflect": (_reflect, lambda it: it.sign == PLUS and max(it.shown) <= TEN),
    "scoop": (_scoop, lambda it: it.result < TEN < it.left and it.right <= TEN),
    "chest": (_chest, lambda it: min(it.left, it.result) >= TEN),
}


def moments_of(story: Story, question: Sum | Count) -> list[Moment]:
    """Before the first move, after each move, and once the question has been answered."""
    layout = Layout(story)
    if isinstance(question, Count):
        # Beyond five, the full row is there already, and the counting goes on from it.
        there = 5 if question.expected > 5 else 0
        return list(_trays(layout, Sum(there, PLUS, question.expected - there), aloud=True))
    kind, suits = KINDS.get(story.kind, (_trays, lambda _question: True))
    return list((kind if suits(question) else _trays)(layout, question))
