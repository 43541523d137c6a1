"""The dice table at one moment: the countryside in which every seat has its yard, and where each house stands."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from content.sprites import palette, sprite
from trainer.games.three_pigs.game import Game, Target
from trainer.games.three_pigs.houses import PLOT, Yard
from trainer.games.three_pigs.scoring import finished_houses
from trainer.ui import colours
from trainer.ui.dice.houses import Size, height_of, house_picture, outlined, stand
from trainer.ui.names import fit
from trainer.ui.players import Mood, Player, draw_seats
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import narrate

COUNTRY = Box(0, 2, WIDTH, 14)
TRAY = Box(0, 16, 52, 7)
HORIZON = 7
YARDS = Box(0, 2, WIDTH, 13)
# Half a row more than a face, or a dressed pig would rise into the names above it.
FACE = Box(58, 16, 16, 7.5)
# Rows at the top of a yard, where its owner's face is. Only a tall house in a single row reaches into them.
SKY = 4
NARROWEST = 10


class Site(NamedTuple):
    box: Box
    size: Size


@dataclass(frozen=True)
class DiceView:
    game: Game
    players: list[Player]
    nearest: int  # the seat whose yard gets the most room
    with_plot: bool = False  # the player's yard also shows the plot for a new house

    @property
    def current(self) -> int:
        return self.nearest if self.game.finished else self.game.seat

    @property
    def player(self) -> Player:
        return self.players[self.current]

    def looking_at(self, seat: int) -> "DiceView":
        return replace(self, nearest=seat)

    def site(self, place: Target) -> Site:
        return sites(self._yard(place.seat), self._area(place.seat))[place.house]

    def draw_seats(self, canvas: Canvas, current: int | None = None) -> None:
        """With the number of finished houses. Points would give away what the child is about to count."""
        houses = [len(finished_houses(self.game, seat)) for seat in range(self.game.players)]
        draw_seats(canvas, self.players, houses, self.current if current is None else current)

    def draw(self, canvas: Canvas, sentence: str, without: Target | None = None) -> None:
        """All but the tray."""
        self.draw_seats(canvas)
        narrate(canvas, sentence)
        canvas.upright(COUNTRY, TRAY)
        draw_countryside(canvas, COUNTRY, HORIZON)
        for seat in range(self.game.players):
            self._draw_owner(canvas, seat)
            # From the back of the yard to the front.
            for number, house in reversed(list(enumerate(self._yard(seat)))):
                if (place := Target(seat, number)) != without:
                    site = self.site(place)
                    stand(canvas, site.box, house_picture(house, site.size))

    def draw_face(self, canvas: Canvas, mood: Mood = "") -> None:
        canvas.sprite(FACE, self.player.face(mood))

    def point_at(self, canvas: Canvas, place: Target) -> None:
        site = self.site(place)
        stand(canvas, site.box, outlined(house_picture(self._yard(place.seat)[place.house], site.size), palette()["w"]))
        pointer = site.box._replace(y=max(COUNTRY.y, site.box.y - 3), height=2)
        stand(canvas, pointer, sprite("dice/pointer"))

    def _yard(self, seat: int) -> Yard:
        return self.game.yards[seat] + (PLOT,) * (self.with_plot and seat == self.game.seat)

    def _area(self, seat: int) -> Box:
        houses = tuple(len(self._yard(each)) for each in range(self.game.players))
        return yard_areas(YARDS, houses, self.nearest)[seat]

    def _draw_owner(self, canvas: Canvas, seat: int) -> None:
        area, player, current = self._area(seat), self.players[seat], seat == self.current
        portrait = player.small_face
        if player.is_child or area.width >= 2 * portrait.width:
            canvas.sprite(Box(area.x, COUNTRY.y + 0.5, min(12, area.width), 4), portrait)
        if seat:
            canvas.fill(Box(area.x, HORIZON + 1, 1, YARDS.bottom - HORIZON - 1), palette()["g"])
        sign = Box(area.x, YARDS.bottom, area.width, 1)
        canvas.fill(sign, colours.GOLD if current else palette()["G" if seat % 2 else "f"])
        name = fit(player.name, int(area.width))
        canvas.text(sign, name, colours.INK if current else colours.CREAM, bold=current)


def draw_countryside(canvas: Canvas, area: Box, horizon: float) -> None:
    """Sky from the top of `area` to the row `horizon`, and meadow below."""
    canvas.fill(area, palette()["s"])
    canvas.fill(Box(area.x, horizon - 1, area.width, 1), palette()["a"])
    for x in (10, 34, 60, 78):
        stand(canvas, Box(x, horizon, 0, 0), sprite("dice/hill"))
    canvas.fill(Box(area.x, horizon, area.width, area.bottom - horizon), palette()["l"])
    for x, down, name in ((22, 1.5, "cloud"), (68, 1, "cloud"), (34, 1.5, "sun")):
        canvas.sprite(Box(x, area.y + down, 0, 0), sprite(f"dice/{name}"))


@lru_cache(maxsize=32)
def yard_areas(area: Box, houses: tuple[int, ...], nearest: int) -> list[Box]:
    """Left to right by seat. When there is no room to draw all the houses large, the `nearest` yard gets the most."""
    widths = [_pitch(Size.LARGE) * max(1, count) + 1 for count in houses]
    if (spare := WIDTH - sum(widths)) >= 0:
        widths = [width + spare // len(houses) for width in widths]
    else:
        for_others = max(WIDTH - widths[nearest], WIDTH // 3, NARROWEST * (len(houses) - 1))
        widths = [min(for_others, WIDTH // 2) // (len(houses) - 1)] * len(houses)
    widths[nearest] += WIDTH - sum(widths)
    return [Box(sum(widths[:seat]), area.y, width, area.height) for seat, width in enumerate(widths)]


@lru_cache(maxsize=128)
def sites(yard: Yard, area: Box) -> list[Site]:
    """Where each house stands: as large as all can be, in rows from the front of the yard to the back."""
    for size in Size:
        per_row = max(1, int(area.width - 1) // _pitch(size))
        rows = [yard[start : start + per_row] for start in range(0, len(yard), per_row)]
        heights = [max(height_of(house, size) for house in row) / 2 + 0.5 for row in rows]
        if _pitch(size) < area.width and sum(heights) <= area.height + 0.5 - SKY * (len(rows) > 1):
            break
    # The rows of a yard that is too full even for the smallest size move up close behind each other.
    squeeze = min(1.0, (area.height - SKY) / max(1, sum(heights[:-1])))
    found = []
    for number, row in enumerate(rows):
        # Single houses in a narrow yard are staggered, or they would look like one tall house.
        aside = (-1) ** number if per_row == 1 < len(rows) else 0
        found += _row(row, size, area.moved(aside), area.bottom - round(2 * squeeze * sum(heights[:number])) / 2)
    return found


def _pitch(size: Size) -> int:
    """Large roofs may touch, since their walls leave a gap."""
    return size.width + (size is not Size.LARGE)


def _row(houses: Yard, size: Size, area: Box, ground: float) -> list[Site]:
    pitch = min(size.width + 3, (area.width - 1) // len(houses))
    left = area.x + (area.width - pitch * (len(houses) - 1) - size.width + 1) // 2
    heights = [height_of(house, size) / 2 for house in houses]
    return [
        Site(Box(left + place * pitch, ground - high, size.width, high), size) for place, high in enumerate(heights)
    ]
