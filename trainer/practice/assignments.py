"""What grown-ups have asked of a child: a short list of lessons, rounds and check-ups."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, timedelta
from math import inf
from typing import NamedTuple

from content.checks import find_form
from content.errors import Refusal
from content.i18n import _, ngettext, pgettext
from content.ranges import PRACTISABLE, Range
from content.stations import PAIRS_OF_TEN, all_lessons, find_lesson, find_station, stations
from content.tales import tales
from lessons.answers import Activity
from lessons.curriculum import least_max, sums_of
from trainer.practice.settings import in_force
from trainer.store import Store
from trainer.store.events import (
    AnyDetails,
    Assigned,
    CheckFinished,
    Details,
    LessonFinished,
    RoundFinished,
    TaskGiven,
    TaskStep,
    TaskWithdrawn,
)
from trainer.store.learners import Learner
from trainer.store.stamps import new_id

MOST_ROUNDS = 20
MOST_OPEN = 10
STATION = "station:"  # starts the topic of a station's round, since `teens` is a range too
FORMAT_1 = "first-"  # starts the id of a task from before there were lists
CREDIBLE = timedelta(days=5 * 365)  # work that is dated longer after its task was dated by a wrong clock


class Task(NamedTuple):
    """Exactly one of `tale`, `range`, `station` and `check` is set."""

    tale: str | None = None  # a lesson: a tale's id, or a station's
    range: Range | None = None
    station: str | None = None  # rounds of its sums
    check: str | None = None  # a check-up's form
    rounds: int = 1
    due: date | None = None

    @property
    def subject(self) -> str:
        if self.range:
            return self.range.label
        # Its file may have been taken away since.
        name = self.tale or self.station or ""
        found = all_lessons().get(name)
        return _(found.title) if found else name

    @property
    def title(self) -> str:
        if self.check:
            return _("Check-up {form}").format(form=self.check.upper())
        if self.tale:
            return _("The lesson “{tale}”").format(tale=self.subject)
        message = ngettext("{count} round of “{range}”", "{count} rounds of “{range}”", self.rounds)
        return message.format(count=self.rounds, range=self.subject)

    @property
    def opens(self) -> tuple[Activity, str]:
        """The activity and its topic."""
        if self.check:
            return Activity.CHECK, self.check
        if self.tale:
            return Activity.LESSON, self.tale
        return Activity.ROUND, self.range.value if self.range else f"{STATION}{self.station}"


class Assignment(NamedTuple):
    """A task as it stands for one child."""

    tale: str | None
    range: Range | None
    station: str | None
    check: str | None
    wanted: int  # rounds, or 1
    due: date | None
    id: str  # shared by the children who got it together
    given: date
    done: int = 0  # never more than `wanted`

    @property
    def task(self) -> Task:
        return Task(*self[:6])

    @property
    def title(self) -> str:
        return self.task.title

    @property
    def finished(self) -> bool:
        return self.done == self.wanted

    @property
    def progress(self) -> str:
        if self.finished:
            return pgettext("an assignment", "done")
        if self.done:
            return pgettext("a part of a whole", "{part} of {whole}").format(part=self.done, whole=self.wanted)
        return pgettext("an assignment", "not done yet")

    def overdue(self, today: date) -> bool:
        return not self.finished and today > (self.due or date.max)

    def as_json(self) -> dict[str, object]:
        days = {"given": self.given.isoformat(), "due": self.due and self.due.isoformat()}
        station = self.tale if self.tale in stations() else self.station
        return {**self._asdict(), **days, "station": station, "finished": self.finished}


class Given(NamedTuple):
    to: list[Learner]
    skipped: dict[str, list[Learner]]  # by the reason, in a grown-up's words


def give(store: Store, learners: Iterable[Learner], task: Task, now: datetime) -> Given:
    """To each child whom it suits. One who has just this task open already does not get it twice."""
    task, given = checked(task), Given([], {})
    details = TaskGiven(id=new_id(8), **task._asdict())
    with store.writing():
        for learner in learners:
            waiting = [each.task for each in open_assignments(store, learner.id)]
            objection = _objection(store, learner, task)
            if not objection and task not in waiting and len(waiting) >= MOST_OPEN:
                objection = _("The list of tasks is full. Take one back first.")
            if objection:
                given.skipped.setdefault(objection, []).append(learner)
                continue
            given.to.append(learner)
            if task not in waiting:
                store.events.add(learner.id, details, now)
    return given


def withdraw(
    store: Store, learners: Iterable[Learner], now: datetime, which: Callable[[Assignment], bool] = bool
) -> list[Learner]:
    """Only open tasks, so that it stays known who has done them. Returns the children who had one."""
    with store.writing():
        found = [(child, each) for child in learners for each in filter(which, open_assignments(store, child.id))]
        for child, each in found:
            store.events.add(child.id, TaskWithdrawn(task=each.id), now)
    return list(dict.fromkeys(child for child, _each in found))


def assignments_of(store: Store, learner_id: str, until: date = date.max) -> list[Assignment]:
    """Oldest first, open and done, as they stood at the end of the day `until`."""
    events, last_day = store.events, until.isoformat()
    withdrawn = {each.details.task: each.position for each in events.of(learner_id, TaskWithdrawn, until=last_day)}
    listed = {each.id: each for each in _from_format_1(store, learner_id, last_day, withdrawn)}
    for _position, day, new in events.of(learner_id, TaskGiven, until=last_day):
        fields = new.tale, new.range, new.station, new.check, new.rounds, new.due
        listed[new.id] = Assignment(*fields, new.id, date.fromisoformat(day))
    if not listed:
        return []
    steps = Counter[str]()
    for step, times in events.tally(learner_id, TaskStep, until=last_day):
        if step.task in listed and (
            step.paper_day is None or _paper_stands(store, learner_id, listed[step.task], step)
        ):
            steps[step.task] += times
    counted = (each._replace(done=min(each.wanted, each.done + steps[each.id])) for each in listed.values())
    return [each for each in counted if each.finished or each.id not in withdrawn]


def open_assignments(store: Store, learner_id: str) -> list[Assignment]:
    return still_open(assignments_of(store, learner_id))


def still_open(tasks: Iterable[Assignment]) -> list[Assignment]:
    """In the order in which they are to be done: the one due soonest, and then the oldest."""
    return sorted((each for each in tasks if not each.finished), key=lambda each: each.due or date.max)


def way_to_do(store: Store, learner: Learner, task: Task) -> tuple[Activity, str]:
    """A mixed round stands in for a task that a lowered `max` rules out, or whose file has gone."""
    try:
        return (Activity.ROUND, "") if _objection(store, learner, checked(task)) else task.opens
    except Refusal:
        return Activity.ROUND, ""


def count_towards_task(store: Store, learner: Learner, details: AnyDetails, now: datetime) -> None:
    """Work is put down to a task as it is finished, so no clock and no later change of settings can undo it."""
    if not isinstance(details, RoundFinished | LessonFinished | CheckFinished):
        return
    waiting = open_assignments(store, learner.id)
    stood_in_for = (each for each in waiting if way_to_do(store, learner, each.task) != each.task.opens)
    paper_day = details.paper_day if isinstance(details, CheckFinished) else None
    fitting = (each for each in waiting if _fulfils(details, each.task) and (paper_day or date.max) >= each.given)
    if done := next(fitting, None):
        if not done.id.startswith(FORMAT_1):
            store.events.add(learner.id, TaskStep(task=done.id, paper_day=paper_day), now)
    elif isinstance(details, RoundFinished) and not details.topic and (done := next(stood_in_for, None)):
        store.events.add(learner.id, TaskStep(task=done.id), now)


def objection_to_rounds(store: Store, learner: Learner, number_range: Range) -> str | None:
    if number_range not in PRACTISABLE:
        return _("There are no rounds in “{range}”.").format(range=number_range.label)
    return _objection(store, learner, Task(range=number_range))


def _objection(store: Store, learner: Learner, task: Task) -> str | None:
    # Only a grown-up's limit counts: where `auto` stands today, it may not stand tomorrow.
    largest = in_force(store, learner).settings.max
    if _least_max(task) <= largest:
        return None
    message = _("“{subject}” needs numbers over {largest}, and “Largest sum” is set to {largest}.")
    return message.format(subject=task.subject, largest=largest)


def _least_max(task: Task) -> int:
    """Tales and check-ups are for every child."""
    if task.range:
        return task.range.least_max
    station = None if task.tale == PAIRS_OF_TEN else stations().get(task.station or task.tale or "")
    return least_max(station) if station else 0


def checked(task: Task) -> Task:
    if not 1 <= task.rounds <= MOST_ROUNDS:
        raise Refusal(_("Assign from 1 to {most} rounds.").format(most=MOST_ROUNDS))
    if task.check is not None:
        find_form(task.check)
    elif task.tale is not None:
        find_lesson(task.tale)
    elif task.station is not None and not sums_of(find_station(task.station)):
        raise Refusal(_("There are no rounds in “{range}”.").format(range=task.subject))
    return task


def _fulfils(details: Details, task: Task) -> bool:
    match details:
        case LessonFinished(tale=lesson, passed=True):
            return task.tale == lesson or (task.tale == PAIRS_OF_TEN and lesson in tales())
        case RoundFinished():
            return task.opens == (Activity.ROUND, details.range or details.topic)
        case CheckFinished():
            return task.check == details.form and bool(details.marks)
    return False


def _paper_stands(store: Store, learner_id: str, task: Assignment, step: TaskStep) -> bool:
    """Marks that were entered for the wrong child can be taken back."""
    checks = (each.details for each in store.events.of(learner_id, CheckFinished))
    entries = [each.marks for each in checks if (each.form, each.paper_day) == (task.check, step.paper_day)]
    return any(entries[-1:])


def _from_format_1(store: Store, learner_id: str, last_day: str, withdrawn: dict[str, int]) -> Iterator[Assignment]:
    """Before there were lists, each `Assigned` replaced the one before, and all fitting work after it counts."""
    for since, day, old in store.events.of(learner_id, Assigned, until=last_day)[-1:]:
        if old == Assigned():
            return
        task, given = Task(old.tale, old.range, rounds=old.rounds or 1), date.fromisoformat(day)
        days = day, min(last_day, (min(given, date.max - CREDIBLE) + CREDIBLE).isoformat())
        kind: type[LessonFinished | RoundFinished] = LessonFinished if old.tale else RoundFinished
        work, end = store.events.of(learner_id, kind, *days), withdrawn.get(FORMAT_1 + day, inf)
        done = sum(since < each.position < end and _fulfils(each.details, task) for each in work)
        yield Assignment(*task, FORMAT_1 + day, given, done)
