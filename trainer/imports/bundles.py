"""Rosters that keep roles and classes in files of their own: OneRoster, Microsoft SDS, Clever, Apple and Canvas."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.imports import rosters, values
from trainer.imports.people import id_key
from trainer.imports.table import ROSTER_FILES, HeadedSheet, Headings, TableFile, find_tables, heading_key
from trainer.imports.times import days_before
from trainer.store.names import class_likeness

ROLE_FILES = ("roles.csv",)
MEMBER_FILES = ("enrollments.csv", "enrolments.csv", "studentenrollment.csv", "rosters.csv")
CLASS_FILES = ("classes.csv", "sections.csv", "section.csv")

_PEOPLE = Headings({"user": ["sourced id", "sis user id", "sis id", "student id", "person id", "user id", "id"]})
_LINKS = Headings(
    {
        "user": ["user sourced id", "student id", "person id", "user id", "sis id", "id"],
        "class": ["class sourced id", "section sis id", "section id", "class id"],
        "role": ["role"],
        "status": ["status"],
        "left on": ["end date", "role end date"],
    }
)
_CLASSES = Headings(
    {
        "class": ["sourced id", "section id", "class id", "sis id", "id"],
        "title": ["title", "section name", "name", "class name"],
        "code": ["class number", "class code", "section number", "code"],
        "course": ["course name"],
        "type": ["class type"],
        "subject": ["subjects", "subject", "course subject"],
        "status": ["status"],
    }
)
# A child has one class here. Of several, the home room is taken, or else the one for mathematics.
_PREFERRED = tuple(map(re.compile, ("", "math|arithm|numeracy|матем", "home ?room|advisory|registration")))

Cells = dict[str, str]


@dataclass
class Bundle:
    """What the other files say of each person, by their line in the file of people."""

    adults: set[int] = field(default_factory=set)
    left: set[int] = field(default_factory=set)  # pupils whose role has ended
    classes: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the preview


class _Links(NamedTuple):
    """A file that gives people their roles or classes."""

    name: str
    rows: list[Cells]
    users: dict[int, str]  # this file's id for each person, by their line in the file of people
    past: set[str]  # the end dates in it that have passed


def bundle_of(people: HeadedSheet, source: TableFile, today: date, wants_roles: bool, wants_classes: bool) -> Bundle:
    bundle = Bundle()
    if source.name not in ROSTER_FILES and "sourcedid" not in map(heading_key, people.header.cells):
        return bundle
    members = _links(source, MEMBER_FILES, "class", people, today)
    if wants_roles and "role" not in people.columns:
        _find_roles(bundle, _links(source, ROLE_FILES, "role", people, today), members, people)
    if wants_classes and members:
        _find_classes(bundle, members, source)
    return bundle


def _files(
    source: TableFile, names: Collection[str], headings: Headings, needed: set[str]
) -> Iterator[tuple[str, HeadedSheet, list[Cells]]]:
    for name in names:
        try:
            file = source.beside(name)
            tables = find_tables(file, headings, needed.issubset) if file else []
            rows = [table.named(row) for table in tables for row in table.rows()]
        except Refusal as cause:
            raise Refusal(f"{name}: {cause}") from None
        if rows:
            yield name, tables[0], rows


def _links(source: TableFile, names: Collection[str], giving: str, people: HeadedSheet, today: date) -> _Links | None:
    """The first of these files that fits. It joins on the roster's own key, which need not be the id that we keep."""
    for name, table, rows in _files(source, names, _LINKS, {"user", giving}):
        heading = table.heading("user")
        keys = _PEOPLE.preferring({"user": [heading]}).columns(people.header.cells)
        column = keys.get("user", people.columns.get("id"))
        # Beside further columns, a bare `ID` may just number the file's own rows.
        if column is None or (heading_key(heading) == "id" and sum(map(bool, table.header.cells)) > 2):
            continue
        users = {row.line: key for row in people.rows() if (key := id_key(row.cells[column]))}
        # A file that knows none of these people belongs to another export.
        if set(users.values()) & {id_key(cells["user"]) for cells in rows}:
            return _Links(name, rows, users, days_before(today, (cells.get("left on", "") for cells in rows)))
    return None


