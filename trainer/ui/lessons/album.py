"""The album: a book with two pages for each lesson, and a bookmark to turn to them."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple, TypeVar

from content.i18n import _
from content.sprites import Sprite, palette, sprite
from content.stations import Station, stations
from content.tales import Tale, tales
from lessons.album import Album
from lessons.station_course import sample_question
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, card_face
from trainer.ui.lessons.scenes import pair_in_words, written_pair
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import draw_confetti, draw_title, icon, narrate, numerals, plaque
from trainer.ui.stage.steps import Choice, Choose, Done, Motion, Script, spread

T = TypeVar("T")

COVER = Box(9, 2, 62, 15.5)
PAGES = (Box(11, 2.5, 29, 14.5), Box(41, 2.5, 28, 14.5))
POCKETS = (Box(17, 3, CARD_WIDTH, CARD_ROWS), Box(46, 3, CARD_WIDTH, CARD_ROWS))
CAPTION = Box(11, 13.5, 58, 3.5)
OPEN_IT = Box(68, 12.5, 11, 4.5)
AT_A_TIME = 6  # tales on the map, and bookmarks in the album
*BOOKMARKS, MORE = spread(AT_A_TIME + 1, Box(1, 18, WIDTH - 2, 5), 10, 4)


def screenful(way: Sequence[T], with_this: T, most: int = AT_A_TIME) -> tuple[list[T], T | None]:
    """Those that share a screen with this one, and the first of the next screen. Screens are about equally full."""
    screens = ceil(len(way) / most)
    starts = [len(way) * screen // screens for screen in range(screens + 1)]
    first, end = next(each for each in pairwise(starts) if way.index(with_this) < each[1])
    return list(way[first:end]), way[end % len(way)] if screens > 1 else None


def sample_of(station: Station, solved: bool = False) -> str:
    """One of its sums, which says what it is about to a child who cannot read its name."""
    sample = sample_question(station)
    if not (sample and sample.is_arithmetic):
        return "1 2 3"
    written, _story_type = sample.exported
    return (written if "?" in written else f"{written} = ?").replace("?", str(sample.expected)) if solved else written


class _Keepsake(NamedTuple):
    """What a finished lesson leaves in the album."""

    cards: tuple[Sprite, ...]
    mark: Sprite  # on its bookmark
    caption: str
    words: str


def _keepsake(subject: Tale | Station) -> _Keepsake:
    if isinstance(subject, Tale):
        words = f"{_(subject.title)}. {pair_in_words(*subject.cards)}"
        return _Keepsake(tuple(map(card_face, subject.cards)), sprite(subject.things[0]), written_pair(subject), words)
    story = subject.lesson
    view, hero = sprite(story.stage.backdrop).cropped(30, 6, CARD_WIDTH - 2, CARD_ROWS * 2 - 2), sprite(story.hero)
    portrait = view.paste(hero, (view.width - hero.width) // 2, max(0, view.height - hero.height - 1))
    cards = tuple(plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM, each) for each in (portrait, sprite(story.emblem)))
    return _Keepsake(cards, sprite(story.emblem), sample_of(subject, solved=True), _(story.idea_text or subject.title))


def _draw_book(canvas: Canvas, kept: _Keepsake | None) -> None:
    draw_title(canvas, _("Album"))
    canvas.upright(COVER)
    canvas.panel(COVER, palette()["O"])
    empty = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.EDGE, icon("star-small"))
    for page, pocket, card in zip(PAGES, POCKETS, kept.cards if kept else (empty, empty), strict=True):
        canvas.panel(page, palette()["h"])
        canvas.sprite(pocket, card)
    if kept:
        caption = numerals(kept.caption, colours.INK, small=True)
        canvas.sprite(CAPTION, plaque(caption.width + 4, 7, colours.CREAM, caption))


def _kept(album: Album, subject: Tale | Station) -> _Keepsake | None:
    return _keepsake(subject) if album.has_finished(subject.id) else None


def _bookmark(kept: _Keepsake | None) -> Sprite:
    return plaque(10, 8, colours.CREAM, kept.mark) if kept else plaque(10, 8, colours.BAR)


class _Leafing(Choose[Tale | Station | None]):
    """A tap on a bookmark only turns to its page. The little book beside it, or Enter, opens that lesson."""

    previews = True

    def __init__(self, album: Album, shown: list[Tale | Station], open_at: int, further: Tale | Station | None) -> None:
        self._pages, choices = [_kept(album, each) for each in shown], list[Choice[Tale | Station | None]]()
        for subject, kept, box in zip(shown, self._pages, BOOKMARKS, strict=False):
            waiting = f"{_(subject.title).rstrip('?!')}. " + _("These cards are waiting for you.")
            choices.append(Choice(subject, box, _bookmark(kept), speech=kept.words if kept else waiting))
        if further:
            choices.append(Choice(further, MORE, icon("more"), speech=_("More")))
        super().__init__(self._draw_page, choices, highlighted=open_at, on_escape=Done(None))

    def _draw_page(self, canvas: Canvas) -> None:
        _draw_book(canvas, self._pages[min(self.highlighted, len(self._pages) - 1)])
        narrate(canvas, self.highlight_speech())

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.highlighted < len(self._pages):
            Choice(None, OPEN_IT, icon("read")).draw(canvas, highlighted=False)
            canvas.button(OPEN_IT, "enter", _("Hear this story"))

    def press(self, key: str) -> Done[Tale | Station | None] | None:
        if key.startswith("choice-") and (place := int(key.removeprefix("choice-"))) < len(self._pages):
            self.highlighted = place
            return None
        return super().press(key)


def _in_the_album() -> list[Tale | Station]:
    return [*tales().values(), *(each for each in stations().values() if each.lesson.kind != "tales")]


def leaf_through(album: Album, near: Tale | Station) -> Script[Tale | Station | None]:
    """Gives the lesson that the child wants to open, or None when the album is closed."""
    every = _in_the_album()
    here = near if near in every else every[0]
    while True:
        shown, further = screenful(every, here)
        first_kept = next((each for each in shown if album.has_finished(each.id)), here)
        picked = yield from _Leafing(album, shown, shown.index(first_kept), further)
        if picked is None or picked in shown:
            return picked
        here = picked


def cards_go_in(album: Album, tale: Tale) -> Motion:
    sentence = _("These two cards go into your album!")
    bookmarks = [_bookmark(_kept(album, each)) for each in screenful(_in_the_album(), tale)[0]]

    def frame(canvas: Canvas, progress: float) -> None:
        flight = min(1, progress * 3)
        _draw_book(canvas, _keepsake(tale) if flight == 1 else None)
        narrate(canvas, sentence, colours.GOLD)
        for box, bookmark in zip(BOOKMARKS, bookmarks, strict=False):
            canvas.sprite(box, bookmark)
        for card, pocket, side in zip(tale.cards, POCKETS, (-40, 40), strict=True):
            canvas.flying(pocket.moved(side, 8).towards(pocket, flight), card_face(card))
        draw_confetti(canvas, progress)

    return Motion(frame, 3.0, sentence, matters=True)
