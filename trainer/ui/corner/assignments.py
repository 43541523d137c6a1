"""Giving lessons, rounds and check-ups, and seeing who has done them."""

from collections import defaultdict
from datetime import date, timedelta
from functools import partial

from textual.app import ComposeResult

from content.checks import forms
from content.errors import Refusal
from content.i18n import N_, _, ngettext
from content.ranges import PRACTISABLE
from content.stations import all_lessons, stations
from content.tales import tales
from lessons.curriculum import sums_of
from trainer.practice.assignments import Assignment, Task, assignments_of, give, withdraw
from trainer.reports.build import distinct_names
from trainer.reports.wording import day, dotted, part_of, some_of
from trainer.store.learners import Learner
from trainer.ui import colours
from trainer.ui.corner.dialogs import AskDay, Confirm, Dialog, Notice, Pick
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.who import Group, PageAboutSomeone, Who, members
from trainer.ui.corner.widgets import Action, Row, Rows, Words

USUAL_ROUNDS = (1, 2, 3, 5, 10)
MOST_NAMES, MOST_SKIPPED = 8, 30
NO_DAY, ANOTHER_DAY = date.max, date.min

Holders = list[tuple[Learner, Assignment]]  # the children who were given one task together


class AssignmentsPage(PageAboutSomeone):
    heading = N_("Assignments")
    summary = N_("Lessons, rounds and check-ups")
    for_everyone = live = True

    def body(self) -> ComposeResult:
        self._table = Rows[tuple[str, Task]](39, 21, 10, headings=(_("Task"), _("Due"), _("Done")))
        self._note = Words(classes="why")
        self._tasks: dict[tuple[str, Task], Holders] = {}
        yield from (self._table, self._note)

    def actions(self) -> list[Action]:
        return [Action(_("Give a task"), lambda: give_task(self, self.who)), self.someone_else()]

    def on_mount(self) -> None:
        self.query(Action).first().focus()

    def show_for(self, children: list[Learner]) -> None:
        self._tasks, self._names = defaultdict(list), distinct_names(children)
        with self.store.reading():
            for child in children:
                for each in assignments_of(self.store, child.id):
                    self._tasks[each.id, each.task].append((child, each))
        self._table.fill(map(self._row, sorted(self._tasks.values(), key=_open_ones_first)))
        self.on_data_table_row_highlighted()

    def on_data_table_row_highlighted(self) -> None:
        if not self._tasks:
            self._note.say(_("Nothing is assigned. An assignment becomes the child's highlighted next step."))
        elif waiting := self._waiting(self._tasks[self._table.marked]):
            note = _("Not done yet: {names}. Choose the task to see everyone, or to take it back.")
            self._note.say(note.format(names=waiting))
        else:
            self._note.say(_("Everyone has done it."))

    def on_data_table_row_selected(self) -> None:
        self.attempt(partial(self._look_at, self._tasks[self._table.marked]))

    def _row(self, holders: Holders) -> Row[tuple[str, Task]]:
        first, done = holders[0][1], sum(each.finished for _child, each in holders)
        late = any(each.overdue(self.now().date()) for _child, each in holders)
        due = dotted([day(first.due, with_year=False) if first.due else "", _("late") * late])
        cells = f"{'✓' if done == len(holders) else ' '} {first.title}", due, part_of(done, len(holders))
        style = "dim" if done == len(holders) else colours.SECOND * late
        return Row((first.id, first.task), cells, style)

    def _waiting(self, holders: Holders) -> str:
        return some_of([self._names[child.id] for child, each in holders if not each.finished], MOST_NAMES)

    async def _look_at(self, holders: Holders) -> None:
        task = holders[0][1]
        if not await self.ask(_WhoHasDone(holders, self._names)):
            return
        text = _("“{task}” leaves the list of: {names}. Those who have done it keep their tick.")
        text = text.format(task=task.title, names=self._waiting(holders))
        if await self.ask(Confirm(_("Take the task back?"), text, _("Take back"))):
            children = members(self.context, self.who)
            withdraw(self.store, children, self.now(), lambda each: (each.id, each.task) == (task.id, task.task))
            self.news.say(_("Taken back."))


