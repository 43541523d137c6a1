"""Rules are shown as they come up, once to each child."""

from collections.abc import Callable
from typing import Any

from trainer.practice.sitting import Sitting
from trainer.ui.stage.sittings import saving
from trainer.ui.stage.steps import Script, Step


def show_once(sitting: Sitting[Any], rule: str, explanation: Callable[[], Step[None]]) -> Script[None]:
    """Show the explanation if any child at the table has not seen it."""
    newcomers = [pupil for pupil in sitting.pupils.values() if not pupil.has_seen(rule)]

    def remember() -> None:
        with sitting.room.store.writing():
            for pupil in newcomers:
                pupil.saw(rule, sitting.room.now())

    if newcomers:
        yield from explanation()
        yield from saving(remember)
