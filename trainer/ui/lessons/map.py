"""The map of the whole way, and within it the map of the tales. They show where the child is, and lock nothing."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from content.i18n import _
from content.pigs import pig
from content.sprites import Sprite, palette, sprite
from content.stations import Station, stations
from content.tales import Tale, tales
from lessons.album import Album
from lessons.answers import Activity
from lessons.curriculum import Standing
from trainer.practice.learner import LearnerState
from trainer.practice.lesson import album_of
from trainer.practice.plan import next_tale
from trainer.practice.sitting import Request
from trainer.ui import colours
from trainer.ui.activities import MenuEntry, start
from trainer.ui.lessons.album import AT_A_TIME, leaf_through, sample_of, screenful
from trainer.ui.stage.canvas import WIDTH, Box, Canvas, Plate
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.pictures import draw_title, icon, narrate, plaque
from trainer.ui.stage.steps import Choice, Choose, Done, Script

LAND = Box(0, 2, 62, 21)
# The tales' way zigzags from left to right, so the arrow keys follow it.
STOPS = [Box(1 + stop * 9 - stop // 5, 15 if stop % 2 else 3, 16, 8) for stop in range(AT_A_TIME)]
TREES = (Box(0, 15.5, 9, 7), Box(54, 3, 8, 7))
STONES = 40
# The whole way crosses three lands, each from left to right. The last two places are for "more" and the album.
PLACES = [Box(3 + 20 * column, 3 + 7 * row, 14, 6) for row in range(3) for column in range(4)]
MOST_STATIONS = len(PLACES) - 2
# The colours of each screen's lands, as letters of the palette.
LANDS = ("gGT", "lGB", "hgN")
LONGEST_LABEL = 8


class SideTrip(Enum):
    ALBUM = auto()
    MEMORY = auto()
    MORE = auto()
    BACK = auto()


MapChoice = Tale | Station | SideTrip


@dataclass(frozen=True)
class _Stop(Choice[MapChoice]):
    """A picture over a line of signs."""

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        box = self.box
        if highlighted:
            narrate(canvas, self.speech)
            canvas.panel(box.grown(1).rows(0, box.height + 0.5), colours.GOLD)
        canvas.panel(box, colours.CREAM)
        if self.picture:
            canvas.sprite(box.rows(0, box.height - 1), self.picture)
        canvas.fill(box.rows(box.height - 1), colours.GOLD if highlighted else colours.BAR)
        label = f"▶ {self.label}" if highlighted else self.label
        canvas.text(box.rows(box.height - 1), label, colours.INK if highlighted else colours.GOLD, bold=True)


@dataclass(frozen=True)
class _Signpost(Choice[MapChoice]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted:
            narrate(canvas, self.speech)
        canvas.plate(Plate(self.box, self.picture, self.label, highlighted, colours.BAR))


def visit_map(context: AppContext, learner: LearnerState) -> Script[MenuEntry]:
    now = context.services.now()
    album, standing, tale = yield from retrying(
        lambda: (album_of(learner, now), learner.standing(now), next_tale(learner, now))
    )
    own_pig, here, way = pig(learner.profile.pig, small=True), standing.station, list(stations().values())
    while True:
        shown, further = screenful(way, here, MOST_STATIONS)
        picked, request = (yield from _whole_way(album, standing, shown, here, own_pig, further is not None)), None
        if picked is SideTrip.BACK:
            return MenuEntry.HOME
        if picked is SideTrip.ALBUM:
            request = _lesson(learner.id, (yield from leaf_through(album, here)))
        elif not isinstance(picked, Station):
            here = further or here
        elif picked.lesson.kind == "tales":
            here, request = picked, (yield from _among_tales(learner.id, album, tale, own_pig))
        else:
            request = _lesson(learner.id, picked)
        if request:
            return (yield from start(context, request))


def _lesson(learner_id: str, subject: Tale | Station | None) -> Request | None:
    return Request(Activity.LESSON, (learner_id,), subject.id) if subject else None


def _whole_way(
    album: Album, standing: Standing, way: list[Station], here: Station, own_pig: Sprite, more: bool
) -> Choose[MapChoice]:
    stops = [_station(album, standing, it, box, own_pig) for it, box in zip(way, PLACES, strict=False)]
    if more:
        stops.append(_Signpost(SideTrip.MORE, PLACES[len(way)], icon("more"), _("More"), _("More")))
    walked = sum(station.order <= standing.station.order for station in way) + (way[-1].order < standing.station.order)
    lands = LANDS[list(stations().values()).index(way[-1]) // MOST_STATIONS % len(LANDS)]

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("Your way"))
        canvas.upright(Box(0, 2, WIDTH, 7))
        for land, letter in enumerate(lands):
            canvas.fill(Box(0, 2 + 7 * land + bool(land) / 2, WIDTH, 7.5), palette()[letter])
        canvas.sprite(Box(0, 2, WIDTH, 21), sprite("stations/map/lands"))
        for place, stop in enumerate(stops):
            road = Box(stop.box.x - 3, stop.box.y + 2, 20 - 6 * (stop is stops[-1]), 1.5)
            canvas.fill(road, colours.GOLD if place < walked else palette()["m"])

    book = _Signpost(SideTrip.ALBUM, PLACES[-1], icon("album-small"), _("Album"), _("Album"))
    return Choose(backdrop, [*stops, book], _("Pick a lesson!"), way.index(here), Done(SideTrip.BACK))


def _station(album: Album, standing: Standing, station: Station, box: Box, own_pig: Sprite) -> _Signpost:
    story, title = station.lesson, _(station.title)
    words = [title if title.endswith(("?", "!")) else f"{title}."]
    picture, label = plaque(14, 10, colours.CREAM, sprite(story.emblem)), sample_of(station)
    label = label.replace(" ", "") if len(label) > LONGEST_LABEL else label
    if story.kind == "tales":
        won = len(album.finished)
        label = ("◆" * won).ljust(len(tales()), "◇") if len(tales()) <= 7 else f"{won} ◆"
    if station == standing.station:
        picture, words = plaque(14, 10, colours.FIRST, own_pig), [*words, _("You are here!")]
    if album.has_finished(station.id):
        picture = picture.paste(sprite("stations/map/flag"), 10, 0)
    if standing.passed(station):
        label, words = f"{label} ★", [*words, _("You know this!")]
    if story.kind == "tales" and album.due:
        label, words = f"{label} ↻", [*words, _("Time to visit it again!")]
    return _Signpost(station, box, picture, label, " ".join(words))


def _among_tales(learner_id: str, album: Album, suggested: Tale, own_pig: Sprite) -> Script[Request | None]:
    shown, further = screenful(list(tales().values()), suggested)
    while True:
        picked = yield from _tales_map(album, shown, suggested, own_pig, more=bool(further))
        if picked is SideTrip.BACK:
            return None
        if picked is SideTrip.MEMORY:
            return Request(Activity.MEMORY, (learner_id,))
        if picked is SideTrip.MORE and further:
            shown, further = screenful(list(tales().values()), further)
        elif subject := picked if isinstance(picked, Tale) else (yield from leaf_through(album, shown[0])):
            return _lesson(learner_id, subject)


def _tales_map(album: Album, way: list[Tale], suggested: Tale, own_pig: Sprite, more: bool) -> Choose[MapChoice]:
    here, finished = way.index(suggested) if suggested in way else 0, album.finished
    choices: list[Choice[MapChoice]] = [_stop(album, tale, box) for tale, box in zip(way, STOPS, strict=False)]
    choices += [
        Choice(SideTrip.ALBUM, Box(63, 2, 16, 8), icon("album"), _("Album")),
        Choice(SideTrip.MEMORY, Box(63, 15, 16, 8), icon("memory"), _("Memory")),
    ]
    if more:
        choices.append(Choice(SideTrip.MORE, Box(63, 10.5, 16, 4), icon("more"), speech=_("More")))

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("Fairy tales"))
        canvas.fill(LAND, palette()["G"])
        for box in TREES:
            canvas.sprite(box, sprite("tales/outdoors/fir"))
        for tale, (stop, goal) in zip(way[:-1], pairwise(STOPS), strict=False):
            _draw_path(canvas, stop, goal, colours.GOLD if tale in finished else palette()["m"])
        stop = STOPS[here]
        canvas.sprite(Box(stop.x + 4, stop.y - 4.5 if here % 2 else stop.bottom, 8, 4), own_pig)

    return Choose(backdrop, choices, _("Pick a tale!"), here, on_escape=Done(SideTrip.BACK))


def _stop(album: Album, tale: Tale, box: Box) -> _Stop:
    label, words = "{} + {}".format(*tale.cards), _(tale.title) + "."
    if tale in album.due:
        label, words = f"{label} ★ ↻", words + " " + _("Time to visit it again!")
    elif tale in album.finished:
        label, words = f"{label} ★", words + " " + _("Its cards are in your album.")
    # The hero's card is the smaller of the pair.
    return _Stop(tale, box, sprite(f"cards/{tale.cards[1]}"), label, words)


def _draw_path(canvas: Canvas, start: Box, goal: Box, colour: str) -> None:
    (x, y), (goal_x, goal_y) = start.centre, goal.centre
    for stone in range(STONES):
        part = stone / STONES
        canvas.sprite(Box(x + (goal_x - x) * part - 2, y + (goal_y - y) * part - 1, 4, 2), plaque(4, 4, colour))
