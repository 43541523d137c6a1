"""Adding, renaming, moving, merging and removing children."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from content.errors import Refusal
from content.i18n import N_, _, ngettext
from trainer.practice.assignments import catch_up
from trainer.reports.wording import day, dotted, some_of
from trainer.store import Store
from trainer.store.codes import NO_CLASS, class_label
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.learners import Learner
from trainer.store.names import clean_name, name_key
from trainer.ui.corner.dialogs import AskText, Pick, pick_and_do
from trainer.ui.corner.page import Busy, Confirm, CornerPage, Dialog, may_overwrite
from trainer.ui.corner.parts import Action, Emphasis, PagePart, PigChoice, Pigs, Row, Rows, Words
from trainer.ui.corner.who import Group, TickChildren, Who, child_rows, members, name_of, roster

MOST_NAMES = 10
NEW_CLASS = "\n"  # no class can have this name


class ConfirmWithPigs(Confirm):
    """Shows each child with their pig, their work and what becomes of them, since a name may be two children's."""

    def __init__(
        self,
        store: Store,
        title: str,
        text: str,
        agree: str,
        fates: dict[Learner, str],
        decline: str = "",
        erases: bool = False,
    ) -> None:
        super().__init__(title, text, agree, decline, erases)
        shown = list(fates.items())[:MOST_NAMES]
        self._pigs = Pigs([(child.pig, f"{child.described}\n{work_of(store, child)}\n{fate}") for child, fate in shown])

    def body(self) -> Iterable[PagePart]:
        yield self._pigs


class PickPig(Dialog[int]):
    def __init__(self, child: Learner, pigs: list[int]) -> None:
        super().__init__(_("A new pig for {name}").format(name=child.label))
        self._choice = PigChoice(pigs, self.close)

    def body(self) -> Iterable[PagePart]:
        yield self._choice


def answer_count(count: int) -> str:
    return ngettext("{count} answer", "{count} answers", count).format(count=count)


def work_of(store: Store, child: Learner) -> str:
    count, last = store.answers.extent(child.id)
    return dotted([answer_count(count), _("the last on {day}").format(day=day(last)) if last else ""])


