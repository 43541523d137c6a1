"""Children find themselves by their pig and their name."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from math import inf
from typing import TypeVar

from content.i18n import N_, _
from content.pigs import pig
from content.sprites import Sprite, sprite
from trainer.store.learners import Learner, classes_of
from trainer.store.names import name_key, sort_key
from trainer.ui import colours
from trainer.ui.names import ROOMY, told_apart
from trainer.ui.stage.canvas import WIDTH, Box, Canvas, Plate
from trainer.ui.stage.menus import BODY, LOWER_HALF
from trainer.ui.stage.pictures import draw_title, icon, narrate, numerals, plaque
from trainer.ui.stage.steps import Choice, Choose, Done, Script, spread

T = TypeVar("T")

LARGE_PLACES, SMALL_PLACES = 8, 32
LOOK_SECONDS = 3
GROWN_UPS = Box(WIDTH - 17, 0, 16, 1)


class Other(Enum):
    """What can be picked on the grid besides a child."""

    NEW = auto()
    GO = auto()
    START = auto()
    MORE = auto()
    GROWN_UPS = auto()
    BACK = auto()
    OUTDATED = auto()  # nothing was picked, since the children to pick from have changed


LABELS = {Other.NEW: N_("I'm new"), Other.GO: N_("Go on"), Other.START: N_("Start"), Other.MORE: N_("More")}

Entry = Learner | str | Other  # a string is a class's name, and empty for the children in none


@dataclass(frozen=True)
class NameTile(Choice[T]):
    in_full: tuple[Sprite, str] | None = None  # for a page, which has room for the large pig and the whole name

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        picture, label = self.in_full if canvas.is_page and self.in_full else (self.picture, self.label)
        canvas.plate(Plate(self.box, picture, label, highlighted))


@dataclass(frozen=True)
class Nameplate(NameTile[T]):
    """A small pig over a name, for when many must fit."""

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if canvas.is_page:
            super().draw(canvas, highlighted)
            return
        label = self.box.rows(self.box.height - 1)
        if not self.picture:  # or it would not look like a button
            canvas.fill(label, colours.BUTTON)
        if highlighted:
            canvas.fill(self.box, colours.BUTTON)
            canvas.fill(label, colours.GOLD)
        if self.picture:
            canvas.sprite(self.box.rows(0, 4), self.picture)
        text = f"▶{self.label}" if highlighted and len(self.label) < self.box.width else self.label
        canvas.text(label, text, colours.INK if highlighted else colours.CREAM, bold=highlighted)


def pick_child(
    children: Sequence[Learner],
    sentence: str,
    last_tile: Other | None,
    *,
    grown_ups: bool = False,
    ticked: Collection[str] = (),
    start_at: Learner | Other | None = None,
    is_outdated: Callable[[], bool] | None = None,
) -> Script[Learner | Other]:
    """When there are more than fit, by class first. Escape gives `Other.BACK`."""
    pick = partial(
        _pick, last_tile=last_tile, grown_ups=grown_ups, ticked=ticked, start_at=start_at, is_outdated=is_outdated
    )
    classes = classes_of(children)
    by_class = len(children) >= SMALL_PLACES and len(classes) > 1
    picked = yield from pick(classes, _("Pick your class!")) if by_class else pick(children, sentence)
    while isinstance(picked, str):
        classmates = [child for child in children if (child.class_name or "") == picked]
        # A newcomer is in no class, so must not seem to join this one.
        picked = yield from pick(classmates, sentence, last_tile=None if last_tile is Other.NEW else last_tile)
        if picked is Other.BACK:
            picked = yield from pick(classes, _("Pick your class!"))
    return picked


def _pick(
    entries: Sequence[Entry],
    sentence: str,
    last_tile: Other | None,
    grown_ups: bool,
    ticked: Collection[str],
    start_at: Entry | None,
    is_outdated: Callable[[], bool] | None,
) -> Script[Entry]:
    """A page at a time when there are more than fit."""
    extra = [last_tile] if last_tile else []
    children = [each for each in entries if isinstance(each, Learner)]
    small = len(entries) + len(extra) > LARGE_PLACES
    shown, said = told_apart(children, 9 if small else 15), told_apart(children, ROOMY)
    # The children come sorted by surname, which is not shown.
    entries = sorted(children, key=lambda child: sort_key(said[child.id])) or entries
    per_page = SMALL_PLACES - len(extra)
    if len(entries) > per_page:
        per_page, extra = per_page - 1, [*extra, Other.MORE]
    pages = [entries[start : start + per_page] for start in range(0, len(entries), per_page)] or [[]]
    page = next((number for number, listed in enumerate(pages) if start_at in listed), 0)
    while True:
        choices = _grid([*pages[page], *extra], ticked, small, shown, said)
        if grown_ups:
            choices.append(Nameplate(Other.GROWN_UPS, GROWN_UPS, label=_("Grown-ups")))
        highlighted = next((index for index, choice in enumerate(choices) if choice.value == start_at), 0)
        picked = yield from _Grid(sentence, choices, highlighted, entries, is_outdated)
        if picked is not Other.MORE:
            return picked
        page, start_at = (page + 1) % len(pages), None


class _Grid(Choose[Entry]):
    def __init__(
        self,
        sentence: str,
        choices: list[Choice[Entry]],
        highlighted: int,
        entries: Sequence[Entry],
        is_outdated: Callable[[], bool] | None,
    ) -> None:
        super().__init__(self._backdrop, choices, sentence, highlighted, on_escape=Done(Other.BACK))
        self._roomy = all(choice.box.y >= LOWER_HALF.y for choice in choices if choice.value is not Other.GROWN_UPS)
        self._namesakes = Counter(name_key(each.name) for each in entries if isinstance(each, Learner))
        self._is_outdated, self.look_every = is_outdated, LOOK_SECONDS if is_outdated else inf

    def look_again(self) -> Done[Entry] | None:
        return Done(Other.OUTDATED) if self._is_outdated and self._is_outdated() else None

    def _backdrop(self, canvas: Canvas) -> None:
        # Friends who wait for each other must not take this for the screen on which they pick their own pig.
        is_a_meeting = any(choice.value is Other.START for choice in self.choices)
        draw_title(canvas, _("With friends") if is_a_meeting else _("10 Pigs"))
        if self._roomy:
            if is_a_meeting:
                canvas.sprite(Box(0, 2, WIDTH, 8), icon("together"))
            else:
                _draw_banner(canvas)
            canvas.sentence(Box(1, 11, WIDTH - 2, 1), self.speech)
        else:
            narrate(canvas, self.speech)
        child = self.choices[self.highlighted].value
        if isinstance(child, Learner) and canvas.shows_highlight:
            # For a grown-up who helps a child to find their pig.
            twin = self._namesakes[name_key(child.name)] > 1 and child.class_name
            canvas.text(Box(1, 0, 33, 1), f"{child.name} ({child.class_name})" if twin else child.name, align="left")


def _draw_banner(canvas: Canvas) -> None:
    canvas.upright(Box(31, 2, 18, 8))
    canvas.upright(Box(0, 2, 31, 8), Box(49, 2, 31, 8), across=2)
    canvas.sprite(Box(32, 2, 16, 8), numerals(10, colours.GOLD), scale=2)
    for card, x in ((9, 0), (1, 15), (3, 49), (7, 64)):
        canvas.sprite(Box(x, 2, 16, 8), sprite(f"cards/{card}"))


def _with_tick(face: Sprite) -> Sprite:
    """A small pig would be hidden by it, and is framed."""
    tick = sprite("today/tick")
    if face.width < 2 * tick.width:
        return plaque(face.width + 2, face.height, colours.RIGHT, face)
    return face.paste(tick, face.width - tick.width, face.height - tick.height)


def _grid(
    entries: Sequence[Entry], ticked: Collection[str], small: bool, shown: Mapping[str, str], said: Mapping[str, str]
) -> list[Choice[Entry]]:
    if small:
        boxes = [Box(index % 8 * 10, 3 + index // 8 * 5, 10, 5) for index in range(len(entries))]
    else:
        boxes = spread(len(entries), LOWER_HALF if len(entries) <= 4 else BODY, 18, 9, min(4, len(entries)))
    kind = Nameplate[Entry] if small else NameTile[Entry]
    choices: list[Choice[Entry]] = []
    for entry, box in zip(entries, boxes, strict=True):
        if isinstance(entry, Learner):
            tick, name = "✓" * (entry.id in ticked), said[entry.id]
            face, large = (_with_tick(each) if tick else each for each in (pig(entry.pig, small), pig(entry.pig)))
            choices.append(kind(entry, box, face, tick + shown[entry.id], name, in_full=(large, tick + name)))
        elif isinstance(entry, str):
            # A mascot each, for a child who cannot read the class's name.
            choices.append(kind(entry, box, pig(len(choices), small), entry or _("Others")))
        else:
            picture = "more" if entry is Other.MORE else ("new" if entry is Other.NEW else "next") + "-small" * small
            choices.append(kind(entry, box, icon(picture), _(LABELS[entry])))
    return choices
