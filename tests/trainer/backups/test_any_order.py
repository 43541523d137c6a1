"""Two stores, and any order of play, days, tasks, class changes, backups and recoveries.

`HYPOTHESIS_PROFILE=long` goes far.
"""

from contextlib import suppress
from datetime import timedelta
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from content.errors import Refusal
from tests.support.course import Day, Follower
from tests.support.formats import START
from tests.support.players import EVERY_OPENER, answer_ids, contents, take_step
from trainer.backups.making import back_up
from trainer.backups.recovery import Recovery
from trainer.backups.restoring import restore
from trainer.practice import shop
from trainer.practice.activities import is_playable
from trainer.practice.assignments import Task, assignments_of, give, withdraw
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Services
from trainer.practice.today import open_today
from trainer.store import STORE_FILE, Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.merging import Added
from trainer.store.sqlite import PAGE

SIDES, CHILDREN = st.sampled_from([0, 1]), st.integers(0, 3)
CLASSES = st.sampled_from(["1A", "1a", "2A", "3A"])
TASKS = [Task(tale="snow-white"), Task(station="doubles", rounds=2), Task(check="a")]


def all_about(store, child):
    in_class = child.class_name and store.classes.get(child.class_name).archived
    work = answer_ids(store, child), store.sittings.of(child.id), assignments_of(store, child.id)
    return store.learners.get(child.id), in_class, in_force(store, child).settings, work


class TwoStores(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.time = TemporaryDirectory(), START
        self.stores = [Store(Path(self.folder.name, side)) for side in ("school", "family")]
        self.stick = Path(self.folder.name, "stick")
        for name, class_name in (("Mia", "1A"), ("Leo", "1A"), ("Ada", "2A"), ("Bo", None)):
            self.stores[0].learners.add(name, self.now(), class_name=class_name)
        self.carry(0, {0, 1, 2})

    def teardown(self):
        for store in self.stores:
            store.close()
        self.folder.cleanup()

    def now(self):
        self.time += timedelta(seconds=5)
        return self.time

    def child(self, side, number):
        everyone = self.stores[side].learners.all(archived=True)
        return everyone[number % len(everyone)] if everyone else self.stores[side].learners.add("New", self.now())

    @rule(side=SIDES, number=CHILDREN, kind=st.sampled_from(list(EVERY_OPENER)), steps=st.integers(1, 12))
    def play(self, side, number, kind, steps):
        chance = Random(steps)
        with self.stores[side].writing():
            sitting = EVERY_OPENER[kind](Services(self.stores[side], self.now, chance), self.child(side, number).id)
            for _ in range(steps):
                if not sitting.finished:
                    take_step(sitting, miss=chance.random() < 0.3)

    @rule(side=SIDES, number=CHILDREN, kind=st.sampled_from(["strong", "weak"]), sums=st.sampled_from([2, 14, inf]))
    def follow_todays_plan(self, side, number, kind, sums):
        """Whatever the other store has sent, the day goes on and comes to its end."""
        follower = Follower(self.stores[side], kind, number, self.child(side, number), self.now())
        follower.follow_the_plan(Day(1), sums)
        self.time, learner = follower.time, follower.state
        if sums == inf:
            assert open_today(learner, self.time).next is None
        with suppress(Refusal):
            shop.buy(learner, shop.stock(learner, self.time).offers[number].thing, self.now())

    @rule(side=SIDES, number=CHILDREN, task=st.none() | st.sampled_from(TASKS))
    def give_or_take_back(self, side, number, task):
        store, children = self.stores[side], [self.child(side, number)]
        give(store, children, task, self.now()) if task else withdraw(store, children, self.now())

    @rule(side=SIDES, number=CHILDREN, one=CLASSES, other=CLASSES, deed=st.integers(0, 8))
    def manage(self, side, number, one, other, deed):
        store, child, now = self.stores[side], self.child(side, number), self.now()
        deeds = [
            lambda: store.classes.rename(one, other, now, pour=True),
            lambda: store.classes.archive(one, now),
            lambda: store.classes.unarchive(one, now),
            lambda: change(store, store.classes.find(one).name, {"minutes": str(100 + number)}, now),
            lambda: store.learners.move(child, one, now),
            lambda: store.learners.add(f"Child {now:%M%S}", now, class_name=one),
            lambda: merge_learners(store, child, self.child(side, number + 1), now),
            lambda: remove_learners(store, [child]),
            lambda: remove_learners(store, [], [one]),
        ]
        with suppress(Refusal):
            deeds[deed]()

    @rule(side=SIDES, numbers=st.none() | st.sets(CHILDREN, min_size=1))
    def carry(self, side, numbers):
        source, target = self.stores[side], self.stores[1 - side]
        sent = source.learners.all(archived=True) if numbers is None else [self.child(side, each) for each in numbers]
        back_up(source, self.stick, self.now(), None if numbers is None else sent, replace=True)
        others = [child for child in target.learners.all(archived=True) if not self.is_among(child, sent, side)]
        before, had = [all_about(target, child) for child in others], {row[0] for row in contents(target)["answers"]}

        left_out = {child.id for child in restore(target, self.stick, now=self.now()).left_out}

        assert [all_about(target, child) for child in others] == before
        wanted = {each for child in sent if child.id not in left_out for each in answer_ids(source, child)}
        assert {row[0] for row in contents(target)["answers"]} == had | wanted
        assert restore(target, self.stick, now=self.now()).added == Added()
        for child in target.learners.all(archived=True):
            assert child.class_name is None or target.classes.get(child.class_name).name == child.class_name
            assert all(is_playable(Services(target), saved) for saved in target.sittings.of(child.id))

    def is_among(self, child, sent, side):
        """Under an id of their own; or under an earlier one, if the entry that replaced it is unknown here."""
        source, target = self.stores[side], self.stores[1 - side]
        here = [target.learners.get(each.id) for each in sent]
        return child in here or any(
            known is None and self.aliases(source, each, target, child) for each, known in zip(sent, here, strict=True)
        )

    @staticmethod
    def aliases(source, sent, target, child):
        earlier = source.database.rows("SELECT id FROM departed WHERE merged_into = ?", sent.id)
        return any(target.learners.get(each) == child for (each,) in earlier)

    @rule(side=SIDES)
    def recover(self, side):
        store = self.stores[side]
        before, file = (contents(store), store.classes.rows()), store.home / STORE_FILE
        store.close()
        file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
        Recovery.needed(store.home, None).carry_out(self.now())
        store = self.stores[side] = Store(store.home)
        assert (contents(store), store.classes.rows()) == before

    @rule(side=SIDES)
    def a_day_passes(self, side):
        self.time += timedelta(days=1)
        self.stores[side].copies.make_daily(self.stores[side].database, self.time.date())


TestTwoStores = TwoStores.TestCase
TestTwoStores.settings = settings(max_examples=settings.default.max_examples // 4, stateful_step_count=15)
