"""What a child should do next. Today's plan, the map, a browser's reload and the reports all ask here."""

from datetime import date, datetime, timedelta
from itertools import takewhile

from content.stations import PAIRS_OF_TEN, all_lessons, stations
from content.tales import Tale, tales
from lessons.answers import Activity
from lessons.curriculum import Standing
from lessons.day import Stay, Teaching, lesson_due
from trainer.practice.activities import load
from trainer.practice.assignments import Assignment, assignments_of, still_open, way_to_do
from trainer.practice.learner import LearnerState
from trainer.practice.lesson import album_of
from trainer.practice.sitting import Request, Services
from trainer.store.events import DayPlanned


def assigned(learner: LearnerState) -> Request | None:
    """What a grown-up has asked for next, until it is done."""
    return next_among(learner, assignments_of(learner.store, learner.id))


def next_among(learner: LearnerState, tasks: list[Assignment]) -> Request | None:
    if not (waiting := still_open(tasks)):
        return None
    activity, topic = way_to_do(learner.store, learner.profile, waiting[0].task)
    return Request(activity, (learner.id,), topic)


def way_back(services: Services, learner_id: str, sitting_id: str) -> Request | None:
    """To a sitting of this child's, or to its ending if the reload came during the last praise."""
    saved = services.store.sittings.get(sitting_id) if sitting_id.isprintable() else None
    if saved is None or learner_id not in saved.seats.values():
        return None
    if saved.finished:
        services.unseen_endings.append(saved)
    return load(services, saved).request(learner_id)


def next_lesson(learner: LearnerState, now: datetime) -> str:
    """The tale or station that the child comes to next: assigned, left half done, due, or else their station's."""
    if (task := assigned(learner)) and task.activity is Activity.LESSON:
        return task.topic
    standing = learner.standing(now)
    if due := teaching(learner, standing, stay_of(learner, standing, now), now):
        return due.lesson
    return next_tale(learner, now).id if standing.station.id == PAIRS_OF_TEN else standing.station.id


def next_tale(learner: LearnerState, now: datetime) -> Tale:
    """What a grown-up assigned, else what the child left half done, else what the album asks for."""
    task = assigned(learner)
    wanted = [*([task.topic] if task else []), *_lessons_under_way(learner)]
    return next((tales()[name] for name in wanted if name in tales()), None) or album_of(learner, now).next


def teaching(learner: LearnerState, standing: Standing, stay: Stay, now: datetime) -> Teaching | None:
    """The lesson that a day planned now would hold. One that the course has come to and was left halfway goes on."""
    for name in _lessons_under_way(learner):
        if name in tales() or standing.reached(stations()[name]):
            return Teaching(name)
    return lesson_due(standing, album_of(learner, now), stay)


def stay_of(learner: LearnerState, standing: Standing, now: datetime) -> Stay:
    """The days of play since the child came to their station, or came back to it."""
    station, yesterday = standing.station.id, now.date() - timedelta(1)
    since = standing.left[station].day if station in standing.left else date.min
    plans = learner.store.events.of(learner.id, DayPlanned, since.isoformat(), yesterday.isoformat())
    here = list(takewhile(lambda each: each.details.station == station, reversed(plans)))
    return Stay(len({each.day for each in here}), any(each.details.again for each in here))


def _lessons_under_way(learner: LearnerState) -> list[str]:
    """The one left most recently comes first."""
    unfinished = sorted(learner.store.sittings.unfinished(learner.id), key=lambda saved: -saved.changed)
    return [saved.topic for saved in unfinished if saved.activity == Activity.LESSON and saved.topic in all_lessons()]
