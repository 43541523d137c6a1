"""A class's report, for a teacher with one minute: first who needs help with what, then growth and the figures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from content.i18n import _, ngettext
from content.pigs import portrait
from content.ranges import ARITHMETIC, Range
from content.stations import stations
from content.stories import StoryType
from lessons.families import Family
from lessons.skills import all_facts
from trainer.reports import remedies, wording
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
    ReportTable,
    Section,
    Tone,
    in_line,
    notes_or,
)
from trainer.reports.findings import LATELY_DAYS, MANY_MISTAKES, SOME_MISTAKES, Tally, total
from trainer.reports.flags import FLAGS
from trainer.reports.goals import GoalStatus
from trainer.reports.pictures import known_bar, months_chart

MOST_FACTS, MOST_GROUPS, MOST_GAPS, MOST_TASKS, MOST_DETAILS = 8, 6, 2, 8, 3

Tallies = Mapping[Range, Tally]


def class_page(group: ClassReport, report: Report) -> Page:
    page = ClassPage(group, report)
    rows = [[page.opening()], [page.figures()], [page.needing_help()], [page.flagged()], [page.idle()]]
    if group.assignments:
        rows.append([page.assignments()])
    if group.ranges:
        rows += [[page.stations(), page.months()], [page.groups(), page.missed_facts()], [page.children()]]
        rows += [[page.goals()], [page.heat_map()], *([each] for each in page.stories()), [page.practice()]]
    elif any(child.checks for child in group.children):
        rows.append([page.children()])
    title = _("Class {name}").format(name=group.name) if group.name else _title_without_class(report)
    return Page(title, wording.period(report), rows, footer(), portrait(0), link_to(group, report).link)


class ClassPage:
    """The sections about a set of children. The school's page has some of them too."""

    def __init__(self, group: ClassReport, report: Report, with_classes: bool = False) -> None:
        self.group, self._report, self._with_classes = group, report, with_classes

    def opening(self) -> Section:
        begun = self.group.begun
        if not begun:
            return Section("", [Notes([Note(text=_("Nobody has practised yet."))], "opening")])
        learnt, checked = average(len(each.learnt) for each in begun), average(each.checked for each in begun)
        if 2 * sum(child.is_past_twenty and child.known_to_100 > 0 for child in begun) > len(begun):
            sentence = _("On average a child has been seen to know {kinds} of the {families} kinds of sum up to 100.")
        elif 2 * sum(child.is_new or child.is_mostly_unchecked for child in begun) > len(begun):
            sentence = _("On average, {checked} of a child's {facts} number facts have been checked so far.")
        else:
            sentence = _("On average a child knows at least {known} of the {facts} number facts{details}.")
        words = sentence.format(
            known=average(each.growth.now.known for each in begun),
            checked=checked,
            kinds=average(each.known_to_100 for each in begun),
            families=len(Family),
            facts=len(all_facts()),
            details=wording.among_known(average(each.inferred for each in begun), learnt),
        )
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
        notes = [Note(self._name(child), _troubles(child)) for child in self.group.needing_help]
        lately = (tally for child in self.group.children for each, tally in child.latest.items() if each in ARITHMETIC)
        if any(tally.wrong_share is not None for tally in lately):
            nobody = _("Nobody has many mistakes in what has been taught.")
        else:
            nobody = _("Too few answers in the last 4 weeks to tell.")
        return Section(_("Who needs help"), [Notes(notes, "roll") if notes else notes_or(nobody)], boxed=True)

    def flagged(self) -> Section:
        """With what to do about each sign, said once."""
        notes = []
        for flag in FLAGS:
            if children := flag.among(self.group.children):
                seen = " ".join(f"{self._name(child)}: {flag.words(child)}" for child in children[:MOST_DETAILS])
                names = seen if len(children) <= MOST_DETAILS else self._names(children)
                notes.append(Note(_(flag.title), names, _(flag.tip)))
        for kind, found in self.group.by_habit.items():
            examples = (f"{self._name(child)} ({wording.example(habit.examples[0])})" for child, habit in found)
            notes.append(Note(remedies.name_of(kind), wording.listed(examples), remedies.tip_for(found[0][1])))
        nobody = _("Nobody is seen to guess, lean on help, count one by one, repeat a mistake, or be slow or stalled.")
        return Section(_("How they work"), [Notes(notes, "roll") if notes else notes_or(nobody)])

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
        for given in self.group.assignments:
            task = min((own for _child, own in given), key=lambda own: (own.finished, own.given))
            done = [
                f"{self._name(child)} ({score})"
                if (score := wording.task_score(own, child.checks))
                else self._name(child)
                for child, own in given
                if own.finished
            ]
            waiting = [
                f"{self._name(child)} ({own.progress})" if own.done or own.obstacle else self._name(child)
                for child, own in given
                if not own.finished
            ]
            if waiting or today - task.given < timedelta(LATELY_DAYS):
                count = wording.part_of(len(done), len(given))
                done_by = _("Done by {count}: {names}").format(count=count, names=wording.listed(done))
                title = wording.task(task, today) if waiting else task.title
                notes.append(
                    Note(
                        _("{task} (given {day}).").format(task=title, day=wording.day(task.given, with_year=False)),
                        done_by if done else _("Nobody has done it yet."),
                        _("Not yet: {names}").format(names=wording.listed(waiting)) if waiting else "",
                    )
                )
        return Section(_("Assignments"), [notes_or(_("Everything is done."), notes[-MOST_TASKS:])])

    def stations(self) -> Section:
        rows, begun = [], self.group.begun
        furthest = max((child.station.order for child in begun if child.is_located), default=0)
        for name, here in self.group.by_station.items():
            results = [child.stations[name] for child in begun]
            if stations()[name].order > furthest and not any(each.tally.answers for each in results):
                continue
            facts = sum(each.facts or each.families for each in results)
            known = sum(each.known if each.facts else each.families_known for each in results)
            rows.append(
                [
                    Cell(wording.station(name)),
                    Cell(picture=known_bar(facts, known, sum(each.fluent for each in results)) if facts else ""),
                    Cell(str(sum(child.is_located and not child.is_through for child in here) or wording.NOTHING)),
                    Cell(str(sum(each.passed for each in results) or wording.NOTHING)),
                    wording.wrong_cell(total(each.latest for each in results)),
                ]
            )
        head = ["", "", _("Children here"), _("Have passed"), _("Wrong lately")]
        return Section(_("What is known, by station"), [ReportTable(head, rows)], share=3)

    def months(self) -> Section:
        months, nothing = self.group.months, _("On average, under one fact has gone from missed to known.")
        blocks: list[Block] = [months_chart(months) if months and months[-1].learnt else notes_or(nothing)]
        for size, pairs in self.group.repeated_checks.items():
            first, latest = (average(each.right for each in checks) for checks in zip(*pairs, strict=True))
            words = _("from {first} right to {latest}, out of {questions}. Children with two or more: {count}.")
            words = words.format(first=first, latest=latest, questions=pairs[0][0].questions, count=len(pairs))
            blocks.append(Notes([Note(_("Check-ups to {number}:").format(number=size), words)]))
        return Section(_("The average child, by month"), blocks, share=2)

    def children(self) -> Section:
        rows, to_100 = [], any(child.is_past_twenty for child in self.group.children)
        for child in self.group.children:
            now = child.growth.now
            known = str(now.known) + " *" * child.always_dots
            counts = (
                map(str, (child.checked, known, now.fluent, len(child.learnt)))
                if child.last_day
                else [wording.NOTHING] * 4
            )
            where = _station_of(child)
            kinds = [
                wording.part_of(child.known_to_100, len(Family)) if child.is_past_twenty else wording.NOTHING
            ] * to_100
            rows.append(
                [self._link(child), Cell(where), *map(Cell, (*counts, *kinds)), Cell(wording.checks(child.checks))]
            )
        hint = _("Counts of number facts. “Known” includes those inferred from a rule; “Learnt” was missed at first.")
        if any(child.always_dots and child.last_day for child in self.group.children):
            hint += f" * {wording.dots_always()}"
        head = [
            "",
            _("Station"),
            _("Checked"),
            _("Known"),
            _("By heart"),
            _("Learnt"),
            *[_("Kinds to 100")] * to_100,
            _("Check-ups"),
        ]
        return Section(_("Where each child stands"), [ReportTable(head, rows)], hint)

    def whereabouts(self) -> Section:
        located = {name: [child for child in here if child.is_located] for name, here in self.group.by_station.items()}
        notes = [Note(wording.station(name), self._names(here)) for name, here in located.items() if here]
        return Section(_("Where each child stands"), [Notes(notes, "roll")])

    def groups(self) -> Section:
        """Two or more children: by their earliest gap."""
        notes = [
            Note(f"{wording.station(name)}:", self._names(children), remedies.tip_at(name))
            for name, children in self.group.by_gap.items()
            if len(children) > 1
        ]
        none = _("No two children have their earliest gap at the same station.")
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
        table = ReportTable(["", _("Children who often miss it"), _("Wrong answers")], rows)
        return Section(_("Facts that are often missed"), [table if rows else notes_or(_("No fact is often missed."))])

    def heat_map(self) -> Section:
        rows = [(self._link(child), child.ranges, child.latest) for child in self.group.children]
        return heat_map([*rows, (Cell(_("All together")), self.group.ranges, self.group.latest)])

    def stories(self) -> list[Section]:
        """None until stories have been asked."""
        rows = []
        for each in StoryType:
            if results := [(child, child.stories[each]) for child in self.group.children if each in child.stories]:
                rows.append(
                    [
                        Cell(_(remedies.FOR_STORIES[each].name)),
                        Cell(str(sum(result.tally.answers for _child, result in results))),
                        wording.wrong_cell(total(result.latest for _child, result in results)),
                        Cell(
                            self._names(child for child, result in results if result.latest.troubled) or wording.NOTHING
                        ),
                    ]
                )
        head = ["", _("Answers"), _("Wrong lately"), _("Hard for")]
        return [Section(_("Stories, by type"), [ReportTable(head, rows)])] if rows else []

    def goals(self) -> Section:
        notes = [
            Note(
                _(goal.title),
                self._names(children) or _("Nobody yet."),
                wording.dotted([wording.part_of(len(children), len(self.group.children)), goal.sources]),
            )
            for goal, children in self.group.by_goal.items()
            if goal.facts or any(child.goals[goal].status is not GoalStatus.NOT_ENOUGH for child in self.group.children)
        ]
        return Section(_("Who has reached each goal"), [Notes(notes, "roll")], wording.goal_sources())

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
        return Section(_("Time and lessons"), [ReportTable(head, rows)])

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


