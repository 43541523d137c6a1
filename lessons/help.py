"""The help ladder: a picture and a tip, then worked steps that stop one short, and last the answer to copy."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from content.stations import StrategyName
from lessons.mistakes import Mistake
from lessons.questions import SavedQuestion


class Help(IntEnum):
    NONE = 0
    TIP = 1
    WORKED = 2
    SHOWN = 3


class Lead(StrEnum):
    """How a question is led up to, for a child who needs that."""

    NONE = "none"
    ALONE = "alone"  # no help before the first try
    LOOK = "look"  # the picture comes first, and the keypad only after it
    GLANCE = "glance"  # the picture is shown for a moment, too short to count it
    HELPER = "helper"  # which sum that you know helps?


@dataclass(frozen=True)
class Asking:
    """An open question, and how far up the ladder the child is."""

    question: SavedQuestion
    seat: int = 0
    help: Help = Help.NONE
    dots: bool = False  # its picture came with the question
    tries: int = 0
    mistake: Mistake | None = None  # in the latest try
    strategy: StrategyName | None = None  # chosen when first needed; None is that of the question's station
    lead: Lead = Lead.NONE
    did_not_know: bool = False  # the first try was "I don't know"

    @property
    def shows_dots(self) -> bool:
        return self.question.has_steps and (self.dots or self.help > Help.NONE)

    @property
    def helped(self) -> bool:
        return self.shows_dots or self.help > Help.NONE or self.lead in (Lead.GLANCE, Lead.HELPER)

    @property
    def offers_help(self) -> bool:
        return self.lead is not Lead.ALONE or self.tries > 0

    @property
    def copied(self) -> bool:
        """The answer has been shown, so giving it proves nothing."""
        return self.help is Help.SHOWN

    @property
    def worked_out(self) -> bool:
        """For a closed question: it was missed, and then the child found the answer."""
        return self.tries > 0 and not self.copied

    def after_asking_for_help(self) -> "Asking":
        """Asking never brings the answer itself."""
        highest = Help.WORKED if self.question.has_steps else Help.TIP
        return replace(self, help=Help(self.help + 1)) if self.help < highest and self.offers_help else self

    def after_miss(self, mistake: Mistake) -> "Asking":
        if self.help >= Help.WORKED:
            level = Help.SHOWN
        elif self.tries:
            level = Help.WORKED if self.question.has_steps else Help.SHOWN
        else:
            level = Help.TIP
        did_not_know = self.did_not_know if self.tries else mistake is Mistake.NO_ANSWER
        return replace(self, help=level, tries=self.tries + 1, mistake=mistake, did_not_know=did_not_know)
