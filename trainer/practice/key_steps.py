"""Recording what a child decides at a strategy's key step. It is an event, and never a try at a fact."""

from typing import Any

from lessons.answers import Activity
from lessons.help import Asking
from lessons.key_steps import KeyStep
from trainer.practice.sitting import Sitting
from trainer.store.events import KeyStepTried


def record(sitting: Sitting[Any], asked: Asking, step: KeyStep, given: int | None) -> None:
    tried = KeyStepTried(
        step=step.key,
        question=str(asked.question),
        expected=step.expected,
        given=given,
        lesson=sitting.saved.topic if sitting.activity is Activity.LESSON else "",
    )
    with sitting.step():
        sitting.note(asked.seat, tried)
