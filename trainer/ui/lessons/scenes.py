"""What surrounds each kind of question in a lesson, the memory game and a round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from content.i18n import _
from content.sprites import Sprite, sprite
from content.stations import LessonStory, Station
from content.tales import Tale
from lessons.course import Aid, Bridge, Solve
from lessons.questions import MINUS, PLUS, TEN, Blank, Count, Question, RuleTurn, Story, Sum, Triple
from lessons.strategies import explain
from lessons.strategies.explanation import Dot
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, card_back, card_face
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.figures import MovingFigure, Things, figure_picture
from trainer.ui.stage.pictures import numerals, plaque, side_by_side, ten_frames
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Picture
from trainer.ui.stories import story_scene

# Beside a question.
LEFT_WIDTH = 36
LEFT = Box(0, 2, LEFT_WIDTH, 11)
UNDER_THE_SUM = Box(37, 8, 43, 4.5)
PLACE = 7  # pixels from one thing to the next


def thing_for(tale: Tale, number: int, second: bool) -> str:
    """The picture that stands for a card's number. Where both cards are alike, `second` picks the other picture."""
    large, small = tale.cards
    return tale.things[second if large == small else number == small]


def frame_of(things: Sequence[Sprite], cells: str = colours.CREAM) -> Sprite:
    frame = plaque(5 * PLACE + 1, 2 * PLACE + 1, colours.BUTTON)
    for place in range(TEN):
        tile = Sprite.blank(PLACE - 1, PLACE - 1, cells)
        tile = tile.paste(things[place], 0, 0) if place < len(things) else tile
        frame = frame.paste(tile, 1 + place % 5 * PLACE, 1 + place // 5 * PLACE)
    return frame


def _things_for(tale: Tale, question: Sum) -> Things:
    first = question.result if question.sign == MINUS else question.left
    return sprite(thing_for(tale, first, second=False)), sprite(thing_for(tale, question.right, second=True))


@lru_cache
def cards_for(question: Question) -> Sprite:
    """A question as it would lie on the table, with nothing to count. A card that is asked for lies face down.

    A kind that is not played with cards shows the figure of its tip.
    """
    if isinstance(question, RuleTurn):
        return _two_cards(_card(question.value_before), card_face(question.card, pips=False), shift=8)
    if isinstance(question, Triple):
        first, second, third = map(_corner_card, question.numbers)
        return _two_cards(first, _two_cards(second, third, shift=9), shift=9)
    if not isinstance(question, Sum):
        explanation = question.explanation()
        return figure_picture(MovingFigure(explanation)) if explanation else card_back()
    if question.sign == MINUS:
        return _taken_from_stack(question)
    left = card_back() if question.blank is Blank.LEFT else _card(question.left)
    return _two_cards(left, card_back() if question.blank is Blank.RIGHT else _card(question.right))


def _card(number: int) -> Sprite:
    if number > TEN:
        return _stack(number)
    # A zero that is added is not the frog, who would wipe the stack.
    zero = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM, numerals(0, colours.INK))
    return card_face(number, pips=False) if number else zero


def _corner_card(number: int) -> Sprite:
    """Its number can be read with most of it covered."""
    paper = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.CREAM)
    return _card(number) if 0 < number <= TEN else paper.paste(numerals(number, colours.INK, small=True), 1, 1)


def _stack(value: int | None) -> Sprite:
    digits = None if value is None else numerals(value, colours.FIRST)
    whole = plaque(CARD_WIDTH, CARD_ROWS * 2, colours.EDGE).paste(plaque(CARD_WIDTH, 18, colours.CREAM), 0, 0)
    return whole.paste(plaque(CARD_WIDTH - 2, 16, colours.BADGE, digits), 1, 1)


