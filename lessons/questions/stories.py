"""A story with one number to find. Its types are those of Carpenter and others' "Children's Mathematics"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Literal, Self

from content.i18n import N_, _
from content.limits import LARGEST_SUM
from content.stories import Cast, StoryType, Template, casts, templates_of
from lessons.mistakes import Mistake
from lessons.questions.question import BLANK, MINUS, PLUS, TEN, Term
from lessons.questions.sums import Blank, Sum, SumInDisguise, read_sum

if TYPE_CHECKING:
    from content.stations import StrategyName
    from lessons.key_steps import KeyStep
    from lessons.strategies.explanation import Explanation

# An unknown result is easiest, and an unknown start or referent hardest.
_HARDNESS = {"result": 0.5, "whole": 0.5, "change": 0.9, "part": 1.0, "difference": 1.1, "quantity": 1.2}
_HARDEST = 1.5
# How a story's numbers fit the bars of its picture. Never a rule about words: a story with "more" may need a minus.
_PARTS_AND_WHOLE = {
    "join": N_("What there was and what came are the parts. They make the whole."),
    "separate": N_("What there was is the whole. One part went, and one is left."),
    "parts": N_("Each has a part. Together they have the whole."),
    "compare": N_("The shorter row and the gap are as long as the longer row."),
}


@dataclass(frozen=True, slots=True)
class Story(SumInDisguise):
    """`equation` follows the story's order: a `join-start` story is `? + 3 = 8`."""

    type: StoryType
    equation: Sum
    cast_id: str = ""  # of `content/stories.toml`; left empty, the numbers choose
    # A story that happens in a game is told by that game. This is then the English plural of what it counts.
    things: str = ""
    kind: Literal["story"] = "story"

    @property
    def sum(self) -> Sum:
        return self.equation

    @property
    def cast(self) -> Cast:
        return casts().get(self.cast_id) or Random(str(self)).choice(list(casts().values()))

    @property
    def template(self) -> Template:
        templates = self._templates
        return templates[0] if self.cast.stays_at_home else Random(f"{self.equation} {self.cast_id}").choice(templates)

    @property
    def _templates(self) -> list[Template]:
        shape = self.equation.sign, self.equation.blank
        return [each for each in templates_of(self.type) if (each.sign, each.blank) == shape]

    @property
    def can_be_asked(self) -> bool:
        """Another program's log may give a type an equation in which we have no words for it."""
        fits = self.equation.can_be_asked and self.largest <= LARGEST_SUM and self.things.isprintable()
        return fits and bool(self._templates)

    @property
    def family(self) -> str:
        return self.type.value

    @classmethod
    def cases(cls, family: str) -> Sequence["Story"]:
        return _cases(StoryType(family)) if family in list(StoryType) else ()

    @property
    def extra_hardness(self) -> float:
        return _HARDNESS.get(self.type.unknown, _HARDEST)

    def telling_answers(self) -> Iterator[tuple[Mistake, int]]:
        return self.equation.telling_answers()

    def remark(self, mistake: Mistake | None) -> str:
        if mistake is Mistake.WRONG_OPERATION:
            return _("Should the answer be the largest number in the story, or not?")
        return self.equation.remark(mistake)

    def __str__(self) -> str:
        return f"{self.equation} ({self.type})"

    @property
    def exported(self) -> tuple[str, str]:
        return str(self.equation), self.type.value

    @classmethod
    def read(cls, text: str, expected: int) -> Self | None:
        found = re.fullmatch(r"(.+) \((.+)\)", text)
        equation = read_sum(found[1]) if found and found[2] in list(StoryType) else None
        return cls(StoryType(found[2]), equation) if found and equation else None

    @property
    def terms(self) -> tuple[Term, ...]:
        """The equation stays unwritten, because finding it is the child's work."""
        return (BLANK,)

    @property
    def setting(self) -> str:
        return "" if self.things else self._told(self.template.text)

    @property
    def prompt(self) -> str:
        return self._told(self.template.ask_text)

    def retold(self, random: Random) -> Self:
        return replace(self, cast_id=random.choice(list(casts())))

    def _told(self, words: str) -> str:
        left, right, result = (None if term == BLANK else int(term.text) for term in self.equation.terms[::2])
        return self.cast.tell(words, left, right, result)

    def line(self, filled: str = "?", hidden: bool = False) -> str:
        return f"{_(self.things) if self.things else self.cast.things} = {filled}"

    def spoken(self, hidden: bool = False, solved: bool = False) -> str:
        return self.equation.spoken(solved=True) if solved else ""

    def explanation(self, strategy: "StrategyName | None" = None) -> "Explanation":
        from lessons.strategies.diagrams import Bars
        from lessons.strategies.explanation import WorkedStep, said

        equation, compares = self.equation, self.type.action == "compare"
        parts, whole_at = equation.parts, Blank.RESULT if equation.sign == PLUS else Blank.LEFT
        unknown = None if equation.blank is whole_at else int(equation.blank is Blank.RIGHT)
        if self.type is StoryType.COMPARE_DIFFERENCE:
            parts, unknown = (parts[1], parts[0]), 1  # the gap comes last, as in the other comparisons
        bars = Bars(parts, unknown, compares)
        fitting, needed = _(_PARTS_AND_WHOLE[self.type.action]), _what_is_needed(parts, unknown, compares)
        inner = equation.explanation(strategy)
        solving = WorkedStep(_("As a sum: {sum}").format(sum=equation.line()), bars), *inner.steps
        # The sum is nowhere else on the screen, so it is written under each step that has no numerals of its own.
        written = (step if step.line else step._replace(line=equation, unsolved=True) for step in solving)
        steps = WorkedStep(fitting, bars), WorkedStep(needed, bars), *written
        return replace(inner, tip=said(fitting, needed), figure=bars, steps=steps)

    def key_steps(self) -> list["KeyStep"]:
        """Among the choices is what the wrong operation would give. The lesson's rows have room for nine."""
        from lessons.key_steps import KeyStep, StepKind

        equation, (first, second), row = self.equation, self.equation.shown, range(1, TEN)
        if self.largest >= TEN or 0 in equation.parts:
            return []
        if self.type is StoryType.COMPARE_DIFFERENCE:
            return [KeyStep.among(StepKind.PARTNERS, second, row, first, self.expected, most=4)]
        misread = first + second, abs(first - second)
        if self.type.action == "compare":
            return [KeyStep.among(StepKind.ROW, self.expected, row, *misread, first, second, most=4)]
        start, change = equation.left, equation.result - equation.left
        if equation.blank is Blank.LEFT:
            starts = range(max(1, -change), TEN + 1 - max(0, change))
            return [KeyStep.among(StepKind.START, start, starts, *misread, equation.result, most=4)]
        near = (change, -change, equation.result if equation.blank is Blank.RIGHT else start, -start, 1, -1, 2)
        changes = [each for each in dict.fromkeys(near) if each and 0 <= start + each <= TEN]
        return [KeyStep(StepKind.CHANGE, change, tuple(sorted(changes[:4])))]


