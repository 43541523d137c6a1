"""The village's shop, and the wardrobe of the child's pig. Enter alone only ever leads out of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from content.errors import Refusal
from content.i18n import _, ngettext
from content.pigs import pig
from content.shop import Thing
from content.sprites import Sprite, palette, sprite
from trainer.practice import shop
from trainer.practice.learner import LearnerState
from trainer.ui import colours
from trainer.ui.players import own_pig
from trainer.ui.stage.canvas import WIDTH, Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import in_a_row, note
from trainer.ui.stage.pictures import draw_confetti, draw_title, icon, narrate, numerals, plaque, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Motion, Picture, Script

SHELF = [Box(x, 4.5, 18, 12.5) for x in (1, 21, 41, 61)]
EARLIER, PURSE, LATER = Box(1, 18, 11, 4.5), Box(13, 18, 32, 4.5), Box(46, 18, 11, 4.5)
WAY_OUT = Box(59, 18, 20, 4.5)

# A thing, the number of another shelf, or the way out.
ShopChoice = Thing | int | None


@dataclass(frozen=True)
class Ware(Choice[ShopChoice]):
    """A thing on the shelf, over its price or whatever else there is to know."""

    tag: Sprite | None = None
    locked: bool = False

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted:
            canvas.panel(self.box.grown(1), colours.GOLD)
        canvas.panel(self.box, colours.CREAM if self.locked else colours.BAR)
        window = self.box.rows(0, 8)
        canvas.fill(window, colours.BUTTON if isinstance(self.value, Thing) and self.value.worn_on else palette()["l"])
        if self.picture:
            canvas.sprite(window, self.picture)
        if self.tag:
            canvas.sprite(self.box.rows(8, 4.5), self.tag)


def visit_shop(context: AppContext, learner: LearnerState) -> Script[Thing | None]:
    """Returns what was bought."""
    shelf = 0
    while True:
        stock = yield from retrying(lambda: shop.stock(learner, context.services.now()))
        chosen = yield from _browse(learner, stock, shelf)
        while isinstance(chosen, int):
            turned, shelf = "left" if chosen < shelf else "right", chosen
            chosen = yield from _browse(learner, stock, shelf, turned)
        if chosen is None:
            return None
        offer = next(offer for offer in stock.offers if offer.thing == chosen)
        if (yield from _consider(context, learner, offer)):
            return chosen


def _browse(learner: LearnerState, stock: shop.Stock, shelf: int, turned: str = "") -> Choose[ShopChoice]:
    def ware(offer: shop.Offer, box: Box) -> Ware:
        thing, station = offer.thing, offer.waits_for
        colour = colours.GOLD if thing.price <= stock.spare else colours.PALE
        tag = (
            side_by_side(sprite("green/lock"), sprite(station.lesson.emblem))
            if station
            else _stars(thing.price, colour)
        )
        return Ware(thing, box, _shown(learner, thing), speech=_words(offer), tag=tag, locked=bool(station))

    sentence = ngettext("You have {count} star to spend.", "You have {count} stars to spend.", stock.spare)
    sentence = sentence.format(count=stock.spare)
    if stock.put_by:
        sentence += " " + _("The others are saved for the dice game.")
    if not stock.offers:
        sentence = _("You have everything in the shop!")

    def backdrop(canvas: Canvas) -> None:
        _draw_stall(canvas, _("Shop"), sentence)
        purse = _stars(stock.spare)
        if stock.put_by and stock.spare < 100:
            kept = side_by_side(numerals(stock.put_by, colours.MUTED, small=True), sprite("green/die"))
            purse = side_by_side(purse, kept, gap=2)
        canvas.sprite(PURSE, purse)
        if not stock.offers:
            canvas.sprite(SHELF[0]._replace(width=WIDTH - 2), icon("trophy"))

    wares = [ware(offer, box) for offer, box in zip(stock.offers[shelf * len(SHELF) :], SHELF, strict=False)]
    more = len(stock.offers) > (shelf + 1) * len(SHELF)
    return _shelves(backdrop, wares, sentence, shelf, more, turned)


def _shelves(
    backdrop: Picture, wares: Sequence[Ware], sentence: str, shelf: int, more: bool, turned: str
) -> Choose[ShopChoice]:
    """After a turn the highlight stays on its arrow, so that Enter leafs on."""
    arrows: dict[str, Choice[ShopChoice]] = {}
    if shelf:
        arrows["left"] = Choice(shelf - 1, EARLIER, icon("more").mirrored(), speech=_("Previous shelf"))
    if more:
        arrows["right"] = Choice(shelf + 1, LATER, icon("more"), speech=_("Next shelf"))
    way_out = Choice[ShopChoice](None, WAY_OUT, sprite("green/green"), _("Village"))
    choices = [*wares, *arrows.values(), way_out]
    highlighted = choices.index(arrows[turned]) if turned in arrows else len(choices) - 1
    return Choose(backdrop, choices, "" if turned else sentence, highlighted, Done(None))


def _draw_stall(canvas: Canvas, title: str, sentence: str) -> None:
    for stripe in range(WIDTH // 5):
        colour = palette()["w" if stripe % 2 else "r"]
        canvas.fill(Box(5 * stripe, 2, 5, 1), colour)
        canvas.fill(Box(5 * stripe + 1, 3, 3, 0.5), colour)
    canvas.fill(Box(0, 17, WIDTH, 0.5), palette()["m"])
    draw_title(canvas, title)
    narrate(canvas, sentence)
    canvas.upright(*(place.grown(1) for place in SHELF), across=2)


def _stars(count: int, colour: str = colours.GOLD) -> Sprite:
    return side_by_side(
        numerals(count, colour, small=count > 9), sprite("green/star").recoloured({palette()["y"]: colour})
    )


def _shown(learner: LearnerState, thing: Thing) -> Sprite:
    return pig(learner.profile.pig, outfit=(thing.id,)) if thing.worn_on else thing.picture


def _words(offer: shop.Offer) -> str:
    title, price = _(offer.thing.title), offer.thing.price
    if offer.waits_for:
        return _("{thing}. It opens after “{station}”.").format(thing=title, station=_(offer.waits_for.title))
    return ngettext("{thing}: {count} star.", "{thing}: {count} stars.", price).format(thing=title, count=price)


def _consider(context: AppContext, learner: LearnerState, offer: shop.Offer) -> Script[bool]:
    """Whether the child bought it."""
    thing, now = offer.thing, context.services.now
    picture = plaque(20, 18, colours.BUTTON if thing.worn_on else palette()["l"], _shown(learner, thing))
    deal = in_a_row(numerals(thing.price, colours.GOLD), icon("star"), numerals("→"), picture)
    if station := offer.waits_for:
        emblem = plaque(15, 12, colours.CREAM, sprite(station.lesson.emblem))
        yield from _notice(in_a_row(emblem, sprite("today/tick"), numerals("→"), picture), _words(offer))
        return False
    if short := (yield from retrying(lambda: shop.stars_short(learner, thing, now()))):
        wanted = ngettext("{count} more star, and you can buy it!", "{count} more stars, and you can buy it!", short)
        wanted = wanted.format(count=short)
        if short > thing.price:
            wanted += " " + _("The first stars are saved for the dice game.")
        saving = in_a_row(numerals(f"+{short}", colours.GOLD), icon("star-small"), numerals("→"), picture)
        yield from _notice(saving, f"{_words(offer)}\n{wanted}")
        return False
    if not (yield from _confirm(deal, _words(offer))):
        return False
    try:
        yield from retrying(lambda: shop.buy(learner, thing, now()))
    except Refusal as refusal:  # another window or a grown-up came between
        yield from _notice(picture, str(refusal))
        return False
    yield from _unwrap(picture)
    return True


def _notice(picture: Sprite, words: str) -> Choose[None]:
    return note(_("Shop"), picture, words, on_escape=Done(None))


def _confirm(deal: Sprite, words: str) -> Choose[bool]:
    sentence = f"{words} " + _("Shall we buy it?")

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, _("Shop"))
        narrate(canvas, sentence)
        canvas.sprite(Box(0, 2, WIDTH, 15), deal)

    # Below the shelf, so that a second tap on a thing does not buy it.
    choices = [
        Choice(True, PURSE._replace(x=16, width=24), sprite("today/tick"), _("Buy it")),
        Choice(False, PURSE._replace(x=44, width=24), sprite("green/cross"), _("Not now")),
    ]
    return Choose(backdrop, choices, sentence, highlighted=1, on_escape=Done(False))


def _unwrap(picture: Sprite) -> Motion:
    def frame(canvas: Canvas, progress: float) -> None:
        draw_title(canvas, _("Shop"))
        canvas.sprite(Box(0, 2, WIDTH, 21), picture, 2)
        draw_confetti(canvas, progress)
        narrate(canvas, _("It's yours!"), colours.GOLD)

    return Motion(frame, 1.4, _("It's yours!"))


def dress_pig(context: AppContext, learner: LearnerState) -> Script[None]:
    clothes = [thing for thing in (yield from retrying(partial(shop.owned, learner))) if thing.worn_on]
    shelf, turned, picked = 0, "", None
    while True:
        worn, dressed = yield from retrying(lambda: (shop.outfit(learner), own_pig(learner)))
        step = _wardrobe(learner, clothes, worn, dressed, shelf, turned)
        if picked is not None:
            step.highlighted, step.speech = picked, ""
        chosen = yield from step
        if chosen is None:
            return
        if isinstance(chosen, int):
            shelf, turned, picked = chosen, "left" if chosen < shelf else "right", None
        else:
            picked = step.highlighted
            yield from retrying(partial(shop.wear, learner, chosen, context.services.now(), chosen.id not in worn))


def _wardrobe(
    learner: LearnerState, clothes: Sequence[Thing], worn: Sequence[str], dressed: Sprite, shelf: int, turned: str
) -> Choose[ShopChoice]:
    mirror, *hooks = SHELF
    sentence = _("What shall your pig wear?")

    def backdrop(canvas: Canvas) -> None:
        _draw_stall(canvas, _("My pig"), sentence)
        canvas.sprite(mirror, dressed)

    def ware(thing: Thing, box: Box) -> Ware:
        words = _("{thing}. Take it off.") if thing.id in worn else _("{thing}. Put it on.")
        tag = sprite("today/tick") if thing.id in worn else None
        return Ware(thing, box, _shown(learner, thing), speech=words.format(thing=_(thing.title)), tag=tag)

    wares = [ware(thing, box) for thing, box in zip(clothes[shelf * len(hooks) :], hooks, strict=False)]
    return _shelves(backdrop, wares, sentence, shelf, len(clothes) > (shelf + 1) * len(hooks), turned)
