"""Both games through a real terminal, against an app that only echoes: `python -m tests.benchmarks.screens`.

`--tables` measures each table of 10 Pigs instead.
"""

import argparse
import compileall
import re
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from content.tables import tables
from lessons.answers import Answer
from lessons.mistakes import mistake_in
from lessons.questions import PLUS, Sum
from tests.support.driver import open_question
from tests.support.terminal import TENPIGS, Terminal
from trainer.practice.learner import LearnerState
from trainer.store import Store
from trainer.store.stamps import local_now, new_id

ECHO = [sys.executable, str(Path(__file__).with_name("echo.py"))]
STARTS, ANSWERS = 11, 300
# In one short game, the 95th percentile would be the slowest key.
FEWEST_ANSWERS = 60
IDLE_SECONDS = 10


def p95(times):
    return quantiles(times, n=20)[-1]


def start_times(*commands):
    """The median for each command, taken in turns so that all meet the same load."""

    def once(command):
        began = time.perf_counter()
        with Terminal(command) as terminal:
            # The raw output is searched, because reading it as a screen takes time of its own.
            terminal.process.expect_exact("Esc")
            return time.perf_counter() - began

    return [median(times) for times in zip(*([once(each) for each in commands] for _ in range(STARTS)), strict=True)]


def timed_press(terminal, keys):
    """Seconds from the key to the last byte of the screen's reply."""
    before, began = terminal.text, time.perf_counter()
    terminal.process.send(keys)
    chunks = [terminal.receive(10)]
    ended = time.perf_counter()
    while chunk := terminal.receive(0.05):
        chunks.append(chunk)
        ended = time.perf_counter()
    terminal.show(b"".join(chunks))
    assert terminal.text != before, terminal.text
    return ended - began


def memory(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss


def echo_figures():
    with Terminal(ECHO) as terminal:
        terminal.started()
        return p95([timed_press(terminal, str(number % 10)) for number in range(150)]), memory(terminal)


def reply_to(text):
    """The right answer; for a count, which the line does not tell, a guess until the worked steps do."""
    if question := open_question(text):
        return question[1]
    if re.search(r"[a-z] = \?", text):
        told = re.search(r"Type (\d+)", text)
        return int(told[1]) if told else 2
    return None


def game_figures(command, fewest_answers):
    """The memory is that at the end of the first game."""
    digits, feedback, used = [], [], None
    with Terminal(command) as terminal:
        terminal.started()
        while not used or len(feedback) < fewest_answers:
            if "The End" in terminal.text:
                used = used or memory(terminal)
                terminal.press("2\r")  # "Again"
            elif (reply := reply_to(terminal.text)) is None:
                terminal.press("\r")
            else:
                digits += [timed_press(terminal, digit) for digit in str(reply)]
                feedback.append(timed_press(terminal, "\r"))
        return p95(digits), p95(feedback), used


def feedback_side_by_side(*commands):
    """The games take turns answer by answer, so that both meet the same load."""
    times = [[] for _ in commands]
    with ExitStack() as stack:
        terminals = [stack.enter_context(Terminal(command)).started() for command in commands]
        for _ in range(ANSWERS):
            for terminal, own in zip(terminals, times, strict=True):
                terminal.play_until(lambda text: open_question(text) or "The End" in text)
                if "The End" in terminal.text:
                    terminal.press("2\r")  # "Again"
                    terminal.play_until(open_question)
                terminal.press(str(reply_to(terminal.text)))
                own.append(timed_press(terminal, "\r"))
    return [p95(own) for own in times]


def idle_share(command):
    """With animations on, at an open question."""
    with Terminal(command) as terminal:
        terminal.started().play_until(lambda text: reply_to(text) is not None)
    with Terminal(command, TEXTUAL_ANIMATIONS="full") as terminal:
        terminal.started().settle(1)
        process = psutil.Process(terminal.process.pid)
        process.cpu_percent()
        time.sleep(IDLE_SECONDS)
        return process.cpu_percent()


def play(home, game="ten-pigs"):
    """`game` may also be a table of 10 Pigs."""
    which = "--table" if game in tables() else "--game"
    return [*TENPIGS, "--home", home, "--seed", "1", "play", "--learner", "Mia", which, game]


def with_history(home, count):
    random, now = Random(1), local_now()
    with Store(home) as store:
        mia = store.learners.add("Mia", now)

        def earlier(number):
            question, at = (
                Sum(random.randrange(10), PLUS, random.randrange(1, 11)),
                now.timestamp() - 9 * (count - number),
            )
            given = question.expected + (random.random() < 0.15)
            mistake = mistake_in(question, given)
            facts = (str(question), question.expected, given, question.range.value, mistake and mistake.value)
            return Answer(new_id(), mia.id, int(at * 1e6), at, 0, "2026-01-01", "ten-pigs", *facts, False, False, 4.0)

        store.answers.merge(mia.id, map(earlier, range(count)))
        LearnerState(store, mia.id).save_digest()
    return home


def row(measure, ours, baseline, target, unit="ms"):
    scale = 1000 if unit == "ms" else 2**-20
    figures = f"{ours * scale:7.1f} against{baseline * scale:7.1f} {unit}"
    print(f"{measure:<46}{figures}  {ours / baseline:5.2f}×  (at most {target}×)")


def main(folder, at_tables):
    # As pip does on installing; the baseline's Textual has had the same.
    for package in ("content", "lessons", "trainer"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    for game in tables() if at_tables else ("ten-pigs", "three-pigs"):
        command, fewest = play(folder / game, game), 0 if game == "three-pigs" else FEWEST_ANSWERS
        echo_start, start = start_times(ECHO, command)
        (echo, echo_memory), (digit, feedback, used) = echo_figures(), game_figures(command, fewest)
        row(f"{game}: first screen", start, echo_start, 2)
        row(f"{game}: memory at the end", used, echo_memory, 2.2, "MB")
        row(f"{game}: a digit, 95th percentile", digit, echo, 4)
        row(f"{game}: feedback, 95th percentile", feedback, echo, 10)
    if at_tables:
        return
    for game in ("ten-pigs", "three-pigs"):
        print(f"{game}: processor while waiting {idle_share(play(folder / 'idle', game)):.1f}%  (under 1%)")
    echo_start, home_start = start_times(ECHO, [*TENPIGS, "--home", folder / "home"])
    row("home screen: first screen", home_start, echo_start, 2)
    few, many = (play(with_history(folder / str(count), count)) for count in (10_000, 100_000))
    row("a returning child: first screen", *start_times(few, ECHO), 2)
    row("100,000 answers against 10,000: to the table", *start_times(many, few), 1.2)
    plans = [[*TENPIGS, "--home", folder / str(count), "today", "--learner", "Mia"] for count in (100_000, 10_000)]
    row("today's plan: first screen", *start_times(plans[1], ECHO), 2)
    row("100,000 answers against 10,000: today's plan", *start_times(*plans), 1.2)
    row("100,000 answers against 10,000: feedback", *feedback_side_by_side(many, few), 1.2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().tables)