class ChildrenPage(CornerPage):
    heading = N_("Children")
    summary = N_("Add, rename, merge, remove")
    live = True

    _latest: Learner | None = None  # the child who was last added or changed

    def parts(self) -> Iterable[PagePart]:
        rows = roster(self.context.children())
        hint = _("Choose a child or a class to change.") if self.has_classes else _("Choose a child to change.")
        yield Words(hint if rows else _("There are no children yet."), Emphasis.QUIET)
        yield Rows(rows, self._change, start_at=self._latest and self.store.learners.get(self._latest.id))
        yield Action(_("Add a child"), self.add, main=not rows)
        if len(rows) > 1:
            yield Action(_("Several children…"), self._change_several)

    async def _change_several(self) -> None:
        if group := await TickChildren(self.context.children(), ()):
            await self._change(group)

    async def _change(self, who: Who) -> None:
        # The children as they are shown: whoever joins the class meanwhile is not moved or erased unseen.
        children = members(self.context, who)
        group = Group.of(children, name_of(who))
        jobs: dict[str, Callable[[], Awaitable[None]]] = {}
        if self.has_classes:
            jobs[_("Move to another class")] = partial(self._move, children)
        if isinstance(who, Learner):
            self._latest = who
            jobs = {_("Rename"): partial(self._rename, children[0]), **jobs}
            jobs[_("Merge with another entry for the same child")] = partial(self._merge, children[0])
            jobs[_("Change the pig")] = partial(self._change_pig, children[0])
        if not isinstance(who, str):
            jobs[_("Remove, and erase all work")] = partial(self._remove, group)
        text = _("To rename the class, move it up, archive or remove it, go to “Classes”.") * isinstance(who, str)
        await pick_and_do(name_of(who), jobs, text)

    async def add(self) -> None:
        if not (name := await AskText(_("The child's name"), clean_name)):
            return
        class_name = self.context.only_class
        if class_name is None:
            class_name = await self._ask_class() if self.has_classes else NO_CLASS
        if class_name is not None and await self._may_repeat(name, class_name, _("Yes, add")):
            with self.store.writing():
                self._latest = self.store.learners.add(name, self.now(), class_name=class_name)
                catch_up(self.store, [self._latest], self.now())
            self.news = _("Added: {child}.").format(child=self._latest.described)

    async def _may_repeat(self, name: str, class_name: str | None, agree: str, renamed: Learner | None = None) -> bool:
        if not (namesakes := self._among_shown(self.store.learners.namesakes(name, class_name, renamed))):
            return True
        text = _("{name} is already here. Is this a second child with the same name?").format(name=name)
        asking = ConfirmWithPigs(self.store, _("One child or two?"), text, agree, dict.fromkeys(namesakes, ""))
        return bool(await asking)

    async def _rename(self, child: Learner) -> None:
        if not (name := await AskText(_("The child's name"), clean_name, child.name)):
            return
        if not await self._may_repeat(name, child.class_name, _("Yes, rename"), child):
            return
        (now,) = members(self.context, child)
        if now.name == child.name or await may_overwrite(_("The child's name"), now.name):
            self.store.learners.rename(now, name, self.now())
            self.news = _("{old} is now called {new}.").format(old=now.name, new=name)

    async def _change_pig(self, child: Learner) -> None:
        pigs = self.store.learners.free_pigs(child.name, child.class_name)
        taken = {each.pig for each in self.store.learners.of_class(child.class_id or "")}
        if (pig := await PickPig(child, [each for each in pigs if each not in taken] or pigs)) is not None:
            (still_here,) = members(self.context, child)
            self.store.learners.set_pig(still_here, pig)
            self.news = _("{name} has a new pig.").format(name=child.label)

    async def _move(self, children: list[Learner]) -> None:
        if (class_name := await self._ask_class()) is None:
            return
        group = Group.of(children, some_of([each.label for each in children], MOST_NAMES))
        if len(children) > 1 and not await self._may_move_all(group, class_name):
            return
        before = {child.id: child.class_name for child in children}
        moved = next((each for each in members(self.context, group) if each.class_name != before[each.id]), None)
        if moved and not await may_overwrite(moved.label, moved.described):
            return
        with self.store.writing():
            for child in (moving := members(self.context, group)):
                self.store.learners.move(child, class_name, self.now())
            catch_up(self.store, moving, self.now())
        only = self.context.only_class
        if only is None or name_key(only) == name_key(class_name):
            self.news = _("Moved. The new class's settings now apply.")
        else:
            message = _("Moved to “{name}”, which is not shown here. Its own link and the host computer show it.")
            self.news = message.format(name=class_label(class_name))

    async def _may_move_all(self, group: Group, class_name: str) -> bool:
        text = _("{names} will go to “{name}”. Their old class's settings, link and PIN will no longer apply to them.")
        text = text.format(names=group.name, name=class_label(class_name))
        return bool(await Confirm(_("Move to another class"), text, _("Move them")))

    async def _ask_class(self) -> str | None:
        """Where only one class is shown, the others are not listed, and so the name is typed."""
        sees_all = self.context.only_class is None
        names = [each.name for each in self.store.classes.all() if not each.archived] if sees_all else []
        rows = [Row(name, class_label(name)) for name in (*names, NO_CLASS)]
        rows.append(Row(NEW_CLASS, _("A new class…") if sees_all else _("Another class")))
        picked = await Pick(_("Which class?"), rows)
        return await AskText(_("The class's name"), clean_name) if picked == NEW_CLASS else picked

    async def _merge(self, gone: Learner) -> None:
        others = [row for row in child_rows(self.context.children()) if row.value.id != gone.id]
        if not others:
            raise Refusal(_("There is no other child to merge with."))
        namesakes = self._namesakes(gone)
        rows = [Row(each, (each.described, work_of(self.store, each)), pig=each.pig) for each in namesakes]
        rows += [row for row in others if row.value not in namesakes]
        if not (kept := await Pick(_("Who is the same child as {name}?").format(name=gone.label), rows)):
            return
        text = _("All the work of {gone} goes to {kept}, and only that entry stays. This cannot be undone.")
        text = text.format(gone=gone.described, kept=kept.described)
        fates = {gone: _("This entry goes."), kept: _("This entry stays.")}
        if await ConfirmWithPigs(self.store, _("Merge"), text, _("Merge"), fates, erases=True):
            await merge(self, gone, kept)
            self._latest = kept

    async def _remove(self, group: Group) -> None:
        children = members(self.context, group)
        text = _("All answers, games and settings will be erased, from the automatic copies too, for: {names}.")
        text = text.format(names=some_of([child.label for child in children], MOST_NAMES))
        namesakes = [each for child in children[:MOST_NAMES] for each in self._namesakes(child) if each not in children]
        fates = dict.fromkeys(children, _("This entry goes.")) | dict.fromkeys(namesakes, _("This entry stays."))
        heading = _("Remove {name}?").format(name=group.name)
        if await ConfirmWithPigs(self.store, heading, text, _("Erase for ever"), fates, erases=True):
            await Busy(_("Erasing…"), lambda store: remove_learners(store, children))
            self.news = _("Removed: {children}.").format(children=group.name)

    def _namesakes(self, child: Learner) -> list[Learner]:
        return [each for each in self._among_shown(self.store.learners.named(child.name)) if each.id != child.id]

    def _among_shown(self, children: list[Learner]) -> list[Learner]:
        shown = set(self.context.children())
        return [child for child in children if child in shown]


async def merge(page: CornerPage, gone: Learner, kept: Learner) -> None:
    await Busy(_("Merging…"), lambda store: merge_learners(store, gone, kept, page.now()))
    message = _("All the work of {gone} now belongs to {kept}.")
    page.news = message.format(gone=gone.described, kept=kept.described)
