"""What grown-ups have asked of a child: a short list of lessons, rounds and check-ups."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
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
from lessons.skills import has_skills, least_max
from trainer.practice.obstacles import Obstacle, note_obstacle, obstacles_elsewhere
from trainer.practice.settings import in_force
from trainer.store import Store
from trainer.store.events import (
    Assigned,
    CardsFinished,
    CheckFinished,
    Details,
    DiceFinished,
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
FORMAT_1 = "first-"  # starts the id of a task that the first release gave
CREDIBLE = timedelta(days=5 * 365)  # work dated this long after its task was dated by a wrong clock


class Task(NamedTuple):
    """Exactly one of `lesson`, `range`, `station` and `check` is set."""

    lesson: str | None = None  # a tale's id, or a station's
    range: Range | None = None
    station: str | None = None  # rounds of its sums
    check: str | None = None  # a check-up's form
    rounds: int = 1
    due: date | None = None

    @property
    def subject(self) -> str:
        if self.range:
            return self.range.label
        # The lesson's file may have been deleted since the task was given.
        name = self.lesson or self.station or ""
        found = all_lessons().get(name)
        return _(found.title) if found else name

    @property
    def title(self) -> str:
        if self.check:
            return _("Check-up {form}").format(form=self.check.upper())
        if self.lesson:
            return _("The lesson “{lesson}”").format(lesson=self.subject)
        message = ngettext("{count} round of “{range}”", "{count} rounds of “{range}”", self.rounds)
        return message.format(count=self.rounds, range=self.subject)

    @property
    def opens(self) -> tuple[Activity, str]:
        """The activity and its topic."""
        if self.check:
            return Activity.CHECK, self.check
        if self.lesson:
            return Activity.LESSON, self.lesson
        return Activity.ROUND, self.range.value if self.range else f"{STATION}{self.station}"

    def given_as(self, task_id: str, class_id: str | None) -> TaskGiven:
        fields = self._asdict()
        return TaskGiven(id=task_id, class_id=class_id, tale=fields.pop("lesson"), **fields)


class Assignment(NamedTuple):
    """A task as it stands for one child."""

    lesson: str | None
    range: Range | None
    station: str | None
    check: str | None
    wanted: int  # rounds, or 1
    due: date | None
    id: str  # shared by the children who got it together
    given: date
    done: int = 0  # never more than `wanted`
    class_id: str | None = None  # if it was given to that whole class
    obstacle: Obstacle | None = None  # only while it is not done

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
        part = pgettext("a part of a whole", "{part} of {whole}").format(part=self.done, whole=self.wanted)
        so_far = part if self.done else pgettext("an assignment", "not done yet")
        return f"{so_far}: {self.obstacle.words}" if self.obstacle else so_far

    def overdue(self, today: date) -> bool:
        return not self.finished and today > (self.due or date.max)

    def as_json(self) -> dict[str, object]:
        days = {"given": self.given.isoformat(), "due": self.due and self.due.isoformat()}
        station = self.lesson if self.lesson in stations() else self.station
        fields = {key: value for key, value in self._asdict().items() if key not in ("class_id", "obstacle")}
        why_not = self.obstacle and self.obstacle.words
        fields["tale"] = self.lesson  # its released name
        return {**fields, **days, "station": station, "finished": self.finished, "why_not": why_not}


class Given(NamedTuple):
    to: list[Learner]
    skipped: dict[str, list[Learner]]  # by the reason, in a grown-up's words
    had_it: list[Learner]  # those of `to` for whom only the due date is new

    @property
    def news(self) -> str:
        news = ngettext("Assigned to {count} child.", "Assigned to {count} children.", len(self.to))
        again = _("Had it already, so only the due date is set anew: {count}.").format(count=len(self.had_it))
        return news.format(count=len(self.to)) + f" {again}" * bool(self.had_it)


def give(store: Store, learners: Iterable[Learner], task: Task, now: datetime, whole_classes: bool = False) -> Given:
    """Gives it to each child whom it suits. With `whole_classes`, later pupils get it too, through `catch_up`.

    While some of the children still have the task open, giving it again changes its due date and doubles nothing.
    """
    task, given = checked(task), Given([], {}, [])
    with store.writing():
        lists = {child: assignments_of(store, child.id) for child in learners}
        still_had = [own.id for tasks in lists.values() if (own := _open_one_like(task, tasks))]
        task_id = next(
            (each for each, _count in Counter(still_had).most_common() if not each.startswith(FORMAT_1)), new_id(8)
        )
        for child, tasks in lists.items():
            own = _open_one_like(task, tasks) or next((each for each in tasks if each.id == task_id), None)
            class_id = child.class_id if whole_classes else own and own.class_id
            if own and (own.due, own.class_id) != (task.due, class_id):
                store.events.add(child.id, task.given_as(own.id, class_id), now)
            if objection := _why_not_give(store, child, task, tasks, own):
                given.skipped.setdefault(objection, []).append(child)
                continue
            given.to.append(child)
            if own:
                given.had_it.append(child)
            else:
                store.events.add(child.id, task.given_as(task_id, class_id), now)
    return given


def catch_up(store: Store, children: Iterable[Learner], now: datetime) -> None:
    """Children who have just joined a class get those of its tasks that a classmate has open and are not overdue."""
    joined: dict[str, list[Learner]] = {}
    for child in filter(None, (store.learners.get(each.id) for each in children)):
        if child.class_id:
            joined.setdefault(child.class_id, []).append(child)
    with store.writing():
        for class_id, newcomers in joined.items():
            new_ids = {child.id for child in newcomers}
            classmates = (child for child in store.learners.of_class(class_id) if child.id not in new_ids)
            held = (each for child in classmates for each in open_assignments(store, child.id))
            open_ones = [each for each in held if each.class_id == class_id and not each.overdue(now.date())]
            for each in {one.id: one for one in sorted(open_ones, key=lambda one: one.given)}.values():
                for child in newcomers:
                    tasks = assignments_of(store, child.id)
                    has_it = _open_one_like(each.task, tasks) or any(own.id == each.id for own in tasks)
                    if not (has_it or _why_not_give(store, child, each.task, tasks, None)):
                        store.events.add(child.id, each.task.given_as(each.id, class_id), now)


def _open_one_like(task: Task, tasks: Iterable[Assignment]) -> Assignment | None:
    return next((each for each in tasks if not each.finished and each.task._replace(due=task.due) == task), None)


def _why_not_give(
    store: Store, child: Learner, task: Task, tasks: Sequence[Assignment], own: Assignment | None
) -> str | None:
    if own:
        return (
            _("They have done it already. To set it afresh, first take it back from the others.")
            if own.finished
            else None
        )
    if sum(not each.finished for each in tasks) >= MOST_OPEN:
        return _("The list of tasks is full. Take one back first.")
    return _objection(store, child, task)


def withdraw(
    store: Store, learners: Iterable[Learner], now: datetime, which: Callable[[Assignment], bool] = bool
) -> list[Learner]:
    """Takes back open tasks only, so finished ones stay on record. Returns the children who had one."""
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
    for position, day, new in events.of(learner_id, TaskGiven, until=last_day):
        fields = new.tale, new.range, new.station, new.check, new.rounds, new.due
        first = listed.get(new.id) or Assignment(*fields, new.id, date.fromisoformat(day))
        listed[new.id] = first._replace(due=new.due, class_id=new.class_id)
        if withdrawn.get(new.id, inf) < position:
            del withdrawn[new.id]  # it was given again
    if not listed:
        return []
    steps = Counter[str]()
    for step, times in events.tally(learner_id, TaskStep, until=last_day):
        if step.task in listed and (
            step.paper_day is None or _paper_stands(store, learner_id, listed[step.task], step)
        ):
            steps[step.task] += times
    counted = (each._replace(done=min(each.wanted, each.done + steps[each.id])) for each in listed.values())
    return _with_obstacles(
        store, learner_id, [each for each in counted if each.finished or each.id not in withdrawn], last_day
    )


def _with_obstacles(store: Store, learner_id: str, tasks: list[Assignment], last_day: str) -> list[Assignment]:
    if all(each.finished for each in tasks) or (learner := store.learners.get(learner_id)) is None:
        return tasks
    elsewhere, largest = obstacles_elsewhere(store, learner_id, last_day), in_force(store, learner).largest
    return [
        each if each.finished else each._replace(obstacle=_obstacle(each.task, largest) or elsewhere.get(each.id))
        for each in tasks
    ]


def _note_obstacles(store: Store, learner: Learner, now: datetime) -> list[Assignment]:
    """Returns the open tasks."""
    with store.writing():
        for each in (tasks := open_assignments(store, learner.id)):
            note_obstacle(store, learner.id, each.id, each.obstacle if _is_blocked_here(each) else None, now)
    return tasks


def tasks_ruled_out(store: Store, children: Iterable[Learner], now: datetime) -> list[str]:
    """After a change of settings: notes the obstacles, and gives a line for the grown-up about each task."""
    names: dict[str, list[str]] = {}
    for child in children:
        for each in filter(_is_blocked_here, _note_obstacles(store, child, now)):
            names.setdefault(each.title, []).append(child.label)
    message = _("{task} cannot be done with these settings, and stays open for: {names}.")
    return [message.format(task=task, names=", ".join(those)) for task, those in names.items()]


def open_assignments(store: Store, learner_id: str) -> list[Assignment]:
    return _in_order(assignments_of(store, learner_id))


def still_open(tasks: Iterable[Assignment]) -> list[Assignment]:
    """Those that the child can work on here, in the order in which they are to be done."""
    return [each for each in _in_order(tasks) if not _is_blocked_here(each)]


def _in_order(tasks: Iterable[Assignment]) -> list[Assignment]:
    """The open ones: the one due soonest first, and then the oldest."""
    return sorted((each for each in tasks if not each.finished), key=lambda each: each.due or date.max)


def _is_blocked_here(task: Assignment) -> bool:
    return task.obstacle is not None and task.obstacle.is_here


def count_towards_task(store: Store, learner: Learner, details: Details, now: datetime) -> None:
    """Records finished work against a task at once, so that a wrong clock or new settings cannot undo it."""
    if not isinstance(details, RoundFinished | LessonFinished | CheckFinished | CardsFinished | DiceFinished):
        return
    waiting = still_open(_note_obstacles(store, learner, now))
    paper_day = details.paper_day if isinstance(details, CheckFinished) else None
    fitting = (each for each in waiting if _fulfils(details, each.task) and (paper_day or date.max) >= each.given)
    if (done := next(fitting, None)) and not done.id.startswith(FORMAT_1):
        store.events.add(learner.id, TaskStep(task=done.id, paper_day=paper_day), now)


def _obstacle(task: Task, largest: int) -> Obstacle | None:
    try:
        return Obstacle(largest) if _least_max(checked(task)) > largest else None
    except Refusal:
        return Obstacle(None)


def objection_to_rounds(store: Store, learner: Learner, number_range: Range) -> str | None:
    if number_range not in PRACTISABLE:
        return _("There are no rounds in “{range}”.").format(range=number_range.label)
    return _objection(store, learner, Task(range=number_range))


def _objection(store: Store, learner: Learner, task: Task) -> str | None:
    largest = in_force(store, learner).largest
    if _least_max(task) <= largest:
        return None
    message = _("“{subject}” needs numbers over {largest}, and “Largest sum” is set to {largest}.")
    return message.format(subject=task.subject, largest=largest)


def _least_max(task: Task) -> int:
    """The lowest `max` under which the task can be done. Tales and check-ups suit any."""
    if task.range:
        return task.range.least_max
    station = None if task.lesson == PAIRS_OF_TEN else stations().get(task.station or task.lesson or "")
    return least_max(station) if station else 0


def checked(task: Task) -> Task:
    if not 1 <= task.rounds <= MOST_ROUNDS:
        raise Refusal(_("Assign from 1 to {most} rounds.").format(most=MOST_ROUNDS))
    if task.check is not None:
        find_form(task.check)
    elif task.lesson is not None:
        find_lesson(task.lesson)
    elif task.station is not None and not has_skills(find_station(task.station)):
        raise Refusal(_("There are no rounds in “{range}”.").format(range=task.subject))
    return task


def _fulfils(details: Details, task: Task) -> bool:
    match details:
        case LessonFinished(tale=lesson, passed=True):
            return task.lesson == lesson or (task.lesson == PAIRS_OF_TEN and lesson in tales())
        case RoundFinished():
            return task.opens == (Activity.ROUND, details.range or details.topic)
        case CheckFinished():
            return task.check == details.form and bool(details.marks)
    return False


def _paper_stands(store: Store, learner_id: str, task: Assignment, step: TaskStep) -> bool:
    """False if the paper marks that did this task have since been erased."""
    checks = (each.details for each in store.events.of(learner_id, CheckFinished))
    entries = [each.marks for each in checks if (each.form, each.paper_day) == (task.check, step.paper_day)]
    return any(entries[-1:])


def _from_format_1(store: Store, learner_id: str, last_day: str, withdrawn: dict[str, int]) -> Iterator[Assignment]:
    """The first release's task. Each `Assigned` replaces the one before, and all fitting work after it counts."""
    for since, day, old in store.events.of(learner_id, Assigned, until=last_day)[-1:]:
        if old == Assigned():
            return
        task, given = Task(old.tale, old.range, rounds=old.rounds or 1), date.fromisoformat(day)
        days = day, min(last_day, (min(given, date.max - CREDIBLE) + CREDIBLE).isoformat())
        kind: type[LessonFinished | RoundFinished] = LessonFinished if old.tale else RoundFinished
        work, end = store.events.of(learner_id, kind, *days), withdrawn.get(FORMAT_1 + day, inf)
        done = sum(since < each.position < end and _fulfils(each.details, task) for each in work)
        yield Assignment(*task, FORMAT_1 + day, given, done)
