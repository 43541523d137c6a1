"""The certificate for a child who has finished the first year's stations."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from html import escape

from content.errors import Refusal
from content.i18n import _
from content.pigs import pig
from content.sprites import Sprite, palette, sprite
from trainer.practice.first_year import finished_on
from trainer.practice.learner import LearnerState
from trainer.practice.shop import outfit
from trainer.reports import wording
from trainer.reports.document import COLOURS, Cell, Chart, Page, ReportTable, Section, Svg, in_line
from trainer.reports.pictures import box, svg
from trainer.store import Store
from trainer.store.learners import Learner

WIDTH, HEIGHT = 360, 430
BORDER = 12


def certificates(store: Store, children: Sequence[Learner], now: datetime) -> list[Page]:
    """One for each of these children who has earned it."""
    learners = (LearnerState(store, child.id) for child in children)
    pages = [_page(learner, day) for learner in learners if (day := finished_on(learner, now))]
    if not pages:
        raise Refusal(_("A certificate comes when a child has passed every station up to 20. Nobody here has yet."))
    return pages


def _page(learner: LearnerState, day: date) -> Page:
    name = in_line(learner.profile.name)
    lines = (_("has finished the first year of 10 Pigs:"), _("adding and taking away, up to 20."))
    drawn = svg(WIDTH, HEIGHT, _shapes(pig(learner.profile.pig, outfit=outfit(learner)), name, lines))
    in_words = ReportTable([name], [[Cell(" ".join(lines))]])
    return Page(name, wording.day(day), [[Section("", [Chart(drawn, in_words)])]], one_sheet=True)


def _shapes(own_pig: Sprite, name: str, lines: Sequence[str]) -> Iterator[Svg]:
    gold = palette()["y"]
    yield box(0, 0, WIDTH, HEIGHT, gold)
    yield box(BORDER, BORDER, WIDTH - 2 * BORDER, HEIGHT - 2 * BORDER, "#ffffff", COLOURS["accent"])
    yield _words(_("Certificate"), 66, 36, COLOURS["accent"])
    yield f'<circle cx="{WIDTH / 2}" cy="145" r="60" fill="{palette()["f"]}"/>'
    yield _picture(own_pig, WIDTH / 2, 145, 5)
    for x in (68, WIDTH - 68):
        yield _picture(sprite("icons/trophy"), x, 145, 3.5)
    # A long name gets smaller letters, to stay on its line.
    yield _words(name, 246, min(32, 1.5 * (WIDTH - 4 * BORDER) / len(name)), COLOURS["deep"])
    for row, line in enumerate(lines):
        yield _words(line, 274 + 19 * row, 13, COLOURS["ink"])
    for card in range(1, 11):
        row, column = divmod(card - 1, 5)
        yield _picture(sprite(f"cards/{card}"), 64 + 58 * column, 336 + 48 * row, 3)


def _words(text: str, y: float, size: float, colour: str) -> Svg:
    look = f'font-size="{size:.1f}" font-weight="bold" text-anchor="middle" fill="{colour}"'
    return f'<text x="{WIDTH / 2}" y="{y}" {look}>{escape(text)}</text>'


def _picture(picture: Sprite, x: float, y: float, scale: float) -> Svg:
    """With its middle there."""
    paths = "".join(f'<path d="{path}" fill="{colour}"/>' for colour, path in picture.outlines().items())
    corner = f"{x - picture.width * scale / 2:g} {y - picture.height * scale / 2:g}"
    return f'<g transform="translate({corner}) scale({scale:g})" shape-rendering="crispEdges">{paths}</g>'
