"""Working out a report: each child, and what a teacher wants to know of a class."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from statistics import fmean
from typing import NamedTuple, TypeVar

from content.ranges import ARITHMETIC, Range
from content.stations import stations
from lessons.habits import Habit
from lessons.questions import Sum
from trainer.practice.assignments import Assignment
from trainer.practice.check_results import CheckResult, size_of_form
from trainer.reports.child import ChildReport, child_report
from trainer.reports.document import in_line
from trainer.reports.facts import FactState
from trainer.reports.findings import Tally, total
from trainer.reports.goals import GOALS, Goal, GoalStatus
from trainer.reports.growth import Month
from trainer.reports.period import Period
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.names import name_key, sort_key
from trainer.system.gc_tuning import not_collecting

ID_START = 4

OnProgress = Callable[[int, int], object]  # children done, and children in all
Result = TypeVar("Result")


class MissedFact(NamedTuple):
    fact: Sum
    missed_by: int  # children who often miss it
    asked_of: int  # children
    tally: Tally


@dataclass(frozen=True)
class ClassReport:
    """Of a class, or of any other set of children."""

    name: str | None  # None holds the children who are in no class
    children: list[ChildReport]

    @cached_property
    def ranges(self) -> dict[Range, Tally]:
        """Of arithmetic, those with answers."""
        return _added([child.ranges for child in self.children])

    @cached_property
    def latest(self) -> dict[Range, Tally]:
        return _added([child.latest for child in self.children])

    @property
    def begun(self) -> list[ChildReport]:
        """Those who had answered anything by the end of the period."""
        return [child for child in self.children if child.last_day]

    @property
    def months(self) -> list[Month]:
        """The average over those who had begun. A child who missed a month counts as they stood before it."""
        months = []
        for month in sorted({each.month for child in self.children for each in child.growth.months}):
            so_far = ([each for each in child.growth.months if each.month <= month] for child in self.children)
            latest = [own[-1] for own in so_far if own]
            months.append(Month(month, *map(average, zip(*(each[1:] for each in latest), strict=True))))
        return months

    @property
    def by_station(self) -> dict[str, list[ChildReport]]:
        return {name: [child for child in self.begun if child.station.id == name] for name in stations()}

    @property
    def by_goal(self) -> dict[Goal, list[ChildReport]]:
        """Who has reached each."""
        return {
            goal: [child for child in self.children if child.goals[goal].status is GoalStatus.MET] for goal in GOALS
        }

    @property
    def needing_help(self) -> list[ChildReport]:
        """The greatest need first."""

        def worst(child: ChildReport) -> float:
            tallies = [need.latest for need in child.needs] or [gap.latest for gap in child.gaps]
            checks = [1 - check.right / check.questions] if (check := child.weak_check) else []
            return max([*(each.wrong_share or 0 for each in tallies), *checks])

        return sorted((child for child in self.children if child.needs_help), key=worst, reverse=True)

    @property
    def stuck(self) -> list[ChildReport]:
        return [child for child in self.children if child.stuck]

    @property
    def by_gap(self) -> dict[str, list[ChildReport]]:
        """Each child at their earliest gap, in the order of the course."""
        earliest = [(child.gaps[0].station.id, child) for child in self.children if child.gaps]
        groups = {name: [child for gap, child in earliest if gap == name] for name in stations()}
        return {name: children for name, children in groups.items() if children}

    @property
    def idle(self) -> list[ChildReport]:
        return [child for child in self.children if child.idle]

    @property
    def groups(self) -> dict[str, list[ChildReport]]:
        """Two or more children who share a need or a habit: needs first, then the larger groups."""
        groups: dict[str, list[ChildReport]] = defaultdict(list)
        for child in self.children:
            for need in child.needs:
                groups[need.range].append(child)
            for habit in child.habits:
                groups[habit.kind].append(child)
        shared = [(key, children) for key, children in groups.items() if len(children) > 1]
        return dict(sorted(shared, key=lambda group: (not isinstance(group[0], Range), -len(group[1]))))

    @property
    def by_habit(self) -> dict[str, list[tuple[ChildReport, Habit]]]:
        """The commonest first."""
        found = defaultdict(list)
        for child in self.children:
            for habit in child.habits:
                found[habit.kind].append((child, habit))
        return dict(sorted(found.items(), key=lambda each: -len(each[1])))

    @property
    def repeated_checks(self) -> dict[int, list[tuple[CheckResult, CheckResult]]]:
        """By the size of the forms, the first and the latest of each child who has done two."""
        found = defaultdict(list)
        for child in self.children:
            for size in {size_of_form(each.form) for each in child.checks}:
                if (own := [each for each in child.checks if size_of_form(each.form) == size])[1:]:
                    found[size].append((own[0], own[-1]))
        return dict(sorted(found.items()))

    @property
    def missed_facts(self) -> list[MissedFact]:
        """The facts that someone often misses; those missed by most children first."""
        results = defaultdict(list)
        for child in self.children:
            for fact, result in child.facts.items():
                if result.tally.answers:
                    results[fact].append(result)
        missed = [
            MissedFact(fact, count, len(asked), total(result.tally for result in asked))
            for fact, asked in results.items()
            if (count := sum(result.state is FactState.OFTEN_MISSED for result in asked))
        ]
        return sorted(missed, key=lambda each: (-each.missed_by, -each.tally.wrong / each.tally.answers))

    @property
    def assignments(self) -> list[list[tuple[ChildReport, Assignment]]]:
        """The children who were given each task, with how far each has got. Oldest first."""
        given = defaultdict(list)
        for child in self.children:
            for own in child.assignments:
                given[own.id, own.task].append((child, own))
        return sorted(given.values(), key=lambda holders: min(own.given for _child, own in holders))


def average(counts: Iterable[int]) -> int:
    return round(fmean(counts))


def _added(ranges: Sequence[Mapping[Range, Tally]]) -> dict[Range, Tally]:
    tallies = {each: total(own.get(each, Tally()) for own in ranges) for each in ARITHMETIC}
    return {each: tally for each, tally in tallies.items() if tally.answers}


@dataclass(frozen=True)
class Report:
    """Numbers only. The words come when it is written, in the language of that moment."""

    period: Period
    made: date
    children: list[ChildReport]

    @property
    def end(self) -> date:
        return min(self.period.until or self.made, self.made)

    @cached_property
    def everyone(self) -> ClassReport:
        return ClassReport(None, [child for group in self.classes for child in group.children])

    @cached_property
    def names(self) -> dict[str, str]:
        return distinct_names([child.learner for child in self.children])

    @cached_property
    def classes(self) -> list[ClassReport]:
        """By name, and last the children in no class."""
        members: dict[str, list[ChildReport]] = defaultdict(list)
        for child in self.children:
            members[name_key(child.learner.class_name or "")].append(child)
        keys = sorted(members, key=lambda key: (not key, sort_key(key)))
        return [ClassReport(members[key][0].learner.class_name, members[key]) for key in keys]


def distinct_names(learners: Sequence[Learner]) -> dict[str, str]:
    """By id. Those whose labels clash too are told apart by the school's id, or by the start of ours."""
    keys = [(name_key(each.label), each.class_name) for each in learners]
    counts = Counter(keys)
    return {
        each.id: in_line(each.label) + (f" [{each.school_id or each.id[:ID_START]}]" if counts[key] > 1 else "")
        for each, key in zip(learners, keys, strict=True)
    }


@not_collecting()
def build_report(
    store: Store, learners: Sequence[Learner], period: Period, now: datetime, progress: OnProgress | None = None
) -> Report:
    """Only one child's answers are in memory at a time. An error raised by `progress` stops the work."""
    children = for_each_child(store, learners, lambda learner: child_report(store, learner, period, now), progress)
    return Report(period, now.date(), children)


def for_each_child(
    store: Store, learners: Sequence[Learner], work: Callable[[Learner], Result], progress: OnProgress | None
) -> list[Result]:
    """The work on a child sees one unchanging store."""
    results = []
    for done, learner in enumerate(learners, 1):
        with store.reading():
            # A child may be removed or merged in another window while a long report is being made.
            if (present := store.learners.get(learner.id)) and present.id == learner.id:
                results.append(work(present))
        if progress:
            progress(done, len(learners))
    return results
