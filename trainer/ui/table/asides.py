"""What surrounds the other kinds of question that the day's game asks."""

from dataclasses import replace

from content.i18n import _
from content.sprites import sprite
from content.stories import Slot, StoryType
from lessons.questions import Question, Story, Triple
from trainer.practice.cards.asides import RIVAL
from trainer.practice.cards.deal import CHILD
from trainer.ui.lessons.scenes import card_scene
from trainer.ui.stage.scene import Scene
from trainer.ui.stories import StoryScene, story_strip
from trainer.ui.table.view import TableView, so_many_cards


def aside_scene(view: TableView, question: Question) -> Scene:
    if isinstance(question, Story):
        compares = question.type is StoryType.COMPARE_DIFFERENCE
        return _who_has_more(view, question) if compares else _face_down(view, question)
    if isinstance(question, Triple):
        stack, first, second = question.numbers
        words = _("Two cards fall on {stack}: {first} and {second}. What is the stack now?")
        prompt = words.format(stack=stack, first=first, second=second)
    else:
        prompt = _("Which card makes the two stacks the same?")
    return replace(card_scene(view.draw_bar, question), prompt=prompt)


def _face_down(view: TableView, story: Story) -> Scene:
    player = view.players[view.game.seat]
    words = _("The stack was {before}. {name} plays a card face down. Now the stack is {after}.")
    setting = words.format(before=story.equation.left, name=player.name, after=story.equation.result)
    strip = story_strip(
        story, player.face("-happy"), player.face(), sprite("tables/little-card"), story.template.pictured
    )
    return StoryScene(view.draw_bar, _("Which card is it?"), setting=setting, strip=strip)


def _who_has_more(view: TableView, story: Story) -> Scene:
    mine, theirs = view.game.scores[CHILD], view.game.scores[RIVAL]
    words = _("You have {mine}, and your rival has {theirs}.")
    prompt = _("How many more do you have?") if mine > theirs else _("How many more does your rival have?")
    faces = [view.players[seat].face() for seat in (CHILD, RIVAL)]
    pictured: tuple[Slot, Slot, Slot] = ("left", "result", "right") if mine > theirs else ("right", "result", "left")
    strip = story_strip(story, faces[0], faces[1], sprite("tables/little-card"), pictured)
    setting = words.format(mine=so_many_cards(mine), theirs=so_many_cards(theirs))
    return StoryScene(view.draw_bar, prompt, setting=setting, strip=strip)
