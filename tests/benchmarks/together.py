"""How soon a move reaches the other tablets, against one child's own feedback, through real websockets on loopback.

The class, the baseline and the options are those of `classroom`. A time runs from sending the tap on a card until one
other tablet has the picture of that move. Thirty children play at eight tables, and then against the wolf: with the
board in a browser, and with its steps made by another process, as `tenpigs board` makes them.
"""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median, quantiles

from content.tables import find_table
from tests.benchmarks import classroom
from tests.benchmarks.classroom import ASIDE, BETWEEN_TAPS, CLASS, YEARS_CLASS, one_child_alone
from tests.support.tablet import tablet, until
from trainer.practice.settings import change
from trainer.practice.sitting import Services
from trainer.practice.together.board import WOLF, WOLFS_STRENGTH, BoardGame
from trainer.practice.together.friends import FriendsGame, seat_in_groups
from trainer.store.events import RuleShown
from trainer.store.stamps import local_now
from trainer.system.gc_tuning import not_collecting
from trainer.ui.browser.platform import THE_BOARD

THINKING = 3  # seconds
# A child who is shown one of these for the first time gets the question only after it.
RULES = ("plus", "minus", "equals", "answering", "help", "frog", "match", "mermaid", "frog-down-twenty", "mermaid-down")
# The question, or for a child whom it does not ask, the wait for the others or the move as it is told.
SHOWS_A_MOVE = re.compile(r" (plays|takes|matches) |friends are working it out")


class Arrivals:
    def __init__(self):
        self.seconds, self.missing = [], 0

    def expect(self, tablets, shows_it):
        sent = time.perf_counter()

        def watch(own):
            def arrived():
                if shows_it(own):
                    self.seconds.append(time.perf_counter() - sent)
                    self.missing, own.on_frame = self.missing - 1, lambda: None

            self.missing, own.on_frame = self.missing + 1, arrived

        for own in tablets:
            watch(own)

    def show(self, label, alone):
        slow = quantiles(self.seconds, n=20, method="inclusive")[-1]
        print(f"{label}\n  median {median(self.seconds) * 1000:.1f} ms, 95th percentile {slow * 1000:.1f} ms", end="")
        print(f", {slow / alone.slow:.1f}× alone (at most 3×)")
        print(f"  {len(self.seconds)} arrived, {self.missing} did not", flush=True)


def is_asked(own):
    return "dont-know" in own.buttons.values()


def first_choice(own):
    return next((key for key in own.buttons.values() if key not in ASIDE), None)


def plays_a_move(own):
    """A card or a way that is the last choice of a turn. A card with several ways leads to a question first."""
    return "How will you play" in own.text or "Pick a card" in own.text


async def settled(own):
    while (too_soon := own.shown_at + BETWEEN_TAPS - time.monotonic()) > 0:
        await asyncio.sleep(too_soon)


async def answer(own, seconds):
    await asyncio.sleep(seconds)
    if question := own.question:
        for key in (*str(question[1]), "ok"):
            await own.send("tap", key=key, touch=True)
            await asyncio.sleep(BETWEEN_TAPS)


def last_tap(game, own):
    """The key for this screen, and whether it puts the card down."""
    if "How will you play" in own.text:
        return "choice-0", True
    return "choice-0", len(game.rules.ways(game.hand[0], game.stack)) == 1


async def play_with_friends(own, table, game_now, arrivals, end):
    random, others = Random(own.last("place")["child"]), [each for each in table if each is not own]
    while time.monotonic() < end:
        await settled(own)
        if is_asked(own):
            await answer(own, THINKING * random.uniform(0.4, 1.3))
        elif plays_a_move(own):
            await asyncio.sleep(random.uniform(1, 2.5))
            key, puts_down = last_tap(game_now(), own)
            if puts_down:
                steps = {each: each.step for each in others}
                arrivals.expect(others, lambda each, steps=steps: each.step != steps[each] and shows_a_move(each))
            await own.press(key)
        elif (key := first_choice(own)) and key != "enter":  # a moment passes by itself
            await own.send("tap", key=key, touch=True)
        await asyncio.sleep(BETWEEN_TAPS)


