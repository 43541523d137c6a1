"""From a class list to the store, by way of a plan that a grown-up can look at first."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from content.i18n import _, pgettext
from content.pigs import PIGS
from trainer.imports.class_list import ClassList, Reason, Skipped
from trainer.imports.matching import left_behind, likely_movers, match
from trainer.imports.people import RosterEntry
from trainer.store import Store
from trainer.store.classes import Spellings
from trainer.store.learners import Learner, removed_ids
from trainer.store.names import class_likeness, name_key


class Match(NamedTuple):
    listed: RosterEntry
    child: Learner

    @property
    def moves(self) -> bool:
        """Whether the list puts the child in another class. A look-alike of the child's own is none."""
        wanted = self.listed.class_name
        return wanted is not None and class_likeness(wanted) != class_likeness(self.child.class_name or "")


class PreviewLine(NamedTuple):
    """One row of a preview, in the user's language."""

    name: str
    class_name: str
    outcome: str


@dataclass(frozen=True)
class Plan:
    new: list[RosterEntry]
    here: list[Match]
    skipped: list[Skipped]
    # These three go by places in `new`.
    unseen: frozenset[int] = frozenset()  # those who are already in a class that is not shown
    namesakes: dict[int, Learner] = field(default_factory=dict)  # with a child of that name whom the list leaves out
    doubles: frozenset[int] = frozenset()  # those whose namesake could be moved in their place
    renamed: dict[str, str] = field(default_factory=dict)  # classes that move up, in an order that works
    added: list[Learner] = field(default_factory=list, compare=False)  # filled by `enrol`

    def lines(self) -> list[PreviewLine]:
        return [
            *(PreviewLine(each.name, each.class_name or "", self._news(place)) for place, each in enumerate(self.new)),
            *map(_line, self.here),
            *(PreviewLine(row.text, "", _why_skipped(row)) for row in self.skipped),
        ]

    def summary(self) -> str:
        parts = [_("New: {new}. Already here: {here}.").format(new=len(self.new), here=len(self.here))]
        if moved := sum(match.moves for match in self.here):
            parts.append(_("Changing class: {count}.").format(count=moved))
        if reasons := Counter(row.reason for row in self.skipped):
            why = ", ".join(f"{reason.label}: {count}" for reason, count in reasons.items())
            parts.append(_("Skipped: {count} ({reasons}).").format(count=len(self.skipped), reasons=why))
        if self.renamed:
            classes = ", ".join(f"{old} → {new}" for old, new in self.renamed.items())
            parts.append(_("Settings, code and PIN go along: {classes}.").format(classes=classes))
        return " ".join(parts)

    def warning(self) -> str:
        """Of children who would be here twice."""
        message = _("Already here in another class, by their names: {count}. As new children they would be doubled.")
        return message.format(count=len(self.doubles)) if self.doubles else ""

    def _news(self, place: int) -> str:
        if (namesake := self.namesakes.get(place)) is None:
            return pgettext("a child on a list", "new")
        words = (
            _("new, or moving from {class_name}?") if place in self.doubles else _("new; a namesake is in {class_name}")
        )
        return words.format(class_name=namesake.class_name) if namesake.class_name else _("new; has a namesake")


def _line(match: Match) -> PreviewLine:
    if match.moves:
        return PreviewLine(match.child.name, match.listed.class_name or "", _("already here, moves to this class"))
    return PreviewLine(match.child.name, match.child.class_name or "", _("already here"))


def _why_skipped(row: Skipped) -> str:
    words = _("skipped: {reason} (line {line})") if row.line else _("skipped: {reason}")
    return words.format(reason=row.reason.label, line=row.line)


