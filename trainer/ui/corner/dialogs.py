"""Dialogs that ask for a choice, a text, a day, digits or a file."""

import re
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import TypeVar

from content.i18n import _
from trainer.reports.period import read_day
from trainer.store.pin import LONGEST
from trainer.ui.corner.page import Dialog
from trainer.ui.corner.parts import Action, Field, PagePart, Row, Rows, Typing

T = TypeVar("T")

LONG_LIST = 14


class Pick(Dialog[T]):
    """Typing narrows a long list."""

    def __init__(self, title: str, rows: Sequence[Row[T]], text: str = "", start_at: T | None = None) -> None:
        super().__init__(title, text)
        self._rows = Rows(rows, self.close, start_at=start_at, searchable=len(rows) > LONG_LIST)

    def body(self) -> Iterable[PagePart]:
        yield self._rows


async def pick_and_do(title: str, jobs: Mapping[str, Callable[[], Awaitable[object]]], text: str = "") -> None:
    """A menu of jobs, by their labels."""
    if job := await Pick(title, [Row(job, label) for label, job in jobs.items()], text):
        await job()


class AskText(Dialog[T]):
    """A text, which `accept` turns into the answer or refuses."""

    def __init__(
        self, title: str, accept: Callable[[str], T], value: str = "", text: str = "", kind: Typing = Typing.LINE
    ) -> None:
        super().__init__(title, text)
        self._accept, self.field, self.agree = accept, Field(title, value, kind), _("OK")

    def body(self) -> Iterable[PagePart]:
        yield self.field

    def actions(self) -> list[Action]:
        return [Action(self.agree, self.submit, main=True), *super().actions()]

    def submit(self) -> None:
        self.close(self._accept(self.field.text))


class AskDay(AskText[T]):
    def __init__(self, title: str, accept: Callable[[date], T], offered: date) -> None:
        super().__init__(title, lambda typed: accept(read_day(typed)), offered.isoformat(), kind=Typing.DAY)
        self.field.hint = _("Year-month-day, such as 2026-09-14.")


class AskDigits(AskText[T]):
    """Digits, from any keyboard layout or a finger. Those that are refused are wiped."""

    def __init__(self, title: str, accept: Callable[[str], T], text: str = "", secret: bool = False) -> None:
        super().__init__(title, accept, "", text, Typing.PIN if secret else Typing.NUMBER)

    def submit(self) -> None:
        digits, self.field.text = re.sub("[^0-9]", "", self.field.text)[:LONGEST], ""
        if digits:
            self.close(self._accept(digits))


class Download(Dialog[bool]):
    """Offers a file to a browser. True means saved, False handed over but perhaps not saved, and None cancelled."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__(_("Your file is ready"), name)
        self.name, self.content = name, content


class Upload(Dialog[list[tuple[str, bytes]]]):
    """Asks a browser for files, each with its name."""

    def __init__(self, title: str, several: bool) -> None:
        super().__init__(title)
        self.several = several
