"""What a child's tablet does in either shared game: come and go, answer, and wait."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from lessons.help import Asking
from trainer.practice.together.shared import SharedGame
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, sit, until
from trainer.ui.stage.question import answer
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Disconnected, Done, Picture, Script, Step

T = TypeVar("T")

# Others' steps come by a ring. This is for what rings nobody, such as a child's removal or the end of a wait.
LOOK_SECONDS = 1.0


class Watch(Step[bool]):
    """Nothing to press: it is the others who end it, or `is_over`."""

    look_every = LOOK_SECONDS

    def __init__(self, picture: Picture, speech: str, is_over: Callable[[], bool] = bool) -> None:
        self._picture, self.speech, self._is_over = picture, speech, is_over

    def draw(self, canvas: Canvas) -> None:
        self._picture(canvas)

    def what_to_do(self) -> tuple[str, Sequence[str]]:
        return "", ()

    def look_again(self) -> Done[bool] | None:
        return Done(True) if self._is_over() else None


def take_part(context: AppContext, game: SharedGame[Any], play: Callable[[], Script[object]]) -> Script[bool]:
    """As `sit`, while the other screens know that this child is here."""
    try:
        with context.services.room.tablets.listing(game.saved.id, context.platform.ring):
            yield from retrying(game.arrive)
            stayed = yield from sit(context, game, play)
    except Disconnected:
        _if_possible(game.lose_connection)
        raise
    except Exception:
        _if_possible(game.leave)
        raise
    # A child who was sent away by the game itself may be called to it again.
    _if_possible(game.lose_connection if stayed else game.leave)
    return stayed


def _if_possible(step: Callable[[], None]) -> None:
    """Without it the others only wait a little longer."""
    with suppress(StoreUnavailable, WriteConflict):
        step()


def unless(
    context: AppContext, game: SharedGame[Any], has_changed: Callable[[], object], script: Script[T] | Step[T]
) -> Script[T | None]:
    """As `until`, with the game read afresh before each look."""

    def look() -> bool:
        game.reload()
        return bool(has_changed())

    return until(context, look, iter(script))


def answer_in_time(context: AppContext, game: SharedGame[Any], scene: Scene) -> Script[Asking | None]:
    """None if the stack was revealed first. What the child had typed by then is not logged."""
    stage = game.stage

    def is_cut_short() -> bool:
        return game.stage != stage or game.asking is None or game.state.paused

    return unless(context, game, is_cut_short, answer(context, game, scene))
