"""The card table at one moment, and how its parts are drawn."""

from dataclasses import dataclass
from functools import lru_cache

from content.i18n import _, ngettext
from content.limits import LARGEST_FACT, LARGEST_SUM
from content.sprites import Sprite, palette, sprite
from content.tables import PRINTED, Table
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.rules import Card
from trainer.ui import colours
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH, card_back
from trainer.ui.players import Mood, Player, draw_seats
from trainer.ui.stage.canvas import SCREEN, Box, Canvas
from trainer.ui.stage.pictures import numerals, plaque
from trainer.ui.table.faces import face
from trainer.ui.table.number_line import number_line

FACE = Box(0, 3, 16, 7)
STACK = Box(18, 2, CARD_WIDTH, CARD_ROWS)
BADGE = Box(37, 3, 13, 5.5)
SIGN = Box(51, 2, 16, 7)
NUMBER_LINE = Box(37, 2, 31, 7.5)
DRAW_PILE = Box(68, 2, 12, 6)
HAND = [Box(2 + place * 20, 12.5, CARD_WIDTH, CARD_ROWS) for place in range(3)]
OWN_FACE = Box(63, 14, 16, 7)
# For an upright phone: the stack, its value, and the hand.
PARTS = (Box(0, 2, 37, 10), Box(37, 2, 43, 10), Box(0, 12, 62, 11))
# The stack looks thicker with each card, up to this many edges.
MOST_EDGES = 2


def badge(value: int | None, large: bool = False) -> Sprite:
    """The stack's value, or a tied sack where the child is to remember it."""
    picture = sprite("tables/hidden") if value is None else numerals(value, colours.FIRST, value >= LARGEST_SUM)
    return plaque(13 if large else min(13, picture.width + 4), 11 if large else 9, colours.BADGE, picture)


@lru_cache(maxsize=256)
def pile(top: Card, edges: int, pips: bool = True, unit: int = 1) -> Sprite:
    """`top` over the edges of the cards under it."""
    whole = Sprite.blank(CARD_WIDTH + 2 * MOST_EDGES, CARD_ROWS * 2)
    for edge in range(min(edges, MOST_EDGES), 0, -1):
        shade = colours.EDGE if edge % 2 else colours.MUTED
        whole = whole.paste(plaque(CARD_WIDTH, CARD_ROWS * 2 - 2 * edge, shade), MOST_EDGES - edge, edge)
    return whole.paste(face(top, unit, pips), MOST_EDGES, 0)


@lru_cache(maxsize=256)
def sign(table: Table, with_start: bool = False) -> Sprite:
    """Stairs that lead up or down to the goal. `with_start` tells apart the tables that all end at 0."""
    light, dark = (palette()[letter] for letter in table.steps)
    stairs = sprite("tables/down" if table.down else "tables/up").recoloured(
        {palette()["m"]: light, palette()["M"]: dark}
    )
    goal = numerals(table.goal, colours.GOLD, small=table.goal == LARGEST_SUM)
    if table.down:
        stairs = stairs.paste(goal, 11, 4)
        return stairs.paste(numerals(table.start, colours.FIRST, small=True), 0, 0) if with_start else stairs
    return stairs.paste(goal, min(7 + (9 - goal.width) // 2, stairs.width - goal.width), 7 - goal.height)


def draw_felt(canvas: Canvas, table: Table) -> None:
    if table.id != PRINTED:  # a new canvas has the printed table's felt already
        canvas.fill(SCREEN, table.felt)


@dataclass(frozen=True)
class TableView:
    table: Table
    game: Game
    players: list[Player]
    child: int  # the seat at the near side
    across: int  # the seat whose face is beside the stack
    hidden: bool  # the stack's value is not shown
    covered: bool  # the near hand lies face down

    @property
    def has_number_line(self) -> bool:
        """In place of the badge and the sign. It would show a hidden stack's value."""
        return self.table.largest > LARGEST_FACT and not (self.hidden and self.game.stack.cards)

    def face(self, card: Card, pips: bool = True) -> Sprite:
        return face(card, self.table.unit, pips)

    def draw_bar(self, canvas: Canvas) -> None:
        """The felt and the seats."""
        draw_felt(canvas, self.table)
        draw_seats(canvas, self.players, self.game.scores, self.game.seat)

    def draw_top(
        self, canvas: Canvas, cards: tuple[Card, ...] | None = None, mood: Mood = "", pips: bool = True
    ) -> None:
        """The felt, the seats, the face and the stack, which holds `cards` if given. It is drawn first."""
        self.draw_bar(canvas)
        canvas.upright(*PARTS)
        self._draw_player(canvas, FACE, self.across, mood)
        cards = self.game.stack.cards if cards is None else cards
        if cards:
            canvas.sprite(STACK, pile(cards[-1], min(len(cards) - 1, MOST_EDGES), pips, self.table.unit))
        else:
            canvas.frame(STACK, colours.MUTED)

    def draw_value(self, canvas: Canvas) -> None:
        stack = self.game.stack
        if self.has_number_line:
            canvas.sprite(NUMBER_LINE, number_line(self.game.rules, stack.value))
        elif stack.cards:
            canvas.sprite(BADGE, badge(None if self.hidden else stack.value, large=True))
            canvas.text(Box(BADGE.x, 9, BADGE.width, 1), so_many_cards(len(stack.cards)), colours.MUTED)
        elif self.table.down:
            canvas.sprite(BADGE, badge(stack.value, large=True))

    def draw_goal(self, canvas: Canvas) -> None:
        """With the draw pile beside it."""
        if not self.has_number_line:
            canvas.sprite(SIGN, sign(self.table))
        if left := len(self.game.draw_pile):
            canvas.sprite(DRAW_PILE, sprite("cards/draw-pile"))
            canvas.text(DRAW_PILE.rows(6), _("{count} left").format(count=left), colours.MUTED)

    def draw_hand(self, canvas: Canvas, without: int | None = None) -> None:
        for place, card in enumerate(self.game.hands[self.child]):
            if place != without:
                canvas.sprite(HAND[place], card_back() if self.covered else self.face(card))
        self.draw_child(canvas)

    def draw_child(self, canvas: Canvas) -> None:
        self._draw_player(canvas, OWN_FACE, self.child)

    def draw(self, canvas: Canvas, without: int | None = None) -> None:
        self.draw_top(canvas)
        self.draw_value(canvas)
        self.draw_goal(canvas)
        self.draw_hand(canvas, without)

    def place_of(self, seat: int) -> Box:
        """Where this seat's cards come from, and its winnings go."""
        box = OWN_FACE if seat == self.child else FACE if seat == self.across else STACK.moved(down=-12)
        return Box(box.x, box.y, CARD_WIDTH, CARD_ROWS)

    def _draw_player(self, canvas: Canvas, box: Box, seat: int, mood: Mood = "") -> None:
        player = self.players[seat]
        canvas.sprite(box, player.face(mood))
        canvas.text(box.rows(7, 1), player.name, bold=True)
        canvas.text(box.rows(8, 1), so_many_cards(self.game.scores[seat]), colours.MUTED)


def so_many_cards(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)
