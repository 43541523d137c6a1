"""Homework. A school's computer makes the files and takes them back; a family's browser opens one and sends it back."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import platformdirs

from content.i18n import N_, _
from trainer.backups.homework import enrolled_elsewhere, last_link, make_homework, read_link
from trainer.backups.summary import task_lines
from trainer.reports.wording import day
from trainer.store.learners import Learner
from trainer.store.ownership import OURS, Trust
from trainer.ui.corner.backup import BACKUP_ENDINGS, give_backup, restore_chosen, restore_files
from trainer.ui.corner.dialogs import AskText, Pick
from trainer.ui.corner.files import FileDialog, file_name, offer_to_open
from trainer.ui.corner.page import Busy, CornerPage
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Words
from trainer.ui.corner.who import child_rows, members, name_of, require_children, roster
from trainer.ui.stage.context import Device


class HomeworkPage(CornerPage):
    heading = N_("Homework")
    summary = N_("Between school and home")
    local_only = True

    def parts(self) -> Iterable[PagePart]:
        if self.context.platform.device:
            yield Words(
                _("Save the teacher's file on this device, then open it here. It brings the tasks and the level.")
            )
            yield Words(_("Later, send the work back. That file holds one child's work, and nobody else's."))
            yield Words("\n".join(task_lines(self.store, self.context.children(), day)), Emphasis.STRONG)
        else:
            yield Words(
                _("Each child gets a file with their tasks and level, and a letter for the family to go with it.")
            )
            yield Words(_("Families play on the site, and send a file back. Put those files in one folder."))
        yield Words(_("Opening a file twice does no harm: each answer counts once."), Emphasis.QUIET)
        if device := self.context.platform.device:
            opening = partial(restore_chosen, self, _("Open homework"), Trust.SCHOOL)
            yield from (
                Action(_("Open homework"), opening),
                Action(_("Send it back"), partial(self._send_back, device)),
            )
        else:
            yield from (Action(_("Make homework files"), self._make), Action(_("Take homework back"), self._take_back))

    async def _make(self) -> None:
        if not (who := await Pick(_("For whom?"), roster(require_children(self.context), everyone=True))):
            return
        text = _(
            "It goes in the letters. Whoever put up the site with “tenpigs site” knows it. You may leave it empty."
        )
        if (link := await AskText(_("The site's link"), read_link, last_link(self.store), text)) is None:
            return
        children = members(self.context, who)
        folder = platformdirs.user_documents_path() / file_name(self, f"{_('Homework')} {name_of(who)}", "")
        letters = await Busy(_("Backing up…"), lambda store: make_homework(store, folder, children, link, self.now()))
        text = _("The files are in {path}. Send each family its own file, and no other.").format(path=folder)
        self.news = text = f"{text} {enrolled_elsewhere(self.store, children)}".strip()
        await offer_to_open(letters, text, _("Open the letters"))

    async def _take_back(self) -> None:
        if not (path := await FileDialog(_("Choose any one of the files"), BACKUP_ENDINGS)):
            return
        beside = (each for ending in BACKUP_ENDINGS for each in path.parent.glob(f"[!.]*{ending}"))
        paths = sorted({path, *filter(Path.is_file, beside)})
        rows = [Row(paths, _("Every file in this folder: {count}").format(count=len(paths))), Row([path], path.name)]
        if len(paths) > 1:
            paths = await Pick(_("Take homework back"), rows) or []
        if paths:
            await restore_files(self, paths, Trust.AS_IT_SAYS)

    async def _send_back(self, device: Device) -> None:
        everyone = require_children(self.context)
        # A brother or sister who is in no class would come to the school as a stray pupil.
        children = [child for child in everyone if child.class_id or self._is_enrolled_elsewhere(child)] or everyone
        picker = Pick(_("Whose work?"), child_rows(children))
        if child := children[0] if len(children) == 1 else await picker:
            await give_backup(self, device, [child], _("{name} from home").format(name=child.described))

    def _is_enrolled_elsewhere(self, child: Learner) -> bool:
        return bool((row := self.store.learners.row(child.id)) and row.enrolled_by not in OURS)
