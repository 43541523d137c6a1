"""Everything other than a first try that happened to a child. Only ever added to."""

from collections import Counter
from datetime import date, datetime
from typing import Annotated, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from content.dice import Material, Part
from content.ranges import PRACTISABLE, Range
from lessons.curriculum import PlacedBy, Why
from lessons.day import Opening
from trainer.store import set_aside
from trainer.store.database import Database
from trainer.store.errors import LearnerGone
from trainer.store.learners import is_present
from trainer.store.stamps import new_id, next_position, stamp


def _practisable(number_range: Range) -> Range:
    return PRACTISABLE[PRACTISABLE.index(number_range)]


EVENT_COLUMNS = ("id", "learner_id", "position", "day", "kind", "details")
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"

Amount = Annotated[int, Field(ge=0, lt=2**31)]
Name = Annotated[str, Field(pattern=PRINTABLE)]
Moment = Annotated[float, Field(gt=-(2**40), lt=2**40)]  # seconds since 1970
Practisable = Annotated[Range, AfterValidator(_practisable)]


class Details(BaseModel):
    """What one kind of event says. A restore checks what arrives against the same class."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]
    goes_with_answers: ClassVar[bool] = False  # is set aside with its day's answers

    @property
    def from_owner(self) -> bool:
        """True of a grown-up's decision, which a restore takes only from the store that enrolled the child."""
        return False


class Decision(Details):
    @property
    def from_owner(self) -> bool:
        return True


class Retry(Details):
    kind = "retry"
    question: str
    given: int | None


class KeyStepTried(Details):
    """A child's first choice at a key step of a strategy, in a lesson or in help."""

    kind = "key-step-tried"
    step: Name  # a value of `lessons.key_steps.Key`
    question: Name  # which the step is part of, as the answer log writes it
    expected: Amount
    given: Amount | None  # None is "I don't know", or Enter alone
    lesson: Name = ""


class WorkedOut(Details):
    """After "I don't know", the child found the answer without being shown it."""

    kind = "worked-out"


class RuleShown(Details):
    kind = "rule-shown"
    rule: str


class TimeSpent(Details):
    kind = "time-spent"
    goes_with_answers = True
    seconds: Amount


class LessonFinished(Details):
    kind = "lesson-finished"
    goes_with_answers = True
    tale: Name  # or a station
    passed: bool = True


class RoundFinished(Details):
    kind = "round-finished"
    goes_with_answers = True
    range: Practisable | None  # None for a mixed round
    topic: Name = ""  # of a mixed round that has one


class CheckFinished(Details):
    kind = "check-finished"
    goes_with_answers = True
    form: Name
    marks: Annotated[str, Field(pattern=r"^[+-]{0,200}$")]  # one for each question; none takes back a paper's marks
    paper_day: date | None = None  # when it was done on paper


class PuzzlesFinished(Details):
    kind = "puzzles-finished"
    topic: Name = ""  # which kind of puzzle; empty for a mix


class CardsFinished(Details):
    kind = "cards-finished"
    goes_with_answers = True
    lead: float
    strength: Annotated[float, Field(ge=0, lt=100)]  # of the next rival under `auto`


class WinningCardHeld(Details):
    """A turn on which the child could have won the stack."""

    kind = "winning-card-held"
    goes_with_answers = True
    played: bool
    helped: bool  # in choosing


class StarsSpent(Details):
    kind = "stars-spent"
    stars: Amount


class ThingBought(Details):
    kind = "thing-bought"
    thing: Name
    stars: Amount


class ThingPlaced(Details):
    kind = "thing-placed"
    thing: Name
    spot: Amount


class PigDressed(Details):
    kind = "pig-dressed"
    things: tuple[Name, ...]  # all that it wears from now on


class BuiltTile(Details):
    part: Part
    material: Material
    flower: bool


class HouseBuilt(Details):
    kind = "house-built"
    tiles: Annotated[tuple[BuiltTile, ...], Field(min_length=1)]


