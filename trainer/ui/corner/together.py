"""The teacher's pages for playing together: the class's game, and the tables of friends."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from content.errors import Refusal
from content.i18n import N_, _, ngettext
from content.tables import Table, tables
from lessons.answers import Answer
from trainer.practice.attendance import Presence, attendance
from trainer.practice.settings import change, in_force_for_class
from trainer.practice.sitting import Services
from trainer.practice.together import board as boards
from trainer.practice.together.board import BoardGame
from trainer.practice.together.friends import FriendsGame, seat_in_groups
from trainer.reports.build import distinct_names
from trainer.reports.document import unbroken
from trainer.reports.wording import day, dotted, part_of, some_of
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.names import sort_key
from trainer.ui.corner.assignments import tell_outcome
from trainer.ui.corner.dialogs import Pick
from trainer.ui.corner.page import Busy, Confirm, CornerPage, Dialog, Notice
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.stage.context import AppContext

MOST_MISSES_SHOWN = 4
NOT_AT_A_TABLET = (Presence.ABSENT, Presence.LEFT, Presence.TIME_UP)


class _ClassPage(CornerPage):
    on_device = False
    class_id: str

    def __init__(self, context: AppContext, class_id: str = "") -> None:
        super().__init__(context)
        self.class_id = class_id

    async def start(self) -> None:
        classes = {child.class_id: child.class_name or "" for child in self.context.children() if child.class_id}
        if not classes:
            raise Refusal(_("This is for a class, and no child here is in one."))
        if self.class_id not in classes:
            rows = [Row(key, classes[key]) for key in sorted(classes, key=lambda key: sort_key(classes[key]))]
            self.class_id = (rows[0].value if len(rows) == 1 else await Pick(_("Which class?"), rows)) or ""
        if not self.class_id:
            self.close()

    @property
    def class_name(self) -> str:
        return self.store.classes.name_of(self.class_id)

    def show(self) -> None:
        self.title = dotted([_(self.heading), self.class_name])
        super().show()

    def services_with(self, store: Store) -> Services:
        """For slow work, which has a connection of its own."""
        own = self.context.services
        return Services(store, own.now, own.random, room=own.room)


class BoardPage(_ClassPage):
    heading = N_("The class against the wolf")
    summary = N_("One game on the big screen")

    _suitable: Table

    async def start(self) -> None:
        await super().start()
        if not self.closed:
            self._suitable = await Busy(
                self.title, lambda own: boards.suitable_table(self.services_with(own), self.class_id)
            )

    def parts(self) -> Iterable[PagePart]:
        board = BoardGame.latest(self.context.services, self.class_id)
        yield Words(
            _(
                "Put this screen on the projector. Tablets at the class's link join by themselves."
                " With no tablets, you type what the class says, and nothing is logged."
            )
        )
        yield Words(
            _("The table that suits the class: {table}.").format(table=_(self._suitable.title)), Emphasis.STRONG
        )
        start = partial(self._start, self._suitable)
        if board and board.is_todays:
            if not board.finished:
                yield Action(_("Go on with the game"), partial(self._show_game, None), main=True)
            yield Action(_("Who missed what"), partial(self._look_back, board), main=board.finished)
            yield Action(_("Start a new game"), start)
        else:
            yield Action(_("Start"), start, main=True)
            if board:
                yield Action(_("Who missed what"), partial(self._look_back, board))
        yield Action(_("Another table"), self._pick_table)

    async def _pick_table(self) -> None:
        rows = [Row(each, _(each.title)) for each in tables().values()]
        if table := await Pick(_("Which table?"), rows, start_at=self._suitable):
            self._start(table)

    def _start(self, table: Table) -> None:
        BoardGame.start(self.context.services, self.class_id, table)
        self._show_game(table)

    def _show_game(self, table: Table | None) -> None:
        from trainer.ui.together.board import run_board

        self.context.next_script = partial(run_board, self.context, self.class_id, table)

    async def _look_back(self, board: BoardGame) -> None:
        if not (misses := board.misses()):
            await Notice(_("Who missed what"), _("No sum was missed on a tablet."))
            return
        warning = _("This shows children's names. Take this screen off the projector first.")
        if not await Confirm(_("Who missed what"), warning, _("Show the names")):
            return
        names = distinct_names(self.store.learners.of_class(self.class_id))
        if await _Misses(misses, names, date.fromisoformat(board.day)):
            misses = board.misses()  # a child may have been removed meanwhile
            if (given := boards.give_tasks(self.context.services, misses)).to or given.skipped:
                await tell_outcome(self, given, distinct_names(list(misses)))


class _Misses(Dialog[bool]):
    """True gives each child the task in their row."""

    def __init__(self, misses: dict[Learner, list[Answer]], names: dict[str, str], played: date) -> None:
        super().__init__(dotted([_("Who missed what"), day(played, with_year=False)]))
        tasks = {child: boards.task_for(missed) for child, missed in misses.items()}
        self._rows = [
            Row(
                child.id,
                (names[child.id], _listed(missed), task.title if (task := tasks[child]) else ""),
                pig=child.pig,
            )
            for child, missed in misses.items()
        ]
        self._with_task = sum(map(bool, tasks.values()))

    def body(self) -> Iterable[PagePart]:
        yield Rows(self._rows, headings=(_("Child"), _("Said"), _("Task")))

    def actions(self) -> list[Action]:
        label = ngettext("Give {count} child this task", "Give {count} children these tasks", self._with_task)
        giving = Action(label.format(count=self._with_task), lambda: self.close(True), main=True)
        return [*[giving] * bool(self._with_task), Action(_("Close"), self.close)]


def _listed(missed: list[Answer]) -> str:
    said = [f"{each.question} → {'?' if each.given is None else each.given}" for each in missed]
    return unbroken(some_of(said, MOST_MISSES_SHOWN, "; "))


class FriendsPage(_ClassPage):
    heading = N_("With friends")
    summary = N_("Tables of classmates, on tablets")
    live = True

    def parts(self) -> Iterable[PagePart]:
        if not in_force_for_class(self.store, self.class_name).settings.friends:
            yield Words(_("It is switched off for this class."))
            yield Action(_("Switch on"), partial(self._switch, "on"), main=True)
            return
        yield Words(_("Children pick their friends under “With friends” on their tablets, or you seat them here."))
        if rows := self._tables():
            yield Rows(rows, headings=(_("Children"), _("Table"), _("Cards played")))
        yield Action(_("Seat the class in groups"), self._seat, main=True)
        yield Action(_("Switch off"), partial(self._switch, "off"))

    def _tables(self) -> list[Row[str]]:
        children, services = self.store.learners.of_class(self.class_id), self.context.services
        names, seated = distinct_names(children), dict[str, tuple[FriendsGame, list[str]]]()
        for child in children:
            if game := FriendsGame.latest_of(services, self.class_id, child.id):
                name = names[child.id]
                seated.setdefault(game.saved.id, (game, []))[1].append(f"({name})" if game.side.is_away else name)
        return [
            Row(
                key, (", ".join(those), _(game.table.title), part_of(len(game.game.turns), len(game.state.record.deck)))
            )
            for key, (game, those) in seated.items()
        ]

    def _switch(self, value: str) -> None:
        change(self.store, self.class_name, {"friends": value}, self.now())

    async def _seat(self) -> None:
        listed = attendance(self.store, self.store.learners.of_class(self.class_id), self.now())
        here = [each.child.id for each in listed if each.status not in NOT_AT_A_TABLET]
        if len(here := [each for each in here if self.context.services.learner(each).settings().friends]) < 2:
            raise Refusal(_("Fewer than two children are at a tablet. Let them pick their pigs first."))
        text = _(
            "Children at a tablet: {count}. They sit down at once, up to four at a table, with those at nearby"
            " stations. What they are doing now is saved."
        )
        if await Confirm(_("Seat the class in groups"), text.format(count=len(here)), _("Seat them")):
            await Busy(_("Saving…"), lambda own: seat_in_groups(self.services_with(own), self.class_id, here))
