"""One child's menu, and the script that each of its entries starts."""

from content.i18n import _
from content.sprites import Sprite
from lessons.answers import Activity
from trainer.practice import plan, shop
from trainer.practice.dice.village import houses_of
from trainer.practice.learner import LearnerState
from trainer.practice.rewards import dice_are_open
from trainer.practice.sitting import Request
from trainer.ui.activities import MenuEntry, start
from trainer.ui.dice.green import Gate, visit_village
from trainer.ui.home.today import play_today
from trainer.ui.home.together import play_at_a_table, play_together
from trainer.ui.home.walls import visit_walls
from trainer.ui.lessons.map import visit_map
from trainer.ui.names import ROOMY, calling_name
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import MOST_TILES, Item, menu
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Done, Script
from trainer.ui.together.lobby import find_friends, has_classmates

ACTIVITIES = {
    MenuEntry.CARDS: Activity.TEN_PIGS,
    MenuEntry.DICE: Activity.THREE_PIGS,
    MenuEntry.MEMORY: Activity.MEMORY,
    MenuEntry.ROUND: Activity.ROUND,
}
SCRIPTS = {
    MenuEntry.TODAY: play_today,
    MenuEntry.TALES: visit_map,
    MenuEntry.WALLS: visit_walls,
    MenuEntry.FRIENDS: find_friends,
}


def open_entry(context: AppContext, learner: LearnerState, entry: MenuEntry) -> Script[MenuEntry]:
    """Returns what the child wants next."""
    match entry:
        case MenuEntry.HOME:
            items = yield from retrying(lambda: _items(learner, has_classmates(context, learner)))
            name = calling_name(learner.profile.name, ROOMY)
            return (yield from menu(name, _("What shall we do?"), items, on_escape=Done(MenuEntry.BYE)))
        case MenuEntry.BYE:
            return entry
        case _ if entry in SCRIPTS:
            return (yield from SCRIPTS[entry](context, learner))
        case MenuEntry.VILLAGE | MenuEntry.SHOP:
            return (yield from visit_village(context, learner, Gate.SHOP if entry is MenuEntry.SHOP else None))
        case MenuEntry.TABLES:
            return (yield from play_at_a_table(context, learner.profile))
        case MenuEntry.TOGETHER:
            return (yield from play_together(context, learner.profile))
        case MenuEntry.ASSIGNED:
            request = yield from retrying(lambda: plan.assigned(learner))
        case _:
            request = Request(ACTIVITIES[entry], (learner.id,))
    return (yield from start(context, request)) if request else MenuEntry.HOME


def _items(learner: LearnerState, with_classmates: bool) -> list[Item[MenuEntry]]:
    entries = [MenuEntry.TODAY, MenuEntry.CARDS, MenuEntry.TABLES, MenuEntry.TALES, MenuEntry.ROUND, MenuEntry.WALLS]
    if with_classmates:
        entries.insert(entries.index(MenuEntry.CARDS) + 1, MenuEntry.FRIENDS)
    items = [entry.item for entry in entries]
    if rewarded := learner.settings().reward != "off":
        dice = MenuEntry.DICE.item
        items.append(dice if dice_are_open(learner) else dice._replace(picture=_locked(dice.picture)))
    # A village that has been built stays open when the reward is switched off.
    if rewarded or houses_of(learner.store, learner.id) or shop.owned(learner):
        items.append(MenuEntry.VILLAGE.item)
    # Where the menu is full, Escape is the way out.
    return [*items, MenuEntry.BYE.item][: MOST_TILES + 2 * with_classmates]


def _locked(picture: Sprite) -> Sprite:
    lock = icon("lock")
    return picture.paste(lock, picture.width - lock.width, picture.height - lock.height)
