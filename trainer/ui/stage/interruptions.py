"""What may come between two steps: a pause, a rule's first showing, a second window, a busy store, the day's end."""

from collections.abc import Callable
from typing import Any, TypeVar

from content.i18n import _
from trainer.practice.sitting import Sitting, out_of_time
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.ui import colours
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.menus import Item, menu, note, note_picture
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Done, Escaped, Overtaken, Script, Step, Wait

T = TypeVar("T")

RETRY_SECONDS = 1.0


class TimeUp(Exception):
    """Today's minutes are used up."""


def retrying(action: Callable[[], T]) -> Script[T]:
    """Do something with the store, trying again behind a calm note for as long as it is unavailable."""
    while True:
        try:
            return action()
        except StoreUnavailable as trouble:
            yield from calm_note(trouble)


def until(context: AppContext, has_happened: Callable[[], bool], script: Script[T]) -> Script[T | None]:
    """Cuts the script short, with None, once something has happened outside. That is asked at every `look_again`."""
    context.lookouts.append(has_happened)
    try:
        return (yield from script)
    except Overtaken as overtaken:
        if overtaken.args[0] is not has_happened:
            raise
        return None
    finally:
        context.lookouts.remove(has_happened)


def calm_note(trouble: StoreUnavailable) -> Wait:
    words = _("One moment! The pigs are tidying up. Nothing is lost.")

    def draw(canvas: Canvas) -> None:
        note_picture(_("One moment"), icon("wait"), words)(canvas)
        canvas.sentence(Box(2, 18, WIDTH - 4, 4), _("For grown-ups: {cause}").format(cause=trouble), colours.MUTED)

    return Wait(draw, RETRY_SECONDS, words)


def sit(context: AppContext, sitting: Sitting[Any], play: Callable[[], Script[object]]) -> Script[bool]:
    """Run `play`, which must be able to start from any saved state. False when the child left before the end."""
    context.sit_at(sitting.saved.id)
    finished = yield from _see_through(context, sitting, play)
    context.sit_at(None)
    return finished


def _see_through(context: AppContext, sitting: Sitting[Any], play: Callable[[], Script[object]]) -> Script[bool]:
    # A new round opens with its first question, which the child has not seen before.
    seen = not sitting.is_new
    while True:
        context.interrupted, seen = seen and sitting.asking is not None, True
        try:
            try:
                check_time(sitting)
                context.turn_to(sitting.host)
                yield from play()
                return True
            except WriteConflict:
                yield from retrying(sitting.reload)
            except StoreUnavailable as trouble:
                yield from calm_note(trouble)
        except Escaped:
            if not (yield from _pause()):
                return False


def check_time(sitting: Sitting[Any]) -> None:
    if not sitting.finished and any(
        out_of_time(learner, sitting.services.now()) for learner in sitting.learners.values()
    ):
        raise TimeUp


def goodbye() -> Script[None]:
    yield from note(_("Good night"), icon("moon"), _("That's all for today. Everything is saved. See you tomorrow!"))


def _pause() -> Script[bool]:
    items = [Item(True, icon("go"), _("Keep playing")), Item(False, icon("home"), _("Home"))]
    return (yield from menu(_("Pause"), _("Everything is saved."), items, on_escape=Done(True)))


def show_once(sitting: Sitting[Any], rule: str, explanation: Callable[[], Step[None]]) -> Script[None]:
    """Show the explanation if any child at the table has not seen it."""
    if sitting.new_to(rule):
        yield from explanation()
        yield from retrying(lambda: sitting.rule_shown(rule))
