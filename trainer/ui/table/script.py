"""A game of 10 Pigs from the deal to the closing screen."""

from dataclasses import replace
from functools import partial

from content.i18n import _
from lessons.help import Asking
from lessons.questions import MINUS, PLUS
from trainer.games.ten_pigs.rules import Move, Way
from trainer.practice.cards.sitting import CardGame
from trainer.practice.cards.topics import table_in
from trainer.practice.sitting import Request
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing, podium, sums_praise, who_won
from trainer.ui.players import players_at
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, show_once, sit
from trainer.ui.stage.introductions import meet_signs
from trainer.ui.stage.question import answer_and_reveal
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Script
from trainer.ui.table import choosing, moments, rule_notes, turns
from trainer.ui.table.view import STACK, TableView, badge

GUIDED_LAPS = 2  # of the table, in a child's first game, in which the prompts say what to press


def play_cards(context: AppContext, request: Request) -> Script[MenuEntry]:
    rivals, (table, short) = request.rivals, table_in(request.topic)
    while True:
        sitting = yield from retrying(partial(CardGame.open, context.services, request.children, rivals, table, short))
        script = CardScript(context, sitting)
        if not (yield from sit(context, sitting, script.play)):
            return MenuEntry.HOME
        rivals = sitting.rivals
        if (chosen := (yield from script.close())) is not MenuEntry.CARDS:
            return chosen


class CardScript:
    def __init__(self, context: AppContext, sitting: CardGame) -> None:
        self._context, self._sitting = context, sitting
        self._first_game = False

    def play(self) -> Script[None]:
        sitting, store = self._sitting, self._sitting.services.store
        self._first_game = any(
            store.sittings.count(each.id, sitting.activity) == 1 for each in sitting.learners.values()
        )
        if not sitting.game.turns and not sitting.asking:
            yield from meet_signs(sitting, f"{MINUS if sitting.table.down else PLUS} =")
            yield from show_once(sitting, *rule_notes.goal_rule(sitting.table))
            yield from moments.deal(self._view())
        while not sitting.finished:
            view = self._view()
            if not sitting.asking:
                move = yield from self._childs_move(view) if sitting.childs_turn else self._rivals_move(view)
                yield from retrying(partial(sitting.play, move))
            # A question about a turn that has just been made waits until that turn has been shown.
            asked = sitting.asking if len(sitting.game.turns) == len(view.game.turns) else None
            if asked:
                yield from answer_and_reveal(self._context, sitting, self._scene(view, asked))
            if len(sitting.game.turns) > len(view.game.turns):
                is_told = not (asked or sitting.state.second_card)
                yield from turns.outcome(sitting, view, sitting.game.turns[-1], is_told)
                if sitting.shows_overlooked_card and (winning := view.game.winning_move):
                    yield from moments.would_have_won(view, winning)

    def close(self) -> Script[MenuEntry]:
        sitting, game, state = self._sitting, self._sitting.game, self._sitting.state
        players = (yield from retrying(self._view)).players
        self._context.turn_to(sitting.host)
        went_well = sums_praise(sum(state.right.values()), sum(state.mended.values()))
        picture, headline = podium(players, game.scores, game.winners), who_won(players, game.winners)
        again = None if sitting.short else MenuEntry.CARDS
        return (yield from closing(picture, headline, went_well, again))

    def _view(self) -> TableView:
        sitting, game = self._sitting, self._sitting.game
        from_here = [(game.seat + step) % game.players for step in range(game.players)]
        child = next(seat for seat in from_here if seat in sitting.learners)
        # On a child's turn, the face across is that of the player before, who gets the stack if it goes too far.
        across = game.seat if game.seat != child else from_here[-1]
        players = players_at(sitting.learners, game.players, sitting.character)
        hidden = sitting.learners[child].settings().stack == "hidden" or sitting.state.second_card is not None
        return TableView(sitting.table, game, players, child, across, hidden, covered=len(sitting.learners) > 1)

    @property
    def _guided(self) -> bool:
        game = self._sitting.game
        return self._first_game and len(game.turns) < GUIDED_LAPS * game.players

    def _childs_move(self, view: TableView) -> Script[Move]:
        game = view.game
        self._context.turn_to(self._sitting.learners[game.seat])
        if view.covered:
            yield from choosing.ready(view)
        sitting, introduce = self._sitting, partial(turns.introduce, self._sitting, view)
        hinted = sitting.state.hinted
        move, place = yield from turns.choose_move(
            self._context, view, introduce, sitting.help_to_choose, hinted, self._guided
        )
        yield from moments.card_flies(view, move, place)
        return move

    def _rivals_move(self, view: TableView) -> Script[Move]:
        move = self._sitting.rivals_move()
        yield from moments.card_flies(view, move, None, face_down=self._sitting.face_down(move) is not None)
        yield from turns.introduce(self._sitting, view, move.card, [move.way])
        return move

    def _scene(self, view: TableView, asked: Asking) -> Scene:
        move, question = self._sitting.state.move, asked.question
        if question.is_arithmetic and question.sum != question:
            from trainer.ui.table.asides import aside_scene  # only now, so that the first screen comes quickly

            return aside_scene(view, question)
        # With several children, the face is that of the one who is to answer.
        shown, prompt = replace(view, across=asked.seat) if view.covered else view, self._prompt(view, asked, move)
        if move:
            hidden = self._sitting.learners[asked.seat].settings().stack == "hidden"
            return turns.move_scene(shown, move, question, prompt, hidden)
        # It is about the turn that the child has just had, so the pointer stays with the child.
        shown = replace(shown, game=replace(view.game, seat=asked.seat))

        def backdrop(canvas: Canvas) -> None:
            shown.draw_top(canvas, (), pips=False)
            if question.sum:
                canvas.sprite(STACK, view.face(question.sum.right, pips=False))

        return Scene(backdrop, prompt, first=badge(question.sum.left) if question.sum else None)

    def _prompt(self, view: TableView, asked: Asking, move: Move | None) -> str:
        question = asked.question
        if move is None and question.sum:
            return _("And if you had played the {card}?").format(card=question.sum.right)
        if move and move.way is Way.RESET:
            return question.prompt
        if self._guided and asked.seat == view.game.seat:
            if move and move.way is Way.ADD and not question.is_arithmetic:
                return _("A new stack is worth its card. Type the number, then ✓.")
            return _("What is the stack now? Type the number, then ✓.")
        asking = _("{name}, what is the stack now?") if view.covered else _("What is the stack now?")
        asking = asking.format(name=view.players[asked.seat].name)
        if move is None or asked.seat == view.game.seat:
            return asking
        return f"{moments.what_was_played(view, view.game.seat, move)} {asking}"
