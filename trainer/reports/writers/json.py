"""JSON for scripts. Keys and ids are the same in every language."""

import json
from collections.abc import Iterable
from datetime import date

from content.ranges import Range
from trainer.reports.advice import next_steps
from trainer.reports.build import ClassReport, Month, Report
from trainer.reports.child import ChildReport, StationResult
from trainer.reports.child_page import opening
from trainer.reports.findings import Tally
from trainer.reports.growth import Knowledge

Json = dict[str, object]


def write(report: Report) -> bytes:
    whole = {
        "since": report.period.since,
        "until": report.period.until,
        "made": report.made,
        "learners": [_child(child, report.made) for child in report.children],
        "classes": [_class(group) for group in report.classes],
    }
    return (json.dumps(whole, ensure_ascii=False, indent=2, default=date.isoformat) + "\n").encode()


def _child(child: ChildReport, today: date) -> Json:
    return {
        "id": child.learner.id,
        "name": child.learner.name,
        "class": child.learner.class_name,
        "ranges": {each: _counts(tally) for each, tally in child.ranges.items()},
        "mistakes": child.mistakes,
        "sums": _counts(child.sums),
        "pace": _rounded(child.pace),
        "days": child.days,
        "last_day": child.last_day,
        "idle": child.idle,
        "minutes": child.minutes,
        "lessons": [tale.id for tale in child.lessons],
        "assignments": [each.as_json() for each in child.assignments],
        "needs": {need.range: _counts(need.latest) for need in child.needs},
        "guessing": child.guessing and child.guessing._asdict(),
        "habits": [
            {**habit._asdict(), "examples": [each._asdict() for each in habit.examples]} for habit in child.habits
        ],
        "goals": {goal.id: standing._asdict() for goal, standing in child.goals.items()},
        "next_steps": [f"{step.lead} {step.text}" for step in next_steps(child, today)],
        "weeks": [{"monday": week.monday, **_counts(week.sums), "pace": _rounded(week.pace)} for week in child.weeks],
        "facts": {str(fact): {"state": result.state, **_counts(result.tally)} for fact, result in child.facts.items()},
        "summary": opening(child),
        "station": child.station.id,
        "stations": {name: _station(result) for name, result in child.stations.items()},
        "checks": [
            {"day": each.day, "form": each.form, "asked": each.asked, "right": each.right, "paper": each.on_paper}
            for each in child.checks
        ],
        "growth": _growth(child.growth.months),
        "known": {"then": _known(child.growth.then), "now": _known(child.growth.now)},
        "lately": {each: _counts(tally) for each, tally in child.lately.items()},
        "gaps": {gap.station.id: _counts(gap.latest) for gap in child.gaps},
        "stuck_at": list(child.stuck),
        "slow": child.slow and {**_counts(child.slow.latest), "pace": _rounded(child.slow.pace)},
        "stalled": child.stalled and child.stalled._asdict(),
        "next_lesson": child.next_lesson,
        "misdated": child.misdated,
        "always_dots": child.always_dots,
        "winning_cards": child.spotting._asdict(),
    }


def _class(group: ClassReport) -> Json:
    return {
        "name": group.name,
        "learners": _ids(group.children),
        "ranges": {each: _counts(tally) for each, tally in group.ranges.items()},
        "needing_help": _ids(group.needing_help),
        "guessing": _ids(group.guessing),
        "idle": _ids(group.idle),
        "groups": [
            {"range" if isinstance(finding, Range) else "mistake": finding, "learners": _ids(children)}
            for finding, children in group.groups.items()
        ],
        "missed_facts": [
            {"fact": str(each.fact), "missed_by": each.missed_by, "asked_of": each.asked_of, **_counts(each.tally)}
            for each in group.missed_facts
        ],
        "slow": _ids(group.slow),
        "stalled": _ids(group.stalled),
        "stuck": _ids(group.stuck),
        "gaps": {name: _ids(children) for name, children in group.by_gap.items()},
        "stations": {name: _ids(children) for name, children in group.by_station.items()},
        "goals": {goal.id: _ids(children) for goal, children in group.by_goal.items()},
        "growth": _growth(group.months),
    }


def _station(result: StationResult) -> Json:
    facts = {"facts": result.facts, "known": result.known, "fluent": result.fluent, "known_then": result.known_then}
    return {**facts, **_counts(result.tally), "passed": result.passed, "lately": _counts(result.lately)}


def _growth(months: Iterable[Knowledge | Month]) -> list[Json]:
    return [{"month": each.month, "known": each.known, "fluent": each.fluent} for each in months]


def _known(knowledge: Knowledge | None) -> Json | None:
    return knowledge and {"day": knowledge.day, "known": knowledge.known, "fluent": knowledge.fluent}


def _counts(tally: Tally) -> Json:
    return {"answers": tally.answers, "wrong": tally.wrong, "helped": tally.helped}


def _ids(children: Iterable[ChildReport]) -> list[str]:
    return [child.learner.id for child in children]


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 2)
