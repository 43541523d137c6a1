"""Opening the game to the tablets in the room."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from content.i18n import N_, _
from trainer.store.codes import change_code, class_codes, class_label, spaced
from trainer.ui.corner.attendance import AttendancePage
from trainer.ui.corner.dialogs import Confirm, Pick
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.who import require_children
from trainer.ui.corner.widgets import Action, Row, Rows, Words

# The white margin that a camera needs. The standard's four would not fit in 24 rows.
QUIET_ZONE = 2
CHOSEN_URL = "shared-url"  # in the store's metadata


class SharingPage(CornerPage):
    heading = N_("Share with my class")
    summary = N_("Play on tablets, in a browser")
    local_only, on_device = True, False

    def body(self) -> ComposeResult:
        self._state, self._url, self._advice = Words(classes="lead"), Words(classes="address"), Words(classes="para")
        self._list, self._qr = Rows[str](7, 26), Static(markup=False, classes="qr")
        self._codes: dict[str, str] = {}
        self._urls: list[str] = []
        yield Horizontal(Vertical(self._state, self._url, self._advice, self._list, classes="facts"), self._qr)

    def actions(self) -> list[Action]:
        self._switch = Action(_("Start sharing"), self._start_or_stop)
        self._other = Action(_("Other address"), self._choose_address)
        return [
            self._switch,
            self._other,
            Action(_("Change the code"), self._change_code),
            Action(_("Who is here"), self._watch),
        ]

    async def start(self) -> None:
        require_children(self.context)
        self._switch.focus()

    def show(self) -> None:
        self._codes, sharing = class_codes(self.store), self.context.platform.sharing
        chosen = self.store.metadata.get(CHOSEN_URL)
        self._urls = sorted(sharing.urls(), key=lambda url: url != chosen) if sharing else []
        self._other.display = len(self._urls) > 1
        self._list.fill(Row(name, (spaced(code), class_label(name))) for name, code in self._codes.items())
        self._switch.label = Content(_("Stop sharing") if sharing else _("Start sharing"))
        self._switch.refresh(layout=True)
        self._state.say(_("Shared. On each tablet, open:") if sharing else _("Not shared now."))
        self._url.say(self._urls[0] if self._urls else "")
        self._advice.say(self._what_next())
        self._show_qr()

    def on_data_table_row_highlighted(self) -> None:
        self._show_qr()

    def _what_next(self) -> str:
        if not (sharing := self.context.platform.sharing):
            return _(
                "This computer becomes the host. Tablets on the same network open its address in a browser and type"
                " their class's code. If the firewall asks, allow it. On Windows it asks only an administrator: anyone"
                " else needs IT to remove the rule that blocks Python, and to open the port."
            )
        if sharing.is_stranded():
            return _("This computer is on no network, so no tablet can reach it. Connect it to the Wi-Fi.")
        return _(
            "Type the class's code there, or scan the picture, which holds the marked class's link."
            " Keep 10 Pigs open and this computer awake."
        )

    def _show_qr(self) -> None:
        self._qr.display = bool(self._urls)
        if self._urls:
            self._qr.update(qr_code(f"{self._urls[0]}/{self._codes[self._list.marked]}"))

    async def _start_or_stop(self) -> None:
        platform, text = self.context.platform, _("The tablets stop too. Everything is saved.")
        if sharing := platform.sharing:
            if await self.ask(Confirm(_("Stop sharing?"), text, _("Stop sharing"))):
                await platform.run_in_thread(sharing.stop)
                platform.sharing = None
        elif platform.share:
            platform.sharing = await platform.run_in_thread(partial(platform.share, self.context))

    async def _choose_address(self) -> None:
        if sharing := self.context.platform.sharing:
            rows = [Row(url, f"{url}  {sharing.adapter_of(url)}") for url in self._urls]
            text = _("This computer is on several networks. Choose the one that the tablets are on, usually the Wi-Fi.")
            if url := await self.ask(Pick(_("Other address"), rows, text)):
                self.store.metadata.put(CHOSEN_URL, url)

    async def _change_code(self) -> None:
        name, text = self._list.marked, _("The old code, and every bookmark made with it, will stop working at once.")
        if await self.ask(Confirm(class_label(name), text, _("Change the code"))):
            change_code(self.store, name)
            self.news.say(_("The old code and its link no longer work."))

    async def _watch(self) -> None:
        await self.ask(AttendancePage(self.context))


def qr_code(link: str) -> str:
    """Two rows of modules to a line of half blocks, to be shown dark on light."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=QUIET_ZONE)]
    rows.append([0] * len(rows))  # there is always an odd number of them
    pairs = (zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True))
    return "\n".join("".join(" ▀▄█"[upper + 2 * lower] for upper, lower in pair) for pair in pairs)
