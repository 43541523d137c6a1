"""A child's report: one sheet of paper, for a parent. Its top half says it all; the rest is the figures behind it."""

from datetime import date

from content.checks import forms
from content.i18n import _
from content.pigs import portrait
from content.ranges import Range
from content.tales import tales
from lessons.curriculum import all_facts
from lessons.questions import MINUS, PLUS, TEN
from trainer.practice.check import RIGHT, CheckResult, questions_of
from trainer.reports import advice, wording
from trainer.reports.build import Report
from trainer.reports.child import ChildReport
from trainer.reports.document import Block, Cell, Figures, Legend, Note, Notes, Page, Section, Table, Tone, notes_or
from trainer.reports.facts import State, often_missed
from trainer.reports.findings import ENOUGH, Tally
from trainer.reports.pictures import bar, known_bar, months_chart, weeks_chart

MOST_HABITS, HABITS_ON_PAPER = 3, 1
MOST_LARGER_FACTS, MOST_TASKS = 4, 10
LONGEST_CALLING_NAME = 40
NOT_ASKED = "·"
PASSED, HERE, STUCK = "✓", "→", "!"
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


def anchor_of(child: ChildReport) -> str:
    # An id from an imported log can be any text.
    return f"child-{child.learner.id.encode().hex()}"


def child_page(child: ChildReport, report: Report) -> Page:
    steps = Section(_("What to do next"), [Notes(advice.next_steps(child, report.made))], boxed=True, share=3)
    rows = [[Section("", [Notes([Note(text=opening(child))], "opening")])]]
    if child.ranges:
        rows += [[_stations(child), _months_and_checks(child)], [steps, _habits(child)]]
        rows += [[_ranges(child)], [_facts(child), _goals(child)], [_figures(child)]]
    else:
        rows += [[Section(_("Check-ups"), [_checks(child)])]] if child.checks else []
        rows += [[steps], [Section("", [notes_or(_("There are no answers in this period."))])]]
    return Page(
        title=report.names[child.learner.id],
        subtitle=wording.dotted([child.learner.class_name, wording.period(report)]),
        rows=rows,
        footer=_footer(child),
        picture=portrait(child.learner.pig),
        anchor=anchor_of(child),
        one_sheet=True,
        more=_more(child),
    )


def opening(child: ChildReport) -> str:
    """One plain sentence."""
    name, (then, now, _months) = child.learner.name, child.growth
    if len(name) > LONGEST_CALLING_NAME:
        name = name.split()[0][:LONGEST_CALLING_NAME]
    if child.last_day is None:
        return _("{name} has not practised here yet.").format(name=name)
    doing = _("has passed every station") if child.passed_all else _("is now working on “{station}”")
    if not now.known:
        sentence = _("{name} has made a start, and {doing}{but}.")
    elif then is None or then.known == now.known:
        sentence = _("{name} knows {known} of the {facts} number facts, and {doing}{but}.")
    elif then.known < now.known:
        sentence = _("{name} knows {known} of the {facts} number facts, up from {then} on {day}, and {doing}{but}.")
    else:
        sentence = _("{name} knows {known} of the {facts} number facts, down from {then} on {day}, and {doing}{but}.")
    return sentence.format(
        name=name,
        known=now.known,
        facts=len(all_facts()),
        then=then and then.known,
        day=then and wording.day(then.day, with_year=(now.day - then.day).days > 365),
        doing=doing.format(station=wording.station(child.station.id)),
        but=_caveat(child),
    )


def _caveat(child: ChildReport) -> str:
    if child.always_dots:
        return _("; the dots are always shown, so more may be known than is counted")
    if child.stalled:
        return _("; lately there has been little progress")
    if child.gaps and child.gaps[0].station.order < child.station.order:
        return _("; “{station}” needs more work").format(station=wording.station(child.gaps[0].station.id))
    return _("; the answers are right, but slow") if child.slow else ""


