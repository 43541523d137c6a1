"""What every script is given."""

from dataclasses import dataclass, field

from content.settings import AUTO
from content.words import language, set_language
from trainer.practice.pupil import Pupil
from trainer.practice.sitting import Room
from trainer.store.learners import Learner
from trainer.ui.stage.voice import Voice


@dataclass
class Visit:
    """One run of the app."""

    room: Room
    voice: Voice = field(default_factory=Voice)
    language_given: bool = False  # --lang wins over a child's own setting
    served_class: str | None = None  # in a browser, the class whose code was given; empty for children with none

    pupil: Pupil | None = None  # whose stars are shown, and whose language and speech settings apply
    speech: bool = True
    interrupted: bool = False  # the open question was put aside, so its time means nothing
    _own_language: str = field(default_factory=language)

    @property
    def served(self) -> bool:
        return self.served_class is not None

    def children(self) -> list[Learner]:
        """Those who may be picked here."""
        learners = self.room.store.learners
        return learners.all() if self.served_class is None else learners.in_class(self.served_class)

    def sit_at(self, sitting_id: str | None) -> None:
        """A game, lesson or round has been taken up, or left. In a browser, a reload comes back to it."""

    def turn_to(self, pupil: Pupil | None) -> None:
        self.pupil = pupil
        settings = pupil.settings() if pupil else None
        self.speech = settings.speech if settings else True
        wish = settings.language if settings and not self.language_given else AUTO
        set_language(self._own_language if wish == AUTO else wish)
