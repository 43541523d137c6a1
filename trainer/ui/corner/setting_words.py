"""Each setting and each of its values in plain words."""

from collections.abc import Mapping
from typing import NamedTuple

from content.i18n import N_, _, in_language, ngettext, pgettext
from content.ranges import Range
from content.settings import AUTO, SettingValue, levels
from content.stations import stations
from trainer.reports import wording
from trainer.ui.corner.parts import Row


class Wording(NamedTuple):
    title: str
    text: str
    values: Mapping[SettingValue, str] = {}
    for_classes: bool = False  # a family is not shown it


ON_OFF: Mapping[SettingValue, str] = {True: N_("On"), False: N_("Off")}

# In the order of the page: what grown-ups change most comes first.
SETTINGS = {
    "level": Wording(
        N_("Level"),
        N_("Sets the largest sum, whose sums are asked, the dots, the stack, the rival and the game's length at once."),
        {AUTO: N_("Auto")},
    ),
    "minutes": Wording(
        N_("Time a day"),
        N_("When the time is up, the game is saved and the pigs say goodbye until tomorrow."),
        {None: N_("No limit")},
    ),
    "focus": Wording(
        N_("What to practise"),
        N_("Rounds and the practice deal bring up these sums most."),
        {AUTO: N_("What the child needs")},
    ),
    "up_to": Wording(
        N_("Last station"),
        N_("The daily plan goes no further, so that it does not run ahead of the school."),
        {None: N_("No limit")},
    ),
    "max": Wording(
        N_("Largest sum"),
        N_("No question holds a larger number, and the course waits there. Up to 5 is for a first start."),
        {5: N_("Up to 5"), 10: N_("Up to 10"), 20: N_("Up to 20"), 100: N_("Up to 100")},
    ),
    "ask": Wording(
        N_("Whose sums are asked"),
        N_("Working out the rival's cards too gives more practice in each game."),
        {"own": N_("The child's own"), "all": N_("The rival's too")},
    ),
    "dots": Wording(
        N_("Dots to count"),
        N_("Ten-frames beside the question. Reports count such an answer as right with help."),
        {"always": N_("Always"), "on-request": N_("When the child asks")},
    ),
    "stack": Wording(
        N_("The stack's value"),
        N_("When it is hidden, the child keeps it in mind, as at a real table."),
        {"shown": N_("Shown"), "hidden": N_("Hidden")},
    ),
    "rivals": Wording(
        N_("Rival"),
        N_("How well it plays, by its own cards. Among equal moves, the practice deal picks by the child's cards."),
        {"easy": N_("A beginner"), "medium": N_("A fair player"), "hard": N_("A strong player")},
    ),
    "length": Wording(
        N_("Length of a game"),
        N_("A short game uses half of the deck."),
        {"full": N_("Full: 80 cards"), "short": N_("Short: 40 cards")},
    ),
    "deal": Wording(
        N_("The deal"),
        N_("The practice deal orders unseen cards to bring up needed sums. Between children the deal is always fair."),
        {"practice": N_("For practice"), "fair": N_("A plain shuffle")},
    ),
    "reward": Wording(
        N_("The dice game"),
        N_("The Three Little Pigs is the reward. Stars come for sums tried, right or wrong."),
        {"earned": N_("Earned with stars"), "always": N_("Always open"), "off": N_("Off")},
    ),
    "friends": Wording(
        N_("With friends"),
        N_("At a class's link, classmates can play one game from their own tablets."),
        ON_OFF,
        for_classes=True,
    ),
    "speech": Wording(N_("Reading aloud"), N_("A voice reads every question, tip and tale."), ON_OFF),
    "language": Wording(
        N_("Language"), N_("The language of the child's screens and voice."), {AUTO: N_("As on this device")}
    ),
    "fluent_seconds": Wording(
        N_("Known by heart within"),
        N_("A fact counts as known by heart when it is right this quickly, unaided. The child sees no timer."),
    ),
    "mermaid_to_zero": Wording(
        N_("Mermaid to zero"), N_("A house rule of 10 Pigs: 5 may also be taken from exactly 5."), ON_OFF
    ),
    "rolls": Wording(N_("Rolls in a turn"), N_("A house rule of the dice game. The first roll is counted.")),
    "expert": Wording(
        N_("Dice game for experts"), N_("Six awards replace the points for flower pots and houses."), ON_OFF
    ),
}


def station_rows() -> list[Row[str]]:
    return [Row(name, (wording.station(name), wording.sample_at(name))) for name in stations()]


def title_of(key: str) -> str:
    return _(SETTINGS[key].title)


def value_words(key: str, value: SettingValue) -> str:
    if words := SETTINGS[key].values.get(value):
        return _(words)
    match key, value:
        case "level", str(name):
            # A level's file may have been taken away since it was chosen.
            return _(levels()[name].title) if name in levels() else value_words(key, AUTO)
        case "focus", str(name):
            return Range(name).label
        case "up_to", str(name):
            return _(stations()[name].title) if name in stations() else value_words(key, None)
        case "language", str(code):
            with in_language(code):
                return pgettext("this language's own name", "English")
        case "minutes", int(count):
            return ngettext("{count} minute", "{count} minutes", count).format(count=count)
        case "fluent_seconds", int(count):
            return ngettext("{count} second", "{count} seconds", count).format(count=count)
    return str(value)
