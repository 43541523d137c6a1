import io
import json
import sys
import zipfile
from types import SimpleNamespace

import pytest

from tests.support.formats import BACKUPS, START
from tests.support.players import answer, contents
from trainer.backups.making import back_up_each
from trainer.backups.restoring import restore
from trainer.practice.round import Round
from trainer.store import STORE_FILE, Store
from trainer.store.departures import remove_learners

NAMES = ["Ann[/]", "Zoë", "Алёна", "李明", "O'Neil", "=1+1", "<b>Mia", "#Bob", "50% ? off"]


@pytest.fixture
def played(services, mia):
    answer(Round.open(services, mia.id), 3)


def test_backup_and_restore_say_what_they_did(tenpigs, played, tmp_path):
    stick, elsewhere = tmp_path / "stick", tmp_path / "elsewhere"
    assert tenpigs("backup", stick).out == f"Backed up to {stick}: 1 child, 3 answers.\n"
    assert "New children: 1\nNew answers: 3\n" in tenpigs("--home", elsewhere, "restore", stick).out
    assert "Nothing new" in tenpigs("--home", elsewhere, "restore", stick).out
    assert "1 ребёнок, 3 ответа" in tenpigs("--lang", "ru", "backup", stick).out


def test_a_school_moves_to_postgresql_and_back(tenpigs, store, played, clock, postgres_url, tmp_path):
    for name in NAMES:
        store.learners.add(name, clock(), class_name=name)
    tenpigs("backup", tmp_path / "there")
    tenpigs("--database", postgres_url, "restore", tmp_path / "there")
    tenpigs("--database", postgres_url, "backup", tmp_path / "back")
    tenpigs("--home", tmp_path / "new", "restore", tmp_path / "back")
    with Store(tmp_path / "new") as returned:
        assert contents(returned) == contents(store)


def test_the_oddest_answers_that_an_import_takes_are_restored(tenpigs, store, tmp_path):
    rows = [
        "learner,time,question,answer,expected,seconds,id",
        "Mia,1971-01-01T00:00:00-11:30,9999 + 9999,-999999999,,0,a b",
        "Mia,2026-09-14T10:00:00+14:00,? − 4 = 0,I don't know,,1e9,",
        f"Mia,,{'двери' * 50} = ?,999999999,999999999,,",
        "Mia,,99 → ?,99,,,",
    ]
    (tmp_path / "log.csv").write_text("\n".join(rows), encoding="utf-8")
    assert tenpigs("answers", "import", tmp_path / "log.csv").code == 0
    tenpigs("backup", tmp_path / "stick")
    assert "New answers: 4" in tenpigs("--home", tmp_path / "new", "restore", tmp_path / "stick").out


def test_a_class_is_backed_up_alone(tenpigs, store, clock, tmp_path):
    for name, class_name in [("Mia", "1B"), ("Leo", "1B"), ("Ada", "2A")]:
        store.learners.add(name, clock(), class_name=class_name)
    tenpigs("backup", tmp_path / "stick", "--class", "1b")
    tenpigs("--home", tmp_path / "new", "restore", tmp_path / "stick")
    listed = json.loads(tenpigs("--home", tmp_path / "new", "learners", "list", "--json").out)
    assert [child["name"] for child in listed] == ["Leo", "Mia"]


def test_the_commands_that_restore_suggests_work(tenpigs, store, mia, tmp_path):
    tenpigs("--home", tmp_path / "family", "learners", "add", "MIA")
    tenpigs("--home", tmp_path / "family", "backup", tmp_path / "stick")
    suggested = tenpigs("restore", tmp_path / "stick").err.partition("tenpigs ")[2].splitlines()[0].split()
    assert tenpigs(*suggested).code == 0
    assert store.learners.all() == [mia]

    tenpigs("learners", "remove", "Mia", "--yes")
    option = tenpigs("restore", tmp_path / "stick").err.partition("add: ")[2].splitlines()[0].split()
    assert "New children: 1" in tenpigs("restore", tmp_path / "stick", *option).out


@pytest.mark.parametrize(
    ("place", "cause"),
    [(f"home/{STORE_FILE}", "part of the store"), ("home", "not a file"), ("nowhere/stick", "Cannot write")],
)
def test_a_bad_place_for_a_backup_is_refused(tenpigs, store, mia, tmp_path, place, cause):
    result = tenpigs("backup", tmp_path / place)
    assert (result.code, cause in result.err) == (1, True)
    assert store.learners.all() == [mia]


def test_a_refused_restore_creates_no_store(tenpigs, home, tmp_path):
    (tmp_path / "notes.txt").write_text("milk, eggs")
    assert "is not a 10 Pigs backup" in tenpigs("restore", tmp_path / "notes.txt").err
    assert "Cannot read" in tenpigs("restore", tmp_path / "missing").err
    assert not home.exists()


def test_an_automatic_copy_is_restored_like_a_backup_and_left_untouched(tenpigs, store, played, tmp_path):
    tenpigs("learners", "list")
    (copy,) = store.copies.all()
    before = copy.path.read_bytes()
    assert "New answers: 3" in tenpigs("--home", tmp_path / "new", "restore", copy.path).out
    assert copy.path.read_bytes() == before


@pytest.fixture
def merged_at_home(tenpigs, tmp_path):
    """The file in which the siblings Mia and Leo are one child."""
    stick, family = tmp_path / "stick", ("--home", tmp_path / "family")
    for command in (("learners", "add", "Mia"), ("learners", "add", "Leo"), ("backup", stick)):
        tenpigs(*command)
    for command in (("restore", stick), ("learners", "merge", "Leo", "Mia"), ("backup", stick)):
        tenpigs(*family, *command)
    return stick


