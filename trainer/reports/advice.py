"""What is hard for a child, and what a grown-up can do about it; and the groups that a teacher can act on."""

from collections.abc import Iterator
from datetime import date
from math import inf
from typing import NamedTuple

from content.i18n import _
from content.stations import stations
from content.tales import tales
from lessons.questions import Sum
from lessons.skills import has_skills, station_of
from trainer.practice.assignments import Task
from trainer.reports import wording
from trainer.reports.build import Report
from trainer.reports.child import ChildReport
from trainer.reports.document import Note
from trainer.reports.facts import often_missed
from trainer.reports.findings import ENOUGH, Gap
from trainer.reports.flags import COUNTING_ON, FLAGS, GUESSING, LEANING, SLOW, STALLED, Flag
from trainer.reports.remedies import FOR_RANGES, FOR_STORIES, name_of, tip_at, tip_for

MOST_CONCERNS, MOST_TASKS = 3, 2
FACTS_TO_PRACTISE = 5
GROUP_ROUNDS = 2


class Concern(NamedTuple):
    seen: str  # one sentence
    tip: str
    habit: str | None = None


def concerns(child: ChildReport) -> list[Concern]:
    """The most pressing first. With nothing to worry about, the only one says so."""
    if found := list(_concerns(child)):
        return found[:MOST_CONCERNS]
    if child.idle or child.sums.answers < ENOUGH:
        return [Concern(_("There are too few recent answers to say what is hard."), _little_and_often())]
    if child.is_new:
        return [Concern(_("It is too early to say what is hard."), _usual_tip(child))]
    return [Concern(_("Nothing stands out as hard in what has been taught."), _usual_tip(child))]


def _little_and_often() -> str:
    return _("Play a little and often, as ten minutes on most days is plenty.")


def _usual_tip(child: ChildReport) -> str:
    if not child.is_located:
        return _little_and_often()
    return _("Keep playing, since daily play keeps the sums fresh.") if child.is_through else tip_at(child.station.id)


def _concerns(child: ChildReport) -> Iterator[Concern]:
    yield from _flagged(child, GUESSING)
    # A habit is the likeliest cause of the mistakes at a station, and its remedy is the more exact.
    for habit in child.habits[:1]:
        seen = _("One mistake keeps coming back, as in {example}: {habit}.")
        seen = seen.format(example=wording.example(habit.examples[0]), habit=wording.uncapped(name_of(habit.kind)))
        yield Concern(seen, tip_for(habit), habit.kind)
    if child.gaps:
        yield _about_gap(child.gaps[0], child)
    if story := child.hardest_story:
        seen, (name, tip) = _("Stories of the type “{type}” are hard: {wrong}."), FOR_STORIES[story]
        yield Concern(seen.format(type=_(name), wrong=wording.wrong_of_late(child.stories[story].latest)), _(tip))
    if child.needs and not child.gaps:
        need = child.needs[0]
        yield Concern(_is_hard(need.range.label, wording.wrong_of_late(need.latest)), _(FOR_RANGES[need.range]))
    if child.weak_check:
        seen = _("The latest check-up was weak ({score}).").format(score=wording.score(child.weak_check))
        yield Concern(seen, tip_at(child.gaps[0].station.id) if child.gaps else _usual_tip(child))
    yield from _flagged(child, LEANING, COUNTING_ON, STALLED, SLOW)
    if child.with_pictures and child.always_dots:
        seen = _("The dots are always shown, so more may be known than is counted.")
        yield Concern(seen, _("Choose the automatic level, which takes them away sum by sum."))
    elif child.with_pictures:
        seen = _("Most sums are still done with dots or a tip: {helped} of the last {answers}.")
        tip = _("Lay a small sum out with buttons, then cover them, and ask the same sum again.")
        yield Concern(seen.format(helped=child.with_pictures.sums, answers=child.with_pictures.among), tip)
    if missed := sorted(often_missed(child.facts), key=_place_in_course)[:FACTS_TO_PRACTISE]:
        seen = _("Often missed: {sums}.").format(sums=wording.listed(missed))
        yield Concern(seen, _("Ask these now and then, one at a time, with buttons at hand."))


