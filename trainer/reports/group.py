"""What a teacher wants to know of several children at once."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from content.ranges import ARITHMETIC, Range
from lessons.mistakes import Mistake
from lessons.questions import Sum
from trainer.practice.assignments import Assignment
from trainer.reports.child import ChildReport
from trainer.reports.facts import State
from trainer.reports.tally import Tally, total


class MissedFact(NamedTuple):
    fact: Sum
    missed_by: int  # children who often miss it
    asked_of: int  # children
    tally: Tally


@dataclass(frozen=True)
class ClassReport:
    name: str | None  # None holds the children who are in no class
    children: list[ChildReport]

    @property
    def ranges(self) -> dict[Range, Tally]:
        """Of arithmetic, those with answers."""
        tallies = {each: total(child.ranges.get(each, Tally()) for child in self.children) for each in ARITHMETIC}
        return {each: tally for each, tally in tallies.items() if tally.answers}

    @property
    def needing_help(self) -> list[ChildReport]:
        """The greatest need first."""
        needing = (child for child in self.children if child.needs)
        return sorted(needing, key=lambda child: -(child.needs[0].latest.wrong_share or 0))

    @property
    def guessing(self) -> list[ChildReport]:
        return [child for child in self.children if child.guessing]

    @property
    def idle(self) -> list[ChildReport]:
        return [child for child in self.children if child.idle]

    @property
    def groups(self) -> dict[Range | Mistake, list[ChildReport]]:
        """Two or more children who share a need or a habit: needs first, then the larger groups."""
        groups: dict[Range | Mistake, list[ChildReport]] = defaultdict(list)
        for child in self.children:
            for need in child.needs:
                groups[need.range].append(child)
            for habit in child.habits:
                groups[habit.kind].append(child)
        shared = [(key, children) for key, children in groups.items() if len(children) > 1]
        return dict(sorted(shared, key=lambda group: (isinstance(group[0], Mistake), -len(group[1]))))

    @property
    def missed_facts(self) -> list[MissedFact]:
        """The facts that someone often misses; those missed by most children first."""
        results = defaultdict(list)
        for child in self.children:
            for fact, result in child.facts.items():
                if result.tally.answers:
                    results[fact].append(result)
        missed = [
            MissedFact(fact, count, len(asked), total(result.tally for result in asked))
            for fact, asked in results.items()
            if (count := sum(result.state is State.OFTEN_MISSED for result in asked))
        ]
        return sorted(missed, key=lambda each: (-each.missed_by, -each.tally.wrong / each.tally.answers))

    @property
    def assignments(self) -> dict[Assignment, list[ChildReport]]:
        """The children who were given each task, however far they have got with it."""
        given = defaultdict(list)
        for child in self.children:
            if child.assignment:
                given[child.assignment._replace(done=0)].append(child)
        return dict(given)
