"""Shared games with no screen: steps in any order from screens that are behind, and what the store keeps of them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.tables import find_table
from tests.conftest import Clock
from trainer.games.ten_pigs.record import replay
from trainer.practice.activities import is_playable
from trainer.practice.sitting import Reply, Services
from trainer.practice.together.board import BoardGame
from trainer.practice.together.friends import FriendsGame, sit_down
from trainer.practice.together.shared import Presence
from trainer.store import Store
from trainer.store.departures import merge_learners, remove_learners
from trainer.store.errors import WriteConflict

DEEDS = ("look", "play", "right", "wrong", "help", "wait", "leave", "drop", "join", "remove", "merge")
# Mostly what moves the game on, so that an example gets somewhere.
USUAL = (*DEEDS, *("look", "play", "right") * 6, "wait", "wait", "join")


class Table:
    """Each child has a screen of their own, which sees the others' steps only when it looks."""

    def __init__(self, services, players):
        self.services, self.store = services, services.store
        self.children = [self.store.learners.add(f"Child {n}", services.now(), class_name="1B") for n in range(players)]
        sit_down(services, self.children[0].class_id, [each.id for each in self.children])
        [self.saved] = self.store.sittings.of(self.children[0].id)
        self.screens = {child: self._screen(child) for child in self.children}
        self.first_tries, self.done = Counter(), Counter()  # by child and turn; by deed

    def _screen(self, child):
        screen = FriendsGame(self.services, self.store.sittings.get(self.saved.id), child.id)
        screen.arrive()
        return screen

    def do(self, deed, number):
        child = list(self.screens)[number % len(self.screens)]
        with suppress(WriteConflict):
            if getattr(self, deed)(child, self.screens[child]) is not False:
                self.done[deed] += 1

    def look(self, _child, screen):
        screen.reload()
        if screen.state.move and not screen.side.done and not screen.open_question():
            screen.sit_out()

    def play(self, _child, screen):
        return bool(screen.game.moves) and screen.play(screen.game.moves[0])

    def right(self, child, screen, off_by=0):
        if not (asked := screen.open_question()):
            return False
        turn = len(screen.game.turns)
        screen.answer(Reply(asked.question.expected + off_by, 2))
        self.first_tries[child.id, turn] += not asked.tries
        return True

    def wrong(self, child, screen):
        return self.right(child, screen, off_by=1)

    def help(self, _child, screen):
        return bool(screen.open_question()) and screen.give_help()

    def wait(self, _child, screen):
        screen.stop_waiting(screen.waiting)

    def leave(self, _child, screen):
        screen.leave()

    def drop(self, _child, screen):
        screen.lose_connection()

    def join(self, child, _screen):
        self.screens[child] = self._screen(child)

    def remove(self, child, _screen, into=None):
        if len(self.screens) <= 2:
            return False
        gone = self.screens.pop(child)
        kept = into and next(iter(self.screens))
        merge_learners(self.store, child, kept, self.services.now()) if kept else remove_learners(self.store, [child])
        for (who, turn), tries in list(self.first_tries.items()):
            if who == child.id:
                del self.first_tries[who, turn]
                self.first_tries[kept and kept.id, (who, turn)] = tries if kept else 0
        with pytest.raises(WriteConflict):
            gone.leave()
        return True

    def merge(self, child, screen):
        return self.remove(child, screen, into=True)

    def check(self):
        saved = self.store.sittings.get(self.saved.id)
        assert is_playable(self.services, saved)
        assert max(self.first_tries.values(), default=0) <= 1
        for child in self.screens:
            tried = sum(tries for (who, _turn), tries in self.first_tries.items() if who == child.id)
            assert len(list(self.store.answers.of(child.id))) == tried
        game = FriendsGame(self.services, saved)
        here = [side for side in game.sides.values() if side.presence is Presence.HERE]
        assert game.finished or not here or game.waiting.seconds <= 60

    def finish(self):
        """One child who comes back can play it to its end."""
        child = next(iter(self.screens))
        self.join(child, None)
        for _step in range(200):
            screen = self.screens[child]
            self.look(child, screen)
            if screen.finished:
                return replay(screen.state.record)
            is_own_turn = screen.game.seat == screen.seat and not screen.state.move
            (self.right if screen.asking else self.play if is_own_turn else self.wait)(child, screen)
        raise AssertionError(self.screens[child].state)