def _stations(child: ChildReport) -> Section:
    then, now, _months = child.growth
    rows = []
    for name, result in child.stations.items():
        here = name == child.station.id and not child.passed_all
        mark = HERE if here else PASSED if result.passed else STUCK if name in child.stuck else NOT_ASKED
        counts = [*([str(result.known_then)] if then else []), wording.part_of(result.known, result.facts)]
        rows.append(
            [
                Cell(f"{mark} {wording.station(name)}", Tone.FAIR if here else Tone.PLAIN),
                Cell(picture=known_bar(result.facts, result.known, result.fluent) if result.facts else ""),
                *(Cell(count if result.facts else "") for count in counts),
                wording.wrong_cell(result.lately),
            ]
        )
    totals = [*([str(then.known)] if then else []), wording.part_of(now.known, len(all_facts()))]
    rows.append([Cell(_("In all")), Cell(), *map(Cell, totals), Cell()])
    days = [_unbroken_day(each.day, with_year=False) for each in (then, now) if each]
    marks = {PASSED: _("passed"), HERE: _("working here")} | (
        {STUCK: _("went on without passing")} if child.stuck else {}
    )
    table = Table(["", "", *days, _("Wrong lately")], rows)
    return Section(_("Facts known, by station"), [table], "   ".join(map(" ".join, marks.items())), share=3)


def _unbroken_day(day: date, with_year: bool) -> str:
    return wording.day(day, with_year).replace(" ", "\u00a0", 1)


def _months_and_checks(child: ChildReport) -> Section:
    months = child.growth.months
    blocks: list[Block] = [months_chart(months)] if months else []
    blocks.append(_checks(child) if child.checks else notes_or(_("No check-up has been done yet.")))
    return Section(_("By month, and check-ups"), blocks, share=2)


def _checks(child: ChildReport) -> Table:
    """Side by side. Questions that were never reached count as not right."""
    shown = wording.first_and_latest(child.checks)

    def part(check: CheckResult, over_ten: bool) -> Cell:
        questions = questions_of(check.form) if check.form in forms() else ()
        marks = [mark for each, mark in zip(questions, check.marks, strict=False) if (each.largest > TEN) == over_ten]
        return Cell(str(marks.count(RIGHT)) if marks else wording.NOTHING)

    with_year = (shown[-1].day - shown[0].day).days > 365
    head = [_("Check-up"), *(f"{each.form.upper()}: {_unbroken_day(each.day, with_year)}" for each in shown)]
    right = _("Right, of {count}").format(count=shown[0].questions)
    return Table(
        head,
        [
            [Cell(right), *(Cell(str(each.right), Tone.BEST) for each in shown)],
            [Cell(_("within 10")), *(part(each, False) for each in shown)],
            [Cell(_("over 10")), *(part(each, True) for each in shown)],
        ],
    )


def _figures(child: ChildReport) -> Section:
    cells = [
        *wording.sums_cells(child.sums),
        Cell(str(child.days), detail=_("days of practice")),
        Cell(wording.minutes(child.minutes), detail=_("minutes in all")),
        Cell(wording.part_of(len(child.lessons), len(tales())), detail=_("tales finished")),
    ]
    if child.spotting.chances:
        cells.append(Cell(wording.spotted(child.spotting), detail=_("winning cards spotted")))
    return Section("", [Figures(cells)])


def _ranges(child: ChildReport) -> Section:
    """Where the period is longer than its last weeks, only those are coloured: the rest is history."""
    beside = child.lately != child.ranges
    rows = []
    for each, tally in child.ranges.items():
        share = wording.wrong_cell(tally, unsure=wording.not_enough())
        shares = [share]
        if beside:
            shares = [Cell(wording.share_wrong(tally)), wording.wrong_cell(child.lately.get(each, Tally()))]
        sample = _("such as {sum}").format(sum=SAMPLES[each]) if each in SAMPLES else _("not counted as sums")
        counts = [Cell(str(count)) for count in (tally.answers, tally.alone, tally.helped, tally.wrong)]
        if child.always_dots and tally.helped:
            counts[1] = Cell(f"{tally.alone} *")
        picture = "" if tally.wrong_share is None else bar(tally)
        rows.append([Cell(each.label, detail=sample), Cell(picture=picture), *counts, *shares])
    head = ["", "", _("Answers"), _("Right alone"), _("With help"), _("Wrong"), _("Share wrong")]
    hint = f"* {wording.dots_always()}" if child.always_dots else ""
    return Section(_("Mistakes by number range"), [Table([*head, *[wording.last_weeks()] * beside], rows)], hint)


