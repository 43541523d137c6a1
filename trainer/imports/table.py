"""The one table reader: finds the header in a file or pasted text, however it was saved."""

import dataclasses
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, Self

from content.errors import Refusal
from content.i18n import _
from trainer.imports.decoding import decoded
from trainer.imports.sheets import FileBytes, Sheet, SheetRow, quoted
from trainer.imports.texts import readings
from trainer.imports.workbooks import XLS_MARK, ZIP_MARK, unpacked, visible_sheets

HEADER_WITHIN = 50  # rows that are not blank
# The file that holds the children in a roster of Clever, Apple School Manager, Microsoft SDS or OneRoster.
ROSTER_FILES = ("students.csv", "student.csv", "users.csv")
TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
MOST_ZIPPED = 200


class TableFile(NamedTuple):
    """Each sheet of a file, in every way that it could be split into cells."""

    sheets: list[list[Sheet]]
    name: str = ""  # the file's, in lower case
    beside: Callable[[str], "TableFile | None"] = lambda _name: None  # another file of the same folder or zip

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls([readings(decoded(FileBytes(text.encode(errors="replace")), "utf-8"))])

    @classmethod
    def file(cls, path: Path, encoding: str | None = None) -> "TableFile":
        try:
            with path.open("rb") as file:
                source = cls.of_bytes(file, encoding)
        except FileNotFoundError:
            raise Refusal(_("There is no file {path}.").format(path=path)) from None
        except OSError as error:
            raise Refusal(_("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)) from None

        def beside(name: str) -> TableFile | None:
            others = (other for other in path.parent.glob("*.[cC][sS][vV]") if other.name.lower() == name)
            return next((cls.file(other, encoding) for other in others if other.is_file()), None)

        return source if source.name else cls(source.sheets, path.name.lower(), beside)

    @classmethod
    def of_bytes(cls, file: IO[bytes] | bytes, encoding: str | None = None, unzip: bool = True) -> "TableFile":
        content = FileBytes(file)
        if not _is_workbook(content.start(4)):
            return cls([readings(decoded(content, encoding))])
        data = b"".join(content)
        parts = unpacked(data) if data.startswith(ZIP_MARK) else {}
        if unzip and not {"[Content_Types].xml", "content.xml"} & set(parts) and (tables := _tables_among(parts)):
            return cls._of_zip(tables, encoding)
        return cls([[sheet] for sheet in visible_sheets(data, parts)])

    @classmethod
    def _of_zip(cls, files: Mapping[PurePosixPath, bytes], encoding: str | None) -> "TableFile":
        """A roster, whose other files say more of its children; or else each file as a sheet."""
        rosters = [path for name in ROSTER_FILES for path in files if path.name.lower() == name]
        # A workbook is a zip itself, so several of them could unpack to many times the size limit.
        heavy = len(files) > MOST_ZIPPED or (len(files) > 1 and any(map(_is_workbook, files.values())))
        if len({path.parent for path in rosters}) > 1 or (heavy and not rosters):
            raise Refusal(_("The zip holds several lists. Unpack it, and import them one by one."))
        if not rosters:
            return cls(
                [
                    [sheet._replace(title=sheet.title or quoted(path.stem)) for sheet in ways]
                    for path, data in files.items()
                    for ways in cls.of_bytes(data, encoding, unzip=False).sheets
                ]
            )
        by_name = {path.name.lower(): data for path, data in files.items() if path.parent == rosters[0].parent}

        def beside(name: str) -> TableFile | None:
            return cls.of_bytes(by_name[name], encoding, unzip=False) if name in by_name else None

        return cls(cls.of_bytes(files[rosters[0]], encoding, unzip=False).sheets, rosters[0].name.lower(), beside)

    def only(self, title: str) -> Self:
        if chosen := [ways for ways in self.sheets if ways[0].title.casefold() == title.casefold()]:
            return self._replace(sheets=chosen)
        raise Refusal(_("There is no sheet called {name}.").format(name=title))


def _tables_among(parts: Mapping[str, bytes]) -> dict[PurePosixPath, bytes]:
    """Without the hidden `._` file that macOS packs beside each real one."""
    files = {PurePosixPath(name.replace("\\", "/")): data for name, data in parts.items()}
    return {path: data for path, data in files.items() if path.suffix.lower() in TABLE_ENDINGS and path.name[0] != "."}


def _is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_MARK, XLS_MARK))


