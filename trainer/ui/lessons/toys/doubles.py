"""Toys in which the child finds the double in a sum, and its twins light up."""

from collections.abc import Iterator

from content.i18n import _
from content.sprites import Sprite, palette, sprite
from lessons.questions import TEN, Sum
from trainer.ui.lessons.toys.layout import PITCH, KeyMove, Layout, Snapshot, in_line
from trainer.ui.stage.figures import Point
from trainer.ui.stage.pictures import silhouette


def mirror(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    layout.put("mirror", layout.token("stations/props/mirror-edge"), (37, 1))
    places = [(30 - index % 5 * PITCH, 18 + index // 5 * PITCH) for index in range(TEN)]
    return _light_up(layout, question, places, [(74 - x, y) for x, y in places], layout.first.mirrored())


def reflect(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    return _light_up(layout, question, in_line(TEN, 18), in_line(TEN, 25), Sprite(layout.first.rows[::-1]))


def _light_up(
    layout: Layout, question: Sum, places: list[Point], twins: list[Point], twin: Sprite
) -> Iterator[Snapshot | KeyMove]:
    small, large = sorted(question.shown)
    rows = (("one", layout.first, places, large), ("twin", twin, twins, small))
    layout.tip = _("Count in twos.") if small == large else _("Go on from {double}.").format(double=2 * small)
    for name, picture, row, count in rows:
        for index in range(count):
            layout.put((name, index), silhouette(picture, palette()["E"]), row[index])
    yield layout.moment()

    def move(trial: Layout, given: int) -> str:
        for index in range(given):
            for name, picture, row, count in rows:
                x, y = row[index]
                trial.put(
                    (name, index), picture if index < count else sprite("help/wanted-6"), (x, y), None, (x, y - 3)
                )
        return _about_double(given, small, large).format(number=given, double=2 * given)

    words = _("{sum}. Which is the biggest double that fits?").format(sum=question)
    yield layout.turn(words, _("Count the shorter row. Which double is that?"), move, label="{0}+{0}")
    if large > small:
        for index in range(small, large):
            x, y = places[index]
            layout.put(("one", index), layout.second, (x, y), by_way_of=(x, y - 3))
        yield layout.moment(_("And {extra} more, with no twin.").format(extra=large - small))


def _about_double(given: int, small: int, large: int) -> str:
    if given > small:
        return _("Double {number} needs more than we have. The rings show what is missing.")
    if given < small:
        return _("Double {number} leaves some twins in the dark. A bigger one fits!")
    if small == large:
        return _("Yes! {number}, and {number} again: they all have a twin.")
    return _("The mirror doubles it: {number} and {number} make {double}.")
