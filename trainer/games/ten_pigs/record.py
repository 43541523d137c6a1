"""A saved game: the deck and the moves, from which everything else follows. And the same in words."""

from collections import Counter
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from content.i18n import _, ngettext
from content.tables import PRINTED, Length, Table, TableName, tables
from trainer.games.records import IllegalMove, MalformedRecord, RecordPart, Telling
from trainer.games.ten_pigs.game import Game, Turn
from trainer.games.ten_pigs.rules import FEWEST_PLAYERS, MOST_PLAYERS, Card, Move, Rules, Way


class HouseRules(RecordPart):
    mermaid_to_zero: bool = False


class Record(RecordPart):
    game: Literal["ten-pigs"] = "ten-pigs"
    table: TableName = PRINTED
    players: Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)]
    first: Annotated[int, Field(ge=0)] = 0
    length: Length = "full"
    house_rules: HouseRules = Field(default_factory=HouseRules)
    deck: tuple[Card, ...]
    moves: tuple[Move, ...] = ()


def shuffled(table: Table, length: Length, players: int, first: int, mermaid_to_zero: bool, random: Random) -> Record:
    """A new game, before its first move."""
    cards, house_rules = table.deck(length), HouseRules(mermaid_to_zero=mermaid_to_zero)
    deck = tuple(random.sample(cards, len(cards)))
    return Record(table=table.id, players=players, first=first, length=length, house_rules=house_rules, deck=deck)


def replay(record: Record) -> Game:
    """The game as it stands after the last move. Refuses a record that breaks any rule."""
    _check_deal(record)
    game = Game.dealt(
        Rules.of(record.table, record.house_rules.mermaid_to_zero), record.deck, record.players, record.first
    )
    for number, move in enumerate(record.moves, 1):
        try:
            game = game.after(move)
        except IllegalMove as error:
            raise IllegalMove(_("Move {number}: {cause}.").format(number=number, cause=error)) from None
    return game


def _check_deal(record: Record) -> None:
    if record.first >= record.players:
        raise MalformedRecord(_("“first” must be a seat from 0 to {last}.").format(last=record.players - 1))
    found, wanted = Counter(record.deck), Counter(tables()[record.table].deck(record.length))
    if found.total() != wanted.total():
        message = _("The number of cards in “deck” is {found}; it must be {wanted}.")
        raise MalformedRecord(message.format(found=found.total(), wanted=wanted.total()))
    for card in found - wanted:
        message = _("“deck” has too many of the card {card}: {found} in place of {wanted}.")
        raise MalformedRecord(message.format(card=card, found=found[card], wanted=wanted[card]))


def tell(record: Record) -> Telling:
    game, table = replay(record), tables()[record.table]
    lines = [f"{number}. {_play(turn)} {_outcome(turn, table)}".rstrip() for number, turn in enumerate(game.turns, 1)]
    values = [turn.after.value for turn in game.turns]
    result = {"finished": game.finished, "values": values, "scores": list(game.scores), "winners": game.winners}
    return Telling(lines, result)


def _play(turn: Turn) -> str:
    match turn.move.way:
        case Way.ADD if turn.before.cards or turn.before.value:
            line = _("Seat {seat} adds {card}: {before} + {card} = {value}.")
        case Way.ADD:
            line = _("Seat {seat} starts a stack with {card}.")
        case Way.SUBTRACT if turn.after.value < 0:
            line = _("Seat {seat} plays {card} on {before}.")
        case Way.RESET:
            line = _("Seat {seat} plays the frog: the stack is {value} again.")
        case Way.HOP:
            line = _("Seat {seat} plays the frog: the stack hops back to {value}.")
        case Way.SUBTRACT:
            line = _("Seat {seat} takes {card} away: {before} − {card} = {value}.")
        case Way.ZERO:
            line = _("Seat {seat} plays the frog: the stack is 0.")
        case Way.MATCH:
            line = _("Seat {seat} matches with {card}: the stack is {value}.")
    return line.format(seat=turn.seat, card=turn.move.card, before=turn.before.value, value=turn.after.value)


def _outcome(turn: Turn, table: Table) -> str:
    if turn.taker is None:
        return ""
    count = len(turn.after.cards)
    taking = ngettext("Seat {seat} takes {count} card.", "Seat {seat} takes {count} cards.", count)
    return f"{call_of(turn, table)} {taking.format(seat=turn.taker, count=count)}"


def call_of(turn: Turn, table: Table) -> str:
    """What is called out as a stack is taken."""
    return table.call_at(turn.after.value) if turn.won else _(table.past_text)
