"""Questions, numbers and flags, as people and programs spell them."""

import re
import unicodedata
from functools import lru_cache

from content.errors import Refusal
from content.i18n import _
from content.stories import StoryType
from lessons.questions import MINUS, Count, Question, Rule, RuleTurn, Story, Sum, Turned, read_logged
from trainer.imports.sheets import quoted

YES = frozenset({"1", "1.0", "true", "t", "yes", "y", "да", "истина"})
NO = frozenset({"0", "0.0", "false", "f", "no", "n", "нет", "ложь"})
NOTHING = frozenset({"", "-", "?", "na", "n/a", "nan", "null", "none"})
NOT_KNOWING = frozenset({"i don't know", "don't know", "не знаю"})

_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒➖", "-") | dict.fromkeys("□☐▢⬜", "?") | {"➕": "+", "’": "'"})
_TOKEN = r"[0-9]{1,4}|[?+=-]"
# The result's own blank may be written or left out, at either end.
_OPEN_END = re.compile(r"^(\? )?= | =( \?)?$")
# A code page without the arrow saves a question mark in its place.
_RULE_TURN = re.compile(r"([0-9]{1,3}) ?(?:→|->|\?) ?\?")
_COUNT = re.compile(r"([^\W\d_]+(?:[ -][^\W\d_]+){0,3}) ?= ?\?")
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0*)?")
_DURATION = re.compile(r"([0-9]*[.,]?[0-9]+(?:e[+-]?[0-9]{1,2})?) ?(?:(ms|мс)|s|secs?|seconds?|с|сек)?\.?")
_STOPWATCH = re.compile(r"(?:([0-9]{1,2}):)?([0-9]{1,2}):([0-9]{2}(?:\.[0-9]+)?)")


def plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).translate(_SIGNS).lower().split())


@lru_cache(maxsize=4096)
def read_question(cell: str, expected: str) -> Question:
    """`expected` matters only for a count, whose answer the question does not hold."""
    text = plain(cell)
    if turn := _RULE_TURN.fullmatch(text):
        return RuleTurn(Rule.FIRST_CARD, int(turn[1]))
    if count := _COUNT.fullmatch(text):
        if (number := read_given(expected)) is None or number < 0:
            raise Refusal(_("“{text}” needs its right answer in the column “expected”.").format(text=quoted(cell)))
        return Count(count[1], number)
    text = re.sub("plus|плюс", "+", re.sub("minus|минус", "-", re.sub(r"_+|\.{2,}|\[ ?\]|\bx\b", "?", text)))
    tokens = re.findall(_TOKEN, text)
    written = _OPEN_END.sub("", " ".join(tokens), count=1).replace("-", MINUS)
    if "".join(tokens) == text.replace(" ", "") and (question := read_logged(written, 0)):
        return question
    message = _("“{text}” is not a question such as 8 + 5, 9 − 4 or 7 + ? = 10.")
    raise Refusal(message.format(text=quoted(cell)))


@lru_cache(maxsize=4096)
def as_a_plain_sum(logged: str) -> str:
    """To recognise a row that was imported before. Earlier releases stored `10 = 7 + ?` as `7 + ? = 10`."""
    asked = read_logged(logged, 0)
    return str(asked.sum) if asked and asked.sum else logged


def as_story(question: Question, cell: str) -> Question:
    """Another program's column `story` may hold anything, so only what begins like a type is taken for one."""
    name = re.sub("[ _]+", "-", plain(cell))
    if not name.startswith(tuple(f"{each.action}-" for each in StoryType)):
        return question
    if name not in list(StoryType):
        message = _("“{text}” is not a type of story. The types are: {known}.")
        raise Refusal(message.format(text=quoted(cell), known=", ".join(StoryType)))
    if not isinstance(question, Sum | Turned):
        raise Refusal(_("a story's question must be its equation, such as 7 + ? = 10."))
    return Story(StoryType(name), question.sum)


@lru_cache(maxsize=4096)
def read_given(cell: str) -> int | None:
    text = plain(cell)
    if text in NOTHING or text in NOT_KNOWING:
        return None
    if found := _WHOLE.fullmatch(text):
        return int(found[1])
    raise Refusal(_("the answer “{text}” is not a whole number.").format(text=quoted(cell)))


@lru_cache(maxsize=16384)
def read_seconds(cell: str, in_milliseconds: bool = False) -> float | None:
    text = plain(cell[:40])
    if text in NOTHING:
        return None
    if found := _DURATION.fullmatch(text):
        return float(found[1].replace(",", ".")) / (1000 if in_milliseconds or found[2] else 1)
    if found := _STOPWATCH.fullmatch(text):
        return int(found[1] or 0) * 3600 + int(found[2]) * 60 + float(found[3])
    raise Refusal(_("“{text}” is not a number of seconds.").format(text=quoted(cell)))


@lru_cache(maxsize=64)
def read_flag(cell: str) -> bool:
    text = plain(cell)
    if text in YES or text in NO or text in NOTHING:
        return text in YES
    raise Refusal(_("“{text}” is neither yes nor no. Write 1 or 0.").format(text=quoted(cell)))
