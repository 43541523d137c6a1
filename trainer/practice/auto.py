"""What `level=auto` decides for a child besides the settings: the ten-frames of each sum, and the rival's slips."""

from datetime import datetime

from content.i18n import _
from lessons.auto_level import FIRST_STRENGTH, rival_at, strength_after
from lessons.help import Lead
from lessons.model import LONG_SHOT
from lessons.questions import Question
from lessons.skills import station_of
from trainer.practice.learner import LearnerState
from trainer.practice.settings import Source
from trainer.store.events import CardsFinished

WORTH_A_PICTURE = 0.15  # what it must add to the chance


def way_to_ask(learner: LearnerState, question: Question, now: datetime) -> tuple[bool, Lead]:
    """Whether its picture comes with a question, and how it is led up to."""
    (settings, sources), model = learner.in_force(), learner.model
    if question.has_own_picture:
        return False, Lead.NONE
    if question.is_arithmetic and model.guesswork.in_a_spell:
        return True, Lead.LOOK
    is_auto = sources["dots"] is Source.AUTO
    if settings.dots == "always" and not is_auto:
        return True, Lead.NONE
    if not question.is_arithmetic:
        return False, Lead.NONE
    # Auto's pictures fade sum by sum, since a sum that is answered beside one can never become known.
    if model.can_try_alone(question, now.timestamp()):
        return False, Lead.ALONE if model.leaning.should_try_alone else Lead.NONE
    return is_auto and (settings.dots == "always" or station_of(question) in learner.standing(now).stuck_at), Lead.NONE


def is_lost_without_picture(learner: LearnerState, question: Question, now: datetime) -> bool:
    """Then it comes even where a lesson would let it fade."""
    if not question.is_arithmetic or learner.settings().dots != "always":
        return False
    alone, pictured = (learner.model.chance(question, now.timestamp(), picture) for picture in (False, True))
    return alone < LONG_SHOT and pictured - alone > WORTH_A_PICTURE


def auto_reason(learner: LearnerState) -> str:
    """Why the automatic level stands where it does, for a parent."""
    level, (settings, sources) = learner.digest.level, learner.in_force()
    reasons = [level.reason()]
    differing = [key for key, value in level.rung._asdict().items() if getattr(settings, key) != value]
    if "max" in differing and sources["max"] is Source.AUTO:
        reasons.append(_("What is being learnt needs sums up to {number} too.").format(number=settings.max))
    if any(sources[key] is not Source.AUTO for key in differing):
        reasons.append(_("The values that you have set come first."))
    if learner.rival_strength != FIRST_STRENGTH and auto_picks_rival(learner):
        reasons.append(_("The rival is matched to how the latest games ended."))
    return " ".join(reasons)


def auto_picks_rival(learner: LearnerState) -> bool:
    return learner.in_force().sources["rivals"] is Source.AUTO


def rival_slips(learner: LearnerState) -> float:
    """How often a rival makes a careless move."""
    slips = rival_at(learner.rival_strength).slips
    return slips if slips and auto_picks_rival(learner) else 0.0


def finished_cards(learner: LearnerState, lead: float, now: datetime) -> None:
    """After a game alone against rivals. `lead` is over the best of them, as a share of the deck."""
    strength = learner.rival_strength
    if auto_picks_rival(learner):
        strength = strength_after(strength, lead)
    learner.store.events.add(learner.id, CardsFinished(lead=round(lead, 3), strength=strength), now)
