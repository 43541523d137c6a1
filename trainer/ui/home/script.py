"""The app's whole course: children come, play and go."""

from collections.abc import Callable

from content.words import _
from trainer.store.errors import Overtaken, StoreUnavailable
from trainer.store.learners import Learner
from trainer.ui.home.children import Other, pick_child
from trainer.ui.home.newcomer import is_this_you, newcomer
from trainer.ui.stage.menus import Item, menu
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.sittings import TimeUp, calm_note, goodbye
from trainer.ui.stage.steps import Done, Escaped, Script
from trainer.ui.stage.visit import Visit
from trainer.ui.things import Thing

Opening = tuple[Learner, Callable[[Visit], Script[Thing]]]


def home(visit: Visit, opening: Opening | None = None) -> Script[None]:
    """`opening` is a child and what they go straight to, before any menu."""
    staying = True
    while staying:
        try:
            try:
                first, opening = opening, None
                staying = yield from _open_with(visit, first) if first else _welcome(visit)
            except TimeUp:
                yield from goodbye()
            except StoreUnavailable as trouble:
                yield from calm_note(trouble)
        except (Escaped, Overtaken):
            # Overtaken here means that a grown-up removed or merged the child meanwhile.
            continue


def _open_with(visit: Visit, opening: Opening) -> Script[bool]:
    child, start = opening
    visit.turn_to(visit.room.pupil(child.id))
    yield from _spend_time(visit, child, (yield from start(visit)))
    return True


def _welcome(visit: Visit) -> Script[bool]:
    """One child's stay. False when it is time to close the app."""
    visit.turn_to(None)
    last_tile = None if visit.served else Other.NEW
    picked = yield from pick_child(visit.children(), _("Who is playing?"), last_tile, grown_ups=True)
    if picked is Other.BACK:
        return visit.served or (yield from _stay())
    if picked is Other.GROWN_UPS:
        from trainer.ui.corner.gate import grown_ups_corner

        yield from grown_ups_corner(visit)
    elif picked is Other.NEW and (child := (yield from newcomer(visit))):
        yield from _spend_time(visit, child, Thing.CARDS)
    elif isinstance(picked, Learner) and (not visit.served or (yield from is_this_you(picked))):
        yield from _spend_time(visit, picked, Thing.HOME)
    return True


def _spend_time(visit: Visit, child: Learner, wish: Thing) -> Script[None]:
    # The games are loaded only now, so that the first screen comes quickly.
    from trainer.ui.home.menu import spend_time

    return spend_time(visit, child, wish)


def _stay() -> Script[bool]:
    items = [Item(True, icon("go"), _("Keep playing")), Item(False, icon("door"), _("Leave"))]
    return (yield from menu(_("10 Pigs"), _("Leave the game?"), items, on_escape=Done(True)))
