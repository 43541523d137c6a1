"""What a day holds: which station, whether a lesson, which table, and how many sums."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from enum import StrEnum
from math import inf
from typing import NamedTuple

from content.stations import PAIRS_OF_TEN, Station, stations
from content.tales import tales
from lessons.album import Album
from lessons.curriculum import PlacedBy, Standing, StationNote, Why
from lessons.needs import AIM, STRUGGLING
from lessons.placement import size_at
from lessons.questions import TEN
from lessons.recall import IN_A_RECALL, SHORTEST_RECALL, facts_to_recall

FEWEST_SUMS, MOST_SUMS, SUMS_A_MINUTE = 20, 45, 3
# The most that each part of a day asks, which its plan must leave room for.
IN_A_TALE, IN_A_LESSON, IN_A_GAME, IN_MEMORY = 20, 16, 20, 6
# The warm-up and a game's extra questions stop short of the day's limit by this much, for the dice game.
FOR_DICE = 3
SHORTEST_ROUND, LONGEST_WARM_UP = 4, 14
# Days from one tale to the next: before their station, at it, and beyond it. A child who struggles has twice as many.
BEFORE_THE_PAIRS, AT_THE_PAIRS, BEYOND_THE_PAIRS = 7, 1, 2
# Days without any lesson before a tale is reviewed.
REVIEW_GAP = 5
# Days until a station's lesson comes again: after it went badly, while its sums do, and for a habit of mistake.
AFTER_A_BAD_LESSON, WHILE_IT_IS_HARD, FOR_A_HABIT = 2, 7, 14
# Days without any lesson before a child who struggles gets one at a station beside the way.
BESIDE_GAP = 3
AT_EASE = 0.92  # the share of right answers
# A child is stuck after so many days of play at a station if a week brought few new facts, or after more in any case.
STUCK_AFTER, FEW_FACTS, STUCK_ANYWAY = 8, 3, 24
# A day with so many sums and under this share right undoes a placement that is only a few days of play old.
SUMS_TO_DOUBT, DOUBTFUL_SHARE, DAYS_TO_DOUBT = 10, 0.6, 3


class Lately(NamedTuple):
    """What the plans since the child's placement held, before today."""

    stations: Sequence[str] = ()  # one for each day of play, oldest first
    habit_taught: date | None = None  # the latest day with a lesson for a habit
    latest: "Outline | None" = None
    shaky: Collection[str] = ()  # lessons in which the child last took most of the key steps wrongly


class Teaching(NamedTuple):
    lesson: str  # a tale or a station
    again: bool = False  # with more pictures
    habit: str | None = None  # that it comes for


class Opening(StrEnum):
    WARM_UP = "warm-up"
    RECALL = "recall"
    PUZZLES = "puzzles"
    MEMORY = "memory"


class Outline(NamedTuple):
    warm_up: int  # sums in the opening
    teaching: Teaching | None
    table: str | None
    opening: Opening = Opening.WARM_UP
    game_first: bool = False


IN_AN_OPENING = {Opening.RECALL: IN_A_RECALL, Opening.PUZZLES: 8, Opening.MEMORY: IN_MEMORY}


def morning_notes(standing: Standing, lately: Lately) -> list[StationNote]:
    """What the days so far show: a placement contradicted, a station too easy, or a child stuck."""
    # A grown-up's placement holds until a grown-up changes it.
    placement = standing.placement
    chosen = stations().get(placement.station or "") if placement and placement.by is PlacedBy.GROWN_UP else None
    doubtful = [each for each in standing.placed_beyond if not (chosen and each.order < chosen.order)]
    found = [(each, Why.BROUGHT_BACK) for each in doubtful if standing.is_troubled(each)]
    is_quick = standing.model.steady_success >= AIM
    for station in standing.open:
        if standing.passed(station) or station.beside:
            continue
        if standing.attempts(station) and standing.is_too_easy(station) and is_quick:
            found.append((station, Why.PLACED))
        elif station not in standing.stuck_at and _is_stuck(standing, station, lately.stations.count(station.id)):
            found.append((station, Why.STUCK))
    return [StationNote(station.id, why, standing.today) for station, why in found]


