"""Reading a class list. Of all that a roster holds, only names, classes and ids come out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from itertools import islice, takewhile
from typing import NamedTuple

from content.errors import Refusal
from content.headings import any_word
from content.i18n import N_, _
from trainer.imports import doubts, rosters, values
from trainer.imports.bare_list import bare_table
from trainer.imports.bundles import Bundle, bundle_of
from trainer.imports.columns import Choices, Column, Role, described, names_somebody, with_roles
from trainer.imports.people import RosterEntry, check_count, id_key
from trainer.imports.rosters import HEADINGS
from trainer.imports.sheets import Sheet, SheetRow, first_few, quoted
from trainer.imports.table import HEADER_WITHIN, HeadedSheet, TableFile, find_tables
from trainer.imports.times import days_before
from trainer.store.names import class_likeness, name_key
from trainer.store.stamps import local_now

_CLASS_LIKE_TITLE = re.compile(
    rf"(({any_word('class')}|year|grade) ?)?"
    r"([0-9]{1,2}\b.{0,12}|[a-z]?[0-9]{1,2}\w{1,3}( \w)?|(cp|c[em][12]).{0,4})",
    re.IGNORECASE,
)
_ADULTS_TITLE = re.compile(any_word("adult"), re.IGNORECASE)


class Reason(Enum):
    ADULT = N_("not a pupil")
    INACTIVE = N_("inactive")
    REMOVED = N_("removed earlier")
    NO_NAME = N_("no child's name")
    TITLE = N_("a title")
    GUIDANCE = N_("guidance")
    REPEATED = N_("listed twice")

    @property
    def label(self) -> str:
        return _(self.value)


class Skipped(NamedTuple):
    text: str  # the name, or else how the row starts
    reason: Reason
    line: int = 0


@dataclass
class ClassList:
    children: list[RosterEntry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # how the file was read, for the preview


class NamesNotFound(Refusal):
    """The teacher can say which column holds them."""


NO_CHOICES = Choices()


def read_class_list(
    source: TableFile, class_name: str | None = None, choices: Choices = NO_CHOICES, today: date | None = None
) -> ClassList:
    """`class_name` puts everyone in that class, whatever the list says. Raises `Doubt` rather than guess."""
    tables, one_class = _tables(source, choices), bool(name_key(class_name or ""))
    if not all(names_somebody(table.columns) for table in tables):
        raise NamesNotFound(_("Cannot tell which column holds the names."))
    by_titles = len(tables) > 1 and all(_CLASS_LIKE_TITLE.fullmatch(table.sheet.title) for table in tables)
    today = today or local_now().date()
    lists = [_read_table(table, source, choices, today, one_class, by_titles) for table in tables]
    whole = _joined(tables, lists, by_titles) if len(lists) > 1 else next(iter(lists), ClassList())
    if not whole.children and not any(each.reason in (Reason.ADULT, Reason.INACTIVE) for each in whole.skipped):
        raise Refusal(_("The list holds no children."))
    check_count(len(whole.children))
    if unread := [
        title for ways in source.sheets if (title := ways[0].title) not in {each.sheet.title for each in tables}
    ]:
        whole.notes.append(_("Sheets that were not read: {sheets}.").format(sheets=", ".join(map(quoted, unread[:20]))))
    if one_class:
        whole.notes += _overruled(whole, tables, class_name or "")
        whole.children = [RosterEntry.cleaned(child.name, class_name or "", child.id or "") for child in whole.children]
    return whole


def _overruled(whole: ClassList, tables: list[HeadedSheet], class_name: str) -> list[str]:
    """A note, if the list names classes other than the one that everyone is put in."""
    named = [child.class_name for child in whole.children] + [
        name for each in tables for name in _headlines(each).values()
    ]
    others = list(dict.fromkeys(name for name in named if name and class_likeness(name) != class_likeness(class_name)))
    message = _("The list names other classes: {classes}. Everyone goes into {name} all the same.")
    return [message.format(classes=first_few(list(map(quoted, others))), name=class_name.strip())] if others else []


def columns_in(source: TableFile, choices: Choices) -> list[Column]:
    """The first sheet's columns, for the teacher to correct. It works even if the list cannot be read yet."""
    return next(map(described, _tables(source, choices)), [])


