"""How reports put numbers, days and findings into words."""

from collections.abc import Iterable, Sequence
from datetime import date

from content.i18n import _, ngettext, pgettext
from content.ranges import Range
from content.stations import stations
from lessons.habits import Example, Guessing
from lessons.manner import CountsOn, LeansOnHelp
from lessons.station_course import sample_question
from trainer.practice.assignments import Assignment
from trainer.practice.cards.questions import Spotting
from trainer.practice.check_results import CheckResult, like_the_latest
from trainer.reports.build import Report
from trainer.reports.document import Cell, Tone, in_line
from trainer.reports.facts import FactState
from trainer.reports.findings import MANY_MISTAKES, SOME_MISTAKES, Gap, Need, Slow, Stall, Tally
from trainer.reports.goals import GoalResult, GoalStatus

MOST_CHECKS, MOST_NAMES = 3, 10
NOTHING, UNSURE, INFERRED = "–", "…", "≈"
# Every tone has a mark, so that nothing depends on colour.
MARKS = {Tone.BEST: "★", Tone.GOOD: "✓", Tone.FAIR: "○", Tone.POOR: "!", Tone.UNSURE: UNSURE}
STATE_TONES = {
    FactState.FLUENT: Tone.BEST,
    FactState.KNOWN: Tone.GOOD,
    FactState.INFERRED: Tone.PLAIN,
    FactState.LEARNING: Tone.FAIR,
    FactState.OFTEN_MISSED: Tone.POOR,
    FactState.NOT_ENOUGH: Tone.UNSURE,
}
SAMPLES = {
    Range.TO_5: "2 + 3",
    Range.TO_9: "4 + 3",
    Range.MAKE_10: "7 + 3",
    Range.CROSS_10: "8 + 5",
    Range.TEENS: "10 + 4",
    Range.OVER_20: "19 + 4",
    Range.TAKE_AWAY: "8 − 5",
    Range.TAKE_FROM_100: "52 − 27",
}


def not_enough() -> str:
    return _("not enough yet")


def decimal_mark() -> str:
    return pgettext("decimal mark", ".")


def percent(share: float | None) -> str:
    """Only none is 0% and only all is 100%."""
    if share is None:
        return not_enough()
    return f"{min(max(round(share * 100), 1), 99) if 0 < share < 1 else round(share * 100)}%"


def seconds(pace: float | None) -> str:
    return not_enough() if pace is None else f"{pace:.1f}".replace(".", decimal_mark())


def minutes(count: int | None) -> str:
    return NOTHING if count is None else str(count)


def part_of(part: int, whole: int) -> str:
    return pgettext("a part of a whole", "{part} of {whole}").format(part=part, whole=whole)


def day(when: date, with_year: bool = True) -> str:
    # Translators: twelve months as they stand after a day's number, with spaces between them.
    month = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[when.month - 1]
    pattern = _("{day} {month} {year}") if with_year else _("{day} {month}")
    return pattern.format(day=when.day, month=month, year=when.year)


