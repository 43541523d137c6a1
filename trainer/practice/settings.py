"""Which settings are in force for a child or a class, and changing them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, get_args

from pydantic import ValidationError

from content.errors import Refusal
from content.i18n import _, languages
from content.limits import LARGEST_SUM
from content.ranges import BEYOND_TEN, PRACTISABLE, Range
from content.settings import AUTO, MOST_FLUENT_SECONDS, MOST_MINUTES, Difficulty, Settings, SettingValue, levels
from content.stations import stations
from trainer.store import Store
from trainer.store.learners import Learner
from trainer.store.settings import Holder

INHERIT = "default"
WAIT_FOR_NEXT_GAME = ("length", "deal", "mermaid_to_zero", "rolls", "expert")
NUMBERS = {"minutes": (1, MOST_MINUTES), "fluent_seconds": (1, MOST_FLUENT_SECONDS)}
SPELLINGS: dict[str, SettingValue] = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
NO_LIMIT = ("none", "off", "no", "null", "0")


ChosenValues = tuple[tuple[str, SettingValue], ...]


class Source(StrEnum):
    DEFAULT = "default"
    AUTO = "auto"
    LEVEL = "level"
    CLASS = "class"
    CHILD = "child"
    SCHOOL = "school"

    @property
    def label(self) -> str:
        return {
            Source.DEFAULT: _("the default"),
            Source.AUTO: _("chosen by auto"),
            Source.LEVEL: _("from the level"),
            Source.CLASS: _("set for the class"),
            Source.CHILD: _("set for this child"),
            Source.SCHOOL: _("set by the school"),
        }[self]


class Clash(Refusal):
    """A focus needs larger numbers than `max` allows this child or class."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class InForce(NamedTuple):
    settings: Settings
    sources: dict[str, Source]

    @property
    def largest(self) -> int:
        """Only a grown-up's `max` is a limit: where `auto` stands today, it may not stand tomorrow."""
        return LARGEST_SUM if self.sources["max"] is Source.AUTO else self.settings.max


def auto_start() -> Difficulty:
    return levels()["wood"].values.model_copy(update={"ask": "own", "rivals": "easy"})


def in_force(store: Store, learner: Learner, auto: Difficulty | None = None) -> InForce:
    """`auto` is where the automatic level stands for this child; by default, at its start."""
    owners = {Source.CLASS: Holder.of_class(learner.class_id or ""), Source.CHILD: Holder.learner(learner.id)}
    return _resolve(store, owners, auto)


def in_force_for_class(store: Store, class_name: str) -> InForce:
    found = store.classes.get(class_name)
    return _resolve(store, {Source.CLASS: Holder.of_class(found.id)} if found else {}, None)


def _resolve(store: Store, owners: Mapping[Source, Holder], auto: Difficulty | None) -> InForce:
    """Whatever is chosen here wins over what the school has sent, and a child's value over the class's."""
    rows = [(source, *store.settings.of(owner)) for source, owner in owners.items()]
    layers = [(Source.SCHOOL, sent) for _source, sent, _own in rows] + [(source, own) for source, _sent, own in rows]
    return _layered(tuple((source, tuple(values.items())) for source, values in layers if values), auto)


# Asked for many times on the way to each picture, and nearly always with the same values.
@lru_cache(maxsize=64)
def _layered(chosen: tuple[tuple[Source, ChosenValues], ...], auto: Difficulty | None) -> InForce:
    layers: list[tuple[Source, dict[str, SettingValue]]] = []
    level = None
    for source, pairs in chosen:
        if "level" in (layer := dict(pairs)):
            # Choosing a level is choosing every value in it.
            level = levels().get(str(layer["level"]))
            layers = [(each, _without_difficulty(earlier)) for each, earlier in layers]
        layers.append((source, layer))
    base = (Source.LEVEL, dict(level.values)) if level else (Source.AUTO, dict(auto or auto_start()))
    values: dict[str, SettingValue] = {}
    sources = dict.fromkeys(Settings.model_fields, Source.DEFAULT)
    for source, layer in (base, *layers):
        for key in layer.keys() & sources.keys():
            values[key], sources[key] = layer[key], source
    if values.get("focus") in BEYOND_TEN and sources["max"] is Source.AUTO:
        values["max"] = max(Range(str(values["focus"])).least_max, int(values["max"] or 0))
    return InForce(Settings.model_validate(values), sources)


