"""The pictures in which a child acts a sum out. Each kind shows what any choice at its key steps leads to."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from content.i18n import _
from content.stations import LessonKind, LessonStory
from lessons.key_steps import acted_as, key_steps
from lessons.questions import BLANK, PLUS, Blank, Question, Sum
from trainer.ui.lessons.toys import bundles, counting_on, doubles, leaps, parts, seesaw, stories, tens, three
from trainer.ui.lessons.toys.layout import KeyMove, Layout, Snapshot

# A toy yields its opening moment, and then a turn for each of its key steps, with any moments between.
# What it changes after the last of them is seen once the sum has been answered.
TOYS: dict[LessonKind, Callable[[Layout, Sum], Iterator[Snapshot | KeyMove]]] = {
    "trays": parts.trays,
    "fill": parts.fill,
    "share": parts.share,
    "hide": parts.hide,
    "hop": counting_on.hop,
    "trail": counting_on.trail,
    "mirror": doubles.mirror,
    "reflect": doubles.reflect,
    "bundle": tens.bundle,
    "chest": tens.chest,
    "seats": tens.seats,
    "scoop": tens.scoop,
    "tens-and-ones": bundles.tens_and_ones,
    "whole-tens": bundles.whole_tens,
    "last-frame": bundles.last_frame,
    "leaps": leaps.leaps,
}
# For the kinds of question that have key steps of their own.
OWN_TOYS: dict[str, Callable[[Layout, Any], Iterator[Snapshot | KeyMove]]] = {
    "turned": seesaw.seesaw,
    "balance": seesaw.seesaw,
    "triple": three.three,
    "story": stories.story,
}


class Play(NamedTuple):
    """One sum, acted out."""

    turns: list[KeyMove]
    moments: list[list[Snapshot]]  # those before each turn, and those after the last
    asking: Snapshot
    solved: Snapshot
    tip: str  # about the picture as it lies while the sum is asked


def play_of(story: LessonStory, question: Question) -> Play:
    kind, acted = acted_as(story.kind, question)
    # Counting comes before the signs, and a story's sum is for the child to find.
    written = "" if question.terms == (BLANK,) else str(question)
    layout = Layout(story, key_steps(story.kind, question), written, _plain_tip(question))
    turns, moments, asking = list[KeyMove](), [list[Snapshot]()], layout.moment()
    for beat in OWN_TOYS[question.kind](layout, question) if question.key_steps() else TOYS[kind](layout, acted):
        if isinstance(beat, KeyMove):
            turns.append(beat)
            moments.append([])
        else:
            moments[-1].append(beat)
        asking = layout.moment()
    return Play(turns, moments, asking, layout.moment(), layout.tip)


def _plain_tip(question: Question) -> str:
    if not isinstance(question, Sum):
        return _("Point at each one as you count.")
    if question.blank is not Blank.RESULT:
        return _("Count only the ones that you added.")
    return _("Count them all together.") if question.sign == PLUS else _("Count what is left.")
