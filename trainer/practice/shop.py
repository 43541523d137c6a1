"""What a child has bought with stars, where it stands, and what their pig wears."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from content.errors import Refusal
from content.i18n import _
from content.shop import SPOTS, Thing, things
from content.stations import Station, stations
from lessons.curriculum import Standing
from lessons.skills import least_max
from trainer.practice import rewards
from trainer.practice.learner import LearnerState
from trainer.store.events import PigDressed, ThingBought, ThingPlaced

# In the order in which they are drawn.
LAYERS = ("neck", "face", "hand")


@dataclass(frozen=True)
class Offer:
    thing: Thing
    waits_for: Station | None


@dataclass(frozen=True)
class Stock:
    """The shop as one child finds it."""

    offers: list[Offer]  # the open ones by price, then the others in the order of the course
    spare: int  # stars that may be spent
    put_by: int  # for the day's dice game


def owned(learner: LearnerState) -> list[Thing]:
    bought = rewards.prices_paid(learner)
    return [thing for thing in things().values() if thing.id in bought]


def is_open(learner: LearnerState) -> bool:
    return learner.settings().reward != "off"


def stock(learner: LearnerState, now: datetime) -> Stock:
    behind, bought = _stations_behind(learner.standing(now)), rewards.prices_paid(learner)
    offers = [
        Offer(thing, stations()[thing.station] if thing.station and thing.station not in behind else None)
        for thing in things().values()
        if thing.id not in bought
    ]
    offers.sort(key=lambda offer: offer.waits_for.order if offer.waits_for else 0)
    held = rewards.stars(learner)
    put_by = min(held, rewards.needed_for_dice(learner, now))
    return Stock(offers, held - put_by, put_by)


def can_afford_something(learner: LearnerState, now: datetime) -> bool:
    if not is_open(learner):
        return False
    found = stock(learner, now)
    return any(not offer.waits_for and offer.thing.price <= found.spare for offer in found.offers)


def stars_short(learner: LearnerState, thing: Thing, now: datetime) -> int:
    return max(0, thing.price + rewards.needed_for_dice(learner, now) - rewards.balance(learner))


def _stations_behind(standing: Standing) -> set[str]:
    """Passed or gone on from. Those that a grown-up's `max` rules out follow when all the others are behind."""
    behind = {
        each.id
        for each in stations().values()
        if each.id in standing.notes or each.order < standing.station.order or each in standing.behind
    }
    allowed = {each.id for each in stations().values() if least_max(each) <= standing.largest}
    return set(stations()) if allowed <= behind else behind


def buy(learner: LearnerState, thing: Thing, now: datetime) -> None:
    """The thing is put on, or on a free spot, at once. One that is already owned costs nothing more."""
    with learner.store.writing():
        if not is_open(learner):
            raise Refusal(_("The shop is switched off."))
        if thing.id in rewards.prices_paid(learner):
            return
        if thing.station and thing.station not in _stations_behind(learner.standing(now)):
            raise Refusal(_("This thing is not open yet."))
        if stars_short(learner, thing, now):
            raise Refusal(_("Not enough stars yet."))
        free = _first_free(spots(learner).values())
        learner.store.events.add(learner.id, ThingBought(thing=thing.id, stars=thing.price), now)
        if thing.worn_on:
            wear(learner, thing, now)
        else:
            place(learner, thing, free, now)


def spots(learner: LearnerState) -> dict[str, int]:
    """Where each thing for the village stands. No two share a spot, though a merge may have sent them to one."""
    outdoors = [thing.id for thing in owned(learner) if not thing.worn_on]
    found: dict[str, int] = {}
    for _position, _day, move in learner.store.events.of(learner.id, ThingPlaced):
        if move.thing in outdoors and move.spot < SPOTS:
            other = next((name for name, spot in found.items() if spot == move.spot and name != move.thing), None)
            if other:
                found[other] = found.get(move.thing, _first_free(found.values()))
            found[move.thing] = move.spot
    for name in outdoors:
        found.setdefault(name, _first_free(found.values()))
    return found


def _first_free(taken: Iterable[int]) -> int:
    return min(set(range(SPOTS)).difference(taken))


def place(learner: LearnerState, thing: Thing, spot: int, now: datetime) -> None:
    """Whatever stood there changes places with it."""
    learner.store.events.add(learner.id, ThingPlaced(thing=thing.id, spot=spot), now)


def outfit(learner: LearnerState) -> tuple[str, ...]:
    dressed = learner.store.events.latest(learner.id, PigDressed)
    worn = {things()[name].worn_on: name for name in dressed.things if name in things()} if dressed else {}
    return tuple(worn[layer] for layer in LAYERS if layer in worn)


def wear(learner: LearnerState, thing: Thing, now: datetime, on: bool = True) -> None:
    """Put it on in place of whatever was worn there, or take it off."""
    with learner.store.writing():
        others = tuple(name for name in outfit(learner) if things()[name].worn_on != thing.worn_on)
        learner.store.events.add(learner.id, PigDressed(things=(*others, thing.id) if on else others), now)
