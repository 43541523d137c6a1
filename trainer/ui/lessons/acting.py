"""Acting a sum out: the child decides each key step, sees what it leads to, and then answers the sum."""

from dataclasses import dataclass, replace
from functools import partial

from content.i18n import _
from content.sprites import Sprite, sprite
from content.stations import LessonStory
from content.tales import PlacedPicture, Scenery, Tale
from lessons.course import Act, Aid, Fill, Solve
from lessons.help import Asking, Help
from lessons.questions import MINUS, PLUS, TEN
from lessons.station_course import question_of
from lessons.strategies.explanation import said
from trainer.practice.lesson import Lesson
from trainer.ui import colours
from trainer.ui.lessons import scenes
from trainer.ui.lessons.deciding import Deciding
from trainer.ui.lessons.telling import ILLUSTRATION, Moving, StoryPage, illustrated
from trainer.ui.lessons.toys import Play, play_of
from trainer.ui.lessons.toys.layout import BAND, Snapshot
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.introductions import meet_signs
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.question import answer, reveal
from trainer.ui.stage.scene import Scene, equation
from trainer.ui.stage.steps import Picture, Script

MOVE_SECONDS = 1.4
UNDER_THE_QUESTION = Box(0, 7, WIDTH, 6.5)


def act_out(context: AppContext, lesson: Lesson, top_bar: Picture, task: Act | Fill) -> Script[None]:
    story, opening, prompt = _told(lesson, task)
    play = play_of(story, task.question)
    if not lesson.asking:
        if task.question.is_arithmetic:
            signs = PLUS + MINUS if any(min(turn.step.options) < 0 for turn in play.turns) else ""
            yield from meet_signs(lesson, said(task.question.line(), signs, *(turn.written for turn in play.turns)))
        yield from _decide(lesson, top_bar, story.stage.picture(), play, task, opening)
        return
    plain = scenes.solving_scene(top_bar, lesson.subject, Solve(task.question, Aid.THINGS))
    scene = ActedScene(
        plain.backdrop,
        prompt,
        own_dots=True,
        tip=play.tip,
        things=plain.things,
        ground=sprite(story.stage.backdrop),
        moment=play.asking,
    )
    asked = yield from answer(context, lesson, scene)
    yield from reveal(replace(scene, moment=play.solved), asked)


def _told(lesson: Lesson, task: Act | Fill) -> tuple[LessonStory, str, str]:
    """The story, the words that set the scene, and those that ask the sum."""
    subject, question = lesson.subject, task.question
    if isinstance(subject, Tale):
        return _story_of(subject, TEN - question.expected), _(subject.fill_text), _(subject.count_text)
    for episode in subject.lesson.plays:
        if question_of(subject, episode) == question:
            prompt = _(episode.ask_text) if episode.ask_text else question.prompt
            return subject.lesson, said(_(episode.text), question.setting), prompt
    return subject.lesson, said(question.setting, question.spoken(), _("Let's act it out!")), question.prompt


def _story_of(tale: Tale, given: int) -> LessonStory:
    """A tale's ten-frame stands between its two cards' characters."""
    first, second = (PlacedPicture(f"cards/{card}", x, 3) for card, x in zip(tale.cards, (3, 61), strict=True))
    things = scenes.thing_for(tale, given, second=False), scenes.thing_for(tale, TEN - given, second=True)
    return LessonStory(
        kind="fill", things=things, stage=Scenery(backdrop=tale.pages[0].backdrop, scene=(first, second))
    )


def _decide(
    lesson: Lesson, top_bar: Picture, ground: Sprite, play: Play, task: Act | Fill, opening: str
) -> Script[None]:
    """From any key step to the last. Each moment moves on from the one that was seen before it."""
    seen: Snapshot | None = None

    def moving_to(moment: Snapshot) -> Moving:
        nonlocal seen
        before, seen = seen, moment
        return illustrated(top_bar, partial(moment.laid_over, ground, before))

    def show(moment: Snapshot, button: str = "next-small") -> StoryPage:
        return StoryPage(moving_to(moment), moment.words, icon(button), MOVE_SECONDS)

    tried = task.tried
    if not (task.decided or tried):
        first, *others = play.moments[0]
        for moment in (first._replace(words=opening), *others):
            yield from show(moment)
    for turn, afterwards in list(zip(play.turns, play.moments[1:], strict=True))[task.decided :]:
        given = None
        while given != turn.step.expected:
            words, spots = turn.hint if tried else turn.before.words, _numbered(turn.before, ILLUSTRATION.y)
            picture = moving_to(turn.before)
            given = yield from Deciding(picture, turn.step, words, turn.written, tried, turn.label, spots)
            yield from retrying(partial(lesson.decide, given))
            tried = (*tried, given)
            if given is not None:
                yield from show(turn.outcome(given), "next-small" if given == turn.step.expected else "again-small")
        tried = ()
        for moment in afterwards:
            yield from show(moment)


def _numbered(moment: Snapshot, top: float) -> dict[int, Box]:
    """Where the pieces that stand for numbers lie, in a picture whose first row is at `top`."""
    return {
        number: Box(x, top + y / 2, picture.width + 1, picture.height / 2)
        for picture, (x, y), *_ways, number in moment.pieces.values()
        if number is not None
    }


def _around_the_pieces(moment: Snapshot) -> Box:
    """As much of the band under a question as holds all that is to be counted."""
    lying = [
        (x, x + picture.width) for picture, (x, y), *_rest in moment.pieces.values() if y + picture.height > BAND.start
    ]
    left, right = (
        max(0, min([20, *(x - 2 for x, _right in lying)])),
        min(WIDTH, max([60, *(x + 2 for _left, x in lying)])),
    )
    return UNDER_THE_QUESTION._replace(x=left, width=right - left)


@dataclass(frozen=True, kw_only=True)
class ActedScene(Scene):
    """What the child has just moved stays where it lies under the question, until the worked steps begin."""

    ground: Sprite
    moment: Snapshot

    def draw(self, canvas: Canvas, asked: Asking, box: Sprite, line: str, hide: bool = False, shift: float = 0) -> None:
        if asked.help >= Help.WORKED:
            super().draw(canvas, asked, box, line, hide, shift)
            return
        self.backdrop(canvas)
        canvas.upright(_around_the_pieces(self.moment), Box(18, 2, 44, 4.5), Box(62, 4, 18, 1))
        canvas.fill(Box(0, 2, WIDTH, 11), colours.FELT)
        band = self.moment.laid_over(self.ground).cropped(0, BAND.start, WIDTH, len(BAND))
        canvas.sprite(UNDER_THE_QUESTION, band)
        canvas.spot(UNDER_THE_QUESTION, "say-again")
        for number, spot in _numbered(self.moment, UNDER_THE_QUESTION.y - BAND.start / 2).items():
            canvas.spot(spot, f"number-{number}")
        canvas.sprite(Box(18 + shift, 2, 44, 4.5), equation(asked.question, box, 44))
        canvas.text(Box(62, 4, 18, 1), line, colours.MUTED)
