"""What a child sees in a real terminal when things go wrong underneath."""

import os
import signal
import sqlite3
import subprocess
import termios
from contextlib import closing
from datetime import date, timedelta

import psutil
import pytest

from tests.faults.seat import CALM_NOTE, CHILD, Seat, asks
from tests.support.terminal import TENPIGS, Terminal
from trainer.store import STORE_FILE, Store
from trainer.store.departures import remove_learners
from trainer.store.stamps import local_now

LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049l"


def shows(words):
    return lambda text: words in " ".join(text.split())


def wait_for_feedback(seat):
    seat.wait_for(lambda text: CALM_NOTE not in text and "Esc" in text)
    seat.settle()


def test_a_locked_store_brings_a_calm_note_and_the_answer_is_tried_again(home):
    with Seat(home, "play").started() as seat:
        typed = seat.type_answer()
        with closing(sqlite3.connect(home / STORE_FILE)) as other:
            other.execute("BEGIN IMMEDIATE")
            seat.press("\r")
            seat.wait_for(shows("locked by another program"))
            assert CALM_NOTE in seat.text
        wait_for_feedback(seat)
        assert seat.tries() == [typed]


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs another process's limits")
@pytest.mark.parametrize("command", ["play", "lesson"])
def test_a_full_disk_brings_a_calm_note_and_the_answer_is_tried_again(home, command):
    with Seat(home, command).started() as seat:
        typed, process = seat.type_answer(), psutil.Process(seat.process.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, roomy[1]))
        seat.press("\r")
        seat.wait_for(shows("is full"))
        assert (CALM_NOTE in seat.text, seat.tries()) == (True, [])
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        wait_for_feedback(seat)
        following = seat.answer()
        assert seat.tries() == [typed, following]


def test_of_two_windows_the_slower_one_catches_up(home):
    with Seat(home, "round").started() as one, Seat(home, "round").started() as other:
        answered = []
        for quick, slow in ((one, other), (other, one)):
            slow.type_answer()
            answered.append(quick.answer())
            quick.reach_question()
            slow.press("\r")
            slow.wait_for(asks)
        answered.append(one.answer())
        assert one.tries() == answered


@pytest.mark.parametrize("jump", [-86_400 * 400, 3 * 3600], ids=["clock set back", "asleep"])
def test_order_and_speed_survive_a_jump_of_the_clock_and_a_new_zone(home, jump):
    here = local_now().utcoffset() // timedelta(hours=1)
    with Seat(home, "round", NEW_TZ=f"WEST{2 - here:+}", CLOCK_JUMP=str(jump)).started() as seat:
        answered = [seat.answer(), seat.type_answer()]
        seat.process.kill(signal.SIGUSR1)
        seat.enter()
        answered.append(seat.answer())
    before, during, after = seat.logged()
    assert seat.tries() == answered
    assert (before.utc_offset, after.utc_offset, round(after.at - before.at, -2)) == (60 * here, 60 * (here - 2), jump)
    assert (0 < before.seconds < 30, during.seconds, 0 < after.seconds < 30) == (True, None, True)


def test_a_bug_restores_the_terminal_keeps_the_work_and_logs_nothing_of_the_child(home):
    with Seat(home, "round").started() as seat:
        answered, interrupted = seat.answer(), seat.type_answer()
        seat.process.kill(signal.SIGUSR2)
        seat.process.send(b"\r")
        seat.wait_for(lambda _text: b"crash.log" in seat.output)
        assert termios.tcgetattr(seat.process.child_fd)[3] & termios.ECHO
        assert seat.process.wait() == 1
    farewell = seat.output.rpartition(LEAVE_ALTERNATE_SCREEN)[2].decode()
    log = (home / "crash.log").read_text()
    assert LEAVE_ALTERNATE_SCREEN in seat.output
    assert "RuntimeError" in log
    assert not [each for each in (CHILD, seat.logged()[0].learner_id, "Traceback") if each in log + farewell]

    with Seat(home, "round").started() as seat:
        assert seat.answer() == interrupted
    assert seat.tries() == [answered, interrupted]


def test_the_app_offers_the_newest_copy_of_a_damaged_store_and_then_starts(home, clock):
    with Store(home) as store:
        store.learners.add("Mia", clock())
        store.copies.make_daily(store.database, date(2026, 9, 14))
    (home / STORE_FILE).write_bytes(b"ruined")
    with Terminal([*TENPIGS, "--home", home]) as terminal:
        terminal.wait_for(shows("Press Enter to do so"))
        assert "2026-09-14" in terminal.text
        terminal.press("\r")
        terminal.wait_for(shows("Press Enter to go on"))
        terminal.press("\r")
        terminal.wait_for(shows("Mia"))
    assert [path.read_bytes() for path in home.glob("*-damaged-*/*")] == [b"ruined"]


def test_a_child_removed_in_mid_game_is_taken_to_the_first_screen(home):
    with Seat(home, "play").started() as seat:
        seat.type_answer()
        with Store(home) as store:
            remove_learners(store, [store.learners.find(CHILD)])
            seat.press("\r")
            seat.wait_for(lambda text: not asks(text) and CHILD not in text and "Esc" in text)
            assert store.database.value("SELECT COUNT(*) FROM answers") == 0


def test_sigterm_restores_the_terminal_and_keeps_the_work(home):
    with Seat(home, "round").started() as seat:
        answered = seat.answer()
        seat.process.kill(signal.SIGTERM)
        seat.wait_for(lambda _text: LEAVE_ALTERNATE_SCREEN in seat.output)
        seat.settle(0.3)
        assert seat.process.wait() == 0
        assert termios.tcgetattr(seat.process.child_fd)[3] & termios.ECHO
    assert (seat.tries(), b"Traceback" in seat.output) == ([answered], False)


def test_the_app_ends_when_its_terminal_is_gone_though_no_signal_says_so(home):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*TENPIGS, "round", "--learner", CHILD], start_new_session=True, **streams) as app:
        try:
            os.close(theirs)
            shown = b""
            while b"Esc" not in shown:
                shown += os.read(ours, 65536)
            os.close(ours)
            assert app.wait(20) == 129
        finally:
            app.kill()
