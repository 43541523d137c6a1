"""Pages and dialogs. To open one, await it: `if await Confirm(...)`. It is `Corner` that resumes the job, not asyncio.

To add a page, subclass `CornerPage`, write its `parts`, and list it in one of the groups in `menu.py`.
"""

import os
from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, cast

from content.i18n import _
from trainer.store import Store
from trainer.ui.corner.parts import Action, PagePart, Words
from trainer.ui.stage.context import AppContext

T = TypeVar("T")


class Window(Generic[T]):
    """A page or a dialog. Awaiting it shows it until it closes, and gives its answer, or None if it was left."""

    title: str
    live: ClassVar[bool] = False  # it is shown afresh every few seconds, for what other windows change
    watched: ClassVar[bool] = False  # it is read without being touched, and must not be closed as idle

    shown: tuple[PagePart, ...] = ()
    closed = False
    answer: T | None = None
    news = ""  # what the last job did
    trouble = ""  # why the last job was refused

    def __await__(self) -> Generator["Window[Any]", None, T | None]:
        yield self
        return self.answer

    async def start(self) -> None:
        """Runs before it is first shown, and may open dialogs. A refusal here closes the window."""

    def parts(self) -> Iterable[PagePart]:
        """As they are now. This is asked for again after every job."""
        return ()

    def show(self) -> None:
        self.shown = tuple(part for part in self.parts() if not isinstance(part, Words) or part.text)

    def close(self, answer: T | None = None) -> None:
        self.closed, self.answer = True, answer


class Dialog(Window[T]):
    """Asks one thing. A subclass adds its parts to these."""

    def __init__(self, title: str, text: str = "") -> None:
        self.title, self.text = title, text

    def parts(self) -> Iterable[PagePart]:
        return [Words(self.text), *self.body(), *self.actions()]

    def body(self) -> Iterable[PagePart]:
        return ()

    def actions(self) -> list[Action]:
        return [Action(_("Cancel"), self.close)]


class Notice(Dialog[None]):
    def actions(self) -> list[Action]:
        return [Action(_("OK"), self.close, main=True)]


class Confirm(Dialog[bool]):
    """The way out comes first and has the highlight, so a stray Enter agrees to nothing."""

    def __init__(self, title: str, text: str, agree: str, decline: str = "", erases: bool = False) -> None:
        super().__init__(title, text)
        self._agree, self._decline = Action(agree, lambda: self.close(True), erases=erases), decline or _("Cancel")

    def actions(self) -> list[Action]:
        return [Action(self._decline, self.close), self._agree]


class Busy(Window[T]):
    """Slow work, with a connection of its own. Awaiting it gives the work's result, or raises its error.

    It cannot be left, since the work is all or nothing.
    """

    def __init__(self, title: str, work: Callable[[Store], T]) -> None:
        self.title, self._work = title, work
        self._error: Exception | None = None

    def __await__(self) -> Generator[Window[Any], None, T]:
        yield self
        if self._error:
            raise self._error
        return cast("T", self.answer)

    def count(self, done: int, total: int) -> None:
        self.news = _("Children: {done} of {total}").format(done=done, total=total) if total > 1 else ""

    def run(self, store: Store) -> None:
        """On any thread. `store` only says which one to open."""
        try:
            with Store(store.home, store.url) as own:
                self.answer = self._work(own)
        except Exception as error:
            self._error = error


class CornerPage(Window[None]):
    heading: ClassVar[str]  # both marked with N_, and shown on the menu's tile
    summary: ClassVar[str]
    # A page that touches this computer's files or network is not offered at a class's link, or to a class's PIN.
    local_only: ClassVar[bool] = False
    # False for what a family's browser cannot do alone, or what only a school needs.
    on_device: ClassVar[bool] = True

    def __init__(self, context: AppContext) -> None:
        self.context, self.store, self.now = context, context.services.store, context.services.now
        self.title = _(self.heading)

    @property
    def has_classes(self) -> bool:
        """False for a family, to whom nothing speaks of classes."""
        return not self.context.platform.device and bool(self.store.classes.rows())

    @property
    def in_browser(self) -> bool:
        """Files then come and go through the browser, and this computer's folders are out of reach."""
        return self.context.served or self.context.platform.device is not None

    async def run_apart(self, title: str, work: Callable[..., T], *arguments: object) -> T:
        """Work that only reads, and whose last argument is told how far it is."""
        busy: Busy[T] = Busy(
            title, lambda store: self.context.platform.run_apart(store, work, *arguments, progress=busy.count)
        )
        return await busy


async def may_overwrite(what: str, now_is: str) -> bool:
    """For a value that is no longer the one that the page showed."""
    text = _("{what} has just been changed in another window, and is now: {value}.").format(what=what, value=now_is)
    return bool(await Confirm(_("Change it again?"), text, _("Change it"), _("Leave it")))


def without_folders(message: str, *folders: Path) -> str:
    """For a browser, whose user knows a file only by its name."""
    for folder in folders:
        message = message.replace(f"{folder}{os.sep}", "")
    return message
