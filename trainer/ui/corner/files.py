"""Files in and out: through this computer's folders, or through the browser."""

# Unlike Path's methods, os.path's answer False for a name that is too long or may not be looked at.
# ruff: noqa: PTH110, PTH111, PTH112

import os
import re
import string
import sys
import webbrowser
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from content.errors import Refusal
from content.i18n import _
from trainer.store.names import sort_key
from trainer.system.atomic import FOR_ANYONE, atomic_write
from trainer.ui.corner.dialogs import AskText, Download, Pick, Upload
from trainer.ui.corner.page import Confirm, CornerPage, without_folders
from trainer.ui.corner.parts import Action, PagePart, Row, Rows

LONGEST_STEM = 80


class FileDialog(AskText[Path]):
    """With a `name` it asks where to save; without one, which file to open. A path can be typed or dropped in."""

    def __init__(self, title: str, endings: Collection[str], name: str = "") -> None:
        super().__init__(title, self._typed_path, name)
        self.field.hint = _("Or type a path, or drag the file here")
        self._endings, self._offered_name = endings, name
        usual = platformdirs.user_documents_path() if name else platformdirs.user_downloads_path()
        self._enter(usual if usual.is_dir() else Path.home())

    def body(self) -> Iterable[PagePart]:
        yield Rows(self._entries, self._take, start_at=self._entries[0].value if self._entries else None)
        yield self.field

    def actions(self) -> list[Action]:
        return [*super().actions(), Action("↑ " + _("The folder above"), self._go_up)]

    def _take(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
        else:
            self.close(path)

    def _enter(self, folder: Path) -> None:
        self._folder, self.text = folder, _("Folder: {path}").format(path=folder)
        try:
            paths = [path for path in folder.iterdir() if path.name.isprintable() and not path.name.startswith(".")]
        except OSError:
            paths, self.trouble = [], _("This folder cannot be read.")
        paths.sort(key=lambda path: sort_key(path.name))
        folders = dict.fromkeys(filter(os.path.isdir, paths))
        files = [path for path in paths if path not in folders and path.name.lower().endswith(tuple(self._endings))]
        self._entries = [
            *(Row(path, f"▸ {path.name}") for path in folders),
            *(Row(path, f"  {path.name}") for path in files),
        ]

    async def _go_up(self) -> None:
        if sys.platform == "win32" and not self._folder.name:
            drives = [Row(drive, drive) for letter in string.ascii_uppercase if os.path.isdir(drive := f"{letter}:\\")]
            self._enter(Path(await Pick(_("Which drive?"), drives) or self._folder))
        else:
            self._enter(self._folder.parent)

    def _typed_path(self, typed: str) -> Path:
        if not typed.strip():
            raise Refusal(_("Choose a file in the list, or type its name."))
        path = self._folder / os.path.expanduser(_unquoted(typed.strip()))
        if os.path.isdir(path):
            raise Refusal(_("{path} is a folder. Add the file's name.").format(path=path))
        if self._offered_name and path.suffix.lower() not in self._endings:
            return path.with_name(path.name + next(iter(self._endings)))
        return path


def _unquoted(typed: str) -> str:
    """Terminals put a dropped file's path in quotes or, on a Mac, put backslashes before its spaces."""
    if typed[0] == typed[-1] and typed[0] in "'\"":
        return typed[1:-1].replace("'\\''", "'")
    return typed if sys.platform == "win32" else re.sub(r"\\(.)", r"\1", typed)


def file_name(page: CornerPage, words: str, ending: str) -> str:
    """Fit for every system, and for a download, which a comma would break."""
    stem = " ".join(re.sub(r"[^\w-]", " ", words).split())[:LONGEST_STEM]
    return f"{stem} {page.now():%Y-%m-%d}{ending}"


async def ask_where(name: str) -> Path | None:
    path = await FileDialog(_("Save as"), [Path(name).suffix], name)
    if path and os.path.exists(path):
        text = _("{path} is already there.").format(path=path)
        return path if await Confirm(_("Replace the file?"), text, _("Replace")) else None
    return path


async def chosen_files(
    page: CornerPage, title: str, endings: Collection[str], several: bool = False
) -> AbstractContextManager[list[Path]]:
    """There are none if the grown-up thought better of it. A browser's are copies, which last as long as the block."""
    if page.in_browser:
        return _copies(await Upload(title, several) or [])
    path = await FileDialog(title, endings)
    return nullcontext([path] if path else [])


@contextmanager
def _copies(files: Sequence[tuple[str, bytes]]) -> Iterator[list[Path]]:
    with TemporaryDirectory() as folder:
        paths = [Path(folder, str(number), _plain(name)) for number, (name, _content) in enumerate(files)]
        for path, (_name, content) in zip(paths, files, strict=True):
            path.parent.mkdir()
            path.write_bytes(content)
        try:
            yield paths
        except Refusal as refusal:
            raise Refusal(without_folders(str(refusal), *(path.parent for path in paths))) from refusal


def _plain(name: str) -> str:
    """A name from a browser, as one that any system can give to a file."""
    return "".join(re.findall(r"[\w .()-]", name))[-LONGEST_STEM:].strip(". ") or "file"


async def hand_over(page: CornerPage, content: bytes, name: str) -> None:
    if page.in_browser:
        if await Download(name, content) is not None:
            page.news = _("Your browser has the file: {name}").format(name=name)
    elif path := await ask_where(name):
        with atomic_write(path, FOR_ANYONE) as file:
            file.write(content)
        await offer_to_open(path, str(path), _("Open it"))


async def offer_to_open(path: Path, text: str, agree: str) -> None:
    if not await Confirm(_("Saved."), text, agree, _("Close")):
        return
    if sys.platform != "win32":
        webbrowser.open(path.as_uri())
        return
    try:
        os.startfile(path)  # Windows does not read the UTF-8 escapes in a file's address
    except OSError as error:
        raise Refusal(_("Cannot open {path}: {cause}.").format(path=path, cause=error.strerror)) from error
