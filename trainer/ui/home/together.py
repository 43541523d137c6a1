"""Setting up a bigger table: friends at the same screen, and any number of rivals."""

from content.words import _
from trainer.games.ten_pigs.rules import MOST_PLAYERS as MOST_AT_CARDS
from trainer.games.three_pigs.game import MOST_PLAYERS as MOST_AT_DICE
from trainer.practice.dice_offer import dice_are_open
from trainer.store.learners import Learner
from trainer.ui.dice.script import play_dice
from trainer.ui.home.children import Other, pick_child
from trainer.ui.stage.menus import Item, menu
from trainer.ui.stage.pictures import numerals
from trainer.ui.stage.sittings import saving
from trainer.ui.stage.steps import Done, Script
from trainer.ui.stage.visit import Visit
from trainer.ui.table.script import play_cards
from trainer.ui.things import Thing


def play_together(visit: Visit, child: Learner) -> Script[Thing]:
    game = yield from _pick_game(visit, child)
    if game is Thing.HOME:
        return Thing.HOME
    most = MOST_AT_DICE if game is Thing.DICE else MOST_AT_CARDS
    friends = [each for each in (yield from saving(visit.children)) if each.id != child.id]
    seated = [child.id]
    picked: Learner | Other | None = None
    while friends and picked is not Other.GO:
        picked = yield from pick_child(
            friends, _("Who plays with you?"), Other.GO, ticked=seated, start_at=picked and Other.GO
        )
        if picked is Other.BACK:
            return Thing.HOME
        if isinstance(picked, Learner):
            seated = [each for each in seated if each != picked.id] if picked.id in seated else [*seated, picked.id]
            del seated[most:]
    counts = range(len(seated) == 1, most - len(seated) + 1)
    items = [Item[int | None](count, numerals(count), "", speech=str(count), digit=count) for count in counts]
    rivals = yield from menu(_("Big table"), _("How many rivals?"), items, on_escape=Done(None))
    if rivals is None:
        return Thing.HOME
    if game is Thing.DICE:
        return (yield from play_dice(visit, seated, rivals, for_stars=True))
    return (yield from play_cards(visit, seated, rivals))


def _pick_game(visit: Visit, child: Learner) -> Script[Thing]:
    if not (yield from saving(lambda: dice_are_open(visit.room.pupil(child.id), with_friends=True))):
        return Thing.CARDS
    items = [Thing.CARDS.item, Thing.DICE.item]
    return (yield from menu(_("Big table"), _("Which game?"), items, on_escape=Done(Thing.HOME)))
