"""The kind of lesson that teaches a station, and the choice of sums that fits any lesson to a child."""

from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import ClassVar

from content.errors import Refusal
from content.i18n import N_, _
from content.stations import PAIRS_OF_TEN, Episode, Station, stations
from content.tables import tables
from content.tales import Tale
from lessons.course import Act, Aid, Course, Fit, LessonTask, Listen, Phase, Place, Puzzle, Read, Solve, Topic
from lessons.curriculum import Standing
from lessons.questions import MINUS, PLUS, TEN, Count, Question, Story, Sum, read_logged
from lessons.skills import plain_sum, questions_of, sums_of

OWN, EARLIER, EASIER = 6, 4, 8  # sums of each sort that a lesson has in hand
ACTS = 3
# A lesson whose own sums a child is less likely than this to get right is a gentle one from the start.
HARD = 0.7
# Of the sums that a child is this likely to get right, the latest serve as easy ones, and not 1 + 1.
SURE = 0.9
# The model's guess counts once it has seen this many of the child's answers.
ENOUGH_ANSWERS = 8
# A lesson about forms of sum or types of story has so many of them, with numbers that give about this chance.
FAMILIES, SUITABLE = 3, 0.85


def sample_question(station: Station) -> Question | None:
    """One that shows what the station is about: its lesson's first, or else its first sum without a zero."""
    if plays := station.lesson.plays:
        return question_of(station, plays[0])
    return next((each for each in sums_of(station) if 0 not in each.shown), None)


def question_of(station: Station, episode: Episode) -> Question:
    if episode.sum.isdigit():
        return _count(station, int(episode.sum))
    question = read_logged(f"{episode.sum} ({episode.story})" if episode.story else episode.sum, 0)
    if not (question and question.can_be_asked):
        words = _("In the lesson of the station {station}, “{sum}” is no question that can be asked.")
        raise Refusal(words.format(station=station.id, sum=episode.sum))
    return _in_its_cast(station, question)


def _in_its_cast(station: Station, question: Question) -> Question:
    return replace(question, cast_id=station.lesson.cast) if isinstance(question, Story) else question


def _count(station: Station, number: int) -> Count:
    return Count(station.lesson.things_text or N_("things"), number)


def _has_zero(question: Sum) -> bool:
    return 0 in (question.left, question.right, question.result)


def fitted(lesson: Tale | Station, standing: Standing, again: bool, review: bool, random: Random) -> Fit:
    station = stations()[PAIRS_OF_TEN] if isinstance(lesson, Tale) else lesson
    model, now = standing.model, standing.now
    before = [
        question
        for each in stations().values()
        if each.order < station.order
        for question in sums_of(each)
        if question.largest <= standing.limit and not _has_zero(question)
    ]
    if not before:  # the first station has no earlier sums, so its own easiest stand in
        before = [each for each in sums_of(station) if not _has_zero(each)][:EASIER]
    likeliest = sorted(dict.fromkeys(reversed(before)), key=lambda each: -min(SURE, model.chance(each, now)))
    easier: list[Question] = [*likeliest[: 2 * EASIER]] or [_count(station, number) for number in (2, 3, 4)]
    # What was learnt last needs the practice most, as long as it is within reach.
    within_reach = [each for each in before if model.chance(each, now) >= HARD][-3 * EARLIER :] or easier
    own = _own_sums(station, standing, random)
    chances = [model.chance(each, now) for each in own if each.is_arithmetic]
    return Fit(
        again=again,
        review=review,
        gentle=again or (model.turns >= ENOUGH_ANSWERS and bool(chances) and fmean(chances) < HARD),
        over_ten=standing.limit > TEN,
        own=() if isinstance(lesson, Tale) else tuple(own),
        earlier=tuple(random.sample(within_reach, min(EARLIER, len(within_reach)))),
        easier=tuple(random.sample(easier, min(EASIER, len(easier)))),
    )


