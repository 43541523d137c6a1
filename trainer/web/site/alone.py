"""The app in a browser with no host. `worker.js` runs this module, and carries its messages as JSON."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from content.errors import Refusal
from content.i18n import _, language, set_language
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.errors import StoreDamaged
from trainer.store.stamps import local_now
from trainer.system.gc_tuning import settle_in
from trainer.ui.browser.platform import Message
from trainer.ui.browser.tab import BadMessage, Tab

REMIND_AFTER_DAYS = 7
# In the store's metadata, which backups leave out.
PLACE, UNSAVED_SINCE, RECOVERED = "place", "unsaved-since", "recovered"


class ThisDevice:
    """The `Device` of a family's browser."""

    def __init__(self, services: Services) -> None:
        self._store, self._now = services.store, services.now
        self.is_kept: bool | None = None  # until the browser has answered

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


class PageChannel:
    """Runs one `Tab`, and adds what only a device needs: the place that outlives the browser, and the reminders."""

    def __init__(self, home: str, page_language: str) -> None:
        self._home = Path(home)
        self._tab: Tab | None = None
        self._on_first_screen = True
        set_language(page_language)

    def receive(self, message: str) -> str:
        return json.dumps(self._guarded(json.loads(message)))

    def _guarded(self, message: Message) -> list[Message]:
        try:
            try:
                return self._take(message)
            except StoreDamaged as damage:
                if self._tab:
                    self._services.store.close()
                _recover(self._home, damage)
                return [{"type": "restart"}]
        except BadMessage:
            return []
        except Refusal as refusal:
            return [{"type": "failed", "cause": str(refusal), "log": None}]
        except Exception as error:
            from trainer.system.crash import LOG_FILE, report_crash

            with TemporaryDirectory() as folder:
                report_crash(error, Path(folder))
                return [{"type": "failed", "log": Path(folder, LOG_FILE).read_text(encoding="utf-8")}]

    def _take(self, message: Message) -> list[Message]:
        if self._tab is None:
            return self._begin(message)
        if message["type"] == "kept":
            self._device.is_kept = message["promised"]
            return [self._reminder()]
        replies = self._tab.receive(message)
        # A step may pass through several places, and only its last is worth a write.
        for place in [reply for reply in replies if reply["type"] == "place"][-1:]:
            self._keep_place(place)
            replies.append(self._reminder())
        return replies

    def _begin(self, hello: Message) -> list[Message]:
        self._services = Services(Store(self._home))
        self._device = ThisDevice(self._services)
        self._tab = Tab(self._services, language(), device=self._device)
        replies = self._take(hello if hello.get("child") else hello | _last_place(self._services))
        settle_in()
        return [*replies, {"type": "ready"}]

    def _keep_place(self, place: Message) -> None:
        """In the store, since the page's `sessionStorage` is lost when the browser closes."""
        metadata, today = self._services.store.metadata, self._services.now().toordinal()
        self._on_first_screen = place["child"] is None
        kept = json.dumps({"child": place["child"], "sitting": place["sitting"], "day": today})
        if not place["sitting"]:
            metadata.drop(PLACE)
        elif kept != metadata.get(PLACE):
            metadata.put(PLACE, kept)
            self._device.played()

    def _reminder(self) -> Message:
        return {"type": "reminder", "words": self._device.reminder() if self._on_first_screen else ""}


def _last_place(services: Services) -> dict[str, Any]:
    """On another day, the device may be in a brother's or sister's hands, so it asks who is playing."""
    place: dict[str, Any] = json.loads(services.store.metadata.get(PLACE) or "{}")
    return place if place.get("day") == services.now().toordinal() or len(services.store.learners.all()) == 1 else {}


def _recover(home: Path, damage: StoreDamaged) -> None:
    """Without asking, since play cannot go on otherwise. The damaged file is kept."""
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