def test_a_script_merges_two_children_only_with_the_flag(tenpigs, store, merged_at_home):
    assert "has Leo merged into Mia. Here they stay two" in tenpigs("restore", merged_at_home).err
    preview = tenpigs("restore", merged_at_home, "--allow-merges", "--dry-run")
    assert (preview.out, "preview" in preview.err) == ("All the work of Leo now belongs to Mia.\n", True)
    assert len(store.learners.all()) == 2
    assert tenpigs("restore", merged_at_home, "--allow-merges").out == preview.out
    assert len(store.learners.all()) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("reply", "children"), [("no", 2), ("yes", 1)])
def test_a_terminal_asks_before_it_merges_two_children(store, merged_at_home, reply, children):
    from tests.support.terminal import TENPIGS, Terminal

    with Terminal([*TENPIGS, "restore", merged_at_home], size=(200, 24)) as terminal:
        terminal.wait_for(lambda text: "Leo was merged into Mia. Merge them here too?" in text)
        terminal.press(f"{reply}\r")
        assert terminal.process.wait() == 0
    assert len(store.learners.all()) == children


def test_with_no_reply_a_restore_names_its_own_flag(tenpigs, store, merged_at_home, monkeypatch):
    monkeypatch.setattr("trainer.cli.backup._can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert "being asked, add --allow-merges" in tenpigs("restore", merged_at_home).err
    assert len(store.learners.all()) == 2


def test_each_child_gets_a_file_and_they_are_restored_together_or_not_at_all(tenpigs, store, clock, tmp_path):
    for name in (*NAMES, "Ann[/]", "../..", "CON"):
        store.learners.add(name, clock(), class_name="1B")
    files = tenpigs("backup", tmp_path / "each", "--each", "--class", "1B").out.splitlines()
    assert sorted(files) == sorted(map(str, (tmp_path / "each").iterdir()))
    assert len(files) == len(NAMES) + 3
    with zipfile.ZipFile(files[0]) as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, b"[1]" if name == "events.jsonl" else good.read(name))

    with Store(tmp_path / "new") as other:
        assert (
            f"{tmp_path / 'bad'} is damaged" in tenpigs("--home", other.home, "restore", *files, tmp_path / "bad").err
        )
        assert other.learners.all() == []
        assert f"New children: {len(files)}" in tenpigs("--home", other.home, "restore", *files).out
        assert other.learners.all() == store.learners.all()


def test_a_store_without_a_write_ahead_log_is_backed_up_restored_and_erased(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.store.sqlite.sys", SimpleNamespace(platform="emscripten"))
    with Store(tmp_path / "tablet") as store:
        restore(store, BACKUPS[:2])
        assert store.database.value("PRAGMA journal_mode") == "delete"
        assert len(back_up_each(store, tmp_path / "each", START, store.learners.all())) == 4
        remove_learners(store, store.learners.named("Mia"))
    assert not [path for path in (tmp_path / "tablet").rglob("*.*") if b"Mia" in path.read_bytes()]


@pytest.mark.parametrize("mistake", [("--home", "typo", "backup", "stick"), ("backup", "stick", "--learner", "Leo")])
def test_a_good_backup_is_not_replaced_by_one_that_lacks_its_children(
    tenpigs, store, played, clock, tmp_path, monkeypatch, mistake
):
    monkeypatch.chdir(tmp_path)
    store.learners.add("Leo", clock())
    tenpigs("backup", "stick")
    good = (tmp_path / "stick").read_bytes()
    refused = tenpigs(*mistake)
    assert (refused.code, "Mia" in refused.err, (tmp_path / "stick").read_bytes()) == (1, True, good)
    assert tenpigs(*mistake, "--replace").code == 0


def test_the_nightly_backup_goes_on_after_a_removal_and_a_merge(tenpigs, store, played, clock, tmp_path):
    for name in ("Leo", "Ada"):
        store.learners.add(name, clock())
    for command in (("list",), ("remove", "Leo", "--yes"), ("merge", "Ada", "Mia")):
        tenpigs("learners", *command)
        assert tenpigs("backup", tmp_path / "stick").code == 0


@pytest.mark.parametrize("kept", BACKUPS, ids=lambda path: path.name)
def test_an_empty_store_replaces_no_backup_of_any_format(tenpigs, tmp_path, kept):
    (tmp_path / "stick").write_bytes(kept.read_bytes())
    assert (tenpigs("backup", tmp_path / "stick").code, (tmp_path / "stick").read_bytes()) == (1, kept.read_bytes())


def test_whatever_its_size_what_is_written_is_restored(tenpigs, store, tmp_path, monkeypatch):
    """With the limits scaled down to far below this store."""
    restore(store, BACKUPS[-1])
    monkeypatch.setattr("trainer.backups.archive.ALWAYS_ALLOWED", 1)
    monkeypatch.setattr("trainer.backups.archive.LONGEST_LINE", 8000)
    assert tenpigs("backup", tmp_path / "stick").code == 0
    for number, file in enumerate([tmp_path / "stick", store.copies.all()[0].path]):
        with Store(tmp_path / str(number)) as other:
            restore(other, file)
            assert contents(other) == contents(store)


def test_home_and_school_print_the_same_merge(tenpigs, store, clock, tmp_path):
    pupil, at_home = store.learners.add("Mia", clock(), class_name="1B"), ("--home", tmp_path / "family")
    own_id = tenpigs(*at_home, "learners", "add", "Mia").out.strip()
    tenpigs(*at_home, "backup", tmp_path / "from home")
    tenpigs("backup", tmp_path / "from school", "--learner", "Mia")
    hint = f"tenpigs learners merge {own_id} {pupil.id}"
    assert hint in tenpigs("restore", tmp_path / "from home").err
    assert hint in tenpigs(*at_home, "restore", tmp_path / "from school").err
