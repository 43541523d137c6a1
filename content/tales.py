"""The six fairy tales, one for each pair of cards that makes ten."""

from functools import cache

from content.files import FOLDER, Schema, read_toml


class Tale(Schema):
    id: str
    order: int
    title: str
    cards: tuple[int, int]  # the larger first
    meeting_text: str  # said when the pair makes ten in a game


@cache
def tales() -> dict[str, Tale]:
    """Every file in `tales`, in the order of the map."""
    found = [Tale(id=path.stem, **read_toml(f"tales/{path.stem}")) for path in (FOLDER / "tales").glob("*.toml")]
    return {tale.id: tale for tale in sorted(found, key=lambda tale: tale.order)}


def tale_of(card: int) -> Tale:
    return next(tale for tale in tales().values() if card in tale.cards)
