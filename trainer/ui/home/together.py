"""Setting up a game: at which table, with which friends at the same screen, and against how many rivals."""

from content.i18n import _
from content.limits import LARGEST_FACT
from content.sprites import sprite
from content.tables import PRINTED, Table, tables
from lessons.answers import Activity
from trainer.games.ten_pigs.rules import MOST_PLAYERS as MOST_AT_CARDS
from trainer.games.three_pigs.game import MOST_PLAYERS as MOST_AT_DICE
from trainer.practice.rewards import dice_are_open
from trainer.practice.sitting import Request
from trainer.store.learners import Learner
from trainer.ui.activities import MenuEntry, start
from trainer.ui.home.children import Other, pick_child
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import Item, menu
from trainer.ui.stage.pictures import numerals, plaque, side_by_side
from trainer.ui.stage.steps import Done, Script
from trainer.ui.table.view import sign

# Picked in place of a table. No file can have this name.
TO_100 = "/"


def play_together(context: AppContext, child: Learner) -> Script[MenuEntry]:
    game = yield from _pick_game(context, child)
    if game is MenuEntry.HOME:
        return MenuEntry.HOME
    most = MOST_AT_DICE if game is MenuEntry.DICE else MOST_AT_CARDS
    friends = [each for each in (yield from retrying(context.children)) if each.id != child.id]
    seated = [child.id]
    picked: Learner | Other | None = None
    while friends and picked is not Other.GO:
        picked = yield from pick_child(
            friends, _("Who plays with you?"), Other.GO, ticked=seated, start_at=picked and Other.GO
        )
        if picked is Other.BACK:
            return MenuEntry.HOME
        if isinstance(picked, Learner):
            seated = [each for each in seated if each != picked.id] if picked.id in seated else [*seated, picked.id]
            del seated[most:]
    counts = range(len(seated) == 1, most - len(seated) + 1)
    items = [Item[int | None](count, numerals(count), "", speech=str(count), digit=count) for count in counts]
    rivals = yield from menu(_("Big table"), _("How many rivals?"), items, on_escape=Done(None))
    if rivals is None:
        return MenuEntry.HOME
    topic = "" if game is MenuEntry.DICE else (yield from _pick_table())
    if isinstance(topic, MenuEntry):
        return topic
    activity = Activity.THREE_PIGS if game is MenuEntry.DICE else Activity.TEN_PIGS
    return (yield from start(context, Request(activity, tuple(seated), topic, rivals)))


def play_at_a_table(context: AppContext, child: Learner) -> Script[MenuEntry]:
    """Alone against one rival, unless the child wants the big table."""
    picked = yield from _pick_table(MenuEntry.TOGETHER)
    if isinstance(picked, MenuEntry):
        return picked
    return (yield from start(context, Request(Activity.TEN_PIGS, (child.id,), picked)))


def _pick_table(*others: MenuEntry) -> Script[str | MenuEntry]:
    """Gives a table's id. Those to 100 are on a page of their own, behind one tile."""
    small = [_table_item(table) for table in tables().values() if table.largest <= LARGEST_FACT]
    large = [_table_item(table) for table in tables().values() if table.largest > LARGEST_FACT]
    bundles = side_by_side(*[sprite("tables/bundle")] * 3)
    items = [*small, Item[str | MenuEntry](TO_100, bundles, _("Up to 100"))]
    items += [Item(*entry.item) for entry in others]
    while True:
        title, asking = _("10 Pigs"), _("Which table?")
        picked = yield from menu(title, asking, items, list(tables()).index(PRINTED), Done(MenuEntry.HOME))
        if picked == TO_100:
            picked = yield from menu(title, asking, large, on_escape=Done(TO_100))
        if picked != TO_100:
            return picked


def _table_item(table: Table) -> Item[str | MenuEntry]:
    return Item(table.id, plaque(20, 16, table.felt, sign(table, with_start=True)), _(table.title))


def _pick_game(context: AppContext, child: Learner) -> Script[MenuEntry]:
    if not (yield from retrying(lambda: dice_are_open(context.services.learner(child.id), with_friends=True))):
        return MenuEntry.CARDS
    items = [MenuEntry.CARDS.item, MenuEntry.DICE.item]
    return (yield from menu(_("Big table"), _("Which game?"), items, on_escape=Done(MenuEntry.HOME)))
