"""The class against the wolf on the big screen. Nothing here goes on until the teacher does."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from content.i18n import _, ngettext
from content.tables import Table
from lessons.help import Asking
from lessons.mistakes import mistake_in
from lessons.questions import Question
from trainer.games.ten_pigs.record import replay
from trainer.games.ten_pigs.rules import Card, Way
from trainer.practice.cards.questions import question_for
from trainer.practice.sitting import Reply
from trainer.practice.together.board import CLASS, WOLF, WOLFS_STRENGTH, BoardGame
from trainer.store.errors import LearnerGone, StoreUnavailable, WriteConflict
from trainer.ui import colours
from trainer.ui.closing import closing_with
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import calm_note, retrying
from trainer.ui.stage.menus import Item, menu
from trainer.ui.stage.pictures import icon, narrate
from trainer.ui.stage.question import Ask, KeyNumber, reveal
from trainer.ui.stage.scene import answer_box
from trainer.ui.stage.steps import Choice, Choose, Done, Escaped, GrownUps, Script
from trainer.ui.stage.stopwatch import Stopwatch
from trainer.ui.stage.walk import MOTION
from trainer.ui.table import moments, rule_notes, turns
from trainer.ui.together import board_pictures as pictures
from trainer.ui.together.board_pictures import BUTTONS, scene_of, view_of
from trainer.ui.together.tablet import unless

# A browser is rung at each answer. A terminal has to look.
LOOK_SECONDS, LOOK_SECONDS_IN_A_BROWSER = 0.25, 5.0


class After(Enum):
    AGAIN = auto()
    RESULTS = auto()
    LEAVE = auto()


def run_board(context: AppContext, class_id: str, table: Table | None = None) -> Script[None]:
    """Goes on with today's unfinished game, unless it is at another table."""
    with suppress(Escaped):
        board = yield from retrying(partial(BoardGame.open, context.services, class_id, table))
        yield from _games(context, board)


def back_to_board(context: AppContext, ticket: str) -> Script[None]:
    """After a reload of the teacher's browser."""
    find = partial(BoardGame.with_ticket, context.services, context.served_class_id or "", ticket)
    if board := (yield from retrying(find)):
        yield from _games(context, board)


def _games(context: AppContext, board: BoardGame) -> Script[None]:
    context.turn_to(None)
    while (after := (yield from BoardScript(context, board).run())) is After.AGAIN:
        board = yield from retrying(partial(BoardGame.start, context.services, board.saved.topic, board.table))
    if after is After.RESULTS:
        from trainer.ui.corner.together import BoardPage

        context.corner_page = partial(BoardPage, context, board.saved.topic)
        yield from GrownUps()


class _Collecting(Choose[bool]):
    """True reveals. The count goes up without a word, so that the question is heard to its end."""

    def __init__(self, board: BoardGame) -> None:
        self._board, self._count, self._scene = board, board.count, scene_of(board)
        assert board.question
        self._asked, sentence = Asking(board.question), f"{self._scene.prompt} " + _("Answer on your tablets.")
        reveal_button = Choice(True, pictures.REVEAL, icon("eye"), _("Reveal"), speech=" ")
        super().__init__(partial(self._backdrop, sentence), [reveal_button], f"{board.question.spoken()} {sentence}")

    def _backdrop(self, sentence: str, canvas: Canvas) -> None:
        self._scene.draw(canvas, self._asked, answer_box(""), "")
        narrate(canvas, sentence)
        pictures.draw_count(canvas, self._count)

    def look_again(self) -> None:
        if self._count != self._board.count:
            self._count = self._board.count
            self.repaint()


