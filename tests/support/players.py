"""A child who plays every kind of sitting without a screen, and what a store holds afterwards."""

from content.stations import all_lessons
from content.tables import tables
from content.tales import tales
from lessons.course import Puzzle
from trainer.practice.assignments import assignments_of
from trainer.practice.cards.sitting import CardGame
from trainer.practice.check import Check
from trainer.practice.dice.sitting import DiceGame
from trainer.practice.lesson import Lesson
from trainer.practice.memory import Memory
from trainer.practice.round import Round
from trainer.practice.sitting import Reply
from trainer.practice.standing import place
from trainer.practice.table_puzzles import TablePuzzles

OPENERS = {
    "ten-pigs": lambda services, child: CardGame.open(services, [child]),
    "three-pigs": lambda services, child: DiceGame.open(services, [child]),
    "lesson": lambda services, child: Lesson.open(services, child, next(iter(tales()))),
    "memory": Memory.open,
    "round": Round.open,
}
# With every table, every lesson and the check-up.
EVERY_OPENER = {
    **OPENERS,
    **{each: lambda services, child, table=each: CardGame.open(services, [child], table=table) for each in tables()},
    **{each: lambda services, child, lesson=each: Lesson.open(services, child, lesson) for each in all_lessons()},
    "check": Check.open,
    "puzzles": TablePuzzles.open,
}


def newest_task(store, learner_id):
    return next(reversed(assignments_of(store, learner_id)), None)


def take_step(sitting, miss=False):
    if asked := sitting.asking:
        sitting.answer(Reply(asked.question.expected + miss, 2.5))
    elif isinstance(sitting, CardGame):
        sitting.play(sitting.rivals_move())
    elif isinstance(sitting, DiceGame):
        sitting.reckon() if sitting.game.finished else sitting.play(sitting.suggestion())
    elif isinstance(sitting, Memory):
        sitting.turn(sitting.spread.suggested)
    elif isinstance(sitting, TablePuzzles):
        sitting.go_on()
    elif isinstance(task := sitting.task, Puzzle):
        sitting.try_card(task, task.right)
    elif steps := sitting.key_steps:
        sitting.decide(steps[0].expected + (miss and not task.tried))
    else:
        sitting.go_on()


def until_asked(sitting, seat=None):
    while not (sitting.asking and seat in (None, sitting.asking.seat)):
        take_step(sitting)
    return sitting


def answer(sitting, questions):
    for _ in range(questions):
        take_step(until_asked(sitting))
    return sitting


def finish(sitting):
    for _ in range(2000):
        if sitting.finished:
            return sitting
        take_step(sitting)
    raise AssertionError("the sitting never ends")


def contents(store):
    """Everything about the children. A sitting goes by its trail, since a branch may have another id in each store."""
    rows = store.database.rows
    columns = "trail, activity, topic, state, finished, seat, learner_id"
    seated = f"SELECT {columns} FROM sittings LEFT JOIN seats ON id = sitting_id"
    tables = {table: rows(f"SELECT * FROM {table}") for table in ("learners", "departed", "answers", "events")}
    tables["settings"] = rows("SELECT scope, owner, key, value, changed, received FROM settings")
    return {table: sorted(found, key=repr) for table, found in {**tables, "sittings": rows(seated)}.items()}


def answer_ids(store, child):
    return [each.id for each in store.answers.of(child.id)]


def led_over_ten(services, child):
    place(services.store, [child], "teens", services.now())
