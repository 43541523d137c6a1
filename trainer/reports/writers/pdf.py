"""PDF, typeset by Typst. The pages go in as JSON, so no name can become markup."""

import json
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from content.errors import Refusal
from content.words import _, language
from trainer.reports.build import Report
from trainer.reports.document import COLOURS, FILLS, INKS, WRITTEN_SUM, Page
from trainer.reports.pages import all_pages
from trainer.reports.pictures import FONTS

LAYOUT = Path(__file__).with_name("pages.typ")


def write(report: Report) -> bytes:
    return write_pages(all_pages(report))


def write_pages(pages: Sequence[Page]) -> bytes:
    try:
        import typst
    except ImportError:
        message = _(
            'PDF needs an extra. In the project\'s folder, run: pip install ".[pdf]". Or choose HTML and print that.'
        )
        raise Refusal(message) from None
    data = {
        "pages": pages,
        "language": language(),
        "fonts": FONTS,
        "colours": COLOURS,
        "fills": FILLS,
        "inks": INKS,
        "sum": WRITTEN_SUM,
    }
    return typst.compile(LAYOUT, format="pdf", sys_inputs={"data": json.dumps(data, default=_fields_of)})


def _fields_of(block: Any) -> dict[str, object]:
    return {field.name: getattr(block, field.name) for field in fields(block)}
