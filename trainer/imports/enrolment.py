"""From a class list to the store, by way of a plan that a grown-up can look at first."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from content.errors import Refusal
from content.i18n import _, pgettext
from content.pigs import PIGS
from trainer.imports.class_list import ClassList, Reason, Skipped
from trainer.imports.matching import match
from trainer.imports.people import RosterEntry
from trainer.imports.promotion import Flows, Promotion, plan_promotion, promote
from trainer.imports.sheets import first_few
from trainer.practice.assignments import catch_up
from trainer.store import Store
from trainer.store.classes import Spellings
from trainer.store.learners import Learner, removed_ids
from trainer.store.names import class_likeness, name_key


class Decisions(NamedTuple):
    """A grown-up's replies. Where one is None, the plan shows what a yes would do."""

    move: bool | None = None  # children who match by name alone are the same children
    archive: bool | None = None  # those who are not on the list have left


UNDECIDED = Decisions()


class OpenQuestion(NamedTuple):
    decides: Literal["move", "archive"]
    facts: str
    asking: str


class KnownChild(NamedTuple):
    listed: RosterEntry
    child: Learner
    by_name_alone: bool = False  # in another class, or in one that is changing: a grown-up must confirm it

    @property
    def moves(self) -> bool:
        """Whether the list puts the child in another class. A look-alike of the child's own is none."""
        wanted = self.listed.class_name
        return wanted is not None and class_likeness(wanted) != class_likeness(self.child.class_name or "")

    @property
    def new_class(self) -> str:
        return (self.listed.class_name if self.moves else self.child.class_name) or ""


class Newcomer(NamedTuple):
    listed: RosterEntry
    namesake: Learner | None = None  # a child of this name who is in the store, but not on the list
    may_be_here: bool = False  # the row could be any of several such namesakes
    is_hidden: bool = False  # is here already, in a class that this grown-up may not see, and so is not added


class PreviewLine(NamedTuple):
    """In the user's language."""

    name: str
    class_name: str
    outcome: str
    needs_a_look: bool = False


@dataclass(frozen=True)
class EnrolmentPlan:
    new: list[Newcomer]
    here: list[KnownChild]
    skipped: list[Skipped]
    promotion: Promotion = field(default_factory=Promotion)
    decisions: Decisions = UNDECIDED

    def lines(self) -> list[PreviewLine]:
        return [
            *map(_newcomer_line, self.new),
            *map(self._known_line, self.here),
            *map(self._leaver_line, self.promotion.leavers),
            *map(_skipped_line, self.skipped),
        ]

    def summary(self) -> str:
        parts = [_("New: {new}. Already here: {here}.").format(new=len(self.new), here=len(self.here))]
        if moved := sum(known.moves for known in self.here):
            parts.append(_("Changing class: {count}.").format(count=moved))
        if reasons := Counter(row.reason for row in self.skipped):
            why = ", ".join(f"{reason.label}: {count}" for reason, count in reasons.items())
            parts.append(_("Skipped: {count} ({reasons}).").format(count=len(self.skipped), reasons=why))
        if renamed := self.promotion.renamed:
            parts.append(_("Moving up with their link, PIN and settings: {classes}.").format(classes=_arrows(renamed)))
        if ended := {old: new for old, new in self.promotion.dated.items() if old in self.promotion.ended}:
            parts.append(_("Ending, under new names: {classes}.").format(classes=_arrows(ended)))
        if leavers := self.promotion.leavers:
            parts.append(_("Not on the list: {count}.").format(count=len(leavers)))
        return " ".join(parts)

    def questions(self) -> list[OpenQuestion]:
        """Those that a grown-up must still answer. The reply to the first may change the second."""
        found = []
        by_name = sorted((each for each in self.here if each.by_name_alone), key=self._goes_with_class)
        pairs = [(each.child, each.new_class) for each in by_name]
        pairs += [
            (each.namesake, each.listed.class_name or "") for each in self.new if each.namesake and each.may_be_here
        ]
        if pairs and self.decisions.move is None:
            facts = _("Children with these names are already here: {names}.")
            names = first_few([f"{child.described} → {goal}" for child, goal in pairs])
            asking = _("Are they the same children, who keep all their work?")
            found.append(OpenQuestion("move", facts.format(names=names), asking))
        if self.promotion.leavers and self.decisions.archive is None:
            facts = _("These children are not on the list, and seem to have left: {names}.")
            names = first_few([child.described for child in self.promotion.leavers])
            found.append(OpenQuestion("archive", facts.format(names=names), _("Archive them? All their work is kept.")))
        return found

    def _goes_with_class(self, known: KnownChild) -> bool:
        """Whether the child moves with their class. One who does not may well be a namesake, and is shown first."""
        return self.promotion.renamed.get(known.child.class_name or "") == known.new_class

    def _known_line(self, known: KnownChild) -> PreviewLine:
        if known.by_name_alone and self.decisions.move is None:
            outcome = _("the same child as in {class_name}?").format(class_name=known.child.class_name)
            return PreviewLine(
                known.child.name, known.new_class, outcome, needs_a_look=not self._goes_with_class(known)
            )
        outcome = _("already here, moves to this class") if known.moves else _("already here")
        return PreviewLine(known.child.label, known.new_class, outcome)

    def _leaver_line(self, child: Learner) -> PreviewLine:
        outcomes = {None: _("not on the list: archive?"), True: _("not on the list: archived")}
        outcome = outcomes.get(self.decisions.archive, _("not on the list: kept"))
        return PreviewLine(child.label, self.promotion.class_of(child), outcome, needs_a_look=True)


