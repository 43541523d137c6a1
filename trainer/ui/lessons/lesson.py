"""A lesson of any kind, from its first page to its closing screen."""

from dataclasses import replace
from functools import partial

from content.i18n import _, ngettext
from content.sprites import Sprite, sprite
from content.stations import Station
from content.tales import Tale, tales
from lessons.course import Act, Bridge, Fill, Listen, Phase, Puzzle, Read, Solve
from lessons.strategies import explain
from trainer.practice.key_steps import record
from trainer.practice.lesson import Lesson, album_of
from trainer.practice.plan import next_lesson
from trainer.practice.sitting import Request
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.closing import closing
from trainer.ui.lessons import puzzles, scenes, telling
from trainer.ui.lessons.acting import act_out
from trainer.ui.lessons.album import cards_go_in
from trainer.ui.lessons.scenes import pair_in_words, written_pair
from trainer.ui.lessons.walk import walk
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, sit
from trainer.ui.stage.pictures import draw_progress, icon, numerals, plaque, side_by_side
from trainer.ui.stage.question import answer, answer_and_reveal, reveal
from trainer.ui.stage.scene import Scene
from trainer.ui.stage.steps import Picture, Script

# The parts that the top bar counts. One that a child is spared is passed over.
MILESTONES = (Phase.STORY, Phase.ACTING, Phase.FORMS, Phase.PUZZLES, Phase.CHECK)


def play_lesson(context: AppContext, request: Request) -> Script[MenuEntry]:
    learner_id, services = request.children[0], context.services
    chosen = request.topic or (yield from retrying(lambda: next_lesson(services.learner(learner_id), services.now())))
    lesson = yield from retrying(partial(Lesson.open, services, learner_id, chosen, request.again))
    if not (yield from sit(context, lesson, partial(_play, context, lesson))):
        return MenuEntry.HOME
    subject = lesson.subject
    if not lesson.passed:
        prize = side_by_side(icon("guide"), icon("star"), gap=6)
        headline = _("You stayed to the very end!")
        went_well = _("It was a tricky one. Next time we'll use more pictures.")
    elif isinstance(subject, Tale):
        prize, headline, went_well = yield from _cards_won(context, lesson, subject)
    else:
        prize, headline, went_well = _station_done(subject)
    return (yield from closing(prize, headline, went_well, again=None))


def _play(context: AppContext, lesson: Lesson) -> Script[None]:
    while not lesson.finished:
        reached = list(Phase)[: list(Phase).index(lesson.place.part) + 1]
        done = sum(part in MILESTONES for part in reached)
        top_bar = partial(draw_progress, title=_(lesson.subject.title), done=done, total=len(MILESTONES))
        yield from _task(context, lesson, top_bar)


def _task(context: AppContext, lesson: Lesson, top_bar: Picture) -> Script[None]:
    match task := lesson.task, subject := lesson.subject:
        case Read(page), _:
            yield from telling.story_page(top_bar, lesson.pages[page].picture(), _(lesson.pages[page].text))
            yield from retrying(lesson.go_on)
        case Listen(topic), _:
            yield from telling.story_page(top_bar, *telling.explanation(subject, topic))
            yield from retrying(lesson.go_on)
        case (Fill() | Act()) as acted, _:
            yield from act_out(context, lesson, top_bar, acted)
        case Solve() as solve, _:
            yield from _solve(context, lesson, top_bar, solve)
        case Bridge() as bridge, _:
            scene, split = (scenes.bridge_scene(top_bar, each) for each in (bridge, replace(bridge, splitting=False)))
            asked = yield from answer(context, lesson, scene)
            yield from reveal(replace(scene, backdrop=split.backdrop), asked)
        case Puzzle() as puzzle, _ if not lesson.asking:
            card = yield from puzzles.pick_card(top_bar, puzzle, lesson.needs_things_to_count)
            yield from retrying(partial(lesson.try_card, puzzle, card))
        case Puzzle() as puzzle, _:
            scene = puzzles.announcing_scene(top_bar, puzzle)
            asked = yield from answer(context, lesson, scene)
            yield from puzzles.stack_won(top_bar, puzzle) if puzzle.solved and puzzle.wins else reveal(scene, asked)
        case _:
            raise ValueError(f"{task} has no place in the lesson {subject.id}")


def _question(context: AppContext, lesson: Lesson, scene: Scene) -> Script[None]:
    yield from answer_and_reveal(context, lesson, replace(scene, hints=lesson.gives_hints))


def _solve(context: AppContext, lesson: Lesson, top_bar: Picture, solve: Solve) -> Script[None]:
    """A child who has the lesson again walks through each sum's picture before answering."""
    scene, asked = scenes.solving_scene(top_bar, lesson.subject, solve), lesson.asking
    if lesson.state.fit.again and asked and asked.strategy and not asked.help and (worked := asked.question.sum):
        yield from walk(top_bar, explain(worked, asked.strategy), scene.things, partial(record, lesson, asked))
    yield from _question(context, lesson, scene)


def _cards_won(context: AppContext, lesson: Lesson, tale: Tale) -> Script[tuple[Sprite, str, str]]:
    album = yield from retrying(lambda: album_of(lesson.host, context.services.now()))
    yield from cards_go_in(album, tale)
    first, second = (sprite(f"cards/{card}") for card in tale.cards)
    pair = side_by_side(first, numerals(written_pair(tale).replace(" ", ""), colours.GOLD), second, gap=3)
    count = len(album.finished)
    went_well = ngettext("You have {count} pair in your album!", "You have {count} pairs in your album!", count)
    if count == len(tales()):
        went_well = _("You have every pair that makes ten!")
    return pair, pair_in_words(*tale.cards), went_well.format(count=count)


def _station_done(station: Station) -> tuple[Sprite, str, str]:
    story = station.lesson
    stop = plaque(13, 10, colours.CREAM, sprite(story.emblem))
    stop = Sprite.blank(16, 14).paste(stop, 0, 4).paste(sprite("stations/map/flag"), 11, 0)
    prize = side_by_side(Sprite(sprite(story.hero).rows[:18]), stop, icon("trophy"), gap=6)
    return prize, _(story.idea_text or station.title), _("Your flag flies here on the map!")
