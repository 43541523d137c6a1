"""Removing a child or a class, and joining two entries that are one child."""

from collections.abc import Iterable
from datetime import datetime

from content.errors import Refusal
from content.i18n import _
from trainer.store import Store
from trainer.store.database import Database
from trainer.store.errors import StoreUnavailable
from trainer.store.learners import Learner, erase
from trainer.store.stamps import drop_caches

UNSCRUBBED = "unscrubbed"  # in `Metadata` for as long as erased rows may linger in a file


def remove_learners(store: Store, learners: Iterable[Learner], classes: Iterable[str] = ()) -> None:
    """Erase all but the ids, from the automatic copies too. It rewrites the files, so call it outside `writing()`.

    `classes` go whole, with whoever is in them by now.
    """
    with store.writing():
        names = [store.classes.find(name).name for name in classes]
        for learner in [*learners, *(child for name in names for child in store.learners.in_class(name))]:
            if current := store.learners.get(learner.id):
                erase(store.database, current.id)
        for name in names:
            store.classes.drop(name)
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
        if gone.class_name and not kept.class_name and not store.classes.find(gone.class_name).archived:
            store.learners.move(kept, gone.class_name, now)
        if gone.school_id:
            store.learners.note_school_id(kept, gone.school_id)
        hand_over(store.database, gone.id, kept.id)


def hand_over(database: Database, gone: str, kept: str) -> None:
    """Move everything from one id to the other, inside the caller's transaction."""
    # Nobody sits twice at one table: where both sat, a rival takes the second seat.
    database.run(
        "DELETE FROM seats WHERE learner_id = ? AND sitting_id IN (SELECT sitting_id FROM seats WHERE learner_id = ?)",
        *(gone, kept),
    )
    for table in ("seats", "answers", "events"):
        database.run(f"UPDATE {table} SET learner_id = ? WHERE learner_id = ?", kept, gone)
    database.run(
        "INSERT INTO settings SELECT scope, ?, key, value, changed FROM settings AS other"
        " WHERE scope = 'learner' AND owner = ? ON CONFLICT (scope, owner, key)"
        " DO UPDATE SET value = excluded.value, changed = excluded.changed WHERE excluded.changed > settings.changed",
        *(kept, gone),
    )
    drop_caches(database, kept)
    database.run("UPDATE departed SET merged_into = ? WHERE merged_into = ?", kept, gone)
    erase(database, gone)
    database.run("UPDATE departed SET merged_into = ? WHERE id = ?", kept, gone)