def _is_stuck(standing: Standing, station: Station, days: int) -> bool:
    week_ago = (standing.today - timedelta(weeks=1)).isoformat()
    histories = filter(None, map(standing.model.history, standing.known(station)))
    gained = sum(each.first_known >= week_ago for each in histories)
    return days >= STUCK_ANYWAY or (days >= STUCK_AFTER and gained < FEW_FACTS and not standing.is_sound(station))


def is_misplaced(standing: Standing, days_played: int, sums: int, right: int) -> bool:
    """Whether the latest day's sums show that someone else did the first ones, or did them by luck."""
    placement = standing.placement
    if placement is None or placement.by is PlacedBy.GROWN_UP or days_played > DAYS_TO_DOUBT:
        return False
    is_far_on = any(size_at(each) >= TEN for each in standing.placed_beyond)
    return is_far_on and sums >= SUMS_TO_DOUBT and right < DOUBTFUL_SHARE * sums


def station_today(standing: Standing, lately: Lately) -> Station:
    """A child who is stuck stays, and spends every other day at another open station."""
    here = standing.station
    others = [each for each in standing.open if each is not here and not each.beside]
    if here in standing.stuck_at and others and list(lately.stations[-1:]) == [here.id]:
        return min(others, key=lambda each: (each in standing.stuck_at, lately.stations.count(each.id)))
    return here


def lesson_due(standing: Standing, album: Album, lately: Lately, habits: Iterable[str] = ()) -> Teaching | None:
    """The first tale, help for a habit, a station that has opened, the next tale, more help, or a review."""
    station, tale = standing.at_work, _tale_due(standing, album, lately)
    if tale and not any(each.lesson in tales() for each in standing.lessons):
        return Teaching(tale)
    since_a_habit = _days_since([lately.habit_taught or date.min], album.today)
    if since_a_habit >= FOR_A_HABIT and (mending := _lesson_that_mends(habits, standing)):
        return mending
    beside = _lesson_beside(standing)
    # A child who is already right at a new station has more to gain from something that is new to them.
    is_at_ease = station.id in standing.model.records and standing.model.steady_success > AT_EASE
    if _waits_for_its_lesson(standing, station) and not (beside and is_at_ease):
        return Teaching(album.next.id if station.id == PAIRS_OF_TEN else station.id)
    if beside and not (tale and station.id == PAIRS_OF_TEN):
        return Teaching(beside.id)
    if tale:
        return Teaching(tale)
    if (attempts := standing.attempts(station)) and not standing.passed(station):
        went_badly = not attempts[-1].passed or attempts[-1].lesson in lately.shaky
        gap = AFTER_A_BAD_LESSON if went_badly else inf if standing.is_sound(station) else WHILE_IT_IS_HARD
        if _days_since([each.day for each in attempts], album.today) >= gap:
            return Teaching(_shakiest_tale(standing) if station.id == PAIRS_OF_TEN else station.id, again=True)
    quiet = _days_since([each.day for each in standing.lessons], album.today) >= REVIEW_GAP
    can_review = standing.largest >= TEN and quiet and not _is_struggling(standing)
    return Teaching(album.due[0].id) if album.due and can_review else None


def _lesson_beside(standing: Standing) -> Station | None:
    """Of a station beside the way. A child who is struggling gets one only after a while without any lesson."""
    waiting = [each for each in standing.open if each.beside and not standing.attempts(each)]
    since_a_lesson = _days_since([each.day for each in standing.lessons], standing.today)
    return None if _is_struggling(standing) and since_a_lesson < BESIDE_GAP else next(iter(waiting), None)


def _waits_for_its_lesson(standing: Standing, station: Station) -> bool:
    placement, attempts = standing.placement, standing.attempts(station)
    if placement and placement.by is PlacedBy.GROWN_UP and placement.station == station.id:
        return not any(each.day >= placement.day for each in attempts)
    return not attempts and not standing.passed(station)


def _lesson_that_mends(habits: Iterable[str], standing: Standing) -> Teaching | None:
    for habit in habits:
        if taught := [each for each in standing.way if habit in each.mends and standing.reached(each)]:
            return Teaching(taught[-1].id, again=True, habit=habit)
    return None


