"""A class's year of answers through import and export, against bare `csv` and `sqlite3` on the same rows."""

import csv
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from trainer.cli.root import run

ROWS, CHILDREN = 300_000, 30


def write_log(path):
    random, start = Random(1), datetime(2026, 9, 1, tzinfo=UTC)
    with path.open("w", encoding="utf-8") as file:
        file.write("learner,time,question,answer,seconds\n")
        for row in range(ROWS):
            left, right, when = random.randint(0, 9), random.randint(0, 9), start + timedelta(seconds=80 * row)
            given, seconds = left + right + (random.random() < 0.2), random.uniform(1, 15)
            file.write(f"Child {row % CHILDREN},{when.isoformat()},{left} + {right},{given},{seconds:.2f}\n")


def bare_copy(log, path):
    with log.open(encoding="utf-8") as file, closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE answers (id TEXT PRIMARY KEY, a, b, c, d, e)")
        database.executemany("INSERT INTO answers VALUES (hex(randomblob(12)), ?, ?, ?, ?, ?)", csv.reader(file))


def cpu_seconds(work, *arguments):
    started = time.process_time()
    assert not work(*arguments)
    return time.process_time() - started


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        log, export = folder / "log.csv", folder / "export.csv"
        write_log(log)
        bare = cpu_seconds(bare_copy, log, folder / "bare.sqlite3")
        print(f"{'bare csv and sqlite3':<28}{bare:5.1f} s of processor time for {ROWS} rows")
        for label, home, *command in (
            ("import", "a", "import", log),
            ("import again", "a", "import", log),
            ("export", "a", "export", "-o", export),
            ("import of the export", "b", "import", export),
        ):
            taken = cpu_seconds(run, list(map(str, ["--home", folder / home, "answers", *command])))
            print(f"{label:<28}{taken:5.1f} s, {taken / bare:.1f}× bare (target: seconds, not minutes)")
        print(f"The export has {export.stat().st_size / 2**20:.1f} MB; import takes up to 50.")


if __name__ == "__main__":
    main()
