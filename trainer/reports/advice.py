"""What a grown-up can do about a finding. Nothing here needs more than a kitchen holds."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from math import inf
from typing import NamedTuple

from content.i18n import N_, _
from content.ranges import Range
from content.stations import stations
from lessons.curriculum import station_of, sums_of
from lessons.mistakes import Mistake
from lessons.questions import Sum
from trainer.practice.assignments import Task
from trainer.reports import wording
from trainer.reports.build import Report
from trainer.reports.child import ChildReport
from trainer.reports.document import Note
from trainer.reports.facts import often_missed
from trainer.reports.findings import ENOUGH, Gap, Tally

MOST_STEPS, MOST_TASKS = 3, 2
FACTS_TO_PRACTISE = 5
GROUP_ROUNDS = 2


class Remedy(NamedTuple):
    name: str
    tip: str


REMEDIES = {
    Mistake.NO_ANSWER: Remedy(
        N_("Gives no answer"),
        N_("Lay the sum out with buttons and find the answer together. Praise the try, right or wrong."),
    ),
    Mistake.FORGOT_RULE: Remedy(
        N_("Adds on a frog or a match"),
        N_("This is the game's rule, not arithmetic. Play a few turns together and say the rule aloud."),
    ),
    Mistake.REVERSED_DIGITS: Remedy(
        N_("Swaps the two digits"),
        N_("Build 14 from a bundle of ten straws and four loose ones. The bundle is written first."),
    ),
    Mistake.JOINED_DIGITS: Remedy(
        N_("Writes the numbers side by side"),
        N_("Push two piles of beans together and count them. Write 10, then cover its 0 with a 3 to show 13."),
    ),
    Mistake.DROPPED_TEN: Remedy(
        N_("Loses the ten"),
        N_("Fill a box for ten eggs, put the rest beside it, and say “ten and three make thirteen”."),
    ),
    Mistake.STOPPED_AT_TEN: Remedy(
        N_("Stops at ten"),
        N_("Use a box for ten eggs. Once the sum has reached ten, ask: “How many are still to add, or to take?”"),
    ),
    Mistake.SMALLER_FROM_LARGER: Remedy(
        N_("Takes the smaller digit from the larger"),
        N_("Lay out 13 as a ten and 3, and take 5 away: first the 3, then 2 from the ten."),
    ),
    Mistake.KEPT_THE_TEN: Remedy(
        N_("Opens a ten, and still counts it"),
        N_("Lay out 43 in bundles of ten straws, and take 6. Untie a bundle, then count the bundles that are left."),
    ),
    Mistake.WRONG_PLACE: Remedy(
        N_("Mixes up tens and ones"),
        N_("Build 34 from bundles of ten and loose straws. Before adding 5 or 20, ask: “Bundles, or loose ones?”"),
    ),
    Mistake.STOPPED_AT_EQUALS: Remedy(
        N_("Reads = as “the answer is”"),
        N_("Put 8 and 4 buttons on one plate and 5 on another. Ask: “How many more make the plates the same?”"),
    ),
    Mistake.ADDED_ALL: Remedy(
        N_("Adds every number, across the ="),
        N_("Read = aloud as “is the same as”, and lay each side out on a plate of its own."),
    ),
    Mistake.WRONG_OPERATION: Remedy(
        N_("Mixes up adding and taking away"),
        N_("Act sums out with toys. Before counting, ask: “Will there be more now, or fewer?”"),
    ),
    Mistake.ONE_LESS: Remedy(
        N_("One too few"),
        N_("Play a board game with a die. The square you stand on is not counted: the first hop is “one”."),
    ),
    Mistake.ONE_MORE: Remedy(
        N_("One too many"),
        N_("Count slowly, moving one button for each word, and stop with the last button."),
    ),
    Mistake.REPEATED_NUMBER: Remedy(
        N_("Repeats a number from the question"),
        N_("Show a few coins in each hand, put them together, and ask: “How many now?”"),
    ),
    Mistake.NEXT_NUMBER: Remedy(
        N_("Says the next number"),
        N_("Tell the sum as a story, such as “three pigs, and four more come”, and show it on fingers."),
    ),
}

FOR_RANGES = {
    Range.TO_5: N_("Show small sums on the fingers of one hand."),
    Range.TO_9: N_("Start at the larger number and count on."),
    Range.MAKE_10: N_("Hold up some fingers and ask how many are down."),
    Range.CROSS_10: N_("Fill the ten first: 8 + 5 is 8 + 2, then 3 more."),
    Range.TEENS: N_("Build the numbers from a bundle of ten and loose ones."),
    Range.OVER_20: N_("Add up to the next ten first, then the rest."),
    Range.TAKE_AWAY: N_("Lay out buttons, cover some, and count what is left."),
    Range.TAKE_FROM_100: N_("Keep the first number whole. Take the tens away, and then the ones."),
}

FOR_STATIONS = {
    "counting": N_("Show a few fingers or buttons for a moment, and ask how many."),
    "one-more": N_("Say a number and ask for the one after it, or the one before."),
    "parts-of-five": N_("Hide some of five buttons in your hand, and ask how many are hidden."),
    "pairs-of-ten": FOR_RANGES[Range.MAKE_10],
    "two-more": N_("Start at the larger number and make two hops, on or back."),
    "doubles": N_("Show the same number on both hands, then raise one more finger."),
    "whats-left": N_("Turn it round: for 8 − 5, ask “5 and how many make 8?”"),
    "teens": FOR_RANGES[Range.TEENS],
    "big-doubles": N_("Start from the double: 7 + 6 is 6 + 6 and one more."),
    "up-through-ten": FOR_RANGES[Range.CROSS_10],
    "down-through-ten": N_("Go down to ten first: 13 − 5 is 13 − 3, then 2 more."),
    "to-twenty": N_("Put the ten aside: 3 + 4 is 7, so 13 + 4 is 17."),
}


def name_of(finding: Range | Mistake) -> str:
    if isinstance(finding, Range):
        return finding.label
    return _(REMEDIES[finding].name) if finding in REMEDIES else _("Other mistakes")


def tip_for(finding: Range | Mistake) -> str:
    return _(FOR_RANGES[finding] if isinstance(finding, Range) else REMEDIES[finding].tip)


def tip_at(station: str) -> str:
    """A station that a teacher has added has none."""
    return _(FOR_STATIONS[station]) if station in FOR_STATIONS else ""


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
        has_sums = sums_of(stations()[self.station])
        return Task(station=self.station, rounds=GROUP_ROUNDS) if has_sums else Task(tale=self.station)


def groups_in(report: Report) -> list[Needing]:
    everyone = report.everyone
    gaps = [
        Needing(_("Gap at “{station}”").format(station=wording.station(name)), children, name)
        for name, children in everyone.by_gap.items()
    ]
    groups = [
        Needing(_("Need help"), everyone.needing_help),
        Needing(_("Right, but slow"), everyone.slow),
        Needing(_("Stalled"), everyone.stalled),
        *gaps,
        *(Needing(name_of(kind), children) for kind, children in everyone.groups.items() if isinstance(kind, Mistake)),
        Needing(_("Guessing"), everyone.guessing),
        Needing(_("Not practising"), everyone.idle),
    ]
    return [group for group in groups if group.children]


def next_steps(child: ChildReport, today: date) -> list[Note]:
    """The most pressing first, and last what the trainer itself will bring next."""
    planned = _planned(child, today)
    return [*islice(_at_home(child), MOST_STEPS - len(planned)), *planned]


def _at_home(child: ChildReport) -> Iterator[Note]:
    if child.guessing:
        yield Note(_("Play one game together, without hurry."), wording.guessing(child.guessing))
    if child.gaps:
        yield _closing(child.gaps[0], child)
    elif child.needs:
        need = child.needs[0]
        yield Note(_practise(need.range.label), f"{_lately(need.latest)} {tip_for(need.range)}")
    if child.stalled:
        yield Note(_("Sit beside the child for a lesson."), wording.stalled(child.stalled))
    if child.slow:
        tip = _("The child may be counting one by one. Ask a few known sums aloud each day, with no clock.")
        yield Note(_("Right, but slow."), f"{wording.slow(child.slow)} {tip}")
    if child.always_dots and child.sums.answers - child.sums.wrong >= ENOUGH:
        yield Note(_("Try without the dots."), _("Choose the automatic level, which takes them away sum by sum."))
    if missed := sorted(often_missed(child.facts), key=_place_in_course):
        yield Note(_("Ask these now and then:"), wording.listed(missed[:FACTS_TO_PRACTISE]))
    if child.idle or child.sums.answers < ENOUGH:
        yield Note(_("Play a little, and often."), _("Ten minutes on most days is plenty."))


def _closing(gap: Gap, child: ChildReport) -> Note:
    name, title = gap.station.id, wording.station(gap.station.id)
    if name in child.stuck:
        return Note(_practise(title), _("The course went on before it was passed.") + f" {tip_at(name)}")
    if gap.station.order > child.station.order:
        later = _("The course comes to it later.")
        return Note(_("“{station}” is still hard.").format(station=title), f"{_lately(gap.latest)} {later}")
    return Note(_practise(title), f"{_lately(gap.latest)} {tip_at(name)}")


def _planned(child: ChildReport, today: date) -> list[Note]:
    """A task takes the lesson's place in the child's day, so it does here too."""
    if waiting := child.open_tasks:
        tasks = [wording.task(each, today) for each in waiting]
        return [Note(_("Finish the assignment."), f"{wording.some_of(tasks, MOST_TASKS, '; ')}.")]
    title = Task(tale=child.next_lesson).subject
    if child.passed_all and child.next_lesson == child.station.id:
        return [Note(_("Keep playing."), _("Every station is passed, and daily play now keeps the facts fresh."))]
    return [Note(_("Going on with:") if child.next_lesson in child.taught else _("Next lesson:"), title)]


def _practise(title: str) -> str:
    return _("Practise “{range}”.").format(range=title)


def _lately(latest: Tally) -> str:
    return _("{wrong} of the last {answers} were wrong.").format(wrong=latest.wrong, answers=latest.answers)


def _place_in_course(fact: Sum) -> float:
    return station.order if (station := station_of(fact)) else inf