@pytest.mark.slow
def test_moves_joins_and_departures_in_any_order_leave_one_sound_game():
    done = Counter()

    @settings(max_examples=12)
    @given(st.integers(2, 8), st.lists(st.tuples(st.sampled_from(USUAL), st.integers(0, 7)), min_size=60, max_size=120))
    def in_any_order(players, deeds):
        with TemporaryDirectory() as home, Store(Path(home)) as store:
            table = Table(Services(store, Clock(), Random(players)), players)
            for deed, number in deeds:
                table.do(deed, number)
                table.check()
            assert table.finish().finished
            table.check()
            done.update(table.done)

    in_any_order()
    assert set(done) == set(DEEDS)


def test_two_children_who_press_start_at_once_get_one_table(services, store):
    ann, ben, cleo = (store.learners.add(name, services.now(), class_name="1B") for name in ("Ann", "Ben", "Cleo"))
    sit_down(services, ann.class_id, [ann.id, ben.id])
    sit_down(services, ann.class_id, [ben.id, cleo.id])
    sit_down(services, ann.class_id, [cleo.id, ann.id])
    assert [len(store.sittings.of(each.id)) for each in (ann, ben, cleo)] == [1, 1, 0]


def test_friends_who_all_left_go_on_with_their_game(services, store):
    table = Table(services, 2)
    table.do("play", 0), table.do("play", 1), table.do("leave", 0), table.do("leave", 1)
    sit_down(services, table.children[0].class_id, [each.id for each in reversed(table.children)])
    again = FriendsGame.latest_of(services, table.children[0].class_id, table.children[0].id)
    assert (again.saved.id, again.stage, again.side.presence) == (table.saved.id, 1, Presence.EXPECTED)


@pytest.mark.parametrize("is_over", [False, True])
def test_both_games_go_through_backup_and_restore(services, store, tenpigs, tmp_path, is_over):
    table = Table(services, 3)
    for deed in ("play", "look", "wrong"):
        for number in range(3):
            table.do(deed, number)
    child, board = table.children[0], BoardGame.start(services, table.children[0].class_id, find_table("down-ten"))
    board.play(board.game.moves[0])
    at_the_board = BoardGame.joined(services, board.saved.id, child.id)
    at_the_board.open_question()
    at_the_board.answer(Reply(77))
    BoardGame.joined(services, board.saved.id, table.children[1].id)
    if is_over:
        table.finish()
        while not board.finished:
            board.reveal() if board.state.move else board.play(board.game.moves[0])

    for name, who in (("all", []), ("one", ["--learner", child.id])):
        assert tenpigs("backup", tmp_path / f"{name}.tenpigs", *who).code == 0
        for home in (tmp_path / name, store.home):
            restored = tenpigs("--home", home, "restore", tmp_path / f"{name}.tenpigs")
            assert restored.code == 0, restored.err
    assert len(store.sittings.of(child.id)) == 2
    with Store(tmp_path / "all") as whole, Store(tmp_path / "one") as family:
        assert whole.sittings.of(child.id) == store.sittings.of(child.id)
        assert list(family.answers.of(child.id)) == list(store.answers.of(child.id))
        # A family gets the moves of a finished game, and nothing of what the other children answered.
        assert ["sides" in each.state for each in family.sittings.of(child.id)] == [False] * 2 * is_over
        misses = BoardGame.latest(replace(services, store=whole), child.class_id).misses()
        assert [each.name for each in misses] == [child.name]
