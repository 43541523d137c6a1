"""What a child can pick from a menu, and the one table from an activity to its script."""

from collections.abc import Callable
from enum import Enum
from pkgutil import resolve_name

from content.i18n import N_, _
from lessons.answers import Activity
from trainer.practice.sitting import Request
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.menus import Item
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Script


class MenuEntry(Enum):
    """Each with its icon and label. `home/menu.py` holds the script that each one starts."""

    TODAY = ("today", N_("Today"))
    CARDS = ("cards", N_("10 Pigs"))
    TABLES = ("tables", N_("More tables"))
    TALES = ("tales", N_("Stories"))
    ROUND = ("round", N_("Ten sums"))
    MEMORY = ("memory", N_("Memory"))
    DICE = ("dice", N_("Dice game"))
    VILLAGE = ("village", N_("My village"))
    SHOP = ("shop", N_("Shop"))
    WALLS = ("walls", N_("What I know"))
    TOGETHER = ("together", N_("Big table"))
    FRIENDS = ("friends", N_("With friends"))
    ASSIGNED = ("guide", N_("Your task"))
    HOME = ("home", N_("Home"))
    BYE = ("door", N_("Bye!"))

    @property
    def item(self) -> Item["MenuEntry"]:
        picture, label = self.value
        return Item(self, icon(picture), _(label))


# By name, so that a screen loads only the scripts that it runs.
SCRIPTS = {
    Activity.TEN_PIGS: "trainer.ui.table.script:play_cards",
    Activity.THREE_PIGS: "trainer.ui.dice.script:play_dice",
    Activity.LESSON: "trainer.ui.lessons.lesson:play_lesson",
    Activity.MEMORY: "trainer.ui.lessons.memory:play_memory",
    Activity.PUZZLES: "trainer.ui.lessons.table_puzzles:play_puzzles",
    Activity.ROUND: "trainer.ui.lessons.round:play_round",
    Activity.CHECK: "trainer.ui.lessons.check:play_check",
    Activity.FRIENDS: "trainer.ui.together.friends:play_with_friends",
    Activity.BOARD: "trainer.ui.together.board_tablet:answer_the_board",
}


def start(context: AppContext, request: Request) -> Script[MenuEntry]:
    """Every script returns what the child wants next."""
    script: Callable[[AppContext, Request], Script[MenuEntry]] = resolve_name(SCRIPTS[request.activity])
    return script(context, request)
