"""The dice table at one moment, and how its parts are drawn."""

from dataclasses import dataclass, replace

from content.sprites import palette, sprite
from trainer.games.three_pigs.game import Game, Target
from trainer.games.three_pigs.houses import PLOT, Yard
from trainer.games.three_pigs.scoring import finished_houses
from trainer.ui import colours
from trainer.ui.dice.houses import house_picture, outlined, stand
from trainer.ui.dice.yards import Site, draw_countryside, sites, yard_areas
from trainer.ui.players import Mood, Player, calling_name, draw_seats
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.pictures import narrate

COUNTRY = Box(0, 2, WIDTH, 14)
HORIZON = 7
YARDS = Box(0, 2, WIDTH, 13)
FACE = Box(58, 16, 16, 7)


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
        name = calling_name(player.name, int(area.width))
        canvas.text(sign, name, colours.INK if current else colours.CREAM, bold=current)
