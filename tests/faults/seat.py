"""A child at a real terminal, and a look into the store behind it."""

import re
import sys
from pathlib import Path

from tests.support.driver import open_question
from tests.support.terminal import Terminal
from trainer.practice.activities import load
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.store.sittings import MARK_LENGTH

LAUNCH = [sys.executable, "-m", "tests.faults.launch"]
ROOT = str(Path(__file__).parents[2])
CHILD = "Wilhelmina"
CALM_NOTE = "One moment"


def asks(text):
    return bool(open_question(text) or re.search(r"[a-z] = \?", text))


def complaints(result):
    """What a command wrote to stderr, without the progress that it shows on a slow machine."""
    return [line for line in result.stderr.splitlines() if not line.endswith("…")]


class Seat(Terminal):
    def __init__(self, home, *command, database=None, seed=1, **environment):
        self.home, self.database = home, database
        options = ["--home", home, "--seed", seed, *(["--database", database] if database else [])]
        super().__init__([*LAUNCH, *options, *command, "--learner", CHILD], PYTHONPATH=ROOT, **environment)

    def reach_question(self):
        """Takes every highlighted choice on the way."""
        while not asks(self.text):
            self.press("\r")
        with Store(self.home, self.database) as store:
            saved = store.sittings.unfinished(store.learners.find(CHILD).id)[-1]
            return load(Services(store), saved).asking

    def type_answer(self):
        """All but the Enter. Returns the answer as the log should hold it."""
        question = self.reach_question().question
        for digit in str(question.expected):
            self.press(digit)
        return str(question), question.expected

    def enter(self):
        """A change on the screen may have another cause, so this waits for the store too."""
        before = len(self.logged())
        self.press("\r")
        self.wait_for(lambda _text: len(self.logged()) > before)
        self.settle()

    def answer(self):
        typed = self.type_answer()
        self.enter()
        return typed

    def logged(self):
        with Store(self.home, self.database) as store:
            return list(store.answers.of(store.learners.find(CHILD).id))

    def tries(self):
        return [(each.question, each.given) for each in self.logged()]

    def steps(self):
        """How many the child's sittings have saved."""
        with Store(self.home, self.database) as store:
            sittings = store.sittings.of(store.learners.find(CHILD).id)
        return sum(len(saved.trail) // MARK_LENGTH for saved in sittings)
