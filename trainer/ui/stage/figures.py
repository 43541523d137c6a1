"""A strategy's figures as pictures, and how one figure moves into the next."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import pi, sin

from content.sprites import Colour, Sprite, palette, sprite
from lessons.questions import TEN
from lessons.strategies.explanation import Counter, Counters, Dot, Explanation, Ground, Track
from trainer.ui import colours
from trainer.ui.stage.board import HEIGHT, WIDTH, Board
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.diagrams import draw_diagram
from trainer.ui.stage.pictures import numerals, plaque, silhouette

# Pictures of 6×6 pixels that stand in for the counters of a question's first and second number.
Things = tuple[Sprite, Sprite]
Point = tuple[int, int]
# The two frames touch, so their colours keep them apart.
FRAME_COLOURS = (colours.BUTTON, palette()["E"])


@dataclass(frozen=True)
class MovingFigure:
    """A worked step's figure, or else the tip's, on its way from the figure before."""

    explanation: Explanation
    step: int | None = None
    progress: float = 1
    things: Things | None = None
    solved: bool = False  # nothing is left to find

    def draw(self, canvas: Canvas, box: Box, scale: float = 1) -> None:
        canvas.sprite(box, figure_picture(self), scale)


@lru_cache(maxsize=16)
def figure_picture(moment: MovingFigure) -> Sprite:
    explanation, progress, steps = moment.explanation, moment.progress, moment.explanation.steps
    if moment.step is None:
        before, after = steps[0].figure, explanation.figure
    else:
        before, after = steps[max(0, moment.step % len(steps) - 1)].figure, steps[moment.step].figure
    if moment.solved and type(after) is not type(explanation.figure):
        after = explanation.figure  # the steps have gone on to the plain sum, but it is the question that is solved
    before, board = before if progress < 1 else after, Board()
    if isinstance(after, Track):
        came_from = before.frog if isinstance(before, Track) else after.frog
        _draw_track(board, after, came_from, progress, moment.solved, explanation.swapped)
    elif isinstance(after, Counters):
        _Layout(explanation, after, moment.things).draw(
            board, before.counters if isinstance(before, Counters) else (), progress
        )
    else:
        draw_diagram(board, after, before, progress, moment.solved, explanation.swapped)
    return board.picture()


class _Layout:
    """Where a figure's places are, and what lies on them."""

    def __init__(self, explanation: Explanation, figure: Counters, things: Things | None) -> None:
        self._figure, self._swapped = figure, explanation.swapped
        # Room for all that any step holds, so that nothing jumps from one step to the next.
        figures = [explanation.figure, *(step.figure for step in explanation.steps)]
        places = {counter.place for each in figures if isinstance(each, Counters) for counter in each.counters}
        self._waiting = max(places, default=0) >= TEN
        self._longest_row = max((place % TEN + 1 for place in places), default=0)
        large = self._longest_row <= 5 if figure.ground is Ground.MIRROR else figure.ground is Ground.FRAME
        self._size, self._things = 6 if large else 4, things if figure.ground is Ground.FRAME else None

    def draw(self, board: Board, earlier: tuple[Counter, ...], progress: float) -> None:
        self._draw_ground(board, earlier if progress < 1 else self._figure.counters)
        pairs = list(zip_longest(earlier, self._figure.counters))
        changing = [pair for pair in pairs if pair[0] != pair[1]]
        for unmoved, counter in pairs:
            if unmoved == counter:
                self._draw_counter(board, counter, self._at(counter.place))
        # One after another, so that they can be counted as they go.
        for turn, (was, now) in enumerate(changing):
            part = min(1, max(0, progress * len(changing) - turn))
            if (counter := now if part > 0 else was) is not None:
                (x, y), (from_x, from_y) = self._at(counter.place), self._coming_from(was, counter)
                share = part if part > 0 else 1
                self._draw_counter(
                    board, counter, (round(from_x + (x - from_x) * share), round(from_y + (y - from_y) * share))
                )

    def _coming_from(self, was: Counter | None, now: Counter) -> Point:
        if was:
            return self._at(was.place)
        if self._figure.ground is Ground.MIRROR and now.place >= TEN:
            return self._at(now.place - TEN)
        x, y = self._at(now.place)
        return x, y - 3

    def _at(self, place: int) -> Point:
        figure, pitch = self._figure, self._size + 1
        row, column = divmod(place, 5)
        if figure.ground is Ground.MIRROR:
            left, away = (WIDTH + 1 - min(5, self._longest_row) * pitch) // 2, row % 2 * pitch + (self._size > 4)
            return left + column * pitch, 13 + away if place >= TEN else 9 - self._size - away
        if figure.ground is Ground.FRAMES:
            return 6 + column * pitch, 1 + row * pitch + (row >= 2)
        rows = 1 + (figure.cells > 5)
        top = (HEIGHT - (rows + self._waiting) * pitch) // 2 + 1 if figure.whole is None else 8
        if place >= TEN:
            return 1 + column * pitch, top + rows * pitch + 1
        return 1 + (5 - min(5, figure.cells)) * pitch // 2 + column * pitch, top + row * pitch

    def _draw_ground(self, board: Board, counters: tuple[Counter, ...]) -> None:
        figure, size = self._figure, self._size
        if figure.ground is Ground.MIRROR:
            board.paste(plaque(WIDTH, 11, colours.BADGE), 0, 11)
            board.fill(0, 10, WIDTH, 2, colours.GOLD)
            for glint in range(3):
                board.fill(WIDTH - 5 + glint, 21 - glint, 1, 1, colours.FIRST)
            return
        for place in range(figure.cells):
            x, y = self._at(place)
            board.fill(x - 1, y - 1, size + 2, size + 2, FRAME_COLOURS[place // TEN])
            board.fill(x, y, size, size, colours.CREAM if self._things else colours.BAR)
        held = {each.place for each in counters if each.dot in (Dot.FIRST, Dot.SECOND)}
        if held.issuperset(range(TEN)):
            # A full ten shines, so that it is seen as one thing.
            (left, top), width, height = self._at(0), 5 * (size + 1), 2 * (size + 1)
            for across, down in ((0, 0), (width, height)):
                board.fill(left - 1, top - 1 + down, width + 1, 1, colours.GOLD)
                board.fill(left - 1 + across, top - 1, 1, height + 1, colours.GOLD)
        if figure.whole is not None:
            left, right = self._at(0)[0] - 1, self._at(min(5, figure.cells) - 1)[0] + size
            board.fill(left, 3, right - left + 1, 1, colours.CREAM)
            for x in (left, right):
                board.fill(x, 3, 1, 3, colours.CREAM)
            number = numerals(figure.whole, small=True)
            board.fill((left + right - number.width) // 2, 1, number.width + 2, 5, colours.BAR)
            board.paste(number, (left + right - number.width) // 2 + 1, 1)

    def _draw_counter(self, board: Board, counter: Counter, at: Point) -> None:
        x, y = at
        if counter.hidden:
            board.paste(sprite("help/cloth"), x, y)
            return
        if counter.counted:
            board.fill(x, y, self._size, self._size, colours.RIGHT if self._things else colours.BADGE)
        picture = self._look(counter.dot)
        if counter.counted and not self._things:
            picture = silhouette(picture, palette()["w"])
        board.paste(picture, x, y)

    def _look(self, dot: Dot) -> Sprite:
        if dot is Dot.WANTED:
            return sprite("tales/marks/wanted" if self._things else f"help/wanted-{self._size}")
        if dot is Dot.TAKEN:
            if self._size < 6:
                return sprite("help/taken-4")
            return (
                _crossed(self._things[1], colours.EDGE)
                if self._things
                else _crossed(sprite("help/first-6"), palette()["x"])
            )
        second = (dot is Dot.SECOND) != self._swapped
        return self._things[second] if self._things else sprite(f"help/{'second' if second else 'first'}-{self._size}")


@lru_cache
def _crossed(thing: Sprite, shade: Colour) -> Sprite:
    return silhouette(thing, shade).paste(sprite("help/cross"), 0, 0)


def _draw_track(board: Board, track: Track, came_from: int, progress: float, solved: bool, swapped: bool) -> None:
    starting = colours.SECOND if swapped and track.goal > track.start else colours.FIRST
    pitch = min(12, WIDTH // len(track.pads))
    middles = {
        pad: (WIDTH - (len(track.pads) - 1) * pitch) // 2 + index * pitch for index, pad in enumerate(track.pads)
    }
    board.paste(plaque(WIDTH, 9, colours.BADGE), 0, 13)
    low, high = sorted((track.start, track.goal))
    for one, other in pairwise(pad for pad in track.pads if low <= pad <= high):
        hopped = min(track.start, track.frog) <= one and other <= max(track.start, track.frog)
        for x in range(middles[one] + 1, middles[other], 1 if hopped and progress == 1 else 2):
            rise = sin(pi * (x - middles[one]) / (middles[other] - middles[one]))
            board.fill(x, 6 - 4 * rise, 1, 1, colours.GOLD if hopped else colours.CREAM)
    for pad, x in middles.items():
        board.paste(plaque(7, 2, palette()["G"]), x - 3, 13)
        board.fill(x - 3, 13, 7, 1, palette()["g"])
        if pad == track.goal and pad in track.unnamed and not solved:
            board.fill(x - 3, 16, 7, 5, colours.CREAM)
        elif pad not in track.unnamed or solved:
            colour = starting if pad == track.start else colours.CREAM if low <= pad <= high else colours.MUTED
            number = numerals(pad, colour, small=True)
            board.paste(number, x - number.width // 2, 16)
    if track.goal != track.frog or (progress < 1 and came_from != track.frog):
        board.paste(sprite("help/flag"), middles[track.goal], 7)
    stops = [middles[pad] for pad in track.pads]
    board.frog(stops, track.pads.index(came_from), track.pads.index(track.frog), progress, 7)
