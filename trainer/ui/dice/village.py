"""The child's own village, a street at a time. A tap on a house brings its pigs out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from content.i18n import _, ngettext
from content.pigs import pig
from content.sprites import Sprite, palette, sheet, sprite
from trainer.games.three_pigs.houses import PLOT, House
from trainer.store.learners import Learner
from trainer.ui import colours
from trainer.ui.dice.houses import Size, height_of, house_picture, house_with_pigs, outlined, size_for, stand
from trainer.ui.dice.view import draw_countryside
from trainer.ui.names import calling_name
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.menus import note
from trainer.ui.stage.pictures import draw_confetti, draw_title, icon, narrate
from trainer.ui.stage.steps import Choice, Choose, Done, Motion, Script

LAND = Box(0, 2, WIDTH, 21)
HORIZON = 8
# In the order in which they fill: behind the lane from the middle outwards, then before it.
PLOTS = (*(Box(x, 2.5, 13, 10.5) for x in (21, 41, 1, 60)), *(Box(x, 11.5, 13, 11) for x in (12, 31)))
# The columns of distant houses, first those that show between the near ones.
FAR_OFF = (36, 56, 16, 76, 8, 66, 4, 70, 12, 62, 44, 28, 52, 20, 40, 32, 48, 24)
OWNER = Box(1, 13.5, 10, 4)
LANE = Box(0, 13, WIDTH, 1.5)
WAY_BACK, EARLIER, LATER = Box(65, 16, 14, 6.5), Box(1, 18.5, 10, 4), Box(51, 18.5, 10, 4)


@dataclass(frozen=True)
class Village:
    owner: Learner
    houses: Sequence[House]

    @property
    def title(self) -> str:
        return _("{name}: my village").format(name=calling_name(self.owner.name))

    @property
    def last_street(self) -> int:
        return max(0, len(self.houses) - 1) // len(PLOTS)

    def numbers_in(self, street: int) -> range:
        return range(len(self.houses))[street * len(PLOTS) : (street + 1) * len(PLOTS)]

    def draw(self, canvas: Canvas, street: int, sentence: str, arriving: int = 0, progress: float = 1) -> None:
        """The newest `arriving` houses float down into their places."""
        draw_countryside(canvas, LAND, HORIZON)
        canvas.fill(LANE, palette()["C"])
        self._draw_other_streets(canvas, street)
        scenery = list(sheet("village"))
        for number in self.numbers_in(street):
            plot, piece = PLOTS[number % len(PLOTS)], sprite(f"village/{scenery[number % len(scenery)]}")
            height = 8 * (1 - progress) ** 2 if number >= len(self.houses) - arriving else 0
            stand(canvas, plot._replace(x=plot.right, width=7), piece)
            stand(canvas, plot.moved(down=-height), self.picture_of(number))
        if len(self.numbers_in(street)) < len(PLOTS):
            stand(canvas, PLOTS[len(self.numbers_in(street))], house_picture(PLOT, Size.LARGE))
        stand(canvas, OWNER, pig(self.owner.pig, small=True))
        canvas.fill(Box(0, 1, WIDTH, 1), colours.FELT)
        title = self.title
        draw_title(canvas, f"{title}  {street + 1}/{self.last_street + 1}" if self.last_street else title)
        narrate(canvas, sentence)

    def _draw_other_streets(self, canvas: Canvas, street: int) -> None:
        """Far off on the hills, so that the whole village is seen to grow."""
        others = [house for number, house in enumerate(self.houses) if number not in self.numbers_in(street)]
        for house, x in zip(reversed(others), FAR_OFF, strict=False):
            if height_of(house, Size.SMALL) <= 2 * (HORIZON - LAND.y):
                stand(canvas, Box(x, HORIZON, 3, 0), house_picture(house, Size.SMALL))

    def picture_of(self, number: int) -> Sprite:
        house = self.houses[number]
        return house_picture(house, size_for(house, 2 * PLOTS[number % len(PLOTS)].height))

    def census(self) -> str:
        if not self.houses:
            return _("Finish a house in the dice game, and it moves in here.")
        houses, pigs = len(self.houses), sum(house.pigs for house in self.houses)
        return _("Your village has {houses} and {pigs}.").format(
            houses=ngettext("{count} house", "{count} houses", houses).format(count=houses),
            pigs=ngettext("{count} pig", "{count} pigs", pigs).format(count=pigs),
        )


@dataclass(frozen=True)
class Street:
    number: int


VillageChoice = House | Street | None


@dataclass(frozen=True)
class Knock(Choice[VillageChoice]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted and self.picture:
            stand(canvas, self.box, outlined(self.picture, palette()["w"]))
            tip = max(LAND.y + 2, self.box.bottom - self.picture.height / 2 - 1)
            stand(canvas, self.box._replace(y=tip, height=0), sprite("dice/pointer"))


def walk_streets(village: Village) -> Script[None]:
    looking = _look_round(village, village.last_street)
    while chosen := (yield from looking):
        if isinstance(chosen, Street):
            looking = _look_round(village, chosen.number)
        else:
            words = ngettext("{count} pig lives here.", "{count} pigs live here.", chosen.pigs)
            picture = house_with_pigs(chosen, 22)
            yield from note(_("Oink, oink!"), picture, words.format(count=chosen.pigs), on_escape=Done(None))
            looking.highlighted = len(looking.choices) - 1


def moving_in(village: Village, newcomers: int) -> Motion:
    sentence = ngettext(
        "{count} new house moves into your village!", "{count} new houses move into your village!", newcomers
    )
    sentence = sentence.format(count=newcomers)

    def frame(canvas: Canvas, progress: float) -> None:
        village.draw(canvas, village.last_street, sentence, newcomers, min(1, progress * 2))
        draw_confetti(canvas, progress)

    return Motion(frame, 3, sentence, matters=True)


def _look_round(village: Village, street: int) -> Choose[VillageChoice]:
    choices: list[Choice[VillageChoice]] = [
        Knock(village.houses[number], plot, village.picture_of(number), speech=_("Knock, knock!"))
        for number, plot in zip(village.numbers_in(street), PLOTS, strict=False)
    ]
    choices.sort(key=lambda choice: (choice.box.y, choice.box.x))
    if street:
        choices.append(Choice(Street(street - 1), EARLIER, icon("more").mirrored(), speech=_("Older houses")))
    if street < village.last_street:
        choices.append(Choice(Street(street + 1), LATER, icon("more"), speech=_("Newer houses")))
    choices.append(Choice(None, WAY_BACK, sprite("green/green"), _("Back")))
    sentence = village.census()
    return Choose(
        partial(village.draw, street=street, sentence=sentence), choices, sentence, len(choices) - 1, Done(None)
    )
