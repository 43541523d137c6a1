"""What surrounds every screen: the way back, saying it again, and the child's stars."""

from content.i18n import _
from content.reward import reward
from content.sprites import sprite
from trainer.ui import colours
from trainer.ui.stage.canvas import HEIGHT, WIDTH, Box
from trainer.ui.stage.player import Stars
from trainer.ui.terminal.grid import Grid

FOOTER = Box(0, HEIGHT - 1, WIDTH, 1)
# A finger needs buttons of about 9×4 cells, which go beside the screen or under it, wherever there is more room.
SIDE_COLUMNS, EXTRA_ROWS = 10, 3


def canvas_for(columns: int, rows: int, touch: bool) -> Grid:
    return Grid(columns, rows, *(_room_for_buttons(columns, rows) if touch else (0, 0)))


def _room_for_buttons(columns: int, rows: int) -> tuple[int, int]:
    beside, under = (columns - SIDE_COLUMNS) / WIDTH, (rows - EXTRA_ROWS) / HEIGHT
    if max(beside, under) < 1:
        return 0, 0
    return (SIDE_COLUMNS, 0) if beside > under else (0, EXTRA_ROWS)


def draw_footer(canvas: Grid, stars: Stars | None, offer_enter: bool, offer_speech: bool, touch: bool) -> None:
    canvas.fill(FOOTER, colours.BAR)
    if touch and any(room := _room_for_buttons(canvas.columns, canvas.rows)):
        _draw_buttons(canvas, *room, offer_enter, offer_speech)
    else:
        _draw_hints(canvas, offer_enter, offer_speech, touch)
    if stars:
        canvas.text(FOOTER._replace(width=WIDTH - 1), _star_row(stars), colours.GOLD, "right", bold=True)


def _draw_buttons(canvas: Grid, left: int, below: int, offer_enter: bool, offer_speech: bool) -> None:
    whole = canvas.outside(left, below)
    if left:
        canvas.fill(Box(whole.x, 0, -whole.x, HEIGHT), colours.BAR)
    buttons = (("escape", "back", True), ("say-again", "say-again", offer_speech), ("enter", "onward", offer_enter))
    for place, (key, picture, offered) in enumerate(buttons):
        if not offered:
            continue
        if left:
            box = Box(whole.x, 1 + 8 * place, -whole.x * 0.9, 6)
        else:
            box = Box(1 + 14 * place, FOOTER.y, 12, whole.bottom - FOOTER.y)
        canvas.panel(box, colours.GOLD if key == "enter" else colours.BUTTON)
        canvas.sprite(box, sprite(f"help/{picture}"))
        canvas.button(box, key)


def _draw_hints(canvas: Grid, offer_enter: bool, offer_speech: bool, touch: bool) -> None:
    hints = [("escape", "◀", "Esc", _("back"))]
    if offer_enter:
        hints.append(("enter", "▶", "Enter", _("go on")))
    elif offer_speech:
        # Translators: the name of the space bar.
        hints.append(("space", "♪", _("Space"), _("say it again")))
    x = 1
    for key, sign, key_name, meaning in hints:
        name = sign if touch else f"{sign} {key_name}"
        canvas.text(Box(x, FOOTER.y, len(name), 1), name, colours.GOLD, "right", bold=True)
        canvas.text(Box(x + len(name) + 1, FOOTER.y, len(meaning), 1), meaning, colours.MUTED, "left")
        width = len(name) + len(meaning) + 3
        canvas.button(Box(x - 1, FOOTER.y, width, 1), key)
        x += width + 1


def _star_row(stars: Stars) -> str:
    price, sums = reward().stars_per_game, reward().sums_per_star
    row = f"★ × {stars.held}" if stars.held > 2 * price else " ".join(("★" * stars.held).ljust(price, "☆"))
    return f"{('•' * stars.sums_towards_next).ljust(sums, '·')}  {row}"
