"""Why a task cannot be done. Each store notes its own reasons among the child's work, which travels to the others."""

from datetime import datetime
from typing import NamedTuple

from content.i18n import _
from trainer.store import Store
from trainer.store.events import TaskBlocked
from trainer.store.ownership import store_ids


class Obstacle(NamedTuple):
    """What keeps a task from being done."""

    largest: int | None  # the setting `max`, which is too low; None if the task's lesson or station is missing
    is_here: bool = True  # or else on another device, such as the family's

    @property
    def words(self) -> str:
        if self.largest is None:
            return _("it is missing here") if self.is_here else _("it is missing on the child's other device")
        if self.is_here:
            return _("“Largest sum” is set to {largest}, which is too low for it").format(largest=self.largest)
        message = _("“Largest sum” is set to {largest} on the child's other device, which is too low for it")
        return message.format(largest=self.largest)


def obstacles_elsewhere(store: Store, learner_id: str, last_day: str) -> dict[str, Obstacle]:
    """By the task's id."""
    ours, noted = store_ids(store.metadata), _noted(store, learner_id, last_day)
    return {task: each._replace(is_here=False) for (task, by), each in noted.items() if each and by not in ours}


def note_obstacle(store: Store, learner_id: str, task_id: str, obstacle: Obstacle | None, now: datetime) -> None:
    """Unless this store has said the same before."""
    here = store_ids(store.metadata)[0]
    if obstacle != _noted(store, learner_id).get((task_id, here)):
        largest, missing = (obstacle.largest, obstacle.largest is None) if obstacle else (None, False)
        store.events.add(learner_id, TaskBlocked(task=task_id, store=here, largest=largest, missing=missing), now)


def _noted(store: Store, learner_id: str, last_day: str = "9") -> dict[tuple[str, str], Obstacle | None]:
    """What each store said last, by the task's id and the store's."""
    said = (each.details for each in store.events.of(learner_id, TaskBlocked, until=last_day))
    return {(each.task, each.store): Obstacle(each.largest) if each.largest or each.missing else None for each in said}
