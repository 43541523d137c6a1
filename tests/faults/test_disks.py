"""Real commands on full disks, odd files and closed streams, and beside other programs."""

import os
import shutil
import sqlite3
import stat
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.faults.seat import ROOT, complaints
from tests.support.formats import BACKUPS, STORES
from tests.support.players import contents
from tests.support.terminal import TENPIGS
from trainer.backups.restoring import restore
from trainer.store import STORE_FILE, Store, sqlite

WRITERS = {
    "export": ["answers", "export", "-o"],
    "report": ["report", "--format", "html", "-o"],
    "backup": ["backup"],
}


def shell(script, *before, **variables):
    """`pigs` is the command."""
    environment = os.environ | {"PYTHONPATH": ROOT} | {name: str(value) for name, value in variables.items()}
    command = [*before, "sh", "-c", f'pigs() {{ "$0" {" ".join(TENPIGS[1:])} "$@"; }}; {script}', TENPIGS[0]]
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120, check=False)


@pytest.fixture
def small_disk(tmp_path):
    """Runs a script in which $DISK is a file system of 3 MB that nobody else sees, and `fill` fills it."""
    (disk := tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=3m none "$DISK"'
    if not shutil.which("unshare") or shell(mount, "unshare", "-rm", DISK=disk).returncode:
        pytest.skip("needs a mount namespace")
    fill = 'fill() { cat /dev/zero > "$DISK/filler" 2> /dev/null; }'
    return lambda script, **names: shell(f"{mount}; {fill}; {script}", "unshare", "-rm", DISK=disk, **names)


@pytest.fixture
def used(home):
    with Store(home) as store:
        restore(store, BACKUPS[-1])
        return contents(store)


def held(home):
    with Store(home) as store:
        return contents(store)


@pytest.mark.parametrize("kept", STORES, ids=lambda path: path.name)
def test_a_store_on_a_full_disk_is_backed_up_to_another(small_disk, kept, tmp_path):
    script = f'cp "$KEPT" "$DISK/{STORE_FILE}"; fill; pigs --home "$DISK" backup "$STICK"'
    result = small_disk(script, KEPT=kept, STICK=tmp_path / "stick")
    assert (result.returncode, complaints(result)) == (0, [])
    with Store(tmp_path / "a") as from_stick, Store(tmp_path / "b") as from_file:
        restore(from_stick, tmp_path / "stick")
        restore(from_file, kept)
        assert contents(from_stick) == contents(from_file)


def test_a_recovery_needs_no_temporary_folder_and_goes_on_after_a_full_disk(small_disk, home, used, tmp_path):
    file = home / STORE_FILE
    file.write_bytes(bytes(sqlite.PAGE) + file.read_bytes()[sqlite.PAGE :])
    result = small_disk(
        'cp -r "$FROM" "$DISK/home"; export TENPIGS_HOME="$DISK/home" TMPDIR="$DISK"; fill; pigs recover;'
        ' pigs learners list; rm "$DISK/filler"; pigs recover; cp -r "$DISK" "$TO"',
        FROM=home,
        TO=tmp_path / "after",
    )
    assert "The recovery is not finished." in result.stderr
    assert "is not finished. There is no good automatic copy" in result.stderr
    assert len(list((tmp_path / "after").rglob("*.sqlite3"))) == 2  # the store, and the damaged one
    assert held(tmp_path / "after" / "home") == used


@pytest.mark.parametrize("writer", WRITERS)
def test_no_command_writes_over_the_store(tenpigs, home, used, tmp_path, writer):
    tenpigs("learners", "list")
    (tmp_path / "link").symlink_to(home / STORE_FILE)
    other = shutil.copyfile(STORES[0], tmp_path / "other.sqlite3")
    own = [home / STORE_FILE, home / f"{STORE_FILE}-wal", tmp_path / "link", *home.glob("*-copies/*.sqlite3")]
    for place in [*own, other, ".", home, "~nouser/x"]:
        refused = tenpigs(*WRITERS[writer], place)
        assert (refused.code, refused.err.count("\n"), "Sorry" in refused.err) == (1, 1, False), place
    assert (held(home), other.read_bytes()) == (used, STORES[0].read_bytes())


def test_a_store_by_any_name_is_not_written_over(tenpigs, tmp_path):
    options = ("--database", f"sqlite:///{tmp_path / 'school.html'}")
    tenpigs(*options, "learners", "add", "Mia")
    for command in (*WRITERS.values(), ("worksheet", "--learner", "Mia", "-o")):
        assert "part of the store" in tenpigs(*options, *command, tmp_path / "school.html").err
    assert "Mia" in tenpigs(*options, "learners", "list").out


@pytest.mark.parametrize("writer", WRITERS)
def test_a_link_and_a_pipe_are_never_replaced(tenpigs, used, tmp_path, writer):
    link, target, pipe, received = tmp_path / "link", tmp_path / "target", tmp_path / "pipe", []
    link.symlink_to(target)
    assert tenpigs(*WRITERS[writer], link).code == 0
    assert (link.is_symlink(), target.stat().st_size > 1000) == (True, True)

    os.mkfifo(pipe)
    if writer == "backup":
        assert "is not a file" in tenpigs("backup", pipe).err
    else:
        reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
        reader.start()
        assert tenpigs(*WRITERS[writer], pipe).code == 0
        reader.join(30)
        assert b"Mia" in received[0]
    assert stat.S_ISFIFO(pipe.stat().st_mode)


def test_a_device_is_written_into_and_never_replaced(tenpigs, mia):
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb", buffering=0) as screen, os.fdopen(theirs, "rb"):
        device = Path(os.ttyname(theirs))
        assert "is not a file" in tenpigs("backup", device).err
        assert tenpigs("answers", "export", "-o", device).code == 0
        assert (device.is_char_device(), b"learner" in screen.read(1000)) == (True, True)


@pytest.mark.parametrize("command", [("backup", "--each"), ("homework", "--learner", "Mia")])
def test_no_folder_of_files_is_written_among_the_copies(tenpigs, store, mia, command):
    assert "part of the store" in tenpigs(*command, store.copies.folder).err
    assert list(store.copies.folder.glob("*.tenpigs")) == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("pigs <&-", "needs a terminal"),
        ("pigs pin set <&-", "A PIN has"),
        ("pigs learners import - <&-", "holds no children"),
        ("pigs learners remove Mia <&-", "No reply came"),
        ("pigs restore /dev/zero", "not a 10 Pigs backup"),
        ("pigs --home '~nouser/x' learners list", "home folder that ~nouser/x starts with"),
    ],
)
def test_odd_surroundings_get_a_plain_refusal(home, used, script, cause):
    result = shell(script)
    assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (1, True, False), result.stderr
    assert (held(home), (home / "crash.log").exists()) == (used, False)


