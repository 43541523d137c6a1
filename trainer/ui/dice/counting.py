"""The pictures and words around the dice game's questions."""

from content.dice import Face, Material, Part, box
from content.sprites import Sprite, sprite
from content.words import N_, _, ngettext
from lessons.questions import Count, Question, Sum
from trainer.games.three_pigs.houses import House
from trainer.games.three_pigs.scoring import Contest
from trainer.practice.dice_questions import Reckoning, Topic
from trainer.ui import colours
from trainer.ui.dice.houses import house_picture, house_with_pigs, stand
from trainer.ui.dice.tray import die_picture, price_tag
from trainer.ui.dice.view import DiceView
from trainer.ui.dice.yards import sites
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.equation import answer_box, equation, spoken
from trainer.ui.stage.pictures import icon, narrate, side_by_side
from trainer.ui.stage.question import Scene
from trainer.ui.stage.steps import Beat, Picture

PICTURE = Box(0, 2, 37, 11)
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


def in_a_turn(view: DiceView, topic: Topic) -> Scene:
    if topic.part is None:
        return _pigs_scene(view, view.game.seat, view.game.yard[view.game.turn.placed[-1].house])
    if topic.material is None:
        dice = [die_picture(face) for face in view.game.dice]
        backdrop = _backdrop(view, view.game.seat, side_by_side(*dice[:3], gap=2), side_by_side(*dice[3:], gap=2))
        return Scene(backdrop, _(HOW_MANY[topic.part]), first=die_picture(topic.part.face))
    price, have = box().materials[topic.material].price, view.game.unspent(topic.part)
    faces: list[Face | None] = [topic.part.face if place < have else None for place in range(price)]
    wanted = side_by_side(*map(die_picture, faces), gap=0)
    backdrop = _backdrop(view, view.game.seat, price_tag(topic.part, topic.material), wanted)
    return Scene(backdrop, _(HOW_MANY_MORE[topic.material]).format(price=price))


def in_counting_up(view: DiceView, step: Reckoning) -> Scene:
    question, seat = step.question, step.seat
    if step.award:
        return Scene(_backdrop(view, seat, icon("trophy")), f"{_(AWARDS[step.award.won_for])} {_in_all()}")
    if step.house is None:
        prompt = _("{name}, how many of your houses have a roof?").format(name=view.players[seat].name)
        return Scene(_yard_backdrop(view, seat), prompt, first=sprite("dice/roof"))
    if isinstance(question, Count):
        return _pigs_scene(view, seat, step.house)
    if step.adds_up:
        prompt = ngettext("This house adds {count} point.", "This house adds {count} points.", question.right)
        return Scene(_yard_backdrop(view, seat, step.house), f"{prompt.format(count=question.right)} {_in_all()}")
    pigs = ngettext("{count} pig", "{count} pigs", question.left).format(count=question.left)
    words = (
        _("{pigs}, and {more} for the house and its flowers. How many points?")
        if step.house.flower_pots
        else _("{pigs}, and {more} for the house. How many points?")
    )
    backdrop = _backdrop(view, seat, house_with_pigs(step.house, PIXELS_HIGH))
    return Scene(backdrop, words.format(pigs=pigs, more=question.right))


def told_instead(scene: Scene, question: Question) -> Beat:
    """A step beyond the child's `max` is shown and spoken."""
    sentence = _("That makes {number}!").format(number=question.expected)

    def picture(canvas: Canvas) -> None:
        scene.backdrop(canvas)
        narrate(canvas, sentence)
        solved = equation(question, answer_box(str(question.expected)), scene.area.width, scene.first)
        canvas.sprite(scene.area.rows(3, 4.5), solved)
        canvas.sprite(Box(31, 14, 18, 8), icon("cheer"))

    return Beat(picture, 2, spoken(question, solved=True) if isinstance(question, Sum) else sentence, matters=True)


def _in_all() -> str:
    return _("How many in all?")


def _pigs_scene(view: DiceView, seat: int, house: House) -> Scene:
    backdrop = _backdrop(view, seat, house_with_pigs(house, PIXELS_HIGH))
    return Scene(backdrop, _("How many pigs live in this house?"), first=sprite("dice/pig"))


def _backdrop(view: DiceView, seat: int, *rows: Sprite) -> Picture:
    def draw(canvas: Canvas) -> None:
        view.draw_seats(canvas, seat)
        height = PICTURE.height / len(rows)
        for number, row in enumerate(rows):
            canvas.sprite(PICTURE.rows(number * height, height), row)

    return draw


def _yard_backdrop(view: DiceView, seat: int, marked: House | None = None) -> Picture:
    yard = view.game.yards[seat]

    def draw(canvas: Canvas) -> None:
        view.draw_seats(canvas, seat)
        for house, site in zip(yard, sites(yard, PICTURE.rows(0, 10.5)), strict=True):
            stand(canvas, site.box, house_picture(house, site.size))
            if house is marked:
                canvas.frame(site.box.grown(1), colours.GOLD)

    return draw
