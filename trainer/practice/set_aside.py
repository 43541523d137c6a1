"""Setting a day aside, as when a sibling played under the child's name."""

from datetime import date, datetime

from content.errors import Refusal
from content.i18n import _
from trainer.practice.learner import LearnerState
from trainer.store import Store
from trainer.store.events import DaySetAside
from trainer.store.learners import Learner
from trainer.store.set_aside import all_of_day


def set_aside(store: Store, child: Learner, day: date, now: datetime) -> int:
    """Returns how many answers the day has. Work that is done or restored afterwards counts, even on that day."""
    with store.writing():
        if not (answers := store.answers.by_day(child.id).get(day.isoformat())):
            raise Refusal(_("{name} gave no answers on {day}.").format(name=child.name, day=day))
        _note(store, child, all_of_day(store.database, child.id, day), now)
    return answers


def count_again(store: Store, child: Learner, day: date, now: datetime) -> None:
    with store.writing():
        if day.isoformat() not in store.answers.set_aside(child.id):
            raise Refusal(_("{name}: {day} is not set aside.").format(name=child.name, day=day))
        _note(store, child, DaySetAside(day=day, undone=True), now)


def _note(store: Store, child: Learner, choice: DaySetAside, now: datetime) -> None:
    store.events.add(child.id, choice, now)
    store.answers.drop_caches(child.id)
    LearnerState(store, child.id).save_digest()
