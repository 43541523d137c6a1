"""Paper: practice that follows each child's station and focus, or a check-up. The answers are on a sheet apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, islice
from random import Random
from typing import NamedTuple

from content.checks import find_form
from content.errors import Refusal
from content.i18n import _
from content.pigs import portrait
from content.settings import AUTO
from content.stations import Station, find_station, stations
from lessons.curriculum import station_of, sums_of
from lessons.evidence import WRONG
from lessons.questions import MINUS, PLUS, TEN, Blank, Count, Sum
from trainer.practice.check import questions_of
from trainer.practice.learner import LearnerState
from trainer.reports import wording
from trainer.reports.build import OnProgress, distinct_names, for_each_child
from trainer.reports.document import Cell, Exercises, Note, Notes, Page, Section
from trainer.reports.pictures import ten_frames
from trainer.store import Store
from trainer.store.learners import Learner

QUESTIONS, MOST_QUESTIONS = 12, 120
# At most one question in so many is a weak fact, or a likely success from an earlier station.
WEAK_EVERY, REVIEW_EVERY = 3, 6
# Chance may put a fact before one that is this much less likely to be right, so that variants differ.
LUCK = 0.3
LINE = "___"

Exercise = Sum | Count


class Layout(NamedTuple):
    columns: int
    on_a_sheet: int


# By whether there are dots, and whether the print is large.
LAYOUTS = {
    (True, False): Layout(2, 12),
    (False, False): Layout(3, 30),
    (True, True): Layout(1, 6),
    (False, True): Layout(1, 10),
}


@dataclass(frozen=True)
class Order:
    """What a grown-up asks for."""

    station: str | None = None  # in place of each child's own station and focus
    questions: int = QUESTIONS
    dots: bool = True
    large: bool = False
    variant: int | None = None  # left out, each day brings another
    check: str | None = None  # a check-up's form, in place of practice

    def __post_init__(self) -> None:
        if self.station is not None:
            find_station(self.station)
        if self.check is not None:
            object.__setattr__(self, "check", find_form(self.check))
        if not 1 <= self.questions <= MOST_QUESTIONS:
            raise Refusal(_("A worksheet has from 1 to {most} questions.").format(most=MOST_QUESTIONS))


class Printout(NamedTuple):
    pages: list[Page]
    skipped: str  # who got no sheet, and why


def worksheets(
    store: Store, learners: Sequence[Learner], now: datetime, order: Order, progress: OnProgress | None = None
) -> Printout:
    if order.check:
        return Printout(_check_pages(learners, order.check, order.large), "")
    names = distinct_names(learners)
    made = for_each_child(store, learners, lambda child: (child, questions_for(store, child, now, order)), progress)
    skipped = ""
    if unsuited := [names[child.id] for child, questions in made if not questions]:
        message = _("“{station}” needs larger numbers than the settings allow for: {names}.")
        skipped = message.format(station=wording.station(order.station or ""), names=wording.listed(unsuited))
    if len(unsuited) == len(made):
        raise Refusal(skipped or _("There are no children yet."))
    variant = "" if order.variant is None else _("Variant {number}").format(number=order.variant)
    about = wording.dotted([order.station and wording.station(order.station), variant, wording.day(now.date())])
    task = _("Write the missing numbers. The dots will help you.") if order.dots else _("Write the missing numbers.")
    sheets = [
        sheet
        for child, questions in made
        for sheet in _sheets(_blank_page(names[child.id], child, about), task, questions, order.dots, order.large)
    ]
    answers = [Note(names[child.id], _solved(questions)) for child, questions in made if questions]
    return Printout([*sheets, Page(_("Answer key"), about, [[Section("", [Notes(answers, "roll")])]])], skipped)


def questions_for(store: Store, learner: Learner, now: datetime, order: Order) -> list[Exercise]:
    """In mixed order, after an easy one. There are none if the child's `max` rules out the station asked for."""
    state = LearnerState(store, learner.id)
    chooser = _Chooser(state, now, Random(repr((learner.id, now.date() if order.variant is None else order.variant))))
    if order.station:
        return chooser.mixed(chooser.at(stations()[order.station], order.questions))
    focus = state.settings().focus
    return chooser.mixed(chooser.in_range(focus, order.questions) or chooser.own(order.questions, order.dots))


