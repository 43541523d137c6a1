"""The app's whole course: children come, play and go."""

from collections.abc import Callable

from content.i18n import _, language
from trainer.practice.computer import takes_newcomers
from trainer.practice.learner import LearnerState
from trainer.store.errors import StoreUnavailable, WriteConflict
from trainer.store.learners import Learner
from trainer.ui.activities import MenuEntry
from trainer.ui.home.children import Other, pick_child
from trainer.ui.home.newcomer import is_this_you, newcomer
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import TimeUp, calm_note, goodbye, retrying
from trainer.ui.stage.menus import Item, menu
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Done, Escaped, GrownUps, LeftAlone, Script

Start = Callable[[AppContext], Script[MenuEntry]]
StartingPoint = tuple[Learner, Start]


def home(context: AppContext, opening: StartingPoint | None = None) -> Script[None]:
    """`opening` is a child and what they go straight to, before any menu."""
    staying = True
    while staying:
        try:
            try:
                first, opening = opening, None
                yield from grown_ups_scripts(context)
                staying = yield from _spend_time(context, *first) if first else _welcome(context)
            except TimeUp:
                yield from goodbye()
            except StoreUnavailable as trouble:
                yield from calm_note(trouble)
        except (Escaped, LeftAlone, WriteConflict):
            # WriteConflict here means that a grown-up removed or merged the child meanwhile.
            continue


def grown_ups_scripts(context: AppContext) -> Script[None]:
    """What the corner has put on the stage, which may lead to the corner again."""
    while script := context.next_script:
        context.next_script = None
        yield from script()


def _spend_time(context: AppContext, child: Learner, first: MenuEntry | Start) -> Script[bool]:
    """One thing after another, until the child says goodbye."""
    learner, chosen = context.services.learner(child.id), first
    while chosen is not MenuEntry.BYE:
        try:
            yield from retrying(lambda: context.turn_to(learner))
            script = _open(context, learner, chosen) if isinstance(chosen, MenuEntry) else chosen(context)
            chosen = yield from _on_call(context, learner, script) if context.served else script
        except Escaped:
            chosen = MenuEntry.HOME  # as during a closing screen's confetti, which has no way back of its own
    return True


def _welcome(context: AppContext) -> Script[bool]:
    """One child's stay. False when it is time to close the app."""
    children, last_tile, _language = shown = _first_screen(context)

    def is_outdated() -> bool:
        try:
            return _first_screen(context) != shown
        except StoreUnavailable:
            return False

    sentence = _("Who is playing?") if children or last_tile else _("Nobody is here yet. Ask a grown-up to add you!")
    picked = yield from pick_child(children, sentence, last_tile, grown_ups=True, is_outdated=is_outdated)
    if picked is Other.BACK:
        return context.served or context.platform.in_browser or (yield from _stay())
    if picked is Other.GROWN_UPS:
        yield from GrownUps()
    elif picked is Other.NEW and (child := (yield from newcomer(context))):
        yield from _spend_time(context, child, MenuEntry.TODAY)
    elif isinstance(picked, Learner) and (not context.served or (yield from is_this_you(picked, children))):
        yield from _spend_time(context, picked, MenuEntry.HOME)
    return True


def _first_screen(context: AppContext) -> tuple[list[Learner], Other | None, str]:
    """All that it shows, which a grown-up may change from elsewhere: the children, the last tile and the language."""
    context.turn_to(None)
    last_tile = Other.NEW if not context.served and takes_newcomers(context.services.store) else None
    return context.children(), last_tile, language()


def _open(context: AppContext, learner: LearnerState, entry: MenuEntry) -> Script[MenuEntry]:
    # The games are loaded only now, so that the first screen comes quickly.
    from trainer.ui.home.menu import open_entry

    return open_entry(context, learner, entry)


def _on_call(context: AppContext, learner: LearnerState, script: Script[MenuEntry]) -> Script[MenuEntry]:
    from trainer.ui.together.calls import on_call

    return on_call(context, learner, script)


def _stay() -> Script[bool]:
    items = [Item(True, icon("go"), _("Keep playing")), Item(False, icon("door"), _("Leave"))]
    return (yield from menu(_("10 Pigs"), _("Leave the game?"), items, on_escape=Done(True)))
