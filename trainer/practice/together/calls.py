"""Which game wants a child's tablet just now."""

from lessons.answers import Activity
from trainer.practice.learner import LearnerState
from trainer.practice.sitting import Request, Services, out_of_time
from trainer.practice.together.board import BoardGame
from trainer.practice.together.friends import FriendsGame
from trainer.practice.together.shared import Presence


def open_board(services: Services, class_id: str) -> BoardGame | None:
    board_id = _board_under_way(services, class_id)
    saved = services.store.sittings.get(board_id) if board_id else None
    return board if saved and not (board := BoardGame(services, saved)).state.paused else None


def call_for(services: Services, class_id: str, learner: LearnerState, at: str | None = None) -> Request | None:
    """`at` is the id of the sitting that the tablet shows, which does not call it again.

    The class's game comes before a table of friends. Neither calls a child who has left it on purpose.
    """
    if at and at == _board_under_way(services, class_id):
        return None
    if (board := open_board(services, class_id)) and board.calls(learner.id):
        request = board.request(learner.id)
    elif (table := FriendsGame.latest_of(services, class_id, learner.id)) and table.side.presence is not Presence.LEFT:
        request = table.request(learner.id)
    else:
        return None
    is_allowed = request.activity is Activity.BOARD or learner.settings().friends
    return request if request.topic != at and is_allowed and not out_of_time(learner, services.now()) else None


def _board_under_way(services: Services, class_id: str) -> str | None:
    """One that nobody stopped, as when its computer was switched off, is forgotten after a while."""
    games = reversed(services.store.sittings.shared_lately(services.now()))
    latest = next((each for each in games if (each.activity, each.class_id) == (Activity.BOARD, class_id)), None)
    return latest.id if latest and not latest.finished else None