def _tables(source: TableFile, choices: Choices) -> list[HeadedSheet]:
    found = [table for ways in source.sheets if (table := _headed_table(ways, choices))]
    found = [table for table in found if not _ADULTS_TITLE.search(table.sheet.title)] or found
    tables = [table for table in found if names_somebody(table.columns)]
    # An exported report repeats its children on several sheets. Prefer the sheets with ids, which tell namesakes apart.
    tables = [table for table in tables if "id" in table.columns and "id" not in table.guessed] or tables or found
    bare = (bare_table(ways, choices.headed) for ways in source.sheets)
    return tables or [with_roles(table, choices) for table in bare if table]


def _headed_table(ways: list[Sheet], choices: Choices) -> HeadedSheet | None:
    source, headings = TableFile([ways]), HEADINGS.preferring(choices.headings)
    for table in find_tables(source, headings, names_somebody):
        if not _heads_roles(table):
            return with_roles(table, choices)
    for table in find_tables(source, headings, lambda fields: bool(set(fields) - {"name", "year"})):
        # In a list of bare names, a first line such as `Reg` is a child's name and not a heading.
        if len(table.columns) > 1 or (len(table.header.cells) > 1 and table.header == next(table.sheet.rows())):
            return with_roles(table, choices)
    return None


def _heads_roles(table: HeadedSheet) -> bool:
    """Whether the supposed heading `Student` is a child's role, as in `Mia, Student` above `Jo, Teacher`."""
    if set(table.columns) != {"name"} or len(table.header.cells) == 1 or not values.is_role(table.heading("name")):
        return False
    rows = (row for row in islice(table.sheet.rows(), HEADER_WITHIN) if row.line >= table.header.line)
    cells = [cell for row in rows for cell in row.cells[table.columns["name"] :][:1] if cell]
    return len(cells) > 1 and all(values.is_role(cell) and cell.isalpha() for cell in cells)


def _read_table(
    table: HeadedSheet, source: TableFile, choices: Choices, today: date, one_class: bool, by_titles: bool
) -> ClassList:
    table.refuse_doubled(HEADINGS, {each.field for each in Role if each not in choices.columns} - {"role", "status"})
    wants_class = not (one_class or Role.CLASS in choices.columns)
    bundle, sections = bundle_of(table, source, today, Role.ROLE not in choices.columns, wants_class), _sections(table)
    _check_columns(table, choices, wants_class and not (by_titles or sections or bundle.classes))
    if "left on" in table.columns:
        past = days_before(today, (row.cells[table.columns["left on"]] for row in table.rows()))
        bundle.left |= {row.line for row in table.rows() if row.cells[table.columns["left on"]] in past}
    found, read, seen = ClassList(skipped=_above_the_list(table, sections)), set(), set()
    for row, section in _rows_in_sections(table, sections):
        cells = rosters.cells_in(row, table)
        if cells.pop("detail", None) is not None:
            # A log or a report has many rows for one child.
            if (repeated := tuple(cells.values())) in read:
                continue
            read.add(repeated)
        try:
            child = _child_in(cells, row, table, bundle, section)
        except Refusal as cause:
            raise table.sheet.refusal(row.line, cause) from None
        if isinstance(child, Skipped):
            found.skipped.append(child)
            continue
        # Equal rows are namesakes, unless they share an id or an address, or are rows of a log or a report.
        mark = id_key(child.id or "") or cells.get("email") or ("detail" in table.columns and child.key)
        if not mark or (child.key.name, mark) not in seen:
            seen.add((child.key.name, mark))
            found.children.append(child)
            check_count(len(found.children))
        elif "detail" not in table.columns:
            found.skipped.append(Skipped(child.name, Reason.REPEATED, row.line))
    found.notes = _columns_taken(table) + bundle.notes
    if Role.ID not in choices.columns and _only_count_rows(found):
        found.children = [child._replace(id=None) for child in found.children]
        found.notes.append(_("The ids only count the rows, so they are not kept."))
    return found


def _check_columns(table: HeadedSheet, choices: Choices, wants_class: bool) -> None:
    first = next(table.rows(), None)
    if first is None or rosters.is_own_export(table.named(first)):
        return
    columns = described(table)
    if not names_somebody([role.field for role in choices.columns]):
        doubts.check_names(columns)
    if wants_class:
        doubts.check_class(columns)