class Assigned(Decision):
    """Format 1's only task: a tale, or rounds in a range. Each replaces the one before; an empty one withdraws it."""

    kind = "assigned"
    tale: Name | None = None
    range: Practisable | None = None
    rounds: Annotated[Amount, Field(gt=0)] | None = None

    @model_validator(mode="after")
    def _is_one_task(self) -> Self:
        if (self.range is None) != (self.rounds is None) or (self.range and self.tale):
            raise ValueError("an assignment is a tale, or a range with its rounds")
        return self


class TaskGiven(Decision):
    """A later one with the same id changes the due date."""

    kind = "task-given"
    id: Name
    tale: Name | None = None
    range: Practisable | None = None
    station: Name | None = None
    check: Name | None = None
    rounds: Annotated[Amount, Field(gt=0)] = 1
    due: date | None = None
    class_id: str | None = None  # if it was given to a whole class, whose later pupils get it too

    @model_validator(mode="after")
    def _is_one_task(self) -> Self:
        if sum(map(bool, (self.tale, self.range, self.station, self.check))) != 1:
            raise ValueError("a task is one lesson, range, station or check-up")
        return self


class TaskStep(Details):
    """A lesson, round or check-up was done for it."""

    kind = "task-step"
    goes_with_answers = True
    task: Name
    paper_day: date | None = None


class TaskBlocked(Details):
    """Why a task cannot be done in one store, for the others to see. With no reason, it can be done there again."""

    kind = "task-blocked"
    task: Name
    store: Name = ""  # the id of the store that says so
    largest: Amount | None = None  # the setting `max` there, which is too low
    missing: bool = False  # the task's lesson or station is not there


class TaskWithdrawn(Decision):
    kind = "task-withdrawn"
    task: Name


class StationLeft(Details):
    kind = "station-left"
    goes_with_answers = True
    station: Name
    why: Why


class Placed(Details):
    """By the first sums, or by other answers."""

    kind = "placed"
    goes_with_answers = True
    station: Name | None  # None while the child waits to be placed again
    by: PlacedBy


class PlacedByGrownUp(Decision):
    kind = "placed-by-grown-up"
    by: ClassVar[PlacedBy] = PlacedBy.GROWN_UP
    station: Name | None  # None asks for the first sums again


class DayPlanned(Details):
    kind = "day-planned"
    goes_with_answers = True
    station: Name
    warm_up: Annotated[int, Field(ge=0, le=45)] = 0  # sums
    opening: Opening = Opening.WARM_UP  # what those are asked in
    game_first: bool = False  # before the lesson
    lesson: Name | None = None
    habit: Name | None = None  # of mistake, for which the lesson comes
    again: bool = False  # the lesson comes with more pictures
    table: Name | None = None


class DayFinished(Details):
    kind = "day-finished"
    goes_with_answers = True


class EarlierRules(Details):
    """Answers up to this day were given under formats 1 and 2, whose rule for a known fact was laxer."""

    kind = "earlier-rules"


class MemoryFinished(Details):
    kind = "memory-finished"
    goes_with_answers = True


class DiceFinished(Details):
    kind = "dice-finished"


class DaySetAside(Details):
    kind = set_aside.KIND
    day: date
    undone: bool = False
    last_answer: Name | None = None  # the id of the last one so far, if the day was not over


class Joined(Details):
    """From a browser."""

    kind = "joined"
    at: Moment | None = None
    tablet: Name = ""  # a random name for the browser's tab, which outlives a reload


class Moved(Details):
    """In a browser: to a sitting, to the menu, or away."""

    kind = "moved"
    at: Moment
    sitting: Name | None = None
    gone: bool = False
    tablet: Name = ""


AnyDetails = (
    Retry
    | KeyStepTried
    | WorkedOut
    | RuleShown
    | TimeSpent
    | LessonFinished
    | RoundFinished
    | CheckFinished
    | PuzzlesFinished
    | CardsFinished
    | WinningCardHeld
    | StarsSpent
    | ThingBought
    | ThingPlaced
    | PigDressed
    | HouseBuilt
    | Assigned
    | TaskGiven
    | TaskStep
    | TaskBlocked
    | TaskWithdrawn
    | StationLeft
    | Placed
    | PlacedByGrownUp
    | DayPlanned
    | DayFinished
    | EarlierRules
    | MemoryFinished
    | DiceFinished
    | DaySetAside
    | Joined
    | Moved
)
EVENT_KINDS: dict[str, type[Details]] = {each.kind: each for each in get_args(AnyDetails)}
_MAY_BE_FROM_OWNER = {kind for kind, each in EVENT_KINDS.items() if each.from_owner is not Details.from_owner}