def _flagged(child: ChildReport, *flags: Flag) -> Iterator[Concern]:
    return (Concern(seen, _(flag.tip)) for flag in flags if (seen := flag.words(child)))


def _about_gap(gap: Gap, child: ChildReport) -> Concern:
    name, title, wrong = gap.station.id, wording.station(gap.station.id), wording.wrong_of_late(gap.latest)
    if name in child.stuck:
        seen = _("Progress at “{station}” has been stuck since {day}.")
        return Concern(seen.format(station=title, day=wording.day(child.stuck[name], with_year=False)), tip_at(name))
    if gap.station.beside or not child.is_located:
        return Concern(_is_hard(title, wrong), tip_at(name))
    if gap.station.order > child.station.order:
        seen = _("“{station}”, which the course comes to later, is still hard: {wrong}.")
        here = wording.station(child.station.id)
        tip = _("Make sure of “{station}” first. {tip}").format(station=here, tip=tip_at(child.station.id))
        return Concern(seen.format(station=title, wrong=wrong), tip)
    if gap.station.order < child.station.order:
        seen = _("An earlier station, “{station}”, needs more work: {wrong}.")
        return Concern(seen.format(station=title, wrong=wrong), tip_at(name))
    return Concern(_is_hard(title, wrong), tip_at(name))


def _is_hard(title: str, wrong: str) -> str:
    return _("“{topic}” is hard just now: {wrong}.").format(topic=title, wrong=wrong)


def _place_in_course(fact: Sum) -> float:
    return station.order if (station := station_of(fact)) else inf


def next_steps(child: ChildReport, today: date, after: int = 0) -> list[Note]:
    """Each concern from the one at `after` on, and last what the trainer itself will bring."""
    return [*(Note(each.seen, each.tip) for each in concerns(child)[after:]), *_planned(child, today)]


def _planned(child: ChildReport, today: date) -> list[Note]:
    """A task takes the lesson's place in the child's day, so it does here too."""
    if waiting := child.open_tasks:
        tasks = [wording.task(each, today) for each in waiting]
        return [Note(_("Finish the assignment."), f"{wording.some_of(tasks, MOST_TASKS, '; ')}.")]
    title = Task(lesson=child.next_lesson).subject
    if child.next_lesson in tales():
        return [Note(_("Next tale:"), title)]
    # Another station's name here would seem to take back the advice above.
    is_advised = child.next_lesson == child.station.id and not any(
        gap.station != child.station for gap in child.gaps[:1]
    )
    if is_advised and child.is_located and child.next_lesson not in child.taught and not child.is_through:
        return [Note(_("Next lesson:"), title)]
    return [Note(_("Follow the day's plan."), _("It brings back what was missed, until it stays."))]


class Needing(NamedTuple):
    """Children who can be given the same thing."""

    title: str
    children: list[ChildReport]
    station: str | None = None  # whose sums would help them all

    @property
    def task(self) -> Task | None:
        """A station without sums has only its lesson."""
        if self.station is None:
            return None
        has_sums = has_skills(stations()[self.station])
        return Task(station=self.station, rounds=GROUP_ROUNDS) if has_sums else Task(lesson=self.station)


def groups_in(report: Report) -> list[Needing]:
    everyone = report.everyone
    gaps = [
        Needing(_("Gap at “{station}”").format(station=wording.station(name)), children, name)
        for name, children in everyone.by_gap.items()
    ]
    groups = [
        Needing(_("Need help"), everyone.needing_help),
        *gaps,
        *(Needing(name_of(kind), [child for child, _habit in found]) for kind, found in everyone.by_habit.items()),
        *(Needing(_(flag.title), flag.among(everyone.children)) for flag in FLAGS),
        Needing(_("Not practising"), everyone.idle),
    ]
    return [group for group in groups if group.children]
