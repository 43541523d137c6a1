"""Today's way in pictures, and the day's end."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

from content.i18n import N_, _, ngettext
from content.sprites import Sprite, palette, sprite
from content.stations import Station, stations
from content.tables import tables
from content.tales import tales
from lessons.questions import Sum
from trainer.practice import first_year, plan, shop
from trainer.practice.cards.topics import table_in
from trainer.practice.learner import LearnerState
from trainer.practice.round import RECALL
from trainer.practice.sitting import Request, out_of_time
from trainer.practice.today import DayPart, Errand, Today, open_today
from trainer.ui import colours
from trainer.ui.activities import MenuEntry, start
from trainer.ui.closing import confetti_over
from trainer.ui.home.celebration import celebrate_first_year
from trainer.ui.players import own_pig
from trainer.ui.stage.canvas import WIDTH, Box, Canvas, Plate
from trainer.ui.stage.context import AppContext
from trainer.ui.stage.interruptions import retrying
from trainer.ui.stage.menus import LOWER_HALF, TILE_HEIGHT, TILE_WIDTH, note, tiles
from trainer.ui.stage.pictures import draw_title, icon, narrate, numerals, plaque, side_by_side
from trainer.ui.stage.steps import Choice, Choose, Done, Picture, Script, spread
from trainer.ui.table.view import sign

LAND = Box(0, 2, WIDTH, 10)
NEWS, CALENDAR = Box(1, 2, 47, 11), Box(49, 2, 30, 11)
GOAL = Box(64, 4, 16, 7)
MOST_NEWS = 3
IN_A_ROW = 4  # tiles


class PartTile(NamedTuple):
    picture: str  # unless its lesson or its table has one
    label: str
    call: str  # said when it is next


TILES = {
    DayPart.PLACEMENT: PartTile("today/placement", N_("First sums"), N_("Show the pigs what you can do!")),
    DayPart.WARM_UP: PartTile("today/warm-up", N_("Warm-up"), N_("Let's warm up with a few sums!")),
    DayPart.PUZZLES: PartTile("icons/puzzles", N_("Puzzles"), N_("Some puzzles at the table!")),
    DayPart.MEMORY: PartTile("icons/memory", N_("Memory"), N_("Find the cards that make ten!")),
    DayPart.TASK: PartTile("icons/guide", N_("Your task"), N_("Here is a task just for you!")),
    DayPart.LESSON: PartTile("icons/tales", N_("A story"), N_("Time for a story!")),
    DayPart.GAME: PartTile("icons/cards", N_("Card game"), N_("Time for a game of cards!")),
    DayPart.MORE: PartTile("icons/round", N_("A few more"), N_("Just a few more sums!")),
}
FOR_RECALL = PartTile("icons/look", N_("Without counting"), N_("Let's try some sums without counting!"))


def play_today(context: AppContext, learner: LearnerState) -> Script[MenuEntry]:
    """One part of the day. Its closing screen leads back here."""
    today = yield from retrying(lambda: open_today(learner, context.services.now()))
    if today.next is None:
        return (yield from _end(context, today))
    request = yield from _way(today, own_pig(learner))
    return (yield from start(context, request)) if request else MenuEntry.HOME


def _way(today: Today, pig: Sprite) -> Choose[Request | None]:
    """The child's pig stands over the part that is next, on its way to the flag."""
    errands = today.errands
    boxes = spread(len(errands), LOWER_HALF, min(TILE_WIDTH, WIDTH // len(errands) - 2), TILE_HEIGHT)
    stops = [
        (each, Choice(each.request, box, _picture(each), _(_tile(each).label), speech=" "))
        for each, box in zip(errands, boxes, strict=True)
    ]
    waiting = [(each, choice) for each, choice in stops if each.request and not each.done]
    sentence, here = _(_tile(waiting[0][0]).call), waiting[0][1].box
    here = here._replace(x=min(here.x, GOAL.x - here.width + 2))
    title = _("Today: {station}").format(station=_(today.station.title)) if today.station else _("Today")

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, title)
        _draw_land(canvas, here.centre[0], GOAL.x + 4)
        canvas.sprite(Box(here.x, LAND.y + 2.5, here.width, 7), pig)
        canvas.sprite(GOAL, sprite("today/flag"))
        canvas.spot(LAND, "say-again")

    resting = [
        _Resting(None, choice.box, choice.picture, choice.label, _when(each, before), done=each.done)
        for before, (each, choice) in zip([errands[0], *errands], stops, strict=False)
        if each.done or not each.request
    ]
    return _Way(backdrop, [choice for _errand, choice in waiting], sentence, resting)


def _tile(errand: Errand) -> PartTile:
    return FOR_RECALL if errand.request and errand.request.topic == RECALL else TILES[errand.part]


def _when(errand: Errand, before: Errand) -> str:
    words = _("“{part}” is done for today!") if errand.done else _("“{part}” comes after “{before}”.")
    return words.format(part=_(_tile(errand).label), before=_(_tile(before).label))


class _Way(Choose[Request | None]):
    """A tap on a part that cannot be picked says why."""

    def __init__(
        self, backdrop: Picture, choices: list[Choice[Request | None]], sentence: str, resting: list["_Resting"]
    ) -> None:
        super().__init__(backdrop, choices, sentence, on_escape=Done(None))
        self._resting = resting

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        narrate(canvas, self.speech)
        for index, tile in enumerate(self._resting):
            tile.draw(canvas, highlighted=False)
            canvas.button(tile.box, f"resting-{index}", tile.label)

    def press(self, key: str) -> Done[Request | None] | None:
        if key.startswith("resting-"):
            self.renew(self._resting[int(key.removeprefix("resting-"))].speech)
        return super().press(key)

    def what_to_do(self) -> tuple[str, Sequence[str]]:
        return self.speech, ["choice-0"]


@dataclass(frozen=True)
class _Resting(Choice[None]):
    """A part that cannot be picked: it is done, or its turn has not come."""

    done: bool = False

    def draw(self, canvas: Canvas, highlighted: bool) -> None:
        picture = self.picture
        if picture and self.done:
            tick = sprite("today/tick")
            picture = picture.paste(tick, picture.width - tick.width, 0)
        canvas.plate(Plate(self.box, picture, self.label, paper=colours.BAR))


def _draw_land(canvas: Canvas, walked: float, goal: float) -> None:
    colour = palette()
    canvas.fill(LAND, colour["s"])
    canvas.fill(LAND.rows(6, 4), colour["g"])
    for left, width, paint in ((0, goal, colour["m"]), (0, walked, colours.GOLD)):
        canvas.fill(Box(left, LAND.y + 8, width, 1.5), paint)
    for x, y in ((2, 0), (30, 0.5), (54, 0)):
        canvas.sprite(Box(x, LAND.y + y, 12, 2.5), sprite("dice/cloud"))


def _picture(errand: Errand) -> Sprite:
    topic = errand.request.topic if errand.request else ""
    if errand.part is DayPart.LESSON and topic in tales():
        return sprite(f"cards/{tales()[topic].cards[1]}")
    if errand.part is DayPart.LESSON and topic in stations():
        return plaque(15, 13, colours.CREAM, sprite(stations()[topic].lesson.emblem))  # as on the map
    if errand.part is DayPart.GAME and errand.request and (table := tables().get(table_in(topic)[0])):
        return sign(table)
    return sprite(_tile(errand).picture)


def _end(context: AppContext, today: Today) -> Script[MenuEntry]:
    learner = today.learner
    passed, learnt, days = yield from retrying(lambda: (today.passed, today.learnt, today.days_played))
    if passed and (yield from retrying(partial(today.first_cheer_for, passed))):
        yield from _celebrate(passed, own_pig(learner))
    if (yield from retrying(partial(first_year.is_to_be_celebrated, learner, today.now))):
        yield from celebrate_first_year(own_pig(learner), learner.profile.name)
        yield from retrying(partial(first_year.note_celebration, learner, today.now))
    sums = yield from retrying(lambda: learner.sums_today(today.now))
    entries = yield from retrying(partial(_afterwards, today))
    title, (sentence, speech) = _("All done for today"), _news(learnt, sums)
    news = _news_picture(learnt)
    calendar = _calendar(days)

    def backdrop(canvas: Canvas) -> None:
        draw_title(canvas, title)
        narrate(canvas, sentence, colours.GOLD)
        canvas.sprite(NEWS, news)
        canvas.sprite(CALENDAR, calendar)

    choices = tiles([entry.item for entry in entries], LOWER_HALF.moved(down=0.5))
    return (yield from Choose(backdrop, choices, f"{title}. {speech}", on_escape=Done(MenuEntry.HOME)))


def _afterwards(today: Today) -> list[MenuEntry]:
    if out_of_time(today.learner, today.now):
        return [MenuEntry.BYE, MenuEntry.HOME]
    offered = {MenuEntry.DICE: today.dice, MenuEntry.ASSIGNED: plan.assigned(today.learner)}
    entries = [*(entry for entry, is_offered in offered.items() if is_offered), MenuEntry.BYE]
    if shop.can_afford_something(today.learner, today.now):
        # Enter leads there once a day, and after that to goodbye.
        leads_there = len(entries) > 1 or today.is_first_time_today("shop")
        entries.insert(len(entries) - leads_there, MenuEntry.SHOP)
    # Where the row is full, Escape is the way home.
    return [*entries, MenuEntry.HOME][:IN_A_ROW]


def _celebrate(station: Station, pig: Sprite) -> Script[None]:
    picture = side_by_side(icon("star"), pig, icon("trophy"), icon("star"), gap=4)
    cheer = note(_("Hooray!"), picture, _("You have passed “{station}”!").format(station=_(station.title)))
    yield from confetti_over(cheer.backdrop, 2.0)
    yield from cheer


def _news(learnt: list[Sum], sums: int) -> tuple[str, str]:
    """In writing, and aloud."""
    if not learnt:
        words = ngettext("You practised {count} sum today!", "You practised {count} sums today!", sums)
        return (words.format(count=sums),) * 2
    shown, more = learnt[:MOST_NEWS], len(learnt) - MOST_NEWS
    words = _("Now you know {facts}, and {more} more!") if more > 0 else _("Now you know {facts}!")
    said = " ".join(fact.spoken(solved=True) for fact in shown)
    return words.format(facts=", ".join(map(str, shown)), more=more), _("Now you know: {facts}").format(facts=said)


def _news_picture(learnt: list[Sum]) -> Sprite:
    if not learnt:
        return side_by_side(icon("cheer"), sprite("today/flag"), gap=6)
    board = plaque(46, 21, colours.BAR).paste(sprite("today/tick"), 2, 6)
    lines = [numerals(fact.solved.replace(" ", ""), colours.GOLD, small=True) for fact in learnt[:MOST_NEWS]]
    for number, line in enumerate(lines):
        board = board.paste(line, 12, 11 - 3 * len(lines) + 6 * number)
    return board


def _calendar(days: dict[date, bool]) -> Sprite:
    """A week to a row. A day of play is an orange square; any other is only a dot, so as not to look like a fault."""
    sheet = plaque(29, 21, colours.CREAM).paste(Sprite.blank(29, 3, palette()["r"]), 0, 0)
    for ring in (6, 21):
        sheet = sheet.paste(Sprite.blank(2, 2, colours.INK), ring, 0)
    for number, played in enumerate(days.values()):
        is_today = number == len(days) - 1
        mark = (
            Sprite.blank(3, 3, colours.SECOND)
            if played
            else Sprite.blank(3, 3).paste(Sprite.blank(1, 1, colours.INK), 1, 1)
        )
        mark = mark.paste(Sprite.blank(1, 1, colours.CREAM), 1, 1) if is_today else mark
        sheet = sheet.paste(mark, 1 + number % 7 * 4, 4 + number // 7 * 4)
    return sheet