def test_a_removal_says_so_while_a_reader_keeps_the_name_in_the_file(tenpigs, home, used, monkeypatch):
    def files_with_the_name():
        return shell('grep -rl "Алёна" "$TENPIGS_HOME"').stdout.split()

    monkeypatch.setattr(sqlite, "READERS_GRACE", 0.1)
    with closing(sqlite3.connect(home / STORE_FILE)) as reader:
        reader.executescript("BEGIN; SELECT * FROM learners")
        result = tenpigs("learners", "remove", "Алёна", "--yes")
        assert (result.code, "Removed" in result.err, "is still reading" in result.err) == (1, False, True)
        assert files_with_the_name()
        reader.rollback()
        assert "Алёна" not in tenpigs("learners", "list").out
        assert files_with_the_name() == []


def test_no_checkpoint_can_meet_a_writer_and_the_log_stays_short(home, clock, monkeypatch):
    monkeypatch.setattr(sqlite, "HAS_WAL_RESET_BUG", True)
    monkeypatch.setattr(sqlite, "LONGEST_LOG", 50 * sqlite.PAGE)
    connect, writers_were_shut_out = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(home / STORE_FILE, timeout=0)) as writer:
                try:
                    writer.execute("BEGIN IMMEDIATE")
                    writers_were_shut_out.append(False)
                except sqlite3.OperationalError:
                    writers_were_shut_out.append(True)

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", watched)
    with Store(home) as store:
        assert [store.database.value(f"PRAGMA {name}") for name in ("wal_autocheckpoint", "fullfsync")] == [0, 1]
        for number in range(100):
            store.learners.add(f"Child {number}", clock())
            assert (home / f"{STORE_FILE}-wal").stat().st_size < 70 * sqlite.PAGE
    assert len(writers_were_shut_out) > 3
    assert all(writers_were_shut_out)
    assert len(held(home)["learners"]) == 100
