"""Choosing the child, the class or the group that a page is about."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import ClassVar, NamedTuple

from content.errors import Refusal
from content.i18n import _, ngettext
from trainer.reports.wording import dotted, some_of
from trainer.store.errors import WriteConflict
from trainer.store.learners import Learner
from trainer.store.names import name_key, sort_key
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.page import CornerPage, Dialog
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows
from trainer.ui.stage.context import AppContext


class All(Enum):
    CHILDREN = auto()


class Group(NamedTuple):
    """Any set of children."""

    name: str
    ids: tuple[str, ...]

    @classmethod
    def of(cls, children: Sequence[Learner], name: str = "") -> "Group":
        """With no name, it is called by its first few children."""
        name = name or some_of([child.label for child in children], MOST_NAMES)
        return cls(name, tuple(child.id for child in children))


class ClassName(str):
    """As it was when the class was picked. `members` refuses it once the name has passed to another class."""

    id: str | None

    @classmethod
    def of(cls, name: str, children: Iterable[Learner]) -> "ClassName":
        picked = cls(name)
        picked.id = next((child.class_id for child in children if child.class_name == name), None)
        return picked


Who = Learner | str | All | Group  # a string is a class's name

SEVERAL = Group("", ())
MOST_NAMES = 3


def name_of(who: Who) -> str:
    if isinstance(who, Learner):
        return who.described
    if isinstance(who, Group):
        return who.name
    return _("Everyone") if who is All.CHILDREN else _("Class {name}").format(name=who)


def members(context: AppContext, who: Who) -> list[Learner]:
    """As they are now, and never a child outside the class whose code or PIN was given."""
    children = context.children()
    if who is All.CHILDREN:
        return children
    if isinstance(who, str):
        found = [child for child in children if _class_key(child) == name_key(who)]
        if found and (not isinstance(who, ClassName) or who.id == found[0].class_id):
            return found
        raise Refusal(_("Class {name} was renamed, archived or emptied in another window.").format(name=who))
    ids = {who.id} if isinstance(who, Learner) else set(who.ids)
    if found := [child for child in children if child.id in ids]:
        return found
    raise WriteConflict


def require_children(context: AppContext) -> list[Learner]:
    if children := context.children():
        return children
    raise Refusal(_("There are no children yet. Add them first, under “Children” or “Class list”."))


def child_rows(children: Sequence[Learner]) -> list[Row[Learner]]:
    return [Row(child, child.described, pig=child.pig) for child in children]


def roster(children: Sequence[Learner], everyone: bool = False) -> list[Row[Who]]:
    """The classes first, since a teacher mostly wants one of those; then each class's children."""
    children = sorted(children, key=lambda child: (sort_key(_class_key(child)), _class_key(child)))
    groups = [list(group) for key, group in groupby(children, _class_key) if key]
    rows = [_group_row(ClassName.of(group[0].class_name or "", group), len(group)) for group in groups]
    if everyone and len(children) > max(map(len, groups), default=1):
        rows.append(_group_row(All.CHILDREN, len(children)))
    return [*rows, *(Row[Who](*row) for row in child_rows(children))]


def _group_row(who: Who, count: int) -> Row[Who]:
    head_count = ngettext("{count} child", "{count} children", count).format(count=count)
    return Row(who, dotted([name_of(who), head_count]), Emphasis.STRONG)


def _class_key(child: Learner) -> str:
    return name_key(child.class_name or "")


class TickChildren(Dialog[Group]):
    """A class's row ticks all its children."""

    def __init__(self, children: Sequence[Learner], ticked: Sequence[str]) -> None:
        super().__init__(_("Several children"), _("Tick the children, and then choose OK."))
        self._children, self._ticked = children, set(ticked) & {child.id for child in children}
        self._roster = roster(children)

    def body(self) -> Iterable[PagePart]:
        rows = [row._replace(chosen=self._ids(row.value) <= self._ticked) for row in self._roster]
        yield Rows(rows, self._tick, ticks=True)

    def actions(self) -> list[Action]:
        return [Action(_("OK"), self._finish, main=True), *super().actions()]

    def _tick(self, who: Who) -> None:
        ids = self._ids(who)
        self._ticked = self._ticked - ids if ids <= self._ticked else self._ticked | ids

    def _ids(self, who: Who) -> set[str]:
        if isinstance(who, Learner):
            return {who.id}
        return {child.id for child in self._children if child.class_name == who}

    def _finish(self) -> None:
        if not (chosen := [child for child in self._children if child.id in self._ticked]):
            raise Refusal(_("Nobody is ticked."))
        self.close(Group.of(chosen))


class PageAboutSomeone(CornerPage):
    """Asks who first, unless it is told or there is only one child."""

    for_everyone: ClassVar[bool] = False
    who: Who

    def __init__(self, context: AppContext, who: Who | None = None) -> None:
        super().__init__(context)
        self._told = who

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        raise NotImplementedError

    async def turn_to(self, who: Who) -> None:
        self.who = who

    async def start(self) -> None:
        children = require_children(self.context)
        who = self._told or (children[0] if len(children) == 1 else None)
        await (self.turn_to(who) if who else self._ask_who())
        if not hasattr(self, "who"):
            self.close()

    def parts(self) -> Iterable[PagePart]:
        children = members(self.context, self.who)
        self.who = children[0] if isinstance(self.who, Learner) else self.who
        self.title = dotted([_(self.heading), name_of(self.who)])
        yield from self.parts_for(children)
        if self.has_classes or len(self.context.children()) > 1:
            yield Action(_("Someone else"), self._ask_who)

    async def _ask_who(self) -> None:
        children, before = self.context.children(), getattr(self, "who", None)
        rows = roster(children, self.for_everyone)
        if len(children) > (2 if self.for_everyone else 1):
            # Under the classes, so that a long list does not hide it.
            rows.insert(len(rows) - len(children), Row(SEVERAL, _("Several children…"), Emphasis.STRONG))
        who = await Pick(_("For whom?"), rows, start_at=before)
        if who == SEVERAL:
            who = await TickChildren(children, before.ids if isinstance(before, Group) else ())
        if who:
            await self.turn_to(who)
