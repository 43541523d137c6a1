"""Renaming, moving up, archiving and removing classes, and their PINs."""

import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from content.errors import Refusal
from content.i18n import N_, _
from trainer.practice.assignments import catch_up
from trainer.reports.wording import some_of
from trainer.store.classes import ClassExists, SchoolClass
from trainer.store.departures import remove_learners
from trainer.store.names import clean_name
from trainer.store.pin import has_pin
from trainer.ui.corner.children import MOST_NAMES, answer_count
from trainer.ui.corner.dialogs import AskText, pick_and_do
from trainer.ui.corner.page import Busy, Confirm, CornerPage
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.pin import ask_for_new_pin, ask_to_remove_pin
from trainer.ui.corner.sharing import LinkPage
from trainer.ui.corner.who import name_of


class ClassesPage(CornerPage):
    heading = N_("Classes")
    summary = N_("Move up, archive, links and PINs")
    live, on_device = True, False

    def parts(self) -> Iterable[PagePart]:
        only = self.context.only_class
        classes = self.store.classes.all() if only is None else list(filter(None, [self.store.classes.get(only)]))
        rows = [self._row(each) for each in sorted(classes, key=lambda each: each.archived)]
        none = _("There are no classes here. Make one, or load a list under “Class list”.")
        yield Words(_("Choose a class to change. In a new year, move the oldest up first.") if classes else none)
        yield Rows(rows, self._change, (_("Class"), _("Children"), _("PIN"), ""))
        if not (self.context.key and self.context.key.class_id):
            yield Action(_("New class"), self._make)

    async def _make(self) -> None:
        """At a class's link the others are not listed, so naming one that exists is the way to its link."""
        if not (name := await AskText(_("The class's name"), clean_name)):
            return
        with self.store.writing():
            exists, made = self.store.classes.get(self.store.classes.meant(name)), self.store.classes.row_to_join(name)
        if made:
            words = _("There is already a class {name}.") if exists else _("The class {name} is made.")
            await LinkPage(self.context, made.id, words.format(name=made.name))

    def _row(self, each: SchoolClass) -> Row[str]:
        pin = _("its own") if has_pin(self.store, each.name) else ""
        cells = each.name, str(each.children), pin, _("archived") * each.archived
        return Row(each.id, cells, Emphasis.QUIET if each.archived else Emphasis.PLAIN)

    async def _change(self, class_id: str) -> None:
        jobs: dict[str, Callable[[str], Awaitable[None]]] = {}
        if self.store.classes.find(name := self.store.classes.name_of(class_id)).archived:
            jobs = {_("Bring back"): self._bring_back, _("Rename"): self._rename}
        else:
            if following := next_year(name):
                jobs[_("Move up to {name}").format(name=following)] = partial(self._move_up, new=following)
            jobs[_("Its link and code")] = partial(LinkPage, self.context)
            jobs |= {_("Rename"): self._rename, _("Set the class's PIN"): partial(ask_for_new_pin, self)}
            if has_pin(self.store, name):
                jobs[_("Remove the class's PIN")] = partial(ask_to_remove_pin, self)
            jobs[_("Archive, and keep all work")] = self._archive
        jobs[_("Remove, and erase all work")] = self._remove
        await pick_and_do(name_of(name), {label: partial(job, class_id) for label, job in jobs.items()})

    async def _move_up(self, class_id: str, new: str) -> None:
        old = self.store.classes.name_of(class_id)
        text = _("Its children, settings, link, PIN and tasks all go with it. Only the name changes.")
        if await Confirm(_("Move {old} up to {new}?").format(old=old, new=new), text, _("Move up")):
            if self.store.classes.name_of(class_id) != old:
                raise Refusal(_("The class has just been changed in another window. Please try again."))
            await self._give_name(class_id, new)

    async def _rename(self, class_id: str) -> None:
        if new := await AskText(_("The class's name"), clean_name, self.store.classes.name_of(class_id)):
            await self._give_name(class_id, new)

    async def _give_name(self, class_id: str, new: str) -> None:
        """Renames the class. If the name is another class's, it offers to join the two."""
        old = self.store.classes.name_of(class_id)
        message = _("{old} is now {new}, with its settings, code, PIN and tasks.")
        try:
            self.store.classes.rename(old, new, self.now())
        except ClassExists as exists:
            if self.context.key and self.context.key.class_id:
                raise Refusal(_("That name is taken. Choose another, or ask whoever has the main PIN.")) from None
            other = self.store.classes.find(self.store.classes.meant(new))
            advice = _("To keep the two apart, cancel, and first rename the other class or move it up.")
            title, agree = (_("Join the two classes?"), _("Join them"))
            if other.children:
                message = _("The children of {old} are now in {new}.")
            else:
                title, agree = _("Replace the emptied class?"), _("Replace")
            if not await Confirm(title, f"{exists}\n\n{advice}", agree):
                return
            if self.store.classes.get(other.name) != other:
                raise Refusal(_("The class has just been changed in another window. Please try again.")) from None
            with self.store.writing():
                poured = {child.id for child in self.store.learners.of_class(class_id)}
                self.store.classes.rename(self.store.classes.name_of(class_id), new, self.now(), pour=True)
                joined = [child for child in self.store.learners.of_class(other.id) if child.id in poured]
                catch_up(self.store, joined, self.now())
        self.news = message.format(old=old, new=new)

    async def _archive(self, class_id: str) -> None:
        text = _(
            "Its children leave every list, and its link and PIN stop working. All their work stays,"
            " and the class can be brought back in the corner on the host computer."
        )
        if await Confirm(_("Archive {name}?").format(name=self.store.classes.name_of(class_id)), text, _("Archive")):
            self.store.classes.archive(name := self.store.classes.name_of(class_id), self.now())
            self.news = _("The class {name} is archived.").format(name=name)

    async def _bring_back(self, class_id: str) -> None:
        self.store.classes.unarchive(name := self.store.classes.name_of(class_id), self.now())
        self.news = _("The class {name} is back.").format(name=name)

    async def _remove(self, class_id: str) -> None:
        name, children = self.store.classes.name_of(class_id), self.store.learners.of_class(class_id)
        text = _("The class goes with its settings, code and PIN.")
        if children:
            erased = _("All answers, games and settings will be erased, from the automatic copies too, for: {names}.")
            work = answer_count(sum(self.store.answers.extent(child.id)[0] for child in children))
            erased = erased.format(names=some_of([each.label for each in children], MOST_NAMES))
            text += f"\n\n{erased} " + _("In all: {answers}.").format(answers=work)
        if await Confirm(_("Remove {name}?").format(name=name_of(name)), text, _("Erase for ever"), erases=True):
            if (self.store.classes.name_of(class_id), self.store.learners.of_class(class_id)) != (name, children):
                raise Refusal(_("The class has just been changed in another window, so nothing was erased."))
            await Busy(_("Erasing…"), lambda store: remove_learners(store, children, [name]))
            self.news = _("Removed: {children}.").format(children=name_of(name))


def next_year(name: str) -> str | None:
    """1A becomes 2A. A name with no small number, such as Owls or Room 101, has no next."""
    raised, found = re.subn(r"(?<![0-9])(1[01]|[0-9])(?![0-9])", lambda grade: str(int(grade[0]) + 1), name, count=1)
    return raised if found else None
