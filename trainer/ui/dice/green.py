"""The village green, where "My village" opens: the child's pig, their things, and the ways to the shop and streets."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from content.i18n import _
from content.shop import LAWNS, SPOTS_ON_A_LAWN, Thing, things
from content.sprites import Sprite, palette, sprite
from trainer.practice import shop
from trainer.practice.dice.village import houses_of
from trainer.practice.learner import LearnerState
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.dice.houses import Size, height_of, house_picture, stand
from trainer.ui.dice.shop import dress_pig, visit_shop
from trainer.ui.dice.view import draw_countryside
from trainer.ui.dice.village import LAND, Village, walk_streets
from trainer.ui.players import own_pig
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.pictures import draw_title, icon, narrate
from trainer.ui.stage.steps import Choice, Choose, Done, Script

HORIZON = 7
PIG = Box(1, 9, 17, 8)
SPOTS = [Box(x, y, 11, 6) for y in (4.5, 11) for x in range(20, WIDTH, 12)]
PATH = Box(0, 17.5, WIDTH, 5.5)
SHOP, STREETS, NEXT_LAWN, HOME = (Box(x, 18, width, 4.5) for x, width in ((1, 19), (23, 19), (45, 12), (60, 19)))


class Gate(Enum):
    SHOP = auto()
    STREETS = auto()
    WARDROBE = auto()
    NEXT_LAWN = auto()


# A spot's number, a way on, or the way back.
GreenChoice = int | Gate | None


@dataclass(frozen=True)
class OnTheGrass(Choice[GreenChoice]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted:
            canvas.panel(self.box.grown(1), colours.GOLD)
            canvas.panel(self.box, colours.BUTTON)
        if self.picture:
            stand(canvas, self.box, self.picture)


@dataclass(frozen=True)
class Green:
    village: Village
    pig: Sprite
    things: Mapping[int, Thing]  # by spot
    has_clothes: bool
    has_shop: bool

    @classmethod
    def of(cls, learner: LearnerState) -> "Green":
        return cls(
            Village(learner.profile, houses_of(learner.store, learner.id)),
            own_pig(learner),
            {spot: things()[name] for name, spot in shop.spots(learner).items()},
            any(thing.worn_on for thing in shop.owned(learner)),
            shop.is_open(learner),
        )

    @property
    def fullest_lawn(self) -> int:
        return max(range(LAWNS), key=[spot // SPOTS_ON_A_LAWN for spot in self.things].count)

    def draw(self, canvas: Canvas, lawn: int, sentence: str) -> None:
        _draw_lawn(canvas, lawn)
        low = [house for house in self.village.houses if height_of(house, Size.SMALL) <= 2 * (HORIZON + 1 - LAND.y)]
        for house, x in zip(reversed(low), (2, 6, 10, 14), strict=False):
            stand(canvas, Box(x, HORIZON + 1, 3, 0), house_picture(house, Size.SMALL))
        canvas.fill(Box(0, 1, WIDTH, 1), colours.FELT)
        draw_title(canvas, self.village.title)
        narrate(canvas, sentence)


def _draw_lawn(canvas: Canvas, lawn: int) -> None:
    """A meadow, a lake shore, an evening and mountains, so that a child knows which is which."""
    colour, sky = palette(), LAND._replace(height=HORIZON - LAND.y)
    draw_countryside(canvas, LAND, HORIZON)
    if lawn == 1:
        canvas.fill(Box(0, HORIZON - 2, WIDTH, 2.5), colour["b"])
        canvas.fill(Box(0, HORIZON + 0.5, WIDTH, 0.5), colour["h"])
        stand(canvas, Box(52, HORIZON - 1.5, 6, 0), sprite("green/boat"))
    elif lawn == 2:
        canvas.fill(sky, colour["N"])
        canvas.fill(sky.rows(sky.height - 1), colour["z"])
        canvas.sprite(Box(41, LAND.y + 0.5, 5, 2.5), sprite("green/moon"))
        for star, x in enumerate(range(4, WIDTH, 9)):
            canvas.fill(Box(x, LAND.y + 0.5 + star * 2 % 3 / 2, 1, 0.5), colour["y"])
    elif lawn == 3:
        for peak, x in enumerate(range(-3, WIDTH, 14)):
            stand(canvas, Box(x, HORIZON, 19, 0), sprite("green/hill" if peak % 2 else "green/mountain"))
    canvas.fill(PATH, colour["C"])


def visit_village(context: AppContext, learner: LearnerState, first: Gate | None = None) -> Script[MenuEntry]:
    lawn, turned = (yield from retrying(partial(Green.of, learner))).fullest_lawn, False
    while True:
        green = yield from retrying(partial(Green.of, learner))
        chosen, first = first or (yield from _look_round(green, lawn, turned)), None
        turned = chosen is Gate.NEXT_LAWN
        match chosen:
            case None:
                return MenuEntry.HOME
            case Gate.NEXT_LAWN:
                lawn = (lawn + 1) % LAWNS
            case Gate.STREETS:
                yield from walk_streets(green.village)
            case Gate.WARDROBE if green.has_clothes:
                yield from dress_pig(context, learner)
            case Gate.SHOP | Gate.WARDROBE:
                if (bought := (yield from visit_shop(context, learner))) and not bought.worn_on:
                    lawn = yield from _move(context, learner, bought)
            case int(spot):
                lawn = yield from _move(context, learner, green.things[spot])


def _spots_on(lawn: int) -> list[tuple[int, Box]]:
    return list(enumerate(SPOTS, lawn * SPOTS_ON_A_LAWN))


def _next_lawn() -> Choice[GreenChoice]:
    return Choice(Gate.NEXT_LAWN, NEXT_LAWN, icon("lawn"), speech=_("Another lawn"))


def _look_round(green: Green, lawn: int, turned: bool) -> Choose[GreenChoice]:
    choices: list[Choice[GreenChoice]] = []
    for spot, box in _spots_on(lawn):
        if thing := green.things.get(spot):
            words = _("{thing}. Pick it to move it.").format(thing=_(thing.title))
            choices.append(OnTheGrass(spot, box, thing.picture, speech=words))
    if green.has_clothes or green.has_shop:
        choices.append(OnTheGrass(Gate.WARDROBE, PIG, green.pig, speech=_("My pig")))
    if green.has_shop:
        choices.append(Choice(Gate.SHOP, SHOP, sprite("green/stall"), _("Shop")))
    choices.append(Choice(Gate.STREETS, STREETS, sprite("green/houses"), _("Houses")))
    if green.things:
        choices.append(_next_lawn())
    choices.append(Choice(None, HOME, sprite("green/home"), _("Home")))
    is_bare = green.has_shop and not (green.things or green.has_clothes or green.village.houses)
    sentence = _("Your stars buy things in the shop!") if is_bare else green.village.census()

    def backdrop(canvas: Canvas) -> None:
        green.draw(canvas, lawn, sentence)
        if not (green.has_clothes or green.has_shop):
            stand(canvas, PIG, green.pig)

    return Choose(backdrop, choices, "" if turned else sentence, len(choices) - 1 - turned, Done(None))


def _move(context: AppContext, learner: LearnerState, thing: Thing) -> Script[int]:
    """Returns the lawn that the thing is left on."""
    green = yield from retrying(partial(Green.of, learner))
    here = next(spot for spot, each in green.things.items() if each == thing)
    lawn = here // SPOTS_ON_A_LAWN
    while (chosen := (yield from _pick_spot(green, thing, lawn))) is Gate.NEXT_LAWN:
        lawn = (lawn + 1) % LAWNS
    if isinstance(chosen, int) and chosen != here:
        yield from retrying(partial(shop.place, learner, thing, chosen, context.services.now()))
        return lawn
    return here // SPOTS_ON_A_LAWN


def _pick_spot(green: Green, thing: Thing, lawn: int) -> Choose[GreenChoice]:
    sentence = _("{thing}. Where shall it go?").format(thing=_(thing.title))
    choices: list[Choice[GreenChoice]] = []
    highlighted = len(SPOTS)
    for spot, box in _spots_on(lawn):
        other = green.things.get(spot)
        if other == thing:
            highlighted, words = len(choices), _("Leave it here")
        else:
            words = _("Swap with: {thing}").format(thing=_(other.title)) if other else _("Put it here")
        choices.append(OnTheGrass(spot, box, other.picture if other else sprite("green/spot"), speech=words))
    choices += [_next_lawn(), Choice(None, HOME, sprite("green/green"), _("Back"))]

    def backdrop(canvas: Canvas) -> None:
        green.draw(canvas, lawn, sentence)
        stand(canvas, PIG, green.pig)
        # It waits on the path, whichever lawn the child is looking at.
        stand(canvas, PIG._replace(y=PATH.y + PATH.height - PIG.height), thing.picture)

    return Choose(backdrop, choices, sentence, highlighted, Done(None))
