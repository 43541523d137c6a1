"""The course of one lesson, of any kind: the tasks that it puts before a child, and which comes next."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import ClassVar, Literal

from content.limits import LARGEST_SUM
from content.tables import PRINTED, Table, tables
from lessons.questions import MINUS, PLUS, TEN, Blank, SavedQuestion, Sum


class Aid(StrEnum):
    """What comes with a question."""

    THINGS = "things"  # the story's own
    DOTS = "dots"
    NONE = "none"


class Topic(StrEnum):
    REMEMBER = "remember"
    PAIR = "pair"
    IDEA = "idea"
    ZERO = "zero"
    FROG = "frog"
    MERMAID = "mermaid"
    BRIDGE = "bridge"
    CHECK = "check"
    ONCE_MORE = "once-more"


@dataclass(frozen=True)
class Read:
    page: int
    kind: Literal["read"] = "read"


@dataclass(frozen=True)
class Listen:
    topic: Topic
    kind: Literal["listen"] = "listen"


@dataclass(frozen=True, kw_only=True)
class Acted:
    """A question that the child acts out, one key step after another, before answering it."""

    decided: int = 0  # key steps that are behind the child
    tried: tuple[int | None, ...] = ()  # the wrong choices at the present one; None is "I don't know"
    slipped: bool = False  # at any of them


@dataclass(frozen=True)
class Fill(Acted):
    """A tale's ten-frame, which holds `given` things. The child decides how many more will fill it."""

    given: int
    kind: Literal["fill"] = "fill"

    @property
    def question(self) -> Sum:
        return Sum(self.given, PLUS, TEN - self.given, Blank.RIGHT)


@dataclass(frozen=True)
class Act(Acted):
    """A question in the picture of a station's story."""

    question: SavedQuestion
    kind: Literal["act"] = "act"


@dataclass(frozen=True)
class Solve:
    question: SavedQuestion
    picture: Aid = Aid.NONE
    earlier: bool = False  # mixed in from before this lesson
    kind: Literal["solve"] = "solve"


@dataclass(frozen=True)
class Bridge:
    """`start + number`, by way of ten. With `splitting`, only the first step: 5 is 3 and how many more?"""

    start: int
    number: int
    splitting: bool = False
    kind: Literal["bridge"] = "bridge"

    @property
    def to_ten(self) -> int:
        return TEN - self.start

    @property
    def rest(self) -> int:
        return self.number - self.to_ten

    @property
    def question(self) -> Sum:
        return Sum(self.to_ten, PLUS, self.rest, Blank.RIGHT) if self.splitting else Sum(self.start, PLUS, self.number)


@dataclass(frozen=True)
class Puzzle:
    """Which card brings the stack to `goal`? As at the table, the child picks one and announces the new value."""

    stack: int
    hand: tuple[int, ...]
    tried: tuple[int, ...] = ()
    goal: int = TEN
    table_id: str = PRINTED
    top: int | None = None  # the card that lies on top, where the child has just played it
    kind: Literal["puzzle"] = "puzzle"

    @classmethod
    def dealt(cls, stack: int, goal: int, table: Table, random: Random) -> "Puzzle":
        """The other two cards are near the right one, and can be played in no way but the plain one."""
        right = abs(goal - stack)
        plain = [card for card in sorted(set(table.deck("full"))) if card not in (0, right)]
        if table.down:
            plain = [card for card in plain if card <= stack]
        else:
            special = (stack, MERMAID * table.unit, TEN * table.unit) if table.matches else ()
            plain = [card for card in plain if card not in special and stack + card <= LARGEST_SUM]
        # A card that is out by ten is as tempting as one that is out by one.
        near = sorted(plain, key=lambda card: 1 if abs(card - right) == TEN else abs(card - right))[:4]
        hand = [right, *random.sample(near, min(2, len(near)))]
        return cls(stack, tuple(random.sample(hand, len(hand))), (), goal, table.id)

    @property
    def table(self) -> Table:
        return tables()[self.table_id]

    @property
    def right(self) -> int:
        return abs(self.goal - self.stack)

    @property
    def wins(self) -> bool:
        """Whether the right card wins the stack."""
        return self.goal == self.table.goal or (self.table.full_tens and self.goal % TEN == 0)

    @property
    def solved(self) -> bool:
        return self.right in self.tried

    @property
    def question(self) -> Sum:
        return self.sum_with(self.right)

    def sum_with(self, card: int) -> Sum:
        return Sum(self.stack, MINUS if self.goal < self.stack else PLUS, card)


LessonTask = Read | Listen | Fill | Act | Solve | Bridge | Puzzle
FROG, MERMAID = 0, 5
# So many misses in a lesson show that the child needs easier sums in between.
STRUGGLING = 2


class Phase(StrEnum):
    """In order. A kind of lesson has tasks for only some. The values are stored."""

    STORY = "tale"
    ACTING = "fill"
    FORMS = "forms"  # sums whose pictures fade
    CARD_RULE = "card-rule"
    BRIDGE = "bridge"
    PUZZLES = "puzzles"
    CHECK = "check"
    ONCE_MORE = "once-more"
    ENDING = "ending"


@dataclass(frozen=True)
class Place:
    """Where a child is in a lesson."""

    part: Phase
    tasks: tuple[LessonTask, ...]  # what is left of this part, the present task first; none when the lesson is over
    faded: int = 0  # steps along the course's fading
    done: int = 0  # tasks in this part
    misses: int = 0  # in this part
    asked: int = 0  # questions in the whole lesson
    all_misses: int = 0

    def doing(self, task: LessonTask) -> "Place":
        """The same place in the lesson, with the present task further along."""
        return replace(self, tasks=(task, *self.tasks[1:]))


