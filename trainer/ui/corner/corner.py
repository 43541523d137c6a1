"""One stay in the corner: the windows that are open, and the jobs that wait for their answers.

It knows no toolkit, thread or event loop. A painter shows `windows`, and calls `do`, `back`, `look` and `finish_work`.
"""

from collections.abc import Coroutine
from typing import Any, NamedTuple

from content.errors import Refusal
from content.i18n import _
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.store.pin import still_opens
from trainer.ui.corner.gate import visit
from trainer.ui.corner.page import Busy, CornerPage, Notice, Window, without_folders
from trainer.ui.corner.parts import Job
from trainer.ui.stage.context import AppContext

REFRESH_SECONDS = 2.0

RunningJob = Coroutine[Window[Any], None, None]


class _Opened(NamedTuple):
    window: Window[Any]
    opener: RunningJob  # goes on when the window closes


class Corner:
    def __init__(self, context: AppContext) -> None:
        self.context = context
        self._stack: list[_Opened] = []
        self._told = ""  # the refusal that has just been shown, so that the windows under it do not repeat it
        self._run(self._attempt(None, lambda: visit(context)))

    @property
    def windows(self) -> list[Window[Any]]:
        """From the bottom up. Empty once the grown-up has left."""
        return [each.window for each in self._stack]

    @property
    def top(self) -> Window[Any] | None:
        return self._stack[-1].window if self._stack else None

    def do(self, window: Window[Any], job: Job) -> None:
        """A doubled key or click comes when its window is no longer on top, and does nothing."""
        if window is self.top and not isinstance(window, Busy) and not self._shut_if_locked():
            window.news = window.trouble = ""
            self._run(self._attempt(window, job))

    def back(self, window: Window[Any]) -> None:
        self.do(window, window.close)

    def look(self) -> None:
        """Keep up with other windows' changes."""
        if (top := self.top) and not isinstance(top, Busy) and not self._shut_if_locked() and top.live:
            try:
                top.show()
            except StoreUnavailable:
                pass  # it is tried again in a moment
            except (Refusal, WriteConflict) as refusal:
                self._run(self._give_up(top, refusal))

    def finish_work(self, busy: Busy[Any]) -> None:
        """After `busy.run`."""
        busy.closed = True
        self._settle()

    def close(self) -> None:
        """Whatever is open is dropped, unanswered."""
        while self._stack:
            self._stack.pop().opener.close()

    def _shut_if_locked(self) -> bool:
        """Whoever changes a PIN means to shut out those who know the old one, even if they are inside."""
        try:
            if (key := self.context.key) is None or still_opens(self.context.services.store, key):
                return False
        except StoreUnavailable:
            return False  # nothing can be read or changed meanwhile
        self.close()
        self._run(_tell_shut())
        return True

    def _run(self, task: RunningJob) -> None:
        self._advance(task)
        self._settle()

    def _advance(self, task: RunningJob) -> None:
        """Until it ends, or waits for a window."""
        try:
            window = task.send(None)
        except StopIteration:
            return
        self._stack.append(_Opened(window, task))
        self._advance(self._attempt(window, window.start, must_succeed=True))

    def _settle(self) -> None:
        """Until the window on top is open, and shows the store as it is."""
        while top := self.top:
            if (top.closed or not isinstance(top, Busy)) and self._shut_if_locked():
                return
            if self.context.next_script:
                self.close()
                return
            if top.closed:
                self._advance(self._stack.pop().opener)
                continue
            try:
                top.show()
            except (Refusal, WriteConflict) as refusal:
                self._advance(self._give_up(top, refusal))
            else:
                self._told = self._told if isinstance(top, Notice) else ""
                return

    async def _attempt(self, window: Window[Any] | None, job: Job, must_succeed: bool = False) -> None:
        """Runs the job and shows its refusal, if any. With `must_succeed`, a refusal also closes the window."""
        try:
            if (waiting := job()) is not None:
                await waiting
        except (Refusal, WriteConflict) as refusal:
            if must_succeed or window is None:
                await self._give_up(window, refusal)
            elif isinstance(window, CornerPage):
                await self._tell(refusal)
            else:
                window.trouble = self._cause(refusal)  # a dialog stays open, so that what was typed can be mended

    async def _give_up(self, window: Window[Any] | None, refusal: Exception) -> None:
        if self._cause(refusal) != self._told:
            await self._tell(refusal)
        if window:
            window.close()

    async def _tell(self, refusal: Exception) -> None:
        self._told = self._cause(refusal)
        await Notice(_("That did not work"), self._told)

    def _cause(self, refusal: Exception) -> str:
        cause = str(refusal) or _("This child was removed or merged in another window.")
        return without_folders(cause, self.context.services.store.home) if self.context.platform.in_browser else cause


async def _tell_shut() -> None:
    await Notice(_("Grown-ups' corner"), _("The PIN that opened the corner no longer holds, so it has closed."))
