"""What happens at the card table without a choice: cards fly, values are announced, stacks are taken."""

from dataclasses import replace

from content.i18n import _, ngettext
from content.rivals import line_of
from content.sprites import Sprite, sprite
from content.tables import Table
from content.tales import tale_of
from lessons.questions import TEN, Dot, Question
from trainer.games.ten_pigs.game import Turn
from trainer.games.ten_pigs.record import call_of
from trainer.games.ten_pigs.rules import Move, Way
from trainer.practice.cards.questions import question_for
from trainer.ui import colours
from trainer.ui.cards import card_back
from trainer.ui.players import Mood, Player
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.menus import go_on_button
from trainer.ui.stage.pictures import draw_confetti, icon, narrate, numerals, side_by_side, ten_frames
from trainer.ui.stage.scene import answer_box, equation
from trainer.ui.stage.steps import Beat, Choice, Choose, Motion
from trainer.ui.table.faces import HeldCard, character_of
from trainer.ui.table.view import DRAW_PILE, HAND, STACK, TableView, badge, pile

EQUATION = Box(37, 2.5, 43, 4.5)
MEETING = Box(37, 2, 43, 7)


def deal(view: TableView) -> Motion:
    across = view.players[view.across]
    hello = f"{across.name}: {line_of(across.character.hello_text, sum(view.game.hand))}" if across.character else ""

    def frame(canvas: Canvas, progress: float) -> None:
        view.draw_top(canvas, mood="-happy")
        view.draw_value(canvas)
        view.draw_goal(canvas)
        view.draw_child(canvas)
        narrate(canvas, hello)
        for place, box in enumerate(HAND):
            canvas.flying(DRAW_PILE.moved(down=2).towards(box, min(1, max(0, progress * 4 - place))), card_back())

    return Motion(frame, 1.8, hello)


def card_flies(view: TableView, move: Move, place: int | None, face_down: bool = False) -> Motion:
    """From `place` in the child's hand, or from a rival."""
    start = view.place_of(view.game.seat) if place is None else HAND[place]

    def frame(canvas: Canvas, progress: float) -> None:
        view.draw(canvas, without=place)
        canvas.flying(start.towards(STACK, progress), card_back() if face_down else view.face(move.card))

    return Motion(frame, 0.45 if place is None else 0.25)


def what_was_played(view: TableView, seat: int, move: Move, too_many: bool = False) -> str:
    """`too_many` is for a card that takes more than the stack has, so that nothing is taken away."""
    match move.way:
        case Way.ZERO | Way.RESET | Way.HOP:
            sentence = _("{name} plays the frog.")
        case Way.MATCH:
            sentence = _("{name} matches with {card}.")
        case Way.SUBTRACT if not too_many:
            sentence = _("{name} takes {card} away.")
        case Way.ADD if view.table.down:
            sentence = _("{name} adds {card}.")
        case _:
            sentence = _("{name} plays {card}.")
    return sentence.format(name=view.players[seat].name, card=move.card)


def announced(view: TableView, turn: Turn) -> Beat:
    """A value that nobody was asked for is shown and spoken."""
    question = question_for(turn.move, turn.before, view.game.rules)
    sentence = speech = what_was_played(view, turn.seat, turn.move, too_many=question is None)
    if question and question.is_arithmetic:
        speech = f"{sentence} {question.spoken(solved=True)}"
    elif turn.move.way is Way.HOP:
        sentence = speech = f"{sentence} " + _("The stack is {value}.").format(value=turn.after.value)
    elif question is None:
        sentence = speech = f"{sentence} " + _("But the stack is only {value}.").format(value=turn.before.value)

    def picture(canvas: Canvas) -> None:
        view.draw_top(canvas, turn.after.cards)
        _draw_result(canvas, view, turn)
        view.draw_hand(canvas, _played_from(view, turn))
        narrate(canvas, sentence)

    seconds = 0.9 if question and not question.is_arithmetic and turn.move.way is not Way.HOP else 1.6
    return Beat(picture, seconds, speech, matters=view.hidden and turn.taker is None)


def call_out(view: TableView, turn: Turn) -> Choose[None]:
    """The child has won the stack, and presses one big button to call that out."""
    goal, pair = turn.after.value, _pair_in(view.table, turn)
    sentence = _(tale_of(pair[1]).meeting_text) if pair else _("Exactly {goal}!").format(goal=goal)

    def backdrop(canvas: Canvas) -> None:
        view.draw_top(canvas, turn.after.cards, "-sad")
        _draw_goal_reached(canvas, view.table, turn, 1)
        narrate(canvas, sentence, colours.GOLD)

    picture = side_by_side(icon("cheer"), numerals(f"{goal} !", colours.GOLD), icon("cheer").mirrored(), gap=6)
    return Choose(backdrop, [Choice(None, Box(8, 13.5, 64, 9), picture, call_of(turn, view.table))], sentence)