def _child_in(
    cells: dict[str, str], row: SheetRow, table: HeadedSheet, bundle: Bundle, section: str
) -> RosterEntry | Skipped:
    name = rosters.name_in(cells, table)
    if reason := _reason_to_skip(name, cells, row, bundle):
        return Skipped(quoted(name or next(filter(None, row.cells))), reason, row.line)
    if not rosters.is_own_export(cells):
        rosters.check_name(name)
    class_name = cells.get("class", "") if "class" not in table.guessed or not bundle.classes else ""
    return RosterEntry.cleaned(name, class_name or bundle.classes.get(row.line) or section, rosters.id_in(cells))


def _above_the_list(table: HeadedSheet, sections: dict[int, str]) -> list[Skipped]:
    above = takewhile(lambda row: row.line <= table.header.line, table.sheet.rows())
    return [
        Skipped(quoted(" ".join(filter(None, row.cells))), Reason.TITLE, row.line)
        for row in above
        if row.cells != table.header.cells and row.line not in sections
    ]


def _columns_taken(table: HeadedSheet) -> list[str]:
    """For the preview. A list of bare names, one on a line, gets no note."""
    columns = described(table)
    if len(columns) == 1 and not columns[0].heading:
        return []
    taken = "; ".join(f"{each.title}: {each.taken_for}" for each in columns if each.role)
    unused = [each.title for each in columns if not each.role]
    notes = [_("Columns: {columns}.").format(columns=taken)]
    if unused:
        notes.append(_("Not kept: {columns}.").format(columns=first_few(unused)))
    return notes


def _headlines(table: HeadedSheet) -> dict[int, str]:
    """The classes that lines such as `Class 1A` name, by line."""
    return {row.line: name for row in table.sheet.rows() if (name := rosters.section_name(row.cells))}


def _sections(table: HeadedSheet) -> dict[int, str]:
    """Several classes may follow each other, each under a line such as `Class 1A`. One such line is just a title."""
    sections = _headlines(table)
    return sections if len({name_key(name) for name in sections.values()}) > 1 else {}


def _rows_in_sections(table: HeadedSheet, sections: dict[int, str]) -> Iterator[tuple[SheetRow, str]]:
    ahead, section = sorted(sections, reverse=True), ""
    for row in table.rows():
        while ahead and ahead[-1] <= row.line:
            section = sections[ahead.pop()]
        if row.line not in sections:
            yield row, section


def _reason_to_skip(name: str, cells: dict[str, str], row: SheetRow, bundle: Bundle) -> Reason | None:
    # In our own export, even `Total` is a child.
    ours = rosters.is_own_export(cells)
    if rosters.section_name(row.cells):
        return Reason.TITLE
    if not name_key(name) or (not ours and rosters.is_summary(name, row.cells)):
        return Reason.NO_NAME
    if not ours and rosters.is_guidance(name, row.cells):
        return Reason.GUIDANCE
    if not values.is_pupil(cells.get("role", "")) or row.line in bundle.adults:
        return Reason.ADULT
    return None if rosters.is_active(cells) and row.line not in bundle.left else Reason.INACTIVE


def _only_count_rows(found: ClassList) -> bool:
    """Whether the ids are just 1, 2, 3… If kept, they would match other children in the next list."""
    ids, rows = {child.id for child in found.children}, len(found.children) + len(found.skipped)
    return bool(ids) and ids <= {str(number) for number in range(1, rows + 1)}


def _joined(tables: list[HeadedSheet], lists: list[ClassList], by_titles: bool) -> ClassList:
    """A sheet for each class makes one list. A child who is on several sheets is one child."""
    titles = [table.sheet.title for table in tables]
    if by_titles:
        for title, each in zip(titles, lists, strict=True):
            each.children = [child._replace(class_name=child.class_name or title) for child in each.children]
    elif len({frozenset(each.children) for each in lists if each.children}) > 1 and not all(
        child.class_name or child.id for each in lists for child in each.children
    ):
        message = _("Several sheets hold names: {sheets}. Choose one with --sheet, or paste it.")
        raise Refusal(message.format(sheets=", ".join(titles)))
    children = Counter[RosterEntry]()
    for each in lists:
        children |= Counter(each.children)
    notes = list(dict.fromkeys(note for each in lists for note in each.notes))
    return ClassList(list(children.elements()), [row for each in lists for row in each.skipped], notes)
