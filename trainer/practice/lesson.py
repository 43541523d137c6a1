"""A lesson of any kind as a sitting."""

from dataclasses import replace
from datetime import date, datetime
from typing import Self

from pydantic import Field

from content.limits import LARGEST_SUM
from content.stations import PAIRS_OF_TEN, Station, all_lessons, find_lesson, stations
from content.tables import tables
from content.tales import StoryPage, Tale, tales
from lessons.album import Album
from lessons.answers import Activity
from lessons.course import Act, Acted, Aid, Bridge, Course, Fill, Fit, LessonTask, Phase, Place, Puzzle, Read, Solve
from lessons.help import Asking, Help
from lessons.key_steps import MOST_TRIES, KeyStep, key_steps
from lessons.questions import TEN
from lessons.skills import has_skills
from lessons.station_course import StationCourse, fitted
from lessons.tale_course import TaleCourse
from trainer.practice import auto
from trainer.practice.key_steps import record
from trainer.practice.learner import LearnerState
from trainer.practice.sitting import Services, Sitting, SittingState
from trainer.practice.standing import attempts_of
from trainer.store.errors import WriteConflict
from trainer.store.events import LessonFinished

# Of a lesson's own questions, at the first try.
PASSING_SHARE, PASSING_A_STATION = 0.25, 0.6


def album_of(learner: LearnerState, now: datetime) -> Album:
    """A finish after today was dated by a wrong clock. Its cards are kept, and its review is not put off."""
    attempts, today = attempts_of(learner.store, learner.id, set_aside_too=True), now.date()
    return Album([each if each.day <= today else each._replace(day=date.min) for each in attempts], today)


class LessonState(SittingState):
    earlier: tuple[str, ...]  # tales
    progress: Place
    fit: Fit = Field(default_factory=Fit)
    tried: int = 0  # of the lesson's own questions
    right: int = 0

    def has_begun(self) -> bool:
        """The child has gone on from its first page."""
        first_part = Phase.ACTING if self.fit.review else Phase.STORY
        return not (self.progress.tasks and self.progress.done == 0 and self.progress.part is first_part)

    def has_answers(self) -> bool:
        return self.progress.asked > 0


def _course(subject: Tale | Station, earlier: tuple[str, ...], fit: Fit) -> Course:
    if isinstance(subject, Station):
        return StationCourse(subject, fit)
    return TaleCourse(subject, tuple(tale for tale in tales().values() if tale.id in earlier), fit)


