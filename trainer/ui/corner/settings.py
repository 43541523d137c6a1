"""The level, which is all that most parents need, and every single setting behind it."""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial

from content.errors import Refusal
from content.i18n import N_, _
from content.settings import AUTO, Difficulty, SettingValue, levels
from trainer.practice import auto
from trainer.practice.assignments import tasks_ruled_out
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
    own_choices,
    written,
)
from trainer.reports.build import distinct_names
from trainer.reports.wording import dotted, listed, sample_at, some_of
from trainer.store.learners import Learner
from trainer.ui.corner.dialogs import AskDigits, Pick
from trainer.ui.corner.page import Notice, may_overwrite
from trainer.ui.corner.parts import Action, Emphasis, PagePart, Row, Rows, Words
from trainer.ui.corner.setting_words import SETTINGS, title_of, value_words
from trainer.ui.corner.who import PageAboutSomeone, members

USUAL_NUMBERS: dict[str, list[SettingValue]] = {
    "minutes": [None, 10, 15, 20, 30, 45, 60],
    "fluent_seconds": [3, 4, 6, 8, 10, 12],
}
ANOTHER_NUMBER = "another"
AUTO_SAMPLE = "2 + 1 … 52 − 27"
# A question that each `max` allows, and the one below it does not.
MAX_SAMPLES: dict[SettingValue, str] = {5: "3 + 2", 10: "7 + 3", 20: "8 + 5", 100: "52 − 27"}
MOST_NAMES, MOST_SKIPPED = 4, 30


class SettingsPage(PageAboutSomeone):
    """A class has values of its own. For any other set of children, a choice is made for each of them."""

    live = True
    forces: list[InForce]  # as the page last showed them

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

    def own_forces(self, children: list[Learner]) -> dict[str, InForce]:
        """For a class, what holds for each of its children, by their names."""
        if not isinstance(self.who, str):
            return {}
        names = distinct_names(children)
        return {names[child.id]: in_force(self.store, child) for child in children}

    def action_for(self, key: str) -> Action:
        return Action(f"{title_of(key)}: {_value(self.forces, key)}", partial(self.edit, key))

    async def edit(self, key: str) -> None:
        self.forces = self.in_force()
        current = {getattr(each.settings, key) for each in self.forces}
        may_take_back = any(each.sources[key] is self.own_source for each in self.forces)
        if typed := await ask_value(key, current, may_take_back):
            await self.save(key, typed)

    async def save(self, key: str, typed: str) -> None:
        now = self.in_force()
        if _chosen(now, key) != _chosen(self.forces, key) and not await may_overwrite(title_of(key), _value(now, key)):
            return
        owners: Sequence[Learner | str] = [self.who] if isinstance(self.who, str) else members(self.context, self.who)
        if clashes := change_each(self.store, owners, {key: typed}, self.now()):
            message = _("For {names}, “What to practise” would need larger numbers than “Largest sum” allows.")
            message = message.format(names=some_of([each.name for each in clashes], MOST_SKIPPED))
            if len(clashes) == len(owners):
                raise Refusal(message)
            await Notice(_("Saved for the others"), message)
        if key == "level":
            self.news = _("Saved. It applies from the next question; a game under way keeps its length.")
        elif key in WAIT_FOR_NEXT_GAME:
            self.news = _("Saved. It applies from the next game.")
        else:
            self.news = _("Saved. It applies from the next question.")
        children = members(self.context, self.who)
        if apart := [name for name, force in self.own_forces(children).items() if own_choices(force, [key])]:
            self.news = _("Saved, but these children's own values win: {names}.").format(
                names=some_of(apart, MOST_SKIPPED)
            )
        if ruled_out := tasks_ruled_out(self.store, children, self.now()):
            await Notice(_("Saved."), "\n\n".join(ruled_out))


async def ask_value(key: str, current: set[SettingValue], may_take_back: bool = False, text: str = "") -> str | None:
    """As it would be typed on the command line."""
    rows = _value_rows(key, current)
    if may_take_back:
        empty_cells = [""] * (len(rows[0].cells) - 1)
        rows.append(Row(INHERIT, ("↩ " + _("Take my choice back"), *empty_cells)))
    typed = await Pick(title_of(key), rows, text or _(SETTINGS[key].text), min(map(written, current)))
    return await _ask_number(key) if typed == ANOTHER_NUMBER else typed


def _value_rows(key: str, current: set[SettingValue]) -> list[Row[str]]:
    if key == "level":
        return list(_level_rows(current))
    usual = choices_for(key) or USUAL_NUMBERS[key]
    rows = [Row(written(value), _choice_cells(key, value), chosen=current == {value}) for value in usual]
    if key in NUMBERS:
        unusual = [value_words(key, value) for value in current.difference(usual)]
        rows.append(Row(ANOTHER_NUMBER, dotted([_("Another number…"), *unusual[:1]]), chosen=current.isdisjoint(usual)))
    return rows


