"""Tries an installed `tenpigs` away from the checkout: `python -m tests.support.installed PATH`."""

import contextlib
import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.driver import open_question
from tests.support.terminal import Terminal
from trainer.practice.sitting import SittingState
from trainer.store import Store
from trainer.store.events import DayFinished

MOST_KEYS = 1000


def play_a_day(command, store):
    """The right answers are read from the store, since not every question's line tells its own."""
    with Terminal([*command, "--seed", "1", "today", "--learner", "Mia"]) as terminal:
        terminal.started()
        mia = store.learners.find("Mia")
        for _ in range(MOST_KEYS):
            if store.events.of(mia.id, DayFinished):
                return len(list(store.answers.of(mia.id)))
            if "I don't know" in terminal.text:
                asking = SittingState.model_validate_json(store.sittings.unfinished(mia.id)[-1].state).asking
                terminal.press(str(asking.question.expected))
            terminal.press("\r")
        raise AssertionError(f"The day did not get past:\n{terminal.text}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home), Store(Path(home)) as store:
        tenpigs = [sys.argv[1], "--home", home]
        answers = play_a_day(tenpigs, store)
        assert answers >= 10
        with Terminal([*tenpigs, "--lang", "ru", "lesson", "snow-white", "--learner", "Алёна"]) as terminal:
            terminal.started().play_until(open_question)
            assert "Не знаю" in terminal.text
        subprocess.run([*tenpigs, "site", "www"], check=True)
        listed = gzip.decompress(next(Path("www").glob("app-*/tenpigs.pack")).read_bytes()).partition(b"\n")[0]
        assert all(name in listed for name in (b"web/site/alone.pyc", b"locales/ru/site.mo", b"art/palette.toml"))
    print(f"The installed game plays a day of {answers} answers, speaks Russian, and makes its site.")
