"""A file goes home and comes back, with every command in a process of its own."""

import json
import subprocess
from functools import partial

import pytest

from tests.faults.seat import ROOT
from tests.support.terminal import TENPIGS


def pigs(home, *arguments):
    command = [*TENPIGS, "--home", home, *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, cwd=ROOT, check=True)


@pytest.fixture
def school(home, store, clock):
    for name in ("Mia", "Leo", "Ada"):
        store.learners.add(name, clock(), class_name="1B")
    return partial(pigs, home)


@pytest.fixture
def family(tmp_path):
    return partial(pigs, tmp_path / "family")


def test_a_family_changes_no_classmate_and_merges_nobody_unasked(school, family, store, tmp_path):
    school("backup", stick := tmp_path / "stick", "--learner", "Mia", "--learner", "Leo")
    family("restore", stick)
    family("settings", "--class", "1B", "minutes=5")
    family("settings", "--learner", "Mia", "speech=off")
    family("learners", "merge", "Leo", "Mia")
    family("backup", stick, "--learner", "Mia")

    preview, restored = school("restore", stick, "--dry-run"), school("restore", stick)
    assert restored.stdout == preview.stdout
    assert restored.stdout.splitlines() == [
        "Mia (1B): speech=off",
        "The class 1B keeps its settings, because the backup does not hold all its children.",
    ]
    assert "Leo (1B) merged into Mia (1B). Here they stay two" in restored.stderr
    assert json.loads(school("settings", "--learner", "Ada", "--json").stdout)["minutes"] is None
    assert [child.name for child in store.learners.all()] == ["Ada", "Leo", "Mia"]


def test_both_sides_print_the_same_merge(school, family, store, tmp_path):
    at_home = family("learners", "add", "Mia").stdout.strip()
    family("backup", tmp_path / "from home")
    school("backup", tmp_path / "from school", "--learner", "Mia")
    hint = f"tenpigs learners merge {at_home} {store.learners.find('Mia').id}"
    assert hint in school("restore", tmp_path / "from home").stderr
    assert hint in family("restore", tmp_path / "from school").stderr
