"""A game with friends from three real browsers, on a host in a process of its own."""

import asyncio
import json
import os
from collections import Counter
from contextlib import ExitStack
from urllib.parse import urlsplit

from tests.support.browser import browser  # noqa: F401
from tests.support.child import TABLET, UPRIGHT_PHONE, touch_screen
from tests.support.driver import open_question
from tests.support.tablet import serve_command
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.record import Record, replay
from trainer.practice.sitting import Services
from trainer.practice.together.friends import FriendsGame
from trainer.store.codes import class_codes
from trainer.store.stamps import local_now
from trainer.ui.cards import CARD_ROWS, CARD_WIDTH
from trainer.ui.table.view import HAND

NAMES = ("Ann", "Ben", "Cleo")
ASIDE = ("Go back", "Say it again", "Help me")


class Friend:
    """Plays by the keyboard, which needs no pause between two presses, and keeps all that the host has sent."""

    def __init__(self, child):
        self.child, self.page, self.received, self.answered = child, child.page, [], []
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: self.received.extend(json.loads(text)))
        )

    async def act(self):
        sight = await self.child.look()
        if "The End" in sight["text"] or not set(sight["names"]) - set(ASIDE):
            return
        question = "I don't know" in sight["names"] and open_question(sight["text"])
        for key in (*(str(question[1]) if question else ""), "Enter"):
            await self.page.keyboard.press(key)
        await self.child._until(lambda now: now["step"] != sight["step"])
        if question:
            self.answered.append(question[1])


async def test_three_browsers_play_one_game_through_a_reload_a_departure_and_a_killed_host(browser, store, tenpigs):  # noqa: F811
    children = [store.learners.add(name, local_now(), class_name="1B") for name in NAMES]
    code = class_codes(store)["1B"]

    def game():
        return FriendsGame(Services(store), store.sittings.of(children[0].id)[-1])

    async def play(friends, stage):
        async with asyncio.timeout(240):
            while game().stage < stage:
                await asyncio.gather(*(each.act() for each in friends), asyncio.sleep(0.05))

    with ExitStack() as hosts:
        server, link = hosts.enter_context(serve_command(os.environ))
        link = f"{link.rpartition('/')[0]}/{code}"
        friends = ann, ben, cleo = [
            Friend(await touch_screen(browser.new_context, size)) for size in (TABLET, UPRIGHT_PHONE, TABLET)
        ]
        for friend, name in zip(friends, NAMES, strict=True):
            await friend.page.goto(link)
            await friend.child.tap(name, "Yes", "With friends")
        await ann.child.see("Cleo")
        await ann.child.tap("Start")
        await asyncio.gather(*(each.child.see("How to play") for each in friends))

        await play(friends, 8)
        await ben.page.reload()
        await ben.child.see("Cleo")
        await play(friends, 16)

        await cleo.child.tap("Go back", "Home")
        await cleo.child.see("What shall we do?")
        answered = len(cleo.answered)
        await play([ann, ben], 28)
        await cleo.child.tap("With friends")
        await play(friends, 37)

        before = game()
        server.kill()
        server.wait()
        assert not before.finished
        await asyncio.gather(*(each.page.locator("#lost").wait_for() for each in friends))
        hosts.enter_context(serve_command(os.environ, "--port", str(urlsplit(link).port)))
        await asyncio.gather(*(each.page.locator("#stage").wait_for() for each in friends))
        assert game().state.record.moves[: len(before.game.turns)] == before.state.record.moves
        assert game().played_by_rivals == []
        await play(friends, 60)

    [record] = json.loads(tenpigs("games", "--learner", "Cleo", "--json").out)
    played = replay(record := Record.model_validate_json(json.dumps(record)))
    assert played.finished
    assert len(cleo.answered) > answered
    states = [Game.dealt(played.rules, record.deck, 3, record.first)]
    for move in record.moves:
        states.append(states[-1].after(move))
    for seat, (friend, child) in enumerate(zip(friends, children, strict=True)):
        assert [each.given for each in store.answers.of(child.id)] == friend.answered
        assert_only_own_cards(friend.received, [state.hands[seat] for state in states])
        assert friend.child.errors == []


def cards_in(sprites, number):
    """The numbers on the card faces within a picture. A card's back has none."""
    sprite = sprites[str(number)]
    pieces = sprite.get("pieces", [])[::3]
    if (sprite["width"], sprite["height"]) == (CARD_WIDTH, 2 * CARD_ROWS) and (digits := letters_in(sprites, number)):
        return [int(digits)]
    return [card for piece in pieces for card in cards_in(sprites, piece)]


def letters_in(sprites, number):
    sprite = sprites[str(number)]
    return sprite.get("letter", "") + "".join(letters_in(sprites, piece) for piece in sprite.get("pieces", [])[::3])


def assert_only_own_cards(messages, hands):
    """Beside the top of the stack, a picture of the table has only cards of the child's hand as it was then."""
    assert {each["type"] for each in messages} <= {"frame", "wait", "say", "caption", "place"}
    sprites, view, whole_hands = {}, {}, set()
    for frame in (each for each in messages if each["type"] == "frame"):
        sprites |= frame["sprites"]
        for changes in frame["views"]:
            view |= changes
            pictures = [
                (top, cards_in(sprites, look)) for _kind, look, _x, top, *_ in view["marks"] if isinstance(look, int)
            ]
            if "seats" in view["bar"]:
                held = tuple(card for top, cards in pictures if top >= 2 * HAND[0].y - 1 for card in cards)
                assert (
                    sum(len(cards) for _top, cards in pictures) <= len(held) + 2
                )  # with the card that is being played
                while not Counter(held) <= Counter(hands[0]):
                    hands = hands[1:]
                    assert hands, f"{held} was never this child's hand"
                whole_hands.add(held)
    assert len(whole_hands) > 4
