"""The report on screen and as files, and what a teacher does about it: groups, worksheets and check-ups."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta

from content.i18n import N_, _, pgettext
from trainer.practice.assignments import Task
from trainer.practice.check import next_form
from trainer.reports.formats import ENDINGS, PAGE_FORMATS
from trainer.reports.period import Period
from trainer.reports.worksheet import Order
from trainer.store.learners import Learner
from trainer.ui.corner.assignments import ABOUT_CHECKS, form_rows, give_task
from trainer.ui.corner.certificates import finishers, print_certificates
from trainer.ui.corner.dialogs import AskDay, Pick, pick_and_do
from trainer.ui.corner.files import file_name, hand_over
from trainer.ui.corner.marks import MarksPage
from trainer.ui.corner.page import CornerPage, Notice
from trainer.ui.corner.parts import Action, PagePart, ReportView, Row
from trainer.ui.corner.printing import FORMAT_WORDS, WorksheetForm, format_rows
from trainer.ui.corner.report_work import Overview, make_worksheets, work_out
from trainer.ui.corner.settings import AllSettingsPage, DifficultyPage
from trainer.ui.corner.who import PageAboutSomeone, Who, members, name_of

OTHER_DAYS = "other"


class ReportPage(PageAboutSomeone):
    heading = N_("Report")
    summary = N_("Growth, worksheets, check-ups")
    for_everyone = True

    _period = Period()
    _overview: Overview
    _sheet: ReportView

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        """A report is slow to work out, so that is done again only after what may have changed it."""
        yield self._sheet
        yield Action(_("Period"), self._choose_period)
        yield Action(_("Download") if self.in_browser else pgettext("a button", "Save or print"), self._save)
        if len(children) > 1 or self.has_classes:
            yield Action(_("Groups"), self._act_on_group)
        yield Action(pgettext("a button", "Worksheets"), lambda: self._worksheets(self.who, Order()))
        yield Action(_("Check-ups"), self._check_ups)
        if earned := finishers(self.store, children):
            yield Action(_("Certificate"), lambda: print_certificates(self, earned))

    async def turn_to(self, who: Who) -> None:
        await self._work_out(who, self._period)

    async def _work_out(self, who: Who, period: Period, format_name: str | None = None) -> bytes:
        children = members(self.context, who)
        title = _("Laying out the pages…") if format_name else _("Reading the children's answers…")
        overview = await self.run_apart(title, work_out, children, period, self.now(), format_name)
        self.who, self._period, self._overview = who, period, overview._replace(file=b"")
        self._sheet = ReportView(overview.page, self._follow)
        return overview.file

    async def _follow(self, anchor: str) -> None:
        """A name in the report leads to that child's or that class's own."""
        if who := self._overview.links.get(anchor):
            page = ReportPage(self.context, who)
            page._period = self._period
            await page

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
        rows = format_rows(list(FORMAT_WORDS))
        if format_name := await Pick(_("Which kind of file?"), rows):
            # Worked out afresh, since children have gone on answering while the page was open.
            content = await self._work_out(self.who, self._period, format_name)
            await hand_over(self, content, self._file_name(_("Report"), self.who, format_name))

    async def _act_on_group(self) -> None:
        groups = self._overview.groups
        if not groups:
            self.news = _("This report finds no group: nobody needs help, is slow or has stalled.")
            return
        rows = [Row(each, (each.children.name, each.names)) for each in groups]
        if not (picked := await Pick(_("Which group?"), rows)):
            return
        group = picked.children
        jobs: dict[str, Callable[[], Awaitable[None]]] = {
            _("Give a task"): lambda: self._give(group, picked.task),
            _("Make worksheets"): lambda: self._worksheets(group, Order(station=picked.station)),
            _(DifficultyPage.heading): lambda: self._visit(DifficultyPage(self.context, group)),
            _(AllSettingsPage.heading): lambda: self._visit(AllSettingsPage(self.context, group)),
        }
        await pick_and_do(group.name, jobs, picked.names)

    async def _worksheets(self, who: Who, order: Order) -> None:
        if format_name := await (form := WorksheetForm(order)):
            await self._print(who, form.order, format_name, _("Worksheets"))

    async def _check_ups(self) -> None:
        jobs: list[Row[Callable[[str], Awaitable[object]]]] = [
            Row(lambda form: self._give(self.who, Task(check=form)), _("Give one on screen, as a task")),
            Row(self._print_check, _("Print one")),
            Row(lambda form: self._visit(MarksPage(self.context, self.who, form)), _("Enter marks from paper")),
        ]
        if not (job := await Pick(_("Check-ups"), jobs, _(ABOUT_CHECKS))):
            return
        children = members(self.context, self.who)
        usual = Counter(next_form(self.store, child.id, self.now()) for child in children).most_common(1)
        if form := await Pick(_("Which form?"), form_rows(), start_at=usual[0][0] if usual else None):
            await job(form)

    async def _print_check(self, form: str) -> None:
        title = Task(check=form).title
        if format_name := await Pick(title, format_rows(PAGE_FORMATS)):
            await self._print(self.who, Order(check=form), format_name, title)

    async def _print(self, who: Who, order: Order, format_name: str, title: str) -> None:
        children, doing = members(self.context, who), _("Laying out the pages…")
        content, skipped = await self.run_apart(doing, make_worksheets, children, self.now(), order, format_name)
        if skipped:
            await Notice(_("Some children get no sheet"), skipped)
        await hand_over(self, content, self._file_name(title, who, format_name))

    def _file_name(self, kind: str, who: Who, format_name: str) -> str:
        return file_name(self, f"{kind} {name_of(who)}", ENDINGS[format_name])
