"""When a child may play dice. Kept apart from the game itself, which the first screens do not load."""

from lessons.answers import Activity
from trainer.practice.pupil import Pupil


def dice_are_open(pupil: Pupil, with_friends: bool = False) -> bool:
    """The child can pay for a game, or has one to go on with."""
    return pupil.can_play_dice() or _has_game_under_way(pupil, with_friends)


def dice_are_due(pupil: Pupil) -> bool:
    """A game that was earned is the next thing. One that is always free must not crowd out practice."""
    return pupil.settings().reward == "earned" and dice_are_open(pupil)


def _has_game_under_way(pupil: Pupil, with_friends: bool) -> bool:
    return pupil.settings().reward != "off" and any(
        saved.activity == Activity.THREE_PIGS and (with_friends or len(saved.seats) == 1)
        for saved in pupil.store.sittings.unfinished(pupil.id)
    )
