"""The cards of 10 Pigs, and the tables at which it is played. A table is a file in `tables`."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeInt, field_validator, model_validator

from content.errors import Refusal
from content.files import FolderItem, Schema, read_folder, read_toml
from content.i18n import _
from content.limits import LARGEST_SUM
from content.sprites import palette

Length = Literal["full", "short"]
PRINTED = "ten"
StackValue = Annotated[int, Field(ge=0, le=LARGEST_SUM)]


class CardCharacter(Schema):
    title: str
    full: int
    short: int


class DaysGame(Schema):
    """How the short game of a day's plan asks sums beyond the child's own turns."""

    what_ifs: NonNegativeInt = 5  # the most questions about a card that was not played
    only_being_learnt: bool = False  # a rival's sum or a what-if is never asked for mere review
    leaves_sums_for_dice: bool = True  # of the day's limit
    # The game sets out to ask a child who is learning at this station so many of its sums.
    station: str | None = None
    station_sums: NonNegativeInt = 0


class Table(FolderItem):
    title: str
    call_text: str  # on reaching the goal
    past_text: str  # on going past it
    start: StackValue  # what an empty stack is worth
    goal: StackValue
    matches: bool = True
    unit: Literal[1, 10] = 1  # what the card of one is worth
    full_tens: bool = False  # any whole ten wins the cards, and the value stays
    # Of each card from 0, whatever the game's length. Left out, the deck is the printed one.
    copies: Annotated[tuple[int, ...], Field(max_length=11)] = ()
    # In place of those: one card of each number from 0 to this, and two in a full game.
    every_card_to: Annotated[int, Field(ge=23, le=39)] | None = None
    days_game: DaysGame = Field(default_factory=DaysGame)
    felt: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")]
    steps: Annotated[str, Field(min_length=2, max_length=2)]  # two letters of the palette, for the table's sign

    @field_validator("steps")
    @classmethod
    def _is_in_the_palette(cls, letters: str) -> str:
        if not set(letters) <= palette().keys():
            raise ValueError(_("both letters must be in content/art/palette.toml"))
        return letters

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if (self.start == 0) == (self.goal == 0) or (self.down and self.matches):
            raise ValueError(_("a table goes up from 0, or down to 0 with no matches"))
        return self

    @property
    def down(self) -> bool:
        return self.goal < self.start

    @property
    def largest(self) -> int:
        return max(self.start, self.goal)

    def call_at(self, value: int) -> str:
        """What is called out when this value wins the stack."""
        return _(self.call_text) if value == self.goal else _("A full ten!")

    def deck(self, length: Length) -> tuple[int, ...]:
        """Every card of a game, unshuffled."""
        if self.every_card_to:
            return tuple(range(self.every_card_to + 1)) * (2 if length == "full" else 1)
        copies = self.copies or [getattr(character, length) for character in characters()]
        return tuple(card * self.unit for card, count in enumerate(copies) for _copy in range(count))


@cache
def characters() -> tuple[CardCharacter, ...]:
    """By card number."""
    return tuple(CardCharacter(**card) for card in read_toml("deck")["cards"])


@cache
def tables() -> dict[str, Table]:
    return read_folder("tables", Table)


def find_table(name: str) -> Table:
    if name not in tables():
        message = _("There is no table “{name}”. The tables are: {known}.")
        raise Refusal(message.format(name=name, known=", ".join(tables())))
    return tables()[name]


def _existing(name: str) -> str:
    if name not in tables():
        raise ValueError(_("there is no table “{name}” in content/tables").format(name=name))
    return name


TableName = Annotated[str, AfterValidator(_existing)]
