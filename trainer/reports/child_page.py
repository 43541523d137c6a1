"""A child's report: one sheet of paper, for a parent. Its top half says it all; the rest is the figures behind it."""

from collections import defaultdict
from datetime import date

from content.checks import forms
from content.i18n import _
from content.pigs import portrait
from content.stations import stations
from content.tales import tales
from lessons.questions import MINUS, PLUS, TEN
from lessons.skills import all_facts, families_of, size_of
from trainer.practice.check_results import RIGHT, CheckResult, questions_of
from trainer.reports import advice, wording
from trainer.reports.build import Report
from trainer.reports.child import ChildReport
from trainer.reports.document import (
    Block,
    Cell,
    Figures,
    Legend,
    Note,
    Notes,
    Page,
    ReportTable,
    Section,
    Tone,
    notes_or,
)
from trainer.reports.facts import FactState, often_missed
from trainer.reports.findings import ENOUGH, Tally
from trainer.reports.goals import TO_HUNDRED, TO_TEN, TO_TWENTY, UNDERSTANDING, GoalStatus
from trainer.reports.opening import opening
from trainer.reports.pictures import bar, known_bar, months_chart, weeks_chart
from trainer.reports.remedies import FOR_STORIES, name_of, tip_for

MOST_HABITS, HABITS_ON_PAPER = 3, 1
MOST_LARGER_FACTS, MOST_TASKS, MOST_DAYS = 4, 10, 5
MOST_STATIONS, STATIONS_AHEAD, MOST_LEARNT = 12, 2, 4
NOT_ASKED = "·"
PASSED, BEYOND, HERE, TROUBLE = "✓", "»", "→", "!"


def anchor_of(child: ChildReport) -> str:
    # An id from an imported log can be any text.
    return f"child-{child.learner.id.encode().hex()}"


def child_page(child: ChildReport, report: Report) -> Page:
    steps = Section(_("What to do next"), [Notes(advice.next_steps(child, report.made, after=1))], boxed=True, share=3)
    rows = [[Section("", [Notes([Note(text=sentence) for sentence in opening(child)], "opening")])]]
    if child.ranges:
        rows += [[_stations(child), _months_and_checks(child)], [steps, _habits(child)]]
        rows += [[_ranges(child)], [_details(child)[0], _goals(child)], [_figures(child)]]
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


def _stations(child: ChildReport) -> Section:
    marks, rows = {name: _mark_at(name, child) for name in _stations_to_show(child)}, []
    for name, mark in marks.items():
        result = child.stations[name]
        title = Cell(f"{mark} {wording.station(name)}", Tone.FAIR if HERE in mark else Tone.PLAIN)
        rows.append([title, *_skills_at(name, child), wording.wrong_cell(result.latest)])
    known = wording.part_of(child.growth.now.known, len(all_facts()))
    rows.append([Cell(_("All facts")), Cell(), *map(Cell, (str(child.checked), known, str(len(child.learnt)), ""))])
    meanings = {PASSED: _("passed"), BEYOND: _("placed beyond it"), HERE: _("working here"), TROUBLE: _("needs work")}
    used = "".join(marks.values())
    hint = "   ".join(f"{mark}\u00a0{meaning}" for mark, meaning in meanings.items() if mark in used)
    table = ReportTable(["", "", _("Checked"), _("Known"), _("Learnt"), _("Wrong lately")], rows)
    return Section(_("What is known, by station"), [table], hint, share=5)


def _stations_to_show(child: ChildReport) -> list[str]:
    """Those that need work, and as many around the child's own as fit on the sheet."""
    course, gaps = list(stations()), {gap.station.id for gap in child.gaps}
    last, wanted = course.index(child.station.id) + STATIONS_AHEAD, {child.station.id, *gaps}
    nearest = sorted(range(len(course)), key=lambda at: (course[at] not in wanted, at > last, abs(at - last)))
    return [course[at] for at in sorted(nearest[:MOST_STATIONS])]


def _mark_at(name: str, child: ChildReport) -> str:
    here = HERE if name == child.station.id and child.is_located and not child.is_through else ""
    if any(gap.station.id == name for gap in child.gaps):
        return here + TROUBLE
    result = child.stations[name]
    is_beyond = result.placed_beyond and child.is_located
    return here or (PASSED if result.passed else BEYOND if is_beyond else NOT_ASKED)


