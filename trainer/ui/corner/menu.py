"""The corner's first page, with a tile for each of the others."""

from collections.abc import Iterable, Sequence
from functools import partial

from content.i18n import N_, _
from trainer.reports.wording import day, dotted
from trainer.store.learners import Learner
from trainer.ui.corner.assignments import AssignmentsPage
from trainer.ui.corner.attendance import AttendancePage
from trainer.ui.corner.backup import BackupPage
from trainer.ui.corner.certificates import finishers, print_certificates
from trainer.ui.corner.children import ChildrenPage
from trainer.ui.corner.class_list import ClassListPage
from trainer.ui.corner.classes import ClassesPage
from trainer.ui.corner.computer import ComputerPage, ShortcutPage
from trainer.ui.corner.course import CoursePage
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.homework import HomeworkPage
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.parts import MenuTile, MenuTiles, PagePart, Row, Words
from trainer.ui.corner.pin import PinPage
from trainer.ui.corner.report import ReportPage
from trainer.ui.corner.setting_words import value_words
from trainer.ui.corner.settings import AllSettingsPage, DifficultyPage, TimePage
from trainer.ui.corner.sharing import SharingPage
from trainer.ui.corner.together import BoardPage, FriendsPage
from trainer.ui.corner.who import PageAboutSomeone
from trainer.ui.names import told_apart

PageGroup = Sequence[type[CornerPage]]

# A school's first page, in three groups.
EVERY_WEEK: PageGroup = [ReportPage, AssignmentsPage, AttendancePage, SharingPage]
TEACHING: PageGroup = [DifficultyPage, CoursePage, AllSettingsPage, BoardPage, FriendsPage, HomeworkPage]
SETTING_UP: PageGroup = [ChildrenPage, ClassListPage, ClassesPage, PinPage, BackupPage, ComputerPage, ShortcutPage]
PAGES: PageGroup = [*EVERY_WEEK, *TEACHING, *SETTING_UP]
# A family's first page has difficulty, time a day and the report, and then the others but for these.
FOR_TEACHERS: PageGroup = [
    ClassListPage,
    ClassesPage,
    SharingPage,
    AttendancePage,
    BoardPage,
    FriendsPage,
    HomeworkPage,
]
MORE: PageGroup = [page for page in PAGES if page not in (DifficultyPage, ReportPage, *FOR_TEACHERS)]
MOST_SUMMED_UP = 3


class Menu(CornerPage):
    heading = N_("Grown-ups' corner")

    def parts(self) -> Iterable[PagePart]:
        children = self.context.children()
        return self._for_a_school(children) if self.has_classes else self._for_a_family(children)

    def _for_a_school(self, children: list[Learner]) -> Iterable[PagePart]:
        for pages, heading in ((EVERY_WEEK, ""), (TEACHING, _("Teaching")), (SETTING_UP, _("Setting up"))):
            if tiles := [self._tile(page) for page in self._offered(pages, children)]:
                yield MenuTiles(tiles, heading, main=pages is EVERY_WEEK)

    def _for_a_family(self, children: list[Learner]) -> Iterable[PagePart]:
        if children:
            yield Words("\n".join(map(self._progress, children)) if len(children) <= MOST_SUMMED_UP else "")
            yield MenuTiles(self._main_tiles(children), main=True)
        else:
            yield Words(_("There are no children yet."))
            yield MenuTiles([MenuTile(_("Add a child"), _("A first name is enough"), self._add_child)], main=True)
        more = [self._tile(page) for page in self._offered(MORE, children)]
        if earned := finishers(self.store, children):
            printing = partial(print_certificates, self, earned)
            more.insert(0, MenuTile(_("Certificate"), _("The first year is done"), printing))
        if self.context.platform.device:
            more.insert(0, self._tile(HomeworkPage))
        else:
            more.append(MenuTile(_("For teachers"), _("Lists of pupils, tablets, homework"), self._for_teachers))
        yield MenuTiles(more, _("More"))

    def _offered(self, pages: PageGroup, children: list[Learner]) -> PageGroup:
        return [
            page
            for page in pages
            if not (page.local_only and self.context.only_class_id is not None)
            and (page.on_device or not self.context.platform.device)
            and (children or not issubclass(page, PageAboutSomeone))
        ]

    def _tile(self, page: type[CornerPage], detail: str = "") -> MenuTile:
        return MenuTile(_(page.heading), detail or _(page.summary), partial(page, self.context))

    def _main_tiles(self, children: list[Learner]) -> list[MenuTile]:
        return [
            self._tile(DifficultyPage, self._values("level", children)),
            self._tile(TimePage, self._values("minutes", children)),
            MenuTile(_("How it is going"), _("Report, worksheets, check-ups"), partial(ReportPage, self.context)),
        ]

    def _values(self, key: str, children: list[Learner]) -> str:
        if len(children) > MOST_SUMMED_UP:
            return ""
        names, learner = told_apart(children), self.context.services.learner
        values = {names[each.id]: value_words(key, getattr(learner(each.id).settings(), key)) for each in children}
        if len(same := set(values.values())) == 1:
            return _("Now: {value}").format(value=same.pop())
        return dotted([f"{name}: {value}" for name, value in values.items()])

    def _progress(self, child: Learner) -> str:
        _count, last = self.store.answers.extent(child.id)
        if not last:
            return _("{name} has not played yet.").format(name=child.label)
        standing, when = self.context.services.learner(child.id).standing(self.now()), day(last, with_year=False)
        if not standing.is_placed:
            return _("{name} last played on {day}.").format(name=child.label, day=when)
        words = _("{name} is at “{station}”, and last played on {day}.")
        return words.format(name=child.label, station=_(standing.station.title), day=when)

    async def _add_child(self) -> None:
        await (page := ChildrenPage(self.context)).add()
        self.news = page.news

    async def _for_teachers(self) -> None:
        pages = self._offered(FOR_TEACHERS, self.context.children())
        if page := await Pick(_("For teachers"), [Row(page, (_(page.heading), _(page.summary))) for page in pages]):
            await page(self.context)
