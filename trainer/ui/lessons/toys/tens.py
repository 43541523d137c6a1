"""Toys about a full ten: making one, leaving one alone, and stopping at one on the way."""

from collections.abc import Iterator

from content.i18n import _
from lessons.questions import MINUS, PLUS, TEN, Blank, Sum
from lessons.strategies.explanation import said
from trainer.ui.lessons.toys.layout import LEFT_TRAY, RIGHT_TRAY, TRAY_TOP, KeyMove, Layout, Snapshot, in_rows
from trainer.ui.lessons.toys.parts import count_the_gaps, two_parts

ON_THE_TEN = (LEFT_TRAY + 18, 24)


def _from_ten() -> str:
    return said(_("A full frame is ten."), _("Go on from ten."))


def _ones(layout: Layout, whole: int) -> KeyMove:
    """The second tray comes only with the child's choice, so that its empty cells suggest nothing."""

    def move(trial: Layout, given: int) -> str:
        trial.pieces.pop("lid", None)
        trial.lay(trial.tray(RIGHT_TRAY)[:given], start=TEN)
        if TEN + given != whole:
            trial.label(TEN + given, (RIGHT_TRAY + 3, 12), key="total")
        return two_parts(TEN, given, whole)

    words = _("{whole} is a full ten, and how many more?").format(whole=whole)
    hint = _("Count on from ten to {whole}. How many more is that?").format(whole=whole)
    return layout.turn(words, hint, move, Sum(TEN, PLUS, whole - TEN, Blank.RIGHT))


def _move_the_ones(layout: Layout, question: Sum) -> Snapshot:
    for index in range(question.left, question.result):
        layout.put(index, layout.second, in_rows((RIGHT_TRAY + 1, TRAY_TOP + 1), index - TEN), layout.story.aside)
    for index in range(question.result, question.left):
        layout.take(index, layout.aside(index - question.result))
    words = _("Add {number} more.") if question.sign == PLUS else _("Take {number} away.")
    return layout.moment(said(layout.sound, _("The full ten stays."), words.format(number=question.right)))


def bundle(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    places, ribbon = layout.tray(LEFT_TRAY), layout.token("stations/props/ribbon")

    def tie(trial: Layout) -> None:
        trial.put("ribbon", ribbon, (LEFT_TRAY, TRAY_TOP), comes_from=(LEFT_TRAY, -15))
        trial.label(TEN, ON_THE_TEN)

    def gather(trial: Layout, given: int) -> str:
        words = trial.fill(range(given), trial.first, places, trial.story.aside)
        if given != TEN:
            return words
        tie(trial)
        return _("A bundle of ten!")

    if question.sign == PLUS:
        layout.tip = _from_ten()
        yield layout.moment()
        yield layout.turn(_("How many go into one bundle?"), count_the_gaps(), gather)
        layout.tray(RIGHT_TRAY)
        yield _move_the_ones(layout, question)
        return
    layout.lay(places)
    tie(layout)
    yield layout.moment()
    yield _ones(layout, question.left)
    del layout.pieces["label"]  # it would give the answer away
    if question.right != TEN:
        yield _move_the_ones(layout, question)
        return
    for key in (("tray", LEFT_TRAY), *range(TEN), "ribbon"):
        picture, (x, y), *_rest = layout.pieces[key]
        layout.put(key, picture, (x, y - 36))
    yield layout.moment(_("Take away the full ten."))


def chest(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    shut = layout.token("stations/props/shut-chest")
    layout.tip = _from_ten()
    layout.put("chest", shut, (LEFT_TRAY, TRAY_TOP))
    layout.put("lid", shut, (RIGHT_TRAY, TRAY_TOP))
    layout.label(TEN, ON_THE_TEN)
    yield layout.moment()
    yield _ones(layout, question.left)
    yield _move_the_ones(layout, question)


def seats(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """Those who wait fill the first tray, and the rest go to the second."""
    there, waiting, to_ten = question.left, question.right, TEN - question.left
    first = layout.tray(LEFT_TRAY)
    layout.tip = _from_ten()
    layout.lay(first[:there])
    for index in range(waiting):
        layout.put(there + index, layout.second, layout.aside(waiting - 1 - index))
    yield layout.moment()

    def fill_the_ten(trial: Layout, given: int) -> str:
        return trial.fill(range(there, there + given), trial.second, first[there:], trial.story.aside)

    def seat_the_rest(trial: Layout, given: int) -> str:
        places = trial.tray(RIGHT_TRAY)[:given]
        for index, place in zip(range(TEN, question.result), places, strict=False):
            trial.put(index, trial.second, place)
        trial.ring(places[question.result - TEN :])
        return two_parts(to_ten, given, waiting)

    words = _("How many of the {waiting} will fill the ten?").format(waiting=waiting)
    yield layout.turn(words, count_the_gaps(), fill_the_ten, Sum(there, PLUS, to_ten, Blank.RIGHT))
    words = _("{gap} filled the ten. How many of the {waiting} are left?").format(gap=to_ten, waiting=waiting)
    hint = _("Count those who are still waiting. How many are there?")
    yield layout.turn(words, hint, seat_the_rest, Sum(to_ten, PLUS, waiting - to_ten, Blank.RIGHT))


def scoop(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """One dive down to ten, and one for the rest. Rings show how many are wanted in all."""
    whole, wanted, loose = question.left, question.right, question.left - TEN
    diver, home = layout.token("tales/folk/mermaid"), (1, -1)
    layout.put("diver", diver, home)
    layout.lay([*layout.tray(LEFT_TRAY), *layout.tray(RIGHT_TRAY)][:whole])
    layout.ring(map(layout.aside, range(wanted)))
    yield layout.moment()

    def dive(trial: Layout, top: int, count: int) -> None:
        for index in range(top - 1, top - 1 - count, -1):
            x, y = trial.aside(whole - 1 - index)
            # Beyond the two rows of rings, they pile up.
            trial.take(index, (x, y) if whole - index <= TEN else (x + 3, y + 3))
        trial.put("diver", diver, home, by_way_of=(RIGHT_TRAY if top > TEN else LEFT_TRAY + 12, 12))

    def down_to_ten(trial: Layout, given: int) -> str:
        dive(trial, whole, given)
        if given > loose:
            return _("{given} is too many: that broke into the full ten.").format(given=given)
        if given < loose:
            return _("{given} is too few: there are still more than ten.").format(given=given)
        return _("Down to ten!")

    def take_the_rest(trial: Layout, given: int) -> str:
        dive(trial, TEN, given)
        return two_parts(loose, given, wanted)

    hint = _("Count those outside the full ten. How many are there?")
    yield layout.turn(
        _("How many must go to get down to ten?"), hint, down_to_ten, Sum(whole, MINUS, loose, Blank.RIGHT)
    )
    words = _("We need {wanted}, and have {loose}. How many more?").format(wanted=wanted, loose=loose)
    hint = _("Count the empty rings. How many are there?")
    yield layout.turn(words, hint, take_the_rest, Sum(loose, PLUS, wanted - loose, Blank.RIGHT))
