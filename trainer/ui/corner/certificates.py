"""Printing the first year's certificates. They are offered once a child has had the party."""

from datetime import datetime

from content.i18n import _
from trainer.practice.first_year import celebrated_on
from trainer.reports.certificate import certificates
from trainer.reports.formats import ENDINGS, PAGE_FORMATS, render_pages
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.files import file_name, hand_over
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.printing import format_rows


def finishers(store: Store, children: list[Learner]) -> list[Learner]:
    return [child for child in children if celebrated_on(store, child.id)]


async def print_certificates(page: CornerPage, children: list[Learner]) -> None:
    if format_name := await Pick(_("Certificate"), format_rows(PAGE_FORMATS)):
        content = await page.run_apart(_("Laying out the pages…"), _file, children, page.now(), format_name)
        name = " ".join([_("Certificate"), *(child.name for child in children)])
        await hand_over(page, content, file_name(page, name, ENDINGS[format_name]))


def _file(store: Store, children: list[Learner], now: datetime, format_name: str, _progress: object = None) -> bytes:
    return render_pages(certificates(store, children, now), format_name)
