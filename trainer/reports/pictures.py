"""SVG drawings, which the HTML and the PDF share: bars, ten-frames, facts by month, accuracy and pace by week."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from html import escape
from itertools import pairwise

from content.i18n import _
from lessons.questions import TEN
from lessons.strategies.explanation import Dot
from trainer.reports import wording
from trainer.reports.counts import Week
from trainer.reports.document import COLOURS, FILLS, Cell, Chart, ReportTable, Svg, Tone
from trainer.reports.findings import Tally
from trainer.reports.growth import Month

# The first two have the same widths, so a page comes out alike on most computers. The last comes with Typst.
FONTS = ("Arial", "Liberation Sans", "Noto Sans", "DejaVu Sans", "Libertinus Serif")
ALONE, HELPED, WRONG = COLOURS["blue"], FILLS[Tone.FAIR], FILLS[Tone.POOR]
KNOWN, FLUENT = FILLS[Tone.BEST], COLOURS["deep"]

MOST_MONTHS, MONTHS_WIDTH, MONTHS_HEIGHT = 24, 260, 126

LEAST_SCALE = 40  # facts, so that two learnt do not fill the chart

MOST_WEEKS = 53
WIDEST_GAP = 2
FEWEST_PLACES = 5
NUMBER_WIDTH, DATE_WIDTH, YEAR_WIDTH = 30, 46, 28

WIDTH, HEIGHT = 340, 228
BARS_TOP, BARS_HEIGHT = 46, 76
PACE_BOTTOM, PACE_HEIGHT = 206, 40


def svg(width: float, height: float, shapes: Iterable[str]) -> Svg:
    fonts = ", ".join(f"'{font}'" for font in FONTS[:-1])
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" aria-hidden="true"'
    return f"<svg {frame} font-family=\"{fonts}, sans-serif, '{FONTS[-1]}'\">{''.join(shapes)}</svg>"


def box(x: float, y: float, width: float, height: float, fill: str, stroke: str = "none") -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}" stroke="{stroke}"/>'


def label(x: float, y: float, text: str, anchor: str = "middle", colour: str = COLOURS["faint"]) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="10" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'


def shares(tally: Tally) -> list[tuple[float, float, str]]:
    """Where right alone, right with help and wrong each start on a scale of 0 to 1, with their lengths and colours."""
    parts = (
        (0, tally.alone, ALONE),
        (tally.alone, tally.helped, HELPED),
        (tally.answers - tally.wrong, tally.wrong, WRONG),
    )
    return [(start / tally.answers, count / tally.answers, colour) for start, count, colour in parts if count]


def bar(tally: Tally) -> Svg:
    return svg(100, 12, (box(100 * start, 0, 100 * length, 12, colour) for start, length, colour in shares(tally)))


def known_bar(facts: int, known: int, fluent: int) -> Svg:
    parts = ((facts, FILLS[Tone.UNSURE]), (known, KNOWN), (fluent, FLUENT))
    return svg(100, 12, (box(0, 0, 100 * count / facts, 12, colour) for count, colour in parts if count))


def months_chart(months: Sequence[Month]) -> Chart:
    """Only what was learnt. The number known also rises as the trainer finds out what a child knew already."""
    rows = [[Cell(wording.month(each.month, True)), Cell(str(each.learnt))] for each in months]
    shown, most = months[-MOST_MONTHS:], max(LEAST_SCALE, *(each.learnt for each in months))
    step = MONTHS_WIDTH / max(len(shown), FEWEST_PLACES)
    places = {(place + 0.5) * step: each for place, each in enumerate(shown)}
    top, bottom, width = 30, MONTHS_HEIGHT - 15, min(step * 0.72, 30)
    shapes = [*_key(((ALONE, _("Facts learnt so far")),), 80), box(0, bottom, MONTHS_WIDTH, 1, COLOURS["rule"])]
    heights = {x: (bottom - top) * each.learnt / most for x, each in places.items()}
    shapes += (box(x - width / 2, bottom - height, width, height, ALONE) for x, height in heights.items() if height)
    with_year = len({each.month[5:] for each in shown}) < len(shown)
    for x, middle in _spaced(places, 20, MONTHS_WIDTH).items():
        shapes.append(label(middle, bottom - heights[x] - 3, str(places[x].learnt), colour=COLOURS["ink"]))
    for x, middle in _spaced(places, 22 + with_year * YEAR_WIDTH, MONTHS_WIDTH).items():
        shapes.append(label(middle, MONTHS_HEIGHT - 3, wording.month(places[x].month, with_year)))
    return Chart(svg(MONTHS_WIDTH, MONTHS_HEIGHT, shapes), ReportTable([_("Month"), _("Facts learnt so far")], rows))


def empty_line() -> Svg:
    """A number line for the child's own jumps, in the room that ten-frames take."""
    return svg(212, 42, [box(1, 34, 210, 1, COLOURS["faint"])])


