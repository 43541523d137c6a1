"""Which rows of a class list are children who are already here. No child is matched to two rows."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from trainer.imports.people import RosterEntry, id_key
from trainer.imports.promotion import Flows, moving_up, years_up
from trainer.store.learners import Learner
from trainer.store.names import class_likeness, name_key

MOST_NAMESAKES = 50  # among more, none can be singled out
FEWEST_NEW = 3  # a class counts as new with this many new children for each one who stays

_PATRONYMIC = re.compile(r"(?<= )\w+(вич|вна|ична|ьич)$")

Found = dict[int, Learner]  # by the row's place in the list
Candidates = dict[int, list[Learner]]


class Matches(NamedTuple):
    sure: Found  # by an id, or by the name in a class that stays as it is
    likely: Found  # by the name alone, so a grown-up must agree
    namesakes: Found  # for a row that matched nobody, a child of that name who is not on the list
    unsure: set[int]  # the rows that could be any of several such children


def match(
    listed: Sequence[RosterEntry], children: Sequence[Learner], by_id: Found, sizes: Mapping[str, int]
) -> Matches:
    """`by_id` has the rows found by our own ids. `sizes` counts each class whose children may be moved."""
    sure = dict(by_id)
    _by_school_id(listed, children, sure)
    movable = [child for child in children if child.class_name in sizes or not child.class_name]
    flows = _flows(listed, _left_behind(listed, movable, sure), sure)
    moving = moving_up(flows, sizes)
    changing = moving | _filled_anew(listed, flows, sizes, moving)
    for spelling, class_spelling in ((name_key, name_key), (_loose_key, lru_cache(class_likeness))):
        _by_name(listed, children, sure, spelling, class_spelling, changing, {child.id for child in movable})
    namesakes = _left_behind(listed, [child for child in movable if child.class_name in sizes], sure)
    receiving = {new for old, new in flows if old in moving and old != new}

    def may_be(child: Learner, entry: RosterEntry) -> bool:
        """In a new year, a first-grader is not the namesake who has just left the top class."""
        old, new = child.class_name or "", entry.class_name or ""
        if child.school_id and entry.school_id:
            return False
        if not moving or old == new:
            return True
        return old in moving or new in receiving if (step := years_up(old, new)) is None else step >= 0

    possible = {at: [child for child in each if may_be(child, listed[at])] for at, each in namesakes.items()}
    likely = _likely_movers(listed, possible, sure)
    taken = {child.id for child in likely.values()}
    left = {
        at: [child for child in each if child.id not in taken] for at, each in namesakes.items() if at not in likely
    }
    unsure = {at for at, each in left.items() if any(child in possible[at] for child in each)}
    return Matches(sure, likely, {at: each[0] for at, each in left.items() if each}, unsure)


def _left_behind(listed: Sequence[RosterEntry], children: Sequence[Learner], found: Found) -> Candidates:
    """For each unmatched row, the unmatched children of that name. One may be the same child in last year's class."""
    taken, free = {child.id for child in found.values()}, defaultdict(list)
    for child in children:
        if child.id not in taken:
            free[_loose_key(child.name)].append(child)
    rows = ((at, entry) for at, entry in enumerate(listed) if at not in found and not entry.own_id)
    return {at: namesakes[:MOST_NAMESAKES] for at, entry in rows if (namesakes := free.get(_loose_key(entry.name)))}


def _flows(listed: Sequence[RosterEntry], candidates: Candidates, found: Found) -> Flows:
    """Estimates who goes from which class to which. A row with a namesake in its own class counts as staying."""
    flows, likeness = Flows(), lru_cache(class_likeness)
    for at, children in (candidates | {at: [child] for at, child in found.items()}).items():
        if new := listed[at].class_name:
            classes = {child.class_name for child in children if child.class_name}
            own = [(old, old) for old in classes if likeness(old) == likeness(new)]
            flows.update(own or [(old, new) for old in classes])
    return flows


