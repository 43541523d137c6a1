"""The level, which is all that most parents need, and every single setting behind it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from content.errors import Refusal
from content.i18n import N_, _
from content.settings import AUTO, Difficulty, SettingValue, levels
from trainer.practice import auto
from trainer.practice.settings import (
    INHERIT,
    NUMBERS,
    WAIT_FOR_NEXT_GAME,
    InForce,
    Source,
    change_each,
    choices_for,
    in_force,
    in_force_for_class,
    written,
)
from trainer.reports.wording import listed, some_of
from trainer.store.errors import StoreUnavailable
from trainer.store.learners import Learner
from trainer.ui.corner.dialogs import Keypad, Notice, Pick
from trainer.ui.corner.page import CornerPage
from trainer.ui.corner.setting_words import SETTINGS, choice_words, title_of, value_words
from trainer.ui.corner.who import PageAboutSomeone, members
from trainer.ui.corner.widgets import Action, Row, Rows, Words

USUAL_NUMBERS: dict[str, list[SettingValue]] = {
    "minutes": [None, 10, 15, 20, 30, 45, 60],
    "fluent_seconds": [3, 4, 6, 8, 10, 12],
}
ANOTHER_NUMBER = "another"
AUTO_SAMPLE = "2 + 1 … 9 + 8"
MOST_NAMES, MOST_SKIPPED = 4, 30


class _SettingsPage(PageAboutSomeone):
    """A class has values of its own. For any other set of children, a choice is made for each of them."""

    live = True
    shown: list[InForce]  # as the page last showed them

    @property
    def own_source(self) -> Source:
        return Source.CLASS if isinstance(self.who, str) else Source.CHILD

    def in_force(self) -> list[InForce]:
        children = members(self.context, self.who)
        if isinstance(self.who, str):
            return [in_force_for_class(self.store, self.who)]
        if isinstance(self.who, Learner):
            return [self.context.services.learner(self.who.id).in_force()]
        return [in_force(self.store, child) for child in children]

    def exceptions(self, key: str, children: list[Learner]) -> str:
        """The children whom the class's value does not reach."""
        names = [child.name for child in children if isinstance(self.who, str) and self._has_own(child, key)]
        return _("Set apart for: {names}.").format(names=some_of(names, MOST_NAMES)) if names else ""

    async def edit(self, key: str) -> None:
        self.shown = self.in_force()
        current = {getattr(each.settings, key) for each in self.shown}
        may_take_back = any(each.sources[key] is self.own_source for each in self.shown)
        if typed := await ask_value(self, key, current, may_take_back):
            await self.save(key, typed)

    async def save(self, key: str, typed: str) -> None:
        now = self.in_force()
        if _chosen(now, key) != _chosen(self.shown, key) and not await self.may_overwrite(
            title_of(key), _value(now, key)
        ):
            return
        owners: Sequence[Learner | str] = [self.who] if isinstance(self.who, str) else members(self.context, self.who)
        if clashes := change_each(self.store, owners, {key: typed}, self.now()):
            message = _("For {names}, “What to practise” would need larger numbers than “Largest sum” allows.")
            message = message.format(names=some_of([each.name for each in clashes], MOST_SKIPPED))
            if len(clashes) == len(owners):
                raise Refusal(message)
            await self.ask(Notice(_("Saved for the others"), message))
        if key == "level":
            self.news.say(_("Saved. It applies from the next question; a game under way keeps its length."))
        elif key in WAIT_FOR_NEXT_GAME:
            self.news.say(_("Saved. It applies from the next game."))
        else:
            self.news.say(_("Saved. It applies from the next question."))

    def _has_own(self, child: Learner, key: str) -> bool:
        sources = in_force(self.store, child).sources
        return sources[key] is Source.CHILD or (key in Difficulty.model_fields and sources["level"] is Source.CHILD)


async def ask_value(
    page: CornerPage, key: str, current: set[SettingValue], may_take_back: bool = False, text: str = ""
) -> str | None:
    """As it would be typed on the command line."""
    usual = choices_for(key) or USUAL_NUMBERS[key]
    rows = [Row(written(value), _ticked(choice_words(key, value), current == {value})) for value in usual]
    if key in NUMBERS:
        rows.append(Row(ANOTHER_NUMBER, _ticked(_("Another number…"), current.isdisjoint(usual))))
    if may_take_back:
        rows.append(Row(INHERIT, "↩ " + _("Take my choice back")))
    typed = await page.ask(Pick(title_of(key), rows, text or _(SETTINGS[key].text), min(map(written, current))))
    if typed != ANOTHER_NUMBER:
        return typed
    low, high = NUMBERS[key]

    def accept(digits: str) -> str:
        if not low <= int(digits) <= high:
            raise Refusal(_("Choose a number from {low} to {high}.").format(low=low, high=high))
        return str(int(digits))

    return await page.ask(Keypad(title_of(key), accept, _("From {low} to {high}.").format(low=low, high=high)))


