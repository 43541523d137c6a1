"""The kind of lesson that teaches one pair of ten."""

from dataclasses import dataclass, field
from random import Random
from typing import ClassVar

from content.tables import PRINTED, tables
from content.tales import Tale
from lessons.course import (
    FROG,
    MERMAID,
    Aid,
    Bridge,
    Course,
    Fill,
    Fit,
    LessonTask,
    Listen,
    Phase,
    Place,
    Puzzle,
    Read,
    Solve,
    Topic,
)
from lessons.questions import MINUS, PLUS, TEN, Blank, Rule, RuleTurn, Sum

IN_CHECK = 4
# So many misses in the check bring the ten-frame back before the end.
SHAKY = 2
# Ten and zero are soon told, so the frog's tale goes over the other pairs in between.
ROUND_UP = (Sum(8, PLUS, 2), Sum(7, PLUS, 3, Blank.RIGHT), Sum(TEN, MINUS, 6), Sum(1, PLUS, 9))


@dataclass(frozen=True)
class TaleCourse(Course):
    tale: Tale
    earlier: tuple[Tale, ...] = ()  # whose pairs are mixed into the puzzles
    fit: Fit = field(default_factory=Fit)

    fading = (Aid.THINGS, Aid.THINGS, Aid.DOTS, Aid.NONE, Aid.NONE)
    most_sums = 20
    room: ClassVar = {Phase.FORMS: 10, Phase.PUZZLES: 15}

    @property
    def forms(self) -> list[Sum]:
        """The pair in all its forms, easiest first."""
        large, small = self.tale.cards
        if not small:
            return [Sum(TEN, PLUS, 0), ROUND_UP[0], Sum(TEN, MINUS, TEN), *ROUND_UP[1:]]
        every = [
            Sum(large, PLUS, small),
            Sum(small, PLUS, large),
            Sum(TEN, MINUS, large),
            Sum(large, PLUS, small, Blank.RIGHT),
            Sum(TEN, MINUS, small),
            Sum(small, PLUS, large, Blank.LEFT if small == large else Blank.RIGHT),
        ]
        return list(dict.fromkeys(every))

    def _forms_suffice(self, place: Place) -> bool:
        return place.done >= len(self.forms)

    def _tasks_of(self, part: Phase, before: Place, largest: int, random: Random) -> list[LessonTask]:
        large, small = self.tale.cards
        fill = Fill(small if large == TEN else large)
        match part:
            case Phase.STORY:
                return list(map(Read, range(len(self.tale.pages))))
            case Phase.ACTING:
                return [fill, Listen(Topic.PAIR)]
            case Phase.FORMS:
                return [Solve(form, self._aid(before.faded)) for form in self.forms]
            case Phase.CARD_RULE if not (self.fit.review and small == FROG):
                return _card_rule(small, largest, random)
            case Phase.BRIDGE if self._needs_no_picture(before) and largest > TEN and not self.fit.again:
                return _bridges(large, random) if before.asked <= self.room[Phase.FORMS] else []
            case Phase.PUZZLES:
                stacks = self._stacks(random)[: 2 if self._struggles(before) else None]
                return [Puzzle.dealt(stack, TEN, tables()[PRINTED], random) for stack in stacks]
            case Phase.CHECK:
                return [Listen(Topic.CHECK), *self._check(before, largest, random)]
            case Phase.ONCE_MORE if before.misses >= SHAKY and before.asked < self.most_sums:
                return [Listen(Topic.ONCE_MORE), fill, Solve(self.forms[0], Aid.THINGS)]
        return []

    def _check(self, before: Place, largest: int, random: Random) -> list[Solve]:
        """All on the pair, but for a child who struggles or whose `max` rules it out."""
        own = [Solve(form) for form in random.sample(self.forms, IN_CHECK)]
        easier = [Solve(each, earlier=True) for each in self.fit.easier]
        if largest < TEN:
            return easier[:IN_CHECK]
        if self._struggles(before):
            own[::2] = [*random.sample(easier, len(easier)), *own[::2]][: IN_CHECK // 2]
        return own

    def _stacks(self, random: Random) -> list[int]:
        """This tale's pair both ways round, with up to two earlier pairs between. No stack is ever worth ten."""
        own = [card for card in self.tale.cards if card < TEN]
        earlier = [tale for tale in self.earlier if FROG not in tale.cards]
        others = [random.choice(tale.cards) for tale in random.sample(earlier, min(2, len(earlier)))]
        return [own[0], *others, *own[1:]]


def _card_rule(card: int, largest: int, random: Random) -> list[LessonTask]:
    first, second, third = random.sample(range(6, TEN) if largest >= TEN or card else range(2, 6), 3)
    if card == MERMAID:
        pictures = zip((first, second, third), Aid, strict=True)
        return [Listen(Topic.MERMAID), *(Solve(Sum(stack, MINUS, MERMAID), picture) for stack, picture in pictures)]
    if card == FROG:
        # The same number meets zero and then the frog, so that the difference is plain to see.
        return [
            Listen(Topic.ZERO),
            Solve(Sum(first, PLUS, 0), Aid.THINGS),
            Listen(Topic.FROG),
            Solve(RuleTurn(Rule.FROG, FROG, first)),
            Solve(RuleTurn(Rule.FROG, FROG, second)),
        ]
    return []


def _bridges(start: int, random: Random) -> list[LessonTask]:
    if start == TEN:
        # A full ten needs nothing, so there is nothing to split.
        first, second = random.sample(range(2, TEN), 2)
        return [Solve(Sum(TEN, PLUS, first), Aid.DOTS), Solve(Sum(second, PLUS, TEN), Aid.DOTS)]
    crossing = range(TEN - start + 1, max(start, 7) + 1)
    first = 5 if 5 in crossing else crossing[0]
    second = random.choice([number for number in crossing if number != first])
    steps = (Bridge(start, number, splitting) for number in (first, second) for splitting in (True, False))
    return [Listen(Topic.BRIDGE), *steps]
