"""Checking and telling a record of either game."""

from collections.abc import Callable
from typing import Any

from content.words import _
from trainer.games.reading import checked
from trainer.games.records import MalformedRecord, Telling
from trainer.games.ten_pigs import record as ten_pigs
from trainer.games.ten_pigs.telling import tell as tell_ten_pigs
from trainer.games.three_pigs import record as three_pigs
from trainer.games.three_pigs.telling import tell as tell_three_pigs

GAMES: dict[str, Callable[[dict[str, Any]], Telling]] = {
    "ten-pigs": lambda written: tell_ten_pigs(checked(ten_pigs.Record, written)),
    "three-pigs": lambda written: tell_three_pigs(checked(three_pigs.Record, written)),
}


def tell(record: dict[str, Any]) -> Telling:
    game = record.get("game")
    if not isinstance(game, str) or game not in GAMES:
        raise MalformedRecord(_("“game” must be one of: {games}.").format(games=", ".join(GAMES)))
    return GAMES[game](record)
