"""Today's plan. It is made once a day, and what is done of it is read from what the child has finished that day."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from content.stations import Station, all_lessons, stations
from lessons.answers import Activity
from lessons.curriculum import PlacedBy, Why
from lessons.day import (
    FEWEST_SUMS,
    FOR_DICE,
    LONGEST_WARM_UP,
    MOST_SUMS,
    SHORTEST_ROUND,
    SUMS_A_MINUTE,
    Opening,
    is_misplaced,
    morning_notes,
    outline,
    station_today,
)
from lessons.placement import first_not_cleared
from lessons.questions import Sum
from lessons.skills import all_facts
from trainer.practice import plan
from trainer.practice.assignments import assignments_of
from trainer.practice.cards.topics import topic_of
from trainer.practice.learner import LearnerState
from trainer.practice.rewards import dice_are_open
from trainer.practice.round import PLACEMENT, RECALL, WARM_UP
from trainer.practice.sitting import Request
from trainer.practice.standing import placements_of
from trainer.store.events import (
    CardsFinished,
    DayFinished,
    DayPlanned,
    DiceFinished,
    LessonFinished,
    MemoryFinished,
    Placed,
    PuzzlesFinished,
    RoundFinished,
    RuleShown,
    StationNoted,
    TimeSpent,
)

CALENDAR_WEEKS = 4
# A day holds one task, and of a long one so many rounds. The rest is offered when the day is done.
TASK_SITTINGS = 3
# So many earlier first sights place a child without the first sums, and a day under way needs this much room for those.
ENOUGH_TO_PLACE, ROOM_TO_PLACE = 30, 20


class DayPart(Enum):
    PLACEMENT = auto()
    WARM_UP = auto()
    PUZZLES = auto()
    MEMORY = auto()
    TASK = auto()
    LESSON = auto()
    GAME = auto()
    MORE = auto()


class Errand(NamedTuple):
    """One part of the day."""

    part: DayPart
    request: Request | None  # None once it is done, or until its turn comes
    done: bool = False


@dataclass(frozen=True)
class Today:
    learner: LearnerState
    now: datetime
    station: Station | None  # None until the child is placed
    errands: list[Errand]

    @property
    def next(self) -> Request | None:
        """None when today's work is done."""
        return next((each.request for each in self.errands if not each.done), None)

    @property
    def dice(self) -> bool:
        """Whether the day's one game is earned, and not played yet."""
        return not self.learner.events_today(DiceFinished, self.now) and dice_are_open(self.learner)

    @property
    def learnt(self) -> list[Sum]:
        """The facts that became known today, the hardest first."""
        model, today = self.learner.model, self.now.date().isoformat()
        met = ((fact, model.history(fact)) for fact in reversed(all_facts()))
        return [fact for fact, history in met if history and history.known and history.first_known == today]

    @property
    def passed(self) -> Station | None:
        """The furthest station that was passed today."""
        notes, today = self.learner.standing(self.now).notes, self.now.date()
        passed = [each for each in stations().values() if notes.get(each.id) == (each.id, Why.PASSED, today)]
        return passed[-1] if passed else None

    def first_cheer_for(self, station: Station) -> bool:
        """True once for each station."""
        cheer = f"passed {station.id}"
        if is_first := not self.learner.was_shown(cheer):
            self.learner.store.events.add(self.learner.id, RuleShown(rule=cheer), self.now)
        return is_first

    def is_first_time_today(self, offer: str) -> bool:
        if is_first := RuleShown(rule=offer) not in self.learner.events_today(RuleShown, self.now):
            self.learner.store.events.add(self.learner.id, RuleShown(rule=offer), self.now)
        return is_first

    @property
    def days_played(self) -> dict[date, bool]:
        """The last few weeks up to today, from a Monday."""
        today = self.now.date()
        first = today - timedelta(today.weekday(), weeks=CALENDAR_WEEKS - 1)
        events, period = self.learner.store.events, (first.isoformat(), today.isoformat())
        played = {day for kind in (DayPlanned, TimeSpent) for day in events.days(self.learner.id, kind, *period)}
        days = (first + timedelta(number) for number in range((today - first).days + 1))
        return {day: day.isoformat() in played for day in days}


