"""The app in a browser with no host. `worker.js` runs this module, and carries its notes as JSON."""

import asyncio
import base64
import json
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.driver import Driver
from textual.geometry import Size

from content.errors import Refusal
from content.i18n import _, set_language
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.errors import StoreDamaged
from trainer.store.stamps import local_now
from trainer.system.gc_tuning import settle_in
from trainer.web.browser import BrowserApp, BrowserContext, BrowserPlatform, TellPage

T = TypeVar("T")

REMIND_AFTER_DAYS = 7
# Long enough for the page to show that work is going on, before the one thread is taken up by it.
SECONDS_TO_DRAW = 0.1
# In the store's metadata, which backups leave out.
PLACE, UNSAVED_SINCE, RECOVERED = "place", "unsaved-since", "recovered"


class ThisDevice:
    """The `Device` of a family's browser."""

    def __init__(self, services: Services, tell_page: TellPage) -> None:
        self._store, self._now, self._tell_page = services.store, services.now, tell_page
        self.replies: asyncio.Queue[Any] = asyncio.Queue()
        self.is_kept: bool | None = None  # until the browser has answered

    async def give(self, name: str, content: bytes) -> bool:
        return bool(await self._ask("give", {"name": name, "content": base64.b64encode(content).decode()}))

    @asynccontextmanager
    async def picked(self) -> AsyncIterator[list[Path]]:
        files = await self._ask("pick", None) or []
        with TemporaryDirectory() as folder:
            paths = [Path(folder, str(number), Path(name).name) for number, (name, _content) in enumerate(files)]
            for path, (_name, content) in zip(paths, files, strict=True):
                path.parent.mkdir()
                path.write_bytes(base64.b64decode(content))
            yield paths

    async def _ask(self, kind: str, details: object) -> Any:
        self.replies = asyncio.Queue()
        self._tell_page(kind, details)
        return await self.replies.get()

    def backed_up(self) -> None:
        self._store.metadata.drop(UNSAVED_SINCE)
        self._store.metadata.drop(RECOVERED)

    def played(self) -> None:
        if self._unsaved_days() is None:
            self._store.metadata.put(UNSAVED_SINCE, str(self._now().toordinal()))

    def _unsaved_days(self) -> int | None:
        since = self._store.metadata.get(UNSAVED_SINCE)
        return abs(self._now().toordinal() - int(since)) if since else None

    def safety(self) -> str:
        if self.is_kept:
            return _("The work is on this device alone. The browser has promised to keep it.")
        return _(
            "The work is on this device alone, and the browser has not promised to keep it."
            " Add 10 Pigs to the home screen, and save a backup every week."
        )

    def reminder(self) -> str:
        """For the first screen, since a parent may never open the corner."""
        if self._store.metadata.get(RECOVERED):
            return _("The saved work was damaged, and all that could be read was rescued. Restore your newest backup.")
        if (self._unsaved_days() or 0) >= REMIND_AFTER_DAYS:
            return _("It is time to save a backup: tap “Grown-ups”, then “Backup”.")
        # Before any work is done: an iPad's home screen does not get what was done in Safari.
        if self.is_kept is False and not self._store.learners.all():
            return _("This browser may clear the children's work. Add 10 Pigs to the home screen, and play there.")
        return ""


class LonePlatform(BrowserPlatform):
    device: ThisDevice

    async def run_in_thread(self, work: Callable[[], T]) -> T:
        await asyncio.sleep(SECONDS_TO_DRAW)
        return work()


class LineDriver(Driver):
    def __init__(self, app: App[Any], tell_page: TellPage, **options: Any) -> None:
        super().__init__(app, **options)
        self._tell_page, self._parser = tell_page, XTermParser()

    @property
    def is_web(self) -> bool:
        return True

    def write(self, data: str) -> None:
        self._tell_page("output", data)

    def start_application_mode(self) -> None:
        self.write("\x1b[?1049h\x1b[?25l\x1b[?2004h")  # the other screen, no cursor, and pastes in brackets
        self.resize(*self._size or ())

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        pass

    def send_message(self, message: Any) -> None:
        self._app.post_message(message)

    def resize(self, width: int, height: int) -> None:
        self._size, size = (width, height), Size(width, height)
        self.send_message(events.Resize(size, size))

    def type(self, keys: str) -> None:
        for message in self._parser.feed(keys) if keys else self._parser.tick():
            self.process_message(message)
        if keys.endswith("\x1b"):  # only a pause tells Escape from the start of a longer code
            self._loop.call_later(ESCAPE_DELAY * 1.5, self.type, "")


