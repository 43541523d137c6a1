import io
import json
import shlex

import pytest

from trainer.store.stamps import local_now

ODD_NAMES = ["Ann[/]", "李明", "O'Neil", "=1+1", "#Bob", "Lee, Ann", '"Bo" Li', "Total", "Name", "Алёна", "Алёна"]


@pytest.fixture
def listed(tenpigs):
    def command(*before):
        children = json.loads(tenpigs(*before, "learners", "list", "--json").out)
        return sorted(((child["name"], child["class"]) for child in children), key=str)

    return command


def test_adding_a_name_again_makes_no_second_child(tenpigs, listed):
    first = tenpigs("learners", "add", "Zoë", "--class", "1B")
    for again in (["  ZOE\u0308 "], ["zoë", "--class", "1b"]):
        code, out, err = tenpigs("learners", "add", *again)
        assert (code, out) == (0, first.out)
        assert err.startswith("Already here: Zoë (1B).")
    assert listed() == [("Zoë", "1B")]


def test_a_namesake_needs_another_class_or_the_option(tenpigs, listed):
    for options in (["--class", "1A"], ["--class", "1B"], ["--class", "1B", "--namesake"]):
        tenpigs("learners", "add", "Mia", *options)
    assert listed() == [("Mia", "1A"), ("Mia", "1B"), ("Mia", "1B")]
    assert "Use an id" in tenpigs("learners", "rename", "Mia", "Eva").err


def test_renaming_to_a_name_in_use_needs_the_option(tenpigs, listed, mia):
    tenpigs("learners", "add", "Eva")
    assert "use --namesake" in tenpigs("learners", "rename", "Eva", "Mia").err
    assert [name for name, _class in listed()] == ["Eva", "Mia"]
    assert "Another child has this name" in tenpigs("learners", "rename", "Eva", "Mia", "--namesake").err
    assert [name for name, _class in listed()] == ["Mia", "Mia"]


def test_rename_and_move(tenpigs, listed, mia):
    tenpigs("learners", "rename", mia.id, "Eva")
    tenpigs("learners", "move", "eva", "2A")
    assert listed() == [("Eva", "2A")]
    assert tenpigs("learners", "move", "Eva").code == 1
    tenpigs("learners", "move", "Eva", "")
    assert listed() == [("Eva", None)]


def test_merge_joins_the_first_into_the_second(tenpigs, listed, mia):
    tenpigs("learners", "add", "Mia N", "--class", "1B")
    assert tenpigs("learners", "merge", "Mia N", "Mia").code == 0
    assert listed() == [("Mia", "1B")]


@pytest.mark.parametrize(
    ("reply", "code", "message"),
    [
        ("yes\n", 0, "Removed: Mia."),
        ("Да\n", 0, "Removed"),
        ("\n", 1, "Nobody"),
        ("n\n", 1, "Nobody"),
        ("", 1, "--yes"),
    ],
)
def test_removing_asks_first(tenpigs, listed, mia, monkeypatch, reply, code, message):
    monkeypatch.setattr("sys.stdin", io.StringIO(reply))
    result = tenpigs("learners", "remove", "Mia")
    assert (result.code, len(listed())) == (code, code)
    assert message in result.err


def test_removing_a_class(tenpigs, listed, mia):
    tenpigs("learners", "add", "Tom", "--class", "1B")
    assert tenpigs("learners", "remove", "--yes").code == 1
    tenpigs("learners", "remove", "--class", "1b", "--yes")
    assert listed() == [("Mia", None)]


def test_a_pasted_list_with_a_dry_run(tenpigs, listed, monkeypatch):
    for options, expected in ((["--dry-run"], []), ([], [("Mia", "1B"), ("Tom", "1B")])):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"1. Mia\n2. Tom\n")))
        result = tenpigs("learners", "import", "-", "--class", "1B", *options)
        assert result.out == "Mia  1B  new\nTom  1B  new\nNew: 2. Already here: 0.\n"
        assert listed() == expected


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "command",
    [
        "learners list",
        "learners list --json",
        "answers export",
        "report --format json",
        "report --format csv",
        "report --format xlsx -o",
    ],
)
def test_our_own_exports_add_nobody_and_carry_everyone_elsewhere(
    tenpigs, listed, store, clock, tmp_path, language, command
):
    file, log = tmp_path / "export", tmp_path / "log.csv"
    children = [store.learners.add(name, clock(), class_name="1 B" if len(name) % 2 else None) for name in ODD_NAMES]
    log.write_text(
        "learner,question,answer\n" + "".join(f"{child.id},8+5,12\n{child.id},1+1,2\n" for child in children)
    )
    tenpigs("answers", "import", log)
    before = listed()
    if printed := tenpigs("--lang", language, *command.split(), *[file] * command.endswith("-o")).out:
        file.write_text(printed, encoding="utf-8")
    assert f"New: 0. Already here: {len(children)}." in tenpigs("learners", "import", file).out
    tenpigs("--home", tmp_path / "other", "learners", "import", file)
    assert listed() == listed("--home", tmp_path / "other") == before


