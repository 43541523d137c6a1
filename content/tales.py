"""The fairy tales. Each teaches a pair of cards that makes ten."""

from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from content.files import FolderItem, Schema, read_folder
from content.sprites import PictureName, Sprite, sprite


class PlacedPicture(NamedTuple):
    """A picture of `art`, and where its top left corner goes."""

    picture: PictureName
    x: int
    y: int
    turned: Literal["mirrored"] | None = None


class Scenery(Schema):
    backdrop: PictureName
    scene: tuple[PlacedPicture, ...] = ()  # from the back to the front

    def picture(self) -> Sprite:
        whole = sprite(self.backdrop)
        for name, x, y, turned in self.scene:
            whole = whole.paste(sprite(name).mirrored() if turned else sprite(name), x, y)
        return whole


class StoryPage(Scenery):
    text: str


class Tale(FolderItem):
    title: str
    cards: tuple[int, int]  # the larger first
    things: tuple[PictureName, PictureName]  # the picture that stands for each card's number in a ten-frame
    fill_text: str  # asks the child to fill the ten-frame
    count_text: str  # asks how many things that took
    tip_text: str = ""  # calls its things to mind after a miss
    meeting_text: str  # said when the pair makes ten in a game
    pages: Annotated[tuple[StoryPage, ...], Field(min_length=1)]


@cache
def tales() -> dict[str, Tale]:
    """Every file in `tales`, in the order of the map."""
    return read_folder("tales", Tale)


def tale_of(card: int) -> Tale:
    return next(tale for tale in tales().values() if card in tale.cards)
