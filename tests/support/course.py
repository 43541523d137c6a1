"""Simulated children who take only the highlighted choice, day after day, through the app's own scripts.

They test the planner. They cannot show that anyone learns.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from math import inf
from random import Random

from lessons.questions import Sum
from tests.support.simulated import MIDDLING, STRONG, STRUGGLING
from trainer.practice.settings import change
from trainer.practice.sitting import Reply, Services
from trainer.store.events import DayPlanned, DiceFinished, LessonFinished
from trainer.ui.activities import MenuEntry
from trainer.ui.home.menu import open_entry
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.question import Ask
from trainer.ui.stage.steps import Beat

MONDAY = datetime(2026, 9, 14, 10, 0, tzinfo=UTC)
KINDS = {"strong": STRONG, "middling": MIDDLING, "weak": STRUGGLING, "learning": STRUGGLING}
# For the child who learns: each try closes this much of the gap to BEST, and each day takes this much off the gain.
BEST, CLOSED, FORGOTTEN = 0.98, 0.25, 0.01


@dataclass
class Day:
    number: int  # on the calendar, from 1
    sums: list = field(default_factory=list)
    right: int = 0
    station: str = ""
    table: str | None = None
    lessons: list = field(default_factory=list)
    dice: int = 0


class Follower:
    def __init__(self, store, kind, seed, child=None, time=MONDAY, **settings):
        self.kind, self.random, self.time = kind, Random(f"{kind} {seed}"), time
        self.services = Services(store, lambda: self.time, Random(seed))
        self.child = child or store.learners.add(f"{kind} {seed}", self.time, pig=0)
        change(store, self.child, settings, self.time)
        self.gains, self.days = Counter(), []

    @property
    def state(self):
        return self.services.learner(self.child.id)

    def play_for(self, days):
        """Monday to Friday, going on from the last day played."""
        for number in range(self.days[-1].number + 1 if self.days else 1, days + 1):
            self.gains = Counter({fact: gain * (1 - FORGOTTEN) for fact, gain in self.gains.items()})
            self.time = MONDAY + timedelta(number - 1)
            if self.time.weekday() < 5:
                self.days.append(self.play_a_day(number))
        return self

    def play_a_day(self, number=1):
        day, learner = Day(number), self.state
        self.follow_the_plan(day)

        def today(kind):
            date = self.time.date().isoformat()
            return [event.details for event in learner.store.events.of(learner.id, kind, date, date)]

        [plan] = today(DayPlanned)
        day.station, day.table, day.dice = plan.station, plan.table, len(today(DiceFinished))
        day.lessons = [each.tale for each in today(LessonFinished)]
        return day

    def follow_the_plan(self, day, most_sums=inf):
        """Until the child has said goodbye, or walks away after so many sums."""
        context, learner, entry = AppContext(self.services), self.state, MenuEntry.HOME
        for _ in range(20):
            context.turn_to(learner)
            if (entry := self._follow(open_entry(context, learner, entry), day, most_sums)) is MenuEntry.BYE:
                return
        raise AssertionError("the day never ends")

    def _follow(self, script, day, most_sums):
        result = None
        try:
            while len(day.sums) < most_sums:
                with self.services.store.cached_reads():
                    step = script.send(result)
                result = self._take(step, day)
        except StopIteration as end:
            return end.value
        script.close()
        return MenuEntry.BYE

    def _take(self, step, day):
        if isinstance(step, Beat):
            return None
        self.time += timedelta(seconds=4)
        if isinstance(step, Ask):
            return self._answer(step._asked, day)
        return next(done for _ in range(100) if (done := step.press("enter"))).result

    def _answer(self, asked, day):
        question = asked.question
        if asked.tries or not isinstance(question, Sum):
            return Reply(question.expected, 4)
        chance = KINDS[self.kind][(question.largest > 5) + (question.largest > 10)] + self.gains[question.fact]
        if self.kind == "learning":
            self.gains[question.fact] += CLOSED * (BEST - chance)
        right = self.random.random() < chance
        day.sums.append(question)
        day.right += right
        return Reply(question.expected + (not right), 4)
