"""Games and lessons in a backup: what a family may take of them, and whether one that arrives can be played."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from content.errors import Refusal
from content.ranges import PRACTISABLE
from content.tales import tales
from lessons.questions import TEN, Count, Question, RuleTurn, Sum, read_sum
from lessons.tasks import Bridge, Fill, Puzzle, Read, Solve, Task
from trainer.games.ten_pigs.rivals import RIVALS
from trainer.practice.card_game import CardGame
from trainer.practice.dice_game import DiceGame
from trainer.practice.lesson import Lesson
from trainer.practice.memory import Memory
from trainer.practice.round import Round
from trainer.practice.sitting import Room, Sitting
from trainer.store.sittings import SavedSitting

KINDS: dict[str, type[Sitting[Any]]] = {kind.activity: kind for kind in (CardGame, DiceGame, Lesson, Memory, Round)}
LARGEST_NUMBER = 200


def without_others(sittings: Iterable[SavedSitting], children: Collection[str]) -> Iterator[SavedSitting]:
    """Of a game shared with another child, only the moves travel, and only once it is over.

    Until then it belongs at the table where both can go on with it.
    """
    for saved in sittings:
        seats = {seat: child for seat, child in saved.seats.items() if child in children}
        if seats == saved.seats:
            yield saved
        elif saved.finished:
            state_type = KINDS[saved.activity].state_type
            needed = {name for name, field in state_type.model_fields.items() if field.is_required()}
            state = state_type.model_validate_json(saved.state).model_dump_json(include=needed)
            yield saved._replace(seats=seats, state=state)


def is_playable(room: Room, saved: SavedSitting) -> bool:
    """Loading replays a game's record by the rules. The rest is what a state's schema alone lets through."""
    try:
        sitting = KINDS[saved.activity](room, saved)
        return _fits_its_kind(sitting) and (sitting.asking is None or _can_be_asked(sitting.asking.question))
    except (Refusal, ValueError, LookupError):
        return False


def _fits_its_kind(sitting: Sitting[Any]) -> bool:
    state = sitting.state
    if not 0 <= state.unlogged_seconds < 3600:
        return False
    if isinstance(sitting, CardGame | DiceGame):
        return _is_game(sitting)
    if sitting.pupils.keys() != {0} or sitting.finished != sitting.saved.finished:
        return False
    if isinstance(sitting, Lesson):
        return _is_lesson(sitting)
    if isinstance(sitting, Memory):
        return _is_memory(sitting)
    return sitting.saved.topic in ("", *PRACTISABLE) and sitting.finished == (sitting.asking is None)


def _is_game(sitting: CardGame | DiceGame) -> bool:
    state = sitting.state
    if max(sitting.pupils) >= state.record.players or state.rival not in RIVALS:
        return False
    if isinstance(sitting, DiceGame):
        return all(steps >= 0 for steps in sitting.state.reckoned.values())
    if move := sitting.state.move:
        sitting.game.check(move)
    return not (move and sitting.asking is None)


def _is_lesson(lesson: Lesson) -> bool:
    # A tale is a file that this computer may not have. Its lesson is then kept, and never offered.
    if lesson.finished or lesson.saved.topic not in tales():
        return not (lesson.finished and lesson.asking)
    task, progress = lesson.task, lesson.progress
    if not isinstance(task, Puzzle | Fill) and isinstance(task, Solve | Bridge) != (lesson.asking is not None):
        return False
    return progress.faded >= 0 and all(_is_task(each, len(lesson.tale.pages)) for each in progress.tasks)


def _is_task(task: Task, pages: int) -> bool:
    match task:
        case Read():
            return 0 <= task.page < pages
        case Fill():
            return 0 <= task.given < TEN
        case Puzzle():
            return TEN - task.stack in task.hand and all(0 <= card <= TEN for card in (*task.hand, *task.tried))
        case Solve() | Bridge():
            return _can_be_asked(task.question)
    return True


def _is_memory(memory: Memory) -> bool:
    spread = memory.spread
    places = [*spread.found, *([] if spread.turned is None else [spread.turned])]
    found = [spread.cards[place] for place in spread.found]
    return (
        sorted(spread.cards) == sorted(TEN - card for card in spread.cards)
        and all(0 <= card <= TEN for card in spread.cards)
        and len(set(places) & set(range(len(spread.cards)))) == len(places)
        and len(found) % 2 == 0
        and sorted(found) == sorted(TEN - card for card in found)
        and all(spread.cards[first] + spread.cards[second] != TEN for first, second in spread.missed)
        and (memory.asking is None or (spread.turned is not None and memory.asking.question.expected <= TEN))
    )


def _can_be_asked(question: Question) -> bool:
    match question:
        case Sum():
            return read_sum(str(question)) == question and max(question.left, question.result) <= LARGEST_NUMBER
        case RuleTurn():
            return 0 <= question.card <= TEN and 0 <= question.value_before <= LARGEST_NUMBER
        case Count():
            return 0 <= question.expected <= LARGEST_NUMBER and question.things.isprintable() and bool(question.things)
