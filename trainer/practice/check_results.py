"""The marks of a child's check-ups, on screen and on paper."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from content.checks import forms
from lessons.questions import Sum, read_sum
from trainer.store import Store
from trainer.store.events import CheckFinished

RIGHT, WRONG = "+", "-"


@lru_cache
def questions_of(form: str) -> tuple[Sum, ...]:
    return tuple(question for text in forms()[form] if (question := read_sum(text)))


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


def checks_of(store: Store, learner_id: str, until: date = date.max) -> list[CheckResult]:
    """Oldest first. Of the marks entered for one paper, the latest stand."""
    results: dict[object, CheckResult] = {}
    for position, day, check in store.events.of(learner_id, CheckFinished):
        on_paper = check.paper_day is not None
        result = CheckResult(check.paper_day or date.fromisoformat(day), check.form, check.marks, on_paper, position)
        results[(check.form, check.paper_day) if on_paper else position] = result
    standing = (each for each in results.values() if each.marks and each.day <= until)
    return sorted(standing, key=lambda each: (each.day, each.position))
