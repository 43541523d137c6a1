"""What a column holds, told by its values alone."""

import re
from collections.abc import Sequence

from content.headings import any_word
from trainer.imports.cells import NO, YES, plain
from trainer.imports.people import id_key

_PUPIL = re.compile(rf"(?<![^\W\d_]){any_word('pupil')}(?![^\W\d_])|^s$")
_ADULT = re.compile(rf"{any_word('adult')}|^t$")
_CLASS_WORD = any_word("class")
_YEAR = re.compile(rf"({_CLASS_WORD} ?)?((1[0-2]|0?[0-9])(\.0)?|[kr]|{any_word('year')})( ?{_CLASS_WORD})?")
_CLASS = re.compile(
    rf"(({_CLASS_WORD}|year|grade) ?)?(1[0-2]|0?[0-9][o°]?|[kr](?=.)|cp|c[em][12])"
    rf"\W{{0,2}}[^\W\d_]\W?( ?{_CLASS_WORD})?"
)
_PARTICLES = re.compile(rf"({any_word('particle')}( |$))+")
_LOGIN = re.compile(r"[^\W\d_]+[._][^\W\d_]{2,}[0-9]*|[a-z]{3,}[0-9]+|[A-Z][a-z]{2,}[A-Z][a-z]+[0-9]*")
_ID = re.compile(r"[0-9]{4,9}(\.0)?|[^\W\d_]{1,3}[-/_]?[0-9]{3,12}[^\W\d_]?|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_YEAR_OR_DATE = re.compile(r"(19|20)[0-9]{2}([01][0-9][0-3][0-9])?|[0-3][0-9][0-3][0-9]20[0-9]{2}")
_NAME_WORD = re.compile(r"[^\W\d_]+(['’.-][^\W\d_]+)*[.,]?")


def is_pupil(role: str) -> bool:
    """A student teacher is none, nor is a pupil's parent."""
    return not role or bool(_PUPIL.search(plain(role)) and not _ADULT.search(plain(role)))


def is_role(cell: str) -> bool:
    return len(cell) < 60 and "@" not in cell and bool(_PUPIL.search(plain(cell)) or _ADULT.search(plain(cell)))


def are_roles(cells: Sequence[str]) -> bool:
    """Some must be pupils: a column of only `Mother`, `Father` and `Child minder` names each child's contact."""
    words = [cell for cell in cells if len(cell) > 1 and len(cell.split()) <= 3 and is_role(cell)]
    return _most(len(words), cells) and any(_PUPIL.fullmatch(part) for cell in words for part in plain(cell).split("/"))


def are_classes(cells: Sequence[str]) -> bool:
    return _most(sum(bool(_CLASS.fullmatch(plain(cell[:40]))) for cell in cells), cells)


def are_years(cells: Sequence[str]) -> bool:
    return _most(sum(bool(_YEAR.fullmatch(plain(cell[:40]))) for cell in cells), cells)


def are_letters(cells: Sequence[str]) -> bool:
    return bool(cells) and all(len(cell) == 1 and cell.isalpha() for cell in cells)


def are_class_letters(cells: Sequence[str]) -> bool:
    """Classes are lettered from A, unlike sexes or yes and no."""
    return are_letters(cells) and not {"a", "а"}.isdisjoint(map(plain, cells))


def are_groups(cells: Sequence[str]) -> bool:
    """A few values, each shared by several children, such as `Owls` and `Foxes`."""
    names = set(map(plain, cells))
    worded = all(len(name) > 1 and re.search(r"[^\W\d]", name) and not is_role(name) for name in names)
    return worded and 2 <= len(names) <= len(cells) / 2 and names.isdisjoint(YES | NO)


def are_ids(cells: Sequence[str]) -> bool:
    """All different, and shaped like ids. Shorter numbers may be marks, and longer ones are telephones."""
    return (
        bool(cells)
        and all(_ID.fullmatch(cell.lower()) for cell in cells)
        and not all(_YEAR_OR_DATE.fullmatch(cell) for cell in cells)
        and len(set(map(id_key, cells))) == len(cells)
    )


def are_full_names(cells: Sequence[str]) -> bool:
    def is_full_name(words: list[str]) -> bool:
        return 2 <= len(words) <= 5 and words[0][0].isupper() and all(map(_NAME_WORD.fullmatch, words))

    return _most(sum(len(cell) < 60 and is_full_name(cell.split()) for cell in cells), cells)


def are_name_words(cells: Sequence[str]) -> bool:
    """Whole names or parts of them."""

    def is_name(words: list[str]) -> bool:
        return len(words) <= 5 and words[-1][0].isupper() and all(map(_NAME_WORD.fullmatch, words))

    return _most(sum(1 < len(cell) < 60 and is_name(cell.split()) and not is_role(cell) for cell in cells), cells)


def is_particle(cell: str) -> bool:
    return len(cell) < 20 and bool(_PARTICLES.fullmatch(plain(cell)))


def are_one_word(cells: Sequence[str]) -> bool:
    """`van der Meer` counts as one word."""
    return _most(sum(all(map(is_particle, cell.split()[:-1])) for cell in cells), cells)


def are_logins(cells: Sequence[str]) -> bool:
    """Such as `mia.novak`, `mnovak2` or `NovakMia`. `kid1` and `kid2` are a school's codes in place of names."""
    stems = {cell.rstrip("0123456789") for cell in cells}
    coded = 2 * len(stems) <= len(set(cells))
    return not coded and _most(sum(bool(_LOGIN.fullmatch(cell[:80])) for cell in cells), cells)


def hold_first_names(names: Sequence[str], firsts: Sequence[str]) -> bool:
    """Whether at least half of the names contain the first name in their row."""
    pairs = [(plain(name).replace(",", " "), plain(first)) for name, first in zip(names, firsts, strict=True)]
    held = [first.split()[0] in name.split() for name, first in pairs if name and first]
    return 2 * sum(held) >= len(held)


def _most(count: int, cells: Sequence[str]) -> bool:
    return count > 0 and count >= 0.75 * len(cells)
