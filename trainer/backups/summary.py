"""What a restore has changed, and the lines that tell a grown-up so."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date

from content.i18n import _, ngettext
from trainer.practice.assignments import Assignment, assignments_of, open_assignments
from trainer.store import Store
from trainer.store.learners import Learner, LearnerRow
from trainer.store.lookalikes import Pair
from trainer.store.names import name_key
from trainer.store.work_merge import Added

MOST_NAMES = 40
MOST_DONE = 3  # finished tasks that are listed for a child


@dataclass
class Restored:
    added: Added = field(default_factory=Added)
    new: list[Learner] = field(default_factory=list)
    worked: list[Learner] = field(default_factory=list)  # were here already, and have got more work
    changes: list[str] = field(default_factory=list)  # a line for each name, class, setting and merge
    moved: bool = False  # this store has taken the place of the one that made the file
    may_be_a_move: bool = False  # the file brought another store's children, so offer `--moved`
    withheld: set[str] = field(default_factory=set)  # names that both stores claim, so only work was taken
    archived: set[str] = field(default_factory=set)  # archived classes that have got new children
    left_out: list[LearnerRow] = field(default_factory=list)  # removed here earlier; `bring_back` takes their ids
    unmerged: list[Pair] = field(default_factory=list)  # one child in the file, but two here
    lookalikes: list[Pair] = field(default_factory=list)  # one from the file, and one here who may be the same
    # Each pupil whose homework came here for the first time, with the children here whose it may be.
    whose: dict[Learner, list[Learner]] = field(default_factory=dict)
    pupils: list[Learner] = field(default_factory=list)  # those whose tasks are worth listing, with `task_lines`

    def summary(self) -> list[str]:
        added = self.added
        counts = [
            (added.children, _("New children: {count}")),
            (added.answers, _("New answers: {count}")),
            (added.sittings, _("Games and lessons, new or taken further: {count}")),
            (added.events, _("Other records, such as finished tales and time played: {count}")),
        ]
        lines = [line.format(count=count) for count, line in counts if count]
        if added.forks:
            two_ways = ngettext(
                "{count} game or lesson went on in both places, and is kept both ways.",
                "{count} games or lessons went on in both places, and are kept both ways.",
                added.forks,
            )
            lines.append(two_ways.format(count=added.forks))
        named = [(self.new, _("New here: {names}")), (self.worked, _("New work of: {names}"))]
        lines += [
            line.format(names=listed(each.described for each in children)) for children, line in named if children
        ]
        lines += self.changes
        if not lines:
            held_back = self.left_out or self.unmerged or self.withheld
            lines = [_("Nothing added.") if held_back else _("Nothing new: this store already has all of it.")]
        return lines + self._notes()

    def _notes(self) -> list[str]:
        archived = _("The class {name} is archived, so its new children are in no list until it is brought back.")
        notes = [archived.format(name=name) for name in sorted(self.archived)]
        if self.withheld:
            withheld = _("Names, classes, settings and tasks stay as they are here for: {names}.")
            notes.append(withheld.format(names=listed(self.withheld)))
        if self.moved:
            notes.append(
                _(
                    "A backup holds no PINs, class codes or limits for the whole device. Set the PINs and the limits"
                    " again, and hand out the new class links."
                )
            )
        return notes


def listed(names: Iterable[str]) -> str:
    ordered = sorted(names, key=name_key)
    first, more = ", ".join(ordered[:MOST_NAMES]), len(ordered) - MOST_NAMES
    return _("{names} and {count} more").format(names=first, count=more) if more > 0 else first


def task_lines(store: Store, children: Iterable[Learner], day: Callable[[date], str] = date.isoformat) -> list[str]:
    """What each child's tasks are, when they are due, and whether they are done. The open ones come first."""
    lines = []
    for child in filter(None, (store.learners.get(each.id) for each in children)):
        name = child.described if len(store.learners.named(child.name)) > 1 else child.name
        tasks = assignments_of(store, child.id)
        done = [each for each in tasks if each.finished][-MOST_DONE:]
        lines += [f"{name}: {_in_words(each, day)}" for each in (*open_assignments(store, child.id), *done)]
    return lines


def _in_words(task: Assignment, day: Callable[[date], str]) -> str:
    due = f", {_('by {day}').format(day=day(task.due))}" if task.due else ""
    return f"{task.title}{due} — {task.progress}"
