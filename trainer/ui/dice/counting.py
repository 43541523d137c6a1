"""The pictures and words around the dice game's questions."""

from collections.abc import Sequence

from content.dice import Face, Material, Part
from content.i18n import N_, _, ngettext
from content.sprites import Sprite, palette, sprite
from lessons.questions import Count
from trainer.games.three_pigs.houses import House, Tile, Yard
from trainer.games.three_pigs.scoring import Contest, finished_houses
from trainer.practice.dice.questions import Reckoning, Subject
from trainer.ui import colours
from trainer.ui.dice.houses import house_picture, house_with_pigs, outlined, stand, tile_picture
from trainer.ui.dice.tray import DIE, die_picture
from trainer.ui.dice.view import DiceView, sites
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.pictures import icon, narrate, numerals, side_by_side
from trainer.ui.stage.scene import Scene, answer_box, equation
from trainer.ui.stage.steps import Beat, Picture

PICTURE = Box(0, 2, 37, 11)
# Counting houses needs more room for them, and less for the question.
WHOLE_YARD, BESIDE_THE_YARD = Box(0, 2, 53, 11), Box(53, 2, 27, 11)
CHEER = Box(31, 14, 18, 8)
PIXELS_HIGH = 22
HOW_MANY = {
    Part.DOOR: N_("How many doors did you roll?"),
    Part.WINDOW: N_("How many windows did you roll?"),
    Part.ROOF: N_("How many roofs did you roll?"),
}
HOW_MANY_MORE = {
    Material.STRAW: N_("Straw takes {price} dice. How many more do you need?"),
    Material.WOOD: N_("Wood takes {price} dice. How many more do you need?"),
    Material.BRICK: N_("Brick takes {price} dice. How many more do you need?"),
}
AWARDS: dict[Material | Contest, str] = {
    Material.STRAW: N_("A prize for the first house all of straw!"),
    Material.WOOD: N_("A prize for the first house all of wood!"),
    Material.BRICK: N_("A prize for the first house all of brick!"),
    Contest.TALLEST_HOUSE: N_("A prize for the tallest house!"),
    Contest.MOST_HOUSES: N_("A prize for the most houses!"),
    Contest.MOST_FLOWER_POTS: N_("A prize for the most flower pots!"),
}


def in_a_turn(view: DiceView, topic: Subject) -> Scene:
    if topic.part is None:
        return _pigs_scene(view, view.game.seat, view.game.yard[view.game.turn.placed[-1].house])
    if topic.material is None:
        backdrop = _backdrop(view, view.game.seat, _in_rows(view.game.dice, 3))
        return Scene(backdrop, _(HOW_MANY[topic.part]), first=_how_many(topic.part))
    tile, have = Tile(topic.part, topic.material), view.game.unspent(topic.part)
    wanted = _in_rows([topic.part.face if place < have else None for place in range(tile.price)], 2)
    backdrop = _backdrop(view, view.game.seat, side_by_side(wanted, tile_picture(tile), gap=3))
    return Scene(backdrop, _(HOW_MANY_MORE[topic.material]).format(price=tile.price))


def in_counting_up(view: DiceView, step: Reckoning) -> Scene:
    question, seat = step.question, step.seat
    if step.award:
        return Scene(_backdrop(view, seat, icon("trophy")), f"{_(AWARDS[step.award.won_for])} {_in_all()}")
    if step.house is None:
        prompt = _("{name}, how many of your houses have a roof?").format(name=view.players[seat].name)
        return Scene(
            _yard_backdrop(view, seat, view.game.yards[seat], WHOLE_YARD), prompt, BESIDE_THE_YARD, _how_many("roof")
        )
    if isinstance(question, Count):
        return _pigs_scene(view, seat, step.house)
    if step.adds_up:
        prompt = ngettext("This house adds {count} point.", "This house adds {count} points.", question.right)
        backdrop = _yard_backdrop(view, seat, tuple(finished_houses(view.game, seat)), PICTURE, step.house)
        return Scene(backdrop, f"{prompt.format(count=question.right)} {_in_all()}")
    pigs = ngettext("{count} pig", "{count} pigs", question.left).format(count=question.left)
    words = (
        _("{pigs}, and {more} for the house and its flowers. How many points?")
        if step.house.flower_pots
        else _("{pigs}, and {more} for the house. How many points?")
    )
    backdrop = _backdrop(view, seat, house_with_pigs(step.house, PIXELS_HIGH))
    return Scene(backdrop, words.format(pigs=pigs, more=question.right))


def told_instead(scene: Scene, step: Reckoning) -> Beat:
    """A step beyond the child's `max` is shown and spoken."""
    question, prize = step.question, _(AWARDS[step.award.won_for]) if step.award else ""
    total = _("That makes {number}!").format(number=question.expected)
    sentence, speech = (f"{prize} {words}".strip() for words in (total, question.spoken(solved=True)))

    def picture(canvas: Canvas) -> None:
        scene.backdrop(canvas)
        narrate(canvas, sentence)
        solved = equation(question, answer_box(str(question.expected)), scene.area.width, scene.first)
        canvas.sprite(scene.area.rows(3, 4.5), solved)
        canvas.sprite(CHEER, icon("cheer"))
        canvas.upright(PICTURE._replace(width=scene.area.x), scene.area.rows(2, 6.5), CHEER)

    return Beat(picture, 2, speech, matters=True)


def _in_all() -> str:
    return _("How many in all?")


def _pigs_scene(view: DiceView, seat: int, house: House) -> Scene:
    backdrop = _backdrop(view, seat, house_with_pigs(house, PIXELS_HIGH))
    return Scene(backdrop, _("How many pigs live in this house?"), first=_how_many("pig"))


def _how_many(thing: str) -> Sprite:
    return side_by_side(sprite(f"dice/{thing}"), numerals("=", small=True))


def _in_rows(faces: Sequence[Face | None], per_row: int) -> Sprite:
    pitch = DIE + 1
    picture = Sprite.blank(per_row * pitch - 1, -(-len(faces) // per_row) * pitch - 1)
    for place, face in enumerate(faces):
        picture = picture.paste(die_picture(face), place % per_row * pitch, place // per_row * pitch)
    return picture


def _backdrop(view: DiceView, seat: int, picture: Sprite) -> Picture:
    """On a mat of its own, so that nothing in the question is counted along with it."""

    def draw(canvas: Canvas) -> None:
        view.draw_seats(canvas, seat)
        canvas.panel(PICTURE, colours.BAR)
        canvas.sprite(PICTURE, picture)

    return draw


def _yard_backdrop(view: DiceView, seat: int, yard: Yard, area: Box, marked: House | None = None) -> Picture:
    def draw(canvas: Canvas) -> None:
        view.draw_seats(canvas, seat)
        canvas.panel(area, palette()["l"])
        for house, site in reversed(list(zip(yard, sites(yard, area.rows(0, 10.5)), strict=True))):
            picture = house_picture(house, site.size)
            stand(canvas, site.box, outlined(picture, palette()["w"]) if house is marked else picture)

    return draw
