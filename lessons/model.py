"""What a child knows, worked out from the child's answers alone.

The log-odds of a right answer are a sum of beliefs: the child's ability, the form of the moment, one for each group of
related sums, and one for the sum itself. Each has a variance. An answer moves every belief in proportion to its
variance, as in a Kalman filter, so a new child is placed quickly and a well-known one is not shaken.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from math import exp, log, sqrt
from typing import ClassVar, NamedTuple

from lessons.answers import Activity, Answer
from lessons.evidence import ALONE, DAY, HELPED, IN_A_FAMILY, IN_A_RULE, LIKELY_RIGHT, FamilyHistory, History, mark_of
from lessons.manner import Guesswork, Leaning, Pace
from lessons.questions import PLUS, Blank, Question, Sum
from lessons.skills import Traits, traits_of


class Tuning(NamedTuple):
    """Log-odds and their variances. `tests.benchmarks.learner_model` fits these to a log of real answers."""

    start: float = 1.6
    hardness: float = 0.7
    ability_variance: float = 1.8
    form_variance: float = 0.15
    pace: float = 0.3
    practice: float = 0.2


# Variances before any answer, set wide enough for beginners, whose facts differ far more than older children's.
# They are those of `Traits.related`, and then of the case itself.
OF_A_FACT, OF_A_FAMILY = (0.2, 0.25, 0.05, 0.05, 0.2), (0.2, 0.25, 0.05, 0.6, 0.1)
# Children differ in how much harder the hard sums are, in what a picture gives them, and in what an earlier try
# on the same day does.
STEEPNESS_VARIANCE, PICTURE_VARIANCE, REPEAT_VARIANCE = 0.1, 0.5, 0.15
PICTURE = 0.6
# Children learn, so the variance grows again: with each answer, and for each day away up to a month.
DRIFT, DRIFT_A_DAY, LONG_AWAY = 0.003, 0.015, 30 * DAY
FORM_KEPT = 0.93  # from one answer to the next
BREAK = 1800  # seconds; form does not outlast it
FORGETTING = 0.5
LEAST_CHANCE, MOST_CHANCE = 0.02, 0.99
# The starting values come from older children. A miss at the very easiest of a child's first sums shows that they
# may not hold, and adds up to this much variance to the ability.
FIRST_SUMS, EASIEST, SURPRISE = 12, -1.0, 4.0
# A sum can be tried alone at each of these chances after so many right answers running, with help or without.
TRY_ALONE = ((0.8, 0), (0.65, 1), (0.5, 2), (0.0, 4))
LONG_SHOT, GOING_WELL = 0.55, 0.85
IN_A_RECORD = 24  # first sights at a station
CASES_KEPT = 24  # of each family. It may have thousands, and only the latest can come back for a second try


class Mastery(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    KNOWN = "known"
    FLUENT = "fluent"  # by heart


@dataclass(slots=True)
class Belief:
    variance: float
    skill: float = 0


@dataclass
class LearnerModel:
    """A fold over one child's answers, oldest first. Times are seconds since 1970."""

    tuning: ClassVar[Tuning] = Tuning()

    beliefs: dict[str, Belief] = field(default_factory=dict)
    cases: dict[str, History] = field(default_factory=dict)
    families: dict[str, FamilyHistory] = field(default_factory=dict)
    met: dict[str, list[str]] = field(default_factory=dict)  # the latest cases of each family that has no facts
    # By station, a mark for each of the latest first sights that had no help.
    records: dict[str, str] = field(default_factory=dict)
    pace: Pace = field(default_factory=Pace)
    guesswork: Guesswork = field(default_factory=Guesswork)
    leaning: Leaning = field(default_factory=Leaning)
    turns: int = 0  # how many sums the child has answered, guesses apart
    last_at: float = 0
    last_day: str = ""
    usual_seconds: float | None = None
    # Running shares of right answers, over about the last 15 sums and the last 40.
    recent_success: float = 0.82
    steady_success: float = 0.82

    def __post_init__(self) -> None:
        def belief(name: str, variance: float) -> Belief:
            return self.beliefs.setdefault(name, Belief(variance))

        self._ability = belief("ability", self.tuning.ability_variance)
        self._form = belief("form", self.tuning.form_variance)
        self._steepness = belief("steepness", STEEPNESS_VARIANCE)
        self._picture, self._repeat = belief("picture", PICTURE_VARIANCE), belief("repeat", REPEAT_VARIANCE)

    def learn(self, answer: Answer) -> None:
        if (question := answer.asked) is None or not question.is_arithmetic:
            return
        self._time_passes(answer)
        if self.guesswork.add(answer.expected, answer.given, answer.mistake, answer.seconds, answer.mashed):
            # It tells of the child's mood, and nothing of the sum.
            self._form.skill -= self._form.variance / 2
            return
        traits = traits_of(question)
        history = self.cases.get(traits.case) or self._meet(traits)
        first_sight = history.day != answer.day
        chance = self._weigh(answer, traits, history, first_sight)
        # A lesson brings its own pictures, and a check-up has none.
        had_the_choice = answer.activity not in (Activity.LESSON, Activity.CHECK)
        if had_the_choice and chance >= LIKELY_RIGHT and self._can_try_alone(history, chance):
            self.leaning.add(answer.helped)
        self.turns += 1
        history.add(answer, self.turns, chance)
        if first_sight and (mark := mark_of(answer)) != HELPED:
            self._first_sight(question, traits, answer, mark)
        self.steady_success += 0.025 * (answer.right - self.steady_success)
        self.recent_success += 0.07 * (answer.right - self.recent_success)
        if answer.seconds and answer.right:
            usual = self.usual_seconds or answer.seconds
            self.usual_seconds = usual**0.9 * answer.seconds**0.1

    def chance(self, question: Question, now: float, picture: bool = False) -> float:
        """Of a right answer at the first try."""
        traits = traits_of(question)
        history, sat_on = self.cases.get(traits.case), abs(now - self.last_at) < BREAK
        beliefs = [self._ability]
        for key, variance in _priors(traits):
            beliefs.append(self.beliefs.get(key) or Belief(variance))
        beliefs.append(self._form if sat_on else Belief(self.tuning.form_variance))
        if history and self.was_seen_today(history, now):
            beliefs.append(self._repeat)
        odds, variance = self._odds(beliefs, traits, history, now)
        odds += picture * (PICTURE + self._picture.skill)
        return min(max(_chance(odds, variance), LEAST_CHANCE), MOST_CHANCE)

    def was_seen_today(self, history: History, now: float) -> bool:
        return history.day == self.last_day and abs(now - history.last_at) < DAY / 2

    def mastery(self, question: Question, now: float, fluent_seconds: float) -> Mastery:
        history = self.history(question)
        if history and history.known:
            rusty = (away := now - history.last_at) > LONG_AWAY and away > 2 * history.rest
            if rusty and self.chance(question, now) < 0.6:
                return Mastery.LEARNING
            by_heart = not rusty and history.recalled_in is not None and history.recalled_in <= fluent_seconds
            return Mastery.FLUENT if by_heart else Mastery.KNOWN
        if (family := self._family(question)) and family.known and not (history and history.missed):
            return Mastery.KNOWN
        return Mastery.LEARNING if history else Mastery.NEW

    def knows(self, question: Question, now: float) -> bool:
        return self.mastery(question, now, 0) in (Mastery.KNOWN, Mastery.FLUENT)

    def knows_family(self, name: str) -> bool:
        return name in self.families and self.families[name].known

    def is_inferred(self, question: Question, now: float) -> bool:
        """It counts as known only because other cases of its rule are."""
        history = self.history(question)
        return not (history and history.known) and self.knows(question, now)

    def learnt_on(self, question: Question, now: float) -> str | None:
        """The day on which a fact was first known, if it is known now and was seen not to be before."""
        history = self.history(question)
        if history and history.was_unknown and history.known and self.knows(question, now):
            return history.first_known
        return None

    def best_mastery(self, question: Question, fluent_seconds: float) -> Mastery:
        """The most that the child has ever reached. This is what the child is shown."""
        history, family = self.history(question), self._family(question)
        if history and history.best_seconds is not None and history.best_seconds <= fluent_seconds:
            return Mastery.FLUENT
        if any(each and each.first_known for each in (history, family)):
            return Mastery.KNOWN
        return Mastery.LEARNING if history else Mastery.NEW

    def is_fading(self, question: Question, now: float) -> bool:
        """It was known, and has since been missed or left for long."""
        history = self.history(question)
        if history is None or self.best_mastery(question, 0) is Mastery.LEARNING:
            return False
        overdue = traits_of(question).family is None and now - history.due_at > history.rest
        return overdue or not self.knows(question, now)

    def is_counted(self, question: Question) -> bool:
        """It is known, but the child still counts it."""
        history = self.history(question)
        return bool(history and history.known and history.seconds and history.recalled_in is None)

    def can_try_alone(self, question: Question, now: float) -> bool:
        return self._can_try_alone(self.history(question) or History(), self.chance(question, now))

    def history(self, question: Question) -> History | None:
        return self.cases.get(traits_of(question).case)

    def _can_try_alone(self, history: History, chance: float) -> bool:
        # A long shot is worth a try only while things are going well.
        if history.missed or (chance < LONG_SHOT and self.recent_success < GOING_WELL):
            return False
        return any(chance >= least and history.right_running >= run for least, run in TRY_ALONE)

    def _family(self, question: Question) -> FamilyHistory | None:
        return self.families.get(traits_of(question).family or "")

    def _first_sight(self, question: Question, traits: Traits, answer: Answer, mark: str) -> None:
        if traits.family:
            family = self.families.setdefault(traits.family, FamilyHistory())
            family.add(traits.case, answer, IN_A_RULE if traits.is_fact else IN_A_FAMILY)
        if traits.station and not answer.helped:
            self.records[traits.station] = self.records.get(traits.station, "")[1 - IN_A_RECORD :] + mark
        if mark == ALONE and answer.seconds is not None and isinstance(question, Sum) and traits.is_fact:
            self._time(question, self.cases[traits.case], answer.seconds)

    def _time(self, question: Sum, history: History, seconds: float) -> None:
        steps = question.fact.right
        # 9 − 8 may be counted back in eight steps or up in one, so it tells nothing about a step's time.
        if question.blank is Blank.RESULT and (question.sign == PLUS or question.right <= question.result):
            self.pace.add(steps, seconds)
        usual = history.usual_seconds or 0
        history.recall(None if self.pace.is_counted(steps, usual) else usual)

    def _meet(self, traits: Traits) -> History:
        for key, variance in _priors(traits):
            self.beliefs.setdefault(key, Belief(variance))
        if traits.family and not traits.is_fact:
            met = self.met.setdefault(traits.family, [])
            if len(met) >= CASES_KEPT:
                met.remove(stale := min(met, key=lambda case: self.cases[case].last_turn))
                del self.cases[stale], self.beliefs[stale]
            met.append(traits.case)
        return self.cases.setdefault(traits.case, History())

    def _time_passes(self, answer: Answer) -> None:
        away, self.last_at, self.last_day = abs(answer.at - self.last_at), answer.at, answer.day
        form = self._form
        kept = FORM_KEPT if away < BREAK else 0
        form.skill *= kept
        form.variance += (self.tuning.form_variance - form.variance) * (1 - kept * kept)
        if not kept and self.turns:
            grown = self._ability.variance + DRIFT_A_DAY * min(away, LONG_AWAY) / DAY
            self._ability.variance = min(grown, self.tuning.ability_variance)

    def _weigh(self, answer: Answer, traits: Traits, history: History, first_sight: bool) -> float:
        """Move the beliefs behind this answer. Returns the chance that it would have had with no help."""
        beliefs = [self._ability, self._form, *map(self.beliefs.__getitem__, (*traits.related, traits.case))]
        if not first_sight:
            beliefs.append(self._repeat)
        odds, variance = self._odds(beliefs, traits, history, answer.at)
        chance = alone = _chance(odds, variance)
        if answer.helped:
            beliefs.append(self._picture)
            variance += self._picture.variance
            chance = _chance(odds + PICTURE + self._picture.skill, variance)
        information = chance * (1 - chance)
        step = (answer.right - chance) / (1 + information * variance)
        sharpening = information / (1 + information * variance)
        for belief in beliefs:
            belief.skill += belief.variance * step
            belief.variance += DRIFT * information - belief.variance * belief.variance * sharpening
        if self.turns < FIRST_SUMS and traits.hardness < EASIEST and not answer.right:
            self._ability.variance += SURPRISE * chance * chance
        steepness, hardness = self._steepness, traits.hardness
        steepness.skill -= steepness.variance * hardness * step
        steepness.variance += DRIFT * information / 4 - (steepness.variance * hardness) ** 2 * sharpening
        return alone

    def _odds(self, beliefs: list[Belief], traits: Traits, history: History | None, now: float) -> tuple[float, float]:
        """The log-odds of a right answer, and their variance."""
        tuning, hardness = self.tuning, traits.hardness
        odds = tuning.start - (tuning.hardness + self._steepness.skill) * hardness
        variance = self._steepness.variance * hardness * hardness
        for belief in beliefs:
            odds += belief.skill
            variance += belief.variance
        if history and history.latest:
            away = max(now - history.last_at, 0)
            # What practice gave fades with time, and more slowly after every review.
            odds += tuning.practice * (1 - FORGETTING * away / (away + history.rest))
            if history.last_seconds and self.usual_seconds:
                # A fact that takes this child longer than others do is being worked out, not recalled.
                odds -= tuning.pace * log(min(max(history.last_seconds / self.usual_seconds, 1 / 3), 3))
        return odds, variance


def _priors(traits: Traits) -> Iterator[tuple[str, float]]:
    return zip((*traits.related, traits.case), OF_A_FACT if traits.is_fact else OF_A_FAMILY, strict=True)


def _chance(odds: float, variance: float) -> float:
    """Variance draws the chance towards a half."""
    return 1 / (1 + exp(-max(odds / sqrt(1 + 0.39 * variance), -30)))
