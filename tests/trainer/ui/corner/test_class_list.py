import pytest

from tests.support.corner import in_corner
from trainer.store.pin import set_pin


async def previewed(teacher, text):
    await teacher.tap("Class list", "Paste a list")
    await teacher.paste(text)
    await teacher.tap("Preview")


async def take_for_the_class(teacher, example):
    await teacher.press("right", "enter")
    await teacher.tap(example)
    await teacher.press("home", "down", "down", "down", "enter")


def everyone(services):
    return [child.described for child in services.store.learners.all()]


async def test_the_preview_explains_itself_and_a_column_can_be_given_another_role(services):
    async with in_corner(services) as teacher:
        await previewed(teacher, "Autumn term\nName\tClass\tTable\tKind\nMia\t1A\tOwls\tpupil\nJo\t1A\t\tteacher")
        assert "“Class”: the class; “Kind”: pupil or grown-up, by its values. Not kept: “Table”." in teacher.words
        assert "Autumn term skipped: a title (line 1) Jo skipped: not a pupil (line 4) Mia 1A new" in teacher.words
        await take_for_the_class(teacher, "Owls")
        assert "“Class” + “Table”: the class" in teacher.words
        await teacher.press("enter")
        assert "Mia Owls new" in teacher.words
        await teacher.tap("Add them")
    assert everyone(services) == ["Mia (Owls)"]


async def test_a_list_with_unknown_headings_is_mended_on_the_page(services):
    async with in_corner(services) as teacher:
        await previewed(teacher, "Kto\tGdzie\nMia\tOwls")
        assert "Cannot tell which column" in teacher.words
        assert "Add them" not in teacher.text
        await teacher.press("enter")
        await teacher.tap("The first row holds headings", "Kto", "the whole name")
        await take_for_the_class(teacher, "Owls")
        await teacher.tap("Add them")
    assert everyone(services) == ["Mia (Owls)"]


@pytest.mark.parametrize(
    ("answer", "bens"),
    [("The same children", ["Ben (2A)"]), ("Other children", ["Ben (1A)", "Ben (2A)"]), ("Cancel", ["Ben (1A)"])],
)
@pytest.mark.usefixtures("school")
async def test_next_years_list_asks_before_it_doubles_anyone(services, answer, bens):
    async with in_corner(services) as teacher:
        await previewed(teacher, "Name\tClass\nBen\t2A")
        assert "Ben 2A the same child as in 1A?" in teacher.words
        await teacher.tap("Add them", answer)
    assert sorted(name for name in everyone(services) if name.startswith("Ben")) == bens


async def test_a_doubtful_list_is_asked_about(services):
    async with in_corner(services) as teacher:
        await previewed(teacher, "Name\tClass\tArm\nRia Sen\t1\tA\nOm Jain\t1\tB")
        assert "The class may be in “Arm”" in teacher.words
        await teacher.tap("“Class” + “Arm”: the class", "Add them")
    assert everyone(services) == ["Om Jain (1B)", "Ria Sen (1A)"]


@pytest.mark.parametrize(
    ("answer", "after"),
    [("They have left", ["Mia (2A)"]), ("They are still here", ["Gus (2A (2026))", "Mia (2A)"])],
)
async def test_the_preview_shows_classes_moving_up_and_offers_to_archive_the_leavers(services, answer, after):
    for name, class_name in (("Mia", "1A"), ("Gus", "2A")):
        services.store.learners.add(name, services.now(), class_name=class_name)
    async with in_corner(services) as teacher:
        await previewed(teacher, "Name\tClass\nMia\t2A")
        assert "Moving up with their link, PIN and settings: 1A → 2A." in teacher.words
        assert "Gus 2A (2026) not on the list: archive?" in teacher.words
        await teacher.tap("Add them", "The same children", answer)
    assert everyone(services) == after


@pytest.mark.parametrize("link", ["", "7q"])
@pytest.mark.usefixtures("school")
async def test_a_links_preview_shows_nothing_of_other_classes(services, link):
    set_pin(services.store, "2468", "2468")
    async with in_corner(services, "2468", served_class=link) as teacher:
        await previewed(teacher, "Name\tClass\nBen\t2A\nCem\t1-a")
        assert "New: 2. Already here: 0." in teacher.words
        assert not any(word in teacher.words for word in ("1A", "namesake", "doubled"))