def _find_roles(bundle: Bundle, roles: _Links | None, members: _Links | None, people: HeadedSheet) -> None:
    if links := roles or (members if members and "role" in members.rows[0] else None):
        rows = [cells for cells in links.rows if values.is_pupil(cells["role"])]
        pupils = {id_key(cells["user"]) for cells in rows}
        present = {id_key(cells["user"]) for cells in rows if rosters.is_active(cells, links.past)}
        # Parents have no role: they are only named as some child's relatives.
        bundle.adults = {row.line for row in people.rows() if links.users.get(row.line) not in pupils}
        bundle.left = {line for line, user in links.users.items() if user in pupils and user not in present}
        bundle.notes.append(_("Who is a pupil comes from {file}.").format(file=links.name))
    elif "staff too" in people.columns:
        grades = {row.line: people.named(row).get("grades") for row in people.rows()}
        if not any(grades.values()):
            raise Refusal(_("This file does not say who is a pupil. Put roles.csv beside it, or import the zip."))
        bundle.adults = {line for line, grade in grades.items() if not grade}
        bundle.notes.append(_("Those who have a grade are taken for pupils."))


def _find_classes(bundle: Bundle, members: _Links, source: TableFile) -> None:
    file, _table, classes = next(_files(source, CLASS_FILES, _CLASSES, {"class"}), ("", None, []))
    known = {id_key(cells["class"]): cells for cells in classes}
    ranks = {key: _rank(cells) for key, cells in known.items()}
    places: dict[str, dict[str, str]] = defaultdict(dict)  # each pupil's classes, with the day on which they leave
    for cells in members.rows:
        key = id_key(cells["class"])
        about = known.setdefault(key, {"class": cells["class"]})
        if (
            key
            and values.is_pupil(cells.get("role", ""))
            and rosters.is_active(cells, members.past)
            and rosters.is_active(about)
        ):
            places[id_key(cells["user"])][key] = cells.get("left on") or "9999"

    def best(theirs: dict[str, str]) -> str:
        return max(theirs, key=lambda key: (ranks.get(key, 0), theirs[key]))

    chosen = {user: best(theirs) for user, theirs in places.items()}
    names = _names(chosen, places, known)
    bundle.classes = {line: names[chosen[user]] for line, user in members.users.items() if user in chosen}
    files = ", ".join(filter(None, (members.name, file)))
    bundle.notes.append(_("The classes come from {files}.").format(files=files))
    if several := sum(len(theirs) > 1 for theirs in places.values()):
        message = _("In several classes: {count}. The home room is taken, or else mathematics, or else the first.")
        bundle.notes.append(message.format(count=several))


def _rank(cells: Cells) -> int:
    words = " ".join(cells.get(each, "") for each in ("type", "title", "course", "subject")).casefold()
    return max(rank for rank, pattern in enumerate(_PREFERRED) if pattern.search(words))


def _names(chosen: dict[str, str], places: dict[str, dict[str, str]], known: dict[str, Cells]) -> dict[str, str]:
    """Each class's name. Classes with one title get their codes added, unless shared children show them to be one."""
    used = dict.fromkeys(chosen.values())
    titles = {key: next(filter(None, map(known[key].get, ("title", "code", "course", "class")))) for key in used}
    likeness = {key: class_likeness(title) for key, title in titles.items()}
    alike, codes = Counter(likeness.values()), Counter(known[key].get("code") for key in used)
    for user, key in chosen.items():
        if any(other != key and likeness.get(other) == likeness[key] for other in places[user]):
            alike[likeness[key]] = 1

    def told_apart(key: str) -> str:
        code = known[key].get("code")
        return f"{titles[key]} ({code if code and codes[code] == 1 else known[key]['class']})"

    return {key: told_apart(key) if alike[likeness[key]] > 1 else titles[key] for key in used}
