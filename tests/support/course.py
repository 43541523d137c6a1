"""Simulated children who take only the highlighted choice, day after day, through the app's own scripts.

They test the planner. They cannot show that anyone learns.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import groupby
from math import inf
from random import Random
from typing import NamedTuple

from lessons.questions import PLUS, Question, Sum
from tests.support.children import KINDS
from trainer.practice.settings import change
from trainer.practice.sitting import Reply, Services
from trainer.store.events import DayPlanned, DiceFinished, LessonFinished
from trainer.ui.activities import MenuEntry
from trainer.ui.home.menu import open_entry
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.question import Ask
from trainer.ui.stage.steps import Beat

MONDAY = datetime(2026, 9, 14, 10, 0, tzinfo=UTC)


class Asked(NamedTuple):
    question: Question
    right: bool
    pictured: bool
    helped: bool


@dataclass
class Day:
    number: int  # on the calendar, from 1
    asked: list[Asked] = field(default_factory=list)
    station: str = ""
    table: str | None = None
    lessons: list = field(default_factory=list)
    dice: int = 0
    plan: DayPlanned | None = None
    shape: tuple = ()  # the activities, in their order

    @property
    def sums(self):
        return [each.question for each in self.asked]

    @property
    def right(self):
        return sum(each.right for each in self.asked)


class Follower:
    def __init__(self, store, kind, seed, child=None, time=MONDAY, **settings):
        self.mind, self.time = KINDS[kind](seed), time
        self.services = Services(store, lambda: self.time, Random(seed))
        self.child = child or store.learners.add(f"{kind} {seed}", self.time, pig=0)
        change(store, self.child, settings, self.time)
        self.days = []

    @property
    def state(self):
        return self.services.learner(self.child.id)

    def play_for(self, days):
        """Monday to Friday, going on from the last day played."""
        for number in range(self.days[-1].number + 1 if self.days else 1, days + 1):
            self.time = MONDAY + timedelta(number - 1)
            if self.time.weekday() < 5:
                self.days.append(self.play_a_day(number))
        return self

    def play_a_day(self, number=1):
        day, learner = Day(number), self.state
        self.mind.new_day(number - self.days[-1].number if self.days else 0)
        before = learner.store.answers.last_position(learner.id)
        self.follow_the_plan(day)

        def today(kind):
            date = self.time.date().isoformat()
            return [event.details for event in learner.store.events.of(learner.id, kind, date, date)]

        day.plan = plan = today(DayPlanned)[-1]
        day.station, day.table, day.dice = plan.station, plan.table, len(today(DiceFinished))
        answers = learner.store.answers.of(learner.id, after=before)
        day.shape = tuple(activity for activity, _run in groupby(each.activity for each in answers))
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
            while len(day.asked) < most_sums:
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
        question, mind = asked.question, self.mind
        if asked.copied:
            return Reply(question.expected, 4)
        if not question.is_arithmetic:
            return Reply(mind.other_try(question), mind.seconds(Sum(1, PLUS, 1)))
        if asked.tries:
            return Reply(mind.other_try(question), mind.seconds(question))
        if mind.asks_for_help and not asked.help and asked.after_asking_for_help() != asked:
            return "help"
        given = mind.first_try(question, asked.shows_dots)
        day.asked.append(Asked(question, given == question.expected, asked.shows_dots, asked.helped))
        return Reply(given, mind.seconds(question))