def _choice_cells(key: str, value: SettingValue) -> tuple[str, ...]:
    words = value_words(key, value)
    if key == "up_to":
        return words, sample_at(value) if isinstance(value, str) else ""
    return (words, f"{MAX_SAMPLES[value]} = ?") if key == "max" else (words,)


async def _ask_number(key: str) -> str | None:
    low, high = NUMBERS[key]

    def accept(digits: str) -> str:
        if not low <= int(digits) <= high:
            raise Refusal(_("Choose a number from {low} to {high}.").format(low=low, high=high))
        return str(int(digits))

    return await AskDigits(
        title_of(key), accept, _("From {low} to {high}.").format(low=low, high=value_words(key, high))
    )


def _exceptions(key: str, own: dict[str, InForce]) -> str:
    """The children whom the class's value does not reach."""
    names = [name for name, force in own.items() if own_choices(force, [key])]
    return _("Set apart for: {names}.").format(names=some_of(names, MOST_NAMES)) if names else ""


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


class DifficultyPage(SettingsPage):
    heading = N_("Difficulty")
    summary = N_("The level, and time a day")

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        self.forces = self.in_force()
        current = {each.settings.level for each in self.forces}
        yield Rows(list(_level_rows(current)), partial(self.save, "level"), start_at=min(current))
        yield Words("\n".join(filter(None, self._explanation(children))))
        yield from map(self.action_for, ("minutes", "max"))

    def _explanation(self, children: list[Learner]) -> Iterator[str]:
        now = _("Now: {level} ({source}).").format(
            level=_value(self.forces, "level"), source=_source(self.forces, "level")
        )
        course = _("At every level the course picks the sums, up to “Largest sum”: 5, 10, 20 or 100.")
        if isinstance(self.who, Learner):
            learner = self.context.services.learner(self.who.id)
            now += f" {auto.auto_reason(learner)}" * (learner.settings().level == AUTO)
            course += " " + _("Station now: “{station}”.").format(station=_(learner.standing(self.now()).station.title))
        yield f"{now} {_exceptions('level', self.own_forces(children))}"
        yield course
        by_hand = (Source.CLASS, Source.CHILD)
        keys = [key for key in Difficulty.model_fields if any(each.sources[key] in by_hand for each in self.forces)]
        if apart := listed(map(title_of, keys)):
            yield _("Changed under “All settings”, whatever the level: {settings}.").format(settings=apart)
        if any(each.settings.deal == "practice" for each in self.forces):
            yield _("Unseen cards are ordered to bring up the sums that the child needs.")


def _level_rows(current: Set[SettingValue]) -> Iterator[Row[str]]:
    described = {AUTO: (_("Follows the child's results, up and down. Best for most children."), AUTO_SAMPLE)}
    described |= {name: (_(level.text), _(level.sample)) for name, level in levels().items()}
    for name, (text, sample) in described.items():
        cells = f"{value_words('level', name)}\n{sample}", text
        yield Row(name, cells, Emphasis.STRONG if current == {name} else Emphasis.PLAIN, chosen=current == {name})


class TimePage(SettingsPage):
    heading = N_("Time a day")
    summary = N_("For each child")
    for_everyone = True

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        self.forces = self.in_force()
        current = {each.settings.minutes for each in self.forces}
        yield Words(_(SETTINGS["minutes"].text))
        yield Rows(_value_rows("minutes", set(current)), self._choose, start_at=min(map(written, current)))

    async def _choose(self, picked: str) -> None:
        if typed := await _ask_number("minutes") if picked == ANOTHER_NUMBER else picked:
            await self.save("minutes", typed)


class AllSettingsPage(SettingsPage):
    heading = N_("All settings")
    summary = N_("Sums, rivals, voice, house rules")

    def parts_for(self, children: list[Learner]) -> Iterable[PagePart]:
        self.forces, own, rows = self.in_force(), self.own_forces(children), []
        for key, wording in SETTINGS.items():
            if wording.for_classes and not self.has_classes:
                continue
            is_default = all(each.sources[key] is Source.DEFAULT for each in self.forces)
            cells = title_of(key), _value(self.forces, key), "" if is_default else _source(self.forces, key)
            tone = (
                Emphasis.STRONG if any(each.sources[key] is self.own_source for each in self.forces) else Emphasis.PLAIN
            )
            rows.append(Row(key, cells, tone, note=f"{_(wording.text)} {_exceptions(key, own)}"))
        yield Rows(rows, self.edit)
