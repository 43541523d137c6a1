"""Accuracy and pace, week by week, as a chart and as a table."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from content.words import _
from trainer.reports import wording
from trainer.reports.child import Week
from trainer.reports.document import COLOURS, Cell, Chart, Table
from trainer.reports.pictures import ALONE, HELPED, WRONG, box, label, shares, svg
from trainer.reports.tally import Tally

MOST_WEEKS = 53
FEWEST_PLACES = 5
LABELS = 6

WIDTH, HEIGHT = 340, 218
BARS_TOP, BARS_HEIGHT = 32, 80
PACE_BOTTOM, PACE_HEIGHT = 196, 40


def weeks_chart(weeks: Sequence[Week]) -> Chart:
    """The last year at most. Weeks without practice leave gaps."""
    weeks = [week for week in weeks if (weeks[-1].monday - week.monday).days < 7 * MOST_WEEKS]
    known, first = {week.monday: week for week in weeks}, weeks[0].monday
    mondays = [first + timedelta(days) for days in range(0, (weeks[-1].monday - first).days + 1, 7)]
    plot = _Plot([known.get(monday, Week(monday, Tally(), None)) for monday in mondays])
    head = [_("Week from"), _("Sums"), _("Right"), _("Right alone"), _("Seconds")]
    picture = svg(WIDTH, HEIGHT, [*_key(), *plot.accuracy(), *plot.pace(), *plot.dates()])
    return Chart(picture, Table(head, [_row(week) for week in weeks]))


def _row(week: Week) -> list[Cell]:
    sums = week.sums
    texts = (wording.day(week.monday), str(sums.answers), _right(sums), wording.percent(sums.share(sums.alone)))
    return [*map(Cell, texts), Cell(wording.seconds(week.pace))]


def _right(sums: Tally) -> str:
    return wording.percent(sums.share(sums.answers - sums.wrong))


def _key() -> Iterator[str]:
    for place, (colour, name) in enumerate(((ALONE, _("Right alone")), (HELPED, _("With help")), (WRONG, _("Wrong")))):
        yield box(place * 125, 2, 9, 9, colour) + label(place * 125 + 13, 10, name, "start")


class _Plot:
    def __init__(self, weeks: Sequence[Week]) -> None:
        self.step = WIDTH / max(len(weeks), FEWEST_PLACES)
        self.places = [((place + 0.5) * self.step, week) for place, week in enumerate(weeks)]
        # Counted back from the latest week, which is the one that matters most.
        self.labelled = self.places[:: -((len(weeks) - 1) // LABELS + 1)]

    def accuracy(self) -> Iterator[str]:
        width, bottom = min(self.step * 0.72, 34), BARS_TOP + BARS_HEIGHT
        yield box(0, bottom, WIDTH, 1, COLOURS["rule"])
        for x, week in self.places:
            if week.sums.wrong_share is not None:
                for start, length, colour in shares(week.sums):
                    yield box(
                        x - width / 2, bottom - (start + length) * BARS_HEIGHT, width, length * BARS_HEIGHT, colour
                    )
            elif week.sums.answers:
                yield label(x, bottom - 5, wording.UNSURE)
        for x, week in self.labelled:
            if week.sums.wrong_share is not None:
                yield label(_inside(x, 14), BARS_TOP - 4, _right(week.sums), colour=COLOURS["ink"])

    def pace(self) -> Iterator[str]:
        yield label(0, 133, _("Seconds for a right answer without help"), "start")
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
        for x, week in self.labelled:
            if x in heights:
                yield label(_inside(x, 12), heights[x] - 7, wording.seconds(week.pace), colour=COLOURS["ink"])

    def dates(self) -> Iterator[str]:
        for x, week in self.labelled:
            yield label(_inside(x, 21), HEIGHT - 3, wording.day(week.monday, with_year=False))


def _inside(x: float, margin: float) -> float:
    return min(max(x, margin), WIDTH - margin)