def outline(standing: Standing, teaching: Teaching | None, lately: Lately, room: int, warmed_up: bool) -> Outline:
    """A day of at most `room` sums. Where a lesson and a game do not both fit, the game wins only after placement."""
    in_lesson = (IN_A_TALE if teaching.lesson in tales() else IN_A_LESSON) if teaching else 0
    table = _table(standing, len(lately.stations))
    if in_lesson + IN_A_GAME > room:
        if teaching and not warmed_up:
            return Outline(0, teaching, None)
        if room < IN_A_GAME // 2:
            return Outline(0 if warmed_up else max(room, SHORTEST_ROUND), None, None)
        return Outline(0, None, table)
    warm_up = min(room - in_lesson - IN_A_GAME - FOR_DICE, LONGEST_WARM_UP)
    before = lately.latest or Outline(0, None, None)
    if warmed_up or warm_up < SHORTEST_ROUND:
        # A tale may as well follow the game, which a station's lesson prepares.
        is_tale = teaching is not None and teaching.lesson in tales()
        return Outline(
            0, teaching, table, game_first=is_tale and not (before.warm_up or before.game_first or warmed_up)
        )
    opening = _opening(standing, before.opening if before.warm_up else None, len(lately.stations), warm_up)
    return Outline(min(warm_up, IN_AN_OPENING.get(opening, warm_up)), teaching, table, opening)


def _opening(standing: Standing, latest: Opening | None, day: int, room: int) -> Opening:
    """Never the same two days running. A round, which suits the child best, is every other one."""
    if latest not in (Opening.WARM_UP, Opening.RECALL):
        return Opening.RECALL if room >= SHORTEST_RECALL and facts_to_recall(standing) else Opening.WARM_UP
    knows_the_pairs = stations()[PAIRS_OF_TEN] in standing.behind and standing.largest >= TEN
    return Opening.MEMORY if knows_the_pairs and room >= IN_MEMORY and day % 3 == 0 else Opening.PUZZLES


def _tale_due(standing: Standing, album: Album, lately: Lately) -> str | None:
    new = [tale.id for tale in tales().values() if tale not in album.finished]
    theirs = stations()[PAIRS_OF_TEN]
    met = any(each.lesson in tales() for each in standing.lessons)
    if not new or standing.largest < TEN or (met and theirs not in standing.way):
        return None
    here = standing.at_work is theirs
    if not (here or standing.lessons or lately.stations):
        return None  # the first day belongs to the child's own station
    since = _days_since([each.day for each in standing.lessons if each.lesson in tales()], album.today)
    gap = AT_THE_PAIRS if here else BEYOND_THE_PAIRS if theirs in standing.behind else BEFORE_THE_PAIRS
    return new[0] if since >= gap * (1 + _is_struggling(standing)) else None


def _shakiest_tale(standing: Standing) -> str:
    known = [fact.right for fact in standing.known(stations()[PAIRS_OF_TEN])]
    return min(tales().values(), key=lambda tale: sum(map(known.count, set(tale.cards)))).id


def _table(standing: Standing, day: int) -> str:
    """The station's own. A child who has passed it plays each in turn, and one who is struggling an easier one."""
    station = standing.at_work
    tables = list(station.tables)
    behind = [each for each in reversed(standing.way) if each in standing.behind and not each.beside]
    if standing.passed(station) or station.beside:
        # A far smaller table is no game for the child any more.
        suited = [each for each in behind if size_at(each) >= standing.limit // 2] or [station]
        tables = list(dict.fromkeys(table for each in suited for table in each.tables))
    elif _is_struggling(standing):
        tables = next((list(each.tables) for each in behind if size_at(each) < size_at(station)), tables)
    return tables[day % len(tables)]


def _is_struggling(standing: Standing) -> bool:
    return standing.model.steady_success < STRUGGLING


def _days_since(days: list[date], today: date) -> float:
    """A day in the future was dated by a wrong clock."""
    return min(((today - day).days for day in days if day <= today), default=inf)
