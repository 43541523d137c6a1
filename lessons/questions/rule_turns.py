"""A turn with nothing to work out: a rule of the game makes the card itself the stack's value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Literal, Self

from content.i18n import N_, _
from content.limits import LARGEST_NUMBER, LARGEST_SUM
from content.ranges import Range
from lessons.mistakes import Mistake, near_misses, reversed_digits
from lessons.questions.question import BLANK, Dot, Question, Term

if TYPE_CHECKING:
    from content.stations import StrategyName


class Rule(StrEnum):
    FIRST_CARD = "first-card"
    FROG = "frog"
    MATCH = "match"
    RESET = "reset"  # the frog at a table that goes down; the turn's `card` is then the full stack
    HOP = "hop"  # the frog where full tens win; `card` is then the ten that he lands on


_IN_WORDS = {
    Rule.FIRST_CARD: N_("A new stack: just say the card."),
    Rule.FROG: N_("The frog turns the stack to zero."),
    Rule.MATCH: N_("A match adds nothing: say the card."),
    Rule.RESET: N_("The frog makes the stack full again."),
}


@dataclass(frozen=True, slots=True)
class RuleTurn(Question):
    rule: Rule
    card: int
    value_before: int = 0
    kind: Literal["rule"] = "rule"

    is_arithmetic = False
    has_steps = False

    @property
    def largest(self) -> int:
        return self.card

    @property
    def range(self) -> Range:
        return Range.NO_SUM

    @property
    def can_be_asked(self) -> bool:
        """A hop is told, since `47 → ?` asks for 47, and `40 → ?` would give the answer away."""
        return self.rule is not Rule.HOP and 0 <= self.card <= LARGEST_SUM and 0 <= self.value_before <= LARGEST_NUMBER

    @property
    def expected(self) -> int:
        return self.card

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        if self.rule is Rule.RESET:
            yield Mistake.FORGOT_RULE, self.value_before
        elif self.rule is not Rule.FIRST_CARD:
            yield Mistake.FORGOT_RULE, self.value_before + self.card
        yield from reversed_digits(self.expected)
        yield from near_misses(self.expected, self.card)

    def remark(self, mistake: Mistake | None) -> str:
        """The rule itself, which is the tip, says all that there is to say."""
        return ""

    def __str__(self) -> str:
        return self.line()

    @classmethod
    def read(cls, text: str, expected: int) -> Self | None:
        """The log holds neither the rule nor the stack."""
        found = re.fullmatch(r"([0-9]{1,3}) → \?", text)
        return cls(Rule.FIRST_CARD, int(found[1])) if found else None

    @property
    def terms(self) -> tuple[Term, ...]:
        shown = Term(str(self.value_before), Dot.FIRST) if self.rule is Rule.HOP else Term(str(self.card), Dot.SECOND)
        return shown, Term("→"), BLANK

    @property
    def prompt(self) -> str:
        if self.rule is Rule.FROG:
            return _("The frog jumps on a stack of {stack}! What is the stack now?").format(stack=self.value_before)
        if self.rule is Rule.RESET:
            return _("The frog jumps back up. What is the stack now?")
        return _("What is the stack now?")

    def explanation(self, strategy: "StrategyName | None" = None) -> None:
        return None

    def tip(self, strategy: "StrategyName | None" = None) -> str:
        return _(_IN_WORDS[self.rule])
