"""The steps of a lesson in which nothing is asked: pages and explanations."""

from collections.abc import Callable

from content.i18n import _
from content.sprites import Sprite, sprite
from content.stations import Station
from content.tales import Tale
from lessons.course import FROG, MERMAID, Topic
from lessons.questions import TEN
from lessons.station_course import question_of
from lessons.strategies.explanation import said
from trainer.ui import colours
from trainer.ui.cards import card_face
from trainer.ui.lessons.scenes import frame_of, pair_making_ten, thing_for
from trainer.ui.lessons.toys import play_of
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import icon, numerals, plaque, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Picture
from trainer.ui.table.view import badge

ILLUSTRATION = Box(0, 1, WIDTH, 16)
PAPER = Box(1, 17.5, 63, 5)
BUTTON = Box(66, 18, 12, 4)
# Draws the rows above the words, as far along as a progress from 0 to 1 says.
Moving = Callable[[Canvas, float], None]


class StoryPage(Choose[None]):
    """A picture that may move for `seconds`, with words under it. A tap on either says them again."""

    def __init__(self, picture: Moving, words: str, button: Sprite, seconds: float = 0) -> None:
        def draw(canvas: Canvas) -> None:
            picture(canvas, self.progress)
            canvas.sentence(PAPER, words, colours.INK, colours.CREAM, "left")
            canvas.spot(ILLUSTRATION, "say-again")

        super().__init__(draw, [Choice(None, BUTTON, button)], words)
        self.motion = seconds


def illustrated(top_bar: Picture, picture: Callable[[float], Sprite]) -> Moving:
    def draw(canvas: Canvas, progress: float) -> None:
        top_bar(canvas)
        canvas.sprite(ILLUSTRATION, picture(progress))

    return draw


def story_page(top_bar: Picture, picture: Sprite, words: str) -> StoryPage:
    return StoryPage(illustrated(top_bar, lambda _progress: picture), words, icon("next-small"))


def explanation(subject: Tale | Station, topic: Topic) -> tuple[Sprite, str]:
    if topic is Topic.CHECK:
        return _cheered(icon("trophy")), _("Now try all by yourself, with no hints. You can do it!")
    if topic is Topic.ONCE_MORE:
        return _cheered(icon("guide")), _("That was a tricky one. Let's look at it together once more.")
    if isinstance(subject, Tale):
        return _about_pair(subject, topic)
    story = subject.lesson
    idea = story.idea_text and _(story.idea_text)
    if topic is Topic.REMEMBER:
        picture = (story.pages[-1] if story.pages else story.stage).picture()
        return picture, said(_("Do you remember this story?"), idea)
    if not story.plays:
        return story.stage.picture(), idea
    play = story.plays[: story.idea_play][-1]
    return play_of(story, question_of(subject, play)).solved.laid_over(story.stage.picture()), idea


def _about_pair(tale: Tale, topic: Topic) -> tuple[Sprite, str]:
    large, small = tale.cards
    match topic:
        case Topic.PAIR:
            first = small if large == TEN else large
            words = _("{first} and {second} make ten! That's why these two cards are a pair.")
            return pair_making_ten(first), words.format(first=first, second=TEN - first)
        case Topic.ZERO:
            picture = side_by_side(frame_of([sprite(thing_for(tale, 3, second=False))] * 3), numerals("3+0=3"), gap=5)
            return picture, _("Zero means nothing at all. Add zero, and the number stays the same.")
        case Topic.FROG:
            before, after = badge(3, large=True), badge(0, large=True)
            words = _("But the frog has a trick: he turns the whole stack to zero. That is a game rule, not a sum!")
            return side_by_side(before, card_face(FROG), numerals("→"), after, gap=4), words
        case Topic.MERMAID:
            words = _("The mermaid has a trick. She can add five, or she can swim off with five and take them away!")
            return side_by_side(card_face(MERMAID), icon("add"), icon("subtract"), gap=7), words
        case Topic.BRIDGE:
            words = _("Your pair is a bridge over ten! To add a bigger number, fill the ten first, then add the rest.")
            return _bridge(large), words
    return tale.pages[0].picture(), _("Do you remember this tale? Let's play with its numbers again!")


def _cheered(picture: Sprite) -> Sprite:
    return side_by_side(icon("star"), picture, icon("star"), gap=6)


def _bridge(card: int) -> Sprite:
    """The tale's character crossing a bridge marked 10."""
    scene = sprite("tales/backdrops/meadow").paste(sprite("tales/outdoors/river"), 0, 25)
    scene = scene.paste(sprite(f"cards/{card}"), 32, 3).paste(sprite("tales/outdoors/bridge"), 8, 16)
    return scene.paste(plaque(15, 9, colours.BADGE, numerals(TEN, colours.GOLD)), 32, 18)
