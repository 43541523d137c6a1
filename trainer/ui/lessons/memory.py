"""The memory game's table."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial

from content.i18n import _
from content.sprites import Sprite, sprite
from content.tales import tale_of
from lessons.questions import TEN, Sum
from trainer.practice.memory import Memory, Spread
from trainer.practice.sitting import Request
from trainer.ui import colours
from trainer.ui.activities import MenuEntry
from trainer.ui.cards import card_name
from trainer.ui.closing import closing
from trainer.ui.lessons.scenes import card_scene, pair_in_words
from trainer.ui.stage.canvas import Box, Canvas
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying, sit
from trainer.ui.stage.pictures import draw_progress, icon, narrate, numerals, plaque, side_by_side
from trainer.ui.stage.question import answer_and_reveal
from trainer.ui.stage.steps import Beat, Choice, Choose, Script

# Ten has six pairs, and their twelve cards fit only when they lie on their side.
WIDE, HIGH = 18, 13
PLACES = [Box(1 + place % 4 * 20, 2.5 + place // 4 * 7, WIDE, HIGH / 2) for place in range(12)]


@lru_cache
def _face(card: int, paper: str) -> Sprite:
    number = numerals(card, colours.INK, small=True)
    face = plaque(WIDE, HIGH, paper).paste(sprite(f"cards/{card}"), 0, 0)
    return face.paste(Sprite.blank(number.width + 2, 7, colours.GOLD).paste(number, 1, 1), WIDE - number.width - 2, 0)


@cache
def _back() -> Sprite:
    return plaque(WIDE, HIGH, colours.BADGE, icon("star-small"))


@dataclass(frozen=True)
class _FaceDown(Choice[int]):
    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        if highlighted:
            canvas.sprite(
                self.box, plaque(WIDE + 2, HIGH, colours.GOLD, plaque(WIDE - 2, HIGH - 2, colours.BADGE, icon("hand")))
            )


def play_memory(context: AppContext, request: Request) -> Script[MenuEntry]:
    learner_id = request.children[0]
    game = yield from retrying(partial(Memory.open, context.services, learner_id))
    if not (yield from sit(context, game, partial(_play, context, game))):
        return MenuEntry.HOME
    prize = side_by_side(icon("cheer"), icon("memory"), icon("cheer"), gap=6)
    went_well = _("You found every pair that makes ten.")
    return (yield from closing(prize, _("What a memory!"), went_well, again=MenuEntry.MEMORY))


def _play(context: AppContext, game: Memory) -> Script[None]:
    while not game.finished:
        spread = game.spread
        if game.asking and isinstance(question := game.asking.question, Sum):
            scene = card_scene(partial(_draw_top_bar, spread=spread), question)
            yield from answer_and_reveal(context, game, scene)
            continue
        place = yield from _pick(spread)
        yield from retrying(partial(game.turn, place))
        if spread.turned is not None:
            yield from _both_up(spread, spread.turned, place)


def _pick(spread: Spread) -> Choose[int]:
    sentence = speech = _("Turn up two cards that make ten.")
    if spread.turned is not None:
        card = spread.cards[spread.turned]
        sentence = _("Where is the card that makes ten with {card}?").format(card=card)
        speech = f"{card_name(card)} {sentence}"
    # Named for a screen reader, but not aloud, where a place's number would be taken for a card's.
    name = _("Place {number}")
    choices = [_FaceDown(place, PLACES[place], None, name.format(number=place + 1), " ") for place in spread.face_down]
    backdrop = partial(_draw, spread=spread, up=(spread.turned,), sentence=sentence)
    return Choose(backdrop, choices, speech, spread.face_down.index(spread.suggested))


def _both_up(spread: Spread, first: int, second: int) -> Beat:
    cards = spread.cards[first], spread.cards[second]
    if sum(cards) == TEN:
        sentence = pair_in_words(*cards) + " " + _(tale_of(cards[0]).meeting_text)
    else:
        words = _("{first} and {second} make {total}. Remember where they are!")
        sentence = words.format(first=cards[0], second=cards[1], total=sum(cards))
    return Beat(partial(_draw, spread=spread, up=(first, second), sentence=sentence), 2.5, sentence, matters=True)


def _draw_top_bar(canvas: Canvas, spread: Spread) -> None:
    draw_progress(canvas, _("Memory"), len(spread.found) // 2, len(spread.cards) // 2)


def _draw(canvas: Canvas, spread: Spread, up: tuple[int | None, ...], sentence: str) -> None:
    _draw_top_bar(canvas, spread)
    narrate(canvas, sentence)
    canvas.upright(*(box.grown(0.5) for box in PLACES[: len(spread.cards)]), across=3)
    for place, (card, box) in enumerate(zip(spread.cards, PLACES, strict=True)):
        paper = colours.CREAM if place in up else colours.BAR
        canvas.sprite(box, _face(card, paper) if place in up or place in spread.found else _back())
