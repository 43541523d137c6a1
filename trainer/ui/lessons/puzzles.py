"""Which card brings the stack there? Played at one of the card game's own tables."""

from content.i18n import _
from content.limits import LARGEST_FACT
from content.sprites import Sprite, sprite
from content.tales import tale_of
from lessons.course import Puzzle
from lessons.questions import PLUS, TEN
from trainer.ui import colours
from trainer.ui.cards import card_back
from trainer.ui.lessons.scenes import pair_making_ten
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import draw_confetti, icon, narrate, numerals, side_by_side
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Choose, Motion, Picture
from trainer.ui.table.faces import HeldCard, face
from trainer.ui.table.view import BADGE, FACE, HAND, OWN_FACE, PARTS, STACK, badge, draw_felt, pile, sign

GOAL = Box(52, 2.5, 26, 5.5)  # with two rows of rings under it, which must end where the hand begins


def _draw_table(canvas: Canvas, top_bar: Picture, puzzle: Puzzle, top: int, edges: int, pips: bool = True) -> None:
    draw_felt(canvas, puzzle.table)
    top_bar(canvas)
    canvas.upright(*PARTS)
    canvas.sprite(FACE.moved(down=1.5), icon("guide"))
    if puzzle.table.down and not top:
        canvas.frame(STACK, colours.MUTED)
    else:
        canvas.sprite(STACK, pile(top, edges, pips, puzzle.table.unit))


def _still_to_go(puzzle: Puzzle) -> Sprite:
    """A ring for each step from the stack to the goal, in rows of five."""
    rings = Sprite.blank(5 * 5 - 1, 2 * 5 - 1)
    for place in range(puzzle.right):
        rings = rings.paste(sprite("help/wanted-4"), place % 5 * 5, place // 5 * 5)
    return rings


def _asking(puzzle: Puzzle) -> str:
    numbers = {"stack": puzzle.stack, "goal": puzzle.goal}
    if not puzzle.tried:
        if puzzle.table.down:
            return _("The stack is {stack}. Which card brings it down to {goal}?").format(**numbers)
        if puzzle.goal == TEN:
            return _("The stack is {stack}. Which card makes ten?").format(**numbers)
        return _("The stack is {stack}. Which card makes {goal}?").format(**numbers)
    missed = puzzle.sum_with(puzzle.tried[-1])
    if missed.sign == PLUS:
        words = _("{stack} and {card} make {total}, not {goal}. Try another card!")
    else:
        words = _("{stack} take away {card} leaves {total}, not {goal}. Try another card!")
    return words.format(card=missed.right, total=missed.result, **numbers)


def pick_card(top_bar: Picture, puzzle: Puzzle, with_rings: bool = False) -> Choose[int]:
    """A card that has been tried lies face down. Rings then show how far it is to go, if not from the start."""
    sentence, places = _asking(puzzle), dict(zip(puzzle.hand, HAND, strict=False))
    # Any card that could have brought the stack here.
    travelled = abs(puzzle.stack - puzzle.table.start)
    top = puzzle.top or max((card for card in puzzle.table.deck("full") if card <= travelled), default=0)

    def backdrop(canvas: Canvas) -> None:
        _draw_table(canvas, top_bar, puzzle, top, travelled > top)
        narrate(canvas, sentence)
        canvas.sprite(BADGE, badge(puzzle.stack, large=True))
        canvas.sprite(GOAL, side_by_side(numerals("→"), numerals(puzzle.goal, colours.GOLD), gap=2))
        if puzzle.goal == puzzle.table.goal:  # or the sign would show a second goal
            canvas.sprite(OWN_FACE, sign(puzzle.table))
        if (puzzle.tried or with_rings) and puzzle.right <= TEN:
            canvas.sprite(GOAL.rows(5, 4.5), _still_to_go(puzzle))
        for card in puzzle.tried:
            canvas.sprite(places[card], card_back())

    left = [card for card in puzzle.hand if card not in puzzle.tried]
    return Choose(backdrop, [HeldCard.at(places[card], card, puzzle.table.unit) for card in left], sentence)


def announcing_scene(top_bar: Picture, puzzle: Puzzle) -> Scene:
    def backdrop(canvas: Canvas) -> None:
        _draw_table(canvas, top_bar, puzzle, puzzle.tried[-1], 1, pips=False)

    return Scene(backdrop, _("What is the stack now?"), first=badge(puzzle.stack))


def stack_won(top_bar: Picture, puzzle: Puzzle) -> Motion:
    sentence = puzzle.table.call_at(puzzle.goal)
    solved = numerals(puzzle.question.solved, colours.GOLD, small=puzzle.table.largest > LARGEST_FACT)
    picture = side_by_side(face(puzzle.right, puzzle.table.unit), solved, gap=4)
    if puzzle.table.goal == TEN:
        sentence, picture = f"{sentence} {_(tale_of(puzzle.stack).meeting_text)}", pair_making_ten(puzzle.stack)

    def frame(canvas: Canvas, progress: float) -> None:
        draw_felt(canvas, puzzle.table)
        top_bar(canvas)
        narrate(canvas, sentence, colours.GOLD)
        canvas.sprite(Box(0, 3, WIDTH, 10), picture)
        canvas.sprite(Box(0, 14, WIDTH, 8), side_by_side(icon("cheer"), icon("star"), icon("cheer"), gap=4))
        draw_confetti(canvas, progress)

    return Motion(frame, 2.0, sentence, matters=True)