def _own_sums(station: Station, standing: Standing, random: Random) -> list[Question]:
    """Those not yet known come first, with both signs where the station has both, and at most one zero."""
    every = [each for each in sums_of(station) if each.largest <= standing.largest]
    if station.families and not sums_of(station):
        return _of_its_families(station, standing, random)
    if not sums_of(station):
        numbers = (4, 2, 5, 6, 8, 10, 9) if standing.largest >= TEN else (4, 2, 5, 1, 3)
        return [_count(station, number) for number in numbers]
    wanted = sorted(random.sample(every, len(every)), key=lambda each: standing.model.knows(each, standing.now))
    plain = [each for each in wanted if not _has_zero(each)]
    adding, taking = ([each for each in plain if each.sign == sign] for sign in (PLUS, MINUS))
    with_zero = [each for each in wanted if _has_zero(each) and each.sign == MINUS and each.left > 1][:1]
    chosen = list(dict.fromkeys([*with_zero, *adding[: OWN // 2], *taking[: OWN // 2], *plain]))[:OWN]
    return [*sorted(chosen, key=every.index)]


def _of_its_families(station: Station, standing: Standing, random: Random) -> list[Question]:
    """Of the first families that are not known yet, with numbers that suit the child."""
    model, chosen = standing.model, list[Question]()

    def misfit(question: Question) -> tuple[bool, float]:
        """A number that is only one more or less can be guessed without the lesson's idea."""
        return 1 in plain_sum(question).parts, abs(model.chance(question, standing.now) - SUITABLE)

    families = sorted(station.families, key=model.knows_family)[:FAMILIES]
    for family in families:
        cases = [each for each in questions_of(station) if each.family == family and each.largest <= standing.limit]
        chosen += sorted(random.sample(cases, min(len(cases), 4 * OWN)), key=misfit)[: OWN // len(families)]
    return [each.retold(random) for each in chosen]


@dataclass(frozen=True)
class StationCourse(Course):
    station: Station
    fit: Fit

    fading = (Aid.THINGS, Aid.DOTS, Aid.NONE, Aid.NONE)
    most_sums = 16
    room: ClassVar = {Phase.FORMS: 10, Phase.PUZZLES: 11}

    def _forms_suffice(self, place: Place) -> bool:
        return place.done >= (OWN - 2 if self.fit.review else OWN)

    def _tasks_of(self, part: Phase, before: Place, largest: int, random: Random) -> list[LessonTask]:
        story = self.station.lesson
        match part:
            case Phase.STORY:
                return list(map(Read, range(len(story.pages))))
            case Phase.ACTING:
                return [*map(Act, self._acted(largest)), *[Listen(Topic.IDEA)] * bool(story.idea_text)]
            case Phase.FORMS:
                return [Solve(question, self._aid(before.faded)) for question in self.fit.own]
            case Phase.PUZZLES if not self.station.beside:
                return [*self._puzzles(largest, random)[: 1 if self.fit.review else None]]
            case Phase.CHECK:
                return [Listen(Topic.CHECK), *self._check(before, random)]
            case Phase.ENDING if story.ending and not self.fit.review:
                return [Read(len(story.pages))]
        return []

    def _acted(self, largest: int) -> list[Question]:
        """The story's own episodes. A child who is stuck, or whose story has none, acts out further sums."""
        told = [question_of(self.station, episode) for episode in self.station.lesson.plays]
        told = [each for each in told if each.largest <= largest] or told
        own = [_in_its_cast(self.station, it) for it in self.fit.own if isinstance(it, Sum | Count) or it.key_steps()]
        more = [each for each in own if each not in told and each.expected]
        return [*told, *more][: max(len(told), ACTS) + self.fit.again]

    def _puzzles(self, largest: int, random: Random) -> list[Puzzle]:
        """One of the station's sums as a move at its table, and then the move that wins the stack."""
        table = tables()[random.choice(self.station.tables)]
        deck, sign = table.deck("full"), MINUS if table.down else PLUS
        moves = [
            (each.left, each.result)
            for each in sums_of(self.station)
            if each.sign == sign and not _has_zero(each) and each.right in deck
            if each.largest <= min(largest, table.largest) and each.result != table.goal
        ]
        if not (moves or self.fit.own):
            return []
        step = -table.unit if table.down else table.unit
        stack, middle = random.choice(moves or [(table.goal - 3 * step, table.goal - 2 * step)])
        first = Puzzle.dealt(stack, middle, table, random)
        winning = middle + step * (-step * middle % TEN) if table.full_tens else table.goal
        if first.wins or abs(winning - middle) not in deck:
            return [first]
        second = replace(Puzzle.dealt(middle, winning, table, random), top=first.right)
        return [first, second] if len(second.hand) > 1 else [first]

    def _check(self, before: Place, random: Random) -> list[Solve]:
        """Earlier and new by turns. An addition comes the other way round, as it may in a game."""
        own = [Solve(_turned(each)) for each in random.sample(self.fit.own, min(2, len(self.fit.own)))]
        pool = self.fit.easier if self._struggles(before) else self.fit.earlier
        others = [each for each in pool if each not in self.fit.own]
        mixed = [Solve(each, earlier=True) for each in random.sample(others, min(EARLIER - len(own), len(others)))]
        return [*mixed[:1], *own[:1], *mixed[1:], *own[1:]]


def _turned(question: Question) -> Question:
    if isinstance(question, Sum) and question.sign == PLUS and question.left <= TEN:
        return replace(question, left=question.right, right=question.left)
    return question
