"""The canvas that records a step for a page. It keeps sentences and buttons as such, so that the page can move them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from content.i18n import _
from content.sprites import Colour, Sprite
from trainer.ui import colours
from trainer.ui.browser.sprites import SentSprites
from trainer.ui.stage.canvas import HEIGHT, NARRATION, SCREEN, WIDTH, Align, Box, Canvas, Plate, Seat

# What the page paints, as JSON. A place is its left, top, width and height, in pixels of the 80×48 screen.
PageView = dict[str, Any]


class Mark(NamedTuple):
    kind: str  # "fill", "panel", "frame", "sprite" or "flying"
    box: Box
    look: Colour | Sprite


class Label(NamedTuple):
    place: Box
    text: str
    colour: Colour
    paper: Colour | None
    align: Align
    bold: bool


class Sentence(NamedTuple):
    words: str
    colour: Colour
    paper: Colour | None
    align: Align


class Button(NamedTuple):
    box: Box
    key: str
    name: str | None  # None for a spot


class Drawing(Canvas):
    is_page = True

    def __init__(self, shows_highlight: bool = True) -> None:
        self.shows_highlight = shows_highlight
        self.marks: list[Mark] = []
        self.labels: list[Label] = []
        self.sentences: dict[Box, Sentence] = {}
        self.buttons: list[Button] = []
        self.plates: dict[Box, Plate] = {}
        self._upper: list[Sequence[Box]] = []
        self._lower: list[Sequence[Box]] = []
        self._bar: dict[str, Any] = {}
        self._field: dict[str, Any] | None = None
        self._pointer: tuple[str, Sprite] | None = None
        self._felt, self._description = colours.FELT, ""

    def fill(self, box: Box, colour: Colour) -> None:
        if box == SCREEN:
            self._felt = colour
        elif box.bottom > NARRATION.bottom:  # the page keeps the rows above clear by itself
            self._cover(Mark("fill", box, colour))

    def panel(self, box: Box, colour: Colour) -> None:
        self._cover(Mark("panel", box, colour))

    def frame(self, box: Box, colour: Colour) -> None:
        self.marks.append(Mark("frame", box, colour))

    def sprite(self, box: Box, sprite: Sprite, scale: float = 1) -> None:
        (x, y), width, height = box.centre, sprite.width * scale, sprite.height * scale / 2
        self.marks.append(Mark("sprite", Box(x - width / 2, y - height / 2, width, height), sprite))

    def flying(self, box: Box, sprite: Sprite) -> None:
        self.sprite(box, sprite)
        self.marks[-1] = self.marks[-1]._replace(kind="flying")

    def text(
        self, box: Box, text: str, colour: Colour = colours.CREAM, align: Align = "centre", bold: bool = False
    ) -> None:
        if box.y < NARRATION.y:
            self._bar["note"] = text
        elif text:
            # A strip of colour behind a label must grow with it, where a phone's letters are too large for it.
            strips = (mark.look for mark in self.marks[-1:] if mark.box == box and isinstance(mark.look, str))
            self.labels.append(Label(box, text, colour, next(strips, None), align, bold))

    def sentence(
        self, box: Box, words: str, colour: Colour = colours.CREAM, paper: Colour | None = None, align: Align = "centre"
    ) -> None:
        self.sentences[box] = Sentence(words, colour, paper, align)

    def describe(self, words: str) -> None:
        self._description = words

    def title(self, title: str, done: int = 0, total: int = 0) -> None:
        self._bar = {"title": title}
        if total:
            name = _("{done} of {total}").format(done=done, total=total)
            self._bar["progress"] = {"done": done, "total": total, "name": name}

    def seats(self, seats: Sequence[Seat]) -> None:
        self._bar = {"seats": [seat._asdict() for seat in seats]}

    def field(self, box: Box, text: str, name: str) -> None:
        self._field = {"place": _place(box), "text": text, "name": name}

    def button(self, box: Box, key: str, name: str = "") -> None:
        self.buttons.append(Button(box, key, name))

    def spot(self, box: Box, key: str) -> None:
        self.buttons.append(Button(box, key, None))

    def keys(self) -> list[str]:
        return list(dict.fromkeys(button.key for button in self.buttons if button.name is not None))

    def point_at(self, key: str, pointer: Sprite) -> None:
        self._pointer = key, pointer

    def upright(self, *parts: Box, across: int = 1) -> None:
        for rows in (self._upper, self._lower):
            rows[:] = [row for row in rows if not any(_holds(old, *new.centre) for old in row for new in parts)]
        for start in range(0, len(parts), across):
            is_lower = across == 1 and parts[start].y >= HEIGHT / 2
            (self._lower if is_lower else self._upper).append(parts[start : start + across])

    def plate(self, plate: Plate) -> None:
        self.plates[plate.box] = plate

    def view(self, sprites: SentSprites) -> PageView:
        for box in [box for box in self.plates if all(button.box != box for button in self.buttons)]:
            super().plate(self.plates.pop(box))  # with no button, it is only a picture
        sentences = sorted(self.sentences.items(), key=lambda each: each[0].y)
        (upper, lower), extent = self._in_use(self._upper, self._lower), self._extent()
        if extent and not (upper or lower):
            upper = [[extent]]
        landscape = self._landscape([part for row in upper for part in row])
        return {
            "felt": self._felt,
            "bar": self._bar,
            "description": self._description,
            # A sentence of one row would be small in its place, so it gets none, and is set above the picture.
            "sentences": [
                {"place": None if box.height <= 1 or box.y == NARRATION.y else _place(box), **sentence._asdict()}
                for box, sentence in sentences
            ],
            "marks": [
                [kind, look if isinstance(look, str) else sprites.number(look), *_place(box)]
                for kind, box, look in self.marks
            ],
            "labels": [label._asdict() | {"place": _place(label.place)} for label in self.labels],
            "buttons": self._described_buttons(sprites),
            "field": self._field,
            "pointer": self._pointer and {"key": self._pointer[0], "picture": sprites.number(self._pointer[1])},
            "parts": {"upper": _places(upper), "lower": _places(lower)},
            "landscape": landscape and _place(landscape),
            "extent": extent and _place(extent),
        }

    def _cover(self, mark: Mark) -> None:
        """Labels are text above the page's picture, so those that a terminal would paint over must go."""
        self.marks.append(mark)
        self.labels = [label for label in self.labels if not _holds(mark.box, *label.place.centre)]

    def _described_buttons(self, sprites: SentSprites) -> list[dict[str, Any]]:
        # Of several boxes with one key, one is the button and the others only take taps.
        chief = {each.key: each for each in sorted(self.buttons, key=lambda each: each.box in self.plates)}
        described = []
        for button in self.buttons:
            plate = self.plates.get(button.box)
            entry = dict(_described(button, plate, button is chief[button.key]))
            if entry.get("name") == "":
                entry["name"] = _name_of(button.key)
            if plate and not button.key.isdigit():
                entry["picture"] = plate.picture and sprites.number(plate.picture)
            described.append(entry)
        return described

    def _in_use(self, *stacks: list[Sequence[Box]]) -> list[list[Sequence[Box]]]:
        """Drops each row of parts in which nothing is drawn, or whose place a keypad has taken."""
        digits = [button.box.centre for button in self.buttons if button.key.isdigit()]
        # Confetti and bands of background do not count.
        shown = [mark.box for mark in self.marks if 1 < mark.box.width < (WIDTH if mark.kind == "fill" else inf)]
        shown += [label.place for label in self.labels]

        def is_used(part: Box) -> bool:
            if any(_holds(part, x, y) for x, y in digits):
                return False
            centre = part.centre
            return any(_holds(part, *box.centre) or _holds(box, *centre) for box in shown)

        return [[row for row in rows if any(map(is_used, row))] for rows in stacks]

    def _landscape(self, parts: list[Box]) -> Box | None:
        """A backdrop of the screen's whole width behind all of these. A phone continues its sky and its ground."""
        wide = (mark.box for mark in self.marks if mark.box.width >= WIDTH and mark.look != self._felt)
        return next((box for box in wide if parts and all(_holds(box, *part.centre) for part in parts)), None)

    def _extent(self) -> Box | None:
        """What the picture takes up, without its plates and its confetti."""
        boxes = [mark.box for mark in self.marks if mark.box.width > 1] + [label.place for label in self.labels]
        if not boxes:
            return None
        # A digit in type is a little wider than its pixels.
        left, right = max(0, min(box.x for box in boxes) - 1), min(WIDTH, max(box.right for box in boxes) + 1)
        top, bottom = max(1, min(box.y for box in boxes)), min(HEIGHT - 1, max(box.bottom for box in boxes))
        return Box(left, top, right - left, bottom - top)


