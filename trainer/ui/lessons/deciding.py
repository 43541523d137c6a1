"""The step in which a child picks the key number of a strategy."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from content.i18n import _
from content.sprites import Sprite
from lessons.key_steps import MOST_TRIES, KeyStep
from lessons.questions import MINUS
from trainer.ui import colours
from trainer.ui.lessons.telling import ILLUSTRATION, Moving
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.keypad import key_name
from trainer.ui.stage.pictures import icon, numerals, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done

WORDS = Box(1, 17, WIDTH - 2, 1)
ROW = Box(0, 18.5, WIDTH, 4)
DONT_KNOW = ROW._replace(x=WIDTH - 10, width=9)
BACK_SECONDS = 0.6  # for the picture to come back from a wrong move


class Deciding(Choose[int | None]):
    """Enter alone is "I don't know", which gives None. After `MOST_TRIES`, the right number is framed."""

    def __init__(
        self,
        picture: Moving,
        step: KeyStep,
        words: str,
        written: str,
        tried: Sequence[int | None] = (),
        label: str = "{}",
        spots: Mapping[int, Box] = MappingProxyType({}),
    ) -> None:
        """`spots` are the places in the picture that stand for numbers."""
        self.key_step, self._picture, self._spots, self._typed = step, picture, spots, ""
        self._written, self._pointed = _in_numerals(written), len(tried) >= MOST_TRIES
        left = self._written.width + 3 if self._written else 1
        pitch = min(16, (DONT_KNOW.x - left - 1) // len(step.options))
        faded = set(step.options) - {step.expected} if self._pointed else set(tried)
        options = [
            Choice[int | None](
                number,
                ROW._replace(x=DONT_KNOW.x - 1 - pitch * (len(step.options) - place), width=pitch - 1),
                numerals(_written(label, number), colours.FELT if number in faded else colours.CREAM, small=True),
                speech=_written(label, number),
            )
            for place, number in enumerate(step.options)
        ]
        if self._pointed:
            words = _("Let's try {answer}. Pick it, and watch!").format(answer=_written(label, step.expected))
        else:
            options.append(Choice(None, DONT_KNOW, icon("shrug"), speech=key_name("dont-know")))
        first = step.options.index(step.expected) if self._pointed else len(options) - 1
        super().__init__(self._draw_backdrop, options, words, first)
        self.motion, self.previews = BACK_SECONDS, self._pointed

    def _draw_backdrop(self, canvas: Canvas) -> None:
        canvas.upright(ILLUSTRATION)
        self._picture(canvas, self.progress)
        canvas.sentence(WORDS, self.speech, colours.GOLD)
        canvas.spot(ILLUSTRATION, "say-again")
        for number, spot in self._spots.items():
            canvas.spot(spot, f"number-{number}")
        if self._written:
            canvas.sprite(ROW._replace(x=1, width=self._written.width), self._written)
            canvas.upright(ROW._replace(width=self._written.width + 2))

    def press(self, key: str) -> Done[int | None] | None:
        if key.startswith("number-"):
            return Done(int(key.removeprefix("number-")))
        if key == "help" and not self._pointed:
            return Done(None)
        if not key.isdigit():
            return super().press(key)
        offered = [str(abs(number)) for number in self.key_step.options]
        self._typed = self._typed + key if self._typed + key in offered else key
        exact = [place for place, number in enumerate(offered) if number == self._typed]
        if matching := exact or [place for place, number in enumerate(offered) if number.startswith(self._typed)][:1]:
            # Where −2 and +2 are both offered, the key goes from one to the other.
            self.highlighted = next((place for place in matching if place != self.highlighted), matching[0])
        else:
            self.renew(_("{number} is not here. Pick one of these numbers.").format(number=key))
        return None


def _written(label: str, number: int) -> str:
    return label.format(number).replace("-", MINUS)


def _in_numerals(written: str) -> Sprite | None:
    """In gold, to tell it from the options beside it."""
    box = Sprite.blank(5, 5, colours.CREAM)
    parts = [box if word == "?" else numerals(word, colours.GOLD, small=True) for word in written.split()]
    return side_by_side(*parts) if parts else None
