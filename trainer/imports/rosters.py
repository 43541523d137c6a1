"""What the columns and words of school systems' exports mean."""

import re
from collections.abc import Collection
from functools import lru_cache, reduce
from itertools import takewhile

from content.errors import Refusal
from content.headings import ColumnKind, any_word, headings_for
from content.i18n import _
from trainer.imports import values
from trainer.imports.cells import NO, YES, plain
from trainer.imports.people import RosterEntry
from trainer.imports.sheets import SheetRow, quoted
from trainer.imports.table import HeadedSheet, Headings, heading_key
from trainer.store.names import class_likeness

_FIELDS: tuple[ColumnKind, ...] = (
    *("first", "infix", "last", "second last", "year", "class", "letter", "id", "email", "role"),
    *("status", "status code", "enabled", "disabled", "left on", "grades", "staff too", "detail"),
)
HEADINGS = Headings({"name": headings_for("name", "surname first")} | {each: headings_for(each) for each in _FIELDS})

_SURNAME_FIRST = frozenset(map(heading_key, headings_for("surname first")))
_GONE = re.compile(any_word("gone"))
_SUMMARY = re.compile(
    rf"{any_word('total')}\b.*|date|points|points possible|max points|count|test student|page \d.*"
    rf"|{any_word('footer')}( ?:| on | by | at |\W*\d).*|# .*|[-=_*. ]+"
)
_CLASS_WORD = any_word("class")
_SECTION = re.compile(
    rf"{_CLASS_WORD}(?: ?: ?(.{{1,20}})| (\w{{0,2}}[0-9].{{0,8}}|cp\b.{{0,8}}))"
    rf"|([0-9]{{1,2}}\W{{0,2}}\w?\W?) {_CLASS_WORD}",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"[0-9][0-9 .,:/-]*\w?|.*[,;] ?[0-9].*|\S+@\S+\.\w+|#(n/a|ref!|name\?|value!|div/0!)")
_GUIDANCE = re.compile(rf"\W*{any_word('guidance')}(?!\w)")
_SPOILT_ID = re.compile(r"[0-9][.,][0-9]+[eE]\+[0-9]+|#[^\W\d]+(/\w)?[!?]?")  # `5.2E+11`, `#N/A`, `#REF!`
_LIST_MARK = re.compile(r"^(?:[0-9]{1,5}[.)] ?(?=\D)|[-–—*•·] )")
_CAPITALS = re.compile(r"(DE|DU|LE|LA|EL|DA|DI)|[A-ZÀ-Þ][A-ZÀ-Þ'’-]{2,}")  # a surname as French lists write it
_NOT_A_FIRST_NAME = re.compile(r"(jr|sr|ii|iii|iv)\.?|.*[,0-9].*", re.IGNORECASE)


def is_own_export(cells: dict[str, str]) -> bool:
    return RosterEntry("", id=cells.get("id")).own_id is not None


def name_in(cells: dict[str, str], table: HeadedSheet) -> str:
    name, first, last = (cells.get(field, "") for field in ("name", "first", "last"))
    if name and is_own_export(cells):
        return name
    if last and not first and not set(plain(last).split()) < set(plain(name).replace(",", " ").split()):
        # Beside a surname, `Name` is the first name.
        name, first = "", name
    if (first and last) or not name:
        russian = heading_key(table.heading("last")).startswith("фамилия")
        name = f"{last} {first}" if russian else f"{first} {last}"
        return unnumbered(name.strip(" ,;")) if first and last else _whole_name(name, False)
    return _whole_name(name, heading_key(table.heading("name")) in _SURNAME_FIRST)


def _whole_name(cell: str, surname_first: bool) -> str:
    return _first_name_first(unnumbered(cell.strip(" ,;")), surname_first)


def id_in(cells: dict[str, str]) -> str:
    """Empty if a spreadsheet has rounded it, or put an error in its place."""
    written = cells.get("id", "")
    return "" if _SPOILT_ID.fullmatch(written) else _without_point(written)


