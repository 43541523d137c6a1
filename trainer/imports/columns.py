"""Which column of a class list is what: as the teacher says, or else by its heading, or else by its values."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import islice
from typing import NamedTuple, Self

from content.errors import Refusal
from content.headings import any_word
from content.i18n import N_, _
from trainer.imports import rosters, values
from trainer.imports.people import id_key
from trainer.imports.rosters import HEADINGS
from trainer.imports.sheets import quoted
from trainer.imports.table import HeadedSheet, heading_key

SAMPLE, MOST_COLUMNS = 300, 200
NAME_FIELDS = ("name", "first", "last")


class Role(Enum):
    """What a teacher can say of a column. Each name, in lower case, is a field of `HEADINGS`."""

    NAME = N_("the whole name")
    FIRST = N_("the first name")
    LAST = N_("the last name")
    CLASS = N_("the class")
    ID = N_("the school's id")
    ROLE = N_("pupil or grown-up")
    STATUS = N_("enrolled or left")

    @property
    def field(self) -> str:
        return self.name.lower()

    @property
    def label(self) -> str:
        return _(self.value)


_ROLE_OF = {role.field: role for role in Role} | {
    **dict.fromkeys(("infix", "second last"), Role.LAST),
    **dict.fromkeys(("letter", "year"), Role.CLASS),
    **dict.fromkeys(("status code", "enabled", "disabled", "left on"), Role.STATUS),
}
# Fields that are joined into one, in this order.
_PARTS = {"last": ("infix", "last", "second last"), "class": ("year", "class", "letter")}

Reference = str | int  # a heading, or a column's place from 0
Sample = list[list[str]]  # column by column


class Column(NamedTuple):
    place: int  # from 0
    heading: str
    reference: Reference  # the heading if it is unique, which then fits every sheet; or else the place
    sample: tuple[str, ...]  # its cells in the first rows, blank ones too
    field: str | None
    guessed: bool  # told by its values

    @property
    def role(self) -> Role | None:
        return _ROLE_OF.get(self.field or "")

    @property
    def cells(self) -> list[str]:
        return [cell for cell in self.sample if cell]

    @property
    def example(self) -> str:
        return quoted(next(iter(self.cells), ""))

    @property
    def title(self) -> str:
        words = _("“{heading}”") if self.heading else _("column {number}")
        return words.format(heading=quoted(self.heading), number=self.place + 1)

    @property
    def taken_for(self) -> str:
        label = self.role.label if self.role else _("not used")
        return _("{role}, by its values").format(role=label) if self.guessed else label


Assigning = Mapping[Role, Sequence[Column]]  # several columns are joined, and none leaves the role empty


@dataclass(frozen=True)
class Choices:
    """The columns that the teacher has given to some roles."""

    columns: Mapping[Role, tuple[Reference, ...]] = field(default_factory=dict)
    headed: bool = False  # the first row holds headings, though none of them is known

    @classmethod
    def typed(cls, options: Iterable[str]) -> Self:
        """From `ROLE=HEADING`."""
        chosen: dict[Role, tuple[Reference, ...]] = {}
        for option in options:
            name, equals, heading = (part.strip() for part in option.partition("="))
            if not equals or (role := Role.__members__.get(name.upper())) is None or role in chosen:
                message = _("Write --column ROLE=HEADING, once for each role. The roles are: {roles}.")
                raise Refusal(message.format(roles=", ".join(each.field for each in Role)))
            chosen[role] = (heading,) if heading else ()
        return cls(chosen)

    def assigning(self, roles: Assigning) -> Self:
        given = {role: tuple(each.reference for each in columns) for role, columns in roles.items()}
        return replace(self, columns={**self.columns, **given})

    def giving(self, column: Column, role: Role | None, columns: Sequence[Column], join: bool = False) -> Self:
        """With this column's role changed. With `join`, the columns that already have that role keep it."""
        others = [each for each in columns if each != column]
        roles = {column.role: [each for each in others if each.role is column.role]} if column.role else {}
        if role:
            roles[role] = [each for each in columns if each == column or (join and each.role is role)]
        return self.assigning(roles)

    @property
    def headings(self) -> dict[str, list[str]]:
        """The headings that the teacher has typed, by field. They help to find the header row."""
        named = {role: [each for each in names if isinstance(each, str)] for role, names in self.columns.items()}
        return {
            role.field: [part for each in names for part in (each, *each.split("+")) if heading_key(part)]
            for role, names in named.items()
        }


def names_somebody(fields: Collection[str]) -> bool:
    return any(each in fields for each in NAME_FIELDS)