def test_the_preview_names_the_columns_and_a_flag_changes_them(tenpigs, listed, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Kto,Gdzie,Kind\nMia,Owls,pupil\nJo,Owls,teacher", encoding="utf-8")
    assert "--column name=HEADING" in tenpigs("learners", "import", file).err
    out = tenpigs("learners", "import", file, "--column", "name=Kto", "--column", "class=2").out
    assert "“Kto”: the whole name; “Gdzie”: the class; “Kind”: pupil or grown-up, by its values." in out
    assert "skipped: not a pupil (line 3)" in out
    assert listed() == [("Mia", "Owls")]


@pytest.mark.parametrize("preview", [[], ["--dry-run"]])
def test_a_doubtful_list_is_refused_with_the_options_that_settle_it(tenpigs, listed, tmp_path, preview):
    file = tmp_path / "list.csv"
    file.write_text("Name,Class,Class arm\nRia Sen,1,A\nOm Jain,1,B", encoding="utf-8")
    refused = tenpigs("learners", "import", file, *preview)
    assert (refused.code, listed()) == (1, [])
    options = refused.err.splitlines()[1:]
    assert options == ['  --column "class=Class+Class arm"', "  --column class=Class"]
    tenpigs("learners", "import", file, *shlex.split(options[0]))
    assert listed() == [("Om Jain", "1B"), ("Ria Sen", "1A")]


@pytest.fixture
def next_year(tenpigs, tmp_path):
    tenpigs("learners", "add", "Mia Novak", "--class", "1A")
    tenpigs("learners", "add", "Gus Old", "--class", "2A")
    (tmp_path / "list.csv").write_text("name,class\nMia Novak,2A", encoding="utf-8")
    return "learners", "import", tmp_path / "list.csv"


BEFORE = [("Gus Old", "2A"), ("Mia Novak", "1A")]


@pytest.mark.parametrize(
    ("flags", "told", "after"),
    [
        ("", "add --move; if not, add --namesake", BEFORE),
        ("--move", "add --archive-leavers; if not, add --keep-leavers", BEFORE),
        ("--move --namesake", "not both", BEFORE),
        ("--move --archive-leavers", "", [("Mia Novak", "2A")]),
        ("--move --keep-leavers", "", [("Gus Old", f"2A ({local_now().year})"), ("Mia Novak", "2A")]),
        ("--namesake", "", [*BEFORE, ("Mia Novak", "2A")]),
    ],
)
def test_a_script_must_say_what_to_do_and_a_dry_run_agrees(tenpigs, listed, next_year, flags, told, after):
    preview = tenpigs(*next_year, *flags.split(), "--dry-run")
    assert listed() == BEFORE
    real = tenpigs(*next_year, *flags.split())
    assert (preview.code, preview.out) == (real.code, real.out)
    assert (real.code, told in real.err, listed()) == (bool(told), True, after)


def test_a_dry_run_meets_the_refusals_of_a_real_one(tenpigs, next_year):
    tenpigs("classes", "archive", "2A")
    next_year[-1].write_text("name,class\nGus Old,2A\nNew Child,2A", encoding="utf-8")
    assert tenpigs(*next_year, "--dry-run") == (refused := tenpigs(*next_year))
    assert "2A is archived" in refused.err


@pytest.mark.parametrize(
    ("replies", "after"),
    [("y\ny\n", [("Mia Novak", "2A")]), ("no\n", [*BEFORE, ("Mia Novak", "2A")]), ("y\n", BEFORE), ("", BEFORE)],
)
def test_a_terminal_asks(tenpigs, listed, next_year, monkeypatch, replies, after):
    monkeypatch.setattr("sys.stdin", keyboard := io.StringIO(replies))
    keyboard.isatty = lambda: True
    assert "Mia Novak (1A) → 2A" in tenpigs(*next_year).err
    assert listed() == after
