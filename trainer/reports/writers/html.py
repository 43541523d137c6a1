"""One HTML file with its charts inside. It loads nothing and runs nothing."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from content.i18n import _, language
from trainer.reports.build import Report
from trainer.reports.document import COLOURS, FILLS, INKS, Page, unbroken
from trainer.reports.pages import all_pages
from trainer.reports.wording import NOTHING


def write(report: Report) -> bytes:
    return write_pages(all_pages(report))


def write_pages(pages: Sequence[Page]) -> bytes:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["unbroken"] = unbroken
    template = templates.get_template("pages.html.jinja")
    words = {"language": language(), "printing": _("To print this, or to save it as PDF, choose Print in the browser.")}
    return template.render(pages=pages, colours=COLOURS, fills=FILLS, inks=INKS, nothing=NOTHING, **words).encode()
