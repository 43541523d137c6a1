"""The corner's first page, with a tile for each of the others."""

from collections.abc import Iterable
from functools import partial

from content.i18n import N_, _
from trainer.ui.corner.assignments import AssignmentsPage
from trainer.ui.corner.attendance import AttendancePage
from trainer.ui.corner.backup import BackupPage
from trainer.ui.corner.children import ChildrenPage
from trainer.ui.corner.class_list import ClassListPage
from trainer.ui.corner.classes import ClassesPage
from trainer.ui.corner.computer import ComputerPage, ShortcutPage
from trainer.ui.corner.homework import HomeworkPage
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.parts import Part, Tile, Tiles
from trainer.ui.corner.pin import PinPage
from trainer.ui.corner.report import ReportPage
from trainer.ui.corner.settings import AllSettingsPage, DifficultyPage
from trainer.ui.corner.sharing import SharingPage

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


class Menu(CornerPage):
    heading = N_("Grown-ups' corner")

    def parts(self) -> Iterable[Part]:
        yield Tiles(
            [
                Tile(_(page.heading), _(page.summary), partial(page, self.context))
                for page in PAGES
                if not (page.local_only and self.context.only_class is not None)
                and (page.on_device or not self.context.platform.device)
            ]
        )
