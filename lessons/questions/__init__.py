"""What a child can be asked. A kind of question is one module of this package, and one row of `KINDS`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from lessons.questions.counts import Count
from lessons.questions.equations import Balance, Turned
from lessons.questions.question import BLANK, MINUS, PLUS, TEN, Dot, Question, Term
from lessons.questions.rule_turns import Rule, RuleTurn
from lessons.questions.stories import Story
from lessons.questions.sums import Blank, Sum, read_sum
from lessons.questions.triples import Triple

__all__ = [
    "BLANK", "KINDS", "MINUS", "PLUS", "TEN", "Balance", "Blank", "Count", "Dot", "Question", "Rule", "RuleTurn",
    "SavedQuestion", "Story", "Sum", "Term", "Triple", "Turned", "cases_of", "read_logged", "read_sum",
]  # fmt: skip

# By the `kind` that a saved sitting names.
KINDS: dict[str, type[Question]] = {
    "sum": Sum,
    "rule": RuleTurn,
    "count": Count,
    "triple": Triple,
    "turned": Turned,
    "balance": Balance,
    "story": Story,
}


def cases_of(family: str) -> Sequence[Question]:
    """Smallest numbers first. Empty if there is no such family."""
    return next((cases for kind in KINDS.values() if (cases := kind.cases(family))), ())


@lru_cache(maxsize=4096)
def read_logged(text: str, expected: int) -> Question | None:
    """The inverse of `str`, for a row of the answer log. None if no kind writes itself so."""
    return next((found for kind in KINDS.values() if (found := kind.read(text, expected))), None)


@lru_cache
def _adapter(kind: str) -> TypeAdapter[Question]:
    return TypeAdapter(KINDS[kind])


def _loaded(saved: Any) -> Question:
    if isinstance(saved, Question):
        return saved
    kind = saved.get("kind") if isinstance(saved, dict) else None
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError("not a question of any known kind")
    return _adapter(kind).validate_python(saved)


def _saved(question: Question) -> Any:
    return _adapter(question.kind).dump_python(question, mode="json")


# For a field of a saved sitting that can hold any kind.
SavedQuestion = Annotated[Question, PlainValidator(_loaded), PlainSerializer(_saved)]
