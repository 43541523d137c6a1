import re

import pytest

from content.i18n import set_language
from lessons.questions import PLUS, Sum
from tests.support.corner import in_corner
from tests.support.players import OPENERS, answer, answer_ids
from tests.support.simulated import answer_to
from trainer.store import Store
from trainer.ui.corner.menu import PAGES

NAMES = ["Ann[/]", "<b>Mia", "=1+1", "Алёна", "O'Neil"]


@pytest.fixture
def learners(store, clock):
    """Class 1B, in which Ann misses every sum that crosses ten."""
    children = [store.learners.add(name, clock(), class_name="1B") for name in NAMES]
    store.learners.add("Zoe", clock(), class_name="2A")
    with store.writing():
        for child in children[:2]:
            for number in range(16):
                right, at = child is not children[0], clock().timestamp() - 60 * number
                store.answers.append(answer_to(Sum(9, PLUS, 2 + number % 8), right, at, learner_id=child.id))
    return children


def names_in(store, class_name):
    return [child.name for child in store.learners.in_class(class_name)]


async def test_a_pasted_list_is_previewed_before_it_is_added_once(services):
    async with in_corner(services) as teacher:
        await teacher.tap("Class list", "Paste a list")
        await teacher.paste("Ann[/]\rMia\rMia\r")  # terminals paste line ends as returns
        await teacher.press("tab", "enter")
        await teacher.fill_in("1B")
        assert "New: 3. Already here: 0." in teacher.text
        assert "Ann[/] 1B new" in teacher.words
        assert not services.store.learners.all()
        await teacher.press("enter")
        await teacher.tap("Paste a list")
        await teacher.paste("Name\tClass\nMia\t1B")
        await teacher.tap("Preview")
        assert "New: 0. Already here: 1." in teacher.text
        await teacher.tap("Add them")
    assert names_in(services.store, "1B") == ["Ann[/]", "Mia", "Mia"]


@pytest.mark.slow
async def test_a_list_is_found_in_a_folder_or_dropped_in(services, papers):
    (papers / "my school").mkdir()
    file = papers / "my school" / "[b]1.csv"
    file.write_bytes("Фамилия;Имя;Класс\r\nИванова;Алёна;1А\r\nПетров;Лев;1А\r\n".encode("cp1251"))
    async with in_corner(services) as teacher:
        await teacher.tap("Class list", "Open a file", "my school", "[b]1.csv", "Add them", "Open a file")
        await teacher.paste(f"'{file}' ")
        await teacher.press("enter")
        assert "Already here: 2." in teacher.text
        await teacher.tap("Open a file")
        await teacher.press(*"lost", "enter")
        assert "There is no file" in teacher.words
        assert "lost" in teacher.words
    assert len(names_in(services.store, "1А")) == 2


@pytest.mark.slow
async def test_the_reports_first_screen_says_who_needs_help_and_it_can_be_saved(services, learners, papers):
    async with in_corner(services) as teacher:
        await teacher.tap("Report", "Class 1B")
        assert re.search(r"Who needs help\W+Ann\[/\] — “Up through ten”", teacher.words)
        await teacher.tap("Save or print", "HTML", "OK", "Close", "Worksheets", "HTML")
        await teacher.fill_in("sheets")
        await teacher.tap("Close", "Period", "Other days")
        await teacher.fill_in("01.01.2026")
        await teacher.fill_in("2025-12-31")
        assert "after its end" in teacher.words
        await teacher.press(*["backspace"] * 7, *"6-02-01", "enter")
        assert "children practised: 0 of 5" in teacher.words
    report = (papers / "Report Class 1B 2026-09-14.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Mia" in report
    assert "Zoe" not in report
    assert "Answer key" in (papers / "sheets.html").read_text(encoding="utf-8")


async def test_a_class_gets_a_level_and_the_page_names_who_has_their_own(services, learners):
    async with in_corner(services) as teacher:
        await teacher.tap("Difficulty", "Ann[/]", "Straw", "Someone else", "Class 1B", "Brick")
        assert "Set apart for: Ann[/]." in teacher.text
    assert [services.learner(child.id).settings().level for child in learners[:2]] == ["straw", "brick"]


@pytest.mark.slow
async def test_children_are_added_renamed_moved_and_merged(services, mia, clock):
    services.store.classes.row_to_join("2A")
    clock.advance(seconds=1)
    answer(OPENERS["round"](services, mia.id), 2)
    async with in_corner(services) as teacher:
        await teacher.tap("Add, rename", "Add a child", "OK")
        assert "A name cannot be empty." in teacher.text
        await teacher.fill_in("mia")
        await teacher.tap("In no class", "Yes, add")
        await teacher.press("up", "up", "down", "enter")
        await teacher.tap("Rename")
        await teacher.fill_in("Mia [b]Novak")
        await teacher.press("enter")
        await teacher.tap("Move to", "A new class")
        await teacher.fill_in("1B")
        await teacher.press("end", "up", "enter")
        await teacher.tap("Merge with", "Novak", "Merge")
    (child,) = services.store.learners.all()
    assert child.described == "Mia [b]Novak (1B)"
    assert len(answer_ids(services.store, child)) == 2


async def test_removal_asks_first_even_after_a_double_click_and_then_erases(services, learners):
    async with in_corner(services) as teacher:
        await teacher.tap("Add, rename", "Ann[/]", "Remove, and")
        await teacher.press("enter")
        await teacher.tap("Ann[/]", "Remove, and")
        await teacher.second_click("Erase for ever")
        assert "Ann[/]" in names_in(services.store, "1B")
        await teacher.tap("Erase for ever", "Esc", "Move up, archive", "2A", "Remove, and", "Erase for ever")
    assert len(services.store.learners.all()) == len(NAMES) - 1
    assert all(b"Ann[/]" not in file.read_bytes() for file in services.store.home.rglob("*") if file.is_file())


async def test_a_locked_store_is_explained_and_the_corner_carries_on(services, mia, home):
    services.store.database.run("PRAGMA busy_timeout = 1")
    async with in_corner(services) as teacher:
        await teacher.tap("Difficulty")
        with Store(home) as other, other.writing():
            await teacher.tap("Straw")
        assert "That did not work" in teacher.text
        await teacher.tap("OK", "Straw")
    assert services.learner(mia.id).settings().level == "straw"


@pytest.mark.slow
async def test_in_russian_no_page_shows_an_english_word(services, clock):
    services.store.learners.add("Алёна", clock(), class_name="1А")
    set_language("ru")
    async with in_corner(services) as teacher:
        seen = teacher.text
        for _page in PAGES:
            await teacher.press("enter")
            seen += teacher.text
            await teacher.press("escape")
            await teacher.press("right")
    assert seen.count("Esc") == len(PAGES) + 1
    meant = "Esc Tab Enter Wi-Fi QR Windows Python tenpigs pin reset serve"
    assert [word for word in re.findall("[A-Za-z]{2,}", seen) if word not in meant] == []
