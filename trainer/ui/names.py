"""What a child is called on the children's screens: the first name, and just enough more to tell namesakes apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from content.files import read_toml
from trainer.store.learners import Learner
from trainer.store.names import name_key

# Long enough for a first name, and short enough to leave room for the sentence around it.
LONGEST_CALLING = 14
ROOMY = 40  # for a title, or for the voice
SHORTEST_CUT = 4  # of a first name, with its ellipsis

_CYRILLIC = re.compile("[а-яёіїєґ]", re.IGNORECASE)
# These put the family name first, and are short enough to be shown whole.
_EAST_ASIAN = "[\u3040-\u9fff\uac00-\ud7af]"  # compiled on first use, since so wide a range slows the start
# An initial or a number is what a grown-up has added to tell children apart.
_MARK = re.compile(r"([^\W\d]{1,2}\.)+|[^\W\d]|\S*[0-9]\S*|\(.*\)")
_HALF_A_NAME = frozenset({"عبد", "أبو", "ابو", "abd", "abdul", "abu"})


@lru_cache(maxsize=4096)
def split_name(name: str) -> tuple[str, str]:
    """The first name and the surname. Where there is no telling which is which, all of it counts as the first."""
    surname, comma, first = (part.strip() for part in name.partition(","))
    if comma and first and surname and not re.fullmatch(r"(jr|sr|i+|iv)\.?", first, re.IGNORECASE):
        return first, surname
    words = name.split()
    if (
        len(words) < 2
        or re.search(_EAST_ASIAN, name)
        or all(map(_MARK.fullmatch, words[1:]))
        or _MARK.fullmatch(words[0])
    ):
        return name, ""
    if _CYRILLIC.match(name):
        return _split_russian(words)
    if len(words[0]) > 2 and words[0].isupper() and words[-1].istitle():  # NOVAK Mia
        return " ".join(word for word in words if not word.isupper()), " ".join(filter(str.isupper, words))
    length = 1 + (words[0].casefold() in _HALF_A_NAME)
    return " ".join(words[:length]).rstrip(","), " ".join(words[length:])


@cache
def _russian() -> dict[str, tuple[str, ...]]:
    return {kind: tuple(words.split()) for kind, words in read_toml("locales/ru/names").items()}


def _split_russian(words: list[str]) -> tuple[str, str]:
    keys = [word.casefold().replace("ё", "е") for word in words]
    # How like a first name each is. Марина has a surname's ending, so the list is asked first.
    first, second = (
        1 if key in _russian()["first_names"] else -key.endswith(_russian()["surname_endings"]) for key in keys[:2]
    )
    patronymics = [key.endswith(_russian()["patronymic_endings"]) for key in keys[1:3]]
    if len(words) > 2 and patronymics[0]:
        return words[0], " ".join(words[2:])
    if second > first or (len(words) > 2 and patronymics[1] and second == first):
        return words[1], words[0]
    return (words[0], " ".join(words[1:])) if first > second else (" ".join(words), "")


def fit(called: str, width: int) -> str:
    """Cut short, but not at the end if that is what tells namesakes apart: `Alexa… N.`"""
    if cell_len(called) <= width:
        return called
    start, space, end = called.rpartition(" ")
    room = width - cell_len(space + end)
    if start and room >= SHORTEST_CUT:
        return f"{_cut(start, room)} {end}"
    return _cut(called, width)


def _cut(text: str, width: int) -> str:
    while text and cell_len(text) >= width:
        text = text[:-1]
    return text.rstrip() + "…"


def cell_len(text: str) -> int:
    """In a terminal's columns: an accent takes none, and a Chinese character two."""
    if text.isascii():
        return len(text)
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in spacing)


def calling_name(name: str, width: int = LONGEST_CALLING) -> str:
    """For a child who is alone on the screen."""
    return fit(split_name(name)[0], width)


def told_apart(children: Iterable[Learner], width: int = LONGEST_CALLING) -> dict[str, str]:
    """By id. No two are alike."""
    twins: dict[tuple[str, str | None], list[Learner]] = defaultdict(list)
    # Any further numbers go by the pigs, so that they are the same on every screen.
    for child in sorted(children, key=lambda child: (child.pig, child.id)):
        twins[_twin_key(child)].append(child)
    namesakes: dict[str, list[Learner]] = defaultdict(list)
    for child, *_others in twins.values():
        namesakes[_alike(calling_name(child.name, width))].append(child)
    marked = [
        (twin, fit(f"{name} {twin.number}", width) if twin.number and len(twins[_twin_key(child)]) > 1 else name)
        for group in namesakes.values()
        for child, name in _marked(group, width)
        for twin in twins[_twin_key(child)]
    ]
    counts, numbers = Counter(_alike(name) for _child, name in marked), Counter[str]()
    called, taken = {}, set(counts)
    for child, name in marked:
        called[child.id], first = name, split_name(child.name)[0]
        while counts[_alike(name)] > 1 and _alike(called[child.id]) in taken:
            numbers[_alike(first)] += 1
            called[child.id] = fit(f"{first} {numbers[_alike(first)]}", width)
        taken.add(_alike(called[child.id]))
    return called


def _twin_key(child: Learner) -> tuple[str, str | None]:
    """Those who share it have only their numbers to tell them apart."""
    return name_key(child.name), child.class_name


def _alike(name: str) -> str:
    return name_key(name).replace("ё", "е")


def _marked(namesakes: Sequence[Learner], width: int) -> Iterator[tuple[Learner, str]]:
    """Each with the first mark that fits and is nobody else's, if there is one."""
    marks = [_marks(child, width) if len(namesakes) > 1 else [] for child in namesakes]
    whole = Counter(mark for theirs in marks for mark in set(map(_alike, theirs)))
    for child, theirs in zip(namesakes, marks, strict=True):
        first = split_name(child.name)[0]
        # `Li.` must not be set beside `Li`.
        own = (
            mark for mark in theirs if whole[_alike(mark)] == 1 and not (mark[-1:] == "." and whole[_alike(mark[:-1])])
        )
        yield child, fit(f"{first} {next(own, '')}".strip(), width)


def _marks(child: Learner, width: int) -> list[str]:
    """The initial, the surname, ever more of the surname, the class. An empty one stands for having no surname."""
    first, rest = split_name(child.name)
    words = rest.split() or [""]
    whole = [word for word in reversed(words) if cell_len(f"{first} {word}") <= width or not word]
    starts = [f"{word[:length]}." for word in words[-1:] for length in range(1, len(word))]
    in_class = [f"({child.class_name.replace(' ', '')})"] if child.class_name else []
    marks = [*starts[:1], *whole, *starts[1:], *words[-1:], *in_class]
    return [mark for mark in marks if cell_len(mark) < width - min(SHORTEST_CUT, cell_len(first)) or not mark]
