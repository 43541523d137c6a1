"""A story problem as a picture: who is in it, and its three numbers in the order in which they are told."""

from dataclasses import dataclass
from functools import lru_cache

from content.sprites import Colour, Sprite, sprite
from content.stories import Slot
from lessons.help import Asking
from lessons.questions import TEN, Story
from trainer.ui import colours
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import numerals, plaque, side_by_side
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Picture

TELLING, STRIP, ASKING = Box(1, 1, WIDTH - 2, 2), Box(0, 3, 66, 9), Box(1, 12, WIDTH - 2, 1)
ANSWER, UNDER_THE_BOX = Box(66, 4, 14, 8), Box(38, 8, 41, 5)
PANEL_WIDTH, FIGURE_WIDTH, HEIGHT = 11, 16, 18


@dataclass(frozen=True)
class StoryScene(Scene):
    """The story has the whole width, until help needs the left for its board."""

    strip: Sprite | None = None

    def draw(self, canvas: Canvas, asked: Asking, box: Sprite, line: str, hide: bool = False, shift: float = 0) -> None:
        if self.has_board(asked):
            super().draw(canvas, asked, box, line, hide, shift)
            return
        self.backdrop(canvas)
        canvas.upright(STRIP, ANSWER)
        canvas.spot(STRIP, "say-again")
        if self.strip:
            canvas.sprite(STRIP, self.strip)
        canvas.sprite(ANSWER.rows(0, 4.5).moved(shift), box)
        canvas.text(ANSWER.rows(5, 2), line, colours.MUTED)

    def narrate(self, canvas: Canvas, asked: Asking, sentence: str, colour: Colour) -> None:
        """The story is read before its question. With help, the tip has its place."""
        if not self.has_board(asked):
            canvas.sentence(TELLING, self.setting)
            canvas.sentence(ASKING, sentence, colours.GOLD if sentence == self.prompt else colour)
            return
        if asked.help or sentence != self.prompt:
            super().narrate(canvas, asked, sentence, colour)
        if not asked.help:
            canvas.sentence(UNDER_THE_BOX, f"{self.setting} {self.prompt}")


def story_scene(top_bar: Picture, story: Story) -> StoryScene:
    cast = story.cast
    picture = story_strip(story, sprite(cast.hero), sprite(cast.friend), sprite(cast.thing), story.template.pictured)
    return StoryScene(top_bar, story.prompt, first=sprite(cast.thing), setting=story.setting, strip=picture)


@lru_cache(maxsize=16)
def story_strip(story: Story, hero: Sprite, friend: Sprite, thing: Sprite, pictured: tuple[Slot, Slot, Slot]) -> Sprite:
    """Where something happens, the numbers are before, what came or went, and after. Otherwise each has an owner."""
    first, middle, last = pictured
    action, sign = story.type.action, sprite(f"diagrams/{story.type.action}")
    if action in ("join", "separate"):
        changing = _panel(story, middle, side_by_side(thing, sign), 17)
        parts = _panel(story, first, thing), changing, numerals("→", small=True), _panel(story, last, thing)
        return side_by_side(_figure(hero), *parts)
    hero_has_more = getattr(story.equation, first) > getattr(story.equation, last)
    between = _panel(story, middle, sign if hero_has_more else sign.mirrored())
    return side_by_side(
        _figure(hero), _panel(story, first, thing), between, _panel(story, last, thing), _figure(friend), gap=0
    )


def _figure(picture: Sprite) -> Sprite:
    return picture.cropped(0, 0, min(picture.width, FIGURE_WIDTH), min(picture.height, HEIGHT))


def _panel(story: Story, place: Slot, above: Sprite, width: int = PANEL_WIDTH) -> Sprite:
    unknown = story.equation.blank == place
    ink, paper = (colours.GOLD, colours.BADGE) if place == story.template.pictured[1] else (colours.FIRST, colours.BAR)
    # Large numerals of two digits fill their panels, and neighbours would read as one number.
    digits = numerals(getattr(story.equation, place), ink, small=story.largest > TEN)
    number = plaque(9, 7, colours.CREAM) if unknown else digits
    panel = plaque(width, HEIGHT - 1, paper)
    return panel.paste(above, (width - above.width) // 2, 1).paste(
        number, (width - number.width) // 2, 12 - number.height // 2
    )