@dataclass(frozen=True)
class Fit:
    """How a lesson is fitted to one child. It is settled when the lesson begins."""

    again: bool = False  # for a child who is stuck: the pictures stay
    review: bool = False
    gentle: bool = False  # the child is expected to find it hard
    over_ten: bool = True  # the child may be led there
    own: tuple[SavedQuestion, ...] = ()  # a station's, easiest first
    earlier: tuple[SavedQuestion, ...] = ()  # for the check
    easier: tuple[SavedQuestion, ...] = ()  # asked between hard sums, for a child who struggles


class Course(ABC):
    """A kind of lesson says which tasks each part has. How they follow one another is the same for all."""

    # The aids in the order in which they fade. Each unaided answer moves one on; past the last, no picture is needed.
    fading: ClassVar[tuple[Aid, ...]]
    most_sums: ClassVar[int]
    # No more sums of these parts are set once so many have been asked, which leaves room for the check.
    room: ClassVar[dict[Phase, int]]
    fit: Fit

    @abstractmethod
    def _tasks_of(self, part: Phase, before: Place, largest: int, random: Random) -> list[LessonTask]: ...

    @abstractmethod
    def _forms_suffice(self, place: Place) -> bool:
        """Whether a child who needs no picture any more has answered enough of them."""

    def start(self, largest: int, random: Random) -> Place:
        """A review leaves out the story and the first pictures, and acts out only one sum."""
        first = Place(Phase.STORY, ())
        if not self.fit.review:
            return self._begun(list(Phase), first, largest, random)
        acted = [task for task in self._tasks_of(Phase.ACTING, first, largest, random) if isinstance(task, Acted)]
        return Place(Phase.ACTING, (Listen(Topic.REMEMBER), *random.sample(acted, 1)), faded=self._last_picture)

    def after(self, place: Place, unaided: bool, largest: int, random: Random) -> Place:
        """The present task is done, `unaided` or not. No sum over `largest` is set."""
        task, *rest = place.tasks
        place = replace(
            place,
            tasks=tuple(rest),
            done=place.done + 1,
            misses=place.misses + (not unaided),
            asked=place.asked + _questions_in(task),
            all_misses=place.all_misses + (not unaided),
        )
        if place.part is Phase.FORMS and isinstance(task, Solve) and not task.earlier:
            place = self._faded(place, task, unaided)
        if self._needs_an_easier_sum(place, task, unaided):
            easier = self.fit.easier[place.asked % len(self.fit.easier)]
            place = replace(place, tasks=(Solve(easier, earlier=True), *place.tasks))
        full = place.asked >= self.room.get(place.part, self.most_sums)
        if full or (place.part is Phase.BRIDGE and largest <= TEN):
            place = replace(place, tasks=())
        if tasks := _within(place.tasks, largest):
            return replace(place, tasks=tasks)
        return self._begun(list(Phase)[list(Phase).index(place.part) + 1 :], place, largest, random)

    def _begun(self, parts: list[Phase], before: Place, largest: int, random: Random) -> Place:
        for part in parts:
            if tasks := _within(tuple(self._tasks_of(part, before, largest, random)), largest):
                return replace(before, part=part, tasks=tasks, done=0, misses=0)
        return replace(before, tasks=())

    def _struggles(self, place: Place) -> bool:
        return self.fit.gentle or place.all_misses >= STRUGGLING

    def _needs_an_easier_sum(self, place: Place, task: LessonTask, unaided: bool) -> bool:
        """A child who struggles gets an easier sum after each miss, and after every hard one if that was foreseen."""
        own = isinstance(task, Act) or (isinstance(task, Solve) and not task.earlier)
        teaching = place.part in (Phase.ACTING, Phase.FORMS)
        tired = self.fit.gentle or (not unaided and self._struggles(place))
        return own and teaching and tired and bool(self.fit.easier)

    def _faded(self, place: Place, task: Solve, unaided: bool) -> Place:
        """The sums go round until the pictures have faded away. A missed one comes back two questions later."""
        faded = place.faded + 1 if unaided else min(max(place.faded - 1, 0), self._last_picture)
        place = replace(place, faded=faded)
        if self._needs_no_picture(place) and self._forms_suffice(place):
            return replace(place, tasks=())
        waiting = list(place.tasks)
        waiting.insert(len(waiting) if unaided else 2, task)
        aid = self._aid(faded)
        return replace(place, tasks=tuple(replace(it, picture=aid) if isinstance(it, Solve) else it for it in waiting))

    def _needs_no_picture(self, place: Place) -> bool:
        return place.faded >= len(self.fading)

    def _aid(self, faded: int) -> Aid:
        return self.fading[min(faded, self._last_picture if self.fit.again else len(self.fading) - 1)]

    @property
    def _last_picture(self) -> int:
        return self.fading.index(Aid.NONE) - 1


def _questions_in(task: LessonTask) -> int:
    if isinstance(task, Puzzle):
        return 1 + (len(task.tried) > 1)  # of the wrong cards, only the first is announced
    return int(not isinstance(task, Read | Listen))


def _within(tasks: tuple[LessonTask, ...], largest: int) -> tuple[LessonTask, ...]:
    """The tasks whose sums stay within `largest`. An acted one is kept, and only its question is left out later."""
    kept = tuple(it for it in tasks if not isinstance(it, Solve | Bridge | Puzzle) or it.question.largest <= largest)
    # An explanation is dropped too if none of the sums that it introduces is left.
    return () if len(kept) < len(tasks) and all(isinstance(it, Listen) for it in kept) else kept
