"""The class against the wolf. The teacher's screen makes every move, and the tablets only answer.

The record has two players, the class and the wolf. The sitting's seats are the children who have joined.
"""

from collections import Counter, defaultdict
from secrets import compare_digest, token_hex
from typing import NamedTuple, Self

from content.stations import stations
from content.tables import Table
from lessons.answers import Activity, Answer
from lessons.skills import has_skills, station_of
from trainer.games.ten_pigs.rules import Move
from trainer.practice.assignments import Given, Task, give
from trainer.practice.settings import in_force_for_class
from trainer.practice.sitting import Reply, Services
from trainer.practice.together.shared import Presence, SharedGame, SharedState, fair_deal
from trainer.practice.together.suiting import table_for
from trainer.store.errors import LearnerGone, WriteConflict
from trainer.store.learners import Learner
from trainer.store.stamps import DAY, SECOND, time_of

CLASS, WOLF = 0, 1
WOLFS_STRENGTH = "medium"
MOST_OF_THE_CLASS = 0.75


class BoardState(SharedState):
    ticket: str = ""  # brings the teacher's browser back after a reload. No tablet is told it


class AnswerCount(NamedTuple):
    answered: int
    asked: int


class BoardGame(SharedGame[BoardState]):
    activity = Activity.BOARD
    state_type = BoardState

    @classmethod
    def latest(cls, services: Services, class_id: str) -> Self | None:
        """A class keeps only its last game. The answers to the earlier ones stay in the log."""
        saved = services.store.sittings.boards_of(class_id)
        return cls(services, saved[-1]) if saved else None

    @classmethod
    def open(cls, services: Services, class_id: str, table: Table | None = None) -> Self:
        """Today's unfinished game, unless another table is asked for."""
        earlier = cls.latest(services, class_id)
        if earlier and earlier.is_todays and not earlier.finished and table in (None, earlier.table):
            earlier.resume()
            return earlier
        return cls.start(services, class_id, table or suitable_table(services, class_id))

    @classmethod
    def start(cls, services: Services, class_id: str, table: Table) -> Self:
        store = services.store
        with store.writing():
            settings = in_force_for_class(store, store.classes.name_of(class_id)).settings
            record = fair_deal(services, table, 2, CLASS, settings.mermaid_to_zero)
            store.sittings.drop_boards(class_id)
            state = BoardState(seed=services.new_seed(), record=record, ticket=token_hex(16))
            started = cls._started(services, state, {}, class_id)
        services.room.ring_class(class_id)
        return started

    @classmethod
    def with_ticket(cls, services: Services, class_id: str, ticket: str) -> Self | None:
        board = cls.latest(services, class_id)
        if board is None or board.state.paused or not board.state.ticket:
            return None
        return board if compare_digest(board.state.ticket.encode(), ticket.encode(errors="replace")) else None

    @classmethod
    def joined(cls, services: Services, game_id: str, learner_id: str) -> Self:
        sittings = services.store.sittings
        with services.store.writing():
            if (saved := sittings.get(game_id)) is None or services.learner(learner_id).profile.id != learner_id:
                raise LearnerGone
            if learner_id not in saved.seats.values():
                # A seat that a removed child has left is not given again, since its side is still in the state.
                taken = [*saved.seats, *cls(services, saved).state.sides]
                sittings.put(saved := saved._replace(seats={**saved.seats, max(taken, default=-1) + 1: learner_id}))
            return cls(services, saved, learner_id)

    @property
    def is_todays(self) -> bool:
        return self.day == self.services.now().date().isoformat()

    @property
    def day(self) -> str:
        return time_of(self.saved.started / SECOND).astimezone(self.services.now().tzinfo).date().isoformat()

    @property
    def count(self) -> AnswerCount:
        """Of the children who are at a tablet, or have answered before leaving it."""
        sides = self.sides.values()
        answered = sum(side.answered for side in sides)
        return AnswerCount(answered, answered + sum(side.presence is Presence.HERE and not side.done for side in sides))

    @property
    def has_tablets(self) -> bool:
        return any(side.presence is Presence.HERE or side.answered for side in self.sides.values())

    @property
    def numbers_given(self) -> Counter[int | None]:
        """At the latest question. None is "I don't know"."""
        return Counter(side.given for side in self.sides.values() if side.answered)

    def calls(self, learner_id: str) -> bool:
        own = [self.sides[seat] for seat, child in self.saved.seats.items() if child == learner_id]
        return not (self.finished or self.state.paused or any(side.presence is Presence.LEFT for side in own))

    def answer(self, reply: Reply) -> bool:
        """One try, which is not marked until the teacher reveals. It always closes the question."""
        with self.step():
            super().answer(reply)
            self.state.asking, self.side.given = None, reply.given
            self.side.done = self.side.answered = True
        return True

    def play(self, move: Move) -> None:
        """The class's card. The wolf's, and one that is too many to take away, ask nothing and are made at once."""
        with self.step():
            if self.game.seat == WOLF:
                self._make(move)
                return
            self._put_down(move)
            if self.question is None:
                self._make(move)

    def reveal(self) -> None:
        with self.step():
            if not self.state.move:
                raise WriteConflict
            self._make(self.state.move)

    def pause(self) -> None:
        """The tablets go back to their own work."""
        with self.step(at_any_stage=True):
            self.state.paused = True

    def resume(self) -> None:
        """Calls every tablet again, also those that had left."""
        with self.step(at_any_stage=True):
            for side in self.sides.values():
                if self.state.paused or side.is_away:
                    side.presence = Presence.EXPECTED
            self.state.paused = False
        self.services.room.ring_class(self.saved.topic)

    def reload(self) -> None:
        """Removing a child deletes the sittings that only they are in, but the class's game must go on."""
        store, class_id = self.services.store, self.saved.topic
        try:
            super().reload()
        except LearnerGone:
            with store.writing():
                if self.learners or store.sittings.boards_of(class_id) or not store.classes.with_id(class_id):
                    raise
                store.sittings.put(self.saved._replace(seats={}))
                super().reload()

    def misses(self) -> dict[Learner, list[Answer]]:
        """Of every game on this one's day, for each child of the class who missed a sum."""
        store, since = self.services.store, self.saved.started - 2 * DAY
        missed = {
            child: [
                each
                for each in store.answers.of(child.id, after=since)
                if (each.activity, each.day) == (self.activity, self.day) and each.is_sum and not each.right
            ]
            for child in store.learners.of_class(self.saved.topic)
        }
        return {child: answers for child, answers in missed.items() if answers}


def suitable_table(services: Services, class_id: str) -> Table:
    children = services.store.learners.of_class(class_id)
    return table_for([services.learner(each.id).standing(services.now()) for each in children], MOST_OF_THE_CLASS)


def task_for(missed: list[Answer]) -> Task | None:
    """A round at the station where the child missed most, and of two such stations the earlier."""
    found = Counter(
        station for each in missed if each.asked and (station := station_of(each.asked)) and has_skills(station)
    )
    worst = max(filter(found.__contains__, stations().values()), key=found.__getitem__, default=None)
    return Task(station=worst.id) if worst else None


def give_tasks(services: Services, misses: dict[Learner, list[Answer]]) -> Given:
    children, whole = defaultdict[Task, list[Learner]](list), Given([], {}, [])
    for child, missed in misses.items():
        if task := task_for(missed):
            children[task].append(child)
    with services.store.writing():
        for task, those in children.items():
            given = give(services.store, those, task, services.now())
            whole.to.extend(given.to)
            whole.had_it.extend(given.had_it)
            for reason, skipped in given.skipped.items():
                whole.skipped.setdefault(reason, []).extend(skipped)
    return whole