def _newcomer_line(each: Newcomer) -> PreviewLine:
    if each.namesake is None:
        outcome = pgettext("a child on a list", "new")
    elif each.namesake.class_name:
        outcome = _("new; a namesake is in {class_name}").format(class_name=each.namesake.class_name)
    else:
        outcome = _("new; has a namesake")
    return PreviewLine(each.listed.name, each.listed.class_name or "", outcome, each.namesake is not None)


def _skipped_line(row: Skipped) -> PreviewLine:
    words = _("skipped: {reason} (line {line})") if row.line else _("skipped: {reason}")
    return PreviewLine(row.text, "", words.format(reason=row.reason.label, line=row.line), needs_a_look=True)


def _arrows(names: dict[str, str]) -> str:
    return ", ".join(f"{old} → {new}" for old, new in names.items())


def plan_enrolment(
    store: Store, class_list: ClassList, now: datetime, decisions: Decisions = UNDECIDED, only_class: str | None = None
) -> EnrolmentPlan:
    """What `enrol` would do. With `only_class`, it shows no child of another class, and renames no class."""
    with store.reading():
        removed, children, classes = removed_ids(store.database), store.learners.all(archived=True), store.classes.all()
        # With `only_class`, not even the spelling of another class may show in the preview.
        spellings = store.classes.spellings() if only_class is None else Spellings([])
        kept = [entry for entry in class_list.children if entry.id not in removed]
        by_id = {at: child for at, entry in enumerate(kept) if entry.id and (child := store.learners.get(entry.id))}
    listed, is_shown = [entry.spelt(spellings) for entry in kept], _shown_to(only_class)
    sizes = {each.name: each.children for each in classes if not each.archived and is_shown(each.name)}
    found = match(listed, children, by_id, sizes)
    likely = found.likely if decisions.move is not False else {}
    here, new = [], []
    for at, entry in enumerate(listed):
        child = found.sure.get(at) or likely.get(at)
        if child and is_shown(child.class_name or ""):
            here.append(KnownChild(entry, child, at in likely))
        elif child:
            new.append(Newcomer(entry, is_hidden=bool(entry.class_name) and not KnownChild(entry, child).moves))
        else:
            new.append(Newcomer(entry, found.likely.get(at) or found.namesakes.get(at), at in found.unsure))
    promotion = Promotion()
    if only_class is None:
        flows = Flows((each.child.class_name, each.new_class) for each in here if each.child.class_name)
        wanted = {each.new_class for each in here} | {each.listed.class_name or "" for each in new}
        on_the_list = {each.child.id for each in here}
        unlisted = [child for child in children if child.id not in on_the_list]
        promotion = plan_promotion(classes, flows, wanted - {""}, unlisted, now.year, decisions.archive is not False)
    erased = [Skipped(each.name, Reason.REMOVED) for each in class_list.children if each.id in removed]
    return EnrolmentPlan(new, here, class_list.skipped + erased, promotion, decisions)


def _shown_to(only_class: str | None) -> Callable[[str], bool]:
    return lambda class_name: only_class is None or name_key(class_name) == name_key(only_class)


def enrol(
    store: Store,
    class_list: ClassList,
    now: datetime,
    decisions: Decisions = UNDECIDED,
    only_class: str | None = None,
    dry_run: bool = False,
) -> EnrolmentPlan:
    """All or nothing. It is refused while the plan has an open question."""
    with store.writing(dry_run):
        # Made afresh, since the store may have changed after a preview.
        plan = plan_enrolment(store, class_list, now, decisions, only_class)
        if questions := plan.questions():
            raise Refusal(f"{questions[0].facts} " + _("Nothing was changed."))
        _carry_out(store, plan, now)
    return plan


def _carry_out(store: Store, plan: EnrolmentPlan, now: datetime) -> None:
    learners, promotion = store.learners, plan.promotion
    promote(store, promotion, now)
    spellings, joined = store.classes.spellings(), []
    for each in plan.here:
        old = each.child.class_name or ""
        if each.new_class != promotion.renamed.get(old, promotion.dated.get(old) if old in promotion.ended else old):
            goal = each.listed._replace(class_name=each.new_class).spelt(spellings).class_name
            learners.move(each.child, store.classes.to_join(goal, as_spelt=True), now)
            joined.append(each.child)
        if each.listed.school_id and each.listed.id != each.child.id:
            learners.note_school_id(each.child, each.listed.school_id)
    namesakes = Counter[str]()
    for entry in (each.listed for each in plan.new if not each.is_hidden):
        namesakes[entry.key.name] += 1
        # Once namesakes have every pig, searching them all for a free one would only be slow.
        pig = namesakes[entry.key.name] % PIGS if namesakes[entry.key.name] > PIGS else None
        is_free = not (entry.id and learners.get(entry.id))
        joined.append(entry.spelt(spellings).add_to(store, now, keep_id=is_free, pig=pig))
    catch_up(store, joined, now)
