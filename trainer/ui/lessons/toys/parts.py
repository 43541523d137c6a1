"""Toys about a whole and its parts."""

from collections.abc import Callable, Iterator

from content.i18n import _
from content.sprites import palette
from lessons.questions import PLUS, Blank, Sum
from lessons.strategies.counters import think_of_adding
from trainer.ui.lessons.toys.layout import LEFT_TRAY, ONLY_TRAY, PITCH, RIGHT_TRAY, TRAY_TOP, KeyMove, Layout, Snapshot
from trainer.ui.stage.pictures import silhouette


def count_the_gaps() -> str:
    return _("Point at each empty place, and count. How many are there?")


def two_parts(known: int, given: int, whole: int) -> str:
    """Whether the child's part makes the whole."""
    words = _("Yes! {known} and {given} make {total}.")
    if known + given != whole:
        words = _("{known} and {given} make {total}, not {whole}.")
    return words.format(known=known, given=given, total=known + given, whole=whole)


def how_many_move(layout: Layout, question: Sum, move_one: Callable[[Layout, int], None]) -> KeyMove:
    """`move_one` brings or takes one thing, and is told how many have moved before it."""
    adding = question.sign == PLUS

    def move(trial: Layout, given: int) -> str:
        for index in range(given):
            move_one(trial, index)
        if given != question.right:
            words = _("That was {done}. But our sum is {sum}.")
            return words.format(done=Sum(question.left, question.sign, given), sum=question)
        words = _("Yes! Plus {number}: that many come.") if adding else _("Yes! Minus {number}: that many go.")
        return words.format(number=given)

    words = _("{sum}. How many come?") if adding else _("{sum}. How many go away?")
    return layout.turn(words.format(sum=question), _("Look at the number after the sign, and pick it."), move)


def trays(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """Any sum up to twenty."""
    places = [*layout.tray(LEFT_TRAY), *layout.tray(RIGHT_TRAY)]
    layout.lay(places[: question.left])
    yield layout.moment()

    def move_one(trial: Layout, before: int) -> None:
        if question.sign == PLUS:
            trial.put(question.left + before, trial.second, places[question.left + before], trial.story.aside)
        else:
            trial.take(question.left - 1 - before, trial.aside(before))

    yield how_many_move(layout, question, move_one)


def fill(layout: Layout, question: Sum, top: int = TRAY_TOP) -> Iterator[Snapshot | KeyMove]:
    """The tray has a place for each thing of the whole, and no more."""
    places = layout.tray(ONLY_TRAY + max(0, 5 - question.result) * PITCH // 2, question.result, top)
    layout.lay(places[: question.left])
    yield layout.moment()

    def move(trial: Layout, given: int) -> str:
        keys = range(question.left, question.left + given)
        return trial.fill(keys, trial.second, places[question.left :], trial.story.aside)

    yield layout.turn(_("How many will fill the empty places?"), count_the_gaps(), move)


def share(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """One part falls from the tree, or is eaten."""
    if question.sign == PLUS:
        yield from fill(layout, question, top=22)
        return
    places = layout.tray(ONLY_TRAY, question.left, top=22)
    eaten = layout.token("tales/marks/taken").recoloured({palette()["w"]: palette()["h"]})
    layout.lay(places)
    yield layout.moment()

    def eat(trial: Layout, before: int) -> None:
        index = question.left - 1 - before
        trial.put(index, eaten, places[index], by_way_of=(67, 18))

    yield how_many_move(layout, question, eat)


def hide(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """The whole is seen, and then only the part that comes out. The child finds what would make it whole again."""
    whole, out, cloth = question.left, question.right, layout.token("stations/props/cloth")
    layout.tip = think_of_adding(out, whole)
    layout.lay(layout.tray(LEFT_TRAY, whole))
    layout.label(whole, (30, 12))
    yield layout.moment()
    layout.put("cloth", cloth, (LEFT_TRAY, TRAY_TOP), comes_from=(LEFT_TRAY, -15))
    yield layout.moment(_("Now they are hidden."))
    places = layout.tray(RIGHT_TRAY, whole)
    for index, place in enumerate(places[:out]):
        layout.put(whole - 1 - index, layout.first, place)
    layout.put("cloth", cloth, (LEFT_TRAY, TRAY_TOP))
    layout.label(whole, (RIGHT_TRAY + 3, 12))
    yield layout.moment(_("Out come {out}, on to a tray with room for all {whole}.").format(out=out, whole=whole))

    def move(trial: Layout, given: int) -> str:
        shadows = [("shadow", index) for index in range(given)]
        trial.fill(shadows, silhouette(trial.first, palette()["V"]), places[out:], (50, 0))
        return two_parts(out, given, whole)

    yield layout.turn(layout.tip, count_the_gaps(), move, Sum(out, PLUS, question.result, Blank.RIGHT))
    del layout.pieces["cloth"]