def stack_taken(view: TableView, turn: Turn, taker: int) -> Motion:
    player = view.players[taker]
    cheering = turn.won and taker == view.child
    sentence = _taking_words(view, turn, player)
    mood: Mood = "-happy" if taker == view.across else "-sad"
    scored = replace(view, game=replace(view.game, scores=view.game.after(turn.move).scores))

    def frame(canvas: Canvas, progress: float) -> None:
        flight = min(1, progress * 2.5)
        shown = scored if flight == 1 else view
        shown.draw_top(canvas, (), mood)
        shown.draw_hand(canvas, _played_from(view, turn))
        if turn.won:
            _draw_goal_reached(canvas, view.table, turn, flight)
        else:
            _draw_result(canvas, view, turn)
        narrate(canvas, sentence, colours.GOLD if player.is_child else colours.CREAM)
        if flight < 1:
            canvas.flying(STACK.towards(view.place_of(taker), flight), pile(turn.move.card, 2, unit=view.table.unit))
        if cheering:
            draw_confetti(canvas, progress)

    return Motion(frame, 1.8, sentence, matters=not cheering)


def would_have_won(view: TableView, move: Move) -> Choose[None]:
    """The stack as it was before the child's turn, and the card in their hand that was just what it needed."""
    game = view.game
    question, place = question_for(move, game.stack, game.rules), game.hand.index(move.card)
    sentence = _("Look: the {card} was a winning card! Watch for it next time.").format(card=move.card)

    def backdrop(canvas: Canvas) -> None:
        view.draw_top(canvas)
        narrate(canvas, sentence, colours.GOLD)
        _draw_solved(canvas, question)
        canvas.sprite(EQUATION.rows(5, 4), icon("help"))
        HeldCard.at(HAND[place], move.card, view.table.unit).draw(canvas, highlighted=True)

    speech = f"{sentence} {question.spoken(solved=True)}" if question and question.is_arithmetic else sentence
    return Choose(backdrop, [go_on_button(Box(64, 15, 14, 6))], speech)


def _taking_words(view: TableView, turn: Turn, taker: Player) -> str:
    count, mover = len(turn.after.cards), view.players[turn.seat]
    taking = ngettext("{name} gets {count} card.", "{name} gets {count} cards.", count)
    words = [call_of(turn, view.table), taking.format(name=taker.name, count=count)]
    if character := mover.character:
        line = line_of(character.glad_text if turn.won else character.sorry_text, len(view.game.turns) // 2)
        words.append(_("“{words}”").format(words=line))
    return " ".join(words)


def _played_from(view: TableView, turn: Turn) -> int | None:
    return view.game.hand.index(turn.move.card) if turn.seat == view.child else None


def _draw_result(canvas: Canvas, view: TableView, turn: Turn) -> None:
    if question := question_for(turn.move, turn.before, view.game.rules):
        _draw_solved(canvas, question)
    else:
        # Too many to take away, which is no sum: all there is to see is the little that the stack has.
        left = turn.before.value
        dots = [ten_frames([Dot.FIRST] * left)] if left < TEN else []  # two digits leave no room for them
        canvas.sprite(EQUATION, side_by_side(badge(left), *dots, icon("shrug"), gap=2))


def _draw_solved(canvas: Canvas, question: Question | None) -> None:
    if question:
        first = badge(question.sum.left) if question.sum else None
        canvas.sprite(EQUATION, equation(question, answer_box(str(question.expected)), EQUATION.width, first))


def _pair_in(table: Table, turn: Turn) -> tuple[int, int] | None:
    """The two characters of a tale, where they have made the ten that won: 3 and 7, 30 and 70, or 43 and 7."""
    first, second = turn.before.value // table.unit, character_of(turn.move.card, table.unit)
    first = first % TEN if table.full_tens else first
    return (first, second) if turn.move.way is Way.ADD and first and second and first + second == TEN else None


def _draw_goal_reached(canvas: Canvas, table: Table, turn: Turn, progress: float) -> None:
    """The two characters of a tale come together over their sum."""
    before, card, goal = turn.before.value, turn.move.card, turn.after.value
    if characters := _pair_in(table, turn):
        pair: list[Sprite] = [sprite(f"cards/{each}") for each in characters]
        canvas.sprite(MEETING, side_by_side(*pair, gap=round(10 - 9 * progress)))
    else:
        canvas.sprite(MEETING, numerals(goal, colours.GOLD), scale=2)
    if before:
        operation = "−" if goal < before else "+"
        canvas.sprite(MEETING.rows(7.5, 2.5), numerals(f"{before} {operation} {card} = {goal}", colours.GOLD, True))
