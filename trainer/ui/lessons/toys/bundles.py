"""Toys to 100 with bundles of ten in one frame, and loose ones in another. A story's first thing is the bundle."""

from collections.abc import Iterator

from content.i18n import _
from content.sprites import sprite
from lessons.key_steps import sleeping_tens
from lessons.questions import PLUS, TEN, Sum
from lessons.strategies.explanation import said
from trainer.ui.lessons.toys.layout import LEFT_TRAY, ONLY_TRAY, RIGHT_TRAY, KeyMove, Layout, Snapshot
from trainer.ui.lessons.toys.parts import two_parts
from trainer.ui.stage.figures import Point

LOOSE_PITCH = 12, 8


def _count_in_tens() -> str:
    return _("Count the bundles in tens, and then go on in ones.")


def _bundles_for(number: int) -> str:
    return _("Count in tens: 10, 20, 30… How many tens make {number}?").format(number=number)


def _lay_ones(layout: Layout, count: int) -> list[Point]:
    places = layout.tray(RIGHT_TRAY)
    for index, place in enumerate(places[:count]):
        layout.put(("one", index), layout.second, place)
    return places


def _how_many_tens(layout: Layout, whole: int, tens: int, words: str) -> KeyMove:
    """Each ten that the child names is tied into a bundle. One too many leaves an empty ring."""
    places, ones = layout.tray(LEFT_TRAY), whole - TEN * tens

    def move(trial: Layout, given: int) -> str:
        for index, place in enumerate(places[: min(given, tens)]):
            trial.put(index, trial.first, place, trial.story.aside)
        trial.ring(places[tens:given])
        if ones:
            return two_parts(TEN * given, ones, whole)
        verdict = _("Yes! Those tens make {total}.") if given == tens else _("Those make {total}, not {whole}.")
        return verdict.format(total=TEN * given, whole=whole)

    hint = _bundles_for(TEN * tens)
    return layout.turn(words.format(whole=whole, ones=ones), hint, move, whole)


def tens_and_ones(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """A number is taken apart into its tens and its ones, or put together from them."""
    start = max(question.shown)
    tens, ones = divmod(start, TEN)
    layout.tip, places = _count_in_tens(), _lay_ones(layout, ones)
    layout.tray(LEFT_TRAY)
    (x, y), (across, down) = layout.story.aside, LOOSE_PITCH
    for index in range(tens):
        layout.put(index, layout.token("hundred/props/loose-ten"), (x + index % 5 * across, y + index // 5 * down))
    yield layout.moment()
    yield _how_many_tens(layout, start, tens, _("How many bundles of ten can you tie from {whole}?"))
    moved = min(question.shown)
    if question.sign == PLUS:
        for index, place in enumerate(places[:moved]):
            layout.put(("one", index), layout.second, place, layout.story.aside)
        yield layout.moment(said(layout.sound, _("Add {number} more.").format(number=moved)).strip())
    elif moved < TEN:
        for index in range(ones):
            layout.take(("one", index), layout.aside(index))
        yield layout.moment(_("Take away the loose ones."))
    else:
        for index in range(tens):
            layout.take(index, layout.aside(index))
        yield layout.moment(_("Take away all the bundles."))


def whole_tens(layout: Layout, question: Sum) -> Iterator[Snapshot | KeyMove]:
    """Whole tens come and go as single things do."""
    places, there, adding = layout.tray(ONLY_TRAY), question.left // TEN, question.sign == PLUS
    layout.tip = _("Each bundle is a ten.")
    layout.lay(places[:there])
    yield layout.moment()

    def move(trial: Layout, given: int) -> str:
        for moved in range(given):
            if adding:
                trial.put(there + moved, trial.second, places[there + moved], trial.story.aside)
            else:
                trial.take(there - 1 - moved, trial.aside(moved))
        if given * TEN == question.right:
            return said(trial.sound, _("Yes! Those tens make {total}.").format(total=question.right)).strip()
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
    layout.tray(LEFT_TRAY)
    for index in waiting:
        layout.put(("one", index), layout.second, layout.aside(within.result - 1 - index))
    yield layout.moment()
    words = _("{ones} of the {whole} are awake. How many bundles of ten are asleep?")
    yield _how_many_tens(layout, question.left, tens, words)
    layout.put("snore", sprite("tales/props/snore"), (LEFT_TRAY + 16, 9))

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

    words = _("Only the last frame: {sum}. How many will be in it?").format(sum=within)
    yield layout.turn(words, _("Forget the tens for now. What is {sum}?").format(sum=within), move, within.line())
