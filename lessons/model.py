"""What a child knows, worked out from the child's answers alone."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import exp

from content.words import pgettext
from lessons.answers import Answer
from lessons.questions import Sum


class Mastery(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    KNOWN = "known"
    FLUENT = "fluent"

    @property
    def label(self) -> str:
        return {
            Mastery.NEW: pgettext("a fact", "new"),
            Mastery.LEARNING: pgettext("a fact", "being learnt"),
            Mastery.KNOWN: pgettext("a fact", "known"),
            Mastery.FLUENT: pgettext("a fact", "fluent"),
        }[self]


@dataclass
class LearnerModel:
    """A fold over one child's answers, oldest first. Times are seconds since 1970."""

    ability: float = 0.0
    facts: dict[str, list[float]] = field(default_factory=dict)

    def learn(self, answer: Answer) -> None:
        question = answer.sum
        if question is None or answer.mashed:
            return
        surprise = (answer.right - self.chance(question, answer.at)) * (0.5 if answer.helped else 1)
        fact = self.facts.setdefault(str(question.fact), [0, 0, 60])
        self.ability += 0.2 * surprise
        fact[:] = fact[0] + 0.4 * surprise, fact[1] + (answer.right and not answer.helped), answer.seconds or fact[2]

    def chance(self, question: Sum, now: float) -> float:
        """Of a right answer at the first try."""
        fact = self.facts.get(str(question.fact), [0.0])
        return 1 / (1 + exp(-(1.5 + self.ability + fact[0])))

    def mastery(self, question: Sum, now: float, fluent_seconds: float) -> Mastery:
        fact = self.facts.get(str(question.fact))
        if fact is None:
            return Mastery.NEW
        if fact[1] < 3 or self.chance(question, now) < 0.8:
            return Mastery.LEARNING
        return Mastery.FLUENT if fact[2] <= fluent_seconds else Mastery.KNOWN
