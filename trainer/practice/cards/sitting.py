"""10 Pigs in learning mode: each move waits until a child has announced the stack's value."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from pydantic import Field

from content.settings import AUTO
from content.tables import PRINTED, DaysGame, Table, find_table
from lessons.answers import Activity
from lessons.day import FOR_DICE, MOST_SUMS
from lessons.help import Asking
from lessons.needs import BEING_LEARNT
from lessons.questions import TEN, Question, Story, Sum, Triple
from lessons.skills import plain_sum, station_of
from trainer.games.ten_pigs.game import Game
from trainer.games.ten_pigs.record import Record, replay, shuffled
from trainer.games.ten_pigs.rivals import RIVALS, moves_like, slip
from trainer.games.ten_pigs.rules import MOST_PLAYERS, Card, Move, Outcome
from trainer.practice import auto
from trainer.practice.cards import asides
from trainer.practice.cards.asides import Aside
from trainer.practice.cards.deal import CHILD, NO_EXTRAS, Extras, Steering, childs_lead
from trainer.practice.cards.questions import question_for, sums_not_played
from trainer.practice.cards.topics import table_in, topic_of
from trainer.practice.game_sitting import GameSitting, GameState, seat_players
from trainer.practice.learner import LearnerState
from trainer.practice.settings import Source
from trainer.practice.sitting import Services
from trainer.store.errors import WriteConflict
from trainer.store.events import WinningCardHeld

# A card not played is asked about only if its sum is needed at least this much.
WORTH_A_WHAT_IF, WORTH_A_RIVALS_SUM = 0.7, 1.0
# Once a game has asked enough of the station's sums, sums count for so little that the deal turns to who wins.
AFTER_THE_STATIONS_SUMS = 0.15
# A card that would have won is shown this often in a game, and with this many laps of the table between.
MOST_WINS_SHOWN, LAPS_BETWEEN_WINS_SHOWN = 3, 4


class CardGameState(GameState):
    record: Record
    steered: bool  # the practice deal is on
    # The move that the open question is about. With none, that question is an aside, or about a card not played.
    move: Move | None = None
    what_ifs: int = 0  # how many cards that were not played have been asked about
    station_sums: int = 0  # how many sums of the table's station have been asked
    asides: dict[Aside, int] = Field(default_factory=dict)  # with the turn at which each came
    second_card: Move | None = None  # the rival's move, when two cards are to fall before the stack is shown
    hinted: bool = False  # the child has asked for help with choosing this turn's card
    wins_shown: tuple[int, ...] = ()  # the turns, counted from 0, whose overlooked winning card was shown
    # For the closing screen, by seat: real sums right at the first try, and put right after a miss.
    right: dict[int, int] = Field(default_factory=dict)
    mended: dict[int, int] = Field(default_factory=dict)


class CardGame(GameSitting[CardGameState]):
    activity = Activity.TEN_PIGS
    state_type = CardGameState
    most_players = MOST_PLAYERS
    game: Game

    @classmethod
    def open(
        cls,
        services: Services,
        learner_ids: Sequence[str],
        rivals: int | None = None,
        table: str = PRINTED,
        short: bool = False,
    ) -> Self:
        """These children's unfinished game at this table, or a new one."""
        with services.store.writing():
            resumed = cls.under_way(services, learner_ids, rivals, topic_of(table, short))
            return resumed or cls._new(services, learner_ids, rivals, find_table(table), short)

    @classmethod
    def _new(
        cls, services: Services, learner_ids: Sequence[str], rivals: int | None, table: Table, short: bool
    ) -> Self:
        seating = seat_players(services.store, cls.activity, learner_ids, rivals, MOST_PLAYERS)
        settings = services.learner(learner_ids[0]).settings()
        length = "short" if short else settings.length
        record = shuffled(table, length, seating.players, seating.first, settings.mermaid_to_zero, services.random)
        steered = settings.deal == "practice" and len(learner_ids) == 1
        state = CardGameState(seed=services.new_seed(), record=record, rival=settings.rivals, steered=steered)
        return cls._started(services, state, seating.children, topic_of(table.id, short))

    @property
    def table(self) -> Table:
        return find_table(self.state.record.table)

    @property
    def short(self) -> bool:
        return table_in(self.saved.topic)[1]

    @property
    def finished(self) -> bool:
        return self.game.finished and self.asking is None

    @property
    def shows_overlooked_card(self) -> bool:
        """Whether the child is to be shown the card that would have won the latest turn's stack."""
        return len(self.game.turns) - 1 in self.state.wins_shown

    def help_to_choose(self) -> None:
        """The child is about to be shown how far the stack is from the goal, so this turn's sum counts as helped."""
        if self.asking or not self.childs_turn:
            raise WriteConflict
        with self.step():
            self.state.hinted = True

    def play(self, move: Move) -> None:
        """The move of the seat whose turn it is. It opens a question, or is made at once if nobody is to be asked."""
        if self.asking:
            raise WriteConflict
        self.game.check(move)
        question = question_for(move, self.game.stack, self.game.rules)
        with self.step():
            hinted, self.state.hinted = self.state.hinted, False
            if self.childs_turn and self.game.winning_move:
                self.note(self.game.seat, WinningCardHeld(played=self.game.wins(move), helped=hinted))
            if not hinted and self._plays_as_an_aside(move):
                return
            if question is None or (seat := self._announcer(question)) is None:
                overlooked = self._show_if_overlooked(move)
                self._make(move)
                if not overlooked:
                    self._ask_about_the_turn()
            else:
                self.state.move = move
                self.ask(question, seat, dots=hinted or None)

    def face_down(self, move: Move) -> Story | None:
        """The story to ask, if the rival whose turn it is will play this move face down."""
        story = None if self.childs_turn or self.state.second_card else asides.face_down(self.game, move)
        return story if story and self._may_ask(Aside.FACE_DOWN, story) else None

    def _plays_as_an_aside(self, move: Move) -> bool:
        game, question = self.game, self.face_down(move)
        second_card, self.state.second_card = self.state.second_card, None
        if move == second_card:
            first = game.turns[-1]
            self.state.move = move
            self.ask(Triple((first.before.value, first.move.card, move.card)), CHILD)
        elif question:
            self.state.move, self.state.asides[Aside.FACE_DOWN] = move, len(game.turns)
            self.ask(question, CHILD)
        elif reply := self._second_card_after(move):
            self.state.second_card, self.state.asides[Aside.TWO_CARDS] = reply, len(game.turns)
            self._make(move)
        else:
            return False
        return True

    def _second_card_after(self, move: Move) -> Move | None:
        if not (self.childs_turn and self._has_room_for(Aside.TWO_CARDS)) or (after := self.game.after(move)).finished:
            return None
        found = asides.two_cards(self.game, move, self._rivals_choices(after))
        return found[1] if found and self._may_ask(Aside.TWO_CARDS, found[0]) else None

    def _ask_about_the_turn(self) -> None:
        for aside, question in asides.after_a_turn(self.game, self.chance("aside", len(self.game.turns))):
            if not self.asking and self._may_ask(aside, question):
                self.state.asides[aside] = len(self.game.turns)
                self.ask(question, CHILD)

    def _has_room_for(self, aside: Aside) -> bool:
        """Only in the day's game. The printed game stays as it is printed."""
        since_the_last = len(self.game.turns) - max(self.state.asides.values(), default=0)
        is_due = aside not in self.state.asides and since_the_last >= asides.TURNS_BETWEEN
        alone = list(self.learners) == [CHILD]
        if not (self.short and alone and is_due) or self.game.finished:
            return False
        return self._spare_sums(self.host) > self._sums_owed()

    def _may_ask(self, aside: Aside, question: Question) -> bool:
        fits = self._has_room_for(aside) and question.largest <= self._largest_for(self.host)
        return fits and self._has_been_taught(question)

    def _has_been_taught(self, question: Question) -> bool:
        standing, station = self.host.standing(self.services.now()), station_of(question)
        taught = station is not None and standing.reached(station) and bool(standing.attempts(station))
        # With a sum that is still being learnt inside it, a miss would be held against the story.
        can_do_its_sum = station_of(plain_sum(question)) in standing.behind
        return taught and can_do_its_sum and question.largest <= standing.limit

    def rivals_move(self) -> Move:
        if self.state.second_card:
            return self.state.second_card
        moves = self._rivals_choices(self.game)
        return self._steering().pick(moves) if self.state.steered and len(moves) > 1 else moves[0]

    def _rivals_choices(self, game: Game) -> list[Move]:
        view, luck = game.view(), self.chance("rival", len(game.turns))
        if luck.random() < auto.rival_slips(self.host):
            moves = [slip(view, luck)]
        else:
            moves = RIVALS[self.rival].choices(view, luck)
        # While sums are owed, the deal has more moves to pick from. None takes a stack that the rival overlooked.
        return moves_like(moves[0], view) if self._sums_owed() else moves

    @property
    def _aims(self) -> DaysGame:
        """The table's own in the day's game, and the defaults in any other."""
        return self.table.days_game if self.short else DaysGame()

    def _sums_wanted(self) -> int:
        """Of the table's station, in the whole game. 0 for a child who needs easier sums, or other ones."""
        if not (self.state.steered and self._aims.station) or self.host.settings().focus != AUTO:
            return 0
        now = self.services.now()
        standing = self.host.standing(now)
        is_learning_there = standing.at_work.id == self._aims.station and not standing.passed(standing.at_work)
        return self._aims.station_sums if is_learning_there and not self.host.needs(now).struggling else 0

    def _sums_owed(self) -> int:
        return max(self._sums_wanted() - self.state.station_sums, 0)

    def _largest_for(self, learner: LearnerState) -> int:
        """The largest number to ask about. A grown-up's `max` holds, but an automatic one never silences the table."""
        if self.short:
            return min(learner.chosen_max, max(self.table.largest, TEN))  # the course leads over ten in its own time
        settings, sources = learner.in_force()
        return max(settings.max, self.table.largest) if sources["max"] is Source.AUTO else settings.max

    def _spare_sums(self, learner: LearnerState) -> int:
        """What the child's later turns will leave of the day's sums."""
        later_turns = (len(self.state.record.deck) - len(self.game.turns) - 1) // self.game.players
        # One is kept for the present turn and some for the dice game, unless the station's own sums need them.
        kept = 0 if self._sums_owed() else 1 + FOR_DICE * self._aims.leaves_sums_for_dice
        return MOST_SUMS - learner.sums_today(self.services.now()) - later_turns - kept

    def _extras_for(self, learner: LearnerState) -> Extras:
        """Which sums may be asked beyond a child's own turns. The deal steers by it too."""
        if self.short and self._spare_sums(learner) <= 0:
            return NO_EXTRAS
        # The few what-ifs that a game has are spread over its length.
        played, most = len(self.game.turns) / len(self.state.record.deck), self._aims.what_ifs
        what_if = self.state.what_ifs < min(most, int(played * (most + 3)))
        return Extras(rivals_sums=learner.settings().ask == "all", what_if=what_if and self.state.steered)

    def _is_untaught(self, learner: LearnerState, question: Sum) -> bool:
        """The day's game tells a sum over ten that is beyond the child, as any game tells one beyond `max`."""
        return self.short and question.largest > TEN and learner.needs(self.services.now()).is_too_far(question)

    def _announcer(self, question: Question) -> int | None:
        def is_asked(seat: int) -> bool:
            learner = self.learners[seat]
            if question.largest > self._largest_for(learner) or not question.can_be_asked:
                return False
            if not isinstance(question, Sum):
                return self.childs_turn
            if learner.would_be_third(question) or self._is_untaught(learner, question):
                return False
            if self.childs_turn or not self._extras_for(learner).rivals_sums:
                return self.childs_turn
            # The day has room for few sums, so a rival's is asked only if the child needs it.
            return not self.short or self._worth()(question) >= self._least_worth(WORTH_A_RIVALS_SUM)

        seats = [seat for seat in ([self.game.seat] if self.childs_turn else self.learners) if is_asked(seat)]
        # Children share the rivals' sums, a lap of the table each.
        return seats[len(self.game.turns) // self.game.players % len(seats)] if seats else None

    def _question_closed(self, asked: Asking) -> None:
        if asked.question.is_arithmetic and not asked.copied:
            tally = self.state.mended if asked.tries else self.state.right
            tally[asked.seat] = tally.get(asked.seat, 0) + 1
        if (station := station_of(asked.question)) and station.id == self._aims.station:
            self.state.station_sums += 1
        if move := self.state.move:
            self.state.move = None
            # After a miss the child has had enough of this turn, and otherwise one afterthought is plenty.
            enough = bool(asked.tries) or self._show_if_overlooked(move)
            what_if = None if enough else self._what_if(move)
            self._make(move)
            if what_if:
                self.state.what_ifs += 1
                self.ask(what_if, CHILD)
            elif not enough:
                self._ask_about_the_turn()

    def _show_if_overlooked(self, move: Move) -> bool:
        """Never among friends: the card is still in a hand that they must not see."""
        game, shown = self.game, self.state.wins_shown
        if not self.childs_turn or len(self.learners) > 1 or game.wins(move) or not game.winning_move:
            return False
        too_soon = any(len(game.turns) - turn < LAPS_BETWEEN_WINS_SHOWN * game.players for turn in shown)
        if too_soon or len(shown) >= MOST_WINS_SHOWN:
            return False
        self.state.wins_shown += (len(game.turns),)
        return True

    def _what_if(self, move: Move) -> Sum | None:
        """The most needed sum among the cards that the child did not play. It never gets in the way of a stack won."""
        if not (self.childs_turn and self._extras_for(self.host).what_if):
            return None
        if self.game.rules.outcome(self.game.stack, move) is not Outcome.STAYS:
            return None
        worth, largest = self._worth(), self._largest_for(self.host)
        best = max(
            (each for each in sums_not_played(self.game, move) if each.largest <= largest), key=worth, default=None
        )
        is_needed = best and worth(best) >= self._least_worth(WORTH_A_WHAT_IF) and not self.host.would_be_third(best)
        return best if is_needed else None

    def _least_worth(self, usual: float) -> float:
        return BEING_LEARNT if self._aims.only_being_learnt else usual

    def _make(self, move: Move) -> None:
        if self.state.steered and self.game.draw_pile:
            after = self.game.after(move)
            settled = [self.state.second_card] if self.state.second_card else []
            replies = None if after.seat == CHILD else settled or self._rivals_choices(after)
            self._put_on_top(self._steering().draw(move, replies))
        self.game = self.game.after(move)
        record = self.state.record
        self.state.record = record.model_copy(update={"moves": (*record.moves, move)})
        if self.game.finished and list(self.learners) == [CHILD]:
            auto.finished_cards(self.host, childs_lead(self.game), self.services.now())

    def _put_on_top(self, card: Card) -> None:
        """Reorder the draw pile, in the record too. Cards that have been dealt stay as they are."""
        pile, record = list(self.game.draw_pile), self.state.record
        pile.insert(0, pile.pop(pile.index(card)))
        self.game = replace(self.game, draw_pile=tuple(pile))
        self.state.record = record.model_copy(update={"deck": (*record.deck[: -len(pile)], *pile)})

    def _steering(self) -> Steering:
        worth, owed = self._worth(), self._sums_owed()
        weight = AFTER_THE_STATIONS_SUMS if self._sums_wanted() and not owed else 1
        # Where further sums cannot make up what is owed, the deal must bring it about in the child's own turns.
        is_tight = owed and self._spare_sums(self.host) < owed
        extras = NO_EXTRAS if is_tight else self._extras_for(self.host)
        return Steering(self.game, lambda each: weight * worth(each), self._largest_for(self.host), extras)

    def _worth(self) -> Callable[[Sum], float]:
        return self.host.needs(self.services.now(), self.host.settings().focus).worth

    def _state_loaded(self) -> None:
        self.game = replay(self.state.record)

    def _state_is_sound(self) -> bool:
        for move in filter(None, (self.state.move, self.state.second_card)):
            self.game.check(move)
        if self.state.second_card and not self.game.turns:
            return False
        at_its_table = table_in(self.saved.topic)[0] == self.state.record.table
        return super()._state_is_sound() and at_its_table and not (self.state.move and self.asking is None)
