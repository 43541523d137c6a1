"""What a child knows, worked out from the child's answers alone.

The log-odds of a right answer are a sum of skills: the child's ability, the form of the moment, one skill for each
group of related facts, and one for the fact itself. Each is a belief with a variance. An answer moves every belief in
proportion to its variance, as in a Kalman filter, so a new child is placed quickly and a well-known one is not shaken.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from math import exp, log, sqrt
from typing import ClassVar, NamedTuple

from lessons.answers import Answer
from lessons.facts import DAY, History, Traits, traits_of
from lessons.questions import Sum


class Tuning(NamedTuple):
    """Log-odds and their variances. `tests.benchmarks.learner_model` fits these to a log of real answers."""

    start: float = 1.4
    hardness: float = 0.7
    ability_variance: float = 1.8
    form_variance: float = 0.15
    pace: float = 0.3
    practice: float = 0.2


# Variances before any answer, set wide enough for beginners, whose facts differ far more than older children's.
RELATED_VARIANCES, FACT_VARIANCE, STEEPNESS_VARIANCE = (0.3, 0.05, 0.05), 0.2, 0.1
# Children learn, so the variance grows again: with each answer, and for each day away up to a month.
DRIFT, DRIFT_A_DAY, LONG_AWAY = 0.003, 0.015, 30 * DAY
FORM_KEPT = 0.93  # from one answer to the next
BREAK = 1800  # seconds; form does not outlast it
FORGETTING = 0.5
# Ten-frames make a question easier, and a right answer with them says less.
HELP, HELPED_WEIGHT = 0.5, 0.5
LEAST_CHANCE, MOST_CHANCE = 0.02, 0.99
EXPECTED_RIGHT = 0.88
WORTH_A_TRY = 0.65  # without a picture, after one right answer with it
# A rule is known after this many different cases of it were right alone.
CASES_OF_A_RULE = 3
# The first sums place the child. The starting values come from older children, so a miss at the very easiest sums
# shows that they may not hold, and adds up to this much variance to the ability.
PLACING_SUMS, EASIEST, SURPRISE = 12, -1.0, 4.0


class Mastery(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    KNOWN = "known"
    FLUENT = "fluent"


@dataclass(slots=True)
class Belief:
    variance: float
    skill: float = 0


@dataclass
class LearnerModel:
    """A fold over one child's answers, oldest first. Times are seconds since 1970."""

    tuning: ClassVar[Tuning] = Tuning()

    beliefs: dict[str, Belief] = field(default_factory=dict)
    facts: dict[str, History] = field(default_factory=dict)
    rules: dict[str, History] = field(default_factory=dict)
    cases: dict[str, list[str]] = field(default_factory=dict)  # of each rule, until there are enough
    turns: int = 0  # how many sums the child has answered
    last_at: float = 0
    usual_seconds: float | None = None
    # Running shares of right answers, over about the last 15 sums and the last 40.
    recent_success: float = 0.82
    steady_success: float = 0.82

    def __post_init__(self) -> None:
        self._ability = self.beliefs.setdefault("ability", Belief(self.tuning.ability_variance))
        self._form = self.beliefs.setdefault("form", Belief(self.tuning.form_variance))
        # How much more than most this child is troubled by the harder sums.
        self._steepness = self.beliefs.setdefault("steepness", Belief(STEEPNESS_VARIANCE))

    def learn(self, answer: Answer) -> None:
        question = answer.sum
        if question is None:
            return
        self._time_passes(answer.at)
        if answer.mashed:
            # It tells of the child's mood, and nothing of the fact.
            self._form.skill -= self._form.variance / 2
            return
        traits = traits_of(question)
        history = self.facts.get(traits.fact) or self._meet(traits)
        chance = self._weigh(answer, traits, history)
        self.turns += 1
        history.add(answer, self.turns, chance >= EXPECTED_RIGHT)
        if traits.rule:
            self._learn_rule(traits.rule, traits.fact, answer)
        self.steady_success += 0.025 * (answer.right - self.steady_success)
        self.recent_success += 0.07 * (answer.right - self.recent_success)
        if answer.seconds and answer.right:
            usual = self.usual_seconds or answer.seconds
            self.usual_seconds = usual**0.9 * answer.seconds**0.1

    def chance(self, question: Sum, now: float) -> float:
        """Of a right answer at the first try."""
        traits = traits_of(question)
        keys = zip((*traits.related, traits.fact), (*RELATED_VARIANCES, FACT_VARIANCE), strict=True)
        beliefs = [self._ability, *(self.beliefs.get(key) or Belief(variance) for key, variance in keys)]
        beliefs.append(self._form if abs(now - self.last_at) < BREAK else Belief(self.tuning.form_variance))
        odds, variance = self._odds(beliefs, traits, self.facts.get(traits.fact), now)
        return min(max(_chance(odds, variance), LEAST_CHANCE), MOST_CHANCE)

    def mastery(self, question: Sum, now: float, fluent_seconds: float) -> Mastery:
        history = self.evidence(question)
        if history is None:
            return Mastery.NEW
        rusty = now - history.last_at > max(LONG_AWAY, 2 * history.rest)
        if not history.known or (rusty and self.chance(question, now) < 0.6):
            return Mastery.LEARNING
        seconds = history.usual_seconds
        return Mastery.KNOWN if rusty or seconds is None or seconds > fluent_seconds else Mastery.FLUENT

    def best_mastery(self, question: Sum, fluent_seconds: float) -> Mastery:
        """The most that the child has ever reached. This is what the child is shown."""
        histories = [each for each in (self.history(question), self._rule(question)) if each]
        if any(each.best_seconds and each.best_seconds <= fluent_seconds for each in histories):
            return Mastery.FLUENT
        if any(each.first_known for each in histories):
            return Mastery.KNOWN
        return Mastery.LEARNING if histories else Mastery.NEW

    def is_fading(self, question: Sum, now: float) -> bool:
        """It was known, and has since been missed or left for long."""
        history = self.evidence(question)
        if history is None or self.best_mastery(question, 0) is Mastery.LEARNING:
            return False
        return not history.known or now - history.due_at > history.rest

    def evidence(self, question: Sum) -> History | None:
        """The tries that speak for a fact: its rule's once that is known, unless the fact itself is giving trouble."""
        own, rule = self.history(question), self._rule(question)
        return rule if rule and rule.known and not (own and own.missed and not own.known) else own

    def knows(self, question: Sum, now: float) -> bool:
        return self.mastery(question, now, 0) in (Mastery.KNOWN, Mastery.FLUENT)

    def can_try_alone(self, question: Sum, now: float) -> bool:
        history = self.history(question) or History()
        rule = self.rules.get(traits_of(question).rule or "") or History()
        if history.right_twice or history.missed:
            return history.right_twice
        return rule.right_twice or self.chance(question, now) >= (WORTH_A_TRY if history.latest else EXPECTED_RIGHT)

    def history(self, question: Sum) -> History | None:
        return self.facts.get(traits_of(question).fact)

    def _rule(self, question: Sum) -> History | None:
        """Only once enough of its cases have been right."""
        rule = traits_of(question).rule
        return self.rules[rule] if rule and len(self.cases.get(rule, ())) >= CASES_OF_A_RULE else None

    def _learn_rule(self, rule: str, fact: str, answer: Answer) -> None:
        # A rule comes up so often that two misses in four are bound to happen, and it stands for a dozen facts.
        self.rules.setdefault(rule, History()).add(answer, self.turns, expected_right=False, misses_to_undo=4)
        cases = self.cases.setdefault(rule, [])
        if answer.right and not answer.helped and fact not in cases and len(cases) < CASES_OF_A_RULE:
            cases.append(fact)

    def _meet(self, traits: Traits) -> History:
        for key, variance in zip((*traits.related, traits.fact), (*RELATED_VARIANCES, FACT_VARIANCE), strict=True):
            self.beliefs.setdefault(key, Belief(variance))
        return self.facts.setdefault(traits.fact, History())

    def _time_passes(self, now: float) -> None:
        away, self.last_at = abs(now - self.last_at), now
        form = self._form
        kept = FORM_KEPT if away < BREAK else 0
        form.skill *= kept
        form.variance += (self.tuning.form_variance - form.variance) * (1 - kept * kept)
        if not kept and self.turns:
            grown = self._ability.variance + DRIFT_A_DAY * min(away, LONG_AWAY) / DAY
            self._ability.variance = min(grown, self.tuning.ability_variance)

    def _weigh(self, answer: Answer, traits: Traits, history: History) -> float:
        """Move the beliefs behind this answer. Returns the chance that it had."""
        known = self.beliefs
        first, second, third = traits.related
        beliefs = [self._ability, self._form, known[first], known[second], known[third], known[traits.fact]]
        odds, variance = self._odds(beliefs, traits, history, answer.at)
        chance = _chance(odds + HELP * answer.helped, variance)
        weight = HELPED_WEIGHT if answer.helped and answer.right else 1
        information = weight * chance * (1 - chance)
        step = weight * (answer.right - chance) / (1 + information * variance)
        sharpening = information / (1 + information * variance)
        for belief in beliefs:
            belief.skill += belief.variance * step
            belief.variance += DRIFT * information - belief.variance * belief.variance * sharpening
        if self.turns < PLACING_SUMS and traits.hardness < EASIEST and not answer.right:
            self._ability.variance += SURPRISE * chance * chance
        steepness, hardness = self._steepness, traits.hardness
        steepness.skill -= steepness.variance * hardness * step
        steepness.variance += DRIFT * information / 4 - (steepness.variance * hardness) ** 2 * sharpening
        return chance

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
            if history.seconds and self.usual_seconds:
                # A fact that takes this child longer than others do is being worked out, not recalled.
                odds -= tuning.pace * log(min(max(history.seconds[-1] / self.usual_seconds, 1 / 3), 3))
        return odds, variance


def _chance(odds: float, variance: float) -> float:
    """Variance draws the chance towards a half."""
    return 1 / (1 + exp(-max(odds / sqrt(1 + 0.39 * variance), -30)))
