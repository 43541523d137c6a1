"""The short puzzles at the table: a frame at a glance, a face-down card, a rival's slip, and a win in two cards."""

from dataclasses import dataclass, replace
from functools import partial

from content.i18n import _
from content.limits import LARGEST_FACT
from content.rivals import line_of
from content.sprites import Sprite, sprite
from lessons.help import Asking
from lessons.questions import TEN, Dot, Sum
from lessons.strategies.explanation import said
from lessons.table_puzzles import PuzzleKind, TablePuzzle
from trainer.practice.sitting import Request
from trainer.practice.table_puzzles import TablePuzzles
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.cards import card_back
from trainer.ui.closing import closing, sums_praise
from trainer.ui.lessons.scenes import LEFT, frame_of
from trainer.ui.players import Mood, Player, own_pig
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, sit
from trainer.ui.stage.introductions import meet_signs
from trainer.ui.stage.keypad import key_name
from trainer.ui.stage.menus import GO_ON, LOWER_HALF, Item, tiles
from trainer.ui.stage.pictures import draw_confetti, icon, narrate, numerals, plaque, side_by_side, ten_frames
from trainer.ui.stage.question import answer, reveal
from trainer.ui.stage.scene import Scene, answer_box, equation
from trainer.ui.stage.steps import Beat, Choice, Choose, Motion, Picture, Script
from trainer.ui.table.faces import HeldCard, face
from trainer.ui.table.view import FACE, HAND, OWN_FACE, PARTS, STACK, badge, draw_felt, sign

BESIDE_THE_STACK = Box(37, 3, 43, 5.5)
MIDDLE = Box(0, 3, WIDTH, 13)
# Too short to count one by one.
GLANCE_SECONDS = 2.0


def play_puzzles(context: AppContext, request: Request) -> Script[MenuEntry]:
    opening = partial(TablePuzzles.open, context.services, request.children[0], request.topic, request.sums)
    sitting = yield from retrying(opening)
    puzzling = _Puzzling(context, sitting)
    if not (yield from sit(context, sitting, puzzling.play)):
        return MenuEntry.HOME
    prize = side_by_side(own_pig(sitting.host), icon("puzzles"), puzzling.rival.face("-happy"), gap=6)
    went_well = sums_praise(sitting.state.right, sitting.state.worked_out)
    return (yield from closing(prize, _("You solved every puzzle!"), went_well, again=None))


@dataclass(frozen=True, kw_only=True)
class _GlanceScene(Scene):
    """The cloth comes off for help."""

    uncovered: Picture

    def draw(self, canvas: Canvas, asked: Asking, box: Sprite, line: str, hide: bool = False, shift: float = 0) -> None:
        Scene.draw(
            replace(self, backdrop=self.uncovered) if asked.help else self, canvas, asked, box, line, hide, shift
        )


