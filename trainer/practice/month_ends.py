"""What a child knew at the end of each month. It is kept beside the digest, so that no report reads a year twice.

The digest itself is kept four times a month, so that the learner model of any day is a few days' answers away.
"""

import re
import zlib
from base64 import b64decode, b64encode
from bisect import bisect_left
from calendar import monthrange
from datetime import UTC, date, datetime, time

from content.settings import MOST_FLUENT_SECONDS
from lessons.model import LearnerModel, Mastery
from lessons.skills import all_facts

# Every value that `fluent_seconds` may have, since it may be changed long after the month is over.
FLUENT_SECONDS = range(MOST_FLUENT_SECONDS + 1)
DAYS_IN_A_PART = 8


def last_day_of(month: str) -> date:
    """A month is written YYYY-MM."""
    year, number = map(int, month.split("-"))
    return date(year, number, monthrange(year, number)[1])


def part_of_month(day: str) -> str:
    """Days 1 to 8 of September 2026 are 2026-09/0, and so on."""
    return f"{day[:7]}/{(int(day[8:]) - 1) // DAYS_IN_A_PART}"


def known_at_end(model: LearnerModel, month: str) -> dict[str, int]:
    """Each known fact, with the least `fluent_seconds` at which it is fluent too."""
    now = datetime.combine(last_day_of(month), time.max, UTC).timestamp()
    return {
        str(fact): bisect_left(FLUENT_SECONDS, True, key=lambda most: model.mastery(fact, now, most) is Mastery.FLUENT)
        for fact in all_facts()
        if model.knows(fact, now)
    }


def packed(digest: str) -> str:
    """Decimals beyond the fourth would be half its size, and no report can tell that they are gone."""
    return b64encode(zlib.compress(re.sub(r"(?<=\.[0-9]{4})[0-9]+", "", digest).encode(), 4)).decode()


def unpacked(text: str) -> bytes:
    """Raises ValueError if it is damaged."""
    try:
        return zlib.decompress(b64decode(text))
    except zlib.error as error:
        raise ValueError(error) from None
