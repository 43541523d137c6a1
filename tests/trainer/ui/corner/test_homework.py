"""Homework in the corner, at school and on a family's device."""

import re
from datetime import date
from types import SimpleNamespace

import pytest

from content.ranges import Range
from tests.support.corner import in_corner
from tests.support.corner_views import Visitor
from tests.support.players import OPENERS, answer
from trainer.backups.homework import make_homework
from trainer.backups.making import back_up
from trainer.backups.restoring import restore
from trainer.practice.assignments import Task, give, open_assignments
from trainer.practice.settings import change, in_force
from trainer.practice.sitting import Services
from trainer.store import Store
from trainer.ui.stage.context import Platform

LINK = "https://school.example/pigs/?a=1&b=2"


@pytest.fixture
def class_1b(store, clock):
    store.learners.add("Otto", clock(), class_name="2A")
    children = [store.learners.add(name, clock(), class_name="1B") for name in ("Mia <b>", "Алёна", "Zoë")]
    give(store, children, Task(range=Range.MAKE_10, rounds=2), clock())
    change(store, "1B", {"max": "10"}, clock())
    change(store, children[1], {"language": "ru"}, clock())
    return children


def letters_in(folder):
    return re.findall(r"<section.*?</section>", (folder / "Letters.html").read_text(encoding="utf-8"), re.S)


def test_each_file_carries_one_child_with_their_tasks_and_level(tenpigs, class_1b, tmp_path):
    assert tenpigs("homework", tmp_path / "out", "--class", "1b", "--link", LINK).code == 0
    letters = letters_in(tmp_path / "out")
    assert len(letters) == len(list(tmp_path.glob("out/*.tenpigs"))) == 3
    for child in class_1b:
        (letter,) = (each for each in letters if child.name.replace("<b>", "&lt;b&gt;") + "</bdi>" in each)
        assert LINK.replace("&", "&amp;") in letter
        assert ("Дорогие родители" if child.name == "Алёна" else "2 rounds of") in letter
        with Store(tmp_path / child.id) as at_home:
            restore(at_home, [tmp_path / "out" / re.search(r">([^<>]*\.tenpigs)<", letter)[1]])
            assert at_home.learners.all() == [child]
            assert [each.wanted for each in open_assignments(at_home, child.id)] == [2]
            assert in_force(at_home, child).settings.max == 10


def test_the_link_is_checked_and_remembered(tenpigs, class_1b, tmp_path):
    refused = tenpigs("homework", tmp_path / "a", "--class", "1B", "--link", "javascript:alert(1)")
    assert (refused.code, "https://" in refused.err, (tmp_path / "a").exists()) == (1, True, False)
    assert "add --link" in tenpigs("homework", tmp_path / "a", "--learner", "Zoë").err
    tenpigs("homework", tmp_path / "b", "--class", "1B", "--link", LINK)
    assert not tenpigs("homework", tmp_path / "a", "--learner", "Zoë").err
    assert "school.example" in letters_in(tmp_path / "a")[0]


def test_letters_are_replaced_only_by_new_ones_for_the_same_children(tenpigs, class_1b, tmp_path):
    for who in ("--class=1B", "--class=2A", "--learner=Zoë", "--learner=Алёна", "--class=2A", "--class=1B"):
        assert tenpigs("homework", tmp_path / "out", who).code == 0
    written = {path.stem: path.read_text(encoding="utf-8").count("<section") for path in tmp_path.glob("out/*.html")}
    assert written == {"Letters": 3, "Letters 2A": 1, "Letters 1B": 1, "Letters 1B 2": 1}


@pytest.mark.parametrize(
    ("reply", "children"), [("Sam ·", ["Lily", "Sam (1B)"]), ("Somebody new", ["Lily", "Sam", "Zoë (1B)"])]
)
def test_a_family_is_asked_whose_homework_it_is_and_told_the_tasks(store, class_1b, clock, tmp_path, reply, children):
    give(store, class_1b, Task(check="a", due=date(2026, 9, 21)), clock())
    make_homework(store, tmp_path / "out", class_1b[2:], "", clock())
    (file,) = tmp_path.glob("out/*.tenpigs")
    with Store(tmp_path / "tablet") as tablet:
        own = [tablet.learners.add(name, clock()) for name in ("Lily", "Sam")]
        device = SimpleNamespace(safety=str, backed_up=bool)
        parent = Visitor(Services(tablet, clock), platform=Platform(device=device)).come_in().tap("Homework")
        for answered in ("Cancel", reply):
            assert tablet.learners.all() == own
            parent.tap("Open homework").upload(file.name, file.read_bytes())
            assert parent.words.startswith("Whose homework is it? The school calls the child Zoë (1B).")
            parent.tap(answered)
        assert "Check-up A, by 21 Sep 2026 — not done yet" in parent.words
        assert "2 rounds of" in parent.tap("OK").words
        assert [child.described for child in tablet.learners.all()] == children
        assert "1B from home" in parent.tap("Send it back").download()[0]


async def test_a_teacher_makes_a_classs_files_and_takes_them_all_back(services, class_1b, papers, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    async with in_corner(services) as teacher:
        await teacher.tap("Between school and home", "Make homework files", "Class 1B")
        await teacher.fill_in(LINK)
        await teacher.tap("Open the letters")
        (folder,) = papers.iterdir()
        assert opened == [(folder / "Letters.html").as_uri()]

        for number, file in enumerate(sorted(folder.glob("*.tenpigs"))):
            with Store(papers.parent / f"family-{number}") as at_home:
                restore(at_home, [file])
                answer(OPENERS["round"](Services(at_home, services.now), at_home.learners.all()[0].id), 3)
                back_up(at_home, papers / f"back {number}.tenpigs", services.now())
        for _twice in range(2):
            await teacher.tap("Take homework back")
            await teacher.fill_in(str(papers / "back 1.tenpigs"))
            await teacher.tap("Every file in this folder: 3", "OK")
            assert [len(list(services.store.answers.of(child.id))) for child in class_1b] == [3, 3, 3]
