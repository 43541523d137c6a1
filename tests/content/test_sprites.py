from pathlib import Path

import pytest

import content
from content.pigs import PIGS, pig
from content.sprites import palette, sheet, sprite

ART = Path(content.__file__).parent / "art"
SHEETS = sorted({path.relative_to(ART).with_suffix("").as_posix() for path in ART.rglob("*.toml")} - {"palette"})


def sizes(pictures):
    return {(picture.width, picture.height) for picture in pictures}


def count_different(pictures):
    return len({picture.rows for picture in pictures})


@pytest.mark.parametrize("name", SHEETS)
def test_every_picture_is_a_rectangle(name):
    widths = {key: {len(row) for row in drawing.split()} for key, drawing in sheet(name).items()}
    assert [key for key, found in widths.items() if len(found) != 1] == []


@pytest.mark.parametrize("name", SHEETS)
def test_every_picture_uses_only_palette_letters(name):
    allowed = {*palette(), ".", " ", "\n"}
    strays = {(key, letter) for key, drawing in sheet(name).items() for letter in set(drawing) - allowed}
    assert strays == set()


def test_the_eleven_cards_have_one_size_and_differ():
    cards = [sprite(f"cards/{number}") for number in range(11)]
    assert sizes(cards) == {(16, 14)}
    assert count_different(cards) == 11


@pytest.mark.parametrize(("small", "size"), [(False, (16, 14)), (True, (10, 8))])
def test_all_forty_childrens_pigs_differ(small, size):
    pigs = [pig(number, small) for number in range(PIGS)]
    assert sizes(pigs) == {size}
    assert count_different(pigs) == 40
