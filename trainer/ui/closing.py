"""The closing screen of every game, lesson and round: what went well, and the next thing."""

from collections.abc import Sequence
from typing import TypeVar

from content.i18n import _, ngettext
from content.sprites import Sprite
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.names import fit
from trainer.ui.players import Player
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.menus import Item, tiles
from trainer.ui.stage.pictures import draw_confetti, draw_title, icon, narrate, numerals
from trainer.ui.stage.steps import Choose, Done, Motion, Picture, Script, spread

T = TypeVar("T")

# A closing picture has rows 2 to 10.
PICTURE = Box(1, 2, WIDTH - 2, 9)
MOST_LARGE_FACES = 4


def closing(picture: Sprite | Picture, headline: str, went_well: str, again: MenuEntry | None) -> Script[MenuEntry]:
    """Returns what the child chose to do next. Enter goes on with today's plan."""
    items = [MenuEntry.TODAY.item]
    items += [Item(again, icon("again"), _("Again"))] if again else []
    return closing_with(picture, headline, went_well, [*items, MenuEntry.HOME.item])


def closing_with(picture: Sprite | Picture, headline: str, went_well: str, items: Sequence[Item[T]]) -> Script[T]:
    """Escape takes the last item."""

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("The End"))
        narrate(canvas, headline, colours.GOLD)
        if isinstance(picture, Sprite):
            canvas.sprite(PICTURE, picture)
        else:
            picture(canvas)
        canvas.spot(PICTURE, "say-again")
        canvas.sentence(Box(1, 11, WIDTH - 2, 2), went_well, colours.RIGHT)

    yield from confetti_over(backdrop, 1.4)
    choices = tiles(items, Box(1, 13, WIDTH - 2, 9.5))
    return (yield from Choose(backdrop, choices, f"{headline} {went_well}", on_escape=Done(items[-1].value)))


def confetti_over(backdrop: Picture, seconds: float) -> Motion:
    def frame(canvas: Canvas, progress: float) -> None:
        backdrop(canvas)
        draw_confetti(canvas, progress)

    return Motion(frame, seconds)


def sums_praise(right: int, mended: int) -> str:
    """Only what went well: `right` at the first try, and `mended` after a miss."""
    sentences = []
    if right:
        sentences.append(
            ngettext("{count} sum right at once!", "{count} sums right at once!", right).format(count=right)
        )
    if mended:
        words = ngettext("You worked out {count} tricky one.", "You worked out {count} tricky ones.", mended)
        sentences.append(words.format(count=mended))
    return " ".join(sentences) or _("You played to the very last card!")


def who_won(players: Sequence[Player], winners: Sequence[int]) -> str:
    if len(winners) > 1:
        return _("A shared win: {names}!").format(names=", ".join(players[seat].name for seat in winners))
    winner = players[winners[0]]
    sentence = _("{name} wins! Hooray!") if winner.is_child else _("{name} wins this time. Good game!")
    sentence = sentence.format(name=winner.name)
    if rival := next((each.character for each in players if each.character), None):
        return sentence + " " + _("“{words}”").format(words=_(rival.lost_text if winner.is_child else rival.won_text))
    return sentence


def podium(players: Sequence[Player], scores: Sequence[int], winners: Sequence[int]) -> Picture:
    """Faces and scores in seat order."""
    count = len(players)

    def draw(canvas: Canvas) -> None:
        boxes = spread(count, PICTURE._replace(x=0, width=WIDTH), min(30, WIDTH // count), PICTURE.height)
        if count > 2:
            canvas.upright(*boxes, across=2 if count <= MOST_LARGE_FACES else 4)
        for seat, (player, box) in enumerate(zip(players, boxes, strict=True)):
            won = seat in winners
            colour, face = colours.GOLD if won else colours.CREAM, player.face("-happy" if won else "")
            label = "★ " * won + fit(player.name, int(box.width) - 2)
            if count == 2:
                canvas.sprite(Box(box.x + 18, box.y + 2, 12, 4), numerals(scores[seat], colour))
                box = box._replace(width=18)
            if count <= MOST_LARGE_FACES:
                canvas.sprite(box.rows(0.5, 7), face)
                canvas.text(box.rows(8), label if count == 2 else f"{label} {scores[seat]}", colour, bold=won)
            else:
                canvas.sprite(box.rows(0.5, 4), player.small_face)
                canvas.text(box.rows(5), label, colour, bold=won)
                canvas.sprite(box.rows(6, 2.5), numerals(scores[seat], colour, small=True))

    return draw