class _WhoHasDone(Dialog[bool]):
    """True asks to take the task back."""

    def __init__(self, holders: Holders, names: dict[str, str]) -> None:
        first = holders[0][1]
        super().__init__(first.title, _("Given on {day}.").format(day=day(first.given)))
        self._is_open, self._rows = not all(each.finished for _child, each in holders), Rows[str](42, 18)
        self._rows.cursor_type = "none"
        self._rows.fill(
            Row(child.id, (f"{'✓' if each.finished else ' '} {names[child.id]}", each.progress))
            for child, each in sorted(holders, key=lambda holder: holder[1].done)
        )

    def body(self) -> ComposeResult:
        yield self._rows

    def actions(self) -> list[Action]:
        return [Action(_("Close"), self.action_leave), *[Action(_("Take back"), self._take_back)] * self._is_open]

    async def _take_back(self) -> None:
        self.close(True)


def _open_ones_first(holders: Holders) -> tuple[bool, date, int]:
    first, done = holders[0][1], all(each.finished for _child, each in holders)
    return (True, NO_DAY, -first.given.toordinal()) if done else (False, first.due or NO_DAY, first.given.toordinal())


async def give_task(page: CornerPage, who: Who, suggested: Task | None = None) -> bool:
    """Asks what and by when, gives it, and names those whom it does not suit. False if it was cancelled."""
    shown = Group.of(members(page.context, who))
    kinds = {_("A lesson"): _which_lesson, _("Rounds of ten sums"): _which_rounds, _("A check-up"): _which_check}
    rows = [Row(suggested.title, suggested.title, "bold")] if suggested else []
    if not (kind := await page.ask(Pick(_("Give a task"), rows + [Row(label, label) for label in kinds]))):
        return False
    task = await kinds[kind](page) if kind in kinds else suggested
    if not task or not (due := await _by_when(page, task)):
        return False
    task = task._replace(due=None if due == NO_DAY else due)
    still_here = members(page.context, shown)
    given = await page.run_in_thread(_("Saving…"), lambda store: give(store, still_here, task, page.now()))
    names = distinct_names(still_here)
    skipped = "\n\n".join(
        _("Skipped: {names}. {reason}").format(
            names=some_of([names[child.id] for child in those], MOST_SKIPPED), reason=reason
        )
        for reason, those in given.skipped.items()
    )
    if not given.to:
        raise Refusal(skipped)
    news = ngettext("Assigned to {count} child.", "Assigned to {count} children.", len(given.to))
    page.news.say(news := news.format(count=len(given.to)))
    if skipped:
        await page.ask(Notice(news, skipped))
    return True


async def _which_lesson(page: CornerPage) -> Task | None:
    pairs = {tale.id: " + ".join(map(str, tale.cards)) for tale in tales().values()}
    rows = [Row(Task(tale=name), dotted([_(each.title), pairs.get(name)])) for name, each in all_lessons().items()]
    return await page.ask(Pick(_("A lesson"), rows, _("A lesson takes about five minutes, and is done once passed.")))


async def _which_rounds(page: CornerPage) -> Task | None:
    rows = [Row(Task(range=each), each.label) for each in PRACTISABLE]
    rows += [
        Row(Task(station=name), _("Station: {station}").format(station=_(each.title)))
        for name, each in stations().items()
        if sums_of(each)
    ]
    if not (task := await page.ask(Pick(_("Rounds of ten sums"), rows, _("Which sums?")))):
        return None
    counts = [
        Row(task._replace(rounds=count), ngettext("{count} round", "{count} rounds", count).format(count=count))
        for count in USUAL_ROUNDS
    ]
    return await page.ask(Pick(task.subject, counts, _("A round is ten questions.")))


async def _which_check(page: CornerPage) -> Task | None:
    text = _("The same questions for every child, with no help. Take another form each term, to see the growth.")
    return await page.ask(
        Pick(_("A check-up"), [Row(Task(check=form), Task(check=form).title) for form in forms()], text)
    )


async def _by_when(page: CornerPage, task: Task) -> date | None:
    today = page.now().date()
    soon = {_("Today"): today, _("Tomorrow"): today + timedelta(1), _("In a week"): today + timedelta(7)}
    rows = [Row(when, dotted([label, day(when, with_year=False)])) for label, when in soon.items()]
    rows = [Row(NO_DAY, _("No due date")), *rows, Row(ANOTHER_DAY, _("Another day…"))]
    due = await page.ask(Pick(task.title, rows, _("By when? The task that is due soonest comes first.")))
    if due != ANOTHER_DAY:
        return due

    def accept(when: date) -> date:
        if when < today:
            raise Refusal(_("{day} has already passed.").format(day=when))
        return when

    return await page.ask(AskDay(_("The last day"), accept, today))
