"""The album: a book with two pages for each pair, and a bookmark to turn to them."""

from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from content.i18n import _
from content.sprites import Sprite, palette, sprite
from content.tales import Tale, tales
from lessons.album import Album
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, card_face
from trainer.ui.lessons.scenes import pair_in_words, written_pair
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import draw_confetti, draw_title, icon, narrate, numerals, plaque
from trainer.ui.stage.steps import Choice, Choose, Done, Motion, spread

T = TypeVar("T")

COVER = Box(9, 2, 62, 15.5)
PAGES = (Box(11, 2.5, 29, 14.5), Box(41, 2.5, 28, 14.5))
POCKETS = (Box(17, 3, CARD_WIDTH, CARD_ROWS), Box(46, 3, CARD_WIDTH, CARD_ROWS))
CAPTION = Box(11, 13.5, 58, 3.5)
OPEN_IT = Box(68, 12.5, 11, 4.5)
AT_A_TIME = 6  # tales on the map, and bookmarks in the album
BOOKMARKS = spread(AT_A_TIME, Box(1, 18, WIDTH - 2, 5), 10, 4)


def screenful(way: list[T], with_this: T, most: int = AT_A_TIME) -> tuple[list[T], T | None]:
    """Those that share a screen with this one, and the first of the next screen if there is another."""
    first = way.index(with_this) // most * most
    return way[first : first + most], [*way[first + most :], way[0]][0] if len(way) > most else None


@cache
def _empty_pocket() -> Sprite:
    return plaque(CARD_WIDTH, CARD_ROWS * 2, colours.EDGE, icon("star-small"))


def _draw_book(canvas: Canvas, tale: Tale, kept: bool) -> None:
    draw_title(canvas, _("Album"))
    canvas.upright(COVER)
    canvas.panel(COVER, palette()["O"])
    for page, pocket, card in zip(PAGES, POCKETS, tale.cards, strict=True):
        canvas.panel(page, palette()["h"])
        canvas.sprite(pocket, card_face(card) if kept else _empty_pocket())
    if kept:
        caption = numerals(written_pair(tale), colours.INK, small=True)
        canvas.sprite(CAPTION, plaque(caption.width + 4, 7, colours.CREAM, caption))


def _bookmark(tale: Tale, kept: bool) -> Sprite:
    return plaque(10, 8, colours.CREAM, sprite(tale.things[0])) if kept else plaque(10, 8, colours.BAR)


@dataclass(frozen=True)
class _Bookmark(Choice[Tale | None]):
    kept: bool = False

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        super().draw(canvas, highlighted)
        if highlighted and self.value:
            _draw_book(canvas, self.value, self.kept)
            narrate(canvas, self.speech)


class _Leafing(Choose[Tale | None]):
    """A tap on a bookmark only turns to its page. The little book beside it, or Enter, opens that tale."""

    previews = True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        Choice(None, OPEN_IT, icon("read")).draw(canvas, highlighted=False)
        canvas.button(OPEN_IT, "enter", _("Hear this tale"))

    def press(self, key: str) -> Done[Tale | None] | None:
        if key.startswith("choice-"):
            self.highlighted = int(key.removeprefix("choice-"))
            return None
        return super().press(key)


def leaf_through(album: Album, shown: list[Tale]) -> Choose[Tale | None]:
    """Gives the tale that the child wants to open, or None to close the album."""
    bookmarks = []
    for tale, box in zip(shown, BOOKMARKS, strict=False):
        kept = tale in album.finished
        words = pair_in_words(*tale.cards) if kept else _("These cards are waiting for you.")
        bookmarks.append(_Bookmark(tale, box, _bookmark(tale, kept), speech=_(tale.title) + ". " + words, kept=kept))
    first_kept = next((place for place, bookmark in enumerate(bookmarks) if bookmark.kept), 0)
    return _Leafing(lambda _canvas: None, bookmarks, highlighted=first_kept, on_escape=Done(None))


def cards_go_in(album: Album, tale: Tale) -> Motion:
    sentence = _("These two cards go into your album!")
    bookmarks = [_bookmark(each, each in album.finished) for each in screenful(list(tales().values()), tale)[0]]

    def frame(canvas: Canvas, progress: float) -> None:
        flight = min(1, progress * 3)
        _draw_book(canvas, tale, kept=flight == 1)
        narrate(canvas, sentence, colours.GOLD)
        for box, bookmark in zip(BOOKMARKS, bookmarks, strict=False):
            canvas.sprite(box, bookmark)
        for card, pocket, side in zip(tale.cards, POCKETS, (-40, 40), strict=True):
            canvas.sprite(pocket.moved(side, 8).towards(pocket, flight), card_face(card))
        draw_confetti(canvas, progress)

    return Motion(frame, 3.0, sentence, matters=True)
