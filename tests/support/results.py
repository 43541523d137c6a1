"""Children with exactly the answers that a test needs."""

from datetime import UTC, datetime, timedelta

from content.ranges import Range
from content.stories import StoryType
from lessons.answers import Answer
from lessons.mistakes import mistake_in
from lessons.questions import Count, Rule, RuleTurn, cases_of, read_sum
from lessons.skills import all_facts
from trainer.practice.assignments import Task, count_towards_task, give
from trainer.practice.check import enter_paper, read_marks
from trainer.practice.settings import change
from trainer.practice.standing import place
from trainer.reports.build import build_report
from trainer.reports.period import Period
from trainer.store.events import LessonFinished, StationNoted, TimeSpent, WinningCardHeld
from trainer.store.stamps import new_id, stamp

MONDAY = datetime(2025, 9, 15, 10, 0, tzinfo=UTC)
RIGHT = object()
ODD_NAMES = ["Ann[/]", "Zoë", "Алёна", "李明", "O'Neil", "=1+1", "<b>Mia", "#Bob", "<r>&</r>", '"$x$ \\ *a* @b']


class Diary:
    """Writes one child's answers, a few seconds apart. A name adds a new child."""

    def __init__(self, store, name="Mia", class_name=None, time=MONDAY):
        self.store, self.time = store, time
        self.learner = store.learners.add(name, time, class_name=class_name) if isinstance(name, str) else name

    def answer(self, question, given=RIGHT, times=1, helped=False, mashed=False, seconds=3.0):
        question = read_sum(question) if isinstance(question, str) else question
        given = question.expected if given is RIGHT else given
        mistake = mistake_in(question, given)
        judged = (str(question), question.expected, given, question.range.value, mistake and mistake.value)
        answers = []
        for _ in range(times):
            now = self.time = self.time + timedelta(seconds=5)
            when = (stamp(now), now.timestamp(), now.utcoffset() // timedelta(minutes=1), now.date().isoformat())
            answers.append(Answer(new_id(), self.learner.id, *when, "round", *judged, helped, mashed, seconds))
        self.store.answers.merge(self.learner.id, answers)
        return self

    def learn(self, facts, times=3, **how):
        with self.store.writing():
            for fact in facts:
                self.answer(fact, times=times, **how)
        return self

    def know(self, facts, **how):
        """Right today and tomorrow."""
        facts = list(facts)
        return self.learn(facts, 1, **how).wait(1).learn(facts, 1, **how)

    def come_to_know(self, facts, **how):
        """Missed today and tomorrow, and right on the two days after."""
        facts = list(facts)
        return self.know(facts, given=None).wait(1).know(facts, **how)

    def place(self, station):
        place(self.store, [self.learner], station, self.time)
        return self

    def check(self, form, wrong):
        enter_paper(self.store, self.learner.id, form, read_marks(form, wrong), self.time.date(), self.time)
        return self

    def note(self, details):
        self.store.events.add(self.learner.id, details, self.time)
        count_towards_task(self.store, self.learner, details, self.time)
        return self

    def wait(self, days):
        self.time += timedelta(days=days)
        return self

    def report(self, since=None, until=None):
        return build_report(self.store, [self.learner], Period(since, until), self.time)

    def child(self, since=None, until=None):
        return self.report(since, until).children[0]

    def struggle(self):
        """Counts on from the first number itself when crossing ten: 12 wrong of 20."""
        return self.answer("9 + 4", times=8).answer("8 + 5", 12, times=8).answer("8 + 6", 13, times=4)


def everyone(store, now=MONDAY + timedelta(days=1)):
    return build_report(store, store.learners.all(), Period(), now)


def fullest_page(store, name, station="to-twenty"):
    """Every range, both grids, a year of weeks, check-ups, the most habits with the longest words, and tasks."""
    diary = Diary(store, name, "1B")
    with store.writing():
        for week in range(54):
            diary.answer("2 + 3", times=10).wait(7)
            if week % 10 == 0:
                diary.check("abc"[week % 3], "4 20-")
        diary.come_to_know(all_facts()[40:60]).place(station).note(LessonFinished(tale=station, passed=False))
        for story in StoryType:
            diary.know(cases_of(story)[:10])
        diary.know(cases_of("three-cards")[:10]).know(cases_of("sum-on-the-right")[:10])
        diary.note(StationNoted(station=station, why="stuck")).note(WinningCardHeld(played=True, helped=False))
        change(store, diary.learner, {"dots": "always"}, diary.time)
        for question in ("4 + 3", "7 + 3", "8 − 5", "19 + 4", "52 − 7", RuleTurn(Rule.FROG, 0, 7), Count("doors", 3)):
            diary.answer(question, times=10)
        for left in range(11, 19):
            diary.answer(f"{left} + 1", left * 10 + 1, times=3).answer(f"{left} − 2", left + 2, times=3)
            diary.answer(RuleTurn(Rule.MATCH, left - 10, 1), left - 9, times=3)
        diary.answer("8 + 5", 77, times=12, mashed=True).note(TimeSpent(seconds=90_000))
        give(store, [diary.learner], Task(range=Range.MAKE_10, rounds=20), diary.time)
    return diary