def open_today(learner: LearnerState, now: datetime) -> Today:
    """Makes the plan if there is none yet, and notes the stations that the child has passed."""
    who = (learner.id,)
    with learner.store.writing():
        rounds = [each.topic for each in learner.events_today(RoundFinished, now)]
        task, planned = _task(learner, now), _plan_of_today(learner, now)
        if _needs_placing(learner, now, planned is not None):
            # A teacher may be waiting for the task, and its answers help to place the child.
            first = (
                task if task and not task.done else Errand(DayPart.PLACEMENT, Request(Activity.ROUND, who, PLACEMENT))
            )
            return Today(learner, now, None, [first, Errand(DayPart.GAME, None), Errand(DayPart.MORE, None)])
        _note_passes(learner, now)
        planned = _plan_of_today(learner, now) or _make_plan(learner, now, placed_today=PLACEMENT in rounds)

    errands = [Errand(DayPart.PLACEMENT, None, done=True)] if PLACEMENT in rounds else []
    if planned.warm_up:
        errands.append(_opening(learner, now, planned, rounds))
    main = [task] if task else []
    if planned.lesson in all_lessons() and not task:
        request = Request(Activity.LESSON, who, planned.lesson, again=planned.again)
        main.append(Errand(DayPart.LESSON, request, bool(learner.events_today(LessonFinished, now))))
    if planned.table:
        request = Request(Activity.TEN_PIGS, who, topic_of(planned.table, short=True))
        game = Errand(DayPart.GAME, request, bool(learner.events_today(CardsFinished, now)))
        main.insert(0 if planned.game_first and not task else len(main), game)
    errands += main
    # The day's last round has the warm-up's topic too.
    topped_up = rounds.count(WARM_UP) > bool(planned.warm_up and planned.opening == WARM_UP)
    if not all(each.done for each in errands):
        errands += [Errand(DayPart.MORE, None)] if planned.table else []
    elif more := _top_up(learner, now, topped_up):
        errands.append(more)
    if all(each.done for each in errands) and not learner.events_today(DayFinished, now):
        learner.store.events.add(learner.id, DayFinished(), now)
    return Today(learner, now, stations().get(planned.station), errands)


def _opening(learner: LearnerState, now: datetime, planned: DayPlanned, rounds: list[str]) -> Errand:
    who, sums = (learner.id,), planned.warm_up
    match planned.opening:
        case Opening.PUZZLES:
            request = Request(Activity.PUZZLES, who, sums=sums)
            return Errand(DayPart.PUZZLES, request, bool(learner.events_today(PuzzlesFinished, now)))
        case Opening.MEMORY:
            return Errand(
                DayPart.MEMORY, Request(Activity.MEMORY, who), bool(learner.events_today(MemoryFinished, now))
            )
    topic = RECALL if planned.opening is Opening.RECALL else WARM_UP
    return Errand(DayPart.WARM_UP, Request(Activity.ROUND, who, topic, sums=sums), topic in rounds)


def _plan_of_today(learner: LearnerState, now: datetime) -> DayPlanned | None:
    """A placement at a station makes a new plan for what is left of the day."""
    events, today = learner.store.events, now.date().isoformat()
    if not (plans := events.of(learner.id, DayPlanned, today, today)):
        return None
    placed = [position for position, each in placements_of(learner.store, learner.id, today, today) if each.station]
    is_outdated = max(placed, default=0) > plans[-1].position and not learner.events_today(DayFinished, now)
    return None if is_outdated else plans[-1].details