def is_from_owner(kind: str, details: str) -> bool:
    return kind in _MAY_BE_FROM_OWNER and EVENT_KINDS[kind].model_validate_json(details).from_owner


Kind = TypeVar("Kind", bound=Details)


class Event(NamedTuple, Generic[Kind]):
    position: int
    day: str
    details: Kind


class Events:
    """What happened on a day that is set aside is not read, if it is of a kind that goes with the answers."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, learner_id: str, details: AnyDetails, now: datetime) -> None:
        with self._database.writing():
            if not is_present(self._database, learner_id):
                raise LearnerGone
            position = next_position(self._database, "events", learner_id, stamp(now))
            written = details.model_dump_json(exclude_defaults=True)
            self._database.run(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
                *(new_id(), learner_id, position, now.date().isoformat(), details.kind, written),
            )

    def of(
        self, learner_id: str, kind: type[Kind], since: str = "0", until: str = "9", set_aside_too: bool = False
    ) -> list[Event[Kind]]:
        """Oldest first. `since` and `until` are local days, both included."""
        rows = self._database.rows(
            "SELECT position, day, details FROM events"
            " WHERE learner_id = ? AND kind = ? AND day BETWEEN ? AND ? ORDER BY position, id",
            *(learner_id, kind.kind, since, until),
        )
        events = [Event(position, day, kind.model_validate_json(details)) for position, day, details in rows]
        if not events or set_aside_too or not (days := self._set_aside(learner_id, kind)):
            return events
        # Marks from paper were only entered on that day, by a grown-up.
        return [
            each
            for each in events
            if each.day not in days or each.position > days[each.day].events or getattr(each.details, "paper_day", None)
        ]

    def _set_aside(self, learner_id: str, kind: type[Details]) -> dict[str, set_aside.Reach]:
        return set_aside.days_set_aside(self._database, learner_id) if kind.goes_with_answers else {}

    def latest(self, learner_id: str, kind: type[Kind], until: str = "9") -> Kind | None:
        if self._set_aside(learner_id, kind):
            return next((each.details for each in reversed(self.of(learner_id, kind, until=until))), None)
        # Joining the day to nothing keeps SQLite on the index by position.
        newest = (
            "SELECT details FROM events WHERE learner_id = ? AND kind = ? AND day || '' <= ? ORDER BY position DESC"
        )
        details = self._database.value(f"{newest} LIMIT 1", learner_id, kind.kind, until)
        return kind.model_validate_json(details) if details else None

    def days(self, learner_id: str, kind: type[Details], since: str, until: str) -> list[str]:
        """Those on which this kind of thing happened."""
        if self._set_aside(learner_id, kind):
            return list({each.day for each in self.of(learner_id, kind, since, until)})
        select = "SELECT DISTINCT day FROM events WHERE learner_id = ? AND kind = ? AND day BETWEEN ? AND ?"
        return [day for (day,) in self._database.rows(select, learner_id, kind.kind, since, until)]

    def tally(self, learner_id: str, kind: type[Kind], since: str = "0", until: str = "9") -> list[tuple[Kind, int]]:
        """Each set of details with how often it occurred, for kinds that repeat themselves."""
        if self._set_aside(learner_id, kind):
            return list(Counter(each.details for each in self.of(learner_id, kind, since, until)).items())
        rows = self._database.rows(
            "SELECT details, COUNT(*) FROM events WHERE learner_id = ? AND kind = ? AND day BETWEEN ? AND ?"
            " GROUP BY details",
            *(learner_id, kind.kind, since, until),
        )
        return [(kind.model_validate_json(details), times) for details, times in rows]