def _facts(child: ChildReport) -> Section:
    marks = [*(_mark(state, wording.state(state)) for state in State), Cell(NOT_ASKED, detail=_("not asked yet"))]
    blocks: list[Block] = [_grid(child, PLUS), _grid(child, MINUS), Legend(marks)]
    if larger := [str(fact) for fact in often_missed(child.facts) if fact not in all_facts()]:
        blocks.append(Notes([Note(_("Also often missed:"), wording.some_of(larger, MOST_LARGER_FACTS))]))
    return Section(_("Each fact"), blocks, _("First number at the top, second at the side."), share=3)


def _grid(child: ChildReport, sign: str) -> Table:
    """Additions make a triangle, since 3 + 7 and 7 + 3 are one fact."""
    facts = [fact for fact in all_facts() if fact.sign == sign and fact.right <= TEN and fact.left <= 2 * TEN]
    firsts = range(max(fact.left for fact in facts) + 1)
    rows = [[Cell(str(second)), *(Cell() for _first in firsts)] for second in range(TEN + 1)]
    for fact in facts:
        rows[fact.right][1 + fact.left] = _mark(child.facts[fact].state) if fact in child.facts else Cell(NOT_ASKED)
    return Table([sign, *map(str, firsts)], rows, "grid")


def _mark(state: State, detail: str = "") -> Cell:
    tone = wording.STATE_TONES[state]
    return Cell(wording.MARKS[tone], tone, detail)


def _more(child: ChildReport) -> list[Section]:
    enough = any(week.sums.wrong_share is not None for week in child.weeks)
    sections = [Section(_("Week by week"), [weeks_chart(child.weeks)])] if enough else []
    if others := _habit_notes(child)[HABITS_ON_PAPER:]:
        sections.append(Section(_("Other habits of mistake"), [Notes(others)]))
    if child.assignments:
        notes = [Note(f"{each.title}:", each.progress) for each in child.assignments[-MOST_TASKS:]]
        sections.append(Section(_("Assignments"), [Notes(notes)]))
    return sections


def _habits(child: ChildReport) -> Section:
    enough = sum(tally.answers for tally in child.lately.values()) >= ENOUGH
    none = _("No kind of mistake keeps coming back.") if enough else wording.not_enough()
    notes = _habit_notes(child)[:HABITS_ON_PAPER]
    hint = _("An arrow points to the answer that the child gave.") if notes else ""
    return Section(_("Habits of mistake"), [notes_or(none, notes)], hint, share=2)


def _habit_notes(child: ChildReport) -> list[Note]:
    return [
        Note(
            f"{advice.name_of(habit.kind)}.",
            _("{times} of the last {among} mistakes, such as {examples}").format(
                times=habit.times, among=habit.among, examples="; ".join(map(wording.example, habit.examples))
            ),
            _("Try at home: {tip}").format(tip=advice.tip_for(habit.kind)),
        )
        for habit in child.habits[:MOST_HABITS]
    ]


def _goals(child: ChildReport) -> Section:
    rows = [
        [Cell(_(goal.title), detail=goal.sources), wording.goal_cell(result)] for goal, result in child.goals.items()
    ]
    return Section(_("First-year goals"), [Table(["", _("Facts")], rows)], wording.goal_sources(), share=2)


def _footer(child: ChildReport) -> str:
    message = _(
        "A number fact is a sum such as 8 + 5 or 13 − 5. Only first tries count, and help is dots or a tip before the"
        " try. “By heart” is right without help within {seconds} s. “Lately” is the last 4 weeks. The game aims at 75"
        " to 90 right answers in 100, so some mistakes are meant to happen."
    )
    return message.format(seconds=child.fluent_seconds)
