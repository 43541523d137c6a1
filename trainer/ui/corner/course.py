"""Where each child is in the course, and a grown-up's ways to overrule it."""

from collections.abc import Awaitable, Callable, Iterable
from datetime import date
from functools import partial

from content.errors import Refusal
from content.i18n import N_, _
from lessons.curriculum import PlacedBy, Standing
from trainer.practice.learner import LearnerState
from trainer.practice.set_aside import count_again, set_aside
from trainer.practice.standing import place
from trainer.reports import wording
from trainer.reports.build import distinct_names
from trainer.store.learners import Learner
from trainer.ui.corner.children import answer_count
from trainer.ui.corner.dialogs import Pick, pick_and_do
from trainer.ui.corner.page import Busy, Confirm
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.setting_words import station_rows
from trainer.ui.corner.settings import SettingsPage
from trainer.ui.corner.who import Group, Who, members, name_of

PLACED_BY = {
    PlacedBy.FIRST_SUMS: N_("by the first sums"),
    PlacedBy.CHECK_UP: N_("by a check-up"),
    PlacedBy.ANSWERS: N_("by the answers"),
    PlacedBy.GROWN_UP: N_("by a grown-up"),
}


class CoursePage(SettingsPage):
    heading = N_("Place in the course")
    summary = N_("Start at a station, set a day aside")
    live = False  # a class's standings are too slow to work out every few seconds

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        self.forces, names = self.in_force(), distinct_names(children)
        with self.store.reading():
            standings = {child: LearnerState(self.store, child.id).standing(self.now()) for child in children}
        rows = [
            Row(child, (names[child.id], *_cells(standing)), pig=child.pig) for child, standing in standings.items()
        ]
        if len(children) > 1:
            yield Words(_("Choose a child to change only that child, or to set a day aside."), Emphasis.QUIET)
        yield Rows(rows, self._overrule, (_("Child"), _("Station"), _("Placed")))
        yield Action(_("Start at…"), partial(self._start_at, self.who))
        yield Action(_("Place again"), partial(self._place_again, self.who))
        yield self.action_for("up_to")
        if len(children) == 1:
            yield Action(_("Set a day aside"), partial(self._set_aside, children[0]))

    async def _overrule(self, child: Learner) -> None:
        jobs: dict[str, Callable[[], Awaitable[None]]] = {
            _("Start at…"): partial(self._start_at, child),
            _("Place again"): partial(self._place_again, child),
            _("Set a day aside"): partial(self._set_aside, child),
        }
        await pick_and_do(name_of(child), jobs)

    async def _start_at(self, who: Who) -> None:
        shown = Group.of(members(self.context, who))  # whoever joins the class meanwhile is not placed unseen
        text = _("Earlier stations are skipped. Stars, pieces and things stay.")
        if station := await Pick(_("Which station?"), station_rows(), text):
            self._place(shown, station)

    async def _place_again(self, who: Who) -> None:
        shown = Group.of(members(self.context, who))
        text = _("The next day of play begins with a few sums that find the right station, for: {names}.")
        if await Confirm(_("Place again"), text.format(names=shown.name), _("Yes, place again")):
            self._place(shown, None)

    def _place(self, who: Who, station: str | None) -> None:
        children = members(self.context, who)
        place(self.store, children, station, self.now())
        self.news = wording.placed([child.label for child in children], station)

    async def _set_aside(self, child: Learner) -> None:
        days, aside = self.store.answers.by_day(child.id), self.store.answers.set_aside(child.id)
        if not days:
            raise Refusal(_("{name} has not practised here yet.").format(name=child.label))
        rows = [
            Row(day, (wording.day(date.fromisoformat(day)), answer_count(count), _("set aside") * (day in aside)))
            for day, count in reversed(days.items())
        ]
        text = _(
            "For a day that someone else played. Its answers will count for nothing in the plan or the reports;"
            " stars, pieces and things stay. Choose the day again to undo it."
        )
        if picked := await Pick(_("Which day?"), rows, text):
            (child,), day = members(self.context, child), date.fromisoformat(picked)
            change = count_again if picked in aside else set_aside
            await Busy(_("Saving…"), lambda store: change(store, child, day, self.now()))
            news = _("{name}: {day} counts again.") if picked in aside else _("{name}: {day} is set aside.")
            self.news = news.format(name=child.label, day=wording.day(day))


def _cells(standing: Standing) -> tuple[str, str]:
    placement = standing.placement
    if not standing.is_placed:
        return wording.NOTHING, _("on the next day of play")
    how = f"{_(PLACED_BY[placement.by])}, {wording.day(placement.day, with_year=False)}" if placement else ""
    return wording.station(standing.station.id), how
