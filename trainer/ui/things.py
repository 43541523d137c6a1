"""The things that a child can do, and which of them to offer next."""

from enum import Enum

from content.words import N_, _
from trainer.practice.assignments import current_assignment
from trainer.practice.dice_offer import dice_are_due
from trainer.ui.stage.menus import Item
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.visit import Visit


class Thing(Enum):
    """Each with its icon and label. `home/menu.py` holds the script that each one starts."""

    CARDS = ("cards", N_("10 Pigs"))
    TALES = ("tales", N_("Fairy tales"))
    ROUND = ("round", N_("Ten sums"))
    MEMORY = ("memory", N_("Memory"))
    DICE = ("dice", N_("Dice game"))
    VILLAGE = ("village", N_("My village"))
    TOGETHER = ("together", N_("Big table"))
    ASSIGNED = ("guide", N_("Your task"))
    HOME = ("home", N_("Home"))

    @property
    def item(self) -> Item["Thing"]:
        picture, label = self.value
        return Item(self, icon(picture), _(label))


def next_thing(visit: Visit) -> Thing:
    """What to highlight for the child whose turn it is to choose."""
    # Loaded only now, so that the first screen comes quickly.
    from trainer.practice.lesson import review_is_due

    if pupil := visit.pupil:
        assignment = current_assignment(pupil.store, pupil.id)
        if assignment and not assignment.finished:
            return Thing.ASSIGNED
        if dice_are_due(pupil):
            return Thing.DICE
        if review_is_due(pupil, visit.room.now()):
            return Thing.TALES
    return Thing.CARDS