def _without_point(cell: str) -> str:
    """A spreadsheet may write the whole number 12 as `12.0`."""
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", cell)


def check_name(name: str) -> None:
    """A number, a date or an address means that the columns are not what their headings say."""
    if len(name) < 100 and _NOT_A_NAME.fullmatch(plain(name)):
        raise Refusal(_("“{text}” is not a name.").format(text=quoted(name)))


def unnumbered(line: str) -> str:
    return _LIST_MARK.sub("", line)


def _first_name_first(name: str, surname_first: bool) -> str:
    """Turns `Novak, Mia` and `NOVAK Mia` round, and `Novak Mia` too if the heading says `surname_first`."""
    family, comma, given = (part.strip() for part in name.partition(","))
    if comma:
        return name if _NOT_A_FIRST_NAME.fullmatch(given) else f"{given} {family}"
    words = name.split()
    capitals = len(list(takewhile(_CAPITALS.fullmatch, words)))
    count = capitals if all(word.istitle() and not word.isupper() for word in words[capitals:]) else 0
    if not count and surname_first and values.are_one_word([" ".join(words[:-1])]):
        count = len(words) - 1
    return " ".join(words[count:] + words[:count])


def cells_in(row: SheetRow, table: HeadedSheet) -> dict[str, str]:
    """By field, with those that are spread over several columns joined."""
    cells = table.named(row)
    if "class" in cells and not is_own_export(cells):
        cells["class"] = _without_point(cells["class"])
    for field, places in table.parts.items():
        pieces = [_without_point(row.cells[at]) for at in places if row.cells[at]]
        cells[field] = reduce(_with_part_of_class, pieces, "") if field == "class" else " ".join(pieces)
    return cells


def _with_part_of_class(name: str, part: str) -> str:
    """`1` and `A` make `1A`, and so do `1A` and `A`."""
    if not values.are_letters([part]):
        return f"{name} {part}".strip()
    if re.search(rf"[0-9]{re.escape(class_likeness(part))}$", class_likeness(name)):
        return name
    return f"{name}{part}" if name[-1:].isdigit() else f"{name} {part}".strip()


def section_name(row: list[str]) -> str | None:
    filled = [cell for cell in row if cell]
    found = _SECTION.fullmatch(filled[0].rstrip(":")) if len(filled) == 1 else None
    return next(filter(None, found.groups())) if found else None


def is_summary(name: str, row: list[str]) -> bool:
    """A total, a footer, or a gradebook's row of dates or points."""
    first = next(filter(None, row), "")
    return bool(
        _SUMMARY.fullmatch(plain(name)) or (_SUMMARY.fullmatch(plain(first)) and not re.search(r"[^\W\d]", name))
    )


def is_guidance(name: str, row: list[str]) -> bool:
    """A template's advice, a second row of headings, or the columns' numbers that Russian forms print."""
    filled = [cell for cell in row if cell]
    numbers = len(filled) > 2 and filled == [str(number) for number in range(1, len(filled) + 1)]
    return (
        numbers
        or bool(_GUIDANCE.match(plain(name[:80])))
        or sum(map(_is_heading, filled[:20])) >= max(2, len(filled[:20]) * 0.6)
    )


@lru_cache(maxsize=1024)
def _is_heading(cell: str) -> bool:
    return HEADINGS.meaning(cell) is not None


def is_active(cells: dict[str, str], past: Collection[str] = ()) -> bool:
    """`past` holds the leaving dates that have passed, as they are written."""
    return not (
        _GONE.match(plain(cells.get("status", "")))
        or _GONE.match(plain(cells.get("status code", "")))
        or cells.get("status code") in ("1", "2", "3", "4")  # PowerSchool's codes for those who have left
        or plain(cells.get("enabled", "")) in NO
        or plain(cells.get("disabled", "")) in YES
        or cells.get("left on") in past
    )
