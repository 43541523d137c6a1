"""Adding an answer log to the store: all of it or nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from content.errors import Refusal
from content.i18n import _
from lessons.answers import Activity
from trainer.imports.answer_log import Log
from trainer.imports.cells import as_a_plain_sum
from trainer.imports.people import RosterEntry, id_key
from trainer.imports.sheets import quoted
from trainer.practice.assignments import catch_up
from trainer.practice.check import recognise_checks
from trainer.practice.learner import save_digests
from trainer.store import Store
from trainer.store.dating import mend_order
from trainer.store.learners import Learner, removed_ids
from trainer.store.names import class_likeness, name_key
from trainer.store.staging import Staged, When
from trainer.store.stamps import SECOND


@dataclass
class Imported:
    added: int = 0
    already_here: int = 0
    of_removed: int = 0  # answers left out, because their child was removed
    new_children: list[Learner] = field(default_factory=list)
    maybe_twice: list[tuple[Learner, Learner]] = field(default_factory=list)  # a new child, and an earlier namesake


@dataclass
class _Survey:
    """How many of one child's rows the store already has."""

    rows: int = 0
    stored: int = 0  # already in the store
    first_line: int = 0
    has_checks: bool = False
    owners: set[str] = field(default_factory=set)  # the children who have those rows


def import_log(store: Store, log: Log, now: datetime, bring_back: bool = False) -> Imported:
    """With `bring_back`, a removed child returns as a new one."""
    result, changed = Imported(), set()
    with store.writing():
        removed, earlier = removed_ids(store.database), {child.id for child in store.learners.all(archived=True)}
        spellings = store.classes.spellings()
        # Children with an id or a class are added first, so that rows with only a name can match them.
        for entry, number in sorted(log.children.items(), key=lambda each: (not each[0].id, not each[0].class_name)):
            survey = _survey(store, log.rows.of(number))
            result.already_here += survey.stored
            if survey.stored == survey.rows:
                continue
            if entry.id in removed and not (bring_back or survey.stored):
                result.of_removed += survey.rows
                continue
            if (child := _known_child(store, entry, survey.owners, survey.first_line)) is None:
                namesakes = [other for other in store.learners.named(entry.name) if other.id in earlier]
                child = entry.spelt(spellings).add_to(store, now, keep_id=entry.id not in removed)
                result.new_children.append(child)
                result.maybe_twice += [(child, other) for other in namesakes]
            rows = log.rows.oldest_first(number, When.of(now, now.date().isoformat()))
            result.added += _add(store, child.id, rows, some_are_stored=survey.stored > 0)
            mend_order(store.database, child.id, now)
            changed.add(child.id)
            if survey.has_checks:
                recognise_checks(store, child.id)
        catch_up(store, result.new_children, now)
    save_digests(store, changed)
    return result


def _survey(store: Store, batches: Iterable[list[Staged]]) -> _Survey:
    survey = _Survey()
    for rows in batches:
        stored = store.answers.with_ids([row.id for row in rows])
        for row in rows:
            if row.id in stored and as_a_plain_sum(stored[row.id].question) != as_a_plain_sum(row.question):
                message = _("Line {line}: the id “{id}” already belongs to another answer. Delete the column “id”.")
                raise Refusal(message.format(line=row.line, id=quoted(row.id)))
        survey.rows, survey.stored = survey.rows + len(rows), survey.stored + len(stored)
        survey.first_line = survey.first_line or rows[0].line
        survey.has_checks = survey.has_checks or any(row.activity == Activity.CHECK for row in rows)
        survey.owners.update(each.learner_id for each in stored.values())
    return survey


def _known_child(store: Store, entry: RosterEntry, owners: set[str], line: int) -> Learner | None:
    learners = store.learners
    if entry.id and (child := learners.get(entry.id)):
        return child
    # If earlier rows of this log were imported, the new ones go to the same child, whatever they are called now.
    if len(owners) == 1:
        return learners.get(owners.pop())
    if entry.own_id:
        return None
    if child := learners.get(entry.name):
        return child
    found = _best_matches(learners.named(entry.name), entry)
    if len(found) > 1:
        message = _("Line {line}: more than one child is called {name}. Write an id in place of the name: {ids}.")
        raise Refusal(message.format(line=line, name=entry.name, ids=", ".join(child.id for child in found)))
    if found and entry.school_id:
        learners.note_school_id(found[0], entry.school_id)
    return next(iter(found), None)


def _best_matches(namesakes: list[Learner], entry: RosterEntry) -> list[Learner]:
    """A different school id or class rules a namesake out. A missing one does not."""
    if entry.school_id:
        if same_id := [child for child in namesakes if id_key(child.school_id or "") == id_key(entry.school_id)]:
            return same_id
        namesakes = [child for child in namesakes if not child.school_id]
    if not entry.class_name:
        return namesakes
    for key in (name_key, class_likeness):
        if classmates := [child for child in namesakes if key(child.class_name or "") == key(entry.class_name)]:
            return classmates
    return [child for child in namesakes if not child.class_name]


def _add(store: Store, learner_id: str, batches: Iterable[list[Staged]], some_are_stored: bool) -> int:
    added, position = 0, 0
    for rows in batches:
        stored, new = store.answers.with_ids([row.id for row in rows]) if some_are_stored else {}, []
        for row in rows:
            if row.id in stored:
                position = stored[row.id].position
            else:
                position = max(round(row.at * SECOND), position + 1)
                new.append(row.answer(learner_id, position))
        added += store.answers.merge(learner_id, new)
    return added
