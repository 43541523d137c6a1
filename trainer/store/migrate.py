"""Brings a store up to the current format, one numbered SQL file at a time."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from content.errors import Refusal
from content.i18n import _
from trainer.store.database import Database

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


def format_of(database: Database) -> int:
    """0 for an empty database."""
    return (database.value("SELECT MAX(version) FROM formats") or 0) if database.has_table("formats") else 0


def migrate(
    database: Database, migrations: Sequence[Path] = MIGRATIONS, before_change: Callable[[], object] = lambda: None
) -> None:
    """All or nothing. `before_change` runs first when a store that already holds data is about to change."""
    if known_format(database, migrations) == len(migrations):
        return
    with database.writing():
        # Another process may have got here first.
        found = known_format(database, migrations)
        if 0 < found < len(migrations):
            before_change()
        for version, script in enumerate(migrations[found:], found + 1):
            _apply(database, version, script)


def _apply(database: Database, version: int, script: Path) -> None:
    try:
        database.run("CREATE TABLE IF NOT EXISTS formats (version INTEGER PRIMARY KEY)")
        for statement in statements(script):
            database.run(statement)
        database.run("INSERT INTO formats VALUES (?)", version)
    except database.driver_error as error:
        message = _("The store cannot be brought to format {version}, and is left as it was: {cause}")
        raise Refusal(message.format(version=version, cause=str(error).partition("\n")[0])) from error


def known_format(database: Database, migrations: Sequence[Path] = MIGRATIONS) -> int:
    found = format_of(database)
    if found > len(migrations):
        message = _("This store has format {found}, from a newer 10 Pigs; this one reads up to {known}. Please update.")
        raise Refusal(message.format(found=found, known=len(migrations)))
    return found


def statements(script: Path) -> list[str]:
    sql = re.sub(r"--.*", "", script.read_text(encoding="utf-8"))
    return [statement for statement in sql.split(";") if statement.strip()]