def shows_a_move(own):
    return any(SHOWS_A_MOVE.search(each["words"]) for each in own.view["sentences"])


async def at_eight_tables(school, tablets, class_id, seconds):
    services, arrivals, players = Services(school.store), Arrivals(), []
    games = seat_in_groups(services, class_id, list(tablets))
    assert len(games) == 8
    for saved in games:
        table = [tablets[child] for child in saved.seats.values()]
        await until(lambda table=table, saved=saved: all(each.last("place")["sitting"] == saved.id for each in table))
        players += [
            (own, table, lambda saved=saved: FriendsGame(services, school.store.sittings.get(saved.id)).game)
            for own in table
        ]
    end = time.monotonic() + seconds
    await asyncio.gather(*(play_with_friends(*player, arrivals, end) for player in players))
    return arrivals


async def at_the_board(school, tablets, class_id, seconds, in_browser):
    board, arrivals = BoardGame.start(Services(school.store), class_id, find_table("down-twenty")), Arrivals()
    link, random = school.links[YEARS_CLASS], Random(1)
    await until(lambda: all("Look at the big screen" in each.text for each in tablets))
    async with AsyncExitStack() as stack:
        if in_browser:
            screen = await stack.enter_async_context(tablet(link, child=THE_BOARD, sitting=board.state.ticket))
        end = time.monotonic() + seconds
        while time.monotonic() < end and not board.finished:
            await asyncio.sleep(1)  # the class chooses
            asks = board.game.hand[0] <= board.game.stack.value
            announce = (lambda: arrivals.expect(tablets, is_asked)) if asks else (lambda: None)
            await (tap_a_card(screen, board, announce) if in_browser else put_a_card(board, announce))
            if asks:
                await until(lambda: not arrivals.missing)
                await asyncio.gather(*(answer(each, random.uniform(0.5, 2)) for each in tablets))
            await (tap_on(screen, board) if in_browser else step_on(board))
    return arrivals


async def put_a_card(board, announce):
    announce()
    board.play(board.game.moves[0])


async def step_on(board):
    if board.state.move:
        board.reveal()
    if board.game.seat == WOLF:
        board.play(board.rivals_move(WOLFS_STRENGTH))


async def tap_a_card(screen, board, announce):
    while True:
        await until(lambda: first_choice(screen))
        key, puts_down = last_tap(board.game, screen) if plays_a_move(screen) else (first_choice(screen), False)
        if puts_down:
            announce()
        await screen.press(key)
        if puts_down:
            return


async def tap_on(screen, board):
    while not ("Pick a card" in screen.text or "The End" in screen.text):
        await screen.press(screen.buttons.get("Go on") or first_choice(screen))
    board.reload()


async def measure(school, seconds):
    store, alone = school.store, await one_child_alone(school, seconds)
    pupils = store.learners.in_class(YEARS_CLASS)
    change(store, YEARS_CLASS, {"up_to": "to-twenty", "stack": "shown"}, local_now())
    with store.writing():
        for child in pupils:
            for rule in RULES:
                store.events.add(child.id, RuleShown(rule=rule), local_now())
    async with AsyncExitStack() as stack:
        link, class_id = school.links[YEARS_CLASS], pupils[0].class_id
        tablets = {
            each.id: await stack.enter_async_context(tablet(link, still=False, child=each.id)) for each in pupils
        }
        await until(lambda: all(each.step for each in tablets.values()))
        with not_collecting():
            (await at_eight_tables(school, tablets, class_id, seconds * 2)).show(
                f"{CLASS} children at eight tables", alone
            )
            for in_browser, where in ((True, "a browser"), (False, "another process")):
                arrivals = await at_the_board(school, list(tablets.values()), class_id, seconds, in_browser)
                arrivals.show(f"The board's question to {CLASS} tablets, from {where}", alone)


if __name__ == "__main__":
    classroom.main(measure, __doc__, CLASS)
