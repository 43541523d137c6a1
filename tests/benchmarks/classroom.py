"""A class and a school on one host, against one child alone, through real websockets on loopback.

Animations are on. Half of the children play 10 Pigs and half play rounds. The class has a year's answers behind it,
and the rest of the school is new. Feedback is the time from sending OK to receiving the next picture. PostgreSQL is
measured too when TENPIGS_TEST_POSTGRES holds a server's address. Each store takes about three minutes.
"""

import argparse
import asyncio
import os
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from tests.benchmarks.reports import add_class
from tests.conftest import POSTGRES, scratch_schema
from tests.support.tablet import serve_command, tablet, until
from trainer.practice.cards.sitting import CardGame
from trainer.practice.round import Round
from trainer.practice.settings import change
from trainer.practice.sitting import Services, SittingState
from trainer.store import Store
from trainer.store.codes import class_codes
from trainer.store.pin import set_pin
from trainer.store.stamps import local_now
from trainer.system.gc_tuning import not_collecting

CLASS, YEARS_CLASS, PIN = 30, "1A", "2580"
BETWEEN_TAPS = 0.3  # a new screen ignores taps for less than this
ASIDE = ("escape", "say-again", "help")
OPENERS = (lambda services, child: CardGame.open(services, [child]), Round.open)


@dataclass
class Figures:
    feedback: list[float] = field(default_factory=list)
    child_seconds: float = 0
    saved: int = 0
    megabytes: float = 0
    processor: float = 0  # the host's seconds
    seconds: float = 0

    @property
    def slow(self):
        return quantiles(self.feedback, n=20, method="inclusive")[-1]


class School:
    def __init__(self, store, server, link):
        self.store, self.host = store, psutil.Process(server.pid)
        self.links = {name: f"{link.rpartition('/')[0]}/{code}" for name, code in class_codes(store).items()}

    async def first_screen(self, stack, began):
        async with aiohttp.ClientSession() as session, session.get(link := self.links[YEARS_CLASS]) as page:
            assert 'id="loading"' in await page.text()
        own = await stack.enter_async_context(tablet(link, still=False))
        await own.see("Who is playing?")
        return own.shown_at - began

    async def join_at_once(self):
        async with AsyncExitStack() as stack:
            began = time.monotonic()
            return await asyncio.gather(*(self.first_screen(stack, began) for _ in range(CLASS)))

    async def lesson(self, children, pace, seconds, figures=None, first_opener=0):
        figures, before = figures or Figures(), self.answers_of(children)
        async with AsyncExitStack() as stack:
            tablets = []
            for number, child in enumerate(children, first_opener):
                sitting = OPENERS[number % len(OPENERS)](Services(self.store), child.id).saved.id
                opening = tablet(self.links[child.class_name], still=False, child=child.id, sitting=sitting)
                tablets.append(await stack.enter_async_context(opening))
                await until(lambda: tablets[-1].step)
            began, used = time.monotonic(), sum(self.host.cpu_times()[:2])
            with not_collecting():  # or this process's own pauses would count as the host's
                await asyncio.gather(*(self.play(own, pace, began + seconds, figures) for own in tablets))
            figures.processor += sum(self.host.cpu_times()[:2]) - used
            figures.seconds += time.monotonic() - began
            figures.megabytes = self.host.memory_info().rss / 1e6
        figures.child_seconds += len(children) * seconds
        figures.saved += self.answers_of(children) - before
        return figures

    def answers_of(self, children):
        count = "SELECT COUNT(*) FROM answers WHERE learner_id = ?"
        return sum(self.store.database.value(count, child.id) for child in children)

    async def play(self, own, pace, end, figures):
        """Never polls, since this process shares the cores with the host, and its own delays count as the host's."""
        random = Random(own.last("place")["child"])
        due = time.monotonic() + random.uniform(0, pace)
        await asyncio.sleep(due - time.monotonic())
        while time.monotonic() < end:
            while (too_soon := own.shown_at + BETWEEN_TAPS - time.monotonic()) > 0:
                await asyncio.sleep(too_soon)
            buttons = own.buttons
            keys = [key for key in (buttons.get("Again"), *buttons.values()) if key and key not in ASIDE]
            if "ok" not in keys:
                if keys:
                    await own.send("tap", key=keys[0], touch=True)
                await asyncio.sleep(BETWEEN_TAPS)
            elif due < end:
                await asyncio.sleep(due - time.monotonic())
                figures.feedback.append(await self.answer(own))
                due += pace * random.uniform(0.7, 1.3)
            else:
                return

    async def answer(self, own):
        """The right answer is read from the store, since not every question's line tells it."""
        saved = self.store.sittings.get(own.last("place")["sitting"])
        for digit in str(SittingState.model_validate_json(saved.state).asking.question.expected):
            await own.press(digit)
            await asyncio.sleep(BETWEEN_TAPS)
        step, sent = own.step, time.monotonic()
        await own.press("ok")
        await until(lambda: own.step != step, lambda: own.text)  # an earlier picture may still have been on its way
        return own.shown_at - sent

    async def keep_reporting(self, times):
        async with tablet(self.links[YEARS_CLASS]) as teacher:
            await teacher.open_the_corner(PIN)
            while True:
                await teacher.choose("Report")
                began = time.monotonic()
                await teacher.choose(f"Class {YEARS_CLASS}")
                assert "sheet" in teacher.corner, teacher.corner
                times.append(time.monotonic() - began)
                await teacher.ask("corner", do="back", view=teacher.corner["view"])


