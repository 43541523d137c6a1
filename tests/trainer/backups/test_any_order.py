"""A school and two families, who play, rename, merge, set limits, take tasks back and send files in any order.

No operation may be refused, and each kind must have changed something. `HYPOTHESIS_PROFILE=long` goes far.
"""

from collections import Counter
from contextlib import ExitStack, closing
from datetime import timedelta
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import scratch_schema
from tests.support.course import Day, Follower
from tests.support.formats import START
from tests.support.players import EVERY_OPENER, answer_ids, contents, take_step
from trainer.backups.homework import make_homework
from trainer.backups.making import back_up
from trainer.backups.recovery import Recovery
from trainer.backups.restoring import restore
from trainer.practice.activities import is_playable
from trainer.practice.assignments import Task, give, withdraw
from trainer.practice.settings import Source, change, in_force
from trainer.practice.sitting import Services
from trainer.practice.today import open_today
from trainer.store import STORE_FILE, Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.events import is_decision
from trainer.store.sqlite import PAGE
from trainer.store.work_merge import Added

SCHOOL = 0
WAYS = ["homework", "children", "children", "whole"]
TASKS = [Task(lesson="snow-white"), Task(check="a"), Task(check="b")]
PUPILS = [("Emma", "1A"), ("Emma", "2B"), ("Mia", "1A"), ("Leo", "1A"), ("Ada", "2B")]
DEEDS = ["rename", "move", "rename a class", "limit", "limit a class", "give", "take back", "merge", "add", "remove"]


def decisions(store, children):
    """All that a grown-up has decided about these children."""
    ids = {child.id for child in children}
    events = {row[0] for row in contents(store)["events"] if row[1] in ids and is_decision(row[4])}
    return [(now := store.learners.get(child.id), in_force(store, now)) for child in children], events


def own_choices(store):
    return [row for row in store.settings.rows() if not row.received]


