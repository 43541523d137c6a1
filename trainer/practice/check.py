"""Check-ups: the same questions for every child, with no help and no marks, so that results can be compared."""

import re
from datetime import date, datetime, timedelta, timezone
from typing import Self

from content.checks import find_form, forms
from content.errors import Refusal
from content.i18n import _
from content.limits import LARGEST_FACT
from lessons.answers import Activity
from lessons.help import Asking
from trainer.practice.assignments import count_towards_task
from trainer.practice.check_results import RIGHT, WRONG, CheckResult, checks_of, questions_of, size_of_form
from trainer.practice.learner import LearnerState
from trainer.practice.sitting import Reply, Services, Sitting, SittingState
from trainer.store import Store
from trainer.store.events import CheckFinished
from trainer.store.stamps import stamp

MISSES_TO_STOP = 5
# A check-up left for this long starts again, since its two halves would not measure the same child.
GOES_STALE = timedelta(days=30)


def is_over(form: str, marks: str) -> bool:
    return len(marks) >= len(forms()[form]) or marks.endswith(WRONG * MISSES_TO_STOP)


def next_form(store: Store, learner_id: str, now: datetime) -> str:
    """The one left halfway, else the one that the child has had least lately among those of their year."""
    for saved in reversed(store.sittings.unfinished(learner_id)):
        if saved.activity == Activity.CHECK and saved.topic in forms():
            return saved.topic
    taken = {result.form: place for place, result in enumerate(checks_of(store, learner_id))}
    size = max(LearnerState(store, learner_id).standing(now).limit, LARGEST_FACT)
    return min(forms(), key=lambda form: (size_of_form(form) != size, taken.get(form, -1)))


def read_marks(form: str, typed: str) -> str:
    """From the numbers of the questions that are wrong or blank: `4 9 12-14 22-`, or `0` for none.

    Nothing after five misses running counts, so that paper and screen agree.
    """
    count, wrong = len(forms()[form]), set[int]()
    pieces = re.sub(r"\s*[-–—−‐‑]\s*", "-", typed).replace(",", " ").replace(";", " ").split()
    if not pieces:
        raise Refusal(_("Give the numbers of the questions that are wrong or blank, or 0 if there are none."))
    for piece in pieces if pieces != ["0"] else ():
        found = re.fullmatch(r"([0-9]{1,3})(?:(-)([0-9]{1,3})?)?", piece)
        first, last = (int(found[1]), int(found[3] or (count if found[2] else found[1]))) if found else (0, 0)
        if not 1 <= first <= last <= count:
            message = _("“{text}” is not a question's number from 1 to {count}, or a run such as 12-14 or 22-.")
            raise Refusal(message.format(text=piece, count=count))
        wrong.update(range(first, last + 1))
    marks = "".join(WRONG if number in wrong else RIGHT for number in range(1, count + 1))
    before, stop, _after = marks.partition(WRONG * MISSES_TO_STOP)
    return before + stop


def score_in_words(form: str, marks: str) -> str:
    count = len(forms()[form])
    score = _("{right} of {count} right.").format(right=marks.count(RIGHT), count=count)
    cut_short = _("Five misses running end a check-up, so nothing after question {number} counts.")
    return f"{score} {cut_short.format(number=len(marks))}" if len(marks) < count else score


def wrong_numbers(result: CheckResult) -> str:
    """As `read_marks` takes them."""
    runs = [(found.start() + 1, found.end()) for found in re.finditer(f"{WRONG}+", result.marks)]
    words = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    return " ".join(words) or "0"


def refuse_future(day: date, now: datetime) -> date:
    if day > now.date():
        raise Refusal(_("{day} has not come yet.").format(day=day))
    return day


def enter_paper(store: Store, learner_id: str, form: str, marks: str, day: date, now: datetime) -> None:
    """Replaces what was entered for that form and day. Empty marks take the entry back."""
    refuse_future(day, now)
    details = CheckFinished(form=form, marks=marks, paper_day=day)
    with store.writing():
        store.events.add(learner_id, details, now)
        count_towards_task(store, store.learners.find(learner_id), details, now)


def recognise_checks(store: Store, learner_id: str) -> None:
    """Note the whole check-ups among imported answers, since a log has no events."""
    known = {(each.day.isoformat(), each.form, each.marks) for each in checks_of(store, learner_id)}
    under_way: dict[str, str] = {}
    for answer in [each for each in store.answers.of(learner_id) if each.activity == Activity.CHECK]:
        for form, questions in forms().items():
            marks = "" if answer.question == questions[0] else under_way.get(form)
            if marks is None or answer.question != questions[len(marks)]:
                continue
            under_way[form] = marks = marks + (RIGHT if answer.right else WRONG)
            if is_over(form, marks):
                del under_way[form]
                if (answer.day, form, marks) not in known:
                    then = datetime.fromtimestamp(answer.at, timezone(timedelta(minutes=answer.utc_offset)))
                    store.events.add(learner_id, CheckFinished(form=form, marks=marks), then)


class CheckState(SittingState):
    marks: str = ""


class Check(Sitting[CheckState]):
    """A question is open from the start until the check-up is over. No setting changes what is asked, or how."""

    activity = Activity.CHECK
    state_type = CheckState

    @classmethod
    def open(cls, services: Services, learner_id: str, form: str = "") -> Self:
        """The child's unfinished check-up in this form, or a new one. With no form, the next."""
        with services.store.writing():
            form = find_form(form or next_form(services.store, learner_id, services.now()))
            check = cls.resumed(services, [learner_id], form)
            if check is None:
                check = cls._started(services, CheckState(seed=services.new_seed()), {0: learner_id}, form)
            elif check.finished or stamp(services.now() - GOES_STALE) < check.saved.changed:
                return check
            with check.step():
                check.state.marks = ""
                check._ask_next()
            return check

    @property
    def form(self) -> str:
        return self.saved.topic

    @property
    def answered(self) -> int:
        return len(self.state.marks)

    @property
    def finished(self) -> bool:
        return is_over(self.form, self.state.marks)

    def give_help(self) -> None:
        """A check-up gives no help."""

    def answer(self, reply: Reply) -> bool:
        """Any answer closes the question."""
        with self.step():
            if not super().answer(reply):
                self._mark(WRONG)
        return True

    def _question_closed(self, asked: Asking) -> None:
        self._mark(RIGHT)

    def _mark(self, mark: str) -> None:
        self.state.asking = None
        self.state.marks += mark
        if self.finished:
            self.note(0, CheckFinished(form=self.form, marks=self.state.marks))
        else:
            self._ask_next()

    def _ask_next(self) -> None:
        self.ask(questions_of(self.form)[self.answered], dots=False)

    def _state_is_sound(self) -> bool:
        questions, asked = questions_of(self.form), self.asking
        if not set(self.state.marks) <= {RIGHT, WRONG} or self.answered > len(questions):
            return False
        wanted = None if self.finished else questions[self.answered]
        return self._is_sound_alone and (asked and asked.question) == wanted
