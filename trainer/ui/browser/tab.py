"""The app behind one browser tab: messages in, messages out.

It has no thread, timer or connection of its own, so the same object runs in a host and in the site's worker.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING

from content.i18n import in_language
from trainer.practice.sitting import Services
from trainer.store.learners import Learner
from trainer.ui.activities import MenuEntry, start
from trainer.ui.browser import messages
from trainer.ui.browser.frames import Frames
from trainer.ui.browser.messages import BadMessage as BadMessage
from trainer.ui.browser.platform import THE_BOARD, Message, PageContext, PagePlatform
from trainer.ui.home.script import home
from trainer.ui.stage.context import AppContext, Device
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.keys import meaning
from trainer.ui.stage.player import ScriptPlayer
from trainer.ui.stage.steps import Escaped, GrownUps, Script

if TYPE_CHECKING:
    from trainer.ui.browser.corner import BrowserCorner


class Tab:
    """Call one method at a time, from any thread."""

    _player: ScriptPlayer
    _frames: Frames
    _corner: "BrowserCorner | None" = None

    def __init__(
        self,
        services: Services,
        language: str = "en",
        language_given: bool = False,
        served_class_id: str | None = None,
        device: Device | None = None,
        ring: Callable[[], None] = lambda: None,
    ) -> None:
        """`ring` asks whoever runs this tab to call `wake` soon. It may be called from any thread."""
        self._outbox: list[Message] = []
        self._platform = PagePlatform(self._outbox.append)
        self._platform.device, self._platform.ring = device, ring
        with in_language(language):
            self.context = PageContext(services, self._platform, language_given, served_class_id)
            self._variables = copy_context()
        self._greeted = self._looks_different = False
        self._step_began = self._replied_at = 0.0

    def receive(self, message: object) -> list[Message]:
        if isinstance(message, dict) and message.get("type") == "corner":
            return self._variables.run(self._in_corner, message)
        received = messages.read(message)
        if isinstance(received, messages.Hello) == self._greeted:
            raise BadMessage("A page says hello first, and only once")
        return self._variables.run(self._reply, lambda: self._take(received))

    def wake(self) -> list[Message]:
        """Something has changed outside."""
        if not self._greeted:
            return []
        # No message tells the page's time, so it is reckoned from the last one that did.
        self._platform.time += time.monotonic() - self._replied_at
        return self._variables.run(self._reply, self._player.look_again)

    def close(self) -> None:
        if self._greeted:
            self._variables.run(self._player.disconnect)
        self._variables.run(self.context.end_visit)
        if self._corner:
            self._variables.run(self._corner.close)

    def _open_corner(self) -> list[Message]:
        from trainer.ui.browser.corner import BrowserCorner  # only now, so that the first screen comes quickly

        self._corner = BrowserCorner(self.context)
        return self._in_corner({})

    def _in_corner(self, message: Message) -> list[Message]:
        """A doubled press may come after the corner has closed."""
        return self._corner.receive(message) if self._corner and not self._corner.closed else []

    def _reply(self, action: Callable[[], None]) -> list[Message]:
        before = self._player.steps if self._greeted else 0
        self._outbox.clear()
        self._looks_different = False
        action()
        player, replies, self._replied_at = self._player, [], time.monotonic()
        if player.steps != before:
            self._step_began = self._platform.time
        if isinstance(player.step, GrownUps):
            return [*self._outbox, *self._open_corner()] if player.steps != before else []
        if self._looks_different:
            replies.append(self._frames.next())
        # By the page's own count for this step, so that a reply that changes nothing does not put the tick off.
        seconds, shown_for = player.next_tick, self._platform.time - self._step_began
        until = None if seconds is None else round(shown_for + seconds, 3)
        return [*replies, *self._outbox, {"type": "wait", "until": until}]

    def _take(self, message: messages.Received) -> None:
        if isinstance(message, messages.Hello):
            self._begin(message)
        elif isinstance(self._player.step, GrownUps):
            if isinstance(message, messages.Resume) and self._corner and self._corner.closed:
                self._player.go_on()
        elif isinstance(message, messages.Timed):
            self._play(message) if message.step == self._player.steps else self._too_late(message)

    def _begin(self, hello: messages.Hello) -> None:
        """Both ids come from the browser, so they count only for a child of this class and a sitting of that child."""

        def script() -> Script[None]:
            children: list[Learner] = []
            with suppress(Escaped):
                children = (yield from retrying(self.context.children)) if hello.child else []
            child = next((each for each in children if each.id == hello.child), None)
            opening = (child, lambda context: _resume(context, child.id, hello.sitting or "")) if child else None
            yield from home(self.context, opening)

        if hello.child == THE_BOARD and self.context.served:
            from trainer.ui.together.board import back_to_board

            self.context.next_script = partial(back_to_board, self.context, hello.sitting or "")
        self._platform.touch, self.context.tablet, self._greeted = hello.touch, hello.tablet, True
        self._player = ScriptPlayer(self.context, script(), hello.still, self._paint)
        self._frames = Frames(self.context, self._player)
        self._player.go_on()

    def _play(self, message: messages.Timed) -> None:
        player, platform = self._player, self._platform
        now = platform.time = max(platform.time, self._step_began + message.after)
        match message:
            case messages.Key(key=key, letter=letter):
                self._used_by(touch=platform.touch and player.step.takes_text)  # a tablet's own keyboard types a name
                player.key(meaning(key, letter, player.step.takes_text), now)
            case messages.Tap(key=key) if key in self._frames.keys:
                self._used_by(message.touch)
                player.tap(key, now, message.repeated)
            case messages.Focus(key=key) if key in self._frames.keys:
                self._used_by(touch=False)
                player.point_at(key)
            case messages.TypedText(text=text):
                player.fill_in(text)
            case messages.Spoken(number=number):
                platform.voice.finished(number, now)
            case messages.Tick():
                player.tick()

    def _too_late(self, message: messages.Timed) -> None:
        """It was meant for a step that has gone."""
        if isinstance(message, messages.Spoken):
            self._platform.voice.finished(message.number, self._platform.time)
        elif isinstance(message, messages.Key) and meaning(message.key, message.letter, False).isdigit():
            self._player.step.key_dropped()

    def _used_by(self, touch: bool) -> None:
        if touch != self._platform.touch:
            self._platform.touch = touch
            self._paint()

    def _paint(self) -> None:
        self._looks_different = True


def _resume(context: AppContext, child_id: str, sitting_id: str) -> Script[MenuEntry]:
    from trainer.practice import plan  # only now, so that the first screen comes quickly

    request = yield from retrying(lambda: plan.way_back(context.services, child_id, sitting_id))
    return (yield from start(context, request)) if request else MenuEntry.HOME
