"""Deleting every row about a child, in a store or in one of its copies."""

from trainer.store.database import Database


def erase(database: Database, learner_id: str) -> None:
    """Leaves the id alone. A game shared with another child stays theirs, with a rival in the empty seat."""
    database.run(
        "DELETE FROM sittings WHERE id IN (SELECT sitting_id FROM seats WHERE learner_id = ?)"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE sitting_id = sittings.id AND learner_id <> ?)",
        *(learner_id, learner_id),
    )
    for table in ("seats", "answers", "events", "digests"):
        database.run(f"DELETE FROM {table} WHERE learner_id = ?", learner_id)
    database.run("DELETE FROM settings WHERE scope = 'learner' AND owner = ?", learner_id)
    database.run("DELETE FROM learners WHERE id = ?", learner_id)
    database.run("UPDATE departed SET merged_into = NULL WHERE merged_into = ?", learner_id)
    database.run("INSERT INTO departed VALUES (?, NULL) ON CONFLICT (id) DO NOTHING", learner_id)


def removed_ids(database: Database) -> set[str]:
    return {learner_id for (learner_id,) in database.rows("SELECT id FROM departed WHERE merged_into IS NULL")}
