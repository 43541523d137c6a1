"""Toys in which the child acts a story out. A wrong number is played through, and the story does not come true."""

from collections.abc import Iterator

from content.i18n import N_, _
from content.sprites import Sprite
from lessons.questions import PLUS, Blank, Story
from lessons.strategies.explanation import said
from trainer.ui import colours
from trainer.ui.lessons.toys.layout import PITCH, KeyMove, Layout, Snapshot, in_line
from trainer.ui.stage.figures import Point

ONLY_ROW, UPPER_ROW, LOWER_ROW = 21, 18, 25


def story(layout: Layout, question: Story) -> Iterator[Snapshot | KeyMove]:
    return (_rows if question.type.action == "compare" else _happening)(layout, question)


def _verdict(is_true: bool) -> str:
    return _("Just as the story says!") if is_true else _("That is not what the story says.")


def _happening(layout: Layout, story: Story) -> Iterator[Snapshot | KeyMove]:
    """Things lie in a row, and then more come or some go."""
    equation, adds = story.equation, story.equation.sign == PLUS

    def play(trial: Layout, start: int, change: int) -> str:
        end, places = start + change, in_line(max(start, start + change), ONLY_ROW)
        trial.lay(places[:start])
        for index in range(start, end):
            trial.put(index, trial.second, places[index], trial.story.aside)
        for index in range(end, start):
            trial.take(index, trial.aside(index - end))
        is_true = (start, end) == (equation.left, equation.result)
        if equation.blank is Blank.RESULT:
            words = _("We add {number}.") if change > 0 else _("We take {number} away.")
            return said(words.format(number=abs(change)), _verdict(is_true))
        words = _("We had {start}, and now we have {end}.").format(start=start, end=end)
        return said(
            words, _verdict(True) if is_true else _("But the story ends with {end}.").format(end=equation.result)
        )

    if equation.blank is Blank.LEFT:
        layout.tip = _("Count those that were there first.") if adds else _("Count them all, the crossed ones too.")
        yield layout.moment()
        hint = _("Some came, so there were fewer at first.") if adds else _("Some went, so there were more at first.")
        yield layout.turn(
            _("How many shall we start with? Let's try it!"),
            hint,
            lambda trial, given: play(trial, given, equation.result - equation.left),
            f"? {equation.sign}{equation.right} → {equation.result}",
        )
        return
    layout.lay(in_line(equation.left, ONLY_ROW))
    yield layout.moment()
    if equation.blank is Blank.RESULT:
        layout.tip = _("Count them all together.") if adds else _("Count what is left.")
        hint = _("{number} came. Is that plus or minus?") if adds else _("{number} went. Is that plus or minus?")
        written = f"{equation.left} ?"
    else:
        layout.tip = _("Count only the ones that you added.") if adds else _("Count the crossed ones.")
        hint = _("We have {start}, and we need {end}. Up or down, and how far?")
        written = f"{equation.left} ? → {equation.result}"
    yield layout.turn(
        _("What happened? Shall we add, or take away? How many?"),
        hint.format(number=equation.right, start=equation.left, end=equation.result),
        lambda trial, given: play(trial, equation.left, given),
        written,
        label="{:+}",
    )


def _places(count: int, row: int) -> list[Point]:
    """The first place of each row is left to the backdrop, for its owner's face."""
    return [(x + PITCH, y) for x, y in in_line(count, row)]


def _lay_row(layout: Layout, count: int, row: int) -> None:
    picture, source = (layout.first, None) if row == UPPER_ROW else (layout.second, layout.story.aside)
    for index, place in enumerate(_places(count, row)):
        layout.put((row, index), picture, place, source)


def _pair_up(layout: Layout, upper: int, lower: int, pairs: int) -> None:
    """Ties the first `pairs` of the two rows together. A ring shows where one has no partner."""
    for index, (x, _y) in enumerate(_places(pairs, 0)):
        layout.put(("tie", index), Sprite.blank(2, 3, colours.INK), (x + 2, LOWER_ROW - 2))
    layout.ring([*_places(pairs, UPPER_ROW)[upper:], *_places(pairs, LOWER_ROW)[lower:]])


def _rows(layout: Layout, story: Story) -> Iterator[Snapshot | KeyMove]:
    """The hero's row above the friend's, matched one to one."""
    upper, gap, lower = (getattr(story.equation, place) for place in story.template.pictured)

    def match(trial: Layout, given: int) -> str:
        _pair_up(trial, upper, lower, given)
        if given == min(upper, lower):
            return _("Yes! The rest have no partner. They are the difference.")
        if given > min(upper, lower):
            return _("{given} is too many: there are not enough partners.").format(given=given)
        return _("{given} is too few: more can find a partner.").format(given=given)

    def try_a_row(trial: Layout, given: int) -> str:
        _lay_row(trial, given, LOWER_ROW)
        _pair_up(trial, upper, given, min(upper, given))
        more = N_("Now {friend} has {gap} more.") if given > upper else N_("Now {hero} has {gap} more.")
        told = story.cast.tell(more, right=abs(given - upper)) if given != upper else _("Now the rows are the same.")
        return said(told, _verdict(given == lower))

    # A phone shows only as much of the backdrop as the pieces span, and the faces there say whose row is whose.
    layout.put("faces", Sprite.blank(PITCH, PITCH), (0, UPPER_ROW))
    _lay_row(layout, upper, UPPER_ROW)
    if story.type.unknown == "difference":
        layout.tip = _("Count those that have no partner.")
        _lay_row(layout, lower, LOWER_ROW)
        yield layout.moment()
        hint = _("Count the shorter row. How many are there?")
        yield layout.turn(_("How many can find a partner in the other row?"), hint, match)
        return
    layout.tip = _("Count the bottom row.")
    yield layout.moment()
    comparison = story.setting.rpartition(". ")[2]
    words = said(comparison, _("How many go below?"))
    hint = _("The bottom row must be {gap} longer.") if lower > upper else _("The bottom row must be {gap} shorter.")
    yield layout.turn(words, hint.format(gap=gap), try_a_row)
