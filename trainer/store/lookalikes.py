"""Children who were entered separately in two stores, and may be one. They are only ever pointed out."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from trainer.store import Store
from trainer.store.learners import Learner, LearnerRow
from trainer.store.names import name_key
from trainer.store.ownership import ELSEWHERE, OURS

MOST_LOOKALIKES = 3  # for one child


class Pair(NamedTuple):
    """Two entries that may be one child, in the order of `merge_learners`."""

    gone: Learner
    kept: Learner


def lookalikes(store: Store, arrived: Collection[str], new: Collection[str]) -> Iterator[Pair]:
    """Each child who arrived, with the others here who have the same school id, the same name or a part of it."""
    by_name, by_word, by_school_id = defaultdict(list), defaultdict(list), defaultdict(list)
    names = (name_key(row.name) for row in store.learners.rows() if row.id in arrived)
    one_word_names = {name for name in names if " " not in name}
    for row in store.learners.rows():
        if row.id not in arrived:
            by_name[key := name_key(row.name)].append(row)
            if row.school_id:
                by_school_id[row.school_id].append(row)
            for word in one_word_names.intersection(key.split()) - {key}:
                by_word[word].append(row)
    class_names = {row.id: row.name for row in store.classes.rows()}
    for row in store.learners.rows() if by_name else ():
        if row.id in arrived:
            key = name_key(row.name)
            in_part = chain(by_word.get(key, ()), *(by_name.get(word, ()) for word in key.split() if word != key))
            # "Sam" at home may be "Sam Green" of 1B. Two pupils of two classes are two children.
            named = chain(by_name.get(key, ()), (each for each in in_part if bool(each.class_id) != bool(row.class_id)))
            same_id = by_school_id.get(row.school_id or "", ())
            alike = chain(same_id, (each for each in named if not (each.school_id and row.school_id)))
            # A store that enrolled both knows that they are two. A new row from an older file names no such store.
            is_untraced = row.id in new and row.enrolled_by in (*OURS, ELSEWHERE)
            unsettled = (each for each in alike if is_untraced or each.enrolled_by != row.enrolled_by)
            for other in islice(unsettled, MOST_LOOKALIKES):
                yield Pair(*(as_learner(each, class_names) for each in sorted((row, other), key=_reason_to_keep)))


def as_learner(row: LearnerRow, class_names: Mapping[str, str]) -> Learner:
    """`class_names` is by id."""
    return Learner(row.id, row.name, class_names.get(row.class_id or ""), row.school_id, row.pig, row.class_id)


def _reason_to_keep(row: LearnerRow) -> tuple[bool, bool, int, str]:
    """The school's entry is kept, or else the older. Both stores must choose alike, or each would drop the other's."""
    return bool(row.school_id), bool(row.class_id), -row.created, row.id
