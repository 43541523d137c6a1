"""A kind of question that the product does not have. This is all that a new one needs, besides its row in `KINDS`."""

from dataclasses import dataclass
from typing import Literal

from lessons.questions import BLANK, PLUS, Sum, Term
from lessons.questions.sums import SumInDisguise


@dataclass(frozen=True)
class Double(SumInDisguise):
    number: int
    kind: Literal["double"] = "double"

    can_be_asked, prompt, family = True, "Double it!", "doubling"

    @property
    def sum(self):
        return Sum(self.number, PLUS, self.number)

    @property
    def terms(self):
        return Term(str(self.number)), Term("!"), Term("="), BLANK

    def __str__(self):
        return f"double {self.number}"

    @classmethod
    def read(cls, text, expected):
        return cls(expected // 2) if text.startswith("double ") else None

    def telling_answers(self):
        return self.sum.telling_answers()

    def explanation(self, strategy=None):
        return self.sum.explanation("mirror")