class Line:
    """Runs the app, and carries notes between it and the page."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post
        self._heard: asyncio.Queue[str] = asyncio.Queue()
        self.hear = self._heard.put_nowait
        self._place: dict[str, str] | None = None  # none on the first screen

    def tell_page(self, kind: str, details: object) -> None:
        self._post(json.dumps([kind, details]))

    async def run(self, home: str, greeting: str) -> None:
        asked = json.loads(greeting)
        set_language(asked["language"])
        try:
            try:
                with Store(Path(home)) as store:
                    await self._play(Services(store), asked)
            except StoreDamaged as damage:
                _recover(Path(home), damage)
            self.tell_page("restart", None)
        except Refusal as refusal:
            self.tell_page("failed", {"cause": str(refusal), "log": None})
        except Exception as error:
            from trainer.system.crash import LOG_FILE, report_crash

            with TemporaryDirectory() as folder:
                report_crash(error, Path(folder))
                self.tell_page("failed", {"log": Path(folder, LOG_FILE).read_text(encoding="utf-8")})

    async def _play(self, services: Services, asked: dict[str, Any]) -> None:
        self._services, self._platform = services, LonePlatform(self._pass_on)
        self._platform.device = ThisDevice(services, self.tell_page)
        self._platform.touch = bool(asked.get("touch"))
        place = asked if asked.get("child") else _last_place(services)
        app = BrowserApp(BrowserContext(services, self._platform), place.get("child", ""), place.get("sitting", ""))
        await self.show(app, asked)
        if app.failure:
            raise app.failure

    async def show(self, app: App[None], asked: dict[str, Any]) -> None:
        size = (asked["width"], asked["height"])
        driver = LineDriver(app, self.tell_page, size=size)
        app.driver_class = lambda *_app, **_options: driver  # type: ignore[assignment]
        listening = asyncio.create_task(self._listen(app, driver))
        settle_in()
        try:
            await app.run_async(size=size)
        finally:
            listening.cancel()

    async def _listen(self, app: App[None], driver: LineDriver) -> None:
        while True:
            match json.loads(await self._heard.get()):
                case ["stdin", keys]:
                    driver.type(keys)
                case ["resize", {"width": width, "height": height}]:
                    driver.resize(width, height)
                case [kind, details] if isinstance(app, BrowserApp):
                    app.call_later(self._take, kind, details)

    def _take(self, kind: str, details: object) -> None:
        if kind == "files":
            self._platform.device.replies.put_nowait(details)
        elif kind == "kept":
            self._platform.device.is_kept = bool(details)
            self._remind()
        else:
            self._platform.hear(kind, details)

    def _pass_on(self, kind: str, details: Any) -> None:
        if kind == "place":
            # A step may pass through several places, and only its last is worth a write.
            self._place = details
            asyncio.get_running_loop().call_soon(self._keep_place)
        self.tell_page(kind, details)

    def _keep_place(self) -> None:
        """The page's own memory of the place does not outlive the browser."""
        metadata, today = self._services.store.metadata, self._services.now().toordinal()
        if not (self._place and self._place["sitting"]):
            metadata.drop(PLACE)
        elif (place := json.dumps({**self._place, "day": today})) != metadata.get(PLACE):
            metadata.put(PLACE, place)
            self._platform.device.played()
        self._remind()

    def _remind(self) -> None:
        self.tell_page("reminder", "" if self._place else self._platform.device.reminder())


def _last_place(services: Services) -> dict[str, Any]:
    """On another day, the device may be in a brother's or sister's hands, so it asks who is playing."""
    place: dict[str, Any] = json.loads(services.store.metadata.get(PLACE) or "{}")
    return place if place.get("day") == services.now().toordinal() or len(services.store.learners.all()) == 1 else {}


def _recover(home: Path, damage: StoreDamaged) -> None:
    """Unasked, since there is no other way on, and the damaged file is kept."""
    from trainer.backups.recovery import Recovery

    # On a copy: the browser keeps no subfolders, so a recovery that stopped halfway could not go on.
    with TemporaryDirectory() as folder:
        apart = shutil.copytree(home, Path(folder, "home"))
        if (recovery := Recovery.needed(apart, None)) is None:
            raise damage
        recovery.carry_out(local_now())
        with Store(apart) as store:
            store.metadata.put(RECOVERED, "yes")
        for old in filter(Path.is_file, list(home.iterdir())):
            old.unlink()
        shutil.copytree(apart, home, dirs_exist_ok=True)
