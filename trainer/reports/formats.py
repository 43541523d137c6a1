"""The formats by name. A writer is imported when it is asked for, since most bring a library with them."""

import importlib
import importlib.util
from collections.abc import Sequence
from pathlib import PurePath
from types import ModuleType
from typing import TYPE_CHECKING

from content.errors import Refusal
from content.i18n import _
from trainer.reports.document import in_line
from trainer.system.extras import install_command

if TYPE_CHECKING:
    from trainer.reports.build import Report
    from trainer.reports.document import Page
    from trainer.store.learners import Learner

ENDINGS = {"text": ".txt", "json": ".json", "csv": ".csv", "xlsx": ".xlsx", "html": ".html", "pdf": ".pdf"}
FORMATS = tuple(ENDINGS)
PAGE_FORMATS = ("html", "pdf")
BINARY_FORMATS = ("xlsx", "pdf")


def installed(formats: Sequence[str]) -> list[str]:
    return [name for name in formats if name != "pdf" or all(map(importlib.util.find_spec, ("typst", "pypdf")))]


def render(report: "Report", format_name: str) -> bytes:
    """In the current language. Text formats are UTF-8."""
    return bytes(_writer(format_name).write(report))


def render_pages(pages: Sequence["Page"], format_name: str) -> bytes:
    """In one of PAGE_FORMATS."""
    return bytes(_writer(format_name).write_pages(pages))


def _writer(format_name: str) -> ModuleType:
    if not installed([format_name]):
        message = _(
            "PDF is not installed. Write an .html file and print it from the browser, which can save a PDF too."
            " Or run in the project's folder: {command}"
        )
        raise Refusal(message.format(command=install_command("pdf")))
    return importlib.import_module(f"trainer.reports.writers.{format_name}")


def missing_fonts(learners: Sequence["Learner"], format_name: str) -> str:
    """What to tell a grown-up who has just made such a file of these children, if anything."""
    if format_name != "pdf":
        return ""
    from trainer.reports.writers.pdf import undrawable

    names = undrawable(name for child in learners for name in (child.name, child.class_name) if name)
    message = _(
        "No font on this computer can draw these names, so the PDF has boxes in them: {names}. Install a font for"
        " their script, such as one of Noto, or write an .html file and print it from a browser that shows them."
    )
    return message.format(names=", ".join(map(in_line, names))) if names else ""


def format_of(file: PurePath, among: Sequence[str] = FORMATS) -> str:
    ending = file.suffix.lower()
    for name in among:
        if ENDINGS[name] == (".html" if ending == ".htm" else ending):
            return name
    message = _("Cannot tell the format of {file}. End its name with one of: {endings}.")
    raise Refusal(message.format(file=file, endings=", ".join(ENDINGS[name] for name in among)))