def _station_of(child: ChildReport) -> str:
    if child.is_through and not child.is_held_back:
        return _("end of the course")
    return wording.station(child.station.id) if child.is_located else wording.NOTHING


def _troubles(child: ChildReport) -> str:
    """From the earliest gap on."""
    gaps = [wording.gap(gap, child.stuck.get(gap.station.id)) for gap in child.gaps]
    others = [_("later stations with trouble: {count}").format(count=len(gaps) - MOST_GAPS)] * (len(gaps) > MOST_GAPS)
    check = [_("weak check-up ({score})").format(score=wording.score(child.weak_check))] if child.weak_check else []
    return "; ".join([*([*gaps[:MOST_GAPS], *others] or map(wording.need, child.needs)), *check])


def heat_map(named: Sequence[tuple[Cell, Tallies, Tallies]]) -> Section:
    """Each row has the whole period's tallies and the latest ones, which give the colour."""
    columns = [each for each in ARITHMETIC if any(each in whole for _name, whole, _lately in named)]
    beside = any(whole != lately for _name, whole, lately in named)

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
        hint = _("The share of wrong answers lately and, in brackets, in the whole period.")
    else:
        hint = _("The share of wrong answers in the whole period.")
    table = ReportTable(["", *(each.label for each in columns)], rows, "heat")
    return Section(_("Mistakes by number range"), [legend, table], hint)


def footer() -> str:
    message = _(
        "Only first tries count. “Lately” is the latest answers of the last 4 weeks, without guesses and sums not yet"
        " taught. A child needs help when {share} or more of those at a station or in a range are wrong, when stuck at"
        " a station, or with under a third of a check-up right. Stalled is under one new fact a week, in spite of"
        " practice."
    )
    return message.format(share=wording.percent(MANY_MISTAKES))
