"""The corner for a browser: each window as JSON, which `web/static/corner` paints, and the page's messages in return.

Every message gets one reply. The page keeps the time, so this needs no thread or timer.
"""

import base64
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Annotated, Any, Literal

import pydantic

from content.i18n import _, language
from content.pigs import HATS, pig_name, portrait
from trainer.reports.formats import render_pages
from trainer.ui.browser.messages import BadMessage
from trainer.ui.corner import corner as stay
from trainer.ui.corner.dialogs import Download, Upload
from trainer.ui.corner.page import Busy, CornerPage, Window
from trainer.ui.corner.parts import (
    Action,
    Field,
    Job,
    Link,
    MenuTiles,
    PagePart,
    PigChoice,
    Pigs,
    ReportView,
    Row,
    Rows,
    Typing,
    Words,
)
from trainer.ui.stage.context import AppContext

Json = dict[str, Any]

# In bytes of one message: what a host takes, and what a phone's memory holds.
LARGEST_SERVED, LARGEST_ALONE = 3_900_000, 256 * 2**20
# A press may have been made on a view that has since been replaced, and must still do what it showed.
VIEWS_KEPT = 20
# Control codes could reach a terminal as commands, and half a surrogate pair cannot be stored at all.
UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class _File(pydantic.BaseModel):
    name: str
    content: pydantic.Base64Bytes


class _Received(pydantic.BaseModel):
    do: Literal["look", "press", "back", "work", "follow", "files", "given"] = "look"
    view: int = 0
    job: Annotated[int, pydantic.Field(ge=0)] = 0
    typed: list[pydantic.SkipValidation[object]] = []  # each field's text, which may be no valid Unicode
    anchor: str = ""
    files: list[_File] = []
    sure: bool = False  # a download is known to have been saved
    site: Annotated[str, pydantic.Field(max_length=500)] = ""  # the address that a class's code is added to


class _View:
    def __init__(self, number: int, window: Window[Any]) -> None:
        self.number, self.window, self.jobs = number, window, list[Job]()

    def offer(self, job: Job) -> int:
        self.jobs.append(job)
        return len(self.jobs) - 1


class BrowserCorner:
    """Call one method at a time, from any thread. Slow work is done inside `receive`."""

    def __init__(self, context: AppContext) -> None:
        self._corner = stay.Corner(context)
        self._views: list[_View] = []
        self._numbers = count(1)
        self._ids: dict[Window[Any], int] = {}
        self._sent: Json = {}
        self._sheet: ReportView | None = None  # the one that the page holds
        self._site = ""

    @property
    def closed(self) -> bool:
        return self._corner.top is None

    def close(self) -> None:
        self._corner.close()

    def receive(self, message: object) -> list[Json]:
        try:
            received = _Received.model_validate(message)
        except pydantic.ValidationError as error:
            raise BadMessage(error.errors(include_input=False)[0]["msg"]) from None
        self._site = received.site or self._site
        view = next((each for each in self._views if each.number == received.view), None)
        if received.do == "look":
            self._corner.look()
        elif view and view.window is self._corner.top:
            self._take(received, view)
        return [{"type": "corner", **self._reply(must_paint=received.do != "look")}]

    def _take(self, received: _Received, view: _View) -> None:
        corner, window = self._corner, view.window
        match received.do, window:
            case "work", Busy():
                window.run(corner.context.services.store)
                corner.finish_work(window)
            case "back", _:
                corner.back(window)
            case "press", _ if received.job < len(view.jobs):
                fields = [part for part in window.shown if isinstance(part, Field)]
                for field, text in zip(fields, received.typed, strict=False):
                    field.text = _cleaned(str(text), field.kind)
                corner.do(window, view.jobs[received.job])
            case "follow", _ if self._sheet and self._sheet.follow:
                corner.do(window, partial(self._sheet.follow, received.anchor))
            case "files", Upload():
                corner.do(window, partial(window.close, [(each.name, each.content) for each in received.files]))
            case "given", Download():
                corner.do(window, partial(window.close, received.sure))

    def _reply(self, must_paint: bool) -> Json:
        if not (top := self._corner.top):
            return {"closed": True}
        self._ids = {window: self._ids.get(window) or next(self._numbers) for window in self._corner.windows}
        self._views = [each for each in self._views[-VIEWS_KEPT:] if each.window in self._ids]
        view = _View(next(self._numbers), top)
        described = self._describe(view)
        if described == self._sent and not must_paint:
            return {"same": True, "awake": top.watched}
        self._views.append(view)
        self._sent = described
        return {**described, "view": view.number, "awake": top.watched, **self._bulky(top)}

    def _describe(self, view: _View) -> Json:
        window, under = view.window, self._corner.windows[:-1]
        # A page that is still asking whom it is for has not been shown, and Back leads past it.
        pages = [each.title for each in under if isinstance(each, CornerPage) and each.shown]
        is_page, alone = isinstance(window, CornerPage), self._corner.context.platform.device is not None
        return {
            "windows": list(self._ids.values()),
            "kind": "page" if is_page else "busy" if isinstance(window, Busy) else "dialog",
            "title": window.title,
            "back": pages[-1] if pages else _("Back to the game"),
            "parts": [*(_part(part, view, self._site) for part in window.shown), *_file_part(window)],
            "news": window.news,
            "trouble": window.trouble,
            "lookIn": stay.REFRESH_SECONDS if window.live else None,
            "language": language(),
            "largest": LARGEST_ALONE if alone else LARGEST_SERVED,
            "words": _words(),
        }

    def _bulky(self, window: Window[Any]) -> Json:
        """A file, or a report that the page does not hold yet."""
        if isinstance(window, Download):
            return {"content": base64.b64encode(window.content).decode()}
        sheet = next((part for part in window.shown if isinstance(part, ReportView)), self._sheet)
        if sheet and sheet is not self._sheet:
            self._sheet = sheet
            return {"sheet": render_pages([sheet.page], "html").decode()}
        return {}


