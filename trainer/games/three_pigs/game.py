"""A game as it stands, and what may happen next. Chance comes in from outside, as dice, tiles and spins."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from content.dice import Face, Material, Part, box
from content.i18n import _
from trainer.games.records import IllegalMove
from trainer.games.three_pigs.houses import PLOT, House, Tile, Yard, all_tiles, house_at, with_house

FEWEST_PLAYERS, MOST_PLAYERS = 2, 5

Dice = tuple[Face, ...]


class Purchase(NamedTuple):
    """The top tile of a stack, for one of the player's houses."""

    part: Part
    material: Material
    house: int


class Target(NamedTuple):
    seat: int
    house: int


class PlacedTile(NamedTuple):
    tile: Tile
    house: int


class Blow(NamedTuple):
    target: Target
    spinner: Material


@dataclass(frozen=True)
class Turn:
    rolls: tuple[Dice, ...] = ()
    stopped: bool = False  # the player chose to roll no more
    placed: tuple[PlacedTile, ...] = ()
    blow: Blow | None = None


@dataclass(frozen=True)
class Game:
    """Never changed: each move is checked, and gives a new game."""

    yards: tuple[Yard, ...]
    supply: tuple[Tile, ...]
    first: int = 0
    expert: bool = False
    most_rolls: int = 4
    past: tuple[Turn, ...] = ()
    turn: Turn = Turn()
    blown_away: tuple[Tile, ...] = ()
    # The seat that first roofed a house of each material alone. These count in the expert variant only.
    first_built: Mapping[Material, int] = field(default_factory=dict)
    finished: bool = False

    @classmethod
    def new(cls, players: int, first: int = 0, expert: bool = False, most_rolls: int = 4) -> "Game":
        return cls(((),) * players, all_tiles(), first, expert, most_rolls)

    @property
    def players(self) -> int:
        return len(self.yards)

    @property
    def seat(self) -> int:
        return (self.first + len(self.past)) % self.players

    @property
    def yard(self) -> Yard:
        return self.yards[self.seat]

    @property
    def dice(self) -> Dice:
        return self.turn.rolls[-1] if self.turn.rolls else ()

    @property
    def wolf_came(self) -> bool:
        return self.dice.count(Face.WOLF) >= box().wolves_to_blow

    @property
    def rolls_left(self) -> int:
        ended = self.finished or self.wolf_came or self.turn.stopped
        return 0 if ended else self.most_rolls - len(self.turn.rolls)

    @property
    def empty_stacks(self) -> int:
        return len(Part) * len(Material) - len({(tile.part, tile.material) for tile in self.supply})

    def stack(self, part: Part, material: Material) -> list[Tile]:
        """What is left in it, in no telling order."""
        return [tile for tile in self.supply if tile.part is part and tile.material is material]

    def unspent(self, part: Part) -> int:
        spent = sum(placed.tile.price for placed in self.turn.placed if placed.tile.part is part)
        return self.dice.count(part.face) - spent

    def plots_for(self, part: Part) -> list[int]:
        """The numbers of the player's houses that take this part, a new house last."""
        return [number for number, house in enumerate((*self.yard, PLOT)) if house.takes(part)]

    def purchases(self) -> list[Purchase]:
        """All that can be both bought and placed."""
        return [
            Purchase(part, material, house)
            for part in Part
            for material, worth in box().materials.items()
            if not self.wolf_came and worth.price <= self.unspent(part) and self.stack(part, material)
            for house in self.plots_for(part)
        ]

    def targets(self) -> list[Target]:
        """The houses of which the wolf must now blow at one."""
        if not self.wolf_came or self.turn.blow:
            return []
        opponents = (seat for seat in range(self.players) if seat != self.seat)
        return [Target(seat, house) for seat in opponents for house in range(len(self.yards[seat]))]

    def rolled(self, dice: Dice) -> "Game":
        self._check_roll(dice)
        return replace(self, turn=Turn((*self.turn.rolls, dice)))

    def stopped(self) -> "Game":
        self._check_rolled()
        return replace(self, turn=replace(self.turn, stopped=True))

    def built(self, tile: Tile, number: int) -> "Game":
        self._check_payment(tile)
        self._check_place(tile.part, number)
        house, taken = house_at(self.yard, number).plus(tile), self.supply.index(tile)
        award = {tile.material: self.seat} if house.finished and len(house.materials) == 1 else {}
        return replace(
            self,
            yards=self._yards_with(Target(self.seat, number), house),
            supply=self.supply[:taken] + self.supply[taken + 1 :],
            turn=Turn(self.turn.rolls, True, (*self.turn.placed, PlacedTile(tile, number))),
            first_built={**award, **self.first_built},
        )

    def blown(self, target: Target, spinner: Material) -> "Game":
        self._check_target(target)
        house = self.yards[target.seat][target.house]
        left = house.without(spinner)
        return replace(
            self,
            yards=self._yards_with(target, left),
            blown_away=(*self.blown_away, *(tile for tile in house.tiles if tile not in left.tiles)),
            turn=replace(self.turn, blow=Blow(target, spinner)),
        )

    def passed(self) -> "Game":
        """The turn ends, and perhaps the game."""
        self._check_rolled()
        if self.targets():
            raise IllegalMove(_("the wolf must blow at an opponent's house"))
        return replace(self, past=(*self.past, self.turn), turn=Turn(), finished=self.empty_stacks >= self.players)

    def _yards_with(self, place: Target, house: House) -> tuple[Yard, ...]:
        yard = with_house(self.yards[place.seat], place.house, house)
        return (*self.yards[: place.seat], yard, *self.yards[place.seat + 1 :])

    def _check_rolled(self) -> None:
        if not self.dice:
            raise IllegalMove(
                _("the game is already over") if self.finished else _("a turn starts with a roll of the dice")
            )

    def _check_roll(self, dice: Dice) -> None:
        if self.finished:
            raise IllegalMove(_("the game is already over"))
        if self.wolf_came:
            raise IllegalMove(_("nothing is rolled once the wolf has come"))
        if not self.rolls_left:
            raise IllegalMove(_("no roll is left, of at most {rolls}").format(rolls=self.most_rolls))
        if len(dice) != len(box().dice):
            raise IllegalMove(_("a roll must show all {dice} dice").format(dice=len(box().dice)))
        for die, face in enumerate(dice):
            if face not in box().dice[die]:
                raise IllegalMove(_("die {die} has no face “{face}”").format(die=die + 1, face=face))
            if self.dice and self.dice[die] is Face.WOLF and face is not Face.WOLF:
                raise IllegalMove(_("die {die} shows a wolf, which cannot be rolled again").format(die=die + 1))

    def _check_payment(self, tile: Tile) -> None:
        self._check_rolled()
        names = {"part": tile.part, "material": tile.material, "price": tile.price}
        if self.wolf_came:
            raise IllegalMove(_("nothing is built once the wolf has come"))
        if self.unspent(tile.part) < tile.price:
            raise IllegalMove(_("too few dice are left for “{material} {part}”, which costs {price}").format(**names))
        if not self.stack(tile.part, tile.material):
            raise IllegalMove(_("the stack “{material} {part}” is empty").format(**names))
        if tile not in self.supply and tile.flower:
            raise IllegalMove(_("the stack “{material} {part}” has no tile with a flower pot").format(**names))
        if tile not in self.supply:
            raise IllegalMove(_("the stack “{material} {part}” has no tile without a flower pot").format(**names))

    def _check_place(self, part: Part, number: int) -> None:
        if not 0 <= number <= len(self.yard):
            message = _("the player has no house {house}; a new one would be house {next}")
            raise IllegalMove(message.format(house=number, next=len(self.yard)))
        house = house_at(self.yard, number)
        if house.finished:
            raise IllegalMove(_("house {house} has its roof, so nothing more is added").format(house=number))
        if not house.takes(part) and part is Part.ROOF:
            raise IllegalMove(_("a house cannot start with a roof"))
        if not house.takes(part):
            raise IllegalMove(_("house {house} has a door already").format(house=number))

    def _check_target(self, target: Target) -> None:
        self._check_rolled()
        if not self.wolf_came:
            raise IllegalMove(_("the dice show too few wolves for the wolf to blow"))
        if target.seat == self.seat:
            raise IllegalMove(_("the wolf cannot blow at the player's own house"))
        if target not in self.targets():
            message = _("seat {seat} has no house {house} for the wolf to blow at")
            raise IllegalMove(message.format(seat=target.seat, house=target.house))
