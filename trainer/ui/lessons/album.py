"""The album: an open book with a place for each pair."""

from collections.abc import Collection
from dataclasses import dataclass

from content.sprites import Sprite, palette
from content.tales import Tale, tales
from content.words import _
from lessons.album import Album
from trainer.ui import colours
from trainer.ui.cards import card_face
from trainer.ui.lessons.pictures import portraits
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import draw_title, narrate, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Motion

BOOK = Box(0, 2, WIDTH, 21)
SPINE = Box(39, 2, 2, 21)
MIDDLE = Box(20, 9, 39, 7)


def _place_of(tale: Tale) -> Box:
    page, row = divmod(list(tales()).index(tale.id), 3)
    return Box(page * 41, BOOK.y + row * 7, 39, 7)


def _shadow(portrait: Sprite) -> Sprite:
    return portrait.recoloured(dict.fromkeys(palette().values(), colours.EDGE))


def _draw_pair(canvas: Canvas, tale: Tale, kept: bool) -> None:
    place = _place_of(tale)
    for portrait, x in zip(portraits(tale), (place.x, place.right - 16), strict=True):
        canvas.sprite(Box(x, place.y, 16, 7), portrait if kept else _shadow(portrait))
    if kept:
        canvas.text(Box(place.x + 16, place.y + 2, 7, 2), "{} + {}\n= 10".format(*tale.cards), colours.INK, bold=True)


def _draw_book(canvas: Canvas, kept: Collection[Tale], sentence: str) -> None:
    draw_title(canvas, _("Album"))
    narrate(canvas, sentence)
    canvas.fill(BOOK, colours.CREAM)
    canvas.fill(SPINE, colours.EDGE)
    for tale in tales().values():
        _draw_pair(canvas, tale, tale in kept)


@dataclass(frozen=True)
class _PairChoice(Choice[Tale | None]):
    kept: bool = False

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted and self.value:
            narrate(canvas, self.speech)
            canvas.panel(self.box, colours.FIRST)
            _draw_pair(canvas, self.value, self.kept)
            canvas.text(self.box.rows(5), "▲", colours.INK)


def leaf_through(album: Album) -> Choose[Tale | None]:
    """Gives the tale that the child wants to open, or None to close the album."""
    kept = album.finished

    def words(tale: Tale) -> str:
        if tale in kept:
            return _("{first} and {second} make ten!").format(first=tale.cards[0], second=tale.cards[1])
        return _("These cards are waiting for you.")

    choices = [
        _PairChoice(tale, _place_of(tale), speech=_(tale.title) + ". " + words(tale), kept=tale in kept)
        for tale in tales().values()
    ]
    return Choose(lambda canvas: _draw_book(canvas, kept, ""), choices, _("Album") + ".", on_escape=Done(None))


def cards_go_in(album: Album, tale: Tale) -> Motion:
    sentence = _("These two cards go into your album!")
    kept, cards = album.finished, side_by_side(*map(card_face, tale.cards))

    def frame(canvas: Canvas, progress: float) -> None:
        flight = min(1, progress * 2)
        _draw_book(canvas, [each for each in kept if each is not tale], sentence)
        if flight < 1:
            canvas.sprite(MIDDLE.towards(_place_of(tale), flight), cards)
        else:
            canvas.panel(_place_of(tale), colours.FIRST)
            _draw_pair(canvas, tale, kept=True)

    return Motion(frame, 3.0, sentence, matters=True)
