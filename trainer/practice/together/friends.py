"""Classmates at one table, each at their own tablet.

No clock is stored. A tablet that has nothing left to do times its own wait, and then calls `stop_waiting`.
So the time for which a host was down counts against nobody.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple, Self

from content.rivals import Character, rival_in_turn, rivals
from lessons.answers import Activity
from lessons.questions import TEN, Question, Sum
from trainer.games.ten_pigs.rules import FEWEST_PLAYERS, MOST_PLAYERS, Move
from trainer.practice.sitting import Services
from trainer.practice.together.shared import Presence, SharedGame, SharedState, fair_deal
from trainer.practice.together.suiting import groups_of, table_for
from trainer.store.errors import WriteConflict
from trainer.store.events import CardsFinished, WinningCardHeld
from trainer.store.sittings import SavedSitting

# Seconds of waiting: for a player who does nothing, for one whose tablet is not connected, and for a rival.
UNTIL_ASLEEP, UNTIL_LOST, RIVALS_THOUGHT = 60.0, 15.0, 1.0
# Seconds for the others: once the player is done and someone has the answer, and while nobody has it.
FAIR_MOMENT, LONG_MOMENT = 12.0, 30.0
STAND_IN = "medium"  # the strength of the rival who plays for a child


class FriendsState(SharedState):
    hinted: bool = False  # the player has asked for help with choosing this turn's card


class Waiting(NamedTuple):
    """What the table is waiting for. When any of it changes, the wait begins anew."""

    seconds: float
    stage: int
    player: int | None = None  # the seat, if it is the player who is waited for
    steps: int = 0  # that the player has taken


class FriendsGame(SharedGame[FriendsState]):
    activity, logged_as = Activity.FRIENDS, Activity.TEN_PIGS
    state_type = FriendsState

    @classmethod
    def latest_of(cls, services: Services, class_id: str, learner_id: str) -> Self | None:
        """The child's newest game with friends, if it is unfinished and has been played lately."""
        for game in reversed(services.store.sittings.shared_lately(services.now(), learner_id)):
            if (game.activity, game.class_id) == (cls.activity, class_id):
                saved = None if game.finished else services.store.sittings.get(game.id)
                return saved and cls(services, saved, learner_id)
        return None

    @property
    def character(self) -> Character:
        return rivals()[rival_in_turn(self.state.seed)]

    @property
    def played_by_rivals(self) -> list[int]:
        sides = self.sides
        return [seat for seat in range(self.game.players) if seat not in sides or sides[seat].is_away]

    @property
    def has_company(self) -> bool:
        """Someone other than this child has not left."""
        return any(side.presence is not Presence.LEFT for seat, side in self.sides.items() if seat != self.seat)

    @property
    def waiting(self) -> Waiting:
        player, stage = self.game.seat, self.stage
        if self.finished:
            return Waiting(inf, stage)
        if player not in self.played_by_rivals and not (self.state.move and self.sides[player].done):
            side = self.sides[player]
            return Waiting(UNTIL_ASLEEP if side.presence is Presence.HERE else UNTIL_LOST, stage, player, side.steps)
        if not self.state.move:
            return Waiting(RIVALS_THOUGHT, stage)
        return Waiting(FAIR_MOMENT if any(each.answered for each in self.sides.values()) else LONG_MOMENT, stage)

    def is_for(self, question: Question) -> bool:
        """As in the day's game, a sum over ten that is beyond the child is told and not asked."""
        if not super().is_for(question) or self.host.would_be_third(question):
            return False
        is_over_ten = isinstance(question, Sum) and question.largest > TEN
        return not (is_over_ten and self.host.needs(self.services.now()).is_too_far(question))

    def help_to_choose(self) -> None:
        with self.step():
            self._check_turn()
            self.state.hinted = True

    def play(self, move: Move) -> None:
        with self.step():
            self._check_turn()
            if self.game.winning_move:
                self.note(self.seat, WinningCardHeld(played=self.game.wins(move), helped=self.state.hinted))
            self._put_down(move)

    def stop_waiting(self, waited_for: Waiting) -> None:
        """Its time is over. Of several tablets that say so, only the first is heeded."""
        with self.step():
            if waited_for != self.waiting or self.finished:
                raise WriteConflict
            if waited_for.player is not None:
                self.sides[waited_for.player].presence = Presence.ASLEEP
                self._side_changed()
            elif self.state.move:
                for side in self.sides.values():
                    side.presence = Presence.ASLEEP if side.presence is Presence.EXPECTED else side.presence
                self._make(self.state.move)
            else:
                self._put_down(self.rivals_move(STAND_IN))

    def _check_turn(self) -> None:
        if self.state.move or self.game.seat != self.seat or self.side.is_away or self.finished:
            raise WriteConflict

    @property
    def _was_hinted(self) -> bool:
        return self.state.hinted and self.game.seat == self.seat

    def _put_down(self, move: Move) -> None:
        super()._put_down(move)
        if self.question is None:
            self._make(move)

    def _side_changed(self) -> None:
        """With nobody left at the table, the move stays for whoever comes back."""
        present = [side for side in self.sides.values() if not side.is_away]
        if self.state.move and present and all(side.done for side in present):
            self._make(self.state.move)

    def _make(self, move: Move) -> None:
        super()._make(move)
        self.state.hinted = False
        if self.finished:
            self._count_as_the_days_game()

    def _count_as_the_days_game(self) -> None:
        """For each child who was there for half of it. Their own rival stays as strong as it was."""
        scores, cards = self.game.scores, len(self.game.turns)
        for seat, side in self.sides.items():
            if 2 * side.moves >= cards:
                child = self.services.learner(self.saved.seats[seat])
                lead = (scores[seat] - max(scores[:seat] + scores[seat + 1 :])) / cards
                finished = CardsFinished(lead=round(lead, 3), strength=child.rival_strength)
                self.services.store.events.add(child.id, finished, self.services.now())

    def _state_is_sound(self) -> bool:
        return super()._state_is_sound() and all(seat < self.game.players for seat in self.saved.seats)


