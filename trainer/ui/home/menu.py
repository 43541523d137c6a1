"""One child's menu, and the script that each of its things starts."""

from collections.abc import Callable

from content.sprites import Sprite
from content.words import _
from trainer.practice.dice_offer import dice_are_open
from trainer.practice.pupil import Pupil
from trainer.practice.village import houses_of
from trainer.store.learners import Learner
from trainer.ui.dice.script import play_dice
from trainer.ui.dice.village import visit_village
from trainer.ui.home.together import play_together
from trainer.ui.lessons.assigned import do_assignment
from trainer.ui.lessons.map import explore_tales
from trainer.ui.lessons.memory import play_memory
from trainer.ui.lessons.round import play_round
from trainer.ui.players import calling_name
from trainer.ui.stage.menus import Item, menu
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.sittings import saving
from trainer.ui.stage.steps import Done, Script
from trainer.ui.stage.visit import Visit
from trainer.ui.table.script import play_cards
from trainer.ui.things import Thing, next_thing

LEARNING: dict[Thing, Callable[[Visit, str], Script[Thing]]] = {
    Thing.TALES: explore_tales,
    Thing.MEMORY: play_memory,
    Thing.ROUND: play_round,
    Thing.ASSIGNED: do_assignment,
}


def spend_time(visit: Visit, child: Learner, wish: Thing | None = Thing.HOME) -> Script[None]:
    """One thing after another, until the child leaves the menu."""
    pupil = yield from saving(lambda: visit.room.pupil(child.id))
    while wish:
        yield from saving(lambda: visit.turn_to(pupil))
        wish = yield from _choose(visit, pupil) if wish is Thing.HOME else start(visit, child, wish)


def _choose(visit: Visit, pupil: Pupil) -> Script[Thing | None]:
    suggested = yield from saving(lambda: next_thing(visit))
    things = [Thing.CARDS, Thing.TALES, Thing.ROUND, *(yield from saving(lambda: _rewards(pupil))), Thing.TOGETHER]
    if suggested not in things:
        things.insert(0, suggested)
    items = [Item[Thing | None](*thing.item) for thing in things]
    if Thing.DICE in things and not (yield from saving(lambda: dice_are_open(pupil))):
        items[things.index(Thing.DICE)] = Item(Thing.DICE, _locked(Thing.DICE.item.picture), Thing.DICE.item.label)
    if len(items) < 8:
        items.append(Item(None, icon("door"), _("Bye!")))
    sentence = _("What shall we do?")
    return (yield from menu(calling_name(pupil.learner.name, 40), sentence, items, things.index(suggested), Done(None)))


def _rewards(pupil: Pupil) -> list[Thing]:
    """A village that has been built stays open when the reward is switched off."""
    if pupil.settings().reward != "off":
        return [Thing.DICE, Thing.VILLAGE]
    return [Thing.VILLAGE] if houses_of(pupil.store, pupil.id) else []


def _locked(picture: Sprite) -> Sprite:
    lock = icon("lock")
    return picture.paste(lock, picture.width - lock.width, picture.height - lock.height)


def start(visit: Visit, child: Learner, thing: Thing) -> Script[Thing]:
    if thing in LEARNING:
        return LEARNING[thing](visit, child.id)
    if thing is Thing.DICE:
        return play_dice(visit, [child.id], for_stars=True)
    if thing is Thing.VILLAGE:
        return visit_village(visit, child)
    if thing is Thing.TOGETHER:
        return play_together(visit, child)
    return play_cards(visit, [child.id])