def _skills_at(name: str, child: ChildReport) -> list[Cell]:
    """A station without facts teaches families of sums, each of which is known as a whole."""
    result = child.stations[name]
    if result.facts:
        picture = known_bar(result.facts, result.known, result.fluent)
        counts = (
            str(result.checked),
            wording.part_of(result.known, result.facts),
            str(result.learnt or wording.NOTHING),
        )
    elif result.families:
        picture = known_bar(result.families, result.families_known, 0)
        states = [child.families[family] for family in families_of(stations()[name])]
        if set(states) == {FactState.NOT_ENOUGH}:
            known = wording.UNSURE if result.tally.answers else wording.NOTHING
        else:
            known = wording.part_of(result.families_known, result.families) if states[1:] else wording.state(states[0])
        counts = ("", known, "")
    else:
        picture, counts = "", ("", "", "")
    return [Cell(picture=picture), *map(Cell, counts)]


def _unbroken_day(day: date, with_year: bool) -> str:
    return wording.day(day, with_year).replace(" ", "\u00a0", 1)


def _months_and_checks(child: ChildReport) -> Section:
    nothing = _("No fact has gone from missed to known in this period.")
    learnt = [
        wording.quoted(name) for name, result in child.stations.items() if 0 < result.families_learnt == result.families
    ]
    blocks: list[Block] = []
    if learnt:
        blocks.append(Notes([Note(_("Hard at first, and known now:"), wording.some_of(learnt[::-1], MOST_LEARNT))]))
    if child.learnt or not learnt:
        blocks.append(months_chart(child.growth.months) if child.learnt else notes_or(nothing))
    blocks.append(_checks(child) if child.checks else notes_or(_("No check-up has been done yet.")))
    return Section(_("Growth and check-ups"), blocks, share=3)


def _checks(child: ChildReport) -> ReportTable:
    """Side by side, and by the size of their numbers. Questions that were never reached count as not right."""
    shown = wording.first_and_latest(child.checks)
    sized = [_marks_by_size(each) for each in shown]
    with_year = (shown[-1].day - shown[0].day).days > 365
    head = [_("Check-up"), *(f"{each.form.upper()}: {_unbroken_day(each.day, with_year)}" for each in shown)]
    rows = [[Cell(_("Right")), *(Cell(wording.part_of(each.right, each.questions), Tone.BEST) for each in shown)]]
    for size in sorted({size for own in sized for size in own}):
        parts = (wording.part_of(sum(own[size]), len(own[size])) if size in own else wording.NOTHING for own in sized)
        rows.append([Cell(_("up to {number}").format(number=size)), *map(Cell, parts)])
    return ReportTable(head, rows)


def _marks_by_size(check: CheckResult) -> dict[int, list[bool]]:
    marks = defaultdict(list)
    for place, question in enumerate(questions_of(check.form) if check.form in forms() else ()):
        marks[max(size_of(question.largest), TEN)].append(check.marks[place : place + 1] == RIGHT)
    return marks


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
    """Only the latest answers have a share and a colour: the rest is history."""
    rows = []
    for each, tally in child.ranges.items():
        share = wording.wrong_cell(child.latest.get(each, Tally()), unsure=wording.not_enough())
        if each in child.lately and each not in child.latest:
            share = Cell(_("guesses") if child.guessing else _("not taught yet"), Tone.UNSURE)
        sum_in_it = wording.SAMPLES.get(each)
        sample = _("such as {sum}").format(sum=sum_in_it) if sum_in_it else _("not counted as sums")
        counts = [Cell(str(count)) for count in (tally.answers, tally.alone, tally.helped, tally.wrong)]
        if child.always_dots and tally.helped:
            counts[1] = Cell(f"{tally.alone} *")
        picture = "" if tally.wrong_share is None else bar(tally)
        rows.append([Cell(each.label, detail=sample), Cell(picture=picture), *counts, share])
    head = ["", "", _("Answers"), _("Right alone"), _("With help"), _("Wrong"), _("Wrong lately")]
    hint = f"* {wording.dots_always()}" if child.always_dots else ""
    return Section(_("Mistakes by number range"), [ReportTable(head, rows)], hint)


def _details(child: ChildReport) -> list[Section]:
    """There is room on paper for the first. Past twenty, stories matter more than the facts."""
    sections = [_facts(child), *([_stories(child)] if child.stories else [])]
    return sections[::-1] if child.is_past_twenty else sections


def _stories(child: ChildReport) -> Section:
    rows = [
        [
            Cell(_(FOR_STORIES[each].name)),
            *(Cell(str(count)) for count in (tally.answers, tally.wrong)),
            Cell(wording.state(state), Tone.UNSURE if state is FactState.NOT_ENOUGH else Tone.PLAIN),
        ]
        for each, (state, tally, _latest) in child.stories.items()
    ]
    return Section(_("Stories, by type"), [ReportTable(["", _("Answers"), _("Wrong"), ""], rows)], share=3)


