"""A child's tablet in the class's game. It asks, and otherwise sends the child's eyes back to the big screen."""

from functools import partial

from content.i18n import _
from trainer.practice.cards.questions import question_for
from trainer.practice.sitting import Request
from trainer.practice.together.board import CLASS, BoardGame
from trainer.store.errors import LearnerGone
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing, sums_praise
from trainer.ui.players import own_pig
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import check_time, retrying
from trainer.ui.stage.menus import in_a_row, note_picture
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.scene import answer_box
from trainer.ui.stage.steps import Script
from trainer.ui.together.board_pictures import ending, scene_of
from trainer.ui.together.tablet import Watch, answer_in_time, take_part, unless

# Thirty tablets have little to look for, since all that matters rings them.
LOOK_SECONDS = 5.0


def answer_the_board(context: AppContext, request: Request) -> Script[MenuEntry]:
    """The request's topic is the game's id."""
    services = context.services
    try:
        board = yield from retrying(partial(BoardGame.joined, services, request.topic, request.children[0]))
        stayed = yield from take_part(context, board, partial(_play, context, board, board.stage))
    except LearnerGone:
        if (yield from retrying(partial(services.store.sittings.get, request.topic))):
            raise
        return MenuEntry.HOME  # the teacher has begun another game
    if stayed and board.finished:
        return (yield from closing(*ending(board), sums_praise(board.side.right, 0), None))
    return MenuEntry.HOME


def _play(context: AppContext, board: BoardGame, arrived_at: int) -> Script[None]:
    board.reload()  # from here on, every screen's lookout keeps it fresh
    while not (board.finished or board.state.paused):
        if board.open_question():
            context.interrupted |= board.stage == arrived_at
            yield from answer_in_time(context, board, scene_of(board, marks=False))
        elif (yield from _watch(context, board, speaks=board.stage == arrived_at)):
            board.sit_out()


def _watch(context: AppContext, board: BoardGame, speaks: bool) -> Script[bool | None]:
    """True if the child has no part in the open question. That is saved a moment later, so as to delay no tablet.

    It `speaks` only at first, since thirty voices would drown the teacher's.
    """
    check_time(board)
    side, stage, is_open = board.side, board.stage, bool(board.state.move)
    words, picture = _("Look at the big screen!"), in_a_row(own_pig(board.host), icon("eye"))
    if side.answered and is_open:
        words = _("Your answer is in. Look at the big screen!")
        picture = in_a_row(icon("shrug") if side.given is None else answer_box(str(side.given)), icon("eye"))
    elif side.answered:
        turn = next(each for each in reversed(board.game.turns) if each.seat == CLASS)
        if question := question_for(turn.move, turn.before, board.game.rules):
            is_right = side.given == question.expected
            words = _("You had it right: {answer}!") if is_right else _("It is {answer}. Look at the big screen!")
            words = words.format(answer=question.expected)
            picture = in_a_row(answer_box(str(question.expected), colours.RIGHT), icon("cheer" if is_right else "eye"))

    def has_news() -> bool:
        return board.finished or board.state.paused or (board.stage != stage and bool(is_open or board.state.move))

    is_left_out = is_open and not side.done
    step = Watch(note_picture(_("The class against the wolf"), picture, words), words * speaks, lambda: is_left_out)
    step.look_every = step.look_every if is_left_out else LOOK_SECONDS
    return (yield from unless(context, board, has_news, step))
