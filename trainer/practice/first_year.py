"""The end of the first year. It is celebrated once, and that day is the certificate's."""

from datetime import date, datetime

from trainer.practice.learner import LearnerState
from trainer.store import Store
from trainer.store.events import RuleShown

CELEBRATED = RuleShown(rule="first year")


def celebrated_on(store: Store, learner_id: str) -> date | None:
    days = (each.day for each in store.events.of(learner_id, RuleShown) if each.details == CELEBRATED)
    return next(map(date.fromisoformat, days), None)


def finished_on(learner: LearnerState, now: datetime) -> date | None:
    """A year that has been celebrated stays finished, whatever is forgotten later."""
    return celebrated_on(learner.store, learner.id) or (
        now.date() if learner.standing(now).first_year_is_over else None
    )


def is_to_be_celebrated(learner: LearnerState, now: datetime) -> bool:
    return not learner.was_shown(CELEBRATED.rule) and learner.standing(now).first_year_is_over


def note_celebration(learner: LearnerState, now: datetime) -> None:
    learner.store.events.add(learner.id, CELEBRATED, now)