def month(written: str, with_year: bool = False) -> str:
    # Translators: twelve short months as they stand alone, with spaces between them.
    name = pgettext("alone", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[int(written[5:]) - 1]
    return f"{name} {written[:4]}" if with_year else name


def period(report: Report) -> str:
    since, until = report.period.since, report.period.until
    if since is None:
        return _("All practice up to {until}").format(until=day(until or report.made))
    return f"{day(since)} – {day(until or max(since, report.made))}"


def dotted(parts: Iterable[str | None]) -> str:
    return " · ".join(in_line(part) for part in parts if part)


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def uncapped(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def some_of(things: list[str], most: int, between: str = ", ") -> str:
    if len(things) <= most:
        return between.join(things)
    return _("{things} and {count} more").format(things=between.join(things[:most]), count=len(things) - most)


def tone_of(wrong_share: float) -> Tone:
    shown = round(wrong_share, 2)  # so that every 30% on a page has the same colour
    return Tone.POOR if shown >= MANY_MISTAKES else Tone.FAIR if shown >= SOME_MISTAKES else Tone.GOOD


def share_wrong(tally: Tally) -> str:
    """With no mark or tone."""
    return NOTHING if not tally.answers else UNSURE if tally.wrong_share is None else percent(tally.wrong_share)


def wrong_cell(tally: Tally, unsure: str = UNSURE, detail: str = "") -> Cell:
    """The share of mistakes, with its mark and tone."""
    share = tally.wrong_share
    if share is None:
        return Cell(unsure, Tone.UNSURE, detail) if tally.answers else Cell(NOTHING)
    tone = tone_of(share)
    if tone is Tone.POOR and not tally.troubled:
        return Cell(unsure, Tone.UNSURE, detail)
    return Cell(f"{MARKS[tone]} {percent(share)}", tone, detail)


def sums_cells(sums: Tally) -> list[Cell]:
    tone = Tone.UNSURE if sums.right_share is None else Tone.PLAIN
    right = Cell(percent(sums.right_share), tone, _("right first time"))
    return [Cell(str(sums.answers), detail=_("sums answered")), right]


def state(of_fact: FactState) -> str:
    return {
        FactState.FLUENT: pgettext("in a report", "by heart"),
        FactState.KNOWN: pgettext("in a report", "known"),
        FactState.INFERRED: pgettext("in a report", "inferred from its rule"),
        FactState.LEARNING: pgettext("in a report", "being learnt"),
        FactState.OFTEN_MISSED: pgettext("in a report", "often missed"),
        FactState.NOT_ENOUGH: not_enough(),
    }[of_fact]


def status(of_goal: GoalStatus) -> str:
    return {GoalStatus.MET: _("reached"), GoalStatus.ON_THE_WAY: _("on the way"), GoalStatus.NOT_ENOUGH: not_enough()}[
        of_goal
    ]


def goal_cell(result: GoalResult) -> Cell:
    if result.status is GoalStatus.NOT_ENOUGH:
        return Cell(not_enough(), Tone.UNSURE)
    if result.status is GoalStatus.MET:
        return Cell(f"{MARKS[Tone.GOOD]} {status(result.status)}", Tone.BEST)
    so_far = _("{part} so far").format(part=part_of(result.reached, result.facts))
    return Cell(status(result.status) if result.reached == result.facts else so_far)


def dots_always() -> str:
    return _("The dots are always shown at this level, so right answers in games and rounds count as helped.")


def goal_sources() -> str:
    return _("After the US Common Core. “Fluently” is by heart. Up to 20, smaller numbers come first.")


def need(found: Need) -> str:
    return _many_wrong(found.range.label, found.latest)


def _many_wrong(where: str, latest: Tally) -> str:
    message = _("{range}: {wrong} of the last {answers} wrong")
    return message.format(range=where, wrong=latest.wrong, answers=latest.answers)


def guessing(found: Guessing) -> str:
    return _("{guesses} of the last {answers} answers look like guesses.").format(
        guesses=found.guesses, answers=found.among
    )


def leaning(found: LeansOnHelp) -> str:
    message = _("Help came first in {helped} of the last {among} sums that could probably have been done alone.")
    return message.format(helped=found.helped, among=found.among)


def counting_on(found: CountsOn) -> str:
    message = _("Sums seem to be counted one by one, not recalled: each step adds about {seconds} s.")
    return message.format(seconds=seconds(found.seconds_a_step))


def wrong_of_late(latest: Tally) -> str:
    return _("{wrong} of the last {answers} answers were wrong").format(wrong=latest.wrong, answers=latest.answers)


def example(slip: Example) -> str:
    """Never as an equation: a child who sees the page must not read `8 + 5 = 12`."""
    return slip.question if slip.given is None else f"{slip.question} → {slip.given}"


def task(assignment: Assignment, today: date) -> str:
    """With its due date, while that matters."""
    if assignment.due is None or assignment.finished:
        return assignment.title
    message = _("{task}, overdue since {day}") if assignment.overdue(today) else _("{task}, due {day}")
    return message.format(task=assignment.title, day=day(assignment.due, with_year=False))


def station(name: str) -> str:
    return _(stations()[name].title)


def sample_at(name: str) -> str:
    """What a station asks, for a grown-up to whom its title says little."""
    if (sample := sample_question(stations()[name])) is None:
        return ""
    written, story_type = sample.exported
    return _("word problems") if story_type else written if sample.is_arithmetic else _("counting things")


def among_known(inferred: int, learnt: int) -> str:
    """In brackets, to follow a number of known facts."""
    parts = {_("{count} newly learnt"): learnt, _("{count} inferred from a rule"): inferred}
    details = listed(words.format(count=count) for words, count in parts.items() if count)
    return f" ({details})" if details else ""


def placed(names: list[str], at: str | None) -> str:
    """What to tell the grown-up who has just placed these children."""
    if at is None:
        return _("To be placed again on the next day of play: {names}.").format(names=some_of(names, MOST_NAMES))
    return _("Now at “{station}”: {names}.").format(station=station(at), names=some_of(names, MOST_NAMES))


def quoted(name: str) -> str:
    """A station's title may hold a comma or a question mark."""
    return _("“{title}”").format(title=station(name))


def gap(found: Gap, stuck_since: date | None) -> str:
    where = quoted(found.station.id)
    if stuck_since:
        where = _("stuck at {station} since {day}").format(station=where, day=day(stuck_since, with_year=False))
    return where if stuck_since and not found.latest.troubled else _many_wrong(where, found.latest)


def slow(found: Slow) -> str:
    message = _("The answers are {share} right, but slow, at {seconds} s a sum.")
    return message.format(share=percent(found.latest.right_share), seconds=round(found.pace))


def stalled(found: Stall) -> str:
    message = ngettext(
        "Little growth since {day}, after {sums} sum.", "Little growth since {day}, after {sums} sums.", found.sums
    )
    return message.format(day=day(found.since, with_year=False), sums=found.sums)


def spotted(spotting: Spotting) -> str:
    return part_of(spotting.alone, spotting.chances) if spotting.chances else NOTHING


def score(result: CheckResult) -> str:
    return f"{result.form.upper()}: {part_of(result.right, result.questions)}"


def checks(results: Sequence[CheckResult]) -> str:
    """The latest, after the first that it can be compared with."""
    results = like_the_latest(results)
    return " → ".join(map(score, [*results[:1], *results[1:][-1:]])) or NOTHING


def task_score(assignment: Assignment, results: Sequence[CheckResult]) -> str:
    """Of a check-up that was done for it, if any. The task's title has the form."""
    done = [each for each in results if each.form == assignment.check and each.day >= assignment.given]
    if not (assignment.finished and done):
        return ""
    return _("{right} of {questions} right").format(right=done[0].right, questions=done[0].questions)


def progress(assignment: Assignment, results: Sequence[CheckResult]) -> str:
    return listed(filter(None, (assignment.progress, task_score(assignment, results))))


def first_and_latest(results: Sequence[CheckResult]) -> list[CheckResult]:
    return [*results[:1], *results[1:][1 - MOST_CHECKS :]]
