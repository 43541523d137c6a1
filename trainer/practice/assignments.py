"""What a grown-up has asked a child to do next: one lesson, or some rounds in one range."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from content.errors import Refusal
from content.ranges import BEYOND_TEN, PRACTISABLE, Range
from content.tales import find_tale
from content.words import _
from trainer.practice.settings import in_force
from trainer.store import Store
from trainer.store.events import Happened
from trainer.store.learners import Learner

MOST_ROUNDS = 20


class Assignment(NamedTuple):
    """Either `tale` or `range` is set."""

    tale: str | None
    range: Range | None
    wanted: int  # rounds, or 1 for a lesson
    done: int  # since it was given, and never more than `wanted`
    given: date

    @property
    def finished(self) -> bool:
        return self.done == self.wanted


def assign_lesson(store: Store, learners: Iterable[Learner], tale: str, now: datetime) -> None:
    _give(store, learners, {"tale": find_tale(tale).id}, now)


def assign_rounds(store: Store, learners: Sequence[Learner], number_range: Range, rounds: int, now: datetime) -> None:
    """To all the children or, if one of them cannot be asked that range, to none."""
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(_("Assign from 1 to {most} rounds.").format(most=MOST_ROUNDS))
    with store.writing():
        for learner in learners:
            if objection := objection_to_rounds(store, learner, number_range):
                raise Refusal(objection)
        _give(store, learners, {"range": number_range.value, "rounds": rounds}, now)


def objection_to_rounds(store: Store, learner: Learner, number_range: Range) -> str | None:
    if number_range not in PRACTISABLE:
        return _("There are no rounds in “{range}”.").format(range=number_range.label)
    # Only a grown-up's limit counts: where `auto` stands today, it may not stand tomorrow.
    if number_range in BEYOND_TEN and in_force(store, learner).settings.max == 10:
        message = _("For {name}, “{range}” needs sums over 10, which max=10 rules out.")
        return message.format(name=learner.name, range=number_range.label)
    return None


def withdraw(store: Store, learners: Iterable[Learner], now: datetime) -> None:
    _give(store, learners, {}, now)


def current_assignment(store: Store, learner_id: str, until: date = date.max) -> Assignment | None:
    """The latest one, finished or not, as it stood at the end of the day `until`. None if it was withdrawn."""
    last_day = until.isoformat()
    given = store.events.of(learner_id, Happened.ASSIGNED, until=last_day)
    if not given or not (details := given[-1].details):
        return None
    kind, key = (Happened.LESSON_FINISHED, "tale") if "tale" in details else (Happened.ROUND_FINISHED, "range")
    done = sum(
        event.position > given[-1].position and event.details.get(key) == details[key]
        for event in store.events.of(learner_id, kind, until=last_day)
    )
    wanted = details.get("rounds", 1)
    number_range = Range(details["range"]) if "range" in details else None
    return Assignment(details.get("tale"), number_range, wanted, min(done, wanted), date.fromisoformat(given[-1].day))


def _give(store: Store, learners: Iterable[Learner], details: Mapping[str, object], now: datetime) -> None:
    """A child has one assignment at a time, so this replaces any before it."""
    with store.writing():
        for learner in learners:
            store.events.add(learner.id, Happened.ASSIGNED, details, now)
