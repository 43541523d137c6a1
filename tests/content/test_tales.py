import pytest

from content.sprites import sprite
from content.tales import tale_of, tales


def test_the_map_leads_from_the_easiest_pair_to_the_frog():
    assert [(tale.id, tale.cards) for tale in tales().values()] == [
        ("red-riding-hood", (9, 1)),
        ("hansel-and-gretel", (8, 2)),
        ("snow-white", (7, 3)),
        ("rumpelstiltskin", (6, 4)),
        ("little-mermaid", (5, 5)),
        ("frog-king", (10, 0)),
    ]


def test_every_card_shares_its_tale_with_the_card_that_makes_ten():
    assert all(tale_of(card) is tale_of(10 - card) for card in range(11))


@pytest.mark.parametrize("tale", tales().values(), ids=tales())
def test_every_page_has_a_whole_picture_of_its_own(tale):
    pictures = [page.picture() for page in tale.pages]
    assert {(picture.width, picture.height) for picture in pictures} == {(80, 32)}
    assert all(colour for picture in pictures for row in picture.rows for colour in row)
    assert len({picture.rows for picture in pictures}) == len(tale.pages)


@pytest.mark.parametrize("tale", tales().values(), ids=tales())
def test_things_fit_a_ten_frame(tale):
    assert [(sprite(thing).width, sprite(thing).height) for thing in tale.things] == [(6, 6), (6, 6)]
