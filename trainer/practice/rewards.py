"""A child's stars, and when they buy a game of dice."""

from datetime import datetime, timedelta

from content.errors import Refusal
from content.i18n import _
from content.reward import reward
from lessons.answers import Activity
from trainer.practice.learner import LearnerState, earns_stars
from trainer.store.events import DiceFinished, StarsSpent, ThingBought, WorkedOut
from trainer.store.stamps import stamp


def prices_paid(learner: LearnerState) -> dict[str, int]:
    """By thing. One that was bought both at home and at school is paid for once."""
    paid: dict[str, int] = {}
    for bought, _times in learner.store.events.tally(learner.id, ThingBought):
        paid[bought.thing] = min(bought.stars, paid.get(bought.thing, bought.stars))
    return paid


def _sums_tried(learner: LearnerState) -> int:
    return learner.digest.sums_tried + sum(times for _each, times in learner.store.events.tally(learner.id, WorkedOut))


def balance(learner: LearnerState) -> int:
    """Below zero if the same stars were spent both at home and at school before the two were merged."""
    on_dice = sum(each.stars * times for each, times in learner.store.events.tally(learner.id, StarsSpent))
    return _sums_tried(learner) // reward().sums_per_star - on_dice - sum(prices_paid(learner).values())


def stars(learner: LearnerState) -> int:
    return max(0, balance(learner))


def sums_towards_next_star(learner: LearnerState) -> int:
    return _sums_tried(learner) % reward().sums_per_star


def can_play_dice(learner: LearnerState) -> bool:
    rule = learner.settings().reward
    return rule == "always" or (rule == "earned" and _can_pay_for_dice(learner))


def _can_pay_for_dice(learner: LearnerState) -> bool:
    """What a merge left owing for things never costs the day's game: that day's own sums pay for it."""
    if stars(learner) >= reward().stars_per_game:
        return True
    (day, sums), wanted = learner.digest.latest_day, reward().stars_per_game * reward().sums_per_star
    if sums < wanted or not prices_paid(learner):
        return False
    if any(learner.store.events.days(learner.id, kind, day, "9") for kind in (StarsSpent, DiceFinished)):
        return False
    lately = learner.store.answers.of(learner.id, after=stamp(datetime.fromisoformat(day) - timedelta(days=1)))
    return sum(each.day == day and each.is_sum and earns_stars(each) for each in lately) >= wanted


def needed_for_dice(learner: LearnerState, now: datetime) -> int:
    """The stars that the shop leaves alone, until today's game has been paid for."""
    played = learner.events_today(DiceFinished, now)
    return 0 if learner.settings().reward != "earned" or played or _under_way(learner) else reward().stars_per_game


def spend_stars(learner: LearnerState, now: datetime) -> None:
    """Pay for a game of dice, inside the transaction that starts it. Under `reward=always` it is free."""
    with learner.store.writing():
        rule, price = learner.settings().reward, reward().stars_per_game
        if rule == "off":
            raise Refusal(_("The dice game is switched off."))
        if rule == "earned":
            if not _can_pay_for_dice(learner):
                raise Refusal(_("Not enough stars yet."))
            learner.store.events.add(learner.id, StarsSpent(stars=price), now)


def dice_are_open(learner: LearnerState, with_friends: bool = False) -> bool:
    """The child can pay for a game, or has one to go on with."""
    return can_play_dice(learner) or (learner.settings().reward != "off" and _under_way(learner, with_friends))


def _under_way(learner: LearnerState, with_friends: bool = False) -> bool:
    return any(
        saved.activity == Activity.THREE_PIGS and (with_friends or len(saved.seats) == 1)
        for saved in learner.store.sittings.unfinished(learner.id)
    )
