"""The words and pictures of story problems. Any template fits any cast, and any numbers."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal

from content.files import Schema, read_toml
from content.i18n import _, language, ngettext
from content.sprites import PictureName

Slot = Literal["left", "right", "result"]  # in the story's equation
# A count that takes the form which follows "how many" and "some", in English and in Russian.
MANY = 5


class StoryType(StrEnum):
    """What happens, and which number is unknown."""

    JOIN_RESULT = "join-result"
    JOIN_CHANGE = "join-change"
    JOIN_START = "join-start"
    SEPARATE_RESULT = "separate-result"
    SEPARATE_CHANGE = "separate-change"
    SEPARATE_START = "separate-start"
    PARTS_WHOLE = "parts-whole"
    PARTS_PART = "parts-part"
    COMPARE_DIFFERENCE = "compare-difference"
    COMPARE_QUANTITY = "compare-quantity"
    COMPARE_REFERENT = "compare-referent"

    @property
    def action(self) -> str:
        return self.partition("-")[0]

    @property
    def unknown(self) -> str:
        return self.partition("-")[2]


class Template(Schema):
    type: StoryType
    sign: Literal["+", "−"]
    blank: Slot
    text: str
    ask_text: str
    # In the picture, from left to right: the hero's number, the one between, and the friend's or the last.
    pictured: tuple[Slot, Slot, Slot] = ("left", "right", "result")


class Word(str):
    """A name that a translation can decline, as in `{hero:genitive}`, from its language's `cases.toml`."""

    def __format__(self, case: str) -> str:
        return _cases(language())[case][self] if case else str(self)


class Cast(Schema):
    hero_text: str
    friend_text: str
    noun_forms: tuple[str, str]  # what is counted: one, and many
    hero: PictureName
    friend: PictureName
    thing: PictureName
    # How the hero comes by things and parts with them, and how to ask about each.
    gain_text: str
    gain_ask_text: str
    loss_text: str
    loss_ask_text: str
    # Only a type's first template is used. The others have a cart or a market, which a lesson's picture lacks.
    stays_at_home: bool = False

    @property
    def things(self) -> str:
        return ngettext(*self.noun_forms, MANY)

    def tell(self, words: str, left: int | None = None, right: int | None = None, result: int | None = None) -> str:
        """A template's words, translated and filled in. None is the number to find."""
        some, some_more = _("some {things}"), _("some more {things}")
        slots = {
            "hero": Word(_(self.hero_text)),
            "friend": Word(_(self.friend_text)),
            "things": self.things,
            "left": self._counted(left, "{count} {things}", some),
            "right": self._counted(right, "{count} {things}", some),
            "result": self._counted(result, "{count} {things}", some),
            "more": self._counted(right, _("{count} more {things}"), some_more),
            "gap": str(right),
        }
        own = {"gain": self.gain_text, "loss": self.loss_text}
        own |= {"gain_ask": self.gain_ask_text, "loss_ask": self.loss_ask_text}
        told = _(words).format(**slots, **{slot: _(text).format(**slots) for slot, text in own.items()})
        return re.sub(r"(^|\. )\w", lambda start: start[0].upper(), told)

    def _counted(self, count: int | None, known: str, unknown: str) -> str:
        if count is None:
            return unknown.format(things=self.things)
        return known.format(count=count, things=ngettext(*self.noun_forms, count))


@cache
def casts() -> dict[str, Cast]:
    return {name: Cast(**each) for name, each in read_toml("stories")["casts"].items()}


@lru_cache
def templates_of(story_type: StoryType) -> tuple[Template, ...]:
    return tuple(Template(**each) for each in read_toml("stories")["templates"] if each["type"] == story_type)


@lru_cache
def _cases(code: str) -> dict[str, dict[str, str]]:
    return read_toml(f"locales/{code}/cases")
