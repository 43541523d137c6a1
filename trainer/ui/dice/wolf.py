"""The wolf's visit: he huffs and puffs at the press of a key, the spinner turns, and tiles fly."""

from dataclasses import dataclass
from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from content.dice import Material, box
from content.i18n import N_, _
from content.sprites import Colour, Sprite, palette, sprite
from trainer.games.three_pigs.game import Target
from trainer.games.three_pigs.houses import House
from trainer.ui import colours
from trainer.ui.dice.houses import Size, house_picture, size_for, stand
from trainer.ui.dice.view import COUNTRY, FACE, HORIZON, YARDS, DiceView, draw_countryside
from trainer.ui.players import Mood, Player
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.pictures import narrate, side_by_side
from trainer.ui.stage.steps import Beat, Choice, Choose, Motion, Script

WOLF = Box(1, 2, 26, 13.5)
HOUSE = Box(37, 2, 15, 13)
SPINNER = Box(57, 3, 22, 11)
BUTTON = Box(22, 17, 36, 5)
RADIUS = 10
# The needle is drawn in this many positions, and goes round this many times before it stops.
POSITIONS, LAPS = 24, 3
# How the wolf stands, what is told, and the button that makes him go on.
BREATHS = (
    ("calm", N_("Little pig, little pig, let me come in!"), N_("Huff!")),
    ("huff", N_("Then I'll huff…"), N_("Puff!")),
    ("puff", N_("…and I'll puff…"), N_("Blow!")),
)
FALLS = {
    Material.STRAW: N_("Whoosh! Away flies the straw."),
    Material.WOOD: N_("Crash! Away flies the wood."),
    Material.BRICK: N_("Boom! Even the bricks fly away."),
}
STANDS = {
    Material.STRAW: N_("There is no straw in this house. It stands!"),
    Material.WOOD: N_("There is no wood in this house. It stands!"),
    Material.BRICK: N_("There is no brick in this house. It stands!"),
}


@dataclass(frozen=True)
class WolfAtTheDoor:
    view: DiceView  # before he blows
    target: Target

    def huff_and_puff(self) -> Script[None]:
        """A child at either end of it sets the pace. Among rivals it goes by itself."""
        if self.view.player.is_child:
            for breaths, (pose, words, label) in enumerate(BREATHS, 1):
                yield from self._wait_for_key(pose, _(words), side_by_side(*[sprite("dice/gust")] * breaths), _(label))
            return
        sentence = _("Two wolves! {name}, the wolf is at your door!").format(name=self._owner.name)
        if self._owner.is_child:
            yield from self._wait_for_key("calm", sentence, sprite("dice/door"), _("Hold on tight!"))
        for pose, words, _label in BREATHS[1:]:
            yield from self._breath(pose, _(words))

    def blow(self, spinner: Material) -> Script[None]:
        yield from self._spin(spinner)
        yield from self._gale(spinner)

    @property
    def _house(self) -> House:
        return self.view.game.yards[self.target.seat][self.target.house]

    @property
    def _owner(self) -> Player:
        return self.view.players[self.target.seat]

    @property
    def _size(self) -> Size:
        return size_for(self._house, 2 * YARDS.height)

    def _wait_for_key(self, pose: str, sentence: str, picture: Sprite, label: str) -> Choose[None]:
        def backdrop(canvas: Canvas) -> None:
            self._draw(canvas, pose, sentence)

        return Choose(backdrop, [Choice(None, BUTTON, picture, label)], sentence)

    def _breath(self, pose: str, sentence: str) -> Beat:
        return Beat(lambda canvas: self._draw(canvas, pose, sentence), 0.7, sentence)

    def _spin(self, spinner: Material) -> Motion:
        sentence = _("…and I'll blow your house in!")

        def frame(canvas: Canvas, progress: float) -> None:
            self._draw(canvas, "puff", sentence, spinner_picture(spinner, min(1, progress * 1.2)))

        return Motion(frame, 1.8, sentence)

    def _gale(self, spinner: Material) -> Motion:
        house, left = self._house, self._house.without(spinner)
        flying = [floor for floor, tile in enumerate(house.tiles) if tile not in left.tiles]
        staying = frozenset(range(len(house.tiles))) - set(flying)
        sentence = _((FALLS if flying else STANDS)[spinner])
        mood: Mood = "-sad" if flying else "-happy"

        def frame(canvas: Canvas, progress: float) -> None:
            flight = min(1, progress * 1.6)
            # What is left drops into the gaps once the rest has flown.
            standing = house_picture(house, self._size, staying) if flight < 1 else house_picture(left, self._size)
            self._draw(canvas, "blow", sentence, spinner_picture(spinner, 1), standing, mood)
            for gust in range(3):
                canvas.sprite(Box(27 + (progress * 30 + gust * 4) % 9, 4 + gust * 3, 6, 3), sprite("dice/gust"))
            for floor in flying if flight < 1 else ():
                away = HOUSE.moved(flight * (50 + 6 * floor), -flight * (4 - floor) * 1.5)
                stand(canvas, away, house_picture(house, self._size, frozenset({floor})))

        return Motion(frame, 2.2, sentence, matters=True)

    def _draw(
        self,
        canvas: Canvas,
        pose: str,
        sentence: str,
        spinner: Sprite | None = None,
        house: Sprite | None = None,
        mood: Mood = "",
    ) -> None:
        self.view.draw_seats(canvas)
        narrate(canvas, sentence)
        canvas.upright(COUNTRY, FACE._replace(x=FACE.x - 18, width=60))
        draw_countryside(canvas, COUNTRY, HORIZON)
        canvas.sprite(SPINNER, spinner or spinner_picture())
        stand(canvas, WOLF, sprite(f"dice/wolf-{pose}"))
        stand(canvas, HOUSE, house or house_picture(self._house, self._size))
        canvas.sprite(FACE.moved(4), self._owner.face(mood))


def spinner_picture(result: Material | None = None, progress: float = 0) -> Sprite:
    """On its way to `result`, slowing down."""
    sectors = box().spinner
    goal = 0 if result is None else (sectors.index(result) + sectors.count(result) / 2) / len(sectors)
    return _with_needle(round((LAPS + goal) * (1 - (1 - progress) ** 2) * POSITIONS) % POSITIONS)


@lru_cache(maxsize=POSITIONS)
def _with_needle(position: int) -> Sprite:
    across, down = sin(tau * position / POSITIONS), -cos(tau * position / POSITIONS)

    def pixel(x: int, y: int) -> Colour | None:
        along, aside = x * across + y * down, abs(x * down - y * across)
        if -2 <= along <= RADIUS - 1.5 and aside <= 1.9 - along / 6:
            return palette()["w"] if x == y == 0 else palette()["B"]
        return _disc(x, y)

    span = range(-RADIUS, RADIUS + 1)
    return Sprite(tuple(tuple(pixel(x, y) for x in span) for y in span))


@lru_cache(maxsize=2048)
def _disc(x: int, y: int) -> Colour | None:
    if (distance := hypot(x, y)) > RADIUS - 0.6:
        return colours.INK if distance <= RADIUS + 0.4 else None
    sectors = box().spinner
    wall = sprite(f"tiles/medium-{sectors[int(atan2(x, -y) / tau % 1 * len(sectors))]}")
    return wall.rows[y % wall.height][x % wall.width]
