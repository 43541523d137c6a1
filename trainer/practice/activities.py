"""The one table from an activity to its sitting, and what is asked of a saved sitting of any kind."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any

from content.errors import Refusal
from lessons.answers import Activity
from trainer.practice.sitting import Services, Sitting
from trainer.store.sittings import SavedSitting

# By name, so that the first screen does not wait for every game to load.
SITTINGS = {
    Activity.TEN_PIGS: "trainer.practice.cards.sitting:CardGame",
    Activity.THREE_PIGS: "trainer.practice.dice.sitting:DiceGame",
    Activity.LESSON: "trainer.practice.lesson:Lesson",
    Activity.MEMORY: "trainer.practice.memory:Memory",
    Activity.PUZZLES: "trainer.practice.table_puzzles:TablePuzzles",
    Activity.ROUND: "trainer.practice.round:Round",
    Activity.CHECK: "trainer.practice.check:Check",
    Activity.FRIENDS: "trainer.practice.together.friends:FriendsGame",
    Activity.BOARD: "trainer.practice.together.board:BoardGame",
}


def load(services: Services, saved: SavedSitting) -> Sitting[Any]:
    return _kind_of(saved.activity)(services, saved)


def may_be_opened(saved: SavedSitting) -> bool:
    """Any other sitting is only counted and listed. The class's screen shows its last game even when that is over."""
    return not saved.finished or saved.activity == Activity.BOARD


def is_readable(saved: SavedSitting) -> bool:
    """Whether its state has the right fields and types. A game's moves may still break the rules."""
    try:
        _kind_of(saved.activity).state_type.model_validate_json(saved.state)
    except (Refusal, ValueError, LookupError):
        return False
    return True


def load_if_playable(services: Services, saved: SavedSitting) -> Sitting[Any] | None:
    """Replays a game from its first move, which takes far longer than `is_readable`."""
    try:
        sitting = load(services, saved)
        return sitting if sitting.is_sound() else None
    except (Refusal, ValueError, LookupError):
        return None


def is_playable(services: Services, saved: SavedSitting) -> bool:
    return load_if_playable(services, saved) is not None


def without_others(sittings: Iterable[SavedSitting], children: Collection[str]) -> Iterator[SavedSitting]:
    """Of a game shared with another child, only the moves travel, and only once it is over.

    Until then it belongs at the table where both can go on with it.
    """
    for saved in sittings:
        seats = {seat: child for seat, child in saved.seats.items() if child in children}
        if seats == saved.seats:
            yield saved
        elif saved.finished:
            state_type = _kind_of(saved.activity).state_type
            needed = {name for name, field in state_type.model_fields.items() if field.is_required()}
            state = state_type.model_validate_json(saved.state).model_dump_json(include=needed)
            yield saved._replace(seats=seats, state=state)


@lru_cache
def _kind_of(activity: str) -> type[Sitting[Any]]:
    kind: type[Sitting[Any]] = resolve_name(SITTINGS[Activity(activity)])
    return kind
