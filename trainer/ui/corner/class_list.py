"""A class list from a file or from pasted text, with a preview before anything changes."""

from collections.abc import Iterable

from content.errors import Refusal
from content.i18n import N_, _
from trainer.imports.class_list import ClassList, columns_in, read_class_list
from trainer.imports.columns import Assigning, Choices, Column, Role
from trainer.imports.doubts import Doubt
from trainer.imports.enrolment import Decisions, EnrolmentPlan, OpenQuestion, enrol, plan_enrolment
from trainer.imports.sheets import quoted
from trainer.imports.table import TABLE_ENDINGS, TableFile
from trainer.reports.wording import some_of
from trainer.store import Store
from trainer.store.codes import NO_CLASS
from trainer.store.names import clean_name, name_key
from trainer.ui.corner.dialogs import AskText, Pick
from trainer.ui.corner.files import chosen_files
from trainer.ui.corner.page import Busy, CornerPage, Dialog
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Typing, Words

ENDINGS = (*TABLE_ENDINGS, ".zip")
MOST_LINES, MOST_CLASSES = 500, 8
REPLIES = {
    "move": (N_("The same children: move them, with all their work"), N_("Other children: add them as new")),
    "archive": (N_("They have left: archive them"), N_("They are still here: keep them")),
}


class PickColumn(Dialog[Column | bool]):
    """True says that the first row holds headings."""

    def __init__(self, columns: list[Column]) -> None:
        super().__init__(_("Columns"), _("Choose a column to change what it is taken for."))
        self._columns = columns

    def body(self) -> Iterable[PagePart]:
        rows = [
            Row(each, (quoted(each.heading) or each.title, each.example, each.taken_for), _strong_if(each.role))
            for each in self._columns
        ]
        yield Rows(rows, self.close, (_("Column"), _("For example"), _("Taken for")))

    def actions(self) -> list[Action]:
        bare = not any(each.heading for each in self._columns)
        return [Action(_("The first row holds headings"), lambda: self.close(True))] * bare + super().actions()


