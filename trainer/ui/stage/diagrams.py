"""The second year's figures as pictures: bundles, the empty number line, bars, and the see-saw."""

from functools import lru_cache
from itertools import accumulate, pairwise
from math import pi, sin

from content.sprites import Colour, Sprite, palette, sprite
from lessons.questions import BLANK, MINUS, TEN, Dot, Term
from lessons.strategies.diagrams import Bars, Bundles, Diagram, NumberLine, Seesaw
from trainer.ui import colours
from trainer.ui.stage.board import HEIGHT, WIDTH, Board
from trainer.ui.stage.pictures import numerals, plaque, side_by_side

EMPTY = Sprite.blank(7, 5, colours.CREAM)


def draw_diagram(board: Board, diagram: Diagram, before: object, progress: float, solved: bool, swapped: bool) -> None:
    """`before` is the figure that it takes over from. Once `solved`, nothing is left to find.

    `swapped` is for a sum that is worked from its second number, whose colours must stay those of the question.
    """
    match diagram:
        case Bundles():
            _draw_bundles(board, _swapped(diagram) if swapped else diagram)
        case NumberLine():
            came_from = before.frog if isinstance(before, NumberLine) else diagram.frog
            _draw_line(board, diagram, came_from, progress, solved, swapped)
        case Bars():
            _draw_bars(board, diagram, solved)
        case Seesaw():
            _draw_seesaw(board, diagram, solved)


def _swapped(figure: Bundles) -> Bundles:
    other = {Dot.FIRST: Dot.SECOND, Dot.SECOND: Dot.FIRST}
    tens, ones = (tuple(other.get(dot, dot) for dot in dots) for dots in (figure.tens, figure.ones))
    return Bundles(tens, ones, figure.asleep)


