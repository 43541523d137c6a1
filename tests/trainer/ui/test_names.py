import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from content.pigs import HATS
from tests.support.driver import running
from trainer.store.learners import Learner
from trainer.ui.names import calling_name, told_apart
from trainer.ui.terminal.direction import as_drawn, ordering_agreed


@pytest.mark.parametrize(
    ("name", "called"),
    [
        *(
            (name, "Mia")
            for name in ("Mia", "Mia Novak", "Novak, Mia", "NOVAK Mia", "Mia van der Berg", "Mia Novak, Jr.")
        ),
        *((name, "Агния") for name in ("Липова Агния Львовна", "Агния Львовна Липова", "Агния Липова", "Цой Агния")),
        *((name, "Марина") for name in ("Ильина Марина", "Марина Ильина", "Марина Ким")),
        *((name, "Айтуган") for name in ("Сафин Айтуган", "Айтуган Сафин", "Шварц Айтуган Ильич")),
        ("Иван Петрович Рабинович", "Иван"),
        ("ОРЛОВ ПЁТР", "ПЁТР"),
        ("عبد الله حسن", "عبد الله"),
        *((name, name) for name in ("Emma S.", "Child 07", "Орлов П. И.", "Шварц Айтуган", "佐藤 花子")),
    ],
)
def test_the_first_name_is_found(name, called):
    assert calling_name(name) == called


def called(names, width):
    children = [Learner(str(at), *[*name.split("/"), None][:2], None, at) for at, name in enumerate(names)]
    found = told_apart(children, width)
    return [found[child.id] for child in children]


@pytest.mark.parametrize(
    ("names", "width", "expected"),
    [
        (["Mia Novak", "Tom Okafor"], 9, ["Mia", "Tom"]),
        (["Alexandra Novak", "Alexandra Petrov"], 9, ["Alexa… N.", "Alexa… P."]),
        (["Emma Smith", "Emma Stone", "Emma Jones", "Emma"], 9, ["Emma Sm.", "Emma St.", "Emma J.", "Emma"]),
        (["Emma Smith", "Emma Stone"], 14, ["Emma Smith", "Emma Stone"]),
        (["Emma Li", "Emma Lim"], 14, ["Emma Li", "Emma Lim"]),
        (["Орлов Пётр Ильич", "Котов Петр"], 9, ["Пётр О.", "Петр К."]),
        (["Anna Lee/1A", "Anna Lee/1B"], 9, ["Anna (1A)", "Anna (1B)"]),
        (["Anna Lee/1A", "Anna Lee/1A", "Anna 1"], 9, ["Anna 2", "Anna 3", "Anna 1"]),
    ],
)
def test_namesakes_get_just_enough_to_tell_them_apart(names, width, expected):
    assert called(names, width) == expected


words = st.sampled_from(["Emma", "emma", "Alexandrina", "Alexandrine", "S.", "Smithson", "Smithsen", "1", "李明", "Ян"])


@given(st.lists(st.lists(words, min_size=1, max_size=3).map(" ".join), max_size=14), st.integers(9, 16))
def test_no_two_children_are_ever_called_the_same(names, width):
    found = called(names, width)
    assert len({name.casefold() for name in found}) == len(names)
    assert all(cell_len(name) <= width for name in found)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("שרה, 8 + 5 = 13!", "הרש, 8 + 5 = 13!"),
        ("▶שרה כ.", "▶.כ הרש"),
        ("Well done, שָׂרָה.", "Well done, הרָשָׂ."),
        ("محمد", "\ufeaa\ufee4\ufea4\ufee3"),  # final dal, medial meem, medial hah, initial meem
        ("سلام", "\ufee1\ufefc\ufeb3"),  # lam and alef are one sign, which joins nothing after it
        ("Алёна 8 − 5", "Алёна 8 − 5"),
    ],
)
def test_arabic_and_hebrew_are_joined_and_turned_round(text, drawn):
    assert as_drawn(text) == drawn


def test_a_terminal_that_turns_text_round_itself_is_left_to_it(monkeypatch, capsys):
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    with ordering_agreed():
        assert as_drawn("שרה") == "שרה"
    assert (as_drawn("שרה"), capsys.readouterr().out) == ("הרש", "")


def test_classmates_with_one_first_name_wear_different_hats(store, clock):
    names = ["Emma Smith", *(f"Child{number}" for number in range(HATS - 1)), "Emma Stone"]
    first, *_others, last = (store.learners.add(name, clock(), class_name="1B") for name in names)
    assert first.pig % HATS != last.pig % HATS


async def test_the_picker_the_table_and_the_voice_use_first_names(services):
    for name in ("Липова Агния Львовна", "Emma Smith", "Emma Stone", "שרה כהן"):
        services.store.learners.add(name, services.now())
    async with running(services) as app:
        assert all(name in app.text for name in ("Агния", "Emma Smith", "Emma Stone", "הרש"))
        assert "Липова" not in app.text
        said = [choice.speech for choice in app.app.screen.step.choices][:4]
        assert said == ["Emma Smith", "Emma Stone", "Агния", "שרה"]
        for words in ("Агния", "More tables", "Big table", "Emma Smith", "Emma Stone", "Go on"):
            await app.click(words)
        await app.press("enter", "enter")
        await app.reach("look away")
        assert all(name in app.text.split("\n")[0] for name in ("Агния", "Emma Smith", "Emma Stone"))
