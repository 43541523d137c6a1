"""A child's standing in the course as their events tell it, and placing a child at a station."""

from collections.abc import Iterable
from datetime import date, datetime
from operator import itemgetter

from content.checks import forms
from content.errors import Refusal
from content.i18n import _
from content.limits import LARGEST_FACT
from content.stations import find_station
from lessons.curriculum import Attempt, PlacedBy, Placement, Standing, StationNote, notes_after
from lessons.model import LearnerModel
from lessons.placement import first_not_cleared, marks_by_station
from lessons.skills import least_max
from trainer.practice.check_results import RIGHT, CheckResult, checks_of, questions_of, size_of_form
from trainer.practice.settings import InForce, in_force
from trainer.store import Store
from trainer.store.events import DayPlanned, Event, LessonFinished, Placed, PlacedByGrownUp, StationNoted
from trainer.store.learners import Learner


def attempts_of(store: Store, learner_id: str, until: str = "9", set_aside_too: bool = False) -> list[Attempt]:
    finished = store.events.of(learner_id, LessonFinished, until=until, set_aside_too=set_aside_too)
    return [Attempt(each.details.tale, date.fromisoformat(each.day), each.details.passed) for each in finished]


def standing_on(
    store: Store, learner_id: str, model: LearnerModel, now: datetime, until: str, chosen: InForce
) -> Standing:
    """At the end of the day `until`, and `model` must be that day's."""
    happenings = [each for _position, each in sorted(_happenings(store, learner_id, until), key=itemgetter(0))]
    plan = store.events.latest(learner_id, DayPlanned, until)
    return Standing(
        model,
        now.timestamp(),
        now.date(),
        notes=notes_after(happenings),
        placement=next((each for each in reversed(happenings) if isinstance(each, Placement)), None),
        lessons=attempts_of(store, learner_id, until),
        planned=plan.station if plan else None,
        largest=chosen.largest,
        up_to=chosen.settings.up_to,
    )


def placements_of(store: Store, learner_id: str, since: str = "0", until: str = "9") -> list[tuple[int, Placement]]:
    """Each with its position among the child's events. Those of check-ups are not stored, so are not among them."""
    events = store.events
    found: list[Event[Placed] | Event[PlacedByGrownUp]] = [*events.of(learner_id, Placed, since, until)]
    found += events.of(learner_id, PlacedByGrownUp, since, until)
    return [(it.position, Placement(it.details.station, it.details.by, date.fromisoformat(it.day))) for it in found]


def _happenings(store: Store, learner_id: str, until: str) -> list[tuple[int, StationNote | Placement]]:
    """Each with its position among the child's events."""
    events, day_of = store.events, date.fromisoformat
    placements = placements_of(store, learner_id, until=until)
    for check in checks_of(store, learner_id, day_of(until) if until != "9" else date.max):
        # The marks of an old paper, entered late, do not undo a placement made since.
        since = [each.day for position, each in placements if position < check.position]
        if check.form in forms() and not (check.on_paper and check.day < max(since, default=date.min)):
            placements.append((check.position, _placement_by(check)))
    notes = events.of(learner_id, StationNoted, until=until)
    return [*placements, *((position, StationNote(it.station, it.why, day_of(day))) for position, day, it in notes)]


def _placement_by(check: CheckResult) -> Placement:
    questions = questions_of(check.form)
    marks = marks_by_station(zip(questions, (mark == RIGHT for mark in check.marks), strict=False))
    tested = list(marks_by_station((each, True) for each in questions))
    start = first_not_cleared(marks)
    # A second-year form that was too hard from its first line does not show where the child is.
    too_hard = size_of_form(check.form) > LARGEST_FACT and start.order < find_station(tested[0]).order
    return Placement(None if too_hard else start.id, PlacedBy.CHECK_UP, check.day, tested)


def place(store: Store, learners: Iterable[Learner], station_id: str | None, now: datetime) -> None:
    """A grown-up starts these children at a station. With none, their next day begins with the first sums again."""
    station = find_station(station_id) if station_id else None
    with store.writing():
        for learner in learners:
            chosen = in_force(store, learner)
            last = find_station(chosen.settings.up_to) if chosen.settings.up_to else None
            if station and least_max(station) > chosen.largest:
                message = _("For {name}, max={max} rules out the station “{station}”.")
                raise Refusal(message.format(name=learner.name, max=chosen.settings.max, station=_(station.title)))
            if station and last and station.order > last.order:
                message = _("For {name}, up_to={last} rules out the station “{station}”.")
                raise Refusal(message.format(name=learner.name, last=last.id, station=_(station.title)))
            store.events.add(learner.id, PlacedByGrownUp(station=station_id), now)
