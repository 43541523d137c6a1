"""Where a child is. The page keeps it, and after a reload the new app process takes the child back there."""

from contextlib import suppress
from dataclasses import dataclass, field

from content.ranges import Range
from content.tales import tales
from lessons.answers import Activity
from trainer.practice.assignments import objection_to_rounds
from trainer.practice.pupil import Pupil
from trainer.store.errors import StoreUnavailable
from trainer.store.events import Happened
from trainer.store.learners import Learner
from trainer.store.sittings import SavedSitting
from trainer.ui.home.script import Opening
from trainer.ui.stage.sittings import saving
from trainer.ui.stage.steps import Script
from trainer.ui.stage.visit import Visit
from trainer.ui.things import Thing
from trainer.web.driver import TellPage


@dataclass
class BrowserVisit(Visit):
    tell_page: TellPage = field(kw_only=True)
    # Whose tablet it is. At a shared table, the turn goes to others too.
    _child_id: str | None = None

    def turn_to(self, pupil: Pupil | None) -> None:
        super().turn_to(pupil)
        if pupil is None:
            self._child_id = None
            self.tell_page("place", None)
        elif self._child_id is None:
            self._child_id = pupil.id
            self.sit_at(None)
            with suppress(StoreUnavailable):
                self.room.store.events.add(pupil.id, Happened.JOINED, {}, self.room.now())

    def sit_at(self, sitting_id: str | None) -> None:
        self.tell_page("place", {"child": self._child_id, "sitting": sitting_id or ""})


def way_back(visit: Visit, child_id: str, sitting_id: str) -> Opening | None:
    """Both ids come from the browser, so they count only for a child of this class and a sitting of that child."""
    child = next((each for each in visit.children() if each.id == child_id), None)
    if child is None:
        return None
    return child, lambda visit: _resume(visit, child, sitting_id)


def _resume(visit: Visit, child: Learner, sitting_id: str) -> Script[Thing]:
    unfinished = yield from saving(lambda: visit.room.store.sittings.unfinished(child.id))
    saved = next((each for each in unfinished if each.id == sitting_id), None)
    script = saved and (yield from saving(lambda: _script_of(visit, child, saved)))
    return (yield from script) if script else Thing.HOME


def _script_of(visit: Visit, child: Learner, saved: SavedSitting) -> Script[Thing] | None:
    # The games are loaded only now, so that the first screen comes quickly.
    from trainer.practice.card_game import CardGame
    from trainer.practice.dice_game import DiceGame
    from trainer.ui.dice.script import play_dice
    from trainer.ui.lessons.lesson import play_lesson
    from trainer.ui.lessons.memory import play_memory
    from trainer.ui.lessons.round import play_round
    from trainer.ui.table.script import play_cards

    seated = sorted(saved.seats.values(), key=lambda each: each != child.id)
    match saved.activity:
        case Activity.TEN_PIGS:
            return play_cards(visit, seated, CardGame(visit.room, saved).rivals)
        case Activity.THREE_PIGS:
            return play_dice(visit, seated, DiceGame(visit.room, saved).rivals, for_stars=True)
        case Activity.LESSON:
            return play_lesson(visit, child.id, tales().get(saved.topic))
        case Activity.MEMORY:
            return play_memory(visit, child.id)
    wanted = Range(saved.topic) if saved.topic else None
    # A grown-up may have lowered `max` since the round began.
    ruled_out = wanted and objection_to_rounds(visit.room.store, child, wanted)
    return None if ruled_out else play_round(visit, child.id, wanted)