class SchoolAndFamilies:
    def __init__(self, on_postgres, done):
        self.opened, self.time, self.done = ExitStack(), START, done
        self.folder = Path(self.opened.enter_context(TemporaryDirectory()))
        url = self.opened.enter_context(scratch_schema()) if on_postgres else None
        self.stores = [Store(self.folder / "school", url), Store(self.folder / "one"), Store(self.folder / "two")]
        self.school = self.stores[SCHOOL]
        self.pupils = {self.school.learners.add(name, self.now(), class_name=each).id for name, each in PUPILS}

    def close(self):
        for store in self.stores:
            store.close()
        self.opened.close()

    def now(self):
        self.time += timedelta(seconds=5)
        return self.time

    def child(self, side, number):
        everyone = self.stores[side].learners.all()
        return everyone[number % len(everyone)]

    def live(self, chance):
        """Each store does each thing once, in a shuffled order, and then all work goes back to the school."""
        self.the_first_files_go_home(chance.choice(WAYS[:2]))
        deeds = (*DEEDS, "plan", "copy", "recover", *["play", "send"] * 3)
        deck = [(side, deed) for side in range(3) for deed in deeds]
        for side, deed in chance.sample(deck, len(deck)):
            number = chance.randrange(6)
            if deed == "play":
                self.play(side, number, chance.choice(list(EVERY_OPENER)), chance.randint(1, 8))
            elif deed == "plan":
                self.follow_todays_plan(side, number, chance.choice(["strong", "weak"]), chance.choice([2, 14, inf]))
            elif deed == "copy":
                self.a_day_passes(self.stores[side])
            elif deed == "recover":
                self.damage_and_recover(side)
            elif deed == "send":
                self.send(side, chance.choice([1, 2]), chance.sample(range(6), 2), chance.choice(WAYS))
            elif self.decide(self.stores[side], self.child(side, number), deed, number):
                self.done[deed, "school" if side == SCHOOL else "home"] += 1
        for family in (1, 2):
            self.send_back(family, [], "whole")

    def the_first_files_go_home(self, way):
        """One family has both Emmas and a child of its own; the other has twins."""
        _ada, emma, other_emma, leo, mia = self.school.learners.all()
        give(self.school, [emma, other_emma, leo, mia], TASKS[0], self.now())
        self.stores[1].learners.add("Sam", self.now())
        self.carry(SCHOOL, 1, [emma, other_emma], way)
        self.carry(SCHOOL, 2, [leo, mia], way)

    def play(self, side, number, kind, steps):
        store, chance = self.stores[side], Random(steps)
        with store.writing():
            sitting = EVERY_OPENER[kind](Services(store, self.now, chance), self.child(side, number).id)
            for _ in range(steps):
                if not sitting.finished:
                    take_step(sitting, miss=chance.random() < 0.3)
                    self.done["a step is played"] += 1

    def follow_todays_plan(self, side, number, kind, sums):
        """Whatever another store has sent, the day goes on and comes to its end."""
        follower = Follower(self.stores[side], kind, number, self.child(side, number), self.now())
        follower.follow_the_plan(Day(1), sums)
        self.time = follower.time
        assert sums != inf or open_today(follower.state, self.time).next is None
        self.done["a day is finished"] += sums == inf

    def decide(self, store, child, deed, number):
        """Whether there was anything to do it to."""
        now, limit = self.now(), 600 + self.done.total() % 800
        name, others = f"N{now:%H%M%S}", [each for each in store.learners.all() if each != child]
        actions = {
            "rename": lambda: store.learners.rename(child, name, now),
            "move": lambda: store.learners.move(child, name, now),
            "rename a class": lambda: child.class_name and store.classes.rename(child.class_name, name, now),
            "limit": lambda: change(store, child, {"minutes": str(limit)}, now),
            "limit a class": lambda: child.class_name and change(store, child.class_name, {"minutes": str(limit)}, now),
            "give": lambda: give(store, [child], TASKS[number % len(TASKS)], now),
            "take back": lambda: withdraw(store, [child], now),
            "merge": lambda: others and merge_learners(store, child, others[number % len(others)], now),
            "add": lambda: store.learners.add(name, now, class_name=child.class_name),
            "remove": lambda: others and remove_learners(store, [child]),
        }
        before = contents(store), store.classes.rows()
        actions[deed]()
        return (contents(store), store.classes.rows()) != before

    def send(self, side, family, numbers, way):
        children = list({self.child(side, number) for number in numbers})
        if side != SCHOOL:
            self.send_back(side, children, "children" if way == "homework" else way)
            return
        at_home = self.stores[family]
        chosen = own_choices(at_home)
        sent = self.carry(SCHOOL, family, children, way)
        assert {row[:1] + row[2:] for row in own_choices(at_home)} == {row[:1] + row[2:] for row in chosen}
        for child in (each for each in sent if each.id in self.pupils and at_home.learners.row(each.id)):
            assert decisions(self.school, [child])[1] <= {row[0] for row in contents(at_home)["events"]}
            if self.is_as_enrolled(at_home, child):
                assert (
                    in_force(at_home, at_home.learners.get(child.id)).settings == in_force(self.school, child).settings
                )
                self.done["the school's settings hold at home"] += 1

    def send_back(self, family, children, way):
        pupils = [child for child in self.school.learners.all() if child.id in self.pupils]
        classes = [each for each in self.school.classes.all() if each.id in {child.class_id for child in pupils}]
        before = decisions(self.school, pupils)
        self.carry(family, SCHOOL, children, way)
        assert decisions(self.school, pupils) == before
        assert [self.school.classes.with_id(each.id) for each in classes] == classes

    @staticmethod
    def is_as_enrolled(store, pupil):
        """The family has chosen nothing for this child, and has left them in the school's class."""
        child = store.learners.get(pupil.id)
        return child.class_id == pupil.class_id and not {Source.CLASS, Source.CHILD} & {
            *in_force(store, child).sources.values()
        }

    def carry(self, source_side, target_side, children, way):
        """Every answer arrives once, nobody is joined, and twice is as once. Returns who was in the file."""
        source, target, folder = (
            self.stores[source_side],
            self.stores[target_side],
            self.folder / f"{self.now():%j%H%M%S}",
        )
        folder.mkdir()
        if way == "homework":
            make_homework(source, folder, children, "", self.now())
        else:
            back_up(source, folder / "file.tenpigs", self.now(), None if way == "whole" else children)
        sent, files = source.learners.all() if way == "whole" else children, sorted(folder.glob("*.tenpigs"))
        had, here = [row[0] for row in contents(target)["answers"]], target.learners.all()

        restored = restore(target, files, now=self.now())

        left_out = {child.id for child in restored.left_out}
        wanted = {each for child in sent if child.id not in left_out for each in answer_ids(source, child)}
        assert sorted(row[0] for row in contents(target)["answers"]) == sorted(wanted.union(had))
        assert len({target.learners.get(child.id) for child in here}) == len(here)
        assert restore(target, files, now=self.now()).added == Added()
        for child in restored.worked:
            assert all(is_playable(Services(target), saved) for saved in target.sittings.of(child.id))
        self.done["answers", "school" if target_side == SCHOOL else "home"] += restored.added.answers
        self.done["sittings", "school" if target_side == SCHOOL else "home"] += restored.added.sittings
        self.done["a merge is not followed"] += len(restored.unmerged)
        return [child for child in sent if child.id not in left_out]

    def a_day_passes(self, store):
        self.time += timedelta(days=1)
        store.copies.make_daily(store.database, self.time.date())
        assert store.copies.all()[0].day == self.time.date().isoformat()

    def damage_and_recover(self, side):
        store = self.stores[side]
        if store.url:
            return  # a server looks after its own files
        before, file = (contents(store), store.classes.rows(), store.metadata.all()), store.home / STORE_FILE
        store.close()
        file.write_bytes(bytes(PAGE) + file.read_bytes()[PAGE:])
        (recovery := Recovery.needed(store.home, None)).carry_out(self.now())
        store = self.stores[side] = Store(store.home)
        self.school = self.stores[SCHOOL]
        assert (contents(store), store.classes.rows(), store.metadata.all()) == before
        self.done["a recovery from a copy" if recovery.copy else "a recovery with no copy"] += 1


@pytest.mark.slow
def test_the_schools_decisions_never_change_and_every_answer_arrives_once(database_url):
    done = Counter()

    @settings(max_examples=settings.default.max_examples // 8)
    @given(st.integers(0, 2**32))
    def in_any_order(seed):
        with closing(SchoolAndFamilies(bool(database_url), done)) as stores:
            stores.live(Random(seed))

    in_any_order()
    expected = [(deed, side) for deed in (*DEEDS, "answers", "sittings") for side in ("home", "school")]
    expected += ["a merge is not followed", "the school's settings hold at home", "a step is played"]
    expected += ["a day is finished", "a recovery with no copy", "a recovery from a copy"]
    assert [each for each in expected if not done[each]] == []
