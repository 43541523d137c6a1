"""The corner's first page, with a tile for each of the others, and the two small pages about this computer."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid
from textual.content import Content

from content.i18n import N_, _, language
from trainer.practice.computer import change_computer, computer_settings, played_together
from trainer.practice.settings import written
from trainer.system.shortcut import Launch, make_shortcut
from trainer.ui.corner.assignments import AssignmentsPage
from trainer.ui.corner.attendance import AttendancePage
from trainer.ui.corner.backup import BackupPage
from trainer.ui.corner.children import ChildrenPage
from trainer.ui.corner.class_list import ClassListPage
from trainer.ui.corner.classes import ClassesPage
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.gate import PinPage
from trainer.ui.corner.homework import HomeworkPage
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.report import ReportPage
from trainer.ui.corner.setting_words import ON_OFF, value_words
from trainer.ui.corner.settings import AllSettingsPage, DifficultyPage, ask_value
from trainer.ui.corner.sharing import SharingPage
from trainer.ui.corner.widgets import Action, Row, Rows, Words


class ShortcutPage(CornerPage):
    heading = N_("Shortcut")
    summary = N_("Start the game without typing")
    local_only, on_device = True, False

    def body(self) -> ComposeResult:
        yield Words(_("A shortcut on the desktop or in the applications menu lets a child start the game alone."))
        yield Words(_("If you move the game's folder later, make the shortcut again."), "para")

    def actions(self) -> list[Action]:
        return [Action(_("Make the shortcut"), self._make)]

    async def _make(self) -> None:
        launch = Launch.of(self.store.home, self.store.url, language() if self.context.language_given else None)
        files = make_shortcut(launch, self.store.home)
        self.news.say("\n".join([_("The shortcut is ready:"), *map(str, files)]))


class ComputerPage(CornerPage):
    heading = N_("This device")  # on the site it is a tablet or a phone
    summary = N_("“I'm new”, and time for everyone")
    local_only = live = True

    def body(self) -> ComposeResult:
        self._rows, self._played = Rows[str](46, 24, lines=2), Words(classes="para")
        yield Words(_("A child's own time a day can be beaten with a second name. Either of these prevents that."))
        yield from (self._rows, self._played)

    def show(self) -> None:
        minutes, newcomers = computer_settings(self.store)
        self._rows.fill(
            [
                Row("minutes", (_("Time a day, for all children together"), value_words("minutes", minutes))),
                Row("newcomers", (_("“I'm new” on the first screen"), _(ON_OFF[newcomers]))),
            ]
        )
        played = value_words("minutes", played_together(self.store, self.now().date()) // 60)
        self._played.say(_("Played here today: {minutes}.").format(minutes=played))

    def on_data_table_row_selected(self) -> None:
        self.attempt(partial(self._edit, self._rows.marked))

    async def _edit(self, key: str) -> None:
        minutes, newcomers = computer_settings(self.store)
        if key == "minutes":
            text = _("All play here counts, under any name.")
            if not self.context.platform.device:
                text += " " + _("So does play on any tablets that this computer shares the game with.")
            typed = await ask_value(self, key, {minutes}, text=text)
        else:
            text = _("When it is off, only a grown-up can add a child, under “Children”.")
            rows = [Row(written(value), _(words)) for value, words in ON_OFF.items()]
            typed = await self.ask(Pick(_("“I'm new” on the first screen"), rows, text, written(newcomers)))
        if typed:
            change_computer(self.store, {key: typed})
            self.news.say(_("Saved."))


PAGES: list[type[CornerPage]] = [
    DifficultyPage,
    ReportPage,
    AllSettingsPage,
    AssignmentsPage,
    ChildrenPage,
    ClassListPage,
    ClassesPage,
    SharingPage,
    AttendancePage,
    PinPage,
    HomeworkPage,
    BackupPage,
    ComputerPage,
    ShortcutPage,
]
COLUMNS = 2


class Menu(CornerPage):
    heading = N_("Grown-ups' corner")
    BINDINGS: ClassVar[list[BindingType]] = [("down", f"move({COLUMNS})"), ("up", f"move({-COLUMNS})")]

    def body(self) -> ComposeResult:
        self._tiles = [
            Action(Content.assemble((_(page.heading), "bold"), "\n", _(page.summary)), partial(self._open, page))
            for page in PAGES
            if not (page.local_only and self.context.only_class is not None)
            and (page.on_device or not self.context.platform.device)
        ]
        yield Grid(*self._tiles)

    def action_move(self, by: int) -> None:
        place = next((place for place, tile in enumerate(self._tiles) if tile.has_focus), 0) + by
        if place >= 0:
            self._tiles[min(place, len(self._tiles) - 1)].focus()

    async def _open(self, page: type[CornerPage]) -> None:
        await self.ask(page(self.context))
