"""The help ladder: a picture and a tip, then worked steps that stop one short, and last the answer to copy."""

from dataclasses import dataclass, replace
from enum import IntEnum

from content.i18n import N_, _
from content.stations import StrategyName
from lessons.mistakes import Mistake
from lessons.questions import MINUS, PLUS, TEN, Blank, Question, Rule, RuleTurn, Sum
from lessons.strategies.explanation import Dot


class Help(IntEnum):
    NONE = 0
    TIP = 1
    WORKED = 2
    SHOWN = 3


@dataclass(frozen=True)
class Asking:
    """An open question, and how far up the ladder the child is."""

    question: Question
    seat: int = 0
    help: Help = Help.NONE
    dots: bool = False  # its picture came with the question
    tries: int = 0
    mistake: Mistake | None = None  # in the latest try
    strategy: StrategyName | None = None  # chosen when first needed; None is that of the question's station

    @property
    def shows_dots(self) -> bool:
        return not isinstance(self.question, RuleTurn) and (self.dots or self.help > Help.NONE)

    @property
    def helped(self) -> bool:
        return self.shows_dots or self.help > Help.NONE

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
        highest = Help.TIP if isinstance(self.question, RuleTurn) else Help.WORKED
        return replace(self, help=Help(self.help + 1)) if self.help < highest else self

    def after_miss(self, mistake: Mistake) -> "Asking":
        if self.help >= Help.WORKED:
            level = Help.SHOWN
        elif self.tries:
            # A rule has no steps to work through.
            level = Help.SHOWN if isinstance(self.question, RuleTurn) else Help.WORKED
        else:
            level = Help.TIP
        return replace(self, help=level, tries=self.tries + 1, mistake=mistake)


def dots_for(question: Question) -> list[Dot]:
    """The whole question at once in plain ten-frames, for paper and other places where nothing moves."""
    if not isinstance(question, Sum):
        return [Dot.FIRST] * question.expected
    if question.sign == MINUS:
        return [Dot.FIRST] * question.result + [Dot.TAKEN] * question.right
    if question.blank is not Blank.RESULT:
        return [Dot.FIRST] * question.shown[0] + [Dot.WANTED] * question.expected
    first, second = [Dot.FIRST] * question.left, [Dot.SECOND] * question.right
    # The larger number goes in first, as the tips and the worked steps have it.
    return first + second if question.left >= question.right else second + first


def rule_in_words(rule: Rule) -> str:
    match rule:
        case Rule.FIRST_CARD:
            return _("A new stack: just say the card.")
        case Rule.FROG:
            return _("The frog turns the stack to zero.")
        case Rule.RESET:
            return _("The frog makes the stack full again.")
        case Rule.MATCH:
            return _("A match adds nothing: say the card.")


REMARKS = {
    Mistake.ONE_LESS: N_("Close, but that is too few."),
    Mistake.ONE_MORE: N_("Close, but that is too many."),
    Mistake.REVERSED_DIGITS: N_("The digits are the wrong way round."),
    Mistake.JOINED_DIGITS: N_("That is the two numbers side by side."),
    Mistake.DROPPED_TEN: N_("Don't forget the full ten!"),
    Mistake.STOPPED_AT_TEN: N_("The ten is full, and there are more."),
    Mistake.REPEATED_NUMBER: N_("That is one of the numbers that you were given."),
    Mistake.NEXT_NUMBER: N_("That is only the next number."),
}


def remark(question: Question, mistake: Mistake | None) -> str:
    """What went wrong, if the mistake tells. It names no way to the answer, so it agrees with every strategy."""
    if isinstance(question, RuleTurn):
        return ""
    if isinstance(question, Sum):
        match mistake:
            case Mistake.JOINED_DIGITS if TEN < question.expected < 2 * TEN:
                return _("Write 1 for the full ten, then the rest.")
            case Mistake.STOPPED_AT_TEN if question.sign == MINUS:
                return _("You got down to ten, and more must go.")
            case Mistake.SMALLER_FROM_LARGER:
                words = _("{taken} is more than {ones}, so some must come out of the ten.")
                return words.format(taken=question.right, ones=question.left - TEN)
            case Mistake.WRONG_OPERATION:
                return _about_the_sign(question)
    return _(REMARKS[mistake]) if mistake in REMARKS else ""


def _about_the_sign(question: Sum) -> str:
    if question.blank is Blank.RESULT:
        return _("This is plus: they come together.") if question.sign == PLUS else _("This is minus: some go away.")
    if question.sign == MINUS and question.blank is Blank.LEFT:
        return _("Before some went away, there were more.")
    return _("{whole} is all of them. We need only a part.").format(whole=question.largest)
