"""What a day holds: whether a lesson, which table, and how many sums."""

from datetime import date
from math import inf
from typing import NamedTuple

from content.stations import PAIRS_OF_TEN, Station, stations
from content.tales import tales
from lessons.album import Album
from lessons.curriculum import Standing, Why
from lessons.questions import TEN

FEWEST_SUMS, MOST_SUMS, SUMS_A_MINUTE = 20, 45, 3
# The most that each part of a day asks, which its plan must leave room for.
IN_A_TALE, IN_A_LESSON, IN_A_GAME = 20, 16, 20
# The warm-up and a game's extra questions stop short of the day's limit by this much, for the dice game.
FOR_DICE = 3
SHORTEST_ROUND, LONGEST_WARM_UP = 4, 14
# Days from one tale to the next: before their station, at it, and beyond it.
TALE_GAPS = (7, 1, 2)
REVIEW_GAP = 5  # days without any lesson before a tale is reviewed
# A child who has not passed a station gets its lesson again halfway through these days of play, and then goes on.
FEWEST_DAYS, MOST_DAYS = 6, 10


class Stay(NamedTuple):
    """A child's time at their station so far."""

    days: int = 0  # of play, before today
    helped: bool = False  # the lesson has come again


class Teaching(NamedTuple):
    lesson: str  # a tale or a station
    again: bool = False  # with more pictures


class Outline(NamedTuple):
    warm_up: int  # sums
    teaching: Teaching | None
    table: str | None


def patience(station: Station) -> int:
    """The days of play after which a child goes on from this station, passed or not."""
    return min(FEWEST_DAYS + len(station.facts) // FEWEST_DAYS, MOST_DAYS) if station.facts else FEWEST_DAYS


def reason_to_go_on(standing: Standing, stay: Stay) -> Why | None:
    """From a station that is not passed yet. Its facts keep coming back in review."""
    station = standing.station
    if standing.passed(station):
        return None
    # Proving every fact would hold a quick child back for weeks.
    if standing.attempts(station) and station.id not in standing.left and standing.is_too_easy(station):
        return Why.PLACED
    return Why.STUCK if stay.days >= patience(station) else None


def lesson_due(standing: Standing, album: Album, stay: Stay) -> Teaching | None:
    """A station that has opened, a tale that is next, more help, or a review, in that order."""
    station, today = standing.station, album.today
    attempts, tale = standing.attempts(station), _tale_due(standing, album)
    # Every child meets the tales early, so the first one does not wait for a station's lesson.
    if tale and not any(each.lesson in tales() for each in standing.lessons):
        return Teaching(tale)
    if station.id != PAIRS_OF_TEN and not attempts and not standing.passed(station):
        return Teaching(station.id)
    if tale:
        return Teaching(tale)
    failed = bool(attempts) and not attempts[-1].passed
    if not (stay.helped or standing.passed(station)) and (failed or 2 * stay.days >= patience(station)):
        return Teaching(_shakiest_tale(standing) if station.id == PAIRS_OF_TEN else station.id, again=True)
    if (
        album.due
        and standing.largest >= TEN
        and _days_since([each.day for each in standing.lessons], today) >= REVIEW_GAP
    ):
        return Teaching(album.due[0].id)
    return None


def outline(standing: Standing, teaching: Teaching | None, stay: Stay, room: int, warmed_up: bool) -> Outline:
    """A day of at most `room` sums. Where a lesson and a game do not both fit, the game wins only after placement."""
    in_lesson = (IN_A_TALE if teaching.lesson in tales() else IN_A_LESSON) if teaching else 0
    table = _table(standing, stay)
    if in_lesson + IN_A_GAME > room:
        if teaching and not warmed_up:
            return Outline(0, teaching, None)
        if room < IN_A_GAME // 2:
            return Outline(0 if warmed_up else max(room, SHORTEST_ROUND), None, None)
        return Outline(0, None, table)
    warm_up = min(room - in_lesson - IN_A_GAME - FOR_DICE, LONGEST_WARM_UP)
    return Outline(0 if warmed_up or warm_up < SHORTEST_ROUND else warm_up, teaching, table)


def _tale_due(standing: Standing, album: Album) -> str | None:
    new = [tale.id for tale in tales().values() if tale not in album.finished]
    if not new or standing.largest < TEN:
        return None
    here, theirs = standing.station.order, stations()[PAIRS_OF_TEN].order
    if here != theirs and standing.planned is None:
        return None  # the first day belongs to the child's own station
    since = _days_since([each.day for each in standing.lessons if each.lesson in tales()], album.today)
    return new[0] if since >= TALE_GAPS[(here >= theirs) + (here > theirs)] else None


def _shakiest_tale(standing: Standing) -> str:
    known = [fact.right for fact in standing.known(standing.station)]
    return min(tales().values(), key=lambda tale: sum(map(known.count, set(tale.cards)))).id


def _table(standing: Standing, stay: Stay) -> str:
    """The station's own. A child who has passed them all plays each in turn."""
    tables = list(standing.station.tables)
    if standing.passed(standing.station):
        tables = list(dict.fromkeys(table for each in reversed(standing.way) for table in each.tables))
    return tables[stay.days % len(tables)]


def _days_since(days: list[date], today: date) -> float:
    """A day in the future was dated by a wrong clock."""
    return min(((today - day).days for day in days if day <= today), default=inf)
