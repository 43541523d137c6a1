"""A class plays its first day through real websockets on loopback, against one child alone, on each store.

Each child answers about every three seconds, with animations on. Feedback is the time from sending Enter to
receiving the next picture. PostgreSQL is measured when TENPIGS_TEST_POSTGRES holds a server's address.
"""

import argparse
import asyncio
import os
import time
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from tests.conftest import POSTGRES, scratch_schema
from tests.support.tablet import app_processes, serve_command, tablet, until
from trainer.practice.settings import change
from trainer.store import Store
from trainer.store.stamps import local_now

SECONDS_AN_ANSWER = 3.0
# More than the quiet that the screens want before they take a key as meant.
BETWEEN_KEYS = 0.3
MOST_SLOWDOWN, MOST_MEGABYTES = 3, 70


@dataclass
class Figures:
    loading: list[float] = field(default_factory=list)
    first_screen: list[float] = field(default_factory=list)
    feedback: list[float] = field(default_factory=list)
    megabytes: float = 0
    cores: float = 0
    stolen: float = 0
    saved: int = 0

    @property
    def slow_feedback(self):
        return quantiles(self.feedback, n=20, method="inclusive")[-1]


async def attend(link, child, figures, everyone, seconds):
    arrived = time.perf_counter()
    async with aiohttp.ClientSession() as session, session.get(link) as page:
        assert 'id="loading"' in await page.text()
    figures.loading.append(time.perf_counter() - arrived)
    async with tablet(link, child=child.id) as own:
        await until(lambda: "What shall we do?" in own.text)
        figures.first_screen.append(time.perf_counter() - arrived)
        await everyone.wait()
        await play(own, Random(child.name), figures, time.perf_counter() + seconds)
        await everyone.wait()
        await everyone.wait()  # while memory is read


async def play(own, random, figures, end):
    due = time.perf_counter() + random.uniform(0, SECONDS_AN_ANSWER)
    await asyncio.sleep(random.uniform(0, SECONDS_AN_ANSWER))
    while time.perf_counter() < end:
        await asyncio.sleep(BETWEEN_KEYS)
        if not own.question:
            await own.send("stdin", "\r")
            continue
        await asyncio.sleep(max(BETWEEN_KEYS, due - time.perf_counter()))
        await own.press(str(own.question[1]))
        await asyncio.sleep(BETWEEN_KEYS)
        sent = time.perf_counter()
        await own.press("\r")
        figures.feedback.append(time.perf_counter() - sent)
        due += SECONDS_AN_ANSWER * random.uniform(0.7, 1.3)


async def lesson(server, link, children, seconds):
    figures, everyone = Figures(), asyncio.Barrier(len(children) + 1)
    async with asyncio.timeout(seconds + 180), asyncio.TaskGroup() as group:
        for child in children:
            group.create_task(attend(link, child, figures, everyone, seconds))
        await everyone.wait()
        processes = [psutil.Process(server.pid), *app_processes(server.pid)]
        started, used = time.perf_counter(), cpu_seconds(processes)
        psutil.cpu_times_percent()  # the next call counts from this one
        await everyone.wait()
        figures.stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
        figures.cores = (cpu_seconds(processes) - used) / (time.perf_counter() - started)
        # Only Linux reports the proportional set size. The resident size is never smaller.
        memory = (each.memory_full_info() for each in processes)
        figures.megabytes = sum(getattr(each, "pss", each.rss) for each in memory) / 1e6
        await everyone.wait()
    return figures


def cpu_seconds(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def measure(store, count, seconds):
    children = [store.learners.add(f"Child {n} of {count}", local_now(), class_name="1B") for n in range(count)]
    change(store, "1B", {"reward": "off", "ask": "all"}, local_now())
    environment = {name: value for name, value in os.environ.items() if name != "TEXTUAL_ANIMATIONS"}
    environment |= {"TENPIGS_HOME": str(store.home), "TENPIGS_DATABASE": store.url or "", "LANGUAGE": "en"}
    with serve_command(environment) as (server, link):
        figures = asyncio.run(lesson(server, link, children, seconds))
    figures.saved = sum(len(list(store.answers.of(child.id))) for child in children)
    return figures


def compare(name, url, count, seconds):
    with TemporaryDirectory() as home, Store(Path(home), url) as store:
        alone, together = measure(store, 1, seconds), measure(store, count, seconds)
    print(f"{name}, {count} children for {seconds} s, {os.cpu_count()} cores")
    for label, figures in (("alone", alone), ("together", together)):
        print(
            f"  {label:<9} feedback: median {median(figures.feedback) * 1000:.0f} ms,"
            f" 95th percentile {figures.slow_feedback * 1000:.0f} ms;"
            f" {figures.saved} of {len(figures.feedback)} answers saved (target: all)"
        )
    print(f"  slowdown  {together.slow_feedback / alone.slow_feedback:.1f}× (target: at most {MOST_SLOWDOWN}×)")
    print(
        f"  memory    {together.megabytes / count:.0f} MB a child, with the server (target: at most {MOST_MEGABYTES})"
    )
    print(f"  CPU       {together.cores:.2f} cores for the server and its apps")
    print(f"  stolen    {together.stolen:.0f}% of the processor's time, by the host of a virtual machine")
    print(f"  pace      an answer every {count * seconds / len(together.feedback):.1f} s for each child")
    print(
        f"  joining   loading picture within {max(together.loading) * 1000:.0f} ms; first screen after"
        f" {min(together.first_screen):.1f} to {max(together.first_screen):.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=30, choices=range(2, 61), metavar="2..60")
    parser.add_argument("--seconds", type=int, default=90, choices=range(15, 601), metavar="15..600")
    arguments = parser.parse_args()
    compare("SQLite", None, arguments.children, arguments.seconds)
    if POSTGRES:
        with scratch_schema() as url:
            compare("PostgreSQL", url, arguments.children, arguments.seconds)
    else:
        print("PostgreSQL was skipped: set TENPIGS_TEST_POSTGRES to a server's address.")


if __name__ == "__main__":
    main()
