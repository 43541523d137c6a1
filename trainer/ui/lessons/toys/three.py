"""Three boxes of nuts, of which the child picks the two to put together first."""

from collections.abc import Iterator
from functools import lru_cache

from content.i18n import _
from content.sprites import Colour, Sprite, palette, sprite
from lessons.questions import TEN, Triple
from lessons.strategies.explanation import said
from trainer.ui import colours
from trainer.ui.lessons.toys.layout import KeyMove, Layout, Snapshot
from trainer.ui.lessons.toys.parts import two_parts
from trainer.ui.stage.figures import Point

TOP, PITCH, BOX_PITCH = 19, 5, 27
NUTS = ("acorn", "chestnut", "walnut")


@lru_cache
def _box(colour: Colour) -> Sprite:
    box = Sprite.blank(5 * PITCH + 1, 2 * PITCH + 1, colour)
    for cell in range(TEN):
        box = box.paste(Sprite.blank(4, 4, colours.CREAM), 1 + cell % 5 * PITCH, 1 + cell // 5 * PITCH)
    return Sprite(box.rows)


def _place(box: int, index: int) -> Point:
    return box * BOX_PITCH + 1 + index % 5 * PITCH, TOP + 1 + index // 5 * PITCH


def _name(layout: Layout, box: int, number: int) -> None:
    layout.label(number, (box * BOX_PITCH + 13, TOP - 5), key=("label", box))


def _pour(layout: Layout, numbers: tuple[int, ...], source: int, target: int) -> None:
    """Those that find no room are left lying on the grass."""
    for index in range(numbers[source]):
        place = numbers[target] + index
        x, y = _place(target, place) if place < TEN else _place(source, place - TEN)
        layout.put((source, index), layout.pieces[source, index].picture, (x, y + 2 * (place >= TEN and place % 5 % 2)))
    for key in (("box", source), ("label", source), ("label", target)):
        del layout.pieces[key]


def three(layout: Layout, question: Triple) -> Iterator[Snapshot | KeyMove]:
    numbers, pair = question.numbers, question.pair
    first = numbers.index(pair.left)
    for box, number in enumerate(numbers):
        layout.put(("box", box), _box(palette()["T"]), (box * BOX_PITCH, TOP))
        _name(layout, box, number)
        for index in range(number):
            layout.put((box, index), sprite(f"stations/understanding/{NUTS[box]}"), _place(box, index))
    yield layout.moment()

    def fill(trial: Layout, given: int) -> str:
        _pour(trial, numbers, next(box for box in range(3) if box != first and numbers[box] == given), first)
        total = pair.left + given
        for index in range(total, TEN):
            trial.put(("ring", index), sprite("stations/understanding/missing-nut"), _place(first, index))
        told = two_parts(pair.left, given, TEN)
        if total == TEN:
            _name(trial, first, TEN)
            return said(told, _("The box is full!"))
        return said(told, _("They spill over!") if total > TEN else _("The box is not full."))

    def double(trial: Layout, given: int) -> str:
        twins = [box for box in range(3) if numbers[box] == given]
        for box in twins:
            trial.pieces["box", box] = trial.pieces["box", box]._replace(picture=_box(colours.GOLD))
        if len(twins) == 1:
            return _("Only one box has {given}. A double needs two.").format(given=given)
        return two_parts(given, given, 2 * given)

    if pair.result == TEN:
        layout.tip = said(_("A full box is ten."), _("Go on from ten."))
        words = _("Which of the others will fill up the box that has {number}?").format(number=pair.left)
        hint = _("Count the empty places beside the {number}. Which box has as many nuts?").format(number=pair.left)
        yield layout.turn(words, hint, fill)
    else:
        layout.tip = _("The double is {total}. Go on from there.").format(total=pair.result)
        yield layout.turn(_("Which number is there twice?"), _("Look for two boxes that are just alike."), double)
