"""A class's report, for a teacher with one minute: first who needs help with what, then growth and the figures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from content.i18n import _, ngettext
from content.pigs import portrait
from content.ranges import ARITHMETIC, Range
from lessons.curriculum import all_facts
from lessons.mistakes import Mistake
from trainer.reports import advice, wording
from trainer.reports.build import ClassReport, Report, average
from trainer.reports.child import IDLE_DAYS, ChildReport
from trainer.reports.child_page import anchor_of
from trainer.reports.document import (
    Block,
    Cell,
    Figures,
    Legend,
    Note,
    Notes,
    Page,
    Section,
    Table,
    Tone,
    in_line,
    notes_or,
)
from trainer.reports.findings import LATELY_DAYS, MANY_MISTAKES, SOME_MISTAKES, Tally, total
from trainer.reports.pictures import known_bar, months_chart

MOST_FACTS, MOST_GROUPS, MOST_GAPS, MOST_TASKS = 8, 6, 2, 8

Tallies = Mapping[Range, Tally]


def class_page(group: ClassReport, report: Report) -> Page:
    page = ClassPage(group, report)
    rows = [[page.opening()], [page.figures()], [page.needing_help()], [page.slow(), page.stalled()]]
    rows.append([page.guessing(), page.idle()])
    if group.stuck:
        rows.append([page.stuck()])
    if group.assignments:
        rows.append([page.assignments()])
    if group.ranges:
        rows += [[page.stations(), page.months()], [page.groups(), page.missed_facts()], [page.children()]]
        rows += [[page.goals()], [page.heat_map()], [page.practice()]]
    elif any(child.checks for child in group.children):
        rows.append([page.children()])
    title = _("Class {name}").format(name=group.name) if group.name else _title_without_class(report)
    return Page(title, wording.period(report), rows, footer(), portrait(0), link_to(group, report).link)


class ClassPage:
    """The sections about a set of children. The school's page has some of them too."""

    def __init__(self, group: ClassReport, report: Report, with_classes: bool = False) -> None:
        self.group, self._report, self._with_classes = group, report, with_classes

    def opening(self) -> Section:
        growths = [child.growth for child in self.group.begun]
        gains = [each.now.known - each.then.known for each in growths if each.then]
        if not growths:
            sentence = _("Nobody has practised yet.")
        elif gains and average(gains) > 0:
            sentence = _("On average a child knows {known} of the {facts} number facts, and has gained {gain}.")
        else:
            sentence = _("On average a child knows {known} of the {facts} number facts.")
        known = growths and average(each.now.known for each in growths)
        words = sentence.format(known=known, facts=len(all_facts()), gain=gains and average(gains))
        return Section("", [Notes([Note(text=words)], "opening")])

    def figures(self) -> Section:
        children = self.group.children
        timed = [child.minutes for child in children if child.minutes]
        practised = wording.part_of(sum(bool(child.ranges) for child in children), len(children))
        cells = [
            Cell(practised, detail=_("children practised")),
            *wording.sums_cells(total(child.sums for child in children)),
            Cell(wording.minutes(sum(timed) if timed else None), detail=_("minutes in all")),
        ]
        return Section("", [Figures(cells)])

    def needing_help(self) -> Section:
        notes = [Note(self._name(child), _troubles(child), _clues(child)) for child in self.group.needing_help]
        lately = (tally for child in self.group.children for each, tally in child.lately.items() if each in ARITHMETIC)
        if any(tally.wrong_share is not None for tally in lately):
            nobody = _("Nobody has many mistakes in any range.")
        else:
            nobody = _("Too few answers in the last 4 weeks to tell.")
        return Section(_("Who needs help"), [Notes(notes, "roll") if notes else notes_or(nobody)], boxed=True)

    def slow(self) -> Section:
        return self._who(_("Who is right, but slow"), lambda child: child.slow and wording.slow(child.slow))

    def stalled(self) -> Section:
        return self._who(_("Who has stalled"), lambda child: child.stalled and wording.stalled(child.stalled))

    def stuck(self) -> Section:
        return self._who(_("Who went on from a station without passing it"), _unpassed)

    def guessing(self) -> Section:
        return self._who(_("Who is guessing"), lambda child: child.guessing and wording.guessing(child.guessing))

    def idle(self) -> Section:
        never = [child for child in self.group.idle if not child.ranges]
        lapsed = [(child, child.last_day) for child in self.group.idle if child.ranges and child.last_day]
        if lapsed and len(self.group.idle) == len(self.group.children):
            # The holidays, most likely: thirty names with thirty dates would say no more.
            who = _("everyone. The last answer was on {day}").format(
                day=wording.day(max(day for _child, day in lapsed))
            )
        else:
            who = wording.listed(f"{self._name(child)} ({wording.day(day)})" for child, day in lapsed)
        lately = ngettext("Not for {count} day or more:", "Not for {count} days or more:", IDLE_DAYS)
        notes = [Note(_("Not in this period:"), self._names(never)), Note(lately.format(count=IDLE_DAYS), who)]
        return Section(
            _("Who has not practised"), [notes_or(_("Everyone has."), [note for note in notes if note.text])]
        )

    def assignments(self) -> Section:
        """The latest. One that everybody has done is dropped after some weeks."""
        notes, today = [], self._report.end
        for task, given in self.group.assignments.items():
            done = [self._name(child) for child, own in given if own.finished]
            waiting = [
                f"{self._name(child)} ({own.progress})" if own.done else self._name(child)
                for child, own in given
                if not own.finished
            ]
            if waiting or today - task.given < timedelta(LATELY_DAYS):
                count, names = wording.part_of(len(done), len(given)), wording.listed(done) or wording.NOTHING
                title = wording.task(task, today) if waiting else task.title
                notes.append(
                    Note(
                        f"{title} ({wording.day(task.given, with_year=False)}).",
                        _("Done by {count}: {names}").format(count=count, names=names),
                        _("Not yet: {names}").format(names=wording.listed(waiting)) if waiting else "",
                    )
                )
        return Section(_("Assignments"), [notes_or(_("Everything is done."), notes[-MOST_TASKS:])])

    def stations(self) -> Section:
        rows, begun = [], self.group.begun
        for name, here in self.group.by_station.items():
            results = [child.stations[name] for child in begun]
            facts, known = sum(each.facts for each in results), sum(each.known for each in results)
            rows.append(
                [
                    Cell(wording.station(name)),
                    Cell(picture=known_bar(facts, known, sum(each.fluent for each in results)) if facts else ""),
                    Cell(str(len(here) or wording.NOTHING)),
                    Cell(str(sum(each.passed for each in results) or wording.NOTHING)),
                    wording.wrong_cell(total(each.lately for each in results)),
                ]
            )
        head = ["", "", _("Children here"), _("Have passed"), _("Wrong lately")]
        return Section(_("Facts known, by station"), [Table(head, rows)], share=3)

    def months(self) -> Section:
        blocks: list[Block] = [months_chart(months)] if (months := self.group.months) else []
        if twice := [child.checks for child in self.group.children if len(child.checks) > 1]:
            first, latest = (average(checks[place].right for checks in twice) for place in (0, -1))
            words = _("from {first} right to {latest}, out of {questions}. Children with two or more: {count}.")
            words = words.format(first=first, latest=latest, questions=twice[0][0].questions, count=len(twice))
            blocks.append(Notes([Note(_("Check-ups:"), words)]))
        return Section(_("The average child, by month"), blocks, share=2)

    def children(self) -> Section:
        rows = []
        for child in self.group.children:
            then, now, _months = child.growth
            where = _("All passed") if child.passed_all else wording.station(child.station.id)
            known = (f"{then.known} → " if then else "") + str(now.known) + " *" * child.always_dots
            cells = (where, known, str(now.fluent)) if child.last_day else [wording.NOTHING] * 3
            rows.append([self._link(child), *map(Cell, cells), Cell(wording.checks(child.checks))])
        hint = _("Facts known: at the start of the period or the end of the child's first month, and now.")
        if any(child.always_dots and child.last_day for child in self.group.children):
            hint += f" * {wording.dots_always()}"
        head = ["", _("Station"), _("Facts known"), _("By heart"), _("Check-ups")]
        return Section(_("Where each child stands"), [Table(head, rows)], hint)

    def whereabouts(self) -> Section:
        notes = [Note(wording.station(name), self._names(here)) for name, here in self.group.by_station.items() if here]
        return Section(_("Where each child stands"), [Notes(notes, "roll")])

    def groups(self) -> Section:
        """Two or more children: by their earliest gap, and then by habit."""
        notes = [
            Note(f"{wording.station(name)}:", self._names(children), advice.tip_at(name))
            for name, children in self.group.by_gap.items()
            if len(children) > 1
        ]
        notes += [
            Note(f"{advice.name_of(finding)}:", self._names(children), advice.tip_for(finding))
            for finding, children in self.group.groups.items()
            if isinstance(finding, Mistake)
        ]
        none = _("No two children share a need.")
        return Section(_("Groups that share a need"), [notes_or(none, notes[:MOST_GROUPS])])

    def missed_facts(self) -> Section:
        rows = [
            [
                Cell(str(each.fact)),
                Cell(wording.part_of(each.missed_by, each.asked_of)),
                Cell(wording.part_of(each.tally.wrong, each.tally.answers)),
            ]
            for each in self.group.missed_facts[:MOST_FACTS]
        ]
        table = Table(["", _("Children who often miss it"), _("Wrong answers")], rows)
        return Section(_("Facts that most children miss"), [table if rows else notes_or(_("No fact is often missed."))])

    def heat_map(self) -> Section:
        rows = [(self._link(child), child.ranges, child.lately) for child in self.group.children]
        return heat_map([*rows, (Cell(_("All together")), self.group.ranges, self.group.lately)])

    def goals(self) -> Section:
        notes = [
            Note(
                _(goal.title),
                self._names(children) or _("Nobody yet."),
                wording.dotted([wording.part_of(len(children), len(self.group.children)), goal.sources]),
            )
            for goal, children in self.group.by_goal.items()
        ]
        return Section(_("Who has reached each first-year goal"), [Notes(notes, "roll")], wording.goal_sources())

    def practice(self) -> Section:
        rows = [
            [
                self._link(child),
                *map(Cell, (str(child.sums.answers), str(child.days), wording.minutes(child.minutes))),
                Cell(str(len(child.lessons))),
                Cell(wording.spotted(child.spotting)),
                Cell(wording.day(child.last_day) if child.last_day else wording.NOTHING),
            ]
            for child in self.group.children
        ]
        head = ["", _("Sums"), _("Days"), _("Minutes"), _("Tales"), _("Winning cards spotted"), _("Last practised")]
        return Section(_("Time and lessons"), [Table(head, rows)])

    def _who(self, title: str, finding: Callable[[ChildReport], str | None]) -> Section:
        notes = [Note(f"{self._name(child)}:", words) for child in self.group.children if (words := finding(child))]
        return Section(title, [notes_or(_("Nobody."), notes)])

    def _name(self, child: ChildReport) -> str:
        return self._report.names[child.learner.id]

    def _names(self, children: Iterable[ChildReport]) -> str:
        if not self._with_classes:
            return wording.listed(map(self._name, children))
        classes = groupby(children, lambda child: child.learner.class_name or _("In no class"))
        return "; ".join(f"{in_line(name)}: {wording.listed(map(self._name, members))}" for name, members in classes)

    def _link(self, child: ChildReport) -> Cell:
        return Cell(self._name(child), link=anchor_of(child) if child.has_results else "")