class ClassListPage(CornerPage):
    heading = N_("Class list")
    summary = N_("Add a whole class at once")
    on_device = False

    _source: TableFile | None = None
    _list: ClassList | None = None  # what the preview shows, unless the source could not be read as one
    _plan: EnrolmentPlan | None = None
    _choices, _class_name, _pasted = Choices(), "", ""
    _unreadable = ""  # why there is no list

    def parts(self) -> Iterable[PagePart]:
        if self._list and self._plan:
            yield Words(_("A preview: nothing has changed yet.") + f"\n{self._plan.summary()}")
            yield Words(" ".join(self._list.notes), Emphasis.QUIET)
            yield _preview(self._plan)
            yield Action(_("Add them"), self._enrol, main=True)
            yield Action(_("Columns"), self._change_columns)
            if not self.context.only_class:
                yield Action(_("Set the class"), self._set_class)
        elif self._source:
            yield Words(self._unreadable, Emphasis.WARNING)
            yield Words(_("Choose Columns to say which column is what, or mend the list."))
            yield Action(_("Columns"), self._change_columns, main=True)
        else:
            yield Words(
                _(
                    "Use the list that you already have: a spreadsheet, a roster from the school's system,"
                    " or just names, one on a line. You see a preview before anything changes."
                )
            )
            yield Words(
                _("Only each child's name, class and school id are kept. Loading a list again adds nobody twice.")
            )
        yield Action(_("Open a file"), self._open)
        yield Action(_("Paste a list"), self._paste)

    async def _open(self) -> None:
        with await chosen_files(self, _("Open a file"), ENDINGS) as paths:
            if not paths:
                return
            source = await Busy(_("Reading the list…"), lambda _store: TableFile.file(paths[0]))
        if len(source.sheets) > 1:
            sheets = [Row(source.only(ways[0].title), ways[0].title) for ways in source.sheets]
            if not (picked := await Pick(_("Which sheet?"), [Row(source, _("All sheets")), *sheets])):
                return
            source = picked
        await self._take(source)

    async def _paste(self) -> None:
        # Kept, so that a list that is refused can be mended.
        how = _("One child on a line.")
        asking = AskText(_("Paste or type the list"), str, self._pasted, how, Typing.LINES)
        asking.agree = _("Preview")
        if text := await asking:
            self._pasted = text
            await self._take(await Busy(_("Reading the list…"), lambda _store: TableFile.pasted(text)))

    async def _take(self, source: TableFile) -> None:
        self._source, self._list = source, None
        self._choices, self._class_name = Choices(), self.context.only_class or ""
        await self._read(source)
        if self._list and not self.context.only_class and not any(child.class_name for child in self._list.children):
            await self._set_class()

    async def _set_class(self) -> None:
        text = _("Everyone on the list goes into this class. Leave it empty to go by the list.")
        class_name = await AskText(_("The class's name"), _class_or_none, text=text)
        if class_name is not None and self._source:
            self._class_name = class_name
            await self._read(self._source)

    async def _change_columns(self) -> None:
        if not (source := self._source):
            return
        columns = await Busy(_("Reading the list…"), lambda _store: columns_in(source, self._choices))
        picked = await PickColumn(columns)
        if isinstance(picked, Column):
            roles = [*(Row[Role | bool](role, role.label) for role in Role), Row[Role | bool](False, _("not used"))]
            heading = _("What is in {column}?").format(column=picked.title)
            if (role := await Pick(heading, roles, picked.example, picked.role or False)) is None:
                return
            given = role if isinstance(role, Role) else None
            if (join := await _joins(picked, given, columns)) is None:
                return
            self._choices = self._choices.giving(picked, given, columns, join)
        elif picked:
            self._choices = Choices(headed=True)
        else:
            return
        await self._read(source)
        if picked is True:
            await self._change_columns()

    async def _read(self, source: TableFile) -> None:
        """A list that cannot be read stays, with the cause, since other columns may mend it."""

        def read(store: Store) -> tuple[ClassList, EnrolmentPlan]:
            listed = read_class_list(source, self._class_name, self._choices, self.now().date())
            return listed, plan_enrolment(store, listed, self.now(), only_class=self.context.only_class)

        self._list = None
        try:
            self._list, self._plan = await Busy(_("Reading the list…"), read)
        except Refusal as cause:
            self._unreadable = str(cause)
            answers = cause.answers if isinstance(cause, Doubt) else []
            rows = [Row(self._choices.assigning(each), _in_words(each)) for each in answers]
            if rows and (choices := await Pick(_("How is the list meant?"), rows, str(cause))):
                self._choices = choices
                await self._read(source)

    async def _enrol(self) -> None:
        if not (listed := self._list) or (decisions := await self._decided(listed)) is None:
            return
        only = self.context.only_class
        plan = await Busy(_("Adding the children…"), lambda store: enrol(store, listed, self.now(), decisions, only))
        self._source, self._list, self._pasted = None, None, ""
        news = _("Saved.") + " " + plan.summary()
        others = sorted({each.listed.class_name or "" for rows in (plan.new, plan.here) for each in rows} - {""})
        if only == NO_CLASS and others:
            where = _(
                "The children are in: {classes}. This link does not show those classes. Find them, and their"
                " links, in the corner on the host computer."
            )
            news = _("Saved.") + " " + where.format(classes=some_of(others, MOST_CLASSES))
        self.news = news

    async def _decided(self, listed: ClassList) -> Decisions | None:
        """Asks what the list leaves open. None if that is cancelled."""

        def questions(store: Store) -> list[OpenQuestion]:
            return plan_enrolment(store, listed, self.now(), decisions, self.context.only_class).questions()

        decisions = Decisions()
        while still_open := await Busy(_("Reading the list…"), questions):
            decides, facts, asking = still_open[0]
            yes, no = REPLIES[decides]
            if (reply := await Pick(asking, [Row(True, _(yes)), Row(False, _(no))], facts)) is None:
                return None
            decisions = decisions._replace(**{decides: reply})
        return decisions


async def _joins(column: Column, role: Role | None, columns: list[Column]) -> bool | None:
    """Whether the column is joined to those that have the role now. None if that is cancelled."""
    others = [each for each in columns if each.role is role and each != column]
    if not others or role not in (Role.NAME, Role.FIRST, Role.LAST, Role.CLASS):
        return False
    ways = {False: [column], True: sorted([column, *others])}
    return await Pick(_("How is the list meant?"), [Row(join, _in_words({role: each})) for join, each in ways.items()])


def _in_words(answer: Assigning) -> str:
    titles = {role: " + ".join(each.title for each in columns) for role, columns in answer.items()}
    return "; ".join(f"{title}: {role.label}" for role, title in titles.items() if title) or _("None of these")


def _preview(plan: EnrolmentPlan) -> Rows[int]:
    # In a long list, what needs a second look must not be what is cut off.
    lines = sorted(plan.lines(), key=lambda line: not line.needs_a_look)
    rows = [
        Row(place, (line.name, line.class_name, line.outcome), _strong_if(line.needs_a_look))
        for place, line in enumerate(lines[:MOST_LINES])
    ]
    return Rows(rows + [Row(-1, ("…", "", ""))] * (len(lines) > MOST_LINES))


def _strong_if(marked: object) -> Emphasis:
    return Emphasis.STRONG if marked else Emphasis.PLAIN


def _class_or_none(typed: str) -> str:
    return clean_name(typed) if name_key(typed) else ""
