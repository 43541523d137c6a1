"""Choosing a file on this computer, and handing a new one to the grown-up here or in a browser."""

# Unlike Path's methods, os.path's answer False for a name that is too long or may not be looked at.
# ruff: noqa: PTH110, PTH111, PTH112

import io
import os
import re
import string
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

import platformdirs
from rich.text import Text, TextType
from textual import events
from textual.app import ComposeResult
from textual.widgets import DirectoryTree

from content.errors import Refusal
from content.i18n import _
from trainer.system.atomic import FOR_ANYONE, atomic_write
from trainer.ui.corner.dialogs import Ask, Confirm, Pick
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.widgets import Action, Row, Words

LONGEST_STEM = 80


class Folders(DirectoryTree):
    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "
    endings: Collection[str] = ()

    def process_label(self, label: TextType) -> Text:
        return Text(str(label))  # a file's name is not markup

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        shown = (path for path in paths if path.name.isprintable() and not path.name.startswith("."))
        return [path for path in shown if path.suffix.lower() in self.endings or os.path.isdir(path)]


class FileDialog(Ask[Path]):
    """With a `name` it asks where to save; without one, which file to open. A path can be typed or dropped in."""

    def __init__(self, heading: str, endings: Collection[str], name: str = "") -> None:
        super().__init__(heading, self._typed_path, name)
        self.line.placeholder = _("Or type a path, or drag the file here")
        self._endings, self._offered_name = endings, name
        usual = platformdirs.user_documents_path() if name else platformdirs.user_downloads_path()
        self._place, self._tree = Words(classes="place"), Folders(usual if usual.is_dir() else Path.home())
        self._tree.endings, self._tree.show_root = endings, False
        self._enter(Path(self._tree.path))

    def body(self) -> ComposeResult:
        yield from (self._place, self._tree, self.line)

    def actions(self) -> list[Action]:
        return [*super().actions(), Action("↑ " + _("The folder above"), self._go_up)]

    def on_mount(self) -> None:
        if self._offered_name:
            self.line.focus()

    def on_paste(self, event: events.Paste) -> None:
        """A terminal pastes the path of a file that is dropped on it."""
        self.line.value = event.text.strip()
        self.line.focus()

    def on_directory_tree_file_selected(self, event: DirectoryTree.FileSelected) -> None:
        self.close(event.path)

    def on_directory_tree_directory_selected(self, event: DirectoryTree.DirectorySelected) -> None:
        self._enter(event.path)

    def _enter(self, folder: Path) -> None:
        self._folder = folder
        self._place.say(_("Folder: {path}").format(path=folder))
        self.trouble.say("" if os.access(folder, os.R_OK) else _("This folder cannot be read."))

    async def _go_up(self) -> None:
        if sys.platform == "win32" and not Path(self._tree.path).name:
            drives = [Row(drive, drive) for letter in string.ascii_uppercase if os.path.isdir(drive := f"{letter}:\\")]
            self.app.push_screen(Pick(_("Which drive?"), drives), self._start_from)
        else:
            self._start_from(str(Path(self._tree.path).parent))

    def _start_from(self, folder: str | None) -> None:
        self._tree.path = folder or self._tree.path
        self._enter(Path(self._tree.path))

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


async def ask_where(page: CornerPage, name: str) -> Path | None:
    path = await page.ask(FileDialog(_("Save as"), [Path(name).suffix], name))
    if path and os.path.exists(path):
        text = _("{path} is already there.").format(path=path)
        return path if await page.ask(Confirm(_("Replace the file?"), text, _("Replace"))) else None
    return path


async def hand_over(page: CornerPage, content: bytes, name: str) -> None:
    if device := page.context.platform.device:
        await device.give(name, content)
    elif page.context.served:
        page.app.deliver_binary(io.BytesIO(content), save_filename=name)
        page.news.say(_("Look in your browser's downloads for {name}.").format(name=name))
    elif path := await ask_where(page, name):
        with atomic_write(path, FOR_ANYONE) as file:
            file.write(content)
        await offer_to_open(page, path, str(path), _("Open it"))


async def offer_to_open(page: CornerPage, path: Path, text: str, agree: str) -> None:
    if not await page.ask(Confirm(_("Saved."), text, agree, _("Close"))):
        return
    if sys.platform != "win32":
        page.app.open_url(path.as_uri())
        return
    try:
        os.startfile(path)  # Windows does not read the UTF-8 escapes in a file's address
    except OSError as error:
        raise Refusal(_("Cannot open {path}: {cause}.").format(path=path, cause=error.strerror)) from error
