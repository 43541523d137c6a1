"""Simulated children, who play the real card game with no screen. They do not learn, tire or use the dots."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from content.stations import stations
from content.tables import tables
from lessons.answers import Activity, Answer
from lessons.curriculum import Why
from lessons.mistakes import mistake_in
from lessons.questions import Sum
from lessons.skills import facts_of, sums_of
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.rivals import medium
from trainer.games.ten_pigs.rules import Rules
from trainer.practice.cards.sitting import CardGame
from trainer.practice.settings import change
from trainer.practice.sitting import Reply, Services
from trainer.store import Store
from trainer.store.events import DayPlanned, LessonFinished, StationNoted
from trainer.store.stamps import new_id

# The share right on sums up to 5, up to 10 and over 10.
FLAWLESS = (1, 1, 1)
STRUGGLING, MIDDLING, STRONG = (0.85, 0.60, 0.30), (0.95, 0.85, 0.60), (0.99, 0.97, 0.92)


def answer_to(question, right=True, at=0.0, **differences):
    """A row of the answer log. A miss is one too many."""
    given = question.expected + (not right)
    day = datetime.fromtimestamp(at, UTC).date().isoformat()
    judged = (str(question), question.expected, given, question.range.value, mistake_in(question, given))
    plain = Answer(new_id(), "", round(at * 1e6), at, 0, day, Activity.TEN_PIGS, *judged, False, False, 4.0)
    return plain._replace(**differences)


@contextmanager
def scratch_store():
    """One that does not wait for the disk."""
    with TemporaryDirectory() as home, Store(Path(home)) as store:
        store.database.run("PRAGMA synchronous = OFF")
        yield store


@dataclass
class Played:
    sitting: CardGame
    questions: list = field(default_factory=list)
    right: list[bool] = field(default_factory=list)  # for the real sums alone

    @property
    def sums(self):
        return [question for question in self.questions if isinstance(question, Sum)]

    @property
    def won(self):
        return self.sitting.game.winners == [0]

    @property
    def forced_over(self):
        return sum(turn.seat == 0 and turn.taker not in (None, 0) for turn in self.sitting.game.turns)

    def comebacks(self, within):
        """For each miss with enough of the game left, whether its fact was among the next few sums."""
        facts = [question.fact for question in self.sums]
        misses = [place for place, right in enumerate(self.right[:-within]) if not right]
        return [facts[place] in facts[place + 1 : place + 1 + within] for place in misses]


class Child:
    def __init__(self, store, seed, accuracy=FLAWLESS, plays=medium, **settings):
        self.accuracy, self.plays, self.random = accuracy, plays, Random(f"child {seed}")
        self.time = datetime(2026, 9, 14, 10, 0, tzinfo=UTC)
        self.services = Services(store, lambda: self.time, Random(seed))
        self.learner = store.learners.add(f"Child {seed}", self.time, pig=0)
        change(store, self.learner, settings, self.time)

    @property
    def state(self):
        return self.services.learner(self.learner.id)

    def knows(self, question):
        size = max(question.left, question.result)
        return self.random.random() < self.accuracy[(size > 5) + (size > 10)]

    def arrive_at(self, station, sums_today=0):
        """As if every earlier station were known, and this one's lesson just done, with so many sums today."""
        store, child = self.services.store, self.learner.id
        earlier = [each for each in stations().values() if each.order < station.order]
        known = [question for each in earlier for question in facts_of(each) or sums_of(each)[:10]]
        day, today = timedelta(days=1), sums_of(station)[:sums_today]
        for ago, questions in ((2 * day, known), (day, known), (timedelta(minutes=5), today)):
            at = (self.time - ago).timestamp()
            store.answers.merge(child, [answer_to(it, at=at + n, learner_id=child) for n, it in enumerate(questions)])
        left = [StationNoted(station=each.id, why=Why.PASSED) for each in earlier]
        for event in (*left, DayPlanned(station=station.id), LessonFinished(tale=station.id)):
            store.events.add(child, event, self.time)
        self.time -= timedelta(days=1)  # so that the next game is today's
        return self

    def play_game(self, rivals=None, table="ten", short=False):
        """One game, on a day of its own."""
        self.time += timedelta(days=1)
        played = Played(CardGame.open(self.services, [self.learner.id], rivals, table, short))
        while not played.sitting.finished:
            self.step(played)
        return played

    def step(self, played):
        sitting = played.sitting
        self.time += timedelta(seconds=4)
        if sitting.asking:
            question = sitting.asking.question
            played.questions.append(question)
            if isinstance(question, Sum):
                played.right.append(self.knows(question))
                if not played.right[-1]:
                    sitting.answer(Reply(question.expected + 1, 5))
            sitting.answer(Reply(question.expected, 4))
        elif sitting.childs_turn:
            sitting.play(self.plays(sitting.game.view(), self.random))
        else:
            sitting.play(sitting.rivals_move())


def share_won(player, opponent, games, table="ten"):
    """Outright wins; the two take turns to start."""
    random, won, deck = Random(1), 0, tables()[table].deck("full")
    for number in range(games):
        game = Game.dealt(Rules.of(table), random.sample(deck, len(deck)), players=2, first=number % 2)
        while not game.finished:
            game = game.after((player, opponent)[game.seat](game.view(), random))
        won += game.winners == [0]
    return won / games