def link_to(group: ClassReport, report: Report) -> Cell:
    return Cell(group.name or _title_without_class(report), link=f"class-{(group.name or '').encode().hex()}")


def _title_without_class(report: Report) -> str:
    return _("In no class") if any(child.learner.class_name for child in report.children) else _("Everyone")


def _troubles(child: ChildReport) -> str:
    """From the earliest gap on. Sums beyond twenty have no station."""
    gaps = [wording.gap(gap, gap.station.id in child.stuck) for gap in child.gaps]
    others = [_("later stations with trouble: {count}").format(count=len(gaps) - MOST_GAPS)] * (len(gaps) > MOST_GAPS)
    return "; ".join([*gaps[:MOST_GAPS], *others] or map(wording.need, child.needs))


def _unpassed(child: ChildReport) -> str:
    return wording.listed(f"{wording.quoted(name)} ({wording.day(day, False)})" for name, day in child.stuck.items())


def _clues(child: ChildReport) -> str:
    return "; ".join(
        f"{advice.name_of(habit.kind)} ({wording.example(habit.examples[0])})" for habit in child.habits[:2]
    )


def heat_map(named: Sequence[tuple[Cell, Tallies, Tallies]]) -> Section:
    """Each row has the whole period's tallies and the last weeks'. Where those differ, the colour is the latter's."""
    columns = [each for each in ARITHMETIC if any(each in whole for _name, whole, _lately in named)]
    beside = any(lately for *_rest, lately in named) and any(whole != lately for _name, whole, lately in named)

    def tile(whole: Tally, lately: Tally) -> Cell:
        if not beside:
            return wording.wrong_cell(whole, detail=f"{whole.wrong}/{whole.answers}")
        return replace(wording.wrong_cell(lately), detail=f"({wording.share_wrong(whole)})" if whole.answers else "")

    rows = [
        [name, *(tile(whole.get(each, Tally()), lately.get(each, Tally())) for each in columns)]
        for name, whole, lately in named
    ]
    some, many = wording.percent(SOME_MISTAKES), wording.percent(MANY_MISTAKES)
    meanings = {
        Tone.GOOD: _("under {share}").format(share=some),
        Tone.FAIR: _("from {share}").format(share=some),
        Tone.POOR: _("from {share}").format(share=many),
        Tone.UNSURE: wording.not_enough(),
    }
    legend = Legend([Cell(wording.MARKS[tone], tone, meaning) for tone, meaning in meanings.items()])
    if beside:
        hint = _("The share of wrong answers in the last 4 weeks and, in brackets, in the whole period.")
    else:
        hint = _("The share of wrong answers in the whole period.")
    table = Table(["", *(each.label for each in columns)], rows, "heat")
    return Section(_("Mistakes by number range"), [legend, table], hint)


def footer() -> str:
    message = _(
        "Only first tries count, and findings go by the last 4 weeks. A child needs help when {share} or more of the"
        " latest answers at a station or in a range are wrong, guesses aside. A guess is keys hit at random, or a wrong"
        " answer within a second. Stalled is under one new fact a week, in spite of practice."
    )
    return message.format(share=wording.percent(MANY_MISTAKES))