def _what_is_needed(parts: tuple[int, int], unknown: int | None, compares: bool) -> str:
    if compares:
        return {
            None: _("The shorter row is {first}, and the gap is {second}. We need the longer row."),
            0: _("The longer row is {whole}, and the gap is {second}. We need the shorter row."),
            1: _("The longer row is {whole}, and the shorter is {first}. We need the gap."),
        }[unknown].format(first=parts[0], second=parts[1], whole=sum(parts))
    if unknown is None:
        return _("The parts are {first} and {second}. We need the whole.").format(first=parts[0], second=parts[1])
    words = _("The whole is {whole}, and one part is {part}. We need the other part.")
    return words.format(whole=sum(parts), part=parts[1 - unknown])


@lru_cache
def _cases(story_type: StoryType) -> tuple[Story, ...]:
    """Two equal parts would let a wrong reading give the right answer."""
    small = product(range(2, TEN + 1), range(1, TEN))
    large = ((first, second) for first in range(21, 70, 4) for second in (3 + first % 7, TEN * (1 + first % 3)))
    parts = sorted((each for each in (*small, *large) if each[0] != each[1]), key=sum)
    shapes = dict.fromkeys((each.sign, Blank(each.blank)) for each in templates_of(story_type))
    return tuple(
        Story(story_type, Sum(first + second * (sign == MINUS), sign, second, blank))
        for first, second in parts
        for sign, blank in shapes
    )
