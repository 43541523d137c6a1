"""A game with friends on one child's tablet. It shows what the saved game says, wherever that has got to."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from content.i18n import _
from lessons.questions import Question
from trainer.games.ten_pigs.rules import Move
from trainer.practice.sitting import Request
from trainer.practice.together.friends import FriendsGame
from trainer.store.errors import LearnerGone
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing, podium, sums_praise, who_won
from trainer.ui.players import Player, players_at
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import check_time, retrying, show_once
from trainer.ui.stage.menus import in_a_row, note
from trainer.ui.stage.pictures import icon, narrate
from trainer.ui.stage.question import reveal
from trainer.ui.stage.steps import Script, Step
from trainer.ui.table import moments, rule_notes, turns
from trainer.ui.table.choosing import RECAP
from trainer.ui.table.view import BADGE, TableView, badge
from trainer.ui.together.tablet import Watch, answer_in_time, take_part, unless

T = TypeVar("T")

# It tells a child who cannot read that the cards in the hand are not to be played yet.
HOURGLASS = Box(66, 2, 14, 7)


def play_with_friends(context: AppContext, request: Request) -> Script[MenuEntry]:
    """The request's topic is the game's id."""
    services = context.services
    if (saved := (yield from retrying(partial(services.store.sittings.get, request.topic)))) is None:
        raise LearnerGone
    sitting = yield from retrying(partial(FriendsGame, services, saved, request.children[0]))
    script = FriendsScript(context, sitting)
    if (yield from take_part(context, sitting, script.play)) and sitting.finished:
        return (yield from script.close())
    return MenuEntry.HOME


class FriendsScript:
    def __init__(self, context: AppContext, sitting: FriendsGame) -> None:
        self._context, self._sitting = context, sitting
        self._arrived_at = sitting.stage
        self._shown = sitting.game  # as of the last turn that this child has been shown
        self._players: tuple[dict[int, str], list[Player]] | None = None  # with the seats that they were read for

    def play(self) -> Script[None]:
        sitting = self._sitting
        sitting.reload()  # from here on, every screen's lookout keeps it fresh
        if not sitting.stage:
            yield from self._until_next_stage(self._begin())
        while True:
            if len(sitting.game.turns) > len(self._shown.turns):
                yield from self._show_turn()
            elif sitting.finished or not sitting.host.settings().friends:
                return
            elif sitting.side.is_away:
                yield from self._come_back()
            elif sitting.state.move and (asked := sitting.open_question()):
                yield from self._work_out(sitting.state.move, asked.question)
            elif sitting.state.move and not sitting.side.done:
                sitting.sit_out()
            elif sitting.game.seat == sitting.seat and not sitting.state.move:
                yield from self._until_next_stage(self._take_turn())
            else:
                yield from self._wait()

    def close(self) -> Script[MenuEntry]:
        game, side = self._sitting.game, self._sitting.side
        players = yield from retrying(self._children)
        picture, headline = podium(players, game.scores, game.winners), who_won(players, game.winners)
        return (yield from closing(picture, headline, sums_praise(side.right, side.mended), MenuEntry.FRIENDS))

    def _until_next_stage(self, script: Script[T] | Step[T], stages: int = 1) -> Script[T | None]:
        """Or until the child is taken to be asleep."""
        sitting, stage, was_away = self._sitting, self._sitting.stage, self._sitting.side.is_away

        def has_changed() -> bool:
            return sitting.stage >= stage + stages or sitting.side.is_away != was_away

        return unless(self._context, sitting, has_changed, script)

    def _begin(self) -> Script[None]:
        yield from show_once(self._sitting, *rule_notes.goal_rule(self._sitting.table))
        yield from moments.deal(self._view())

    def _take_turn(self) -> Script[None]:
        sitting, view = self._sitting, self._view()
        check_time(sitting)
        introduce = partial(turns.introduce, sitting, view)
        move, _place = yield from turns.choose_move(
            self._context, view, introduce, sitting.help_to_choose, sitting.state.hinted
        )
        yield from retrying(partial(sitting.play, move))

    def _work_out(self, move: Move, question: Question) -> Script[None]:
        sitting, view, stage = self._sitting, self._view(), self._sitting.stage
        if view.game.seat != sitting.seat:
            yield from self._until_next_stage(turns.introduce(sitting, view, move.card, [move.way]))
            if sitting.stage != stage or not sitting.asking:
                return
        self._context.interrupted |= stage == self._arrived_at
        prompt = _("What is the stack now?") if question.is_arithmetic else question.prompt
        if view.game.seat != sitting.seat:
            prompt = f"{moments.what_was_played(view, view.game.seat, move)} {prompt}"
        scene = turns.move_scene(view, move, question, prompt, view.hidden)
        if solved := (yield from answer_in_time(self._context, sitting, scene)):
            # The praise lasts until the next card is down, even if this answer was the last and has revealed the stack.
            yield from self._until_next_stage(reveal(scene, solved), stage + 2 - sitting.stage)

    def _show_turn(self) -> Script[None]:
        """Only the latest, and not if the next card is down already."""
        sitting, before = self._sitting, self._shown
        for turn in sitting.game.turns[len(before.turns) : -1]:
            before = before.after(turn.move)
        self._shown = sitting.game
        if not sitting.state.move:
            view = self._view_of(replace(self._view(), game=before))
            yield from self._until_next_stage(turns.outcome(sitting, view, sitting.game.turns[-1], is_told=True))

    def _come_back(self) -> Script[None]:
        sitting, own = self._sitting, self._children()[self._sitting.seat]
        picture = in_a_row(own.face(), icon("moon"), Player("", character=sitting.character).face())

        def ask() -> Script[None]:
            yield from note(_("With friends"), picture, _("A rival is playing for you. Press the arrow to come back!"))
            yield from retrying(sitting.arrive)

        yield from unless(self._context, sitting, lambda: sitting.finished or not sitting.side.is_away, ask())

    def _wait(self) -> Script[None]:
        sitting, view, now = self._sitting, self._view(), self._context.platform.now
        check_time(sitting)
        waiting, since, move = sitting.waiting, now(), sitting.state.move
        shown = sitting.stage, sitting.played_by_rivals
        sentence = _("Your friends are working it out.") if move else _("{name} is picking a card.")
        sentence = sentence.format(name=view.players[view.game.seat].name)

        def picture(canvas: Canvas) -> None:
            if move:
                view.draw_top(canvas, (*view.game.stack.cards, move.card))
                own_answer = sitting.question.expected if sitting.question and sitting.side.answered else None
                canvas.sprite(BADGE, badge(own_answer, large=True))
                view.draw_hand(canvas, view.game.hand.index(move.card) if view.game.seat == view.child else None)
            else:
                view.draw_top(canvas)
                view.draw_value(canvas)
                view.draw_hand(canvas)
                canvas.text(RECAP, turns.recap(view), colours.MUTED)
            canvas.sprite(HOURGLASS, icon("wait"))
            narrate(canvas, sentence)

        def is_over() -> bool:
            nonlocal waiting, since
            if sitting.waiting != waiting:
                waiting, since = sitting.waiting, now()
            return now() - since >= waiting.seconds

        def has_changed() -> bool:
            return (sitting.stage, sitting.played_by_rivals) != shown

        if (yield from unless(self._context, sitting, has_changed, Watch(picture, sentence, is_over))):
            yield from retrying(partial(sitting.stop_waiting, waiting))

    def _children(self) -> list[Player]:
        """With a rival only where a child was removed."""
        sitting = self._sitting
        if self._players is None or self._players[0] != sitting.saved.seats:
            learners = {seat: sitting.services.learner(child) for seat, child in sitting.saved.seats.items()}
            self._players = sitting.saved.seats, players_at(learners, sitting.game.players, sitting.character)
        return self._players[1]

    def _view(self) -> TableView:
        sitting, rivals = self._sitting, self._sitting.played_by_rivals
        players = [
            Player(each.name, character=sitting.character) if seat in rivals else each
            for seat, each in enumerate(self._children())
        ]
        hidden = sitting.host.settings().stack == "hidden"
        return self._view_of(
            TableView(sitting.table, sitting.game, players, sitting.seat, sitting.seat, hidden, covered=False)
        )

    def _view_of(self, view: TableView) -> TableView:
        """Across is the player, or on the child's own turn the one before, who gets a stack that goes too far."""
        game = view.game
        return replace(view, across=game.seat if game.seat != view.child else (game.seat - 1) % game.players)