# A whole school sees the same few keys and places, in every picture of every motion.
@lru_cache(maxsize=1024)
def _described(button: Button, plate: Plate | None, is_chief: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"key": button.key, "place": _place(button.box)}
    if plate or (is_chief and button.name is not None):
        entry["name"] = _with_label(button.name or "", plate.label if plate else "")
    if plate:
        entry |= {"shape": _shape(button, plate), "paper": plate.paper, "highlighted": plate.highlighted}
        entry["label"] = button.key if button.key.isdigit() else plate.label
    return entry


def _shape(button: Button, plate: Plate) -> str:
    if button.box.y < NARRATION.y:
        return "bar"
    if button.key.isdigit():
        return "digit"
    is_tall = plate.picture and button.box.height * 2 >= min(plate.picture.height + 2, button.box.width)
    return "tile" if is_tall and (plate.label or button.box.height >= 6) else "key"


def _with_label(name: str, label: str) -> str:
    """Someone who steers by voice says the words that they see, so a button's name must hold them."""
    in_name, in_label = (" ".join(re.findall(r"\w+", each.casefold())) for each in (name, label))
    return name if name and in_label in in_name else f"{name} {label}".strip()


def _name_of(key: str) -> str:
    return {"left": _("Previous"), "right": _("Next")}.get(key) or _("Go on")


def _holds(box: Box, x: float, y: float) -> bool:
    return box.x < x < box.x + box.width and box.y < y < box.y + box.height


def _places(rows: list[Sequence[Box]]) -> list[list[list[float]]]:
    return [[_place(part) for part in row] for row in rows]


@lru_cache(maxsize=4096)
def _place(box: Box) -> list[float]:
    return [round(box.x, 1), round(box.y * 2, 1), round(box.width, 1), round(box.height * 2, 1)]
