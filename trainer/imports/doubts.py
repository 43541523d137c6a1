"""Signs that a class list's columns were misread. The grown-up is then asked, and nothing is guessed."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from content.errors import Refusal
from content.headings import any_word
from content.i18n import _
from trainer.imports import values
from trainer.imports.columns import NAME_FIELDS, Assigning, Column, Role, is_about_other_things, words_of
from trainer.imports.rosters import HEADINGS

MOST_CANDIDATES = 3

_CLASS_NUMBER = re.compile("[0-9]{1,2}[班組반]?")
_MAYBE_CLASS = re.compile(rf"\b{any_word('maybe_class')}\b")


class Doubt(Refusal):
    """Each of `answers` settles it. The last one keeps the columns as they were read."""

    def __init__(self, message: str, answers: Sequence[Assigning]) -> None:
        super().__init__(message)
        self.answers = answers


def check_names(columns: Sequence[Column]) -> None:
    used = {each.role: each for each in columns if each.field in NAME_FIELDS and each.cells}
    name, first, last = (used.get(role) for role in (Role.NAME, Role.FIRST, Role.LAST))
    if last and (first or name):
        _check_particles(last, columns)
    elif name and first:
        _check_whole_name(name, first)
    elif only := name or first or last:
        _check_lone_name(only, [each for each in columns if _may_hold_names(each)][:MOST_CANDIDATES])


def _check_particles(last: Column, columns: Sequence[Column]) -> None:
    for each in _unused(columns):
        if each.cells and all(map(values.is_particle, each.cells)) and any(map(str.islower, each.cells)):
            message = _("The surnames may begin in {column}, with words such as “{example}”.")
            answers: list[Assigning] = [{Role.LAST: (each, last)}, {Role.LAST: (last,)}]
            raise Doubt(message.format(column=each.title, example=each.example), answers)


def _check_whole_name(name: Column, first: Column) -> None:
    if not values.hold_first_names(name.sample, first.sample):
        message = _("Cannot tell whether {column} holds whole names or surnames, such as “{example}”.")
        answers: list[Assigning] = [{Role.FIRST: (first,), Role.LAST: (name,)}, {Role.NAME: (name,)}]
        raise Doubt(message.format(column=name.title, example=name.example), answers)


def _check_lone_name(only: Column, others: list[Column]) -> None:
    one_word = values.are_one_word(only.cells)
    if values.are_logins(only.cells):
        message, pairs = _("The names in {column} look like logins: “{example}”."), list(permutations(others, 2))
    elif (others and (one_word or only.role is not Role.NAME)) or (one_word and only.role is Role.LAST):
        message = _("The names in {column} look like only a part of each name: “{example}”.")
        pairs = [(only, other) for other in others if only.role is not Role.LAST]
        pairs += [(other, only) for other in others if only.role is not Role.FIRST]
    elif others and only.guessed:
        message = _("Cannot tell whether {column} holds the children's names, such as “{example}”.")
        pairs = list(permutations(others, 2))
    else:
        return
    answers: list[Assigning] = [{Role.NAME: (each,)} for each in others if values.are_full_names(each.cells)]
    answers += [{Role.FIRST: (first,), Role.LAST: (last,)} for first, last in pairs]
    if only.guessed and not answers:
        answers = [{Role.NAME: (each,)} for each in others]
    raise Doubt(message.format(column=only.title, example=only.example), [*answers, {Role.NAME: (only,)}])


def _may_hold_names(column: Column) -> bool:
    known = HEADINGS.meaning(column.heading)
    return (
        column.role is None
        and (known[0] in NAME_FIELDS if known else not is_about_other_things(column.heading))
        and 2 * len(set(column.cells)) > len(column.sample)
        and values.are_name_words(column.cells)
    )


def check_class(columns: Sequence[Column]) -> None:
    used = tuple(each for each in columns if each.role is Role.CLASS)
    if answers := list(_other_classes(used, columns))[:MOST_CANDIDATES]:
        column = next(each for each in reversed(answers[0]) if each not in used)
        message = _("The class may be in {column}, which is not used: “{example}”.")
        raise Doubt(
            message.format(column=column.title, example=column.example),
            [{Role.CLASS: each} for each in (*answers, used)],
        )


def _other_classes(used: tuple[Column, ...], columns: Sequence[Column]) -> Iterator[tuple[Column, ...]]:
    """Unused columns that could be the class, or the half of it that `used` lacks."""
    unused = [each for each in columns if each.role is None and each.cells]
    years = [each for each in unused if values.are_years(each.cells) and _meaning(each) == "year"][:1]
    if len(used) == 1 and years and _are_numbered_in_each_year(used[0], years[0]):
        yield *years, *used
    years = years or [each for each in unused if _is_unknown(each) and _repeats_years(each)][:1]
    for each in unused:
        unknown = _is_unknown(each)
        letters = (unknown or _is_headed_like_a_class(each)) and values.are_class_letters(each.cells)
        if not used:
            if letters and years:
                yield *years, each
            elif _is_headed_like_a_class(each) or (unknown and values.are_groups(each.sample)):
                yield (each,)
        elif len(used) == 1 and values.are_years(used[0].cells):
            if (unknown or _is_headed_like_a_class(each)) and values.are_classes(each.cells):
                yield (each,)
            elif letters:
                yield *used, each
        elif len(used) == 1 and values.are_letters(used[0].cells) and unknown and _repeats_years(each):
            yield each, *used


def _are_numbered_in_each_year(classes: Column, years: Column) -> bool:
    """As in East Asia, where every year has a class 1."""
    pairs = {pair for pair in zip(classes.sample, years.sample, strict=True) if all(pair)}
    return all(map(_CLASS_NUMBER.fullmatch, classes.cells)) and len(pairs) > len(dict(pairs))


def _is_unknown(column: Column) -> bool:
    return _meaning(column) is None and not is_about_other_things(column.heading)


def _repeats_years(column: Column) -> bool:
    """Small numbers that never repeat only count the rows."""
    return values.are_years(column.cells) and len(set(column.cells)) < len(column.cells)


def _is_headed_like_a_class(column: Column) -> bool:
    words = words_of(column.heading)
    hinted = _meaning(column) == "class" or (_MAYBE_CLASS.search(words) and not is_about_other_things(column.heading))
    return bool(hinted or _MAYBE_CLASS.fullmatch(words)) and not values.are_roles(column.cells)


def _meaning(column: Column) -> str | None:
    return known[0] if (known := HEADINGS.meaning(column.heading)) else None


def _unused(columns: Sequence[Column]) -> list[Column]:
    return [each for each in columns if each.role is None and not is_about_other_things(each.heading)]
