"""What every script is given."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol, TypeVar

from content.i18n import language, set_language
from content.settings import AUTO, Settings
from trainer.practice.learner import LearnerState
from trainer.practice.settings import in_force_for_class
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.ui.stage.voice import Voice

if TYPE_CHECKING:
    from trainer.reports.build import OnProgress

T = TypeVar("T")


class Sharing(Protocol):
    """The game, open to the tablets in the room."""

    def urls(self) -> list[str]: ...
    def adapter_of(self, url: str) -> str: ...
    def is_stranded(self) -> bool: ...
    def stop(self) -> None: ...


class Device(Protocol):
    """A family's tablet or phone, whose browser runs the app alone and holds the only copy of the store."""

    async def give(self, name: str, content: bytes) -> bool:
        """By the share sheet, or as a download. False if the grown-up thought better of it."""

    def picked(self) -> AbstractAsyncContextManager[list[Path]]:
        """Copies of the files that the grown-up chooses."""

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

    def now(self) -> float:
        """Seconds on the clock that times the steps and the child's answers."""
        return time.monotonic()

    def caption(self, sentence: str) -> None:
        """What the stage says now, or would say with speech on."""

    def keep_awake(self) -> None:
        """Called every few seconds by a screen that is watched without being touched."""

    async def run_in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    def run_apart(self, store: Store, work: Callable[..., T], *arguments: object, progress: "OnProgress") -> T:
        """Long reading, as `work(store, *arguments)`. A host sends it to another process, and tells no `progress`."""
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
    served_class: str | None = None  # in a browser, the class whose code was given; empty for children with none
    pin_class: str | None = None  # while a class's own PIN has opened the corner

    learner: LearnerState | None = None  # whose stars are shown, and whose language and speech settings apply
    speech: bool = True
    interrupted: bool = False  # the open question was put aside, so its time means nothing
    _own_language: str = field(default_factory=language)

    @property
    def served(self) -> bool:
        return self.served_class is not None

    @property
    def only_class(self) -> str | None:
        """The one class that may be shown here, because of its link or its PIN."""
        return self.served_class if self.pin_class is None else self.pin_class

    def follow_class(self, new_name: str) -> None:
        """That class has been renamed."""
        self.served_class, self.pin_class = self.served_class and new_name, self.pin_class and new_name

    def children(self) -> list[Learner]:
        """Those who may be picked here."""
        learners = self.services.store.learners
        return learners.all() if self.only_class is None else learners.in_class(self.only_class)

    def sit_at(self, sitting_id: str | None) -> None:
        """A game, lesson or round has been taken up, or left. In a browser, a reload comes back to it."""

    def _class_settings(self) -> Settings | None:
        return in_force_for_class(self.services.store, self.served_class).settings if self.served_class else None

    def turn_to(self, learner: LearnerState | None) -> None:
        self.learner = learner
        settings = learner.settings() if learner else self._class_settings()
        self.speech = settings.speech if settings else True
        chosen = settings.language if settings and not self.language_given else AUTO
        set_language(self._own_language if chosen == AUTO else chosen)
