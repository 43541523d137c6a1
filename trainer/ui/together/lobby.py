"""Where classmates find each other by their pigs."""

from functools import partial

from content.i18n import _
from trainer.games.ten_pigs.rules import MOST_PLAYERS
from trainer.practice.learner import LearnerState
from trainer.practice.sitting import out_of_time
from trainer.practice.together.calls import open_board
from trainer.practice.together.friends import FriendsGame, sit_down
from trainer.store.learners import Learner
from trainer.ui.activities import MenuEntry, start
from trainer.ui.home.children import Other, pick_child
from trainer.ui.players import own_pig
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import TimeUp, retrying
from trainer.ui.stage.menus import in_a_row, note_picture
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Script
from trainer.ui.together.tablet import Watch


def has_classmates(context: AppContext, learner: LearnerState) -> bool:
    """Whether the menu offers them. It is also the way back to the class's game."""
    if context.served_class_id is None:
        return False
    return learner.settings().friends or open_board(context.services, context.served_class_id) is not None


def find_friends(context: AppContext, learner: LearnerState) -> Script[MenuEntry]:
    """A child who has left a game that goes on is taken back to it."""
    services, class_id = context.services, context.served_class_id or ""
    if (yield from retrying(lambda: out_of_time(learner, services.now()))):
        raise TimeUp
    if board := (yield from retrying(lambda: open_board(services, class_id))):
        return (yield from start(context, board.request(learner.id)))
    table = yield from retrying(lambda: FriendsGame.latest_of(services, class_id, learner.id))
    if table and table.has_company:
        return (yield from start(context, table.request(learner.id)))
    try:
        with services.room.waiting.listing(class_id, learner.id):
            services.room.ring_class(class_id)
            yield from _wait_for_a_table(context, learner, class_id)
    finally:
        services.room.ring_class(class_id)
    return MenuEntry.HOME


def _wait_for_a_table(context: AppContext, learner: LearnerState, class_id: str) -> Script[None]:
    """Until the child goes back. Once somebody starts, it is the game that calls this tablet."""
    room, picked_ids = context.services.room, list[str]()
    while (yield from retrying(learner.settings)).friends:
        waiting = room.waiting[class_id]
        classmates = {each.id: each for each in (yield from retrying(context.children)) if each.id != learner.id}
        friends = [classmates[each] for each in dict.fromkeys(waiting) if each in classmates]
        picked_ids = [each.id for each in friends if each.id in picked_ids]

        def is_outdated(shown: list[str] = waiting) -> bool:
            return room.waiting[class_id] != shown

        if not friends:
            words = _("Wait for a friend. Their pig will come here.")
            picture = in_a_row((yield from retrying(partial(own_pig, learner))), icon("wait"), icon("together"))
            yield from Watch(note_picture(_("With friends"), picture, words), words, is_outdated)
            continue
        words = _("Press Start to play with them.") if picked_ids else _("Tap your friends' pigs, or start with all.")
        picked = yield from pick_child(
            friends, words, Other.START, ticked=picked_ids, start_at=Other.START, is_outdated=is_outdated
        )
        if picked is Other.BACK:
            return
        if picked is Other.START:
            table = [learner.id, *(picked_ids or (each.id for each in friends))]
            yield from retrying(partial(sit_down, context.services, class_id, table))
        elif isinstance(picked, Learner) and picked.id in picked_ids:
            picked_ids.remove(picked.id)
        elif isinstance(picked, Learner) and len(picked_ids) < MOST_PLAYERS - 1:
            picked_ids.append(picked.id)
