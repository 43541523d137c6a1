"""The report on screen and as files, and what a teacher does about it: groups, worksheets and check-ups."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from content.checks import forms
from content.i18n import N_, _, pgettext
from content.stations import stations
from trainer.practice.assignments import Task
from trainer.practice.check import next_form
from trainer.reports import wording
from trainer.reports.advice import Needing, groups_in
from trainer.reports.build import OnProgress, Report, build_report
from trainer.reports.formats import ENDINGS, PAGE_FORMATS, installed, render, render_pages
from trainer.reports.pages import overview
from trainer.reports.period import Period
from trainer.reports.worksheet import Order, worksheets
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.ui.corner.assignments import give_task
from trainer.ui.corner.dialogs import AskDay, Pick, pick_and_do
from trainer.ui.corner.files import file_name, hand_over
from trainer.ui.corner.marks import MarksPage
from trainer.ui.corner.page import Busy, CornerPage, Notice
from trainer.ui.corner.parts import Action, Part, Row, Sheet, Tone
from trainer.ui.corner.settings import AllSettingsPage, DifficultyPage
from trainer.ui.corner.who import Group, PageAboutSomeone, Who, members, name_of

T = TypeVar("T")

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
OTHER_DAYS = "other"
USUAL_QUESTIONS = (6, 12, 18, 24, 30, 60)


class ReportPage(PageAboutSomeone):
    heading = N_("Report")
    summary = N_("Growth, worksheets, check-ups")
    for_everyone = True

    _period = Period()
    _report: Report
    _sheet: Sheet

    def parts_for(self, children: list[Learner]) -> Iterable[Part]:
        """A report is slow to work out, so that is done again only after what may have changed it."""
        yield self._sheet
        yield Action(_("Period"), self._choose_period)
        yield Action(_("Download") if self.in_browser else pgettext("a button", "Save or print"), self._save)
        yield Action(_("Groups"), self._act_on_group)
        yield Action(pgettext("a button", "Worksheets"), lambda: self._worksheets(self.who, Order()))
        yield Action(_("Check-ups"), self._check_ups)
        yield self.someone_else()

    async def turn_to(self, who: Who) -> None:
        await self._work_out(who, self._period)

    async def _work_out(self, who: Who, period: Period) -> None:
        children, title = members(self.context, who), _("Reading the children's answers…")
        self._report = await self._apart(title, build_report, children, period, self.now())
        # Of a whole school, only the first page: it lists the classes, and each has a report of its own.
        self.who, self._period, self._sheet = who, period, Sheet(overview(self._report)[0])

    async def _apart(self, title: str, work: Callable[..., T], *arguments: object) -> T:
        """Work that only reads, and whose last argument is told how far it is."""
        busy: Busy[T] = Busy(
            title, lambda store: self.context.platform.run_apart(store, work, *arguments, progress=busy.count)
        )
        return await busy

    async def _give(self, who: Who, task: Task | None) -> None:
        if await give_task(self, who, task):
            await self._work_out(self.who, self._period)

    async def _visit(self, page: CornerPage) -> None:
        await page
        await self._work_out(self.who, self._period)

    async def _choose_period(self) -> None:
        today = self.now().date()
        rows: list[Row[Period | str]] = [
            Row(Period(), _("All the time")),
            Row(Period(today, today), _("Today")),
            Row(Period(today - timedelta(days=6), today), _("The last 7 days")),
            Row(Period(today - timedelta(days=29), today), _("The last 30 days")),
            Row(OTHER_DAYS, _("Other days…")),
        ]
        picked = await Pick(_("Period"), rows, start_at=self._period)
        if period := await self._ask_days() if isinstance(picked, str) else picked:
            await self._work_out(self.who, period)

    async def _ask_days(self) -> Period | None:
        today = self.now().date()
        if not (since := await AskDay(_("The first day"), lambda day: day, today.replace(day=1))):
            return None
        return await AskDay(_("The last day"), lambda until: Period(since, until), today)

    async def _save(self) -> None:
        rows = _format_rows(list(FORMAT_WORDS))
        if format_name := await Pick(_("Which kind of file?"), rows):
            children, title = members(self.context, self.who), _("Laying out the pages…")
            # Worked out afresh, since children have gone on answering while the page was open.
            self._report, content = await self._apart(
                title, _report_file, children, self._period, self.now(), format_name
            )
            self._sheet = Sheet(overview(self._report)[0])
            await hand_over(self, content, self._file_name(_("Report"), self.who, format_name))

    async def _act_on_group(self) -> None:
        groups = groups_in(self._report)
        if not groups:
            self.news = _("This report finds no group: nobody needs help, is slow or has stalled.")
            return
        rows = [Row(each, f"{each.title}: {self._names(each)}") for each in groups]
        if not (picked := await Pick(_("Which group?"), rows)):
            return
        group = Group.of([child.learner for child in picked.children], picked.title)
        jobs: dict[str, Callable[[], Awaitable[None]]] = {
            _("Give a task"): lambda: self._give(group, picked.task),
            _("Make worksheets"): lambda: self._worksheets(group, Order(station=picked.station)),
            _(DifficultyPage.heading): lambda: self._visit(DifficultyPage(self.context, group)),
            _(AllSettingsPage.heading): lambda: self._visit(AllSettingsPage(self.context, group)),
        }
        await pick_and_do(picked.title, jobs, self._names(picked))

    def _names(self, group: Needing) -> str:
        return wording.listed(self._report.names[child.learner.id] for child in group.children)

    async def _worksheets(self, who: Who, order: Order) -> None:
        """The first rows make the sheets, and each of the others changes one thing about them."""
        text = _("A page for each child, and an answer key. Pick a kind of file, or first change a line below.")
        picked = None
        while picked := await Pick(_("Worksheets"), _order_rows(order), text, start_at=picked):
            if picked in PAGE_FORMATS:
                await self._print(who, order, picked, _("Worksheets"))
                return
            order = await self._changed(order, picked)

    async def _changed(self, order: Order, what: str) -> Order:
        if what == "station":
            rows = [Row("", _(OWN_SUMS)), *(Row(name, wording.station(name)) for name in stations())]
            station = await Pick(_("Which sums?"), rows, start_at=order.station)
            return order if station is None else replace(order, station=station or None)
        if what == "questions":
            counts = [Row(count, str(count)) for count in USUAL_QUESTIONS]
            count = await Pick(_("How many questions?"), counts, start_at=order.questions)
            return replace(order, questions=count or order.questions)
        if what == "variant":
            return replace(order, variant=(order.variant or 0) + 1)
        return replace(order, dots=not order.dots) if what == "dots" else replace(order, large=not order.large)

    async def _check_ups(self) -> None:
        jobs: list[Row[Callable[[str], Awaitable[object]]]] = [
            Row(lambda form: self._give(self.who, Task(check=form)), _("Give one on screen, as a task")),
            Row(self._print_check, _("Print one")),
            Row(lambda form: self._visit(MarksPage(self.context, self.who, form)), _("Enter marks from paper")),
        ]
        text = _("The same 30 questions for every child, with no help. Give another form each term to see growth.")
        if not (job := await Pick(_("Check-ups"), jobs, text)):
            return
        usual = Counter(next_form(self.store, child.id) for child in members(self.context, self.who)).most_common(1)
        rows = [Row(form, Task(check=form).title) for form in forms()]
        if form := await Pick(_("Which form?"), rows, start_at=usual[0][0] if usual else None):
            await job(form)

    async def _print_check(self, form: str) -> None:
        title = Task(check=form).title
        if format_name := await Pick(title, _format_rows(PAGE_FORMATS)):
            await self._print(self.who, Order(check=form), format_name, title)

    async def _print(self, who: Who, order: Order, format_name: str, title: str) -> None:
        children, doing = members(self.context, who), _("Laying out the pages…")
        content, skipped = await self._apart(doing, _worksheet_file, children, self.now(), order, format_name)
        if skipped:
            await Notice(_("Some children get no sheet"), skipped)
        await hand_over(self, content, self._file_name(title, who, format_name))

    def _file_name(self, kind: str, who: Who, format_name: str) -> str:
        return file_name(self, f"{kind} {name_of(who)}", ENDINGS[format_name])


def _report_file(
    store: Store,
    children: list[Learner],
    period: Period,
    now: datetime,
    format_name: str,
    progress: OnProgress | None = None,
) -> tuple[Report, bytes]:
    report = build_report(store, children, period, now, progress)
    return report, render(report, format_name)


def _worksheet_file(
    store: Store,
    children: list[Learner],
    now: datetime,
    order: Order,
    format_name: str,
    progress: OnProgress | None = None,
) -> tuple[bytes, str]:
    pages, skipped = worksheets(store, children, now, order, progress)
    return render_pages(pages, format_name), skipped


def _format_rows(formats: Sequence[str]) -> list[Row[str]]:
    usable = installed(formats)
    words = FORMAT_WORDS if "pdf" in usable else {**FORMAT_WORDS, "html": IN_PLACE_OF_PDF}
    return [Row(name, _(words[name])) for name in usable]


def _order_rows(order: Order) -> list[Row[str]]:
    def switch(on: bool) -> str:
        return pgettext("a worksheet's option", "yes") if on else pgettext("a worksheet's option", "no")

    options = {
        "station": (_("Topic"), wording.station(order.station) if order.station else _(OWN_SUMS)),
        "questions": (_("Questions"), str(order.questions)),
        "dots": (_("Dots"), switch(order.dots)),
        "large": (_("Large print"), switch(order.large)),
        "variant": (_("Variant"), _("today's") if order.variant is None else str(order.variant)),
    }
    making = [row._replace(tone=Tone.STRONG) for row in _format_rows(PAGE_FORMATS)]
    return [*making, *(Row(key, f"{name}: {value}") for key, (name, value) in options.items())]
