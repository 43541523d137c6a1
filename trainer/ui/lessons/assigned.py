"""The lesson or round that a grown-up has asked for."""

from trainer.practice.assignments import current_assignment, objection_to_rounds
from trainer.ui.lessons.lesson import play_lesson
from trainer.ui.lessons.round import play_round
from trainer.ui.stage.sittings import saving
from trainer.ui.stage.steps import Script
from trainer.ui.stage.visit import Visit
from trainer.ui.things import Thing


def do_assignment(visit: Visit, learner_id: str) -> Script[Thing]:
    """Returns what the child wants next."""
    room = visit.room
    assignment = yield from saving(lambda: current_assignment(room.store, learner_id))
    if assignment is None:
        return Thing.HOME
    if (wanted := assignment.range) is None:
        return (yield from play_lesson(visit, learner_id))
    # A grown-up may have lowered `max` since. The child then gets a mixed round rather than a refusal.
    objection = yield from saving(lambda: objection_to_rounds(room.store, room.pupil(learner_id).learner, wanted))
    return (yield from play_round(visit, learner_id, None if objection else wanted))
