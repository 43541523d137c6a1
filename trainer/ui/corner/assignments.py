"""Giving lessons, rounds and check-ups, and seeing who has done them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from content.checks import forms
from content.errors import Refusal
from content.i18n import N_, _, ngettext
from content.ranges import PRACTISABLE
from content.stations import all_lessons, stations
from content.tales import tales
from lessons.skills import has_skills
from trainer.practice.assignments import Assignment, Given, Task, assignments_of, give, withdraw
from trainer.practice.check_results import checks_of, size_of_form
from trainer.reports.build import distinct_names
from trainer.reports.wording import SAMPLES, day, dotted, part_of, progress, sample_at, some_of
from trainer.store.learners import Learner
from trainer.ui.corner.dialogs import AskDay, Pick
from trainer.ui.corner.page import Busy, Confirm, CornerPage, Dialog, Notice
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.who import Group, PageAboutSomeone, Who, members

USUAL_ROUNDS = (1, 2, 3, 5, 10)
MOST_NAMES, MOST_SKIPPED = 8, 30
NO_DAY, ANOTHER_DAY = date.max, date.min
ABOUT_CHECKS = N_("The same 30 questions for every child, with no help. Give another form each term to see growth.")

Holders = list[tuple[Learner, Assignment]]  # the children who were given one task together


class AssignmentsPage(PageAboutSomeone):
    heading = N_("Assignments")
    summary = N_("Lessons, rounds and check-ups")
    for_everyone = live = True

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        self._tasks, self._names = defaultdict[tuple[str, Task], Holders](list), distinct_names(children)
        with self.store.reading():
            for child in children:
                for each in assignments_of(self.store, child.id):
                    self._tasks[each.id, each.task].append((child, each))
        rows = [self._row(holders) for holders in sorted(self._tasks.values(), key=_open_ones_first)]
        yield Words(_("Choose a task to see everyone, or to take it back.") if rows else "", Emphasis.QUIET)
        yield Rows(rows, self._look_at, (_("Task"), _("Due"), _("Done")))
        if not rows:
            yield Words(_("Nothing is assigned. An assignment becomes the child's highlighted next step."))
        yield Action(_("Give a task"), lambda: give_task(self, self.who), main=True)

    def _row(self, holders: Holders) -> Row[tuple[str, Task]]:
        first, done = holders[0][1], sum(each.finished for _child, each in holders)
        late = any(each.overdue(self.now().date()) for _child, each in holders)
        due = dotted([day(first.due, with_year=False) if first.due else "", _("late") * late])
        if done == len(holders):
            title, tone, note = f"✓ {first.title}", Emphasis.QUIET, _("Everyone has done it.")
        else:
            title, tone = first.title, Emphasis.WARNING if late else Emphasis.PLAIN
            note = _("Not done yet: {names}.").format(names=self._waiting(holders))
            if blocked := [
                f"{self._names[child.id]}: {each.obstacle.words}" for child, each in holders if each.obstacle
            ]:
                tone, note = Emphasis.WARNING, f"{some_of(blocked, 2)}. {note}"
        return Row((first.id, first.task), (title, due, part_of(done, len(holders))), tone, note=note)

    def _waiting(self, holders: Holders) -> str:
        return some_of([self._names[child.id] for child, each in holders if not each.finished], MOST_NAMES)

    async def _look_at(self, key: tuple[str, Task]) -> None:
        if not (holders := self._tasks.get(key)):
            return
        task = holders[0][1]
        states = {child: progress(each, checks_of(self.store, child.id)) for child, each in holders}
        if not await _WhoHasDone(holders, self._names, states):
            return
        text = _("{task} leaves the list of: {names}. Those who have done it keep their tick.")
        text = text.format(task=task.title, names=self._waiting(holders))
        if await Confirm(_("Take the task back?"), text, _("Take back")):
            children = members(self.context, self.who)
            withdraw(self.store, children, self.now(), lambda each: (each.id, each.task) == (task.id, task.task))
            self.news = _("Taken back.")


class _WhoHasDone(Dialog[bool]):
    """True asks to take the task back."""

    def __init__(self, holders: Holders, names: dict[str, str], states: dict[Learner, str]) -> None:
        first = holders[0][1]
        super().__init__(first.title, _("Given on {day}.").format(day=day(first.given)))
        self._is_open = not all(each.finished for _child, each in holders)
        self._rows = [
            Row(child.id, ("✓ " * each.finished + names[child.id], states[child]), pig=child.pig)
            for child, each in sorted(holders, key=lambda holder: holder[1].done)
        ]

    def body(self) -> Iterable[PagePart]:
        yield Rows(self._rows)

    def actions(self) -> list[Action]:
        return [Action(_("Close"), self.close), *[Action(_("Take back"), lambda: self.close(True))] * self._is_open]


def _open_ones_first(holders: Holders) -> tuple[bool, date, int]:
    first, done = holders[0][1], all(each.finished for _child, each in holders)
    return (True, NO_DAY, -first.given.toordinal()) if done else (False, first.due or NO_DAY, first.given.toordinal())


async def give_task(page: CornerPage, who: Who, suggested: Task | None = None) -> bool:
    """Asks what and by when, gives it, and names those whom it does not suit. False if it was cancelled."""
    shown = Group.of(members(page.context, who))
    kinds = {_("A lesson"): _which_lesson, _("Rounds of ten sums"): _which_rounds, _("A check-up"): _which_check}
    rows = [Row(suggested.title, suggested.title, Emphasis.STRONG)] if suggested else []
    if not (kind := await Pick(_("Give a task"), rows + [Row(label, label) for label in kinds])):
        return False
    task = await kinds[kind]() if kind in kinds else suggested
    if not task or not (due := await _by_when(page, task)):
        return False
    task = task._replace(due=None if due == NO_DAY else due)
    still_here, whole_classes = members(page.context, shown), not isinstance(who, Learner | Group)
    given = await Busy(_("Saving…"), lambda store: give(store, still_here, task, page.now(), whole_classes))
    await tell_outcome(page, given, distinct_names(still_here))
    return True


async def tell_outcome(page: CornerPage, given: Given, names: dict[str, str]) -> None:
    """Says how many got a task, and who was skipped and why. It is a refusal if nobody got it."""
    words = _("Skipped: {names}. {reason}")
    skipped = "\n\n".join(
        words.format(names=some_of([names[child.id] for child in those], MOST_SKIPPED), reason=reason)
        for reason, those in given.skipped.items()
    )
    if not given.to:
        raise Refusal(skipped)
    page.news = given.news
    if skipped:
        await Notice(page.news, skipped)


async def _which_lesson() -> Task | None:
    pairs = {tale.id: " + ".join(map(str, tale.cards)) for tale in tales().values()}
    rows = [
        Row(Task(lesson=name), (_(each.title), pairs.get(name) or sample_at(name)))
        for name, each in all_lessons().items()
    ]
    return await Pick(_("A lesson"), rows, _("A lesson takes about five minutes, and is done once passed."))


async def _which_rounds() -> Task | None:
    rows = [Row(Task(range=each), (each.label, SAMPLES[each])) for each in PRACTISABLE]
    rows += [
        Row(Task(station=name), (_("Station: {station}").format(station=_(each.title)), sample_at(name)))
        for name, each in stations().items()
        if has_skills(each)
    ]
    if not (task := await Pick(_("Rounds of ten sums"), rows, _("Which sums?"))):
        return None
    counts = [
        Row(task._replace(rounds=count), ngettext("{count} round", "{count} rounds", count).format(count=count))
        for count in USUAL_ROUNDS
    ]
    return await Pick(task.subject, counts, _("A round is ten questions."))


async def _which_check() -> Task | None:
    form = await Pick(_("A check-up"), form_rows(), _(ABOUT_CHECKS))
    return Task(check=form) if form else None


def form_rows() -> list[Row[str]]:
    sizes = {form: _("up to {number}").format(number=size_of_form(form)) for form in forms()}
    return [Row(form, (Task(check=form).title, size)) for form, size in sizes.items()]


async def _by_when(page: CornerPage, task: Task) -> date | None:
    today = page.now().date()
    soon = {_("Today"): today, _("Tomorrow"): today + timedelta(1), _("In a week"): today + timedelta(7)}
    rows = [Row(when, dotted([label, day(when, with_year=False)])) for label, when in soon.items()]
    rows = [Row(NO_DAY, _("No due date")), *rows, Row(ANOTHER_DAY, _("Another day…"))]
    due = await Pick(task.title, rows, _("By when? The task that is due soonest comes first."))
    if due != ANOTHER_DAY:
        return due

    def accept(when: date) -> date:
        if when < today:
            raise Refusal(_("{day} has already passed.").format(day=day(when)))
        return when

    return await AskDay(_("The last day"), accept, today)
