"""The end of the first year. It is celebrated once, and that day is the certificate's."""

from datetime import date, datetime

from trainer.practice.learner import LearnerState
from trainer.store.events import RuleShown

CELEBRATED = RuleShown(rule="first year")


def celebrated_on(learner: LearnerState) -> date | None:
    days = (each.day for each in learner.store.events.of(learner.id, RuleShown) if each.details == CELEBRATED)
    return next(map(date.fromisoformat, days), None)


def finished_on(learner: LearnerState, now: datetime) -> date | None:
    """A year that has been celebrated stays finished, whatever is forgotten later."""
    return celebrated_on(learner) or (now.date() if learner.standing(now).first_year_is_over else None)


def is_to_be_celebrated(learner: LearnerState, now: datetime) -> bool:
    return not celebrated_on(learner) and learner.standing(now).first_year_is_over


def note_celebration(learner: LearnerState, now: datetime) -> None:
    learner.store.events.add(learner.id, CELEBRATED, now)
