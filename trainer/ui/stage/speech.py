"""Turns what a screen says into what a voice can read: signs as words, and numerals that agree with their nouns."""

import re
from functools import cache

from content.files import Schema, read_toml
from content.i18n import N_, _, language

# Voices drop these, or spell out their Unicode names.
SIGNS = {
    "✓": N_("the tick"),
    "✗": N_("the cross"),
    "★": N_("star"),
    "☆": N_("empty star"),
    "→": N_("arrow"),
    "▶": N_("the arrow forward"),
    "◀": N_("the arrow back"),
    "↑": N_("the arrow up"),
    "↓": N_("the arrow down"),
    "←": N_("the arrow back"),
    "+": N_("plus"),
    "−": N_("minus"),
    "×": N_("times"),
    "=": N_("equals"),
}
_SIGN = re.compile(f" ?([{re.escape(''.join(SIGNS))}])")
# A question mark that stands for a number, as in "7 + ? = 10".
_BLANK = re.compile(r"(?<=[+−=→] )\?|\?(?= [+−=])")


def speakable(words: str) -> str:
    words = _BLANK.sub(lambda _found: _("how many"), words)
    words = _SIGN.sub(lambda found: f" {_(SIGNS[found[1]])} ", words)
    words = re.sub(r" +(?=[.,!?])", "", " ".join(words.split()))
    return _in_russian(words) if language() == "ru" else words


# A voice reads every numeral as masculine and nominative. Russian nouns show their gender in their endings.
_NUMERAL = re.compile(r"(?:\b([^\W\d]+) )?\b(\d+)\b(?=((?: [а-яё]+){0,2}))")
_ADJECTIVE = re.compile("(ая|яя|ую|ое|ые|ие|ых|их)$")


class Grammar(Schema):
    """`locales/ru/speech.toml`"""

    cases: dict[str, tuple[str, ...]]  # the numerals from 0 to 20, and then the tens to 100
    prepositions: dict[str, str]  # the case that each takes
    feminine: frozenset[str]  # though they end in a soft sign
    not_nouns: frozenset[str]  # though they end as one would


@cache
def _grammar() -> Grammar:
    return Grammar(**read_toml("locales/ru/speech"))


def _in_russian(words: str) -> str:
    def spelt(found: re.Match[str]) -> str:
        before, number = found[1] or "", int(found[2])
        noun = next((word for word in found[3].split() if not _ADJECTIVE.search(word)), "")
        noun = "" if noun in _grammar().not_nouns or len(noun) < 4 or noun.endswith("ся") else noun
        said = _declined(number, before.lower(), noun) or _with_gender(number, noun) or found[2]
        return f"{before} {said}".strip()

    return _NUMERAL.sub(spelt, words)


def _declined(number: int, preposition: str, noun: str) -> str | None:
    numerals = _grammar().cases.get(_grammar().prepositions.get(preposition, ""), ())
    if not numerals or number > 100:
        return None
    if number > 20:
        tens, ones = numerals[18 + number // 10], number % 10
        return f"{tens} {_declined(ones, preposition, noun)}" if ones else tens
    return "одной" if number == 1 and noun.endswith(("ы", "ки", "ке", "те")) else numerals[number]


def _with_gender(number: int, noun: str) -> str | None:
    if not noun or number % 100 in (11, 12):
        return None
    ending = "а" if noun in _grammar().feminine else noun[-1]
    forms = {1: {"ая": "одна", "ую": "одну", "оеё": "одно"}, 2: {"ыи": "две"}}.get(number % 10, {})
    word = next((word for endings, word in forms.items() if ending in endings), None)
    return word and f"{number - number % 10 or ''} {word}".strip()