def _without_difficulty(values: Mapping[str, SettingValue]) -> dict[str, SettingValue]:
    return {key: value for key, value in values.items() if key not in Difficulty.model_fields}


def choices_for(key: str) -> list[SettingValue]:
    """The values that `key` can take; none for a free number."""
    named: dict[str, list[SettingValue]] = {
        "level": [AUTO, *levels()],
        "focus": [AUTO, *(each.value for each in PRACTISABLE)],
        "up_to": [None, *stations()],
        "language": [AUTO, *languages()],
    }
    annotation = Settings.model_fields[key].annotation
    if key in NUMBERS:
        return []
    return named.get(key) or ([True, False] if annotation is bool else list(get_args(annotation)))


def written(value: SettingValue) -> str:
    """A value as it is typed on the command line."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


def change(store: Store, who: Learner | str, typed: Mapping[str, str], now: datetime) -> None:
    """Set values for a child or a class, all or none. The value `default` takes an earlier choice back."""
    check_keys(typed, Settings.model_fields)
    with store.writing():
        owner = Holder.of_class(store.classes.find(who).id) if isinstance(who, str) else Holder.learner(who.id)
        for key, text in typed.items():
            if (text := text.strip().lower()) == INHERIT:
                store.settings.clear(owner, key, now)
            else:
                store.settings.choose(owner, {key: read_value(key, text)}, now)
        if isinstance(who, str):
            _check_focus(in_force_for_class(store, who).settings, who)
        if typed.keys() & {"level", "max", "focus"}:
            for learner in store.learners.in_class(who) if isinstance(who, str) else [who]:
                _check_focus(in_force(store, learner).settings, learner.label)


def change_each(store: Store, owners: Iterable[Learner | str], typed: Mapping[str, str], now: datetime) -> list[Clash]:
    """Those whom the values do not suit are left as they are."""
    clashes = []
    for who in owners:
        try:
            change(store, who, typed, now)
        except Clash as clash:
            clashes.append(clash)
    return clashes


def own_choices(force: InForce, keys: Iterable[str]) -> list[str]:
    """Those of a child's own settings that win over the class's values for these keys."""
    competing = set(keys)
    if "level" in competing:
        competing |= set(Difficulty.model_fields)
    elif not competing.isdisjoint(Difficulty.model_fields):
        competing.add("level")
    return [key for key, source in force.sources.items() if source is Source.CHILD and key in competing]


def check_keys(typed: Iterable[str], known: Collection[str]) -> None:
    for key in typed:
        if key not in known:
            message = _("There is no setting “{key}”. The settings are: {known}.")
            raise Refusal(message.format(key=key, known=", ".join(known)))


def read_value(key: str, text: str) -> SettingValue:
    if key == "minutes" and text in NO_LIMIT:
        return None
    if key in NUMBERS:
        try:
            return int(getattr(Settings.model_validate({**dict(auto_start()), key: text}), key))
        except ValidationError:
            message = _("{key} cannot be “{value}”. Choose a whole number from {low} to {high}.")
            raise Refusal(message.format(key=key, value=text, low=NUMBERS[key][0], high=NUMBERS[key][1])) from None
    return read_choice(key, text, choices_for(key))


def read_choice(key: str, text: str, values: Sequence[SettingValue]) -> SettingValue:
    choices = {written(value): value for value in values}
    if text in choices:
        return choices[text]
    if text in SPELLINGS and all(isinstance(value, bool) for value in values):
        return SPELLINGS[text]
    message = _("{key} cannot be “{value}”. Choose from: {choices}.")
    raise Refusal(message.format(key=key, value=text, choices=", ".join(choices)))


def _check_focus(settings: Settings, name: str) -> None:
    if settings.focus != AUTO and Range(settings.focus).least_max > settings.max:
        message = _("For {name}, focus={focus} needs sums over {max}, which max={max} rules out.")
        raise Clash(message.format(name=name, focus=settings.focus, max=settings.max), name)
