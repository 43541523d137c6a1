"""A new child picks a pig, and gives a name if they can."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from content.errors import Refusal
from content.i18n import _
from content.pigs import HATS, pig, pig_name
from trainer.store.learners import Learner
from trainer.store.names import clean_name
from trainer.ui.names import ROOMY, calling_name, told_apart
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import MOST_TILES, Item, menu
from trainer.ui.stage.pictures import draw_title, icon, narrate
from trainer.ui.stage.steps import DIRECTIONS, Choice, Done, Script, Step, neighbour

LONGEST_TYPED = 40
PIG = Box(8, 2.5, 10, 4)
FIELD = Box(20, 3, 42, 3)
BESIDE_THE_FIELD = Box(64, 2.5, 14, 4)
LETTERS_PER_ROW = 11


class TypeName(Step[str | None]):
    """By the keyboard, or on letter keys for the mouse and the arrows. It may be left empty. None is Escape."""

    takes_text = True

    def __init__(self) -> None:
        self.speech, self._name = _("What is your name? If you can't write it yet, just go on."), ""
        # Translators: the letters of your alphabet, for the keys on the screen.
        alphabet = _("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        self._keys = [
            Choice(letter, Box(2 + index % LETTERS_PER_ROW * 7, 7 + index // LETTERS_PER_ROW * 4, 6, 3), label=letter)
            for index, letter in enumerate(alphabet)
        ]
        self._keys += [
            Choice(" ", Box(2, 19, 27, 3), label=_("Space")),
            Choice("backspace", Box(37, 18.5, 13, 4), icon("erase")),
            Choice("ok", Box(58, 18.5, 20, 4), icon("next-small")),
        ]
        self._highlighted = len(self._keys) - 1

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, _("Hello!"))
        narrate(canvas, self.speech)
        canvas.sprite(PIG, pig(0, small=True))
        canvas.button(PIG, "say-again", _("Say it again"))
        canvas.field(FIELD, self._name, _("What is your name?"))
        keys = list(enumerate(self._keys))
        if canvas.is_page:  # its field brings up the device's own keyboard, with all of its letters
            keys = [(index, replace(key, box=BESIDE_THE_FIELD)) for index, key in keys[-1:]]
        shown = self._highlighted if canvas.shows_highlight or len(keys) == 1 else None
        for index, key in sorted(keys, key=lambda each: each[0] == shown):
            key.draw(canvas, index == shown)
            canvas.button(key.box, f"key-{index}")

    def fill_in(self, text: str) -> None:
        self._name, self._highlighted = "".join(filter(str.isprintable, text))[:LONGEST_TYPED], len(self._keys) - 1

    def press(self, key: str) -> Done[str | None] | None:
        if key in DIRECTIONS:
            self._highlighted = neighbour([each.box for each in self._keys], self._highlighted, key)
        elif key == "enter" or key.startswith("key-"):
            value = self._keys[self._highlighted if key == "enter" else int(key.removeprefix("key-"))].value
            # The keys show capitals, but a name has them only where a word starts.
            return self._take(value.lower() if self._name[-1:].strip() else value)
        elif key == "escape":
            return Done(None)
        else:
            self._highlighted = len(self._keys) - 1
            return self._take(key)
        return None

    def _take(self, key: str) -> Done[str | None] | None:
        if key == "backspace":
            self._name = self._name[:-1]
        elif len(key) == 1:
            self._name = (self._name + key)[:LONGEST_TYPED]
        elif key == "ok":
            try:
                return Done(self._name.strip() and clean_name(self._name))
            except Refusal as refusal:
                self._name = ""
                self.renew(str(refusal))
        return None


def newcomer(context: AppContext) -> Script[Learner | None]:
    """The child, who may turn out to be known already. None if they went back."""
    learners = context.services.store.learners
    name = yield from TypeName()
    if name is None:
        return None
    for known in (namesakes := (yield from retrying(partial(learners.named, name))) if name else []):
        if (yield from is_this_you(known, namesakes)):
            return known
    # One pig of each hat, so that the choice never rests on colour.
    free = yield from retrying(partial(learners.free_pigs, name))
    by_hat = {number % HATS: number for number in reversed(free)}
    offered = sorted(by_hat.values(), key=free.index)
    if not name:  # the child will be called after the pig, so pigs whose names are in use come last
        offered = yield from retrying(partial(sorted, offered, key=lambda each: len(learners.named(pig_name(each)))))
    items = [Item[int | None](each, pig(each), "" if name else pig_name(each)) for each in offered[:MOST_TILES]]
    title = calling_name(name) if name else _("Hello!")
    chosen = yield from menu(title, _("Pick your pig!"), items, on_escape=Done(None))
    if chosen is None:
        return None
    return (yield from retrying(partial(learners.add, name or pig_name(chosen), context.services.now(), pig=chosen)))


def is_this_you(child: Learner, among: Iterable[Learner]) -> Step[bool]:
    items = [Item(True, pig(child.pig), _("Yes, it's me")), Item(False, icon("no"), _("No"))]
    name = told_apart({child, *(each for each in among if each.id != child.id)}, ROOMY)[child.id]
    return menu(_("Hello!"), _("Is this you, {name}?").format(name=name), items, on_escape=Done(False))
