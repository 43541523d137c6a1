"""A report as plain rows, for sorting and sums in a spreadsheet."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from content.i18n import _
from content.ranges import ARITHMETIC, Range
from trainer.practice.check import wrong_numbers
from trainer.practice.check_results import like_the_latest
from trainer.reports import remedies, wording
from trainer.reports.build import Report
from trainer.reports.child import ChildReport
from trainer.reports.document import Tone
from trainer.reports.findings import Tally, total
from trainer.reports.flags import COUNTING_ON, LEANING


class Share(float):
    """From 0 to 1, to be shown as a percentage."""


SheetValue = str | int | float | date | None
SheetRow = Mapping[str, SheetValue]  # by the column's heading


class PlainSheet(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[SheetValue]]


def children_sheet(report: Report) -> PlainSheet:
    """A row for each child."""
    return _sheet(_("Children"), report, lambda child: [_summary(child)])


def all_sheets(report: Report) -> list[PlainSheet]:
    details = {_("Ranges"): _ranges, _("Weeks"): _weeks, _("Facts"): _facts, _("Mistakes"): _mistakes}
    details |= {_("Stations"): _stations, _("Months"): _months, _("Check-ups"): _checks, _("Goals"): _goals}
    details |= {_("Stories"): _stories}
    return [children_sheet(report), *(_sheet(title, report, rows_of) for title, rows_of in details.items())]


def _sheet(title: str, report: Report, rows_of: Callable[[ChildReport], Iterable[SheetRow]]) -> PlainSheet:
    headings: list[str] = []
    rows: list[list[SheetValue]] = []
    for child in report.everyone.children:
        for own in rows_of(child):
            row = {**own, "id": child.learner.id}
            headings = headings or list(row)
            rows.append([child.learner.name, child.learner.class_name, *row.values()])
    return PlainSheet(title, [_("Name"), _("Class"), *(headings or ["id"])], rows)


def _summary(child: ChildReport) -> SheetRow:
    task = child.assignments[-1] if child.assignments else None
    by_range = {
        f"{each.label}: {heading.lower()}": value
        for each in Range
        for heading, value in _counts(child.ranges.get(each, Tally())).items()
    }
    return {
        _("Needs help with"): wording.listed(need.range.label for need in child.needs),
        _("Habits of mistake"): wording.listed(remedies.name_of(habit.kind) for habit in child.habits),
        _("Guessing"): wording.part_of(*child.guessing) if child.guessing else None,
        _("Last practised"): child.last_day,
        _("Days"): child.days,
        _("Minutes"): child.minutes,
        _("Lessons finished"): len(child.lessons),
        _("Assignment"): task and f"{task.title}: {wording.progress(task, child.checks)}",
        _("Sums"): child.sums.answers,
        _("Share wrong"): _wrong_share(child.sums),
        _("Seconds"): _pace(child.pace),
        **by_range,
        **_standing(child),
    }


def _standing(child: ChildReport) -> SheetRow:
    (then, now, _learnt, _months), checks = child.growth, like_the_latest(child.checks)
    lately = total(tally for each, tally in child.lately.items() if each in ARITHMETIC)
    return {
        _("Station"): wording.station(child.station.id) if child.is_located else None,
        _("Facts known then"): then.known if then else None,
        _("Facts known now"): now.known,
        _("By heart"): now.fluent,
        _("First check-up"): checks[0].right if checks else None,
        _("Latest check-up"): checks[-1].right if checks else None,
        _("Wrong lately"): _wrong_share(lately),
        _("Earliest gap"): wording.station(child.gaps[0].station.id) if child.gaps else None,
        _("Stuck at"): "; ".join(map(wording.station, child.stuck)),
        _("Slow"): wording.slow(child.slow) if child.slow else None,
        _("Stalled"): wording.stalled(child.stalled) if child.stalled else None,
        _("Dots always shown"): _yes(child.always_dots),
        _("Winning cards held"): child.spotting.chances,
        _("Winning cards spotted"): child.spotting.alone,
        **{_(goal.title): wording.status(result.status) for goal, result in child.goals.items()},
        _("Facts checked"): child.checked,
        _("Learnt"): len(child.learnt),
        **{_(flag.title): flag.words(child) for flag in (COUNTING_ON, LEANING)},
        _("Check-ups"): wording.checks(checks) if checks else None,
    }


def _stations(child: ChildReport) -> Iterable[SheetRow]:
    for name, result in child.stations.items():
        yield {
            _("Station"): wording.station(name),
            _("Facts"): result.facts,
            _("Facts known then"): result.known_then,
            _("Facts known now"): result.known,
            _("By heart"): result.fluent,
            _("Passed"): _yes(result.passed),
            **_counts(result.tally),
            _("Wrong lately"): _wrong_share(result.lately),
            _("Facts checked"): result.checked,
            _("Learnt"): result.learnt,
        }


def _stories(child: ChildReport) -> Iterable[SheetRow]:
    for each, (state, tally, latest) in child.stories.items():
        about: SheetRow = {_("Type"): _(remedies.FOR_STORIES[each].name), _("State"): wording.state(state)}
        yield {**about, **_counts(tally), _("Wrong lately"): _wrong_share(latest)}


def _months(child: ChildReport) -> Iterable[SheetRow]:
    for each in child.growth.months:
        yield {_("Month"): each.month, _("Known"): each.known, _("By heart"): each.fluent, _("Learnt"): each.learnt}


def _checks(child: ChildReport) -> Iterable[SheetRow]:
    for each in child.checks:
        counts: SheetRow = {_("Asked"): each.asked, _("Right"): each.right, _("Questions missed"): wrong_numbers(each)}
        when: SheetRow = {_("Day"): each.day, _("Form"): each.form.upper()}
        yield {**when, **counts, _("On paper"): _yes(each.on_paper), _("Questions"): each.questions}


def _goals(child: ChildReport) -> Iterable[SheetRow]:
    for goal, (status, reached, facts) in child.goals.items():
        yield {_("Goal"): _(goal.title), _("State"): wording.status(status), _("Known"): reached, _("Facts"): facts}


def _yes(holds: bool) -> SheetValue:
    return wording.MARKS[Tone.GOOD] if holds else None


def _ranges(child: ChildReport) -> Iterable[SheetRow]:
    for each, tally in child.ranges.items():
        lately = _wrong_share(child.lately.get(each, Tally()))
        yield {_("Range"): each.label, **_counts(tally), _("Wrong lately"): lately}


def _weeks(child: ChildReport) -> Iterable[SheetRow]:
    return ({_("Week from"): week.monday, **_counts(week.sums), _("Seconds"): _pace(week.pace)} for week in child.weeks)


def _facts(child: ChildReport) -> Iterable[SheetRow]:
    for fact, (state, tally) in child.facts.items():
        yield {_("Fact"): str(fact), _("Range"): fact.range.label, _("State"): wording.state(state), **_counts(tally)}


def _mistakes(child: ChildReport) -> Iterable[SheetRow]:
    for kind, times in child.mistakes.items():
        yield {_("Kind of mistake"): remedies.name_of(kind), _("Answers"): times}


def _counts(tally: Tally) -> SheetRow:
    return {
        _("Answers"): tally.answers,
        _("Right alone"): tally.alone,
        _("With help"): tally.helped,
        _("Wrong"): tally.wrong,
        _("Share wrong"): _wrong_share(tally),
    }


def _wrong_share(tally: Tally) -> SheetValue:
    return wording.not_enough() if tally.wrong_share is None else Share(tally.wrong_share)


def _pace(seconds: float | None) -> SheetValue:
    return wording.not_enough() if seconds is None else round(seconds, 1)
