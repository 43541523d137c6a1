"""The marks of a child's check-ups, on screen and on paper."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from content.checks import forms
from lessons.questions import Sum, read_sum
from lessons.skills import size_of
from trainer.store import Store
from trainer.store.events import CheckFinished

RIGHT, WRONG = "+", "-"


@lru_cache
def questions_of(form: str) -> tuple[Sum, ...]:
    return tuple(question for text in forms()[form] if (question := read_sum(text)))


@lru_cache
def size_of_form(form: str) -> int:
    """20 or 100. Only the scores of forms of one size can be compared. 0 for a form that is not known here."""
    return size_of(max(each.largest for each in questions_of(form))) if form in forms() else 0


class CheckResult(NamedTuple):
    day: date
    form: str
    marks: str  # RIGHT or WRONG for each question that was asked
    on_paper: bool
    position: int  # among the child's events

    @property
    def asked(self) -> int:
        return len(self.marks)

    @property
    def right(self) -> int:
        return self.marks.count(RIGHT)

    @property
    def questions(self) -> int:
        return len(forms().get(self.form, self.marks))


def like_the_latest(results: Sequence[CheckResult]) -> list[CheckResult]:
    """Those whose scores can be compared with the last one's."""
    return [each for each in results if size_of_form(each.form) == size_of_form(results[-1].form)]


def checks_of(store: Store, learner_id: str, until: date = date.max) -> list[CheckResult]:
    """Oldest first. Of the marks entered for one paper, the latest stand."""
    results: dict[object, CheckResult] = {}
    for position, day, check in store.events.of(learner_id, CheckFinished):
        on_paper = check.paper_day is not None
        result = CheckResult(check.paper_day or date.fromisoformat(day), check.form, check.marks, on_paper, position)
        results[(check.form, check.paper_day) if on_paper else position] = result
    valid = (each for each in results.values() if each.marks and each.day <= until)
    return sorted(valid, key=lambda each: (each.day, each.position))