class Lesson(Sitting[LessonState]):
    activity = Activity.LESSON
    state_type = LessonState

    @classmethod
    def open(cls, services: Services, learner_id: str, lesson_id: str, again: bool = False) -> Self:
        """The child's unfinished lesson of this tale or station, or a new one.

        `again` is the form with more pictures, which also follows a lesson that was not passed.
        Otherwise a lesson that is due gets the shorter review. One that was only glanced at is fitted afresh.
        """
        subject = find_lesson(lesson_id)
        with services.store.writing():
            learner, now = services.learner(learner_id), services.now()
            album = album_of(learner, now)
            if isinstance(subject, Station) and subject.lesson.kind == "tales":
                begun = (tale for tale in tales().values() if cls.resumed(services, [learner_id], tale.id))
                subject = next(begun, album.next)
            under_way = cls.resumed(services, [learner_id], subject.id)
            if under_way and under_way.state.has_begun():
                return under_way
            again = again or album.fell_short(subject.id)
            fit = fitted(subject, learner.standing(now), again, album.is_due(subject.id) and not again, services.random)
            earlier = tuple(each.id for each in album.earlier_than(subject)) if isinstance(subject, Tale) else ()
            place = _course(subject, earlier, fit).start(learner.chosen_max, services.random)
            state = LessonState(seed=services.new_seed(), earlier=earlier, progress=place, fit=fit)
            if under_way is None:
                lesson = cls._started(services, state, {0: learner_id}, subject.id)
                if isinstance(lesson.task, Solve):  # a station with no story, and no sum to act out
                    with lesson.step():
                        lesson._ask_task()
                return lesson
            if (under_way.state.fit.again, under_way.state.fit.review) != (fit.again, fit.review):
                with under_way.step():
                    under_way.state = state
            return under_way

    @property
    def subject(self) -> Tale | Station:
        return all_lessons()[self.saved.topic]

    @property
    def teaches(self) -> Station:
        subject = self.subject
        return subject if isinstance(subject, Station) else stations()[PAIRS_OF_TEN]

    @property
    def pages(self) -> tuple[StoryPage, ...]:
        if isinstance(subject := self.subject, Tale):
            return subject.pages
        return (*subject.lesson.pages, *filter(None, [subject.lesson.ending]))

    @property
    def place(self) -> Place:
        return self.state.progress

    @property
    def task(self) -> LessonTask:
        return self.place.tasks[0]

    @property
    def finished(self) -> bool:
        return not self.place.tasks

    @property
    def passed(self) -> bool:
        subject = self.subject
        # A station with no sums is passed by its lesson alone, so lucky guesses must not be enough.
        share = PASSING_A_STATION if isinstance(subject, Station) and not has_skills(subject) else PASSING_SHARE
        return self.state.right >= share * self.state.tried and not self.host.model.guesswork.in_a_spell

    @property
    def gives_hints(self) -> bool:
        """The check has none before a try, but a miss is explained there as anywhere."""
        return self.place.part is not Phase.CHECK

    @property
    def needs_things_to_count(self) -> bool:
        """In the lesson before any sums, and for a child who is expected to find a lesson hard."""
        return self.state.fit.gentle or not has_skills(self.teaches)

    @property
    def key_steps(self) -> list[KeyStep]:
        """Those of the present task that the child has yet to decide."""
        if self.asking or not isinstance(task := self.task, Fill | Act):
            return []
        return key_steps("fill" if isinstance(task, Fill) else self.teaches.lesson.kind, task.question)[task.decided :]

    def go_on(self) -> None:
        """The child has read the page, or heard what there was to say. At a key step, they leave it to the pigs."""
        if isinstance(task := self.task, Acted):
            self.decide(self.key_steps[0].expected if len(task.tried) >= MOST_TRIES else None)
        else:
            with self.step():
                self._next_task(unaided=True)

    def decide(self, given: int | None) -> None:
        """A choice at the open key step, of which only the first is recorded. The question opens after the last."""
        task, steps = self.task, self.key_steps
        if not (steps and isinstance(task, Fill | Act)):
            raise WriteConflict
        with self.step():
            if not task.tried:
                record(self, Asking(task.question), steps[0], given)
            if given != steps[0].expected:
                self.state.progress = self.place.doing(replace(task, tried=(*task.tried, given), slipped=True))
            elif len(steps) > 1:
                self.state.progress = self.place.doing(replace(task, decided=task.decided + 1, tried=()))
            elif task.question.largest <= self._largest:
                self.ask(task.question, dots=not task.question.has_own_picture)
            else:
                self._next_task(unaided=not task.slipped)

    def try_card(self, puzzle: Puzzle, card: int) -> None:
        """A choice of three is not logged, since it can be guessed; the value that the child announces is."""
        question, tried = puzzle.sum_with(card), replace(puzzle, tried=(*puzzle.tried, card))
        with self.step():
            self.state.progress = self.place.doing(tried)
            # Of the wrong cards only the first is announced, and only if its sum is not beyond the child.
            beyond = question.largest > min(TEN, puzzle.table.largest) and not self.state.fit.over_ten
            if question.largest <= self._largest and (tried.solved or not (puzzle.tried or beyond)):
                self.ask(question, dots=bool(puzzle.tried) or self.needs_things_to_count)
            elif tried.solved:
                self._next_task(unaided=True)

    @property
    def _largest(self) -> int:
        """A tale leads over ten only those who are ready. A station beyond ten was opened on purpose."""
        held_back = isinstance(self.subject, Tale) and not self.state.fit.over_ten
        return min(self.host.chosen_max, TEN if held_back else LARGEST_SUM)

    def _question_closed(self, asked: Asking) -> None:
        task = self.task
        # A puzzle names the number to reach, so announcing it proves little.
        telling = asked.question.has_steps and not isinstance(task, Puzzle)
        if telling and not (isinstance(task, Solve) and task.earlier):
            self.state.tried += 1
            self.state.right += not asked.tries
        if not isinstance(task, Puzzle) or task.solved:
            self._next_task(unaided=asked.help is Help.NONE and not (isinstance(task, Acted) and task.slipped))

    def _next_task(self, unaided: bool) -> None:
        course = _course(self.subject, self.state.earlier, self.state.fit)
        place = course.after(self.place, unaided, self._largest, self.chance(self.place.part.value))
        self.state.progress = place
        if self.finished:
            self.note(0, LessonFinished(tale=self.saved.topic, passed=self.passed))
        else:
            self._ask_task()

    def _ask_task(self) -> None:
        if isinstance(task := self.task, Bridge):
            # Whatever station these sums belong to, here they are about making ten.
            self._put(Asking(task.question, dots=True, strategy="parts" if task.splitting else "bridge"))
        elif isinstance(task, Solve):
            question, now = task.question, self.services.now()
            pictured = task.picture is not Aid.NONE or auto.is_lost_without_picture(self.host, question, now)
            self.ask(question, dots=pictured and not question.has_own_picture)

    def _state_is_sound(self) -> bool:
        if not self._is_sound_alone:
            return False
        # A lesson is a file that this computer may not have. It is then kept, and never offered.
        if self.finished or self.saved.topic not in all_lessons():
            return not (self.finished and self.asking)
        task, place, fit = self.task, self.place, self.state.fit
        if not isinstance(task, Puzzle | Fill | Act) and isinstance(task, Solve | Bridge) != (self.asking is not None):
            return False
        sums = (*fit.own, *fit.earlier, *fit.easier)
        return (
            place.faded >= 0
            and all(each.can_be_asked and each.largest <= LARGEST_SUM for each in sums)
            and all(_is_task(each, len(self.pages), isinstance(self.subject, Tale)) for each in place.tasks)
            and (not isinstance(task, Acted) or bool(self.asking or self.key_steps))
            and not any(each.decided for each in place.tasks[1:] if isinstance(each, Acted))
        )


def _is_task(task: LessonTask, pages: int, in_a_tale: bool) -> bool:
    match task:
        case Acted() if task.decided < 0:
            return False
        case Read():
            return 0 <= task.page < pages
        case Fill():
            return in_a_tale and 0 <= task.given < TEN
        case Puzzle():
            if task.table_id not in tables():
                return False
            held, highest = (*task.hand, *task.tried), max(TEN, *task.table.deck("full"))
            cards = all(0 <= card <= highest for card in (*held, task.top or 0))
            can_be_played = cards and all(task.sum_with(card).can_be_asked for card in held)
            return can_be_played and task.stack <= LARGEST_SUM and task.right in task.hand and len(task.hand) <= 3
        case Act():
            return not in_a_tale and task.question.can_be_asked and task.question.largest <= LARGEST_SUM
        case Solve() | Bridge():
            return task.question.can_be_asked
    return True