def show(label, figures, alone=None, target=None):
    against = f", {figures.slow / alone.slow:.1f}× alone (at most {target}×)" if alone else ""
    print(f"{label}\n  feedback: median {median(figures.feedback) * 1000:.1f} ms", end="")
    print(f", 95th percentile {figures.slow * 1000:.1f} ms{against}")
    print(f"  {figures.saved} of {len(figures.feedback)} answers saved", end="")
    print(f", one every {figures.child_seconds / len(figures.feedback):.1f} s for each child")
    print(f"  host: {figures.processor / figures.seconds:.2f} cores, {figures.megabytes:.0f} MB", end="")
    print(f", {figures.processor / len(figures.feedback) * 1000:.0f} ms of processor for each answer", flush=True)


async def one_child_alone(school, seconds):
    alone, pupils = Figures(), school.store.learners.in_class(YEARS_CLASS)
    # The first turn only fills the caches, which would otherwise make the baseline slower than it is.
    # A child alone waits for nobody at any pace, so this one answers as often as the screens allow.
    for length, figures in ((3, Figures()), (seconds * 0.7, alone)):
        for number in range(len(OPENERS)):
            await school.lesson([pupils[number]], 0, length, figures, number)
    show("One child alone", alone)
    return alone


async def measure(school, seconds):
    joined = await school.join_at_once()
    print(f"{CLASS} join a new host at once: first screens after {min(joined) * 1000:.0f}", end="")
    print(f" to {max(joined) * 1000:.0f} ms, {max(joined) / min(joined):.1f}× (at most 3×)")

    everyone, pupils = school.store.learners.all(), school.store.learners.in_class(YEARS_CLASS)
    alone = await one_child_alone(school, seconds)
    show(f"{CLASS} children", in_class := await school.lesson(pupils, 3, seconds), alone, 3)

    first_screens = await school.lesson(everyone, 10, 22)
    show(f"{len(everyone)} children, nearly all at their very first questions", first_screens, alone, 5)
    show(f"{len(everyone)} children", in_school := await school.lesson(everyone, 10, max(20, seconds * 1.3)), alone, 5)
    for count, figures in ((CLASS, in_class), (len(everyone), in_school)):
        each = (figures.megabytes - alone.megabytes) / (count - 1)
        print(f"Memory for each further child, with {count}: {each:.2f} MB (at most 2)")

    teacher = asyncio.create_task(school.keep_reporting(reports := []))
    beside = await school.lesson(pupils, 3, seconds)
    show(f"{CLASS} children, while the teacher makes the year's report", beside, alone, 3)
    while not (reports or teacher.done()):
        await asyncio.sleep(0.2)
    teacher.result() if teacher.done() else teacher.cancel()
    print(f"  {len(reports)} reports, of {median(reports):.1f} s each")


def enrol(store, children):
    add_class(store, YEARS_CLASS)
    for number in range(CLASS, children):
        store.learners.add(f"Child {number}", local_now(), class_name=f"Class {number // CLASS}")
    for class_name in store.learners.classes():
        change(store, class_name, {"ask": "all"}, local_now())
    set_pin(store, PIN, PIN)


def run(name, url, enrolled, seconds, measure):
    """On a copy of the school, which is quicker than making it for each store."""
    print(f"\n{name}, on {os.cpu_count()} cores")
    with TemporaryDirectory() as home, Store(Path(home), url) as store:
        with store.writing():
            for (table,) in enrolled.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'formats'"):
                store.database.run(f"DELETE FROM {table}")
                store.database.fill(table, enrolled.stream(f"SELECT * FROM {table}"))
        if url:
            store.database.run("VACUUM ANALYZE answers, events")  # as the server would have done during the year
        store.copies.make_daily(store.database, local_now().date())  # or the host would, while it is measured
        environment = os.environ | {"TENPIGS_HOME": home, "TENPIGS_DATABASE": url or "", "LANGUAGE": "en"}
        with serve_command(environment, "--connections", "1000") as (server, link):
            psutil.cpu_times_percent()  # the next call counts from this one
            asyncio.run(measure(School(store, server, link), seconds))
    print(f"Stolen by a virtual machine: {getattr(psutil.cpu_times_percent(), 'steal', 0):.0f}% of the time")


def main(measure=measure, description=__doc__, children=300):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--school", type=int, default=children, choices=range(CLASS, 901), metavar="30..900")
    parser.add_argument("--seconds", type=int, default=30, choices=range(8, 301), metavar="8..300")
    parser.add_argument("--store", choices=["sqlite", "postgres"], help="only this one")
    arguments = parser.parse_args()
    with TemporaryDirectory() as home, Store(Path(home)) as school:
        enrol(school, arguments.school)
        if arguments.store != "postgres":
            run("SQLite", None, school.database, arguments.seconds, measure)
        if not POSTGRES:
            print("PostgreSQL was skipped: set TENPIGS_TEST_POSTGRES to a server's address.")
        elif arguments.store != "sqlite":
            with scratch_schema() as url:
                run("PostgreSQL", url, school.database, arguments.seconds, measure)


if __name__ == "__main__":
    main()