def _part(part: PagePart, view: _View, site: str) -> Json:
    """Only `picture` holds markup, and it is our own."""
    match part:
        case Words():
            return {"is": "words", "text": part.text, "tone": part.tone}
        case Action():
            look = {"main": part.main, "erases": part.erases}
            return {"is": "action", "label": part.label, "job": view.offer(part.job), **look}
        case MenuTiles():
            tiles = [{"label": each.label, "detail": each.detail, "job": view.offer(each.job)} for each in part.tiles]
            return {"is": "tiles", "heading": part.heading, "main": part.main, "tiles": tiles}
        case Rows():
            rows = [_row(row, part, view) for row in part.rows]
            look = {"ticks": part.ticks, "searchable": part.searchable}
            return {"is": "rows", "rows": rows, "headings": list(part.headings), **look}
        case Field():
            return {"is": "field", "label": part.label, "text": part.text, "kind": part.kind, "hint": part.hint}
        case Pigs():
            return {"is": "pigs", "cards": [{"picture": portrait(pig), "text": text} for pig, text in part.cards]}
        case PigChoice():
            return {"is": "pigChoice", "tiles": [_pig_tile(pig, part, view) for pig in part.pigs]}
        case Link():
            import segno  # the site, which shows no link, does not carry it

            url = (part.site or site.rstrip("/")) + f"/{part.code}"
            return {"is": "link", "url": url, "picture": segno.make_qr(url).svg_inline(omitsize=True, light="#fff")}
        case ReportView():
            return {"is": "sheet"}


def _row(row: Row[Any], rows: Rows[Any], view: _View) -> Json:
    job = view.offer(partial(rows.pick, row.value)) if rows.pick else None
    marked = rows.start_at is not None and row.value == rows.start_at
    look = {"tone": row.tone, "marked": marked, "picture": None if row.pig is None else portrait(row.pig)}
    return {"cells": row.cells, "chosen": row.chosen, "note": row.note, "job": job, **look}


def _pig_tile(pig: int, choice: PigChoice, view: _View) -> Json:
    """A screen reader hears its hat, and the number of its skin."""
    label = f"{pig_name(pig)} {pig // HATS + 1}"
    return {"label": label, "picture": portrait(pig), "job": view.offer(partial(choice.pick, pig))}


def _file_part(window: Window[Any]) -> Iterator[Json]:
    if isinstance(window, Download):
        yield {"is": "download", "name": window.name, "size": len(window.content)}
    elif isinstance(window, Upload):
        yield {"is": "upload", "several": window.several}


def _words() -> dict[str, str]:
    """Those of the painter itself."""
    return {
        "search": _("Type to search."),
        "nothing": _("Nothing is found."),
        "erase": _("Erase the last digit"),
        "download": _("Download"),
        "share": _("Share or save"),
        "choose": _("Choose the file"),
        "tooLarge": _("That is too large to send from a browser."),
        "unreadable": _("The file cannot be read. Save it on this device first."),
        "cutOff": _("The file did not arrive whole, so it is not offered. Please make it again."),
        "notShared": _("This device would not share the file."),
    }


def _cleaned(text: str, kind: Typing) -> str:
    lines = [UNSHOWABLE.sub("", line) for line in re.split("\r\n|[\r\n\x0b]", text)]  # \x0b is Word's line break
    return ("\n" if kind is Typing.LINES else " ").join(lines)
