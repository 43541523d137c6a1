"""What the columns of class lists and answer logs are called, and the words in their cells, in each language."""

import re
from functools import cache
from typing import Literal

from content.files import FolderItem, read_folder

ColumnKind = Literal[
    "name",
    "surname first",  # a whole name that starts with the surname
    "first",
    "infix",  # the `van der` of a Dutch surname
    "last",
    "second last",
    "year",
    "class",
    "letter",  # tells the classes of one year apart
    "id",
    "email",
    "role",
    "status",
    "status code",
    "enabled",
    "disabled",
    "left on",
    "grades",
    "staff too",  # marks a file that also holds grown-ups, and keeps their roles in another
    "detail",  # marks a file with many rows for each child
    # These are only in an answer log.
    "learner_id",
    "question",
    "answer",
    "time",
    "date",
    "seconds",
    "milliseconds",
]
WordKind = Literal[
    "pupil",  # a role
    "adult",  # how a role starts
    "gone",  # how a status starts
    "total",  # how a summary row starts
    "footer",  # a label before a colon or a number, in a row that is no child
    "guidance",  # how a template's advice starts
    "class",  # stands before or after a class's name
    "year",  # a school year that is not a plain number
    "particle",  # a small word in a surname
    "list_title",  # in a line above the names
    "maybe_class",  # in a heading that some schools use for the class
    "other",  # in the heading of a column that is never the child's name, class or id
]


class Language(FolderItem):
    """Where a list has several headings for one field, the one that comes first here is taken."""

    owners: tuple[str, ...] = ()  # ways to say that a column is the child's: `pupil {}`
    owned: dict[ColumnKind, tuple[str, ...]] = {}  # noqa: RUF012  # headings that stand alone or in each of `owners`
    headings: dict[ColumnKind, tuple[str, ...]] = {}  # noqa: RUF012
    words: dict[WordKind, tuple[re.Pattern[str], ...]] = {}  # noqa: RUF012  # in lower case


@cache
def _languages() -> tuple[Language, ...]:
    return tuple(read_folder("headings", Language).values())


def headings_for(*fields: ColumnKind) -> list[str]:
    """The best first. `Pupil name` comes before `Name`, which beside it may be a parent's."""
    pairs = [(language, field) for field in fields for language in _languages()]
    owned = [owner.format(name) for each, field in pairs for name in each.owned.get(field, ()) for owner in each.owners]
    return owned + [name for each, field in pairs for name in each.owned.get(field, ()) + each.headings.get(field, ())]


def any_word(kind: WordKind) -> str:
    """A regular expression for the words of this kind in every language."""
    return f"(?:{'|'.join(word.pattern for language in _languages() for word in language.words.get(kind, ()))})"
