"""The teacher's live list: who has joined from a browser, who has finished and who is stuck."""

from collections import Counter
from collections.abc import Iterable

from content.i18n import N_, _
from lessons.answers import Activity
from lessons.help import Asking
from lessons.questions import Story
from trainer.practice.attendance import Attendance, Presence, attendance
from trainer.reports.build import distinct_names
from trainer.reports.wording import dotted
from trainer.store.codes import NO_CLASS, class_label
from trainer.store.learners import classes_of
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.who import ClassName, members

# Each has a sign as well as a colour.
LOOKS = {
    Presence.STUCK: ("!", N_("Stuck"), Emphasis.ALARM),
    Presence.IDLE: ("?", N_("Not playing"), Emphasis.WARNING),
    Presence.FINISHED: ("✓", N_("Finished"), Emphasis.GOOD),
    Presence.WORKING: ("▶", N_("Working"), Emphasis.PLAIN),
    Presence.CHOOSING: ("…", N_("In the menu"), Emphasis.PLAIN),
    Presence.TIME_UP: ("·", N_("Time is up"), Emphasis.QUIET),
    Presence.AWAY: ("·", N_("Away"), Emphasis.QUIET),
    Presence.LEFT: ("·", N_("Has left"), Emphasis.QUIET),
    Presence.ABSENT: (" ", N_("Not joined"), Emphasis.QUIET),
}
PLAYING = {
    Activity.TEN_PIGS: N_("10 Pigs"),
    Activity.THREE_PIGS: N_("Dice game"),
    Activity.LESSON: N_("A lesson"),
    Activity.ROUND: N_("Ten sums"),
    Activity.MEMORY: N_("Memory"),
    Activity.PUZZLES: N_("Puzzles"),
    Activity.CHECK: N_("Check-up"),
    Activity.FRIENDS: N_("With friends"),
    Activity.BOARD: N_("The class's game"),
}


class AttendancePage(CornerPage):
    heading = N_("Who is here")
    summary = N_("On tablets: joined, finished, stuck")
    live, watched, on_device = True, True, False

    _class_name: str | None = None

    async def start(self) -> None:
        await self._ask_class()
        if self._class_name is None:
            self.close()

    def parts(self) -> Iterable[PagePart]:
        if not self._class_name:
            children = [child for child in self.context.children() if not child.class_name]
        else:
            children = members(self.context, self._class_name)
        listed, names = attendance(self.store, children, self.now()), distinct_names(children)
        counts = Counter(each.status for each in listed)
        joined = _("Joined today: {count} of {all}").format(
            count=len(listed) - counts[Presence.ABSENT], all=len(listed)
        )
        others = (f"{_(LOOKS[status][1])}: {counts[status]}" for status in (Presence.FINISHED, Presence.STUCK))
        self.title = dotted([_(self.heading), class_label(self._class_name or NO_CLASS)])
        yield Words(dotted([joined, *others]), Emphasis.STRONG)
        headings = _("Child"), "", _("Playing"), _("Right"), _("Question")
        yield Rows([_row(each, names[each.child.id]) for each in listed], headings=headings)
        if len(classes_of(self.context.children())) > 1:
            yield Action(_("Another class"), self._ask_class)

    async def _ask_class(self) -> None:
        names = classes_of(self.context.children()) or [NO_CLASS]
        if len(names) == 1:
            self._class_name = ClassName.of(names[0], self.context.children())
            return
        rows = [Row(name, class_label(name)) for name in names]
        if (picked := await Pick(_("Which class?"), rows, start_at=self._class_name)) is not None:
            self._class_name = ClassName.of(picked, self.context.children())


def _row(entry: Attendance, name: str) -> Row[str]:
    sign, word, tone = LOOKS[entry.status]
    playing = _(PLAYING[entry.activity]) if entry.activity else ""
    right = f"{entry.right}/{entry.answers}" if entry.answers else ""
    question = _with_misses(entry.asking) if entry.asking else ""
    quiet = _("{minutes} min").format(minutes=entry.quiet_minutes) if entry.quiet_minutes else ""
    cells = name, f"{sign} {_(word)}", playing, right, dotted([question, quiet])
    return Row(entry.child.id, cells, tone, pig=entry.child.pig)


def _with_misses(asking: Asking) -> str:
    question = asking.question
    line = f"{_('A story')}: {question.equation}" if isinstance(question, Story) else str(question)
    return f"{line} {'✗' * min(asking.tries, 3)}".strip()
