"""What a script is given in a browser. It reaches the page only by messages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from content.i18n import language
from trainer.practice.learner import LearnerState
from trainer.ui.stage.context import AppContext, Platform
from trainer.ui.stage.voice import Voice

if TYPE_CHECKING:
    from trainer.practice.attendance import Visit

Message = dict[str, Any]
TellPage = Callable[[Message], None]
THE_BOARD = "the board"  # stands for the child's id in the place of a teacher's big screen


class PageVoice(Voice):
    """The page says when each utterance is over, and says so at once if it has no voice."""

    def __init__(self, tell_page: TellPage) -> None:
        self._tell_page = tell_page
        self._number = 0

    def say(self, words: str) -> None:
        if words or self.speaking:
            self._number += 1
            self.speaking = bool(words)
            self._tell_page({"type": "say", "number": self._number, "words": words, "language": language()})

    def finished(self, number: int, time: float) -> None:
        if self.speaking and number == self._number:
            self.speaking, self.quiet_since = False, time


class PagePlatform(Platform):
    in_browser = True
    voice: PageVoice

    def __init__(self, tell_page: TellPage) -> None:
        super().__init__(PageVoice(tell_page))
        self.tell_page = tell_page
        self.time = 0.0

    def now(self) -> float:
        """As the page has measured it, so that a slow network makes no child seem slow."""
        return self.time

    def caption(self, sentence: str) -> None:
        self.tell_page({"type": "caption", "words": sentence})


@dataclass
class PageContext(AppContext):
    """Tells the page where the child is, so that a reload comes back there."""

    platform: PagePlatform
    tablet: str = ""
    # Whose tablet it is. At a shared table, the turn goes to others too.
    _child_id: str | None = None
    _visit: "Visit | None" = None  # for the teacher's list

    def turn_to(self, learner: LearnerState | None) -> None:
        super().turn_to(learner)
        if learner is None:
            self.end_visit()
            self._child_id = None
            self.sit_at(None)
        elif self._child_id is None:
            self._child_id = learner.id
            self.sit_at(None)
            if self.served:
                from trainer.practice.attendance import Visit

                self._visit = Visit(self.services, learner.id, self.tablet)

    def sit_at(self, sitting_id: str | None) -> None:
        super().sit_at(sitting_id)
        self.platform.tell_page({"type": "place", "child": self._child_id, "sitting": sitting_id})
        if self._visit:
            self._visit.move(sitting_id)

    def show_board(self, ticket: str) -> None:
        self.platform.tell_page({"type": "place", "child": THE_BOARD, "sitting": ticket})

    def end_visit(self) -> None:
        if self._visit:
            self._visit.move(None, gone=True)
            self._visit = None
