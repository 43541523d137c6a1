"""What a child should do next. Today's plan, the map, a browser's reload and the reports all ask here."""

from collections import Counter
from collections.abc import Callable
from datetime import date, datetime, timedelta

from content.stations import PAIRS_OF_TEN, all_lessons, stations
from content.tales import Tale, tales
from lessons.answers import Activity
from lessons.curriculum import Standing
from lessons.day import Lately, Outline, Teaching, lesson_due
from lessons.habits import LATEST_FOR_HABITS, habits_in
from trainer.practice.activities import load_if_playable
from trainer.practice.assignments import Assignment, assignments_of, still_open
from trainer.practice.learner import LearnerState
from trainer.practice.lesson import LessonState, album_of
from trainer.practice.sitting import Request, Services
from trainer.store.events import DayPlanned, Event, KeyStepTried

# Older plans have no bearing on today's.
LATELY = timedelta(days=120)


def assigned(learner: LearnerState) -> Request | None:
    """What a grown-up has asked for next, until it is done."""
    return next_among(learner, assignments_of(learner.store, learner.id))


def next_among(learner: LearnerState, tasks: list[Assignment]) -> Request | None:
    if not (waiting := still_open(tasks)):
        return None
    activity, topic = waiting[0].task.opens
    return Request(activity, (learner.id,), topic)


def way_back(services: Services, learner_id: str, sitting_id: str) -> Request | None:
    """To a sitting of this child's, or to its ending if the reload came during the last praise."""
    saved = services.store.sittings.get(sitting_id) if sitting_id.isprintable() else None
    if saved is None or learner_id not in saved.seats.values():
        return None
    if (sitting := load_if_playable(services, saved)) is None:
        return None
    if saved.finished:
        services.unseen_endings.append(saved)
    return sitting.request(learner_id)


def next_lesson(learner: LearnerState, now: datetime) -> str:
    """The tale or station that the child comes to next: assigned, left half done, due, or else their station's."""
    if (task := assigned(learner)) and task.activity is Activity.LESSON:
        return task.topic
    standing = learner.standing(now)
    if begun := _first_within_reach(_lessons_under_way(learner, now, LessonState.has_begun), standing):
        return begun
    if due := teaching(learner, standing, lately(learner, standing), now):
        return due.lesson
    return next_tale(learner, now).id if standing.station.id == PAIRS_OF_TEN else standing.station.id


def next_tale(learner: LearnerState, now: datetime) -> Tale:
    """What a grown-up assigned, else what the child left half done, else what the album asks for."""
    task = assigned(learner)
    wanted = [*([task.topic] if task else []), *_lessons_under_way(learner, now, LessonState.has_begun)]
    return next((tales()[name] for name in wanted if name in tales()), None) or album_of(learner, now).next


def teaching(learner: LearnerState, standing: Standing, so_far: Lately, now: datetime) -> Teaching | None:
    """The lesson that a day planned now would hold. One that the course has come to and was left halfway goes on."""
    if halfway := _first_within_reach(_lessons_under_way(learner, now, LessonState.has_answers), standing):
        return Teaching(halfway)
    # Twice the sums that are looked at, since other turns stand between them.
    tries = learner.store.results.latest_tries(learner.id, 2 * LATEST_FOR_HABITS)
    habits = [each.kind for each in habits_in(tries, standing.is_taught)]
    return lesson_due(standing, album_of(learner, now), so_far, habits)


def lately(learner: LearnerState, standing: Standing) -> Lately:
    since = max(standing.today - LATELY, standing.placement.day if standing.placement else date.min)
    plans = learner.store.events.of(learner.id, DayPlanned, since.isoformat(), str(standing.today - timedelta(1)))
    habit_taught = max((date.fromisoformat(each.day) for each in plans if each.details.habit), default=None)
    days = list({each.day: each.details for each in plans}.values())
    latest = Outline(days[-1].warm_up, None, None, days[-1].opening, days[-1].game_first) if days else None
    return Lately([each.station for each in days], habit_taught, latest, _shaky(_key_steps(learner, standing)))


def _key_steps(learner: LearnerState, standing: Standing) -> list[Event[KeyStepTried]]:
    """Those of the last two weeks at which the child chose a number."""
    period = str(standing.today - timedelta(weeks=2)), str(standing.today)
    return [
        each for each in learner.store.events.of(learner.id, KeyStepTried, *period) if each.details.given is not None
    ]


def _shaky(steps: list[Event[KeyStepTried]]) -> set[str]:
    latest = {each.details.lesson: each.day for each in steps}
    balance: Counter[str] = Counter()
    for _position, day, step in steps:
        balance[step.lesson] += (day == latest[step.lesson]) * (1 if step.given == step.expected else -1)
    return {lesson for lesson, lead in balance.items() if lead < 0}


def _lessons_under_way(learner: LearnerState, now: datetime, counts: Callable[[LessonState], bool]) -> list[str]:
    """The one left most recently comes first. Going back to a finished lesson for fun changes no plan."""
    unfinished = sorted(learner.store.sittings.unfinished(learner.id), key=lambda saved: -saved.changed)
    lessons = [saved for saved in unfinished if saved.activity == Activity.LESSON and saved.topic in all_lessons()]
    states = [(saved.topic, LessonState.model_validate_json(saved.state)) for saved in lessons]
    return [
        name
        for name, state in states
        if counts(state) and (state.fit.review or state.fit.again or not album_of(learner, now).has_finished(name))
    ]


def _first_within_reach(lessons: list[str], standing: Standing) -> str | None:
    return next((name for name in lessons if name in tales() or standing.reached(stations()[name])), None)
