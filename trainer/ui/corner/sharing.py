"""Opening the game to the tablets in the room."""

from collections.abc import Iterable

from content.i18n import N_, _
from trainer.store.codes import change_code, class_codes, class_label, code_of, spaced
from trainer.ui.corner.attendance import AttendancePage
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.page import Busy, Confirm, CornerPage
from trainer.ui.corner.parts import Action, Emphasis, Link, PagePart, Row, Rows, Words
from trainer.ui.corner.who import name_of, require_children
from trainer.ui.stage.context import AppContext

CHOSEN_URL = "shared-url"  # in the store's metadata


def shared_urls(context: AppContext) -> list[str]:
    """The one that was chosen comes first."""
    sharing, chosen = context.platform.sharing, context.services.store.metadata.get(CHOSEN_URL)
    return sorted(sharing.urls(), key=lambda url: url != chosen) if sharing else []


class LinkPage(CornerPage):
    heading = N_("Its link and code")

    def __init__(self, context: AppContext, class_id: str, lead: str = "") -> None:
        super().__init__(context)
        self._class_id, self._lead = class_id, lead

    def parts(self) -> Iterable[PagePart]:
        self.title = name_of(self.store.classes.name_of(self._class_id))
        code, urls = code_of(self.store, self._class_id), shared_urls(self.context)
        yield Words(self._lead)
        yield Words(_("Its code is {code}.").format(code=spaced(code)), Emphasis.STRONG)
        if urls or self.context.served:
            yield Words(_("This link opens the class on any tablet, with no code to type."))
            yield Words(f"{urls[0]}/{code}" if urls else "", Emphasis.GOOD)
            yield Link(code, urls[0] if urls else "")
        else:
            yield Words(_("It gets a link when this computer shares the game, under “Share with my class”."))
        if self.context.served and not self.store.learners.of_class(self._class_id):
            yield Words(_("To add its children, open the link, and then “Grown-ups” and “Class list”."))


class SharingPage(CornerPage):
    heading = N_("Share with my class")
    summary = N_("Play on tablets, in a browser")
    local_only, on_device = True, False

    _marked = ""  # the class whose link is shown

    async def start(self) -> None:
        require_children(self.context)

    def parts(self) -> Iterable[PagePart]:
        codes, urls = class_codes(self.store), shared_urls(self.context)
        self._marked = self._marked if self._marked in codes else next(iter(codes))
        sharing = self.context.platform.sharing
        yield Words(_("Shared. On each tablet, open:") if sharing else _("Not shared now."), Emphasis.STRONG)
        yield Words(urls[0] if urls else "", Emphasis.GOOD)
        yield Words(self._what_next())
        rows = [
            Row(name, (spaced(code), class_label(name)), chosen=name == self._marked) for name, code in codes.items()
        ]
        yield Rows(rows, self._mark)
        if urls:
            yield Link(codes[self._marked], urls[0])
        yield Action(_("Stop sharing") if sharing else _("Start sharing"), self._start_or_stop, main=True)
        if len(urls) > 1:
            yield Action(_("Other address"), self._choose_address)
        yield Action(_("Change the code"), self._change_code)
        yield Action(_("Who is here"), lambda: AttendancePage(self.context))

    def _mark(self, class_name: str) -> None:
        self._marked = class_name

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

    async def _start_or_stop(self) -> None:
        platform, text = self.context.platform, _("The tablets stop too. Everything is saved.")
        if sharing := platform.sharing:
            if await Confirm(_("Stop sharing?"), text, _("Stop sharing")):
                await Busy(_("Stop sharing"), lambda _store: sharing.stop())
                platform.sharing = None
        elif share := platform.share:
            platform.sharing = await Busy(_("Start sharing"), lambda _store: share(self.context))

    async def _choose_address(self) -> None:
        if sharing := self.context.platform.sharing:
            rows = [Row(url, f"{url}  {sharing.adapter_of(url)}") for url in shared_urls(self.context)]
            text = _("This computer is on several networks. Choose the one that the tablets are on, usually the Wi-Fi.")
            if url := await Pick(_("Other address"), rows, text):
                self.store.metadata.put(CHOSEN_URL, url)

    async def _change_code(self) -> None:
        name, text = self._marked, _("The old code, and every bookmark made with it, will stop working at once.")
        class_id = name and self.store.classes.find(name).id
        if await Confirm(class_label(name), text, _("Change the code")):
            change_code(self.store, class_id and self.store.classes.name_of(class_id))
            self.news = _("The old code and its link no longer work.")
