"""What next year's list does to the classes: which move up, which end, and who has left."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from itertools import chain, count

from trainer.store import Store
from trainer.store.classes import SchoolClass
from trainer.store.learners import Learner
from trainer.store.names import LONGEST_NAME, class_likeness
from trainer.store.stamps import new_id

_YEAR = re.compile(r"(\D*)([0-9]+)")

Flows = Counter[tuple[str, str]]  # how many children go from one class to another, or stay


@lru_cache(maxsize=1024)
def years_up(old: str, new: str) -> int | None:
    """1 from `1A` to `2B`. None where the names do not tell, as from `Owls` to `Foxes` or from `CE2` to `CM1`."""
    before, after = (_YEAR.match(class_likeness(name)) for name in (old, new))
    return int(after[2]) - int(before[2]) if before and after and before[1] == after[1] else None


def may_be_next_year(old: str, new: str) -> bool:
    return old != new and ((step := years_up(old, new)) is None or step > 0)


def moving_up(flows: Flows, sizes: Mapping[str, int]) -> set[str]:
    """The classes in which most children go up a year.

    If there is any, a new year has begun, and a numbered class also counts if as many go up as stay.
    """
    going, surely_up = Counter[str](), set()
    for (old, new), children in flows.items():
        if old in sizes and may_be_next_year(old, new):
            going[old] += children
            surely_up |= {old} if years_up(old, new) else set()
    most = {old for old, children in going.items() if 2 * children > sizes[old]}
    return most and most | {old for old in surely_up if going[old] >= flows[old, old]}


@dataclass(frozen=True)
class Promotion:
    """Every class is given by its name before the change."""

    renamed: dict[str, str] = field(default_factory=dict)  # those that go on, with their link, PIN and settings
    ended: frozenset[str] = frozenset()  # those that have no next year
    leavers: list[Learner] = field(default_factory=list)  # the children of those classes who are not on the list
    dated: dict[str, str] = field(default_factory=dict)  # such as `3A (2027)`: for an ended class, or a class's leavers
    archives: bool = True  # whether the leavers are archived

    def class_of(self, leaver: Learner) -> str:
        """Leavers who are not archived stay with their class."""
        old = leaver.class_name or ""
        return self.renamed[old] if old in self.renamed and not self.archives else self.dated[old]


def plan_promotion(
    classes: Sequence[SchoolClass],
    flows: Flows,
    wanted: Collection[str],
    unlisted: Sequence[Learner],
    year: int,
    archives: bool,
) -> Promotion:
    """`wanted` holds the list's classes, and `unlisted` the children who are not on it."""
    sizes = {each.name: each.children for each in classes if not each.archived}
    moving = moving_up(flows, sizes)
    staying = {each.name for each in classes if 2 * flows[each.name, each.name] > each.children} - moving
    # Outside a new year, a class keeps its name however few of its children are listed.
    renamed = _new_names(flows, sizes, moving, staying if moving else staying | {each for each in sizes if sizes[each]})
    ended = {each.name for each in classes if each.archived and each.name in wanted} - staying
    ended |= {each.name for each in classes if each.name in renamed.values()}
    if moving:
        ended |= moving | (_left_out(flows, sizes, wanted, renamed.values()) - staying)
    ended -= renamed.keys()
    if not archives:
        ended -= {child.class_name for child in unlisted if child.class_name not in wanted}
    leavers = [child for child in unlisted if child.class_name in sizes.keys() & {*ended, *renamed}]
    dated = _dated(
        ended | {child.class_name or "" for child in leavers}, [*wanted, *(each.name for each in classes)], year
    )
    return Promotion(renamed, frozenset(ended), leavers, dated, archives)


def _new_names(flows: Flows, sizes: Mapping[str, int], moving: set[str], taken: set[str]) -> dict[str, str]:
    """Where classes are mixed anew, each new name goes to the class that sends it the most children."""
    renamed: dict[str, str] = {}
    for (old, new), children in flows.most_common():
        goes_on = may_be_next_year(old, new) if old in moving else old != new and children == sizes.get(old)
        if goes_on and old not in renamed and new not in taken and new not in renamed.values():
            renamed[old] = new
    return dict(sorted(renamed.items()))


def _left_out(flows: Flows, sizes: Mapping[str, int], wanted: Collection[str], goals: Collection[str]) -> set[str]:
    """If the list covers the whole school, the classes whose name, or whose year, now goes to other children."""
    if 2 * flows.total() < sum(sizes.values()) or len(wanted) < 2:
        return set()
    return {name for name in sizes if name in wanted or any(years_up(name, goal) == 0 for goal in goals)}


def _dated(names: Collection[str], taken: Sequence[str], year: int) -> dict[str, str]:
    used, dated = set(map(class_likeness, taken)), {}
    for name in sorted(names):
        endings = chain([f"({year})"], (f"({year}, {number})" for number in count(2)))
        tried = (f"{name[: LONGEST_NAME - 20].strip()} {ending}" for ending in endings)
        dated[name] = next(each for each in tried if class_likeness(each) not in used)
        used.add(class_likeness(dated[name]))
    return dated


def promote(store: Store, promotion: Promotion, now: datetime) -> None:
    """Renames and archives classes. The children who are on the list must still be moved to theirs."""
    names = promotion.renamed | {old: promotion.dated[old] for old in promotion.ended}
    # Temporary names first, since a class may need the name that another still has.
    temporary = {old: new_id() for old in names}
    for old in names:
        store.classes.rename(old, temporary[old], now)
    for old, new in names.items():
        store.classes.rename(temporary[old], new, now)
    for child in promotion.leavers if promotion.archives else ():
        if child.class_name in promotion.renamed:
            store.learners.move(child, promotion.class_of(child), now)
    with_leavers = {child.class_name for child in promotion.leavers}
    for old, dated in promotion.dated.items():
        if promotion.archives or old not in with_leavers:
            store.classes.archive(dated, now)