def heading_key(heading: str) -> str:
    """`givenName`, `Given name:` and `GIVEN_NAME` are one heading, and so are `Prénom` and `Prenom`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading).casefold())


class Headings:
    """The headings that each field goes by. Where a file has several, the earlier one is taken."""

    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        self._fields = {
            heading_key(heading): (field, rank)
            for field, headings in spellings.items()
            for rank, heading in reversed(list(enumerate(headings)))
        }

    def preferring(self, headings: Mapping[str, Iterable[str]]) -> "Headings":
        """With these headings before all others of their fields."""
        preferred = Headings({})
        first = {heading_key(heading): (field, -1) for field, each in headings.items() for heading in each}
        preferred._fields = self._fields | first
        return preferred

    def meaning(self, cell: str) -> tuple[str, int] | None:
        """The field and the heading's rank."""
        if len(cell) > 80:
            return None
        return self._fields.get(heading_key(cell)) or self._fields.get(heading_key(re.sub(r"[(\[].*", "", cell)))

    def columns(self, cells: Sequence[str]) -> dict[str, int]:
        found = [(meaning, column) for column, cell in enumerate(cells) if cell and (meaning := self.meaning(cell))]
        return {field: column for (field, _rank), column in sorted(found, reverse=True)}


@dataclasses.dataclass(frozen=True)
class HeadedSheet:
    sheet: Sheet
    header: SheetRow
    columns: dict[str, int]
    guessed: frozenset[str] = frozenset()  # the fields that were told by their values
    parts: Mapping[str, tuple[int, ...]] = dataclasses.field(default_factory=dict)  # of joined fields

    def heading(self, field: str) -> str:
        return self.header.cells[self.columns[field]] if field in self.columns else ""

    def rows(self) -> Iterator[SheetRow]:
        """Those below the header, each at least as wide. A header that is repeated on every page is left out."""
        header = self.header.cells
        width = len(header)
        for row in self.sheet.rows():
            if row.line <= self.header.line or row.cells == header:
                continue
            if len(row.cells) < width:
                row.cells.extend([""] * (width - len(row.cells)))
            elif any(row.cells[width:]):
                cause = _("there are more cells than headings. Put quotation marks around text that holds “{sign}”.")
                raise self.sheet.refusal(row.line, cause.format(sign=self.sheet.separator))
            yield row

    def named(self, row: SheetRow) -> dict[str, str]:
        cells = row.cells
        return {field: cells[column] for field, column in self.columns.items()}

    def refuse_doubled(self, headings: Headings, fields: Collection[str]) -> None:
        """Two columns with one heading are ambiguous, unless they also hold the same."""
        for field in (field for field in self.columns if field in fields):
            meaning, taken = headings.meaning(self.heading(field)), self.columns[field]
            twins = [
                at for at, cell in enumerate(self.header.cells) if at != taken and headings.meaning(cell) == meaning
            ]
            if (
                meaning
                and twins
                and any(row.cells[at] not in ("", row.cells[taken]) for row in self.rows() for at in twins)
            ):
                cause = _("two columns are headed “{heading}”. Rename or delete one.")
                raise self.sheet.refusal(self.header.line, cause.format(heading=quoted(self.heading(field))))


def find_tables(source: TableFile, headings: Headings, enough: Callable[[Collection[str]], bool]) -> list[HeadedSheet]:
    """On each sheet, the row that names the most fields is the header, if they are `enough`."""
    tables = []
    for ways in source.sheets:
        candidates = [table for sheet in ways for table in _candidates(sheet, headings) if enough(table.columns)]
        if candidates:
            tables.append(max(candidates, key=_likeness_to_header))
    return tables


def _likeness_to_header(table: HeadedSheet) -> tuple[int, int, int]:
    cells = table.header.cells
    return len(table.columns), len(cells) - cells.count(""), len(cells)


def _candidates(sheet: Sheet, headings: Headings) -> Iterator[HeadedSheet]:
    top = list(_top_rows(sheet))
    for place, row in enumerate(top):
        nearby = [other.cells for other in top[max(place - 1, 0) : place + 2] if other.cells != row.cells]
        columns = headings.columns(row.cells)
        if columns := {field: at for field, at in columns.items() if _can_be_heading(row.cells, at, nearby)}:
            yield HeadedSheet(sheet, row, columns)


def _can_be_heading(cells: list[str], column: int, nearby: list[list[str]]) -> bool:
    """False for a label before its value (`Class:`, `1B`), and for a word that fills a column (`Student` as a role)."""
    cell, following = cells[column], "".join(cells[column + 1 : column + 2])
    is_label = cell.endswith(":") and following and not following.endswith(":")
    return not is_label and not any(all(other) and other[column : column + 1] == [cell] for other in nearby)


def _top_rows(sheet: Sheet) -> Iterator[SheetRow]:
    try:
        yield from islice(sheet.rows(), HEADER_WITHIN)
    except Refusal:
        # The separator may be the wrong one. If it is the right one, the refusal comes again when the rows are read.
        return