def _draw_bundles(board: Board, figure: Bundles) -> None:
    left = 2 if figure.ones else 8
    board.paste(plaque(21, 21, palette()["n"] if figure.asleep else colours.FELT), left - 1, 0)
    for place, dot in enumerate(figure.tens):
        board.paste(_bundle(dot, figure.asleep), left + place % 5 * 4, 1 + place // 5 * 10)
    if figure.asleep:
        board.paste(sprite("diagrams/asleep"), left + 16, 14)
    if figure.ones:
        board.paste(plaque(9, 21, colours.BUTTON), 26, 0)
        for place in range(TEN):
            x, y = 27 + place // 5 * 4, 1 + place % 5 * 4
            board.fill(x, y, 3, 3, colours.BAR)
            if place < len(figure.ones):
                board.paste(sprite(f"numerals/dot-{figure.ones[place].name.lower()}"), x, y)


def _bundle(dot: Dot, asleep: bool) -> Sprite:
    if dot in (Dot.WANTED, Dot.TAKEN):
        return sprite(f"diagrams/bundle-{dot.name.lower()}")
    return _tinted(palette()["b"] if asleep else colours.SECOND if dot is Dot.SECOND else colours.FIRST)


@lru_cache
def _tinted(colour: Colour) -> Sprite:
    return sprite("diagrams/bundle").recoloured({colours.FIRST: colour})


# The number line's ends, leaving room for the numeral 100, and the room that two numerals need between them.
LINE_LEFT, LINE_LENGTH, LABEL_PITCH = 5, 27, 9


def _places(stops: tuple[int, ...]) -> dict[int, int]:
    """A longer leap is drawn longer, as far as the numerals allow."""
    rising = sorted(stops)
    if len(rising) == 1:
        return {rising[0]: WIDTH // 2}
    least = min(LABEL_PITCH, LINE_LENGTH / (len(rising) - 1))
    spare = (LINE_LENGTH - least * (len(rising) - 1)) / (rising[-1] - rising[0])
    widths = (least + spare * (high - low) for low, high in pairwise(rising))
    return dict(zip(rising, map(round, accumulate(widths, initial=LINE_LEFT)), strict=True))


def _draw_line(board: Board, line: NumberLine, came_from: int, progress: float, solved: bool, swapped: bool) -> None:
    starting, leaping = (colours.SECOND, colours.FIRST) if swapped else (colours.FIRST, colours.SECOND)
    stops, places = line.stops, _places(line.stops)
    crowded = (len(stops) - 1) * LABEL_PITCH > LINE_LENGTH
    made = len(stops) if solved else stops.index(line.frog)
    board.fill(1, 14, WIDTH - 2, 1, colours.MUTED)
    for index, (start, end) in enumerate(pairwise(stops)):
        low, high = sorted((places[start], places[end]))
        # No higher than it is half wide, or its pixels would come apart.
        for x in range(low + 1, high):
            rise = sin(pi * (x - low) / (high - low)) * min(6, (high - low) / 2)
            board.fill(x, 13 - rise, 1, 1, colours.GOLD if index < made else colours.MUTED)
        if (solved or end not in line.unmeasured) and not (crowded and index):
            _centred(board, numerals(abs(end - start), leaping, small=True), (low + high) / 2, 1)
        elif end == line.asked_leap:
            _centred(board, EMPTY, (low + high) / 2, 1)
    for index, stop in enumerate(stops):
        board.fill(places[stop], 13, 1, 2, colours.CREAM)
        if stop == line.asked_stop and not solved:
            _centred(board, EMPTY, places[stop], 16)
        elif (solved or stop not in line.unnamed) and not (crowded and stop not in (stops[0], stops[-1])):
            # Neighbours of one colour would read as one long number.
            colour = (colours.GOLD, colours.CREAM)[index % 2] if index else starting
            _centred(board, numerals(stop, colour, small=True), places[stop], 16)
    if solved:
        came_from = frog = stops[-1]
    else:
        came_from, frog = came_from if came_from in stops else line.frog, line.frog
    board.frog([places[stop] for stop in stops], stops.index(came_from), stops.index(frog), progress, 8)


def _centred(board: Board, picture: Sprite, middle: float, y: float) -> None:
    board.paste(picture, int(middle) - picture.width // 2, y)


# A bar is never narrower than its numeral needs. Up to this many, there is a counter for each one.
NARROWEST_BAR, MOST_COUNTERS = 9, 12
# None is a whole, or the side of an equation that is known in full.
BLOCK_COLOURS = {Dot.FIRST: colours.FIRST, Dot.SECOND: colours.SECOND, None: colours.RIGHT}


def _draw_bars(board: Board, bars: Bars, solved: bool) -> None:
    parts, whole, tints = bars.parts, sum(bars.parts), [BLOCK_COLOURS[dot] for dot in bars.dots]
    countable = whole <= MOST_COUNTERS
    height, lower = (7, 14) if countable else (9, 12)
    spare = WIDTH - 1 - (NARROWEST_BAR + 1) * len(parts)
    widths = (NARROWEST_BAR + 1 + spare * (part / whole if whole else 1 / len(parts)) for part in parts)
    edges = [round(each) for each in accumulate(widths, initial=1)]
    board.paste(_bar(WIDTH - 2, height, BLOCK_COLOURS[None], whole, bars.unknown is None and not solved), 1, 1)
    for index, (part, (left, right)) in enumerate(zip(parts, pairwise(edges), strict=True)):
        is_gap = bars.compares and index == 1
        bar = _bar(right - left - 1, height, tints[index], part, index == bars.unknown and not solved, is_gap)
        board.paste(bar, left, lower)
    owners = [index for index, part in enumerate(parts) for _counter in range(part * countable)]
    for place, index in enumerate(owners):
        colour = colours.CREAM if index == bars.unknown and not solved else tints[index]
        board.fill((WIDTH + 1 - 3 * whole) // 2 + 3 * place, 10, 2, 2, colour)


def _bar(width: int, height: int, colour: Colour, number: int, unknown: bool, hollow: bool = False) -> Sprite:
    if unknown:
        return plaque(width, height, colours.GOLD, Sprite.blank(width - 2, height - 2, colours.CREAM))
    if hollow:
        return plaque(width, height, colours.BUTTON, numerals(number, colour, small=True))
    return plaque(width, height, colour, numerals(number, colours.INK, small=True))


def _draw_seesaw(board: Board, seesaw: Seesaw, solved: bool) -> None:
    drop = 0 if solved else seesaw.tilt
    board.paste(sprite("diagrams/pivot"), WIDTH // 2 - 3, HEIGHT - 4)
    for way, side in ((-1, seesaw.left), (1, seesaw.right)):
        middle, level = WIDTH // 2 + way * 11, 17 + way * drop * 2
        board.fill(middle - 7, level, 15, 1, palette()["m"])
        board.fill(WIDTH // 2 + min(way, 0) * 3 + max(way, 0), 17 + way * drop, 3, 1, palette()["m"])
        for height, (sign, term) in enumerate(zip(("", *(each.text for each in side[1::2])), side[::2], strict=True)):
            number = seesaw.answer if term == BLANK and solved else None
            _centred(board, _weight(term, sign == MINUS, number), middle, level - 7 - 8 * height)
    board.fill(WIDTH // 2, 17, 1, 1, palette()["m"])
    _centred(board, numerals("=", colours.GOLD, small=True), WIDTH // 2, 9)


def _weight(term: Term, is_taken: bool, answer: int | None) -> Sprite:
    """One number of a side, as a block on the see-saw."""
    if term == BLANK:
        colour, inside = colours.CREAM, None if answer is None else numerals(answer, colours.INK, small=True)
    else:
        colour, inside = BLOCK_COLOURS[term.dot], numerals(term.text, colours.INK, small=True)
    block = plaque(9 if is_taken else 13, 7, colour, inside)
    return side_by_side(numerals(MINUS, small=True), block) if is_taken else block
