"""The party at the end of the first year."""

from math import pi, sin

from content.i18n import _
from content.sprites import Sprite, sprite
from content.tales import PlacedPicture, Scenery
from trainer.ui import colours
from trainer.ui.lessons.telling import ILLUSTRATION, StoryPage
from trainer.ui.stage.canvas import Canvas
from trainer.ui.stage.menus import in_a_row, note
from trainer.ui.stage.pictures import draw_confetti, draw_title, icon, numerals
from trainer.ui.stage.steps import Script

PARTY_SECONDS, JUMPS = 3.0, 3
# The friends from the stories, who stand on either side of the child's pig.
GUESTS = (
    ("stations/folk/brick-pig", "tales/folk/red", "tales/folk/wolf", "stations/folk/big-frog"),
    ("tales/royals/snow-white", "tales/folk/hansel", "tales/folk/rumpelstiltskin", "stations/folk/dragon"),
)
PLACES = (0, 15, 49, 63)


def celebrate_first_year(pig: Sprite, name: str) -> Script[None]:
    hooray = _("Surprise! Everyone has come to your party, {name}. You have finished the whole first year!")
    yield from _party("tales/backdrops/evening", GUESTS[0], pig, hooray.format(name=name))
    proud = _("You can add and take away all the way to twenty. The dragon has saved his best fireworks for you!")
    yield from _party("tales/backdrops/night", GUESTS[1], pig, proud)
    prize = in_a_row(pig, icon("certificate"), numerals(20, colours.GOLD), icon("trophy"))
    yield from note(_("Hooray!"), prize, _("Here is your certificate! Ask a grown-up to print it."))


def _party(backdrop: str, guests: tuple[str, ...], pig: Sprite, words: str) -> StoryPage:
    fireworks = (PlacedPicture("stations/props/firework", x, y) for x, y in ((6, 3), (24, 1), (47, 3), (66, 1)))
    ground = Scenery(backdrop=backdrop, scene=(PlacedPicture("stations/props/garland", 0, -1), *fireworks)).picture()

    def draw(canvas: Canvas, progress: float) -> None:
        picture = ground
        for turn, (guest, x) in enumerate(zip((*map(sprite, guests), pig), (*PLACES, 32), strict=True)):
            jump = 4 * max(0, sin(2 * pi * JUMPS * progress + pi * turn))
            picture = picture.paste(guest, x, picture.height - guest.height - 1 - jump)
        draw_title(canvas, _("Hooray!"))
        canvas.sprite(ILLUSTRATION, picture)
        draw_confetti(canvas, progress)

    return StoryPage(draw, words, icon("next-small"), PARTY_SECONDS)
