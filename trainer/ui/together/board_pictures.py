"""The class's game as it is drawn, large enough for the back of the room. No picture holds a child's name."""

from collections import Counter
from dataclasses import replace

from content.i18n import _, ngettext
from content.rivals import rivals
from content.sprites import Sprite
from lessons.questions import TEN, Question
from lessons.strategies.explanation import Explanation
from trainer.games.ten_pigs.game import Game
from trainer.practice.together.board import CLASS, WOLF, AnswerCount, BoardGame
from trainer.ui import colours
from trainer.ui.closing import podium
from trainer.ui.players import Mood, Player
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.figures import MovingFigure
from trainer.ui.stage.pictures import icon, narrate
from trainer.ui.stage.scene import BOX_WIDTH, Scene, answer_box, equation
from trainer.ui.stage.steps import Picture, spread
from trainer.ui.stage.walk import chalked
from trainer.ui.table import turns
from trainer.ui.table.view import TableView

BUTTONS = (Box(64, 7.5, 15, 7), Box(64, 15.5, 15, 7))
REVEAL = Box(61, 13.5, 18, 9)
COLUMNS = Box(0, 7, 63, 15.5)
MOST_COLUMNS, TALLEST_BAR = 4, 14  # the bar in pixels
MOST_DOTS = 4 * TEN


class _TheClass(Player):
    def face(self, mood: Mood = "") -> Sprite:
        """Any one pig would be some child's own."""
        return icon("together")


def view_of(board: BoardGame, game: Game | None = None) -> TableView:
    wolf = rivals()["wolf"]
    players = [_TheClass(_("Our class"), pig=0), Player(_(wolf.title), character=wolf)]
    return TableView(board.table, game or board.game, players, CLASS, WOLF, hidden=False, covered=False)


def scene_of(board: BoardGame, marks: bool = True) -> Scene:
    """For the move that is put down."""
    move, question = board.state.move, board.question
    assert move
    assert question
    prompt = _("What is the stack now?") if question.is_arithmetic else question.prompt
    return replace(turns.move_scene(view_of(board), move, question, prompt, hidden=False), marks=marks)


def ending(board: BoardGame) -> tuple[Picture, str]:
    """With its headline."""
    game = board.game
    if WOLF not in game.winners:
        headline = _("The class has beaten the wolf! Hooray!")
    else:
        headline = _("A draw with the wolf!") if CLASS in game.winners else _("The wolf wins this time. Good game!")
    return podium(view_of(board).players, game.scores, game.winners), headline


def draw_count(canvas: Canvas, count: AnswerCount) -> None:
    """A dot for each tablet, filled from the left. A large numeral here would be taken for the answer."""
    shown = min(count.asked, MOST_DOTS)
    dots = Sprite.blank(5 * TEN, 4 * -(-shown // TEN) or 1)
    for place in range(shown):
        colour = colours.GOLD if place < count.answered * shown // count.asked else colours.BUTTON
        dots = dots.paste(Sprite.blank(4, 3, colour), place % TEN * 5, place // TEN * 4)
    canvas.upright(Box(0, 13, 60, 10))
    canvas.sprite(Box(0, 13, 60, 8), dots)
    canvas.sentence(Box(0, 21, 60, 2), _("Answered: {answered} of {asked}").format(**count._asdict()))


def numbers_given(view: TableView, question: Question, given: Counter[int | None]) -> tuple[Picture, str]:
    """A bar for the right number and for the commonest others, and the sentence that names the rest."""
    by_frequency = [question.expected, *(each for each, _times in given.most_common() if each != question.expected)]
    shown = sorted(by_frequency[:MOST_COLUMNS], key=lambda each: (each is None, each))
    rest = sorted(by_frequency[MOST_COLUMNS:], key=lambda each: (each is None, each))
    sentence = _("Here is what the class said.")
    if rest:
        no_number = _("“{words}”").format(words=_("I don't know"))
        listed = ", ".join(no_number if each is None else str(each) for each in rest)
        sentence += " " + _("Also: {numbers}.").format(numbers=listed)
    most = max(given.values(), default=1)

    def draw(canvas: Canvas) -> None:
        view.draw_bar(canvas)
        narrate(canvas, sentence)
        canvas.sprite(Box(0, 2, WIDTH, 4.5), _solved(question, WIDTH))
        for number, box in zip(shown, spread(len(shown), COLUMNS, BOX_WIDTH + 1, COLUMNS.height), strict=True):
            colour, times = colours.RIGHT if number == question.expected else colours.CREAM, given[number]
            if height := -(-TALLEST_BAR * times // most):
                canvas.sprite(box.rows(9 - height / 2, height / 2), Sprite.blank(BOX_WIDTH - 4, height, colour))
            children = ngettext("{count} child", "{count} children", times).format(count=times)
            canvas.text(box.rows(7.5 - height // 2 - height % 2, 1), children, bold=True)
            canvas.sprite(box.rows(10, 4.5), icon("shrug") if number is None else answer_box(str(number), colour))

    return draw, sentence


def draw_strategy(canvas: Canvas, question: Question, explanation: Explanation, at: int, progress: float) -> None:
    """One of the worked steps, or after the last of them the solved sum."""
    steps, under = explanation.steps, Box(0, 18.5, 63, 4.5)
    canvas.title(str(question), at + 1, len(steps) + 1)
    canvas.upright(Box(0, 2, 63, 21))
    moment = MovingFigure(explanation, at, progress) if at < len(steps) else MovingFigure(explanation, -1, solved=True)
    moment.draw(canvas, Box(0, 2, 63, 16.5), scale=1.5)
    if moment.solved:
        canvas.sprite(under, _solved(question, under.width))
    elif line := steps[at].line:
        canvas.sprite(under, chalked(line, under.width, explanation.is_open(at)))


def _solved(question: Question, width: float) -> Sprite:
    return equation(question, answer_box(str(question.expected), colours.RIGHT), width)
