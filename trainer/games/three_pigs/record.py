"""A saved game: every roll, tile and spin, from which everything else follows. And the same in words."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from content.dice import Face, Material, Part
from content.i18n import _, pgettext
from trainer.games.records import IllegalMove, MalformedRecord, RecordPart, Telling
from trainer.games.three_pigs.game import FEWEST_PLAYERS, MOST_PLAYERS, Blow, Game, PlacedTile, Target, Turn
from trainer.games.three_pigs.houses import Tile
from trainer.games.three_pigs.scoring import scores, winners


class HouseRules(RecordPart):
    rolls: Annotated[int, Field(ge=3, le=4)] = 4


class Build(RecordPart):
    part: Part
    material: Material
    flower: bool = False
    house: int


class Wolf(RecordPart):
    player: int
    house: int
    spinner: Material


class TurnRecord(RecordPart):
    rolls: tuple[tuple[Face, ...], ...]
    build: tuple[Build, ...] = ()
    wolf: Wolf | None = None

    @model_serializer(mode="wrap")
    def _written(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A turn is written with either `build` or `wolf`."""
        written: dict[str, Any] = write(self)
        del written["build" if self.wolf else "wolf"]
        return written

    @classmethod
    def of(cls, turn: Turn) -> Self:
        build = tuple(Build(**tile._asdict(), house=house) for tile, house in turn.placed)
        if blow := turn.blow:
            wolf = Wolf(player=blow.target.seat, house=blow.target.house, spinner=blow.spinner)
            return cls(rolls=turn.rolls, wolf=wolf)
        return cls(rolls=turn.rolls, build=build)

    def played_in(self, game: Game) -> Game:
        """The game with all of this turn done, short of passing the dice on."""
        for dice in self.rolls:
            game = game.rolled(dice)
        for build in self.build:
            game = game.built(Tile(build.part, build.material, build.flower), build.house)
        if self.wolf:
            game = game.blown(Target(self.wolf.player, self.wolf.house), self.wolf.spinner)
        return game


class Record(RecordPart):
    game: Literal["three-pigs"] = "three-pigs"
    players: Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)]
    first: Annotated[int, Field(ge=0)] = 0
    expert: bool = False
    house_rules: HouseRules = Field(default_factory=HouseRules)
    turns: tuple[TurnRecord, ...] = ()


def replay(record: Record) -> Game:
    """The game as it stands after the last turn. Refuses a record that breaks any rule."""
    if record.first >= record.players:
        raise MalformedRecord(_("“first” must be a seat from 0 to {last}.").format(last=record.players - 1))
    game = Game.new(record.players, record.first, record.expert, record.house_rules.rolls)
    for number, turn in enumerate(record.turns, 1):
        try:
            game = turn.played_in(game).passed()
        except IllegalMove as error:
            raise IllegalMove(_("Turn {number}: {cause}.").format(number=number, cause=error)) from None
    return game


def tell(record: Record) -> Telling:
    game = replay(record)
    lines = [
        f"{number}. {_rolls((game.first + number - 1) % game.players, turn)} {_outcome(turn)}"
        for number, turn in enumerate(game.past, 1)
    ]
    return Telling(lines, {"finished": game.finished, "scores": scores(game), "winners": winners(game)})


def face_name(face: Face) -> str:
    return {
        Face.DOOR: pgettext("die", "door"),
        Face.WINDOW: pgettext("die", "window"),
        Face.ROOF: pgettext("die", "roof"),
        Face.WOLF: pgettext("die", "wolf"),
    }[face]


def material_name(material: Material) -> str:
    return {
        Material.STRAW: pgettext("material", "straw"),
        Material.WOOD: pgettext("material", "wood"),
        Material.BRICK: pgettext("material", "brick"),
    }[material]


def tile_name(part: Part, material: Material) -> str:
    """Each has its own message, because in many languages the two words must agree."""
    return {
        (Part.DOOR, Material.STRAW): _("straw door"),
        (Part.DOOR, Material.WOOD): _("wooden door"),
        (Part.DOOR, Material.BRICK): _("brick door"),
        (Part.WINDOW, Material.STRAW): _("straw window"),
        (Part.WINDOW, Material.WOOD): _("wooden window"),
        (Part.WINDOW, Material.BRICK): _("brick window"),
        (Part.ROOF, Material.STRAW): _("straw roof"),
        (Part.ROOF, Material.WOOD): _("wooden roof"),
        (Part.ROOF, Material.BRICK): _("brick roof"),
    }[part, material]


def _rolls(seat: int, turn: Turn) -> str:
    rolls = " → ".join(" ".join(map(face_name, dice)) for dice in turn.rolls)
    return _("Seat {seat} rolls: {rolls}.").format(seat=seat, rolls=rolls)


def _outcome(turn: Turn) -> str:
    return _blow(turn.blow) if turn.blow else " ".join(map(_placing, turn.placed)) or _("Nothing is built.")


def _placing(placed: PlacedTile) -> str:
    tile = placed.tile
    line = _("House {house} gets a {tile} with a flower pot.") if tile.flower else _("House {house} gets a {tile}.")
    return line.format(house=placed.house, tile=tile_name(tile.part, tile.material))


def _blow(blow: Blow) -> str:
    line = _("The wolf blows at house {house} of seat {seat}, and the spinner shows {material}.")
    return line.format(house=blow.target.house, seat=blow.target.seat, material=material_name(blow.spinner))
