"""The map of the whole way, and within it the map of the tales. They show where the child is, and lock nothing."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from math import ceil

from content.i18n import _
from content.pigs import pig
from content.sprites import Sprite, palette, sprite
from content.stations import Station, stations
from content.tales import Tale, tales
from lessons.album import Album
from lessons.answers import Activity
from lessons.curriculum import Standing, sums_of
from lessons.station_course import question_of
from trainer.practice.learner import LearnerState
from trainer.practice.lesson import album_of
from trainer.practice.plan import next_tale
from trainer.practice.sitting import Request
from trainer.ui import colours
from trainer.ui.activities import MenuEntry, start
from trainer.ui.lessons.album import AT_A_TIME, leaf_through, screenful
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.pictures import draw_title, icon, narrate, plaque
from trainer.ui.stage.steps import Choice, Choose, Done, Script

LAND = Box(0, 2, 62, 21)
# The tales' way zigzags from left to right, so the arrow keys follow it.
STOPS = [Box(1 + stop * 9 - stop // 5, 15 if stop % 2 else 3, 16, 8) for stop in range(AT_A_TIME)]
TREES = (Box(0, 15.5, 9, 7), Box(54, 3, 8, 7))
STONES = 40
LONGEST_LABEL = 8
# The whole way winds through three lands, there and back and there again.
STATIONS = [Box(4 + 20 * column, 3 + 7 * row, 13, 6) for row in range(3) for column in range(4)[:: (-1) ** row]]
# The colours of each screen's three lands, as letters of the palette.
LANDS = ("gGT", "lgG", "tTN")


class Aside(Enum):
    ALBUM = auto()
    MEMORY = auto()
    MORE = auto()
    BACK = auto()


Picked = Tale | Station | Aside


@dataclass(frozen=True)
class _Stop(Choice[Picked]):
    """A picture over a line of signs."""

    paper: str = colours.CREAM

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        box = self.box
        if highlighted:
            narrate(canvas, self.speech)
            canvas.panel(box.grown(1).rows(0, box.height + 0.5), colours.GOLD)
        canvas.panel(box, self.paper)
        if self.picture:
            canvas.sprite(box.rows(0, box.height - 1), self.picture)
        canvas.fill(box.rows(box.height - 1), colours.GOLD if highlighted else colours.BAR)
        label = f"▶ {self.label}" if highlighted else self.label
        canvas.text(box.rows(box.height - 1), label, colours.INK if highlighted else colours.GOLD, bold=True)


def visit_map(context: AppContext, learner: LearnerState) -> Script[MenuEntry]:
    now = context.services.now()
    album, standing, tale = yield from retrying(
        lambda: (album_of(learner, now), learner.standing(now), next_tale(learner, now))
    )
    own_pig, here, way = pig(learner.profile.pig, small=True), standing.station, list(stations().values())
    while True:
        shown, further = screenful(way, here, _per_screen(len(way)))
        picked = yield from _WholeWay(album, standing, shown, here, own_pig, more=bool(further))
        if not isinstance(picked, Station):
            if picked is Aside.BACK or not further:
                return MenuEntry.HOME
            here = further
        elif picked.lesson.kind != "tales":
            return (yield from start(context, Request(Activity.LESSON, (learner.id,), picked.id)))
        elif request := (yield from _among_tales(learner.id, album, tale, own_pig)):
            return (yield from start(context, request))
        else:
            here = picked


def _per_screen(count: int) -> int:
    """Where the stations do not all fit, each screen has about as many, and its last place leads to the next."""
    return count if count <= len(STATIONS) else ceil(count / ceil(count / (len(STATIONS) - 1)))


class _WholeWay(Choose[Picked]):
    def __init__(
        self, album: Album, standing: Standing, way: list[Station], here: Station, own_pig: Sprite, more: bool
    ) -> None:
        stops = [_station(album, standing, it, box) for it, box in zip(way, STATIONS, strict=False)]
        if more:
            stops.append(_Stop(Aside.MORE, STATIONS[len(way)], icon("more"), "…", _("More")))
        self._legs = [(one.box, other.box) for one, other in pairwise(stops)]
        self._lands = LANDS[list(stations().values()).index(way[0]) // _per_screen(len(stations())) % len(LANDS)]
        self._walked = sum(station.order < standing.station.order for station in way)
        self._pig = own_pig if standing.station in way else None
        self._flags = [stop.box for it, stop in zip(way, stops, strict=False) if album.has_finished(it.id)]
        first = stops[way.index(here)]
        # As they are read, so that each arrow key goes the way that it points.
        stops.sort(key=lambda stop: (stop.box.y, stop.box.x))
        super().__init__(self._draw_land, stops, _("Pick a lesson!"), stops.index(first), Done(Aside.BACK))

    def _draw_land(self, canvas: Canvas) -> None:
        draw_title(canvas, _("Your way"))
        for land, letter in enumerate(self._lands):
            canvas.fill(Box(0, 2 + 7 * land + bool(land) / 2, WIDTH, 7.5), palette()[letter])
        canvas.sprite(Box(0, 2, WIDTH, 21), sprite("stations/map/lands"))
        for leg, (one, other) in enumerate(self._legs):
            colour = colours.GOLD if leg < self._walked else palette()["m"]
            if one.y == other.y:
                canvas.panel(Box(min(one.x, other.x) + 6, one.y + 2, 20, 1.5), colour)
            else:
                bend = one.right if one.x > WIDTH / 2 else one.x - 3
                canvas.panel(Box(bend, one.y + 2, 3, other.y - one.y + 1.5), colour)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for box in self._flags:
            canvas.sprite(Box(box.right - 2, box.y - 1, 5, 3.5), sprite("stations/map/flag"))
        if self._pig:
            box = STATIONS[self._walked]
            canvas.sprite(Box(box.right - 1 if box.x < WIDTH / 2 else box.x - 9, box.y + 1, 10, 4), self._pig)


def _station(album: Album, standing: Standing, station: Station, box: Box) -> _Stop:
    story, title = station.lesson, _(station.title)
    words = [title if title.endswith(("?", "!")) else f"{title}."]
    # One of its sums says what it is about to a child who cannot read its name.
    sample = question_of(station, story.plays[0]) if story.plays else next(iter(sums_of(station)), None)
    label = str(sample).partition(" (")[0] if sample and sample.is_arithmetic else "1 2 3"  # without a story's type
    label = label.replace(" ", "") if len(label) > LONGEST_LABEL else label
    if story.kind == "tales":
        won = len(album.finished)
        label = ("◆" * won).ljust(len(tales()), "◇") if len(tales()) <= 7 else f"{won} ◆"
    if here := station == standing.station:
        words.append(_("You are here!"))
    if standing.passed(station):
        label, words = f"{label} ★", [*words, _("You know this!")]
    if story.kind == "tales" and album.due:
        label, words = f"{label} ↻", [*words, _("Time to visit it again!")]
    return _Stop(
        station, box, sprite(story.emblem), label, " ".join(words), paper=colours.FIRST if here else colours.CREAM
    )


def _among_tales(learner_id: str, album: Album, suggested: Tale, own_pig: Sprite) -> Script[Request | None]:
    shown, further = screenful(list(tales().values()), suggested)
    while True:
        picked = yield from _tales_map(album, shown, suggested, own_pig, more=bool(further))
        if picked is Aside.BACK:
            return None
        if picked is Aside.MEMORY:
            return Request(Activity.MEMORY, (learner_id,))
        if picked is Aside.MORE and further:
            shown, further = screenful(list(tales().values()), further)
        elif tale := picked if isinstance(picked, Tale) else (yield from leaf_through(album, shown)):
            return Request(Activity.LESSON, (learner_id,), tale.id)


def _tales_map(album: Album, way: list[Tale], suggested: Tale, own_pig: Sprite, more: bool) -> Choose[Picked]:
    here, finished = way.index(suggested) if suggested in way else 0, album.finished
    choices: list[Choice[Picked]] = [_stop(album, tale, box) for tale, box in zip(way, STOPS, strict=False)]
    choices += [
        Choice(Aside.ALBUM, Box(63, 2, 16, 8), icon("album"), _("Album")),
        Choice(Aside.MEMORY, Box(63, 15, 16, 8), icon("memory"), _("Memory")),
    ]
    if more:
        choices.append(Choice(Aside.MORE, Box(63, 10.5, 16, 4), icon("more"), speech=_("More")))

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("Fairy tales"))
        canvas.fill(LAND, palette()["G"])
        for box in TREES:
            canvas.sprite(box, sprite("tales/outdoors/fir"))
        for tale, (stop, goal) in zip(way[:-1], pairwise(STOPS), strict=False):
            _draw_path(canvas, stop, goal, colours.GOLD if tale in finished else palette()["m"])
        stop = STOPS[here]
        canvas.sprite(Box(stop.x + 4, stop.y - 4.5 if here % 2 else stop.bottom, 8, 4), own_pig)

    return Choose(backdrop, choices, _("Pick a tale!"), here, on_escape=Done(Aside.BACK))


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