def plan_enrolment(store: Store, class_list: ClassList, only_class: str | None = None, move: bool = False) -> Plan:
    """What `enrol` would do. With `only_class`, it tells of no child outside it. With `move`, nobody is doubled."""
    with store.reading():
        removed, children = removed_ids(store.database), store.learners.all(archived=True)
        # Even how another class is spelt is not told.
        spellings, classes = store.classes.spellings() if only_class is None else Spellings([]), store.classes.all()
        kept = [entry for entry in class_list.children if entry.id not in removed]
        found = {at: child for at, entry in enumerate(kept) if entry.id and (child := store.learners.get(entry.id))}
    listed = [entry.spelt(spellings) for entry in kept]
    match(listed, children, found)
    outside = {at: child for at, child in found.items() if not _is_in(child, only_class)}
    found = {at: child for at, child in found.items() if at not in outside}
    namesakes = left_behind(listed, children, found) if only_class is None else {}
    movers = likely_movers(listed, namesakes, found)
    found |= movers if move else {}
    new = [at for at in range(len(listed)) if at not in found]
    here = [Match(listed[at], found[at]) for at in sorted(found)]
    settled = {at for at, child in outside.items() if not Match(listed[at], child).moves and listed[at].class_name}
    sizes = {each.name: 0 if each.archived else each.children for each in classes}
    return Plan(
        new=[listed[at] for at in new],
        here=here,
        skipped=class_list.skipped
        + [Skipped(each.name, Reason.REMOVED) for each in class_list.children if each.id in removed],
        unseen=frozenset(place for place, at in enumerate(new) if at in settled),
        namesakes={place: movers.get(at, namesakes[at][0]) for place, at in enumerate(new) if at in namesakes},
        doubles=frozenset(place for place, at in enumerate(new) if at in movers),
        renamed=_moving_up(here, sizes) if only_class is None else {},
    )


def _is_in(child: Learner, class_name: str | None) -> bool:
    return class_name is None or name_key(child.class_name or "") == name_key(class_name)


def _moving_up(here: list[Match], sizes: dict[str, int]) -> dict[str, str]:
    """The classes that go on under a name that is free: all their children, or most of them into another year."""
    goals: dict[str, Counter[str]] = defaultdict(Counter)
    for each in here:
        if old := each.child.class_name:
            goals[old][each.listed.class_name if each.listed.class_name and each.moves else old] += 1
    waiting: dict[str, str] = {}  # by the new name
    for old, counts in goals.items():
        [(new, count)] = counts.most_common(1)
        next_year = re.findall("[0-9]+", old) != re.findall("[0-9]+", new) and old not in counts
        if new != old and sizes.get(old) and (count == sizes[old] or (next_year and 2 * count > sizes[old])):
            waiting.setdefault(new, old)
    renamed: dict[str, str] = {}
    for new in [name for name in waiting if name not in sizes]:
        # When 2A has become 3A, 1A can become 2A.
        while new in waiting:
            renamed[waiting[new]], new = new, waiting[new]
    return renamed


def enrol(
    store: Store, class_list: ClassList, now: datetime, only_class: str | None = None, move: bool = False
) -> Plan:
    """All or nothing. The plan is made afresh, since the store may have changed after a preview."""
    with store.writing():
        plan, learners = plan_enrolment(store, class_list, only_class, move), store.learners
        _change_classes(store, plan, now)
        namesakes, spellings = Counter[str](), store.classes.spellings()
        for entry in (each for place, each in enumerate(plan.new) if place not in plan.unseen):
            namesakes[entry.key[0]] += 1
            # When every pig is taken, searching ever more namesakes for a free one would only be slow.
            pig = namesakes[entry.key[0]] % PIGS if namesakes[entry.key[0]] > PIGS else None
            is_free = not (entry.id and learners.get(entry.id))
            plan.added.append(entry.spelt(spellings).add_to(store, now, keep_id=is_free, pig=pig))
        for each in plan.here:
            if each.listed.school_id and each.listed.id != each.child.id:
                learners.note_school_id(each.child, each.listed.school_id)
    return plan


def _change_classes(store: Store, plan: Plan, now: datetime) -> None:
    # Whoever is not on the list stays behind, under the old name.
    goals = {child.id: (child, old) for old in plan.renamed for child in store.learners.in_class(old)}
    spellings = store.classes.spellings()
    goals |= {one.child.id: (one.child, one.listed.spelt(spellings).class_name or "") for one in plan.here if one.moves}
    for old, new in plan.renamed.items():
        store.classes.rename(old, new, now)
    for child, goal in goals.values():
        if plan.renamed.get(child.class_name or "") != goal:
            store.learners.move(child, store.classes.to_join(goal, as_spelt=True), now)