def ten_frames(dots: Sequence[Dot], room: int) -> Svg:
    """One frame, or two side by side, always in the room for two so that all come out the same size."""
    frames = 1 if room <= TEN else 2
    places = [
        (1 + 55 * (2 - frames) + place // TEN * 110 + place % 5 * 20, 1 + place % TEN // 5 * 20)
        for place in range(frames * TEN)
    ]
    squares = [box(x, y, 20, 20, "none", COLOURS["faint"]) for x, y in places]
    return svg(212, 42, [*squares, *(_counter(dot, x + 10, y + 10) for dot, (x, y) in zip(dots, places, strict=False))])


def _counter(dot: Dot, x: int, y: int) -> str:
    """Told apart by shape, since worksheets are mostly printed in black."""
    circle, ink = f'<circle cx="{x}" cy="{y}" r="6.5"', COLOURS["ink"]
    match dot:
        case Dot.FIRST:
            return f'{circle} fill="{COLOURS["deep"]}"/>'
        case Dot.SECOND:
            return f'<path d="M{x} {y - 8}l8 8l-8 8l-8 -8z" fill="{HELPED}" stroke="{ink}"/>'
        case Dot.WANTED:
            return f'{circle} fill="none" stroke="{ink}" stroke-dasharray="2 2"/>'
        case Dot.TAKEN:
            cross = f'<path d="M{x - 7} {y - 7}l14 14m0 -14l-14 14" stroke="{ink}" stroke-width="1.5"/>'
            return f'{circle} fill="{FILLS[Tone.BEST]}"/>{cross}'


def weeks_chart(weeks: Sequence[Week]) -> Chart:
    plot = _Plot(list(_with_gaps(weeks))[-MOST_WEEKS:])
    head = [_("Week from"), _("Sums"), _("Right"), _("Right alone"), _("Seconds")]
    key = _key(((ALONE, _("Right alone")), (HELPED, _("With help")), (WRONG, _("Wrong"))), 125)
    picture = svg(WIDTH, HEIGHT, [*key, *plot.accuracy(), *plot.pace(), *plot.dates()])
    return Chart(picture, ReportTable(head, [_row(week) for week in weeks]))


def _with_gaps(weeks: Sequence[Week]) -> Iterator[Week]:
    """Weeks without practice leave a gap in the chart, but a long holiday must not squeeze out the rest."""
    yield weeks[0]
    for before, week in pairwise(weeks):
        for missed in range(1, min((week.monday - before.monday).days // 7, WIDEST_GAP + 1)):
            yield Week(before.monday + timedelta(weeks=missed), Tally(), None)
        yield week


def _row(week: Week) -> list[Cell]:
    sums = week.sums
    shares = map(wording.percent, (sums.right_share, sums.share(sums.alone)))
    return [*map(Cell, (wording.day(week.monday), str(sums.answers), *shares, wording.seconds(week.pace)))]


def _key(named: Iterable[tuple[str, str]], step: int) -> Iterator[str]:
    for place, (colour, name) in enumerate(named):
        yield box(place * step, 2, 9, 9, colour) + label(place * step + 13, 10, name, "start")


class _Plot:
    def __init__(self, weeks: Sequence[Week]) -> None:
        self.step = WIDTH / max(len(weeks), FEWEST_PLACES)
        self.places = [((place + 0.5) * self.step, week) for place, week in enumerate(weeks)]

    def accuracy(self) -> Iterator[str]:
        width, bottom = min(self.step * 0.72, 34), BARS_TOP + BARS_HEIGHT
        yield label(0, BARS_TOP - 19, _("Right first time"), "start")
        yield box(0, bottom, WIDTH, 1, COLOURS["rule"])
        for x, week in self.places:
            if week.sums.wrong_share is not None:
                for start, length, colour in shares(week.sums):
                    yield box(
                        x - width / 2, bottom - (start + length) * BARS_HEIGHT, width, length * BARS_HEIGHT, colour
                    )
            elif week.sums.answers:
                yield label(x, bottom - 5, wording.UNSURE)
        rights = {
            x: wording.percent(week.sums.right_share) for x, week in self.places if week.sums.wrong_share is not None
        }
        for x, middle in _spaced(rights, NUMBER_WIDTH).items():
            yield label(middle, BARS_TOP - 4, rights[x], colour=COLOURS["ink"])

    def pace(self) -> Iterator[str]:
        yield label(0, BARS_TOP + BARS_HEIGHT + 21, _("Seconds for a right answer without help"), "start")
        yield box(0, PACE_BOTTOM + 5, WIDTH, 1, COLOURS["rule"])
        paces = {x: week.pace for x, week in self.places if week.pace is not None}
        if not paces:
            yield label(WIDTH / 2, PACE_BOTTOM - 20, wording.not_enough())
            return
        slowest, deep = max(1, *paces.values()), COLOURS["deep"]
        heights = {x: PACE_BOTTOM - pace / slowest * PACE_HEIGHT for x, pace in paces.items()}
        for (x, y), (next_x, next_y) in pairwise(heights.items()):
            yield f'<path d="M{x:.1f} {y:.1f}L{next_x:.1f} {next_y:.1f}" stroke="{deep}" stroke-width="1.5"/>'
        for x, y in heights.items():
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{min(3, self.step / 4):.1f}" fill="{deep}"/>'
        for x, middle in _spaced(paces, NUMBER_WIDTH).items():
            yield label(middle, heights[x] - 7, wording.seconds(paces[x]), colour=COLOURS["ink"])

    def dates(self) -> Iterator[str]:
        mondays = {x: week.monday for x, week in self.places if week.sums.answers}
        with_year = (self.places[-1][1].monday - self.places[0][1].monday).days > 365
        for x, middle in _spaced(mondays, DATE_WIDTH + with_year * YEAR_WIDTH).items():
            yield label(middle, HEIGHT - 3, wording.day(mondays[x], with_year))


def _spaced(places: Iterable[float], width: float, room: float = WIDTH) -> dict[float, float]:
    """The places that have room for a label, with its middle. The latest week matters most, so it chooses first."""
    middles: dict[float, float] = {}
    free = room
    for x in sorted(places, reverse=True):
        middle = min(max(x, width / 2), room - width / 2)
        if middle + width / 2 <= free:
            middles[x], free = middle, middle - width / 2
    return middles
