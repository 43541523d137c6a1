"""Paper: practice that follows each child's station and focus, or a check-up. The answers are on a sheet apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import NamedTuple

from content.checks import find_form
from content.errors import Refusal
from content.i18n import _
from content.limits import LARGEST_FACT
from content.pigs import portrait
from content.stations import find_station, stations
from lessons.questions import Question
from trainer.practice.check_results import questions_of
from trainer.practice.learner import LearnerState
from trainer.reports import wording
from trainer.reports.build import OnProgress, distinct_names, for_each_child
from trainer.reports.choosing import Chooser
from trainer.reports.document import Exercise, Exercises, Note, Notes, Page, Section, Svg
from trainer.reports.pictures import empty_line, ten_frames
from trainer.store import Store
from trainer.store.learners import Learner

QUESTIONS, MOST_QUESTIONS = 12, 120
LINE = "___"


class SheetGrid(NamedTuple):
    columns: int
    on_a_sheet: int


# By whether there are pictures, and whether the print is large.
LAYOUTS = {
    (True, False): SheetGrid(2, 12),
    (False, False): SheetGrid(3, 30),
    (True, True): SheetGrid(1, 6),
    (False, True): SheetGrid(1, 10),
}
# By whether the print is large.
STORY_LAYOUTS = {False: SheetGrid(2, 6), True: SheetGrid(1, 3)}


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
    task = _("Write the missing numbers.")
    sheets = [
        sheet
        for child, questions in made
        for sheet in _sheets(_blank_page(names[child.id], child, about), task, questions, order.dots, order.large)
    ]
    answers = [Note(names[child.id], _solved(questions)) for child, questions in made if questions]
    return Printout([*sheets, Page(_("Answer key"), about, [[Section("", [Notes(answers, "roll")])]])], skipped)


def questions_for(store: Store, learner: Learner, now: datetime, order: Order) -> list[Question]:
    """In mixed order, after an easy one. There are none if the child's `max` rules out the station asked for."""
    state = LearnerState(store, learner.id)
    chooser = Chooser(state, now, Random(repr((learner.id, now.date() if order.variant is None else order.variant))))
    if order.station:
        return chooser.mixed(chooser.at(stations()[order.station], order.questions))
    focus = state.settings().focus
    return chooser.mixed(chooser.in_range(focus, order.questions) or chooser.own(order.questions, order.dots))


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
    solved = [Exercise(number, each.solved) for number, each in enumerate(questions, 1)]
    rows = [
        [Section("", [Notes(marking)], boxed=True)],
        [Section("", [Exercises(solved, LAYOUTS[False, False].columns)])],
    ]
    sheets = [sheet for blank in blanks for sheet in _sheets(blank, task, questions, dots=False, large=large)]
    return [*sheets, Page(_("Answer key"), title, rows, one_sheet=True)]


def _blank_page(name: str, child: Learner, about: str) -> Page:
    return Page(name, wording.dotted([child.class_name, about]), [], picture=portrait(child.pig), one_sheet=True)


def _sheets(blank: Page, task: str, questions: Sequence[Question], dots: bool, large: bool) -> Iterator[Page]:
    """Dots that are there to be counted are never left out."""
    cells = [
        Exercise(
            number,
            each.line(LINE) if each.terms[1:] else LINE,
            f"{each.setting} {each.prompt}" if each.setting else "",
            _picture(each) if dots or each.has_own_picture else "",
        )
        for number, each in enumerate(questions, 1)
    ]
    sentences = {
        task: True,
        _("The dots will help you."): dots
        and any(each.largest <= LARGEST_FACT and not each.setting for each in questions),
        _("Draw your jumps on the line."): dots and any(each.largest > LARGEST_FACT for each in questions),
        _("Where there is no sum, write how many dots."): any(each.has_own_picture for each in questions),
    }
    title = " ".join(sentence for sentence, applies in sentences.items() if applies)
    has_pictures, has_stories = any(cell.picture for cell in cells), any(cell.story for cell in cells)
    columns, most = STORY_LAYOUTS[large] if has_stories else LAYOUTS[has_pictures, large]
    for start in range(0, len(cells), most):
        yield replace(blank, rows=[[Section(title, [Exercises(cells[start : start + most], columns)])]])


def _picture(question: Question) -> Svg:
    """A story's frames are empty, since dots would tell the child which sum it is."""
    if question.largest > LARGEST_FACT:
        return empty_line()
    return ten_frames([], question.largest) if question.setting else ten_frames(question.dots, len(question.dots))


def _solved(questions: Sequence[Question]) -> str:
    solved = (each.solved if each.is_arithmetic else str(each.expected) for each in questions)
    return "\u2003 ".join(f"({number})\u00a0{text}" for number, text in enumerate(solved, 1))