class _Chooser:
    def __init__(self, learner: LearnerState, now: datetime, random: Random) -> None:
        self._standing, self._random = learner.standing(now), random
        # `auto` lowers `max` because of the weak facts, so only a grown-up's limit keeps them off the sheet.
        every = dict.fromkeys(each for station in stations().values() for each in sums_of(station))
        sums = [each for each in every if each.largest <= self._standing.largest]
        model, at = self._standing.model, now.timestamp()
        self._chances = {each: model.chance(each, at) for each in sums}
        self._known = {each for each in sums if model.knows(each, at)}
        with_luck = {each: chance + random.uniform(0, LUCK) for each, chance in self._chances.items()}
        self._by_need = sorted(sums, key=lambda each: (not each.right, each in self._known, with_luck[each]))

    def at(self, station: Station, wanted: int) -> list[Exercise]:
        if not sums_of(station):
            return self._counts(wanted)
        return _filled([each for each in self._by_need if each in sums_of(station)], wanted)

    def in_range(self, focus: str, wanted: int) -> list[Exercise]:
        """From the stations that the child has reached, and from the next ones only while those are too few."""
        sums = [each for each in self._by_need if focus != AUTO and each.range == focus and each.right]
        weak = [each for each in sums if self._is_weak(each)][: wanted // WEAK_EVERY]
        rest = sorted((each for each in sums if each not in weak), key=self._how_far_ahead)
        return _filled([*weak, *rest], wanted)

    def own(self, wanted: int, dots: bool) -> list[Exercise]:
        here = self._standing.station
        weak = sorted(filter(self._is_weak, self._by_need), key=self._how_far_ahead)
        weak = [each for each in weak if each not in sums_of(here)][: wanted // WEAK_EVERY]
        if not sums_of(here):
            # A child who is still counting starts on the first sums too. One who was never placed may be far beyond it.
            first = min(filter(sums_of, stations().values()), key=lambda each: (each.order < here.order, each.order))
            counts = self._counts(wanted // WEAK_EVERY) if dots and self._standing.planned else []
            return [*counts, *weak, *self.at(first, wanted - len(counts) - len(weak))]
        earlier = [each for each in self._by_need if each in self._known and each.right and each not in sums_of(here)]
        # A child who has passed everything reviews it all.
        share = wanted - len(weak) if self._standing.passed(here) else wanted // REVIEW_EVERY
        review = self._random.sample(earlier, min(share, len(earlier), wanted * 2 // 3))
        return [*weak, *review, *self.at(here, wanted - len(weak) - len(review))]

    def mixed(self, questions: list[Exercise]) -> list[Exercise]:
        """A fact's second form does not follow its first while anything else is left."""
        self._random.shuffle(questions)
        mixed = sorted(questions, key=self._ease)[-1:]
        for each in mixed:
            questions.remove(each)
        while questions:
            other = next((each for each in questions if _fact_of(each) != _fact_of(mixed[-1])), questions[0])
            questions.remove(other)
            mixed.append(other)
        return mixed

    def _ease(self, question: Exercise) -> float:
        """Counting is easiest, then a known fact. A missing part is hardest."""
        if isinstance(question, Count):
            return 3
        return (question.fact in self._known) + self._chances[question.fact] if question.blank is Blank.RESULT else 0

    def _counts(self, wanted: int) -> list[Exercise]:
        most = min(self._standing.largest, TEN)
        numbers = self._random.sample(range(1, most + 1), most)
        return [Count("dots", numbers[place % most]) for place in range(wanted)]

    def _is_weak(self, fact: Sum) -> bool:
        """One miss is enough where the child has been taught. Beyond, it may only be a check-up's."""
        history = self._standing.model.history(fact)
        misses = history.latest.count(WRONG) if history and fact not in self._known else 0
        return misses > bool(self._how_far_ahead(fact))

    def _how_far_ahead(self, fact: Sum) -> int:
        station = station_of(fact)
        return 0 if station is None or self._standing.reached(station) else station.order


def _fact_of(question: Exercise) -> Exercise:
    return question.fact if isinstance(question, Sum) else question


def _filled(facts: Sequence[Sum], wanted: int) -> list[Exercise]:
    """Where the facts are too few, they come again in their other forms."""
    if not facts:
        return []
    forms = [_forms(fact) for fact in facts]
    rounds: Iterator[Exercise] = (own[lap % len(own)] for lap in count() for own in forms)
    return list(islice(rounds, wanted))


def _forms(fact: Sum) -> list[Sum]:
    missing = replace(fact, blank=Blank.RIGHT)
    if fact.sign == MINUS or fact.left == fact.right:
        return [fact, missing]
    turned = Sum(fact.right, PLUS, fact.left)
    # Where every answer would be the same, it is the missing part that is worth asking.
    return [missing, fact, replace(turned, blank=Blank.RIGHT)] if fact.result == TEN else [fact, turned, missing]


def _check_pages(learners: Sequence[Learner], form: str, large: bool) -> list[Page]:
    """With no children, one sheet to copy, with a line for the name."""
    names, questions = distinct_names(learners), questions_of(form)
    title = _("Check-up {form}").format(form=form.upper())
    about = wording.dotted([title, _("Date: {line}").format(line=LINE * 4)])
    blanks = [_blank_page(names[child.id], child, about) for child in learners]
    blanks = blanks or [Page(_("Name: {line}").format(line=LINE * 7), about, [], picture=portrait(0), one_sheet=True)]
    task = _("Go along each row. Write the missing numbers, and leave out any that you don't know.")
    marking = [
        Note(_("Giving it."), _("Give no help and no time limit. Let a child stop after five misses running.")),
        Note(
            _("Entering the marks."),
            _("Note the numbers of the questions that are wrong or blank, such as 4 9 22-."),
            _("In the grown-ups' corner: Report, Check-ups, Enter marks from paper."),
        ),
    ]
    solved = [Cell(each.solved, detail=str(number)) for number, each in enumerate(questions, 1)]
    rows = [
        [Section("", [Notes(marking)], boxed=True)],
        [Section("", [Exercises(solved, LAYOUTS[False, False].columns)])],
    ]
    sheets = [sheet for blank in blanks for sheet in _sheets(blank, task, questions, dots=False, large=large)]
    return [*sheets, Page(_("Answer key"), title, rows, one_sheet=True)]


def _blank_page(name: str, child: Learner, about: str) -> Page:
    return Page(name, wording.dotted([child.class_name, about]), [], picture=portrait(child.pig), one_sheet=True)


def _sheets(blank: Page, task: str, questions: Sequence[Exercise], dots: bool, large: bool) -> Iterator[Page]:
    """Dots that are there to be counted are never left out."""
    cells = [
        Cell(
            each.line(LINE) if each.is_arithmetic else LINE,
            detail=str(number),
            picture=ten_frames(each.dots) if dots or each.has_own_picture else "",
        )
        for number, each in enumerate(questions, 1)
    ]
    if any(each.has_own_picture for each in questions):
        task += " " + _("Where there is no sum, write how many dots.")
    columns, most = LAYOUTS[any(cell.picture for cell in cells), large]
    for start in range(0, len(cells), most):
        yield replace(blank, rows=[[Section(task, [Exercises(cells[start : start + most], columns)])]])


def _solved(questions: Sequence[Exercise]) -> str:
    solved = (each.solved if each.is_arithmetic else str(each.expected) for each in questions)
    return "\u2003 ".join(f"({number})\u00a0{text}" for number, text in enumerate(solved, 1))