def sit_down(services: Services, class_id: str, learner_ids: Sequence[str]) -> None:
    """The first child starts a table with those of the others who are still free. Their tablets are then called.

    If they have all left one unfinished game, they go on with that.
    """
    with services.store.writing():
        classmates = {child.id for child in services.store.learners.of_class(class_id)}
        here = [each for each in learner_ids if each in classmates]
        games = {each: FriendsGame.latest_of(services, class_id, each) for each in here}
        free = [each for each, game in games.items() if not game or game.side.presence is Presence.LEFT][:MOST_PLAYERS]
        if len(free) < FEWEST_PLAYERS or free[0] != learner_ids[0]:
            return
        earlier = games[free[0]]
        came_from = {game and game.saved.id for child, game in games.items() if child in free}
        if earlier and came_from == {earlier.saved.id} and len(free) == len(earlier.saved.seats):
            with earlier.step():
                for side in earlier.sides.values():
                    side.presence = Presence.EXPECTED
        else:
            _start(services, class_id, free)
    services.room.ring_class(class_id)


def seat_in_groups(services: Services, class_id: str, learner_ids: Sequence[str]) -> list[SavedSitting]:
    """At least two children, who leave whatever table they are at."""
    groups = groups_of({each: services.learner(each).standing(services.now()) for each in learner_ids})
    with services.store.writing():
        started = [_start(services, class_id, group) for group in groups]
    services.room.ring_class(class_id)
    return started


def _start(services: Services, class_id: str, learner_ids: Sequence[str]) -> SavedSitting:
    children, now = [services.learner(each) for each in learner_ids], services.now()
    table, first = table_for([each.standing(now) for each in children]), services.random.randrange(len(children))
    record = fair_deal(services, table, len(children), first, children[0].settings().mermaid_to_zero)
    state = FriendsState(seed=services.new_seed(), record=record).model_dump_json()
    return services.store.sittings.start(FriendsGame.activity.value, class_id, state, dict(enumerate(learner_ids)), now)
