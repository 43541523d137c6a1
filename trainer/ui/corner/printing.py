"""Choosing a kind of file, and what goes on a worksheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from content.i18n import N_, _, pgettext
from trainer.reports import wording
from trainer.reports.formats import PAGE_FORMATS, installed
from trainer.reports.worksheet import Order
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.page import Dialog
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.setting_words import station_rows

FORMAT_WORDS = {
    "html": N_("A web page, to read or print (HTML)"),
    "pdf": N_("Pages to print or send (PDF)"),
    "xlsx": N_("A workbook (Excel)"),
    "csv": N_("A table (CSV)"),
    "text": N_("Plain text"),
    "json": N_("Data for programs (JSON)"),
}
IN_PLACE_OF_PDF = N_("Print from the browser, or save as PDF there (HTML)")
OWN_SUMS = N_("Each child's own station and focus")
USUAL_QUESTIONS = (6, 12, 18, 24, 30, 60)


def format_rows(formats: Sequence[str]) -> list[Row[str]]:
    usable = installed(formats)
    words = FORMAT_WORDS if "pdf" in usable else {**FORMAT_WORDS, "html": IN_PLACE_OF_PDF}
    return [Row(name, _(words[name])) for name in usable]


class WorksheetForm(Dialog[str]):
    """Answers with the kind of file, and leaves the choices in `order`."""

    def __init__(self, order: Order) -> None:
        super().__init__(_("Worksheets"), _("A page for each child, and an answer key. Choose a line to change it."))
        self.order = order

    def body(self) -> Iterable[PagePart]:
        order = self.order
        options = {
            "station": (_("Topic"), wording.station(order.station) if order.station else _(OWN_SUMS)),
            "questions": (_("Questions"), str(order.questions)),
            "dots": (_("Dots"), _yes_or_no(order.dots)),
            "large": (_("Large print"), _yes_or_no(order.large)),
            "variant": (_("Variant"), _("today's") if order.variant is None else str(order.variant)),
        }
        yield Rows([Row(key, cells) for key, cells in options.items()], self._change)
        yield Words("" if "pdf" in installed(PAGE_FORMATS) else _(IN_PLACE_OF_PDF), Emphasis.QUIET)

    def actions(self) -> list[Action]:
        formats = installed(PAGE_FORMATS)
        making = [
            Action(_("Make them as {kind}").format(kind=name.upper()), partial(self.close, name), name == formats[-1])
            for name in reversed(formats)
        ]
        return making + super().actions()

    async def _change(self, what: str) -> None:
        order = self.order
        if what == "station":
            rows = [Row("", (_(OWN_SUMS), "")), *station_rows()]
            if (station := await Pick(_("Which sums?"), rows, start_at=order.station or "")) is not None:
                self.order = replace(order, station=station or None)
        elif what == "questions":
            counts = [Row(count, str(count)) for count in USUAL_QUESTIONS]
            count = await Pick(_("How many questions?"), counts, start_at=order.questions)
            self.order = replace(order, questions=count or order.questions)
        elif what == "variant":
            self.order = replace(order, variant=(order.variant or 0) + 1)
        else:
            self.order = (
                replace(order, dots=not order.dots) if what == "dots" else replace(order, large=not order.large)
            )


def _yes_or_no(on: bool) -> str:
    return pgettext("a worksheet's option", "yes") if on else pgettext("a worksheet's option", "no")