class _Puzzling:
    def __init__(self, context: AppContext, sitting: TablePuzzles) -> None:
        self._context, self._sitting = context, sitting
        self.rival = Player(_(sitting.character.title), character=sitting.character)
        self._done = sitting.done  # when the puzzle on the screen began

    def play(self) -> Script[None]:
        scripts = {
            PuzzleKind.GLANCE: self._glance,
            PuzzleKind.FACE_DOWN: self._face_down,
            PuzzleKind.CATCH: self._catch,
            PuzzleKind.TWO_CARDS: self._two_cards,
        }
        while not self._sitting.finished:
            self._done = self._sitting.done
            yield from scripts[self._sitting.puzzle.kind](self._sitting.puzzle)

    def _ground(self, puzzle: TablePuzzle, canvas: Canvas) -> None:
        draw_felt(canvas, puzzle.table)
        canvas.title(_("Puzzles"), self._done, self._sitting.state.length)

    def _table(self, puzzle: TablePuzzle, card: int | None, mood: Mood = "") -> Picture:
        """With this card on the stack, or else one that lies face down."""

        def draw(canvas: Canvas) -> None:
            self._ground(puzzle, canvas)
            canvas.sprite(FACE, self.rival.face(mood))
            canvas.text(FACE.rows(7), self.rival.name, bold=True)
            canvas.sprite(STACK, card_back() if card is None else face(card, puzzle.table.unit, pips=False))

        return draw

    def _says(self, lines: tuple[str, ...]) -> str:
        return _("“{words}”").format(words=line_of(lines, self._done))

    def _glance(self, puzzle: TablePuzzle) -> Script[None]:
        dots = [Dot.FIRST] * puzzle.move.left + [Dot.SECOND] * puzzle.move.right
        cloth = sprite("stations/props/cloth")

        def showing(box: Box, picture: Sprite, words: str = "") -> Picture:
            def draw(canvas: Canvas) -> None:
                self._ground(puzzle, canvas)
                canvas.sprite(box, picture)
                if words:
                    narrate(canvas, words)

            return draw

        if not self._sitting.asking:
            words = _("Ready? The cloth lifts for only a moment. See how many!")
            yield from Choose(showing(MIDDLE, cloth, words), [Choice(None, GO_ON, icon("look"), _("Look!"))], words)
            yield from Beat(
                showing(MIDDLE, side_by_side(*_frames(dots), gap=3), _("Look!")), GLANCE_SECONDS, matters=True
            )
            yield from retrying(self._sitting.go_on)
        uncovered = showing(LEFT, _frames(dots)[0] if len(dots) <= TEN else _small_frames(dots))
        scene = _GlanceScene(showing(LEFT, cloth), _("How many did you see?"), own_dots=True, uncovered=uncovered)
        asked = yield from answer(self._context, self._sitting, scene)
        yield from reveal(replace(scene, backdrop=uncovered), asked)

    def _face_down(self, puzzle: TablePuzzle) -> Script[None]:
        move = puzzle.move
        if not self._sitting.asking:
            yield from retrying(self._sitting.go_on)
        words = _("The stack was {before}, and now it is {after}. Which card lies face down?")
        scene = Scene(self._table(puzzle, None, "-happy"), words.format(before=move.left, after=move.result))
        if move.largest <= LARGEST_FACT:  # larger numbers leave no room for the badge
            scene = replace(scene, first=badge(move.left))
        asked = yield from answer(self._context, self._sitting, scene)
        yield from reveal(replace(scene, backdrop=self._table(puzzle, move.right)), asked)

    def _catch(self, puzzle: TablePuzzle) -> Script[None]:
        sitting, move, character = self._sitting, puzzle.move, self._sitting.character
        is_true, prompt = puzzle.announced == move.result, _("Let's check. What is the stack now?")
        if not sitting.asking:
            yield from meet_signs(sitting, move.line())
            agrees = yield from self._announcement(puzzle)
            yield from retrying(partial(sitting.judge, agrees))
            if agrees and is_true:
                words = _("Yes, that one was right!")
                yield from Beat(self._announced(puzzle, words, "-happy"), 1.6, words, matters=True)
                return
            prompt = _("Caught! What is the stack really?") if agrees == is_true else prompt
        scene = Scene(self._table(puzzle, move.right), prompt, first=badge(move.left))
        asked = yield from answer(self._context, sitting, scene)
        afterwards = self._table(puzzle, move.right, "-happy" if is_true else "-sad")
        then = "" if is_true else self._says(character.sorry_text)
        yield from reveal(replace(scene, backdrop=afterwards), asked, then)

    def _announced(self, puzzle: TablePuzzle, words: str, mood: Mood = "") -> Picture:
        move = puzzle.move
        claim = answer_box(str(puzzle.announced), colours.RIGHT if mood else colours.GOLD)

        def draw(canvas: Canvas) -> None:
            self._table(puzzle, move.right, mood)(canvas)
            canvas.upright(*PARTS[:2])
            canvas.sprite(BESIDE_THE_STACK, equation(move, claim, BESIDE_THE_STACK.width, badge(move.left)))
            narrate(canvas, words)

        return draw

    def _announcement(self, puzzle: TablePuzzle) -> Choose[bool | None]:
        """Enter alone is "I don't know", which leads to working it out."""
        move = puzzle.move
        claim = f"{move.left} {move.sign} {move.right} = {puzzle.announced}"
        words = _("{name} says: {claim}. Is that right?").format(name=self.rival.name, claim=claim)
        items: list[Item[bool | None]] = [
            Item(True, icon("yes"), _("Yes")),
            Item(False, icon("no"), _("No")),
            Item(None, icon("shrug"), key_name("dont-know")),
        ]
        return Choose(self._announced(puzzle, words), tiles(items, LOWER_HALF), words, highlighted=len(items) - 1)

    def _two_cards(self, puzzle: TablePuzzle) -> Script[None]:
        sitting = self._sitting
        if not sitting.asking:
            yield from meet_signs(sitting, puzzle.move.sign)
            first, second = puzzle.untried
            picked = yield from self._pick(puzzle, None, first)
            other = yield from self._pick(puzzle, picked, second if picked == first else first)
            yield from retrying(partial(sitting.play_two, picked, other))
            if not sitting.asking:
                words = _missed(puzzle, picked, other)
                yield from Beat(self._hand(puzzle, words, (picked, other)), 3.0, words, matters=True)
                return
        move = sitting.puzzle.move
        scene = Scene(self._table(puzzle, move.right), _("Good cards! What is the stack now?"), first=badge(move.left))
        yield from reveal(scene, (yield from answer(self._context, sitting, scene)))
        yield from self._won(puzzle, Sum(move.result, move.sign, puzzle.distance - move.right))

    def _hand(self, puzzle: TablePuzzle, words: str, played: tuple[int, ...]) -> Picture:
        """The stack's value, the cards played on it, and the goal. The hand's other cards are the step's choices."""
        table = puzzle.table
        cards = [numerals(f"{puzzle.move.sign}{puzzle.hand[place]}", colours.SECOND) for place in played]
        cards += [plaque(9, 11, colours.CREAM)] * (2 - len(played))
        way = side_by_side(badge(puzzle.move.left, large=True), *cards, gap=2)

        def draw(canvas: Canvas) -> None:
            self._ground(puzzle, canvas)
            canvas.upright(Box(0, 2, WIDTH, 8), PARTS[-1])
            canvas.sprite(Box(0, 2, 60, 8), way)
            canvas.sprite(OWN_FACE._replace(y=2.5), sign(table))
            canvas.sprite(OWN_FACE, self.rival.face())
            narrate(canvas, words)

        return draw

    def _pick(self, puzzle: TablePuzzle, picked: int | None, suggested: int) -> Choose[int]:
        words = (
            _("The stack is {stack}. Which two cards bring it to {goal}?")
            if picked is None
            else _("And which other card?")
        )
        words = words.format(stack=puzzle.move.left, goal=puzzle.table.goal)
        places = [place for place in range(len(puzzle.hand)) if place != picked]
        cards = [
            replace(HeldCard.at(HAND[place], puzzle.hand[place], puzzle.table.unit), value=place) for place in places
        ]
        return Choose(
            self._hand(puzzle, words, () if picked is None else (picked,)), cards, words, places.index(suggested)
        )

    def _won(self, puzzle: TablePuzzle, last: Sum) -> Motion:
        words = _(puzzle.table.call_text)
        solved = equation(last, answer_box(str(last.result), colours.RIGHT), BESIDE_THE_STACK.width, badge(last.left))

        def frame(canvas: Canvas, progress: float) -> None:
            self._table(puzzle, last.right, "-sad")(canvas)
            canvas.upright(*PARTS[:2])
            canvas.sprite(BESIDE_THE_STACK, solved)
            canvas.sprite(LOWER_HALF, side_by_side(icon("cheer"), icon("star"), icon("cheer"), gap=4))
            narrate(canvas, words, colours.GOLD)
            draw_confetti(canvas, progress)

        return Motion(frame, 2.0, said(last.spoken(solved=True), words), matters=True)


def _missed(puzzle: TablePuzzle, *places: int) -> str:
    first, second = (puzzle.hand[place] for place in places)
    if first + second > puzzle.distance:
        words = _("{first} and {second} make {total}. That goes too far! Try again.")
    else:
        words = _("{first} and {second} make {total}. Not far enough! Try again.")
    return words.format(first=first, second=second, total=first + second)


def _frames(dots: list[Dot]) -> list[Sprite]:
    counters = [sprite(f"help/{dot.name.lower()}-6") for dot in dots]
    return [frame_of(counters[start : start + TEN], colours.BAR) for start in range(0, len(dots), TEN)]


def _small_frames(dots: list[Dot]) -> Sprite:
    """One above the other, to fit beside a question."""
    upper, lower = ten_frames(dots[:TEN]), ten_frames(dots[TEN:])
    return Sprite.blank(upper.width, 2 * upper.height + 1).paste(upper, 0, 0).paste(lower, 0, upper.height + 1)
