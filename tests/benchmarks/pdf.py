"""The memory that a PDF report takes, for some children and for ten times as many, all in one class."""

import argparse
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.reports import in_fresh_process, show
from tests.support.results import Diary, everyone
from trainer.reports.formats import render
from trainer.store import Store


def peak_and_time(children):
    with TemporaryDirectory() as home, Store(Path(home)) as store:
        with store.writing():
            for number in range(children):
                Diary(store, f"Child {number}", "1B").struggle().answer(f"{number % 9 + 1} + 1", times=number % 7 + 1)
        started = time.process_time()
        render(everyone(store), "pdf")
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=30)
    children = parser.parse_args().children
    (memory, seconds), (more, longer) = (in_fresh_process(peak_and_time, children * times) for times in (1, 10))
    show(f"Memory for {children} children", memory, memory, unit="MB")
    show(f"Memory for {children * 10}", more, memory, 2, "MB")
    show(f"Time for {children * 10}, against {children}", longer, seconds)


if __name__ == "__main__":
    main()
