"""A child's choices at the dice table: which dice to keep, what to build and where, and where the wolf blows."""

from dataclasses import dataclass, replace

from content.dice import Face, Material, Part
from content.i18n import _, ngettext
from content.sprites import Sprite, sprite
from trainer.games.three_pigs.game import Purchase, Target
from trainer.games.three_pigs.houses import Tile
from trainer.games.three_pigs.moves import Move, Pass, Roll, Stop, free_dice
from trainer.games.three_pigs.record import face_name, tile_name
from trainer.games.three_pigs.rivals import sensible_move, worth_keeping
from trainer.ui import colours
from trainer.ui.dice.houses import tile_picture
from trainer.ui.dice.tray import BIG_BUTTON, BUTTONS, die_box, die_picture, draw_dice, draw_supply, price_tag
from trainer.ui.dice.view import DiceView
from trainer.ui.stage.canvas import WIDTH, Box, Canvas, Plate
from trainer.ui.stage.pictures import icon
from trainer.ui.stage.steps import Choice, Choose, Done, Step, spread

SHOP = Box(1, 16.5, WIDTH - 2, 6)
PREVIOUS, THIS_ONE, NEXT = Box(6, 17, 14, 5), Box(22, 16.5, 36, 6), Box(60, 17, 14, 5)
TileKind = tuple[Part, Material]


def first_roll(view: DiceView) -> Choose[Move]:
    sentence = _("{name}, roll the dice!").format(name=view.player.name)
    if view.game.empty_stacks == view.game.players - 1:
        sentence += " " + _("The game is nearly over.")

    def backdrop(canvas: Canvas) -> None:
        view.draw(canvas, sentence)
        draw_supply(canvas, view.game)

    return Choose(backdrop, [Choice[Move](Roll(), BIG_BUTTON, sprite("dice/roll"), _("Roll!"), " ")], sentence)


@dataclass(frozen=True)
class DieChoice(Choice[Move]):
    """Its value is the roll with this die switched between kept and rolled."""

    kept: bool = False

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        # The digit is a key's, and means nothing to a finger.
        mark = f"{self.digit} " * canvas.shows_highlight + ("✓" if self.kept else "↻")
        canvas.text(Box(self.box.x, 22, self.box.width, 1), mark, colours.GOLD if self.kept else colours.MUTED)
        if highlighted:
            canvas.frame(die_box((self.digit or 1) - 1, self.kept).grown(1), colours.SECOND)


class Keeping(Step[Move]):
    """The dice worth keeping are lifted already. A tap, its digit or Enter on a die changes that."""

    def __init__(self, view: DiceView) -> None:
        self._view = view
        self._stop = isinstance(sensible_move(view.game), Stop)
        self._show(worth_keeping(view.game))

    def draw(self, canvas: Canvas) -> None:
        self._view.draw(canvas, self.speech)
        self._choose.draw(canvas)

    def press(self, key: str) -> Done[Move] | None:
        digits = [str(choice.digit) for choice in self._choose.choices]
        done = self._choose.press(f"choice-{digits.index(key)}" if key in digits else key)
        if done and isinstance(done.result, Roll) and done.result.keep != self._keep:
            self._stop = False
            self._show(done.result.keep)
            return None
        return done

    def point_at(self, key: str) -> None:
        self._choose.point_at(key)

    def highlight_speech(self) -> str:
        return self._choose.highlight_speech()

    def _show(self, keep: frozenset[int]) -> None:
        """The highlight goes back to a button, so that Enter always moves play forward."""
        game, self._keep = self._view.game, keep
        choices = [self._die(die) for die in free_dice(game)]
        if can_roll := len(keep) < len(choices):
            rolls = f"{_('Roll')} {'●' * game.rolls_left}"
            choices.append(Choice(Roll(keep), BUTTONS[0], sprite("dice/roll"), rolls, _("Roll")))
        choices.append(self._stop_button())
        self.speech = self._advice() if can_roll else _("All the dice stay.")
        highlighted = len(choices) - (2 if can_roll and not self._stop else 1)
        self._choose = Choose(lambda canvas: draw_dice(canvas, game.dice, keep), choices, highlighted=highlighted)

    def _advice(self) -> str:
        advice = _("Keep the gold dice, and roll the rest.") if self._keep else _("Roll them all again!")
        rolls = self._view.game.rolls_left
        left = ngettext("{count} roll left.", "{count} rolls left.", rolls).format(count=rolls)
        return " ".join([_("Build now, or roll again?") if self._stop else advice, left])

    def _die(self, die: int) -> Choice[Move]:
        name, kept = face_name(self._view.game.dice[die]), die in self._keep
        speech = (_("{die}: keep it") if kept else _("{die}: roll it")).format(die=name)
        box = die_box(die)._replace(y=16, height=7)
        return DieChoice(Roll(self._keep ^ {die}), box, speech=speech, digit=die + 1, kept=kept)

    def _stop_button(self) -> Choice[Move]:
        best = sensible_move(self._view.game.stopped())
        if isinstance(best, Purchase):
            return Choice(Stop(), BUTTONS[1], tile_picture(Tile(best.part, best.material)), _("Build"))
        return Choice(Stop(), BUTTONS[1], icon("stop"), _("Stop"))


