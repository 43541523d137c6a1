"""Toys to 100 with bundles of ten in one frame, and loose ones in another. A story's first thing is the bundle."""

from collections.abc import Iterator

from content.i18n import _
from content.sprites import sprite
from lessons.key_steps import sleeping_tens
from lessons.questions import PLUS, TEN, Sum
from lessons.strategies.bundles import in_tens_and_ones
from lessons.strategies.explanation import said
from trainer.ui.lessons.toys.layout import LEFT_TRAY, ONLY_TRAY, RIGHT_TRAY, TRAY_TOP, KeyMove, Layout, Snapshot
from trainer.ui.stage.figures import Point

LOOSE_PITCH = 12, 8  # pixels across and down from one untied ten to the next


def _count_in_tens() -> str:
    return _("Count the bundles in tens, and then go on in ones.")


def _bundles_for(number: int) -> str:
    return _("Count in tens: 10, 20, 30… How many tens make {number}?").format(number=number)


def _lay_ones(layout: Layout, count: int) -> list[Point]:
    """In the right tray, whose places it returns."""
    places = layout.tray(RIGHT_TRAY)
    for index, place in enumerate(places[:count]):
        layout.put(("one", index), layout.second, place)
    return places


def _how_many_tens(layout: Layout, places: list[Point], whole: int, tens: int, words: str) -> KeyMove:
    """Each ten that the child names comes to lie in one of `places`. One too many leaves an empty ring."""
    ones = whole - TEN * tens

    def move(trial: Layout, given: int) -> str:
        trial.pieces.pop("blanket", None)
        trial.lay(places[: min(given, tens)])
        trial.ring(places[tens:given])
        # "4 tens" and never "40", which is the answer to 47 − 7.
        verdict = _("Yes! {parts}: that is {total}.") if given == tens else _("{parts}: that is {total}, not {whole}.")
        return verdict.format(parts=in_tens_and_ones(given, ones), total=TEN * given + ones, whole=whole)

    return layout.turn(words.format(whole=whole, ones=ones), _bundles_for(TEN * tens), move, whole)


def tens_and_ones(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """A number is taken apart into its tens and its ones, or put together from them."""
    start = max(question.shown)
    tens, ones = divmod(start, TEN)
    layout.tip, places = _count_in_tens(), _lay_ones(layout, ones)
    bundles = layout.tray(LEFT_TRAY)
    (x, y), (across, down) = layout.story.aside, LOOSE_PITCH
    for index in range(tens):
        layout.put(index, layout.token("hundred/props/loose-ten"), (x + index % 5 * across, y + index // 5 * down))
    yield layout.moment()
    yield _how_many_tens(layout, bundles, start, tens, _("How many bundles of ten can you tie from {whole}?"))
    moved = min(question.shown)
    if question.sign == PLUS:
        for index, place in enumerate(places[:moved]):
            layout.put(("one", index), layout.second, place, layout.story.aside)
        yield layout.moment(said(layout.sound, _("Add {number} more.").format(number=moved)))
    elif moved < TEN:
        for index in range(ones):
            layout.take(("one", index), layout.aside(index))
        yield layout.moment(_("Take away the loose ones."))
    else:
        for index in range(tens):
            layout.take(index, layout.aside(index))
        yield layout.moment(_("Take away all the bundles."))
    if question.sign == PLUS:
        # The answer's two digits, each over what it counts.
        for digit, tray in zip(divmod(question.result, TEN), (LEFT_TRAY, RIGHT_TRAY), strict=True):
            layout.label(digit, (tray + 18, TRAY_TOP - 4), key=("digit", tray))


def whole_tens(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """Whole tens come and go as single things do."""
    places, there, adding = layout.tray(ONLY_TRAY), question.left // TEN, question.sign == PLUS
    layout.tip = _("Count in tens: 10, 20, 30…")
    layout.lay(places[:there])
    yield layout.moment()

    def move(trial: Layout, given: int) -> str:
        for moved in range(given):
            if adding:
                trial.put(there + moved, trial.second, places[there + moved], trial.story.aside)
            else:
                trial.take(there - 1 - moved, trial.aside(moved))
        if given * TEN == question.right:
            return said(trial.sound, _("Yes! Those tens make {total}.").format(total=question.right))
        done = Sum(question.left, question.sign, given * TEN)
        return _("That was {done}. But our sum is {sum}.").format(done=done, sum=question)

    words = _("{sum}. How many tens come?") if adding else _("{sum}. How many tens go away?")
    hint = _bundles_for(question.right)
    yield layout.turn(words.format(sum=question), hint, move)


def last_frame(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """The full tens sleep, and the child works out the sum within ten that is left."""
    tens = sleeping_tens(question)
    within = Sum(question.left - TEN * tens, question.sign, question.right)
    layout.tip, places = _count_in_tens(), _lay_ones(layout, within.left)
    waiting = range(within.left, within.result)
    bundles = layout.tray(LEFT_TRAY)
    # The bundles are there from the start, but cannot be counted until the child has said how many they are.
    layout.put("blanket", sprite("hundred/props/blanket"), (LEFT_TRAY, TRAY_TOP))
    layout.put("snore", sprite("tales/props/snore"), (LEFT_TRAY + 16, TRAY_TOP - 8))
    for index in waiting:
        layout.put(("one", index), layout.second, layout.aside(within.result - 1 - index))
    yield layout.moment()
    words = _("Of the {whole}, the frame holds {ones}. How many tens sleep under the blanket?")
    yield _how_many_tens(layout, bundles, question.left, tens, words)

    def move(trial: Layout, given: int) -> str:
        for index in range(within.left, min(given, within.result)):
            trial.put(("one", index), trial.second, places[index])
        for index in range(given, within.left):
            trial.take(("one", index), trial.aside(within.left - 1 - index))
        trial.ring(places[max(within.left, within.result) : given])
        if given == within.result:
            return said(_("Yes!"), f"{within.solved}.", _("The full tens sleep."))
        done = Sum(within.left, within.sign, abs(given - within.left))
        return _("That was {done}. But our sum is {sum}.").format(done=done, sum=within)

    words = _("{sum} in the last frame. How many will be in it?").format(sum=within)
    yield layout.turn(words, _("Forget the tens for now. What is {sum}?").format(sum=within), move, within.line())
