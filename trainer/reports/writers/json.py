"""JSON for scripts. Keys and ids are the same in every language."""

import json
from collections.abc import Iterable
from datetime import date

from content.ranges import Range
from trainer.practice.check_results import CheckResult
from trainer.reports.advice import next_steps
from trainer.reports.build import ClassReport, Report
from trainer.reports.child import ChildReport
from trainer.reports.facts import Fact, FactState
from trainer.reports.findings import Tally
from trainer.reports.flags import FLAGS
from trainer.reports.growth import Knowledge, Month
from trainer.reports.opening import opening
from trainer.reports.topics import StationResult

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
    placed = child.placement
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
        "facts": {str(fact): _fact(result) for fact, result in child.facts.items()},
        "summary": " ".join(opening(child)),
        "station": child.station.id,
        "stations": {name: _station(result) for name, result in child.stations.items()},
        "stories": {
            each: {"state": state, **_counts(tally), "lately": _counts(latest)}
            for each, (state, tally, latest) in child.stories.items()
        },
        "checks": [_check(each) for each in child.checks],
        "weak_check": child.weak_check and _check(child.weak_check),
        "placed": placed and {"station": placed.station, "by": placed.by, "day": placed.day},
        "checked": child.checked,
        "inferred": child.inferred,
        "learnt": len(child.learnt),
        "counts_on": child.counts_on and child.counts_on._asdict(),
        "leans_on_help": child.leans_on_help and child.leans_on_help._asdict(),
        "set_aside": child.set_aside,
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
        **{flag.key: _ids(flag.among(group.children)) for flag in FLAGS},
        "idle": _ids(group.idle),
        "groups": [
            {"range" if isinstance(finding, Range) else "mistake": finding, "learners": _ids(children)}
            for finding, children in group.groups.items()
        ],
        "missed_facts": [
            {"fact": str(each.fact), "missed_by": each.missed_by, "asked_of": each.asked_of, **_counts(each.tally)}
            for each in group.missed_facts
        ],
        "stuck": _ids(group.stuck),
        "gaps": {name: _ids(children) for name, children in group.by_gap.items()},
        "stations": {name: _ids(children) for name, children in group.by_station.items()},
        "goals": {goal.id: _ids(children) for goal, children in group.by_goal.items()},
        "growth": _growth(group.months),
    }


def _station(result: StationResult) -> Json:
    plain = {key: value for key, value in result._asdict().items() if not isinstance(value, Tally)}
    return {**plain, **_counts(result.tally), "lately": _counts(result.lately)}


def _fact(result: Fact) -> Json:
    inferred = result.state is FactState.INFERRED
    return {"state": FactState.KNOWN if inferred else result.state, "inferred": inferred, **_counts(result.tally)}


def _check(result: CheckResult) -> Json:
    counts = {"asked": result.asked, "right": result.right, "questions": result.questions}
    return {"day": result.day, "form": result.form, **counts, "paper": result.on_paper}


def _growth(months: Iterable[Month]) -> list[Json]:
    return [each._asdict() for each in months]


def _known(knowledge: Knowledge | None) -> Json | None:
    return knowledge and {"day": knowledge.day, "known": knowledge.known, "fluent": knowledge.fluent}


def _counts(tally: Tally) -> Json:
    return {"answers": tally.answers, "wrong": tally.wrong, "helped": tally.helped}


def _ids(children: Iterable[ChildReport]) -> list[str]:
    return [child.learner.id for child in children]


def _rounded(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds, 2)
