"""Backup and restore against a bare SQLite copy: `python -m tests.benchmarks.backups [--tenfold | --children]`.

The commands run whole, start-up included. `--tenfold` takes a quarter of an hour and 3 GB of disk.
"""

import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from lessons.answers import Answer
from lessons.mistakes import mistake_in
from tests.support.players import OPENERS, finish
from trainer.practice.round import round_sums
from trainer.practice.sitting import Services
from trainer.store import STORE_FILE, Store
from trainer.store.answers import INSERT
from trainer.store.stamps import local_now, new_id, stamp

ANSWERS_EACH = 10_000
# All in the past, on whatever day this is run: a restore would move later answers back, as those of a wrong clock.
START = local_now().replace(microsecond=0) - timedelta(days=365)
RUNS = 3


def an_answer(child, number, random):
    question, when = random.choice(round_sums()), START + timedelta(minutes=30 * number)
    given = question.expected + (random.random() < 0.2)
    mistake = mistake_in(question, given)
    return Answer(
        *(new_id(), child, stamp(when), when.timestamp(), 0, when.date().isoformat(), "ten-pigs"),
        *(str(question), question.expected, given, question.range.value, mistake and mistake.value),
        *(False, False, round(random.uniform(1, 12), 2)),
    )


def fill(home, children, with_games):
    """The children take turns, as in a real year, so no child's rows lie together."""
    random = Random(1)
    with Store(home) as store:
        store.database.run("PRAGMA cache_size = -500000")
        with store.writing():
            ids = [store.learners.add(f"Child {number}", START).id for number in range(children)]
            turns = (an_answer(child, number, random) for number in range(ANSWERS_EACH) for child in ids)
            store.database.run_many(INSERT, turns)
            if with_games:
                add_games(store, ids)
        store.copies.make_daily(store.database, local_now().date())  # or the first backup would pay for it


def add_games(store, ids):
    """One sitting of each kind is played, and given to every child as often as it takes to ask their answers."""
    with TemporaryDirectory() as folder, Store(Path(folder)) as scratch:
        player = scratch.learners.add("Player", START).id
        played = [finish(opener(Services(scratch, random=Random(1)), player)).saved for opener in OPENERS.values()]
        asked = len(list(scratch.answers.of(player)))
    for number, (child, saved) in enumerate((c, s) for c in ids for _ in range(ANSWERS_EACH // asked) for s in played):
        store.sittings.put(saved._replace(id=new_id(), started=number, seats=dict.fromkeys(saved.seats, child)))


def bare_copy(home, target):
    Store(target).close()
    began = time.perf_counter()
    with closing(sqlite3.connect(target / STORE_FILE)) as connection:
        connection.execute("ATTACH ? AS source", [str(home / STORE_FILE)])
        with connection:
            connection.execute("INSERT INTO answers SELECT * FROM source.answers")
    return time.perf_counter() - began


def command(home, *arguments):
    """Seconds, and the peak of memory in MB."""
    began = time.perf_counter()
    silent = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    process = psutil.Popen([sys.executable, "-m", "trainer", "--home", home, *arguments], **silent)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0
    return time.perf_counter() - began, peak / 2**20


def measure(children, with_games=False, baseline=True):
    """The medians: the bare copy's seconds, then seconds and MB for backup and for restore."""
    runs = []
    with TemporaryDirectory() as folder:
        home, target, file = Path(folder, "home"), Path(folder, "target"), Path(folder, "backup")
        fill(home, children, with_games)
        for _ in range(RUNS):
            bare = bare_copy(home, target) if baseline else 0
            shutil.rmtree(target, ignore_errors=True)
            runs.append((bare, *command(home, "backup", file), *command(target, "restore", file)))
            shutil.rmtree(target)
    return [median(figures) for figures in zip(*runs, strict=True)]


def measure_crowd(children):
    """Seconds and MB to restore this many children into as many others, each with a namesake among them."""
    with TemporaryDirectory() as folder:
        for side in ("there", "here"):
            with Store(Path(folder, side)) as store, store.writing():
                for number in range(children):
                    store.learners.add(f"Child {number}", START, class_name=f"{side} {number // 25}", pig=0)
        command(Path(folder, "there"), "backup", Path(folder, "backup"))
        runs = []
        for run in range(RUNS):
            target = shutil.copytree(Path(folder, "here"), Path(folder, f"run {run}"))
            runs.append(command(target, "restore", Path(folder, "backup")))
    return [median(figures) for figures in zip(*runs, strict=True)]


def print_against_bare_copy(title, bare, backup, backup_memory, restore, restore_memory):
    print(f"{title}: bare copy {bare:.2f} s")
    print(f"  backup   {backup:6.2f} s  {backup / bare:4.1f}×  (at most 10×)  {backup_memory:.0f} MB")
    print(f"  restore  {restore:6.2f} s  {restore / bare:4.1f}×  (at most 15×)  {restore_memory:.0f} MB")


if __name__ == "__main__" and "--children" in sys.argv:
    (few, few_memory), (many, many_memory) = measure_crowd(2_000), measure_crowd(20_000)
    print(f"2,000 children into 2,000: {few:.2f} s, {few_memory:.0f} MB; 20,000: {many:.2f} s, {many_memory:.0f} MB")
    print(f"  time {many / few:4.1f}× (at most 15×)  memory {many_memory / few_memory:.2f}× (at most 2×)")
elif __name__ == "__main__":
    small = measure(30)
    print_against_bare_copy("300,000 answers", *small)
    print_against_bare_copy("with their games and lessons", *measure(30, with_games=True))
    if "--tenfold" in sys.argv:
        print("3,000,000 answers, against 300,000")
        large = measure(300, baseline=False)
        for name, place in (("backup ", 1), ("restore", 3)):
            seconds, memory = (large[each] / small[each] for each in (place, place + 1))
            print(f"  {name}  time {seconds:4.1f}× (at most 15×)  memory {memory:.2f}× (at most 2×)")