class BoardScript:
    def __init__(self, context: AppContext, board: BoardGame) -> None:
        self._context, self._board = context, board
        self._rules_shown: set[str] = set()
        self._look_every = LOOK_SECONDS_IN_A_BROWSER if context.platform.in_browser else LOOK_SECONDS

    def run(self) -> Script[After]:
        context, board = self._context, self._board
        context.show_board(board.state.ticket)
        with context.services.room.screens.listing(board.saved.id, context.platform.ring), suppress(LearnerGone):
            while not (board.finished or board.state.paused):
                try:
                    yield from self._attempt()
                except Escaped:
                    if not (yield from _pause()):
                        yield from retrying(board.pause)
        if not board.finished:
            return After.LEAVE
        count = sum(turn.seat == CLASS for turn in board.game.turns)
        went_well = ngettext("{count} card played together!", "{count} cards played together!", count)
        items = [
            Item(After.RESULTS, icon("lock"), _("For the teacher")),
            Item(After.AGAIN, icon("again"), _("Again")),
            Item(After.LEAVE, icon("door"), _("Leave")),
        ]
        return (yield from closing_with(*pictures.ending(board), went_well.format(count=count), items))

    def _attempt(self) -> Script[None]:
        """What the saved game asks for next. A conflict is a step made in another window."""
        board = self._board
        try:
            board.reload()
            if board.state.move:
                yield from self._ask()
            elif board.game.seat == WOLF and not board.finished:
                yield from self._talk()
                yield from self._wolfs_turn()
            elif not board.finished:
                yield from self._choose()
        except LearnerGone:
            raise
        except WriteConflict:
            pass
        except StoreUnavailable as trouble:
            yield from calm_note(trouble)

    def _choose(self) -> Script[None]:
        board, view = self._board, view_of(self._board)
        if not board.stage:
            yield from self._show_once(rule_notes.goal_rule(board.table))
            yield from moments.deal(view)

        def introduce(card: Card, ways: list[Way]) -> Script[None]:
            for rule in filter(None, (rule_notes.way_rule(view, card, way) for way in ways)):
                yield from self._show_once(rule)

        move, _place = yield from turns.choose_move(self._context, view, introduce, lambda: None, hinted=False)
        yield from retrying(partial(board.play, move))

    def _show_once(self, rule: rule_notes.RuleNote) -> Script[None]:
        name, explanation = rule
        if name not in self._rules_shown:
            yield from explanation()
            self._rules_shown.add(name)

    def _ask(self) -> Script[None]:
        """It begins afresh when the first tablet comes, or the last one goes."""
        board, shown = self._board, (self._board.stage, self._board.has_tablets, False)
        collecting = _Collecting(board)
        collecting.look_every = self._look_every

        def has_changed() -> bool:
            return (board.stage, board.has_tablets, board.state.paused) != shown

        if (yield from unless(self._context, board, has_changed, collecting if board.has_tablets else self._enter())):
            yield from retrying(board.reveal)

    def _enter(self) -> Script[bool]:
        """The teacher types what the class says, and a miss brings the usual help. Nothing is logged."""
        scene, question, stopwatch = (
            scene_of(self._board),
            self._board.question,
            Stopwatch(self._context.platform, True),
        )
        assert question
        asked, missed, after = Asking(question), False, None
        while True:
            step = Ask(scene, asked, stopwatch, missed=missed, after=after)
            step.look_every = self._look_every
            response = yield from step
            missed, after = isinstance(response, Reply), response if isinstance(response, KeyNumber) else None
            if response == "help":
                asked = asked.after_asking_for_help()
            elif isinstance(response, Reply):
                if not (mistake := mistake_in(question, response.given)):
                    yield from reveal(scene, asked)
                    return True
                asked = asked.after_miss(mistake)

    def _talk(self) -> Script[None]:
        """About the class's last move."""
        board, turn = self._board, self._board.game.turns[-1]
        record = board.state.record
        view = view_of(board, replay(record.model_copy(update={"moves": record.moves[:-1]})))
        question, wants_picture = question_for(turn.move, turn.before, board.game.rules), True
        if question and (given := board.numbers_given):
            picture, sentence = pictures.numbers_given(view, question, given)
            choices = _choices(_("Show how") if question.explanation(None) else None)
            wants_picture = yield from Choose(picture, choices, f"{question.spoken(solved=True)} {sentence}")
        if question and wants_picture:
            yield from _strategy(question)
        yield from turns.outcome(board, view, turn, is_told=question is None)

    def _wolfs_turn(self) -> Script[None]:
        board, view = self._board, view_of(self._board)
        move = board.rivals_move(WOLFS_STRENGTH)
        yield from moments.card_flies(view, move, None)
        if rule := rule_notes.way_rule(view, move.card, move.way):
            yield from self._show_once(rule)
        yield from retrying(partial(board.play, move))
        yield from turns.outcome(board, view, board.game.turns[-1], is_told=True)


def _strategy(question: Question) -> Script[None]:
    if not (explanation := question.explanation(None)):
        return
    sentences = [*(step.words for step in explanation.steps), question.spoken(solved=True)]
    for at, words in enumerate(sentences):
        choices = _choices(_("Next step") if at < len(explanation.steps) else None)
        if not (
            yield from _Moving(
                partial(pictures.draw_strategy, question=question, explanation=explanation, at=at), choices, words
            )
        ):
            return


class _Moving(Choose[bool]):
    """A tap on the picture plays it again."""

    def __init__(self, frame: Callable[..., None], choices: list[Choice[bool]], words: str) -> None:
        def backdrop(canvas: Canvas) -> None:
            frame(canvas, progress=self.progress)
            narrate(canvas, words, colours.GOLD)
            canvas.spot(pictures.COLUMNS, "replay")

        super().__init__(backdrop, choices, words)
        self.motion, self.progress = MOTION, 0.0

    def press(self, key: str) -> Done[bool] | None:
        if key in ("replay", "help"):
            self.renew(self.speech, MOTION)
        return super().press(key)


def _choices(more: str | None) -> list[Choice[bool]]:
    """True is for more about this sum, and False goes on with the game."""
    go_on = Choice(False, BUTTONS[1], icon("next-small"), _("Go on"), speech=" ")
    return [Choice(True, BUTTONS[0], icon("help"), more, speech=" "), go_on] if more else [go_on]


def _pause() -> Script[bool]:
    items = [Item(True, icon("go"), _("Keep playing")), Item(False, icon("door"), _("Stop for now"))]
    sentence = _("Everything is saved. Stopping lets the tablets go back to their own work.")
    return (yield from menu(_("Pause"), sentence, items, on_escape=Done(True)))