def _facts(child: ChildReport) -> Section:
    marks = [*(_mark(state, wording.state(state)) for state in FactState), Cell(NOT_ASKED, detail=_("not asked yet"))]
    blocks: list[Block] = [_grid(child, PLUS), _grid(child, MINUS), Legend(marks)]
    if larger := [str(fact) for fact in often_missed(child.facts) if fact not in all_facts()]:
        blocks.append(Notes([Note(_("Also often missed:"), wording.some_of(larger, MOST_LARGER_FACTS))]))
    return Section(_("Each fact"), blocks, _("First number at the top, second at the side."), share=3)


def _grid(child: ChildReport, sign: str) -> ReportTable:
    """Additions make a triangle, since 3 + 7 and 7 + 3 are one fact."""
    facts = [fact for fact in all_facts() if fact.sign == sign and fact.right <= TEN and fact.left <= 2 * TEN]
    firsts = range(max(fact.left for fact in facts) + 1)
    rows = [[Cell(str(second)), *(Cell() for _first in firsts)] for second in range(TEN + 1)]
    for fact in facts:
        rows[fact.right][1 + fact.left] = _mark(child.facts[fact].state) if fact in child.facts else Cell(NOT_ASKED)
    return ReportTable([sign, *map(str, firsts)], rows, "grid")


def _mark(state: FactState, detail: str = "") -> Cell:
    tone = wording.STATE_TONES[state]
    return Cell(wording.INFERRED if state is FactState.INFERRED else wording.MARKS[tone], tone, detail)


def _more(child: ChildReport) -> list[Section]:
    enough = any(week.sums.wrong_share is not None for week in child.weeks)
    sections = [Section(_("Week by week"), [weeks_chart(child.weeks)])] if enough else []
    sections += _details(child)[1:] if child.ranges else []
    if others := _habit_notes(child)[HABITS_ON_PAPER:]:
        sections.append(Section(_("Other habits of mistake"), [Notes(others)]))
    if child.assignments:
        notes = [
            Note(f"{each.title}:", wording.progress(each, child.checks)) for each in child.assignments[-MOST_TASKS:]
        ]
        sections.append(Section(_("Assignments"), [Notes(notes)]))
    return sections


def _habits(child: ChildReport) -> Section:
    enough = sum(tally.answers for tally in child.latest.values()) >= ENOUGH and not child.guessing
    none = _("No kind of mistake keeps coming back.") if enough else wording.not_enough()
    notes = _habit_notes(child)[:HABITS_ON_PAPER]
    hint = _("An arrow points to the answer that the child gave.") if notes else ""
    return Section(_("Habits of mistake"), [notes_or(none, notes)], hint, share=2)


def _habit_notes(child: ChildReport) -> list[Note]:
    advised = {each.habit for each in advice.concerns(child)}
    return [
        Note(
            f"{name_of(habit.kind)}.",
            _("{times} of the last {among} mistakes, such as {examples}").format(
                times=habit.times, among=habit.among, examples="; ".join(map(wording.example, habit.examples))
            ),
            "" if habit.kind in advised else _("Try at home: {tip}").format(tip=tip_for(habit)),
        )
        for habit in child.habits[:MOST_HABITS]
    ]


def _goals(child: ChildReport) -> Section:
    """Those of the child's year, and those of understanding once there is something to say."""
    begun = [goal for goal in UNDERSTANDING if child.goals[goal].status is not GoalStatus.NOT_ENOUGH]
    goals = (*TO_TWENTY, *UNDERSTANDING, *TO_HUNDRED) if child.is_past_twenty else (*TO_TEN, *TO_TWENTY, *begun)
    rows = [[Cell(_(goal.title)), wording.goal_cell(child.goals[goal])] for goal in goals]
    hint = "" if child.is_past_twenty else _("“Fluently” is by heart. Smaller numbers come first.")
    return Section(_("Goals"), [ReportTable(["", ""], rows)], hint, share=2)


def _footer(child: ChildReport) -> str:
    words = _(
        "A number fact is a sum such as 8 + 5 or 13 − 5. Only first tries count. “Known” is right without help on two"
        " days, or once where that was expected. “By heart” is also within {seconds} s, and not counted out. “Learnt”"
        " was missed at first, and is known now. “Lately” is the latest answers of the last 4 weeks, without guesses"
        " and sums not yet taught. The game aims at 75 to 90 right answers in 100, so some mistakes are meant to"
        " happen."
    )
    sentences = [words.format(seconds=child.fluent_seconds)]
    if child.is_past_twenty or child.stories:
        sentences.append(_("A kind of sum or story is known on 8 right of its last 10, over two days."))
    if child.set_aside:
        days = wording.some_of([wording.day(day, with_year=False) for day in child.set_aside], MOST_DAYS)
        sentences.append(_("Set aside, and not counted: {days}.").format(days=days))
    if child.misdated:
        words = _("Answers dated by a wrong clock, and counted on the likeliest day: {count}.")
        sentences.append(words.format(count=child.misdated))
    return " ".join(sentences)
