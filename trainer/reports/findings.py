"""Counts of first tries, and the signs in them that a child needs a grown-up.

Signs go by the latest answers, since September's trouble may be long over.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import NamedTuple

from content.ranges import ARITHMETIC, Range
from content.stations import Station, stations
from trainer.practice.check_results import CheckResult
from trainer.reports.growth import Knowledge
from trainer.store.results import IndexedTry

ENOUGH = 10
ENOUGH_FOR_PACE = 5
# Practice aims at 75 to 90% right, so a few mistakes are meant to happen.
SOME_MISTAKES = 0.15
MANY_MISTAKES = 0.30
LEAST_MISTAKES = 5  # three or four in a dozen are often bad luck

LATELY_DAYS = 28
LATEST_IN_RANGE, LATEST_IF_SOUND = 40, 20
WEAK_CHECK = 1 / 3  # of its questions
MOSTLY_HELPED = 0.6

LATEST_FOR_PACE, ENOUGH_FOR_SLOW = 100, 20
MOSTLY_RIGHT = 0.8
SLOW = 1.5  # times the child's `fluent_seconds`

# Stalled is under a new fact a week, over at least this many days, weeks with practice, and sums.
STALL_DAYS, STALL_WEEKS, STALL_SUMS = 21, 3, 100


@dataclass(frozen=True, slots=True)
class Tally:
    answers: int = 0
    wrong: int = 0
    helped: int = 0  # right, with help

    @classmethod
    def of(cls, tries: Sequence[IndexedTry]) -> "Tally":
        right = [each.helped for each in tries if each.mistake is None]
        return cls(len(tries), len(tries) - len(right), sum(right))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.answers + other.answers, self.wrong + other.wrong, self.helped + other.helped)

    @property
    def alone(self) -> int:
        return self.answers - self.wrong - self.helped

    def share(self, count: int) -> float | None:
        """None is "not enough yet"."""
        return count / self.answers if self.answers >= ENOUGH else None

    @property
    def right_share(self) -> float | None:
        return self.share(self.answers - self.wrong)

    @property
    def wrong_share(self) -> float | None:
        return self.share(self.wrong)

    @property
    def troubled(self) -> bool:
        return (self.wrong_share or 0) >= MANY_MISTAKES and self.wrong >= LEAST_MISTAKES


def total(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def pace(seconds: Sequence[float]) -> float | None:
    return median(seconds) if len(seconds) >= ENOUGH_FOR_PACE else None


class Need(NamedTuple):
    range: Range
    latest: Tally


class Gap(NamedTuple):
    """A station that was taught and has many mistakes of late, or one at which the child is stuck."""

    station: Station
    latest: Tally


class Helped(NamedTuple):
    sums: int  # right or wrong
    among: int


class Slow(NamedTuple):
    latest: Tally
    pace: float


class Stall(NamedTuple):
    since: date
    gained: int  # facts, over the most that the child knew at any month's end until then
    sums: int


def latest_of(tries: Sequence[IndexedTry]) -> Tally:
    """The latest at a station or in a range. Once the newest are sound, the mistakes before them are left out."""
    newest = Tally.of(tries[-LATEST_IF_SOUND:])
    return newest if newest.wrong < SOME_MISTAKES * newest.answers else Tally.of(tries[-LATEST_IN_RANGE:])


def needs_in(latest: Mapping[Range, Tally]) -> list[Need]:
    """The ranges with many mistakes of late, worst first."""
    needs = [Need(each, tally) for each, tally in latest.items() if each in ARITHMETIC and tally.troubled]
    return sorted(needs, key=lambda need: -need.latest.wrong / need.latest.answers)


def gaps_in(by_station: Mapping[str, Sequence[IndexedTry]], stuck: Collection[str]) -> list[Gap]:
    """In the order of the course."""
    gaps = (Gap(station, latest_of(by_station.get(name, ()))) for name, station in stations().items())
    return [gap for gap in gaps if gap.latest.troubled or gap.station.id in stuck]


def weak_check_in(checks: Sequence[CheckResult], lately: date, last_day: date | None) -> CheckResult | None:
    """The latest, unless it is old and the child has practised since."""
    if not checks or checks[-1].day < min(lately, last_day or date.min):
        return None
    return checks[-1] if checks[-1].right < WEAK_CHECK * checks[-1].questions else None


def mostly_helped_in(sums: Sequence[IndexedTry]) -> Helped | None:
    latest = sums[-LATEST_IN_RANGE:]
    helped = sum(each.helped for each in latest)
    return Helped(helped, len(latest)) if helped >= max(ENOUGH, MOSTLY_HELPED * len(latest)) else None


def slowness_in(sums: Sequence[IndexedTry], fluent_seconds: int, always_dots: bool) -> Slow | None:
    """Answers with help are not timed, since help takes time, unless the dots are always on and there are no others."""
    latest = sums[-LATEST_FOR_PACE:]
    tally, alone = Tally.of(latest), (each for each in latest if always_dots or not each.helped)
    timed = [each.seconds for each in alone if each.seconds is not None and each.mistake is None]
    if len(timed) < ENOUGH_FOR_SLOW or (tally.right_share or 0) < MOSTLY_RIGHT:
        return None
    return Slow(tally, median(timed)) if median(timed) > SLOW * fluent_seconds else None


def stall_in(days: Mapping[date, Tally], ends: Sequence[Knowledge], now: Knowledge) -> Stall | None:
    """Since the latest month's end that is long enough ago."""
    earlier = [each for each in ends if (now.day - each.day).days >= STALL_DAYS]
    if not earlier:
        return None
    # Two slips at a rule take a dozen facts away for a day or two, which must not hide what else was learnt.
    since = earlier[-1].day
    gained = max(now.known - max(each.known for each in earlier), now.singly - max(each.singly for each in earlier))
    practice = {day: sums.answers for day, sums in days.items() if since < day <= now.day and sums.answers}
    weeks, sums = len({day.isocalendar()[:2] for day in practice}), sum(practice.values())
    # A calendar week may hold a single day of practice, so the first and the last count as one.
    stalled = weeks >= STALL_WEEKS and sums >= STALL_SUMS and gained < weeks - 1
    return Stall(since, max(gained, 0), sums) if stalled else None
