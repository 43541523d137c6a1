"""A card game's topic names its table. It is apart from the sitting, so that planning a day loads no game."""

from content.tables import PRINTED

SHORT = ":short"


def topic_of(table: str, short: bool = False) -> str:
    """A short game is the day's own, and is kept apart from a free game at the same table."""
    return table + SHORT if short else "" if table == PRINTED else table


def table_in(topic: str) -> tuple[str, bool]:
    """The table's id, and whether the game is the day's short one."""
    return topic.removesuffix(SHORT) or PRINTED, topic.endswith(SHORT)
