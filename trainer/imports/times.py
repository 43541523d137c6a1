"""Dates and times, as people and programs spell them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import cached_property

from content.errors import Refusal
from content.i18n import _
from trainer.imports.sheets import quoted

YEARS = range(1971, 2200)  # outside them, a date is more likely a slip or a stray number
EXCEL_DAY_ZERO = datetime.fromisoformat("1899-12-30")

_MONTHS = (
    *("jan|янв", "feb|фев", "mar|мар", "apr|апр", "may|ма[йя]", "jun|июн"),
    *("jul|июл", "aug|авг", "sep|сен", "oct|окт", "nov|ноя", "dec|дек"),
)
_NUMBER = re.compile(r"[0-9]{1,16}([.,][0-9]+)?")
_CLOCK = re.compile(
    r"t?(?<![0-9:])([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,]([0-9]+))?)? ?(?:([ap])\.?m\.?)?"
    r" ?(z|utc|gmt)? ?(?:([+-])([0-9]{1,2}):?([0-9]{2})?)?(?: \(.*\))?$"
)
# Our own export's times are read whatever year a wrong clock showed, except years too extreme to take a time zone.
_EXPORTED = re.compile(r"(?!000[0-2]|999[89])[0-9]{4}-[0-9-]{5}T[0-9:.]{8,12}[+-][0-9]{2}:[0-9]{2}")
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})(?![0-9])")


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Times:
    """Reads the times of one file. Whether 01/02/2026 is in January or February depends on all of them."""

    def __init__(self, every_time: Callable[[], Iterable[str]], order: DateOrder | None = None) -> None:
        self._every_time, self._chosen_order = every_time, order

    def read(self, text: str) -> datetime:
        """Without a zone if the text has none."""
        with suppress(ValueError, OverflowError, OSError):
            if len(text) < 100 and (time := self._parsed(text)) and (time.year in YEARS or _EXPORTED.fullmatch(text)):
                return time
        raise Refusal(_("“{text}” is not a date. Write it as 2026-09-14 10:02.").format(text=quoted(text)))

    def _parsed(self, text: str) -> datetime:
        if _NUMBER.fullmatch(text):
            return _from_number(text)
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            text = " ".join(text.lower().replace("−", "-").split())
        clock = _CLOCK.search(text)
        day = self._day(text[: clock.start() if clock else None].strip(" ,.г"))
        return datetime.fromisoformat(f"{day}T{_iso_clock(clock) if clock else '00:00'}")

    def _day(self, text: str) -> date:
        if found := _YEAR_FIRST.fullmatch(text):
            return date(int(found[1]), int(found[2]), int(found[3]))
        if not (found := _YEAR_LAST.fullmatch(text)):
            return _with_month_name(text)
        first, second = int(found[1]), int(found[3])
        # Nobody puts the month first with dots.
        order = self._chosen_order or (DateOrder.DAY_FIRST if found[2] == "." else self._order_in_file)
        if order is None and first != second and max(first, second) <= 12:
            message = _("{date} can be read in two ways. Add --dates day-first or --dates month-first.")
            raise Refusal(message.format(date=text))
        day, month = (second, first) if order is DateOrder.MONTH_FIRST else (first, second)
        return date(_full_year(found[4]), month, day)

    @cached_property
    def _order_in_file(self) -> DateOrder | None:
        for found in map(_YEAR_LAST.match, self._every_time()):
            if found and found[2] != "." and (int(found[1]) > 12) != (int(found[3]) > 12):
                return DateOrder.DAY_FIRST if int(found[1]) > 12 else DateOrder.MONTH_FIRST
        return None


def days_before(today: date, texts: Iterable[str]) -> set[str]:
    """Those of one column's dates that have passed. Placeholders such as 9999-12-31 and 00/00/0000 have not."""
    written = set(texts) - {""}
    times = Times(lambda: written)

    def verdicts(text: str, readers: Iterable[Times]) -> set[bool]:
        found = set()
        for reader in readers:
            with suppress(Refusal):
                found.add(reader.read(text).date() < today)
        return found

    def has_passed(text: str) -> bool:
        found = verdicts(text, [times]) or verdicts(text, (Times(tuple, order) for order in DateOrder))
        if len(found) > 1:
            raise Refusal(_("{date} can be read in two ways. Write it as 2026-09-14.").format(date=quoted(text)))
        return any(found or (int(year) <= today.year for year in re.findall(r"\b20[0-9]{2}\b", text)))

    return set(filter(has_passed, written))


def _from_number(text: str) -> datetime:
    """A spreadsheet's count of days, 20260914, or seconds or milliseconds since 1970."""
    number = float(text.replace(",", "."))
    if number < 100_000:
        return EXCEL_DAY_ZERO + timedelta(seconds=round(number * 86_400))
    if len(text) in (8, 14) and text.startswith("20") and text.isdigit():
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)


def _iso_clock(clock: re.Match[str]) -> str:
    hours, minutes, seconds, fraction, half, utc, sign, zone_hours, zone_minutes = clock.groups()
    hour = int(hours) % 12 + 12 * (half == "p") if half else int(hours)
    zone = f"{sign}{int(zone_hours):02}:{zone_minutes or '00'}" if sign else "Z" if utc else ""
    return f"{hour:02}:{minutes}:{seconds or '00'}.{fraction or 0}{zone}"


def _with_month_name(text: str) -> date:
    months = [number for number, name in enumerate(_MONTHS, 1) if re.search(rf"\b(?:{name})", text)]
    [month], [first, last] = months, re.findall("[0-9]+", text)
    day, year = (last, first) if len(first) == 4 else (first, last)
    return date(_full_year(year), month, int(day))


def _full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)