def _chosen(forces: list[InForce], key: str) -> set[SettingValue]:
    """What grown-ups have chosen, and not what `auto` has moved."""
    return {getattr(each.settings, key) for each in forces if each.sources[key] is not Source.AUTO}


def _value(forces: list[InForce], key: str) -> str:
    return _common(value_words(key, getattr(each.settings, key)) for each in forces)


def _source(forces: list[InForce], key: str) -> str:
    if len(forces) > 1 and all(each.sources[key] is Source.CHILD for each in forces):
        return _("set for each child")
    return _common(each.sources[key].label for each in forces)


def _common(words: Iterable[str]) -> str:
    first, *others = set(words)
    return _("differs") if others else first


class DifficultyPage(_SettingsPage):
    heading = N_("Difficulty")
    summary = N_("The level, and time a day")

    def body(self) -> ComposeResult:
        self._levels, self._why = Rows[str](19, 53, lines=3), Words(classes="why")
        yield self._levels
        yield self._why

    def actions(self) -> list[Action]:
        self._shortcuts = {key: Action(title_of(key), partial(self.edit, key)) for key in ("minutes", "max")}
        return [*self._shortcuts.values(), self.someone_else()]

    def show_for(self, children: list[Learner]) -> None:
        before, self.shown = getattr(self, "shown", []), self.in_force()
        current = {each.settings.level for each in self.shown}
        moved = current != {each.settings.level for each in before}
        self._levels.fill(_level_rows(current), min(current) if moved else None)
        self._why.say("\n".join(filter(None, self._explanation(children))))
        for key, button in self._shortcuts.items():
            button.label = Content(f"{title_of(key)}: {_value(self.shown, key)}")
            button.refresh(layout=True)

    def on_data_table_row_selected(self) -> None:
        self.attempt(partial(self.save, "level", self._levels.marked))

    def _explanation(self, children: list[Learner]) -> Iterator[str]:
        now = _("Now: {level} ({source}).").format(
            level=_value(self.shown, "level"), source=_source(self.shown, "level")
        )
        course = _("At every level the course picks the sums, up to “Largest sum”: 5, 10, 20 or 100.")
        if isinstance(self.who, Learner):
            learner = self.context.services.learner(self.who.id)
            now += f" {auto.auto_reason(learner)}" * (learner.settings().level == AUTO)
            course += " " + _("Station now: “{station}”.").format(station=_(learner.standing(self.now()).station.title))
        yield f"{now} {self.exceptions('level', children)}"
        yield course
        by_hand = (Source.CLASS, Source.CHILD)
        keys = [key for key in Difficulty.model_fields if any(each.sources[key] in by_hand for each in self.shown)]
        if apart := listed(map(title_of, keys)):
            yield _("Changed under “All settings”, whatever the level: {settings}.").format(settings=apart)
        if any(each.settings.deal == "practice" for each in self.shown):
            yield _("Unseen cards are ordered to bring up the sums that the child needs.")


def _level_rows(current: set[str]) -> Iterator[Row[str]]:
    described = {AUTO: (_("Follows the child's results, up and down. Best for most children."), AUTO_SAMPLE)}
    described |= {name: (_(level.text), _(level.sample)) for name, level in levels().items()}
    for name, (text, sample) in described.items():
        title = _ticked(value_words("level", name), current == {name})
        yield Row(name, (f"{title}\n  {sample}", text), "bold" if current == {name} else "")


class AllSettingsPage(_SettingsPage):
    heading = N_("All settings")
    summary = N_("Sums, rivals, voice, house rules")

    def body(self) -> ComposeResult:
        self._rows, self._meaning = Rows[str](24, 24, 22), Words(classes="why")
        yield self._rows
        yield self._meaning

    def actions(self) -> list[Action]:
        return [self.someone_else()]

    def show_for(self, children: list[Learner]) -> None:
        self.shown, self._children, rows = self.in_force(), children, []
        for key in SETTINGS:
            style = "bold" if any(each.sources[key] is self.own_source for each in self.shown) else ""
            rows.append(Row(key, (title_of(key), _value(self.shown, key), _source(self.shown, key)), style))
        self._rows.fill(rows)
        self.on_data_table_row_highlighted()

    def on_data_table_row_highlighted(self) -> None:
        key = self._rows.marked
        with suppress(StoreUnavailable):
            self._meaning.say(f"{_(SETTINGS[key].text)} {self.exceptions(key, self._children)}")

    def on_data_table_row_selected(self) -> None:
        self.attempt(partial(self.edit, self._rows.marked))


def _ticked(label: str, chosen: bool) -> str:
    return f"{'●' if chosen else '○'} {label}"