def pick_tile(view: DiceView, suggested: Purchase) -> Choose[TileKind | Pass]:
    game = view.game
    sentence = _("You have dice left. Build some more?") if game.turn.placed else _("What will you build?")
    kinds = list(dict.fromkeys((part, material) for part, material, _house in game.purchases()))
    boxes = spread(len(kinds) + 1, SHOP, 18, SHOP.height)
    choices = [
        Choice[TileKind | Pass](kind, box, price_tag(*kind), tile_name(*kind).capitalize(), digit=number)
        for number, (kind, box) in enumerate(zip(kinds, boxes, strict=False), 1)
    ]
    choices.append(Choice(Pass(), boxes[-1], icon("stop"), _("Build nothing"), digit=len(boxes)))
    return Choose(lambda canvas: view.draw(canvas, sentence), choices, sentence, kinds.index(suggested[:2]))


class PickHouse(Step[Target | None]):
    """The yard of the house that is pointed at comes near. Escape gives None if there is a way back."""

    previews = True

    def __init__(
        self, view: DiceView, places: list[Target], suggested: Target, sentence: str, tool: Sprite, way_back: bool
    ) -> None:
        self._view, self._places, self._tool, self._way_back = view, places, tool, way_back
        self.speech = sentence
        self._go_to(suggested)

    def draw(self, canvas: Canvas) -> None:
        self._view.draw(canvas, self.speech)
        self._view.point_at(canvas, self._place)
        for index, house in enumerate(self._choose.choices):
            canvas.spot(house.box, f"choice-{index}")
        canvas.plate(Plate(THIS_ONE, self._tool, _("This one!"), highlighted=True))
        canvas.button(THIS_ONE, "enter", self.highlight_speech())
        if len(self._places) > 1:
            for key, box, arrow in (("left", PREVIOUS, icon("more").mirrored()), ("right", NEXT, icon("more"))):
                canvas.plate(Plate(box, arrow))
                canvas.button(box, key)

    def press(self, key: str) -> Done[Target | None] | None:
        if key == "escape":
            return Done(None) if self._way_back else None
        if done := self._choose.press(key):
            return done
        self._go_to(self._places[self._choose.highlighted])
        return None

    def highlight_speech(self) -> str:
        return self._choose.highlight_speech()

    def _name_of(self, place: Target) -> str:
        if place.house == len(self._view.game.yards[place.seat]):
            return _("A new house")
        return _("{name}: house {number}").format(name=self._view.players[place.seat].name, number=place.house + 1)

    def _go_to(self, place: Target) -> None:
        self._place, self._view = place, self._view.looking_at(place.seat)
        choices = [
            Choice[Target | None](each, self._view.site(each).box.grown(1), speech=self._name_of(each), digit=number)
            for number, each in enumerate(self._places, 1)
        ]
        self._choose = Choose(lambda canvas: None, choices, highlighted=self._places.index(place))


def pick_plot(view: DiceView, kind: TileKind, suggested: int) -> PickHouse:
    seat, plots = view.game.seat, view.game.plots_for(kind[0])
    view = replace(view, with_plot=len(view.game.yard) in plots)
    places = [Target(seat, number) for number in plots]
    return PickHouse(view, places, Target(seat, suggested), _("Where does it go?"), tile_picture(Tile(*kind)), True)


def pick_target(view: DiceView, suggested: Target) -> PickHouse:
    sentence = _("Two wolves! Which house will the wolf blow at?")
    return PickHouse(view, view.game.targets(), suggested, sentence, die_picture(Face.WOLF), False)
