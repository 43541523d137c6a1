"""Backing up and restoring."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from content.i18n import N_, _
from trainer.backups.making import SUFFIX, WouldLoseBackup, back_up
from trainer.backups.restoring import merge_question, restore
from trainer.backups.summary import Restored, task_lines
from trainer.reports.wording import day, dotted
from trainer.store.departures import merge_into_pupil
from trainer.store.learners import Learner
from trainer.store.lookalikes import Pair
from trainer.store.ownership import Trust
from trainer.ui.corner.children import ConfirmWithPigs, merge, work_of
from trainer.ui.corner.dialogs import Download, Pick
from trainer.ui.corner.files import ask_where, chosen_files, file_name
from trainer.ui.corner.page import Busy, Confirm, CornerPage, Notice
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Words
from trainer.ui.corner.setting_words import title_of, value_words
from trainer.ui.corner.who import All, Who, members, name_of, roster
from trainer.ui.stage.context import Device

# A phone shares a backup as a text file, since Chrome refuses endings that it does not know.
BACKUP_ENDINGS = (SUFFIX, f"{SUFFIX}.txt")
ENDINGS = (*BACKUP_ENDINGS, ".sqlite3")  # an automatic copy can be restored too


class BackupPage(CornerPage):
    heading = N_("Backup")
    summary = N_("Keep work safe, or carry it home")
    local_only = True

    def parts(self) -> Iterable[PagePart]:
        if self.has_classes:
            yield Words(_("A backup is one file with the work of everyone, of a class or of one child."))
        else:
            yield Words(_("A backup is one file with the children's work."))
        yield Words(
            _("Restoring adds what is missing here and loses nothing, so a child can play both at home and at school."),
        )
        if device := self.context.platform.device:
            yield Words(device.safety(), Emphasis.STRONG)
        else:
            yield Words(_("This computer also keeps a copy of its own from each of the last days."), Emphasis.QUIET)
        yield Action(_("Make a backup"), self._back_up, main=True)
        yield Action(_("Restore a backup"), partial(restore_chosen, self, _("Restore a backup")))
        if not device and self.store.copies.all():
            yield Action(_("Restore a daily copy"), self._restore_copy)

    async def _restore_copy(self) -> None:
        rows = [Row(each.path, day(date.fromisoformat(each.day))) for each in self.store.copies.all()]
        if path := await Pick(_("Restore a daily copy"), rows):
            await restore_files(self, [path])

    async def _back_up(self) -> None:
        if device := self.context.platform.device:
            await give_backup(self, device, None, name_of(All.CHILDREN))
            return
        rows = [Row[Who](All.CHILDREN, name_of(All.CHILDREN)), *roster(self.context.children())]
        if not (who := await Pick(_("Whose work?"), rows)):
            return
        if path := await ask_where(file_name(self, f"10 Pigs {name_of(who)}", SUFFIX)):
            children = None if who is All.CHILDREN else members(self.context, who)
            try:
                contents = await Busy(_("Backing up…"), lambda store: back_up(store, path, self.now(), children))
            except WouldLoseBackup as loss:
                if not await Confirm(_("Lose the earlier backup?"), str(loss), _("Replace")):
                    return
                contents = await Busy(_("Backing up…"), lambda store: back_up(store, path, self.now(), children, True))
            self.news = _("Backed up to {path}: {contents}.").format(path=path, contents=contents)


async def give_backup(page: CornerPage, device: Device, children: list[Learner] | None, words: str) -> None:
    name = file_name(page, f"10 Pigs {words}", SUFFIX)
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        contents = await Busy(_("Backing up…"), lambda store: back_up(store, path, page.now(), children))
        if (saved := await Download(name, path.read_bytes())) is not None:
            page.news = f"{name}: {contents}."
            if saved and contents.children >= len(page.store.learners.all(archived=True)):
                device.backed_up()


async def restore_chosen(page: CornerPage, title: str, trust: Trust | None = None) -> None:
    with await chosen_files(page, title, ENDINGS, several=True) as paths:
        if paths:
            await restore_files(page, paths, trust)


async def restore_files(page: CornerPage, paths: Sequence[Path], trust: Trust | None = None) -> None:
    """Nothing is changed until every question has its answer. With no `trust`, it is asked for where it matters."""
    wanted: list[str] = []
    merges: list[Pair] = []

    async def merged(dry_run: bool) -> Restored:
        busy, given = _("Reading the backup…") if dry_run else _("Restoring…"), trust or Trust.AS_IT_SAYS
        return await Busy(
            busy, lambda store: restore(store, paths, wanted, merges, dry_run, page.now(), _setting_words, given)
        )

    preview, is_homework = await merged(dry_run=True), trust is Trust.SCHOOL
    if trust is None and (preview.withheld or preview.may_be_a_move):
        if not (trust := await _where_from()):
            return
        preview = await merged(dry_run=True)
    removed = {child.id: child.name for child in preview.left_out}
    wanted += [child for child, name in removed.items() if await _is_wanted_back(name)]
    for pair in preview.unmerged:
        if await _one_or_two(page, pair, merge_question(pair)):
            merges.append(pair)
    if preview.changes and not is_homework:  # homework is meant to change the level and the tasks
        heading = _("The backup changes this too. Restore it?")
        if not await Confirm(heading, "\n".join(preview.changes), _("Restore")):
            return
    if (whose := await _ask_whose(page, preview)) is not None:
        await _conclude(page, await merged(dry_run=False), whose, is_homework)


async def _conclude(page: CornerPage, restored: Restored, whose: Mapping[Learner, Learner], is_homework: bool) -> None:
    for player, pupil in whose.items():
        await Busy(_("Merging…"), partial(merge_into_pupil, player=player, pupil=pupil, now=page.now()))
    tasks = task_lines(page.store, restored.pupils, day)
    if is_homework:
        lines = [*(tasks or [_("There are no tasks.")]), *restored.changes]
        await Notice(_("The homework is here"), "\n".join(lines))
    else:
        await Notice(_("The backup is merged in"), "\n".join([*restored.summary(), *tasks]))
    for pair in restored.lookalikes:
        text = _("{one} and {other} may be the same child.").format(one=pair.gone.described, other=pair.kept.described)
        # A child may look like several others, and have just been merged with one of them.
        if all(page.store.learners.row(child.id) for child in pair) and await _one_or_two(page, pair, text):
            await merge(page, *pair)


def _where_from() -> Pick[Trust]:
    rows = [
        Row(Trust.AS_IT_SAYS, _("From a family: add only the work")),
        Row(Trust.SCHOOL, _("From the school: take its levels and tasks")),
        Row(Trust.MOVED, _("From the device that this one replaces")),
    ]
    return Pick(_("Where is this file from?"), rows)


async def _ask_whose(page: CornerPage, preview: Restored) -> dict[Learner, Learner] | None:
    """For each child here who is one of the file's pupils, that pupil. None if the grown-up cancelled."""
    whose: dict[Learner, Learner] = {}
    for pupil, players in preview.whose.items():
        free = [each for each in players if each not in whose]
        rows = [Row(each, dotted([each.described, work_of(page.store, each)]), pig=each.pig) for each in free]
        text = _("The school calls the child {name}. Who is that here?").format(name=pupil.described)
        picker = Pick(_("Whose homework is it?"), [*rows, Row(pupil, _("Somebody new"))], text)
        chosen = await picker if rows else pupil
        if chosen is None:
            return None
        if chosen != pupil:
            whose[chosen] = pupil
    return whose


def _setting_words(key: str, value: str | None) -> str:
    chosen = _("the choice is taken back") if value is None else value_words(key, json.loads(value))
    return f"{title_of(key)} → {chosen}"


async def _is_wanted_back(name: str) -> bool:
    text = _("{name} is in the backup, but was removed here earlier.").format(name=name)
    return bool(await Confirm(_("Bring this child back?"), text, _("Bring back"), _("Leave out")))


def _one_or_two(page: CornerPage, pair: Pair, text: str) -> Confirm:
    shown = dict.fromkeys(pair, "")
    return ConfirmWithPigs(page.store, _("One child or two?"), text, _("One: merge them"), shown, _("Two children"))
