"""The kinds of event: all that happens to a child other than a first try. Their stored names never change."""

from datetime import date
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from content.dice import Material, Part
from content.ranges import PRACTISABLE, Range
from lessons.curriculum import PlacedBy, Why
from lessons.day import Opening


def _practisable(number_range: Range) -> Range:
    return PRACTISABLE[PRACTISABLE.index(number_range)]


EVENT_KINDS: dict[str, type["Details"]] = {}  # every subclass that has a `kind` adds itself
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]*$"

Amount = Annotated[int, Field(ge=0, lt=2**31)]
Signed = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Name = Annotated[str, Field(pattern=PRINTABLE)]
EpochSeconds = Annotated[float, Field(gt=-(2**40), lt=2**40)]  # seconds since 1970
Practisable = Annotated[Range, AfterValidator(_practisable)]


class Details(BaseModel):
    """What one kind of event says. A restore checks what arrives against the same class."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    kind: ClassVar[str]
    goes_with_answers: ClassVar[bool] = False  # True if setting a day's answers aside hides this event too

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "kind" in vars(cls):
            EVENT_KINDS[cls.kind] = cls


class Decision(Details):
    """A grown-up's, which a restore takes only from the store that enrolled the child."""


class Retry(Details):
    kind = "retry"
    question: str
    given: int | None


class KeyStepTried(Details):
    """A child's first choice at a key step of a strategy, in a lesson or in help."""

    kind = "key-step-tried"
    step: Name  # a value of `lessons.key_steps.Key`
    question: Name  # which the step is part of, as the answer log writes it
    expected: Signed  # negative for what is taken away in a story
    given: Signed | None  # None is "I don't know", or Enter alone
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
    tale: Name  # a tale's id, or a station's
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
    strength: Annotated[float, Field(ge=0, lt=100)]  # of the next game's rival, when that is chosen automatically


class WinningCardHeld(Details):
    """A turn on which the child could have won the stack."""

    kind = "winning-card-held"
    goes_with_answers = True
    played: bool
    helped: bool  # the child had help in choosing a card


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
    """A lesson, round or check-up was finished, and counts towards this task."""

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


class StationNoted(Details):
    """The child passed a station, got stuck at it, or was brought back to it."""

    kind = "station-left"
    goes_with_answers = True
    station: Name
    why: Why


class Placed(Details):
    """The child was placed at a station by their own answers."""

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
    warm_up: Annotated[int, Field(ge=0, le=45)] = 0  # how many sums
    opening: Opening = Opening.WARM_UP  # the activity that asks them
    game_first: bool = False  # before the lesson
    lesson: Name | None = None
    habit: Name | None = None  # the kind of mistake that the lesson is meant to mend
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
    """It reaches only the work that the store held just then, so a day set aside at home hides none done at school."""

    kind = "day-set-aside"
    day: date
    undone: bool = False
    answers: tuple[Name, Name] | None = None  # the ids of that day's first and last
    events: tuple[Name, Name] | None = None  # likewise


class Joined(Details):
    """The child signed in from a browser."""

    kind = "joined"
    at: EpochSeconds | None = None
    tablet: Name = ""  # a random name for the browser's tab, which outlives a reload


class Moved(Details):
    """In a browser, the child opened a sitting, went back to the menu, or left."""

    kind = "moved"
    at: EpochSeconds
    sitting: Name | None = None
    gone: bool = False
    tablet: Name = ""


def is_decision(kind: str) -> bool:
    return issubclass(EVENT_KINDS[kind], Decision)


Kind = TypeVar("Kind", bound=Details)


class Event(NamedTuple, Generic[Kind]):
    position: int
    day: str
    details: Kind