def _taken_from_stack(question: Sum) -> Sprite:
    """One stack, and a balloon that carries some of it off. Two cards side by side would say "add"."""
    whole = Sprite.blank(LEFT_WIDTH, 22).paste(_stack(None if question.blank is Blank.LEFT else question.left), 1, 2)
    balloon = sprite("tales/marks/balloon")
    if question.blank is not Blank.RIGHT:
        digits = numerals(f"{MINUS}{question.right}", colours.INK, small=True)
        balloon = balloon.paste(digits, balloon.width - 8 - (digits.width + 1) // 2, 4)
    return whole.paste(balloon, LEFT_WIDTH - balloon.width, 0)


@lru_cache
def vignette(story: LessonStory) -> Sprite:
    """The story's hero in its scenery."""
    scenery, hero = sprite(story.stage.backdrop), sprite(story.hero)
    window = Sprite(tuple(row[23:57] for row in scenery.rows[8:28]))
    framed = plaque(LEFT_WIDTH, 22, colours.CREAM, window)
    return framed.paste(hero, (LEFT_WIDTH - hero.width) // 2, max(1, 20 - hero.height))


@lru_cache
def pair_making_ten(first: int) -> Sprite:
    plus, ten = numerals("+"), side_by_side(numerals("="), numerals(TEN, colours.GOLD), gap=3)
    return side_by_side(card_face(first), plus, card_face(TEN - first), ten, gap=3)


def written_pair(tale: Tale) -> str:
    return Sum(tale.cards[0], PLUS, tale.cards[1]).solved


def pair_in_words(first: int, second: int) -> str:
    return _("{first} and {second} make ten!").format(first=first, second=second)


def _two_cards(left: Sprite, right: Sprite, shift: int = CARD_WIDTH) -> Sprite:
    """The second lies over the first, `shift` pixels to the right."""
    both = Sprite.blank(right.width + shift, CARD_ROWS * 2).paste(left, 0, 0)
    return both.paste(plaque(CARD_WIDTH, CARD_ROWS * 2, colours.FELT), shift - 1, 0).paste(right, shift, 0)


def beside(top_bar: Picture, picture: Sprite) -> Picture:
    def draw(canvas: Canvas) -> None:
        top_bar(canvas)
        canvas.sprite(LEFT, picture)

    return draw


def card_scene(top_bar: Picture, question: Question) -> Scene:
    if isinstance(question, Story):
        return story_scene(top_bar, question)
    return Scene(beside(top_bar, cards_for(question)), question.prompt)


def solving_scene(top_bar: Picture, subject: Tale | Station, task: Solve) -> Scene:
    """The story's own things come with the first sums, and with help for a sum that had no picture."""
    question = task.question
    if isinstance(question, Count):
        story = subject.lesson if isinstance(subject, Station) else LessonStory()
        return Scene(beside(top_bar, _to_count(story, question.expected, task.picture)), question.prompt, own_dots=True)
    scene = card_scene(top_bar, question)
    if task.earlier or not isinstance(question, Sum):
        return scene
    if isinstance(subject, Station):
        scene = replace(scene, backdrop=beside(top_bar, vignette(subject.lesson)))
        first, second = map(sprite, subject.lesson.things)
        return scene if task.picture is Aid.DOTS else replace(scene, things=(first, second))
    if task.picture is Aid.DOTS:
        return scene
    scene = replace(scene, things=_things_for(subject, question))
    if question.largest == TEN and question.right in subject.cards and subject.tip_text:
        return replace(scene, tip=f"{_(subject.tip_text)} {explain(question).tip}")
    return scene


def _to_count(story: LessonStory, number: int, aid: Aid) -> Sprite:
    """Counting cannot do without a picture, so it is the frame that fades."""
    thing = sprite(story.things[0])
    if aid is Aid.DOTS:
        return frame_of([sprite("help/second-6")] * number)
    ground = sprite(story.tray) if aid is Aid.THINGS else plaque(LEFT_WIDTH, 15, colours.CREAM)
    for place in range(number):
        ground = ground.paste(thing, 1 + place % 5 * PLACE, 1 + place // 5 * PLACE)
    return ground


def bridge_scene(top_bar: Picture, bridge: Bridge) -> Scene:
    """While a number is being split, the picture holds that number and no more."""
    if bridge.splitting:
        dots = [sprite("help/second-4")] * bridge.to_ten + [sprite("help/wanted-4")] * bridge.rest
        row = side_by_side(*dots)
        picture = plaque(row.width + 4, 8, colours.BAR, row)
        prompt = _("{start} needs {to_ten} to make ten. Split {number} into {to_ten} and how many more?")
        tip = _("The dots and the rings make {number}. Count the rings.")
    else:
        picture = ten_frames([Dot.FIRST] * bridge.start + [Dot.SECOND] * bridge.number)
        prompt = _("So {start} + {number} is {start} + {to_ten} + {rest}. Ten, and {rest} more!")
        tip = _("{start} and {to_ten} fill the ten. Now add {rest} more.")
    left = beside(top_bar, _split(bridge))

    def backdrop(canvas: Canvas) -> None:
        left(canvas)
        canvas.sprite(UNDER_THE_SUM, picture)

    numbers = {"start": bridge.start, "number": bridge.number, "to_ten": bridge.to_ten, "rest": bridge.rest}
    # The part that fills the ten keeps its colour wherever it stands.
    first = numerals(bridge.to_ten, colours.SECOND) if bridge.splitting else None
    return Scene(backdrop, prompt.format(**numbers), first=first, own_dots=True, tip=tip.format(**numbers))


def _split(bridge: Bridge) -> Sprite:
    """`7 + 5` above `7 + 3 + 2`, with a fork under the 5 and the pair on one plate."""
    rest = plaque(6, 9, colours.CREAM) if bridge.splitting else numerals(bridge.rest, colours.SECOND)
    start, plus = numerals(bridge.start, colours.FIRST), numerals("+", small=True)
    whole = plaque(36, 22, colours.BAR)
    for picture, middle, level in (
        (start, 6, 4),
        (plus, 15, 4),
        (numerals(bridge.number, colours.SECOND), 24, 4),
        (sprite("tales/marks/fork"), 24, 10),
        (plaque(21, 9, colours.BADGE), 12, 16),
        (start, 6, 16),
        (plus, 12, 16),
        (numerals(bridge.to_ten, colours.SECOND), 18, 16),
        (plus, 25, 16),
        (rest, 31, 16),
    ):
        whole = whole.paste(picture, middle - picture.width // 2, level - picture.height // 2)
    return whole