def with_roles(table: HeadedSheet, choices: Choices) -> HeadedSheet:
    """Applies the teacher's choices to the columns known by heading, then guesses the other columns' roles."""
    places = {role.field: _places_of(names, table) for role, names in choices.columns.items() if names}
    taken = [at for each in places.values() for at in each]
    if len(set(taken)) < len(taken):
        raise Refusal(_("One column cannot have two roles."))
    chosen = {field: each[0] for field, each in places.items()}
    # The fields that the teacher's choices have decided, or ruled out.
    closed = {field for field, role in _ROLE_OF.items() if role in choices.columns}
    closed |= {"first", *_PARTS["last"]} if "name" in chosen else {"name"} if "first" in chosen else set()
    sample = _sample(table, table.columns | chosen)
    known = {field: at for field, at in table.columns.items() if field not in closed and at not in taken}
    columns = {field: at for field, at in known.items() if _is_believable(field, sample, known | chosen)} | chosen
    guessed = set(table.guessed) & set(columns) - set(chosen)
    # A column from which the teacher has taken its role is not guessed to have another.
    taken += [at for field, at in table.columns.items() if field in closed and field != "year"]
    for at, cells in enumerate(sample):
        if at in taken or at in columns.values():
            continue
        if found := _guess(table.header.cells[at], [cell for cell in cells if cell], {*closed, *columns}):
            columns[found[0]] = at
            guessed |= {found[0]} if found[1] else set()
    if not names_somebody(columns) and "name" not in closed and (names := _lone_names(table, sample, columns)):
        columns, guessed = columns | names, guessed | set(names)
    columns = _with_whole_name(columns, sample, closed)
    if "class" not in closed:
        columns = _with_whole_class(columns, sample, table.header.cells)
    parts = {field: tuple(columns[each] for each in fields if each in columns) for field, fields in _PARTS.items()}
    joined = {field: each for field, each in (parts | places).items() if len(each) > 1}
    return replace(table, columns=columns, guessed=frozenset(guessed), parts=joined)


def described(table: HeadedSheet) -> list[Column]:
    """Every column that has a heading or a value."""
    fields = {at: field for field, places in table.parts.items() for at in places}
    fields |= {at: field for field, at in table.columns.items()}
    headings, keys = table.header.cells, Counter(map(heading_key, table.header.cells))
    return [
        Column(
            place=at,
            heading=headings[at],
            reference=headings[at] if (key := heading_key(headings[at])) and keys[key] == 1 else at,
            sample=tuple(cells),
            field=fields.get(at),
            guessed=fields.get(at) in table.guessed,
        )
        for at, cells in enumerate(_sample(table, table.columns))
        if headings[at] or any(cells)
    ]


def _places_of(names: Iterable[Reference], table: HeadedSheet) -> tuple[int, ...]:
    """`Class+Division` names two columns, unless one is headed just so."""
    whole = set(map(str.casefold, table.header.cells))
    split = ([name] if isinstance(name, int) or name.casefold() in whole else name.split("+") for name in names)
    return tuple(_place_of(part if isinstance(part, int) else part.strip(), table) for each in split for part in each)


def _place_of(name: Reference, table: HeadedSheet) -> int:
    headings = table.header.cells
    for same in (str.strip, heading_key):
        places = [at for at, cell in enumerate(headings) if cell and same(cell) == same(str(name)) != ""]
        if len(places) == 1 and isinstance(name, str):
            return places[0]
    place = name if isinstance(name, int) else int(name) - 1 if re.fullmatch("[0-9]{1,4}", name) else -1
    if 0 <= place < min(len(headings), MOST_COLUMNS):
        return place
    found = ", ".join(f"{at + 1} {quoted(cell)}".strip() for at, cell in enumerate(headings[:20]))
    message = _("“{heading}” does not name one column. Give a heading or a number: {columns}.")
    raise Refusal(message.format(heading=quoted(str(name)), columns=found))


def _sample(table: HeadedSheet, columns: Mapping[str, int]) -> Sample:
    """The first rows that may hold a person, column by column."""
    width, named = (
        min(len(table.header.cells), MOST_COLUMNS),
        [columns[each] for each in NAME_FIELDS if each in columns],
    )
    below = (row for row in table.sheet.rows() if row.line > table.header.line and row.cells != table.header.cells)
    rows = [row.cells + [""] * (len(table.header.cells) - len(row.cells)) for row in islice(below, SAMPLE)]
    people = [
        cells
        for cells in rows
        if (name := " ".join(cells[at] for at in named).strip() if named else next(filter(None, cells)))
        and not (rosters.is_summary(name, cells) or rosters.is_guidance(name, cells) or rosters.section_name(cells))
    ]
    return [[cells[at] for cells in people] for at in range(width)]


def _is_believable(field: str, sample: Sample, columns: Mapping[str, int]) -> bool:
    """Whether the values bear the heading out."""
    cells = _filled(sample, columns[field])
    if field == "role":
        return not cells or any(map(values.is_role, cells))
    if field in ("class", "status"):
        return not (values.are_roles(cells) and not all(map(values.is_pupil, cells)) and "role" not in columns)
    if field == "id" and cells:
        # A number that most children share is their school's or their family's.
        names = zip(
            *(column for each in NAME_FIELDS if each in columns for column in sample[columns[each] :][:1]), strict=True
        )
        people = {(name, id_key(cell)) for name, cell in zip(names, sample[columns[field]], strict=False) if cell}
        return 2 * len({number for _name, number in people}) > len(people) or not people
    return True