def _filled_anew(listed: Sequence[RosterEntry], flows: Flows, sizes: Mapping[str, int], moving: set[str]) -> set[str]:
    """The classes whose names the list gives mostly to other children."""
    rows = Counter(entry.class_name for entry in listed)
    goals = {new for old, new in flows if old in moving and old != new and flows[old, new] >= flows[new, new]}
    # During the year, a few late pupils beside a classmate or two must not count as a new class.
    fewest = 1 if moving else FEWEST_NEW
    return goals | {
        name
        for name, size in sizes.items()
        if 2 * (staying := flows[name, name]) <= size and rows[name] - staying >= max(fewest, fewest * staying)
    }


def _likely_movers(listed: Sequence[RosterEntry], possible: Candidates, found: Found) -> Found:
    """Of two Annas, the one whose classmates go to the same class. If that does not settle it, neither."""

    def way(child: Learner, at: int) -> tuple[str, str]:
        return child.class_name or "", listed[at].class_name or ""

    ways = Counter(way(child, at) for at, child in found.items())
    ways.update(each for at, children in possible.items() for each in {way(child, at) for child in children})

    def strength(child: Learner, at: int) -> tuple[int, bool]:
        return ways[way(child, at)], years_up(*way(child, at)) == 1

    pairs = [(strength(child, at), at, child) for at, children in possible.items() for child in children]
    movers: Found = {}
    taken = set()
    for best, at, child in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if at in movers or child.id in taken:
            continue
        rivals = (other for other in possible[at] if other.class_name != child.class_name and other.id not in taken)
        if all(strength(other, at) < best for other in rivals):
            movers[at] = child
            taken.add(child.id)
    return movers


def _loose_key(name: str) -> str:
    """The same for `Novak, Mia` and `Mia Novak`, for ё and е, and with or without a patronymic."""
    key = name_key(name).replace("ё", "е").replace(",", " ")
    return " ".join(sorted((_PATRONYMIC.sub("", key) if len(key.split()) > 2 else key).split()))


def _by_school_id(listed: Sequence[RosterEntry], children: Sequence[Learner], found: Found) -> None:
    """Two schools may use one id, so a word of the name has to agree too. The closest name is taken."""
    taken = {child.id for child in found.values()}
    with_id: dict[str, list[tuple[set[str], Learner]]] = defaultdict(list)
    for child in children:
        if child.school_id:
            with_id[id_key(child.school_id)].append((set(_loose_key(child.name).split()), child))
    for at, entry in enumerate(listed):
        if at in found or not entry.school_id:
            continue
        words = set(_loose_key(entry.name).split())
        same_id = with_id[id_key(entry.school_id)]
        free = [(len(words & theirs), child) for theirs, child in same_id if child.id not in taken]
        shared, closest = max(free, default=(0, None))
        if shared and closest:
            found[at] = closest
            taken.add(closest.id)


def _by_name(
    listed: Sequence[RosterEntry],
    children: Sequence[Learner],
    found: Found,
    spelling: Callable[[str], str],
    class_spelling: Callable[[str], str],
    changing: Collection[str],
    movable: Collection[str],
) -> None:
    """Adds the matches by name to `found`.

    A row with a class never matches a child of a `changing` class. A row without one matches only `movable` children.
    """
    taken = {child.id for child in found.values()}
    free: dict[Hashable, deque[Learner]] = defaultdict(deque)
    for child in children:
        # Filed under every kind of row that could mean this child: with or without a class, and a school id.
        class_keys: list[str | None] = [] if child.class_name in changing else [class_spelling(child.class_name or "")]
        for class_key in class_keys + [None] * (child.id in movable):
            for row_has_id in (False,) if child.school_id else (False, True):
                free[spelling(child.name), class_key, row_has_id].append(child)
    # The same class first. Then a row with a class takes a child with none, and a row with none takes anyone.
    for same_class in (True, False):
        for at, entry in enumerate(listed):
            if at in found:
                continue
            class_key = class_spelling(entry.class_name or "") if same_class else "" if entry.class_name else None
            queue = free[spelling(entry.name), class_key, bool(entry.school_id)]
            while queue and at not in found:
                if (child := queue.popleft()).id not in taken:
                    found[at] = child
                    taken.add(child.id)
