"""A tablet at a class's link goes by itself to a game that wants its child. What it was doing is saved as always."""

from functools import partial
from threading import Event

from trainer.practice.learner import LearnerState
from trainer.practice.together.calls import call_for
from trainer.store.errors import StoreUnavailable
from trainer.ui.activities import MenuEntry, start
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, until
from trainer.ui.stage.steps import Script


def on_call(context: AppContext, learner: LearnerState, script: Script[MenuEntry]) -> Script[MenuEntry]:
    """Runs `script`, unless a game calls first or meanwhile."""
    class_id, rung = context.served_class_id or "", Event()
    find = partial(call_for, context.services, class_id, learner)

    def ring() -> None:
        rung.set()
        context.platform.ring()

    def is_called() -> bool:
        if not rung.is_set():
            return False
        rung.clear()
        try:
            return find(context.sitting_id) is not None
        except StoreUnavailable:
            rung.set()
            raise

    with context.services.room.classes.listing(class_id, ring):
        if request := (yield from retrying(find)):
            script = start(context, request)
        while (chosen := (yield from until(context, is_called, script))) is None:
            context.sit_at(None)
            if (request := (yield from retrying(find))) is None:
                return MenuEntry.HOME
            script = start(context, request)
        return chosen
