"""What every script is given."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, cast

from content.i18n import language, set_language
from content.settings import AUTO, Settings
from trainer.practice.learner import LearnerState
from trainer.practice.settings import in_force_for_class
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.pin import PinKey
from trainer.ui.stage.voice import Voice

if TYPE_CHECKING:
    from trainer.reports.build import OnProgress
    from trainer.ui.stage.steps import Script

T = TypeVar("T")

# A screen must not freeze for long: past this many seconds it shows a calm note and tries again.
SCREENS_TIMEOUT = 2.0


class Sharing(Protocol):
    """The game, open to the tablets in the room."""

    def urls(self) -> list[str]: ...
    def adapter_of(self, url: str) -> str: ...
    def is_stranded(self) -> bool: ...
    def stop(self) -> None: ...


class Device(Protocol):
    """A family's tablet or phone, whose browser runs the app alone and holds the only copy of the store."""

    def backed_up(self) -> None:
        """Everyone's work has just left in a backup."""

    def safety(self) -> str:
        """Whether the browser will keep the store, in words."""


@dataclass
class Platform:
    """What differs between a terminal, a served browser and a browser alone. This one is a terminal."""

    in_browser: ClassVar[bool] = False  # new files are downloads, and this computer's folders are out of reach

    voice: Voice = field(default_factory=Voice)
    share: Callable[["AppContext"], Sharing] | None = None
    sharing: Sharing | None = None  # goes on until it is stopped, or the app ends
    device: Device | None = None
    touch: bool = False  # played with a finger, and no keyboard
    # From any thread, has the current step's `look_again` called soon.
    ring: Callable[[], None] = lambda: None
    in_another_process: Callable[..., Any] | None = None  # a host's, for `run_apart`

    def now(self) -> float:
        """Seconds on the clock that times the steps and the child's answers."""
        return time.monotonic()

    def caption(self, sentence: str) -> None:
        """What the stage says now, or would say with speech on."""

    async def run_in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    def run_apart(self, store: Store, work: Callable[..., T], *arguments: object, progress: "OnProgress") -> T:
        """Long reading, as `work(store, *arguments)`. A host sends it to another process, and tells no `progress`."""
        if self.in_another_process:
            return cast(T, self.in_another_process(store, work, *arguments))
        return work(store, *arguments, progress)

    def close(self) -> None:
        self.voice.hush()
        if self.sharing:
            self.sharing.stop()


@dataclass
class AppContext:
    """One run of the app."""

    services: Services
    platform: Platform = field(default_factory=Platform)
    language_given: bool = False  # --lang wins over a child's own setting
    served_class_id: str | None = None  # in a browser, the class whose code was given; empty for children with none
    key: PinKey | None = None  # what opened the corner, while it is open

    learner: LearnerState | None = None  # whose stars are shown, and whose language and speech settings apply
    speech: bool = True
    interrupted: bool = False  # the open question was put aside, so its time means nothing
    sitting_id: str | None = None
    lookouts: list[Callable[[], bool]] = field(default_factory=list)  # see `interruptions.until`
    # Set by a page of the corner, which then closes: what the stage shows next, such as the class's game.
    next_script: Callable[[], "Script[None]"] | None = None
    corner_page: Callable[[], Awaitable[object]] | None = None  # where the corner opens next time, past its gate
    _own_language: str = field(default_factory=language)

    @property
    def served(self) -> bool:
        return self.served_class_id is not None

    @property
    def only_class_id(self) -> str | None:
        """The one class that may be shown here, because of its link or its PIN."""
        return (self.key and self.key.class_id) or self.served_class_id

    @property
    def only_class(self) -> str | None:
        """That class's name as it is now."""
        return self.only_class_id and self.services.store.classes.name_of(self.only_class_id)

    def children(self) -> list[Learner]:
        """Those who may be picked here."""
        learners = self.services.store.learners
        return learners.all() if self.only_class_id is None else learners.of_class(self.only_class_id)

    def sit_at(self, sitting_id: str | None) -> None:
        """A game, lesson or round has been taken up, or left. In a browser, a reload comes back to it."""
        self.sitting_id = sitting_id

    def show_board(self, ticket: str) -> None:
        """This is the big screen of a class's game. In a browser, a reload comes back to it by the ticket."""

    def _class_settings(self) -> Settings | None:
        served = self.services.store.classes.with_id(self.served_class_id) if self.served_class_id else None
        return in_force_for_class(self.services.store, served.name).settings if served else None

    def turn_to(self, learner: LearnerState | None) -> None:
        self.learner = learner
        settings = learner.settings() if learner else self._class_settings()
        self.speech = settings.speech if settings else True
        chosen = settings.language if settings and not self.language_given else AUTO
        set_language(self._own_language if chosen == AUTO else chosen)
