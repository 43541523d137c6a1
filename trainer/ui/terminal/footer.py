"""What surrounds every screen: the way back, saying it again, and the child's stars."""

from content.i18n import _
from content.reward import reward
from trainer.ui import colours
from trainer.ui.stage.canvas import HEIGHT, WIDTH, Box
from trainer.ui.stage.player import Stars
from trainer.ui.terminal.grid import Grid

FOOTER = Box(0, HEIGHT - 1, WIDTH, 1)


def draw_footer(canvas: Grid, stars: Stars | None, offer_enter: bool, offer_speech: bool) -> None:
    canvas.fill(FOOTER, colours.BAR)
    _draw_hints(canvas, offer_enter, offer_speech)
    if stars:
        canvas.text(FOOTER._replace(width=WIDTH - 1), _star_row(stars), colours.GOLD, "right", bold=True)


def _draw_hints(canvas: Grid, offer_enter: bool, offer_speech: bool) -> None:
    hints = [("escape", "◀", "Esc", _("back"))]
    if offer_enter:
        hints.append(("enter", "▶", "Enter", _("go on")))
    elif offer_speech:
        # Translators: the name of the space bar.
        hints.append(("space", "♪", _("Space"), _("say it again")))
    x = 1
    for key, sign, key_name, meaning in hints:
        name = f"{sign} {key_name}"
        canvas.text(Box(x, FOOTER.y, len(name), 1), name, colours.GOLD, "right", bold=True)
        canvas.text(Box(x + len(name) + 1, FOOTER.y, len(meaning), 1), meaning, colours.MUTED, "left")
        width = len(name) + len(meaning) + 3
        canvas.button(Box(x - 1, FOOTER.y, width, 1), key)
        x += width + 1


def _star_row(stars: Stars) -> str:
    price, sums = reward().stars_per_game, reward().sums_per_star
    row = f"★ × {stars.held}" if stars.held > 2 * price else " ".join(("★" * stars.held).ljust(price, "☆"))
    return f"{('•' * stars.sums_towards_next).ljust(sums, '·')}  {row}"
