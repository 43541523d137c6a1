"""How a question is drawn, and what surrounds it."""

from dataclasses import dataclass

from content.sprites import Colour, Sprite
from lessons.help import Asking, Help
from lessons.questions import BLANK, Dot, Question, Term
from trainer.ui import colours
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.figures import MovingFigure, Things
from trainer.ui.stage.pictures import narrate, numerals, plaque, side_by_side
from trainer.ui.stage.steps import Picture

BOARD = Box(0, 2, 37, 11)
BOX_WIDTH, BOX_HEIGHT = 13, 9
TERM_COLOURS: dict[Dot | None, str] = {Dot.FIRST: colours.FIRST, Dot.SECOND: colours.SECOND}


def answer_box(digits: str, colour: str = colours.CREAM, ink: str = colours.INK) -> Sprite:
    """Empty rather than holding a `?`, which at this size looks like a 7."""
    return plaque(BOX_WIDTH, BOX_HEIGHT, colour, numerals(digits, ink, small=len(digits) > 2) if digits else None)


def equation(question: Question, box: Sprite, width: float, first: Sprite | None = None) -> Sprite:
    """The question with `box` in its blank, at most `width` wide. `first` stands in for its first number, if any."""
    for small, gap in ((False, 2), (False, 1), (True, 2), (True, 1), (True, 0)):
        parts = [box if term == BLANK else _drawn(term, small, touching=not gap) for term in question.terms]
        if first:
            parts[: question.terms[0] != BLANK] = [first]
        row = side_by_side(*parts, gap=gap)
        if row.width + 2 * (gap > 1) <= width:  # a margin at each end matters more than wide gaps
            break
    return row


def _drawn(term: Term, small: bool, touching: bool) -> Sprite:
    """Where signs touch the numbers, only their colour keeps them apart."""
    plain = colours.GOLD if touching and not term.text.isdigit() else colours.CREAM
    return numerals(term.text, TERM_COLOURS.get(term.dot, plain), small)


@dataclass(frozen=True)
class Scene:
    """What surrounds a question. The backdrop has the top bar and rows 2 to 12 outside `area`.

    A sum's own picture is its strategy's, on a board that covers the backdrop's left. A count's is the backdrop.
    Cards are drawn without their pips, which would be counted along with it.
    """

    backdrop: Picture
    prompt: str
    area: Box = Box(37, 2, 43, 11)  # noqa: RUF009
    first: Sprite | None = None  # drawn for a sum's first number, or before a count's box
    hidden: Sprite | None = None  # covers the first number, which the child is to remember, until help comes
    own_dots: bool = False  # the backdrop has a picture to count, which stays until words point at another
    tip: str = ""  # in place of the strategy's; with `own_dots`, it points at the backdrop
    hints: bool = True  # help can be asked for before the first try
    marks: bool = True  # the child may learn whether an answer is right
    things: Things | None = None  # in place of the board's counters
    setting: str = ""  # a story, which is told before the prompt

    def has_board(self, asked: Asking) -> bool:
        keeps_own = self.own_dots and asked.help <= (Help.TIP if self.tip else Help.NONE)
        return asked.question.is_arithmetic and asked.shows_dots and not keeps_own

    def narrate(self, canvas: Canvas, asked: Asking, sentence: str, colour: Colour) -> None:
        narrate(canvas, sentence, colour)

    def draw(self, canvas: Canvas, asked: Asking, box: Sprite, line: str, hide: bool = False, shift: float = 0) -> None:
        self.backdrop(canvas)
        canvas.upright(Box(0, 2, self.area.x, 11), self.area.rows(0, 6), self.area.rows(6, 5))
        canvas.spot(Box(0, 2, self.area.x, 11), "say-again")
        canvas.spot(self.area.rows(0, 6), "say-again")
        first = self.hidden if hide else self.first
        canvas.sprite(self.area.rows(0.5, 4.5).moved(shift), equation(asked.question, box, self.area.width, first))
        canvas.text(self.area.rows(5), line, colours.MUTED)


def draw_board(canvas: Canvas, figure: MovingFigure) -> None:
    # In a wide window the backdrop would show round the edges.
    canvas.panel(BOARD, colours.BAR)
    figure.draw(canvas, BOARD)
