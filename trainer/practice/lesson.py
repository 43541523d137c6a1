"""A fairy-tale lesson as a sitting, and which lesson a child should do next."""

from dataclasses import replace
from datetime import date, datetime
from typing import Self

from content.tales import Tale, tales
from lessons.album import Album, Finish
from lessons.answers import Activity
from lessons.course import Course, Part, Progress
from lessons.help import Asking, Help
from lessons.questions import PLUS, Sum
from lessons.tasks import Bridge, Fill, Picture, Puzzle, Solve, Task
from trainer.practice.assignments import current_assignment
from trainer.practice.pupil import Pupil
from trainer.practice.sitting import Room, Sitting, SittingState
from trainer.store.events import Happened


def album_of(pupil: Pupil, now: datetime) -> Album:
    events = pupil.store.events.of(pupil.id, Happened.LESSON_FINISHED)
    return Album([Finish(event.details["tale"], date.fromisoformat(event.day)) for event in events], now.date())


def tales_under_way(pupil: Pupil) -> list[Tale]:
    """The one left most recently comes first."""
    unfinished = sorted(pupil.store.sittings.unfinished(pupil.id), key=lambda saved: -saved.changed)
    return [
        tales()[saved.topic] for saved in unfinished if saved.activity == Activity.LESSON and saved.topic in tales()
    ]


def next_tale(pupil: Pupil, now: datetime) -> Tale:
    """What a grown-up assigned, else what the child left half done, else what the album asks for."""
    assignment = current_assignment(pupil.store, pupil.id)
    if assignment and not assignment.finished and assignment.tale in tales():
        return tales()[assignment.tale]
    return next(iter(tales_under_way(pupil)), None) or album_of(pupil, now).next


def review_is_due(pupil: Pupil, now: datetime) -> bool:
    return bool(album_of(pupil, now).due)


class LessonState(SittingState):
    earlier: tuple[str, ...]
    progress: Progress


class Lesson(Sitting[LessonState]):
    activity = Activity.LESSON
    state_type = LessonState

    @classmethod
    def open(cls, room: Room, learner_id: str, tale: Tale) -> Self:
        """The child's unfinished lesson of this tale, or a new one. A tale that is due gets the shorter review."""
        with room.store.writing():
            if under_way := cls.resumed(room, [learner_id], tale.id):
                return under_way
            album = album_of(room.pupil(learner_id), room.now())
            state = LessonState(
                seed=room.new_seed(),
                earlier=tuple(each.id for each in album.earlier_than(tale)),
                progress=Course(tale).start(review=tale in album.due),
            )
            return cls._started(room, state, {0: learner_id}, tale.id)

    @property
    def tale(self) -> Tale:
        return tales()[self.saved.topic]

    @property
    def progress(self) -> Progress:
        return self.state.progress

    @property
    def task(self) -> Task:
        return self.progress.tasks[0]

    @property
    def finished(self) -> bool:
        return not self.progress.tasks

    @property
    def gives_hints(self) -> bool:
        """The check has none before a try, but a miss is explained there as anywhere."""
        return self.progress.part is not Part.CHECK

    def go_on(self) -> None:
        """The child has read the page, or heard what there was to say."""
        with self.step():
            self._next_task(unaided=True)

    def filled(self, fill: Fill) -> None:
        """The ten-frame is full, so the child says how many things that took."""
        self.ask(fill.question, dots=True)

    def try_card(self, puzzle: Puzzle, card: int) -> None:
        """A choice of three is not logged, since it can be guessed; the value that the child announces is."""
        question = Sum(puzzle.stack, PLUS, card)
        with self.step():
            self.state.progress = self.progress.doing(replace(puzzle, tried=(*puzzle.tried, card)))
            if question.result <= self.host.settings().max:
                self.ask(question, dots=bool(puzzle.tried))

    def _question_closed(self, asked: Asking) -> None:
        if not isinstance(self.task, Puzzle) or self.task.solved:
            self._next_task(unaided=asked.help is Help.NONE)

    def _next_task(self, unaided: bool) -> None:
        course = Course(self.tale, tuple(tale for tale in tales().values() if tale.id in self.state.earlier))
        chance = self.chance(self.progress.part.value)
        self.state.progress = course.after(self.progress, unaided, self.host.settings().max, chance)
        if self.finished:
            self.note(0, Happened.LESSON_FINISHED, tale=self.tale.id)
        elif isinstance(task := self.task, Bridge):
            self.ask(task.question, dots=True)
        elif isinstance(task, Solve):
            self.ask(task.question, dots=task.picture is not Picture.NONE)