def _needs_placing(learner: LearnerState, now: datetime, is_planned: bool) -> bool:
    """Earlier answers place a child who has enough of them, and a bad day can undo a placement."""
    standing, (day, sums) = learner.standing(now), learner.digest.latest_day
    if any(saved.topic == PLACEMENT for saved in learner.store.sittings.unfinished(learner.id)):
        return not standing.is_placed
    if not (standing.placement or standing.planned):
        if sum(map(len, learner.model.records.values())) < ENOUGH_TO_PLACE:
            return True
        start = first_not_cleared(learner.model.records)
        learner.store.events.add(learner.id, Placed(station=start.id, by=PlacedBy.ANSWERS), now)
        return False
    if standing.is_placed:
        is_later = standing.placement is not None and day > standing.placement.day.isoformat()
        days = len(plan.lately(learner, standing).stations)
        if not (is_later and is_misplaced(standing, days, sums, learner.digest.right_that_day)):
            return False
        learner.store.events.add(learner.id, Placed(station=None, by=PlacedBy.ANSWERS), now)
    elif standing.placement and standing.placement.by is PlacedBy.GROWN_UP:
        return not is_planned
    return not is_planned or _room(learner) - learner.sums_today(now) >= ROOM_TO_PLACE


def _note_passes(learner: LearnerState, now: datetime) -> None:
    standing = learner.standing(now)
    for station in filter(standing.passed, stations().values()):
        if station.id not in standing.notes or standing.notes[station.id].why is not Why.PASSED:
            learner.store.events.add(learner.id, StationNoted(station=station.id, why=Why.PASSED), now)


def _make_plan(learner: LearnerState, now: datetime, placed_today: bool) -> DayPlanned:
    so_far = plan.lately(learner, learner.standing(now))
    for note in morning_notes(learner.standing(now), so_far):
        learner.store.events.add(learner.id, StationNoted(station=note.station, why=note.why), now)
    standing = learner.standing(now)
    station = station_today(standing, so_far)
    standing = replace(standing, planned=station.id)
    is_begun = placed_today or bool(learner.events_today(DayPlanned, now))
    room = _room(learner) - is_begun * learner.sums_today(now)
    due = plan.teaching(learner, standing, so_far, now)
    warm_up, teaching, table, opening, game_first = outline(standing, due, so_far, room, is_begun)
    if task := plan.assigned(learner):
        # A task leaves no room for a warm-up, and a check-up has a whole day's sums.
        warm_up, table = 0, None if task.activity is Activity.CHECK else table
    lesson, again, habit = teaching or (None, False, None)
    planned = DayPlanned(
        station=station.id,
        warm_up=warm_up,
        opening=opening,
        game_first=game_first,
        lesson=lesson,
        again=again,
        habit=habit,
        table=table,
    )
    learner.store.events.add(learner.id, planned, now)
    return planned


def _room(learner: LearnerState) -> int:
    """How many sums fit into the child's day."""
    return min(MOST_SUMS, (learner.settings().minutes or MOST_SUMS) * SUMS_A_MINUTE)


def _task(learner: LearnerState, now: datetime) -> Errand | None:
    """What a grown-up has assigned takes the lesson's place."""
    if not (tasks := assignments_of(learner.store, learner.id)):
        return None
    before = {task.id: task.done for task in assignments_of(learner.store, learner.id, now.date() - timedelta(1))}
    worked = [(task, task.done - before.get(task.id, 0)) for task in tasks]
    sittings, request = sum(done for _task, done in worked), plan.next_among(learner, tasks)
    # A lesson that was not passed stays a task, but must not hold the child all day.
    failed = {each.tale for each in learner.events_today(LessonFinished, now) if not each.passed}
    tried = request and request.activity is Activity.LESSON and request.topic in failed
    if tried or sittings >= TASK_SITTINGS or any(task.finished and done for task, done in worked):
        return Errand(DayPart.TASK, None, done=True)
    return request and Errand(DayPart.TASK, request)


def _top_up(learner: LearnerState, now: datetime, topped_up: bool) -> Errand | None:
    """Lessons and games vary in length, so what is left of the day goes to the facts that are being learnt."""
    room, sums = _room(learner), learner.sums_today(now)
    wanted = min(FEWEST_SUMS, room // 2) - sums
    if not topped_up and (spare := min(room - FOR_DICE - sums, LONGEST_WARM_UP)) >= SHORTEST_ROUND:
        wanted = max(wanted, spare)
    under_way = any(saved.topic == WARM_UP for saved in learner.store.sittings.unfinished(learner.id))
    request = Request(Activity.ROUND, (learner.id,), WARM_UP, sums=max(wanted, SHORTEST_ROUND))
    return Errand(DayPart.MORE, request) if wanted > 0 or under_way else None
