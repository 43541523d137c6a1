"""Removing a child or a class, and joining two entries that are one child."""

from collections.abc import Iterable
from datetime import datetime

from content.errors import Refusal
from content.i18n import _
from trainer.store import Store
from trainer.store.database import Database
from trainer.store.errors import StoreUnavailable
from trainer.store.events import is_decision
from trainer.store.learners import Learner, erase
from trainer.store.ownership import HERE, OURS, UNKNOWN
from trainer.store.stamps import drop_caches

UNSCRUBBED = "unscrubbed"  # in `Metadata` for as long as erased rows may linger in a file


def remove_learners(store: Store, learners: Iterable[Learner], classes: Iterable[str] = ()) -> None:
    """Erase all but the ids, from the automatic copies too. It rewrites the files, so call it outside `writing()`.

    Each of `classes` is removed too, with the children who are in it at that moment.
    """
    with store.writing():
        ids = [store.classes.find(name).id for name in classes]
        for learner in [*learners, *(child for each in ids for child in store.learners.of_class(each))]:
            if current := store.learners.get(learner.id):
                erase(store.database, current.id)
        for class_id in ids:
            store.sittings.drop_boards(class_id)
            store.classes.drop(class_id)
        store.metadata.put(UNSCRUBBED, "yes")
    try:
        finish_erasing(store)
    except (StoreUnavailable, OSError) as error:
        message = _(
            "Erased from the lists, but not yet from the files on the disk. {cause} The next start tries again."
        )
        raise Refusal(message.format(cause=error)) from error


def finish_erasing(store: Store) -> None:
    if store.metadata.get(UNSCRUBBED):
        store.copies.clear_removed(store.database)
        store.database.scrub()
        store.metadata.drop(UNSCRUBBED)


def merge_learners(store: Store, gone: Learner, kept: Learner, now: datetime) -> None:
    """`kept` gets all of the work, and the class and school id if they had none. The other id stays as an alias."""
    with store.writing():
        gone, kept = store.learners.find(gone.id), store.learners.find(kept.id)
        if gone.id == kept.id:
            raise Refusal(_("These are the same child. Give two different ones."))
        if gone.class_name and not kept.class_name:
            if _owner(store.database, gone.id) != _owner(store.database, kept.id):
                merge_into_pupil(store, kept, gone, now)
                return
            if not store.classes.find(gone.class_name).archived:
                store.learners.move(kept, gone.class_name, now)
        if gone.school_id:
            store.learners.note_school_id(kept, gone.school_id)
        hand_over(store.database, gone.id, kept.id)


def merge_into_pupil(store: Store, player: Learner, pupil: Learner, now: datetime) -> None:
    """The child keeps the name and pig of `player`, and the id of `pupil`, by which the school knows them."""
    with store.writing():
        hand_over(store.database, player.id, pupil.id)
        store.learners.rename(pupil, player.name, now)
        store.learners.set_pig(pupil, player.pig)


def _owner(database: Database, learner_id: str) -> str:
    return str(database.value("SELECT enrolled_by FROM learners WHERE id = ?", learner_id))


def _drop_decisions_from_elsewhere(database: Database, gone: str, kept: str) -> None:
    """A family's limits and tasks for "Sam" must not become the school's for "Sam Green"."""
    theirs, ours = _owner(database, gone), _owner(database, kept)
    if theirs not in OURS and ours in OURS:
        events = database.rows("SELECT id, kind FROM events WHERE learner_id = ?", gone)
        database.run_many("DELETE FROM events WHERE id = ?", [row[:1] for row in events if is_decision(row[1])])
    if (theirs, ours) == (UNKNOWN, HERE):
        database.run("DELETE FROM settings WHERE scope = 'learner' AND owner = ? AND inherited = 1", gone)


def hand_over(database: Database, gone: str, kept: str) -> None:
    """Move everything from one id to the other, inside the caller's transaction."""
    _drop_decisions_from_elsewhere(database, gone, kept)
    # If the two played each other, a computer rival takes the second seat: a child cannot have two.
    database.run(
        "DELETE FROM seats WHERE learner_id = ? AND sitting_id IN (SELECT sitting_id FROM seats WHERE learner_id = ?)",
        *(gone, kept),
    )
    for table in ("seats", "answers", "events"):
        database.run(f"UPDATE {table} SET learner_id = ? WHERE learner_id = ?", kept, gone)
    database.run(
        "INSERT INTO settings SELECT scope, ?, key, value, changed, received, inherited FROM settings AS other"
        " WHERE scope = 'learner' AND owner = ? AND received = 0 ON CONFLICT (scope, owner, key, received)"
        " DO UPDATE SET value = excluded.value, changed = excluded.changed, inherited = excluded.inherited"
        " WHERE excluded.changed > settings.changed",
        *(kept, gone),
    )
    drop_caches(database, kept)
    database.run("UPDATE departed SET merged_into = ? WHERE merged_into = ?", kept, gone)
    erase(database, gone)
    database.run("UPDATE departed SET merged_into = ? WHERE id = ?", kept, gone)
