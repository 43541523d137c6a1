"""The steps of a lesson in which nothing is asked: pages, explanations, and the picture that the child moves."""

from math import pi, sin

from content.i18n import _
from content.sprites import Sprite, sprite
from content.stations import Station, Story
from content.tales import Tale
from lessons.course import FROG, MERMAID, Fill, Topic
from lessons.questions import TEN
from lessons.station_course import question_of
from trainer.ui import colours
from trainer.ui.cards import card_face
from trainer.ui.lessons.scenes import frame_of, pair_making_ten, thing_for
from trainer.ui.lessons.toys import Moment, moments_of
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import icon, numerals, paste_into, plaque, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Picture, Step
from trainer.ui.table.view import badge

ILLUSTRATION = Box(0, 1, WIDTH, 16)
PAPER = Box(1, 17.5, 63, 5)
BUTTON = Box(66, 18, 12, 4)
MOVE_SECONDS = 0.6
ARC = 5  # pixels


def _draw_words(canvas: Canvas, words: str) -> None:
    canvas.panel(PAPER, colours.CREAM)
    canvas.text(Box(PAPER.x + 2, 18, PAPER.width - 4, 4), words, colours.INK, "left", bold=True)


def story_page(top_bar: Picture, picture: Sprite, words: str) -> Choose[None]:
    def draw(canvas: Canvas) -> None:
        top_bar(canvas)
        canvas.sprite(ILLUSTRATION, picture)
        _draw_words(canvas, words)

    return Choose(draw, [Choice(None, BUTTON, icon("next-small"))], words)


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
        return picture, _("Do you remember this story?") + f" {idea}".rstrip()
    if not story.plays:
        return story.stage.picture(), idea
    play = story.plays[: story.idea_play][-1]
    return laid_over(story.stage.picture(), moments_of(story, question_of(subject, play))[-1]), idea


def _about_pair(tale: Tale, topic: Topic) -> tuple[Sprite, str]:
    large, small = tale.cards
    match topic:
        case Topic.PAIR:
            first = small if large == TEN else large
            words = _("{first} and {second} make ten! That's why these two cards are a pair.")
            return pair_making_ten(first), words.format(first=first, second=TEN - first)
        case Topic.ZERO:
            picture = side_by_side(frame_of([thing_for(tale, 3, second=False)] * 3), numerals("3+0=3"), gap=5)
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


class Filling(Step[None]):
    """Each press, or tap on the frame, lays one more thing and counts it aloud."""

    def __init__(self, top_bar: Picture, tale: Tale, fill: Fill) -> None:
        self._top_bar, self.speech = top_bar, _(tale.fill_text)
        self._given = fill.given
        self._things = [thing_for(tale, fill.given, second=False)] * fill.given
        self._new = thing_for(tale, TEN - fill.given, second=True)
        self._button = plaque(10, 8, colours.CREAM, self._new)

    def draw(self, canvas: Canvas) -> None:
        self._top_bar(canvas)
        canvas.sprite(ILLUSTRATION.moved(down=0.5).rows(0, 15.5), frame_of(self._things), scale=2)
        _draw_words(canvas, self.highlight_speech() if self._full else self.speech)
        Choice(None, BUTTON, icon("next-small") if self._full else self._button).draw(canvas, highlighted=True)
        for box in (ILLUSTRATION, BUTTON):
            canvas.button(box, "enter")

    def press(self, key: str) -> Done[None] | None:
        if key == "enter" and self._full:
            return Done(None)
        if key in ("enter", "right") and not self._full:
            self._things.append(self._new)
        return None

    def highlight_speech(self) -> str:
        if self._full:
            return _("Ten! It's full.")
        return str(len(self._things)) if len(self._things) > self._given else ""

    @property
    def _full(self) -> bool:
        return len(self._things) == TEN


def laid_over(ground: Sprite, now: Moment, before: Moment | None = None, progress: float = 1) -> Sprite:
    """The pieces on their way from `before`. One that travels does so in an arc."""
    rows = [list(row) for row in ground.rows]
    lift = sin(pi * progress)
    for key, piece in now.pieces.items():
        was = before.pieces.get(key) if before else None
        start = was.at if was else piece.comes_from or piece.at
        x, y = (here + (there - here) * progress for here, there in zip(start, piece.at, strict=True))
        if piece.by_way_of:
            x, y = x + (piece.by_way_of[0] - x) * lift, y + (piece.by_way_of[1] - y) * lift
        elif start[0] != piece.at[0]:
            y -= ARC * lift
        picture = was.picture if was and progress < 0.5 else piece.picture
        paste_into(rows, picture, round(x), round(y))
    return Sprite(tuple(map(tuple, rows)))


class Acting(Step[None]):
    """Each tap, Enter or right arrow makes one move, and the left arrow takes it back."""

    def __init__(self, top_bar: Picture, story: Story, moments: list[Moment], words: str) -> None:
        self._top_bar, self._ground, self._moments = top_bar, story.stage.picture(), moments
        self._button = plaque(12, 8, colours.CREAM, sprite(story.emblem))
        self._words = self.speech = words
        self._made = self._before = 0

    @property
    def _done(self) -> bool:
        return self._made == len(self._moments) - 1

    def draw(self, canvas: Canvas) -> None:
        self._top_bar(canvas)
        now, before = self._moments[self._made], self._moments[self._before]
        canvas.sprite(ILLUSTRATION, laid_over(self._ground, now, before, self.progress))
        _draw_words(canvas, self._words)
        moves = len(self._moments) - 1
        canvas.text(
            Box(PAPER.x + 2, 21, PAPER.width - 4, 1), ("●" * self._made).ljust(moves, "○"), colours.BADGE, "right"
        )
        Choice(None, BUTTON, icon("next-small") if self._done else self._button).draw(canvas, highlighted=True)
        for box in (ILLUSTRATION, BUTTON):
            canvas.button(box, "enter")

    def press(self, key: str) -> Done[None] | None:
        if key == "enter" and self._done:
            return Done(None)
        if key in ("enter", "right", "down") and not self._done:
            self._before, self._made = self._made, self._made + 1
            self.renew(self._moments[self._made].words, MOVE_SECONDS)
        elif key in ("left", "up") and self._made:
            self._before, self._made = self._made, self._made - 1
            self.renew(self._words, MOVE_SECONDS)
        return None