_OTHER_THINGS = re.compile(any_word("other"))
_WORDS: dict[str, re.Pattern[str]] = {
    field: re.compile(rf"\b({words})\b")
    for field, words in {
        "first": "(first|given|christian) ?names?|fore ?names?|fname",
        "last": "(last|family) ?names?|surnames?|lname|фамилия$",
        "class": "class|home ?room|homeroom|reg|registration (group|form|class)|класс",
        "id": "(id|uid|guid|uuid|identifier|ref|reference|upn|urn|идентификатор)$"
        "|(student|pupil|roll|admission) (no|number|code)",
        "name": "(student|pupil|child|learner|full|display) (s )?names?|фио|ф и о",
    }.items()
}
_BY_VALUES: dict[str, Callable[[Sequence[str]], bool]] = {
    "role": values.are_roles,
    "class": values.are_classes,
    "id": values.are_ids,
}


def words_of(heading: str) -> str:
    """`profile.name.givenName` and `CHILD_GIVEN_NAME` end in the same words."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80]))).casefold()


def is_about_other_things(heading: str) -> bool:
    """Whether it is about parents, addresses or the like. Such a column is never guessed to have a role."""
    # Google's `Org Unit Path` tells pupils from staff, so it is let through.
    return bool(
        _OTHER_THINGS.search(words_of(heading).replace("home room", "").replace("homeroom", "").replace("org unit", ""))
    )


def _guess(heading: str, cells: list[str], taken: Collection[str]) -> tuple[str, bool] | None:
    """Which field not yet `taken` this column holds, and whether that is told by its values alone."""
    words, known = words_of(heading), HEADINGS.meaning(heading)
    if not cells or is_about_other_things(heading):
        return None
    hinted = next((field for field, pattern in _WORDS.items() if pattern.search(words)), None)
    if "role" not in taken and values.are_roles(cells) and not (known and known[0] in NAME_FIELDS):
        return "role", True
    if known or hinted in taken:
        return None
    if hinted == "id":
        return ("id", False) if len(set(cells)) == len(cells) and not any(" " in cell for cell in cells) else None
    if hinted == "class":
        return ("class", False) if not re.search(r"\b(size|rank|count|position|status|type|average)\b", words) else None
    if hinted:
        return (hinted, False) if "name" not in taken and not any(re.search("[0-9@]", cell) for cell in cells) else None
    return next(((field, True) for field, fits in _BY_VALUES.items() if field not in taken and fits(cells)), None)


def _lone_names(table: HeadedSheet, sample: Sample, columns: Mapping[str, int]) -> dict[str, int]:
    """The one column of full names, where the header has known headings but none for the name."""
    found = [
        at
        for at, cells in enumerate(sample)
        if at not in columns.values()
        and not is_about_other_things(table.header.cells[at])
        and values.are_full_names([cell for cell in cells if cell])
    ]
    return {"name": found[0]} if len(found) == 1 and any(table.header.cells) else {}


def _filled(sample: Sample, at: int | None) -> list[str]:
    return [] if at is None else [cell for each in sample[at:][:1] for cell in each if cell]


def _without(columns: Mapping[str, int], *fields: str) -> dict[str, int]:
    return {field: at for field, at in columns.items() if field not in fields}


def _with_whole_name(columns: dict[str, int], sample: Sample, closed: Collection[str]) -> dict[str, int]:
    """Beside a part of the name, `Name` may be the whole name, the surname (as in German) or a login."""
    names, firsts, lasts = (
        sample[columns[each]] if columns.get(each, len(sample)) < len(sample) else [] for each in NAME_FIELDS
    )
    filled = [name for name in names if name]
    if names and (firsts or lasts):
        if values.are_logins(filled) or (firsts and lasts and all(firsts + lasts)):
            columns = _without(columns, "name")
        elif (
            not lasts
            and "last" not in closed
            and values.are_one_word(filled)
            and not values.hold_first_names(names, firsts)
        ):
            columns = _without(columns, "name") | {"last": columns["name"]}
    return columns if "last" in columns else _without(columns, *_PARTS["last"])


def _with_whole_class(columns: dict[str, int], sample: Sample, headings: Sequence[str]) -> dict[str, int]:
    """A year alone is no class, but with a letter it is one: `1` and `A` are `1A`."""
    years, classes, letters = (_filled(sample, columns.get(each)) for each in _PARTS["class"])
    rest = _without(columns, *_PARTS["class"])
    if "class" not in columns:
        if years and values.are_letters(letters):
            return rest | {"year": columns["year"], "class": columns["letter"]}
        whole = (each for each, cells in (("letter", letters), ("year", years)) if values.are_classes(cells))
        return rest | {"class": columns[best]} if (best := next(whole, None)) else rest
    if values.are_letters(classes):
        return _without(columns, "letter")
    if values.are_letters(letters) or (letters and values.are_years(classes) and not values.are_classes(letters)):
        return _without(columns, "year")
    if values.are_years(classes):
        # In India, `Class` is the year and `Section` the letter.
        for at, heading in enumerate(headings[: len(sample)]):
            if (HEADINGS.meaning(heading) or ("",))[0] == "class" and values.are_letters(_filled(sample, at)):
                return rest | {"class": columns["class"], "letter": at}
    return rest | {"class": columns["class"]}
