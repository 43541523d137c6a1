"""A see-saw with a side of an equation on each end. It tips with whatever the child puts on."""

from collections.abc import Iterator
from functools import lru_cache

from content.i18n import _
from content.sprites import Sprite, palette, sprite
from lessons.questions import BLANK, MINUS, Balance, Turned
from trainer.ui.lessons.toys.layout import PITCH, KeyMove, Layout, Snapshot
from trainer.ui.stage.canvas import WIDTH
from trainer.ui.stage.figures import Point

LEFT, RIGHT = -1, 1
LEVEL, DROP, BRICK_HEIGHT = 27, 2, 3  # the plank's row, and how far an end goes down
SEAT = 5 * PITCH


def _art(name: str) -> Sprite:
    return sprite(f"stations/understanding/{name}")


@lru_cache
def _plank(heavy: int) -> Sprite:
    """Two flat seats, joined by a slope."""
    plank = Sprite.blank(WIDTH, 2 * DROP + 2)
    grain = Sprite(((palette()["m"],), (palette()["M"],)))
    for x in range(1, WIDTH - 1):
        along = max(-1, min(1, (x + 0.5 - WIDTH / 2) / (WIDTH / 2 - SEAT - 1)))
        plank = plank.paste(grain, x, DROP + round(heavy * along * DROP))
    return Sprite(plank.rows)


def _load(layout: Layout, bricks: dict[int, list[str]]) -> int:
    """Lays out each side's bricks, and returns the heavier side, or 0. A missing brick weighs nothing."""
    left, right = (sum(each != "missing-brick" for each in bricks[side]) for side in (LEFT, RIGHT))
    heavy = (right > left) - (right < left)
    layout.pieces = {key: piece for key, piece in layout.pieces.items() if key == "label"}
    layout.put("pivot", _art("pivot"), (WIDTH // 2 - 4, LEVEL + 1))
    layout.put("plank", _plank(heavy), (0, LEVEL - DROP))
    for side, names in bricks.items():
        x, y = 2 if side == LEFT else WIDTH - 1 - SEAT, LEVEL + side * heavy * DROP - BRICK_HEIGHT
        for index, name in enumerate(names):
            place = x + index % 5 * PITCH, y - index // 5 * BRICK_HEIGHT
            layout.put((side, index), _art(name), place, (place[0], -BRICK_HEIGHT) if name == "new-brick" else None)
    if not heavy:
        layout.put("equals", _art("equals"), (WIDTH // 2 - 5, 11))
    return heavy


def _over(side: int) -> Point:
    return WIDTH // 2 + side * 14, 13


def seesaw(layout: Layout, question: Turned | Balance) -> Iterator[Snapshot | KeyMove]:
    (known, total), takes = question.sum.shown, question.sum.sign == MINUS
    open_side = LEFT if BLANK in question.sides[0] else RIGHT
    full, some = ["brick"] * total, ["brick"] * known
    layout.tip = _("Count the empty places.") if takes else _("Count only the ones that you added.")
    if isinstance(question, Balance):
        full[question.full_side.left :] = ["other-brick"] * question.full_side.right
    _load(layout, {-open_side: full, open_side: some})
    yield layout.moment()

    def count(trial: Layout, given: int) -> str:
        counted = ["counted-brick"] * min(given, total) + full[given:] + ["missing-brick"] * (given - total)
        _load(trial, {-open_side: counted, open_side: some})
        trial.label(given, _over(-open_side))
        if given == total:
            return _("Yes! This side is {total}. The other side must be {total} too.").format(total=total)
        words = _("{given} leaves some of them out.") if given < total else _("There are not as many as {given}.")
        return words.format(given=given)

    def level(trial: Layout, given: int) -> str:
        changed = some[given:] + ["missing-brick"] * given if takes else some + ["new-brick"] * given
        heavy = _load(trial, {-open_side: full, open_side: changed})
        if not heavy:
            trial.label(total, _over(-open_side))
            trial.label(total, _over(open_side), key="other label")
            return _("It is level! {total} is the same as {total}.").format(total=total)
        more, less = _("Bump! {now} is more than {total}."), _("Bump! {now} is less than {total}.")
        return (more if heavy == open_side else less).format(now=known - given if takes else known + given, total=total)

    if isinstance(question, Balance):
        hint = _("Count all the bricks on the heavy side. How many are there?")
        yield layout.turn(_("How many bricks are on the heavy side?"), hint, count)
        _load(layout, {-open_side: full, open_side: some})
    if takes:
        words = _("How many must come off to make it level?")
        hint = _("The heavy side has {known}, and must keep only {total}. How many come off?")
    else:
        words = _("How many more will make it level?")
        hint = _("The light side has {known}, and it needs {total}. How many more is that?")
    yield layout.turn(words, hint.format(known=known, total=total), level)
